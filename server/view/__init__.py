"""The board page: kept as plain files, and served as one, since a chat fetches no others."""

import re
from functools import cache
from importlib.resources import files

_LINKED = re.compile(r'<link rel="stylesheet" href="(.+?)">|<script src="(.+?)"></script>')


@cache
def page() -> str:
    return _LINKED.sub(_inlined, _read("index.html"))


def _inlined(link: re.Match[str]) -> str:
    tag = "style" if link[1] else "script"
    return f"<{tag}>\n{_read(link[1] or link[2])}</{tag}>"


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
