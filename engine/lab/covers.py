"""Fixed words after which a win is certain, with one or two rows to spare.

An *obstacle* is a few answers that the spare rows cannot tell apart, so some fixed word must part
them. A local search looks for words that part every obstacle known. Playing them against all the
answers then shows either that they will do, or more obstacles.
"""

from itertools import islice

import numpy as np

from ..arrays import Bytes, Ints, Mask
from ..errors import CoachError
from .fixed import Attempt
from .setup import Setup
from .sweep import Lab

_NEW_OBSTACLES = 50  # learnt at a time
_LARGEST_OBSTACLE = 12  # answers; a larger group is first tried in part
_HOPEFULS = 1000  # words whose every swap is weighed in a step
_BARRED = 3  # steps for which a word that was swapped out stays out


def search(lab: Lab, size: int, steps: int, seconds: float) -> tuple[str, ...] | None:
    """Attempts of `steps` swaps, until one succeeds or all runs have used `seconds` of CPU time."""
    before, seed = lab.cpu_seconds, 0
    while True:
        found = lab.one(f"Searching for {size} words", cover, Attempt(size, steps, seed))
        if found or lab.cpu_seconds - before >= seconds:
            return found
        seed += 1


def cover(setup: Setup, attempt: Attempt) -> tuple[str, ...] | None:
    """A obstacle counts for more each step that it is left whole, which leads out of dead ends."""
    spare = setup.start.rows_left - attempt.size
    if spare not in (1, 2) or setup.start.mode != "normal":
        raise CoachError("cover_needs_rows")
    table, random = setup.start.patterns, np.random.default_rng(attempt.seed)
    chosen = random.choice(table.shape[1], attempt.size, replace=False)
    parts = np.zeros((0, table.shape[1]), bool)  # whether each guess parts each obstacle
    parted, urgency = parts.T, np.zeros(0, np.float32)
    moved = np.full(table.shape[1], -_BARRED)  # the step in which each guess was last swapped
    for step in range(attempt.steps):
        counts = parted[chosen].sum(0)
        whole = np.flatnonzero(counts == 0)
        if not len(whole):
            if not (obstacles := _obstacles(table, chosen, spare, random)):
                return tuple(setup.pool.words(np.sort(chosen)))
            parts = np.vstack([parts, *obstacles])
            parted = np.ascontiguousarray(parts.T)
            urgency = np.append(urgency, np.ones(len(obstacles), np.float32))
            continue
        urgency[whole] += 1
        gains = urgency[whole] @ parts[whole].astype(np.float32)
        hopefuls = np.flatnonzero(parts[random.choice(whole)] & (moved + _BARRED <= step))
        hopefuls = hopefuls[np.argsort(-gains[hopefuls], kind="stable")[:_HOPEFULS]]
        alone = np.flatnonzero(counts == 1)  # the obstacles that a swap could leave whole
        stakes = (parted[chosen][:, alone] * urgency[alone]).T
        kept = parted[hopefuls].take(alone, axis=1).astype(np.float32) @ stakes
        swaps = gains[hopefuls, None] + kept - stakes.sum(0)
        swaps[:, moved[chosen] == step - 1] -= urgency.sum()
        if swaps.size:
            new, slot = divmod(int(swaps.argmax()), attempt.size)
            moved[[chosen[slot], hopefuls[new]]] = step
            chosen[slot] = hopefuls[new]
    return None


def _obstacles(table: Bytes, chosen: Ints, spare: int, random: np.random.Generator) -> list[Mask]:
    """For some of the obstacles that the chosen words leave whole, the guesses that part them."""
    _, labels, sizes = np.unique(table[:, chosen], axis=0, return_inverse=True, return_counts=True)
    groups = (
        table[labels.ravel() == label]
        for label in random.permutation(np.flatnonzero(sizes > spare))
    )
    obstacles = (_shrunk(group, spare) for group in groups if not _can_win(group, spare))
    return [
        np.asarray((obstacle != obstacle[0]).any(0))
        for obstacle in islice(obstacles, _NEW_OBSTACLES)
    ]


def _shrunk(obstacle: Bytes, spare: int) -> Bytes:
    """Without every answer that it can do without, so that fewer guesses part it."""
    if not _can_win(obstacle[:_LARGEST_OBSTACLE], spare):
        obstacle = obstacle[:_LARGEST_OBSTACLE]
    for row in reversed(range(len(obstacle))):
        if not _can_win(smaller := np.delete(obstacle, row, axis=0), spare):
            obstacle = smaller
    return obstacle


def _can_win(patterns: Bytes, spare: int) -> bool:
    """With two rows, the first must tell all these answers apart."""
    if len(patterns) <= spare or spare == 1:
        return len(patterns) <= spare
    apart = np.ones(patterns.shape[1], bool)
    for row in range(1, len(patterns)):
        apart &= (patterns[:row] != patterns[row]).all(0)
        if not apart.any():
            return False
    return True
