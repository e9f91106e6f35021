"""`wordle-coach history`: getting the past answers."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from ...engine.errors import CoachError
from ...engine.facts import Fact
from ..folders import data_folder
from ..home import own_lists
from ..storage import answer_service
from ..storage.history import AnswerHistory

app = typer.Typer(help="Add past answers to those that came with the coach.", no_args_is_help=True)


@app.command("import")
def import_answers(
    file: Annotated[Path, typer.Argument(help="Words with their dates or puzzle numbers.")],
) -> None:
    """Read past answers from CSV, JSON or text, or go back to a backup."""
    from ..storage.history_import import import_file

    typer.echo("\n".join(map(str, import_file(_history(), file))))


@app.command()
def sync() -> None:
    """Fetch the past answers that are missing, and check imported ones. It resumes if stopped."""
    history, console = _history(), Console(stderr=True)
    wanted, before = len(history.unconfirmed()), history.read()
    shown = partial(
        track,
        description="Fetching",
        total=wanted,
        console=console,
        disable=not console.is_terminal,
    )
    try:
        answer_service.sync(history, shown)
    finally:
        count = wanted - len(history.unconfirmed())
        corrected = len(before.items() - history.read().items())
        typer.echo(
            f"{Fact('history_synced', count=count, corrected=corrected)} {history.coverage()}"
        )


def _history() -> AnswerHistory:
    if own := own_lists():
        raise CoachError("history_is_english", lists=own.name)
    return AnswerHistory(data_folder())
