"""How likely each word is to be the daily answer.

Words fall into a few kinds. A kind is expected to supply the share of answers that it has supplied
lately, and its words divide that share by their appeal, which scripts/fit/answers.py fits to their
frequency and form. docs/wordlists.md has the method and the measurements.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Self

import numpy as np

from .. import wordlists
from .arrays import Floats, Ints

History = Mapping[int, str]  # past answers by puzzle number

# These two gave the least surprise on puzzles 1689 to 1888.
HALF_LIFE = 40  # days, after which an answer counts half as much towards its kind's share
EARLY = 300  # most repeats are of the puzzles before this one
_PRIOR = 0.1  # answers credited to every kind, so that none is ever ruled out
# Weights come in a few levels, because equal weights search faster and near ties are not real.
_FRESH_LEVELS = np.array([1, 4, 12, 30, 60, 100])


class Kind(IntEnum):
    CLASSIC = 0  # on the game's first list
    WIDER = 1  # on the list of 3,158
    DICTIONARY = 2  # on neither, but a dictionary word like the answers that are
    UNFORESEEN = 3  # any other accepted word: it has no appeal, and is listed only once used
    USED_EARLY = 4  # the answer before, and last in one of the early puzzles
    USED = 5


@dataclass(frozen=True)
class Likelihood:
    """The likely answers in alphabetical order, each with its kind while unused, and its appeal."""

    words: Sequence[str]
    kinds: Ints
    appeal: Floats

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]]) -> Self:
        """From the rows of wordlists/likely.txt."""
        words, kinds, appeal, *_ = zip(*rows, strict=True)
        return cls(words, np.array([Kind[k.upper()] for k in kinds]), np.array(appeal, float))

    def chances(self, history: History, used: History | None = None) -> Floats:
        """Each word's chance of being the next answer. What is left of 1 goes to other words.

        `used` are the answers that count as taken, if those are not `history`.
        """
        used = history if used is None else used
        listed = dict(zip(self.words, self.kinds.tolist(), strict=True))
        now, supplied = dict(listed), list[int]()
        for puzzle in (puzzles := sorted(history)):
            supplied.append(now.get(word := history[puzzle], Kind.UNFORESEEN))
            if puzzle in used:
                now[word] = Kind.USED_EARLY if puzzle < EARLY else Kind.USED
        # Ages run from the last answer known, so an old history keeps the shares that it ended on.
        recency = 0.5 ** ((max(puzzles, default=0) - np.array(puzzles)) / HALF_LIFE)
        shares = np.bincount(np.array(supplied, int), recency, len(Kind)) + _PRIOR
        kinds = np.array([now[word] for word in self.words])
        appeal = np.where(kinds < Kind.USED_EARLY, self.appeal, 1.0)
        totals = np.bincount(kinds, appeal)[kinds]
        return (shares / shares.sum())[kinds] * appeal / np.where(appeal, totals, 1)


@cache
def stored() -> list[list[str]]:
    """The rows of wordlists/likely.txt: a word, its kind, its appeal and its weight in `today`."""
    cells = wordlists.load("likely")
    return [list(cells[at : at + 4]) for at in range(0, len(cells), 4)]
