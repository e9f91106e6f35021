"""show_board: the board page, in a chat that can show one."""

from typing import Annotated, Literal

from .common.base import EVIDENT, Coach, GameText, ModeChoice, PoolChoice, tool
from .common.board import Board
from .common.loading import check_text

Panel = Literal[
    "board", "review", "friends", "training", "practice", "drill", "plan", "what_if", "known",
    "strategies",
]  # fmt: skip


class ShownBoard(Board):
    panel: Panel


@tool("Show the board", "quick", "opens_page")
def show_board(
    coach: Coach,
    game: GameText = "",
    panel: Annotated[Panel, "The view to open on.", EVIDENT] = "board",
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
) -> ShownBoard:
    """Opens a board in the chat, to type or correct a game on, with hints, reviews, drills and a
    league. Spoilers wait behind a tap. A client that cannot show it gets the board as text.
    """
    return ShownBoard.of(coach, check_text(coach, game, mode, pool), panel=panel)
