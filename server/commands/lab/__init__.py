"""`wordle-coach lab`: studies of whole dictionaries."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from ....engine.errors import UnreadableError
from ....engine.lab import mixing
from ....engine.lab.compare import play_all
from ....engine.lab.mix import Mix
from ....engine.lab.spec import RULES, Spec, parse_opening
from ....engine.lab.sweep import Lab
from ....engine.reading.cleaning import read_word
from ....engine.reading.decoding import decode_text, read_limited
from ....engine.rules import ALL_GREEN, Row, score
from ....engine.solving import trees
from ....engine.solving.filters import parse_filters
from ....engine.solving.trees import Tree
from ...studies import TRAP_STRATEGIES, USUAL_FILTERS, findings, stored
from ...studies.hard_words import hard_words_report
from ...studies.mixed import mixed_report
from ...studies.openers import openers_report, opening_report, sets_report
from ...studies.published import STUDIES, published_report
from ...studies.report import Report
from ...studies.strategies import compare_report, filters_report, hindsight_report, play_report
from ...studies.traps import traps_report
from .running import as_command, check_target, write
from .workers import extra

MAX_MIX_BYTES = 100_000_000
_SPEC = f"One of {', '.join(RULES)}; in quotes, with `opener=WORD+WORD` and filters."

app = typer.Typer(
    help="Studies of whole dictionaries. One that is stopped goes on when it is run again.",
    no_args_is_help=True,
)

Specs = Annotated[list[str] | None, typer.Argument(help=_SPEC, show_default=False)]
SomeWords = Annotated[
    list[str] | None, typer.Argument(help="Five-letter words.", show_default=False)
]
TreeFile = Annotated[Path | None, typer.Option(help="Write the tree, for `tree check`.")]


def study(*without: str) -> Callable[[Callable[..., Report]], object]:
    return lambda function: app.command()(as_command(function, without))


@study()
def play(
    lab: Lab, strategy: Annotated[list[str], typer.Argument(help=_SPEC)], tree: TreeFile = None
) -> Report:
    """Play one strategy against every answer."""
    check_target(tree)
    spec = Spec.parse(" ".join(strategy))
    (played,) = play_all(lab, [spec])
    _write_tree(played.tree, tree)
    return play_report(lab, spec, played)


@study()
def compare(
    lab: Lab,
    strategies: Specs = None,
    poor: Annotated[str, typer.Option(help="The opener to recover from.")] = "",
) -> Report:
    """Compare strategies, by default all of them."""
    return compare_report(lab, _specs(strategies or RULES), poor and read_word(poor))


@study()
def openers(
    lab: Lab,
    words: SomeWords = None,
    top: Annotated[int, typer.Option(min=1, help="How many of the best to find.")] = 10,
    prove: Annotated[
        bool, typer.Option("--prove", help="Rule out every other word. Takes minutes.")
    ] = False,
    goal: Annotated[
        Literal["fewest", "safest"], typer.Option(help="What counts first.")
    ] = "fewest",
) -> Report:
    """Rank openers by each one-step measure and exactly, beside any words given."""
    return openers_report(lab, _words(words), top, goal, prove)


@study()
def hindsight(
    lab: Lab, opener: Annotated[str, typer.Option(help="By default the best one known.")] = ""
) -> Report:
    """How far down each one-step ranking the optimal move lies, and the bits that it gains."""
    return hindsight_report(lab, opener and read_word(opener))


@study()
def traps(lab: Lab, strategies: Specs = None) -> Report:
    """Every family of look-alike words, how strategies fare in them, and what hard mode costs."""
    return traps_report(lab, _specs(strategies or TRAP_STRATEGIES))


@study()
def filters(
    lab: Lab,
    filters: Annotated[list[str] | None, typer.Argument(help="Each is tried alone.")] = None,
    strategy: Annotated[str, typer.Option(help=_SPEC)] = "entropy",
) -> Report:
    """How often each filter changes the move or is skipped, and its cost."""
    chosen = parse_filters(" ".join(filters or ())) or parse_filters(USUAL_FILTERS)
    return filters_report(lab, Spec.parse(strategy), chosen)


@study()
def opening(lab: Lab, words: Annotated[list[str], typer.Argument(help="In order.")]) -> Report:
    """What words that are always played first leave, and whether a win is then guaranteed."""
    return opening_report(lab, parse_opening(" ".join(words)))


@study()
def sets(
    lab: Lab,
    sizes: Annotated[list[int], typer.Argument(min=1, help="The words in a set, such as 2 3.")],
    tries: Annotated[int, typer.Option(min=1, help="Searches for each size.")] = 4,
    steps: Annotated[int, typer.Option(min=0, help="Swaps of a word in each search.")] = 20,
) -> Report:
    """Search for fixed openings that leave few words."""
    return sets_report(lab, sizes, tries, steps)


@study("mode", "rows")
def hard_words(lab: Lab, words: SomeWords = None) -> Report:
    """What makes the words given, or every answer, hard for people."""
    return hard_words_report(lab, _words(words))


@study()
def mixed(
    lab: Lab,
    minutes: Annotated[
        float, typer.Option(min=0, max=1e6, help="Of CPU, on all cores, in all runs.")
    ] = 30,
    save: Annotated[Path | None, typer.Option(help="Write the mix, for `lab draw`.")] = None,
) -> Report:
    """The best mixed strategy against a setter who knows it, with proven bounds."""
    check_target(save)
    bounds = mixing.solve(lab, minutes)
    if save:
        write(save, bounds.mix.model_dump_json() + "\n")
    return mixed_report(lab, bounds)


@study("pool", "mode", "rows")
def published(
    lab: Lab,
    names: Annotated[
        list[str] | None, typer.Argument(help=f"Of {', '.join(STUDIES)}. By default, all.")
    ] = None,
    minutes: Annotated[
        float, typer.Option(min=0, max=1e6, help="Of CPU for each set or tree, in all runs.")
    ] = 2,
    save: Annotated[Path | None, typer.Option(help="A folder to write the trees to.")] = None,
) -> Report:
    """Work out again the results that others have published."""
    report, found = published_report(lab, [name.lower() for name in names or ()], 60 * minutes)
    for name, tree in found.items():
        _write_tree(tree, save and save / f"{name}.tree")
    return report


@app.command()
def draw(
    file: Annotated[Path, typer.Argument(help="From `lab mixed --save`.")],
    seed: Annotated[str, typer.Option(help="Any text that the setter does not know.")],
    colours: Annotated[str, typer.Option(help="Of the rows so far, such as 'BYBBG GYBBG'.")] = "",
    answer: Annotated[str, typer.Option(help="Play the whole game against this word.")] = "",
    tree: TreeFile = None,
) -> None:
    """Play a saved mix: the seed draws one strategy from it, which names the next guess."""
    drawn = Mix.parse(decode_text(read_limited(file, MAX_MIX_BYTES))).draw(seed)
    typer.echo(
        _follow(drawn, colours.upper().replace(",", " ").split(), answer and read_word(answer))
    )
    _write_tree(drawn, tree)


@app.command("findings")
def write_findings(folder: Annotated[Path, typer.Argument(help="Such as docs.")]) -> None:
    """Write findings.md and its charts from the stored results."""
    extra("matplotlib")
    for name, text in findings.page(stored.reports()).items():
        write(folder / name, text)


def _specs(texts: list[str] | tuple[str, ...]) -> list[Spec]:
    return list(dict.fromkeys(map(Spec.parse, texts)))


def _words(texts: list[str] | None) -> list[str]:
    return list(dict.fromkeys(parse_opening(" ".join(texts)))) if texts else []


def _write_tree(tree: Tree, path: Path | None) -> None:
    if path:
        write(path, (trees.as_json if path.suffix.lower() == ".json" else trees.as_lines)(tree))


def _follow(tree: Tree | None, patterns: list[str], answer: str) -> str:
    """The rows played for these colours, or for this answer, and what comes next."""
    rows: list[Row] = []
    while tree and (patterns or answer):
        rows.append(Row(tree.word, patterns.pop(0) if patterns else score(tree.word, answer)))
        if rows[-1].pattern not in tree.branches:
            raise UnreadableError("mix_lacks_rows", rows=" ".join(map(str, rows))[:100])
        tree = tree.branches[rows[-1].pattern]
    ending = "Won." if rows and rows[-1].pattern == ALL_GREEN else "Lost."
    return "\n".join([*map(str, rows), f"Play {tree.word.upper()}." if tree else ending])
