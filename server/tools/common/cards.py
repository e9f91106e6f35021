"""A drill as it is shown, by `drill` and in a review's file."""

from dataclasses import replace

from ....engine.coaching.drills import Exercise, Outcome
from ....engine.coaching.mistakes import Cause, label
from ....engine.facts import Fact
from ....engine.reading.squares import draw
from ....wording import listed
from .base import Result
from .board import BoardRow
from .outlook import rounded


class Card(Result):
    drill: str
    game: str
    rows: list[BoardRow]
    cause: Cause
    title: Fact
    question: Fact
    words: list[str]  # those left, where the drill cannot be solved from the tiles
    choices: list[str]
    passed: bool | None = None  # this and the rest only with a guess
    outcome: Outcome | None = None
    outcome_label: Fact | None = None
    guesses_lost: float | None = None
    everyday: str | None = None  # an everyday word that solves it
    why: Fact | None = None
    verdict: Fact | None = None  # `why`, less what a review has just said

    def lines(self) -> list[str]:
        if self.outcome:
            lines = [f"{self.outcome_label}. {self.why}", f"Theme: {self.cause}"]
        else:
            lines = [f"{draw(row.pattern)} {row.word.upper()}" for row in self.rows]
            lines.append(str(self.question))
            lines += [f"Choices: {listed(self.choices)}."] if self.choices else []
        return [*lines, f"Drill: {self.drill}", f"Game: {self.game}"]


def card_of(exercise: Exercise, choices: int) -> Card:
    drill = exercise.drill
    return Card(
        drill=drill.id,
        game=str(drill.game),
        rows=[BoardRow(word=row.word, pattern=row.pattern) for row in drill.rows],
        cause=exercise.cause,
        title=label(exercise.cause),
        question=exercise.question,
        words=exercise.words,
        choices=exercise.choices(choices),
    )


def answered_card(card: Card, exercise: Exercise, word: str | None) -> Card:
    """With no `word`, the player gave up."""
    outcome, lost, why, verdict = exercise.reply(word)
    return replace(
        card,
        passed=outcome == "passed",
        outcome=outcome,
        outcome_label=Fact(f"drill_{outcome}" if word else "drill_given_up"),
        guesses_lost=None if lost is None else rounded(lost),
        everyday=exercise.solution,
        why=why,
        verdict=verdict,
    )
