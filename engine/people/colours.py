"""The colours that people's words get from each possible answer."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from ..arrays import Bytes, Floats
from ..lexicon import Pool
from ..rules import CODES, PATTERNS, WON
from ..table import score_all
from .choices import appeal
from .familiarity import Features
from .habits import Priors, Singles
from .shares import Share

# How a row's colours follow from the row before: the log odds for each unit of a feature, beyond
# how many words give those colours. Fitted by scripts/fit/people.py.
STEP_COEFFICIENTS = {
    "greens_lost": -0.96,
    "letters_lost": -0.45,
    "ignores_a_clue": -2.37,
    "ignores_a_clue_in_hard_mode": -6.11,
    "ignores_a_clue_in_row_two": 1.95,
    "yellows_unmoved": -0.56,
    "yellows_turned_green": -0.23,
    "greens_gained": -0.07,
    "greens_gained_after_row_two": 0.42,
    "greens_gained_by_yellows": 0.13,
    "letters_gained": 0.9,
    "letters_gained_after_row_two": 0.03,
    "wins": 0.66,
    "wins_after_row_two": 0.43,
}

_STRAY = 2e-5  # added to the chance of any colours, for a rare word or a mislabelled grid
_BLIND = (
    0.02  # the odds that a player's later rows ignore the clues, and the least for any one game
)
_BLIND_WINS = 0.3  # of such rows
_NEVER = 1e-30


class ColourTables:
    """Tables of the `size` commonest words against the likely answers.

    `words` and `answers` are added to those: what somebody is said to open with, and answers
    that are known but on no list.
    """

    def __init__(
        self, pool: Pool, size: int, words: tuple[int, ...], answers: tuple[str, ...]
    ) -> None:
        self.priors, appeals = Priors.of(pool), appeal(pool)
        common = np.argsort(-self.priors.habit - appeals, kind="stable")[:size]
        self.words = np.union1d(common, np.array(words, np.int64))
        self.answers = [*pool.words(pool.answers), *answers]
        self.place = {answer: i for i, answer in enumerate(self.answers)}
        weights = np.append(pool.weights[pool.answers], [1] * len(answers))
        self.prior: Singles = (weights / weights.sum()).astype(np.float32)
        self.by_answer = score_all(pool.letters[:, self.words], pool.encode(self.answers))
        self.by_word = np.ascontiguousarray(self.by_answer.T)

        # Patterns by answers, or by words: the chance of those colours from a word left to chance.
        self.fresh = _chances(self.by_answer, self.priors.one_off[self.words])
        self.later = _chances(self.by_answer, appeals[self.words])
        self.any_answer = _chances(self.by_word, self.prior)
        own = [appeals[pool.index[word]] if word in pool else 0 for word in self.answers]
        self.later[WON] = np.add(own, _STRAY)
        one_off = self.priors.one_off[self.words]
        self.one_off: Singles = (one_off / one_off.sum()).astype(np.float32)
        self._steps = cache(self._step)

    def _step(self, second: bool, hard: bool) -> tuple[Singles, Singles]:
        odds = step_odds(second, hard)
        return odds, np.reciprocal(odds @ self.later)

    def later_rows(self, shares: Sequence[Share]) -> Singles:
        """One player's shares by answers: the log chance of the rows after the first.

        Four greens and then a miss need an answer with a close neighbour, for example. That holds
        for people who heed their clues. Others play set words, and their colours show which.
        """
        heeding, blind = np.ones((2, len(shares), len(self.prior)), np.float32)
        for i, share in enumerate(shares):
            for row, (last, code) in enumerate(pairwise(map(CODES.__getitem__, share.patterns))):
                odds, scales = self._steps(row == 0, share.hard)
                heeding[i] *= self.later[code] * scales[last] * odds[last, code]
                blind[i] *= _BLIND_WINS if code == WON else (1 - _BLIND_WINS) * self.later[code]
        heeding += _NEVER
        signs = np.log((blind @ self.prior) / (heeding @ self.prior)).sum()
        odds = math.exp(np.clip(signs + math.log(_BLIND), math.log(_BLIND), -math.log(_BLIND)))
        return np.log(heeding + odds * blind)


@lru_cache(maxsize=2)
def colours(
    pool: Pool, size: int, words: tuple[int, ...], answers: tuple[str, ...]
) -> ColourTables:
    return ColourTables(pool, size, words, answers)


def _chances(patterns: Bytes, weights: Floats | Singles) -> Singles:
    shares = weights.astype(np.float64) / weights.sum()
    table = np.array([np.bincount(row, shares, len(PATTERNS)) for row in patterns])
    return (table.T + _STRAY).astype(np.float32, order="C")


def step_odds(
    second: bool, hard: bool, coefficients: Mapping[str, float] = STEP_COEFFICIENTS
) -> Singles:
    features = step_features(second, hard)
    return np.exp(sum(coefficients[name] * features[name] for name in features), dtype=np.float32)


def step_features(second: bool, hard: bool) -> Features:
    """Patterns by the patterns that could follow them, in the `second` row or a later one."""
    tiles = np.array([list(pattern) for pattern in PATTERNS])
    green, yellow = (tiles == "G") * 1.0, (tiles == "Y") * 1.0
    greens, yellows = green.sum(1), yellow.sum(1)
    found, ones = greens + yellows, np.ones((len(PATTERNS),) * 2)
    lost, fewer = green @ (1 - green).T, np.maximum(found[:, None] - found, 0)
    ignores = np.minimum(lost + fewer, 1)
    gained, more = (1 - green) @ green.T, np.maximum(found - found[:, None], 0)
    return {
        "greens_lost": lost,
        "letters_lost": fewer,
        "ignores_a_clue": ignores,
        "ignores_a_clue_in_hard_mode": ignores * hard,
        "ignores_a_clue_in_row_two": ignores * second * (not hard),
        "yellows_unmoved": yellow @ yellow.T,
        "yellows_turned_green": yellow @ green.T,
        "greens_gained": gained,
        "greens_gained_after_row_two": gained * (not second),
        "greens_gained_by_yellows": gained * yellows[:, None],
        "letters_gained": more,
        "letters_gained_after_row_two": more * (not second),
        "wins": ones * (greens == greens.max()),
        "wins_after_row_two": ones * (greens == greens.max()) * (not second),
    }
