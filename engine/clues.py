"""What the colours say about the answer's letters, and what each mode demands of a guess."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from .arrays import Mask
from .facts import Fact
from .lexicon import Pool
from .rules import LENGTH, Mode, Row

UNKNOWN = "_"


@dataclass(frozen=True)
class Clues:
    """Built from the tiles alone, never from the words left, so it spoils nothing.

    >>> clues = Clues.of([Row("speed", "BBYBY"), Row("abide", "GBBYY")])
    >>> clues.greens, clues.absent, clues.least, clues.most["e"]
    ('a____', 'bips', {'e': 1, 'd': 1, 'a': 1}, 1)
    """

    greens: str = UNKNOWN * LENGTH
    banned: frozenset[tuple[int, str]] = frozenset()  # a slot, and a letter that is not there
    least: Mapping[str, int] = field(default_factory=dict[str, int])  # copies of a letter
    most: Mapping[str, int] = field(default_factory=dict[str, int])

    @classmethod
    def of(cls, rows: Iterable[Row]) -> Self:
        clues = cls()
        for row in rows:
            clues = clues.after(row)
        return clues

    def after(self, row: Row) -> Self:
        tiles = list(zip(row.word, row.pattern, strict=True))
        shown = Counter(letter for letter, colour in tiles if colour != "B")
        greens = "".join(
            letter if colour == "G" else known
            for (letter, colour), known in zip(tiles, self.greens, strict=True)
        )
        banned = {(slot, letter) for slot, (letter, colour) in enumerate(tiles) if colour != "G"}
        capped = {letter: shown[letter] for letter, colour in tiles if colour == "B"}
        least = Counter(self.least) | shown | Counter(greens.replace(UNKNOWN, ""))
        return type(self)(greens, self.banned | banned, dict(least), {**capped, **self.most})

    @property
    def absent(self) -> str:
        return "".join(sorted(letter for letter, copies in self.most.items() if not copies))

    @property
    def tried(self) -> set[str]:
        return {*self.least, *self.most}

    def unplaced(self, letter: str) -> int:
        """Copies of `letter` known to be in the answer that have no green tile yet."""
        return self.least.get(letter, 0) - self.greens.count(letter)

    def possible(self, slot: int, alphabet: str) -> str:
        """The letters that the tiles have not ruled out of `slot`."""
        if self.greens[slot] != UNKNOWN:
            return self.greens[slot]
        full = sum(self.least.values()) == LENGTH
        return "".join(
            letter
            for letter in alphabet
            if (slot, letter) not in self.banned
            and self.greens.count(letter) < self.most.get(letter, LENGTH)
            and (self.unplaced(letter) > 0 or not full)
        )

    def allows_counts(self, word: str) -> bool:
        """Whether `word` has as many copies of each letter found as the tiles show and allow."""
        return all(n <= word.count(c) <= self.most.get(c, LENGTH) for c, n in self.least.items())

    def reused(self, pool: Pool) -> Mask:
        """Which guesses keep every green in place and use every revealed letter: hard mode."""
        mask = np.ones(len(pool.guesses), bool)
        for slot, letter in enumerate(self.greens):
            if letter != UNKNOWN:
                mask &= pool.letters[slot] == pool.code(letter)
        for letter, copies in self.least.items():
            mask &= pool.copies(letter) >= copies
        return mask

    def fitted(self, pool: Pool) -> Mask:
        """Which guesses fit every clue. For summaries; rows are checked by rescoring."""
        mask = self.reused(pool)
        for slot, letter in self.banned:
            mask &= pool.letters[slot] != pool.code(letter)
        for letter, copies in self.most.items():
            mask &= pool.copies(letter) <= copies
        return mask

    def violations(self, word: str, mode: Mode) -> list[Fact]:
        """Each way in which `word` breaks `mode`. Under `strict`, every clue that it ignores.

        >>> clues = Clues.of([Row("crane", "BYBBG")])
        >>> [str(fact) for fact in clues.violations("moist", "hard")]
        ['the fifth letter must be E', 'it must contain R']
        >>> [fact.code for fact in clues.violations("brace", "strict")]
        ['clue_copies_over', 'clue_copies_over', 'clue_place_ruled_out']
        """
        if mode == "normal":
            return []
        return self._unused(word) + (self._contradicted(word) if mode == "strict" else [])

    def _unused(self, word: str) -> list[Fact]:
        moved = [
            Fact("clue_green_moved", letter=letter, place=slot + 1)
            for slot, letter in enumerate(self.greens)
            if letter not in (UNKNOWN, word[slot])
        ]
        return moved + [
            Fact("clue_copies_short", letter=letter, copies=copies, several=copies > 1)
            for letter, copies in sorted(self.least.items())
            if word.count(letter) < copies and self.unplaced(letter) > 0
        ]

    def _contradicted(self, word: str) -> list[Fact]:
        surplus = [
            Fact("clue_copies_over", letter=letter, copies=copies, several=copies > 1)
            for letter, copies in sorted(self.most.items())
            if word.count(letter) > copies
        ]
        return surplus + [
            Fact("clue_place_ruled_out", letter=letter, place=slot + 1)
            for slot, letter in enumerate(word)
            if (slot, letter) in self.banned and self.most.get(letter) != 0
        ]
