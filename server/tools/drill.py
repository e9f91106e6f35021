"""drill: one position with a clear lesson, as a flashcard."""

import time
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np

from ...engine.coaching import drills
from ...engine.coaching.drill_finder import due, find, is_worth_setting, own_mistakes
from ...engine.coaching.drills import Drill, judge, passes
from ...engine.coaching.explanations import Explanation
from ...engine.coaching.mistakes import NAMES, Cause
from ...engine.coaching.progress import usual_mode
from ...engine.coaching.recall import answered
from ...engine.coaching.records import SavedGame
from ...engine.errors import IllegalGuessError, LimitError
from ...engine.position import Position
from ...engine.puzzles import date_of, last_ended
from ...engine.reading.cleaning import read_word
from ...engine.reading.squares import draw
from ...engine.rules import ROWS, Mode
from ...engine.values import Budget
from ...wording import counted, listed
from ..storage.journal import Contents, Journal, JournalError
from .common.base import Coach, ModeChoice, Result, tool
from .common.chats import journal_of
from .common.explaining import ADVICE, why
from .import_game import BoardRow

Theme = Literal["any", "mine", Cause]

_MOST_CHOICES = 6
_FINDING_SECONDS = 2.0  # at most, for one on the theme
_PATIENCE = 10.0  # seconds; judging takes a fraction of one, but must finish on a busy machine too


class Card(Result):
    drill: str
    game: str
    rows: list[BoardRow]
    question: str
    choices: list[str]
    passed: bool | None = None  # this and the rest only with a guess
    guesses_lost: float | None = None
    everyday: str | None = None  # the best everyday word
    why: str | None = None
    cause: Cause | None = None  # the drill's lesson

    def lines(self) -> list[str]:
        if self.passed is None:
            lines = [f"{draw(row.pattern)} {row.word.upper()}" for row in self.rows]
            lines.append(self.question)
            lines += [f"Choices: {listed(self.choices)}."] if self.choices else []
        else:
            lines = [f"{'Passed' if self.passed else 'Missed'}. {self.why}", f"Theme: {self.cause}"]
        return [*lines, f"Drill: {self.drill}", f"Game: {self.game}"]


@tool("Drill one position", "writes", "uses_files")
def drill(
    coach: Coach,
    theme: Annotated[Theme, "A cause, or 'mine' for the player's own saved mistakes."] = "any",
    drill: Annotated[str, "A drill's id. Empty draws one."] = "",
    guess: Annotated[str, "The player's answer to that drill; '?' if they give up."] = "",
    choices: Annotated[int, "How many words to offer, 2 to 6; 0 for a free answer."] = 4,
    mode: ModeChoice = "auto",
) -> Card:
    """Sets one position with a clear lesson, as a flashcard; with its id and a `guess`, judges the
    answer. Any word close to the best passes. An id gives the same drill anywhere. The journal
    remembers a missed drill, and it comes back after growing gaps. Spoils no game in play.
    """
    if choices and not 2 <= choices <= _MOST_CHOICES:
        raise LimitError(f"`choices` must be 0, or 2 to {_MOST_CHOICES}, not {choices}.")
    if guess.strip() and not drill.strip():
        raise IllegalGuessError("Give the `drill` id that this `guess` answers.")
    budget = coach.budget(min(_PATIENCE, coach.max_seconds))
    saved, notes = _remembered(coach)
    if drill.strip():
        found = Drill.read(drill, coach.lexicon)
    else:
        found, how = _next(coach, saved or Contents(), theme, mode, budget)
        notes += how
    position = found.position(coach.lexicon)
    lesson = judge(position, found.lure, coach.advisor, budget)
    card = Card(
        drill=found.id,
        game=str(found.game),
        rows=[BoardRow(word=row.word, pattern=row.pattern) for row in found.rows],
        question=_question(position),
        choices=drills.choices(found, lesson, choices, coach.advisor, budget) if choices else [],
        notes=notes,
    )
    if not guess.strip():
        return card
    card = _judged(coach, card, lesson, guess, budget)
    return replace(card, notes=notes + _remember(coach, saved, card)) if saved else card


def _remembered(coach: Coach) -> tuple[Contents | None, list[str]]:
    """The journal, where there is one. A drill goes on without it."""
    try:
        return coach.data and Journal(coach.data).read(), []
    except JournalError as error:
        return None, [str(error)]


