"""lookup_word: what the lists, and the past answers, say of one word."""

from typing import Annotated

from pydantic import Field

from .asking import read_word
from .base import Coach, PoolChoice, Result, tool


class Lookup(Result):
    word: str
    accepted: bool
    likely: bool

    def lines(self) -> list[str]:
        if not self.accepted:
            return [f"{self.word.upper()} is not an accepted word."]
        kind = "and is" if self.likely else "but is not"
        return [f"{self.word.upper()} is accepted as a guess, {kind} a likely answer."]


@tool("Look up a word")
def lookup_word(
    coach: Coach,
    word: Annotated[str, Field(description="Five letters, such as 'crane'.")],
    pool: PoolChoice = "auto",
) -> Lookup:
    """Says whether the game accepts a word, and whether it is on the list of likely answers.
    It knows nothing of the game in play, so it spoils nothing.
    """
    word, words = read_word(word), coach.lexicon.pool("today" if pool == "auto" else pool)
    return Lookup(word=word, accepted=word in words, likely=words.weight(word) > 0)
