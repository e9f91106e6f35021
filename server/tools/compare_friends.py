"""compare_friends: a group's league, from a chat, a log of scores or the journal."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Annotated

from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.history import History
from ...engine.lexicon import Pool
from ...engine.people import league
from ...engine.people.friends import HabitFinder, opening_luck
from ...engine.people.league import LEAST_SURPRISE, Rank
from ...engine.people.recap import MOST_PLAYERS, Recap
from ...engine.people.season import WEEK, Season, Tally
from ...engine.people.shares import Share, Skip, name_among
from ...engine.puzzles import date_of, puzzle_on
from ...engine.reading.answers import read_pairs
from ...engine.reading.chat.messages import tidy_name
from ...engine.reading.cleaning import quoted
from ...engine.reading.header import NUMBER, number
from ...engine.reading.logs import read_log, read_log_file
from ...wording import counted, joined
from ..model import Model
from ..storage.journal import Contents, Journal
from ..view.league import league_page
from .common.base import EVIDENT, Coach, Result, tool
from .common.chats import (
    ChatPath,
    GivenAnswers,
    KnownOpeners,
    ended_puzzle,
    find_answers,
    find_player,
    load_chat,
    local_path,
    named,
    own_games,
    read_openers,
    told_skipped,
)
from .common.pages import PagePath, write_page

_MONTH = 31  # the latest days: listed unless `since` asks for more, and read for openers
_STANDS_OUT = 0.01
_ORDINARY_LUCK = 0.25  # bits either way
_NO_LOG = {Skip.ARCHIVE, Skip.IN_ONE, Skip.NOT_OUT, Skip.NO_DATE}  # only a chat has these


class LeaguePlayer(Model):
    name: str
    games: int
    points: int  # 6 for a win in one, down to 1 for a win in six
    wins: int  # days won, alone or not
    streak: int  # puzzles solved in a row, up to the period's end
    average: float  # a lost game counts as 7
    adjusted: float  # the same, had everyone played on equally hard days
    margin: float  # luck moves `adjusted` by less than this 19 times in 20
    surprise: float  # the chance that strong, honest play would do as well or better
    regular: bool  # false for a visitor, who is listed after the regulars
    opening_luck: float | None  # at 1 their opener left half as many words as it usually does
    luck: Fact | None

    @classmethod
    def of(cls, rank: Rank, tally: Tally, streak: int, luck: float | None) -> "LeaguePlayer":
        return cls(
            name=rank.name,
            games=rank.games,
            points=tally.points,
            wins=tally.wins,
            streak=streak,
            average=round(rank.average, 2),
            adjusted=round(rank.adjusted, 2),
            margin=round(rank.margin, 2),
            surprise=float(f"{rank.surprise:.2g}"),
            regular=rank.regular,
            opening_luck=luck and round(luck, 2),
            luck=None if luck is None else _luck(luck),
        )

    def line(self) -> str:
        return (
            f"{named(self.name)}{'' if self.regular else ' (few games)'}: "
            f"{counted(self.games, 'game')}, {counted(self.points, 'point')}, "
            f"{counted(self.wins, 'day')} won, streak {self.streak}, average {self.average:.2f} "
            f"(adjusted {self.adjusted:.2f}), surprise {self.surprise:g}. {self.luck or ''}"
        ).strip()


class DayWon(Model):
    puzzle: int
    winners: list[str]  # none if nobody solved it


class League(Result):
    recap: Fact  # to paste into the chat
    since: int
    until: int
    verdict: Fact
    leader: str | None  # only where the lead is more than luck
    players: list[LeaguePlayer]  # by `adjusted`, with visitors last
    days: list[DayWon]
    page: str | None

    def lines(self) -> list[str]:
        won = (f"{d.puzzle} {joined(map(named, d.winners)) or 'nobody'}" for d in self.days[-WEEK:])
        return [
            f"Recap to paste:\n\n{self.recap}\n",
            f"For you, on puzzles {self.since} to {self.until}. {self.verdict}",
            *(player.line() for player in self.players),
            f"Latest winners: {'; '.join(won)}.",
            "A lost game counts as 7. Adjusted allows for how hard each one's days were. Surprise "
            "is the chance that strong, honest play does as well.",
            *([f"Page: {self.page}"] if self.page else []),
        ]


@tool("Compare friends' scores", "uses_files")
def compare_friends(
    coach: Coach,
    text: Annotated[str, "A pasted chat, or a log of scores."] = "",
    path: ChatPath = "",
    answers: GivenAnswers = "",
    player: Annotated[str, "Owns the scores with no name."] = "",
    since: Annotated[str, "A date or a puzzle number."] = "",
    until: Annotated[str, "A date or a puzzle number too.", EVIDENT] = "",
    openers: KnownOpeners = "",
    page: PagePath = "",
) -> League:
    """A group's league, from a chat, a log or else the journal: points, streaks, each day's
    winners, and a `recap` of the latest week (or from `since`) to paste into the chat.
    """
    pool, period = coach.lexicon.pool(), (_puzzle(since), _puzzle(until))
    games, saved, notes = _games(coach, text, path, player)
    season = Season(games, ended_puzzle(pool, games))
    days, everyone = _within(season, *period), season.scores(season.days)
    wanted = find_player(player, everyone) if player.strip() else None
    said = read_openers(openers, everyone, [wanted] if wanted else everyone, pool)
    known, trouble = find_answers(coach, (), read_pairs(answers), saved.known_answers)
    played = {day: known[day] for day in days if day in known and season.on(day)}
    table = league.standings(season.scores(days), league.difficulties(pool, played))
    shown = [one for at, one in enumerate(table) if at < MOST_PLAYERS or one.name == wanted]
    tallies = {one.name: one for one in season.tallies(days)}
    luck = _opening_luck(pool, season, days, known, said)

    today = season.ended + 1 if pool.own else puzzle_on(coach.today())
    week = days if until.strip() else season.settled(days, today)
    recap = Recap(season, week if since.strip() else week[-WEEK:], known, dated=not pool.own)
    if len(shown) < len(table):
        notes.append(Fact("league_cut", shown=MOST_PLAYERS, players=len(table)))
    if any(one.surprise < _STANDS_OUT for one in shown):
        notes.append(Fact("league_innocent", least=LEAST_SURPRISE))
    listed = [day for day in (days if since.strip() else days[-_MONTH:]) if season.on(day)]
    best = league.leader(table)
    return League(
        recap=recap.fact(),
        since=days[0],
        until=days[-1],
        verdict=_verdict(table, best),
        leader=best and best.name,
        players=[
            LeaguePlayer.of(
                one, tallies[one.name], season.streak(one.name, days[-1]), luck.get(one.name)
            )
            for one in shown
        ],
        days=[DayWon(puzzle=day, winners=season.winners(day)) for day in listed],
        page=write_page(page, league_page(recap, days)) if page.strip() else None,
        notes=[*notes, *trouble],
    )


def _puzzle(day: str) -> int | None:
    if match := re.fullmatch(f"#?({NUMBER})?", day.strip()):
        return number(match[1]) if match[1] else None
    with suppress(ValueError):
        return puzzle_on(date.fromisoformat(day.strip()))
    raise UnreadableError("period_unreadable", day=quoted(day))


def _within(season: Season, since: int | None, until: int | None) -> range:
    """From the first puzzle that was played in the period, to the last."""
    first, last = -1 if since is None else since, season.days[-1] if until is None else until
    if until is not None and first > last:
        raise UnreadableError("period_backwards")
    if not (days := [day for day in season.by_day if first <= day <= last]):
        first, last = season.days[0], season.days[-1]
        dates = date_of(first), date_of(last)
        raise UnreadableError("league_empty_period", first=first, last=last, dates=dates)
    return range(days[0], days[-1] + 1)


def _games(
    coach: Coach, text: str, path: str, player: str
) -> tuple[list[Share], Contents, list[Fact]]:
    """Everyone's games, the journal if they are from it, and notes on what was left out."""
    chat, saved = load_chat(coach, text, path, player), Contents()
    if chat is None:
        saved = Journal(coach.data).read() if coach.data else saved
        if not (games := _saved_games(saved, player)):
            raise UnreadableError("league_needs_chat")
        notes = []
    elif chat.shares or chat.bare or chat.mixed or _NO_LOG & chat.skipped.keys():
        games = [*chat.bare, *chat.shares]
        notes = told_skipped({why: n for why, n in chat.skipped.items() if why != Skip.NO_GRID})
    else:
        known = player, coach.lexicon.history()
        log = read_log_file(local_path(path), *known) if path.strip() else read_log(text, *known)
        games = [Share(game.player, game.puzzle, (), game.score) for game in log.games]
        notes = list(log.notes)
    if (unscored := sum(not game.score for game in games)) == len(games):
        mixed = chat and chat.mixed
        raise UnreadableError("chat_senders_mixed" if mixed else "league_no_scores", notes=notes)
    return games, saved, [*notes, *[Fact("league_unscored", count=unscored)] * bool(unscored)]


