"""Playing a guess: the groups that it leaves, and the guesses that each of them allows."""

from typing import Any, NamedTuple

import numpy as np

from ...rules import WON
from .interface import HARD, NEVER, NORMAL, Array, Key, Matrix, Work
from .matrices import QUESTIONS, weight_and_key
from .model import Node, mix, plain_bound, signed
from .native import kernel, small, take
from .table import UNSEEN, expect

Group = Any  # a record of GROUP

GROUP = np.dtype(
    [(name, np.int64) for name in ("start", "end", "weight", "bound", "cost", "effort")]
    + [(name, np.uint64) for name in ("clue", "low", "high")]
)


class Split(NamedTuple):
    column: int
    settled: int  # the cost of the guess itself, and of the groups that need no search
    groups: Array  # the others, largest first
    members: Array  # their rows, group by group


@kernel
def split(work: Work, matrix: Matrix, node: Node, column: int) -> Split:
    """Groups of one or two words, which are most of them, are costed without being visited."""
    size = len(node.members)
    codes, members = take(work, size, np.uint8), take(work, 2 * size, np.uint32)
    large, counts = take(work, 256, np.uint8), take(work, 256, np.uint32)
    for i, row in enumerate(node.members):  # a loop to itself, so that the cache misses overlap
        codes[i] = matrix.patterns[row, column]
    counts[:] = 0
    count = heaviest = 0
    for i, row in enumerate(node.members):
        large[count] = code = codes[i]
        counts[code] = seen = counts[code] + 1
        heaviest += matrix.weights[row] * (seen == 1)
        count += seen == 3
    won = matrix.weights[column] if counts[WON] else 0
    rest = plain_bound(work, node.weight - won, heaviest - won, node.rows - 1)
    settled = work.unit * node.weight + rest
    groups = take(work, count if node.rows > 2 else 0, GROUP)
    work.spent += 100 + 5 * size + 50 * len(groups)
    if len(groups) == 0:
        return Split(column, settled, groups, members)

    order = take(work, count, np.int64)
    for i in range(count):
        insert(order, i, counts[large[i]] << 8 | large[i])
    places, end = counts, 0
    places[:] = size  # the words of small groups go out of the way
    for i, group in enumerate(groups):
        group.start = places[order[i] & 255] = end
        group.end = end = end + (order[i] >> 8)
    for i, row in enumerate(node.members):
        members[places[codes[i]]] = row
        places[codes[i]] += 1
    for group in groups:
        rows = members[group.start : group.end]
        group.clue = _clue(work, matrix, node, column, rows[0])
        group.weight, key = weight_and_key(work, matrix, rows, node.rows - 1, group.clue)
        group.low, group.high = key
        expect(work, key)
        group.bound = plain_bound(work, group.weight, matrix.weights[rows[0]], node.rows - 1)
        group.cost, group.effort = NEVER, UNSEEN
        settled -= group.bound
    return Split(column, settled, groups, members)


@kernel
def heaviest_group(work: Work, matrix: Matrix, node: Node, column: int) -> int:
    top, most = work.top, 0
    weights = take(work, 256, np.int32)
    weights[:] = 0
    for row in node.members:
        code = matrix.patterns[row, column]
        weights[code] += matrix.weights[row]
        most = max(most, signed(weights[code]))
    work.top = top
    work.spent += 20 + 2 * len(node.members)
    return most


@small
def insert(descending: Array, length: int, item: int) -> None:
    while length and descending[length - 1] < item:
        descending[length] = descending[length - 1]
        length -= 1
    descending[length] = item


@small
def _says_yes(matrix: Matrix, row: int, question: int) -> bool:
    return (matrix.askers[question, row >> 5] >> (row & 31)) & 1 == 1


@small
def _binds(work: Work, matrix: Matrix, node: Node, row: int, question: int) -> bool:
    """Whether the answer that `row` gives is a new rule. Hard mode enforces only a yes."""
    return (node.binding[question] == 0) & ((work.mode != HARD) | _says_yes(matrix, row, question))


@small
def binds_as_much(
    work: Work, matrix: Matrix, node: Node, column: int, other: int, row: int
) -> bool:
    """Whether `column` sets every rule that `other` does, given the colours it gets from `row`."""
    if work.mode != NORMAL:
        for i in range(QUESTIONS):
            question = matrix.pool.questions[matrix.words[other], i]
            if _binds(work, matrix, node, row, question) and not _says_yes(
                matrix, column, question
            ):
                return False
    return True


@small
def _clue(work: Work, matrix: Matrix, node: Node, column: int, row: int) -> Key:
    clue = node.clue
    if work.mode != NORMAL:
        for i in range(QUESTIONS):
            question = matrix.pool.questions[matrix.words[column], i]
            clue += mix(question) * np.uint64(_binds(work, matrix, node, row, question))
    return clue


@small
def enter(work: Work, matrix: Matrix, node: Node, parts: Split, group: Group) -> Node:
    """The position that one of a guess's groups is."""
    members = parts.members[group.start : group.end]
    allowed, binding = node.allowed, node.binding
    if group.clue != node.clue:
        allowed, binding = _restrict(work, matrix, node, parts.column, members[0])
    key = group.low, group.high
    return Node(members, group.weight, node.rows - 1, allowed, binding, group.clue, key)


@kernel
def _restrict(work: Work, matrix: Matrix, node: Node, column: int, row: int) -> tuple[Array, Array]:
    allowed = take(work, len(node.allowed), np.uint32)
    binding = take(work, len(node.binding), np.uint8)
    for block in range(len(allowed)):
        allowed[block] = node.allowed[block]
    for question in range(len(binding)):
        binding[question] = node.binding[question]
    for i in range(QUESTIONS):
        question = matrix.pool.questions[matrix.words[column], i]
        if _binds(work, matrix, node, row, question):
            binding[question] = 1
            flip = 0 if _says_yes(matrix, row, question) else -1
            askers = matrix.askers[question]
            for block in range(len(allowed)):
                allowed[block] &= askers[block] ^ flip
    return allowed, binding
