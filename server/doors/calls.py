"""Calling a tool with arguments that came as JSON."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, get_args

from ...engine.errors import CoachError, UnreadableError
from ...engine.facts import Fact
from ..model import plain
from ..tools import NAMES, load
from ..tools.common.base import AnyTool, Coach, Parameter, Result

LISTENER = "listener"  # the page adds this argument, as "page", to its calls through a chat
_TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "0.0"), False),
}
_WANTED = {str: "wanted_str", int: "wanted_int", float: "wanted_float", bool: "wanted_bool"}


def find_tool(name: str, among: Sequence[AnyTool] = ()) -> AnyTool:
    """By default among those of the command line, of which it imports only this one."""
    tools = {tool.name: tool for tool in among}
    if name not in (names := tools or NAMES):
        raise UnreadableError("no_such_tool", name=name[:40], names=[*names])
    return tools.get(name) or load(name)


def call(coach: Coach, tool: AnyTool, arguments: Mapping[str, Any]) -> Result:
    return tool(coach, **checked(tool, arguments))


def refused(error: CoachError) -> dict[str, Any]:
    """A refusal as JSON gives it: in words, and as a code with its fields."""
    fields = json.loads(json.dumps(error.fact.fields, default=plain))
    return {"error": str(error), "code": error.fact.code, "fields": fields}


def checked(tool: AnyTool, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Typed arguments. Clients send null, or "null", for what they mean to leave out."""
    given = {key: value for key, value in arguments.items() if value not in (None, "null")}
    names = [parameter.name for parameter in tool.parameters]
    if unknown := [key for key in given if key not in (*names, LISTENER)]:
        raise UnreadableError(
            "no_such_parameter", tool=tool.name, name=unknown[0][:40], names=names
        )
    return {p.name: _typed(p, given.get(p.name, p.default)) for p in tool.parameters}


def _typed(parameter: Parameter, value: Any) -> Any:
    """Clients send numbers as text, and text as numbers."""
    kind, choices = parameter.kind, get_args(parameter.kind)
    with suppress(ValueError, KeyError, TypeError, OverflowError):
        if kind is bool:
            return _TRUTHS[str(value).lower()]
        if kind is float or (kind is int and float(value).is_integer()):
            return kind(float(value))
        if (kind is str and type(value) in (str, int, float)) or value in choices:
            # Half an emoji, as cut text can hold, could not be written back in a result.
            return str(value).encode(errors="replace").decode()
    wanted = Fact("wanted_choice", choices=choices) if choices else Fact(_WANTED[kind])
    raise UnreadableError(
        "wrong_argument", name=parameter.name, missing=value is None, wanted=wanted
    )
