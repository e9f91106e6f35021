"""Rows about days, in columns, whether they were saved as CSV, JSON, HTML or lines of text."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..errors import UnreadableError
from ..facts import Fact
from .cleaning import LETTER, clean
from .documents import Json, is_html, is_json, load_json, transposed
from .header import NUMBER
from .lines import DATE, DAY, LABEL, MONTH, DayLine, read_lines

SEPARATORS = "\t;,|"

WHOLE = re.compile(rf"\(?{LABEL}({NUMBER})(?:[.,]00?)?[.:)]?", re.IGNORECASE)

_COMMA_IN_DAY = re.compile(
    rf"\b({MONTH} {DAY}),(?= 20\d\d\b)|((?:wordle |#)\d),(?=\d\d\d\b)", re.IGNORECASE
)
_GUESS_KEY = re.compile("guess|word", re.IGNORECASE)
_DECORATION = " \n'*_`"

Cells = tuple[int, list[str]]  # its line, and its cells
Wanted = Callable[[str], object]  # whether a cell holds what the table is read for


class Column(NamedTuple):
    title: str
    cells: Sequence[str]


class Table(NamedTuple):
    places: list[int]  # of each row
    columns: list[Column]
    unit: str = "line"  # what `places` count

    def where(self, *rows: int) -> Fact:
        return places(self.unit, sorted({self.places[row] for row in rows}))

    def notes(self, rows: Sequence[int], code: str) -> list[Fact]:
        """The fact `code`, which says `where` the `rows` are; nothing if there are none."""
        return [Fact(code, where=self.where(*rows))] if rows else []


def places(unit: str, numbers: Sequence[int], most: int = 10) -> Fact:
    """As in `line 3, 5 and 2 more`."""
    return Fact("places", unit=unit, numbers=numbers[:most], more=len(numbers[most:]))


def read_columns(text: str, wanted: Wanted) -> Table:
    """The layout in which most rows hold a day and a `wanted` cell. With none, it has no rows."""
    if is_json(text):
        return _of_records(list(_records(load_json(text))))
    text = _COMMA_IN_DAY.sub(r"\1\2", plain_text(text))

    def entries(rows: list[Cells]) -> int:
        return sum(_is_entry(row, wanted) for row in rows)

    rows = max((_tidy(split_rows(text, mark)) for mark in SEPARATORS), key=entries)
    if turned := _turned(rows):
        return _titled(turned, wanted)._replace(unit="column")
    lines = read_lines(text)
    loose = entries([(place, list(entry)) for place, entry in lines if entry.dated])
    if 2 * entries(rows) >= max(1, loose):
        return _titled(rows, wanted)
    return _of_lines(lines) if loose else _table([], [])


def plain_text(text: str) -> str:
    """Clean text that keeps its tabs. A page's rows and items become lines."""
    if is_html(text):
        from .web_pages import page_text  # with the HTML parser, which few calls need

        text = page_text(text)
    return "\t".join(map(clean, text.split("\t")))


def split_rows(text: str, separator: str) -> list[Cells]:
    """The rows that are not empty; none if `text` cannot be such a table."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, row) for row in reader if any(map(str.strip, row))]
    except csv.Error:
        return []


def _is_entry(row: Cells, wanted: Wanted) -> bool:
    cells = [] if _numbers_guesses(row[1]) else row[1]
    return any(wanted(c) and _has_day(cells[:at] + cells[at + 1 :]) for at, c in enumerate(cells))


def _tidy(rows: list[Cells]) -> list[Cells]:
    """Without Markdown's emphasis and rules."""
    rows = [(line, [cell.strip(_DECORATION) for cell in cells]) for line, cells in rows]
    return [(line, cells) for line, cells in rows if "".join(cells).strip("-: ")]


def _has_day(cells: Sequence[str]) -> bool:
    return any(map(_is_day, cells))


def _is_day(cell: str) -> bool:
    date = DATE.match(cell) if len(cell) < 60 else None
    dated = date and not re.search(rf"\b{LETTER}{{5}}\b", cell[date.end() :])
    return bool(dated or WHOLE.fullmatch(cell) or re.fullmatch(r"\d{8}|\d{5}[.,]\d+", cell))


