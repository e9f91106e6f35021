"""The text of a saved web page, with its tables as tab-separated lines."""

import re
from html.parser import HTMLParser

_LINES = {"tr", "li", "p", "br", "table", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNREAD = {"script", "style", "nav", "footer"}


def page_text(page: str) -> str:
    r"""
    >>> page_text("<table><tr><td>1805<td><b>CLANG</b><tr><td>1806</table>")
    '1805\tCLANG\n1806'
    """
    parser = _Text()
    parser.feed(page)
    parser.close()
    lines = re.sub(r" *\t *", "\t", "".join(parser.parts)).split("\n")
    return "\n".join(line.strip(" ").removeprefix("\t") for line in lines if line.strip())


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.unread = ""  # the tag whose end is awaited
        self.in_cell = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.unread = self.unread or (tag if tag in _UNREAD else "")
        self.in_cell = tag in ("td", "th") or (self.in_cell and tag not in ("tr", "table"))
        self.parts.append("\t" if tag in ("td", "th") else self._gap(tag))

    def handle_endtag(self, tag: str) -> None:
        self.unread = "" if tag == self.unread else self.unread
        self.in_cell = self.in_cell and tag not in ("td", "th", "tr", "table")
        self.parts.append(self._gap(tag))

    def handle_data(self, data: str) -> None:
        if not self.unread:
            self.parts.append(re.sub(r"\s+", " ", data))

    def _gap(self, tag: str) -> str:
        return "\n" if tag in _LINES and not self.in_cell else " "
