"""Fit the curve of engine/coaching/prospects.py, and check it on players and days left out.

python -m scripts.fit.prospects DATA_FOLDER

People hardly ever post a lost game. So their games say only how long a win takes, and the crowd's
daily counts say how often a game is lost.
"""

import argparse
import csv
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from wordle_coach.engine.arrays import Floats
from wordle_coach.engine.coaching.prospects import COEFFICIENTS, prospects, simulate, wins_by_row
from wordle_coach.engine.lexicon import Lexicon, Pool
from wordle_coach.engine.people.choices import opener_chances
from wordle_coach.engine.people.familiarity import Features
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import ROWS, Row, score
from wordle_coach.engine.values import Budget
from wordle_coach.server.home import open_coach

from scripts.samples.real_games import GAMES_A_PLAYER, RealGame, games_by_player

TRIES = 8  # simulated games for each real position, and openers for each day
GAMES_A_DAY = 20  # real games that a day's rate of losses counts as
TRAP = 6  # likely words, the answer among them, that differ in just one place


class Day(NamedTuple):
    hard: bool
    trap: bool
    lost: float
    features: Features


def positions(pool: Pool, game: RealGame) -> list[Position]:
    """After each row but the last."""
    start = Position.start(pool, "hard" if game.hard else "normal")
    return list(accumulate(game.rows[:-1], Position.after, initial=start))[1:]


def days(pool: Pool, folder: Path) -> Iterator[Day]:
    dice, openers = np.random.default_rng(0), opener_chances(pool)
    with (folder / "crowd.csv").open(encoding="utf-8", newline="") as file:
        for day in csv.DictReader(file):
            answer, hard = day["answer"], day["mode"] == "hard"
            start = Position.start(pool, "hard" if hard else "normal")
            words = pool.words(dice.choice(len(openers), TRIES, p=openers))
            after = (start.after(Row(word, score(word, answer))) for word in words)
            games = [simulate(each, np.array([pool.index[answer]])) for each in after]
            features = {name: np.hstack([game[name] for game in games]) for name in COEFFICIENTS}
            unlike = pool.letters[:, pool.answers] != pool.encode([answer])
            trap = bool(
                (unlike & (unlike.sum(0) == 1)).sum(1).max() + (pool.weight(answer) > 0) >= TRAP
            )
            yield Day(hard, trap, int(day["lost"]) / int(day["players"]), features)


def stacked(cases: Sequence[Features]) -> Features:
    return {name: np.stack([case[name] for case in cases]) for name in COEFFICIENTS}


def fit(pool: Pool, games: Sequence[RealGame], crowd: Sequence[Day]) -> dict[str, float]:
    """By maximum likelihood, with each game's own answer."""
    by_row: list[list[tuple[Features, int]]] = [[] for _ in range(ROWS - 1)]
    for game in games:
        answers = np.full(TRIES, pool.index[game.answer])
        for done, position in enumerate(positions(pool, game)):
            by_row[done].append((simulate(position, answers), len(game.rows) - done - 2))
    real = [(stacked([f for f, _ in row]), np.array([[n] for _, n in row])) for row in by_row]
    daily, lost = stacked([day.features for day in crowd]), np.array([day.lost for day in crowd])

    def surprise(values: Floats) -> float:
        coefficients = dict(zip(COEFFICIENTS, values, strict=True))
        won = wins_by_row(daily, coefficients).sum(1).clip(max=1 - 1e-9)
        total = GAMES_A_DAY * (lost @ np.log(1 - won) + (1 - lost) @ np.log(won))
        for features, misses in real:
            wins = wins_by_row(features, coefficients)
            total += np.log(np.take_along_axis(wins, misses, 1)[:, 0] / wins.sum(1)).sum()
        return -total / len(games)

    minimize = import_module("scipy.optimize").minimize
    values: Floats = minimize(surprise, [*COEFFICIENTS.values()], method="L-BFGS-B").x
    return dict(zip(COEFFICIENTS, values.round(3).tolist(), strict=True))


def check_guesses(pool: Pool, games: Sequence[RealGame], coefficients: dict[str, float]) -> None:
    """As the coach estimates, not knowing the answer."""
    advisor = open_coach().advisor
    assert advisor.search and advisor.search.wait()
    by_row: list[list[tuple[float, int]]] = [[] for _ in range(4)]
    for game in games:
        for done, position in enumerate(positions(pool, game)[:4]):
            best = advisor.outlook(position, "fewest", Budget.of(60).share(0))  # with no proofs
            if estimate := prospects(position, best, coefficients):
                by_row[done].append((estimate.guesses, len(game.rows) - done - 1))
    for row, pairs in enumerate(by_row, 1):
        said, took = np.array(pairs).T
        print(
            f"After row {row}: {len(said)} games, estimated {said.mean():.2f}, took "
            f"{took.mean():.2f}; one game is out by {np.abs(said - took).mean():.2f} on average"
        )


def check_losses(crowd: Sequence[Day], coefficients: dict[str, float]) -> None:
    for hard in (False, True):
        own = [day for day in crowd if day.hard == hard]
        said = 1 - wins_by_row(stacked([day.features for day in own]), coefficients).sum(1)
        lost = np.array([day.lost for day in own])
        print(
            f"{'Hard' if hard else 'Normal'} mode: {len(own)} days, estimated to lose "
            f"{said.mean():.1%}, lost {lost.mean():.1%}; r {np.corrcoef(said, lost)[0, 1]:.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, pool = parser.parse_args().folder, Lexicon().pool("today")
    players = [games[:GAMES_A_PLAYER] for games in games_by_player(folder).values()]
    fitted, unseen = (
        [game for games in players[half::2] for game in games if game.rows[-1].wins]
        for half in (0, 1)
    )
    crowd = list(days(pool, folder))
    middle = len(crowd) // 2
    coefficients = fit(pool, fitted, crowd[:middle])
    print("COEFFICIENTS =", coefficients)
    check_guesses(pool, unseen, coefficients)
    check_losses(crowd[middle:], coefficients)
    print("Where the answer is in a trap:")
    check_losses([day for day in crowd[middle:] if day.trap], coefficients)


if __name__ == "__main__":
    main()
