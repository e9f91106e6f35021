"""Which rows of a lattice make a board, and which of them are played, typed or empty."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from string import ascii_lowercase

import numpy as np

from ...rules import LENGTH, ROWS
from .colours import CLASSES, read_colours
from .fragments import match_fragment
from .glyphs import LOWER, UPPER, classify
from .pixels import Labels, Reals, distance, log_shares
from .result import Doubt
from .tiles import Sheet, Tile

Line = Sequence[Tile]

_TALLEST = 13  # rows; clones with several boards allow that many guesses
_SAME, _OTHER = 12, 24  # of 255: two colours are the same below one and differ above the other
_BLURRED = 60  # of 255: how far blur takes the gap between tiles from the page's colour
_SMALL = 8  # pixels of a tile's 40: the game's own letters are about 15 high
_GLIMPSE = 1.0  # the most log probability that the network decides on a covered letter
_MISREAD = 1e-5  # the least chance left for any letter, however clear another looks
_I, _L = map(ascii_lowercase.index, "il")  # "I" and "l" are one shape in most fonts
_GREEN = CLASSES.index("G")


@dataclass(frozen=True, eq=False)
class Board:
    """What the tiles show, each taken alone."""

    sheet: Sheet
    rows: range  # of the lattice
    colours: Reals  # log probabilities: played rows by five tiles by CLASSES
    letters: Reals  # the same, by a-z
    typed: Reals  # log probabilities: typed letters by a-z
    legibility: float  # the mean chance that a mark is the letter it seems
    doubts: tuple[Doubt, ...]

    @property
    def letterless(self) -> bool:
        return len(self.colours) > 0 and not self.legibility

    def overlaps(self, other: "Board") -> bool:
        gaps = np.linalg.norm(self._centres()[:, None] - other._centres(), axis=2)
        return bool(gaps.min() < 0.7 * self.sheet.lattice.pitch)

    def _centres(self) -> Reals:
        cells = [(column, row) for row in self.rows for column in range(LENGTH)]
        return self.sheet.lattice.place(np.array(cells, float))


def find_boards(sheet: Sheet) -> Iterator[Board]:
    for rows in _runs(sheet):
        lines = [[sheet[column, row] for column in range(LENGTH)] for row in rows]
        wider = any(sum(sheet[c, r].boxed for r in rows) > 0.7 * len(rows) for c in (-1, LENGTH))
        plain = np.mean([tile.even and tile.edged for line in lines for tile in line])
        if plain >= 0.5 and not wider and len(rows) <= _TALLEST:
            board = _small_print(sheet, rows, lines) or _board(sheet, rows, lines)
            if board:
                yield board


def _board(sheet: Sheet, rows: range, lines: Sequence[Line]) -> Board | None:
    return (_played if any(map(_is_lettered, lines)) else _letterless)(sheet, rows, lines)


def _small_print(sheet: Sheet, rows: range, lines: Sequence[Line]) -> Board | None:
    """A board whose letters are tiny for their tiles, which would pass for a share grid."""
    heights = [tile.mark.height for line in lines for tile in line if tile.mark.height]
    if len(heights) < LENGTH or np.median(heights) >= _SMALL:
        return None
    board = _board(sheet, rows, [[sheet.magnified((c, r)) for c in range(LENGTH)] for r in rows])
    return board if board and board.legibility > 0.5 else None


def _runs(sheet: Sheet) -> Iterator[range]:
    """Unbroken runs of rows. The pixels are asked about rows whose blobs were missed."""
    cells = sheet.lattice.cells

    def is_row(row: int) -> bool:
        tiles = sum((c, row) in cells or sheet[c, row].edged for c in range(LENGTH))
        ends = sheet[0, row], sheet[LENGTH - 1, row]  # all that a wide toast leaves
        found = tiles >= 3 or all(_shows_letter(tile) and tile.footed for tile in ends)
        return found and not (sheet[-1, row].boxed and sheet[LENGTH, row].boxed)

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


def _is_lettered(line: Line) -> bool:
    return sum(map(_shows_letter, line)) >= 2


def _page(sheet: Sheet, lines: Sequence[Line]) -> Reals:
    """The colour behind some rows: from beside them, or in a tight crop from between tiles."""
    beside = [c for line in lines for c in line[0].beside(False) + line[-1].beside(True)]
    gap = 1 / sheet.lattice.extent[0] - 1
    between = np.median([tile.corner(gap) for line in lines for tile in line[:-1]], axis=0)
    # Blur mixes a thin gap with its tiles; but a panel or a desk may lie beside the board.
    beside = [colour for colour in beside if distance(colour, between) < _BLURRED]
    if len(beside) == 2:
        return min(beside, key=lambda colour: float(distance(colour, between)))
    return np.median(beside, axis=0) if beside else between


def _fill(tiles: Line) -> Reals:
    return np.median([tile.fill for tile in tiles], axis=0)


def _grays(lines: Sequence[Line], classes: Labels) -> list[Tile]:
    return [
        tile for i, line in enumerate(lines) for j, tile in enumerate(line) if not classes[i, j]
    ]


def _colours(sheet: Sheet, lines: Sequence[Line]) -> tuple[Reals, list[Doubt]]:
    if not lines:
        return np.empty((0, LENGTH, len(CLASSES))), []
    scores, familiar, strays = read_colours(
        [t for line in lines for t in line], _page(sheet, lines)
    )
    doubts = [Doubt.at(*divmod(i, LENGTH), "its colour is unlike the others") for i in strays]
    if not familiar:
        doubts.append(Doubt(0, 0, "The colours are not the usual ones. Check what each means."))
    return scores.reshape(len(lines), LENGTH, -1), doubts


def _letterless(sheet: Sheet, rows: range, lines: Sequence[Line]) -> Board | None:
    """A share grid, or a board with nothing played."""
    if sum(tile.even and not tile.mark.covered for line in lines for tile in line) < 4 * len(lines):
        return None
    classes = _colours(sheet, lines)[0].argmax(2)
    if (
        not classes.any()
        or np.ptp([_fill([t]) for line in lines for t in line], axis=0).max() < _SAME
    ):
        return _barely_begun(sheet, rows, lines)
    wins = np.flatnonzero((classes == _GREEN).all(1))
    count = int(wins[0]) + 1 if len(wins) else len(lines)
    if classes[count:].any() or count > ROWS or (count == 1 and not len(wins)):
        return None
    colours, doubts = _colours(sheet, lines[:count])
    if count == 1 or (not len(wins) and (count < ROWS or not classes[-1].any())):
        doubts.append(Doubt(0, 0, "This may not be a whole share grid. Check the number of rows."))
    doubts += _missed_rows(sheet, rows, lines[:count], below=False)
    return Board(sheet, rows, colours, _unknown(count, LENGTH), _unknown(0), 0, tuple(doubts))


def _barely_begun(sheet: Sheet, rows: range, lines: Sequence[Line]) -> Board | None:
    """A board with no row played and at most one letter typed."""
    if not ROWS - 1 <= len(lines) <= ROWS:
        return None
    typed, _ = _letters(_typed(lines[0]))
    doubts = _missed_rows(sheet, rows, [], below=False)
    colours = np.empty((0, LENGTH, len(CLASSES)))
    return Board(sheet, rows, colours, _unknown(0, LENGTH), typed, 0, tuple(doubts))


def _played(sheet: Sheet, rows: range, lines: Sequence[Line]) -> Board | None:
    """A board with letters: played rows, then perhaps a typed one, then empty ones."""
    count = next(i for i, line in enumerate(lines) if _is_lettered(line)) + 1
    while count < len(lines) and (
        _is_lettered(lines[count]) or _is_cut_off(sheet, lines[count], lines[:count])
    ):
        count += 1
    played, rest = list(lines[:count]), lines[count:]
    submitted, doubts = _is_submitted(sheet, played, rest)
    typed = _typed(rest[0] if rest else []) if submitted else _typed(played.pop())
    colours, unclear = _colours(sheet, played)
    won = bool((colours[-1:].argmax(2) == _GREEN).all())
    if won and played:  # nothing is typed after a win: that is confetti, or a dialog
        typed = []
    unturned = _unturned(sheet, played, colours)
    if len(lines) == 1 and (unturned or not submitted):  # an example in "How to play", or keys
        return None
    if any(map(_is_lettered, rest[: ROWS - count])):
        doubts.append(Doubt(0, 0, "Letters show below an empty row. Check the number of rows."))
    tiles = [tile for line in played for tile in line]
    letters, legibility = _letters(tiles + typed)
    doubts += (
        unclear
        + unturned
        + _missed_rows(sheet, rows, played, below=submitted and not rest and not won)
    )
    return Board(
        sheet,
        rows,
        colours,
        letters[: len(tiles)].reshape(-1, LENGTH, len(ascii_lowercase)),
        letters[len(tiles) :],
        legibility,
        tuple(doubts),
    )


def _typed(line: Line) -> list[Tile]:
    marked = [i for i, tile in enumerate(line) if tile.mark.glyph is not None]
    return list(line[: max(marked, default=-1) + 1])


def _like_any(line: Line, played: Sequence[Line], page: Reals) -> int:
    """How many tiles of `line` have the colour of a played tile, and not that of the page."""
    known = np.array([tile.fill for other in played for tile in other])
    return sum(
        bool(distance(known, tile.fill).min() < _SAME and distance(page, tile.fill) > _OTHER)
        for tile in line
        if len(tile.strips)
    )


def _is_cut_off(sheet: Sheet, line: Line, above: Sequence[Line]) -> bool:
    """Whether a row without letters is played, and its letters are cropped or covered."""
    hidden = sum(tile.mark.covered for tile in line) >= 3
    marked = sum(tile.mark.glyph is not None for tile in line) >= 3
    return hidden and (marked or _like_any(line, above, _page(sheet, above[-1:])) >= 3)


def _is_submitted(
    sheet: Sheet, lines: Sequence[Line], empty: Sequence[Line]
) -> tuple[bool, list[Doubt]]:
    """Whether the last lettered row is played. A typed one has the colour of an empty tile."""
    classes = _colours(sheet, lines)[0].argmax(2)
    fill, page = _fill(lines[-1]), _page(sheet, lines[-1:])
    blanks = [page, *(_fill(line) for line in empty[:1])]
    from_blank = float(distance(np.array(blanks), fill).min())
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
    message = f"Row {len(lines)} may be typed only, or played and all gray. Was it submitted?"
    return submitted, [] if clear else [Doubt(len(lines), 0, message)]


def _unturned(sheet: Sheet, lines: Sequence[Line], colours: Reals) -> list[Doubt]:
    """Tiles of the last row that still look typed, as they do while the row turns over."""
    if not lines:
        return []
    page, classes = _page(sheet, lines[-1:]), colours.argmax(2)
    grays = _grays(lines[:-1], classes)
    if grays and distance(_fill(grays), page) < _SAME:  # a clone that leaves gray tiles unfilled
        return []
    return [
        Doubt.at(len(lines) - 1, column, "it has not turned over yet")
        for column, tile in enumerate(lines[-1])
        if distance(tile.fill, page) < _SAME
    ]


def _missed_rows(sheet: Sheet, rows: range, played: Sequence[Line], below: bool) -> list[Doubt]:
    """Signs, on a board short of rows, that a played one is covered or was not recognised."""
    if not played:
        whole = len(rows) >= ROWS and not sheet[0, rows[0]].clipped
        return (
            [] if whole else [Doubt(0, 0, "No played row shows. Is the top of the board cut off?")]
        )
    if len(rows) >= ROWS:
        return []
    page = _page(sheet, played)
    over, under = ([sheet[c, row] for c in range(LENGTH)] for row in (rows[0] - 1, rows[-1] + 1))

    def occupied(line: Line) -> bool:
        whole = [tile for tile in line if not tile.clipped]
        filled = sum(bool(distance(tile.fill, page) > _SAME) and tile.even for tile in whole)
        lettered = sum(map(_shows_letter, whole))
        return _like_any(line, played, page) >= 2 or filled >= 3 or lettered == LENGTH

    # A board that ends within the picture lacks rows: at the top if it has empty ones, and
    # otherwise at the foot, where a dialog in the page's own colour may hide them.
    ends_early = all(tile.shown.all() for tile in under)
    sides = ["above"] * (occupied(over) or (ends_early and len(played) < len(rows)))
    sides += ["below"] * (below and (occupied(under) or ends_early))
    return [
        Doubt(0, 0, f"There may be another row {side} those read. Check the number of rows.")
        for side in sides
    ]


def _unknown(*shape: int) -> Reals:
    """The log probabilities of letters of which nothing shows."""
    return log_shares(np.zeros((*shape, len(ascii_lowercase))))


def _letters(tiles: Line) -> tuple[Reals, float]:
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
