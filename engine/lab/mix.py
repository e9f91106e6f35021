"""A mixed strategy: chances for each opener, and then for each way of going on from its colours."""

import random
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from ..arrays import Floats
from ..errors import UnreadableError
from ..position import Position
from ..rules import Mode
from ..solving.trees import Tree
from .play import replay

Portion = Annotated[float, Field(gt=0, le=1)]  # its chance is its part of its list's sum


class Option(NamedTuple):
    share: Portion
    tree: Tree | None  # None where the opener ended the game


class MixedOpener(BaseModel, frozen=True):
    opener: str
    share: Portion
    replies: dict[str, Annotated[list[Option], Field(min_length=1)]]  # by the opener's pattern


class Mix(BaseModel, frozen=True):
    pool: str
    mode: Mode
    rows: int
    starts: Annotated[list[MixedOpener], Field(min_length=1)]

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"][:6]))[:80] or "the file"
            raise UnreadableError("not_a_mix", place=place, cause=fault["msg"]) from None

    def draw(self, seed: str) -> Tree:
        """One whole strategy, the same for the same seed on any machine."""
        dice = random.Random(seed)
        start = dice.choices(self.starts, [start.share for start in self.starts])[0]
        branches = {
            pattern: dice.choices(options, [option.share for option in options])[0].tree
            for pattern, options in sorted(start.replies.items())
        }
        return Tree(start.opener, branches)

    def expected(self, board: Position) -> Floats:
        """The mean guesses for each of the candidates, found by replaying every tree."""
        guesses, whole = np.zeros(len(board.pool.guesses)), sum(s.share for s in self.starts)
        for start in self.starts:
            for pattern, group in board.groups(start.opener).items():
                options = start.replies[pattern]
                scale = start.share / whole / sum(option.share for option in options)
                for share, tree in options:
                    guesses[group.candidates] += scale * share * np.array(turns(group, tree))
        return guesses[board.candidates]


def turns(group: Position, tree: Tree | None) -> list[int]:
    """The guesses that each of an opener's group takes, the opener included."""
    if tree is None:
        return [1 if group.won else group.rows_left + 2] * len(group.candidates)
    return (1 + replay(group, tree).each).tolist()
