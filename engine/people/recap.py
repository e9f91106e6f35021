"""A league's news, as a few lines to paste into the group's chat."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import mean

from ..facts import Fact
from ..history import History
from ..puzzles import date_of
from ..rules import LENGTH, LOST, ROWS
from .season import WEEK, Season, Tally
from .shares import Share, is_own_name

MOST_PLAYERS = 50  # in a table

_MOST_NAMES = 8  # in a sentence; more are counted
_STREAK = 3  # days, to be worth telling
_STREAKS = 3  # different lengths told
_FEW_GREENS = 2
_NEAR_MISSES = 2  # rows of four greens, to have been stuck
_GAMES_TO_COMPARE = 3
_IMPROVEMENT = 0.3  # guesses a game

# What chat apps take for a mention, a link or a style. Within a word, `_` is none of those.
_MARKUP = re.compile(r"[@*~`|<>\[\]\\#]|(?<![^\W_])_|_(?![^\W_])|:(?=\S)")
_TO_FULL_WIDTH = ord("\N{FULLWIDTH COMMERCIAL AT}") - ord("@")


def as_text(name: str) -> Fact | str:
    """A name that pings nobody and styles nothing once it is pasted: its marks are look-alikes."""
    return _MARKUP.sub(lambda mark: chr(ord(mark[0]) + _TO_FULL_WIDTH), name) or Fact("recap_me")


def _names(*names: str) -> Fact:
    """For a sentence, in which "Me" would not do."""
    shown = [Fact("recap_myself") if is_own_name(name) else as_text(name) for name in names]
    if len(shown) > _MOST_NAMES:
        return Fact("recap_many", count=len(shown))
    return Fact("recap_names", names=shown)


@dataclass(frozen=True)
class Recap:
    """Of `days`, on which somebody played. Without `dated`, puzzles go by their numbers."""

    season: Season
    days: range
    answers: History
    dated: bool = True

    def fact(self) -> Fact:
        heading = [Fact("recap_title", days=self.span(self.days)), self._winner()]
        news = [*self._streaks(), *self._hardest(), *self._shot(), *self._save(), *self._change()]
        if awaited := self.season.awaited(self.days[-1]):
            news.append(Fact("recap_awaited", who=_names(*awaited), day=self._day(self.days[-1])))
        return Fact("recap", heading=heading, table=[*self._rows()], news=news)

    def span(self, days: range) -> Fact:
        if not self.dated:
            return Fact("recap_puzzles", first=days[0], last=days[-1])
        first, last = date_of(days[0]), date_of(days[-1])
        if first == last:
            return Fact("recap_date", day=last)
        months, years = first.replace(day=1) != last.replace(day=1), len(days) > 10 * WEEK
        return Fact("recap_dates", first=first, last=last, months=months, years=years)

    @cached_property
    def _table(self) -> list[Tally]:
        return self.season.tallies(self.days)

    @cached_property
    def _wins(self) -> list[Share]:
        """Those on puzzles that have ended, the latest first."""
        games = (game for game in self.season.games if game.puzzle in self.days)
        won = (g for g in games if g.puzzle <= self.season.ended and (g.score or 0) <= ROWS)
        return sorted(won, key=lambda game: (-game.puzzle, game.player))

    def _day(self, puzzle: int) -> Fact:
        if not self.dated:
            return Fact("recap_puzzle", puzzle=puzzle)
        return Fact(
            "recap_weekday" if len(self.days) <= WEEK else "recap_date", day=date_of(puzzle)
        )

    def _winner(self) -> Fact:
        best, *others = self._table
        top = _firsts(self._table)
        week = len(self.days) == WEEK and not self.season.awaited(self.days[-1])  # and it is over
        if not others:
            return Fact("recap_alone", who=_names(*top), points=best.points)
        if len(top) > 1:
            return Fact("recap_tie", who=_names(*top), points=best.points, week=week)
        return Fact(
            "recap_winner", who=_names(*top), lead=best.points - others[0].points, week=week
        )

    def _rows(self) -> Iterator[Fact]:
        days = sum(bool(self.season.on(day)) for day in self.days)
        for one in self._table[:MOST_PLAYERS]:
            medal = "🥇🥈🥉"[one.place - 1] if one.place <= 3 else f"{one.place})"
            name, missed = as_text(one.name), one.games < days
            yield Fact("recap_row", medal=medal, name=name, tally=one, missed=missed)
        if more := len(self._table[MOST_PLAYERS:]):
            yield Fact("recap_more", count=more)

    def _streaks(self) -> Iterator[Fact]:
        runs = {one.name: self.season.streak(one.name, self.days[-1]) for one in self._table}
        names = sorted((name for name in runs if runs[name] >= _STREAK), key=lambda n: -runs[n])
        groups = [(days, [*group]) for days, group in groupby(names, runs.__getitem__)]
        seen = self.days.stop - self.season.days.start  # a streak this long may be longer
        told = [Fact("recap_streak", who=_names(*who), days=n, more=n == seen) for n, who in groups]
        if len(groups) == 1 and len(names) == len(runs) > 1:
            yield Fact("recap_all_on_streak", **told[0].fields)
        elif told:
            yield Fact("recap_streaks", streaks=told[:_STREAKS])

    def _hardest(self) -> Iterator[Fact]:
        """The hardest of the days that most people played, with its word if everyone played it."""
        played = {day: self.season.on(day) for day in self.days if day <= self.season.ended}
        most = max([min(len(self._table), 2), *map(len, played.values())])
        means = {day: mean(on.values()) for day, on in played.items() if 2 * len(on) > most}
        day = max(reversed(means), key=means.__getitem__, default=0)
        if len(set(means.values())) > 1 and means[day] > _average(self._table):
            word = self.answers.get(day, "") if len(played[day]) == len(self._table) else ""
            yield Fact(
                "recap_hardest",
                day=self._day(day),
                word=word,
                average=means[day],
                solved=means[day] < LOST,
            )

    def _shot(self) -> Iterator[Fact]:
        """A win in one or two."""
        fewest = min([2, *(game.score or ROWS for game in self._wins)])
        shots = [game for game in self._wins if game.score == fewest]
        if len(shots) == 1:
            who, day = _names(shots[0].player), self._day(shots[0].puzzle)
            yield Fact("recap_shot", who=who, day=day, guesses=fewest)
        elif shots:
            names = sorted({game.player for game in shots}, key=str.casefold)
            times = len(shots) if len(names) == 1 else 0
            yield Fact("recap_shots", who=_names(*names), guesses=fewest, times=times)

    def _save(self) -> Iterator[Fact]:
        """A win in six, or a hard-won five: the one that came from the fewest greens."""
        late = [g for g in self._wins if g.score == ROWS or (g.score == ROWS - 1 and _plight(g))]
        if game := min(late, key=lambda g: (g.score != ROWS, _greens(g)), default=None):
            who, day, last = _names(game.player), self._day(game.puzzle), game.score == ROWS
            yield Fact("recap_save", who=who, day=day, last=last, how=_plight(game))

    def _change(self) -> Iterator[Fact]:
        """Compares with as many days just before. Only good news names anybody."""
        earlier = range(self.days.start - len(self.days), self.days.start)
        if earlier.start < self.season.days.start - 1 or not (old := self.season.tallies(earlier)):
            return
        code = {1: "recap_day_before", WEEK: "recap_last_week"}.get(len(earlier), "recap_before")
        then = Fact(code, days=len(earlier))
        was = {one.name: one.average for one in old if one.games >= _GAMES_TO_COMPARE}
        both = [one for one in self._table if one.name in was and one.games >= _GAMES_TO_COMPARE]
        best = max(both, key=lambda one: was[one.name] - one.average, default=None)
        if best and was[best.name] - best.average >= _IMPROVEMENT:
            who, before = _names(best.name), was[best.name]
            yield Fact("recap_improved", who=who, now=best.average, before=before, then=then)
        else:
            yield Fact("recap_group", now=_average(self._table), before=_average(old), then=then)
        if len(self._table) > 1 and len(top := _firsts(self._table)) == 1:
            yield from [Fact("recap_again", who=_names(*top), then=then)] * (top == _firsts(old))


def _firsts(table: Iterable[Tally]) -> list[str]:
    return [one.name for one in table if one.place == 1]


def _average(table: list[Tally]) -> float:
    return sum(one.average * one.games for one in table) / sum(one.games for one in table)


def _plight(game: Share) -> Fact | None:
    """What made it look lost before the last row."""
    if (greens := _greens(game)) <= _FEW_GREENS:
        return Fact("recap_from_greens", greens=greens)
    misses = sum(pattern.count("G") == LENGTH - 1 for pattern in game.patterns)
    return Fact("recap_after_misses", misses=misses) if misses >= _NEAR_MISSES else None


def _greens(game: Share) -> int:
    """The places that were known before the last row; all of them if the grid is not whole."""
    if len(game.patterns) != game.score:
        return LENGTH
    return sum("G" in tiles for tiles in zip(*game.patterns[:-1], strict=True))
