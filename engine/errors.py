"""The engine's refusals. Each holds a fact, whose words name the cause and the fix."""

from typing import Any

from .facts import Fact


class CoachError(Exception):
    """A request that cannot be met. It takes a fact, or a fact's code and fields."""

    def __init__(self, cause: Fact | str, /, **fields: Any) -> None:
        self.fact = cause if isinstance(cause, Fact) else Fact(cause, **fields)
        super().__init__(self.fact)


class UnreadableError(CoachError):
    """Text, a file or a parameter that does not say what it should."""


class LimitError(CoachError):
    """Input past one of the documented limits."""


class IllegalGuessError(CoachError):
    """A word that the lists or the mode do not allow."""


class ImpossibleBoardError(CoachError):
    """Rows that no real game could have produced."""


class GameOverError(CoachError):
    """Advice asked for a game that has ended."""


class OutOfTimeError(LimitError):
    """The time allowed ended before there was anything true to say."""

    def __init__(self, cause: Fact | str = "out_of_time", /) -> None:
        super().__init__(cause)
