"""A position within the search, and what a strategy costs.

A cost is an integer: `unit` for each guess and `penalty` for each lost game, times the answer's
weight. The goal decides which of the two outweighs the other. A *bound* is a proven lower bound
on the best cost; a *cost* always belongs to a real strategy, or is `NEVER`.
"""

from typing import Any, NamedTuple

import numpy as np

from .interface import UNLIMITED, Array, Key, Work
from .native import small


class Node(NamedTuple):
    """A position within a matrix."""

    members: Array  # the rows that still fit, ascending
    weight: int
    rows: int  # left to play
    allowed: Array  # a set of columns
    binding: Array  # flags the questions whose answers later guesses must respect
    clue: Key  # a hash of `binding`
    key: tuple[Key, Key]


@small
def stopped(work: Work) -> bool:
    return work.spent >= work.limit


@small
def signed(number: Any) -> int:
    """numba turns a mixture of signed and unsigned 64-bit integers into a float."""
    return np.int64(number)  # pyright: ignore[reportReturnType]


@small
def mix(bits: Key) -> Key:
    """The SplitMix64 hash."""
    bits = np.uint64(bits) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@small
def plain_bound(work: Work, weight: int, heaviest: int, rows: int) -> int:
    """At best one word is guessed at once and the rest next. Exact for two words or one row.

    Given the sums for several groups, it gives the sum of their bounds.
    """
    if rows == 0:
        return (work.unit + work.penalty) * weight
    missed = weight - heaviest
    return work.unit * (weight + missed) + (work.penalty * missed if rows == 1 else 0)


@small
def bound_of(work: Work, weight: int, rows: int, excess: int) -> int:
    """The bound of a guess with this excess (see scan.py), given two rows or more."""
    lost = max(excess, 0) if rows == 2 else 0
    return work.unit * (2 * weight + excess) + work.penalty * lost


@small
def losses_in(work: Work, cost: int) -> int:
    """The part of a cost that is for lost games, where they count first. Otherwise 0."""
    return cost - cost % work.penalty if cost >= work.penalty > work.unit else 0


@small
def excess_at(work: Work, node: Node, cutoff: int) -> int:
    """The least excess whose bound reaches `cutoff`."""
    gap = cutoff - work.unit * 2 * node.weight
    step = work.unit + (work.penalty if node.rows == 2 and gap > 0 else 0)
    return min(-(-gap // step), UNLIMITED)
