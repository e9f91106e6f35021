"""The door of the skill's script: one call a process, with neither MCP nor the CLI's libraries."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, cast

from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.puzzles import date_of, last_begun, last_ended
from ...engine.reading.decoding import decode_text, read_limited
from ..folders import data_folder
from ..home import open_coach
from ..storage.history import AnswerHistory
from ..tools import NAMES
from ..tools.common.base import AnyTool, Coach, Parameter, Result
from .calls import call, find_tool
from .shell import MOST_BYTES, UsageError, described, flag, read_options, running

_OPTIONS = (
    Parameter("json", bool, "Print the result's fields.", False),
    Parameter("list", bool, "Describe every tool, or the one named.", False),
    Parameter("today", str, "The player's date, as YYYY-MM-DD.", ""),
    Parameter("help", bool, "Print this.", False),
)


def run(arguments: Sequence[str], usage: str) -> None:
    """The `arguments` are a tool's name and a JSON object, or `history import FILE`."""
    with running("script"):
        options, words = read_options(arguments, _OPTIONS)
        if "help" in options:
            print(usage, *(described(each, flag(each)) for each in _OPTIONS), sep="\n")
        elif "list" in options:
            print("\n\n".join(_listing(find_tool(name)) for name in words[:1] or NAMES))
        elif not words:
            raise UsageError("no_tool_named")
        elif words[0] == "history":
            from ..storage.history_import import import_file

            print(*import_file(AnswerHistory(data_folder()), _history_file(words)), sep="\n")
        else:
            tool, day = find_tool(words[0]), _day(options.get("today", ""))
            result = answer(open_coach(), tool, _parsed(words[1:]), day)
            print(result.json() if "json" in options else result.text())


def answer(coach: Coach, tool: AnyTool, given: dict[str, Any], day: date | None) -> Result:
    """The tool's result, with notes on what is different in a sandbox."""
    notes = list[Fact]()

    def today() -> date:
        if not day and "writes" in tool.traits:
            notes.append(Fact("today_by_clock", clock=date.today()))
        return day or date.today()

    result, search = call(replace(coach, today=today), tool, given), coach.advisor.search
    if any(p.name == "seconds" for p in tool.parameters) and search and not search.solver():
        notes.append(Fact("no_exact_search", problem=search.problem))
    if {"writes", "needs_files"} <= {*tool.traits} and tool.name != "export_journal":
        notes.append(Fact("sandbox_forgets"))
    return replace(result, notes=[*dict.fromkeys([*result.notes, *notes])])


def _listing(tool: AnyTool) -> str:
    parameters = (described(each, each.name) for each in tool.parameters)
    return "\n".join([f"{tool.name}: {tool.description}", *parameters])


def _history_file(words: Sequence[str]) -> Path:
    if len(words) != 3 or words[1] != "import":
        raise UnreadableError("history_import_only")
    return Path(words[2])


def _day(text: str) -> date | None:
    try:
        day = date.fromisoformat(text.strip()) if text else None
    except ValueError:
        raise UnreadableError("today_not_a_date", text=text[:20]) from None
    if day and not date_of(last_ended()) <= day <= date_of(last_begun()):
        raise UnreadableError("today_nowhere", clock=date.today(), day=day)
    return day


def _parsed(words: Sequence[str]) -> dict[str, Any]:
    text = " ".join(words) or "{}"
    if text == "-":
        text = decode_text(read_limited(sys.stdin.buffer, MOST_BYTES))
    try:
        arguments = json.loads(text, strict=False)  # pasted text keeps its line breaks
    except (ValueError, RecursionError) as error:
        raise UnreadableError("arguments_not_json", cause=str(error)) from None
    if not isinstance(arguments, dict):
        raise UnreadableError("arguments_not_json", cause="")
    return cast(dict[str, Any], arguments)
