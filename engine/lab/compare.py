"""Strategies side by side, and what filters do to one."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..position import Position
from ..solving import book, trees
from ..solving.partition import splits
from ..solving.playout import Playout
from ..solving.strategies import MEASURES, Strategy, order
from ..solving.trees import Tree
from ..values import Budget, Solver
from .openers import rankings
from .play import Played, check_opening, choose, decisions, play, replay
from .setup import Setup
from .spec import Spec
from .sweep import Lab

TOP = 10  # the words of two rankings that are compared
FAR = 2  # guesses by which two games must differ to count as far apart
_POOR = 0.8  # the share of the likely answers that open better than the default poor opener


class Gap(NamedTuple):
    """The answers on which each of two strategies is far quicker than the other."""

    first: list[str]
    second: list[str]


class Spread(NamedTuple):
    """Standard deviations, in guesses."""

    within: float  # from answer to answer, under one strategy
    between: float  # from one strategy's mean to another's


class Overlap(NamedTuple):
    first: Strategy
    second: Strategy
    same_move: float  # the share of positions
    shared: float  # the mean share of the TOP words


class Effect(NamedTuple):
    """Counts of the positions that hold a real choice."""

    positions: int
    changed: int
    unused: int


def play_all(lab: Lab, specs: Sequence[Spec]) -> list[Played]:
    for spec in specs:
        check_opening(lab.start, spec.opening)
    pinned = [with_best_opener(lab.start, spec) for spec in specs]
    return [replay(lab.start, tree) for tree in lab.sweep("Playing strategies", grown, pinned)]


def with_best_opener(start: Position, spec: Spec) -> Spec:
    """Open with the book's word, where there is one and the rule has nothing better.

    `optimal` would take minutes to find it again, and `likeliest` would go by the alphabet.
    """
    if spec.rule not in ("optimal", "likeliest") or spec.opening or spec.filters:
        return spec
    par = book.look_up(start, spec.goal)
    return replace(spec, opening=(par.word,)) if par else spec


def grown(setup: Setup, spec: Spec) -> Tree:
    return play(setup.start, spec, Budget(), _solver(setup, spec)).tree


def _solver(setup: Setup, spec: Spec) -> Solver:
    return setup.search if spec.rule == "optimal" else Playout()


def fingerprint(tree: Tree) -> str:
    """For checking that a spec gave the same tree somewhere else."""
    return hashlib.sha256(trees.as_lines(tree).encode()).hexdigest()[:12]


def poor_opener(start: Position) -> str:
    """A word that people know, from well down the ranking by bits."""
    ranked = rankings(start.pool).orders["entropy"]
    likely = ranked[start.pool.weights[ranked] == start.pool.weights.max()]
    return start.pool.guesses[int(likely[int(_POOR * len(likely))])]


def deviation(played: Played) -> float:
    return float(
        np.average((played.each - played.mean) ** 2, weights=played.position.weights) ** 0.5
    )


def spread(all_played: Sequence[Played]) -> Spread:
    within = np.mean([deviation(played) ** 2 for played in all_played]) ** 0.5
    return Spread(float(within), float(np.std([played.mean for played in all_played])))


def gap(first: Played, second: Played) -> Gap:
    """Widest first."""
    lead = {word: second.turns[word] - turns for word, turns in first.turns.items()}
    far = sorted((w for w in lead if abs(lead[w]) >= FAR), key=lambda w: (-abs(lead[w]), w))
    return Gap([w for w in far if lead[w] > 0], [w for w in far if lead[w] < 0])


def orders(position: Position) -> dict[Strategy, Ints]:
    """The allowed guesses, best first by each one-step measure."""
    guesses = position.allowed
    made = splits(position, guesses)
    return {name: order(position, guesses, made, name) for name in MEASURES}


def overlaps(setup: Setup, opener: str) -> list[Overlap]:
    """How far the one-step rankings agree on the second guess, each game counting once."""
    groups = [g for g in setup.start.groups(opener).values() if len(g.candidates) > 2]
    tops = [{name: ranked[:TOP] for name, ranked in orders(group).items()} for group in groups]
    weights = [group.weight for group in groups]

    def overlap(a: Strategy, b: Strategy) -> Overlap:
        same = [top[a][0] == top[b][0] for top in tops]
        shared = [np.isin(top[a], top[b]).mean() for top in tops]
        return Overlap(a, b, *(float(np.average(x, weights=weights)) for x in (same, shared)))

    return [overlap(a, b) for a, b in combinations(MEASURES, 2)] if groups else []


def filter_effect(setup: Setup, spec: Spec) -> tuple[Tree, Effect]:
    """The filtered strategy, and how often its filters mattered along the way."""
    tree, solver, plain = grown(setup, spec), _solver(setup, spec), replace(spec, filters=())
    positions = changed = unused = 0
    for position, word in decisions(setup.start, tree):
        if len(position.rows) >= len(spec.opening):
            positions += 1
            changed += word != choose(position, plain, Budget(), solver).word
            unused += bool(choose(position, spec, Budget(), solver).unused)
    return tree, Effect(positions, changed, unused)
