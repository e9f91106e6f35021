"""journal_report: how the player is doing, over time and against friends."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Annotated, Self

from ...engine.coaching.mistakes import NAMES, Cause
from ...engine.coaching.progress import (
    Cost,
    Trend,
    better_opener,
    cause_costs,
    favourite_openers,
    leak_costs,
    oldest_first,
    usual_mode,
    usual_opener,
    work_out,
)
from ...engine.coaching.records import LOST, Leak, SavedGame, Scores, duel, streaks
from ...engine.position import Position
from ...engine.puzzles import date_of, last_ended
from ...engine.rules import Mode
from ...engine.values import Budget
from ...wording import counted
from ..model import Model
from ..storage.journal import Contents
from .common.base import Coach, Result, tool
from .common.chats import find_player, journal_of
from .common.records import told_unrated

_MONTHS = 6
_FRIENDS = 20
_LATEST, _COSTLIEST = 3, 2
_SECONDS = 5.0  # at most; a report needs a search only for an old game or a rare opener
_GONE_OVER = 20  # games rated before there were causes: a number that the time is ample for
_TRENDS: dict[Trend, str] = {
    "shrinking": "shrinking",
    "growing": "growing",
    "unclear": "no clear change",
}


class Period(Model):
    period: str  # "all", or a month: "2026-06"
    games: int
    average: float
    guesses_lost: float  # a game
    luck: float  # a game

    @classmethod
    def of(cls, period: str, games: Sequence[SavedGame]) -> Self:
        rows = [row for game in games for row in game.ratings]
        return cls(
            period=period,
            games=len(games),
            average=_average(game.score for game in games),
            guesses_lost=round(sum(row.guesses_lost for row in rows) / len(games), 2),
            luck=round(sum(row.luck for row in rows) / len(games), 2),
        )

    def line(self) -> str:
        return (
            f"  {self.period}: {counted(self.games, 'game')}, average {self.average:.2f}, "
            f"guesses lost {self.guesses_lost:.2f}, luck {self.luck:+.2f}"
        )


class Friend(Model):
    name: str
    games: int
    average: float
    wins: int  # the player's, on the puzzles that both played
    ties: int
    losses: int

    def line(self) -> str:
        line = f'  "{self.name}": {counted(self.games, "game")}, average {self.average:.2f}'
        met = self.wins or self.ties or self.losses
        return line + (
            f"; you won {self.wins}, tied {self.ties}, lost {self.losses}" if met else ""
        )


class LeakCost(Model):
    leak: Leak
    games: int  # in which it showed
    guesses_lost: float  # in all
    per_game: float  # over all rated games

    @classmethod
    def of(cls, cost: Cost[Leak]) -> Self:
        lost, per_game = round(sum(cost.losses), 2), _average(cost.losses)
        return cls(leak=cost.kind, games=cost.games, guesses_lost=lost, per_game=per_game)

    def line(self) -> str:
        return f"  {NAMES[self.leak]}: in {self.games} games, {self.per_game:.2f} a game"


class CauseCost(Model):
    cause: Cause
    games: int  # in which it showed
    per_game: float  # guesses lost, over all the games whose causes are known
    earlier: float | None  # the same, in the first half of them; None under ten games
    lately: float | None
    trend: Trend

    @classmethod
    def of(cls, cost: Cost[Cause]) -> Self:
        earlier, lately = map(_average, cost.halves) if cost.halves else (None, None)
        return cls(
            cause=cost.kind,
            games=cost.games,
            per_game=_average(cost.losses),
            earlier=earlier,
            lately=lately,
            trend=cost.trend,
        )

    def line(self) -> str:
        line = f"  {NAMES[self.cause]} ({self.cause}): in {self.games} games, {self.per_game:.2f}"
        if self.earlier is None:
            return line
        return (
            f"{line}; {self.earlier:.2f} earlier, {self.lately:.2f} lately, {_TRENDS[self.trend]}"
        )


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


class WeakOpener(Model):
    word: str
    guesses_lost: float  # a game, against the best opener
    better: str  # an everyday word with as many of its letters as a sound opener has
    better_lost: float

    def line(self) -> str:
        return (
            f"{self.word.upper()} loses {self.guesses_lost:.2f} guesses a game to the best opener. "
            f"{self.better.upper()}, the nearest sound word, loses {self.better_lost:.2f}."
        )


class JournalReport(Result):
    games: int
    average: float | None  # a lost game counts as seven
    distribution: dict[str, int]  # "1" to "6", and "X"
    current_streak: int
    longest_streak: int
    usual_mode: Mode | None
    usual_opener: str | None
    weak_opener: WeakOpener | None
    periods: list[Period]  # of rated games: all, and then the latest months
    causes: list[CauseCost]  # dearest first
    leaks: list[LeakCost]  # four of the causes, as each game was first rated
    latest: list[Listed]
    costliest: list[Listed]
    friends: list[Friend]  # best average first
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
            lines.append(self.weak_opener.line())
        sections = {
            "Rated games, per game:": self.periods,
            "Recurring causes, in guesses lost per game:": self.causes,
            "Recurring leaks:": [] if self.causes else self.leaks,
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
    player: Annotated[str, "The player's own name in saved chats; those shares count too."] = "",
) -> JournalReport:
    """Reports on the saved games: scores and streaks, the usual mode and opener, guesses lost and
    luck by month, what each cause costs and whether it is shrinking, the latest and costliest
    games, and a table against friends.
    """
    saved, budget = journal_of(coach).read(), coach.budget(_SECONDS)
    others = _shared_scores(saved)
    mine = others.pop("", {})
    mine |= others.pop(find_player(player, others)) if player.strip() else {}
    mine |= {game.puzzle: game.score for game in saved.games if game.puzzle is not None}
    scores = [*mine.values(), *(game.score for game in saved.games if game.puzzle is None)]
    friends, streak = _friends(mine, others), streaks(mine)
    mode, opener = usual_mode(saved.games), usual_opener(saved.games)
    weak = (
        _weak_opener(coach, mode or "normal", w, budget) for w in favourite_openers(saved.games)
    )
    weak_opener = next(filter(None, weak), None)
    games = _with_causes(coach, oldest_first(saved.games), budget)
    rated = [game for game in games if game.ratings]
    costliest = sorted(rated, key=lambda game: game.guesses_lost)[::-1][:_COSTLIEST]
    causes = [cost for cost in cause_costs(games) if cost.kind != "other"]
    notes = told_unrated(sum(game.mistakes is None for game in games))
    if len(friends) > _FRIENDS:
        notes.append(f"These are the {_FRIENDS} busiest of {len(friends)} friends.")
    if len(scores) > len(mine):
        notes.append("Games saved without a day are left out of streaks, months and the table.")
    if not all(row.exact for game in rated for row in game.ratings):
        notes.append("Some ratings are estimates.")
    return JournalReport(
        games=len(scores),
        average=_average(scores) if scores else None,
        distribution={key: scores.count(i + 1) for i, key in enumerate("123456X")},
        current_streak=streak.current,
        longest_streak=streak.longest,
        usual_mode=mode,
        usual_opener=opener,
        weak_opener=weak_opener,
        periods=_periods(rated),
        causes=[CauseCost.of(cost) for cost in causes],
        leaks=[LeakCost.of(cost) for cost in leak_costs(games)],
        latest=[Listed.of(game) for game in games[::-1][:_LATEST]],
        costliest=[Listed.of(game) for game in costliest] if len(games) > _LATEST else [],
        friends=sorted(friends[:_FRIENDS], key=lambda friend: friend.average),
        drills_due=sum(recall.is_due(time.time()) for recall in saved.drills),
        notes=notes,
    )


def _with_causes(coach: Coach, games: list[SavedGame], budget: Budget) -> list[SavedGame]:
    """A report writes nothing, so these causes are found afresh until a save keeps them."""
    bare = [game for game in games[::-1][:_GONE_OVER] if game.ratings and game.mistakes is None]
    found = {each.game: each for each in work_out(bare, coach.lexicon, coach.advisor, budget)}
    return [found.get(each.game, each) for each in games]


def _weak_opener(coach: Coach, mode: Mode, word: str, budget: Budget) -> WeakOpener | None:
    found = better_opener(Position.start(coach.lexicon.pool(), mode), word, coach.advisor, budget)
    if not found:
        return None
    weak, better = found
    return WeakOpener(
        word=word,
        guesses_lost=round(weak.guesses_lost, 2),
        better=better.word,
        better_lost=round(better.guesses_lost, 2),
    )


def _shared_scores(saved: Contents) -> dict[str, dict[int, int]]:
    scores: dict[str, dict[int, int]] = defaultdict(dict)
    for record in (*saved.scores, *saved.shares):
        if record.score:
            scores[record.player][record.puzzle] = record.score
    return scores


def _friends(mine: Scores, others: Mapping[str, Scores]) -> list[Friend]:
    """The busiest first. A puzzle still in play is held back until the player has played it."""
    last, friends = last_ended(), list[Friend]()
    for name, shared in others.items():
        if theirs := {day: score for day, score in shared.items() if day <= last or day in mine}:
            average, met = _average(theirs.values()), duel(mine, theirs)._asdict()
            friends.append(Friend(name=name, games=len(theirs), average=average, **met))
    return sorted(friends, key=lambda friend: -friend.games)


def _periods(games: Sequence[SavedGame]) -> list[Period]:
    months: dict[str, list[SavedGame]] = defaultdict(list)
    for game in games:
        if game.puzzle is not None:
            months[f"{date_of(game.puzzle):%Y-%m}"].append(game)
    latest = [Period.of(month, months[month]) for month in sorted(months)[-_MONTHS:]]
    return [Period.of("all", games), *latest] if games else []
