"""Measure the league's margins and `surprise` on real players.

python -m scripts.bench.league DATA_FOLDER
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from wordle_coach.engine.people.league import STRONG, Scores, leader, standings
from wordle_coach.engine.rules import ROWS

from scripts.samples.real_games import FOLDS, GAMES_A_PLAYER, games_by_player

WEEK = 7
UNSEEN = 0.002  # the least share of any score
STANDS_OUT = 0.01


def strong_play(players: list[Scores]) -> list[float]:
    records = sorted((list(scores.values()) for scores in players), key=np.mean)
    counts = np.bincount(np.concatenate(records[: len(records) // 10]), minlength=ROWS + 2)[1:]
    shares = np.maximum(counts / counts.sum(), UNSEEN)
    return (shares / shares.sum()).round(3).tolist()


def weeks(scores: Scores) -> Iterator[Scores]:
    games = list(scores.items())
    return (dict(games[i : i + WEEK]) for i in range(0, len(games) - WEEK + 1, WEEK))


def report_surprise(players: dict[str, Scores]) -> None:
    records = list(players.values())
    alone, together, weekly = list[float](), list[float](), list[float]()
    for fold in range(FOLDS):
        strong = strong_play([own for i, own in enumerate(records) if i % FOLDS != fold])
        names = list(players)[fold::FOLDS]
        together += [one.surprise for one in standings(players, {}, strong) if one.name in names]
        for own in records[fold::FOLDS]:
            alone.append(standings({"": own}, {}, strong)[0].surprise)
            weekly += [standings({"": week}, {}, strong)[0].surprise for week in weeks(own)]
    for name, found in ("alone", alone), ("in one league", together), ("by week", weekly):
        share = np.mean(np.array(found) < STANDS_OUT)
        print(f"Surprise under 0.01, {name}: {share:.1%} of {len(found)}; least {min(found):.3f}")


def report_margins(players: dict[str, Scores]) -> None:
    """Each player's alternate games make two players, who are equally good."""
    halves = {
        f"{name} {half}": dict(list(scores.items())[half::2])
        for name, scores in players.items()
        for half in range(2)
    }
    table = {one.name: one for one in standings(halves, {})}
    pairs = [(table[f"{name} 0"], table[f"{name} 1"]) for name in players]
    within = [abs(a.adjusted - b.adjusted) <= np.hypot(a.margin, b.margin) for a, b in pairs]
    print(f"A player's halves agree within their margins: {np.mean(within):.0%} of {len(pairs)}")
    plain, adjusted = np.std(
        [(a.average - b.average, a.adjusted - b.adjusted) for a, b in pairs], 0
    )
    print(f"They differ by {plain:.3f} in average, and {adjusted:.3f} adjusted (s.d.)")


def report_leaders(players: dict[str, Scores]) -> None:
    """Weeks of real scores are dealt out at random each day, so nobody is better."""
    draw, called = random.Random(0), list[bool]()
    for start in range(max(day for scores in players.values() for day in scores)):
        days = range(start, start + WEEK)
        present = [own for own in players.values() if all(day in own for day in days)]
        for size in range(2, min(len(present), 6) + 1):
            dealt = {day: draw.sample([own[day] for own in present], size) for day in days}
            league = {str(i): {day: dealt[day][i] for day in days} for i in range(size)}
            called.append(leader(standings(league, {})) is not None)
    print(f"A leader is named among 2 to 6 equals: {np.mean(called):.1%} of {len(called)} weeks")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    players: dict[str, Scores] = {
        name: {game.puzzle: game.score for game in games[:GAMES_A_PLAYER]}
        for name, games in games_by_player(parser.parse_args().folder).items()
    }
    print("STRONG =", strong_play(list(players.values())), "; in use:", STRONG)
    report_surprise(players)
    report_margins(players)
    report_leaders(players)


if __name__ == "__main__":
    main()
