"""Times the text readers, and measures how often a slip in a real game is repaired.

Usage: python -m scripts.bench.reading GAMES.jsonl
"""

import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from wordle_coach.engine.coaching import spoilers
from wordle_coach.engine.game import Game
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.reading.chat.reader import read_chat_file
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.reading.typed.reader import read_game
from wordle_coach.engine.rules import LENGTH, ROWS, Row, score

PLAYERS, DAYS, SLIPS = 20, 3 * 365, 500


def load(path: Path) -> list[Game]:
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return [
        Game(tuple(Row(word, score(word, record["answer"])) for word in record["guesses"]))
        for record in records
    ]


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def message(game: Game, player: int, day: int) -> str:
    stamp = f"[04/09/2026, 07:{player:02}:02] Player {player}:"
    grid = "\n".join(draw(row.pattern) for row in game.rows)
    result = len(game.rows) if game.won else "X"
    return f"{stamp} Wordle {day:,} {result}/6\n\n{grid}\n{stamp} that was tough today\n"


def time_chats(games: list[Game], rng: random.Random) -> None:
    finished = [game for game in games if game.over and len(game.rows) <= ROWS]
    posts = [message(rng.choice(finished), p, d) for d in range(DAYS) for p in range(PLAYERS)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chat.txt")
        path.write_text("".join(posts), encoding="utf-8")
        seconds = cpu_seconds(read_chat_file, path)
        print(f"chat of {len(posts):,} shares, {path.stat().st_size / 1e6:.1f} MB: {seconds:.1f} s")


def time_games(games: list[Game], lexicon: Lexicon) -> None:
    def read(text: str) -> None:
        spoilers.problems(read_game(text, lexicon).game, lexicon)

    strings = [str(game) for game in games]
    typed = [string.upper().replace(":", " ") for string in strings]
    for name, texts in (("game string", strings), ("free text", typed)):
        median = statistics.median(cpu_seconds(read, text) for text in texts)
        print(f"{name}, read and checked: {median * 1000:.1f} ms at the median")


def slipped(game: Game, kind: str, rng: random.Random) -> Game:
    rows = [[*row] for row in game.rows]
    row, slot, side = rng.choice(rows), rng.randrange(LENGTH), kind == "tile"
    others = set("BYG" if side else "abcdefghijklmnopqrstuvwxyz") - {row[side][slot]}
    row[side] = row[side][:slot] + rng.choice(sorted(others)) + row[side][slot + 1 :]
    return Game(tuple(Row(*row) for row in rows))


def measure_repairs(games: list[Game], lexicon: Lexicon, rng: random.Random) -> None:
    """Each game is cut before its last row, so that it is still in play."""
    boards = [Game(game.rows[:-1]) for game in games if len(game.rows) > 1]
    boards = [board for board in boards if not spoilers.problems(board, lexicon)]
    for kind in ("tile", "letter"):
        noticed = first = offered = 0
        for board in rng.sample(boards, SLIPS):
            problems = spoilers.problems(slipped(board, kind, rng), lexicon)
            repairs = [repair for problem in problems for repair in problem.repairs]
            noticed += bool(problems)
            first += repairs[:1] == [board]
            offered += board in repairs
        print(f"one wrong {kind} in {SLIPS}: {noticed} noticed, {offered} repaired, {first} first")


def main() -> None:
    rng, lexicon = random.Random(0), Lexicon()
    games = rng.sample(load(Path(sys.argv[1])), 2 * SLIPS)
    time_games(games, lexicon)
    measure_repairs(games, lexicon, rng)
    time_chats(games, rng)


if __name__ == "__main__":
    main()
