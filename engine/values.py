"""What a position is worth, in guesses, and the interface of everything that works it out."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Protocol, Self

from .arrays import Ints
from .position import Position

Goal = Literal["fewest", "safest", "worst_case"]


@dataclass(frozen=True)
class Budget:
    """How long to think. Both callbacks are called only on the thread that was handed this."""

    deadline: float = math.inf  # on the clock of time.monotonic
    cancelled: Callable[[], bool] = lambda: False
    progress: Callable[[float], None] = lambda _: None  # told the share of a search that is done

    @classmethod
    def of(cls, seconds: float) -> Self:
        return cls(time.monotonic() + seconds)

    @property
    def seconds(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    @property
    def spent(self) -> bool:
        return time.monotonic() >= self.deadline or self.cancelled()

    def share(self, fraction: float) -> Self:
        """A budget that ends after `fraction` of the time that is left."""
        return replace(self, deadline=time.monotonic() + self.seconds * fraction)


class Totals(NamedTuple):
    """Sums over the candidates, each counted as often as its weight."""

    guesses: int
    losses: int
    floor: int  # the lower bound on `guesses`


@dataclass(frozen=True)
class Value:
    """A real strategy that starts with `word`, whether or not it is proven the best."""

    word: str
    expected: float  # further guesses, `word` included; a lost game costs one more than its rows
    win_chance: float
    lower_bound: float  # proven, on what the goal's best strategy expects
    exact: bool

    def totals(self, weight: int) -> Totals:
        """In whole numbers, which add up and compare exactly. `weight` is the position's."""
        return Totals(
            round(self.expected * weight),
            round((1 - self.win_chance) * weight),
            round(self.lower_bound * weight),
        )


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
