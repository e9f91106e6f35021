"""Values from the best source at hand: the opening book, the exact search, or a playout."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Ints
from ..people.everyday import is_offensive, offensive
from ..position import Position
from ..search import Loader
from ..values import Budget, Goal, Solver, Totals, Value
from . import book
from .playout import Playout
from .strategies import rank

_GOAL_SHARE = 0.8  # of an outlook's time; the rest is for the safest strategy, if that differs
NARROW = 4  # moves tried in each position by an estimate; docs/numbers.md gives its error
_QUICK_TO_PROVE = 150  # words; most such positions take a few milliseconds
_PATIENT = 2.5  # seconds from which an opener, or the book's estimate, gets the full search
_OTHER_OPENERS = 2  # tried by the groups that they make, where the book has none
NEARLY_SURE = 0.99  # a chance of winning, from which an opener's estimate seeks no safer play
_REMEMBERED = 10_000  # estimates of openers that the book lacks

_Question = Callable[[Solver, Budget], Value]


def nameable(position: Position, among: Ints | None = None) -> Ints:
    """The allowed guesses, or those `among` them, that a coach may advise: no offensive ones.

    Where every likely word is offensive, only the other words that fit are worth a row.
    """
    barred = offensive(position.pool)
    guesses = position.allowed if among is None else among
    if barred[position.candidates].all():
        guesses = np.intersect1d(guesses, position.fits)
    return guesses[~barred[guesses]]


@dataclass(frozen=True)
class Outlook:
    """The goal's strategy, and the safest one found."""

    value: Value
    safest: Value

    @property
    def exact(self) -> bool:
        return self.value.exact and (self.safest.exact or self.safest.win_chance == 1)

    def or_safer(self, other: Value) -> "Outlook":
        if other.win_chance <= self.safest.win_chance:
            return self
        return Outlook(
            self.value,
            replace(other, exact=other.exact and self.safest.exact, estimate=other.finished),
        )

    @classmethod
    def settled(cls, guesses: int, won: bool) -> "Outlook":
        """Where there is nothing left to choose."""
        value = Value("", guesses, float(won), guesses, exact=True)
        return cls(value, value)


