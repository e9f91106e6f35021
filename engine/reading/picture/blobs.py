"""Finding shapes that could be tiles, whatever their colour and the light.

Every edge has a bright side and a dark side. The inner side of a tile's edge, or its outline,
is a ring, and a ring's convex hull is the tile even where the ring is broken.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from ...arrays import Ints, Mask
from .pixels import Reals, regions

# Brightness steps, of 255. The outline of an empty tile needs the first; noise needs the others.
_STEPS = (2.5, 7, 16)
_SMALLEST = 9  # pixels across
_MOST = 1500  # keeps the search for lattices quick on textures
ANGLES = np.linspace(0, np.pi, 12, endpoint=False)
DIRECTIONS = np.stack([np.cos(ANGLES), np.sin(ANGLES)], 1)

Levels = NDArray[np.int16]  # of brightness, or differences in it


class Blobs(NamedTuple):
    centres: Reals  # x and y
    widths: Reals  # of the hull, along each of DIRECTIONS

    @property
    def sizes(self) -> Reals:
        """The side of a square with the same perimeter."""
        return self.widths.mean(1) * np.pi / 4


def find_blobs(gray: Image.Image) -> Blobs:
    """The shapes of a picture, largest first."""
    detail = _blurred(gray, 0.5) - _blurred(gray, 2)
    found = [_hulls(_side(detail * sign, step)) for step in _STEPS for sign in (1, -1)]
    return _distinct(Blobs(*map(np.concatenate, zip(*found, strict=True))))


def _blurred(gray: Image.Image, radius: float) -> Levels:
    return np.asarray(gray.filter(ImageFilter.GaussianBlur(radius)), np.int16)


def _side(detail: Levels, step: float) -> Mask:
    """One side of every edge. The picture's border closes the rings that a crop has cut."""
    mask = detail > step
    mask[[0, -1]] = detail[[0, -1]] > -step
    mask[:, [0, -1]] = detail[:, [0, -1]] > -step
    return mask


def _outlines(mask: Mask) -> tuple[Ints, Ints]:
    """The pixels that may lie on each large region's hull, and where each region's start."""
    ends = mask.copy()  # only the ends of a run of pixels can
    ends[:, 1:-1] &= ~(mask[:, :-2] & mask[:, 2:])
    places = np.flatnonzero(ends)
    owners = regions(mask)[0].ravel()[places]
    large = (np.bincount(owners) >= 2 * _SMALLEST)[owners]
    places, owners = places[large], owners[large]
    order = np.argsort(owners, kind="stable")
    return places[order], np.flatnonzero(np.diff(owners[order], prepend=0))


def _hulls(mask: Mask) -> Blobs:
    """The regions whose hulls are about as wide as high, and symmetric about a centre."""
    places, starts = _outlines(mask)
    if not len(places):
        return Blobs(np.empty((0, 2)), np.empty((0, len(ANGLES))))
    points = np.stack(np.divmod(places, mask.shape[1])[::-1]) + 0.5
    high, low = np.empty((2, len(starts), len(ANGLES)))
    for i, direction in enumerate(DIRECTIONS):  # one at a time: a texture has a million points
        reach = direction @ points
        high[:, i], low[:, i] = (each.reduceat(reach, starts) for each in (np.maximum, np.minimum))
    middles, widths = (high + low) / 2, high - low + 1
    centres = middles @ DIRECTIONS * (2 / len(ANGLES))
    lopsided = np.abs(middles - centres @ DIRECTIONS.T).max(1)
    least = widths.min(1)
    keep = (least >= _SMALLEST) & (widths.max(1) < 2.4 * least) & (lopsided < 0.05 * least + 0.3)
    return Blobs(centres[keep], widths[keep])


def _distinct(blobs: Blobs) -> Blobs:
    """One blob for each shape, which most steps find again: the one of the middle size."""
    order = np.argsort(-blobs.sizes, kind="stable")[: 3 * _MOST]
    points, sizes = blobs.centres[order] @ np.array([1, 1j]), blobs.sizes[order]
    free = np.ones(len(order), bool)
    kept: list[int] = []
    while free.any() and len(kept) < _MOST:
        i = int(free.argmax())
        near = np.abs(points - points[i]) < 0.15 * sizes[i]
        same = np.flatnonzero(free & near & (sizes > 0.72 * sizes[i]))
        free[same] = False
        kept.append(int(order[same[len(same) // 2]]))
    return Blobs(blobs.centres[kept], blobs.widths[kept])
