"""get_hint: help in steps, each giving away a little more."""

from typing import Annotated

from ...engine.coaching.hints import hint
from .common.asking import position_at
from .common.base import (
    Coach,
    GameResult,
    GameText,
    GoalChoice,
    ModeChoice,
    PoolChoice,
    Seconds,
    echo,
    tool,
)
from .common.hinting import Hinted, KindChoice, hinted
from .common.loading import load_game


class Hint(Hinted, GameResult):
    def lines(self) -> list[str]:
        return self.hint_lines()


@tool("Give a hint", "covered")
def get_hint(
    coach: Coach,
    game: GameText = "",
    level: Annotated[int, "From 1, the gentlest."] = 1,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
    kind: KindChoice = "ladder",
) -> Hint:
    """Gives one step of help, and says what the next would give away."""
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    advised = played.for_advice(position_at(coach, played), coach.lexicon)
    given = hint(advised, kind, level, coach.advisor, goal, budget)
    return Hint(**echo(played), **hinted(given), notes=notes + given.notes)
