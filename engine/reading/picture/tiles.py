"""Cutting a lattice's cells out of the picture, square on, and what each one shows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image

from ...arrays import Mask
from .glyphs import FACE, Ink, find_mark
from .lattice import Lattice, Spot
from .pixels import Reals, distance, luma

_TILE, _MARGIN = 40, 8  # pixels across a tile, and of its surroundings on each side
_PATCH = _TILE + 2 * _MARGIN
_INSET = (_PATCH - FACE) // 2
_WHOLE = slice(_MARGIN, -_MARGIN)
_FACE = slice(_INSET, -_INSET)
_ALONG = slice(_MARGIN + 9, -_MARGIN - 9)  # a side, short of its rounded corners
_NEAR, _FAR = slice(_INSET + 1, _INSET + 4), slice(-_INSET - 4, -_INSET - 1)
_STRIPS = ((_NEAR, _ALONG), (_FAR, _ALONG), (_ALONG, _NEAR), (_ALONG, _FAR))
_LETTER = slice(_MARGIN + 9, -_MARGIN - 9)
_EVEN = 28  # of 255: the sides of one tile differ by less, under glare and JPEG too
_CLOSE_UP = 2.5  # brings a letter a sixth of its tile high to the usual size
_EDGE = 7  # of 255: the faintest gap or outline


@dataclass(frozen=True, eq=False)
class Tile:
    patch: Reals  # RGB, the tile in the middle
    shown: Mask  # the pixels of the patch that lie inside the picture
    middle: "Tile | None" = None  # a close-up, from which a small letter is read

    def _colour(self, rows: slice, columns: slice) -> list[Reals]:
        """The median colour of a part, if the picture shows it."""
        pixels = self.patch[rows, columns][self.shown[rows, columns]]
        return [np.sort(pixels, axis=0)[len(pixels) // 2]] if len(pixels) >= 12 else []

    @cached_property
    def strips(self) -> Reals:
        """The colour just inside each side that the picture shows, clear of the letter."""
        return np.array([c for part in _STRIPS for c in self._colour(*part)]).reshape(-1, 3)

    @cached_property
    def fill(self) -> Reals:
        return np.median(self.strips, axis=0) if len(self.strips) else np.zeros(3)

    @cached_property
    def even(self) -> bool:
        return len(self.strips) > 0 and bool(distance(self.strips, self.fill).max() < _EVEN)

    @property
    def face(self) -> Reals:
        return self.patch[_FACE, _FACE]

    @property
    def clipped(self) -> bool:
        """Whether the picture's edge cuts the place of the letter."""
        return not self.shown[_LETTER, _LETTER].all()

    @property
    def tints(self) -> Reals:
        """The colour of each pixel, rim included, less its brightness."""
        pixels = self.patch[_WHOLE, _WHOLE][self.shown[_WHOLE, _WHOLE]]
        return pixels - luma(pixels)[:, None]

    @cached_property
    def mark(self) -> Ink:
        noise = min(float(self._gray[part].std()) for part in _STRIPS)
        face = (self.middle or self)._gray[_FACE, _FACE]
        mark = find_mark(face, float(luma(self.fill)), noise)
        return mark._replace(covered=mark.covered or self.clipped)

    @cached_property
    def _gray(self) -> Reals:
        """Brightness, with the tile's own where the picture ends."""
        return np.where(self.shown, luma(self.patch), luma(self.fill))

    @cached_property
    def edged(self) -> bool:
        """Whether this looks like a tile: plain inside, with an edge to the left and right."""
        # A chat's coloured bubble may be just as bright as a gray tile, but not just as red.
        red = np.where(self.shown, self.patch[..., 0], self.fill[0])
        return _has_sides(self._gray, self.shown) or _has_sides(red, self.shown)

    @property
    def boxed(self) -> bool:
        return self.edged and _has_sides(self._gray.T, self.shown.T)

    @property
    def footed(self) -> bool:
        """Whether the foot has a tile's edges, whatever lies over the top."""
        foot = self.shown & (np.arange(_PATCH) >= _FAR.start - 2)[:, None]
        return _has_sides(self._gray, foot)

    def beside(self, right: bool) -> list[Reals]:
        """The colour a little way off one side, if the picture shows it."""
        return self._colour(_ALONG, slice(-3, None) if right else slice(3))

    def corner(self, gap: float) -> Reals:
        """The colour where four gaps meet, at a right-hand corner. `gap` is in tile widths."""
        far = min(_PATCH - 1, int(_MARGIN + _TILE * (1 + gap / 2)))
        return self.patch[far if self.shown[far, far] else _PATCH - 1 - far, far]


