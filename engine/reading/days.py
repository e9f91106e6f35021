"""Which puzzle each row of a table is about, from its dates and its numbers."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from itertools import groupby, product
from typing import NamedTuple

from ..errors import UnreadableError
from ..puzzles import FIRST_DAY, date_of, puzzle_on
from .cleaning import quoted
from .documents import spaced
from .header import number
from .lines import MONTH
from .tables import WHOLE, Column, Table

_LAST_PUZZLE = 19_999
_NUMBER_TITLE = re.compile(r"puzzle|wordle|num|game|day|#|\b(?:no|nr)\b")
_NOT_A_NUMBER_TITLE = re.compile(r"guess|score|tries|attempt|streak|week|month|left|puzzle id")
# When a row was written, which says which day it is about only if nothing else does.
_STAMP_TITLE = re.compile(r"time|added|updated|scraped|created|fetched|modified|submitted")
_LOCAL_MIDNIGHT = re.compile(r"T(?:1[3-9]|2\d):[03]0:00(?:\.0+)?Z")  # of the next day, in the east
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SAMPLE = 40  # rows on which a way of reading a column is tried, before it is used on all
_LONGEST_SLIP = 3  # rows in a row; more means that one column has slid against the other

Puzzles = list[int | None]  # a puzzle for each row
Reader = Callable[[str], int | None]


class RowDays(NamedTuple):
    puzzles: Puzzles
    mistyped: list[int]  # the rows where the date and the number disagree
    dated: bool = True  # or else the numbers stand alone


def read_date(text: str) -> int:
    """The puzzle of a date that starts with its year, or with its month's name."""
    puzzle = _dated(False, text) if re.match(rf"(?i)\s*(?:\d{{4}}\D|{MONTH})", text) else None
    if puzzle is None:
        raise UnreadableError("not_a_puzzles_date", text=quoted(text), first=str(FIRST_DAY))
    return puzzle


def read_days(table: Table, columns: list[Column], late: int = 0) -> RowDays:
    """Dates and numbers check each other. An `id` or a row index is not a puzzle number.

    A date up to `late` days after its number is only when the row was written.
    """
    columns = _with_whole_dates(columns)
    readers: list[Reader] = [partial(_dated, True), partial(_dated, False), _serial]
    stamps = [column for column in columns if _STAMP_TITLE.search(spaced(column.title))]
    dates = _readings([column for column in columns if column not in stamps], readers)
    numbers = _readings(filter(_titles_numbers, columns), [_whole])
    if not dates and (not numbers or 1 in numbers[0]):
        dates = _readings(stamps, readers)
    if not dates and not numbers and not any(column.title for column in columns):
        numbers = _readings(columns, [_whole])
    if numbers:
        dates = [_backdated(reading, numbers[0], late) for reading in dates]
    checks = [reading for column in columns for reading in _readings([column], [_whole])]
    pairs = sorted(product(dates, checks), key=lambda pair: len(_clashes(*pair)))
    if pairs and 2 * len(_clashes(*pairs[0])) < _shared(*pairs[0]):
        return _reconciled(table, *pairs[0])
    if dates and numbers and (clashes := _clashes(dates[0], numbers[0])):
        raise _disagreement(table, dates[0], numbers[0], clashes[0])
    if not dates and not numbers:
        raise UnreadableError("no_day_column")
    first, *others = dates or numbers
    if clashes := [row for other in others for row in _clashes(first, other)]:
        raise UnreadableError("day_reads_two_ways", where=table.where(min(clashes)))
    return RowDays(first, [], bool(dates))


def _backdated(dates: Puzzles, numbers: Puzzles, late: int) -> Puzzles:
    return [n if d and n and 0 < d - n <= late else d for d, n in zip(dates, numbers, strict=True)]


def _with_whole_dates(columns: list[Column]) -> list[Column]:
    """Beside a column of months, `day` is the day of the month."""
    titled = {spaced(column.title): column for column in columns}
    parts = [titled[title] for title in ("year", "month", "day") if title in titled]
    days = titled["day"].cells if "day" in titled and "month" in titled else [""]
    if not all(cell.isdecimal() and len(cell) < 3 for cell in days):
        return columns
    dates = [" ".join(cells) for cells in zip(*(part.cells for part in parts), strict=True)]
    return [Column("date", dates), *(column for column in columns if column not in parts)]


