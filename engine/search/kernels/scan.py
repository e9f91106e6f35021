"""The bound that does most of the work, for 32 guesses at a time.

After a guess, only the heaviest word of each group can be found with the next one. Any other
word *collides*, and takes three guesses or more. So with total weight W, a guess costs at least
2W + its *excess*: the weight that collides, less its own weight if it is a candidate.
"""

from typing import NamedTuple

import numpy as np

from .interface import LANES, UNLIMITED, Array, Matrix, Work
from .letters import letter_bounds
from .matrices import blocks
from .model import Node, signed, stopped
from .native import (
    Vector,
    any_negative,
    count_bits,
    kernel,
    load,
    lowest_bit,
    prefetch,
    select,
    small,
    store,
    take,
    to_bits,
    widen,
    zero_bytes,
)

COLUMN_BITS = 24  # a move is its excess and its column in one integer, so that moves sort
_ALL = (1 << LANES) - 1
_AHEAD = 128  # columns; a scan follows more rows at once than the processor can foresee
_SIFTED = 110  # words, from which the bounds by letters repay working them out


class _Scan(NamedTuple):
    """A position laid out for scanning. Weightless words pad it to a multiple of four."""

    patterns: Array
    starts: Array  # where each word's row starts in `patterns`
    weights: Array
    own: Array  # for the first columns, minus the weight of the guess itself
    tile: Array  # room for one block of every word's row
    lanes: Array  # room for one vector


@small
def _prepare(work: Work, matrix: Matrix, node: Node) -> _Scan:
    size = len(node.members)
    padded = (size + 3) & -4
    starts, weights = take(work, padded, np.int64), take(work, padded, np.int32)
    own = take(work, blocks(node.members[size - 1] + 1) * LANES, np.int32)
    own[:] = 0
    for i in range(size, padded):
        starts[i] = weights[i] = 0
    for i, row in enumerate(node.members):
        starts[i] = row * matrix.patterns.shape[1]
        weights[i] = matrix.weights[row]
        own[row] = -matrix.weights[row]
    tile = take(work, max(padded, 258) * LANES, np.uint8)
    return _Scan(matrix.patterns, starts, weights, own, tile, take(work, LANES, np.int32))


@small
def _own(scan: _Scan, first: int) -> Vector:
    return load(scan.own, first) if first < len(scan.own) else widen(zero_bytes())


@small
def _excess(work: Work, scan: _Scan, first: int, allowed: int, enough: int) -> Vector:
    """The excess of 32 columns from `first`. It may stop short once all have `enough`."""
    own = _own(scan, first)
    excess = own if allowed == _ALL else select(allowed, own, UNLIMITED)
    if len(scan.starts) >= 64 + 10 * count_bits(allowed):  # quicker than comparing all pairs
        _count_collisions(work, scan, first, allowed)
        return excess + load(scan.lanes, 0)
    i, margin = 0, excess - enough
    while i < len(scan.starts) and any_negative(margin):
        margin += _collisions(scan, first, i)
        i += 4
    work.spent += 4 + i + i * i // 8
    return margin + enough


@small
def _collisions(scan: _Scan, first: int, i: int) -> Vector:
    """The weight of words i to i + 3 that share a pattern with an earlier, so heavier, word."""
    for k in range(4):
        prefetch(scan.patterns, scan.starts[i + k] + first + _AHEAD)
    a = load(scan.patterns, scan.starts[i] + first)
    b = load(scan.patterns, scan.starts[i + 1] + first)
    c = load(scan.patterns, scan.starts[i + 2] + first)
    d = load(scan.patterns, scan.starts[i + 3] + first)
    hit_a, hit_b = zero_bytes(), b == a
    hit_c, hit_d = (c == a) | (c == b), (d == a) | (d == b) | (d == c)
    for j in range(0, i * LANES, 4 * LANES):
        for k in range(4):  # left to itself, LLVM unrolls further and runs out of registers
            earlier = load(scan.tile, j + k * LANES)
            hit_a |= a == earlier
            hit_b |= b == earlier
            hit_c |= c == earlier
            hit_d |= d == earlier
    store(scan.tile, i * LANES, a)
    store(scan.tile, (i + 1) * LANES, b)
    store(scan.tile, (i + 2) * LANES, c)
    store(scan.tile, (i + 3) * LANES, d)
    weights = scan.weights
    if weights[i] == weights[i + 3]:
        return widen(hit_a + hit_b + hit_c + hit_d) * -weights[i]
    heavier = (widen(hit_a) & weights[i]) + (widen(hit_b) & weights[i + 1])
    return heavier + (widen(hit_c) & weights[i + 2]) + (widen(hit_d) & weights[i + 3])


