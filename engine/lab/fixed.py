"""Fixed openings: words that are always played first, whatever colours they get."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bytes, Floats, Ints
from ..errors import CoachError
from ..people.everyday import everyday
from ..position import Position
from ..values import Budget, Solver
from .openers import rankings
from .play import check_opening, check_time, finished, proof_share
from .setup import Setup

_FIRST_WORDS = 200  # a search starts from one of the openers that leave fewest words
_PAIRS = 32  # compared at a time, so that they stay in the CPU's cache
_MOST_PAIRS = 100_000  # past this, a word is chosen on a sample of them


class Leftover(NamedTuple):
    """The answers that an opening does not tell apart."""

    words: tuple[str, ...]
    by_best_play: float  # the chance of winning from there
    by_any_likely: bool  # whether playing any likely word that fits always wins in time
    by_any_accepted: bool  # the same for any accepted word that fits


class Opening(NamedTuple):
    words: tuple[str, ...]
    identified: int  # the answers that are won or certain once the words are played
    expected_left: float
    mean: float  # guesses in all, with the safest play afterwards
    win_chance: float
    leftovers: list[Leftover]  # largest first
    exact: bool

    @property
    def any_likely_wins(self) -> bool:
        return self.win_chance == 1 and all(left.by_any_likely for left in self.leftovers)

    @property
    def any_accepted_wins(self) -> bool:
        return self.win_chance == 1 and all(left.by_any_accepted for left in self.leftovers)


class Attempt(NamedTuple):
    size: int
    steps: int
    seed: int
    everyday: bool = False  # whether to keep to everyday words
    start: tuple[str, ...] = ()  # a set to improve


class WordSet(NamedTuple):
    pairs: int  # of answers that the words give the same colours
    words: tuple[str, ...]


def examine(start: Position, words: tuple[str, ...], solver: Solver, budget: Budget) -> Opening:
    """The opening is cut short where one word is left, or where the mode forbids its next.

    It is refused if the budget ends first.
    """
    check_opening(start, words)
    guesses = lost = left = identified = 0
    leftovers: list[Leftover] = []
    exact, unsolved = True, len(start.candidates)
    for end in sorted(_ends(start, words, budget), key=lambda end: len(end.candidates)):
        size, more, chance = len(end.candidates), float(not end.won), float(not end.over or end.won)
        if size > 1 and not end.over:
            share = proof_share(budget, size, unsolved)
            value = finished(solver.best(end, "safest", share), budget)
            more, chance, exact = value.expected, value.win_chance, exact and value.exact
        if size > 1:
            likely = _any_fit_wins(end, False, budget)
            accepted = likely and _any_fit_wins(end, True, budget)
            leftovers.append(Leftover(tuple(end.words), chance, likely, accepted))
        unsolved -= size
        guesses += round(end.weight * (len(end.rows) + more))
        lost += round(end.weight * (1 - chance))
        left, identified = left + end.weight * size, identified + (size == 1)
    total = start.weight
    return Opening(
        words, identified, left / total, guesses / total, 1 - lost / total, leftovers[::-1], exact
    )


def examined(setup: Setup, words: tuple[str, ...]) -> Opening:
    return examine(setup.start, words, setup.search, Budget())


def _ends(position: Position, words: Sequence[str], budget: Budget) -> Iterator[Position]:
    check_time(budget)
    if not words or position.over or len(position.candidates) == 1 or not position.allows(words[0]):
        yield position
    else:
        for group in position.groups(words[0]).values():
            yield from _ends(group, words[1:], budget)


def _any_fit_wins(position: Position, accepted: bool, budget: Budget) -> bool:
    """Whether every way of playing only words that fit wins in time."""
    check_time(budget)
    if position.over:
        return position.won
    words = position.fits if accepted else position.candidates
    if len(words) <= position.rows_left:  # each guess rules out at least itself
        return True
    return all(
        _any_fit_wins(group, accepted, budget)
        for word in position.pool.words(words)
        for group in position.groups(word).values()
    )


def search_set(setup: Setup, attempt: Attempt) -> WordSet:
    """A set that leaves few pairs of answers alike, by swapping one word at a time.

    Each swap takes the word that parts most of the pairs which the other words leave. A pair
    counts for more each time it survives a swap, which pushes the search out of dead ends. The
    best set met is then improved, with all pairs equal, until no swap helps.
    """
    pool, random = setup.pool, np.random.default_rng(attempt.seed)
    ranked = rankings(pool).orders["expected_size"]
    ranked = ranked[everyday(pool)[ranked]] if attempt.everyday else ranked
    if attempt.size > min(setup.start.rows_left, len(ranked)):
        raise CoachError("set_too_large", size=attempt.size)
    table = setup.start.patterns.take(ranked, axis=1)
    urgency = np.ones((len(table), len(table)), np.uint16)  # by pair

    def extended(chosen: list[int]) -> list[int]:
        first, second = _alike(table[:, chosen])
        sample = random.permutation(len(first))[:_MOST_PAIRS]
        first, second = first[sample], second[sample]
        missed = _missed(table, first, second, urgency[first, second].astype(np.float32))
        missed[chosen] = np.inf
        return [*chosen, int(missed.argmin())]

    def swapped(chosen: list[int], slot: int) -> list[int]:
        return extended(chosen[:slot] + chosen[slot + 1 :])

    def pairs(chosen: list[int]) -> int:
        return len(_alike(table[:, chosen])[0])

    if attempt.size == 1:
        return WordSet(pairs([0]), (pool.guesses[ranked[0]],))
    chosen = [pool.words(ranked).index(word) for word in attempt.start]
    chosen = chosen or [int(random.integers(min(_FIRST_WORDS, len(ranked)))) if attempt.seed else 0]
    while len(chosen) < attempt.size:
        chosen = extended(chosen)
    best = chosen
    for _ in range(attempt.steps):
        if not pairs(best):
            break
        urgency[_alike(table[:, chosen])] += 1
        chosen = swapped(chosen, int(random.integers(attempt.size - 1)))
        best = min(best, chosen, key=pairs)
    urgency[:] = 1
    while True:
        better = min((swapped(best, slot) for slot in range(attempt.size)), key=pairs)
        if pairs(better) >= pairs(best):
            break
        best = better
    return WordSet(pairs(best), tuple(pool.words(ranked[sorted(best)])))


def _alike(patterns: Bytes) -> tuple[Ints, Ints]:
    """Every pair of equal rows."""
    order = np.lexsort(patterns.T)
    labels = np.append(0, (patterns[order[1:]] != patterns[order[:-1]]).any(1).cumsum())
    later = np.searchsorted(labels, labels, "right") - np.arange(len(labels)) - 1
    first = np.repeat(np.arange(len(labels)), later)
    second = first + 1 + np.arange(len(first)) - np.repeat(later.cumsum() - later, later)
    return order[first], order[second]


def _missed(table: Bytes, first: Ints, second: Ints, urgency: NDArray[np.float32]) -> Floats:
    """For each guess, the urgency of the pairs that it does not part."""
    missed = np.zeros(table.shape[1])
    for at in range(0, len(first), _PAIRS):
        part = slice(at, at + _PAIRS)
        missed += urgency[part] @ (table[first[part]] == table[second[part]]).astype(np.float32)
    return missed
