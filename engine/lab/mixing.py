"""The best mixed strategy against a setter who knows it, by column generation.

A linear program mixes the trees found so far so that the worst word's mean is least: that is an
upper bound. Its prices are the setter's chances for each word, and the weighted search's answer to
them gives new trees. No mix can beat the best answer to any one setter: that is a lower bound.

A column is the play after one pattern of one opener, not a whole tree, so the program can recombine
the parts of all the trees that share an opener.
"""

import math
import time
import warnings
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..errors import CoachError
from ..position import Position
from ..trees import Tree
from ..values import Budget
from .bench import Bench
from .mix import Mix, Option, Start, turns
from .openers import Opener, best_openers, rankings, refute
from .play import play
from .spec import Spec
from .sweep import Lab

_SCALE = 10_000_000  # the setter's chances become whole weights that add up to about this
_NOTHING = 1e-7  # a smaller share is the solver's rounding
_GENERATING = 0.7  # of the time; the rest is for proving the lower bound
_SLACK = 0.05  # of the gap is given up in that proof, which spares it the near ties
_WIDTH = 4
_RIVALS = 300
_ANSWERED = 8
_MEMORY = 0.8
_NUDGE = 0.25
_PATIENCE = 3


class Branch(NamedTuple):
    opener: str
    pattern: str
    tree: Tree | None
    answers: tuple[int, ...]  # as places among the candidates
    turns: tuple[int, ...]
    share: float = 0
    idle: int = 0  # rounds since it last had a share

    @property
    def key(self) -> tuple[str, str, tuple[int, ...]]:
        return self.opener, self.pattern, self.turns


@dataclass(frozen=True)
class Round:
    number: int
    branches: list[Branch]
    upper: float
    prices: list[float]  # the setter's best chances against these branches
    recent: list[float]  # a running mean of the prices, which swing widely from round to round
    setter: list[float]  # the chances that were hardest to answer
    estimate: float  # what the answer to those took
    stalled: int  # rounds in a row that found no new branch


class Bounds(NamedTuple):
    """On the least mean guesses that a player can secure for every word."""

    lower: float
    upper: float
    rounds: int
    mix: Mix
    setter: dict[str, float]


def solve(lab: Lab, minutes: float) -> Bounds:
    """Go on from the last round until `minutes` of CPU time have been spent in all runs."""
    seconds, state = 60 * minutes * _GENERATING, lab.recall(advance)
    while state is None or (state.stalled < 2 and lab.cpu_seconds < seconds):
        began = time.process_time()
        state = advance(lab.bench, state)
        lab.keep(advance, state, time.process_time() - began)
        label = f"Mixing: about {state.estimate:.4f} to {state.upper:.4f}"
        lab.progress(label, round(min(lab.cpu_seconds, seconds)), math.ceil(seconds))
    mix = _mix(lab.start, state.branches)
    upper = float(mix.expected(lab.start).max())
    lower = _proven(lab.at(against(lab.start, np.array(state.setter))), upper)
    setter = dict(zip(lab.start.pool.words(lab.start.candidates), state.setter, strict=True))
    return Bounds(lower, upper, state.number, mix, setter)


def against(start: Position, chances: Floats) -> Position:
    """The same board when the setter picks each candidate with these chances."""
    weights = np.zeros_like(start.pool.weights)
    weights[start.candidates] = np.maximum(1, np.rint(chances / chances.sum() * _SCALE))
    return replace(start, pool=replace(start.pool, weights=weights))


def advance(bench: Bench, last: Round | None) -> Round:
    start = bench.start
    if last is None:
        even = [1 / len(start.candidates)] * len(start.candidates)
        last = Round(0, [], math.inf, even, even, even, 0, 0)
    memory = 0 if last.stalled else _MEMORY
    chances = memory * np.array(last.recent) + (1 - memory) * np.array(last.prices)
    estimate, found = _answers(bench, chances, last)
    known = {branch.key: branch for branch in last.branches}
    branches = list(({branch.key: branch for branch in found} | known).values())
    stalled = last.stalled + 1 if len(branches) == len(known) else 0
    upper, shares, prices = _program(branches, len(start.candidates))
    kept = [
        branch._replace(share=share, idle=0 if share > _NOTHING else branch.idle + 1)
        for branch, share in zip(branches, shares.tolist(), strict=True)
    ]
    harder = estimate > last.estimate or stalled > 1
    return Round(
        last.number + 1,
        _pruned(kept) if len(kept) > 4 * len(start.candidates) + 1000 else kept,
        upper,
        prices.tolist(),
        chances.tolist(),
        chances.tolist() if harder else last.setter,
        estimate if harder else last.estimate,
        stalled,
    )


