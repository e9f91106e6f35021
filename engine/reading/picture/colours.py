"""How well green, yellow and gray each explain a tile's colour, under the picture's own light."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .pixels import Reals, distance, log_shares, luma
from .tiles import Tile

CLASSES = "BYG"  # the order of every array of colour scores

_FLOOR = -9.0  # the log score of a colour that a palette does not have
_FAINT = 0.085  # a chroma that is gray on any board
_HUE_SLACK = 4.0  # degrees
_MATCH = 30  # of 255: a strip this near to a clear tile's colour is the tile, not a toast


class Palette(NamedTuple):
    """Hues are ranges in degrees. Chroma is the spread of R, G and B, where white is 1."""

    green: tuple[float, float]
    yellow: tuple[float, float]
    yellow_chroma: float  # the least; it tells high contrast's blue from a slate gray
    log_prior: float
    vivid: float = 0.14  # the chroma at which gray ends and colour starts
    blue_cost: float = 9  # what taking blue for gray costs, for each unit of chroma


# The game's own hues are 115 and 47, and in high contrast 20 and 210. Clones range widely.
_PALETTES = (Palette((84, 175), (36, 66), 0, 0), Palette((5, 28), (185, 230), 0.24, -1.5))
_BLUES, _REDS = (185, 270), (-20, 8)  # what clones and cameras make of gray


class Colours(NamedTuple):
    scores: Reals  # log probabilities: tiles by CLASSES
    familiar: bool  # one palette, and only one, explains every tile
    strays: list[int]  # tiles that look unlike the others of their class


def read_colours(tiles: Sequence[Tile], page: Reals) -> Colours:
    clear = np.array([tile.even and not tile.mark.covered for tile in tiles])
    if not clear.any():
        clear[:] = True
    fills = np.array([tile.fill for tile in tiles])
    black, white = _light(tiles, fills[clear], page)
    balanced = (fills - black) / (white - black)
    palette, familiar = _choose_palette(balanced[clear])
    scores = _scores(balanced, palette)
    for i in np.flatnonzero(~clear):
        strips = tiles[i].strips
        each = log_shares(_scores((strips - black) / (white - black), palette))
        scores[i] = _partly_hidden(strips, each, fills[clear])
    strays = [i for i in _strays(balanced, scores.argmax(1).astype(float)) if clear[i]]
    return Colours(log_shares(np.maximum(log_shares(scores), _FLOOR)), familiar, strays)


def _choose_palette(rgb: Reals) -> tuple[Palette, bool]:
    """The palette that explains the tiles, and whether it does so beyond doubt."""
    chroma = np.ptp(rgb, axis=1)
    blue = (_within(rgb, _BLUES) > -1) & (chroma > _FAINT)
    # Cameras and slate themes turn gray into a dark blue, and then leave no true gray.
    tinted = chroma.min() > _FAINT and blue[luma(rgb).argmin()] and luma(rgb).min() < 0.5
    # Yellow has a chroma of about 0.45 and green 0.25; both fade under glare or a dialog's veil.
    vivid = float(np.clip(0.3 * chroma[~(blue & tinted)].max(initial=0), _FAINT, 0.14))
    palettes = [palette._replace(vivid=vivid) for palette in _PALETTES]

    def fit(palette: Palette) -> float:
        """By the worst tile, since tiles of one colour are not separate evidence."""
        return float(_scores(rgb, palette).max(1).min()) + palette.log_prior

    if tinted:
        return palettes[0]._replace(blue_cost=0), fit(palettes[0]) > -2
    best, other = sorted(palettes, key=fit, reverse=True)
    agree = np.array_equal(_scores(rgb, best).argmax(1), _scores(rgb, other).argmax(1))
    return best, fit(best) > -3.5 and (agree or fit(best) - fit(other) > 3)


def _light(tiles: Sequence[Tile], fills: Reals, page: Reals) -> tuple[Reals, Reals]:
    """What black and white have become: the page is one, and on a dark page letters are white."""
    if luma(page) > np.median(luma(fills)):
        black, white = np.zeros(3), np.maximum(page, fills.max(0))
    else:
        black, white = np.minimum(page, fills.min(0)), np.zeros(3)
    peaks = np.array([tile.face.reshape(-1, 3)[luma(tile.face).argmax()] for tile in tiles])
    inked = peaks[luma(peaks) > np.array([luma(tile.fill) for tile in tiles]) + 40]
    if len(inked):  # blur tints thin letters like their tiles, so take the whitest
        white = np.maximum(white, inked[inked.min(1).argmax()])
    return black, np.maximum(white, black + 60) if white.any() else np.maximum(255, black + 60)


def _within(rgb: Reals, hues: tuple[float, float]) -> Reals:
    """A log score: 0 for a hue in the range, and falling away outside it."""
    red, green, blue = rgb.T
    hue = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))
    off = np.abs((hue - np.mean(hues) + 180) % 360 - 180) - (hues[1] - hues[0]) / 2
    return -0.5 * (np.maximum(off, 0) / _HUE_SLACK) ** 2


def _exceeds(ratio: Reals) -> Reals:
    """A log score: about 0 for a ratio well over 1, and falling away below it."""
    return -np.logaddexp(0, -10 * np.log(ratio))


def _scores(rgb: Reals, palette: Palette) -> Reals:
    chroma = np.ptp(rgb, axis=1) + 1e-3
    tinted = np.maximum(_within(rgb, _BLUES) - palette.blue_cost * chroma, _within(rgb, _REDS) - 4)
    gray = np.maximum(_exceeds(palette.vivid / chroma), tinted)
    least_yellow = max(palette.vivid, palette.yellow_chroma)
    yellow = _within(rgb, palette.yellow) + _exceeds(chroma / least_yellow)
    green = _within(rgb, palette.green) + _exceeds(chroma / palette.vivid)
    return np.maximum(np.stack([gray, yellow, green], 1), 2 * _FLOOR)


def _partly_hidden(strips: Reals, scores: Reals, known: Reals) -> Reals:
    """Any side may be the tile's own. A gray unlike the board's is more likely a toast."""
    seen = distance(strips[:, None], known).min(1) < _MATCH
    trust = np.where(seen | (scores.argmax(1) > 0), 1, 0.002)
    return np.log((np.exp(scores) * trust[:, None]).max(0, initial=0) + 0.002)


def _strays(rgb: Reals, classes: Reals) -> list[int]:
    tints = rgb - rgb.mean(1, keepdims=True)
    usual = np.array([np.median(tints[classes == each], axis=0) for each in classes])
    return np.flatnonzero(distance(tints, usual) > 0.13).tolist()
