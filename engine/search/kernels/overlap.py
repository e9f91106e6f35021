"""Bounds for a group from the groups that other guesses left, without scanning it.

Adding words to a set takes away no collision, and dropping a word takes away at most its weight.
So whatever the guess, a group's collisions weigh at least the least excess of a scanned group, less
the weight of the words that only the scanned one has. Guesses that share their common letters leave
much the same groups, and most are refuted by this alone.
"""

from typing import NamedTuple

import numpy as np

from .groups import binds_as_much
from .interface import LANES, UNLIMITED, Array, Matrix, Work
from .matrices import blocks
from .model import Node
from .native import kernel, load, lowest_bit, store, take, to_bits, widen, zero_bytes

# Tuned with scripts/bench/search.py, which is as quick with half or twice as many.
_KEPT = 1024  # the latest groups
WORTH_KEEPING = 20  # words; a smaller group is scanned about as quickly as it is compared
_RUN = 127  # the most that a lane of bytes can count


class Scanned(NamedTuple):
    """Groups of one position whose least excess is known, 32 to a block."""

    holds: Array  # for each block and each row of the matrix, a flag for each group
    spared: Array  # each group's weight less its least excess
    columns: Array  # the guess that left it
    rows: Array  # one of its words
    count: Array  # one item: how many have been added


@kernel
def new_scanned(work: Work, matrix: Matrix, node: Node) -> Scanned:
    """It keeps nothing for a position that did not repay a matrix of its own."""
    size = len(matrix.weights)
    kept = _KEPT if len(node.members) == size and work.top + _KEPT * size < work.ceiling else 0
    count = take(work, 1, np.int64)
    count[0] = 0
    holds, spared = take(work, kept * size, np.uint8), take(work, kept, np.int32)
    return Scanned(holds, spared, take(work, kept, np.uint32), take(work, kept, np.uint32), count)


@kernel
def add_scanned(scanned: Scanned, column: int, group: Node, excess: int) -> None:
    kept = len(scanned.spared)
    if not kept or len(group.members) < WORTH_KEEPING:
        return
    i, size = scanned.count[0] % kept, len(scanned.holds) // kept
    scanned.count[0] += 1
    lane = i % LANES
    if lane == 0:
        for row in range(size):
            store(scanned.holds, i * size + row * LANES, zero_bytes())
        store(scanned.spared, i, widen(zero_bytes()) + UNLIMITED)
    for row in group.members:
        scanned.holds[(i - lane) * size + row * LANES + lane] = 1
    scanned.spared[i] = group.weight - excess
    scanned.columns[i], scanned.rows[i] = column, group.members[0]


@kernel
def implied_excess(
    work: Work, matrix: Matrix, node: Node, scanned: Scanned, column: int, members: Array
) -> int:
    """A bound on the least excess of `members`, a group that `column` leaves of `node`."""
    top, weights = work.top, matrix.weights
    ends, lanes = take(work, len(members), np.int64), take(work, LANES, np.int32)
    runs = start = 0  # of words of one weight, which can be counted in bytes
    for i in range(1, len(members)):
        if weights[members[i]] != weights[members[start]] or i - start == _RUN:
            ends[runs] = start = i
            runs += 1
    ends[runs] = len(members)
    most, count = 0, blocks(min(scanned.count[0], len(scanned.spared)))
    for block in range(count):
        first, start = block * LANES, 0
        short = load(scanned.spared, first)  # minus the collisions that each group implies
        for end in ends[: runs + 1]:
            shared = zero_bytes()
            for row in members[start:end]:
                shared += load(scanned.holds, first * len(weights) + row * LANES)
            short -= widen(shared) * weights[members[start]]
            start = end
        store(lanes, 0, short)
        bits = to_bits(short + most)
        while bits:
            i = first + lowest_bit(bits)
            bits &= bits - 1
            if -lanes[i - first] > most and binds_as_much(
                work, matrix, node, column, scanned.columns[i], scanned.rows[i]
            ):
                most = -lanes[i - first]
    work.top = top
    work.spent += len(members) * (2 + count)
    return most - weights[members[0]]
