"""JSON and HTML, as they are saved or pasted."""

import json
import re
from collections.abc import Iterator

from ..errors import UnreadableError

Json = dict[str, "Json"] | list["Json"] | str | int | float | bool | None

# The JSON itself, after any code fence, comment lines or a script's `name =`.
_OPENING = re.compile(
    r"[\s\ufeff]*(?:(?:```|//|#).*\n\s*){0,5}(?:[\w$. ]{1,60}= ?)?"
    r'(?=[\[{][\[{\s]*(?:"|\d+,\s*")|\[\s*\]\s*$)'
)
_DEEPEST = 50  # levels of JSON; its readers call themselves for each
_BETWEEN = re.compile(r"[\s,;`]*")
_PAGE = re.compile(r"<(?:!doctype html|html|body|div|table|ul|ol)[\s>]", re.IGNORECASE)


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def load_json(text: str) -> Json:
    """Several values in a row, as in JSON Lines, come back as a list."""
    try:
        values = list(_values(text))
    except (ValueError, RecursionError) as error:
        raise UnreadableError("json_broken", line=getattr(error, "lineno", None)) from None
    inner = values
    for _ in range(_DEEPEST):
        nested = (each for each in inner if isinstance(each, dict | list))
        inner = [x for each in nested for x in (each.values() if isinstance(each, dict) else each)]
    if inner:
        raise UnreadableError("json_broken", line=None)
    return values[0] if len(values) == 1 else values


def _values(text: str) -> Iterator[Json]:
    decoder, opening = json.JSONDecoder(strict=False), _OPENING.match(text)
    at = opening.end() if opening else 0
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        yield value
        at = gap.end() if (gap := _BETWEEN.match(text, at)) else at


def transposed(value: dict[str, Json]) -> list[Json]:
    """The rows of an object that holds a table column by column; none for any other."""
    if not all(isinstance(column, dict | list) for column in value.values()):
        return []
    columns = [[*c.values()] if isinstance(c, dict) and "0" in c else c for c in value.values()]
    lists = [column for column in columns if isinstance(column, list)]
    if not 1 < len(lists) == len(value) or len({len(column) for column in lists}) > 1:
        return []
    if any(isinstance(cell, dict | list) for column in lists for cell in column):
        return []
    return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]


def is_html(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith("<") and bool(_PAGE.search(text, 0, 5000))


def spaced(key: str) -> str:
    """A key or a title as lower-case words: `senderName` and `sender_name` are `sender name`."""
    return " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).lower()))
