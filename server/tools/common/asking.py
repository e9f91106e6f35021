"""What the advice tools have in common: the position asked about, and the words named."""

from collections.abc import Iterable
from typing import Annotated

from ....engine.errors import GameOverError, UnreadableError
from ....engine.facts import Fact
from ....engine.game import Game
from ....engine.people.everyday import is_offensive
from ....engine.position import Position
from ....engine.practice import secret
from ....engine.solving.filters import Filter
from .base import Coach

RowNumber = Annotated[int, "Ask as before this row."]
Filters = Annotated[
    str,
    "Any of: everyday likely fits new_letters new_vowels no_new_vowels "
    "contains=ee without=st tiles=aerst keys=qwert",
]


def position_at(coach: Coach, game: Game, row: int = 0) -> Position:
    """The position before `row`, or the present one, as long as there is a move to make in it."""
    first, positions = game.summarised + 1, game.positions(coach.lexicon)
    last = first + len(game.rows) - game.over
    if row and not first <= row <= last:
        raise UnreadableError("asked_row_out_of_range", first=first, last=last)
    position = positions[row - first if row else -1]
    if position.over:
        raise GameOverError("no_next_move", won=game.won)
    if not len(position.candidates):
        raise GameOverError("no_word_at_row")
    return position


def known_answer(coach: Coach, game: Game) -> str:
    """The answer of a finished game, if the game itself settles it."""
    if not game.over:
        return ""
    if answer := game.answer(coach.lexicon):
        return answer
    if game.practice:
        return secret(game.practice, coach.lexicon.own)
    last = game.positions(coach.lexicon)[-1]
    deduced = last.words[0] if len(last.fits) == 1 else ""
    return "" if is_offensive(last.pool, deduced) else deduced


def unused_filters(filters: Iterable[Filter]) -> list[Fact]:
    return [Fact("filter_unused", filter=str(each)) for each in filters]
