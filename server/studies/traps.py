"""The report on trap families, and on what hard mode costs."""

from collections.abc import Collection, Sequence

import numpy as np

from ...engine.families import Family, families
from ...engine.lab.compare import play_all, with_best_opener
from ...engine.lab.play import Played
from ...engine.lab.spec import Spec
from ...engine.lab.sweep import Lab
from ...engine.rules import Mode
from ...wording import counted
from .report import Report, StudyRow, StudyTable

Games = dict[tuple[Spec, Mode], Played]


def traps_report(lab: Lab, specs: Sequence[Spec]) -> Report:
    """Normal mode beside the lab's own, or beside hard mode if that is normal too."""
    start = lab.start
    # No mode binds `likeliest`, so each mode's own opener would pass for a cost of the mode.
    free = start.in_mode("normal")
    specs = [with_best_opener(free, spec) if spec.rule == "likeliest" else spec for spec in specs]
    bound: Mode = "hard" if start.mode == "normal" else start.mode
    games: Games = {}
    for mode in ("normal", bound):
        played = play_all(lab.at(start.in_mode(mode)), specs)
        games |= {(spec, mode): each for spec, each in zip(specs, played, strict=True)}
    close, loose = families(start, 1), families(start, 2)
    # Finding a family takes a row, so one with as many words as rows can outlast the game.
    traps = [family for family in close if len(family.words) >= start.rows_left]
    trapped = {word for family in traps for word in family.words}
    largest = ", ".join(f"{family.template.upper()} ({len(family.words)})" for family in close[:3])
    return Report.of(
        "traps",
        lab.at(start.in_mode(bound)),
        [
            *(_cost(spec, games[spec, "normal"], games[spec, bound], trapped) for spec in specs),
            f"{len(close):,} families of three words or more differ in one place, and "
            f"{len(loose):,} of four or more in two. Traps are those that differ in one and have "
            f"{start.rows_left} words or more: {len(traps):,} of them, with "
            f"{counted(len(trapped), 'answer')}.",
            f"The largest are {largest}." if largest else "",
        ],
        StudyTable.of(
            "modes",
            "Each strategy inside and outside the traps",
            (
                _modes(*key, games[key], trapped)
                for key in sorted(games, key=lambda k: specs.index(k[0]))
            ),
        ),
        StudyTable.of(
            "families", "Mean guesses in each family", (_family(f, games) for f in close)
        ),
        StudyTable.of(
            "loose_families",
            "The same for families that differ in two places",
            (_family(family, games) for family in loose),
        ),
    )


def _mean(played: Played, words: Collection[str]) -> float | None:
    weights = [played.position.pool.weight(word) for word in words]
    return float(np.average([played.turns[w] for w in words], weights=weights)) if words else None


def _cost(spec: Spec, free: Played, bound: Played, trapped: set[str]) -> str:
    inside = (_mean(bound, trapped) or 0) - (_mean(free, trapped) or 0)
    return (
        f"For `{spec}`, {bound.position.mode} mode changes the mean by "
        f"{bound.mean - free.mean:+.3f} guesses{f' ({inside:+.3f} in traps)' if trapped else ''} "
        f"and the answers lost from {len(free.lost):,} to {len(bound.lost):,}."
    )


def _modes(spec: Spec, mode: Mode, played: Played, trapped: set[str]) -> StudyRow:
    return {
        "strategy": str(spec),
        "mode": mode,
        "opener": played.tree.word,
        "mean": played.mean,
        "in_traps": _mean(played, trapped),
        "elsewhere": _mean(played, played.turns.keys() - trapped),
        "lost": len(played.lost),
        "lost_in_traps": len(trapped.intersection(played.lost)),
    }


def _family(family: Family, games: Games) -> StudyRow:
    means = {
        f"{spec} {mode}": round(_mean(played, family.words) or 0, 2)
        for (spec, mode), played in games.items()
    }
    return {"family": family.template, "size": len(family.words), **means}
