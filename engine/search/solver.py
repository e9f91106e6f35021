"""The exact solver: the three goals, reached by passes of growing width."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from ..arrays import Ints
from ..errors import CoachError, LimitError
from ..position import Position
from ..values import Budget, Goal, Totals, Value
from .answers import Answers
from .encoding import Order, terms_of
from .kernels.interface import NEVER, UNLIMITED, Kernels
from .root import Root
from .runner import Memory, Runner, Terms

# Tuned with scripts/bench/search.py.
_NARROW_WIDTHS = (2, 8, 32)  # these nearly always find the best strategy, which speeds the proof
_WORDS_A_MEGABYTE = 2000  # of a narrow search's table, at width 1
_WORDS_A_MOVE = 20  # of a pass's width; a smaller position goes straight to the last pass


@dataclass(frozen=True)
class _Line:
    """A question as positions to solve: one for best play, or the groups that `word` leaves."""

    position: Position
    terms: Terms
    roots: list[Root]
    word: str = ""

    @property
    def exact(self) -> bool:
        return all(root.exact for root in self.roots)

    @property
    def always_wins(self) -> bool:
        return all(root.cost < self.terms.penalty for root in self.roots)

    @property
    def must_lose(self) -> bool:
        return any(root.bound >= self.terms.penalty for root in self.roots)

    def average(self, guesses: Callable[[Root], int]) -> float:
        weight = self.position.weight
        return (sum(map(guesses, self.roots)) + (weight if self.word else 0)) / weight

    def value(self) -> Value:
        weight = self.position.weight
        losses = sum(self.terms.totals(root.cost)[1] for root in self.roots)
        return Value(
            self.word or self.position.pool.guesses[self.roots[0].word],
            self.average(lambda root: self.terms.totals(root.cost)[0]),
            (weight - losses) / weight,
            self.average(lambda root: root.lower_bound),
            self.exact,
        )


_LineMaker = Callable[[Order, int], _Line]  # from what counts first, and the rows to play in


@dataclass(frozen=True)
class Search:
    """A `Solver`. `dataclasses.replace` gives one with other settings and the same memory.

    A narrow search that its budget does not cut short gives a value that depends on nothing but
    the question and the width.
    """

    kernels: Kernels = field(repr=False)
    cores: int = 2
    width: int = UNLIMITED  # moves tried in each position; a narrow search seldom ends `exact`
    memory: Memory = field(default_factory=Memory, repr=False)
    answers: Answers = field(default_factory=Answers, repr=False)

    def best(
        self, position: Position, goal: Goal, budget: Budget, among: Ints | None = None
    ) -> Value:
        among, search = _checked(position, among), self.repeatable(position)

        def question(order: Order, rows: int) -> _Line:
            terms = terms_of(position, order, rows)
            return _Line(position, terms, [search._root(position, terms, rows, among)])

        return search._answer(question, position.rows_left, goal, budget)

    def value(self, position: Position, word: str, goal: Goal, budget: Budget) -> Value:
        _checked(position, None)
        groups, search = _groups(position, word), self.repeatable(position)

        def question(order: Order, rows: int) -> _Line:
            terms = terms_of(position, order, rows)
            roots = [search._root(group, terms, rows - 1) for group in groups]
            return _Line(position, terms, roots, word)

        return search._answer(question, position.rows_left, goal, budget)

    def below(
        self, position: Position, goal: Order, total: int, budget: Budget, among: Ints | None = None
    ) -> Value | None:
        """Best play if its guesses, times their weights, add up to less than `total`.

        Under `safest` it must also always win. None is a proof that there is no such strategy,
        which is far quicker than finding the best. LimitError means that the budget or the width
        allowed neither.
        """
        terms = terms_of(position, goal, position.rows_left)
        root = self._root(position, terms, position.rows_left, _checked(position, among))
        line, cutoff = _Line(position, terms, [root]), min(total * terms.unit, NEVER)
        cutoff = min(cutoff, terms.penalty) if goal == "safest" else cutoff
        self._improve(line, self.width, budget, cutoff)
        if root.bound < cutoff <= root.cost:
            raise LimitError("search_undecided", total=total)
        return line.value() if root.cost < cutoff else None

    def survey(
        self, position: Position, goal: Order, budget: Budget, among: Ints, count: int | None = None
    ) -> list[Totals]:
        """A real strategy for each word of `among`, or for the `count` that promise most.

        It is several times quicker than `value`, since the words share their patterns and the
        table. Words that the budget leaves no time for are left out.
        """
        terms, rows = terms_of(position, goal, position.rows_left), position.rows_left
        root = Root(self.kernels, self.memory, position, terms, rows, _checked(position, among))
        costs = root.costs(Runner(self.memory, budget, 1), self.width, count)
        return [
            Totals(position.pool.guesses[word], *terms.totals(cost), root.fewest_guesses, False)
            for word, cost in costs.items()
        ]

    def forget(self) -> None:
        """Drop all that earlier searches found, for a fair measurement."""
        self.memory.table[:] = 0
        self.answers.clear()

    def repeatable(self, position: Position) -> "Search":
        """A narrow search is swayed by what it is told, so it works alone, from nothing."""
        if self.width >= UNLIMITED:
            return self
        megabytes = min(64, len(position.candidates) * self.width // _WORDS_A_MEGABYTE)
        return replace(
            self, cores=1, memory=self.memory.with_own_table(megabytes), answers=Answers()
        )

    def _root(self, position: Position, terms: Terms, rows: int, among: Ints | None = None) -> Root:
        root = Root(self.kernels, self.memory, position, terms, rows, among)
        if len(root.candidates) > 2 or among is not None:
            self.answers.restore(root)
        if not root.exact and among is None:
            root.play_out()
        return root

    def _answer(self, question: _LineMaker, rows: int, goal: Goal, budget: Budget) -> Value:
        if goal == "worst_case":
            return self._shortest(cache(question), rows, budget)
        line = question(goal, rows)
        for width, share in self._passes(budget):
            self._improve(line, width, share)
        return self._value(line)

    def _shortest(self, question: _LineMaker, rows: int, budget: Budget) -> Value:
        """The safest strategy for the fewest rows that always do; `fewest` if none are enough."""
        best = fewest = question("fewest", rows)
        self._improve(fewest, 1, Budget(budget.deadline, budget.cancelled))
        longest, too_few = rows + 1, set[int]()
        for width, share in self._passes(budget):
            for fewer in range(1, min(longest, rows) + 1):
                if fewer in too_few or budget.spent:
                    continue
                line = question("safest", fewer)
                self._improve(line, width, _part(share, fewer - 1, rows + 1), line.terms.penalty)
                if line.always_wins:
                    best, longest = line, fewer
                    break
                if line.must_lose:
                    too_few.add(fewer)
            if best is fewest:
                self._improve(fewest, width, _part(share, rows, rows + 1))
        value = self._value(best)
        value = replace(value, longest=min(longest, rows + (value.win_chance < 1)))
        if value.exact and too_few.issuperset(range(1, longest)):
            return value
        least = fewest.average(lambda root: root.lower_bound)
        return replace(value, lower_bound=least, exact=False)

    def _passes(self, budget: Budget) -> list[tuple[int, Budget]]:
        widths = [*(width for width in _NARROW_WIDTHS if width < self.width), self.width]
        return [(width, _part(budget, i, len(widths))) for i, width in enumerate(widths)]

    def _improve(self, line: _Line, width: int, budget: Budget, cutoff: int = NEVER) -> None:
        roots = [root for root in line.roots if not root.exact]
        for i, root in enumerate(roots):
            if any(other.bound >= cutoff for other in line.roots):
                break
            runner = Runner(self.memory, _part(budget, i, len(roots)), self.cores)
            small = len(root.candidates) <= _WORDS_A_MOVE * width
            root.improve(runner, self.width if small else width, cutoff)
            if root.exact:
                self.answers.keep(root)

    def _value(self, line: _Line) -> Value:
        root = line.roots[0] if line.roots else None
        if root is None or root.cost < NEVER:
            return line.value()
        # The budget ended before any word of `among` had been played out.
        assert root.among is not None
        position, terms = line.position, line.terms
        word = position.pool.guesses[int(root.among[0])]
        roots = [self._root(group, terms, root.rows - 1) for group in _groups(position, word)]
        value = _Line(position, terms, roots, word).value()
        return replace(value, lower_bound=root.fewest_guesses / position.weight, exact=False)


def _groups(position: Position, word: str) -> list[Position]:
    groups = [group for group in position.groups(word).values() if not group.won]
    return sorted(groups, key=lambda group: len(group.candidates))


def _part(budget: Budget, index: int, count: int) -> Budget:
    """The same budget for one of several steps, whose progress is a part of the whole."""
    return Budget(
        budget.deadline, budget.cancelled, lambda done: budget.progress((index + done) / count)
    )


def _checked(position: Position, among: Ints | None) -> Ints | None:
    """The kernels check no bounds, so nothing malformed may reach them."""
    if position.over or not len(position.candidates):
        raise CoachError("nothing_to_search")
    if among is None:
        return None
    among = position.allowed[np.isin(position.allowed, among, kind="table")]
    if not len(among):
        raise CoachError("no_choice_allowed")
    return among
