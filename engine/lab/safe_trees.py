"""Trees that never lose, for lists too large to solve exactly, improved group by group."""

import time
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import LimitError
from ..position import Position
from ..rules import Row
from ..solving.trees import Tree, grow
from ..values import Budget
from .play import play, replay
from .setup import Setup
from .spec import Spec
from .sweep import Lab

_FIRST_WIDTH = 8


class Pass(NamedTuple):
    row: Row
    width: int
    bar: int  # the total to beat


class SafeTree(NamedTuple):
    tree: Tree | None
    proven: bool  # that no tree which never loses is better
    seconds: float


@dataclass
class _Group:
    position: Position
    total: int  # of `tree`, or the ceiling while there is none
    tree: Tree | None = None  # the best so far that never loses
    width: int = _FIRST_WIDTH  # of the next pass
    proven: bool = False
    seconds: float = 0
    idle: int = 0  # passes since its tree last improved

    @property
    def effort(self) -> float:
        """The time that a gain is likely to take: each idle pass halves the chance of one."""
        return self.seconds * 2**self.idle

    def take(self, found: SafeTree) -> None:
        if found.tree:
            self.tree, self.total = found.tree, replay(self.position, found.tree).total
        self.proven, self.idle = found.proven, 0 if found.tree else self.idle + 1
        self.width, self.seconds = 2 * self.width, self.seconds + found.seconds


def safe_tree(lab: Lab, opener: str, seconds: float, target: int = 0) -> Tree:
    """The shortest tree found that never loses, in about `seconds` of CPU time over all runs.

    Each pass over a group is twice as wide as its last. Groups that can still lose go first, then
    those nearest to a gain. It ends early once the total is down to `target`. A group that no pass
    has made safe gets the safest play of a narrow search, so the tree is whole but can lose.
    """
    positions = lab.start.groups(opener)
    groups = {key: _Group(each, _ceiling(each)) for key, each in positions.items() if not each.over}
    label, before = f"Replying to {opener.upper()}", lab.cpu_seconds
    while unproven := [group for group in groups.values() if not group.proven]:
        waiting = [group for group in unproven if not group.tree] or unproven
        least = min(group.effort for group in waiting)
        turn = [group for group in waiting if group.effort <= 2 * least]
        passes = [Pass(group.position.rows[-1], group.width, group.total) for group in turn]
        for group, found in zip(turn, lab.sweep(label, improve, passes), strict=True):
            group.take(found)
        safe = all(group.tree for group in groups.values())
        total = lab.start.weight + sum(group.total for group in groups.values())
        if lab.cpu_seconds - before >= seconds or (safe and total <= target):
            break
    losing = [Row(opener, key) for key, group in groups.items() if not group.tree]
    for row, tree in zip(losing, lab.sweep(label, safest_found, losing), strict=True):
        groups[row.pattern].tree = tree
    return Tree(opener, dict.fromkeys(positions) | {key: g.tree for key, g in groups.items()})


def improve(setup: Setup, asked: Pass) -> SafeTree:
    began, position = time.process_time(), setup.start.after(asked.row)
    search = replace(setup.search, width=asked.width)

    def move(here: Position) -> str:
        """The search's table still holds the strategy, so this takes next to no time."""
        if len(here.candidates) <= 2:
            return here.words[0]
        value = search.below(here, "safest", _ceiling(here), Budget())
        assert value, "a part of a strategy that never loses can lose"
        return value.word

    try:
        best = search.below(position, "safest", asked.bar, Budget())
        tree = best and grow(position, lambda here: best.word if here is position else move(here))
        proven = best is None or best.exact
    except LimitError:  # too narrow to find a better tree, or to rule one out
        tree, proven = None, False
    if tree and replay(position, tree).total >= asked.bar:
        tree, proven = None, False
    return SafeTree(tree, proven, time.process_time() - began)


def safest_found(setup: Setup, row: Row) -> Tree:
    search = replace(setup.search, width=_FIRST_WIDTH)
    return play(setup.start.after(row), Spec(goal="safest"), Budget(), search).tree


def _ceiling(position: Position) -> int:
    """More than the total of any strategy that never loses."""
    return position.weight * position.rows_left + 1