def _answers(bench: Bench, chances: Floats, last: Round) -> tuple[float, list[Branch]]:
    """The best answer's mean, and its branches with those of the openers already in the mix.

    After each tree the setter leans towards the words that it was slow on, so the next differs.
    """
    start, search = bench.start, bench.search
    among = None
    if not last.stalled:
        search, among = replace(search, width=_WIDTH), rankings(start.pool).orders["groups"][:_RIVALS]
    best = search.best(against(start, chances), "fewest", Budget(), among)
    used = _opener_shares(last.branches)
    dice = np.random.default_rng(last.number)
    odds = np.sqrt(list(used.values()))
    others = dice.choice(list(used), _ANSWERED - 1, p=odds / odds.sum()).tolist() if used else []
    found: list[Branch] = []
    for opener in (best.word, *others):
        played = play(against(start, chances), Spec(opening=(opener,)), Budget(), search)
        found += _branches(start, played.tree)
        chances = chances * np.exp(_NUDGE * played.each)
    return best.expected, found


def _branches(start: Position, tree: Tree) -> list[Branch]:
    return [
        Branch(
            tree.word,
            pattern,
            tree.branches[pattern],
            tuple(np.searchsorted(start.candidates, group.candidates).tolist()),
            tuple(turns(group, tree.branches[pattern])),
        )
        for pattern, group in start.groups(tree.word).items()
    ]


def _opener_shares(branches: list[Branch]) -> dict[str, float]:
    """An opener's share is that of the branches of any one of its patterns."""
    shares: dict[str, float] = defaultdict(float)
    for branch in branches:
        if branch.answers[0] == 0 and branch.share > _NOTHING:
            shares[branch.opener] += branch.share
    return shares


def _pruned(branches: list[Branch]) -> list[Branch]:
    """Drop what has long been idle. An opener keeps all its patterns or none."""
    used = _opener_shares(branches)
    active = {branch.opener for branch in branches if branch.idle < _PATIENCE}
    return [
        branch
        for branch in branches
        if branch.opener in active and (branch.idle < _PATIENCE or branch.opener not in used)
    ]


def _program(branches: list[Branch], words: int) -> tuple[float, Floats, Floats]:
    """The least worst mean, each branch's share, and each word's price.

    The variables are the branches' shares, the openers' shares, and the worst mean.
    """
    from scipy import optimize, sparse

    openers = {word: i for i, word in enumerate(dict.fromkeys(b.opener for b in branches))}
    groups = {key: i for i, key in enumerate(dict.fromkeys(b.key[:2] for b in branches))}
    worst = len(branches) + len(openers)
    # Every word's shares add up to one, so counting from the commonest length leaves many zeros.
    usual = int(np.bincount([n for branch in branches for n in branch.turns]).argmax())
    means = [
        (answer, column, n - usual)
        for column, branch in enumerate(branches)
        for answer, n in zip(branch.answers, branch.turns, strict=True)
        if n != usual
    ] + [(answer, worst, -1) for answer in range(words)]
    sums = (
        [(groups[branch.key[:2]], column, 1) for column, branch in enumerate(branches)]
        + [(row, len(branches) + openers[opener], -1) for (opener, _), row in groups.items()]
        + [(len(groups), len(branches) + i, 1) for i in openers.values()]
    )

    def matrix(cells: list[tuple[int, int, int]]) -> Any:
        rows, columns, values = np.array(cells).T
        return sparse.csr_array((values, (rows, columns)), (rows.max() + 1, worst + 1))

    with warnings.catch_warnings():  # SciPy warns that it hands the option on to HiGHS
        warnings.simplefilter("ignore", optimize.OptimizeWarning)
        result: Any = optimize.linprog(
            np.arange(worst + 1) == worst,
            matrix(means),
            np.zeros(words),
            matrix(sums),
            np.arange(len(groups) + 1) == len(groups),
            [(0, None)] * worst + [(None, None)],
            method="highs-ipm",
            options={"run_crossover": "choose"},  # prices from the middle make better trees
        )
    if not result.success:
        raise CoachError(f"HiGHS could not solve the linear program: {result.message}")
    return result.fun + usual, result.x[: len(branches)], np.maximum(-result.ineqlin.marginals, 0)


def _mix(start: Position, branches: list[Branch]) -> Mix:
    options: dict[str, dict[str, list[Branch]]] = defaultdict(lambda: defaultdict(list))
    for branch in sorted(branches, key=lambda branch: -branch.share):
        options[branch.opener][branch.pattern].append(branch)

    def kept(first: Branch, *others: Branch) -> list[Option]:
        chosen = [first, *(branch for branch in others if branch.share > _NOTHING)]
        return [Option(min(max(b.share, _NOTHING), 1), b.tree) for b in chosen]

    starts = [
        Start(
            opener=opener,
            share=min(share, 1),
            replies={pattern: kept(*found) for pattern, found in options[opener].items()},
        )
        for opener, share in sorted(_opener_shares(branches).items(), key=lambda item: -item[1])
    ]
    return Mix(pool=start.pool.name, mode=start.mode, rows=start.rows_left, starts=starts)


def _proven(lab: Lab, upper: float) -> float:
    """A mean that no opener beats against this lab's setter."""
    weight, leader = lab.start.weight, best_openers(lab, 1, "fewest", prove=False)[0]
    slack = max(0, math.floor(_SLACK * (upper * weight - leader.total)))
    bar = Opener(leader.word, leader.total - slack, 0)
    return refute(lab, [bar], "fewest")[0].total / weight
