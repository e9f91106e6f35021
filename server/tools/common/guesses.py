"""The words that a player is thinking of, as they are named and as they are rated."""

import re
from collections.abc import Sequence
from dataclasses import field
from typing import Any

import numpy as np

from ....engine.coaching.what_ifs import Considered, WhatIf
from ....engine.errors import LimitError
from ....engine.facts import Fact
from ....engine.game import Game
from ....engine.position import Position
from ....engine.reading.cleaning import read_word
from ....engine.reading.squares import draw
from ....engine.rules import Row, score
from ....engine.solving.partition import split
from ....wording import counted, percent
from ...model import Model
from .outlook import Valued, rounded, valued

_MOST_GUESSES = 5
_BINS = {"1": 1, "2": 2, "3-5": 5, "6-10": 10, "11-25": 25, "26-100": 100, "101+": np.inf}


def read_moves(text: str) -> list[list[str]]:
    """
    >>> read_moves("Crane or adieu + story")
    [['crane'], ['adieu', 'story']]
    """
    items: list[str] = re.findall(r"[^\s,;]+", re.sub(r" ?\+ ?", "+", " ".join(text.split())))
    items = [item for item in items if item.lower() not in ("or", "and", "vs")]
    if len(items) > _MOST_GUESSES or any(item.count("+") >= _MOST_GUESSES for item in items):
        raise LimitError("too_many_guesses", most=_MOST_GUESSES)
    return [[*map(read_word, item.split("+"))] for item in items]


class Happened(Model):
    """What a word would really have got, in a finished game."""

    pattern: str
    likely_after: int


class GuessStats(Valued):
    word: str
    legal: bool
    groups: int
    largest: int
    sizes: dict[str, int]  # how many groups have each number of words
    expected_left: float
    bits: float
    guesses_lost: float
    # Where the past answers count, `guesses_lost` is the kinder of these two. Of the other
    # figures, only `wins_now` is then with them.
    lost_without_past_answers: float | None
    lost_with_past_answers: float | None
    skill: int
    wins_now: float | None  # None where it would tell of the answer
    popular_rank: int | None  # where an opener would stand among the 100 most played, by value
    opener_rank: int | None  # and among all accepted words
    actual: Happened | None

    @property
    def _two_views(self) -> bool:
        """Whether the past answers change what it loses."""
        plain, informed = self.lost_without_past_answers, self.lost_with_past_answers
        return plain is not None and informed is not None and abs(plain - informed) >= 0.01

    def brief(self) -> str:
        """Its cost and its risk, without its groups, which in a trap tell of the answer."""
        name = f"{self.word.upper()}{'' if self.legal else ' (not legal)'}"
        if self.cut_short:
            return f"{name}: Not graded, as time ran out. Raise `seconds`."
        about, wins = "" if self.exact else "about ", self.best_win_chance
        line = f"{name} loses {about}{self.guesses_lost:.2f} guesses (skill {self.skill}/99)"
        if not self._two_views:
            line += "."
        elif self.guesses_lost == self.lost_with_past_answers:
            line += (
                f" with the past answers in mind, and {self.lost_without_past_answers:.2f} without."
            )
        else:
            line += f" without the past answers, and {self.lost_with_past_answers:.2f} with them."
        if self.skill + 1 < 99 * (1 - self.guesses_lost):
            line += " Its skill is lower than that, as it does worse by the goal asked for."
        if at_once := (self.wins_now or 0) >= 0.01:
            it = "It" if self.lost_without_past_answers is None else "Given the past answers, it"
            line += f" {it} wins at once {percent(self.wins_now or 0)} of the time."
        if self.last_row and not at_once:
            line += f" On this last row it wins {percent(wins or 0)}."
        elif wins is not None and not self.last_row:
            least = "" if self.exact or wins == 1 else "at least "
            line += f" The safest play after it wins {least}{percent(wins)}."
        return line

    def line(self) -> str:
        sizes = ", ".join(f"{groups} of {size}" for size, groups in self.sizes.items())
        line = (
            f"{self.brief()} It makes {counted(self.groups, 'group')} ({sizes}), the largest "
            f"{self.largest}; {self.expected_left:.1f} words left on average; {self.bits:.2f} bits."
        )
        if not (self.cut_short or self.last_row):
            line += f" Counting it, the quickest play takes {self.expected_more:.2f} more guesses"
            line += " without the past answers" * self._two_views
            line += " (a loss counts as a seventh row)." if (self.win_chance or 1) < 0.95 else "."
        if self.opener_rank:
            line += f" It is number {self.opener_rank:,} among all openers."
        if self.popular_rank:
            ahead = self.popular_rank - 1
            are = "are" if ahead > 1 else "is"
            line += f" Of the 100 most played openers, {ahead or 'none'} {are} better."
        if self.actual:
            left = counted(self.actual.likely_after, "likely word")
            line += f" It would have got {draw(self.actual.pattern)}, leaving {left}."
        return line


