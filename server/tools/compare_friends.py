"""compare_friends: who in a chat, or in a log of scores, is best."""

from collections import defaultdict
from typing import Annotated

from ...engine.errors import UnreadableError
from ...engine.people import league
from ...engine.people.league import LEAST_SURPRISE, Scores, Standing
from ...engine.people.shares import Skip
from ...engine.reading.answers import read_pairs
from ...engine.reading.logs import read_log, read_log_file
from ...wording import counted
from ..model import Model
from .common.base import FILE, Coach, Result, tool
from .common.chats import (
    MIXED,
    Answers,
    find_player,
    load_chat,
    local_path,
    named,
    past_answers,
    told_skipped,
)

_PLAYERS = 20
_STANDS_OUT = 0.01
_INNOCENT = (
    "Scores that strong play seldom matches prove nothing. Sharing only the good days, playing "
    "with someone else, using a word list, seeing the others' grids first and luck all give them."
)


class Rival(Model):
    name: str
    games: int
    average: float  # a lost game counts as 7
    adjusted: float  # the same, had everyone played on equally hard days
    margin: float  # luck moves `adjusted` by less than this 19 times in 20
    surprise: float  # the chance that strong, honest play would do as well or better

    @classmethod
    def of(cls, standing: Standing) -> "Rival":
        return cls(
            name=standing.name,
            games=standing.games,
            average=round(standing.average, 2),
            adjusted=round(standing.adjusted, 2),
            margin=round(standing.margin, 2),
            surprise=float(f"{standing.surprise:.2g}"),
        )

    def line(self) -> str:
        return (
            f"{named(self.name)}: {counted(self.games, 'game')}, average {self.average:.2f}, "
            f"adjusted {self.adjusted:.2f} ± {self.margin:.2f}. "
            f"Strong, honest play does as well {_how_often(self.surprise)}."
        )


class League(Result):
    players: list[Rival]  # best first
    leader: str | None  # only where the lead is more than luck

    def lines(self) -> list[str]:
        return [
            self._verdict(),
            *(player.line() for player in self.players),
            "A lost game counts as 7. Adjusted allows for how hard each one's days were, and ± for "
            "luck.",
        ]

    def _verdict(self) -> str:
        if self.leader is not None:
            return f"{named(self.leader)} is best, by more than luck explains."
        if len(self.players) == 1:
            return "There is only one player, so nobody to compare with."
        return "Nobody is clearly best: luck could explain who is first."


def _how_often(chance: float) -> str:
    if chance <= LEAST_SURPRISE:
        return "less than once in a million"
    if chance < _STANDS_OUT:
        return f"about once in {float(f'{1 / chance:.2g}'):,.0f}"
    return "almost always" if chance > 0.99 else f"{chance:.0%} of the time"


@tool("Compare friends' scores", "uses_files")
def compare_friends(
    coach: Coach,
    text: Annotated[str, "A pasted chat, or a log of dates, names and scores."] = "",
    path: Annotated[str, "A chat export or a log on this computer.", FILE] = "",
    answers: Answers = "",
    player: Annotated[str, "Owns the scores that have no name, and is always listed."] = "",
) -> League:
    """Ranks the players in a group chat or a log of scores, best first: each one's average, the
    same adjusted for how hard their days were, a margin for luck, and `surprise`, the chance that
    strong, honest play would do as well. `leader` is null unless the lead is more than luck. Needs
    no answers, names none and saves nothing.
    """
    given = read_pairs(answers)
    players, notes = _scores(coach, text, path, player)
    wanted = find_player(player, players) if player.strip() else None
    past, trouble = past_answers(coach)
    played = {day for scores in players.values() for day in scores}
    known = {day: word for day, word in {**past, **given}.items() if day in played}
    table = league.standings(players, league.difficulties(coach.lexicon.pool(), known))
    shown = [one for place, one in enumerate(table) if place < _PLAYERS or one.name == wanted]
    if len(shown) < len(table):
        notes.append(f"These are the first {_PLAYERS} of {len(table):,}; `player` adds another.")
    if any(one.surprise < _STANDS_OUT for one in shown):
        notes.append(_INNOCENT)
    best = league.leader(table)
    return League(
        players=[*map(Rival.of, shown)], leader=best and best.name, notes=[*notes, *trouble]
    )


def _scores(coach: Coach, text: str, path: str, player: str) -> tuple[dict[str, Scores], list[str]]:
    """Everyone's scores, and notes on what was left out."""
    chat = load_chat(coach, text, path, player)
    if chat is None:
        raise UnreadableError("Paste a chat, or a log of scores, as `text`.")
    if chat.shares or chat.bare or chat.mixed:
        games = [(s.player, s.puzzle, s.score) for s in (*chat.bare, *chat.shares)]
        skipped = {why: count for why, count in chat.skipped.items() if why != Skip.NO_GRID.value}
        notes = told_skipped(skipped)
    else:
        log = read_log_file(local_path(path), player) if path.strip() else read_log(text, player)
        games, notes = [(g.player, g.puzzle, g.score) for g in log.games], list(log.notes)
    players: dict[str, dict[int, int]] = defaultdict(dict)
    for name, puzzle, score in games:
        if score:
            players[name][puzzle] = score
    if unscored := sum(not score for _, _, score in games):
        notes.append(f"Left out for having no score: {counted(unscored, 'game')}.")
    if not players:
        raise UnreadableError(MIXED if chat.mixed else "These games have no scores to compare.")
    return dict(players), notes
