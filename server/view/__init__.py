"""The board page and the review page: kept as plain files, and each served as one file."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from .plain_review import plain_review

_LINKED = re.compile(r'<link rel="stylesheet" href="(.+?)">|<script src="(.+?)"></script>')


def page() -> str:
    return _joined("index.html")


def review_page(rating: Mapping[str, Any]) -> str:
    """A review that needs no server. It holds `rating`, as JSON gives it, and nothing more.

    Its `stored_retry` has the lesson's drill as a `card`, with the `replies` to some words.
    """
    held = {"rating": json.dumps(rating).replace("<", r"\u003c"), "plain": plain_review(rating)}
    return re.sub(r"\{(rating|plain)\}(?=</)", lambda slot: held[slot[1]], _joined("review.html"))


@cache
def _joined(name: str) -> str:
    return _LINKED.sub(_inlined, _read(name))


def _inlined(link: re.Match[str]) -> str:
    tag = "style" if link[1] else "script"
    return f"<{tag}>\n{_read(link[1] or link[2])}</{tag}>"


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
