"""`wordle-coach tree`: whole strategies as decision trees."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console

from ...engine.errors import CoachError, IllegalGuessError
from ...engine.files import write_atomically
from ...engine.lexicon import Pool
from ...engine.position import Position
from ...engine.reading.decoding import decode_text, read_limited
from ...engine.rules import ROWS, Mode
from ...engine.search import Loader
from ...engine.solving import book, tree_check, trees
from ...engine.values import Budget, Goal
from ..home import cache_folder, open_lexicon

MAX_BYTES = 20_000_000
_SHOWN = 10  # lost answers, and problems

app = typer.Typer(help="Whole strategies as decision trees.", no_args_is_help=True)

PoolOption = Annotated[
    Literal["today", "nyt2309", "nyt3158", "original", "all"],
    typer.Option(help="Which answers count as likely."),
]
ModeOption = Annotated[Mode, typer.Option(help="In 'strict' a guess must fit every clue.")]


@app.command()
def export(
    file: Annotated[
        Path, typer.Argument(help="JSON if it ends in .json; otherwise a game on each line.")
    ],
    opener: Annotated[str, typer.Option(help="By default the best one known.")] = "",
    pool: PoolOption = "today",
    mode: ModeOption = "normal",
    goal: Annotated[Goal, typer.Option(help="What best play means.")] = "fewest",
    width: Annotated[
        int, typer.Option(min=0, help="Try only this many guesses in each position. 0 tries all.")
    ] = 0,
) -> None:
    """Write the best strategy after an opener, and check it."""
    start = Position.start(open_lexicon().pool(pool), mode)
    opener = opener.strip().lower() or _best_opener(start, goal)
    if opener not in start.pool:
        raise IllegalGuessError("tree_opener_unlisted", word=opener[:20], pool=pool)
    with Console(stderr=True).status("Searching. For a quicker tree, try --width 8."):
        search = Loader(cache_folder()).required()
        search = replace(search, width=width or search.width)
        tree = trees.best_tree(search, start, goal, Budget(), opener)
    text = trees.as_json(tree) if file.suffix.lower() == ".json" else trees.as_lines(tree)
    try:
        write_atomically(file.expanduser(), text.encode())
    except OSError as error:
        raise CoachError("target_not_written", path=file, cause=error.strerror) from error
    proof = f"from a search of width {width}, not proven best" if width else "proven best"
    typer.echo(f"Wrote {file}: play after {opener.upper()} for the goal '{goal}', {proof}.")
    _replay(text, start.pool, mode)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A tree in JSON or in Alex Selby's line format.")],
    pool: PoolOption = "today",
    mode: ModeOption = "normal",
) -> None:
    """Replay a tree against every answer. Fails if a branch is missing or a guess is illegal."""
    _replay(decode_text(read_limited(file, MAX_BYTES)), open_lexicon().pool(pool), mode)


def _best_opener(start: Position, goal: Goal) -> str:
    par = book.look_up(start, "fewest" if goal == "fewest" else "safest")
    if par is None:
        raise CoachError("tree_needs_opener")
    return par.word


def _replay(text: str, pool: Pool, mode: Mode) -> None:
    answers = {word: pool.weight(word) for word in pool.words(pool.answers)}
    report = tree_check.check(tree_check.read(text), answers, pool.guesses, mode, ROWS)
    weighted = "" if report.weight == len(answers) else " (both weighted)"
    typer.echo(
        f"{len(answers):,} answers of '{pool.name}' in {mode} mode: {report.total:,} guesses "
        f"in all, {report.total / report.weight:.4f} on average{weighted}."
    )
    for row, count in report.wins_by_row.items():
        typer.echo(f"Found in row {row}: {count:,}")
    if report.lost:
        more = " ..." if len(report.lost) > _SHOWN else ""
        typer.echo(
            f"Not found: {len(report.lost):,} ({' '.join(report.lost[:_SHOWN]).upper()}{more})"
        )
    if report.problems:
        raise CoachError(
            "tree_has_faults", count=len(report.problems), faults=report.problems[:_SHOWN]
        )
