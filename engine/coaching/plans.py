"""An opening plan that a person can remember: one fixed second word, and a few exceptions.

An estimate proposes words and rules, and a narrow search prices them after each of the opener's
patterns. No clock affects either, so a question always gets the same plan.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..errors import CoachError, IllegalGuessError, OutOfTimeError
from ..facts import Fact
from ..people.everyday import everyday, zipf
from ..position import Position
from ..rules import LENGTH, Row
from ..solving import book
from ..solving.filters import Filter, apply_filters
from ..solving.partition import splits
from ..values import Budget, Solver, Value
from .opening_rules import RuleChooser, SignRule, moves_of, signs

OBVIOUS = 2  # with no more likely words than this left, a plan gives way to playing one of them

# Guesses saved by a bit, beyond what the groups' leaders explain. A least-squares fit to the exact
# values of good second words after CRANE, ADIEU and HOUSE gave 0.06 to 0.11, by the group's size.
_BIT = 0.1
_POINTS = 100_000  # estimates are whole numbers of these parts of a guess, over all games
_CLAUSE = 50  # points that a rule must save for each of its clauses
_FORBIDDEN = 100 * _POINTS
_SUGGESTED = 5  # openers
_WELL_KNOWN = 20  # of the book's openers that pass the filters, for no other to be tried
_SECOND_WORDS = 3  # at most, priced if their estimates are within _DOUBT of the best
_DOUBT = 1000  # points by which an estimate can be out, as after SLATE
_ROUNDS = 3  # of choosing rules and pricing them


class PlannedMove(NamedTuple):
    when: Fact
    word: str | None  # None is a word that fits


class Cost(NamedTuple):
    """Guesses lost in an average game, against best play after the opener."""

    lost: float
    strictly: float  # if the plan is followed even where the answer is obvious


@dataclass(frozen=True)
class Plan:
    """A word that fits is played by some rules, and wherever the mode forbids `second`.

    It is priced as the commonest of the likely answers left.
    """

    opener: Value
    second: str
    allowed: float  # the share of games in which the mode allows `second`
    obvious: float  # the share in which the opener leaves at most OBVIOUS likely words
    second_cost: Cost
    rules: list[PlannedMove]  # the first that applies is followed, and `second` if none does
    rules_cost: Cost


def good_openers(
    start: Position, filters: Sequence[Filter], solver: Solver, budget: Budget
) -> tuple[list[Value], list[Filter]]:
    """A few of the best everyday openers, best first, and the filters left unused."""
    words, unused = _everyday_words(start, filters)
    if len(ranked := book.promising_openers(start, "fewest", words)) < _WELL_KNOWN:
        order = np.argsort(_estimates(start, words, budget), kind="stable")
        ranked = start.pool.words(words[order])
    found = [_value(start, word, solver, budget) for word in ranked[:_SUGGESTED]]
    return sorted(found, key=lambda value: value.expected), unused


def second_words(
    start: Position, opener: str, filters: Sequence[Filter]
) -> tuple[Ints, list[Filter]]:
    """The everyday words that pass, with the opener's letters as tried, and unused filters."""
    return _everyday_words(start.after(Row(opener, "B" * LENGTH)), filters)


def make_plan(
    start: Position, opener: str, words: Ints, count: int, solver: Solver, budget: Budget
) -> Plan:
    """A plan of some of `words`, with at most `count` rules."""
    if opener not in start.pool:
        raise IllegalGuessError("not_accepted", word=opener)
    groups = {key: group for key, group in start.groups(opener).items() if not group.won}
    if not groups:
        raise CoachError("plan_needless", word=opener)
    best = _value(start, opener, solver, budget)
    moves = _Moves(start, groups, words, solver, budget)
    second = moves.best_fixed()
    otherwise, noticed = moves.always(second), signs(opener, list(groups))
    found: list[list[SignRule]] = [[]]
    for _ in range(_ROUNDS):
        chooser = RuleChooser(noticed, moves.costs(), moves.fixed_costs()[:, second], _CLAUSE)
        if (rules := chooser.choose(count, budget)) in found:
            break
        moves.mean(moves_of(rules, otherwise))  # whose prices correct the next round's costs
        found.append(rules)
    rules = min(found, key=lambda rules: moves.mean(moves_of(rules, otherwise)))

    def cost(chosen: Ints) -> Cost:
        means = moves.mean(chosen), moves.mean(chosen, strictly=True)
        return Cost(*(max(0.0, mean - best.expected) for mean in means))

    return Plan(
        opener=best,
        second=start.pool.guesses[int(words[second])],
        allowed=float(moves.shares @ (otherwise == second) / moves.shares.sum()),
        obvious=float(moves.shares @ moves.obvious),
        second_cost=cost(otherwise),
        rules=[PlannedMove(rule.sign.fact, moves.names[rule.move]) for rule in rules],
        rules_cost=cost(moves_of(rules, otherwise)),
    )