def _has_sides(gray: Reals, shown: Mask) -> bool:
    within = slice(_INSET + 1, -_INSET - 1)
    rows = gray[within][shown[within, _PATCH // 2]]
    if len(rows) < 4:
        return False
    profile = np.sort(rows, axis=0)[len(rows) // 2]
    left, right = profile[_NEAR].mean(), profile[_FAR].mean()
    steps = (
        np.abs(profile[_MARGIN - 4 : _MARGIN + 2] - left).max() if shown[:, 4].any() else 255,
        np.abs(profile[-_MARGIN - 2 : -_MARGIN + 4] - right).max() if shown[:, -5].any() else 255,
    )
    inside = np.abs(rows[[0, -1], _ALONG] - (left + right) / 2).max(1).min()
    return bool(255 > min(steps) > max(_EDGE, 1.5 * inside, 1.5 * abs(left - right)))


class Tiling:
    """A picture seen through a lattice. Tiles are cut on first use."""

    def __init__(self, picture: Image.Image, lattice: Lattice, zoom: float = 1) -> None:
        # Sampling a much larger tile would alias, and a screen's moiré would survive.
        factor = max(1, int(lattice.pitch / _TILE / zoom))
        reach = np.array([(x, y + lattice.middle[1]) for x in (-8, 13) for y in (-9, 9)])
        corners = np.clip(lattice.place(reach), 0, picture.size)
        (left, top), (right, bottom) = corners.min(0), corners.max(0)
        box = int(left), int(top), math.ceil(right), math.ceil(bottom)
        if box[2] <= box[0] or box[3] <= box[1]:
            box = 0, 0, *picture.size
        self.lattice, self._source, self._zoom = lattice, picture, zoom
        self._picture = picture.reduce(factor, box)
        shift = np.array([[1, 0, -box[0]], [0, 1, -box[1]], [0, 0, factor]])
        self._homography = shift @ lattice.homography
        self._tiles: dict[Spot, Tile] = {}

    def __getitem__(self, cell: Spot) -> Tile:
        if cell not in self._tiles:
            self._tiles[cell] = self._tile(cell)
        return self._tiles[cell]

    def _tile(self, cell: Spot) -> Tile:
        width, height = self.lattice.extent
        half = _PATCH / _TILE / 2 / self._zoom
        box = cell[0] - width * half, cell[1] - height * half, width * 2 * half
        patch = self.cut((*box, height * 2 * half), (_PATCH, _PATCH))
        return Tile(patch[..., :3], patch[..., 3] > 0)

    def magnified(self, cell: Spot) -> Tile:
        """The same tile, with its letter taken from a close-up."""
        return replace(self[cell], middle=self._close_up[cell])

    @cached_property
    def _close_up(self) -> "Tiling":
        return Tiling(self._source, self.lattice, _CLOSE_UP)

    @cached_property
    def _opaque(self) -> Image.Image:
        """With a fourth channel, which a cut leaves at 0 outside the picture."""
        return self._picture.convert("RGBX")

    def cut(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Reals:
        """The part at `box` (left, top, width and height, in cells), as `size` RGBX pixels."""
        left, top, width, height = box
        window = np.array([[width / size[0], 0, left], [0, height / size[1], top], [0, 0, 1]])
        matrix = self._homography @ window
        data = (matrix / max(matrix[2, 2], 1e-6)).ravel()[:8].tolist()
        part = self._opaque.transform(
            size, Image.Transform.PERSPECTIVE, data, Image.Resampling.BICUBIC
        )
        return np.asarray(part, np.float32)
