"""The rules of the game: rows, colours and modes."""

import unicodedata
from collections import Counter
from itertools import product
from typing import Literal, NamedTuple

LENGTH = 5
ROWS = 6
LOST = ROWS + 1  # the score of a lost game

Mode = Literal["normal", "hard", "strict"]

# A pattern's code is its colours read as a number in base 3: B is 0, Y is 1 and G is 2.
PATTERNS = tuple("".join(tiles) for tiles in product("BYG", repeat=LENGTH))
CODES = {pattern: code for code, pattern in enumerate(PATTERNS)}
ALL_GREEN = "G" * LENGTH
WON = CODES[ALL_GREEN]

COLOURS = {"B": "gray", "Y": "yellow", "G": "green"}


class Row(NamedTuple):
    """A submitted guess: a lower-case word and its colours, G green, Y yellow and B gray."""

    word: str
    pattern: str

    def __str__(self) -> str:
        return f"{self.word}:{self.pattern}"

    @property
    def wins(self) -> bool:
        return self.pattern == ALL_GREEN


def unaccented(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def vowels_in(letters: str) -> str:
    """Those of `letters` that are Latin, Greek or Cyrillic vowels. Neither Y nor Й counts.

    >>> vowels_in("baños"), vowels_in("myrrh")
    ('ao', '')
    """
    known = "aeiou" + "æøœıə" + "αεηιουω" + "аеиоуыэюяіє"
    return "".join(letter for letter in letters if unaccented(letter) in known and letter != "й")


def score(guess: str, answer: str) -> str:
    """The colours of `guess`. Greens use up the answer's letters, then yellows from the left.

    >>> score("crane", "rhyme")
    'BYBBG'
    >>> score("speed", "abide")  # the answer has one E, so only the first is yellow
    'BBYBY'
    >>> score("geese", "those")  # and here the green one uses it up
    'BBBGG'
    """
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
