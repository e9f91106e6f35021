"""Branch and bound.

`solve` and `attempt` return a floor and a cost. When the width is unlimited and the search is not
stopped, either the two are equal or the floor has reached the cut-off.
"""

import numpy as np

from .groups import Split, enter, split
from .model import NEVER, Array, Node, Sheet, Work, excess_at, floor_of, stopped
from .native import inlined, kernel, small, take
from .scan import COLUMN_BITS, least_excess, list_moves
from .sheets import has_room, narrowed, whole
from .table import SCANNED, UNSEEN, recall, remember

COLUMN = (1 << COLUMN_BITS) - 1

# Tuned with scripts/bench_search.py.
_OWN_SHEET_MOVES = 64  # with this many moves to try, a position repays a sheet of its own
_PAIRS_ONLY = 40  # a larger position is hardly ever split into single words and pairs


@kernel
def solve(work: Work, sheet: Sheet, node: Node, cutoff: int) -> tuple[int, int]:
    """Search a position of three words or more, with two rows or more."""
    floor, cost, effort = recall(work, node.key)
    if floor >= min(cost, cutoff) or (effort >= SCANNED + work.width and cost < NEVER):
        return floor, cost
    top, size = work.top, len(node.members)
    useless = node.weight - sheet.weights[node.members[0]]  # the excess of a guess with one group
    enough = min(excess_at(work, node, min(cost, cutoff)), useless)
    moves = take(work, len(sheet.words), np.int64)
    count = list_moves(work, sheet, node, node.allowed, enough, moves)
    if stopped(work):
        work.top = top
        return floor, cost

    lowest = floor_of(work, node, enough) if enough < useless else NEVER  # over the moves so far
    tried = 0
    while count and floor < cost:
        if tried == 0:
            _swap_least_to_front(moves[:count])
        bound = floor_of(work, node, moves[0] >> COLUMN_BITS)
        if bound >= min(cost, cutoff) or tried == work.width or stopped(work):
            break
        if tried == 1 and _repays_sheet(work, sheet, node, count):
            remember(work, node.key, size, floor, cost, effort)
            own = narrowed(work, sheet, node)
            if not stopped(work):
                root = whole(work, own, node.rows, node.binding, node.clue)
                floor, cost = solve(work, own, root, cutoff)
            work.top = top
            return floor, cost
        move_floor, move_cost = attempt(work, sheet, node, moves[0] & COLUMN, min(cost, cutoff))
        lowest, cost = min(lowest, max(bound, move_floor)), min(cost, move_cost)
        count -= 1
        moves[0] = moves[count]
        if tried == 0:  # the first move often settles most of the others, so order them only now
            enough = excess_at(work, node, min(cost, cutoff))
            count, dropped = _heap_below(moves[:count], enough << COLUMN_BITS)
            if dropped:
                lowest = min(lowest, floor_of(work, node, enough))
        else:
            _sift_down(moves[:count], 0)
        tried += 1
    if count:
        lowest = min(lowest, floor_of(work, node, moves[0] >> COLUMN_BITS))
    floor = max(floor, min(lowest, cost))
    if cost < cutoff and not stopped(work):
        effort = max(effort, SCANNED + work.width)
    remember(work, node.key, size, floor, cost, effort)
    work.top = top
    return floor, cost


@inlined
def attempt(work: Work, sheet: Sheet, node: Node, column: int, cutoff: int) -> tuple[int, int]:
    """Search one guess, giving up as soon as it cannot cost less than `cutoff`."""
    top = work.top
    parts = split(work, sheet, node, column)
    floor = _bound_groups(work, sheet, node, parts, cutoff)
    total = floor  # the costs of the groups solved so far, and the floors of the others
    for i in range(len(parts.groups) - 1, -1, -1):  # smallest first
        if total >= cutoff:
            break
        group = parts.groups[i]
        if group.floor < group.cost:
            mark = work.top
            room = cutoff - (total - group.floor)
            proven, found = solve(work, sheet, enter(work, sheet, node, parts, group), room)
            floor += max(proven - group.floor, 0)
            total += min(found, group.cost) - group.floor
            work.top = mark
    work.top = top
    return floor, total if total < cutoff else NEVER


@kernel
def _bound_groups(work: Work, sheet: Sheet, node: Node, parts: Split, cutoff: int) -> int:
    """The floor of a guess, from the table and then from a scan of each group, largest first."""
    total = parts.settled
    for group in parts.groups:
        floor, group.cost, group.effort = recall(work, (group.low, group.high))
        group.floor = max(group.floor, floor)
        total += group.floor
    for group in parts.groups:
        if total >= cutoff:
            break
        if group.effort != UNSEEN:
            continue
        top = work.top
        child = enter(work, sheet, node, parts, group)
        total -= group.floor
        excess, column = least_excess(work, sheet, child, excess_at(work, child, cutoff - total))
        group.floor = max(group.floor, floor_of(work, child, excess))
        if column >= 0:
            group.effort = SCANNED
            if len(child.members) <= _PAIRS_ONLY:
                best = split(work, sheet, child, column)
                if len(best.groups) == 0:
                    group.cost = min(group.cost, best.settled)
        remember(work, child.key, len(child.members), group.floor, group.cost, group.effort)
        total += group.floor
        work.top = top
    return total


@small
def _repays_sheet(work: Work, sheet: Sheet, node: Node, moves: int) -> bool:
    if len(node.members) == len(sheet.weights) or node.rows == 2:
        return False
    return min(moves, work.width) >= _OWN_SHEET_MOVES and has_room(work, sheet, node)


@kernel
def _swap_least_to_front(moves: Array) -> None:
    least = 0
    for i in range(len(moves)):
        if moves[i] < moves[least]:
            least = i
    moves[0], moves[least] = moves[least], moves[0]


@kernel
def _heap_below(moves: Array, limit: int) -> tuple[int, int]:
    """Make a heap of the moves under `limit`. Returns how many are kept and how many dropped."""
    count = 0
    for move in moves:
        moves[count] = move
        count += move < limit
    for i in range(count // 2 - 1, -1, -1):
        _sift_down(moves[:count], i)
    return count, len(moves) - count


@kernel
def _sift_down(heap: Array, i: int) -> None:
    while 2 * i + 1 < len(heap):
        child = 2 * i + 1
        child += child + 1 < len(heap) and heap[child + 1] < heap[child]
        if heap[i] <= heap[child]:
            break
        heap[i], heap[child] = heap[child], heap[i]
        i = child
