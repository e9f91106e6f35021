"""Corrects the model's chances by how often it was right about real players, and then says no more
than they bear out.

scripts/bench/openers.py fits the coefficients, and measures the result on players left out.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..lexicon import Pool
from .everyday import everyday, offensive, zipf
from .familiarity import Features
from .habits import FAMOUS_OPENERS
from .verdicts import FEWEST_DAYS, Habit

# The log odds that the top word, another word or no one word opened most of the days.
COEFFICIENTS = {
    "log_chance": 1.03,
    "log_chance_without_answers": -0.07,
    "top": -1.71,
    "top_without_answers": 0.99,
    "top_on_few_days": 6.31,
    "other": -1.48,
    "other_without_answers": 0.63,
    "other_on_few_days": 3.73,
}

# The chance of some habit below which none is named, and the same where under 60% of the days
# have an answer. They keep varied players from being given a habit over 2% of the time, on every
# line of the benchmark.
_NAMED = 0.955
_NAMED_ON_FEW_ANSWERS = 0.98
_NAMED_UNCORRECTED = 0.85  # with the user's own lists, whose players have not been measured
_NO_HABIT = 0.25  # the chance above which a habit is not denied on few answers
_ENOUGH_ANSWERS = 10
_RARE = 3.0  # on the Zipf scale; a word under it is obscure, unless it is everyday or famous
_OBSCURE = 0.8  # the chance that such a word needs to be named; under it, most were wrong
_FAINT = 0.001
_NEVER = 1e-9


def outcomes(habit: Habit) -> Floats:
    """The chances of the top word, of any other, and of no habit."""
    top = habit.chances.max()
    return np.maximum([top, habit.chances.sum() - top, habit.no_habit], _NEVER)


def outcome_features(habit: Habit) -> Features:
    logs, (top, other, _) = np.log(outcomes(habit)), np.eye(3)
    unknown, few = 1 - habit.known / habit.days, 1 / habit.days
    return {
        "log_chance": logs,
        "log_chance_without_answers": logs * unknown,
        "top": top,
        "top_without_answers": top * unknown,
        "top_on_few_days": top * few,
        "other": other,
        "other_without_answers": other * unknown,
        "other_on_few_days": other * few,
    }


def calibrated(habit: Habit, coefficients: Mapping[str, float] = COEFFICIENTS) -> Habit:
    """With its chances corrected, and its verdict withdrawn unless they bear it out."""
    if habit.days >= FEWEST_DAYS and habit.verdict != "rotates":  # a rotation has no one word
        features = outcome_features(habit)
        odds = np.exp(np.sum([coefficients[name] * features[name] for name in features], axis=0))
        top, other, _ = odds / odds.sum()
        chances = np.minimum(habit.chances * other / outcomes(habit)[1], 0.999 * top)
        chances[habit.chances.argmax()] = top
        habit = replace(habit, chances=chances)
    return borne_out(habit, _NAMED_ON_FEW_ANSWERS if habit.known < 0.6 * habit.days else _NAMED)


def borne_out(habit: Habit, least: float = _NAMED_UNCORRECTED) -> Habit:
    """With its verdict withdrawn if that is unsure. A habit needs the chance `least`."""
    if habit.verdict == "no_habit":
        unsure = habit.known < _ENOUGH_ANSWERS and habit.chances.sum() > _NO_HABIT
    else:
        unsure = habit.chances.sum() < least
    return Habit("too_few_days", habit.chances, habit.days, habit.known) if unsure else habit


def named_openers(pool: Pool, habit: Habit, most: int) -> dict[str, float]:
    """The likeliest words and their chances. None is offensive, or obscure and only a guess."""
    sure = habit.chances * max(len(habit.words), 1) >= _OBSCURE
    named = everyday(pool) | (zipf(pool) >= _RARE) | sure
    named[[pool.index[word] for word in FAMOUS_OPENERS if word in pool]] = True
    chances = habit.chances * named * ~offensive(pool)
    ranked: list[int] = np.argsort(-chances, kind="stable")[:most].tolist()
    return {pool.guesses[i]: chances.item(i) for i in ranked if chances[i] >= _FAINT}
