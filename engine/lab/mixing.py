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
from ..solving.trees import Tree
from ..values import Budget, Value
from .mix import Mix, MixedOpener, Option, turns
from .openers import least_mean, likeliest_first
from .play import play
from .setup import Setup
from .spec import Spec
from .sweep import Lab

_SCALE = 10_000_000  # the setter's chances become whole weights that add up to about this
_NOTHING = 1e-7  # a smaller share is the solver's rounding
_GENERATING = 0.25  # of the time; the rest is for proving the lower bound
_FAVOURITES = 32  # openers from each of two rankings, played against each round's setter
_CONTENDERS = 4  # the best of them, which are tried for the next round's trees
_TREES = 16  # in a round, so that the program is not solved again for each
_WIDTH = 2  # of a round's searches, which on nyt2309 come within about 0.01 guesses of the best
_ROOMY = 6000  # branches, past which idle ones are dropped to keep the program quick
_PATIENCE = 2  # rounds for which a branch with no share is kept

# The prices alone pile up on a few words and swing from round to round, so the trees answer a
# blend of them and a setter who learns by multiplicative weights.
_BLEND = 0.1
_LEARNING = 0.25  # for each guess that a word took
_MEMORY = 0.7  # from round to round, of that setter's running mean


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
    learner: list[float]  # the chances of the setter who learns
    recent: list[float]  # their running mean
    contenders: list[str]  # the openers that do best against that mean
    setter: list[float]  # the chances that were hardest to answer
    estimate: float  # what the answer to those took
    stalled: int  # rounds in a row that found no new branch


class Proof(NamedTuple):
    """A mean that no strategy beats against a setter with these chances."""

    lower: float
    setter: dict[str, float]


class Bounds(NamedTuple):
    """On the least mean guesses that a player can secure for every word."""

    lower: float
    upper: float
    rounds: int
    mix: Mix
    setter: dict[str, float]


def solve(lab: Lab, minutes: float) -> Bounds:
    """Go on from the last round until about `minutes` of CPU time have been spent in all runs.

    Both bounds are the best of any run: the mix only improves, and the best proof is kept.
    """
    seconds, state = 60 * minutes * _GENERATING, lab.recall(advance)
    while state is None or (state.stalled < 2 and lab.cpu_seconds < seconds):
        began = time.process_time()
        state = advance(lab.setup, state)
        lab.keep(advance, state, time.process_time() - began)
        label = f"Mixing: about {state.estimate:.4f} to {state.upper:.4f}"
        lab.progress(label, round(min(lab.cpu_seconds, seconds)), math.ceil(seconds))
    mix = _mix(lab.start, state.branches)
    upper = float(mix.expected(lab.start).max())
    proofs = lab.recall(prove), prove(lab, state, 60 * minutes - lab.cpu_seconds)
    best = max(filter(None, proofs), key=lambda proof: proof.lower)
    lab.keep(prove, best, 0)
    return Bounds(best.lower, upper, state.number, mix, best.setter)


def prove(lab: Lab, state: Round, seconds: float) -> Proof:
    chances = np.array(state.setter)
    board = against(lab.start, np.where(chances < _NOTHING, 0, chances), least=0)
    setter = {word: board.pool.weight(word) / board.weight for word in board.words}
    return Proof(least_mean(lab.at(board), state.contenders, seconds), setter)


def against(start: Position, chances: Floats, least: int = 1) -> Position:
    """The same board when the setter picks each candidate with these chances.

    A `least` weight of 1 keeps every word in the game, so that a tree covers them all.
    """
    weights = np.zeros_like(start.pool.weights)
    weights[start.candidates] = np.maximum(least, np.rint(chances / chances.sum() * _SCALE))
    return replace(start, pool=replace(start.pool, weights=weights))


