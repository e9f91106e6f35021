"""What a game asks of whoever sits at the terminal."""

from typing import Protocol

from ...engine.rules import Row
from .board import Display


class Seat(Protocol):
    """Asking raises EOFError once the input has ended, and KeyboardInterrupt on Ctrl-C."""

    def glance(self, board: Display) -> None:
        """Something to look at while the computer thinks, where it can be drawn over."""
        ...

    def show(self, board: Display, pause: bool = False) -> None:
        """With `pause`, for long enough to follow."""
        ...

    def word(self, board: Display, draft: str) -> str:
        """A guess, unchecked. `draft` is the one that was just refused, to mend."""
        ...

    def colours(self, board: Display, draft: Row) -> str | None:
        """The colours of `draft`, unchecked, or None to take back the row before it."""
        ...
