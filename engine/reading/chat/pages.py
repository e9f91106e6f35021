"""The records in a chat that was exported as a web page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from html.parser import HTMLParser
from itertools import groupby
from typing import NamedTuple

from ..documents import spaced
from ..squares import SQUARE
from .exports import row_records
from .records import ChatRecord, share_in

_INLINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "code", "font", "small", "mark", "wbr"}
_VOID = {"br", "img", "meta", "link", "input", "hr", "wbr", "source", "col"}
_UNREAD = {"script", "style", "title", "blockquote"}
_KINDS = {  # by the words in an element's class
    "unread": re.compile(r"\b(?:reply|reference|quote|embed|reactions?|tapbacks?)\b"),
    "sender": re.compile(r"(?<!file )\b(?:sender|author|from|username|name)\b(?! tag| label)"),
    "time": re.compile(r"\b(?:date|time|timestamp)\b"),
    "forwarded": re.compile(r"\bforwarded\b"),
}
_DEEPEST = 200


class _Element(NamedTuple):
    tag: str
    kind: str  # the same for all elements that play one part in the page
    inline: bool = False
    forwarded: bool = False
    row: int = 0  # of a table, from 1
    cell: int = 0


@dataclass
class _Block:
    element: _Element
    text: str = ""


def page_records(text: str) -> Iterator[ChatRecord]:
    """Each share, with the nearest text of every other kind on the page."""
    page = _Page()
    page.feed(text)
    page.close()
    blocks = [block for block in page.blocks if block.text.strip()]
    if rows := _table(blocks):
        return row_records(rows)
    return _records(_joined(blocks))


def _table(blocks: list[_Block]) -> list[list[str]]:
    """The rows of the page's tables, if its shares stand in them."""
    rows: list[list[str]] = []
    for _, row in groupby((b for b in blocks if b.element.row), lambda b: b.element.row):
        cells = {
            cell: "\n".join(block.text for block in parts)
            for cell, parts in groupby(row, lambda b: b.element.cell)
        }
        rows.append([cells.get(cell, "") for cell in range(1, max(cells) + 1)])
    return rows if any(row[1:] and any(map(share_in, row)) for row in rows) else []


def _joined(blocks: list[_Block]) -> list[_Block]:
    """A share may have a paragraph for each of its lines."""
    joined: list[_Block] = []
    for block in blocks:
        if joined and re.match(rf"\s*{SQUARE}", block.text) and share_in(joined[-1].text[-200:]):
            joined[-1].text += f"\n{block.text}"
        else:
            joined.append(block)
    return joined


def _records(blocks: list[_Block]) -> Iterator[ChatRecord]:
    """A name stands over a run of messages, unless the page's first comes after a share."""
    bodies = {at: body for at, block in enumerate(blocks) if (body := share_in(block.text))}
    talk = {blocks[at].element.kind for at in bodies}
    above = {block.element.kind for block in blocks[: min(bodies, default=0)]} | {"forwarded"}
    fields: dict[int, dict[str, str]] = {at: {} for at in bodies}
    for order, leading in ((range(len(blocks)), True), (range(len(blocks))[::-1], False)):
        seen: dict[str, str] = {}
        for at in order:
            kind = blocks[at].element.kind
            if at in bodies:
                fields[at] |= seen
            elif kind not in talk and (kind in above) == leading and len(seen) < _DEEPEST:
                seen[kind] = " ".join(blocks[at].text.split()).removesuffix(":")
    for at, body in bodies.items():
        source = fields[at].pop("forwarded", "somebody")
        forwarded = {"forwarded": source} if blocks[at].element.forwarded else {}
        yield ChatRecord(body, fields[at] | forwarded, {})


@lru_cache(maxsize=1024)
def _kind(classes: str) -> str:
    return next((kind for kind, sign in _KINDS.items() if sign.search(spaced(classes))), "")


class _Page(HTMLParser):
    """Cuts a page into blocks of text."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[_Block] = []
        self._open = [_Element("", "")]
        self._current: _Block | None = None
        self._row = self._cell = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in _VOID:  # emoji may be pictures, with the character as their `alt`
            alt = given.get("alt") or ""
            self.handle_data("\n" if tag == "br" else alt if len(alt) < 3 or ":" in alt else "")
        elif len(self._open) < _DEEPEST:
            self._open.append(self._element(tag, given.get("class") or ""))
            self._current = self._current if self._open[-1].inline else None

    def _element(self, tag: str, classes: str) -> _Element:
        parent, kind = self._open[-1], "unread" if tag in _UNREAD else _kind(classes)
        kind = "" if tag == "h1" else kind  # the name of the chat
        if parent.kind == "unread" or (not kind and tag in _INLINE):
            return parent._replace(tag=tag, inline=True)
        if tag == "tr":
            self._row, self._cell = self._row + 1, 0
        self._cell += tag in ("td", "th")
        forwarded = parent.forwarded or kind == "forwarded"
        if kind == "sender" and forwarded:
            kind = "forwarded"
        elif kind in ("", "forwarded"):
            kind = f"{tag}.{classes} element"
        row = self._row if tag == "tr" else parent.row
        return _Element(tag, kind, False, forwarded, row, self._cell)

    def handle_endtag(self, tag: str) -> None:
        if tag in (element.tag for element in self._open):
            while (closed := self._open.pop()).tag != tag:
                self._current = None
            self._current = self._current if closed.inline else None

    def handle_data(self, data: str) -> None:
        if self._open[-1].kind == "unread":
            return
        if not self._current:
            self._current = _Block(self._open[-1])
            self.blocks.append(self._current)
        self._current.text += data
