"""partition_stats: what if these words were played?"""

import re
from dataclasses import field, replace
from typing import Annotated

import numpy as np

from ...engine.arrays import Ints
from ...engine.coaching.spoilers import Spoilers
from ...engine.coaching.what_ifs import WhatIf, outlook_after, what_ifs
from ...engine.errors import LimitError, UnreadableError
from ...engine.game import Game
from ...engine.position import Position
from ...engine.reading.cleaning import read_word
from ...engine.reading.squares import draw
from ...engine.reading.typed.reader import read_row
from ...engine.rules import Row, score
from ...engine.solving.partition import split
from ...engine.values import Budget, Goal
from ...wording import counted, listed, percent
from ..model import Model
from .common.asking import WOULD_CONFIRM, RowNumber, known_answer, position_at
from .common.base import (
    Coach,
    GameResult,
    GameText,
    GoalChoice,
    ModeChoice,
    PoolChoice,
    Reveal,
    Seconds,
    echo,
    tool,
)
from .common.explaining import better
from .common.loading import load_game
from .common.outlook import Valued, rounded, valued

_MOST_GUESSES = 5
_BINS = {"1": 1, "2": 2, "3-5": 5, "6-10": 10, "11-25": 25, "26-100": 100, "101+": np.inf}
_SHOWN = 50
_NO_PROBE = "So few likely words are left that a probe only costs a row. Play a word that fits."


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
    skill: int
    popular_rank: int | None  # where an opener would stand among the 100 most played, by value
    actual: Happened | None

    def brief(self) -> str:
        """Its cost and its risk, without its groups, which in a trap tell of the answer."""
        name = f"{self.word.upper()}{'' if self.legal else ' (not legal)'}"
        if self.cut_short:
            return f"{name}: not graded, as time ran out. Raise `seconds`."
        about, wins = "" if self.exact else "about ", self.best_win_chance
        risk = (
            f" Careful play after it wins {about}{percent(wins)}."
            if wins is not None and wins < 1
            else ""
        )
        return f"{name} loses {about}{self.guesses_lost:.2f} guesses (skill {self.skill}/99).{risk}"

    def line(self) -> str:
        sizes = ", ".join(f"{groups} of {size}" for size, groups in self.sizes.items())
        ahead = (self.popular_rank or 1) - 1
        rank = f" Of the 100 most played openers, {ahead} {'is' if ahead == 1 else 'are'} better."
        grade = f"Loses {self.guesses_lost:.2f} guesses to best play (skill {self.skill}/99)."
        if self.skill < 98 * (1 - self.guesses_lost):
            grade += " Its skill is lower than that, as it does worse by the goal asked for."
        line = (
            f"{self.word.upper()}{'' if self.legal else ' (not legal)'}: "
            f"{counted(self.groups, 'group')} ({sizes}), the largest {self.largest}; "
            f"{self.expected_left:.1f} words left on average; {self.bits:.2f} bits. "
            f"Counting it, {self.outlook()}. {'Not graded.' if self.cut_short else grade}"
            f"{rank if self.popular_rank else ''}"
        )
        if not self.actual:
            return line
        left = counted(self.actual.likely_after, "likely word")
        return f"{line} It would have got {draw(self.actual.pattern)}, leaving {left}."


class Group(Valued):
    """The position after a guess gets some colours."""

    game: str
    likely_count: int
    words: list[str]


class RuledOut(Model):
    """From the tiles alone, so it is told however few words are left."""

    word: str
    reasons: list[str]

    def line(self) -> str:
        if len(self.reasons) > 2:  # no slip, then
            return f"{self.word.upper()} cannot be the answer, so it would only test letters."
        return f"{self.word.upper()} cannot be the answer: {'; '.join(self.reasons)}."


class Partition(GameResult):
    likely_count: int
    gives_away: bool = False
    guesses: list[GuessStats] = field(default_factory=list[GuessStats])
    group: Group | None = None
    ruled_out: list[RuledOut]
    better: str | None = None  # of several words, which is best and why

    def lines(self) -> list[str]:
        lines = [f"From {counted(self.likely_count, 'likely word')}:"]
        lines += [each.line() for each in (*self.guesses, *self.ruled_out)]
        if group := self.group:
            lines.append(
                f"After `{group.game}`: {counted(group.likely_count, 'likely word')} "
                f"({listed(group.words)}); {group.outlook()}."
            )
        return lines + ([self.better] if self.better else [])


