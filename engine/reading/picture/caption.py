"""The puzzle number above a share grid: "Wordle 1,492 4/6" or "Wordle No. 1492"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .glyphs import DIGITS, SYMBOLS, classify, frame
from .pixels import Reals, boxes, grown, luma, regions
from .tiles import Tiling

_LEFT, _WIDTH, _HEIGHT = -7, 19, 5  # the cells above the grid that are searched
_DETAIL = 56  # pixels to a cell
_LEVELS = (0.5, 0.65, 0.38, 0.25)  # of ink: small print runs together at one, breaks at another
_CONFIDENT = 0.9  # of each digit; a wrong number is worse than none

# A line is spelled by shape: "x" is any short letter, and "L" any tall one that is not told apart.
_CAPTION = re.compile(r"Wx{0,2}[L\d]{1,2}x(?:Nx|\?)?(\d{1,4})(?:[\dL]/| |$)")


class _Glyph(NamedTuple):
    left: int
    bottom: int
    ink: Reals

    @property
    def height(self) -> int:
        return self.ink.shape[0]

    @property
    def width(self) -> int:
        return self.ink.shape[1]


def read_puzzle(tiling: Tiling, first_row: int) -> int | None:
    """The number in the nearest caption, if it can be read."""
    box = _LEFT, first_row - 0.5 - _HEIGHT, _WIDTH, _HEIGHT
    area = tiling.cut(box, (_WIDTH * _DETAIL, _HEIGHT * _DETAIL))
    gray, shown = luma(area[..., :3]), area[..., 3] > 0
    near = np.s_[-2 * _DETAIL :, -_LEFT * _DETAIL : (4 - _LEFT) * _DETAIL]
    if not shown[near].any():
        return None
    ink = np.abs(gray - np.median(gray[near][shown[near]])) * shown
    ink /= max(float(ink.max()), 1)
    for level in _LEVELS:
        glyphs = _glyphs(ink, level)
        for start in sorted(filter(_is_w, glyphs), key=lambda glyph: -glyph.bottom):
            if caption := _CAPTION.match(_line(start, glyphs)):
                return int(caption[1])
    return None


def _glyphs(ink: Reals, level: float) -> list[_Glyph]:
    labels, _ = regions(ink > level)
    return sorted(
        (
            _Glyph(xs.start, ys.stop, ink[ys, xs] * grown(labels[ys, xs] == i, 1))
            for i, (ys, xs) in enumerate(boxes(labels), 1)
            if 8 <= ys.stop - ys.start <= 1.5 * _DETAIL
        ),
        key=lambda glyph: glyph.left,
    )


def _chances(ink: Reals) -> Reals:
    padded = np.pad(ink / ink.max(), 2)
    return np.exp(classify([frame(padded, padded > 0.45)])[0])


def _is_w(glyph: _Glyph) -> bool:
    """Whether the glyph is a W, perhaps run together with the next letter."""
    first = glyph.ink[:, : round(1.4 * glyph.height)]
    return glyph.width > 0.75 * glyph.height and SYMBOLS[_chances(first).argmax()] in "Ww"


def _line(start: _Glyph, glyphs: Sequence[_Glyph]) -> str:
    """The shapes of the line that `start` begins. Commas and full stops are left out."""
    text, end, size = "W", start.left + start.width, start.height
    for glyph in glyphs:
        level = abs(glyph.bottom - start.bottom) < 0.35 * size and glyph.height > 0.5 * size
        if glyph.left > start.left and level:
            text += " " * (glyph.left - end > 1.2 * size) + _shape(glyph, size)
            end = glyph.left + glyph.width
    return text


def _shape(glyph: _Glyph, size: int) -> str:
    if glyph.height < 0.88 * size:
        return "x"
    chances = _chances(glyph.ink)
    digits = chances[DIGITS].copy()
    digits[0] += sum(chances[SYMBOLS.index(alike)] for alike in "Oo")
    digits[1] += sum(chances[SYMBOLS.index(alike)] for alike in "Il")
    if digits.max() > _CONFIDENT * digits.sum() > 0.4 and glyph.width < glyph.height:
        return str(digits.argmax())
    symbol = SYMBOLS[chances.argmax()]
    return symbol if symbol in "N/?" and chances.max() > 0.6 else "L"
