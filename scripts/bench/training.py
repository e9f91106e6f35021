"""Measure how often the training plan calls real players improving, rightly and wrongly.

python -m scripts.bench.training DATA_FOLDER [--every N]
"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

from wordle_coach.engine.coaching.progress import with_ratings
from wordle_coach.engine.coaching.records import SavedGame
from wordle_coach.engine.coaching.trends import FEWEST, judged
from wordle_coach.engine.values import Budget
from wordle_coach.server.home import open_coach

from scripts.samples.real_games import games_by_player

SEASONS = 2000
LENGTHS = (10, 30, 60, 100)


def rated_players(folder: Path, every: int) -> list[list[SavedGame]]:
    coach, players = open_coach(), list[list[SavedGame]]()
    coach.advisor.solver()
    began = time.process_time()
    for games in [*games_by_player(folder).values()][::every]:
        saved = (
            SavedGame(g.puzzle, g.rows, "hard" if g.hard else "normal", "today") for g in games
        )
        players.append([*with_ratings(saved, coach.lexicon, coach.advisor, Budget.of(600))])
    losses = [game.guesses_lost for games in players for game in games]
    print(f"{len(losses)} games by {len(players)} players in {time.process_time() - began:.0f} s")
    print(f"Guesses lost a game: {fmean(losses):.2f}, standard deviation {stdev(losses):.2f}")
    return [games for games in players if len(games) >= FEWEST]


def unchanged(games: Sequence[SavedGame], count: int, dice: random.Random) -> list[float]:
    """A player's games in an order of chance, so that any trend in them is false."""
    return [game.guesses_lost for game in dice.choices(games, k=count)]


def reformed(games: Sequence[SavedGame], count: int, dice: random.Random) -> list[float]:
    """The same, as if the player had kept every rule."""
    drawn = dice.choices(games, k=count)
    return [max(0, g.guesses_lost - sum(m.guesses_lost for m in g.mistakes or ())) for g in drawn]


def report(players: Sequence[Sequence[SavedGame]]) -> None:
    dice = random.Random(0)
    print("Games  Improving, with no change  Improving, keeping every rule from halfway")
    for count in LENGTHS:
        drawn, half = dice.choices(players, k=SEASONS), count // 2
        same = (unchanged(games, count, dice) for games in drawn)
        better = (unchanged(games, half, dice) + reformed(games, half, dice) for games in drawn)
        false, true = (fmean(judged(s)[0] == "improving" for s in each) for each in (same, better))
        print(f"{count:5}  {false:25.1%}  {true:.0%}")
    years = (unchanged(games, 182, dice) for games in dice.choices(players, k=SEASONS // 4))
    ever = fmean(any(judged(y[:n])[0] == "improving" for n in range(14, 183, 7)) for y in years)
    print(
        f"Called improving at least once in 26 weeks of asking weekly, with no change: {ever:.0%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=4, help="take every Nth player")
    arguments = parser.parse_args()
    report(rated_players(arguments.data, arguments.every))
