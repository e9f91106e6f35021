"""Who scores best, allowing for the days that each one played, and for luck.

A score is taken as the player's own level, plus the day's difficulty, plus noise.
scripts/bench/league.py measures the constants and the results.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from .. import overtime
from ..arrays import Floats, Ints
from ..history import History
from ..lexicon import Pool
from ..rules import ROWS
from .crowd import extra_guesses
from .shares import Scores

# The shares of each score among the best tenth of 161 keen players. They average 3.5, as best play
# does, but with more 2s. A little is added for the wins in one and the losses that they never had.
STRONG = (0.002, 0.134, 0.408, 0.333, 0.099, 0.022, 0.002)
LEAST_SURPRISE = 1e-6  # the model says nothing worth reading below this
FEWEST_GAMES = 5  # to be called the best
_REGULAR_GAMES = 10  # make anyone a regular; so do a third as many as the keenest player has

# Standard deviations, in guesses.
_NOISE = 0.95  # of one game about its player's level on that day
_DAYS = 0.42  # of a day's difficulty
_CROWD_ERROR = 0.25  # of what is left of that once the crowd is simulated
_LEVELS = 0.6  # of players' levels; it only keeps one who plays alone from explaining nothing

_NOISE_GAMES = 20  # how many games' worth of trust `_NOISE` has, against a league's own spread
_CONFIDENCE = 1.96  # standard errors in a margin, for 19 times in 20
_SIMULATED_DAYS = 14  # the latest; over more, the days' difficulties even out
_ROUNDS = 60


@dataclass(frozen=True)
class Rank:
    name: str
    games: int
    regular: bool  # and not a visitor, whose few games could put them anywhere
    average: float
    adjusted: float  # had they played on days as hard as the whole league's
    margin: float  # either side of `adjusted`
    surprise: float  # the chance that strong, honest play does as well or better


def difficulties(pool: Pool, answers: History) -> dict[int, float]:
    """The guesses that the latest of these puzzles cost the crowd, beyond an average day's."""
    extra = {day: extra_guesses(pool, answers[day]) for day in sorted(answers)[-_SIMULATED_DAYS:]}
    return {day: guesses for day, guesses in extra.items() if guesses is not None}


def standings(
    players: Mapping[str, Scores],
    difficulty: Mapping[int, float],
    strong: Sequence[float] = STRONG,
) -> list[Rank]:
    """Best first, and visitors last. `difficulty` is what is known of some days beforehand."""
    games = np.array([len(scores) for scores in players.values()])
    who = np.repeat(np.arange(len(players)), games)
    score = np.array([score for scores in players.values() for score in scores.values()])
    puzzles, day = np.unique([day for own in players.values() for day in own], return_inverse=True)
    known = np.isin(puzzles, list(difficulty))
    trust = (_NOISE / np.where(known, _CROWD_ERROR, _DAYS)) ** 2  # in games' worth
    prior = trust * np.array([difficulty.get(puzzle, 0) for puzzle in puzzles.tolist()])
    turnout = np.bincount(day)
    beyond = score - _levels(who, day, score, prior, trust + turnout)[who]
    totals = prior + np.bincount(day, beyond)
    effects, variances = totals / (trust + turnout), 1 / (trust + turnout)
    by_others = (totals[day] - beyond) / (trust + turnout - 1)[day]
    freedom = len(score) - len(players) - (turnout * variances).sum()
    squares = ((beyond - effects[day]) ** 2).sum() + _NOISE_GAMES * _NOISE**2
    noise = math.sqrt(squares / (max(freedom, 0) + _NOISE_GAMES))

    table: list[Rank] = []
    for name, own in zip(players, np.split(np.arange(len(score)), games.cumsum()), strict=False):
        overtime.check()
        excess = np.bincount(day[own], minlength=len(puzzles)) / len(own) - turnout / len(score)
        average = float(score[own].mean())
        margin = _CONFIDENCE * noise * math.sqrt(1 / len(own) + excess**2 @ variances)
        chance = _surprise(int(score[own].sum()), by_others[own], np.array(strong))
        regular = bool(len(own) >= min(games.max() / 3, _REGULAR_GAMES))
        adjusted = average - float(excess @ effects)
        table.append(Rank(name, len(own), regular, average, adjusted, margin, chance))
    return sorted(table, key=lambda r: (not r.regular, round(r.adjusted, 9), -r.games, r.name))


def _levels(who: Ints, day: Ints, score: Ints, prior: Floats, weights: Floats) -> Floats:
    """Each player's level, fitted in turn with each day's difficulty."""
    effects, games = prior / weights, np.bincount(who) + (_NOISE / _LEVELS) ** 2
    levels = np.zeros(len(games))
    for _ in range(_ROUNDS):
        plain = score - effects[day]
        levels = plain.mean() + np.bincount(who, plain - plain.mean()) / games
        effects = (prior + np.bincount(day, score - levels[who])) / weights
    return levels


def _surprise(total: int, effects: Floats, strong: Floats) -> float:
    """The chance of `total` guesses or fewer, on days that move the average by `effects`."""
    scores = np.arange(1, ROWS + 2)
    variance = strong @ scores**2 - (strong @ scores) ** 2
    days = strong * np.exp(np.outer(effects / variance, scores))
    extra = reduce(np.convolve, days / days.sum(1, keepdims=True))  # guesses past one a game
    return float(np.clip(extra[: total - len(days) + 1].sum(), LEAST_SURPRISE, 1))


def leader(table: Sequence[Rank]) -> Rank | None:
    """The first, if luck cannot explain their lead over any other regular."""
    first, *others = (one for one in table if one.regular)
    clear = all(o.adjusted - first.adjusted > math.hypot(o.margin, first.margin) for o in others)
    return first if others and clear and first.games >= FEWEST_GAMES else None
