"""One entry of a log, checked: its score, and its words if they are the whole game."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import NamedTuple

from ..facts import Fact
from ..rules import LENGTH, LOST, ROWS, Row, score

_PATTERN = re.compile("[gybxwc]{5}")  # no word has only these letters
_WON = ("ggggg", "ccccc")
_TYPO = 0.8  # how like the answer it is with one letter changed, added, dropped or moved


@dataclass(frozen=True)
class Logged:
    """One player's game on one day."""

    player: str  # empty where the log names nobody
    puzzle: int
    score: int  # 7 for a lost game
    words: tuple[str, ...] = ()  # all the guesses, or none
    answer: str = ""  # if there are words
    hard: bool = False

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(word, score(word, self.answer)) for word in self.words)


class Written(NamedTuple):
    """A game as the log has it."""

    player: str
    puzzle: int
    score: int | None
    hard: bool
    tokens: tuple[str, ...] = ()  # its words, perhaps among their colours and with a remark
    answer: str = ""


class Checked(NamedTuple):
    game: Logged | None  # None if not even the score is known
    why: Fact | None = None  # its words were dropped
    remarks: tuple[str, ...] = ()  # words after its end


def check(written: Written, known: str, accepted: Container[str] | None) -> Checked:
    """The game that an entry holds. `known` is that day's answer, or empty.

    >>> entry = Written("", 1805, None, False, ("stare", "cloud", "clang", "lucky"))
    >>> game, _, remarks = check(entry, "clang", None)
    >>> game.score, game.words, remarks
    (3, ('stare', 'cloud', 'clang'), ('lucky',))
    """
    words = tuple(token for token in written.tokens if not _PATTERN.fullmatch(token))
    answer = known or written.answer or _last_if_answer(written, words)
    if answer not in words and words[1:] and len(words) + 1 == written.score != LOST:
        words += (answer,) if written.answer else ()  # only the misses are listed
    end = min(words.index(answer) + 1 if answer in words else ROWS, ROWS)
    words, remarks = words[:end], tuple(word for word in words[end:] if word != answer)
    counted = len(words) if answer in words else LOST if answer and len(words) == ROWS else None
    if words[:1] == (answer,) and not (written.score or written.answer):
        counted = None  # a lone word beside a day may only be its answer
    if odd := [len(word) for word in words if len(word) != LENGTH]:  # one typo, or else talk
        counted = counted if known and odd in ([LENGTH - 1], [LENGTH + 1]) else None
    if known and accepted is not None and 1 < len(words) <= ROWS and words[-1] not in accepted:
        counted = len(words) if get_close_matches(known, words[-1:], cutoff=_TYPO) else counted
    if not (points := written.score or counted):
        return Checked(None, _fault(written, words, answer, counted, None))
    game = Logged(written.player, written.puzzle, points, hard=written.hard)
    if not words or (words == (known,) and points > 1):  # the day's answer beside the score
        return Checked(game)
    if why := _fault(written, words, answer, counted, accepted):
        return Checked(game, why)
    return Checked(replace(game, words=words, answer=answer), None, remarks)


def _last_if_answer(written: Written, words: tuple[str, ...]) -> str:
    """The last word if it is the answer: the win, or a seventh word after a loss. Else ''."""
    colours = [token for token in written.tokens if _PATTERN.fullmatch(token)]
    if len(words) == LOST or not words:
        return "".join(words[-1:])
    if written.score:
        return words[-1] if written.score <= min(len(words), ROWS) else ""
    return words[-1] if (colours[-1] in _WON if colours else len(words) < ROWS) else ""


def _fault(
    written: Written,
    words: tuple[str, ...],
    answer: str,
    counted: int | None,
    accepted: Container[str] | None,
) -> Fact | None:
    """Why `words` cannot be kept as the whole game."""
    if odd := [word for word in words if len(word) != LENGTH]:
        return Fact("log_word_not_five", word=odd[0][:20])
    if accepted is not None and (unlisted := [word for word in words if word not in accepted]):
        return Fact("log_word_not_accepted", word=unlisted[0])
    if written.answer not in ("", answer):
        return Fact("log_other_answer")
    if len(words) == ROWS and not answer:
        return Fact("log_answer_unknown")
    if written.score and len(words) != min(written.score, ROWS):
        return Fact("log_words_against_score")
    if not counted or written.score not in (None, counted):
        return Fact("log_words_against_answer")
    return None
