"""What makes an answer hard for people, in words."""

from collections.abc import Sequence

from ...engine.facts import Fact
from ...engine.lab.setup import Setup
from ...engine.lab.sweep import Lab, batches
from ...engine.lexicon import Pool
from ...engine.people.hard_words import COEFFICIENTS, NOTABLE, Difficulty, census
from .report import Report, StudyRow, StudyTable, named, polite

_EXAMPLES = 5
_BATCH = 50  # words a job; each takes a few hundredths of a second


def why_hard(word: str, pool: Pool) -> list[Fact]:
    """A line for a review, if the answer was harder than most."""
    difficulty = census(pool).difficulty(word)
    return [difficulty.fact] if difficulty.extra >= NOTABLE and difficulty.causes else []


def difficulty_row(difficulty: Difficulty) -> StudyRow:
    parts = {cause: round(part, 2) for cause, part in difficulty.parts.items()}
    return {"word": difficulty.word, "extra": round(difficulty.extra, 2), **parts}


def _difficulties(setup: Setup, words: tuple[str, ...]) -> list[Difficulty]:
    return [*map(census(setup.start.pool).difficulty, words)]


def hard_words_report(lab: Lab, words: Sequence[str] = ()) -> Report:
    jobs = batches(words or polite(lab.start.pool, census(lab.start.pool).words), _BATCH)
    found = lab.sweep("Simulating crowds", _difficulties, jobs)
    ranked = sorted((each for batch in found for each in batch), key=lambda each: -each.extra)
    hardest, easiest = ([d.word for d in part[:_EXAMPLES]] for part in (ranked, ranked[::-1]))
    general = [
        f"In real games, each repeated letter adds {COEFFICIENTS['repeated_letters']} guesses, "
        f"letter pairs half as common add {COEFFICIENTS['rare_pairs']}, and a family twice as "
        f"large adds {COEFFICIENTS['family']}.",
        f"Letters in places half as common add only {COEFFICIENTS['rare_places']}. An unfamiliar "
        f"word adds {COEFFICIENTS['unfamiliar']}, but too few games had one to be sure of that.",
        f"The hardest answers for people are estimated to be {named(hardest)}, and the easiest "
        f"{named(easiest)}.",
    ]
    return Report.of(
        "hard-words",
        lab,
        (str(each.fact) for each in ranked) if words else general,
        StudyTable.of("words", "Estimated guesses beyond the average", map(difficulty_row, ranked)),
    )
