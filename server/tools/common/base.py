"""What every tool shares: the coach it is handed, its parameters' types and its result's base."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    ParamSpec,
    Self,
    TypeVar,
    get_args,
)

from ....engine import overtime
from ....engine.errors import LimitError
from ....engine.facts import Fact
from ....engine.game import Game
from ....engine.lexicon import Lexicon, PoolName
from ....engine.solving.advisor import Advisor
from ....engine.values import Budget, Goal
from ...model import Model

MAX_SECONDS = 45.0
FILE = object()  # marks a parameter that names a file on the computer where the coach runs
WRITTEN = object()  # marks such a file as one that the tool writes
EVIDENT = object()  # marks one whose name says enough to a model, which is spared its description
_THINKING_SHARE = 0.9  # of a call's time; the rest is for stopping and writing the result

GameText = Annotated[str, "As 'crane:BYBBG'."]
ModeChoice = Annotated[
    Literal["auto", "normal", "hard", "strict"],
    "'auto' keeps the game's own. In 'strict' a guess must fit every clue.",
    EVIDENT,
]
PoolChoice = Annotated[
    Literal["auto", PoolName],
    "Which answers count as likely. With 'auto', advice uses the past answers.",
    EVIDENT,
]
GoalChoice = Annotated[
    Goal, "Fewest guesses on average, least risk, or shortest longest game.", EVIDENT
]
Seconds = Annotated[float, "Thinking time, up to 45.", EVIDENT]
Reveal = Annotated[bool, "True when the player has asked for spoilers.", EVIDENT]


@dataclass(frozen=True)
class Coach:
    """The engine as one call sees it."""

    lexicon: Lexicon
    advisor: Advisor
    data: Path | None = None  # the user's data folder; None where nothing may be kept
    max_seconds: float = MAX_SECONDS
    watch: Budget = Budget()  # noqa: RUF009 (frozen) - the caller's deadline, cancelling, progress
    today: Callable[[], date] = date.today  # the player's; a sandbox's clock may be on another day

    def budget(self, seconds: float) -> Budget:
        if not 0 <= seconds <= self.max_seconds:
            most = self.max_seconds if math.isfinite(self.max_seconds) else None
            raise LimitError("seconds_out_of_range", seconds=seconds, most=most)
        self.advisor.solver()  # loading the compiled search, once, must not use up the time
        return self.watch.within(seconds * _THINKING_SHARE)


class Result(Model):
    """Clients show either the fields or the text, so each must stand alone."""

    notes: list[Fact] = field(default_factory=list[Fact])

    def lines(self) -> list[str]:
        raise NotImplementedError

    def text(self) -> str:
        return "\n".join(
            [*self.lines(), *(f"Note: {note}" for note in map(str, self.notes) if note)]
        )


class GameResult(Result):
    game: str
    mode_assumed: bool

    def text(self) -> str:
        assumed = " (normal mode assumed)" if self.mode_assumed else ""
        return f"{super().text()}\nGame: {self.game or 'new'}{assumed}"


def echo(game: Game) -> dict[str, Any]:
    """The fields with which every GameResult hands the game back."""
    return {"game": str(game), "mode_assumed": game.mode is None}


P = ParamSpec("P")
R = TypeVar("R", bound=Result, covariant=True)


class Parameter(NamedTuple):
    """Written `name: Annotated[kind, description] = default`, with any marks last."""

    name: str
    kind: Any  # str, int, float, bool or a Literal
    description: str
    default: Any  # None if it is required
    is_file: bool = False
    is_written: bool = False
    is_evident: bool = False

    @classmethod
    def of(cls, written: inspect.Parameter) -> Self:
        kind, description, *marks = get_args(written.annotation)
        default = None if written.default is written.empty else written.default
        marked = (mark in marks for mark in (FILE, WRITTEN, EVIDENT))
        return cls(written.name, kind, description, default, *marked)

    def annotated(self, note: object) -> inspect.Parameter:
        """For a library that reads signatures, with that library's own `note` on it."""
        return inspect.Parameter(
            self.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=inspect.Parameter.empty if self.default is None else self.default,
            annotation=Annotated[self.kind, note],
        )


Trait = Literal[
    "writes",  # to the user's data folder
    "destroys",  # what cannot be got back
    "needs_files",  # is of no use without the user's data folder
    "uses_files",  # adds what is in the user's data folder, where there is one
    "online",  # may look up past answers
    "quick",  # only reads a game or a list, which takes milliseconds
    "costly",  # makes many searches, so a busy server does not try it as a cheap call
    "bulky",  # may hold hundreds of megabytes, so a server runs one at a time
    "spoils",  # by being called, so it has no `reveal`
    "opens_page",  # a client that can shows the board page with its result
    "covered",  # coach_turn does the same, so a model is not offered it
    "page_only",  # its result is made to be drawn, and a model is not offered it
]


@dataclass(frozen=True)
class Tool(Generic[P, R]):
    """A function from a Coach and flat parameters to a Result. Each door reads its traits."""

    function: Callable[P, R]
    title: str
    traits: tuple[Trait, ...]
    description: str
    parameters: tuple[Parameter, ...]  # those that the caller gives: all but the coach

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Whatever the function does, it stops soon after its time is up or it is cancelled."""
        given = inspect.signature(self.function).bind(*args, **kwargs)
        given.apply_defaults()
        coach, seconds = given.arguments["coach"], given.arguments.get("seconds")
        limit = coach.watch if seconds is None else coach.budget(seconds)
        limit = limit.share(1 / _THINKING_SHARE)
        with overtime.stopping(lambda: limit.spent, limit.cancelled):
            return self.function(*args, **kwargs)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def result(self) -> type[Result]:
        return self.function.__annotations__["return"]

    @property
    def read_only(self) -> bool:
        return not ("writes" in self.traits or any(p.is_written for p in self.parameters))

    def without_files(self) -> Self:
        """For callers who may not open this computer's files."""
        return replace(self, parameters=tuple(p for p in self.parameters if not p.is_file))


AnyTool = Tool[..., Any]


def tool(title: str, *traits: Trait) -> Callable[[Callable[P, R]], Tool[P, R]]:
    """The function's docstring describes the tool."""

    def declare(function: Callable[P, R]) -> Tool[P, R]:
        _, *given = inspect.signature(function).parameters.values()
        description = " ".join((function.__doc__ or "").split())
        return Tool(function, title, traits, description, tuple(map(Parameter.of, given)))

    return declare
