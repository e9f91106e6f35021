"""The values that the kernels pass around, and what a strategy costs.

A cost is an integer: `unit` for each guess and `penalty` for each lost game, times the answer's
weight. The goal decides which of the two outweighs the other. A *floor* is a proven lower bound
on the best cost; a *cost* always belongs to a real strategy, or is `NEVER`.
"""

from typing import Any, NamedTuple

import numpy as np

from .native import small

Array = Any  # numpy's types do not know that one index into a row gives a number
Key = Any  # 64 unsigned bits
Work = Any  # a record of WORK

NEVER = 1 << 62
UNLIMITED = 1 << 30  # a width that leaves no move out, and an excess that no guess reaches
NORMAL, HARD, STRICT = range(3)

WORK = np.dtype(
    [
        ("mode", np.int64),
        ("unit", np.int64),
        ("penalty", np.int64),
        ("salt", np.uint64),  # sets apart the table's entries for other lists, modes and goals
        ("width", np.int64),  # how many moves to try in each position
        ("table", np.int64),  # the address of the table of solved positions
        ("buckets", np.int64),  # its size, a power of two
        ("top", np.int64),  # the address of the thread's free memory
        ("ceiling", np.int64),  # sheets may take memory up to this address
        ("spent", np.int64),  # work done, very roughly in nanoseconds
        ("limit", np.int64),  # the work allowed; another thread stops the search by zeroing it
    ]
)


class Words(NamedTuple):
    """A pool, by the index of each guess.

    A guess asks ten questions: for each tile, "is this letter here?" and "are there at least
    this many of it?". Its colours are the answers. A word answers yes to just those it asks.
    """

    letters: Array
    questions: Array
    weights: Array
    question_count: int


class Sheet(NamedTuple):
    """The patterns for one subtree. Rows are its candidates, heaviest first; columns are guesses.

    The first columns are the candidates again, in the same order. Columns are padded to whole
    blocks of 32, and a set of columns has 32 bits for each block.
    """

    pool: Words
    words: Array  # the guess in each column
    strong: int  # a later column never splits the candidates better than one of these
    patterns: Array
    askers: Array  # for each question, the set of columns that ask it; unused in normal mode
    weights: Array  # of each row
    keys: Array  # of each row: 128 random bits


class Node(NamedTuple):
    """A position within a sheet."""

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
def plain_floor(work: Work, weight: int, heaviest: int, rows: int) -> int:
    """At best one word is guessed at once and the rest next. Exact for two words or one row."""
    if rows == 0:
        return (work.unit + work.penalty) * weight
    missed = weight - heaviest
    return work.unit * (weight + missed) + (work.penalty * missed if rows == 1 else 0)


@small
def floor_of(work: Work, node: Node, excess: int) -> int:
    """The floor of a guess with this excess (see scan.py), given two rows or more."""
    lost = max(excess, 0) if node.rows == 2 else 0
    return work.unit * (2 * node.weight + excess) + work.penalty * lost


@small
def excess_at(work: Work, node: Node, cutoff: int) -> int:
    """The least excess whose floor reaches `cutoff`."""
    gap = cutoff - work.unit * 2 * node.weight
    step = work.unit + (work.penalty if node.rows == 2 and gap > 0 else 0)
    return min(-(-gap // step), UNLIMITED)