class Refused(Model):
    word: str
    why: Fact


class RuledOut(Model):
    """From the tiles alone, so it is told however few words are left."""

    word: str
    reasons: list[Fact]

    def told(self) -> Fact:
        if len(self.reasons) > 2:  # no slip, then
            return Fact("ruled_out_probe", word=self.word)
        return Fact("ruled_out", word=self.word, clues=self.reasons)


class Considering(Model):
    guesses: list[GuessStats] = field(default_factory=list[GuessStats])
    gives_away: bool = False
    refused: list[Refused] = field(default_factory=list[Refused])
    ruled_out: list[RuledOut] = field(default_factory=list[RuledOut])
    better: Fact | None = None  # of several words, which is best and why

    def remarks(self) -> list[str]:
        told = [*(each.why for each in self.refused), *(each.told() for each in self.ruled_out)]
        return [str(fact) for fact in (*told, self.better) if fact]


def guesses(considered: Considered, position: Position, game: Game, answer: str) -> dict[str, Any]:
    """The fields of Considering."""
    return {
        "guesses": [_stats(each, position, game, answer) for each in considered.rated],
        "gives_away": considered.withheld is not None,
        "refused": [Refused(word=word, why=why) for word, why in considered.refused.items()],
        "ruled_out": [RuledOut(word=w, reasons=why) for w, why in considered.ruled_out.items()],
        "better": considered.better,
    }


def _stats(rated: WhatIf, position: Position, game: Game, answer: str) -> GuessStats:
    words = rated.move
    made, sizes = split(position, *words)
    tally = np.bincount(np.searchsorted(list(_BINS.values()), sizes)).tolist()
    return GuessStats(
        **valued(rated.outlook, game) | {"cut_short": not rated.grade.finished},
        word="+".join(words),
        legal=rated.legal,
        groups=len(sizes),
        largest=int(made.largest[0]),
        sizes={name: groups for name, groups in zip(_BINS, tally, strict=False) if groups},
        expected_left=rounded(float(made.expected_left[0])),
        bits=rounded(float(made.bits[0])),
        guesses_lost=rounded(rated.grade.guesses_lost),
        lost_without_past_answers=rated.plain_grade and rounded(rated.plain_grade.guesses_lost),
        lost_with_past_answers=rated.informed_grade and rounded(rated.informed_grade.guesses_lost),
        skill=rated.grade.skill,
        wins_now=rated.wins_now and rounded(rated.wins_now),
        popular_rank=rated.popular_rank,
        opener_rank=rated.opener_rank,
        actual=_happened(position, words, answer) if answer else None,
    )


def _happened(position: Position, words: Sequence[str], answer: str) -> Happened:
    rows = [Row(word, score(word, answer)) for word in words]
    return Happened(pattern=rows[-1].pattern, likely_after=len(position.after_all(rows).likely))
