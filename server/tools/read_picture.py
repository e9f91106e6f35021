"""read_picture: from a screenshot or a photo to a checked game string."""

import base64
import re
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated

from ...engine.checking.problems import MISSING, About, Problem
from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.game import Game
from ...engine.reading.cleaning import read_word
from ...engine.reading.decoding import read_limited
from ...engine.reading.picture import CROP_IT, MAX_BYTES, check_size
from ...engine.rules import Row
from ..model import Model
from .common.base import FILE, Coach, ModeChoice, tool
from .common.board import Board
from .common.loading import check_game

_MOST_DOUBTS = 8  # past this, the player is better asked for the whole board


class TileDoubt(Model):
    row: int  # from 1; 0 for the whole board
    tile: int  # from 1; 0 for the whole row
    message: Fact
    about: About


class PictureBoard(Board):
    sure: bool
    doubts: list[TileDoubt]

    def lines(self) -> list[str]:
        verdict = "The reading is sure." if self.sure else "Not sure: check with the player."
        return [*super().lines(), verdict, *(f"Doubt: {doubt.message}" for doubt in self.doubts)]


@tool("Read a picture of a game", "bulky")
def read_picture(
    coach: Coach,
    path: Annotated[str, "The picture's file.", FILE] = "",
    data: Annotated[str, "Or the picture in base64."] = "",
    words: Annotated[str, "Each row's word as you read it: 'crane moist'."] = "",
    mode: ModeChoice = "auto",
) -> PictureBoard:
    """Reads a board or a share grid from a screenshot or photo, as `import_game` does from text.
    If `sure` is false, ask the player about the `doubts` first. Spoils nothing.
    """
    from ...engine.reading.picture.reader import read  # Pillow and SciPy are slow to import

    if bool(path) == bool(data):
        raise UnreadableError("picture_given_twice" if path else "picture_not_given")
    pool = coach.lexicon.pool()
    given = [_word(word, pool.alphabet) for word in re.findall(r"[^\s,;/]+", words)]
    picture = read_limited(Path(path), MAX_BYTES, CROP_IT) if path else _decoded(data)
    reading = read(picture, pool, given, hosted=not coach.data)
    rows = tuple(Row(row.word or MISSING, row.pattern) for row in reading.rows)
    game = Game(rows, None if mode == "auto" else mode, puzzle=reading.puzzle)
    doubts = [*reading.doubts]
    if len(doubts) > _MOST_DOUBTS:
        doubts = [Problem(0, Fact("picture_unclear")), *doubts[: _MOST_DOUBTS - 1]]
    if not (given or pool.alphabet.isascii()) and any(row.word for row in reading.rows):
        doubts.append(Problem(0, Fact("picture_only_a_to_z"), about="word"))
    return PictureBoard.of(
        coach,
        check_game(coach, game),
        pending=reading.pending,
        shared=reading.letterless,
        sure=not doubts,
        doubts=[
            TileDoubt(row=d.row, tile=d.tile, message=d.message, about=d.about) for d in doubts
        ],
    )


def _word(text: str, alphabet: str) -> str:
    if not set(word := read_word(text, "words")) <= {*ascii_lowercase, *alphabet}:
        raise UnreadableError("not_a_word", name="words", text="")
    return word


def _decoded(data: str) -> bytes:
    """Base64 in either alphabet, wrapped or not, alone or in a `data:` URL."""
    check_size(len(data) // 2)  # before any copy is made; the exact size is checked later
    text = "".join(re.sub(r"^\s*data:[^,]{0,100},", "", data).split()).rstrip("=")
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)
    except ValueError:
        raise UnreadableError("picture_not_base64") from None
