"""What a position is worth, in guesses, and the interface of everything that works it out."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Literal, NamedTuple, Protocol, Self, TypeVar

from .arrays import Ints
from .position import Position

Goal = Literal["fewest", "safest", "worst_case"]
T = TypeVar("T")


@dataclass(frozen=True)
class Budget:
    """How long to think. Both callbacks are called only on the thread that was handed this."""

    deadline: float = math.inf  # on the clock of time.monotonic
    cancelled: Callable[[], bool] = lambda: False
    progress: Callable[[float], None] = lambda _: None  # told the share of a search that is done
    limit: float = -math.inf  # the deadline of the budget that this is a share of

    @classmethod
    def of(cls, seconds: float) -> Self:
        return cls(monotonic() + seconds)

    @property
    def seconds(self) -> float:
        return max(0.0, self.deadline - monotonic())

    @property
    def spent(self) -> bool:
        return monotonic() >= self.deadline or self.cancelled()

    def share(self, fraction: float) -> Self:
        """A budget that ends after `fraction` of the time that is left."""
        deadline = monotonic() + self.seconds * fraction
        return replace(self, deadline=deadline, limit=self.whole.deadline)

    def within(self, seconds: float) -> Self:
        """A budget that ends after `seconds`, if this one has not by then."""
        return replace(self, deadline=min(self.deadline, monotonic() + seconds))

    @property
    def whole(self) -> Self:
        """All the caller's time. Shares are for proofs; what a grade needs may take the whole."""
        return replace(self, deadline=max(self.deadline, self.limit))

    @property
    def optional(self) -> Self:
        """For what a result can do without, which must keep to its share."""
        return replace(self, limit=self.deadline)

    def each(self, items: Sequence[T]) -> Iterator[tuple[T, Self]]:
        """Every item with an equal share of the time that is left when its turn comes."""
        return ((item, self.share(1 / (len(items) - done))) for done, item in enumerate(items))


class Totals(NamedTuple):
    """A `Value` as weighted sums over the candidates, which add up and compare exactly."""

    word: str
    guesses: int
    losses: int
    lower_bound: int  # on the guesses of the best strategy
    exact: bool
    longest: int = 0  # of its games, where that is tracked

    @classmethod
    def after(cls, word: str, weight: int, groups: Iterable["Totals"]) -> Self:
        """Of playing `word` against candidates of this `weight`, and then each group's strategy."""
        _, guesses, losses, bounds, exact, longest = zip(
            cls("", 0, 0, 0, True), *groups, strict=True
        )
        guesses, bound = weight + sum(guesses), weight + sum(bounds)
        return cls(word, guesses, sum(losses), bound, all(exact), 1 + max(longest))

    def value(self, weight: int) -> "Value":
        won = weight - self.losses
        means = self.guesses / weight, won / weight, self.lower_bound / weight
        return Value(self.word, *means, exact=self.exact, longest=self.longest)

    def rating(self, goal: Goal) -> tuple[float, float]:
        return rating(goal, self.guesses, self.losses)


@dataclass(frozen=True)
class Value:
    """A real strategy that starts with `word`, whether or not it is proven the best."""

    word: str
    expected: float  # further guesses, `word` included; a lost game costs one more than its rows
    win_chance: float
    lower_bound: float  # proven, on what the goal's best strategy expects
    exact: bool
    estimate: bool = field(default=False, compare=False)  # from a narrow search that ran to its end
    longest: int = field(default=0, compare=False)  # of its games; known for the goal `worst_case`

    @property
    def finished(self) -> bool:
        """Whether it is fit to grade, rank or advise by. One that was cut short is only a bound."""
        return self.exact or self.estimate

    def rating(self, goal: Goal) -> tuple[float, ...]:
        longest = self.longest if goal == "worst_case" else 0
        return longest, *rating(goal, self.expected, -self.win_chance)

    def totals(self, weight: int) -> Totals:
        """`weight` is the position's."""
        sums = (round(x * weight) for x in (self.expected, 1 - self.win_chance, self.lower_bound))
        return Totals(self.word, *sums, exact=self.exact, longest=self.longest)


def rating(goal: Goal, guesses: float, losses: float) -> tuple[float, float]:
    """Lower is better: what the goal counts first, then the other."""
    return (losses, guesses) if goal == "safest" else (guesses, losses)


class Solver(Protocol):
    """Values positions that are not over and that have a candidate. Safe to share by threads."""

    def best(
        self, position: Position, goal: Goal, budget: Budget, among: Ints | None = None
    ) -> Value:
        """V: best play. `among` limits the first move to some of the allowed guesses."""
        ...

    def value(self, position: Position, word: str, goal: Goal, budget: Budget) -> Value:
        """Q: `word`, even an unlisted or illegal one, and then best play."""
        ...