@tool("Compare guesses")
def partition_stats(
    coach: Coach,
    game: GameText = "",
    guesses: Annotated[str, "One to five words, spaced. 'adieu+story' is a fixed pair."] = "",
    row: RowNumber = 0,
    outcome: Annotated[
        str, "Colours for the one guess, such as 'BYBBG', to see what follows."
    ] = "",
    reveal: Reveal = False,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
) -> Partition:
    """Rates words that the player names: how each splits the words left, and the guesses it
    loses against best play. An empty game rates openers. With `row` in a finished game it also
    shows what would really have happened. It suggests no word (best_move does), and answers
    `gives_away` where a rating would confirm the answer. `ruled_out` is from the tiles alone.
    """
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    position, moves = position_at(coach, played, row), _moves(guesses)
    step = _step(coach, moves, outcome) if outcome.strip() else None
    broken = {move[0]: position.clues.violations(move[0], "strict") for move in moves}
    ruled_out = [RuledOut(word=word, reasons=why) for word, why in broken.items() if why]
    result = Partition(**echo(played), likely_count=len(position.likely), ruled_out=ruled_out)
    spoilers = Spoilers(played, reveal)
    if spoilers.would_confirm(position):
        notes.append(_NO_PROBE if all(broken.values()) else WOULD_CONFIRM)
        return replace(result, gives_away=True, notes=notes)
    if secret := step is not None and spoilers.hides_outcome(position):
        notes.append("What follows from given colours can give letters away. It takes reveal=true.")
    group = _group(coach, played, position, step, goal, budget) if step and not secret else None
    notes += filter(None, (position.objection(move[0]) for move in moves))
    rated = what_ifs(position, moves, coach.advisor, goal, budget)
    answer = known_answer(coach, played)
    stats = [_stats(played, position, each, answer) for each in rated]
    values = {"+".join(each.move): each.outlook.value for each in rated if each.legal}
    verdict = better(position, values, goal, spoilers.allowed)
    return replace(
        result, guesses=stats, group=group, gives_away=secret, better=verdict, notes=notes
    )


def _moves(guesses: str) -> list[list[str]]:
    items: list[str] = re.findall(r"[^\s,;]+", re.sub(r" ?\+ ?", "+", " ".join(guesses.split())))
    items = [item for item in items if item.lower() not in ("or", "and", "vs")]
    if not items:
        raise UnreadableError("Name one to five words in `guesses`, such as 'crane slate'.")
    if len(items) > _MOST_GUESSES or any(item.count("+") >= _MOST_GUESSES for item in items):
        raise LimitError(f"At most {_MOST_GUESSES} guesses can be compared, or joined, at once.")
    return [[*map(read_word, item.split("+"))] for item in items]


def _step(coach: Coach, moves: list[list[str]], outcome: str) -> Row:
    if len(moves) > 1 or len(moves[0]) > 1:
        raise UnreadableError("`outcome` is the colours of one word, so name just one guess.")
    return read_row(moves[0][0], outcome, "`outcome`", coach.lexicon)


def _group(
    coach: Coach, game: Game, position: Position, step: Row, goal: Goal, budget: Budget
) -> Group:
    after = position.after(step)
    if not len(after.candidates):
        raise UnreadableError(f"No accepted word that fits would give {step}. Try other colours.")
    imagined = Game(after.rows, game.mode, game.pool, game.puzzle, game.summary)
    return Group(
        **valued(outlook_after(position, step, coach.advisor, goal, budget), game),
        game=str(imagined),
        likely_count=len(after.likely),
        words=after.words[:_SHOWN],
    )


def _stats(game: Game, position: Position, rated: WhatIf, answer: str) -> GuessStats:
    words, lost = rated.move, rated.grade.guesses_lost
    made, sizes = split(position, *words)
    rows = [Row(word, score(word, answer)) for word in words] if answer else []
    return GuessStats(
        **valued(rated.outlook, game) | {"cut_short": not rated.grade.finished},
        word="+".join(words),
        legal=rated.legal,
        groups=len(sizes),
        largest=int(made.largest[0]),
        sizes=_histogram(sizes),
        expected_left=rounded(float(made.expected_left[0])),
        bits=rounded(float(made.bits[0])),
        guesses_lost=rounded(lost),
        skill=rated.grade.skill,
        popular_rank=rated.popular_rank,
        actual=Happened(pattern=rows[-1].pattern, likely_after=len(position.after_all(rows).likely))
        if rows
        else None,
    )


def _histogram(sizes: Ints) -> dict[str, int]:
    tally = np.bincount(np.searchsorted(list(_BINS.values()), sizes)).tolist()
    return {name: groups for name, groups in zip(_BINS, tally, strict=False) if groups}
