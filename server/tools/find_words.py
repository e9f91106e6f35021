"""find_words: search the word lists."""

from typing import Annotated

import numpy as np

from ...engine.errors import LimitError
from ...engine.solving.filters import Filter, apply_filters, matching, parse_filters
from ...wording import counted, listed
from .common.asking import Filters, stood_down
from .common.base import Coach, GameResult, GameText, ModeChoice, PoolChoice, echo, tool
from .common.loading import load_game

_MOST = 500


class Found(GameResult):
    total: int
    offset: int
    words: list[str]
    unlikely: list[str]  # those of `words` that are accepted but are not likely answers

    def lines(self) -> list[str]:
        partial = 0 < len(self.words) < self.total
        page = f"; showing {self.offset + 1} to {self.offset + len(self.words)}" if partial else ""
        likely = self.words[: len(self.words) - len(self.unlikely)]
        kinds = {"Likely answers": likely, "Accepted, but unlikely": self.unlikely}
        return [
            f"{counted(self.total, 'word')} found{page}.",
            *(f"{kind}: {listed(words)}" for kind, words in kinds.items() if words),
        ]


@tool("Find words", "quick", "spoils")
def find_words(
    coach: Coach,
    template: Annotated[str, "Five letters or blanks, such as '_a__e'."] = "",
    filters: Filters = "",
    game: GameText = "",
    limit: Annotated[int, "Words to a page, up to 500."] = 40,
    offset: Annotated[int, "Words to skip."] = 0,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
) -> Found:
    """Lists the accepted words that match a template and filters, likely answers first. With
    `game` it lists the words that fit its clues, which is a spoiler; with the filter new_letters
    as well, the legal guesses made of letters not yet tried.
    """
    if not 0 <= limit <= _MOST or offset < 0:
        raise LimitError(f"`limit` must be from 0 to {_MOST}, and `offset` 0 or more.")
    played, notes = load_game(coach, game, mode, pool)
    position, wanted = played.positions(coach.lexicon)[-1], parse_filters(filters)
    found = position.allowed if Filter("new_letters") in wanted else position.fits
    if template.strip():
        found = found[matching(position.pool, template)[found]]
    found, idle = apply_filters(wanted if len(found) else (), position, found)
    weights = position.pool.weights
    page = found[np.argsort(-weights[found], kind="stable")][offset : offset + limit]
    return Found(
        **echo(played),
        total=len(found),
        offset=offset,
        words=position.pool.words(page),
        unlikely=position.pool.words(page[weights[page] == 0]),
        notes=notes + stood_down(idle),
    )
