"""A few good words for a person to play: all of them tries at the answer, or all probes."""

import random
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Ints
from ..people.everyday import everyday, offensive, zipf
from ..position import Position
from ..solving import book
from ..solving.advisor import Advisor, nameable
from ..solving.strategies import rank
from ..values import Budget, Goal, Value
from .spoilers import ENDGAME

_GOOD = 0.1  # guesses that a word may lose to the best familiar one; a review allows 0.15
_AS_QUICK = 0.03  # guesses that it may lose to the safest, where that is slower still
_AS_SAFE = 0.01  # of the chance of winning, unless safety is the goal
_OFFERED = 4
_SAMPLE = 400  # candidates, which are enough to choose words by how they split them
_WORTH_PROVING = 60  # candidates; with more, an estimate is as good and always the same


@dataclass(frozen=True)
class GoodWords:
    words: list[str]  # the likeliest first; none if all that fit are offensive
    probes: bool = False
    valued: bool = True  # False if time ran out, so that they only split the candidates well


def good_words(position: Position, advisor: Advisor, goal: Goal, budget: Budget) -> GoodWords:
    """Words nearly as quick and as safe as any that a person would know: everyday words that fit,
    or failing those everyday probes, or failing those rare words that fit.
    """
    return _by_kind(position, advisor, goal, budget)[0]


def decent_words(position: Position, advisor: Advisor, budget: Budget) -> list[str]:
    """A few good words for quick play, which may mix probes with words that fit."""
    found = _by_kind(position, advisor, "fewest", budget)
    return unranked(position, [word for each in found for word in each.words][:_OFFERED])


def _by_kind(position: Position, advisor: Advisor, goal: Goal, budget: Budget) -> list[GoodWords]:
    pool, likely = position.pool, likeliest(position)
    familiar = position.allowed[everyday(pool)[position.allowed]]
    if position.blank:
        known = book.promising_openers(position, "fewest", familiar)
        return [GoodWords(known[:_OFFERED] or _splitting(position, familiar))]
    if len(position.candidates) <= ENDGAME or position.rows_left == 1 or not likely:
        close = [word for word in likely if 2 * pool.weight(word) >= pool.weight(likely[0])]
        return [GoodWords(close[:_OFFERED])]

    fitting = np.intersect1d(familiar, position.candidates)
    probes = np.setdiff1d(familiar, fitting)
    rare = np.setdiff1d(nameable(position, position.candidates), fitting)
    kinds = [_values(position, among, advisor, budget) for among in (fitting, probes, rare)]
    if budget.whole.spent:
        return [GoodWords(_splitting(position, fitting) or likely[:1], valued=False)]
    values = [value for kind in kinds for value in kind]
    safest = min(values, key=lambda value: value.rating("safest"))
    most = max(min(value.expected for value in values) + _GOOD, safest.expected + _AS_QUICK)
    least = safest.win_chance - _AS_SAFE * (goal == "fewest")
    good = (
        [v.word for v in kind if v.expected <= most and v.win_chance >= least] for kind in kinds
    )
    return [
        GoodWords([word for word in likely if word in words] or words, words[0] not in likely)
        for words in ([*dict.fromkeys(each)][:_OFFERED] for each in good if each)
    ]


def _values(position: Position, among: Ints, advisor: Advisor, budget: Budget) -> list[Value]:
    """The values, under the safest play, of the most promising words `among` these, best first."""
    if not len(among):
        return []
    values = advisor.promising(position, "safest", budget.whole, among, _OFFERED)
    if len(position.candidates) <= _WORTH_PROVING:
        values.append(advisor.best(position, "safest", budget.share(0.3), among))
    return sorted(values, key=lambda value: value.rating("safest"))


def unranked(position: Position, words: list[str]) -> list[str]:
    """`words` shuffled, the same way each time, so that their order gives nothing away."""
    return random.Random(" ".join(map(str, position.rows))).sample(sorted(words), len(words))


def likeliest(position: Position) -> list[str]:
    """The candidates that are not offensive, by their chance and then by how common they are."""
    pool, words = position.pool, position.candidates
    words = words[np.lexsort((-zipf(pool)[words], -position.weights))]
    return pool.words(words[~offensive(pool)[words]])


def _splitting(position: Position, among: Ints) -> list[str]:
    """The few words `among` these that split the candidates best."""
    step = -(-len(position.candidates) // _SAMPLE)
    sample = replace(position, fits=position.candidates[::step])
    return position.pool.words(rank(sample, "entropy", among)[:_OFFERED]) if len(among) else []
