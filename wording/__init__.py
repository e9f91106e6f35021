"""Puts facts into words, for whoever is listening.

The .toml files here give each fact's code a template, or a table of them by listener:

    not_accepted = "{word!u} is not in the word list."
    no_history.default = "Past answers are not known here."
    no_history.terminal = "`wordle-coach history sync` adds the past answers."

A template is read as by `str.format`. A field may be a fact or a sequence of facts, and:

    {word!u}                  is in capitals; so is each item of a sequence
    {words:list}              A, B, C; likewise `and`, `or`, and `lines` for a line each
    {n:count word}            1 word, 2 words
    {n:plural is/are}         by a number, or by the length of a sequence
    {chance:percent}          40%
    {place:ordinal}           first, for 1
    {hard:if , in {mode}}     the text after "if ", only if the field is true; likewise `unless`
"""

import tomllib
from collections.abc import Generator, Mapping, Sequence, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal, cast

from .phrases import counted, joined, listed, ordinal, percent

__all__ = ["Listener", "counted", "joined", "listed", "listening", "percent", "worded"]

# Claude calls tools over MCP, or through the skill's script. The other two are players.
Listener = Literal["claude", "script", "terminal", "page"]

_listener = ContextVar[Listener]("listener", default="claude")


@contextmanager
def listening(listener: Listener) -> Generator[None]:
    """Word facts for `listener` within this block."""
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


def worded(code: str, fields: Mapping[str, Any]) -> str:
    choices = templates()[code]
    return _filled(choices.get(_listener.get(), choices["default"]), fields)


@cache
def templates() -> dict[str, dict[str, str]]:
    """By code, and then by listener or "default"."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {
        code: {"default": entry} if isinstance(entry, str) else entry
        for table in tables
        for code, entry in table.items()
    }


def _filled(template: str, fields: Mapping[str, Any]) -> str:
    parts: list[str] = []
    for text, name, style, conversion in Formatter().parse(template):
        parts.append(text)
        if name:
            value, _ = Formatter().get_field(name, (), fields)
            parts.append(_styled(_converted(value, conversion), style or "", fields))
    return "".join(parts)


def _converted(value: Any, conversion: str | None) -> Any:
    if conversion and isinstance(value, list | tuple):
        return [_converted(item, conversion) for item in cast(Sequence[Any], value)]
    return value.upper() if conversion == "u" else Formatter().convert_field(value, conversion)


def _styled(value: Any, style: str, fields: Mapping[str, Any]) -> str:
    name, _, text = style.partition(" ")
    match name:
        case "if" | "unless":
            return _filled(text, fields) if bool(value) == (name == "if") else ""
        case "list" | "lines":
            return (", " if name == "list" else "\n").join(map(str, value))
        case "and" | "or":
            return joined(map(str, value), name)
        case "count":
            return counted(value, text)
        case "plural":
            return text.split("/")[(len(value) if isinstance(value, Sized) else value) != 1]
        case "percent":
            return percent(value)
        case "ordinal":
            return ordinal(value)
        case "" if isinstance(value, list | tuple):
            return " ".join(filter(None, map(str, cast(Sequence[Any], value))))
        case _:
            return format(value, style)
