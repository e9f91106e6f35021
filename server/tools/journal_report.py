"""journal_report: how the player is doing, over time and against friends."""

import time
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Annotated, Literal, NamedTuple, Self

from ...engine.coaching.mistakes import Cause, label
from ...engine.coaching.progress import (
    Recurring,
    WeakOpener,
    oldest_first,
    recurring_causes,
    usual_mode,
    usual_opener,
    weak_opener,
)
from ...engine.coaching.records import RowCost, SavedGame
from ...engine.coaching.trends import Shift
from ...engine.facts import Fact
from ...engine.people.season import streaks
from ...engine.people.shares import Scores
from ...engine.puzzles import date_of, last_ended, puzzle_on
from ...engine.rules import LOST, Mode
from ...wording import counted
from ..model import Model
from .common.base import Coach, Result, tool
from .common.chats import find_player, journal_of
from .common.records import told_unrated

_MONTHS = 6
_FRIENDS = 20
_LATEST, _COSTLIEST = 3, 2
_CLEAR_TREND = 2.7  # standard errors; high, as a report tries several causes


class _Played(NamedTuple):
    day: int | None
    score: int
    ratings: tuple[RowCost, ...] = ()


class Period(Model):
    period: str  # "all", and then its parts: "earlier", months such as "2026-06", and "no day"
    games: int
    average: float
    rated: int  # of its games; the next two are for each of these
    guesses_lost: float | None
    luck: float | None

    @classmethod
    def of(cls, period: str, played: Sequence[_Played]) -> Self:
        rated = [each.ratings for each in played if each.ratings]
        lost = [sum(row.guesses_lost for row in rows) for rows in rated]
        luck = [sum(row.luck for row in rows) for rows in rated]
        return cls(
            period=period,
            games=len(played),
            average=_average(each.score for each in played),
            rated=len(rated),
            guesses_lost=_average(lost) if rated else None,
            luck=_average(luck) if rated else None,
        )

    def line(self) -> str:
        line = f"  {self.period}: {counted(self.games, 'game')}, average {self.average:.2f}"
        if not self.rated:
            return line
        some = f" ({self.rated} rated)" if self.rated < self.games else ""
        return f"{line}, guesses lost {self.guesses_lost:.2f}, luck {self.luck:+.2f}{some}"


class Rival(Model):
    name: str
    games: int
    average: float
    wins: int  # the player's, on the puzzles that both played
    ties: int
    losses: int

    @classmethod
    def of(cls, name: str, mine: Scores, theirs: Scores) -> Self:
        leads = [theirs[puzzle] - mine[puzzle] for puzzle in mine.keys() & theirs.keys()]
        return cls(
            name=name,
            games=len(theirs),
            average=_average(theirs.values()),
            wins=sum(lead > 0 for lead in leads),
            ties=leads.count(0),
            losses=sum(lead < 0 for lead in leads),
        )

    def line(self) -> str:
        line = f'  "{self.name}": {counted(self.games, "game")}, average {self.average:.2f}'
        met = f"; you won {self.wins}, tied {self.ties}, lost {self.losses}"
        return line + met if self.wins or self.ties or self.losses else line


class CauseCost(Model):
    cause: Cause
    games: int  # in which it showed
    per_game: float  # guesses that keeping its rule would have saved, over all the rated games
    earlier: float | None  # the same, before the latest games; None under ten games
    lately: float | None
    trend: Literal["shrinking", "growing", "unclear"]

    @classmethod
    def of(cls, found: Recurring) -> Self:
        shift, trend = Shift.of(found.losses), "unclear"
        if shift and shift.is_clear(_CLEAR_TREND):
            trend = "growing" if shift.change > 0 else "shrinking"
        return cls(
            cause=found.cause,
            games=found.games,
            per_game=_average(found.losses),
            earlier=shift and _average(shift.earlier),
            lately=shift and _average(shift.lately),
            trend=trend,
        )

    def line(self) -> str:
        line = f"  {label(self.cause)} ({self.cause}): in {self.games} games, {self.per_game:.2f}"
        if self.trend == "unclear":
            return line
        return f"{line}; {self.trend}, from {self.earlier:.2f} to {self.lately:.2f}"


class Listed(Model):
    date: str | None
    score: int  # 7 for a loss
    guesses_lost: float | None  # None until it is rated
    game: str

    @classmethod
    def of(cls, saved: SavedGame) -> Self:
        return cls(
            date=None if saved.puzzle is None else str(date_of(saved.puzzle)),
            score=saved.score,
            guesses_lost=round(saved.guesses_lost, 2) if saved.ratings else None,
            game=str(saved.game),
        )

    def line(self) -> str:
        score = "X" if self.score == LOST else self.score
        rated = "" if self.guesses_lost is None else f", guesses lost {self.guesses_lost:.2f}"
        return f"  {self.date or 'no day'}, {score}/6{rated}: {self.game}"


