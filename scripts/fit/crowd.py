"""Fit the curve of engine/people/crowd.py to real results, and measure it on days left out.

python -m scripts.fit.crowd DATA_FOLDER
"""

import argparse
import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from wordle_coach.engine.arrays import Floats
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.people.crowd import distribution, first_row, in_mode, simulate
from wordle_coach.engine.people.familiarity import Features
from wordle_coach.engine.people.hard_words import census
from wordle_coach.engine.rules import ROWS, Mode

from scripts.samples.real_games import FOLDS

MODES: tuple[Mode, ...] = ("normal", "hard")
SCORES = np.arange(1, ROWS + 2)
STEPS = 8


class Day(NamedTuple):
    answer: str
    mode: Mode
    real: Floats  # the share of players with each score
    features: Features

    def predicted(self, weights: Floats) -> tuple[Floats, Floats]:
        """The shares, and their slopes by each weight."""
        features = np.stack(np.broadcast_arrays(*self.features.values()), axis=-1)
        chances, first = 1 / (1 + np.exp(-features @ weights)), first_row(self.answer, self.mode)
        going = (1 - first) * np.cumprod(1 - chances, axis=0) / chances.shape[1]
        slopes = (going[:, None] * np.tri(ROWS - 1)[..., None] * chances).reshape(ROWS - 1, -1)
        slopes = np.pad(slopes @ features.reshape(-1, len(weights)), ((2, 1), (0, 0)))
        return distribution(first, chances), np.diff(slopes, axis=0)


def load(folder: Path, every: int = 1) -> list[Day]:
    with (folder / "crowd.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    answers = list(dict.fromkeys(row["answer"] for row in rows))[::every]
    simulated = {answer: simulate(answer) for answer in answers}
    days: list[Day] = []
    for row in (row for row in rows if row["answer"] in simulated):
        counts = np.array([*(row[f"won_{n}"] for n in range(1, ROWS + 1)), row["lost"]], float)
        mode = MODES[row["mode"] == "hard"]
        features = in_mode(simulated[row["answer"]], mode)
        days.append(Day(row["answer"], mode, counts / counts.sum(), features))
    return days


def fit(days: list[Day], weights: Floats) -> Floats:
    """Maximum likelihood by Fisher scoring, with every day counted alike."""
    real = np.concatenate([day.real for day in days])
    for _ in range(STEPS):
        parts = zip(*(day.predicted(weights) for day in days), strict=True)
        shares, slopes = (np.concatenate(part) for part in parts)
        step = np.linalg.solve((slopes.T / shares) @ slopes, slopes.T @ (real / shares))
        weights = weights + step
        if np.abs(step).max() < 0.02:
            break
    return weights


def report(name: str, predicted: Floats, real: Floats) -> None:
    r, error = np.corrcoef(predicted, real)[0, 1], np.abs(predicted - real)
    print(f"  {name}: r {r:.3f}, mean error {error.mean():.3f}, ", end="")
    print(f"nine in ten within {np.quantile(error, 0.9):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    days = load(parser.parse_args().folder)
    weights = fit(days, np.zeros(len(days[0].features)))
    print("COEFFICIENTS =", dict(zip(days[0].features, weights.round(3).tolist(), strict=True)))
    order = list(dict.fromkeys(day.answer for day in days))
    fold = {answer: i * FOLDS // len(order) for i, answer in enumerate(order)}  # runs of days
    fits = [fit([d for d in days if fold[d.answer] != out], weights) for out in range(FOLDS)]
    counted = census(Lexicon().pool())
    for mode in MODES:
        own = [day for day in days if day.mode == mode]
        real = np.array([day.real for day in own])
        shares = np.array([day.predicted(fits[fold[day.answer]])[0] for day in own])
        means = real @ SCORES
        print(f"{mode}: {len(own)} days, average {means.mean():.2f}, each by a fit without it")
        report("the crowd", shares @ SCORES, means)
        extra = np.array([sum(counted.causes(day.answer).values()) for day in own])
        report("the causes alone", extra - extra.mean() + means.mean(), means)
        misses = 100 * np.abs((shares - real).cumsum(1) - (shares - real) / 2)
        print(f"  a player's percentile is out by {(misses * real).sum(1).mean():.1f} on average")


if __name__ == "__main__":
    main()
