"""Reports on openers and on fixed openings of several words."""

from collections.abc import Sequence

from ...engine.lab import fixed, openers
from ...engine.lab.fixed import Attempt, Opening
from ...engine.lab.openers import Rankings
from ...engine.lab.play import check_opening
from ...engine.lab.sweep import Lab
from ...engine.position import Position
from ...engine.solving import book
from ...engine.solving.strategies import MEASURES
from ...engine.values import Goal, Totals
from ...wording import counted
from .report import Report, StudyRow, StudyTable, named, percentage


def openers_report(lab: Lab, words: Sequence[str], top: int, goal: Goal, prove: bool) -> Report:
    start, asked = lab.start, openers.values(lab, words, goal)
    leaders, ranked = openers.best_openers(lab, top, goal, prove), openers.rankings(lab.start.pool)
    valued = sorted({*leaders, *asked}, key=lambda opener: (opener.rating(goal), opener.word))
    best, guesses = valued[0], start.pool.guesses
    par = book.look_up(start, goal)
    proven = prove or (par and par.exact and par.totals(start.weight)[:3] == best[:3])
    firsts = (f"{guesses[int(ranked.orders[name][0])].upper()} by `{name}`" for name in MEASURES)
    return Report.of(
        "openers",
        lab,
        [
            f"{best.word.upper()} takes {best.guesses / start.weight:.4f} guesses with best play "
            f"(goal `{goal}`, total {best.guesses:,}, "
            f"{'some' if best.losses else 'no'} games lost).",
            f"It is proven that none of the {len(guesses):,} accepted words does better."
            if proven
            else "It is the best of the openers that were solved; the others were not searched.",
            *(
                f"{opener.word.upper()} costs {(opener.guesses - best.guesses) / start.weight:.3f} "
                "guesses more."
                for opener in asked
                if opener != best
            ),
            f"Looking one step ahead, the best are {', '.join(firsts)}.",
        ],
        StudyTable.of(
            "exact",
            "Openers with best play afterwards, and their places by each one-step measure",
            (_exact(start, opener, ranked) for opener in valued),
        ),
        StudyTable.of(
            "one_step",
            "Every opener, by bits",
            (_one_step(guesses[i], i, ranked) for i in map(int, ranked.orders["entropy"])),
        ),
    )


def _exact(start: Position, opener: Totals, ranked: Rankings) -> StudyRow:
    index = start.pool.index[opener.word]
    return {
        "word": opener.word,
        "mean": opener.guesses / start.weight,
        "total": opener.guesses,
        "lost_percent": percentage(opener.losses / start.weight),
        **{f"by_{name}": ranked.place(name, index) for name in MEASURES},
    }


def _one_step(word: str, index: int, ranked: Rankings) -> StudyRow:
    made = ranked.made
    return {
        "word": word,
        "bits": float(made.bits[index]),
        "groups": int(made.groups[index]),
        "expected_left": round(float(made.expected_left[index]), 1),
        "largest": int(made.largest[index]),
    }


def opening_findings(start: Position, opening: Opening) -> list[str]:
    left = f"{opening.identified:,} of the {len(start.candidates):,} answers are certain"
    if opening.leftovers:
        left += f"; the largest group left holds {len(opening.leftovers[0].words):,}"
    play = "The safest play" if opening.exact else "The safest play found"
    if opening.win_chance < 1:
        verdict = f"{play} then wins {opening.win_chance:.2%} of games"
    elif opening.any_accepted_wins:
        verdict = f"A win is guaranteed even by playing any accepted word that fits. {play} wins"
    elif opening.any_likely_wins:
        verdict = f"A win is guaranteed by playing any likely word that fits. {play} wins"
    else:
        verdict = f"Just playing words that fit can lose. {play} always wins"
    return [
        f"After {named(opening.words)}, {left}.",
        f"{verdict}, in {opening.mean:.3f} guesses on average.",
        ""
        if start.mode == "normal" or len(opening.words) == 1
        else f"The opening stops at the first word that {start.mode} mode forbids.",
    ]


def opening_row(opening: Opening) -> StudyRow:
    return {
        "words": " ".join(opening.words),
        "certain": opening.identified,
        "largest": len(opening.leftovers[0].words) if opening.leftovers else 1,
        "expected_left": round(opening.expected_left, 3),
        "mean": opening.mean,
        "win_percent": percentage(opening.win_chance),
        "any_fit_wins": opening.any_likely_wins,
    }


def opening_report(lab: Lab, words: tuple[str, ...]) -> Report:
    check_opening(lab.start, words)
    opening = lab.one("Solving what is left", fixed.examined, words)
    return Report.of(
        "opening",
        lab,
        opening_findings(lab.start, opening),
        StudyTable.of("opening", "The opening", [opening_row(opening)]),
        StudyTable.of(
            "left",
            "The groups left",
            (
                {
                    "size": len(left.words),
                    "win_percent": percentage(left.by_best_play),
                    "any_likely_wins": left.by_any_likely,
                    "any_accepted_wins": left.by_any_accepted,
                    "words": " ".join(left.words),
                }
                for left in opening.leftovers
            ),
        ),
    )


def sets_report(lab: Lab, sizes: Sequence[int], tries: int, steps: int) -> Report:
    """The search among all words starts from the best everyday set, so it never does worse."""
    asked = [(size, everyday) for everyday in (True, False) for size in sizes]
    sets = [_everyday_set(lab, size, tries, steps) for size in sizes]
    attempts = [Attempt(len(words), steps, 0, start=words) for words in sets]
    sets += [each.words for each in lab.sweep("Trying rarer words", fixed.search_set, attempts)]
    found = lab.sweep("Solving what is left", fixed.examined, sets)
    return Report.of(
        "sets",
        lab,
        [
            f"The best set of {counted(size, 'everyday word' if everyday else 'word')} found, "
            f"{named(opening.words)}, makes {opening.identified / len(lab.start.candidates):.1%} "
            f"of the answers certain and leads to a game of {opening.mean:.2f} guesses."
            for (size, everyday), opening in zip(asked, found, strict=True)
        ],
        StudyTable.of(
            "sets", "The sets that leave fewest words, everyday ones first", map(opening_row, found)
        ),
    )


def _everyday_set(lab: Lab, size: int, tries: int, steps: int) -> tuple[str, ...]:
    attempts = [Attempt(size, steps, seed, everyday=True) for seed in range(tries)]
    return min(lab.sweep(f"Searching sets of {size}", fixed.search_set, attempts)).words
