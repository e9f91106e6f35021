"""Bounds on each guess's excess from its letters alone, which spare most of a large scan.

A guess has few patterns with at most two coloured tiles: 51, or fewer if it has letters that no
word has, or that all have. Any other group holds a word that shares three letters with the guess,
and those are counted 64 at a time.
"""

import numpy as np

from ...rules import LENGTH
from .interface import LANES, UNLIMITED, Array, Matrix, Work
from .matrices import QUESTIONS, blocks
from .model import Node, signed
from .native import count_bits, kernel, lowest_bit, small, take

_IN_SOME, _IN_ALL = 1, 8  # added up over a guess's tiles, these count both kinds


@kernel
def letter_bounds(work: Work, matrix: Matrix, node: Node, bounds: Array) -> int:
    """Write bounds on what collides under the strong columns, and return the lowest's column."""
    top, pool, size = work.top, matrix.pool, len(node.members)
    letters, parts = pool.question_count // QUESTIONS, (size + 63) >> 6
    first = LENGTH * letters  # the questions from here on ask for a copy of a letter
    has, heaviest = take(work, (first, parts), np.int64), take(work, parts, np.int64)
    has[:] = 0
    for i in range(size - 1, -1, -1):
        heaviest[i >> 6] = matrix.weights[node.members[i]]
        for slot in range(LENGTH):
            copy = pool.questions[matrix.words[node.members[i]], LENGTH + slot] - first
            has[copy, i >> 6] |= 1 << (i & 63)
    kinds = take(work, first, np.int64)
    for copy in range(first):
        words = 0
        for part in has[copy % letters]:
            words += count_bits(part)
        kinds[copy] = _IN_SOME * (words > 0) + _IN_ALL * (words == size)
    least, best = UNLIMITED, -1
    for block in range(blocks(matrix.strong)):
        bits = signed(node.allowed[block])
        while bits:
            column = block * LANES + lowest_bit(bits)
            bits &= bits - 1
            asked = pool.questions[matrix.words[column]]
            a, b, c = asked[LENGTH] - first, asked[LENGTH + 1] - first, asked[LENGTH + 2] - first
            d, e = asked[LENGTH + 3] - first, asked[LENGTH + 4] - first
            tiles = kinds[a] + kinds[b] + kinds[c] + kinds[d] + kinds[e]
            repeats = (b >= letters) | (c >= letters) | (d >= letters) | (e >= letters)
            spared = heaviest[0] * _plain_patterns(
                tiles % _IN_ALL, tiles // _IN_ALL * (not repeats)
            )
            for i in range(parts):
                rich = _three_of(has[a, i], has[b, i], has[c, i], has[d, i], has[e, i])
                spared += heaviest[i] * count_bits(rich)
            bounds[column] = bound = max(node.weight - spared, 0)
            if bound < least:
                least, best = bound, column
    work.top = top
    work.spent += matrix.strong * (4 + parts)
    return best


@small
def _plain_patterns(some: int, always: int) -> int:
    """Patterns of up to two coloured tiles, if `some` can be coloured and `always` of them are."""
    return 1 + 2 * some * some if always == 0 else 4 * some - 2 if always == 1 else 4


@small
def _three_of(a: int, b: int, c: int, d: int, e: int) -> int:
    """The bits that three or more have, by two full adders."""
    ones, twos = a ^ b ^ c, a & b | c & (a ^ b)
    more = ones & d | e & (ones ^ d)
    return twos & more | (ones ^ d ^ e) & (twos | more)
