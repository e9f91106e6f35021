"""A tool as a command: its parameters are options, and the first may be given bare."""

import math
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...engine.errors import UnreadableError
from ...engine.reading.decoding import decode_text, read_limited
from ...engine.reading.picture import is_picture
from ..doors.calls import call, find_tool
from ..doors.shell import MOST_BYTES, UsageError, described, flag, read_options
from ..folders import NAME
from ..home import WORDLISTS, open_coach
from ..tools.common.base import AnyTool, Coach, Parameter

_SHARED = (
    Parameter("json", bool, "Print the result's fields.", False),
    Parameter("wordlists", str, f"A folder of your own words. Or set {WORDLISTS}.", ""),
    Parameter("help", bool, "Print this.", False),
)
_STYLES = {
    r"\b[A-Z]{5}\b": "bold",
    r"(?<![\w.])[-+]?\d+(?:[,.]\d+)*%?": "cyan",
}


def run_tool(tool: AnyTool, words: Sequence[str]) -> None:
    given, bare = read_options(words, [*tool.parameters, *_SHARED])
    as_json, lists, wants_help = (given.pop(each.name, "") for each in _SHARED)
    if wants_help:
        return print(_help(tool))
    if extra := bare[_takes_argument(tool) :]:
        raise UsageError("extra_argument", word=extra[0][:40])
    if bare:
        given[tool.parameters[0].name] = bare[0]
    if lists:
        os.environ[WORDLISTS] = lists
    coach = replace(open_coach(), max_seconds=math.inf)
    tool, arguments = _with_input(tool, given)
    if any(parameter.name == "seconds" for parameter in tool.parameters):
        _wait_for_search(coach)
    result = call(coach, tool, arguments)
    if as_json:
        print(result.json(indent=2))
    else:
        _show(result.text())


def _takes_argument(tool: AnyTool) -> bool:
    return isinstance(tool.parameters[0].default, str | None)


def _help(tool: AnyTool) -> str:
    first = tool.parameters[0]
    usage = f"Usage: {NAME} {tool.name} [OPTIONS]"
    if _takes_argument(tool):
        usage += f" [{first.name.upper()}]\nThe last is short for {flag(first)}."
    options = (described(each, flag(each)) for each in (*tool.parameters, *_SHARED))
    return "\n".join([usage, "", tool.description, "", *options])


def _show(result: str) -> None:
    if not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):  # rich is slow to import
        return print(result)
    from rich.console import Console
    from rich.text import Text

    text = Text(result)
    for pattern, style in _STYLES.items():
        text.highlight_regex(pattern, style)
    Console(soft_wrap=True).print(text)


def _wait_for_search(coach: Coach) -> None:
    """A command would rather wait once for the compiler than print estimates."""
    if not (search := coach.advisor.search):
        return
    if search.state == "not compiled":
        from rich.console import Console

        with Console(stderr=True).status("Compiling the exact search. This happens once."):
            search.wait()
    search.wait()


def _with_input(tool: AnyTool, given: dict[str, Any]) -> tuple[AnyTool, dict[str, Any]]:
    """Fill in standard input, or a file that the first argument names."""
    name = tool.parameters[0].name
    text = given.get(name, "")
    if text == "-" and not tool.parameters[0].is_file:
        return tool, given | {name: _text(read_limited(sys.stdin.buffer, MOST_BYTES))}
    if name in ("game", "text") and os.path.isfile(text):  # noqa: PTH113 (any text)
        if any(parameter.name == "path" for parameter in tool.parameters):
            return tool, given | {name: "", "path": text}
        data = read_limited(Path(text), MOST_BYTES)
        if tool.name == "import_game" and is_picture(data):
            return find_tool("read_picture"), {"path": text, "mode": given.get("mode")}
        return tool, given | {name: _text(data)}
    return tool, given


def _text(data: bytes) -> str:
    """Nothing at all would be taken for a new game."""
    if not (text := decode_text(data)).strip("\ufeff \t\r\n"):
        raise UnreadableError("empty_input")
    return text
