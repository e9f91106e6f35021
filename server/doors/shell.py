"""What the command line and the skill's script share: reading options, and ending well."""

import getopt
import io
import json
import os
import sys
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from typing import get_args

from ...engine.errors import CoachError, UnreadableError
from ...wording import Listener, listening
from ..tools.common.base import Parameter

MOST_BYTES = 50_000_000  # of a file or standard input: as much as any tool takes
_INTERRUPTED, _BROKEN_PIPE = 130, 141  # the shell's exit statuses


class UsageError(UnreadableError):
    """A command line that cannot be read, for which the exit status is 2."""


@contextmanager
def running(listener: Listener) -> Generator[None]:
    """Output is UTF-8, and a refusal ends the program with its message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows has no emoji otherwise
            stream.reconfigure(encoding="utf-8", errors="replace")
    with listening(listener):
        try:
            yield
            print(end="", flush=True)
        except CoachError as error:
            print(error, file=sys.stderr)
            sys.exit(2 if isinstance(error, UsageError) else 1)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(_BROKEN_PIPE)


def read_options(
    words: Sequence[str], parameters: Sequence[Parameter]
) -> tuple[dict[str, str], list[str]]:
    """The parameters given as options, still as text, and the other words.

    >>> read_options(["crane", "--max-rows", "3"], [Parameter("max_rows", int, "", 6)])
    ({'max_rows': '3'}, ['crane'])
    """
    by_flag = {flag(parameter): parameter for parameter in parameters}
    names = [name[2:] + "=" * (p.kind is not bool) for name, p in by_flag.items()]
    try:
        pairs, others = getopt.gnu_getopt([*words], "", names)
    except getopt.GetoptError as error:
        raise UsageError("bad_option", cause=error.msg, options=[*by_flag]) from None
    found = ((by_flag[name], value) for name, value in pairs)
    return {p.name: "true" if p.kind is bool else value for p, value in found}, others


def flag(parameter: Parameter) -> str:
    return f"--{parameter.name.replace('_', '-')}"


def described(parameter: Parameter, name: str) -> str:
    """A line of help."""
    default = " (required)" if parameter.default is None else f"={json.dumps(parameter.default)}"
    line, choices = f"  {name}{default}: {parameter.description}", get_args(parameter.kind)
    return f"{line} One of: {', '.join(choices)}." if choices else line
