"""lookup_word: what the lists, and the past answers, say of one word."""

from typing import Annotated

from ...engine.facts import Fact
from ...engine.history import complete_through, uses
from ...engine.puzzles import date_of
from ...engine.reading.cleaning import read_word
from ..storage.history import AnswerHistory, HistoryError
from .common.base import EVIDENT, Coach, PoolChoice, Result, tool


class Lookup(Result):
    word: str
    accepted: bool
    likely: bool
    used: bool  # as an answer, as far as is known
    used_on: list[str]  # dates, among the answers known
    history_through: str | None  # every answer up to this date is known; later, not all

    def lines(self) -> list[str]:
        if not self.accepted:
            return [str(Fact("not_accepted", word=self.word))]
        told = [Fact("word_accepted", word=self.word, likely=self.likely)]
        if self.used_on:
            told.append(Fact("word_used_on", days=self.used_on, through=self.history_through))
        elif self.used:
            told.append(Fact("word_used_undated"))
        elif self.history_through:
            told.append(Fact("word_not_used", through=self.history_through))
        return [*map(str, told)]


@tool("Look up a word", "quick")
def lookup_word(
    coach: Coach, word: Annotated[str, "Five letters.", EVIDENT], pool: PoolChoice = "auto"
) -> Lookup:
    """Is a word accepted, is it a likely answer, and when was it the answer (known up to
    `history_through`)? Spoils nothing.
    """
    word, words, history = read_word(word), coach.lexicon.pool(pool), coach.lexicon.history()
    through, puzzles = complete_through(history), uses(history, word)
    return Lookup(
        word=word,
        accepted=word in words,
        likely=words.weight(word) > 0,
        used=bool(puzzles) or word in coach.lexicon.undated(),
        used_on=[str(date_of(puzzle)) for puzzle in puzzles],
        history_through=None if through is None else str(date_of(through)),
        notes=_damage(coach),
    )


def _damage(coach: Coach) -> list[Fact]:
    try:
        if coach.data:
            AnswerHistory(coach.data).stored()
    except HistoryError as error:
        return [error.fact]
    return []
