"""`wordle-coach play`: a game in the terminal."""

import io
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Annotated, cast

import typer
from rich.console import Console

from ...engine.errors import CoachError, IllegalGuessError
from ...engine.game import Game
from ...engine.practice import new_id
from ...engine.reading.cleaning import read_word
from ...engine.rules import Mode
from ..folders import NAME
from ..home import WORDLISTS, open_coach
from ..terminal.games import Match
from ..terminal.player import Seat
from ..terminal.transcript import Transcript
from ..tools.common.base import Coach
from ..tools.common.loading import load_answered_game
from .serve import warm_up

_INTERRUPTED = 130  # the shell's exit status for Ctrl-C


def play(
    game: Annotated[
        str,
        typer.Argument(
            help="A game to go on with, or 'practice=ID' for one that friends share.",
            show_default=False,
        ),
    ] = "",
    explain: Annotated[
        bool,
        typer.Option(
            "--explain",
            help="Show each row's words left, its rank and the best word, which may be the answer.",
        ),
    ] = False,
    quickplay: Annotated[
        bool, typer.Option("--quickplay", help="Offer a few decent words, to play by number.")
    ] = False,
    mode: Annotated[
        Mode | None, typer.Option(help="In 'strict' a guess must fit every clue.")
    ] = None,
    grade: Annotated[
        bool, typer.Option("--grade", help="The computer guesses your word; you give the colours.")
    ] = False,
    word: Annotated[str, typer.Option(help="Watch the computer guess this word.")] = "",
) -> None:
    """Play Wordle in the terminal, or have the computer guess your word."""
    computer = grade or bool(word)
    if computer and quickplay:
        raise CoachError("quickplay_with_computer")
    coach, answer = open_coach(), word and read_word(word)
    start = _start(coach, game, mode or "auto", answer, computer)
    if computer or explain or quickplay:
        warm_up(coach)
    console, status = Console(highlight=False), 0
    with _player(console) as player:
        match = Match(coach, player, start, explain)
        try:
            if answer:
                match.watch(answer)
            elif grade:
                match.grade()
            else:
                match.guess(quickplay)
        except (EOFError, KeyboardInterrupt) as stop:
            status = _INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
    if match.game.rows:
        print(_parting(match.game, computer))
    raise typer.Exit(status)


def _start(coach: Coach, text: str, mode: str, answer: str, computer: bool) -> Game:
    game, _, _ = load_answered_game(coach, text, mode, "auto", answer)
    if answer and answer not in coach.lexicon.pool(game.pool, game.puzzle):
        raise IllegalGuessError("secret_not_accepted", word=answer)
    if game.summary:
        raise CoachError("play_needs_rows")
    if computer and game.practice:
        raise CoachError("practice_with_computer")
    if not (computer or game.practice):
        if game.rows:
            raise CoachError("rows_without_practice")
        game = replace(game, practice=new_id())
    return replace(game, mode=game.mode or "normal")


def _player(console: Console) -> AbstractContextManager[Seat]:
    if sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal:
        from ..terminal.screen import open_screen  # prompt_toolkit is slow to import

        return open_screen(console)
    if not sys.stdin.isatty():
        cast(io.TextIOWrapper, sys.stdin).reconfigure(encoding="utf-8", errors="replace")
    return nullcontext(Transcript(console))


def _parting(game: Game, computer: bool) -> str:
    lists = f' --wordlists "{folder}"' if (folder := os.environ.get(WORDLISTS)) else ""
    if game.over:
        return f'To review it: {NAME} rate_game "{game}"{lists}'
    return f'To go on: {NAME} play "{game}"{" --grade" * computer}{lists}'
