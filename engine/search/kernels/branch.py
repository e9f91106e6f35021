"""Branch and bound.

`solve` and `attempt` return a bound and a cost. When the width is unlimited and the search is not
stopped, either the two are equal or the bound has reached the cut-off.
"""

import math

import numpy as np

from .blame import add_blame, most_blamed
from .groups import Split, enter, heaviest_group, split
from .heap import heap_below, least_to_front, sift_down
from .interface import NEVER, Matrix, Work
from .matrices import has_room, narrowed, whole
from .model import Node, bound_of, excess_at, losses_in, plain_bound, stopped
from .native import inlined, kernel, small, take
from .overlap import WORTH_KEEPING, Scanned, add_scanned, implied_excess, new_scanned
from .scan import COLUMN_BITS, least_excess, list_moves
from .table import SCANNED, UNSEEN, recall, remember

COLUMN = (1 << COLUMN_BITS) - 1

# With this many moves to try, a position repays a matrix of its own. From 24 to 200,
# scripts/bench/search.py changes by under 3%.
_OWN_MATRIX_MOVES = 40
_FEW = 10  # words; groups of fewer seldom collide, and are scanned last
_SCAN_PAIRS = 10_000  # a scan's fixed cost, as a squared size; 3,000 does as well
_PAIRS_ONLY = 40  # a larger position is hardly ever split into single words and pairs


@kernel
def solve(work: Work, matrix: Matrix, node: Node, cutoff: int) -> tuple[int, int]:
    """Search a position of three words or more, with two rows or more."""
    bound, cost, effort = recall(work, node.key)
    if bound >= min(cost, cutoff) or (effort >= SCANNED + work.width and cost < NEVER):
        return bound, cost
    top = work.top
    proven, found = _branch(work, matrix, node, bound, min(cost, cutoff))
    work.top = top
    cost = min(cost, found)
    bound = max(bound, min(proven, cost))
    if cost < cutoff and not stopped(work):
        effort = max(effort, SCANNED + work.width)
    remember(work, node.key, len(node.members), bound, cost, effort)
    if losses_in(work, bound):
        add_blame(work, matrix, node)
    return bound, cost


@inlined
def _branch(work: Work, matrix: Matrix, node: Node, known: int, cutoff: int) -> tuple[int, int]:
    """Try moves, least excess first, until none can do better or the `known` bound is met."""
    useless = node.weight - matrix.weights[node.members[0]]  # the excess of a guess with one group
    lost = losses_in(work, known) if node.rows > 2 else 0  # with two rows, the excess counts them
    enough = min(excess_at(work, node, cutoff - lost), useless)
    moves = take(work, len(matrix.words), np.int64)
    count = list_moves(work, matrix, node, node.allowed, enough, moves)
    if stopped(work):
        return known, NEVER
    least_to_front(moves[:count])
    scanned, spared = new_scanned(work, matrix, node), node.weight - (moves[0] >> COLUMN_BITS)
    bound, cost, tried = NEVER, NEVER, 0
    while count and tried < work.width and known < cutoff and not stopped(work):
        least = lost + bound_of(work, node.weight, node.rows, moves[0] >> COLUMN_BITS)
        if least >= cutoff:
            break
        if tried == 1 and _repays_matrix(work, matrix, node, count):
            own = narrowed(work, matrix, node)
            if stopped(work):
                break
            same = whole(work, own, node.rows, node.binding, node.clue)
            proven, found = solve(work, own, same, cutoff)
            return proven, min(cost, found)
        column, proven, found = moves[0] & COLUMN, least, NEVER
        if node.rows == 3 and work.penalty > work.unit:  # two rows can save no more than `spared`
            unsaved = heaviest_group(work, matrix, node, column) - spared
            least += max(work.penalty * unsaved - lost, 0)
        if least < cutoff:
            proven, found = attempt(work, matrix, node, scanned, column, cutoff)
        bound, cost, cutoff = min(bound, max(least, proven)), min(cost, found), min(cutoff, found)
        tried, count = tried + 1, count - 1
        moves[0] = moves[count]
        if tried == 1:  # the first move often rules out most others, so they are ordered only now
            enough = min(enough, excess_at(work, node, cutoff - lost))
            count = heap_below(moves[:count], enough << COLUMN_BITS)
        else:
            sift_down(moves[:count], 0)
    untried = moves[0] >> COLUMN_BITS if count else enough
    if untried < useless:
        bound = min(bound, lost + bound_of(work, node.weight, node.rows, untried))
    return bound, cost


