"""What makes an answer hard for people, in words."""

from collections.abc import Sequence

from ...engine.lab.setup import Setup
from ...engine.lab.sweep import Lab, batches
from ...engine.lexicon import Pool
from ...engine.people.hard_words import COEFFICIENTS, Cause, Difficulty, census
from ...engine.rules import ORDINALS
from ...wording import counted
from .report import Record, Report, Table, named

_NOTABLE = 0.15  # guesses; about the hardest third of the answers
_EXAMPLES = 5
_BATCH = 50  # words a job; each takes a few hundredths of a second


def why_hard(word: str, pool: Pool) -> list[str]:
    """A line for a review, if the answer was harder than most."""
    difficulty = census(pool).difficulty(word)
    return [explained(difficulty)] if difficulty.extra >= _NOTABLE and difficulty.causes else []


def explained(difficulty: Difficulty) -> str:
    word, extra = difficulty.word.upper(), difficulty.extra
    reasons = "; ".join(_reason(difficulty, cause) for cause in difficulty.causes)
    if abs(extra) < _NOTABLE:
        return f"{word} is about as hard as the average answer (an estimate)."
    return (
        f"{word} takes people about {abs(extra):.1f} guesses {'more' if extra > 0 else 'fewer'} "
        f"than the average answer (an estimate){f': {reasons}' if reasons and extra > 0 else ''}."
    )


def _reason(difficulty: Difficulty, cause: Cause) -> str:
    word, (template, others) = difficulty.word.upper(), difficulty.family
    place = difficulty.rarest_place
    repeated = " and ".join(dict.fromkeys(c for c in word if word.count(c) > 1))
    return {
        "repeated_letters": f"it repeats {repeated}",
        "rare_pairs": f"its letter pairs, such as {difficulty.rarest_pair.upper()}, are rare",
        "rare_places": f"{word[place]} seldom comes {ORDINALS[place]}",
        "unfamiliar": "it is a less familiar word",
        "family": f"it shares {template.upper()} with {counted(others, 'other answer')}",
    }[cause]


def difficulty_row(difficulty: Difficulty) -> Record:
    parts = {cause: round(part, 2) for cause, part in difficulty.parts.items()}
    return {"word": difficulty.word, "extra": round(difficulty.extra, 2), **parts}


def _difficulties(setup: Setup, words: tuple[str, ...]) -> list[Difficulty]:
    return [*map(census(setup.start.pool).difficulty, words)]


def hard_words_report(lab: Lab, words: Sequence[str] = ()) -> Report:
    jobs = batches(words or census(lab.start.pool).words, _BATCH)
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
        map(explained, ranked) if words else general,
        Table.of("words", "Estimated guesses beyond the average", map(difficulty_row, ranked)),
    )
