"""A step of a hint, as the fields that two tools share."""

from dataclasses import field
from typing import Annotated, Any

from ....engine.coaching.hints import Help, HintKind
from ....engine.facts import Fact
from ...model import Model

KindChoice = Annotated[HintKind, "'layout' only arranges the tiles; 'meaning' is a crossword clue."]


class Hinted(Model):
    hint: Fact | None = None
    level: int = 0
    levels: int = 0
    next_level: int | None = None
    next_reveals: Fact | None = None
    next_spoils: bool = False  # the next step may name or spell the answer
    words: list[str] = field(default_factory=list[str])
    shapes: list[str] = field(default_factory=list[str])
    unused: str = ""

    def hint_lines(self) -> list[str]:
        lines = [
            f"Hint {self.level} of {self.levels}: {self.hint}",
            f"The next would give: {self.next_reveals}.",
        ]
        return lines if self.hint else []


def hinted(given: Help) -> dict[str, Any]:
    """The fields of Hinted."""
    step, following = given.step, given.following
    return {
        "hint": step.told,
        "level": given.level,
        "levels": given.levels,
        "next_level": following and given.level + 1,
        "next_reveals": given.next_reveals,
        "next_spoils": following.spoils if following else True,
        "words": [*step.words],
        "shapes": [shape.upper() for shape in step.layout.shapes] if step.layout else [],
        "unused": step.layout.unused.upper() if step.layout else "",
    }