def _titles_numbers(column: Column) -> bool:
    title = spaced(column.title)
    return bool(_NUMBER_TITLE.search(title) and not _NOT_A_NUMBER_TITLE.search(title))


def _reconciled(table: Table, dates: Puzzles, numbers: Puzzles) -> RowDays:
    """In a clash the number stands, unless the date is more in step with its neighbours."""
    clashes = _clashes(dates, numbers)
    slips = [row for row in clashes if _day_of_year(dates[row]) != _day_of_year(numbers[row])]
    for _, run in groupby(enumerate(slips), lambda pair: pair[1] - pair[0]):
        if len(rows := [row for _, row in run]) > _LONGEST_SLIP:
            raise _disagreement(table, dates, numbers, rows[0])
    puzzles = [by_date if n is None else n for by_date, n in zip(dates, numbers, strict=True)]
    for row in slips:
        beside = [numbers[at] for at in (row - 1, row + 1) if 0 <= at < len(numbers)]
        expected = [day + step for day in beside if day is not None for step in (-1, 1)]
        if expected.count(dates[row] or 0) > expected.count(numbers[row] or 0):
            puzzles[row] = dates[row]
    return RowDays(puzzles, clashes)


def _day_of_year(puzzle: int | None) -> str:
    return f"{date_of(puzzle or 0):%m-%d}"


def _disagreement(table: Table, dates: Puzzles, numbers: Puzzles, row: int) -> UnreadableError:
    return UnreadableError(
        "days_disagree",
        where=table.where(row),
        date=str(date_of(dates[row] or 0)),
        puzzle=dates[row],
        number=numbers[row],
    )


def _readings(columns: Iterable[Column], readers: list[Reader]) -> list[Puzzles]:
    """Of the ways to read a column as puzzles, those that make sense of the most rows."""
    found = [
        [read(cell) for cell in column.cells]
        for column in columns
        for read in readers
        if _reads_most(read, column.cells)
    ]
    fewest = min((reading.count(None) for reading in found), default=0)
    return [reading for reading in found if reading.count(None) == fewest]


def _reads_most(read: Reader, cells: Sequence[str]) -> bool:
    """Of the cells that are filled, which in a diary full of talk may be a quarter."""
    filled = [*filter(None, cells)]
    puzzles = [read(cell) for cell in filled[:: 1 + len(filled) // _SAMPLE]]
    return 4 * len(filled) >= len(cells) and 2 * puzzles.count(None) <= len(puzzles)


def _clashes(one: Puzzles, other: Puzzles) -> list[int]:
    """The rows on which two readings differ."""
    pairs = enumerate(zip(one, other, strict=True))
    return [row for row, (a, b) in pairs if a != b and None not in (a, b)]


def _shared(one: Puzzles, other: Puzzles) -> int:
    return sum(None not in pair for pair in zip(one, other, strict=True))


def _whole(cell: str) -> int | None:
    match = WHOLE.fullmatch(cell)
    return _in_range(number(match[1])) if match else None


def _serial(cell: str) -> int | None:
    """A date as a spreadsheet counts it."""
    if not (match := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", cell)):
        return None
    return _in_range(puzzle_on(_SPREADSHEET_EPOCH + timedelta(days=int(match[1]))))


@lru_cache(maxsize=64)  # a log has a row for each player on each day
def _dated(day_first: bool, cell: str) -> int | None:
    """Where a date starts with two small numbers, the day is the one that `day_first` says."""
    from dateutil import parser

    numbers = re.match(r"\D*(\d\d?)[./ -]+(\d\d?)[./ -]", cell)
    if len(cell) > 60 or WHOLE.fullmatch(cell) or not re.search(r"\d\D+\d|\d{8}", cell):
        return None
    if _LOCAL_MIDNIGHT.search(cell):
        return None
    try:
        day = parser.parse(
            cell, default=datetime.min, dayfirst=day_first and bool(numbers), ignoretz=True
        )
    except (ValueError, OverflowError):
        return None
    named = re.search("[a-z]{3}", cell[: numbers.end()] if numbers else cell, re.IGNORECASE)
    swapped = numbers and not named and int(numbers[1 if day_first else 2]) != day.day
    return None if swapped else _in_range(puzzle_on(day.date()))


def _in_range(puzzle: int) -> int | None:
    return puzzle if 0 <= puzzle <= _LAST_PUZZLE else None
