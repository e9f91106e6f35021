"""Fit what makes an answer hard to real games, and test it on answers left out of the fit."""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from wordle_coach.engine.arrays import Floats
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.people.hard_words import COEFFICIENTS, census

from scripts.samples.real_games import FOLDS, games_by_player

RESAMPLES = 200
WELL_PLAYED = 5  # games, from which an answer's own mean is worth comparing with


class Games(NamedTuple):
    """Features and guesses, each less its player's mean, since players differ more than words."""

    answers: list[str]
    features: Floats
    guesses: Floats


def load(data: Path) -> Games:
    counted = census(Lexicon().pool("today"))
    answers: list[str] = []
    blocks: list[Floats] = []
    for games in games_by_player(data).values():
        if len(games) > 1:
            features = counted.features([game.answer for game in games])
            block = np.column_stack([features, [game.score for game in games]])
            blocks.append(block - block.mean(0))
            answers += [game.answer for game in games]
    table = np.concatenate(blocks)
    return Games(answers, table[:, :-1], table[:, -1])


def fit(games: Games, weights: Floats) -> Floats:
    root = np.sqrt(weights)
    return np.linalg.lstsq(games.features * root[:, None], games.guesses * root)[0].astype(float)


def held_out(games: Games) -> Floats:
    """Each game's prediction by a fit that never saw its answer."""
    folds = np.unique(games.answers, return_inverse=True)[1] % FOLDS
    fits = np.array([fit(games, (folds != fold) * 1.0) for fold in range(FOLDS)])
    return (games.features * fits[folds]).sum(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds games.jsonl")
    games = load(parser.parse_args().data)
    _, answer, plays = np.unique(games.answers, return_inverse=True, return_counts=True)
    print(f"{len(answer):,} games, {len(plays):,} answers")

    draws = np.random.default_rng(0).poisson(1.0, (RESAMPLES, len(plays)))  # whole answers
    errors = np.std([fit(games, draw[answer] * 1.0) for draw in draws], axis=0)
    fitted = fit(games, np.ones(len(answer)))
    for cause, value, error in zip(COEFFICIENTS, fitted, errors, strict=True):
        print(f"{cause:18}{value:6.2f} +- {error:.2f}")

    predicted = held_out(games)
    print(f"Held out, by game: r = {np.corrcoef(predicted, games.guesses)[0, 1]:.2f}")
    often = plays >= WELL_PLAYED
    means = [(np.bincount(answer, x) / plays)[often] for x in (predicted, games.guesses)]
    print(f"By answer, for the {often.sum()} played {WELL_PLAYED} times or more:", end=" ")
    print(f"r = {np.corrcoef(means[0], means[1])[0, 1]:.2f}")
    fifths = np.array_split(games.guesses[np.argsort(predicted)], 5)
    print("Extra guesses, easiest fifth first:", *(f"{part.mean():+.2f}" for part in fifths))


if __name__ == "__main__":
    main()
