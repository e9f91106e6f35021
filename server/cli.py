"""The `wordle-coach` command."""

import io
import sys
from importlib.metadata import version as installed
from typing import Annotated

import typer

from ..engine.errors import CoachError
from .commands import history, serve, tools, tree
from .home import NAME
from .tools import TOOLS

app = typer.Typer(
    name=NAME,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
app.command()(serve.serve)
app.add_typer(history.app, name="history")
app.add_typer(tree.app, name="tree")
for tool in TOOLS:
    app.command(tool.name, short_help=tool.title, rich_help_panel="Tools")(tools.command(tool))
    if "_" in tool.name:
        app.command(tool.name.replace("_", "-"), hidden=True)(tools.command(tool))


def _print_version(asked: bool) -> None:
    if asked:
        print(installed(NAME))
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A Wordle coach: true numbers, no spoilers unless you ask, and provably best play."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows has no emoji otherwise
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except CoachError as error:
        sys.exit(str(error))
