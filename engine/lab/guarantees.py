"""Whether a win can be guaranteed: at all, and by a tree that is then checked."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..position import Position
from ..solving import tree_check, trees
from ..solving.trees import Tree
from ..values import Budget
from .openers import rankings
from .setup import Setup


class Refutation(NamedTuple):
    winner: str | None  # an opener that always wins; None is a proof that there is none
    obstacles: int  # the sets of answers that ruled the others out


def always_wins(setup: Setup, position: Position) -> bool:
    if position.over or len(position.candidates) <= position.rows_left:
        return position.won or not position.over
    ceiling = position.weight * (position.rows_left + 1)
    return setup.search.below(position, "safest", ceiling, Budget()) is not None


def find_winner(setup: Setup, _: None = None) -> Refutation:
    """Try every opener for a certain win.

    An *obstacle* is a set of answers that cannot all be found in the rows after the first, even in
    normal mode. It rules out at once every opener that gives all its words the same colours.
    """
    start, pool, obstacles = setup.start, setup.pool, 0
    left = rankings(pool).orders["groups"]
    while len(left):
        word, left = pool.guesses[int(left[0])], left[1:]
        groups = sorted(start.groups(word).values(), key=lambda group: -len(group.candidates))
        losing = next((group for group in groups if not always_wins(setup, group)), None)
        if losing is None:
            return Refutation(word, obstacles)
        loose = replace(losing, mode="normal", fits=losing.candidates)
        if not loose.over and not always_wins(setup, loose):
            patterns = _tightened(setup, loose, left).patterns[:, left]
            left, obstacles = left[(patterns != patterns[0]).any(0)], obstacles + 1
    return Refutation(None, obstacles)


def _tightened(setup: Setup, obstacle: Position, openers: Ints) -> Position:
    """The obstacle less every letter that it can spare, first those that most `openers` test."""
    holds = setup.pool.counts > 0
    for letter in np.argsort(-holds[:, openers].sum(1), kind="stable"):
        smaller = replace(obstacle, fits=obstacle.fits[~holds[letter, obstacle.fits]])
        if 0 < len(smaller.fits) < len(obstacle.fits) and not always_wins(setup, smaller):
            obstacle = smaller
    return obstacle


def checked(start: Position, tree: Tree) -> tree_check.Replay:
    """The tree written out, read back and replayed by code that shares nothing with the search."""
    pool = start.pool
    answers = {word: pool.weight(word) for word in pool.words(pool.answers)}
    strategy = tree_check.read(trees.as_json(tree))
    return tree_check.check(strategy, answers, pool.guesses, start.mode, start.rows_left)