class _Moves:
    """What each move costs after each of an opener's patterns: estimated, until it is priced.

    A move is a column: one of `words`, or last, a word that fits.
    """

    def __init__(
        self,
        start: Position,
        groups: Mapping[str, Position],
        words: Ints,
        solver: Solver,
        budget: Budget,
    ) -> None:
        self._groups, self._solver, self._budget = list(groups.values()), solver, budget
        self.names, self._fitting = [*start.pool.words(words), None], len(words)
        self.shares = np.array([group.weight for group in self._groups]) / start.weight
        self.obvious = np.array([len(group.candidates) <= OBVIOUS for group in self._groups])
        self._estimates = np.array([_move_estimates(g, words, budget) for g in self._groups])
        self._legal = np.isfinite(self._estimates)
        self._prices = np.full(self._estimates.shape, np.nan)

    def always(self, move: int) -> Ints:
        """The move after each pattern, for a player who makes this one wherever it is allowed."""
        return np.where(self._legal[:, move], move, self._fitting)

    def best_fixed(self) -> int:
        """The word to play `always`."""
        totals = self.fixed_costs().sum(0)
        ranked = np.argsort(totals, kind="stable")[:_SECOND_WORDS]
        close: list[int] = ranked[totals[ranked] <= totals.min() + _DOUBT].tolist()
        return min(close, key=lambda word: self.mean(self.always(word)))

    def mean(self, moves: Ints, strictly: bool = False) -> float:
        """The guesses in a game with these second moves, and best play afterwards."""
        rows = range(len(moves))
        moves = np.where(self.obvious & (not strictly), self._fitting, moves)
        for row, group, move in zip(rows, self._groups, map(int, moves), strict=True):
            if np.isnan(self._prices[row, move]):
                word = self.names[move] or commonest(group)
                self._prices[row, move] = _value(group, word, self._solver, self._budget).expected
        return round(1 + float(self.shares @ self._prices[rows, moves]), 9)

    def costs(self) -> Floats:
        """In points. A pattern's estimates are shifted by their mean error where it is known."""
        errors = self._prices - self._estimates
        priced = ~np.isnan(errors)
        shifts = np.nansum(errors, 1) / np.maximum(priced.sum(1), 1)
        guesses = np.where(priced, self._prices, self._estimates + shifts[:, None])
        guesses[self.obvious[:, None] & self._legal] = 0
        return np.minimum(np.rint(guesses * self.shares[:, None] * _POINTS), _FORBIDDEN)

    def fixed_costs(self) -> Floats:
        """`costs` for each word played `always`."""
        costs = self.costs()
        return np.where(self._legal, costs, costs[:, -1:])[:, :-1]


def commonest(position: Position) -> str:
    """Of the likeliest answers, the one most used in English."""
    words = position.candidates
    order = np.lexsort((-zipf(position.pool)[words], -position.weights))
    return position.pool.guesses[words[order[0]]]


def _everyday_words(position: Position, filters: Sequence[Filter]) -> tuple[Ints, list[Filter]]:
    """Commonest first, which settles ties."""
    words = np.flatnonzero(everyday(position.pool))
    words = words[np.argsort(-zipf(position.pool)[words], kind="stable")]
    return apply_filters(filters, position, words)


def _move_estimates(group: Position, words: Ints, budget: Budget) -> Floats:
    """For each of `words`, infinite if it is forbidden, and for an average word that fits."""
    estimates, legal = np.full(len(words) + 1, np.inf), np.isin(words, group.allowed)
    obvious = len(group.candidates) <= OBVIOUS  # then the plan is set aside, whatever it says
    estimates[:-1][legal] = 0 if obvious else _estimates(group, words[legal], budget)
    likeliest = group.candidates[group.weights == group.weights.max()]
    estimates[-1] = _estimates(group, likeliest, budget).mean()
    return estimates


def _estimates(position: Position, words: Ints, budget: Budget) -> Floats:
    """Each word's mean guesses, less a constant: the search's bound, and a term for its bits."""
    _check_time(budget)
    if not len(words):
        return np.zeros(0)
    made = splits(position, words)
    return -((made.leaders + made.own) / position.weight + _BIT * made.bits).round(9)


def _value(position: Position, word: str, solver: Solver, budget: Budget) -> Value:
    """No time goes on proofs, so the value does not depend on the clock."""
    value = solver.value(position, word, "fewest", budget.share(0))
    _check_time(budget)
    return value


def _check_time(budget: Budget) -> None:
    if budget.spent:
        raise OutOfTimeError
