"""The words in one list's file, each with its weight as written, and the lines that are bad."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ..facts import Fact
from ..rules import LENGTH
from .cleaning import fold, quoted, visible
from .decoding import reread
from .documents import is_json, spaced
from .tables import SEPARATORS, Cells, split_rows

_CELL = re.compile(r"[-+]?\.?\d+(?:[.,]\d+)*(?:e[-+]?\d+)?(?!\w)|[^\s,;:=|\"'“”‘’\[\]{}]+", re.I)
_NUMBER = re.compile(r"\+?(?=\.?\d)\d{0,20}(?:[.,]\d{1,30})?(?:e[-+]?\d\d?)?", re.I | re.A)
# A comment, and not what a spreadsheet leaves in a cell: #DIV/0!, #N/A, or ### where it is narrow.
_COMMENT = re.compile(r"(?:(?<![,;\t\"#])|(?=# ))#(?![¡¿]?[A-Z/0]+[!?]|N/A|#*(?<=.###)\s*$).*")
_FURNITURE = re.compile(r"\W?sep=.*|[-=|: ]+|```\w*")  # Excel's first line, a rule, a fence
_LEAD = re.compile(
    r'^\s{0,8}(?:[-*•] |[\w$. ]{1,60}= ?(?=\[)|\{? ?"\w+": ?(?=\[))'
)  # a bullet, a name
_MARKED = re.compile(r"\w+ ?:|\[\w+\]|=+ ?\w+ ?=+")
_HEADINGS = {"word", "words", "answer", "answers", "guess", "guesses", "solution", "solutions"}
_WEIGHT_TITLE = re.compile(r"weight|freq|prob|count|peso|poids|gewicht")
_NOT_WEIGHT_TITLE = re.compile(r"\b(?:id|index|rank|no|number|length|year|day|puzzle)\b|^#?$")
_MOST_TITLES = 5  # lines


class ListedWord(NamedTuple):
    line: int
    word: str
    weight: str = ""  # as written


class BadLine(NamedTuple):
    line: int
    cause: Fact


def read_list(text: str) -> Iterator[ListedWord | BadLine]:
    lines = [_COMMENT.sub("", visible(reread(line))) for line in text.splitlines()]
    lines = ["" if _FURNITURE.fullmatch(line) else line for line in lines]
    lines = [re.sub(r"^(\s*\d+)[.)] ", r"\1 ", _LEAD.sub("", line)) for line in lines]
    for separator in "" if is_json(text) else SEPARATORS:
        rows = [
            (n, [c.strip(" '") for c in row]) for n, row in split_rows("\n".join(lines), separator)
        ]
        if (table := _table(rows)) is not None:
            return iter(table)
    rows = [(n, cells) for n, line in enumerate(lines, 1) if (cells := _CELL.findall(line))]
    return _without_headings([*_lines(rows)], lines)


def _without_headings(
    found: list[ListedWord | BadLine], lines: list[str]
) -> Iterator[ListedWord | BadLine]:
    """A five-letter heading shows by its marks, or by capitals where it opens a list with none."""
    small = 4 * sum(map(str.islower, lines)) >= 3 * sum(map(bool, lines))
    for item in found:
        line, opens = lines[item.line - 1].strip(), item.line == 1 or not lines[item.line - 2]
        apart = small and line.isalpha() and not line.islower()
        if _MARKED.fullmatch(line) or (apart and (opens or fold(line) in _HEADINGS)):
            yield BadLine(item.line, Fact("list_heading", text=quoted(line)))
        else:
            yield item


def _is_word(cell: str) -> bool:
    return len(fold(cell)) == LENGTH and fold(cell).isalpha()


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    filled = [*filter(None, cells)]
    return 2 * sum(bool(test(cell)) for cell in filled) > len(filled)


def _not_a_word(line: int, cell: str) -> BadLine:
    return BadLine(line, Fact("list_not_a_word", text=quoted(fold(cell))))


def _weighed(line: int, word: str, weight: str) -> ListedWord | BadLine:
    if not _is_word(word):
        return _not_a_word(line, word)
    if weight and not _NUMBER.fullmatch(weight):
        return BadLine(line, Fact("list_not_a_weight", text=quoted(weight)))
    return ListedWord(line, fold(word), weight)


def _table(rows: list[Cells]) -> list[ListedWord | BadLine] | None:
    """A column of words beside others, if titles or numbers show that the rows are a table."""
    start = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    if not rows or start > _MOST_TITLES or any(_is_word(c[0]) for _, c in rows[:start]):
        return None
    start += any("word" in map(fold, cells) for _, cells in rows[start + 1 : start + 2])  # two rows
    first, *rest = rows[start:]
    numbers = [any(map(_NUMBER.fullmatch, cells)) for _, cells in rows[start:]]
    known = _HEADINGS.intersection(map(fold, first[1])) and not all(map(_is_word, first[1]))
    titled = bool(rest) and not re.search(r"\d|#\S", "".join(first[1])) and (known or any(numbers))
    titled = titled and (bool(known) or not _is_word(first[1][0]) or not _in_step(first, rest))
    titles, body = ([spaced(title) for title in first[1]], rest) if titled else ([], rows[start:])
    if len(first[1]) < 2 or not (titled or 2 * sum(numbers) > len(numbers)):
        return None
    columns = [*zip_longest(*(cells for _, cells in body), fillvalue="")]
    wordy = [at for at, cells in enumerate(columns) if _mostly(cells, _is_word)]
    numeric = [at for at, cells in enumerate(columns) if _mostly(cells, _NUMBER.fullmatch)]
    numeric = [at for at in numeric if not _counts_lines(columns[at]) or at > min(wordy, default=0)]
    if titled:
        wordy = [at for at, title in enumerate(titles) if title in _HEADINGS][:1] or wordy[:1]
        numeric = _weight_columns(titles, numeric)
    if len(wordy) != 1 or len(numeric) > 1:
        many = BadLine(first[0], Fact("list_several_weights"))
        return [many] if titled and wordy else None
    return [
        _cells(row, wordy[0], numeric, len(titles))
        for row in body
        if row[1] != first[1] or not titled
    ]


def _in_step(first: Cells, rest: list[Cells]) -> bool:
    """Whether a first row such as `crane,n/a` is a word like the rest, with a bad weight."""
    return first[1][0].islower() == rest[0][1][0].islower() and not first[1][1].isalpha()


def _counts_lines(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))


def _weight_columns(titles: list[str], numeric: list[int]) -> list[int]:
    named = [at for at, title in enumerate(titles) if title == "weight"]
    named = named or [at for at, title in enumerate(titles) if _WEIGHT_TITLE.search(title)]
    others = [at for at in numeric if at < len(titles) and not _NOT_WEIGHT_TITLE.search(titles[at])]
    return named or others


def _cells(row: Cells, word: int, weights: list[int], width: int) -> ListedWord | BadLine:
    line, cells = row
    if width and weights == [width - 1]:  # a decimal comma cuts the last cell in two
        cells = [*cells[: width - 1], ",".join(filter(None, cells[width - 1 :]))]
    cells = cells + [""] * (max([word, *weights]) + 1 - len(cells))
    return _weighed(line, cells[word], "".join(cells[at] for at in weights))


def _lines(rows: list[Cells]) -> Iterator[ListedWord | BadLine]:
    """Words that each may have a weight. Among lines of one word, a second is a remark."""
    rows = rows[_titles(rows) :]
    counts = [sum(map(_is_word, cells)) for _, cells in rows]
    single = 2 * counts[:-1].count(1) + counts[-1:].count(1) >= len(rows)
    swapped = all(len(cells) == 2 and _NUMBER.fullmatch(cells[0]) for _, cells in rows)
    numbered = swapped and _counts_lines([cells[0] for _, cells in rows])
    for (line, cells), count in zip(rows, counts, strict=True):
        cells = cells[1:] if numbered else cells[::-1] if swapped else cells
        if not _is_word(cells[0]):
            yield _not_a_word(line, cells[0])
        elif count < 2:
            yield _weighed(line, cells[0], " ".join(cells[1:]))
        elif count == len(cells) and not single:
            yield from (ListedWord(line, fold(cell)) for cell in cells)
        elif all(map(_NUMBER.fullmatch, cells[1::2])) and len(cells) % 2 == 0:
            yield from (_weighed(line, *pair) for pair in zip(cells[::2], cells[1::2], strict=True))
        elif not single and (odd := [c for c in cells if c.isalpha() and not _is_word(c)]):
            yield _not_a_word(line, odd[0])
        else:
            yield BadLine(line, Fact("list_not_a_weight", text=quoted(" ".join(cells[1:]))))


def _titles(rows: list[Cells]) -> int:
    """How many of the first lines are titles: a phrase, a usual heading or a capitalised one."""
    for at, (_, cells) in enumerate(rows[:_MOST_TITLES]):
        words = [cell for _, below in rows[at + 1 : at + 50] for cell in below if _is_word(cell)]
        phrase = len(cells) > 1 and not _is_word(cells[0]) and not _NUMBER.fullmatch(cells[0])
        usual = fold(cells[0]) in _HEADINGS and not any(map(_NUMBER.fullmatch, cells))
        usual = usual and (len(cells) == 1 or not all(map(_is_word, cells)))
        apart = cells[0].istitle() and len(words) > 2 and not any(map(str.istitle, words[1:]))
        if not words or not (phrase or usual or (apart and not _NUMBER.fullmatch(cells[-1]))):
            return at
    return _MOST_TITLES
