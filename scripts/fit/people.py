"""Fit the coefficients of engine/people/choices.py and colours.py, and measure the first on
players left out.

python -m scripts.fit.people DATA_FOLDER
"""

import argparse
import csv
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from wordle_coach.engine.arrays import Floats
from wordle_coach.engine.lexicon import Lexicon, Pool
from wordle_coach.engine.people.choices import (
    PLAY_COEFFICIENTS,
    POPULAR_OPENERS,
    opener_features,
    play_chances,
    play_features,
)
from wordle_coach.engine.people.colours import colours, step_features
from wordle_coach.engine.people.friends import FINDING_WORDS
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import CODES

from scripts.samples.real_games import FOLDS, GAMES_A_PLAYER, RealGame, games_by_player

RIVALS = 63  # words drawn to stand for all those that were not played
RIDGE = 0.5
NEWTON_STEPS = 20


class Choices(NamedTuple):
    """Picks among words. `offsets` are the logs of how many words each one stands for."""

    features: Floats  # picks by words by features
    offsets: Floats
    picked: Floats  # picks by features


def fit(choices: Choices, ridge: float = RIDGE) -> Floats:
    """Maximum likelihood by Newton's method, with a step limit that keeps early ones sane."""
    features, size = choices.features, choices.features.shape[-1]
    weights = np.zeros(size)
    for _ in range(NEWTON_STEPS):
        scores = features @ weights + choices.offsets
        chances = np.exp(scores - scores.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        means = (chances[:, None] @ features)[:, 0]
        weighed = (features * np.sqrt(chances)[..., None]).reshape(-1, size)
        curve = weighed.T @ weighed - means.T @ means + ridge * np.eye(size)
        slope = (choices.picked - means).sum(0) - ridge * weights
        step = np.linalg.solve(np.asarray(curve, np.float64), np.asarray(slope, np.float64))
        weights[:] += step / max(1, np.abs(step).max() / 2)
        if np.abs(step).max() < 0.01:
            break
    return weights


def fit_openers(pool: Pool, folder: Path) -> dict[str, float]:
    with (folder / "openers.csv").open(encoding="utf-8", newline="") as file:
        counted = {row["word"]: float(row["normal"]) for row in csv.DictReader(file)}
    rest = np.array([word not in POPULAR_OPENERS for word in pool.guesses])
    shares = np.array([counted.get(word, 0) for word in pool.guesses])[rest]
    named = opener_features(pool)
    features = np.column_stack(list(named.values()))[None, rest]
    choices = Choices(features, np.zeros((1, len(shares))), shares @ features / shares.sum())
    return dict(zip(named, fit(choices, 1e-6).round(2).tolist(), strict=True))


def turns(pool: Pool, games: list[RealGame]) -> Iterator[tuple[Position, int]]:
    """Each position after the first row, with the word played, if the mode allows it."""
    for game in games[:GAMES_A_PLAYER]:
        position = Position.start(pool, "hard" if game.hard else "normal")
        for row in game.rows:
            if position.rows and position.allows(row.word):
                yield position, pool.index[row.word]
            position = position.after(row)


def sampled(position: Position, word: int, random: np.random.Generator) -> tuple[Floats, Floats]:
    """Features and offsets of the word played, then of rivals drawn mostly from the likelier."""
    named = play_features(position)
    features = np.array(list(named.values()))
    picked = int(np.searchsorted(position.allowed, word))
    odds = np.exp(0.7 * np.array([PLAY_COEFFICIENTS.get(name, 0) for name in named]) @ features)
    odds[picked] = 1e-12
    chances = odds / odds.sum()
    drawn = np.searchsorted(chances.cumsum(), (np.arange(RIVALS) + random.random()) / RIVALS)
    offsets = np.where(drawn == picked, -np.inf, -np.log(RIVALS * chances[drawn]))
    return features[:, np.append(picked, drawn)].T, np.append(0, offsets)


def fit_steps(pool: Pool, players: list[list[RealGame]]) -> dict[str, float]:
    """From every other game, which is plenty for so few coefficients."""
    tables, both = colours(pool, FINDING_WORDS, (), ()), (False, True)
    named = {(second, hard): step_features(second, hard) for second in both for hard in both}
    features = {kind: np.stack(list(own.values()), -1) for kind, own in named.items()}
    games = [
        game for own in players for game in own[:GAMES_A_PLAYER:2] if game.answer in tables.place
    ]
    steps = [
        (features[row == 0, game.hard][CODES[last.pattern]], game.answer, CODES[then.pattern])
        for game in games
        for row, (last, then) in enumerate(pairwise(game.rows))
    ]
    choices = Choices(
        np.array([rivals for rivals, _, _ in steps]),
        np.log([tables.later[:, tables.place[answer]] for _, answer, _ in steps], dtype=float),
        np.array([rivals[code] for rivals, _, code in steps]),
    )
    return dict(zip(named[True, True], fit(choices).round(2).tolist(), strict=True))


def surprise(position: Position, word: int, coefficients: dict[str, float]) -> list[float]:
    """Bits and rank of the word played, by the model and by a baseline: any word that fits."""
    baseline = np.zeros(len(position.pool.guesses))
    baseline[position.allowed] = 0.2 / len(position.allowed)
    baseline[position.candidates] += 0.8 * position.weights / position.weight
    figures: list[float] = []
    for chances in play_chances(position, coefficients), baseline:
        ahead, level = (chances > chances[word]).sum(), (chances == chances[word]).sum()
        in_top = [float(np.clip((top - ahead) / level, 0, 1)) for top in (1, 5)]
        figures += [-np.log2(chances[word]), *in_top]
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    pool, random = Lexicon().pool(), np.random.default_rng(0)
    print("OPENER_COEFFICIENTS =", fit_openers(pool, folder), flush=True)

    players = list(games_by_player(folder).values())
    print("STEP_COEFFICIENTS =", fit_steps(pool, players), flush=True)
    drawn = [[sampled(*turn, random) for turn in turns(pool, games)] for games in players]
    names = list(play_features(Position.start(pool)))

    def fitted(without: int | None) -> dict[str, float]:
        kept = [turn for i, own in enumerate(drawn) if i % FOLDS != without for turn in own]
        features, offsets = (np.array(part) for part in zip(*kept, strict=True))
        weights = fit(Choices(features, offsets, features[:, 0]))
        return dict(zip(names, weights.round(2).tolist(), strict=True))

    print("PLAY_COEFFICIENTS =", fitted(None), flush=True)
    figures: list[list[float]] = []
    for fold in range(FOLDS):
        coefficients = fitted(fold)
        for games in players[fold::FOLDS]:
            figures += [surprise(*turn, coefficients) for turn in turns(pool, games)]
    print(f"{len(figures)} rows of {len(players)} players, each scored by a fit without them")
    means = np.mean(figures, axis=0).reshape(2, -1)
    for name, (bits, first, five) in zip(("model", "baseline"), means, strict=True):
        print(f"{name}: {bits:.2f} bits a row, top word {first:.1%}, top five {five:.1%}")


if __name__ == "__main__":
    main()
