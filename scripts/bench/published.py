"""Check the search, with no book, against published totals. Exits with 1 if any differs."""

import argparse
import random
import sys
import time
from pathlib import Path

from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Mode
from wordle_coach.engine.search import Loader
from wordle_coach.engine.values import Budget, Value
from wordle_coach.server.home import cache_folder

from scripts.samples.optima import best_openers, solved_positions

# From Alex Selby's "The best strategies for Wordle".
BEST: list[tuple[str, Mode, str, int]] = [
    ("nyt3158", "normal", "tarse", 11219),
    ("nyt3158", "hard", "tarse", 11627),
    ("nyt2309", "normal", "tarse", 7883),
    ("nyt2309", "hard", "salet", 8097),
    ("original", "normal", "salet", 7920),
    ("original", "hard", "salet", 8122),
]


def drawn(data: Path, count: int, seed: int) -> list[tuple[str, Mode, str, int]]:
    """`count` openers from the top 200 of each published table."""
    rng = random.Random(seed)
    return [
        (pool, mode, word, total)
        for pool, mode, _, _ in BEST[:4]
        for word, total in rng.sample(best_openers(data, pool, mode, 200)[1:], count)
    ]


def agrees(name: str, value: Value, position: Position, total: int) -> bool:
    found = value.totals(position.weight).guesses
    same = value.exact and value.win_chance == 1 and found == total
    if not same:
        print(f"DIFFERS: {name} should total {total}, not {found}: {value}")
    return same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="holds optimal/ and positions.csv")
    parser.add_argument("--each", type=int, default=5, help="openers to draw from each table")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    search, lexicon = Loader(cache_folder()).required(), Lexicon(cache_folder())
    results: list[bool] = []
    for pool, mode, word, total in BEST + (
        drawn(args.data, args.each, args.seed) if args.data else []
    ):
        start, began = Position.start(lexicon.pool(pool), mode), time.process_time()
        value = search.value(start, word, "safest", Budget())
        name = f"{pool} {mode} {word.upper()}"
        results.append(agrees(name, value, start, total))
        print(f"{name:23}{total:6}{time.process_time() - began:7.2f} s of CPU", flush=True)
    for solved in solved_positions(args.data) if args.data else []:
        position = solved.position(lexicon)
        value = search.best(position, "safest", Budget())
        results.append(agrees(f"{solved.mode} {solved.game}", value, position, solved.total))
    print(f"{sum(results)} of {len(results)} totals agree.")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
