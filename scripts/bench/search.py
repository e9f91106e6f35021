"""Measure the exact search.

`peer` compares CPU time with that of alex1770/wordle, on the positions of positions.csv that take
it half a second or more: first the search alone, on one core with empty tables, and then through
the server, with all its threads. `load` makes many calls, eight at once, and gives the peak memory.
`stop` cancels the largest searches part way, and gives the most CPU time used after that.
`narrow` compares the estimates that openers get with the book's proven values.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import mean

import anyio
import psutil
from mcp import Client, StdioServerParameters
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.position import Position
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving import book
from wordle_coach.engine.solving.advisor import NARROW
from wordle_coach.engine.values import Budget, Goal, Solver, Value
from wordle_coach.server.home import cache_folder

from scripts.samples.optima import Solved, solved_positions
from scripts.samples.real_games import games_by_player

SLOW = 0.5  # seconds of the peer's; on quicker positions the time is mostly the call's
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


def own_seconds(solver: Solver, position: Position, total: int) -> float:
    began = time.process_time()
    value = solver.best(position, "safest", Budget())
    seconds = time.process_time() - began
    if not value.exact or value.totals(position.weight).guesses != total:
        sys.exit(f"The search did not find the total {total} after {position.rows}: {value}")
    return seconds


async def server_seconds(tool: str, positions: list[Solved], lexicon: Lexicon) -> float:
    """The CPU time of a new server over all the calls, without its start-up."""
    serve = ["-m", "wordle_coach.server", "serve"]
    launch = StdioServerParameters(command=sys.executable, args=serve, env=dict(os.environ))
    settings = {"pool": "nyt3158", "goal": "safest", "seconds": 45}
    async with Client(launch) as client:
        await client.call_tool(tool, {"game": "fuzzy:YBBBB", **settings})  # loads lists and code
        [server] = psutil.Process().children()
        began = sum(server.cpu_times()[:2])
        for solved in positions:
            question = {"game": solved.game, "mode": solved.mode, **settings}
            fields = (await client.call_tool(tool, question)).structured_content
            total = round(fields["expected_more"] * solved.position(lexicon).weight)
            if not fields["exact"] or total != solved.total:
                sys.exit(f"{tool} did not find the total {solved.total}: {fields}")
        return sum(server.cpu_times()[:2]) - began


def compare(
    data: Path, binary: Path | None, every: int, lexicon: Lexicon, empty: Callable[[], Solver]
) -> None:
    for mode in ("normal", "hard"):
        slow = [each for each in solved_positions(data) if each.seconds >= SLOW]
        slow = [each for each in slow if each.mode == mode]
        theirs = sum(each.seconds for each in slow)
        print(f"{mode}: {len(slow)} positions, which took alex1770 {theirs:.1f} s as recorded")
        if binary:
            sample = slow[min(every, len(slow)) // 2 :: every]
            again = sum(peer_seconds(binary, each) for each in sample)
            scale = again / sum(each.seconds for each in sample)
            theirs *= scale
            print(f"  {len(sample)} timed again took {scale:.2f} times that, so {theirs:.1f} s")
        ours = {"alone": sum(own_seconds(empty(), e.position(lexicon), e.total) for e in slow)}
        for tool in ("count_remaining", "best_move"):
            ours[tool] = anyio.run(server_seconds, tool, slow, lexicon)
        for name, seconds in ours.items():
            print(f"  {name:16}{seconds:6.2f} s of CPU, ratio {theirs / seconds:.0f}", flush=True)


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


def overrun(solver: Solver, position: Position, goal: Goal, word: str, seconds: float) -> float:
    """In CPU time, so that a busy machine changes neither where it is stopped nor the result."""
    end = time.process_time() + seconds
    budget = Budget(cancelled=lambda: time.process_time() >= end)
    _ = solver.value(position, word, goal, budget) if word else solver.best(position, goal, budget)
    return time.process_time() - end


def stop(lexicon: Lexicon, solver: Solver) -> None:
    for pool, mode in product(("today", "all"), ("normal", "hard")):
        start = Position.start(lexicon.pool(pool), mode)
        cases = product(("fewest", "worst_case"), ("", "tares", "fuzzy"), (0, 0.1, 0.4))
        most, *case = max((overrun(solver, start, *case), *case) for case in cases)
        print(f"{pool} {mode}: at most {most:.3f} s more, at {case}", flush=True)


def narrow(lexicon: Lexicon, solver: Solver, every: int) -> None:
    for mode in ("normal", "hard"):
        start, errors = Position.start(lexicon.pool("today"), mode), list[float]()
        for word in book.stored().popular(mode)[::-every]:
            if proven := book.look_up(start, "fewest", word):
                estimate = solver.value(start, word, "fewest", Budget())
                errors.append(estimate.expected - proven.expected)
        print(
            f"{mode}: {len(errors)} openers, {mean(errors):.4f} too high, {max(errors):.4f} at most"
        )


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
    peer.add_argument(
        "binary", type=Path, nargs="?", help="alex1770/wordle, beside its lists, to time it again"
    )
    peer.add_argument("--every", type=int, default=1, help="time it on one position in so many")
    many.add_argument("data", type=Path, help="holds games.jsonl")
    many.add_argument("--calls", type=int, default=10_000)
    commands.add_parser("stop")
    commands.add_parser("narrow").add_argument("--every", type=int, default=20)
    args = parser.parse_args()

    search, lexicon = Loader(cache_folder()).required(), Lexicon(cache_folder())

    def empty() -> Solver:
        search.forget()
        return replace(search, cores=1)

    if args.command == "peer":
        compare(args.data, args.binary, args.every, lexicon, empty)
    elif args.command == "stop":
        stop(lexicon, search)
    elif args.command == "narrow":
        narrow(lexicon, replace(search, width=NARROW), args.every)
    else:
        load(args.data, args.calls, lexicon, search, empty)


if __name__ == "__main__":
    main()
