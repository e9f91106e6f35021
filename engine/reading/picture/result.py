"""What the picture reader returns."""

from dataclasses import dataclass

from ...checking.problems import About, Problem
from ...facts import Fact
from ...rules import Row


@dataclass(frozen=True)
class Reading:
    rows: tuple[Row, ...]  # the words of a share grid are ""
    pending: str = ""  # typed and not submitted: up to five letters
    puzzle: int | None = None
    doubts: tuple[Problem, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def letterless(self) -> bool:
        return any(not row.word for row in self.rows)


def doubt(code: str, about: About = "game", row: int = 0, tile: int = 0, **fields: str) -> Problem:
    """Something to ask the player. Rows and tiles count from 1, and 0 stands for all of them."""
    return Problem(row, Fact(code, row=row, tile=tile, **fields), about=about, tile=tile)
