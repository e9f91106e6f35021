"""How each strategy fares from an empty board, which takes too long to work out while one waits.

scripts/make/strategies.py writes the file. What is not in it is worked out as from any position.
"""

import json
from pathlib import Path
from typing import NamedTuple

from ...engine.lab.spec import Spec
from ...engine.position import Position
from ...engine.solving.book import stamp

FILE = Path(__file__).with_suffix(".json")


class StoredPlay(NamedTuple):
    chances: list[float]  # of a win in each row, and then of a loss
    exact: bool


def key(start: Position, spec: Spec) -> str:
    return f"{stamp(start.pool)} {start.mode} {start.rows_left} {spec.rule} {spec.goal}"


def stored_play(position: Position, spec: Spec) -> StoredPlay | None:
    stored = json.loads(FILE.read_bytes())
    found = position.blank and stored.get(key(position, spec))
    return StoredPlay(*found) if found else None
