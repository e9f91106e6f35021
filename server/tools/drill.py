"""drill: one position that shows one rule, as a flashcard."""

import time
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np

from ...engine.coaching.drill_finder import due, find, own_mistakes
from ...engine.coaching.drills import Drill, Exercise
from ...engine.coaching.mistakes import RULES, Cause, label
from ...engine.coaching.progress import usual_mode
from ...engine.coaching.recall import answered
from ...engine.coaching.records import SavedGame
from ...engine.errors import IllegalGuessError, LimitError, OutOfTimeError
from ...engine.facts import Fact
from ...engine.puzzles import date_of, last_ended
from ...engine.reading.cleaning import read_word
from ...engine.rules import Mode
from ..storage.journal import Contents, Journal, JournalError
from .common.base import Coach, ModeChoice, tool
from .common.cards import Card, answered_card, card_of
from .common.chats import journal_of

Theme = Literal["any", "mine", Cause]

_MOST_CHOICES = 6
_FINDING_SECONDS = 2.0  # at most
_PATIENCE = 10.0  # seconds; judging takes a fraction of one, but must finish on a busy machine too


@tool("Drill one position", "writes", "uses_files")
def drill(
    coach: Coach,
    theme: Annotated[Theme, "mine: their saved mistakes."] = "any",
    drill: Annotated[str, "An id; empty draws one."] = "",
    guess: Annotated[str, "Their answer; '?' gives up."] = "",
    choices: Annotated[int, "Words to offer: 0, or 2 to 6."] = 4,
    mode: ModeChoice = "auto",
) -> Card:
    """Sets one position as a flashcard. With its id and a `guess`, marks the answer."""
    if choices and not 2 <= choices <= _MOST_CHOICES:
        raise LimitError("drill_choices_out_of_range", most=_MOST_CHOICES, given=choices)
    if guess.strip() and not drill.strip():
        raise IllegalGuessError("drill_id_wanted")
    budget = coach.budget(min(_PATIENCE, coach.max_seconds))
    saved, notes = _remembered(coach)
    if drill.strip():
        found = Drill.read(drill, coach.lexicon)
    else:
        found, how = _next(coach, saved or Contents(), theme, mode)
        notes += how
    exercise = Exercise(found, found.position(coach.lexicon), coach.advisor, budget)
    card = card_of(exercise, choices)
    if guess.strip():
        card = answered_card(card, exercise, None if guess.strip() == "?" else read_word(guess))
        notes += _remember(coach, saved, card, exercise.usual_chance(card.choices)) if saved else []
    return replace(card, notes=notes)


def _remembered(coach: Coach) -> tuple[Contents | None, list[Fact]]:
    """The journal, where there is one. A drill goes on without it."""
    try:
        return coach.data and Journal(coach.data).read(), []
    except JournalError as error:
        return None, [error.fact]


def _next(
    coach: Coach, saved: Contents, theme: Theme, mode: Literal["auto", Mode]
) -> tuple[Drill, list[Fact]]:
    """A missed drill that is due, or one of the player's own, or else a new one."""
    cause, lexicon, notes = None if theme in ("any", "mine") else theme, coach.lexicon, list[Fact]()
    for missed in due(saved.drills, lexicon, time.time()):
        if mode in ("auto", missed.mode) and cause in (None, missed.cause):
            return missed, [Fact("drill_missed_before")]
    if theme == "mine":
        for game, own in own_mistakes(saved.games, saved.drills, lexicon):
            if mode in ("auto", own.mode):
                return own, [_origin(game)]
        notes.append(Fact("drill_none_of_own"))
    played = (usual_mode(saved.games) or "normal") if mode == "auto" else mode
    if cause and played not in RULES[cause].modes:
        played, asked = RULES[cause].modes[0], played
        notes.append(Fact("drill_in_other_mode", title=label(cause), asked=asked, mode=played))
    budget = coach.budget(min(_FINDING_SECONDS, coach.max_seconds))
    if found := find(lexicon, played, cause, coach.advisor, budget, np.random.default_rng()):
        return found, notes
    raise OutOfTimeError("drill_not_found")


def _origin(game: SavedGame) -> Fact:
    if game.puzzle is None:
        return Fact("drill_of_own_game", day=None, live=False)
    return Fact("drill_of_own_game", day=date_of(game.puzzle), live=game.puzzle > last_ended())


def _remember(coach: Coach, saved: Contents, card: Card, chance: float) -> list[Fact]:
    before = next((recall for recall in saved.drills if recall.drill == card.drill), None)
    after = answered(card.drill, before, bool(card.passed), time.time(), chance)
    if after == before:
        return []
    try:
        journal_of(coach).save(Contents(drills=(after,)))
    except JournalError as error:
        return [error.fact]
    if after.gap:
        return [Fact("drill_comes_back", days=after.gap)]
    return [Fact("drill_is_learnt")] if before else []