class JournalReport(Result):
    games: int
    average: float | None  # a lost game counts as seven
    distribution: dict[str, int]  # "1" to "6", and "X"
    current_streak: int
    longest_streak: int
    usual_mode: Mode | None
    usual_opener: str | None
    weak_opener: WeakOpener | None
    periods: list[Period]
    causes: list[CauseCost]  # costliest first
    latest: list[Listed]
    costliest: list[Listed]
    friends: list[Rival]  # best average first
    drills_due: int

    def lines(self) -> list[str]:
        lines = ["None of your own games is saved yet."]
        if self.games:
            lines = [
                f"{counted(self.games, 'game')}, average {self.average:.2f} (a loss counts as 7).",
                "Scores: " + ", ".join(f"{key}: {n}" for key, n in self.distribution.items()),
                f"Streak: {self.current_streak}; longest {self.longest_streak}.",
            ]
        if self.usual_mode:
            opener = f", opening with {self.usual_opener.upper()}" if self.usual_opener else ""
            lines.append(f"Usually {self.usual_mode} mode{opener}.")
        if self.weak_opener:
            lines.append(str(self.weak_opener.fact))
        sections = {
            "By month, per game:": self.periods,
            "Recurring causes, in guesses lost per game:": self.causes,
            "Latest games:": self.latest,
            "Costliest games:": self.costliest,
            "Friends:": self.friends,
        }
        for title, entries in sections.items():
            lines += [title, *(entry.line() for entry in entries)] if entries else []
        return lines + ([f"Missed drills due: {self.drills_due}."] if self.drills_due else [])


def _average(values: Iterable[float]) -> float:
    return round(fmean(values), 2)


@tool("Report on the journal", "needs_files")
def journal_report(
    coach: Coach,
    player: Annotated[str, "The player's own name in saved chats."] = "",
) -> JournalReport:
    """Scores, streaks, months, what each cause costs, the latest and costliest games, and a table
    against friends, from the journal.
    """
    saved = journal_of(coach).read()
    games, others = oldest_first(saved.games), saved.results()
    own = others.pop("", {})
    mine = (others.pop(find_player(player, others)) if player.strip() else {}) | own
    played = [_Played(game.day, game.score, game.ratings) for game in games]
    played += [_Played(day, mine[day]) for day in mine.keys() - {game.day for game in games}]
    scores = [each.score for each in played]
    friends, streak = _friends(mine, others), streaks(mine, puzzle_on(coach.today()) - 1)
    rated = [game for game in games if game.ratings]
    costliest = sorted(rated, key=lambda game: game.guesses_lost)[::-1][:_COSTLIEST]
    notes = told_unrated(games)
    if len(friends) > _FRIENDS:
        notes.append(Fact("report_busiest_friends", shown=_FRIENDS, friends=len(friends)))
    if undated := len(scores) - len(mine):
        notes.append(Fact("report_undated_games", games=undated))
    return JournalReport(
        games=len(scores),
        average=_average(scores) if scores else None,
        distribution={key: scores.count(i + 1) for i, key in enumerate("123456X")},
        current_streak=streak.current,
        longest_streak=streak.longest,
        usual_mode=usual_mode(games),
        usual_opener=usual_opener(games),
        weak_opener=weak_opener(games, coach.lexicon, coach.advisor, coach.watch),
        periods=_periods(played),
        causes=[CauseCost.of(each) for each in recurring_causes(games)],
        latest=[Listed.of(game) for game in games[::-1][:_LATEST]],
        costliest=[Listed.of(game) for game in costliest] if len(games) > _LATEST else [],
        friends=sorted(friends[:_FRIENDS], key=lambda friend: friend.average),
        drills_due=sum(recall.is_due(time.time()) for recall in saved.drills),
        notes=notes,
    )


def _friends(mine: Scores, others: Mapping[str, Scores]) -> list[Rival]:
    """The busiest first. A puzzle still in play is held back until the player has played it."""
    last, friends = last_ended(), list[Rival]()
    for name, shared in others.items():
        if theirs := {day: score for day, score in shared.items() if day <= last or day in mine}:
            friends.append(Rival.of(name, mine, theirs))
    return sorted(friends, key=lambda friend: -friend.games)


def _periods(played: Sequence[_Played]) -> list[Period]:
    """All the games, and then parts that add up to that."""
    months = ["no day" if each.day is None else f"{date_of(each.day):%Y-%m}" for each in played]
    latest = sorted(set(months) - {"no day"})[-_MONTHS:]
    parts = {name: list[_Played]() for name in ("earlier", *latest, "no day")}
    for month, each in zip(months, played, strict=True):
        parts.get(month, parts["earlier"]).append(each)
    return [Period.of(name, part) for name, part in {"all": played, **parts}.items() if part]
