"""How people tend to do from a position: an estimate, from simulated games.

Each simulated game has its own answer, and its player tries the other words that fit, as they come
to mind. Every row notes how the answer stood among them, and a fitted curve turns that into the
chance that a real player finds it there. scripts/fit/prospects.py fits the curve and checks it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..people.choices import appeal
from ..people.familiarity import Features
from ..position import Position
from ..rules import ROWS
from ..solving.advisor import Outlook
from ..table import score_all

# The log odds of finding the answer in a row, for each unit of a feature.
COEFFICIENTS = {
    "always": -1.378,
    "standing": 0.452,  # the answer's appeal against that of the other words that fit
    "openness": -0.311,  # how many those are
    "familiarity": -0.057,
    "row": 0.341,
    "hard": 2.834,  # those who choose hard mode are keener, so this is of them as much as of it
    "hard_row": -0.52,
    "hard_standing": 0.248,
}

_GAMES = 200
_VOCABULARY = 300  # the fitting words that come to mind most readily
_NO_IDEA = 2e-5  # the appeal of thinking of no word that fits: about that of a rare answer


@dataclass(frozen=True)
class Prospects:
    win_chance: float
    guesses: float  # further ones, on average, in the games that are won


def prospects(
    position: Position, best: Outlook, coefficients: Mapping[str, float] = COEFFICIENTS
) -> Prospects | None:
    """None where people's play is not modelled: before the first row, or on the user's lists.

    The curve knows nothing of what is possible, so it is held to what `best` play does.
    """
    if position.blank or position.over or position.pool.own or not len(position.candidates):
        return None
    wins = wins_by_row(simulate(position, _drawn_answers(position)), coefficients)
    chance, guesses = float(wins.sum()), float(wins @ np.arange(1, len(wins) + 1) / wins.sum())
    if (value := best.value).finished:
        in_wins = value.expected - (1 - value.win_chance) * (position.rows_left + 1)
        guesses = max(guesses, in_wins / value.win_chance)
    return Prospects(
        min(chance, best.safest.win_chance) if best.safest.finished else chance, guesses
    )


def _drawn_answers(position: Position) -> Ints:
    """An answer for each simulated game, each candidate as often as its weight asks."""
    marks = (np.arange(_GAMES) + 0.5) / _GAMES * position.weight
    return position.candidates[np.searchsorted(position.weights.cumsum(), marks)]


def wins_by_row(features: Features, coefficients: Mapping[str, float]) -> Floats:
    """The share of games won in each row left. Several positions may be stacked in front."""
    odds = np.exp(sum(coefficients[name] * values for name, values in features.items()))
    return (odds * np.cumprod(1 / (1 + odds), axis=-2)).mean(-1)


def simulate(position: Position, answers: Ints) -> Features:
    """What the player faces in each row left, as arrays of rows by games."""
    appeals, letters = appeal(position.pool), position.pool.letters
    words = position.fits[np.argsort(-appeals[position.fits], kind="stable")[:_VOCABULARY]]
    patterns = score_all(letters[:, words], letters[:, words]).T
    shown = score_all(letters[:, words], letters[:, answers])
    rivals = appeals[words] * (words != answers[:, None])  # games by words; 0 once ruled out
    dice, standing, openness = np.random.default_rng(0), list[Floats](), list[Floats]()
    for _ in range(position.rows_left):
        reach = rivals.cumsum(1)
        standing.append(np.log(appeals[answers] / (reach[:, -1] + _NO_IDEA)))
        openness.append(np.log1p((rivals > 0).sum(1)))
        played = (reach < reach[:, -1:] * dice.random((len(answers), 1))).sum(1, keepdims=True)
        rivals *= patterns[played[:, 0]] == np.take_along_axis(shown, played, axis=1)
    ones = np.ones((position.rows_left, len(answers)))
    rows, hard = ones.cumsum(0) + ROWS - position.rows_left, position.mode != "normal"
    return {
        "always": ones,
        "standing": np.array(standing),
        "openness": np.array(openness),
        "familiarity": ones * np.log(appeals[answers] / _NO_IDEA),
        "row": rows,
        "hard": ones * hard,
        "hard_row": rows * hard,
        "hard_standing": np.array(standing) * hard,
    }
