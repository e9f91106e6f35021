"""A strategy as a short line of text, such as `entropy opener=crane likely`."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, Self, cast, get_args

from ..errors import UnreadableError
from ..rules import LENGTH
from ..solving.filters import Filter, parse_filters
from ..solving.strategies import Strategy
from ..values import Goal

Chooser = Literal["optimal", "two_step", Strategy, "likeliest"]
RULES: tuple[Chooser, ...] = get_args(Chooser)
_GOALS: tuple[Goal, ...] = ("fewest", "safest")


@dataclass(frozen=True)
class Spec:
    """Holds no state and no randomness, so the same text gives the same tree anywhere."""

    rule: Chooser = "optimal"
    opening: tuple[str, ...] = ()  # played first, whatever colours they get
    filters: tuple[Filter, ...] = ()
    goal: Goal = "fewest"  # matters to `optimal` alone

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a rule, `opener=WORD+WORD`, `goal=GOAL` and filters, in any order."""
        tidy = re.sub(r"\s*([=+])\s*", r"\1", unicodedata.normalize("NFC", text[:1000]).lower())
        items = re.findall(r"[^\s,]+", tidy)
        rules = [item for item in items if item in RULES]
        openers = [item.partition("=")[2] for item in items if item.startswith("opener=")]
        goals = [item.partition("=")[2] for item in items if item.startswith("goal=")]
        if len(rules) != 1 or len(openers) > 1 or len(goals) > 1:
            raise UnreadableError("not_a_strategy", text=text[:40], rules=RULES)
        if goals and (goals[0] not in _GOALS or rules != ["optimal"]):
            raise UnreadableError("goal_needs_optimal")
        rest = [i for i in items if i not in rules and not i.startswith(("opener=", "goal="))]
        return cls(
            cast("Chooser", rules[0]),
            parse_opening(openers[0]) if openers else (),
            parse_filters(" ".join(rest)),
            cast("Goal", goals[0]) if goals else "fewest",
        )

    def __str__(self) -> str:
        parts = [
            self.rule,
            f"goal={self.goal}" if self.goal != "fewest" else "",
            f"opener={'+'.join(self.opening)}" if self.opening else "",
            *map(str, self.filters),
        ]
        return " ".join(filter(None, parts))


def parse_opening(text: str) -> tuple[str, ...]:
    """Words joined by plus signs, commas or spaces."""
    words = tuple(re.findall(r"[^\s,+]+", unicodedata.normalize("NFC", text[:1000]).lower()))
    if not words or any(len(word) != LENGTH or not word.isalpha() for word in words):
        raise UnreadableError("opening_not_words", text=text[:40])
    return words
