"""What the past answers are worth, on the last 100 puzzles that the weights were fitted to.

    surprise   an answer's surprise in bits, with a history that is up to date, stale or absent
    follow     the score of a player who opens with --opener and then plays `best_move`'s word;
               a loss counts as 7
    exact      the share of real positions, from --data, that `best_move` proves in its second

To judge weights on answers that they never saw, make them with `scripts.fit.answers --through 1888
--out FILE` and give --weights FILE. To go through the skill, give its unpacked --script.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import anyio
import numpy as np
from mcp import Client
from wordle_coach.engine import likelihood, values
from wordle_coach.engine.arrays import Floats, Ints
from wordle_coach.engine.game import Game
from wordle_coach.engine.history import before, shipped
from wordle_coach.engine.rules import ROWS, Row, score
from wordle_coach.server.doors.mcp_server import CoachServer
from wordle_coach.server.home import open_coach
from wordle_coach.server.tools.common.base import Coach

from scripts.samples.real_games import games_by_player

PUZZLES = range(1889, 1989)
ACCEPTED = 14_855

Ask = Callable[[str], dict[str, Any]]  # from a game to `best_move`'s fields


def surprise() -> None:
    model, answers = likelihood.stored(), shipped()

    def bits(puzzle: int, weights: Ints, chances: Floats) -> float:
        """Words with no weight share the chance that the model leaves for them."""
        listed, word = chances.sum(), answers[puzzle]
        weight = weights[model.words.index(word)] if word in model.words else 0
        unforeseen = (1 - listed) / (ACCEPTED - np.count_nonzero(weights))
        return -np.log2(listed * weight / weights.sum() if weight else unforeseen)

    for stale in 0, 14, 30, 90:
        known = {day: before(answers, day - stale) for day in PUZZLES}
        found = (bits(day, model.fresh(past), model.chances(past)) for day, past in known.items())
        print(f"fresh, with a history {stale} days old: {fmean(found):.2f} bits")
    chances = model.chances(before(answers, PUZZLES[0]), tracked=False)
    print(f"today: {fmean(bits(day, model.today, chances) for day in PUZZLES):.2f} bits")


def follow(ask: Ask, opener: str) -> None:
    answers, ask = shipped(), cache(ask)

    def play(puzzle: int, pool: str, field: str) -> int:
        rows, word = tuple[Row, ...](), opener
        while True:
            rows += (Row(word, score(word, answers[puzzle])),)
            if (game := Game(rows, pool=pool, puzzle=puzzle if pool == "auto" else None)).over:
                return len(rows) + (not game.won)
            advice = ask(str(game))
            word = advice[field] or advice["word"]

    for pool, field in ("auto", "word"), ("auto", "everyday"), ("today", "word"):
        scores = [play(puzzle, pool, field) for puzzle in PUZZLES]
        error, tally = stdev(scores) / len(scores) ** 0.5, dict(sorted(Counter(scores).items()))
        print(f"pool={pool}, `{field}`: {fmean(scores):.2f} +- {error:.2f} {tally}", flush=True)


def exact(ask: Ask, data: Path, count: int) -> None:
    games = [game for games in games_by_player(data).values() for game in games]
    asked = [(game, used) for game in games for used in range(1, min(len(game.rows), ROWS))]
    asked = random.Random(0).sample(asked, count)
    for label, dated in ("on their own days", True), ("with today's history", False):
        boards = [
            Game(
                game.rows[:used],
                "hard" if game.hard else "normal",
                puzzle=game.puzzle if dated else None,
            )
            for game, used in asked
        ]
        unproven = [str(board) for board in boards if not ask(str(board))["exact"]]
        print(
            f"{label}: {1 - len(unproven) / count:.1%} of {count} exact", *unproven[:5], sep="\n  "
        )


def through_server(coach: Coach, game: str) -> dict[str, Any]:
    async def call() -> Any:
        async with Client(CoachServer(coach)) as client:
            return (await client.call_tool("best_move", {"game": game})).structured_content

    return anyio.run(call)


def through_script(script: Path, game: str) -> dict[str, Any]:
    command = [sys.executable, script, "best_move", json.dumps({"game": game}), "--json"]
    return json.loads(subprocess.check_output(command))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=["surprise", "follow", "exact"])
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--script", type=Path)
    parser.add_argument("--opener", default="slate")
    parser.add_argument("--data", type=Path, help="a folder that holds games.jsonl")
    parser.add_argument("--positions", type=int, default=500)
    options = parser.parse_args()
    if options.weights:
        rows = options.weights.read_text(encoding="utf-8").splitlines()
        likelihood.stored = partial(likelihood.Likelihood.of, [*map(str.split, rows)])
    if options.measure == "surprise":
        return surprise()
    values.monotonic = time.process_time  # so that other jobs take none of the second
    coach = open_coach()
    if not options.script and (search := coach.advisor.search) and not search.wait():
        sys.exit(str(search.problem))
    ask = (
        partial(through_script, options.script)
        if options.script
        else partial(through_server, coach)
    )
    if options.measure == "follow":
        return follow(ask, options.opener)
    return exact(ask, options.data, options.positions)


if __name__ == "__main__":
    main()