@dataclass(frozen=True)
class Advisor:
    """A Solver that never waits for the compiler. Without `search` it only plays out."""

    search: Loader | None = None
    avoids_offence: bool = False
    _openers: dict[object, Value] = field(default_factory=dict[object, Value], compare=False)

    def solver(self) -> Solver:
        return (self.search and self.search.solver()) or Playout()

    @property
    def tactful(self) -> "Advisor":
        """For a word that will be shown. Where the best is offensive, `best` and `outlook` give
        the next best with its own value, unless nothing else fits the clues.
        """
        return replace(self, avoids_offence=True)

    def best(
        self, position: Position, goal: Goal, budget: Budget, among: Ints | None = None
    ) -> Value:
        best = self._best(position, goal, budget, among)
        if not (self.avoids_offence and is_offensive(position.pool, best.word)):
            return best
        others = nameable(position, among)
        return self._best(position, goal, budget, others) if len(others) else best

    def _best(self, position: Position, goal: Goal, budget: Budget, among: Ints | None) -> Value:
        if position.blank and (opener := self._best_opener(position, goal, budget, among)):
            return opener
        stored = book.look_up(position, goal) if among is None else None
        return self._answer(
            lambda solver, time: solver.best(position, goal, time, among),
            position,
            goal,
            budget,
            stored,
        )

    def value(self, position: Position, word: str, goal: Goal, budget: Budget) -> Value:
        def ask(solver: Solver, time: Budget) -> Value:
            return solver.value(position, word, goal, time)

        known = book.look_up(position, goal, word)
        if known or not position.blank:
            return self._answer(ask, position, goal, budget, known)
        key = book.stamp(position.pool), position.mode, goal, word, type(self.solver())
        value = self._answer(ask, position, goal, budget, self._openers.get(key))
        if value.estimate and len(self._openers) < _REMEMBERED:
            self._openers[key] = value
        return value

    def promising(
        self, position: Position, goal: Goal, budget: Budget, among: Ints, count: int
    ) -> list[Value]:
        """Quick estimates for the `count` words `among` these that split the position best."""
        if not (search := self.search and self.search.solver()):
            words = position.pool.words(rank(position, "groups", among)[:count])
            values = [Playout().value(position, word, goal, budget) for word in words]
            return [] if budget.spent else values
        narrow = replace(search, width=NARROW).repeatable(position)
        found = narrow.survey(
            position, "safest" if goal == "safest" else "fewest", budget, among, count
        )
        return [] if budget.spent else [totals.value(position.weight) for totals in found]

    def _answer(
        self, ask: _Question, position: Position, goal: Goal, budget: Budget, known: Value | None
    ) -> Value:
        """A proof if one comes in time, or else an estimate that depends on the question alone."""
        search, whole = self.search and self.search.solver(), budget.whole
        patient = whole.seconds >= _PATIENT
        if known and (known.exact or not search or (known.win_chance == 1 and not patient)):
            return known
        if not search:
            return replace(ask(Playout(), whole), estimate=not whole.spent)
        hopeful = len(position.candidates) <= _QUICK_TO_PROVE or (patient and not position.blank)
        first = hopeful and not (known or budget.spent) and ask(search, budget.share(0.4))
        if first and first.exact:
            return first
        narrow = replace(search, width=NARROW)
        found = known or replace(ask(narrow, whole), estimate=not whole.spent)
        if found.exact or budget.spent or (position.blank and not patient):
            return found
        proof = ask(search, budget)
        return proof if proof.exact else found

    def _best_opener(
        self, start: Position, goal: Goal, budget: Budget, among: Ints | None
    ) -> Value | None:
        """The best that is known. To search for it would take minutes."""
        if among is None and (par := book.look_up(start, goal)):
            return par
        words = book.promising_openers(start, goal, among)[:1]
        if not words and among is None:
            return None
        words = words or start.pool.words(rank(start, "groups", among)[:_OTHER_OPENERS])
        values = [self.value(start, word, goal, share) for word, share in budget.each(words)]
        best = min(values, key=lambda value: value.rating(goal))
        finished = all(value.finished for value in values)
        return replace(best, lower_bound=min(best.lower_bound, 2.0), exact=False, estimate=finished)

    def outlook(
        self,
        position: Position,
        goal: Goal,
        budget: Budget,
        word: str = "",
        among: Ints | None = None,
    ) -> Outlook:
        """Of best play from `position`, or of playing `word` first; `a+b` plays both."""
        if position.over:
            return Outlook.settled(0 if position.won else 1, position.won)

        def solve(goal: Goal, budget: Budget) -> Value:
            if word:
                return self._opening(position, word.split("+"), goal, budget)
            return self.best(position, goal, budget, among)

        if goal == "safest":
            value = solve(goal, budget)
            return Outlook(value, value)
        value = solve(goal, budget.share(_GOAL_SHARE))
        estimated = position.blank and not (value.exact or book.look_up(position, "safest", word))
        if value.win_chance >= (NEARLY_SURE if estimated else 1):
            return Outlook(value, value)
        safest = solve("safest", budget.optional)
        if not safest.exact and value.rating("safest") < safest.rating("safest"):
            safest = replace(
                value, lower_bound=safest.lower_bound, exact=False, estimate=safest.finished
            )
        return Outlook(value, safest)

    def _opening(self, position: Position, words: list[str], goal: Goal, budget: Budget) -> Value:
        """Q of playing `words` in turn whatever colours they get, short of a win."""
        if len(words) == 1 or position.rows_left == 1:
            return self.value(position, words[0], goal, budget)
        groups = [group for group in position.groups(words[0]).values() if not group.won]
        groups.sort(key=lambda group: group.weight)
        values = [self._opening(group, words[1:], goal, budget.share(0.5)) for group in groups]
        parts = (value.totals(group.weight) for value, group in zip(values, groups, strict=True))
        whole = Totals.after(words[0], position.weight, parts).value(position.weight)
        exact = whole.exact and goal != "worst_case"  # which cannot be settled group by group
        return replace(whole, exact=exact, estimate=all(value.finished for value in values))
