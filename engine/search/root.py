"""One position under search: its best strategy so far, and its bound."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from ..arrays import Ints
from ..position import Position
from .encoding import candidates_of, start_of, words_of
from .kernels.interface import LANES, NEVER, NORMAL, Array, Kernels, Matrix, Moves, Start, Work
from .runner import Memory, Runner, Terms, fresh_bytes

_FIRST_MOVES = 4  # a narrow search tries this many times its width of first moves
_LARGE = 4 << 20  # bytes, from which a matrix has memory of its own
_SHARED = 16 << 20  # and up to which it is kept for the next pass or search


@dataclass
class _Prepared:
    """What the searches of one position share: of best play, of everyday words, of alternatives."""

    columns: tuple[Array, int] | None = None  # the guesses needed, and how many are strong
    matrix: Matrix | None = None  # the latest


@lru_cache(maxsize=2)
def _prepared(_: Position) -> _Prepared:
    return _Prepared()


class Root:
    """`improve` narrows the gap between `bound` and `cost`; it can be stopped and called again."""

    def __init__(
        self,
        kernels: Kernels,
        memory: Memory,
        position: Position,
        terms: Terms,
        rows: int,
        among: Ints | None,
    ) -> None:
        self.kernels, self.memory, self.position, self.terms = kernels, memory, position, terms
        self.rows, self.among = rows, among
        self.pool, self.candidates = words_of(position.pool), candidates_of(position)
        # A bound on the weighted guesses of any strategy, whatever its goal.
        self.fewest_guesses = 2 * position.weight - int(position.weights.max())
        self.bound, self.cost = terms.unit * self.fewest_guesses, NEVER
        self.word, self.exact = -1, False
        self._moves: Moves | None = None

    def settle(self, word: int, cost: int) -> None:
        self.word, self.bound, self.cost, self.exact = word, cost, cost, True
        self._moves = None

    def play_out(self) -> None:
        """Find some strategy at once. In most small positions it is the best, and seen to be."""
        out = np.empty(3, np.int64)
        with self.memory.work(self.terms) as work:
            self.kernels.play_out(work, self.pool, self.candidates, self.rows, out)
        self.word, self.cost, excess = out.tolist()
        # Only a candidate can cost less than 2W, and all of them were looked at.
        cheapest = len(self.candidates) <= LANES and excess <= 0
        bound = self.terms.unit * (2 * self.position.weight + excess)
        if self.rows <= 1 or (cheapest and self.cost == bound):
            self.settle(self.word, self.cost)

    @property
    def lower_bound(self) -> int:
        """On the weighted guesses of the best strategy."""
        guesses, losses = self.terms.totals(self.bound)
        if self.terms.safest and losses < self.terms.totals(self.cost)[1]:
            return self.fewest_guesses  # a safer strategy may yet be found, of any length
        return max(guesses, self.fewest_guesses)

    def improve(self, runner: Runner, width: int, cutoff: int = NEVER) -> None:
        if self.exact or self.bound >= cutoff or runner.budget.spent:
            return
        matrix = self._matrix(runner)
        moves = matrix and self._listed_moves(runner, matrix)
        if not (matrix and moves):
            return
        start, bar = start_of(self.position, self.rows), min(cutoff, self.cost + 1)
        claimed = np.zeros(min(len(moves.columns), _FIRST_MOVES * width), bool)
        moves = moves._replace(claimed=claimed)
        runner.run(
            partial(self._try, matrix, start, moves, bar),
            self.terms,
            width,
            done=lambda: float(claimed.nonzero()[0].max(initial=0) / len(claimed)),
        )
        self._take_best(matrix, moves)

    def costs(self, runner: Runner, width: int, count: int | None) -> dict[int, int]:
        """By word, for the `count` moves of lowest bound, however much they cost."""
        matrix, start = self._matrix(runner), start_of(self.position, self.rows)
        moves = matrix and self._listed_moves(runner, matrix)
        if not (matrix and moves):
            return {}
        costs: dict[int, int] = {}
        for i, column in enumerate(moves.columns[:count]):
            move = Moves._make([*(field[i : i + 1] for field in moves[:-1]), moves.leader])
            job = partial(self._try, matrix, start, move, NEVER)
            if runner.run(job, self.terms, width):
                costs[int(matrix.words[column])] = int(move.costs[0])
        return costs

    def _try(self, matrix: Matrix, start: Start, moves: Moves, cutoff: int, work: Work) -> None:
        self.kernels.try_moves(work, matrix, start, moves, cutoff)

    def _take_best(self, matrix: Matrix, moves: Moves) -> None:
        self.bound = max(self.bound, int(moves.bounds.min()))
        cheapest = np.flatnonzero(moves.costs == moves.costs.min())
        best = cheapest[moves.ranks[cheapest].argmin()]
        if moves.costs[best] <= min(self.cost, NEVER - 1):
            self.word, self.cost = int(matrix.words[moves.columns[best]]), int(moves.costs[best])
            if (moves.bounds >= self.cost + (moves.ranks < moves.ranks[best])).all():
                self.settle(self.word, self.cost)

    def _matrix(self, runner: Runner) -> Matrix | None:
        (words, strong), prepared = self._columns, _prepared(self.position)
        if (matrix := prepared.matrix) and np.array_equal(matrix.words, words):
            return matrix
        size, blocks = len(self.candidates), -(-len(words) // LANES)
        questions = 0 if self.terms.mode == NORMAL else self.pool.question_count
        matrix = Matrix(
            self.pool,
            words,
            strong,
            _byte_table(size, blocks * LANES),
            np.empty((questions, blocks), np.uint32),
            np.empty(size, np.int64),
            np.empty((size, 2), np.uint64),
        )
        filled = runner.run(lambda work: self.kernels.fill_matrix(work, matrix), self.terms)
        if filled and matrix.patterns.size < _SHARED:
            prepared.matrix = matrix
        return matrix if filled else None

    @cached_property
    def _columns(self) -> tuple[Array, int]:
        """The guesses that the search needs, then any more that the first move does."""
        others = np.zeros(len(self.pool.weights), bool)
        others[self.position.allowed] = True
        others[self.candidates] = False
        likely = self.position.pool.weights > 0
        preferred = np.flatnonzero(others & likely)
        prepared, rest = _prepared(self.position), np.flatnonzero(others & ~likely)
        words, strong = prepared.columns = prepared.columns or self._choose(preferred, rest)
        missing = np.zeros_like(others)
        if self.among is not None:
            missing[self.among] = True
        elif self.terms.mode == NORMAL:  # a dominated word may tie, and be the more familiar
            missing[self._choose(preferred)[0]] = True
        missing[words] = False
        return np.concatenate([words, np.flatnonzero(missing).astype(np.uint32)]), strong

    def _choose(self, *guesses: Array) -> tuple[Array, int]:
        words = np.concatenate([self.candidates, *guesses]).astype(np.uint32)
        out = np.empty(2, np.int64)
        with self.memory.work(self.terms) as work:
            self.kernels.choose_columns(work, self.pool, words, len(self.candidates), out)
        strong, count = out.tolist()
        return words[:count], strong

    def _listed_moves(self, runner: Runner, matrix: Matrix) -> Moves | None:
        if self._moves is None:
            wanted = np.zeros(matrix.patterns.shape[1], bool)
            wanted[: len(matrix.words)] = self.among is None or np.isin(matrix.words, self.among)
            bits = np.packbits(wanted, bitorder="little").view("<u4")
            bounds = np.full(len(matrix.words), NEVER, np.int64)
            start = start_of(self.position, self.rows)
            scan = self.kernels.scan_moves
            if runner.run(lambda work: scan(work, matrix, start, bits, bounds), self.terms):
                self._moves = self._in_order(matrix, bounds)
                if self.rows > 2:
                    self.fewest_guesses = int(bounds.min()) // self.terms.unit
        return self._moves

    def _in_order(self, matrix: Matrix, bounds: Array) -> Moves:
        """Lowest bound first. Ties in cost go to a candidate, then to a likely word."""
        columns = np.flatnonzero(bounds <= min(self.cost, NEVER - 1)).astype(np.int64)
        unlikely = self.position.pool.weights[matrix.words[columns]] == 0
        kinds = (columns >= len(self.candidates)) * (1 + unlikely)
        order = np.lexsort((kinds, bounds[columns]))
        columns, count = columns[order], len(order)
        ranks = kinds[order] * count + np.arange(count)
        costs, claimed = np.full(count, NEVER, np.int64), np.zeros(count, bool)
        return Moves(columns, ranks, bounds[columns], costs, claimed, np.zeros(1, np.int64))


def _byte_table(rows: int, columns: int) -> Array:
    if rows * columns < _LARGE:
        return np.empty((rows, columns), np.uint8)
    return fresh_bytes(rows, columns)
