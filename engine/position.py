"""A position: the words that still fit, the guesses allowed, and the rows left.

>>> pool = Pool.of("tiny", {"batch": 1, "catch": 2, "match": 1}, ["climb", "patch"], None)
>>> position = Position.start(pool, "hard").after(Row("patch", "BGGGG"))
>>> position.words, position.weight, position.rows_left
(['catch', 'batch', 'match'], 4, 5)
>>> {pattern: group.words for pattern, group in position.groups("climb").items()}
{'YBBBY': ['batch'], 'YBBYB': ['match'], 'GBBBB': ['catch']}
>>> position.allows("climb"), position.in_mode("normal").allows("climb")
(False, True)
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from .arrays import Bytes, Ints
from .clues import Clues
from .facts import Fact
from .lexicon import Pool
from .rules import CODES, PATTERNS, ROWS, Mode, Row


@dataclass(frozen=True, eq=False)
class Position:
    pool: Pool
    mode: Mode
    rows_left: int
    rows: tuple[Row, ...]  # played so far; a summary's rows are not among them
    clues: Clues
    fits: Ints = field(repr=False)  # the accepted words that fit every clue

    @classmethod
    def start(
        cls, pool: Pool, mode: Mode = "normal", rows: int = ROWS, clues: Clues | None = None
    ) -> Self:
        """An empty board of `rows` rows, or one of which `clues` are already known."""
        clues = clues or Clues()
        return cls(pool, mode, rows, (), clues, np.flatnonzero(clues.fitted(pool)))

    def after(self, row: Row) -> Self:
        return self._next(row, self.fits[self._codes(row.word) == CODES[row.pattern]])

    def after_all(self, rows: Iterable[Row]) -> Self:
        position = self
        for row in rows:
            position = position.after(row)
        return position

    def in_mode(self, mode: Mode) -> Self:
        return replace(self, mode=mode)

    def groups(self, word: str) -> dict[str, Self]:
        """The position after each pattern that a candidate would give `word`."""
        codes = self._codes(word)
        possible = np.unique(codes[np.searchsorted(self.fits, self.candidates)])
        return {
            PATTERNS[code]: self._next(Row(word, PATTERNS[code]), self.fits[codes == code])
            for code in map(int, possible)
        }

    def _codes(self, word: str) -> Bytes:
        return self.pool.score(word, self.fits)

    def _next(self, row: Row, fits: Ints) -> Self:
        rows, clues = (*self.rows, row), self.clues.after(row)
        return replace(self, rows_left=self.rows_left - 1, rows=rows, clues=clues, fits=fits)

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1].wins

    @property
    def over(self) -> bool:
        return self.won or self.rows_left <= 0

    @property
    def blank(self) -> bool:
        """Whether this is the empty board of an ordinary game."""
        return self.rows_left == ROWS and self.clues == Clues()

    @cached_property
    def likely(self) -> Ints:
        return self.fits[self.pool.weights[self.fits] > 0]

    @property
    def widened(self) -> bool:
        """No likely word fits, so the accepted words that do stand in, equally weighted."""
        return len(self.likely) == 0 < len(self.fits)

    @property
    def candidates(self) -> Ints:
        """The words that every value assumes the answer is among, in alphabetical order."""
        return self.fits if self.widened else self.likely

    @cached_property
    def weights(self) -> Ints:
        return np.maximum(self.pool.weights[self.candidates], 1)

    @property
    def weight(self) -> int:
        return int(self.weights.sum())

    @property
    def words(self) -> list[str]:
        """The candidates, likeliest first."""
        return self.pool.words(self.candidates[np.argsort(-self.weights, kind="stable")])

    @cached_property
    def allowed(self) -> Ints:
        """The guesses that the mode allows. Every candidate is one."""
        if self.mode == "strict":
            return self.fits
        if self.mode == "hard":
            return np.flatnonzero(self.clues.reused(self.pool))
        return np.arange(len(self.pool.guesses))

    @property
    def patterns(self) -> Bytes:
        """Pattern codes, candidates by all of the pool's guesses. May be read-only."""
        return self.pool.table.rows(self.candidates)

    def objection(self, word: str) -> Fact | None:
        """Why the game would refuse `word`, if it would."""
        if word not in self.pool:
            return Fact("not_accepted", word=word)
        broken, strict = self.clues.violations(word, self.mode), self.mode == "strict"
        return Fact("mode_forbids", word=word, strict=strict, broken=broken) if broken else None

    def allows(self, word: str) -> bool:
        return not self.objection(word)
