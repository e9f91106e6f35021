"""import_game: from whatever the player has to a checked game string."""

from typing import Annotated

from ...engine.reading.typed.reader import read_game
from ...engine.reading.typed.settings import read_keyboard
from .common.base import EVIDENT, Coach, ModeChoice, PoolChoice, tool
from .common.board import Board
from .common.loading import check_draft, chosen


@tool("Read a game", "quick")
def import_game(
    coach: Coach,
    text: Annotated[str, "As 'crane:BYBBG' (B is gray), or a share."] = "",
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    puzzle: Annotated[int, "Its number.", EVIDENT] = -1,
    answer: Annotated[str, "If the player gave it. Colours bare words."] = "",
    greens: Annotated[str, "Placed letters: '_a___'."] = "",
    yellows: Annotated[str, "Each copy and where it is not: 'r25,e'."] = "",
    grays: Annotated[str, "Gray letters: 'st'.", EVIDENT] = "",
    used: Annotated[int, "Rows that these clues took."] = 0,
) -> Board:
    """Reads and checks a game, and returns its board, `game` string and any `problems`. Clues
    beside rows, without `used`, are checked as the on-screen keyboard. Spoils nothing.
    """
    given = chosen(mode=mode, pool=pool, answer=answer)
    given |= chosen(puzzle="" if puzzle == -1 else str(puzzle), used=str(used or ""))
    summary = {"greens": greens, "yellows": yellows, "grays": grays}
    summary = {key: letters for key, letters in summary.items() if letters.strip()}
    draft, keyboard = read_game(text, coach.lexicon, given), None
    if summary and draft.game.rows and not draft.game.summary:
        keyboard = read_keyboard(summary)
    elif summary:
        draft = read_game(text, coach.lexicon, given | summary)
    return Board.of(coach, check_draft(coach, draft, keyboard))
