"""Playing a strategy against every word that could be the answer."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..errors import CoachError, GameOverError, IllegalGuessError, OutOfTimeError
from ..position import Position
from ..rules import ALL_GREEN
from ..solving.filters import Filter, playable
from ..solving.partition import clean_split
from ..solving.playout import Playout
from ..solving.strategies import rank
from ..solving.trees import Tree, grow
from ..values import Budget, Solver, Value
from .spec import Spec
from .two_step import two_step

_PROVING = 0.3  # of a position's part of the time; its estimate and its later moves need the rest


@dataclass(frozen=True, eq=False)
class Played:
    """How a real strategy fares against each candidate of `position`."""

    position: Position
    tree: Tree
    turns: Mapping[str, int]  # further guesses by answer; a loss is one more than the rows left
    exact: bool  # False when a move of `optimal` is a narrow search's, and not proven best

    @property
    def lost(self) -> list[str]:
        return sorted(word for word, turns in self.turns.items() if turns > self.position.rows_left)

    @property
    def counts(self) -> list[int]:
        """How many answers take one more guess, two more, and so on. The last entry is losses."""
        tally = Counter(self.turns.values())
        return [tally[turns] for turns in range(1, self.position.rows_left + 2)]

    @property
    def chances(self) -> list[float]:
        """`counts` as shares of the answers' weight."""
        weights = np.bincount(self.each, self.position.weights, self.position.rows_left + 2)
        return (weights[1:] / self.position.weight).tolist()

    @property
    def each(self) -> Ints:
        """`turns` in the order of the position's candidates."""
        words = self.position.pool.words(self.position.candidates)
        return np.array([self.turns[word] for word in words], np.int64)

    @property
    def total(self) -> int:
        return int(self.each @ self.position.weights)

    @property
    def mean(self) -> float:
        return self.total / self.position.weight


class ChosenMove(NamedTuple):
    word: str
    exact: bool = True
    unused: tuple[Filter, ...] = ()


def play(position: Position, spec: Spec, budget: Budget, solver: Solver | None = None) -> Played:
    """Play `spec` to the end. `solver` serves the rule `optimal`.

    Half a strategy says nothing, so it is refused if the budget ends first.
    """
    if position.over or not len(position.candidates):
        raise GameOverError("nothing_to_play_out")
    check_opening(position, spec.opening)
    solver, exact, done = solver or Playout(), True, 0
    unwatched = replace(budget, progress=Budget().progress)

    def move(here: Position) -> str:
        nonlocal exact, done
        check_time(budget)
        if len(here.candidates) == 1:
            done += 1
            return here.words[0]
        budget.progress(done / len(position.candidates))
        played = tuple(row.word for row in here.rows[len(position.rows) :])
        rest = spec.opening[len(played) :] if spec.opening[: len(played)] == played else ()
        if rest and here.allows(rest[0]):
            return rest[0]
        share = proof_share(unwatched, len(here.candidates), len(position.candidates) - done)
        word, sure, _ = choose(here, spec, share, solver)
        exact = exact and sure
        return word

    tree = grow(position, move)
    budget.progress(1)
    return replay(position, tree, exact)


def check_time(budget: Budget) -> None:
    if budget.whole.spent:
        raise OutOfTimeError


def proof_share(budget: Budget, words: int, left: int) -> Budget:
    """The time in which to prove a position of `words`, of the `left` that are still to solve."""
    return budget.share(_PROVING * words / left)


def finished(value: Value, budget: Budget) -> Value:
    """Refuses a value that the end of the budget cut short."""
    if not value.finished:
        check_time(budget)
    return value


def check_opening(position: Position, words: tuple[str, ...]) -> None:
    if unknown := [word for word in words if word not in position.pool]:
        raise IllegalGuessError("opening_not_accepted", word=unknown[0])
    if words and not position.allows(words[0]):
        raise IllegalGuessError("opening_breaks_mode", word=words[0], mode=position.mode)
    if len(words) > position.rows_left:
        raise CoachError("opening_too_long", words=len(words), rows=position.rows_left)


def choose(position: Position, spec: Spec, budget: Budget, solver: Solver) -> ChosenMove:
    """The move of `spec`, its opening apart."""
    if not spec.filters:
        return _best(position, spec, budget, solver, None)
    guesses = position.candidates if spec.rule == "likeliest" else position.allowed
    among, unused = playable(spec.filters, position, guesses)
    move = _best(position, spec, budget, solver, among if len(among) < len(guesses) else None)
    return move._replace(unused=tuple(unused))


def _best(
    position: Position, spec: Spec, budget: Budget, solver: Solver, among: Ints | None
) -> ChosenMove:
    guesses = position.pool.guesses
    if position.rows_left == 1 or len(position.candidates) <= (2 if among is None else 1):
        return ChosenMove(position.words[0])
    if spec.rule == "optimal":
        value = finished(solver.best(position, spec.goal, budget, among), budget)
        return ChosenMove(value.word, value.exact)
    if spec.rule == "likeliest":
        among = position.candidates if among is None else among
        return ChosenMove(guesses[among[position.pool.weights[among].argmax()]])
    if clean := clean_split(position, among):
        return ChosenMove(clean)
    if spec.rule == "two_step":
        return ChosenMove(guesses[two_step(position, among, budget.whole)])
    return ChosenMove(guesses[rank(position, spec.rule, among)[0]])


def replay(position: Position, tree: Tree, exact: bool = True) -> Played:
    turns = dict.fromkeys(position.pool.words(position.candidates), position.rows_left + 1)
    return Played(position, tree, turns | dict(_wins(tree, 1)), exact)


def _wins(tree: Tree, turn: int) -> Iterator[tuple[str, int]]:
    for pattern, branch in tree.branches.items():
        if branch:
            yield from _wins(branch, turn + 1)
        elif pattern == ALL_GREEN:
            yield tree.word, turn


def decisions(position: Position, tree: Tree) -> Iterator[tuple[Position, str]]:
    """Each position of a tree that holds a real choice, with the word played there."""
    if len(position.candidates) > 2 and position.rows_left > 1:
        yield position, tree.word
        for pattern, group in position.groups(tree.word).items():
            if branch := tree.branches[pattern]:
                yield from decisions(group, branch)
