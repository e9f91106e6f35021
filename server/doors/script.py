"""The door of the skill's script: one call a process, with neither MCP nor the CLI's libraries."""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, cast, get_args

from ...engine.errors import CoachError, UnreadableError
from ...engine.puzzles import date_of, last_begun, last_ended
from ...engine.reading.decoding import decode_text, read_limited
from ..folders import data_folder
from ..home import open_coach
from ..storage.history import AnswerHistory, HistoryError, import_file
from ..tools import NAMES
from ..tools.common.base import AnyTool, Coach, Parameter, Result
from .calls import call, find_tool

_MOST_BYTES = 50_000_000  # the largest picture, in base64
_IMPORT = "`python scripts/coach.py history import FILE`"
_HISTORY_COMMANDS = re.compile(r"`wordle-coach history [^`]*`(?: or `[^`]*history [^`]*`)?")
_SENTENCE_START = re.compile(r"(?<=[.!?])(?= +[A-Z`])|(?=\n)")


def run(words: Sequence[str], skill: Path, *, listing: bool, fields: bool, today: str) -> None:
    """`words` are a tool's name and its arguments, or `history import FILE`."""
    try:
        if listing:
            print("\n\n".join(describe(find_tool(name)) for name in words[:1] or NAMES))
            return
        history = _history(skill)
        if words[0] == "history":
            print(*import_file(history, _history_file(words)), sep="\n")
            return
        result = answer(open_coach(), find_tool(words[0]), _parsed(words[1:]), _day(today))
        print(result.json() if fields else result.text())
    except CoachError as error:
        sys.exit(for_the_script(str(error)))


def answer(coach: Coach, tool: AnyTool, given: dict[str, Any], day: date | None) -> Result:
    """The tool's result, with notes on what is different in a sandbox."""
    notes = list[str]()

    def today() -> date:
        if not day:
            notes.append(
                f"Today was taken to be {date.today()}, by this computer's clock. If the player's "
                "date is another, put right what was saved, and pass --today YYYY-MM-DD."
            )
        return day or date.today()

    result, search = call(replace(coach, today=today), tool, given), coach.advisor.search
    if any(p.name == "seconds" for p in tool.parameters) and search and not search.solver():
        why = search.problem or "The exact search is compiling, and is ready in about a minute."
        notes.append(f"Values are estimates unless marked exact; counts are exact. {why}")
    if {"writes", "needs_files"} <= {*tool.traits} and tool.name != "export_journal":
        notes.append(
            "A chat's sandbox drops its files when the chat ends. In one, hand the player the "
            "file that export_journal writes."
        )
    told = dict.fromkeys(map(for_the_script, map(str, [*result.notes, *notes])))
    return replace(result, notes=[*filter(None, told)])


def for_the_script(message: str) -> str:
    """There is no `wordle-coach` command here, so a sentence that advises one is left out."""
    sentences = _SENTENCE_START.split(_HISTORY_COMMANDS.sub(_IMPORT, message))
    return "".join(each for each in sentences if "`wordle-coach " not in each).strip()


def describe(tool: AnyTool) -> str:
    summary = for_the_script(" ".join(tool.description.split()))
    return "\n".join([f"{tool.name}: {summary}", *map(_parameter, tool.parameters)])


def _parameter(parameter: Parameter) -> str:
    default = " (required)" if parameter.default is None else f"={json.dumps(parameter.default)}"
    line, choices = (
        f"  {parameter.name}{default}: {parameter.description}",
        get_args(parameter.kind),
    )
    return f"{line} One of: {', '.join(choices)}." if choices else line


def _history(skill: Path) -> AnswerHistory:
    """The user's, to which those that came with the skill are added."""
    history = AnswerHistory(data_folder())
    with suppress(HistoryError):  # a tool that needs it will say so
        if shipped := AnswerHistory(skill).read():
            history.add({day: shipped[day] for day in shipped.keys() - history.read().keys()})
    return history


def _history_file(words: Sequence[str]) -> Path:
    if len(words) != 3 or words[1] != "import":
        raise UnreadableError(f"Past answers come from a CSV of days and words: {_IMPORT}.")
    return Path(words[2])


def _day(text: str) -> date | None:
    try:
        day = date.fromisoformat(text.strip()) if text else None
    except ValueError:
        raise UnreadableError(f"--today takes a date as YYYY-MM-DD, not {text[:20]!r}.") from None
    if day and not date_of(last_ended()) <= day <= date_of(last_begun()):
        raise UnreadableError(
            f"By this computer's clock, which says {date.today()}, it is not {day} anywhere. "
            "Give --today the player's date; an earlier game takes its date as `day`."
        )
    return day


def _parsed(words: Sequence[str]) -> dict[str, Any]:
    text = " ".join(words) or "{}"
    if text == "-":
        text = decode_text(read_limited(sys.stdin.buffer, _MOST_BYTES, "Give a file's `path`."))
    try:
        arguments = json.loads(text, strict=False)  # pasted text keeps its line breaks
    except (ValueError, RecursionError) as error:
        cause = error
    else:
        if isinstance(arguments, dict):
            return cast(dict[str, Any], arguments)
        cause = "no braces"
    raise UnreadableError(
        f'The arguments must be a JSON object such as {{"game": "crane:BYBBG"}} ({cause}). '
        "If the shell took the quotes, give a dash and send the JSON on standard input."
    )
