"""Totals that others have proven, from a data folder, for the scripts that check and measure."""

import csv
from pathlib import Path
from typing import NamedTuple, cast

from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Mode, Row


class Solved(NamedTuple):
    """A position on the pool nyt3158, and the total of further guesses under the goal `safest`."""

    mode: Mode
    game: str
    total: int
    seconds: float  # the CPU time that alex1770/wordle took

    def position(self, lexicon: Lexicon) -> Position:
        rows = (Row(*row.split(":")) for row in self.game.split())
        return Position.start(lexicon.pool("nyt3158"), self.mode).after_all(rows)


def solved_positions(data: Path) -> list[Solved]:
    with (data / "positions.csv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file)
        return [
            Solved(
                cast("Mode", row["mode"]), row["game"], int(row["total"]), float(row["peer_cpu_s"])
            )
            for row in rows
        ]


def best_openers(data: Path, pool: str, mode: Mode, count: int) -> list[tuple[str, int]]:
    """Alex Selby's best openers with their totals."""
    lines = (data / "optimal" / f"{pool}-{mode}.txt").read_text(encoding="utf-8").splitlines()
    return [(word, int(total)) for word, _, total in map(str.split, lines[:count])]
