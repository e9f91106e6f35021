"""How well green, yellow and gray each explain a tile's colour, under the picture's own light."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...arrays import Mask
from .pixels import Reals, distance, log_shares, luma
from .tiles import Tile

CLASSES = "BYG"  # the order of every array of colour scores

_FOREIGN = -18.0  # the log score of a colour that a palette does not have
_FAINT = 0.085  # a chroma that is gray on any board
_SLATE = 0.17  # the chroma up to which a blue is as good as gray
_HUE_SLACK = 4.0  # degrees
_STRAY = 0.14  # of white: tiles of one class differ by less, under the benchmark's glare too
_ONE_GRAY = 12  # of 255: the light theme's green is 20 brighter than its gray
_INKED = 50  # of 255: a white letter on a slate tile, or under a camera's cast, is tinted less
_MATCH = 30  # of 255: a strip this near to a clear tile's colour is the tile, not a toast


class Palette(NamedTuple):
    """Hues are ranges in degrees. Chroma is the spread of R, G and B, where white is 1."""

    green: tuple[float, float]
    yellow: tuple[float, float]
    yellow_chroma: float  # the least; it tells high contrast's blue from a slate gray
    log_prior: float
    vivid: float = 0.13  # the chroma at which gray ends and colour starts


# The game's own hues are 115 and 47, and in high contrast 20 and 210. Clones range widely.
_USUAL = Palette((79, 175), (36, 64), 0, 0)
_CONTRAST = Palette((5, 28), (185, 230), 0.24, -1.5)
_BLUES, _REDS = (185, 270), (-20, 8)  # what clones and cameras make of gray


class SeenColours(NamedTuple):
    scores: Reals  # log probabilities: tiles by CLASSES
    familiar: bool  # one palette, and only one, explains every tile
    strays: list[int]  # tiles that look unlike the others of their class


def read_colours(tiles: Sequence[Tile], page: Reals) -> SeenColours:
    clear = np.array([tile.even and not tile.mark.covered for tile in tiles])
    marked = np.array([tile.mark.glyph is not None for tile in tiles])
    if marked.mean() > 0.5:  # what hides a letter may hide its whole tile
        clear &= marked
    if not clear.any():
        clear[:] = True
    fills = np.array([tile.fill for tile in tiles])
    black, white = _light(tiles, fills[clear], page)
    cast = _blue_cast((fills[clear] - black) / (white - black))

    def balance(rgb: Reals) -> Reals:
        scaled = (rgb - black) / (white - black)
        return scaled - np.outer(1 - luma(scaled), cast)

    balanced = balance(fills)
    palette, familiar = _choose_palette(balanced[clear], cast)
    scores = _scores(balanced, palette)
    for i in map(int, np.flatnonzero(~clear)):
        strips = tiles[i].strips
        each = log_shares(_scores(balance(strips), palette))
        scores[i] = _partly_hidden(strips, each, fills[clear])
    if not scores.argmax(1).any():  # all gray, unless the colours are shown in some other way
        filled = bool(distance(fills, page).max() > _ONE_GRAY)
        familiar &= filled and not any(map(_has_coloured_lines, compress(tiles, clear)))
    familiar = familiar and not _is_black_and_white(fills[clear])
    strays = np.flatnonzero(clear)[_strays(balanced[clear], scores[clear])].tolist()
    return SeenColours(log_shares(scores), familiar, strays)


def _is_black_and_white(fills: Reals) -> bool:
    """Several grays without a trace of tint: colours that were taken out, and not a gray row."""
    return bool(np.ptp(fills, axis=1).max() < 2 and np.ptp(luma(fills)) > _ONE_GRAY)


def _has_coloured_lines(tile: Tile) -> bool:
    """Whether a tile's letter or outline has a colour that its fill has not."""
    off = np.ptp(tile.tints - (tile.fill - luma(tile.fill)), axis=1)
    return bool((off > _INKED).mean() > 0.01)


def _blue_cast(rgb: Reals) -> Reals:
    """The tint of black, where a camera or a slate theme has turned every gray a dark blue."""
    chroma, light, darkest = np.ptp(rgb, axis=1), luma(rgb), rgb[luma(rgb).argmin()]
    blue = (_within(rgb, _BLUES) > -1) & (chroma > _FAINT)
    true_gray = (chroma < _FAINT) & (light < 0.7)
    orange = (_within(rgb, _CONTRAST.green) > -1) & (chroma > 0.45)
    contrast = orange | (blue & (light > light.min() + 0.15))
    if not blue[light.argmin()] or light.min() > 0.58 or (true_gray | contrast).any():
        return np.zeros(3)
    return (darkest - light.min()) / (1 - light.min())


