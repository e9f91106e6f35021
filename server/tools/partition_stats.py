"""partition_stats: what if these words were played?"""

from dataclasses import replace
from typing import Annotated

from ...engine.coaching.spoilers import Spoilers
from ...engine.coaching.what_ifs import considered
from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.game import Game
from ...engine.position import Position
from ...engine.reading.typed.reader import read_row
from ...engine.rules import Row
from ...engine.values import Budget, Goal
from ...wording import counted, listed
from .common import guesses as named
from .common.asking import RowNumber, known_answer, position_at
from .common.base import (
    Coach,
    GameResult,
    GameText,
    GoalChoice,
    ModeChoice,
    PoolChoice,
    Reveal,
    Seconds,
    echo,
    tool,
)
from .common.loading import load_game
from .common.outlook import Valued, valued

_SHOWN = 50


class GroupStats(Valued):
    """The position after a guess gets some colours."""

    game: str
    likely_count: int
    words: list[str]


class Partition(named.Considering, GameResult):
    likely_count: int
    group: GroupStats | None

    def lines(self) -> list[str]:
        lines = [f"From {counted(self.likely_count, 'likely word')}:"]
        lines += [*(each.line() for each in self.guesses), *self.remarks()]
        if group := self.group:
            lines.append(
                f"After `{group.game}`: {counted(group.likely_count, 'likely word')} "
                f"({listed(group.words)}); {group.outlook()}."
            )
        return lines


@tool("Compare guesses")
def partition_stats(
    coach: Coach,
    game: GameText = "",
    guesses: Annotated[str, "Up to five, spaced. 'adieu+story' is a fixed pair."] = "",
    row: RowNumber = 0,
    outcome: Annotated[str, "Colours for one guess, to see what follows."] = "",
    reveal: Reveal = False,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
) -> Partition:
    """Rates the player's words: how each splits the words left, and what it loses to best play.
    An empty game rates openers. Answers `gives_away` where a rating would confirm the answer.
    """
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    position, spoilers = position_at(coach, played, row), Spoilers(played, reveal)
    if not (moves := named.read_moves(guesses)):
        raise UnreadableError("no_guesses_named")
    step = _step(coach, moves, outcome) if outcome.strip() else None
    hidden = spoilers.hides_outcome(position)
    group = _group(coach, played, position, step, goal, budget) if step and not hidden else None
    told = considered(position, moves, spoilers, coach.lexicon, coach.advisor, goal, budget)
    if step and hidden and not told.withheld:
        told = replace(told, withheld=Fact("outcome_withheld"))
    return Partition(
        **echo(played),
        **named.guesses(told, position, played, known_answer(coach, played)),
        likely_count=len(position.likely),
        group=group,
        notes=[*notes, *told.notes],
    )


def _step(coach: Coach, moves: list[list[str]], outcome: str) -> Row:
    if len(moves) > 1 or len(moves[0]) > 1:
        raise UnreadableError("outcome_of_one_word")
    return read_row(moves[0][0], outcome, "`outcome`", coach.lexicon)


def _group(
    coach: Coach, game: Game, position: Position, step: Row, goal: Goal, budget: Budget
) -> GroupStats:
    """The position after `step`, valued quickly so that most of the time is left for the move."""
    after = position.after(step)
    if not len(after.candidates):
        raise UnreadableError("outcome_impossible", row=str(step))
    return GroupStats(
        **valued(coach.advisor.outlook(after, goal, budget.share(0.3)), game),
        game=str(replace(game, rows=after.rows, practice="")),
        likely_count=len(after.likely),
        words=Spoilers(game, reveal=True).words(after.pool, after.words)[:_SHOWN],
    )
