"""How drills have gone: when a missed one comes back, and the player's drill rating."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import log10

ORDINARY = 1500  # the drill rating of a player who chooses words as most people do

_DAY = 24 * 60 * 60
_GAPS = (1, 3, 7, 21)  # days, after a miss and then after each pass
_EARLY = _DAY // 3  # so that a drill missed in the evening is due by the next morning's game
_STAKE = 40  # points that one drill can move a rating, as for a new player in chess
_SUREST = 0.95  # no drill is taken to be passed, or missed, more often than this


@dataclass(frozen=True)
class FirstTry:
    at: int  # in seconds since 1970
    passed: bool
    chance: float  # that an ordinary player passes the drill as it was set


@dataclass(frozen=True)
class Recall:
    """How a drill has gone."""

    drill: str  # its id
    step: int  # the passes since it was last missed; past the last gap, it is learnt
    seen: int  # when it was last answered, in seconds since 1970
    first: FirstTry | None = None  # journals before version 3 did not keep it

    @property
    def gap(self) -> int | None:
        """The days from `seen` until it comes back. None if it never does."""
        return _GAPS[self.step] if self.step < len(_GAPS) else None

    def is_due(self, now: float) -> bool:
        return self.gap is not None and now >= self.seen + self.gap * _DAY - _EARLY


def answered(
    drill: str, before: Recall | None, passed: bool, now: float, chance: float = 0.5
) -> Recall:
    """A pass counts only when it is due, since a second try with the lesson in view is no test."""
    if before is None:
        first = FirstTry(int(now), passed, round(chance, 3))
        return Recall(drill, len(_GAPS) if passed else 0, int(now), first)
    seen = max(int(now), before.seen + 1)  # the later record wins when journals are merged
    if not passed:
        return replace(before, step=0, seen=seen)
    return replace(before, step=before.step + 1, seen=seen) if before.is_due(now) else before


def drill_ratings(recalls: Iterable[Recall]) -> list[int]:
    """The Elo rating after each first try. Passing a hard drill gains most.

    >>> drill_ratings([answered("a", None, True, 0, chance=0.25), answered("b", None, False, 1)])
    [1530, 1508]
    """
    rating, ratings = float(ORDINARY), list[int]()
    for first in sorted((each.first for each in recalls if each.first), key=lambda each: each.at):
        chance = min(max(first.chance, 1 - _SUREST), _SUREST)
        difficulty = ORDINARY + 400 * log10((1 - chance) / chance)
        rating += _STAKE * (first.passed - 1 / (1 + 10 ** ((difficulty - rating) / 400)))
        ratings.append(round(rating))
    return ratings