def _choose_palette(rgb: Reals, cast: Reals) -> tuple[Palette, bool]:
    """The palette that explains the tiles, and whether it does so beyond doubt."""
    # Yellow has a chroma of about 0.45 and green 0.25; both fade under glare or a dialog's veil.
    vivid = float(np.clip(0.3 * np.ptp(rgb, axis=1).max(), _FAINT, 0.13))
    usual, contrast = _USUAL._replace(vivid=vivid), _CONTRAST._replace(vivid=vivid)

    def fit(palette: Palette) -> float:
        """By the worst tile, since tiles of one colour are not separate evidence."""
        return float(_scores(rgb, palette).max(1).min()) + palette.log_prior

    if cast.any():  # taking a cast away leaves hues rough, and a strong one may be a real blue
        return usual._replace(yellow=(20, 70)), fit(usual) > -2 and bool(np.ptp(cast) < 0.45)
    best, other = sorted((usual, contrast), key=fit, reverse=True)
    agree = np.array_equal(_scores(rgb, best).argmax(1), _scores(rgb, other).argmax(1))
    return best, fit(best) > -3.5 and (agree or fit(best) - fit(other) > 3)


def _light(tiles: Sequence[Tile], fills: Reals, page: Reals) -> tuple[Reals, Reals]:
    """What black and white have become: the page is one, and on a dark page letters are white."""
    if luma(page) > np.median(luma(fills)):
        black, white = np.zeros(3), np.maximum(page, fills.max(0))
    else:
        black, white = np.minimum(page, fills.min(0)), np.zeros(3)
    peaks = np.array([tile.face.reshape(-1, 3)[luma(tile.face).argmax()] for tile in tiles])
    marks = peaks[luma(peaks) > np.array([luma(tile.fill) for tile in tiles]) + 40]
    inked = marks[luma(marks) > luma(white) + 25]
    if len(inked):  # blur tints thin letters like their tiles, so take the whitest
        white = np.maximum(white, inked[inked.min(1).argmax()])
    white = np.maximum(white if white.any() else white + 255, black + 60)
    # A page may have a colour of its own, which the tiles do not share: see which leaves a gray.
    lights = [(black, white), (np.full(3, black.min()), white)]
    if all(tile.mark.glyph is None for tile in tiles):  # a share grid, in a chat's bubble
        lights.append((np.zeros(3), np.full(3, white.max())))
    return min(lights, key=lambda at: np.ptp((fills - at[0]) / (at[1] - at[0]), axis=1).min())


def _within(rgb: Reals, hues: tuple[float, float]) -> Reals:
    """A log score: 0 for a hue in the range, and falling away outside it."""
    red, green, blue = rgb.T
    hue = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))
    off = np.abs((hue - np.mean(hues) + 180) % 360 - 180) - (hues[1] - hues[0]) / 2
    return -0.5 * (np.maximum(off, 0) / _HUE_SLACK) ** 2


def _exceeds(ratio: Reals) -> Reals:
    """A log score: about 0 for a ratio well over 1, and falling away below it."""
    return -np.logaddexp(0, -12 * np.log(ratio))


def _scores(rgb: Reals, palette: Palette) -> Reals:
    chroma = np.ptp(rgb, axis=1) + 1e-3
    slate = _within(rgb, _BLUES) - 30 * np.maximum(chroma - _SLATE, 0)
    tinted = np.maximum(slate, _within(rgb, _REDS) - 4)
    gray = np.maximum(_exceeds(palette.vivid / chroma), tinted)
    least_yellow = max(palette.vivid, palette.yellow_chroma)
    yellow = _within(rgb, palette.yellow) + _exceeds(chroma / least_yellow)
    green = _within(rgb, palette.green) + _exceeds(chroma / palette.vivid)
    return np.maximum(np.stack([gray, yellow, green], 1), _FOREIGN)


def _partly_hidden(strips: Reals, scores: Reals, known: Reals) -> Reals:
    """A covered tile's scores, from its best side. A gray unlike the board's may be a pop-up."""
    seen = distance(strips[:, None], known).min(1) < _MATCH
    trust = np.where(seen | (scores.argmax(1) > 0), 1, 0.002)
    return np.log((np.exp(scores) * trust[:, None]).max(0, initial=0) + 0.002)


def _strays(rgb: Reals, scores: Reals) -> Mask:
    classes = scores.argmax(1)
    tints = rgb - 0.3 * rgb.mean(1, keepdims=True)  # glare moves brightness more than hue
    usual = np.array([np.median(tints[classes == each], axis=0) for each in classes])
    return distance(tints, usual) > _STRAY
