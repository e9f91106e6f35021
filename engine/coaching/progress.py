"""What saved games show: what each cause costs, and the player's usual mode and opener."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..errors import CoachError
from ..facts import Fact
from ..lexicon import Lexicon
from ..position import Position
from ..rules import Mode
from ..solving import book
from ..solving.advisor import Advisor
from ..values import Budget
from .explanations import NOTICEABLE
from .lessons import graded
from .mistakes import RULES, Cause, ordinary
from .records import EDITION, Mistake, RowCost, SavedGame

RECENT = 20  # games, which show what the player does now
WEEK = 7  # games
_FEWEST_GAMES = 2  # in which something must show to be a habit
_FAVOURITE = 1 / 5  # of the recent games begun with a word
_OPENER_SECONDS = 3.0  # at most; only an opener that the book lacks needs a search


def oldest_first(games: Sequence[SavedGame]) -> list[SavedGame]:
    """`games` are in the order saved. One with no day comes after all those saved before it."""
    latest = accumulate((game.day or 0 for game in games), max)
    days = [day if g.day is None else g.day for g, day in zip(games, latest, strict=True)]
    return [game for _, game in sorted(zip(days, games, strict=True), key=lambda pair: pair[0])]


def with_ratings(
    games: Iterable[SavedGame], lexicon: Lexicon, advisor: Advisor, budget: Budget
) -> Iterator[SavedGame]:
    """Each game with its ratings and mistakes, if all of its searches finished in time."""
    for saved in takewhile(lambda _: not budget.spent, games):
        with suppress(CoachError):  # the time is up, or it was saved with other word lists
            if rows := graded(saved.game, lexicon, advisor, budget):
                costs = (RowCost(round(r.guesses_lost, 4), round(r.luck, 4), r.exact) for r in rows)
                mistakes = tuple(
                    Mistake(number, row.cause, round(min(row.saves, row.guesses_lost), 4))
                    for number, row in enumerate(rows, 1)
                    if row.cause
                )
                yield replace(saved, ratings=tuple(costs), mistakes=mistakes, edition=EDITION)


class Recurring(NamedTuple):
    cause: Cause
    losses: Sequence[float]  # the guesses lost to it in each game, oldest first
    games: int  # in which it showed


def recurring_causes(games: Sequence[SavedGame]) -> list[Recurring]:
    """Those that show in several games, the costliest first."""
    rated = [game.mistakes for game in oldest_first(games) if game.mistakes is not None]
    lost = defaultdict[str, dict[int, float]](dict)
    for game, mistakes in enumerate(rated):
        for each in mistakes:
            lost[each.cause][game] = lost[each.cause].get(game, 0.0) + each.guesses_lost
    found = (
        Recurring(cause, [lost[cause].get(i, 0.0) for i in range(len(rated))], len(lost[cause]))
        for cause in RULES
        if len(lost[cause]) >= _FEWEST_GAMES
    )
    return sorted(found, key=lambda each: -sum(each.losses))


def usual_mode(games: Sequence[SavedGame]) -> Mode | None:
    """The commonest of late; of two as common, the one played last."""
    modes = Counter[Mode](game.mode for game in _recent(games))
    return max(modes, key=modes.__getitem__, default=None)


def usual_opener(games: Sequence[SavedGame]) -> str | None:
    return next(iter(_openers(games, 1 / 2)), None)


def _openers(games: Sequence[SavedGame], share: float) -> list[str]:
    """The words that began at least this share of the recent games, commonest first."""
    counts = Counter(game.rows[0].word for game in _recent(games))
    fewest = max(_FEWEST_GAMES, share * counts.total())
    return [word for word, count in counts.most_common() if count >= fewest]


def _recent(games: Sequence[SavedGame]) -> list[SavedGame]:
    return oldest_first(games)[::-1][:RECENT]


@dataclass(frozen=True)
class WeakOpener:
    word: str  # empty if the player varies it
    guesses_lost: float  # a game, against the best opener
    better: str  # an everyday word with as many of its letters as a sound opener has
    better_lost: float

    @property
    def fact(self) -> Fact:
        return Fact("opener_to_replace", **vars(self))


def weak_opener(
    games: Sequence[SavedGame], lexicon: Lexicon, advisor: Advisor, budget: Budget
) -> WeakOpener | None:
    """A favourite that loses noticeably, or else the player's openers taken together.

    Neither counts once the player has given it up for a week.
    """
    recent, start = _recent(games), Position.start(lexicon.pool(), usual_mode(games) or "normal")
    if not (par := book.look_up(start, "fewest")):
        return None
    estimating = budget.within(_OPENER_SECONDS).share(0)  # a proof would take seconds
    still_played = {game.rows[0].word for game in recent[:WEEK]}
    for word in filter(still_played.__contains__, _openers(games, _FAVOURITE)):
        value = advisor.value(start, word, "fewest", estimating)
        lost = value.expected - par.expected
        if value.finished and (found := _replaced([word], lost, start, par.expected)):
            return found
    rated = [game for game in recent if game.ratings]
    weak = [any(each.cause == "weak_opener" for each in game.mistakes or ()) for game in rated]
    words = [game.rows[0].word for game in rated]
    if sum(weak) < _FEWEST_GAMES or not any(weak[:WEEK]):
        return None
    return _replaced(words, fmean(g.ratings[0].guesses_lost for g in rated), start, par.expected)


def _replaced(words: Sequence[str], lost: float, start: Position, par: float) -> WeakOpener | None:
    """None if `words`, which lose `lost`, are good enough, or no everyday word is much better."""
    if lost < NOTICEABLE:
        return None
    enough = par + min(NOTICEABLE, lost - NOTICEABLE / 2)
    known = book.promising_openers(start, "fewest", np.flatnonzero(ordinary(start.pool)))
    values = filter(None, (book.look_up(start, "fewest", other) for other in known))
    sound = takewhile(lambda other: other.expected < enough, values)
    liked = Counter(letter for word in words for letter in {*word})
    if not (
        best := max(sound, key=lambda other: sum(liked[c] for c in {*other.word}), default=None)
    ):
        return None
    word = words[0] if len({*words}) == 1 else ""
    return WeakOpener(word, round(lost, 2), best.word, round(max(0.0, best.expected - par), 2))
