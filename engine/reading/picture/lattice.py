"""Grouping blobs into grids five columns wide, seen from any angle."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

import numpy as np

from ...rules import LENGTH
from .blobs import DIRECTIONS, Blobs
from .pixels import Reals

Spot = tuple[int, int]  # column and row
Members = dict[Spot, int]  # the blob in each cell

_ALIKE = 0.2  # the log ratio of two tiles' widths, in any direction
_PITCH = (0.9, 1.6)  # from one tile to the next, in tile sizes. Letters are farther apart
_ASTRAY = 0.16  # how far a tile may lie from its place, in pitches
_REACH = 2  # cells from a known tile to the next: one between may be hidden


@dataclass(frozen=True)
class Lattice:
    homography: Reals  # from (column, row) to the centre of that tile in the picture
    cells: frozenset[Spot]  # where a blob was seen
    extent: tuple[float, float]  # a tile's width and height, in pitches

    def place(self, points: Reals) -> Reals:
        return _project(self.homography, points)

    @property
    def middle(self) -> Reals:
        return np.mean(sorted(self.cells), axis=0)

    @property
    def pitch(self) -> float:
        return float(np.sqrt(abs(np.linalg.det(_axes(self.homography, self.middle)))))

    def scaled(self, across: float, down: float) -> Self:
        return replace(self, homography=np.diag([across, down, 1]) @ self.homography)

    def quarter_turned(self) -> Self:
        turn = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
        cells = frozenset((row, -column) for column, row in self.cells)
        extent = self.extent[1], self.extent[0]
        return type(self)(self.homography @ turn, cells, extent)

    def five_wide(self) -> Iterator[Self]:
        """Each part that is five columns wide, renumbered from column 0."""
        counts = Counter(column for column, _ in self.cells)
        stray = max(counts.values()) / 3 if max(counts) - min(counts) >= LENGTH else 0
        full = sorted(column for column, count in counts.items() if count > stray)
        runs = [[c for _, c in run] for _, run in groupby(enumerate(full), lambda p: p[1] - p[0])]
        for run in [full] if full[-1] - full[0] < LENGTH else runs:
            if run[-1] - run[0] == LENGTH - 1 and len(run) >= LENGTH - 1:
                shift = np.array([[1, 0, run[0]], [0, 1, 0], [0, 0, 1]])
                cells = frozenset((c - run[0], r) for c, r in self.cells if c in run)
                yield replace(self, homography=self.homography @ shift, cells=cells)


def find_lattices(blobs: Blobs) -> Iterator[Lattice]:
    """Grids of like blobs, their rows as near to level as can be."""
    taken: set[int] = set()
    sizes, shapes = blobs.sizes, np.log(blobs.widths)
    for seed in range(len(sizes)):
        if seed in taken:
            continue
        offsets = blobs.centres - blobs.centres[seed]
        gaps = np.hypot(offsets[:, 0], offsets[:, 1]) / sizes[seed]
        near = np.flatnonzero((gaps > _PITCH[0]) & (gaps < _PITCH[1]))
        near = near[np.abs(shapes[near] - shapes[seed]).max(1) < _ALIKE]
        if not len(near):
            continue
        axes = _first_axes(offsets[near[np.argsort(gaps[near])]], blobs.widths[seed])
        members = _grow(blobs, seed, axes)
        if len(members) >= LENGTH - 1:
            taken.update(members.values())
            yield _lattice(blobs, members)


def _first_axes(offsets: Reals, widths: Reals) -> Reals:
    """The steps to the next column and the next row, from a tile's neighbours, nearest first."""
    first = offsets[0]
    lengths = np.hypot(offsets[:, 0], offsets[:, 1])
    square = offsets[np.abs(offsets @ first) < 0.45 * lengths * lengths[0]]
    second = square[0] if len(square) else _other_axis(first, widths)
    across, down = sorted((first, second), key=lambda axis: abs(axis[1]) / np.hypot(*axis))
    return np.array([across * np.copysign(1, across[0]), down * np.copysign(1, down[1])])


