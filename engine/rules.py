"""The rules of the game: rows, colours and modes."""

from collections import Counter
from itertools import product
from typing import Literal, NamedTuple

LENGTH = 5
ROWS = 6

Mode = Literal["normal", "hard", "strict"]

# A pattern's code is its colours read as a number in base 3: B is 0, Y is 1 and G is 2.
PATTERNS = tuple("".join(tiles) for tiles in product("BYG", repeat=LENGTH))
CODES = {pattern: code for code, pattern in enumerate(PATTERNS)}
ALL_GREEN = "G" * LENGTH
WON = CODES[ALL_GREEN]

ORDINALS = ("first", "second", "third", "fourth", "fifth")
VOWELS = "aeiou"


class Row(NamedTuple):
    """A submitted guess: a lower-case word and its colours, G green, Y yellow and B gray."""

    word: str
    pattern: str

    def __str__(self) -> str:
        return f"{self.word}:{self.pattern}"

    @property
    def wins(self) -> bool:
        return self.pattern == ALL_GREEN


def score(guess: str, answer: str) -> str:
    """The colours of `guess`. Greens use up the answer's letters, then yellows from the left."""
    spare = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    tiles = ""
    for g, a in zip(guess, answer, strict=True):
        if g == a:
            tiles += "G"
        elif spare[g]:
            spare[g] -= 1
            tiles += "Y"
        else:
            tiles += "B"
    return tiles