def _saved_games(saved: Contents, player: str) -> list[Share]:
    """The owner goes by `player`, or by the name that the same grids were saved under."""
    own, results = own_games(saved), saved.results()
    me = name_among(own, saved.shares)
    if player.strip() and not me:
        try:
            me = find_player(player, results)
        except UnreadableError:
            me = tidy_name(player)
    grids = {(game.player, game.puzzle): game for game in (*saved.shares, *own)}
    games = {
        (name or me, day): replace(
            grids.get((name, day), Share(name, day, ())), player=name or me, score=score
        )
        for name, scores in results.items()
        for day, score in scores.items()
    }
    return [*games.values()]


def _opening_luck(
    pool: Pool, season: Season, days: range, known: History, said: Mapping[str, str]
) -> dict[str, float | None]:
    """Over the period's latest month, for those whose opener is shared, given or worked out."""
    month = range(days.stop - _MONTH, min(days.stop, season.ended + 1))
    if not (shares := [game for game in season.games if game.patterns and game.puzzle in month]):
        return {}
    finder = HabitFinder(pool, shares, known, said)
    return {
        name: opening_luck(pool, (r for day, r in finder.first_rows(name).items() if day in days))
        for name in finder.shares
    }


def _luck(bits: float) -> Fact:
    if abs(bits) < _ORDINARY_LUCK:
        return Fact("opener_as_usual")
    return Fact("opener_lucky" if bits > 0 else "opener_unlucky", change=abs(2**-bits - 1))


def _verdict(table: list[Rank], best: Rank | None) -> Fact:
    if len(table) == 1:
        return Fact("league_of_one")
    return Fact("league_leader", name=named(best.name)) if best else Fact("league_open")
