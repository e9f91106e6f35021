"""A few good words for a person to play: all of them tries at the answer, or all probes."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from ..arrays import Ints
from ..people.everyday import everyday, offensive, zipf
from ..position import Position
from ..solving import book
from ..solving.advisor import Advisor
from ..solving.strategies import rank
from ..values import Budget, Goal, Value
from .spoilers import ENDGAME

_GOOD = 0.14  # guesses that a word may lose, so that a review would call it good
_AS_QUICK = 0.03  # guesses that it may lose to the safest play, where that is slower still
_AS_SAFE = 0.01  # of the chance of winning
_OFFERED = 4
_TRIED = 6  # words valued to find them
_SAMPLE = 400  # candidates, which are enough to choose those words by
_WORTH_PROVING = 60  # candidates; with more, an estimate is as good and always the same


@dataclass(frozen=True)
class GoodWords:
    words: list[str]  # the likeliest first; none if all that fit are offensive
    probes: bool = False
    valued: bool = True  # False if time ran out, so that they only split the candidates well


def good_words(position: Position, advisor: Advisor, goal: Goal, budget: Budget) -> GoodWords:
    """Everyday words nearly as quick and as safe as any. Probes only if no try is."""
    return next(_tries_then_probes(position, advisor, goal, budget))


def decent_words(position: Position, advisor: Advisor, budget: Budget) -> list[str]:
    """A menu for quick play, where tries and probes may stand together."""
    found = _tries_then_probes(position, advisor, "fewest", budget)
    return unranked(position, [*islice((word for each in found for word in each.words), _OFFERED)])


def _tries_then_probes(
    position: Position, advisor: Advisor, goal: Goal, budget: Budget
) -> Iterator[GoodWords]:
    pool, likely = position.pool, likeliest(position)
    familiar = position.allowed[everyday(pool)[position.allowed]]
    if position.blank:
        known = book.promising_openers(position, "fewest", familiar)
        yield GoodWords((known or _splitting(position, familiar))[:_OFFERED])
    elif len(position.candidates) <= ENDGAME or position.rows_left == 1 or not likely:
        close = [word for word in likely if 2 * pool.weight(word) >= pool.weight(likely[0])]
        yield GoodWords(close[:_OFFERED])
    else:
        yield from _searched(position, familiar, advisor.tactful, goal, budget)


def _searched(
    position: Position, familiar: Ints, advisor: Advisor, goal: Goal, budget: Budget
) -> Iterator[GoodWords]:
    """If no familiar word is good, the best word stands alone."""
    fitting, likely = np.intersect1d(familiar, position.candidates), likeliest(position)
    share = 0.2 if len(position.candidates) <= _WORTH_PROVING else 0
    best = safest = advisor.best(position, goal, budget.share(share))
    if best.win_chance < 1:
        safest = advisor.best(position, "safest", budget.share(share))
    found = False

    def good(value: Value) -> bool:
        """A value that was cut short is a real strategy's, so the word is at least that good."""
        most = max(best.expected + _GOOD, safest.expected + _AS_QUICK)
        return value.expected <= most and value.win_chance >= safest.win_chance - _AS_SAFE

    for among in filter(len, (fitting, np.setdiff1d(familiar, fitting))):
        first = advisor.best(position, "safest", budget.share(share), among)
        if not (first.finished and best.finished and safest.finished):
            break
        if good(first):
            others = filter(good, advisor.promising(position, "safest", budget, among, _TRIED))
            words, found = [*dict.fromkeys(v.word for v in (first, *others))][:_OFFERED], True
            yield GoodWords([w for w in likely if w in words] or words, among is not fitting)
    if found:
        return
    if budget.whole.spent:
        yield GoodWords(_splitting(position, fitting)[:_OFFERED] or likely[:1], valued=False)
    else:
        yield GoodWords([safest.word], safest.word not in likely)


def unranked(position: Position, words: list[str]) -> list[str]:
    """In an order that tells nothing, and is the same each time."""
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
    return position.pool.words(rank(sample, "entropy", among)[:_TRIED]) if len(among) else []
