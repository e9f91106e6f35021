"""The records in a JSON export or a table, under whatever keys, nesting or separator."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from ..decoding import unmangle
from ..documents import Json, spaced, transposed
from ..header import HEADER
from ..squares import SQUARE
from ..tables import SEPARATORS, plain_text, split_rows
from .records import NOT_THE_SENDERS, ChatRecord, Fields, name_in, share_in
from .summaries import TALLY

_KEY = "(key)"  # a field for the key or title over a text, which may be its sender's name
_MOST_FIELDS = 100  # an object with more is a collection, keyed by ids
_DEEPEST = 30
_BORROWED = re.compile(r"\b(?:quote|reply|referenced|snapshot|embed|attachment|reaction)(?:s|d)?\b")
_MARKDOWN_ROW = re.compile(r"^\|.*", re.MULTILINE)
_GRID = re.compile(f"{SQUARE}{{5}}")


def json_records(value: Json, outer: Fields, key: str = "", depth: int = 0) -> Iterator[ChatRecord]:
    """The outermost objects with a share in a field of their own. Nothing inside them counts."""
    if isinstance(value, str) and (body := share_in(value)):
        yield ChatRecord(body, {_KEY: key}, outer)
    elif isinstance(value, list) and depth < _DEEPEST:
        cells = [str(item) for item in value if isinstance(item, str | int | float)]
        if len(cells) == len(value) > 1 == sum(bool(share_in(cell)) for cell in cells) and not key:
            yield from _row_records([], cells)
        else:
            for item in value:
                inner = "" if isinstance(item, list) else key
                yield from json_records(item, outer, inner, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        yield from _object_records(value, outer, key, depth)


def _object_records(
    value: dict[str, Json], outer: Fields, key: str, depth: int
) -> Iterator[ChatRecord]:
    own = {name: item for name, item in value.items() if not _is_borrowed(name)}
    bodies = {name: body for name, item in own.items() if (body := share_in(_text(name, item)))}
    inner = {name: item for name, item in own.items() if item and isinstance(item, dict | list)}
    if (rows := transposed(value)) and not all(share_in(str(cells)) for cells in value.values()):
        yield from json_records(rows, outer, key, depth + 1)
    elif bodies:
        fields = _fields({name: item for name, item in value.items() if name not in bodies})
        for name, body in bodies.items():
            yield ChatRecord(body, fields | {_KEY: name}, {**outer, _KEY * 2: key})
    elif inner:
        outer = {**outer, **_fields(value), _KEY * 3: key}
        for name, item in inner.items():
            yield from json_records(item, outer, name, depth + 1)


@lru_cache(maxsize=256)
def _is_borrowed(key: str) -> bool:
    return bool(_BORROWED.search(spaced(key)))


def _text(key: str, value: Json) -> str:
    """A text may be cut into pieces at each change of style, or into its lines."""
    if isinstance(value, list) and any(isinstance(x, str) and _GRID.fullmatch(x) for x in value):
        return "\n".join(map(str, value))
    pieces = value if isinstance(value, list) and key == "text" else [value]
    if isinstance(value, dict):
        return ""
    texts = (piece.get("text") if isinstance(piece, dict) else piece for piece in pieces)
    return "".join(text for text in texts if isinstance(text, str))


def _fields(value: dict[str, Json], prefix: str = "", depth: int = 0) -> dict[str, str]:
    fields: dict[str, str] = {}
    for key, item in value.items() if len(value) <= _MOST_FIELDS and depth < 3 else ():
        if isinstance(item, dict):
            fields |= _fields(item, f"{prefix}{key} ", depth + 1)
        elif not isinstance(item, list):
            fields[prefix + key] = "" if item is None else str(item)
    return fields


def members(value: Json, depth: int = 0) -> Iterator[tuple[str, str]]:
    """The accounts that an export lists apart from its messages, each with its name."""
    if isinstance(value, dict) and "id" in value and (name := name_in(_fields(value))):
        yield str(value["id"]), name
    elif isinstance(value, dict) and depth < 3:
        for key, item in value.items():
            if "messages" not in key and not NOT_THE_SENDERS.search(spaced(key)):
                named = isinstance(item, dict) and name_in(_fields(item))
                yield from [(key, named)] if named else members(item, depth + 1)
    elif isinstance(value, list) and depth < 3:
        yield from (member for item in value for member in members(item, depth + 1))


def mentioned(value: Json, depth: int = 0) -> Iterator[tuple[str, str]]:
    """The accounts that Discord's messages are from or mention, each with its name."""
    if isinstance(value, dict) and depth < _DEEPEST:
        yield from members([value.get("author"), value.get("mentions")])
        yield from mentioned([*value.values()], depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST:
        yield from (account for item in value for account in mentioned(item, depth + 1))


def table_records(text: str) -> list[ChatRecord]:
    """Empty, unless most of the text's shares stand whole in the cells of a table."""
    if not any(mark in text for mark in '"\t|;') and not re.search(f",(?i:wordle).*{SQUARE}", text):
        return []
    text = _MARKDOWN_ROW.sub(lambda row: re.sub("<br ?/?>", " ", row[0]), text)
    text = plain_text(unmangle(text))
    sample = text[:20_000]
    whole = {mark: _whole_shares(_rows(sample, mark)) for mark in SEPARATORS}
    separator = max(whole, key=lambda mark: whole[mark])
    if 2 * whole[separator] <= len(HEADER.findall(sample)):
        return []
    return list(row_records(_rows(text, separator)))


def _rows(text: str, separator: str) -> list[list[str]]:
    """Copied from a sheet, a cell of several lines may have lost its quotes."""
    rows: list[list[str]] = []
    for _, cells in split_rows(text, separator):
        open_share = separator == "\t" and rows and rows[-1][1:] and HEADER.search(rows[-1][-1])
        if open_share and _GRID.match(cells[0]):
            rows[-1][-1:] = [f"{rows[-1][-1]}\n{cells[0]}", *cells[1:]]
        else:
            rows.append(cells)
    return rows


def _whole_shares(rows: list[list[str]]) -> int:
    cells = (cell.strip() for row in rows if len(row) > 1 for cell in row)
    whole = (cell for cell in cells if "\n" in cell or HEADER.match(cell))
    return sum(bool(_GRID.search(cell) or TALLY.search(cell)) for cell in whole)


def row_records(rows: Sequence[Sequence[str]]) -> Iterator[ChatRecord]:
    """The titles are the first row that is as wide as those with shares, if it has none itself."""
    first = next((at for at, row in enumerate(rows) if any(map(share_in, row))), 0)
    width = sum(map(bool, rows[first])) if rows else 0
    wide = (row for row in rows[:first] if sum(map(bool, row)) >= width)
    titles = next((row for row in wide if not any(re.search(r"\d:?\d\d", c) for c in row)), ())
    for row in rows[first:]:
        yield from _row_records(titles, row)


def _row_records(titles: Sequence[str], row: Sequence[str]) -> Iterator[ChatRecord]:
    pairs = enumerate(zip_longest(titles, row, fillvalue=""))
    cells = {title.strip() or str(at): cell.strip() for at, (title, cell) in pairs}
    bodies = {k: body for k in cells if not _is_borrowed(k) and (body := share_in(cells[k]))}
    fields = {title: cell for title, cell in cells.items() if title not in bodies}
    return (ChatRecord(body, fields | {_KEY: title}, {}) for title, body in bodies.items())
