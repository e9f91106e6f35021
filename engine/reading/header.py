"""The first line of a share: `Wordle 1,812 4/6*`."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from ..rules import LOST
from .squares import SQUARE

NUMBER = r"\d{1,2}[,.'’ ]\d{3}|\d{1,5}"
_SCORE = r"(?P<score>[1-6x]) ?/ ?6(?![\d/])(?P<stars>(?:\\?\*){0,4})"
HEADER = re.compile(
    rf"(?<![^\W_])(?:wordle|scoredle)(?<!not wordle)[ :*_-]{{0,4}}"
    r"(?:(?:(?:puzzle )?created by|practice) [^\n]{1,60}? "  # these have no number
    rf"|(?:\\?#|no\.? )? ?(?P<puzzle>{NUMBER})(?![\d/])[^\w\n]{{1,6}}(?::tada: )?)?{_SCORE}",
    re.IGNORECASE,
)
# The line over the share of a game that was played on a later day.
ARCHIVE = re.compile(r"\bArchive (?P<date>[A-Z][a-z]{2,8}\.? \d\d?, 20\d\d)")
# A puzzle and a row, as people note down a friend's openings: `1812 BYBBG`.
FIRST_ROW = re.compile(
    rf"(?P<named>(?:wordle|puzzle|day) )?#?(?<![\d/:.])"
    rf"(?:(?P<date>\d{{4}}-\d\d-\d\d)|(?P<number>{NUMBER}))"
    rf"[ :,;|=-]{{1,4}}(?P<tiles>[gybx]{{5}}\b|{SQUARE}{{5}}(?!{SQUARE}))",
    re.IGNORECASE,
)
# Other games copy the header, or have names of their own for it.
OTHER_GAME = "(?:quor|octor|dor|sedecor|duotrigor|crosswor|woor|worl|ner|hear)dle6?"
LOOK_ALIKE = re.compile(
    r"(?<!\w)(?:(?!wordle\b|puzzle\b|game\b|day\b)[^\W\d_]\w{2,20} \(?#?"
    rf"(?:{NUMBER})\)? [\dx]{{1,2}}/\d{{1,2}}(?![\d/])|not wordle \W?\d"
    rf"|{OTHER_GAME} #?\d"
    r"|wordle ?\(?(?:es|de|fr|it|pt|nl|unlimited)\)? #?\d|connections\s+puzzle #)",
    re.IGNORECASE,
)
# The header of a game in any language, from the last word of its name: `día #1512 2/6`.
_TITLED = re.compile(
    rf"(?<!\S)(?P<title>[^\s\d]\S{{0,24}}(?<![:#])) \(?(?:#|n[°º.o]\.? ?)?(?P<number>{NUMBER})\)?"
    r"[^\w\n]{1,3}(?=[1-6x]/6(?![\d/]))",
    re.IGNORECASE,
)


class Header(NamedTuple):
    puzzle: int | None
    score: int
    hard: bool

    @classmethod
    def of(cls, match: re.Match[str]) -> Self:
        score = LOST if match["score"] in "xX" else int(match["score"])
        return cls(number(match["puzzle"]) if match["puzzle"] else None, score, _starred(match))


def number(digits: str) -> int:
    """A puzzle number, whatever the locale puts between its thousands."""
    return int(re.sub(r"\D", "", digits))


def own_title(texts: Iterable[str]) -> str:
    """The game that the user's own lists are for: the one shared most, with Wordle marked down."""
    titles = Counter(match["title"].lower() for text in texts for match in _TITLED.finditer(text))
    return max(titles, key=lambda t: titles[t] / (2.5 if t == "wordle" else 1), default="wordle")


def as_wordle(text: str, title: str) -> str:
    """`text` with the headers that end in `title` as Wordle's, and all others as another game's."""

    def renamed(match: re.Match[str]) -> str:
        return f"{'Wordle' if match['title'].lower() == title else 'Other'} {match['number']} "

    return _TITLED.sub(renamed, text)


def _starred(match: re.Match[str]) -> bool:
    """Whether a star follows the score, other than those that close Markdown's emphasis."""
    before = match.string[max(0, match.start() - 3) : match.start()]
    opened = len(before) - len(before.rstrip("*"))
    return match[0].count("*") > opened
