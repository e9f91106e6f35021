"""What can be told of a letter that is partly hidden, as the feet of an A below a toast.

The network would take a fragment for a whole letter. So each capital is laid where the board's
other letters stand, and compared with the pixels that show.
"""

from collections.abc import Sequence
from functools import cache
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from .glyphs import FACE
from .pixels import Reals, distance, luma
from .tiles import Tile

_ZOOM = 4  # stencils are drawn this much larger, then reduced
_WIDTHS = (0.9, 1.0, 1.12)  # the board's font is not the stencils'
_OWN = 20  # of 255: a pixel this near to the tile's brightness is not covered
_MISFIT = 3.0  # squared error that costs one unit of log probability
_MOST = 3.0  # of log probability: a fragment alone never settles a letter


def match_fragment(tile: Tile, others: Sequence[Tile]) -> Reals:
    """Log scores for a-z. `others` are tiles of the same board that show whole letters."""
    if not others or not len(tile.strips):
        return np.zeros(len(ascii_uppercase))
    fills = np.array([other.fill for other in others])
    fill = float(luma(tile.strips[distance(tile.strips[:, None], fills).min(1).argmin()]))
    face = luma(tile.face)
    # A row of pixels shows if the tile's own colour is at both its ends, and so does a column.
    own = np.abs(face - fill) < _OWN
    visible = (own[:, 2] & own[:, -3])[:, None] | (own[2] & own[-3])
    top, bottom, brightness = np.median([_letter(other) for other in others], axis=0)
    ink = np.clip(np.abs(face - fill) / max(abs(brightness - fill), _OWN), 0, 1)
    errors = ((_stencils(round(top), round(bottom)) - ink) ** 2 * visible).sum((2, 3)).min(1)
    return np.maximum((errors.min() - errors) / _MISFIT, -_MOST)


def _letter(tile: Tile) -> tuple[int, int, float]:
    """Where a tile's letter starts and ends, and how bright it is."""
    middle = luma(tile.face)[2:-2, 8:-8]
    change = np.abs(middle - luma(tile.fill))
    rows = np.flatnonzero((change >= change.max() / 2).any(1)) + 2
    return int(rows[0]), int(rows[-1]) + 1, float(middle.ravel()[change.argmax()])


@cache
def _capital(letter: str) -> Image.Image:
    canvas = Image.new("L", (120, 120))
    ImageDraw.Draw(canvas).text((20, 10), letter, 255, ImageFont.load_default(80), stroke_width=3)
    return canvas.crop(canvas.getbbox())


def _stencils(top: int, bottom: int) -> Reals:
    """Capitals by widths, each on a face, standing between two of its rows."""
    scale = (bottom - top) * _ZOOM / _capital("H").height

    def stencil(letter: Image.Image, width: float) -> Reals:
        size = max(1, round(letter.width * scale * width)), round(letter.height * scale)
        face = Image.new("L", (FACE * _ZOOM, FACE * _ZOOM))
        face.paste(letter.resize(size), ((face.width - size[0]) // 2, top * _ZOOM))
        return np.asarray(face.reduce(_ZOOM).filter(ImageFilter.GaussianBlur(0.6))) / 255

    return np.array([[stencil(_capital(c), width) for width in _WIDTHS] for c in ascii_uppercase])
