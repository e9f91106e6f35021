"""Every command of `wordle-coach`."""

import os
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from .commands import doctor, history, lab, play, serve, tree, web
from .commands.one_tool import run_tool
from .folders import NAME
from .home import WORDLISTS
from .tools import TOOLS
from .tools.common.base import AnyTool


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


def _print_version(asked: bool) -> None:
    if asked:
        print(version(NAME))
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


def _add_tool(tool: AnyTool) -> None:
    """A tool reads its own options."""

    def run(context: typer.Context) -> None:
        run_tool(tool, context.args)

    for name in {tool.name, tool.name.replace("_", "-")}:
        app.command(
            name,
            short_help=tool.title,
            rich_help_panel="Tools",
            hidden=name != tool.name,
            add_help_option=False,
            context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
        )(run)


app.command()(serve.serve)
app.command()(doctor.doctor)
app.command()(web.web)
app.command()(play.play)
app.add_typer(history.app, name="history")
app.add_typer(tree.app, name="tree")
app.add_typer(lab.app, name="lab")
for each in TOOLS:
    _add_tool(each)