def _turned(rows: list[Cells]) -> list[Cells]:
    """A sheet with its days along the top, turned so that they run down; [] for any other."""
    for at, (_, cells) in enumerate(rows[:5]):
        days = [cell for cell in cells[1:] if len(cell) > 2 and _is_day(cell)]
        alike = len({bool(WHOLE.fullmatch(day)) for day in days}) == 1
        if alike and len(days) > max(2, len(cells) // 2) and not _is_day(cells[0]):
            columns = zip_longest(
                ["day", *cells[1:]], *(c for _, c in rows[at + 1 :]), fillvalue=""
            )
            return [(place, list(column)) for place, column in enumerate(columns, 1)]
    return []


def _titled(rows: list[Cells], wanted: Wanted) -> Table:
    first = next((at for at, row in enumerate(rows) if _is_entry(row, wanted)), len(rows))
    while first and _is_faulty(rows[first - 1][1], rows[first - 2][1] if first > 1 else [], wanted):
        first -= 1
    above = [cells for _, cells in rows[:first] if sum(map(bool, cells)) > 1]
    titles = above[-1] if above else []
    return _table(titles, [row for row in rows[first:] if row[1] != titles])


def _is_faulty(cells: list[str], above: list[str], wanted: Wanted) -> bool:
    """Whether a row over the first good one is no title, but lacks its day or all else."""
    under_titles = sum(map(bool, above)) >= len(cells) and not all(map(str.istitle, cells))
    faulty = _has_day(cells) or (under_titles and any(map(wanted, cells)))
    return len(cells) > 1 and faulty and not _numbers_guesses(cells)


def _numbers_guesses(cells: list[str]) -> bool:
    """Whether these are the titles of a column for each guess."""
    return ",1,2,3,4,5,6," in f",{','.join(cells)}," and not _is_day(cells[0])


def _table(titles: list[str], rows: list[Cells]) -> Table:
    columns = zip_longest(titles, *(cells for _, cells in rows), fillvalue="")
    return Table([line for line, _ in rows], [Column(title, cells) for title, *cells in columns])


def _of_lines(lines: list[tuple[int, DayLine]]) -> Table:
    """The lines from the first day on, as a table. Refuses words that stand above their days."""
    days = [at for at, (_, entry) in enumerate(lines) if entry.dated]
    above, first, last = (lines[at][1].words for at in (days[0] - 1, days[0], days[-1]))
    if days[0] and not last and len(above) == len(first) and above.istitle() == first.istitle():
        raise UnreadableError("words_above_days", line=lines[days[0] - 1][0])
    return _table([], [(place, list(entry)) for place, entry in lines[days[0] :]])


def _records(value: Json) -> Iterator[dict[str, str]]:
    """The innermost things that are listed, or that stand under a day or a word as their key."""
    if isinstance(value, list):
        for item in value:
            flat = isinstance(item, list) and not any(isinstance(x, dict) for x in item)
            yield from [_fields(item)] if flat else _records(item)
    elif not isinstance(value, dict):
        yield _fields(value)
    elif days := [key for key in value if _is_day(key) and not _lists_records(value[key])]:
        yield from ({"day": key} | _fields(value[key], "word") for key in days)
    elif all(len(key) == 5 and _has_day(_texts(item)) for key, item in value.items()):
        yield from ({"word": key, "day": day} for key in value for day in _texts(value[key]))
    elif rows := transposed(value):
        yield from map(_fields, rows)
    elif any(map(_is_day, _fields(value).values())) and not any(map(_is_table, value.items())):
        yield _fields(value)
    else:
        tables = [item for item in value.values() if isinstance(item, dict | list)]
        yield from (record for table in tables for record in _records(table))


def _lists_records(value: Json) -> bool:
    """Whether a key such as a year stands over many days."""
    items = value if isinstance(value, list) else []
    return any(isinstance(item, dict) and _has_day(_texts(item)) for item in items) or (
        isinstance(value, dict) and _has_day(list(value))
    )


def _is_table(field: tuple[str, Json]) -> bool:
    key, value = field
    many = isinstance(value, list) and len(value) > 6
    return many or (_lists_records(value) and "guess" not in key.lower())


def _texts(value: Json) -> list[str]:
    items = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    )
    if items is None:
        return [] if value is None else [str(value).strip()]
    return [text for item in items for text in _texts(item)]


def _fields(value: Json, title: str = "") -> dict[str, str]:
    """A list inside a record is one cell. A record that is a list has no titles."""
    if isinstance(value, dict):
        return {k: v for key in value for k, v in _fields(value[key], key or " ").items()}
    if isinstance(value, list) and not title:
        return {"\0" * at: " ".join(_texts(item)) for at, item in enumerate(value)}
    items = [_guess_in(item) for item in value] if isinstance(value, list) else value
    return {title: clean(" ".join(_texts(items)))}


def _guess_in(item: Json) -> Json:
    """The word of a guess that is an object, without its colours and counts."""
    keys = [key for key in item if _GUESS_KEY.fullmatch(key)] if isinstance(item, dict) else []
    return item[keys[0]] if keys and isinstance(item, dict) else item


def _of_records(records: list[dict[str, str]]) -> Table:
    keys = list(dict.fromkeys(key for record in records for key in record))[:100]
    columns = [Column(key.strip("\0"), [r.get(key, "") for r in records]) for key in keys]
    return Table(list(range(1, len(records) + 1)), columns, "entry")
