"""What a journal keeps of a game."""

from dataclasses import dataclass, replace
from typing import Self

from ..game import Game
from ..rules import LOST, Mode, Row

EDITION = 1  # of the weights and the causes. Raise it when they change, and games are rated again


@dataclass(frozen=True)
class RowCost:
    guesses_lost: float
    luck: float
    exact: bool


@dataclass(frozen=True)
class Mistake:
    row: int  # from 1
    cause: str  # of an earlier edition, it may have no rule now
    guesses_lost: float  # that keeping the cause's rule would have saved


@dataclass(frozen=True)
class SavedGame:
    """A finished game of the journal's owner."""

    puzzle: int | None
    rows: tuple[Row, ...]
    mode: Mode
    pool: str
    ratings: tuple[RowCost, ...] = ()  # one for each row; none until it is rated
    mistakes: tuple[Mistake, ...] | None = None  # None until it is rated
    edition: int = 0  # that rated it
    mode_assumed: bool = False
    archive: bool = False  # played from the Archive, and not on the puzzle's day

    @classmethod
    def of(cls, game: Game) -> Self:
        saved = cls(game.puzzle, game.rows, game.mode or "normal", game.pool_name)
        return replace(saved, mode_assumed=game.mode is None, archive=game.archive)

    @property
    def game(self) -> Game:
        pool = "auto" if self.pool == "today" else self.pool
        return Game(self.rows, self.mode, pool, self.puzzle, archive=self.archive)

    @property
    def day(self) -> int | None:
        """The puzzle of the day on which it was played, if that is known."""
        return None if self.archive else self.puzzle

    @property
    def score(self) -> int:
        return len(self.rows) if self.rows[-1].wins else LOST

    @property
    def guesses_lost(self) -> float:
        return sum(rating.guesses_lost for rating in self.ratings)

    @property
    def waiting(self) -> bool:
        """Whether it is yet to be rated by this edition."""
        return self.edition < EDITION


@dataclass(frozen=True)
class Score:
    """A game of which only the score is known."""

    player: str  # empty for the journal's owner
    puzzle: int
    score: int
