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
from ..table import score_all

# The log odds of finding the answer in a row, for each unit of a feature.
COEFFICIENTS = {
    "always": -1.636,
    "standing": 0.76,
    "familiarity": -0.184,
    "hard": 2.222,
    "hard_row": -0.352,
    "row": 0.343,
    "last_row": -0.069,
}

_GAMES = 200
_VOCABULARY = 300  # the fitting words that come to mind most readily
_NO_IDEA = 2e-5  # the appeal of thinking of no word that fits: about that of a rare answer


@dataclass(frozen=True)
class Prospects:
    win_chance: float
    guesses: float  # further ones, on average, in the games that are won


def prospects(
    position: Position, coefficients: Mapping[str, float] = COEFFICIENTS
) -> Prospects | None:
    """None where people's play is not modelled: before the first row, or on the user's lists."""
    if position.blank or position.over or position.pool.own or not len(position.candidates):
        return None
    wins = wins_by_row(simulate(position, _drawn_answers(position)), coefficients)
    return Prospects(float(wins.sum()), float(wins @ np.arange(1, len(wins) + 1) / wins.sum()))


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
    dice, standing = np.random.default_rng(0), list[Floats]()
    for _ in range(position.rows_left):
        reach = rivals.cumsum(1)
        standing.append(np.log(appeals[answers] / (reach[:, -1] + _NO_IDEA)))
        played = (reach < reach[:, -1:] * dice.random((len(answers), 1))).sum(1, keepdims=True)
        rivals *= patterns[played[:, 0]] == np.take_along_axis(shown, played, axis=1)
    ones = np.ones((position.rows_left, len(answers)))
    rows = ones.cumsum(0) + ROWS - position.rows_left
    return {
        "always": ones,
        "standing": np.array(standing),
        "familiarity": ones * np.log(appeals[answers] / _NO_IDEA),
        "hard": ones * (position.mode != "normal"),
        "hard_row": rows * (position.mode != "normal"),
        "row": rows,
        "last_row": ones * (rows == ROWS),
    }
