"""The shell of a file that a player opens on a phone: no scripts, and nothing to fetch."""

from html import escape

_STYLE = """
:root { color-scheme: light dark; --page: #f6f6f3; --text: #1b1e21; --soft: #5a6168;
  --line: #dcddd8; --accent: #23663d; --bad: #a8431f; }
@media (prefers-color-scheme: dark) { :root { --page: #131517; --text: #eceeed; --soft: #a5adb4;
  --line: #33383d; --accent: #6fcb93; --bad: #ee8662; } }
body { max-width: 40rem; margin: auto; padding: 1rem; background: var(--page); color: var(--text);
  font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { font-size: 1.4rem; }
h2 { font-size: 1.1rem; margin-top: 1.6rem; }
small, .soft { color: var(--soft); }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .25rem; border-bottom: 1px solid var(--line); text-align: right; }
th:first-child, td:first-child { text-align: left; overflow-wrap: anywhere; }
svg { width: 100%; height: auto; }
svg text { fill: var(--soft); }
"""


def document(title: str, body: str, style: str = "") -> str:
    """`title` is text. `body` is HTML, so the caller escapes whatever people wrote."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>{_STYLE}{style}</style>
</head>
<body>
<main>
<h1>{escape(title)}</h1>
{body}
</main>
</body>
</html>
"""
