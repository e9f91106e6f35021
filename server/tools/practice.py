"""practice: a game against a word that no result names until the end."""

from dataclasses import replace
from typing import Annotated

from ...engine.coaching.good_words import decent_words
from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.practice import is_like_a_code, play, resumed, secret, started
from ...engine.reading.cleaning import read_word
from ...wording import listed
from .common.base import EVIDENT, Coach, ModeChoice, tool
from .common.board import Board
from .common.loading import check_game, load_game

_CHOOSING_SECONDS = 1.0


class PracticeBoard(Board):
    choices: list[str]  # for quick play

    def lines(self) -> list[str]:
        lines = [f"Quick play: {listed(self.choices)}."] if self.choices else []
        lines += [f"The word was {self.answer.upper()}."] if self.answer else []
        return super().lines() + lines


@tool("Play a practice game")
def practice(
    coach: Coach,
    game: Annotated[str, "Empty for a new game; 'practice=ID' for a friend's."] = "",
    guess: Annotated[str, "The next word.", EVIDENT] = "",
    mode: ModeChoice = "auto",
    give_up: Annotated[bool, "Show the word.", EVIDENT] = False,
    choices: Annotated[int, "How many decent words to offer."] = 0,
    row: Annotated[int, "Replay a finished `game` from this row."] = 0,
) -> PracticeBoard:
    """Starts a practice game or colours its next guess. The word stays secret until the end."""
    if choices < 0:
        raise UnreadableError("practice_choices_negative", choices=choices)
    bare = is_like_a_code(game.strip().lower())
    played, notes = load_game(coach, f"practice={game.strip()}" if bare else game, mode)
    if row:
        played = resumed(played, row, coach.lexicon)
        notes.append(Fact("practice_redrawn"))
    elif not played.practice and (played.rows or played.summary or give_up):
        raise UnreadableError("not_a_practice_game")
    played = started(played)
    if guess.strip():
        played = play(played, read_word(guess), coach.lexicon)
    board = PracticeBoard.of(coach, check_game(coach, played, notes), choices=[])
    if played.over or give_up:
        answer = secret(played.practice, coach.lexicon.own)
        return replace(board, answer=answer, status="won" if played.won else "lost")
    if not choices:
        return board
    budget = coach.budget(min(_CHOOSING_SECONDS, coach.max_seconds))
    words = decent_words(played.positions(coach.lexicon)[-1], coach.advisor, budget)
    return replace(board, choices=words[:choices])