def _next(
    coach: Coach, saved: Contents, theme: Theme, mode: Literal["auto", Mode], budget: Budget
) -> tuple[Drill, list[str]]:
    """A missed drill that is due, or one of the player's own, or else a new one."""
    cause = None if theme in ("any", "mine", "other") else theme
    finding = coach.budget(min(_FINDING_SECONDS, budget.seconds / 3))
    lexicon, advisor, notes = coach.lexicon, coach.advisor, list[str]()

    def suits(each: Drill) -> bool:
        return mode in ("auto", each.mode) and is_worth_setting(
            each, cause, lexicon, advisor, finding
        )

    if missed := next(filter(suits, due(saved.drills, lexicon, time.time())), None):
        return missed, ["This one was missed before."]
    if theme == "mine":
        for game, own in own_mistakes(saved.games, saved.drills):
            if suits(own):
                return own, _told_origin(game)
        notes.append("No saved mistake of the player's is ready to drill, so this is a new one.")
    played = (usual_mode(saved.games) or "normal") if mode == "auto" else mode
    random = np.random.default_rng()
    if cause:
        if found := find(lexicon, played, cause, advisor, finding, random):
            return found, notes
        notes.append(f"No position on {NAMES[cause]} turned up in {played} mode. Here is another.")
    if found := find(lexicon, played, None, advisor, budget.share(0.5).optional, random):
        return found, notes
    raise LimitError("No position with a clear lesson was found in time. Try again.")


def _told_origin(game: SavedGame) -> list[str]:
    if game.puzzle is None:
        return ["From one of the player's own games."]
    live = ["Others may still be playing that puzzle, so do not pass this on."]
    origin = f"From the player's own game of {date_of(game.puzzle)}."
    return [origin, *(live if game.puzzle > last_ended() else [])]


def _question(position: Position) -> str:
    mode, left = f"{position.mode} mode", len(position.candidates)
    if position.blank:
        return f"A new game, in {mode}. What would you open with?"
    row = ROWS - position.rows_left + 1
    fit = "One likely word fits" if left == 1 else f"{left} likely words fit"
    return f"Row {row} of {ROWS}, in {mode}. {fit}. What would you play?"


def _judged(coach: Coach, card: Card, lesson: Explanation, guess: str, budget: Budget) -> Card:
    position, given_up = lesson.rated.before, guess.strip() == "?"
    word = lesson.rated.row.word if given_up else read_word(guess)
    if refused := position.objection(word):
        raise IllegalGuessError(f"{refused} That is not counted as a miss.")
    answer = judge(position, word, coach.advisor, budget)
    passed, lost = passes(answer.rated) and not given_up, answer.rated.guesses_lost
    taught = lesson if passed else answer
    lure = f"The tempting {lesson.rated.row.word.upper()} loses {lesson.rated.guesses_lost:.2f}."
    said = [
        "" if given_up else _standing(answer),
        lure if passed or given_up else "",
        why(taught, spoil=True),
        "" if passed else ADVICE[taught.cause or "other"],
    ]
    return replace(
        card,
        passed=passed,
        guesses_lost=None if given_up else round(lost, 3),
        everyday=answer.everyday.word if answer.everyday else None,
        why=" ".join(filter(None, said)),
        cause=lesson.cause,
    )


def _standing(answer: Explanation) -> str:
    rated, word = answer.rated, answer.rated.row.word.upper()
    match rated.verdict:
        case "best":
            return f"{word} is as good as any word."
        case "safe":
            return f"{word} is slower than the best word, but as safe as any."
        case "good":
            return f"{word} is within {rated.guesses_lost:.2f} guesses of the best word."
        case "risky":
            return f"{word} is quick, but it risks the game."
        case _:
            return f"{word} loses {rated.guesses_lost:.2f} guesses."


def _remember(coach: Coach, saved: Contents, card: Card) -> list[str]:
    before = next((recall for recall in saved.drills if recall.drill == card.drill), None)
    after = answered(card.drill, before, bool(card.passed), time.time())
    if after == before:
        return []
    try:
        journal_of(coach).save(Contents(drills=(after,)))
    except JournalError as error:
        return [str(error)]
    if after.gap:
        return [f"The journal will bring this one back in {counted(after.gap, 'day')}."]
    return ["This one is learnt, and will not come back."] if before else []
