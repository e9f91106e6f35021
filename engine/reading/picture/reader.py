"""From a picture's bytes to the one game that it shows."""

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from ...errors import UnreadableError
from ...lexicon import Pool
from .blobs import find_blobs
from .board import SeenBoard, find_boards
from .caption import read_puzzle
from .decode import decode, decode_grid, decode_typed, spell
from .lattice import Lattice, find_lattices
from .load import load
from .result import Reading, doubt
from .tiles import Tiling

# The sizes, in pixels, at which tiles are looked for, until a reading is sure. The first suits
# most pictures; the others are for small tiles, for blur and moiré, and for a far-off screen.
_SIZES = (450_000, 1_500_000, 130_000, 4_000_000)
_NO_BOARD, _WORDLESS, _GRID, _GAME = range(4)  # of several finds, the highest is read
_MOST_ZOOM = 2.0
_LEGIBLE = 0.3  # marks that look less like letters than this are something else
_UPRIGHT = 0.75  # a board less legible than this may be on its side or upside down
_ONE_AT_A_TIME = threading.Lock()  # a small file can unpack to hundreds of megabytes


class _Find(NamedTuple):
    board: SeenBoard
    reading: Reading
    standing: int
    known: int  # rows that show an accepted word


def read(data: bytes, pool: Pool, words: Sequence[str] = (), hosted: bool = False) -> Reading:
    """The game in a picture. `words`, one for each row, are trusted over the letters seen."""
    with _ONE_AT_A_TIME:
        return read_image(load(data, hosted), pool, words)


def read_image(picture: Image.Image, pool: Pool, words: Sequence[str] = ()) -> Reading:
    finds: list[_Find] = []
    for tries, boards in enumerate(_searches(picture)):
        finds += [find for board in boards if (find := _find(board, pool)).standing]
        best = max(finds, key=_merit, default=None)
        # A share grid or an empty board may stand beside a game with smaller tiles.
        if best and best.reading.sure and (best.standing == _GAME or tries):
            break
    if not finds:
        raise UnreadableError("picture_no_board")
    board, reading, *_ = best = max(finds, key=_merit)
    if any(_are_two_games(best, other) for other in finds):
        raise UnreadableError("picture_two_boards")
    if reading.letterless:
        reading = replace(reading, puzzle=read_puzzle(board.tiling, board.rows[0]))
    return _with_words(board, reading, pool, words) if words else reading


def _searches(picture: Image.Image) -> Iterator[list[SeenBoard]]:
    """The boards found at each size in turn."""
    gray, tried = picture.convert("L"), [math.inf]
    for size in _SIZES:
        zoom = min(math.sqrt(size / (gray.width * gray.height)), _MOST_ZOOM)
        shape = round(gray.width * zoom), round(gray.height * zoom)
        if min(shape) < 12 or any(1 / 1.3 < other / zoom < 1.3 for other in tried):
            continue
        tried.append(zoom)
        blobs = find_blobs(gray.resize(shape, Image.Resampling.BICUBIC, reducing_gap=2))
        stretch = gray.width / shape[0], gray.height / shape[1]
        lattices = [lattice.scaled(*stretch) for lattice in find_lattices(blobs)]
        yield [board for lattice in lattices for board in _upright(picture, lattice)]


def _upright(picture: Image.Image, lattice: Lattice) -> list[SeenBoard]:
    """A lattice's boards, turned whichever way makes their letters legible."""
    best: list[SeenBoard] = []
    clearest = 0.0
    for turns in range(4):
        tilings = [Tiling(picture, part) for part in lattice.five_wide()]
        boards = [board for tiling in tilings for board in find_boards(tiling)]
        boards = [b for b in boards if _is_legible(b, turned=turns > 0)]
        legibility = max((board.legibility for board in boards), default=0)
        if not turns or legibility > clearest + 0.1:
            best, clearest = boards, legibility
        if clearest > _UPRIGHT or (best and not clearest):
            break
        lattice = lattice.quarter_turned()
    return best


def _is_legible(board: SeenBoard, turned: bool) -> bool:
    if turned:  # with no played row to check them, upturned marks such as "?" pass for letters
        return board.legibility > _UPRIGHT and len(board.colours) > 0
    return board.legibility > _LEGIBLE or not board.legibility


def _find(board: SeenBoard, pool: Pool) -> _Find:
    reading = _reading(board, pool)
    known = sum(
        row.word in pool and sum(map(str.__eq__, row.word, spell(seen))) >= 3
        for row, seen in zip(reading.rows, board.letters, strict=True)
    )
    return _Find(board, reading, _standing(board, reading, known), known)


def _reading(board: SeenBoard, pool: Pool) -> Reading:
    if board.letterless:
        rows, doubts = decode_grid(board.colours)
        return Reading(rows, doubts=(*board.doubts, *doubts))
    rows, doubts = decode(pool, board.letters, board.colours)
    pending, unclear = decode_typed(board.typed, len(rows))
    return Reading(rows, pending, doubts=(*board.doubts, *doubts, *unclear))


def _standing(board: SeenBoard, reading: Reading, known: int) -> int:
    """The kind of board. Letters that spell nothing, with no green or empty row, are no Wordle."""
    if reading.letterless:
        return _GRID
    if 2 * known >= max(1, len(reading.rows)):
        return _GAME
    tiles, played = "".join(row.pattern for row in reading.rows), len(reading.rows)
    coloured = "G" in tiles or ("Y" in tiles and played < len(board.rows))
    return _WORDLESS if coloured or played <= len(board.rows) / 3 else _NO_BOARD


def _merit(find: _Find) -> tuple[int, int, int]:
    rows = len(find.reading.rows) if find.reading.letterless else find.known
    return find.standing, rows, -len(find.reading.doubts)


def _are_two_games(one: _Find, other: _Find) -> bool:
    """Whether two finds are of a kind, in different places, and with different rows."""
    rivals = one.standing == other.standing >= _GRID and one.reading.rows != other.reading.rows
    # The rims of tiny share tiles can pass for a word, so a rival needs more than a stray one.
    credible = other.reading.letterless or 2 * other.known > len(other.reading.rows)
    return rivals and credible and not one.board.overlaps(other.board)


def _with_words(board: SeenBoard, seen: Reading, pool: Pool, words: Sequence[str]) -> Reading:
    """The caller's letters on the picture's colours. A last word past the played rows is typed."""
    count = len(seen.rows)
    if not count <= len(words) <= count + 1:
        raise UnreadableError("picture_against_words", words=len(words), rows=count)
    rows, doubts = decode(pool, board.letters, board.colours, words[:count])
    if len(words) == count:
        pending, unclear = decode_typed(board.typed, count)
    else:
        unseen = doubt("row_not_in_picture", row=len(words), word=words[-1])
        pending, unclear = words[-1], [] if seen.pending else [unseen]
    return replace(seen, rows=rows, pending=pending, doubts=(*board.doubts, *doubts, *unclear))
