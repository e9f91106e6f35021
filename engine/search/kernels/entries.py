"""The kernels that Python calls, all for the first move of a search."""

import numpy as np

from ...rules import WON
from .branch import COLUMN, attempt
from .interface import (
    NEVER,
    UNLIMITED,
    Array,
    Bits,
    Indices,
    Matrix,
    Moves,
    Numbers,
    Start,
    Words,
    Work,
)
from .matrices import choose, fill, sample_matrix, whole
from .model import Node, bound_of, mix, plain_bound, signed, stopped
from .native import kernel, take
from .overlap import new_scanned
from .scan import COLUMN_BITS, least_excess, list_moves


def choose_columns(work: Work, pool: Words, words: Indices, size: int, out: Numbers) -> None:
    """Write how many of `words` are strong, and how many are kept."""
    out[0], out[1] = choose(work, pool, words, size)


def fill_matrix(work: Work, matrix: Matrix) -> None:
    fill(work, matrix)


def scan_moves(work: Work, matrix: Matrix, start: Start, wanted: Bits, bounds: Numbers) -> None:
    """Write the bound of each of the set of columns `wanted`."""
    node = _first_node(work, matrix, start)
    moves = take(work, len(matrix.words), np.int64)
    for move in moves[: list_moves(work, matrix, node, wanted, UNLIMITED, moves)]:
        bound = bound_of(work, node.weight, node.rows, move >> COLUMN_BITS)
        bounds[move & COLUMN] = bound if node.rows > 1 else 0


def try_moves(work: Work, matrix: Matrix, start: Start, moves: Moves, cutoff: int) -> None:
    """Search every move that no thread has claimed, as far as it could beat the leader."""
    node = _first_node(work, matrix, start)
    scanned = new_scanned(work, matrix, node)
    for i in range(len(moves.claimed)):
        bar = min(cutoff, _to_lead(moves, i))
        if moves.claimed[i] or moves.bounds[i] >= min(bar, moves.costs[i]):
            continue
        moves.claimed[i] = True
        bound, cost = attempt(work, matrix, node, scanned, moves.columns[i], bar)
        moves.bounds[i] = max(moves.bounds[i], bound)
        moves.costs[i] = min(moves.costs[i], cost)
        if moves.costs[i] < _to_lead(moves, i):
            moves.leader[0] = i
        if stopped(work):
            moves.claimed[i] = False
            break


@kernel
def _first_node(work: Work, matrix: Matrix, start: Start) -> Node:
    clue = start.clue
    for question, binds in enumerate(start.binding):
        clue += mix(question) * binds
    return whole(work, matrix, start.rows, start.binding, clue)


@kernel
def _to_lead(moves: Moves, i: int) -> int:
    """Move `i` takes the lead by costing less than this."""
    leader = moves.leader[0]
    return min(moves.costs[leader] + (moves.ranks[i] < moves.ranks[leader]), NEVER)


def play_out(work: Work, pool: Words, candidates: Indices, rows: int, out: Numbers) -> None:
    """A strategy in next to no time: always guess the best of the 32 heaviest candidates.

    Writes its first word, its cost, and the least excess among those candidates.
    """
    out[0], out[1], out[2] = _play_out(work, pool, candidates, rows)


@kernel
def _play_out(work: Work, pool: Words, words: Array, rows: int) -> tuple[int, int, int]:
    weight, heaviest = 0, pool.weights[words[0]]
    for word in words:
        weight += pool.weights[word]
    if len(words) <= 2 or rows <= 1:
        return signed(words[0]), plain_bound(work, weight, heaviest, rows), -heaviest
    top = work.top
    matrix = sample_matrix(work, pool, words)
    node = whole(work, matrix, rows, take(work, 0, np.uint8), np.uint64(0))
    excess, column = least_excess(work, matrix, node, UNLIMITED)
    group, done = take(work, len(words), np.uint32), take(work, 256, np.uint8)
    done[:] = 0
    done[WON] = 1
    cost = work.unit * weight
    for first in range(len(words)):
        code = matrix.patterns[first, column]
        if not done[code]:
            done[code] = 1
            size = 0
            for row in range(first, len(words)):
                group[size] = words[row]
                size += matrix.patterns[row, column] == code
            cost += _play_out(work, pool, group[:size], rows - 1)[1]
    work.top = top
    return signed(words[column]), cost, excess
