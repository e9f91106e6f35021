"""Array helpers, and the little that is needed of SciPy, with types."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Mask

Reals = NDArray[np.floating[Any]]
Labels = NDArray[np.integer[Any]]

_ndimage: Any = importlib.import_module("scipy.ndimage")  # SciPy ships no types
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def luma(rgb: Reals) -> Reals:
    return rgb @ _LUMA


def regions(mask: Mask) -> tuple[Labels, int]:
    """Connected regions numbered from 1, and how many there are."""
    return _ndimage.label(mask)


def boxes(labels: Labels) -> list[tuple[slice, slice]]:
    """The rows and columns that each region spans."""
    return _ndimage.find_objects(labels)


def grown(mask: Mask, by: int) -> Mask:
    return _ndimage.maximum_filter(mask, 2 * by + 1)


def distance(a: Reals, b: Reals) -> Reals:
    """How far apart colours are: the largest difference in any channel, from 0 to 255."""
    return np.abs(a - b).max(-1)


def log_shares(scores: Reals) -> Reals:
    """Log scores turned into log probabilities along the last axis."""
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
