"""What the picture reader returns."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from ...rules import Row


class Doubt(NamedTuple):
    """Something to ask the player. Rows and tiles count from 1; 0 stands for all of them."""

    row: int
    tile: int
    message: str

    @classmethod
    def at(cls, row: int, column: int, why: str) -> Self:
        """A doubt about one tile, given by its indices from 0."""
        return cls(row + 1, column + 1, f"Row {row + 1}, tile {column + 1}: {why}.")


@dataclass(frozen=True)
class Reading:
    rows: tuple[Row, ...]  # the words of a share grid are ""
    pending: str = ""  # typed and not submitted: up to five letters
    puzzle: int | None = None
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def letterless(self) -> bool:
        return any(not row.word for row in self.rows)
