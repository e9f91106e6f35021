"""Bounds on losses, from the few words that cause them.

A position loses at least as much as any part of it does, and games are lost to the same few
look-alikes whatever is guessed. So words collect blame from the positions that must lose. A
position's most blamed words are quick to search alone, and many guesses leave the same ones.
"""

import numpy as np

from .groups import insert
from .interface import Array, Matrix, Work
from .matrices import weight_and_key
from .model import Node, signed
from .native import inlined, kernel, take, view

# Tuned on hard-mode positions that every strategy can lose; 9 and 18 are slower.
_WORDS = 12
_SMALL_BLAME = 1000  # over the square of a position's size, since a small one says most


@inlined
def _blame(work: Work, matrix: Matrix) -> Array:
    return view(work.blame, (len(matrix.pool.weights),), np.uint32)


@kernel
def add_blame(work: Work, matrix: Matrix, node: Node) -> None:
    blame, size = _blame(work, matrix), len(node.members)
    for row in node.members:
        blame[matrix.words[row]] += 1 + _SMALL_BLAME // (size * size)


@kernel
def most_blamed(work: Work, matrix: Matrix, node: Node) -> Node:
    blame = _blame(work, matrix)
    most, members = take(work, _WORDS + 1, np.int64), take(work, _WORDS, np.uint32)
    size = count = 0
    for row in node.members:
        if blame[matrix.words[row]]:
            insert(most, size, signed(blame[matrix.words[row]]) << 24 | row)
            size = min(size + 1, _WORDS)
    for row in node.members:
        if count < size and signed(blame[matrix.words[row]]) << 24 | row >= most[size - 1]:
            members[count] = row
            count += 1
    weight, key = weight_and_key(work, matrix, members[:count], node.rows, node.clue)
    return Node(members[:count], weight, node.rows, node.allowed, node.binding, node.clue, key)
