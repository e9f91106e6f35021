"""How likely each word is to be the daily answer.

Words fall into a few kinds. A kind is expected to supply the share of answers that it has supplied
lately, and its words divide that share by their appeal, which scripts/fit/answers.py fits to their
frequency and form. docs/wordlists.md has the method and the measurements.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Self

import numpy as np

from .. import wordlists
from .arrays import Floats, Ints
from .history import History

# These two gave the least surprise on puzzles 1689 to 1888.
HALF_LIFE = 40  # days, after which an answer counts half as much towards its kind's share
EARLY = 300  # most repeats are of the puzzles before this one
_PRIOR = 0.1  # answers credited to every kind, so that none is ever ruled out
# Weights come in a few levels, because equal weights search faster and near ties are not real.
_FRESH_LEVELS = np.array([1, 4, 12, 30, 60, 100])


class WordKind(IntEnum):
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
    today: Ints  # its weight for a player who does not know which words have been used

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]]) -> Self:
        """From the rows of wordlists/likely.txt."""
        words, names, appeal, today = zip(*rows, strict=True)
        kinds = np.array([WordKind[name.upper()] for name in names])
        return cls(words, kinds, np.array(appeal, float), np.array(today, np.int64))

    def chances(
        self, history: History, undated: Collection[str] = (), tracked: bool = True
    ) -> Floats:
        """Each word's chance of being the next answer. What is left of 1 goes to other words.

        `undated` words were used on unknown days. Unless `tracked`, no word counts as used.
        """
        now, supplied = dict(zip(self.words, self.kinds.tolist(), strict=True)), list[int]()
        for puzzle in (puzzles := sorted(history)):
            supplied.append(now.get(word := history[puzzle], WordKind.UNFORESEEN))
            if tracked:
                now[word] = WordKind.USED_EARLY if puzzle < EARLY else WordKind.USED
        now |= dict.fromkeys(set(undated).difference(history.values()), WordKind.USED)
        kinds = np.array([now[word] for word in self.words])
        appeal = np.where(kinds < WordKind.USED_EARLY, self.appeal, 1.0)
        totals = np.bincount(kinds, appeal, len(WordKind))
        # The first few used words must not divide a whole kind's credit between them.
        prior = _PRIOR * np.where(
            np.arange(len(WordKind)) < WordKind.USED_EARLY, 1, totals / len(kinds)
        )
        # Ages run from the last answer known, so an old history keeps the shares that it ended on.
        recency = 0.5 ** ((max(puzzles, default=0) - np.array(puzzles)) / HALF_LIFE)
        shares = np.bincount(np.array(supplied, int), recency, len(WordKind)) + prior
        return (shares / shares.sum())[kinds] * appeal / np.where(appeal, totals[kinds], 1)

    def fresh(self, history: History, undated: Collection[str] = ()) -> Ints:
        """The weights for a player who knows `history`: the chances, each at its nearest level."""
        chances = self.chances(history, undated)
        borders = np.sqrt(_FRESH_LEVELS[1:] * _FRESH_LEVELS[:-1]) / _FRESH_LEVELS[-1]
        return _FRESH_LEVELS[np.searchsorted(borders, chances / chances.max())] * (chances > 0)


@cache
def stored() -> Likelihood:
    cells = wordlists.load("likely")
    return Likelihood.of(cells[at : at + 4] for at in range(0, len(cells), 4))
