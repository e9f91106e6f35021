"""read_picture: from a screenshot or a photo to a checked game string."""

import base64
import math
import re
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated

from ...engine.checking.problems import MISSING
from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.game import Game
from ...engine.reading.cleaning import read_word
from ...engine.reading.decoding import read_limited
from ...engine.reading.picture import MAX_BYTES, check_size
from ...engine.rules import Row
from ..model import Model
from .common.base import FILE, Coach, ModeChoice, tool
from .common.board import Board
from .common.loading import check_game

_MOST_DOUBTS = 8  # past this, the player is better asked for the whole board
_HOSTED_MEMORY = 120_000_000  # bytes to decode in: what a busy server has left of its 600 MB


class TileDoubt(Model):
    row: int  # from 1; 0 for the whole board
    tile: int  # from 1; 0 for the whole row
    message: str


class PictureBoard(Board):
    sure: bool
    doubts: list[TileDoubt]

    def lines(self) -> list[str]:
        verdict = "The reading is sure." if self.sure else "Not sure: check with the player."
        return [*super().lines(), verdict, *(f"Doubt: {doubt.message}" for doubt in self.doubts)]


@tool("Read a picture of a game", "bulky")
def read_picture(
    coach: Coach,
    path: Annotated[str, "A PNG, JPEG, WebP or HEIC file.", FILE] = "",
    data: Annotated[str, "The picture in base64, if it is not given as a file."] = "",
    words: Annotated[str, "Each row's word as you read it, top first, e.g. 'crane moist'."] = "",
    mode: ModeChoice = "auto",
) -> PictureBoard:
    """Reads one Wordle board or share grid from a screenshot or a photo, and returns what
    `import_game` does. With `words`, those letters are used and only the colours are read. When
    `sure` is false, ask the player about the `doubts` before giving advice. Spoils nothing.
    """
    from ...engine.reading.picture.reader import read  # Pillow and SciPy are slow to import

    if path and data:
        raise UnreadableError("Give the picture once: as a file's `path`, or as base64 `data`.")
    if not (path or data):  # a hosted server has no `path`, so its callers must not hear of one
        raise UnreadableError(
            "No picture was given. Send it as base64 `data`, or type its rows into import_game."
        )
    pool = coach.lexicon.pool()
    given = [_word(word, pool.alphabet) for word in re.findall(r"[^\s,;/]+", words)]
    picture = (
        read_limited(Path(path), MAX_BYTES, Fact("crop_it")) if path else _decoded(data)
    )
    reading = read(picture, pool, given, math.inf if coach.data else _HOSTED_MEMORY)
    rows = tuple(Row(row.word or MISSING, row.pattern) for row in reading.rows)
    game = Game(rows, None if mode == "auto" else mode, puzzle=reading.puzzle)
    doubts = [TileDoubt(**doubt._asdict()) for doubt in reading.doubts]
    if len(doubts) > _MOST_DOUBTS:
        message = "Much of the picture is unclear. Ask for a sharper one, or for the rows typed."
        doubts = [TileDoubt(row=0, tile=0, message=message), *doubts[: _MOST_DOUBTS - 1]]
    if not (given or pool.alphabet.isascii()) and any(row.word for row in reading.rows):
        message = "Only A to Z are read from a picture. Check the words, or give them as `words`."
        doubts.append(TileDoubt(row=0, tile=0, message=message))
    own = {"pending": reading.pending, "shared": reading.letterless, "doubts": doubts}
    return PictureBoard.of(coach, check_game(coach, game), sure=not doubts, **own)


def _word(text: str, alphabet: str) -> str:
    if not set(word := read_word(text, "words")) <= {*ascii_lowercase, *alphabet}:
        raise UnreadableError("`words` takes a five-letter word for each row, e.g. 'crane moist'.")
    return word


def _decoded(data: str) -> bytes:
    """Base64 in either alphabet, wrapped or not, alone or in a `data:` URL."""
    check_size(len(data) // 2)  # before any copy is made; the exact size is checked later
    text = "".join(re.sub(r"^\s*data:[^,]{0,100},", "", data).split()).rstrip("=")
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)
    except ValueError:
        raise UnreadableError(
            "`data` is not whole, valid base64. Encode the picture's whole file again."
        ) from None
