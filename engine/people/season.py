"""A league by plain counting: points, each day's winners and streaks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..rules import LOST, ROWS
from .shares import Scores, Share

WEEK = 7


class Streaks(NamedTuple):
    current: int
    longest: int


def streaks(scores: Scores, due: int) -> Streaks:
    """Wins on consecutive puzzles. Missing a puzzle up to `due` ends a streak.

    >>> streaks({1: 3, 2: 4}, due=2), streaks({1: 3, 2: 4}, due=3)
    (Streaks(current=2, longest=2), Streaks(current=0, longest=2))
    """
    runs: dict[int, int] = {}
    for puzzle in sorted(scores):
        runs[puzzle] = runs.get(puzzle - 1, 0) + 1 if scores[puzzle] <= ROWS else 0
    return Streaks(runs.get(max([due, *runs]), 0), max(runs.values(), default=0))


class Tally(NamedTuple):
    place: int  # from 1; equal points share a place
    name: str
    games: int
    points: int  # 6 for a win in one, down to 1 for a win in six
    wins: int  # days won, alone or not

    @property
    def average(self) -> float:
        return LOST - self.points / self.games


class Season:
    """A group's games that have a score. Puzzles after `ended` are still in play somewhere.

    >>> season = Season([Share("Ann", 1, (), 3), Share("Bo", 1, (), 4), Share("Bo", 2, (), 5)], 2)
    >>> [(one.name, one.points, one.wins) for one in season.tallies(season.days)]
    [('Bo', 5, 1), ('Ann', 4, 1)]
    >>> season.streak("Ann", 2), season.streak("Bo", 2)
    (0, 2)
    """

    def __init__(self, games: Iterable[Share], ended: int) -> None:
        self.games, self.ended = [game for game in games if game.score], ended
        self.by_day: dict[int, dict[str, int]] = {}
        for game in sorted(self.games, key=lambda game: (game.puzzle, game.player.casefold())):
            self.by_day.setdefault(game.puzzle, {})[game.player] = game.score or 0
        self.days = range(min(self.by_day, default=0), max(self.by_day, default=-1) + 1)

    def on(self, puzzle: int) -> dict[str, int]:
        """The scores of those who played it."""
        return self.by_day.get(puzzle, {})

    def scores(self, days: range) -> dict[str, Scores]:
        """By player, for those who played on any of these days."""
        players: dict[str, dict[int, int]] = defaultdict(dict)
        for day in days:
            for name, score in self.on(day).items():
                players[name][day] = score
        return dict(players)

    def winners(self, puzzle: int) -> list[str]:
        """Those who solved it in the fewest guesses."""
        fewest = min([ROWS, *self.on(puzzle).values()])
        return [name for name, score in self.on(puzzle).items() if score == fewest]

    def tallies(self, days: range) -> list[Tally]:
        """Most points first."""
        players, wins = self.scores(days), Counter(n for day in days for n in self.winners(day))
        points = {name: sum(LOST - s for s in own.values()) for name, own in players.items()}
        names = sorted(players, key=lambda name: (-points[name], -wins[name], name.casefold()))
        ranked = [points[name] for name in names]
        places = {name: ranked.index(points[name]) + 1 for name in names}
        return [Tally(places[n], n, len(players[n]), points[n], wins[n]) for n in names]

    def streak(self, name: str, last: int) -> int:
        """Puzzles solved in a row, up to `last`. One still in play is not missed yet."""
        own = {day: on[name] for day, on in self.by_day.items() if day <= last and name in on}
        return streaks(own, min(last, self.ended)).current

    def awaited(self, puzzle: int) -> list[str]:
        """Those who played the day before and may yet play this one."""
        missing = [name for name in self.on(puzzle - 1) if name not in self.on(puzzle)]
        return missing if puzzle > self.ended else []

    def settled(self, days: range, today: int) -> range:
        """Without today's puzzle, or a later one, while some are still to play it."""
        while len(days) > 1 and days[-1] >= today and self.awaited(days[-1]):
            days = days[:-1]
        return days


def weeks(days: range) -> list[range]:
    """Latest first, so that only the earliest may be short."""
    return [range(max(last + 1 - WEEK, days.start), last + 1) for last in days[::-WEEK]]
