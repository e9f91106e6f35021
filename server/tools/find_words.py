"""find_words: search the word lists."""

from typing import Annotated

import numpy as np

from ...engine.errors import LimitError
from ...engine.facts import Fact
from ...engine.people.everyday import offensive
from ...engine.solving.filters import Filter, apply_filters, matching, parse_filters
from ...wording import counted, listed
from .common.asking import Filters, unused_filters
from .common.base import EVIDENT, Coach, GameResult, GameText, ModeChoice, PoolChoice, echo, tool
from .common.loading import load_game

_MOST = 500


class FoundWords(GameResult):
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
    template: Annotated[str, "As '_a__e'."] = "",
    filters: Filters = "",
    game: GameText = "",
    limit: Annotated[int, "Up to 500.", EVIDENT] = 40,
    offset: Annotated[int, "Words to skip.", EVIDENT] = 0,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
) -> FoundWords:
    """Lists accepted words by template and filters, likely answers first. With `game`, those that
    fit (a spoiler), or with new_letters, legal guesses of untried letters.
    """
    if not 0 <= limit <= _MOST or offset < 0:
        raise LimitError("find_page_out_of_range", most=_MOST)
    played, notes = load_game(coach, game, mode, pool)
    position, wanted = played.positions(coach.lexicon)[-1], parse_filters(filters)
    found = position.allowed if Filter("new_letters") in wanted else position.fits
    if template.strip():
        found = found[matching(position.pool, template)[found]]
    found, idle = apply_filters(wanted if len(found) else (), position, found)
    weights, barred = position.pool.weights, offensive(position.pool)[found]
    shown = found if barred.all() else found[~barred]
    page = shown[np.argsort(-weights[shown], kind="stable")][offset : offset + limit]
    if hidden := len(found) - len(shown):
        notes.append(Fact("found_offensive", count=hidden))
    return FoundWords(
        **echo(played),
        total=len(found),
        offset=offset,
        words=position.pool.words(page),
        unlikely=position.pool.words(page[weights[page] == 0]),
        notes=notes + unused_filters(idle),
    )
