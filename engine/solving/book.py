"""The opening book: what the search found for the first two rows, stored in wordlists/book.txt.

Each line is a heading, a colon and some fields:

    popular MODE: WORD ...                         the openers that people play, most played first
    POOL lists: HASH                               the words and weights that its lines are for
    POOL MODE GOAL: ENTRY                          the best opener known
    POOL MODE refuted: COUNT                       how many guesses, from A, are proven no better
    POOL MODE GOAL WORD: ENTRY PATTERN=ENTRY ...   an opener, and the best replies to its colours
    POOL MODE every GOAL: GUESSES,LOSSES ...       every opener from A, with `-` for one not valued

An entry is `word,guesses,losses` as weighted totals, then a lower bound on the guesses if it is
unproven. Replies are kept only for groups too large to solve at once. An opener has a `safest`
line only where that differs from its `fewest` line, and it holds only the replies that differ.
scripts/make/book.py writes it.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Self

import numpy as np

from ... import wordlists
from ..arrays import Ints
from ..clues import Clues
from ..lexicon import Pool
from ..people.everyday import is_offensive
from ..position import Position
from ..rules import ROWS, Mode
from ..values import Goal, Totals, Value

FILE = "book.txt"
GOALS: tuple[Goal, ...] = ("fewest", "safest")
RANKED = 100  # the most played openers, among which another is given a rank
NOT_VALUED = "-"

Replies = Mapping[str, Totals]  # by the opener's pattern


def _parsed(entry: str) -> Totals:
    word, guesses, losses, *bound = entry.split(",")
    return Totals(word, int(guesses), int(losses), int(bound[0] if bound else guesses), not bound)


@lru_cache(maxsize=8)
def stamp(pool: Pool) -> str:
    """The same for pools with the same words and weights."""
    weights = hashlib.sha256(pool.weights[pool.answers].astype("<i8").tobytes()).hexdigest()
    return f"{pool.lists_hash}-{weights[:16]}"


@dataclass(frozen=True)
class Book:
    lines: dict[str, str]  # fields by heading; a line is parsed only when it is needed

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = (line.partition(":") for line in text.splitlines())
        return cls({heading: fields.strip() for heading, _, fields in parts})

    def covers(self, pool: Pool) -> bool:
        return self.lines.get(f"{pool.name} lists") == stamp(pool)

    def popular(self, mode: Mode) -> list[str]:
        return self.lines.get(f"popular {'normal' if mode == 'normal' else 'hard'}", "").split()

    def openers(self, start: Position) -> list[str]:
        """Those that have replies."""
        prefix = heading_of(start, "fewest") + " "
        return [line.removeprefix(prefix) for line in self.lines if line.startswith(prefix)]

    def par(self, start: Position, goal: Goal) -> Totals | None:
        text = self.lines.get(heading_of(start, goal))
        return _parsed(text) if text else None

    def opener(self, start: Position, goal: Goal, word: str) -> Totals | None:
        """Without replies it is unproven. What bounds par bounds it too."""
        fewest, own = self._lines(start, goal, word)
        if fewest:
            return _parsed((own or fewest).partition(" ")[0])
        cells, par = self.cells(start, goal), self.par(start, "fewest")
        if not (cells and par and word in start.pool):
            return None
        if (cell := cells[start.pool.index[word]]) != NOT_VALUED:
            return _parsed(f"{word},{cell},{par.lower_bound}")
        quickest = self.opener(start, "fewest", word) if goal == "safest" else None
        return quickest if quickest and not quickest.losses else None

    def replies(self, start: Position, goal: Goal, word: str) -> Replies:
        fields = (field for line in self._lines(start, goal, word) for field in line.split()[1:])
        return {key: _parsed(entry) for key, _, entry in (field.partition("=") for field in fields)}

    def every(self, start: Position, goal: Goal) -> tuple[Ints, Ints]:
        """Each opener's weighted guesses and losses, or zeros if it is not valued."""
        text = self.lines.get(heading_of(start, "every", goal), "")
        numbers = np.fromstring(text.replace(NOT_VALUED, "0,0").replace(" ", ","), int, sep=",")
        return numbers[::2], numbers[1::2]

    def _lines(self, start: Position, goal: Goal, word: str) -> list[str]:
        return [self.lines.get(heading_of(start, each, word), "") for each in ("fewest", goal)]

    def cells(self, start: Position, goal: Goal) -> list[str]:
        return _split(self.lines.get(heading_of(start, "every", goal), ""))

    def look_up(self, position: Position, goal: Goal, word: str | None = None) -> Value | None:
        entry = self._entry(position, goal, word) if goal in GOALS else None
        if not (entry and self.covers(position.pool)):
            return None
        return replace(entry.value(position.weight), estimate=True)

    def _entry(self, position: Position, goal: Goal, word: str | None) -> Totals | None:
        if position.blank:
            return self.opener(position, goal, word) if word else self.par(position, goal)
        rows = position.rows
        if len(rows) != 1 or position.rows_left != ROWS - 1 or position.clues != Clues.of(rows):
            return None
        entry = self.replies(position, goal, rows[0].word).get(rows[0].pattern)
        return entry if entry and word in (None, entry.word) else None


def heading_of(start: Position, *parts: str) -> str:
    return " ".join((start.pool.name, start.mode, *parts))


_split = lru_cache(maxsize=4)(str.split)


@cache
def stored() -> Book:
    return Book.parse(files(wordlists).joinpath(FILE).read_text(encoding="utf-8"))


def look_up(position: Position, goal: Goal, word: str | None = None) -> Value | None:
    """The value of best play, or with `word` of playing it, if the book has that."""
    return stored().look_up(position, goal, word)


def popular(mode: Mode) -> list[str]:
    """The 100 openers that people play most, most played first."""
    return stored().popular(mode)[:RANKED]


def promising_openers(start: Position, goal: Goal, among: Ints | None = None) -> list[str]:
    """The openers `among` these that a coach may name, best first by their values for `today`.

    They stand in for a search of the empty board on any English pool.
    """
    pool = start.pool
    if pool.own:
        return []
    today = replace(start, pool=replace(pool, name="today"))
    today = today.in_mode("normal" if start.mode == "normal" else "hard")
    guesses, losses = stored().every(today, "fewest")
    keys = losses, guesses
    if goal != "fewest":
        safest, lost = stored().every(today, "safest")
        keys = np.where(safest, safest, guesses), np.where(safest, lost, losses)
    order, accepted = np.lexsort(keys), wordlists.load("guesses-14855")
    allowed = pool.index if among is None else set(pool.words(among))
    words = (accepted[i] for i in map(int, order[guesses[order] > 0]))
    return [word for word in words if word in allowed and not is_offensive(pool, word)]


def opener_rank(start: Position, word: str) -> int | None:
    """Its place among all accepted openers by expected guesses, if the book values them all."""
    guesses, _ = stored().every(start, "fewest")
    if not (len(guesses) and guesses.all() and word in start.pool and stored().covers(start.pool)):
        return None
    return 1 + int((guesses < guesses[start.pool.index[word]]).sum())


def popular_values(start: Position) -> list[float]:
    """What each popular opener expects from an empty board. Empty unless the book has them all."""
    values = [look_up(start, "fewest", word) for word in popular(start.mode)]
    return [value.expected for value in values if value] if all(values) else []
