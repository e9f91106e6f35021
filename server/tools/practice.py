"""practice: a game against a word that no result names until the end."""

from dataclasses import replace
from typing import Annotated

from ...engine.coaching.hints import decent_words
from ...engine.errors import UnreadableError
from ...engine.game import Game
from ...engine.practice import new_id, play, resumed, secret
from ...engine.reading.cleaning import read_word
from ...wording import listed
from .common.base import Coach, ModeChoice, tool
from .common.loading import load_game
from .import_game import Board, describe

_CHOOSING_SECONDS = 1.0


class PracticeBoard(Board):
    answer: str | None  # once the game has ended
    choices: list[str]  # for quick play

    def lines(self) -> list[str]:
        lines = [f"Quick play: {listed(self.choices)}."] if self.choices else []
        lines += [f"The word was {self.answer.upper()}."] if self.answer else []
        return super().lines() + lines


@tool("Play a practice game")
def practice(
    coach: Coach,
    game: Annotated[str, "Empty starts a game. 'practice=ID' starts one that friends share."] = "",
    guess: Annotated[str, "The player's next word."] = "",
    mode: ModeChoice = "auto",
    give_up: Annotated[bool, "End the game and show the word."] = False,
    choices: Annotated[int, "Quick play: offer up to this many decent words."] = 0,
    row: Annotated[int, "With a finished `game`: play on from before this row."] = 0,
) -> PracticeBoard:
    """Starts a practice game or colours its next guess. The word is in no result until the game
    is won, lost or given up, unless it is among the `choices`. A guess that the real game would
    refuse costs no row. Every other tool takes the `game` string that this returns.
    """
    if choices < 0:
        raise UnreadableError(f"`choices` must be 0 or more, not {choices}.")
    played, notes = load_game(coach, game, mode)
    if row:
        played = _from_row(coach, played, row)
        notes.append("The word is drawn anew from those that fit, so it may not be the same one.")
    elif not played.practice:
        if played.rows or played.summary or give_up:
            raise UnreadableError(
                "That is not a practice game. Pass the `game` string that practice returned, "
                "or leave `game` empty to start one. To play on from a finished game, give `row`."
            )
        played = replace(played, practice=new_id())
    played = replace(played, mode=played.mode or "normal")
    if guess.strip():
        played = play(played, read_word(guess), coach.lexicon)
    board, ended = describe(coach, played, notes=notes), played.over or give_up
    return PracticeBoard(
        **vars(replace(board, status="lost") if give_up and not played.won else board),
        answer=secret(played.practice, coach.lexicon.own) if ended else None,
        choices=_decent(coach, played)[:choices] if choices and not ended else [],
    )


def _from_row(coach: Coach, game: Game, row: int) -> Game:
    """Only from a finished game, since playing on would tell of the words that a live one has."""
    if not game.over or game.summary:
        raise UnreadableError(
            "`row` needs a finished game with all its rows. Leave it out to play the next guess "
            "of a practice game."
        )
    if not 1 <= row <= len(game.rows):
        raise UnreadableError(f"`row` must be from 1 to {len(game.rows)} in this game.")
    return resumed(game, row, coach.lexicon)


def _decent(coach: Coach, game: Game) -> list[str]:
    budget = coach.budget(min(_CHOOSING_SECONDS, coach.max_seconds))
    return decent_words(game.positions(coach.lexicon)[-1], coach.advisor, budget)