@inlined
def attempt(
    work: Work, matrix: Matrix, node: Node, scanned: Scanned, column: int, cutoff: int
) -> tuple[int, int]:
    """Search one guess, giving up as soon as it cannot cost less than `cutoff`."""
    top = work.top
    parts = split(work, matrix, node, column)
    bound = _bound_groups(work, matrix, node, scanned, parts, cutoff)
    if node.rows > 3 and losses_in(work, 2 * min(cutoff, work.penalty)):  # guesses cannot refute it
        bound = _bound_losses(work, matrix, node, parts, bound, cutoff)
    total = bound  # the costs of the groups solved so far, and the bounds of the others
    for i in range(len(parts.groups) - 1, -1, -1):  # smallest first
        if total >= cutoff:
            break
        group = parts.groups[i]
        if group.bound < group.cost:
            mark = work.top
            room = cutoff - (total - group.bound)
            proven, found = solve(work, matrix, enter(work, matrix, node, parts, group), room)
            bound += max(proven - group.bound, 0)
            total += min(found, group.cost) - group.bound
            work.top = mark
    work.top = top
    return bound, total if total < cutoff else NEVER


@inlined
def _bound_losses(
    work: Work, matrix: Matrix, node: Node, parts: Split, total: int, cutoff: int
) -> int:
    """Raise the bound of a guess, `total`, by what its groups' most blamed words must lose."""
    for group in parts.groups:
        if total < cutoff and group.bound < group.cost and group.end - group.start > node.rows:
            top = work.top
            child = enter(work, matrix, node, parts, group)
            few = most_blamed(work, matrix, child)
            if child.rows < len(few.members) < len(child.members):
                total -= group.bound
                lost = losses_in(work, solve(work, matrix, few, cutoff - total)[0])
                heaviest = matrix.weights[child.members[0]]
                bound = lost + plain_bound(work, child.weight, heaviest, child.rows)
                group.bound = max(group.bound, bound)
                remember(work, child.key, len(child.members), group.bound, group.cost, group.effort)
                total += group.bound
            work.top = top
    return total


@kernel
def _bound_groups(
    work: Work, matrix: Matrix, node: Node, scanned: Scanned, parts: Split, cutoff: int
) -> int:
    """The bound of a guess, from the table, then from overlaps, then from a scan of each group."""
    total = parts.settled
    for group in parts.groups:
        bound, group.cost, group.effort = recall(work, (group.low, group.high))
        group.bound = max(group.bound, bound)
        total += group.bound
    for group in parts.groups:
        if total >= cutoff or group.end - group.start < WORTH_KEEPING or not scanned.count[0]:
            break
        if group.effort == UNSEEN:
            members = parts.members[group.start : group.end]
            excess = implied_excess(work, matrix, node, scanned, parts.column, members)
            gain = max(bound_of(work, group.weight, node.rows - 1, excess) - group.bound, 0)
            group.bound += gain
            total += gain
    while total < cutoff and not stopped(work):
        chosen = _worth_scanning(work, parts, cutoff - total)
        if chosen < 0:
            break
        group = parts.groups[chosen]
        top = work.top
        child = enter(work, matrix, node, parts, group)
        total -= group.bound
        excess, column = least_excess(work, matrix, child, excess_at(work, child, cutoff - total))
        group.bound = max(group.bound, bound_of(work, child.weight, child.rows, excess))
        if column >= 0:
            group.effort = SCANNED
            add_scanned(scanned, parts.column, child, excess)
            if len(child.members) <= _PAIRS_ONLY:  # then the scan's best guess may settle it
                best = split(work, matrix, child, column)
                if len(best.groups) == 0:
                    group.cost = min(group.cost, best.settled)
        remember(work, child.key, len(child.members), group.bound, group.cost, group.effort)
        total += group.bound
        work.top = top
        if column < 0:
            break
    return total


@small
def _worth_scanning(work: Work, parts: Split, gap: int) -> int:
    """The unseen group that should close most of `gap` for the time that its scan takes, or -1."""
    best, most = -1, -math.inf
    for i, group in enumerate(parts.groups):
        size = group.end - group.start
        if group.effort != UNSEEN:
            continue
        if size < _FEW and best >= 0:
            break
        colliding = (size - 8) / (size + 80)  # the usual share, on the English lists
        gain = work.unit * group.weight * (2 + colliding) - group.bound
        worth = min(gain, float(gap)) / (size * size + _SCAN_PAIRS)
        if worth > most:
            best, most = i, worth
    return best


@small
def _repays_matrix(work: Work, matrix: Matrix, node: Node, moves: int) -> bool:
    if len(node.members) == len(matrix.weights) or node.rows == 2:
        return False
    return min(moves, work.width) >= _OWN_MATRIX_MOVES and has_room(work, matrix, node)
