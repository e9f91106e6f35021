"""Letters in place of words: the strings that the clues allow, and how often letters occur."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..clues import Clues
from ..position import Position
from ..rules import LENGTH

_TO_TEST = 4  # letters in a hint


class Strings:
    """Every string that fits `clues`, word or not, in the order of `alphabet`.

    There can be millions, so they are counted and indexed, never listed.
    """

    def __init__(self, clues: Clues, alphabet: str) -> None:
        self._clues = clues
        self._choices = [clues.possible(slot, alphabet) for slot in range(LENGTH)]
        self._endings = cache(self._count_endings)

    def __len__(self) -> int:
        return self._endings(0, "")

    def __getitem__(self, index: int) -> str:
        if not 0 <= index < len(self):
            raise IndexError(index)
        string = ""
        for slot, choices in enumerate(self._choices):
            for letter in choices:
                endings = self._endings(slot + 1, self._shown(string + letter))
                if index < endings:
                    string += letter
                    break
                index -= endings
        return string

    def _shown(self, letters: str) -> str:
        """All that matters of a beginning: its copies of the letters that the clues count."""
        return "".join(sorted(letter for letter in letters if letter in self._clues.least))

    def _count_endings(self, slot: int, shown: str) -> int:
        if slot < LENGTH:
            beginnings = (self._shown(shown + letter) for letter in self._choices[slot])
            return sum(self._endings(slot + 1, beginning) for beginning in beginnings)
        return int(self._clues.allows_counts(shown))


class Frequency(NamedTuple):
    letter: str
    words: int  # that have it at all
    places: Sequence[int]  # that have it in each slot


def frequencies(position: Position) -> list[Frequency]:
    """The letters of the candidates, commonest first. A word's weight plays no part."""
    pool = position.pool
    words = (pool.counts[:, position.candidates] > 0).sum(1).tolist()
    slots = pool.letters[:, position.candidates]
    places = np.stack([np.bincount(slot, minlength=len(pool.alphabet)) for slot in slots], axis=1)
    found = map(Frequency, pool.alphabet, words, places.tolist())
    return sorted((each for each in found if each.words), key=lambda each: -each.words)


def letters_to_test(position: Position) -> list[str]:
    """The untried letters that come nearest to halving the candidates, in alphabetical order."""
    pool = position.pool
    weights: list[int] = ((pool.counts[:, position.candidates] > 0) @ position.weights).tolist()
    doubt = {
        letter: weight * (position.weight - weight)
        for letter, weight in zip(pool.alphabet, weights, strict=True)
        if letter not in position.clues.tried and 0 < weight < position.weight
    }
    return sorted(sorted(doubt, key=lambda letter: -doubt[letter])[:_TO_TEST])
