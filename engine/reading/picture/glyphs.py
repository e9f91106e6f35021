"""Finding the letter on a tile, and naming it with a small trained network.

scripts/fit/letters.py passes its rendered tiles through these same functions.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...arrays import Mask
from .pixels import Reals, grown, log_shares, regions

SYMBOLS = ascii_uppercase + ascii_lowercase + digits + "/?"  # the last is "none of these"
UPPER, LOWER, DIGITS = slice(0, 26), slice(26, 52), slice(52, 62)
FACE = 34  # pixels across the face of a tile: the tile without its rim
WIDTH, HEIGHT = 24, 20  # of what the network sees
WEIGHTS = Path(__file__).with_name("letters.npy")

_FAINTEST = 14  # of 255: weaker ink is noise. Letters in overexposed photos have about 25
_CENTRE = slice(FACE // 4, FACE - FACE // 4)
_RIM = np.pad(np.zeros((FACE - 2, FACE - 2), bool), 1, constant_values=True)
_BORDER = grown(_RIM, 5)  # where a tile's own edge or outline may show
_INTRUDER = 12  # pixels of the rim: a wide letter touches fewer, a toast or a tile's edge more

Layers = Sequence[tuple[Reals, Reals]]  # weights and biases


class Ink(NamedTuple):
    """What a tile's face holds."""

    glyph: Reals | None  # the letter, as the network wants it
    covered: bool  # something lies over the place of the letter
    height: int = 0  # of the ink, in pixels, even if that is too few for a glyph


def find_mark(face: Reals, fill: float, noise: float = 0) -> Ink:
    """The ink on `face`, the brightness of a tile whose own colour has the brightness `fill`."""
    change, faintest = face - fill, max(_FAINTEST, 4 * noise)
    strength = float(np.abs(change[_CENTRE, _CENTRE]).max())
    if strength < faintest:
        return Ink(None, False)
    foreign = _intruders(change > strength * 0.4) | _intruders(change < -strength * 0.4)
    covered = bool(foreign[_CENTRE, _CENTRE].mean() > 0.03)
    change[grown(foreign, 1)] = 0
    centre = change[_CENTRE, _CENTRE]
    peak = float(max(centre.max(), centre.min(), key=abs))
    if abs(peak) < faintest:
        return Ink(None, covered)
    ink = np.clip(change / peak, 0, 1)
    strokes = _strokes(ink > 0.45)
    covered |= bool((grown(foreign & ~_BORDER, 2) & strokes).any())
    height = int(strokes.any(1).sum())
    return Ink(frame(ink, strokes) if height >= 6 else None, covered, height)


def _intruders(mask: Mask) -> Mask:
    """The parts of `mask` that reach in from outside the tile."""
    if mask[_RIM].sum() < _INTRUDER:
        return np.zeros_like(mask)
    labels, count = regions(mask)
    contact = np.bincount(labels[_RIM], minlength=count + 1)
    contact[0] = 0
    return (contact >= _INTRUDER)[labels]


def _strokes(mask: Mask) -> Mask:
    """The parts of `mask` that reach the middle of the tile, less any specks."""
    labels, count = regions(mask)
    central = np.bincount(labels[_CENTRE, _CENTRE].ravel(), minlength=count + 1)
    central[0] = 0
    return (central >= max(1, central.max() / 12))[labels]


def frame(ink: Reals, strokes: Mask) -> Reals:
    """The `ink` (0 to 1) around `strokes`, centred and scaled to a standard height."""
    ys, xs = np.flatnonzero(strokes.any(1)), np.flatnonzero(strokes.any(0))
    top, bottom, left, right = int(ys[0]), int(ys[-1]) + 1, int(xs[0]), int(xs[-1]) + 1
    scale = max((bottom - top) / (HEIGHT - 4), (right - left) / (WIDTH - 2))
    pad = int(WIDTH * scale / 2) + 2
    x, y = pad + (left + right) / 2, pad + (top + bottom) / 2
    dx, dy = WIDTH * scale / 2, HEIGHT * scale / 2
    alone = Image.fromarray(np.pad(ink * grown(strokes, 2), pad).astype(np.float32))
    box = (x - dx, y - dy, x + dx, y + dy)
    return np.asarray(alone.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR, box)).ravel()


def activations(layers: Layers, glyphs: Reals) -> list[Reals]:
    """The input, each hidden layer's output, and last each symbol's log probability."""
    values = [glyphs]
    for weights, biases in layers[:-1]:
        values.append(np.maximum(values[-1] @ weights + biases, 0))
    weights, biases = layers[-1]
    return [*values, log_shares(values[-1] @ weights + biases)]


def classify(glyphs: Sequence[Reals]) -> Reals:
    """For each glyph, the log probability of each of SYMBOLS."""
    return activations(_layers(), np.array(glyphs).reshape(-1, WIDTH * HEIGHT))[-1]


@cache
def _layers() -> Layers:
    arrays: list[Reals] = []
    with WEIGHTS.open("rb") as file:  # one array after another: a skill may hold no .npz
        while file.peek():
            arrays.append(np.load(file).astype(np.float32))
    return list(zip(arrays[::2], arrays[1::2], strict=True))
