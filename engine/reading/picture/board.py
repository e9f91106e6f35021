"""Which rows of a lattice make a board, and which of them are played, typed or empty."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from string import ascii_lowercase

import numpy as np

from ...checking.problems import Problem
from ...rules import LENGTH, ROWS
from .colours import CLASSES, read_colours
from .fragments import match_fragment
from .glyphs import LOWER, UPPER, classify
from .pixels import Labels, Reals, distance, log_shares
from .result import doubt
from .tiles import Tile, Tiling

TileRow = Sequence[Tile]

_TALLEST = 13  # rows; clones with several boards allow that many guesses
_SAME, _OTHER = 12, 24  # of 255: two colours are the same below one and differ above the other
_BLURRED = 60  # of 255: how far blur takes the gap between tiles from the page's colour
_SMALL = 8  # pixels of a tile's 40: the game's own letters are about 15 high
_GLIMPSE = 1.0  # the most log probability that the network decides on a covered letter
_MISREAD = 1e-5  # the least chance left for any letter, however clear another looks
_I, _L = map(ascii_lowercase.index, "il")  # "I" and "l" are one shape in most fonts
_GREEN = CLASSES.index("G")


@dataclass(frozen=True, eq=False)
class SeenBoard:
    """What the tiles show, each taken alone."""

    tiling: Tiling
    rows: Sequence[int]  # of the lattice
    colours: Reals  # log probabilities: played rows by five tiles by CLASSES
    letters: Reals  # the same, by a-z
    typed: Reals  # log probabilities: typed letters by a-z
    legibility: float  # the mean chance that a mark is the letter it seems
    doubts: tuple[Problem, ...]

    @property
    def letterless(self) -> bool:
        return len(self.colours) > 0 and not self.legibility

    def overlaps(self, other: "SeenBoard") -> bool:
        gaps = np.linalg.norm(self._centres()[:, None] - other._centres(), axis=2)
        return bool(gaps.min() < 0.7 * self.tiling.lattice.pitch)

    def _centres(self) -> Reals:
        cells = [(column, row) for row in self.rows for column in range(LENGTH)]
        return self.tiling.lattice.place(np.array(cells, float))


def find_boards(tiling: Tiling) -> Iterator[SeenBoard]:
    """Two runs of rows are one share grid if a blank line parts them before its end."""
    runs = [*_runs(tiling)]
    for upper, lower in pairwise(runs):
        parted = lower[0] - upper[-1] == 2 and len(upper) + len(lower) <= ROWS
        board = _board_of(tiling, [*upper, *lower]) if parted else None
        if board and board.letterless and len(board.colours) > len(upper):
            yield replace(board, doubts=(doubt("gap_in_board", row=len(upper)), *board.doubts))
            return
    yield from filter(None, (_board_of(tiling, rows) for rows in runs))


def _board_of(tiling: Tiling, rows: Sequence[int]) -> SeenBoard | None:
    lines = [[tiling[column, row] for column in range(LENGTH)] for row in rows]
    wider = any(sum(tiling[c, r].boxed for r in rows) > 0.7 * len(rows) for c in (-1, LENGTH))
    plain = np.mean([tile.even and tile.edged for line in lines for tile in line])
    if plain < 0.5 or wider or len(rows) > _TALLEST:
        return None
    return _small_print(tiling, rows, lines) or _board(tiling, rows, lines)


def _board(tiling: Tiling, rows: Sequence[int], lines: Sequence[TileRow]) -> SeenBoard | None:
    return (_played if any(map(_is_lettered, lines)) else _letterless)(tiling, rows, lines)


def _small_print(tiling: Tiling, rows: Sequence[int], lines: Sequence[TileRow]) -> SeenBoard | None:
    """A board whose letters are tiny for their tiles, which would pass for a share grid."""
    heights = [tile.mark.height for line in lines for tile in line if tile.mark.height]
    if len(heights) < LENGTH or np.median(heights) >= _SMALL:
        return None
    board = _board(tiling, rows, [[tiling.magnified((c, r)) for c in range(LENGTH)] for r in rows])
    return board if board and board.legibility > 0.5 else None


def _runs(tiling: Tiling) -> Iterator[range]:
    """Unbroken runs of rows. The pixels are asked about rows whose blobs were missed."""
    cells = tiling.lattice.cells

    def is_row(row: int) -> bool:
        tiles = sum((c, row) in cells or tiling[c, row].edged for c in range(LENGTH))
        ends = tiling[0, row], tiling[LENGTH - 1, row]  # all that a wide toast leaves
        found = tiles >= 3 or all(_shows_letter(tile) and tile.footed for tile in ends)
        return found and not (tiling[-1, row].boxed and tiling[LENGTH, row].boxed)

    first, last = min(row for _, row in cells), max(row for _, row in cells)
    first -= len(list(takewhile(is_row, range(first - 1, first - ROWS, -1))))
    # Past a whole board lies the keyboard, whose keys can line up with the columns.
    lacking = ROWS - sum(map(is_row, range(first, last + 1)))
    last += len(list(takewhile(is_row, range(last + 1, last + 1 + lacking))))
    for found, group in groupby(range(first, last + 1), is_row):
        rows = list(group)
        if found and sum(row in rows for _, row in cells) >= LENGTH - 1:
            yield range(rows[0], rows[-1] + 1)


def _shows_letter(tile: Tile) -> bool:
    return tile.mark.glyph is not None and not tile.mark.covered


def _is_lettered(line: TileRow) -> bool:
    return sum(map(_shows_letter, line)) >= 2


def _page(tiling: Tiling, lines: Sequence[TileRow]) -> Reals:
    """The colour behind some rows: from beside them, or in a tight crop from between tiles."""
    beside = [c for line in lines for c in line[0].beside(False) + line[-1].beside(True)]
    gap = 1 / tiling.lattice.extent[0] - 1
    between = np.median([tile.corner(gap) for line in lines for tile in line[:-1]], axis=0)
    # Blur mixes a thin gap with its tiles; but a panel or a desk may lie beside the board.
    beside = [colour for colour in beside if distance(colour, between) < _BLURRED]
    if len(beside) == 2:
        return min(beside, key=lambda colour: float(distance(colour, between)))
    return np.median(beside, axis=0) if beside else between


def _fill(tiles: TileRow) -> Reals:
    return np.median([tile.fill for tile in tiles], axis=0)


def _grays(lines: Sequence[TileRow], classes: Labels) -> list[Tile]:
    return [
        tile for i, line in enumerate(lines) for j, tile in enumerate(line) if not classes[i, j]
    ]


def _colours(tiling: Tiling, lines: Sequence[TileRow]) -> tuple[Reals, list[Problem]]:
    if not lines:
        return np.empty((0, LENGTH, len(CLASSES))), []
    scores, familiar, strays = read_colours(
        [t for line in lines for t in line], _page(tiling, lines)
    )
    doubts = [doubt("colour_stray", "colours", i // LENGTH + 1, i % LENGTH + 1) for i in strays]
    if not familiar:
        doubts.append(doubt("colours_unusual", "colours"))
    return scores.reshape(len(lines), LENGTH, -1), doubts


def _letterless(tiling: Tiling, rows: Sequence[int], lines: Sequence[TileRow]) -> SeenBoard | None:
    """A share grid, or a board with nothing played."""
    if sum(tile.even and not tile.mark.covered for line in lines for tile in line) < 4 * len(lines):
        return None
    classes = _colours(tiling, lines)[0].argmax(2)
    if (
        not classes.any()
        or np.ptp([_fill([t]) for line in lines for t in line], axis=0).max() < _SAME
    ):
        return _barely_begun(tiling, rows, lines)
    wins = np.flatnonzero((classes == _GREEN).all(1))
    count = int(wins[0]) + 1 if len(wins) else len(lines)
    if classes[count:].any() or count > ROWS or (count == 1 and not len(wins)):
        return None
    colours, doubts = _colours(tiling, lines[:count])
    if count == 1 or (not len(wins) and (count < ROWS or not classes[-1].any())):
        doubts.append(doubt("grid_unfinished"))
    doubts += _missed_rows(tiling, rows, lines[:count], below=False)
    return SeenBoard(tiling, rows, colours, _unknown(count, LENGTH), _unknown(0), 0, tuple(doubts))


def _barely_begun(
    tiling: Tiling, rows: Sequence[int], lines: Sequence[TileRow]
) -> SeenBoard | None:
    """A board with no row played and at most one letter typed."""
    if not ROWS - 1 <= len(lines) <= ROWS:
        return None
    typed, _ = _letters(_typed(lines[0]))
    doubts = _missed_rows(tiling, rows, [], below=False)
    colours = np.empty((0, LENGTH, len(CLASSES)))
    return SeenBoard(tiling, rows, colours, _unknown(0, LENGTH), typed, 0, tuple(doubts))


def _played(tiling: Tiling, rows: Sequence[int], lines: Sequence[TileRow]) -> SeenBoard | None:
    """A board with letters: played rows, then perhaps a typed one, then empty ones."""
    count = next(i for i, line in enumerate(lines) if _is_lettered(line)) + 1
    while count < len(lines) and (
        _is_lettered(lines[count]) or _is_cut_off(tiling, lines[count], lines[:count])
    ):
        count += 1
    played, rest = list(lines[:count]), lines[count:]
    submitted, doubts = _is_submitted(tiling, played, rest)
    typed = _typed(rest[0] if rest else []) if submitted else _typed(played.pop())
    if _has_empty_tiles(tiling, played, rest):  # words of other lengths: some other game
        return None
    colours, unclear = _colours(tiling, played)
    won = bool((colours[-1:].argmax(2) == _GREEN).all())
    if won and played:  # nothing is typed after a win: that is confetti, or a dialog
        typed = []
    unturned = _unturned(tiling, played, colours)
    if len(lines) == 1 and (unturned or not submitted):  # an example in "How to play", or keys
        return None
    if any(map(_is_lettered, rest[: ROWS - count])):
        doubts.append(doubt("letters_below_empty_row"))
    tiles = [tile for line in played for tile in line]
    letters, legibility = _letters(tiles + typed)
    doubts += (
        unclear
        + unturned
        + _missed_rows(tiling, rows, played, below=submitted and not rest and not won)
    )
    return SeenBoard(
        tiling,
        rows,
        colours,
        letters[: len(tiles)].reshape(-1, LENGTH, len(ascii_lowercase)),
        letters[len(tiles) :],
        legibility,
        tuple(doubts),
    )


def _has_empty_tiles(tiling: Tiling, played: Sequence[TileRow], rest: Sequence[TileRow]) -> bool:
    bare = [t for line in played for t in line if not (t.mark.height or t.mark.covered) and t.boxed]
    return any(distance(_blanks(tiling, played, rest), tile.fill).min() < _SAME for tile in bare)


def _blanks(tiling: Tiling, played: Sequence[TileRow], rest: Sequence[TileRow]) -> Reals:
    """The colours that an empty tile may have: the page's, and the next row's."""
    return np.array([_page(tiling, played[-1:]), *map(_fill, rest[:1])])


def _typed(line: TileRow) -> list[Tile]:
    marked = [i for i, tile in enumerate(line) if tile.mark.glyph is not None]
    return list(line[: max(marked, default=-1) + 1])


def _like_any(line: TileRow, played: Sequence[TileRow], page: Reals) -> int:
    """How many tiles of `line` have the colour of a played tile, and not that of the page."""
    known = np.array([tile.fill for other in played for tile in other])
    return sum(
        bool(distance(known, tile.fill).min() < _SAME and distance(page, tile.fill) > _OTHER)
        for tile in line
        if len(tile.strips)
    )


def _is_cut_off(tiling: Tiling, line: TileRow, above: Sequence[TileRow]) -> bool:
    """Whether a row without letters is played, and its letters are cropped or covered."""
    hidden = sum(tile.mark.covered for tile in line) >= 3
    marked = sum(tile.mark.glyph is not None for tile in line) >= 3
    return hidden and (marked or _like_any(line, above, _page(tiling, above[-1:])) >= 3)


def _is_submitted(
    tiling: Tiling, lines: Sequence[TileRow], empty: Sequence[TileRow]
) -> tuple[bool, list[Problem]]:
    """Whether the last lettered row is played. A typed one has the colour of an empty tile."""
    classes = _colours(tiling, lines)[0].argmax(2)
    fill = _fill(lines[-1])
    from_blank = float(distance(_blanks(tiling, lines, empty), fill).min())
    if classes[-1].any() and np.ptp([t.fill for t in lines[-1]], axis=0).max() > _OTHER:
        return True, []
    last = lines[-1][-1].mark
    if last.glyph is None and not last.covered and not classes[-1].any():
        return False, []
    grays = _grays(lines[:-1], classes)[-LENGTH:]
    if grays and not classes[-1].any():
        from_gray = float(distance(_fill(grays), fill))
        submitted = from_gray < from_blank
        clear = max(from_gray, from_blank) > 2 * min(from_gray, from_blank) + _SAME
    else:
        submitted = from_blank > (_SAME + _OTHER) / 2
        clear = not _SAME < from_blank < _OTHER
    return submitted, [] if clear else [doubt("row_may_be_typed", row=len(lines))]


def _unturned(tiling: Tiling, lines: Sequence[TileRow], colours: Reals) -> list[Problem]:
    """Tiles of the last row that still look typed, as they do while the row turns over."""
    if not lines:
        return []
    page, classes = _page(tiling, lines[-1:]), colours.argmax(2)
    grays = _grays(lines[:-1], classes)
    if grays and distance(_fill(grays), page) < _SAME:  # a clone that leaves gray tiles unfilled
        return []
    return [
        doubt("tile_not_turned", "colours", len(lines), column + 1)
        for column, tile in enumerate(lines[-1])
        if distance(tile.fill, page) < _SAME
    ]


def _missed_rows(
    tiling: Tiling, rows: Sequence[int], played: Sequence[TileRow], below: bool
) -> list[Problem]:
    """Why a played row may be cropped away, covered or not recognised."""
    # Mere stripes can pass for rows, so a row counts here only if a tile of it is plain to see.
    found = tiling.lattice.cells
    seen = sum(any((c, r) in found or tiling[c, r].boxed for c in range(LENGTH)) for r in rows)
    if not played:
        return [] if seen >= ROWS and not tiling[0, rows[0]].clipped else [doubt("top_not_seen")]
    if seen >= ROWS:
        return []
    page = _page(tiling, played)
    over, under = ([tiling[c, row] for c in range(LENGTH)] for row in (rows[0] - 1, rows[-1] + 1))

    def occupied(line: TileRow) -> bool:
        filled = sum(bool(distance(tile.fill, page) > _SAME) and tile.even for tile in line)
        lettered = sum(map(_shows_letter, line))
        return _like_any(line, played, page) >= 2 or filled >= 3 or lettered == LENGTH

    # A board that ends within the picture lacks rows: at the top if it has empty ones, and
    # otherwise at the foot, where a dialog in the page's own colour may hide them.
    ends_early = all(tile.shown.all() for tile in under)
    bare_above = sum(len(tile.strips) > 0 for tile in over) >= 3 and not occupied(over)
    doubts = [] if bare_above and not (ends_early and len(played) < len(rows)) else ["top_not_seen"]
    doubts += ["row_may_be_below"] if below and (occupied(under) or ends_early) else []
    return [*map(doubt, doubts)]


def _unknown(*shape: int) -> Reals:
    """The log probabilities of letters of which nothing shows."""
    return log_shares(np.zeros((*shape, len(ascii_lowercase))))


def _letters(tiles: TileRow) -> tuple[Reals, float]:
    """Each tile's log probabilities for a-z, and how much the marks look like letters at all."""
    scores = _unknown(len(tiles))
    marked = [(i, tile.mark.glyph) for i, tile in enumerate(tiles) if tile.mark.glyph is not None]
    if not marked:
        return scores, 0
    chances = np.exp(classify([glyph for _, glyph in marked]))
    # A board is in one case, nearly always capitals. Shapes such as "o" and "O" count for both.
    case = max(UPPER, LOWER, key=lambda c: np.log(chances[:, c].sum(1) + 0.02).sum())
    if case == LOWER and chances[:, LOWER].sum() < 1.5 * chances[:, UPPER].sum():
        case = UPPER
    letters = chances[:, case] + (chances[:, UPPER] / 6 if case == LOWER else 0)
    letters[:, _I if case == UPPER else _L] = chances[:, [_I, LOWER.start + _L]].sum(1)
    unknown = chances[:, -1:] / len(ascii_lowercase) + _MISREAD
    for (i, _), each in zip(marked, np.log(letters + unknown), strict=True):
        scores[i] = each
    whole = [tile for tile in tiles if _shows_letter(tile)] if case == UPPER else []
    for i, tile in enumerate(tiles):
        if tile.mark.covered:
            glimpse = np.maximum((scores[i] - scores[i].max()) / 4, -_GLIMPSE)
            scores[i] = glimpse + match_fragment(tile, whole)
    return log_shares(scores), float(letters.max(1).mean())