@kernel
def _count_collisions(work: Work, scan: _Scan, first: int, allowed: int) -> None:
    """Word by word, for the allowed columns only, into `scan.lanes`."""
    seen, codes, lanes = scan.tile, scan.tile[256 * LANES :], scan.tile[257 * LANES :]
    count = 0
    while allowed:
        lanes[count] = lowest_bit(allowed)
        count += 1
        allowed &= allowed - 1
    seen[: 256 * count] = 0
    scan.lanes[:] = 0
    for i, start in enumerate(scan.starts):
        prefetch(scan.patterns, start + first + _AHEAD)
        store(codes, 0, load(scan.patterns, start + first))
        weight = scan.weights[i]
        for j in range(count):
            lane = lanes[j]
            cell = j * 256 + codes[lane]
            scan.lanes[lane] += seen[cell] * weight
            seen[cell] = 1
    work.spent += (count + 2) * len(scan.starts)


@kernel
def least_excess(work: Work, matrix: Matrix, node: Node, enough: int) -> tuple[int, int]:
    """The least excess of any guess and its column, or `enough` and -1 if none is less."""
    top = work.top
    scan = _prepare(work, matrix, node)
    least, best, count = enough, -1, blocks(matrix.strong)
    sifted = len(node.members) >= _SIFTED
    bounds = take(work, count * LANES, np.int32)
    likeliest = letter_bounds(work, matrix, node, bounds) if sifted else -1
    for turn in range(-(likeliest >= 0), count):  # the likeliest first, to rule out the most
        block = turn if turn >= 0 else likeliest // LANES
        first = block * LANES
        if least <= 0 and first >= len(scan.own) and turn >= 0:  # only a candidate's is negative
            break
        allowed = signed(node.allowed[block]) if turn >= 0 else 1 << (likeliest - first)
        if sifted:
            allowed &= to_bits(load(bounds, first) + _own(scan, first) - least)
        if allowed == 0:
            continue
        if stopped(work):
            least, best = -matrix.weights[node.members[0]], -1
            break
        excess = _excess(work, scan, first, allowed, least)
        if any_negative(excess - least):
            store(scan.lanes, 0, excess)
            for lane in range(LANES):
                if scan.lanes[lane] < least:
                    least, best = scan.lanes[lane], first + lane
    work.top = top
    return least, best


@kernel
def list_moves(
    work: Work, matrix: Matrix, node: Node, columns: Array, enough: int, moves: Array
) -> int:
    """List those of `columns` whose excess is under `enough`. Stopped, it leaves some out."""
    top = work.top
    scan = _prepare(work, matrix, node)
    count = 0
    for block in range(len(columns)):
        if columns[block] == 0 or stopped(work):
            continue
        excess = _excess(work, scan, block * LANES, signed(columns[block]), enough)
        store(scan.lanes, 0, excess)
        bits = to_bits(excess < enough)
        while bits:
            lane = lowest_bit(bits)
            moves[count] = (scan.lanes[lane] << COLUMN_BITS) + block * LANES + lane
            count += 1
            bits &= bits - 1
    work.top = top
    return count