def advance(setup: Setup, last: Round | None) -> Round:
    """Once a round finds nothing new, the prices themselves are answered, and exactly."""
    start, words = setup.start, len(setup.start.candidates)
    if last is None:
        even = [1 / words] * words
        last = Round(0, [], math.inf, even, even, even, [], even, 0, 0)
    if last.stalled:
        learner, recent = np.array(last.learner), np.array(last.prices)
        board = against(start, recent)
        played = play(board, Spec(), Budget(), setup.search)
        estimate, trees, contenders = played.mean, [played.tree], last.contenders
    else:
        trees, setters = _learn(setup, last)
        learner = setters[-1]
        recent = _MEMORY * np.array(last.recent) + (1 - _MEMORY) * np.mean(setters, axis=0)
        best = _survey(setup, against(start, recent), last.contenders)[:_CONTENDERS]
        estimate, contenders = best[0].expected, [value.word for value in best]
    known = {branch.key: branch for branch in last.branches}
    found = {branch.key: branch for tree in trees for branch in _branches(start, tree)}
    branches = list((found | known).values())
    stalled = last.stalled + 1 if len(branches) == len(known) else 0
    upper, shares, prices = _program(branches, words)
    branches = [
        branch._replace(share=share, idle=0 if share > _NOTHING else branch.idle + 1)
        for branch, share in zip(branches, shares.tolist(), strict=True)
    ]
    harder = estimate > last.estimate or stalled > 1
    return Round(
        number=last.number + 1,
        branches=_pruned(branches) if len(branches) > _ROOMY else branches,
        upper=upper,
        prices=prices.tolist(),
        learner=learner.tolist(),
        recent=recent.tolist(),
        contenders=contenders,
        setter=recent.tolist() if harder else last.setter,
        estimate=estimate if harder else last.estimate,
        stalled=stalled,
    )


def _survey(setup: Setup, board: Position, contenders: list[str]) -> list[Value]:
    """The promising openers against this setter, best first.

    They are those that make most groups, with the setter's weights and with the pool's own. On
    nyt2309 the first ranking alone missed an opener 0.03 guesses better, and the second one 0.13.
    """
    by_setter, by_pool = (likeliest_first(pool)[:_FAVOURITES] for pool in (board.pool, setup.pool))
    search, words = replace(setup.search, width=_WIDTH), [*contenders, *by_setter, *by_pool]
    values = (search.value(board, word, "fewest", Budget()) for word in dict.fromkeys(words))
    return sorted(values, key=lambda value: value.expected)


def _learn(setup: Setup, last: Round) -> tuple[list[Tree], list[Floats]]:
    """Trees and setters in turn: each setter leans towards the words the last tree was slow on."""
    chances, prices = np.array(last.learner), np.array(last.prices)
    search = replace(setup.search, width=_WIDTH)
    trees: list[Tree] = []
    setters: list[Floats] = []
    for _ in range(_TREES):
        board = against(setup.start, (1 - _BLEND) * chances + _BLEND * prices)
        values = [search.value(board, word, "fewest", Budget()) for word in last.contenders]
        best = min([search.best(board, "fewest", Budget()), *values], key=lambda v: v.expected)
        played = play(board, Spec(opening=(best.word,)), Budget(), search)
        chances = chances * np.exp(_LEARNING * played.each)
        chances /= chances.sum()
        trees.append(played.tree)
        setters.append(chances)
    return trees, setters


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
        result: Any = optimize.linprog(  # pyright: ignore[reportUnknownMemberType]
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
        raise CoachError("program_unsolved", cause=result.message)
    return result.fun + usual, result.x[: len(branches)], np.maximum(-result.ineqlin.marginals, 0)


def _mix(start: Position, branches: list[Branch]) -> Mix:
    options: dict[str, dict[str, list[Branch]]] = defaultdict(lambda: defaultdict(list))
    for branch in sorted(branches, key=lambda branch: -branch.share):
        options[branch.opener][branch.pattern].append(branch)

    def kept(first: Branch, *others: Branch) -> list[Option]:
        chosen = [first, *(branch for branch in others if branch.share > _NOTHING)]
        return [Option(min(max(b.share, _NOTHING), 1), b.tree) for b in chosen]

    starts = [
        MixedOpener(
            opener=opener,
            share=min(share, 1),
            replies={pattern: kept(*found) for pattern, found in options[opener].items()},
        )
        for opener, share in sorted(_opener_shares(branches).items(), key=lambda item: -item[1])
    ]
    return Mix(pool=start.pool.name, mode=start.mode, rows=start.rows_left, starts=starts)
