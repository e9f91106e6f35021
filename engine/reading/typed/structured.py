"""A game given as JSON, flattened into the text that a person would have typed."""

import re
from collections.abc import Iterator

from ...rules import LENGTH
from ..days import read_date
from ..documents import Json, is_json, load_json
from ..squares import SQUARE
from .settings import KEYS

_WORDS = ("word", "guess", "letter", "char", "boardstate", "rows", "board", "tiles", "game")
_COLOURS = ("pattern", "colo", "result", "feedback", "eval", "state", "status", "clue", "score")
_PATTERN = re.compile(rf"\b[gyb]{{5}}\b|{SQUARE}{{5}}", re.IGNORECASE)
_ROW = re.compile(rf"\w{{5}}:(?:[gybx012]|{SQUARE}){{5}}", re.IGNORECASE)


def flatten(text: str) -> str:
    """`text` itself, unless it is JSON."""
    return "\n".join(_lines(load_json(text))) if is_json(text) else text


def _lines(value: Json) -> Iterator[str]:
    if isinstance(value, dict):
        yield from _fields(value)
    elif isinstance(value, list):
        lines = [line for item in value for line in _lines(item)]
        tiles = len(lines) == LENGTH and not any(re.search(r"\w{5} |^\w{5}$", x) for x in lines)
        names = len(lines) == LENGTH and all(isinstance(item, str) for item in value)
        yield from [" ".join(lines)] if tiles or names or len(lines) == 2 else lines
    elif value not in (None, "") and not isinstance(value, bool):
        yield f"{value:g}" if isinstance(value, float) else str(value)


def _fields(fields: dict[str, Json]) -> Iterator[str]:
    if all(_ROW.fullmatch(f"{key}:{value}") for key, value in fields.items()):
        yield from (f"{word}:{colours}" for word, colours in fields.items())
        return
    words: list[str] = []
    colours: list[str] = []
    for key, value in fields.items():
        name = key.lower().replace("_", "")
        lines = list(_lines(value))
        if name == "boardstate":  # its last row may be half typed
            lines = re.findall(r"\w{5}", " ".join(lines).upper())
        if name.startswith(_WORDS) and all(re.fullmatch(r"(?:\w{5}\b ?)+", x) for x in lines):
            lines = " ".join(lines).split()  # a word on each line, so that GREEN is no colour
        if name in ("hard", "hardmode"):
            yield "mode=hard" if str(value).lower() in ("true", "yes", "on", "1") else "mode=normal"
        elif name in ("printdate", "dayoffset") and lines:  # the game's `puzzleId` is no number
            yield f"puzzle={read_date(lines[0]) if name == 'printdate' else value}"
        elif name in (*KEYS, "solution"):
            yield from [f"{name}={','.join(lines).replace(' ', ',')}"] if lines else []
        elif name.startswith(_WORDS) and not isinstance(value, int | dict):
            words += lines
        elif name.startswith(_COLOURS) or (isinstance(value, str) and _PATTERN.search(value)):
            colours += lines
        elif len(name) == LENGTH and isinstance(value, list) and len(value) == LENGTH:
            yield f"{key} {' '.join(lines)}"
        elif isinstance(value, dict | list):
            yield from lines
    if str(fields.get("status")).upper() == "WIN" and words:
        yield f"answer={words[-1]}"
    yield from [" ".join(words + colours)] if len(words) == 1 else words + colours
