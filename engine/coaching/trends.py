"""Whether a player loses fewer guesses than they did, and how many more games would tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import fmean, stdev
from typing import Literal, Self

from ..facts import Fact

LATELY = 50  # games at most
FEWEST = 10  # games, before the later ones are compared with the earlier
SMOOTHED = 20  # games in a running average
_FIRST_AVERAGED = 5
_EARLIER = 150  # games at most
_ENOUGH = 2 * LATELY  # games, after which no clear change is taken for no change
# In standard errors. scripts/bench/training.py measures how often chance alone gets this far.
CLEAR = 2.5
_HINT = 1.5
_LEAST_CHANGE = 0.05  # guesses a game


@dataclass(frozen=True)
class Shift:
    """The guesses lost in each of the latest games, and in each of those before.

    >>> shift = Shift.of([1.0, 0.8, 1.4, 0.6, 1.2, 0.2, 0.4, 0.0, 0.3, 0.1])
    >>> round(shift.change, 2), shift.is_clear()
    (-0.8, True)
    """

    earlier: Sequence[float]
    lately: Sequence[float]

    @classmethod
    def of(cls, losses: Sequence[float]) -> Self | None:
        """From the oldest game to the latest. None if they are too few to compare."""
        cut = max(len(losses) // 2, len(losses) - LATELY)
        return cls(losses[:cut][-_EARLIER:], losses[cut:]) if len(losses) >= FEWEST else None

    @property
    def games(self) -> int:
        return len(self.earlier) + len(self.lately)

    @property
    def change(self) -> float:
        return fmean(self.lately) - fmean(self.earlier)

    @property
    def error(self) -> float:
        """The standard error of `change`, if the games' order were a matter of chance."""
        spread = stdev([*self.earlier, *self.lately])
        return spread * sqrt(1 / len(self.earlier) + 1 / len(self.lately))

    @property
    def strength(self) -> float:
        """In standard errors. It compares square roots, so that one awful game decides little."""
        roots = Shift([*map(sqrt, self.earlier)], [*map(sqrt, self.lately)])
        return abs(roots.change) / roots.error if roots.change * self.change > 1e-9 else 0.0

    def is_clear(self, errors: float = CLEAR) -> bool:
        return self.strength >= errors and abs(self.change) >= _LEAST_CHANGE


def running_average(losses: Sequence[float]) -> list[float]:
    """After each of the games compared, that of the latest `SMOOTHED`. It starts at the fifth.

    >>> running_average([1, 1, 1, 1, 1, 4])
    [1.0, 1.5]
    """
    ends = range(max(_FIRST_AVERAGED, len(losses) - _EARLIER - LATELY + 1), len(losses) + 1)
    return [fmean(losses[max(0, end - SMOOTHED) : end]) for end in ends]


Direction = Literal["improving", "slipping", "steady", "unclear"]


def judged(losses: Sequence[float]) -> tuple[Direction, int | None, Fact]:
    """The direction, the further games that would tell it if it is unclear, and that in words."""
    if not (shift := Shift.of(losses)):
        more, lost = FEWEST - len(losses), fmean(losses or [0])
        code = "progress_too_few" if losses else "progress_no_games"
        return "unclear", more, Fact(code, games=len(losses), lost=lost, more=more)
    figures = Fact(
        "progress_figures",
        lately=fmean(shift.lately),
        earlier=fmean(shift.earlier),
        latest=len(shift.lately),
        before=len(shift.earlier),
    )
    better, more = shift.change < 0, _ENOUGH - shift.games
    if shift.is_clear():
        told = Fact("progress_changed", figures=figures, better=better)
        return "improving" if better else "slipping", None, told
    if more <= 0:
        return "steady", None, Fact("progress_steady", figures=figures, margin=CLEAR * shift.error)
    if not shift.is_clear(_HINT):
        return "unclear", more, Fact("progress_level", figures=figures, more=more)
    more = min(more, 5 * ceil(shift.games * ((CLEAR / shift.strength) ** 2 - 1) / 5))
    return "unclear", more, Fact("progress_hinted", figures=figures, better=better, more=more)
