"""The findings page. Every figure in it comes from a stored report."""

from collections.abc import Mapping
from typing import NamedTuple

from . import charts
from .report import Report, StudyRow, StudyTable

_INTRODUCTION = """\
# Findings

What the coach's own engine says about the big questions. Scores are in guesses, and a lost game
counts as seven. Means weigh each answer as [its pool](wordlists.md) does, while counts of answers
are plain counts.

`wordle-coach lab findings docs` writes this page from the stored results. [The lab](lab.md) has the
methods, and its commands print the tables behind each finding.
"""


class Section(NamedTuple):
    question: str
    stored: str
    columns: tuple[str, ...] = ()  # of the report's first table, if that is shown


_SECTIONS = (
    Section("Is ADIEU really bad?", "openers"),
    Section("Which opener is provably best?", "proof"),
    Section("Does the strategy matter?", "strategies"),
    Section("Is the most informative word the best one?", "hindsight"),
    Section("Does hard mode cost me?", "traps"),
    Section("What do my habits cost?", "filters"),
    Section("Can I always play the same words?", "openings"),
    Section("What makes a word hard?", "hard_words"),
    Section("What if the setter knows my strategy?", "mixed"),
    Section("Do we agree with others?", "published", ("published", "found")),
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
        _markdown(report.tables[0], section.columns) if section.columns else "",
        f"From `lab {report.study}`{pool}.",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _markdown(table: StudyTable, columns: tuple[str, ...]) -> str:
    rows = ([str(row[column]) for column in columns] for row in table.rows)
    lines = (map(str.capitalize, columns), ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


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
