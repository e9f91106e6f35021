"""The `wordle-coach` command."""

import io
import os
import sys
from importlib.metadata import version as installed
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ..engine.errors import CoachError
from .commands import doctor, history, lab, play, serve, tools, tree, web
from .home import NAME, WORDLISTS
from .tools import TOOLS


class _Commands(TyperGroup):
    """Gives `--wordlists` to every command as well, so that it may stand anywhere on the line."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        shared = [option for option in self.params if option.name == "wordlists"]
        commands = list(self.commands.values())
        for command in commands:
            command.params += shared
            commands += command.commands.values() if isinstance(command, TyperGroup) else ()


app = typer.Typer(
    name=NAME,
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
app.command()(serve.serve)
app.command()(doctor.doctor)
app.command()(web.web)
app.command()(play.play)
app.add_typer(history.app, name="history")
app.add_typer(tree.app, name="tree")
app.add_typer(lab.app, name="lab")
for tool in TOOLS:
    app.command(tool.name, short_help=tool.title, rich_help_panel="Tools")(tools.command(tool))
    if "_" in tool.name:
        app.command(tool.name.replace("_", "-"), hidden=True)(tools.command(tool))


def _print_version(asked: bool) -> None:
    if asked:
        print(installed(NAME))
        raise typer.Exit


def _use_wordlists(folder: str | None) -> None:
    if folder:  # kept in the environment, where worker processes find it too
        os.environ[WORDLISTS] = folder


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
    wordlists: Annotated[
        str | None,
        typer.Option(
            metavar="DIR",
            callback=_use_wordlists,
            expose_value=False,
            help=f"A folder of your own words, with answers.txt. Or set {WORDLISTS}.",
        ),
    ] = None,
) -> None:
    """A Wordle coach: true numbers, no spoilers unless you ask, and provably best play."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows has no emoji otherwise
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(windows_expand_args=False)  # or a template such as ????s would match files
    except CoachError as error:
        sys.exit(str(error))
