"""Past answers as people give them: typed pairs, or a history as it is published."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from ..errors import UnreadableError
from ..facts import Fact
from .cleaning import LETTER, clean, fold, quoted
from .days import read_date, read_days
from .documents import is_json, spaced
from .header import NUMBER, number
from .tables import Column, Table, places, plain_text, read_columns

_PAIR = re.compile(
    rf"(?<![\w.-])(?:wordle )?#?(?:(?P<date>\d{{4}}-\d\d?-\d\d?)|(?P<number>{NUMBER}))"
    rf"[\"' ]*[=: ][\"' ]*(?u:(?P<word>{LETTER}{{5}})(?!\w))",
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile(r"[\W_]*([a-z]{5})[\W_]*", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"^[\w$. ]{1,60}= ?(?=[\[({])", re.MULTILINE)
_WORD_TITLE = re.compile(r"answer|solution|\bwords?\b|wordle$")
_GUESS_TITLE = re.compile(r"guess|start|first|open|player|name")

_LONGEST_GAP = 100  # days


def read_pairs(text: str) -> dict[int, str]:
    """`1812=crane 2026-06-06=moist`, by puzzle."""
    text, answers = fold(clean(text)), dict[int, str]()
    if rest := _PAIR.sub(" ", text).strip(" \n,;.{}\"'"):
        raise UnreadableError("answers_pairs_unread", text=quoted(rest))
    for pair in _PAIR.finditer(text):
        puzzle = read_date(pair["date"]) if pair["date"] else number(pair["number"])
        if answers.setdefault(puzzle, pair["word"]) != pair["word"]:
            raise UnreadableError("answers_pair_twice", puzzle=puzzle)
    return answers


@dataclass(frozen=True)
class AnswerTable:
    answers: dict[int, str]
    skipped: tuple[int, ...] = ()  # lines, below the titles, that hold no answer
    notes: tuple[Fact, ...] = ()  # on those lines, and on any that were mistyped
    undated: frozenset[str] = frozenset()  # a bare list's words


def read_table(text: str) -> AnswerTable:
    """Words beside dates or puzzle numbers, or a bare list of words. No error quotes an answer."""
    table = read_columns(text, _word)
    lines = [] if is_json(text) else _ASSIGNMENT.sub("", plain_text(text)).split("\n")
    listed = sum(bool(_word(line)) for line in lines) > 10 * sum(map(_has_digit, lines))
    if listed or not any(_word(cell) for column in table.columns for cell in column.cells):
        return _bare(lines, "line")
    words = max(table.columns, key=_wordiness)
    if not any(_has_digit(cell) for column in table.columns for cell in column.cells):
        return _bare(words.cells, table.unit)
    return _dated(table, [_word(cell) for cell in words.cells])


def _word(cell: str) -> str:
    match = _WORD.fullmatch(cell) if len(cell) < 20 else None
    return match[1].lower() if match and match[1].isascii() else ""


def _has_digit(text: str) -> bool:
    return bool(re.search(r"\d", text))


def _wordiness(column: Column) -> tuple[bool, bool, int]:
    words, title = {_word(cell) for cell in column.cells} - {""}, spaced(column.title)
    plain = bool(words) and not _GUESS_TITLE.search(title)
    return plain, plain and bool(_WORD_TITLE.search(title)), len(words)


def _dated(table: Table, words: list[str]) -> AnswerTable:
    puzzles, mistyped, _ = read_days(table, table.columns)
    rows = [(row, day) for row, day in enumerate(puzzles) if day is not None and words[row]]
    if not rows:
        raise UnreadableError("answers_none_found")
    astray = _astray(rows)
    kept = [(row, day) for row, day in rows if row not in astray]
    claims = Counter(day for day, _ in {(day, words[row]) for row, day in kept})
    twice = [row for row, day in kept if claims[day] > 1]
    if 20 * len(twice) > len(rows):
        row = [row for row in twice if puzzles[row] == puzzles[twice[0]]][1]
        raise UnreadableError("answers_second_answer", where=table.where(row), puzzle=puzzles[row])
    unread = sorted(set(range(len(words))) - {row for row, _ in rows})
    notes = [
        *table.notes(mistyped, "days_mistyped"),
        *table.notes([*astray], "answers_out_of_step"),
        *table.notes(twice, "answers_contested"),
        *table.notes(unread, "answers_lines_unread"),
    ]
    skipped = sorted(table.places[row] for row in [*unread, *astray, *twice])
    answers = {day: words[row] for row, day in kept if claims[day] == 1}
    return AnswerTable(answers, tuple(skipped), tuple(notes))


def _astray(rows: list[tuple[int, int]]) -> set[int]:
    """Rows whose day breaks a run: the neighbours are two days apart, and it is not between.

    At either end of a long run, a day far from it comes from a title or a total.
    """
    steps = Counter(abs(b - a) for (_, a), (_, b) in pairwise(rows))
    threes = zip(rows, rows[1:], rows[2:], strict=False)
    broken = {row for (_, a), (row, b), (_, c) in threes if abs(c - a) == 2 and 2 * b != a + c}
    if len(rows) > 9:
        ends = (rows[:2], rows[:-3:-1])
        broken |= {row for (row, a), (_, b) in ends if abs(a - b) > _LONGEST_GAP}
    return broken if 2 * steps[1] >= len(rows) - 1 else set()


def _bare(lines: Collection[str], unit: str) -> AnswerTable:
    """Lines of five-letter words, under any title."""
    rows = [(place, re.findall(r"[^\W_]+", line)) for place, line in enumerate(lines, 1)]
    rows = [(place, cells) for place, cells in rows if len("".join(cells)) > 1]  # not A, B, C
    listed = {place: [*map(_word, cells)] for place, cells in rows if all(map(_word, cells))}
    headings = [place for place, cells in rows if place in listed and cells[0].istitle()]
    if 10 * len(headings) < len(listed):  # or a page's menu
        listed = {place: words for place, words in listed.items() if place not in headings}
    words = {word for found in listed.values() for word in found} - {"words"}
    skipped = [place for place, _ in rows if place not in listed and place > min(listed, default=0)]
    if not words or len(skipped) >= len(words):
        raise UnreadableError("answers_none_found")
    notes = (Fact("answers_not_words", where=places(unit, skipped)),) if skipped else ()
    return AnswerTable({}, tuple(skipped), notes, frozenset(words))
