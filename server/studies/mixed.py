"""The report on the mixed strategy."""

import math
from dataclasses import replace

from ...engine.lab.mixing import Bounds
from ...engine.lab.sweep import Lab
from ...wording import counted
from .report import Report, StudyTable, percentage, polite

_ROUNDING = 1e-9  # of sums of floats, which must not push a bound of exactly 2 to 2.0001


def mixed_report(lab: Lab, bounds: Bounds) -> Report:
    lower = math.floor((bounds.lower + _ROUNDING) * 1e4) / 1e4
    upper = math.ceil((bounds.upper - _ROUNDING) * 1e4) / 1e4
    starts, setter = bounds.mix.starts, sorted(bounds.setter.items(), key=lambda item: -item[1])
    shown = {*polite(lab.start.pool, lab.start.pool.guesses)}
    return Report.of(
        "mixed",
        lab,
        [
            "A setter who knows a fixed strategy picks its slowest word. By drawing a strategy at "
            f"random, a player can hold every word to at most {upper:.4f} guesses on average.",
            f"No strategy, mixed or not, can hold every word below {lower:.4f}. Both bounds are "
            "proven.",
            f"The mix has {counted(len(starts), 'opener')}, led by {starts[0].opener.upper()} "
            f"({starts[0].share:.0%}), after {counted(bounds.rounds, 'round')} of search.",
        ],
        StudyTable.of("bounds", "The value of the game", [{"lower": lower, "upper": upper}]),
        StudyTable.of(
            "openers",
            "The player's openers",
            (
                {"word": start.opener, "chance_percent": percentage(start.share)}
                for start in starts
                if start.opener in shown
            ),
        ),
        StudyTable.of(
            "setter",
            "The setter behind the lower bound",
            (
                {"word": word, "chance_percent": 100 * chance}
                for word, chance in setter
                if word in shown
            ),
        ),
    )


def best_bounds(*reports: Report) -> Report:
    """One report from separate runs on one game: each bound holds whichever run proved it."""

    def bound(report: Report, name: str) -> float:
        return float(report.table("bounds").rows[0][name] or 0)

    mix = min(reports, key=lambda report: bound(report, "upper"))
    proof = max(reports, key=lambda report: bound(report, "lower"))
    row = {"lower": bound(proof, "lower"), "upper": bound(mix, "upper")}
    return replace(
        mix,
        findings=[mix.findings[0], proof.findings[1], mix.findings[2]],
        tables=[
            replace(mix.table("bounds"), rows=[row]),
            mix.table("openers"),
            proof.table("setter"),
        ],
        cpu_seconds=round(mix.cpu_seconds + (0 if proof is mix else proof.cpu_seconds), 1),
    )
