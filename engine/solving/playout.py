"""Values from playing out a one-step strategy in numpy, for when exact search is not at hand.

With total weight W, a guess costs at least 3W - F - w: its own weight w wins at once, at most
the heaviest word of each group (F in all) wins by the next guess, and the rest take three.
Guesses are tried in the order of that bound, and a value is exact only where it proves it.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Ints
from ..position import Position
from ..rules import LENGTH, PATTERNS, WON
from ..table import score_pairs
from ..values import Budget, Goal, Totals, Value
from .partition import clean_split, splits

_WIDTH = 6  # first moves played out; below them one is, or _RETRIES while the game can be lost
_RETRIES = 3
_SHORTLIST = 300  # guesses measured in a position too large to measure them all
_SMALL = 60  # candidates up to which a position's later moves measure every guess
_LARGE = 500  # and up to which its first move does


class Playout:
    """A Solver. Once its budget is spent it finishes by playing the likeliest word each time."""

    def best(
        self, position: Position, goal: Goal, budget: Budget, among: Ints | None = None
    ) -> Value:
        run = _Run(goal, budget, thorough=len(position.candidates) <= _SMALL)
        return run.choose(position, among, first=True).value(position.weight)

    def value(self, position: Position, word: str, goal: Goal, budget: Budget) -> Value:
        run = _Run(goal, budget, thorough=len(position.candidates) <= _SMALL)
        return run.play(position, word).value(position.weight)


@dataclass(frozen=True)
class _Run:
    goal: Goal
    budget: Budget
    thorough: bool

    def key(self, cost: int | Ints, lost: int | Ints, longest: int | Ints) -> tuple[Ints, ...]:
        """What the goal minimises, most important first."""
        orders = {
            "fewest": (cost, lost),
            "safest": (lost, cost),
            "worst_case": (longest, cost, lost),
        }
        return tuple(map(np.asarray, orders[self.goal]))

    def rating(self, plan: Totals) -> tuple[int, ...]:
        return tuple(map(int, self.key(plan.guesses, plan.losses, plan.longest)))

    def play(self, position: Position, word: str) -> Totals:
        weight, left = position.weight, position.rows_left
        if left == 1:
            missed = position.pool.score(word, position.candidates) != WON
            lost = int(position.weights[missed].sum())
            return Totals(word, weight + lost, lost, weight + lost, True, 2 if lost else 1)
        groups = [group for group in position.groups(word).values() if not group.won]
        return Totals.after(word, weight, map(self.choose, groups))

    def choose(self, position: Position, among: Ints | None = None, first: bool = False) -> Totals:
        if among is None:
            if len(position.candidates) <= 2 or position.rows_left == 1:
                return _one_by_one(position)
            if self.budget.spent:
                return _plainly(position)
            if word := clean_split(position):
                cost = _lower_bound(position)
                return Totals(word, cost, 0, cost, True, 2)
        guesses = position.allowed if among is None else among
        whole = len(guesses) <= _SHORTLIST or (
            not self.budget.spent
            and (self.thorough or (first and len(position.candidates) <= _LARGE))
        )
        if not whole:
            guesses = _shortlist(position, guesses)
        plan = self._try_in_order(position, guesses, _WIDTH if first else 1)
        return plan if whole else plan._replace(lower_bound=_lower_bound(position), exact=False)

    def _try_in_order(self, position: Position, guesses: Ints, width: int) -> Totals:
        weight, left, made = position.weight, position.rows_left, splits(position, guesses)
        reach = made.leaders if left > 1 else made.own  # the weight that can be won in time
        bounds = 3 * weight - reach - made.own if left > 1 else 2 * weight - made.own
        longest = np.where(made.own == weight, 1, np.where((reach == weight) | (left == 1), 2, 3))
        hopes = self.key(bounds, (weight - reach) * (left <= 2), longest)
        ties = (guesses, -position.pool.weights[guesses], -made.bits.round(9), -made.own)
        plans: list[Totals] = []
        finished = True
        for i in np.lexsort((*ties, *hopes[::-1])):
            if plans:
                best = min(plans, key=self.rating)
                if self.rating(best) <= tuple(int(hope[i]) for hope in hopes):
                    break
                if len(plans) >= max(width, _RETRIES if best.losses else 1) or self.budget.spent:
                    finished = False
                    break
            plans.append(self.play(position, position.pool.guesses[guesses[i]]))
        best = min(plans, key=self.rating)
        exact = finished and all(plan.exact for plan in plans)
        if self.goal == "worst_case":
            # A group need not hurry if another takes longer, so its plan is sure to be best for
            # the whole game only when it is also its cheapest.
            exact = exact and best.guesses == bounds.min()
        return best._replace(lower_bound=best.guesses if exact else int(bounds.min()), exact=exact)


def _lower_bound(position: Position) -> int:
    """Only one word can win at once, and only one for each pattern by the next guess."""
    beyond = np.sort(position.weights)[: -len(PATTERNS)].sum() if position.rows_left > 1 else 0
    return int(2 * position.weight - position.weights.max() + beyond)


def _one_by_one(position: Position) -> Totals:
    """With two words or one row left, the likeliest word is best for every goal."""
    cost, rest = _lower_bound(position), position.weight - int(position.weights.max())
    lost = rest if position.rows_left == 1 else 0
    return Totals(position.words[0], cost, lost, cost, True, 2 if rest else 1)


def _plainly(position: Position) -> Totals:
    turns, left = turns_guessing_through(position), position.rows_left
    cost, lost = int(position.weights @ turns), int(position.weights[turns > left].sum())
    return Totals(position.words[0], cost, lost, _lower_bound(position), False, int(turns.max()))


def turns_guessing_through(position: Position) -> Ints:
    """The guesses each candidate takes if the likeliest word that fits is always played.

    Among equally likely words the alphabet decides. A loss is one more than the rows left.
    """
    order = np.argsort(-position.weights, kind="stable")
    letters = position.pool.letters[:, position.candidates[order]]
    turns = np.full(len(order), position.rows_left + 1)
    left, seen = np.arange(len(order)), np.zeros(len(order), np.int64)  # the colours so far
    for turn in range(1, position.rows_left + 1):
        _, first, group = np.unique(seen, return_index=True, return_inverse=True)
        turns[order[left[first]]] = turn
        if len(first) == len(left):
            break
        codes = score_pairs(letters[:, left[first[group]]], letters[:, left])
        left, seen = left[codes != WON], (group * len(PATTERNS) + codes)[codes != WON]
    return turns


def _shortlist(position: Position, guesses: Ints) -> Ints:
    """The guesses whose letters come nearest to halving the candidates, and the best candidates."""
    pool, candidates = position.pool, position.candidates
    share = position.weights / position.weight
    present = (pool.counts[:, candidates] > 0) @ share
    doubt = (present * (1 - present)) @ (pool.counts[:, guesses] > 0)
    for slot in range(LENGTH):
        placed = np.bincount(pool.letters[slot, candidates], share, len(pool.alphabet))
        doubt += (placed * (1 - placed))[pool.letters[slot, guesses]]
    ranked = guesses[np.argsort(-doubt.round(9), kind="stable")]
    return np.union1d(ranked[:_SHORTLIST], ranked[np.isin(ranked, candidates)][:_SMALL])
