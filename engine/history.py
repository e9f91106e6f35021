"""The daily game's past answers. None is of a puzzle that somebody may still be playing."""

from collections.abc import Mapping
from functools import cache

from .. import wordlists
from .puzzles import last_ended

History = Mapping[int, str]  # answers by puzzle number


@cache
def _stored() -> History:
    cells = wordlists.load("past-answers")
    return dict(zip(map(int, cells[::2]), cells[1::2], strict=True))


def shipped() -> dict[int, str]:
    """The answers that come with the package.

    >>> shipped()[0]
    'cigar'
    """
    return ended(_stored())


def as_text(answers: History) -> str:
    """In the format of wordlists/past-answers.txt."""
    return "".join(f"{puzzle} {word}\n" for puzzle, word in sorted(answers.items()))


def ended(answers: History) -> dict[int, str]:
    return before(answers, last_ended() + 1)


def before(answers: History, puzzle: int | None) -> dict[int, str]:
    """The answers of earlier puzzles; all of them for None.

    >>> before({0: "cigar", 1: "rebut"}, 1)
    {0: 'cigar'}
    """
    return {day: word for day, word in answers.items() if puzzle is None or 0 <= day < puzzle}


def uses(answers: History, word: str) -> list[int]:
    """The puzzles whose answer was `word`, oldest first."""
    return sorted(day for day, answer in answers.items() if answer == word)


def complete_through(answers: History) -> int | None:
    """The last puzzle up to which every answer is known.

    >>> complete_through({0: "cigar", 1: "rebut", 3: "humph"})
    1
    """
    first_gap = next(puzzle for puzzle in range(len(answers) + 1) if puzzle not in answers)
    return first_gap - 1 if first_gap else None
