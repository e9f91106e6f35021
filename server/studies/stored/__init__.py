"""The reports of the long studies, written by scripts/make/studies.py."""

from functools import cache
from importlib.resources import files

from ..report import Report


@cache
def reports() -> dict[str, Report]:
    """By the name of their file."""
    paths = sorted(files(__name__).iterdir(), key=lambda path: path.name)
    return {
        path.name.removesuffix(".json"): Report.parse(path.read_bytes())
        for path in paths
        if path.name.endswith(".json")
    }
