"""How much of what real players lose the review explains.

    python -m scripts.bench.reviews DATA reviews.jsonl          # review, or go on reviewing
    python -m scripts.bench.reviews DATA reviews.jsonl --games 0  # only sum up the file

DATA is a folder with games.jsonl. The reviews are kept, text and fields, to be read.
"""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median
from typing import Any

from wordle_coach.engine.game import Game
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.folders import cache_folder
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.rate_game import rate_game

from scripts.samples.real_games import games_by_player

COSTLY = 0.15  # guesses


def review(data: Path, file: Path, count: int, seconds: float) -> None:
    games = [game for own in games_by_player(data).values() for game in own]
    random.Random(0).shuffle(games)
    done = len(file.read_text(encoding="utf-8").splitlines()) if file.exists() else 0
    if done >= count:
        return
    loader = Loader(cache_folder())
    loader.wait()
    coach = Coach(Lexicon(cache_folder()), Advisor(loader))
    with file.open("a", encoding="utf-8") as out:
        for real in games[done:count]:
            game = Game(real.rows, "hard" if real.hard else "normal")
            start = time.process_time()
            rating = rate_game(coach, str(game), real.answer, seconds=seconds)
            if rating.cut_short:  # on a busy machine; what it proved is remembered
                rating = rate_game(coach, str(game), real.answer, seconds=3 * seconds)
            kept = {"text": rating.text(), "cpu": time.process_time() - start}
            print(json.dumps(json.loads(rating.json()) | kept), file=out, flush=True)


def sum_up(reviews: list[dict[str, Any]]) -> None:
    later = [row for each in reviews for row in each["rows"][1:]]
    costly = [row for row in later if (row["guesses_lost"] or 0) > COSTLY]
    lost: dict[str | None, float] = dict.fromkeys((row["cause"] for row in costly), 0.0)
    for row in costly:
        lost[row["cause"]] += row["guesses_lost"]
    rows, total = Counter(row["cause"] for row in costly), sum(lost.values())
    print(f"{len(reviews)} games; {len(costly)} later rows lost over {COSTLY}, {total:.1f} in all")
    for cause in sorted(lost, key=lambda cause: -lost[cause]):
        print(f"  {cause!s:24} {rows[cause]:4} rows {lost[cause] / total:6.1%}")
    print(f"Named causes: {1 - (lost.get('other', 0) + lost.get(None, 0)) / total:.1%}")
    every = [row for each in reviews for row in each["rows"]]
    for name, some in (("all", every), ("later", later), ("costly", costly)):
        gaps = [row["everyday_lost"] for row in some if row["everyday"]]
        print(f"everyday loses {mean(gaps):.4f} on {name} rows ({len(gaps)} of {len(some)})")
    print(f"A lesson in {mean(bool(each['lesson']) for each in reviews):.0%} of games")
    sizes, times = [len(each["text"]) for each in reviews], [each["cpu"] for each in reviews]
    print(f"Text: {median(sizes):.0f} characters at the median, {max(sizes)} at most")
    print(f"CPU: {median(times):.2f} s at the median, {max(times):.2f} s at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=2)
    options = parser.parse_args()
    review(options.data, options.file, options.games, options.seconds)
    sum_up([json.loads(line) for line in options.file.read_text(encoding="utf-8").splitlines()])


if __name__ == "__main__":
    main()
