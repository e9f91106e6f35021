"""A player on a pipe: a line in for each move, and each row printed once."""

import re
from dataclasses import dataclass, field

from rich.console import Console
from rich.text import Text

from ...engine.reading.cleaning import visible
from ...engine.rules import LENGTH, Row
from .board import Display, heading, keyboard, menu, played_row

_KEYED = re.compile(f"[gyb ]{{{LENGTH}}}", re.IGNORECASE)  # as on the screen, a space is gray


@dataclass
class Transcript:
    console: Console
    _last: Display | None = field(default=None, init=False)

    def glance(self, board: Display) -> None:
        """A printed line cannot be drawn over."""

    def show(self, board: Display, pause: bool = False) -> None:
        last, self._last = self._last, board
        lines = [] if last else [heading(board)]
        for index in range(len(last.rows) if last else 0, len(board.rows)):
            lines += [line for line in played_row(board, index) if line.plain.strip()]
        self._print(*lines, *[Text(board.message)] * bool(board.message))

    def word(self, board: Display, draft: str) -> str:
        self.show(board)
        self._print(*keyboard(board) if board.rows and not draft else (), *menu(board))
        line = self._ask(f"Guess {len(board.rows) + 1}:").strip()
        return {str(number): word for number, word in enumerate(board.menu, 1)}.get(line, line)

    def colours(self, board: Display, draft: Row) -> str | None:
        self.show(board)
        line = self._ask(f"Colours for {draft.word.upper()}, such as BYBBG, or 'undo':")
        if line.strip().lower() in ("u", "undo"):
            return None
        return line.replace(" ", "B").upper() if _KEYED.fullmatch(line) else line.strip()

    def _ask(self, question: str) -> str:
        """The next line that is not empty."""
        self._print(Text(question))
        while not (line := visible(input()).rstrip("\r")):
            pass
        return line

    def _print(self, *lines: Text) -> None:
        for line in lines:
            self.console.print(line, soft_wrap=True)
