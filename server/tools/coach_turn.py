"""coach_turn: all that a turn of coaching needs, in one call."""

from typing import Annotated

from ...engine.coaching.turn import turn
from ...engine.facts import Fact
from .common.base import EVIDENT, Coach, ModeChoice, PoolChoice, Seconds, tool
from .common.board import Board
from .common.guesses import Considering, guesses, read_moves
from .common.hinting import Hinted, KindChoice, hinted
from .common.loading import check_text
from .common.standing import GAME_OVER, Counted, counts


class TurnBoard(Hinted, Considering, Board):
    # Those of Counted. They are None until the board's `problems` are settled.
    likely_count: int | None = None
    accepted_count: int | None = None
    certain: bool | None = None
    widened: bool | None = None
    people_more: float | None = None
    people_win_chance: float | None = None
    expected_more: float | None = None
    win_chance: float | None = None
    best_win_chance: float | None = None
    lower_bound: float | None = None
    exact: bool | None = None
    cut_short: bool | None = None

    trapped: bool = False
    warning: Fact | None = None


class CountedTurn(Counted, TurnBoard):
    def lines(self) -> list[str]:
        return [
            *super().lines(),
            *self.count_lines(),
            *(self.outlook_lines() if self.status == "playing" else [GAME_OVER]),
            *([str(self.warning)] if self.warning else []),
            *(each.brief() for each in self.guesses),
            *self.remarks(),
            *self.hint_lines(),
        ]


@tool("Coach a turn")
def coach_turn(
    coach: Coach,
    text: Annotated[str, "Rows as 'crane:BYBBG' (B is gray), or a share. No prose."] = "",
    considering: Annotated[str, "Words to rate.", EVIDENT] = "",
    hint: Annotated[int, "The level, from 1."] = 0,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    seconds: Seconds = 2,
    hint_kind: KindChoice = "ladder",
) -> TurnBoard:
    """Start here for a game in play. Says how it stands, warns of a trap, rates words and gives
    the hint asked for, spoiling nothing else. A bad board comes back with `problems`.
    """
    budget = coach.budget(seconds)
    checked, moves = check_text(coach, text, mode, pool), read_moves(considering)
    if not checked.sound:
        return TurnBoard.of(coach, checked)
    game, level = checked.game, hint or int(hint_kind != "ladder")
    made = turn(game, coach.lexicon, moves, hint_kind, level, coach.advisor, budget)
    position, told = made.standing.position, made.considered
    return CountedTurn.of(
        coach,
        checked,
        **counts(made.standing, game),
        **guesses(told, position, game, "") if told else {},
        **hinted(made.help) if made.help else {},
        trapped=made.warning is not None,
        warning=made.warning,
        notes=[*checked.notes, *made.notes],
    )
