"""What a study works with, in a form that can be sent to another process."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..lexicon import Pool
from ..position import Position
from ..rules import Mode
from ..search import Loader
from ..solving import book

if TYPE_CHECKING:
    from ..search.solver import Search

Folder = Callable[[], Path | None]  # a function, so that each machine finds its own cache


@dataclass(frozen=True, eq=False)
class Setup:
    start: Position  # an empty board
    cache: Folder

    @property
    def pool(self) -> Pool:
        return self.start.pool

    @property
    def search(self) -> "Search":
        """On one core, since a sweep gives each core a job of its own."""
        return _search(self.cache())

    @cached_property
    def stamp(self) -> str:
        """The same for setups on which every study comes out the same."""
        return f"{book.stamp(self.pool)} {self.start.mode} {self.start.rows_left}"

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the lists travel. A worker builds the tables once, and keeps them between jobs."""
        pool, start = self.pool, self.start
        lists = pool.name, pool.own, " ".join(pool.guesses), tuple(pool.weights.tolist())
        return _rebuilt, (*lists, start.mode, start.rows_left, self.cache)


@cache
def _search(folder: Path | None) -> "Search":
    return replace(Loader(folder).required(), cores=1)


@lru_cache(maxsize=2)
def _rebuilt(
    name: str, own: bool, words: str, weights: tuple[int, ...], mode: Mode, rows: int, cache: Folder
) -> Setup:
    guesses = words.split()
    answers = {word: weight for word, weight in zip(guesses, weights, strict=True) if weight}
    pool = replace(Pool.of(name, answers, guesses, cache()), own=own)
    return Setup(Position.start(pool, mode, rows), cache)
