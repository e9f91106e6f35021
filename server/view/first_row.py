"""How each strategy fares from an empty board, which takes too long to work out while one waits.

scripts/make/strategies.py writes the file. What is not in it is worked out as from any position.
"""

import json
from importlib.resources import files

from ...engine.lab.spec import Spec
from ...engine.position import Position
from ...engine.solving.book import stamp

FILE = "first_row.json"


def key(start: Position, spec: Spec) -> str:
    return f"{stamp(start.pool)} {start.mode} {start.rows_left} {spec.rule} {spec.goal}"


def stored_chances(position: Position, spec: Spec) -> list[float] | None:
    """Of a win in each row, and then of a loss."""
    stored = json.loads(files(__package__).joinpath(FILE).read_bytes())
    return stored.get(key(position, spec)) if position.blank else None
