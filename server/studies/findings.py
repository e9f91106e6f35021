"""The findings page. Every figure in it comes from a stored report."""

from collections.abc import Mapping
from typing import NamedTuple

from . import charts
from .report import Report, StudyRow, StudyTable

_INTRODUCTION = """\
# Findings

What the coach's own engine says about the big questions. Scores are in guesses, and a lost game
counts as seven. Under the pool `today`, means count each of the classic 2,309 answers twice as much
as a less likely one, while counts of answers are plain counts.

`wordle-coach lab findings docs` writes this page from the stored results. [The lab](lab.md) has the
commands and the methods. Times are on [the reference machine](developing.md#benchmarks).
"""


class Section(NamedTuple):
    question: str
    stored: str
    tables: tuple[str, ...]
    rows: int = 16


_SECTIONS = (
    Section("Is ADIEU really bad?", "openers", ("exact",)),
    Section("Which opener is provably best?", "proof", ()),
    Section("Does the strategy matter?", "strategies", ("recovery", "gaps", "overlap"), 7),
    Section("Is the most informative word the best one?", "hindsight", ("places", "bits")),
    Section("Does hard mode cost me?", "traps", ("modes", "families"), 8),
    Section("What do my habits cost?", "filters", ("filters",)),
    Section("Can I always play the same words?", "openings", ("sets",)),
    Section("What makes a word hard?", "hard_words", ("words",), 8),
    Section("What if the setter knows my strategy?", "mixed", ("openers",), 8),
    Section("Do we agree with others?", "published", ("claims", "times")),
)


def page(reports: Mapping[str, Report]) -> dict[str, str]:
    """The page and its charts, by their paths."""
    drawn = _charts(reports)
    sections = [_section(each, reports[each.stored], each.stored in drawn) for each in _SECTIONS]
    files = {f"findings/{name}.svg": chart for name, chart in drawn.items()}
    return {"findings.md": "\n".join([_INTRODUCTION, *sections]), **files}


def _section(section: Section, report: Report, charted: bool) -> str:
    pool = "" if report.study == "published" else f" on the pool `{report.pool}`"
    parts = [
        f"## {section.question}",
        "\n".join(f"- {finding}" for finding in report.findings),
        f"![{section.question}](findings/{section.stored}.svg)" if charted else "",
        *(_markdown(report.table(name).head(section.rows)) for name in section.tables),
        f"From `lab {report.study}`{pool}.",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _markdown(table: StudyTable) -> str:
    rules = ["---" if isinstance(cell, str) else "--:" for cell in table.rows[0].values()]
    more = f" ({len(table.rows)} of {table.length:,})" if table.length > len(table.rows) else ""
    lines = (f"| {' | '.join(cells)} |" for cells in (table.headings, rules, *table.cells))
    return "\n".join([f"{table.title}{more}:\n", *lines])


def _charts(reports: Mapping[str, Report]) -> dict[str, str]:
    openers, modes = reports["openers"].table("exact").rows, reports["traps"].table("modes").rows
    games, filters = reports["strategies"].table("distribution"), reports["filters"].tables[0].rows
    best = _number(openers[0], "mean")
    return {
        "openers": charts.bars(
            {str(row["word"]).upper(): _number(row, "mean") - best for row in openers},
            f"Guesses more than {str(openers[0]['word']).upper()}, with best play afterwards",
        ),
        "strategies": charts.stacked(
            games, "strategy", [*(f"in_{row}" for row in range(1, 7)), "lost"], "Answers"
        ),
        "traps": charts.bars(
            {
                f"{row['strategy']}, {row['mode']} mode": _number(row, "in_traps")
                - _number(row, "elsewhere")
                for row in modes
            },
            "Extra guesses when the answer is in a trap",
            digits=2,
        ),
        "filters": charts.bars(
            {str(row["filter"]): _number(row, "cost") for row in filters}, "Cost in guesses"
        ),
    }


def _number(row: StudyRow, column: str) -> float:
    return float(row[column] or 0)
