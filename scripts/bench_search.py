"""Measure the exact search.

`peer` compares its CPU time with that of alex1770/wordle, on positions.csv with empty tables, no
book and one core each. `load` makes many calls, eight at once, and reports the peak memory.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from published import Solved, solved_positions
from real_games import games_by_player
from wordle_coach.engine.files import write_atomically
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.position import Position
from wordle_coach.engine.search import Loader
from wordle_coach.engine.values import Budget, Solver, Value
from wordle_coach.server.home import cache_folder

CHECKED_ALONE = 500  # of the calls made eight at once, these are repeated one at a time


def peer_seconds(binary: Path, solved: Solved) -> float:
    """The CPU time that it reports, without its start-up. Its default lists are nyt3158."""
    command = [str(binary.resolve()), "-w", re.sub(r"[: ]", ".", solved.game)]
    command += ["-H"] if solved.mode == "hard" else []
    output = subprocess.check_output(command, cwd=binary.parent, encoding="utf-8")
    found = re.search(r"guess score = (\d+).*Time taken = ([\d.]+)s", output, re.DOTALL)
    if not found or int(found[1]) != solved.total:
        sys.exit(f"{binary} did not find the total {solved.total} for {solved.game}.")
    return float(found[2])


def peer_times(binary: Path, positions: list[Solved]) -> dict[str, float]:
    """Kept beside the binary, since they take minutes. Delete the file to measure them again."""
    path = binary.with_name("times.json")
    times: dict[str, float] = json.loads(path.read_bytes()) if path.exists() else {}
    for solved in positions:
        if f"{solved.mode} {solved.game}" not in times:
            times[f"{solved.mode} {solved.game}"] = peer_seconds(binary, solved)
            write_atomically(path, json.dumps(times, indent=1).encode())
    return times


def own_seconds(solver: Solver, position: Position, total: int) -> float:
    began = time.process_time()
    value = solver.best(position, "safest", Budget())
    seconds = time.process_time() - began
    if not value.exact or value.totals(position.weight).guesses != total:
        sys.exit(f"The search did not find the total {total} after {position.rows}: {value}")
    return seconds


def compare(data: Path, binary: Path, lexicon: Lexicon, empty: Callable[[], Solver]) -> None:
    positions = solved_positions(data)
    times = peer_times(binary, positions)
    print("mode    positions  alex1770 s  ours s  ratio  our median ms  our slowest ms")
    for mode in ("normal", "hard"):
        chosen = [solved for solved in positions if solved.mode == mode]
        theirs = sum(times[f"{mode} {solved.game}"] for solved in chosen)
        ours = [own_seconds(empty(), solved.position(lexicon), solved.total) for solved in chosen]
        print(
            f"{mode:8}{len(chosen):9}{theirs:12.1f}{sum(ours):8.2f}{theirs / sum(ours):7.0f}"
            f"{1000 * statistics.median(ours):15.1f}{1000 * max(ours):16.0f}"
        )


def load(
    data: Path, calls: int, lexicon: Lexicon, shared: Solver, empty: Callable[[], Solver]
) -> None:
    """Real games on the default pool: each call asks for best play after some of the rows."""
    games = [game for games in games_by_player(data).values() for game in games]
    asked = [(game, used) for game in games for used in range(1, min(len(game.rows), 6))]
    asked = random.Random(0).sample(asked, min(calls, len(asked)))

    def ask(solver: Solver, index: int) -> Value:
        game, used = asked[index]
        start = Position.start(lexicon.pool("today"), "hard" if game.hard else "normal")
        return solver.best(start.after_all(game.rows[:used]), "fewest", Budget.of(1))

    with ThreadPoolExecutor(8) as threads:
        futures = [threads.submit(ask, shared, index) for index in range(len(asked))]
        together = [future.result() for future in futures]
    exact = sum(value.exact for value in together)
    print(f"{len(together)} calls, eight at once: {exact} exact, peak memory {peak_memory()}")
    alone = empty()
    pairs = [(value, ask(alone, i)) for i, value in enumerate(together[:CHECKED_ALONE])]
    same = [one == other for one, other in pairs if one.exact and other.exact]
    print(f"{sum(same)} of {len(same)} exact values and words are the same one at a time")


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured on Windows"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    peer, many = commands.add_parser("peer"), commands.add_parser("load")
    peer.add_argument("data", type=Path, help="holds positions.csv")
    peer.add_argument("binary", type=Path, help="alex1770/wordle, beside its word lists")
    many.add_argument("data", type=Path, help="holds games.jsonl")
    many.add_argument("--calls", type=int, default=10_000)
    args = parser.parse_args()

    loader, lexicon = Loader(cache_folder()), Lexicon(cache_folder())
    search = loader.wait() or parser.exit(1, loader.problem)

    def empty() -> Solver:
        search.forget()
        return replace(search, cores=1)

    if args.command == "peer":
        compare(args.data, args.binary, lexicon, empty)
    else:
        load(args.data, args.calls, lexicon, search, empty)


if __name__ == "__main__":
    main()
