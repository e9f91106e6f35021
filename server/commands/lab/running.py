"""What every study's command shares: its options, its progress bar, and where its report goes."""

import inspect
from collections.abc import Callable, Generator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from ....engine.errors import CoachError, UnreadableError
from ....engine.files import write_atomically
from ....engine.lab.job_cache import JobCache
from ....engine.lab.setup import Setup
from ....engine.lab.sweep import Lab
from ....engine.lexicon import PoolName
from ....engine.position import Position
from ....engine.rules import ROWS, Mode
from ...home import cache_folder, open_lexicon
from ...studies.report import Report, StudyTable
from .workers import executor

_SHOWN = 20  # rows of a table
_MOST_ROWS = 20


@dataclass(frozen=True, kw_only=True)
class LabOptions:
    pool: Annotated[PoolName, typer.Option(help="Which answers count as likely.")] = "today"
    mode: Annotated[Mode, typer.Option(help="In 'strict' a guess must fit every clue.")] = "normal"
    rows: Annotated[int, typer.Option(min=1, max=_MOST_ROWS, help="Guesses in a game.")] = ROWS
    out: Annotated[
        Path | None,
        typer.Option(help="Write the whole report as .json, or each of its tables as .csv."),
    ] = None
    workers: Annotated[int, typer.Option(min=0, max=61, help="Processes. 0: every core.")] = 0
    scheduler: Annotated[str, typer.Option(help="The address of a Dask cluster to use.")] = ""
    fresh: Annotated[bool, typer.Option("--fresh", help="Reuse no earlier run's work.")] = False


def as_command(study: Callable[..., Report], without: tuple[str, ...] = ()) -> Callable[..., None]:
    """A function of a Lab, as a command that takes the shared options in the Lab's place."""
    shared = [p for p in inspect.signature(LabOptions).parameters.values() if p.name not in without]

    def command(**arguments: Any) -> None:
        options = LabOptions(
            **{parameter.name: arguments.pop(parameter.name) for parameter in shared}
        )
        check_target(options.out, ".json", ".csv")
        with open_lab(options) as lab:
            report = study(lab, **arguments)
        show(report)
        if options.out:
            save(report, options.out)

    parameters = [*inspect.signature(study).parameters.values(), *shared][1:]
    command.__name__, command.__doc__ = study.__name__, study.__doc__
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(command)["__signature__"] = inspect.Signature(parameters)
    return command


@contextmanager
def open_lab(options: LabOptions) -> Generator[Lab]:
    start = Position.start(open_lexicon().pool(options.pool), options.mode, options.rows)
    job_cache = JobCache(cache_folder() / "lab.sqlite", options.fresh)
    with executor(options.workers, options.scheduler) as workers, _progress() as progress:
        yield Lab(Setup(start, cache_folder), job_cache, workers, progress)


@contextmanager
def _progress() -> Generator[Callable[[str, int, int], None]]:
    """A bar on a terminal; in a log, a line for each tenth."""
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task, said = bar.add_task("Starting", total=None), set[tuple[str, int, int]]()

        def progress(label: str, done: int, jobs: int) -> None:
            bar.update(task, description=label, completed=done, total=jobs)
            step = label, jobs, 10 * done // max(jobs, 1)
            if jobs and not console.is_terminal and step not in said:
                said.add(step)
                typer.echo(f"{label}: {done} of {jobs}", err=True)

        yield progress


def show(report: Report) -> None:
    console = Console(markup=False, highlight=False)
    console = console if console.is_terminal else Console(markup=False, width=200)
    console.print(Text("\n".join(report.findings)), soft_wrap=True)
    for table in report.tables:
        more = f" (the first {_SHOWN} of {table.length:,})" if table.length > _SHOWN else ""
        console.print(f"\n{table.title}{more}", style="bold")
        console.print(_grid(table.head(_SHOWN)))
    cpu = f" {report.cpu_seconds:,.1f} s of CPU in all runs." if report.cpu_seconds else ""
    console.print(
        f"\nPool {report.pool}, {report.mode} mode, {report.rows} rows.{cpu}", style="dim"
    )


def _grid(table: StudyTable) -> Grid:
    columns = (
        Column(heading, justify="left" if isinstance(cell, str) else "right", overflow="fold")
        for heading, cell in zip(table.headings, table.rows[0].values(), strict=True)
    )
    grid = Grid(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )
    for row in table.cells:
        grid.add_row(*row)
    return grid


def check_target(path: Path | None, *suffixes: str) -> None:
    """Before the work, so that a slip in a file's name does not show only after it."""
    if path and path.expanduser().is_dir():
        raise UnreadableError("target_is_folder", path=path)
    if path and suffixes and path.suffix.lower() not in suffixes:
        raise UnreadableError("target_suffix", path=path, suffixes=suffixes)


def save(report: Report, path: Path) -> None:
    """As CSV, the first table goes to `path` and each other to a name of its own beside it."""
    if path.suffix.lower() == ".json":
        write(path, report.json(indent=1) + "\n")
        return
    for table in report.tables:
        first = table is report.tables[0]
        write(path if first else path.with_stem(f"{path.stem}-{table.name}"), table.as_csv())


def write(path: Path, text: str) -> None:
    try:
        write_atomically(path.expanduser(), text.encode())
    except OSError as error:
        raise CoachError("target_not_written", path=path, cause=error.strerror) from error
    typer.echo(f"Wrote {path}.", err=True)
