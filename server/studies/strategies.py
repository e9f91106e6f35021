"""Reports on strategies: played, compared, filtered, and seen beside best play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import log2

from ...engine.lab import compare, hindsight
from ...engine.lab.compare import FAR, TOP, play_all
from ...engine.lab.play import Played, check_opening, replay
from ...engine.lab.spec import Spec
from ...engine.lab.sweep import Lab
from ...engine.lab.two_step import bits_in
from ...engine.rules import PATTERNS
from ...engine.solving.filters import Filter
from ...engine.solving.strategies import MEASURES, Strategy
from ...wording import counted
from .report import Report, StudyRow, StudyTable, named, percentage, polite

_EXAMPLES = 3


def summary(spec: Spec, played: Played) -> str:
    lost, some = played.lost, polite(played.position.pool, played.lost)[:_EXAMPLES]
    examples = f" ({named(some)}{' ...' * (len(lost) > len(some))})" if some else ""
    return (
        f"`{spec}` opens with {played.tree.word.upper()} and takes "
        f"{'' if played.exact else 'about '}{played.mean:.4f} guesses on average. "
        f"It loses on {len(lost) or 'none'} of {len(played.turns):,} answers{examples}."
    )


def distribution(spec: Spec, played: Played) -> StudyRow:
    *wins, lost = played.counts
    return {
        "strategy": str(spec),
        "opener": played.tree.word,
        "mean": played.mean,
        **{f"in_{row}": count for row, count in enumerate(wins, 1)},
        "lost": lost,
    }


def play_report(lab: Lab, spec: Spec, played: Played) -> Report:
    proof = f"Its total is {played.total:,}, and its tree's fingerprint is "
    slowest = sorted(played.turns.items(), key=lambda item: (-item[1], item[0]))
    return Report.of(
        "play",
        lab,
        [summary(spec, played), f"{proof}{compare.fingerprint(played.tree)}."],
        StudyTable.of("distribution", "Answers by guesses taken", [distribution(spec, played)]),
        StudyTable.of("answers", "Each answer", ({"word": w, "guesses": n} for w, n in slowest)),
    )


def compare_report(lab: Lab, specs: Sequence[Spec], poor: str = "") -> Report:
    poor = poor or compare.poor_opener(lab.start)
    check_opening(lab.start, (poor,))
    games = dict(zip(specs, play_all(lab, specs), strict=True))
    games = dict(sorted(games.items(), key=lambda item: item[1].mean))
    handicapped = play_all(lab, [replace(spec, opening=(poor,)) for spec in games])
    (best, leader), spread = next(iter(games.items())), compare.spread(list(games.values()))
    behind = [f"`{spec}` {played.mean - leader.mean:.3f}" for spec, played in games.items()][1:]
    costs = [slow.mean - own.mean for slow, own in zip(handicapped, games.values(), strict=True)]
    return Report.of(
        "compare",
        lab,
        [
            summary(best, leader),
            f"The others are behind by: {', '.join(behind)}." if behind else "",
            f"Under one strategy, games differ by {spread.within:.2f} guesses from answer to "
            f"answer; the strategies' means differ by {spread.between:.2f} (standard deviations).",
            f"Opening with {poor.upper()} instead costs them between {min(costs):.2f} and "
            f"{max(costs):.2f} guesses.",
        ],
        StudyTable.of(
            "distribution",
            "Answers by guesses taken",
            (distribution(spec, played) for spec, played in games.items()),
        ),
        StudyTable.of(
            "recovery",
            f"After the poor opener {poor.upper()}",
            (
                {"strategy": str(spec), "mean": slow.mean, "cost": cost, "lost": len(slow.lost)}
                for spec, slow, cost in zip(games, handicapped, costs, strict=True)
            ),
        ),
        StudyTable.of(
            "gaps",
            f"Answers on which one strategy is quicker by {FAR} guesses or more",
            (_gap(lab, a, b, compare.gap(games[a], games[b])) for a, b in combinations(games, 2)),
        ),
        _overlap_table(lab, leader.tree.word),
    )


def _gap(lab: Lab, first: Spec, second: Spec, gap: compare.Gap) -> StudyRow:
    return {
        "first": str(first),
        "second": str(second),
        "first_quicker": len(gap.first),
        "second_quicker": len(gap.second),
        "such_as": " / ".join(" ".join(polite(lab.start.pool, words)[:2]) or "-" for words in gap),
    }


def _overlap_table(lab: Lab, opener: str) -> StudyTable:
    return StudyTable.of(
        "overlap",
        f"How far the one-step rankings agree on the guess after {opener.upper()}",
        (
            {
                "first": overlap.first,
                "second": overlap.second,
                "same_move_percent": percentage(overlap.same_move),
                f"top_{TOP}_shared_percent": percentage(overlap.shared),
            }
            for overlap in lab.one("Comparing rankings", compare.overlaps, opener)
        ),
    )


def filters_report(lab: Lab, spec: Spec, filters: Sequence[Filter]) -> Report:
    (plain,) = play_all(lab, [spec])
    opening = spec.opening or (plain.tree.word,)  # one opener for all, so that only filters differ
    specs = [replace(spec, opening=opening, filters=(*spec.filters, each)) for each in filters]
    found = lab.sweep("Playing filters", compare.filter_effect, specs)
    findings, rows = [summary(spec, plain)], list[StudyRow]()
    for each, (tree, effect) in zip(filters, found, strict=True):
        played, positions = replay(lab.start, tree), max(effect.positions, 1)
        cost, changed = played.mean - plain.mean, effect.changed / positions
        findings.append(
            f"From then on, `{each}` changes the move in {changed:.0%} of positions and "
            f"{'costs' if cost >= 0 else 'saves'} {abs(cost):.3f} guesses."
        )
        rows.append(
            {
                "filter": str(each),
                "positions": effect.positions,
                "changed_percent": percentage(changed),
                "unused_percent": percentage(effect.unused / positions),
                "mean": played.mean,
                "cost": cost,
                "lost": len(played.lost),
            }
        )
    return Report.of("filters", lab, findings, StudyTable.of("filters", "Each filter", rows))


def hindsight_report(lab: Lab, opener: str = "") -> Report:
    spec = Spec(opening=(opener,) if opener else ())
    best, greedy = play_all(lab, [spec, replace(spec, rule="entropy")])
    places = hindsight.places(lab, best)
    rows = [_places(name, places) for name in MEASURES] if places else []
    needed, most = bits_in(lab.start), log2(len(PATTERNS))
    bits = [hindsight.bits_by_row(played) for played in (best, greedy)]
    return Report.of(
        "hindsight",
        lab,
        [
            f"Best play after {best.tree.word.upper()} meets {counted(len(places), 'position')} "
            "with three words or more.",
            *(
                f"The first word by `{row['measure']}` is optimal in {row['first_percent']:.0f}% "
                f"of them; at worst the first optimal word is number {row['deepest']:,}."
                for row in rows
            ),
            f"The answer holds {needed:.2f} bits and no guess can give more than {most:.2f}, so "
            f"entropy alone bounds the mean at {needed / most:.2f} guesses. Best play takes "
            f"{best.mean:.2f}: its opener gives {bits[0][0]:.2f} bits, later rows have less left "
            "to learn, and a word that is known must still be played.",
        ],
        StudyTable.of("places", "Where each ranking puts the first optimal move", rows),
        StudyTable.of(
            "bits",
            "Bits gained in each row, on average over all games",
            (
                {"row": row, "optimal": ours, "entropy": theirs, "bound": most}
                for row, (ours, theirs) in enumerate(zip(*bits, strict=True), 1)
            ),
        ),
    )


def _places(measure: Strategy, places: Sequence[hindsight.Place]) -> StudyRow:
    found = [place.places[measure] for place in places]
    deepest = places[found.index(max(found))]
    return {
        "measure": measure,
        "first_percent": percentage(found.count(1) / len(found)),
        f"top_{TOP}_percent": percentage(sum(place <= TOP for place in found) / len(found)),
        "deepest": max(found),
        "after": deepest.game,
        "words_left": deepest.words,
    }
