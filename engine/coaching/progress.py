"""What saved games show over time: what each cause costs, whether it shrinks, and the habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from math import sqrt
from statistics import fmean, variance
from typing import Generic, Literal, NamedTuple, TypeVar

from ..lexicon import Lexicon
from ..people.everyday import is_everyday
from ..position import Position
from ..rules import Mode
from ..solving import book
from ..solving.advisor import Advisor
from ..values import Budget
from .explanations import NOTICEABLE
from .lessons import graded
from .mistakes import Cause
from .records import EDITION, Mistake, RowCost, SavedGame

Trend = Literal["shrinking", "growing", "unclear"]
_Kind = TypeVar("_Kind")

_FEWEST_GAMES = 2  # in which something must show to be a habit
_FEWEST_FOR_A_TREND = 5  # games in each half
_CLEAR_TREND = 2.5  # standard errors between the halves; high, as a report tries ten causes
_RECENT = 20  # games, which show what the player does now
_ONE_GAME = 0.8  # of the time left, so that a game that is too slow does not hold up the rest


def oldest_first(games: Sequence[SavedGame]) -> list[SavedGame]:
    """From the order saved. A game with no day was played after all those saved before it."""
    latest = accumulate((game.day or 0 for game in games), max)
    days = [day if g.day is None else g.day for g, day in zip(games, latest, strict=True)]
    return [game for _, game in sorted(zip(days, games, strict=True), key=lambda pair: pair[0])]


def work_out(
    games: Iterable[SavedGame], lexicon: Lexicon, advisor: Advisor, budget: Budget
) -> Iterator[SavedGame]:
    """Each game with the ratings and mistakes that it lacked, if all of its searches finished."""
    for saved in games:
        if budget.spent:
            return
        if rows := graded(saved.game, lexicon, advisor, budget.share(_ONE_GAME).optional):
            mistakes = tuple(
                Mistake(number, row.cause, round(row.saves, 4))
                for number, row in enumerate(rows, 1)
                if row.cause
            )
            ratings = tuple(
                RowCost(round(r.guesses_lost, 4), round(r.luck, 4), r.exact) for r in rows
            )
            yield replace(saved, ratings=ratings, mistakes=mistakes, edition=EDITION)


@dataclass(frozen=True)
class Cost(Generic[_Kind]):
    kind: _Kind
    losses: Sequence[float]  # the guesses lost to it in each game, oldest first
    games: int  # in which it showed

    @property
    def halves(self) -> tuple[Sequence[float], Sequence[float]] | None:
        """The earlier games and the later, once there are enough to compare."""
        half = len(self.losses) // 2
        return (self.losses[:half], self.losses[half:]) if half >= _FEWEST_FOR_A_TREND else None

    @property
    def trend(self) -> Trend:
        if not self.halves:
            return "unclear"
        earlier, later = self.halves
        change = fmean(later) - fmean(earlier)
        error = sqrt(sum(variance(half) / len(half) for half in self.halves))
        if abs(change) <= max(_CLEAR_TREND * error, 0.01):
            return "unclear"
        return "growing" if change > 0 else "shrinking"


def cause_costs(games: Sequence[SavedGame]) -> list[Cost[Cause]]:
    found = [game.mistakes for game in oldest_first(games) if game.mistakes is not None]
    return _recurring([[(m.cause, m.guesses_lost) for m in each] for each in found])


def _recurring(games: Sequence[Sequence[tuple[_Kind, float]]]) -> list[Cost[_Kind]]:
    """The kinds of loss that show in several games, dearest first."""
    losses: dict[_Kind, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for game, rows in enumerate(games):
        for kind, lost in rows:
            losses[kind][game] += lost
    costs = [
        Cost(kind, [lost.get(game, 0.0) for game in range(len(games))], len(lost))
        for kind, lost in losses.items()
        if len(lost) >= _FEWEST_GAMES
    ]
    return sorted(costs, key=lambda cost: -sum(cost.losses))


def usual_mode(games: Sequence[SavedGame]) -> Mode | None:
    """The commonest of late; of two as common, the one played last."""
    modes = Counter[Mode](game.mode for game in _recent(games))
    return max(modes, key=modes.__getitem__, default=None)


def usual_opener(games: Sequence[SavedGame]) -> str | None:
    return next(iter(favourite_openers(games, 1 / 2)), None)


def favourite_openers(games: Sequence[SavedGame], share: float = 1 / 5) -> list[str]:
    """The words that began at least this share of the recent games, commonest first."""
    counts = Counter(game.rows[0].word for game in _recent(games))
    fewest = max(_FEWEST_GAMES, share * counts.total())
    return [word for word, count in counts.most_common() if count >= fewest]


def _recent(games: Sequence[SavedGame]) -> list[SavedGame]:
    return oldest_first(games)[::-1][:_RECENT]


class Opener(NamedTuple):
    word: str
    guesses_lost: float  # a game, against the best opener


def better_opener(
    start: Position, word: str, advisor: Advisor, budget: Budget
) -> tuple[Opener, Opener] | None:
    """If `word` is weak: it, and the sound everyday opener that shares most of its letters."""
    estimating = budget.share(0)  # a proof would take seconds
    par, value = book.look_up(start, "fewest"), advisor.value(start, word, "fewest", estimating)
    if par is None or not value.finished or value.expected - par.expected < NOTICEABLE:
        return None
    weak = Opener(word, value.expected - par.expected)
    enough = min(NOTICEABLE, weak.guesses_lost - NOTICEABLE / 2)

    def unshared(other: str) -> int:
        return len(set(word) - set(other))

    known = [other for other in book.stored().openers(start) if is_everyday(start.pool, other)]
    for _, alike in groupby(sorted(known, key=unshared), unshared):
        values = filter(None, (book.look_up(start, "fewest", other) for other in alike))
        best = min(values, key=lambda each: (each.expected, each.word))
        if best.expected - par.expected < enough:
            return weak, Opener(best.word, max(0.0, best.expected - par.expected))
    return None