def _other_axis(step: Reals, widths: Reals) -> Reals:
    """The step to the next line of tiles where only one shows, from the slant of their sides."""
    angles = np.arctan2(step[1], step[0]) + np.radians(np.arange(66, 115, 2))
    sides = np.stack([np.cos(angles), np.sin(angles)], 1)
    fits = [_sides(np.array([step, side]), widths) for side in sides]
    best = min(range(len(fits)), key=lambda i: fits[i][1] * (1 + abs(i - len(fits) // 2) / 12))
    along, other = fits[best][0]
    pitch = np.hypot(*step)
    return sides[best] * np.clip(other / max(along, 0.1), pitch / 2, pitch * 2)


def _sides(axes: Reals, widths: Reals) -> tuple[Reals, float]:
    """The multiples of `axes` that span a parallelogram with these widths, and the misfit."""
    spans = np.abs(DIRECTIONS @ axes.T)
    sides = np.linalg.solve(spans.T @ spans, spans.T @ widths)
    return sides, float(np.abs(spans @ sides - widths).mean())


def _grow(blobs: Blobs, seed: int, axes: Reals) -> Members:
    """Take in the blobs that lie where the next tiles should, refitting as the grid grows."""
    members: Members = {(0, 0): seed}
    homography = np.vstack([np.column_stack([*axes, blobs.centres[seed]]), [0, 0, 1]])
    shapes = np.log(blobs.widths)
    while len(members) < 150:
        places = _project(np.linalg.pinv(homography), blobs.centres)
        cells = np.rint(places)
        placed = np.flatnonzero(np.abs(places - cells).max(1) < _ASTRAY)
        if not len(placed):
            break
        steps = np.abs(cells[placed, None] - np.array(list(members)))
        # Perspective changes a tile's shape across the board, so compare with the nearest.
        nearest = np.array(list(members.values()))[steps.sum(2).argmin(1)]
        alike = np.abs(shapes[placed] - shapes[nearest]).max(1) < _ALIKE
        hits = placed[alike & (steps.max(2).min(1) <= _REACH)]
        found = {(int(cells[i, 0]), int(cells[i, 1])): int(i) for i in hits}
        if found.keys() <= members.keys():
            break
        members = found | members
        homography = _fit(blobs, members, axes)
    return members


def _fit(blobs: Blobs, members: Members, axes: Reals) -> Reals:
    """The homography through the members' centres. `axes` decide what they leave open."""
    cells, points = np.array(list(members), float), blobs.centres[list(members.values())]
    origin, unit = points.mean(0), float(np.hypot(*axes[0]))
    for axis in (0, 1):
        if np.ptp(cells[:, axis]) == 0:
            cells = np.vstack([cells, cells + np.eye(2)[axis]])
            points = np.vstack([points, points + axes[axis]])
    points = (points - origin) / unit
    source = np.column_stack([cells, np.ones(len(cells))])
    none = np.zeros_like(source)
    system = np.block(
        [[source, none, -cells * points[:, :1]], [none, source, -cells * points[:, 1:]]]
    )
    damping = np.diag([1e-9] * 6 + [0.5, 0.5])  # little perspective, unless many tiles show it
    solved = _solve(system, points.T.ravel(), damping)
    back = np.array([[unit, 0, origin[0]], [0, unit, origin[1]], [0, 0, 1]])
    return back @ np.append(solved, 1).reshape(3, 3)


def _lattice(blobs: Blobs, members: Members) -> Lattice:
    cells, chosen = np.array(list(members), float), list(members.values())
    widths = np.median(blobs.widths[chosen], axis=0)
    steps = _solve(cells - cells.mean(0), blobs.centres[chosen], np.eye(2) * 1e-6)
    for axis in (0, 1):
        if np.ptp(cells[:, axis]) == 0:
            other = _other_axis(steps[1 - axis], widths)
            steps[axis] = other * np.copysign(1, other[axis])
    homography = _fit(blobs, members, steps)
    extent = _extent(_axes(homography, cells.mean(0)), widths)
    return Lattice(homography, frozenset(members), extent)


def _extent(axes: Reals, widths: Reals) -> tuple[float, float]:
    width, height = np.clip(_sides(axes, widths)[0], 0.5, 0.97)
    return float(width), float(height)


def _solve(system: Reals, targets: Reals, damping: Reals) -> Reals:
    """Least squares, with `damping` drawing toward 0 what the system leaves open."""
    return np.linalg.inv(system.T @ system + damping) @ system.T @ targets


def _project(homography: Reals, points: Reals) -> Reals:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return mapped[..., :2] / np.maximum(mapped[..., 2:], 1e-6)


def _axes(homography: Reals, cell: Reals) -> Reals:
    """The steps to the next column and the next row, at `cell`."""
    return _project(homography, cell + np.eye(2) / 2) - _project(homography, cell - np.eye(2) / 2)
