"""A player at a real terminal: one board, redrawn at each key press."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from prompt_toolkit.input import create_input
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from ...engine.reading.cleaning import fold
from ...engine.rules import LENGTH, Row
from .board import UNTRIED, Display, whole
from .keys import presses

_PAUSE = 0.7  # seconds
_MOVES = {"left": -1, "a": -1, "right": 1, "d": 1}
_TURNS = {"up": 1, "w": 1, "down": -1, "s": -1}
_PAINTS = {"g": "G", "y": "Y", " ": "B", "b": "B"}
_CYCLE = "BYG"
_WORD_HELP = "Type a word and press Enter. Ctrl-C quits."
_MENU_HELP = "Press a number, or type a word and press Enter. Ctrl-C quits."
_COLOUR_HELP = (
    "G green, Y yellow, space gray; or move and change with the arrows or WASD.\n"
    "Enter confirms the row. U takes back the row before. Ctrl-C quits."
)


@dataclass(frozen=True)
class Screen:
    live: Live
    keys: Iterator[str]

    def glance(self, board: Display) -> None:
        self._draw(whole(board), "Thinking...")

    def show(self, board: Display, pause: bool = False) -> None:
        self._draw(whole(board), board.message)
        time.sleep(_PAUSE * pause)

    def word(self, board: Display, draft: str) -> str:
        while True:
            row = Row(draft.ljust(LENGTH, "_"), UNTRIED * LENGTH)
            keys = _MENU_HELP if board.menu else _WORD_HELP
            key = self._press(whole(board, row), board.message, keys)
            if key in [str(number) for number in range(1, len(board.menu) + 1)]:
                return board.menu[int(key) - 1]
            if key == "enter" and len(draft) == LENGTH:
                return draft
            board = replace(board, message="Not enough letters." if key == "enter" else "")
            draft = _typed(draft, key)

    def colours(self, board: Display, draft: Row) -> str | None:
        pattern, at = draft.pattern, 0
        while True:
            lines = whole(board, Row(draft.word, pattern), min(at, LENGTH - 1))
            key = self._press(lines, board.message, _COLOUR_HELP).lower()
            if key in ("enter", "u"):
                return pattern if key == "enter" else None
            pattern, at = _painted(pattern, at, key)

    def _press(self, lines: list[Text], message: str, keys: str) -> str:
        self._draw(lines, message, keys)
        try:
            return next(self.keys)
        except (EOFError, KeyboardInterrupt):
            self._draw(lines, "")  # the board stays behind, without its instructions
            raise

    def _draw(self, lines: list[Text], message: str, keys: str = "") -> None:
        lines = [*lines, Text(message, "bold"), *[Text(keys, "dim")] * bool(keys)]
        if len(lines) + keys.count("\n") >= self.live.console.height:  # a short window
            lines = [line for line in lines if line.plain.strip()]
        self.live.update(Group(*lines), refresh=True)


def _typed(draft: str, key: str) -> str:
    if key in ("backspace", "clear"):
        return draft[:-1] if key == "backspace" else ""
    longer = fold(draft + key)  # which joins an accent to the letter before it
    return longer if len(key) == 1 and longer.isalpha() and len(longer) <= LENGTH else draft


def _painted(pattern: str, at: int, key: str) -> tuple[str, int]:
    """The colours and the cursor after `key`. Painting the last tile moves the cursor past it."""
    tile = min(at, LENGTH - 1)

    def with_colour(tile: int, colour: str) -> str:
        return pattern[:tile] + colour + pattern[tile + 1 :]

    if key in _MOVES:
        return pattern, min(max(tile + _MOVES[key], 0), LENGTH - 1)
    if key in _TURNS:
        return with_colour(tile, _CYCLE[(_CYCLE.index(pattern[tile]) + _TURNS[key]) % 3]), tile
    if key in _PAINTS:
        return with_colour(tile, _PAINTS[key]), tile + 1
    if key == "backspace":
        return with_colour(max(at - 1, 0), "B"), max(at - 1, 0)
    return pattern, at


@contextmanager
def open_screen(console: Console) -> Generator[Screen]:
    """However the game ends, the terminal gets back its cursor and its settings."""
    source = create_input()
    with source.raw_mode(), Live(console=console, auto_refresh=False) as live:
        yield Screen(live, presses(source))
