"""Measure the exact search.

`peer` compares CPU time with that of alex1770/wordle, on the positions of positions.csv that take
it half a second or more: first the search alone, on one core with empty tables, and then through
the server, with all its threads. `load` makes many calls, eight at once, and gives the peak memory.
`stop` cancels the largest searches part way, and gives the most CPU time used after that.
`daily` asks best_move about real positions with the past answers, and counts the exact results.
`book` describes the opening book, and compares narrow searches with its proven values.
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
from itertools import product, takewhile
from pathlib import Path
from statistics import mean, median

import anyio
import numpy as np
import psutil
from mcp import Client, StdioServerParameters
from wordle_coach.engine import values
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.position import Position
from wordle_coach.engine.search import Loader
from wordle_coach.engine.search.solver import Search
from wordle_coach.engine.solving import book
from wordle_coach.engine.solving.advisor import NARROW
from wordle_coach.engine.values import Budget, Goal, Solver, Value
from wordle_coach.server.home import cache_folder, open_coach
from wordle_coach.server.tools.best_move import best_move

from scripts.make.book import WIDTH
from scripts.samples.optima import Solved, solved_positions
from scripts.samples.real_games import RealGame, games_by_player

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
        began = 0.0
        while began < (began := sum(server.cpu_times()[:2])):  # until its warm-up has ended
            await anyio.sleep(1)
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


def real_positions(data: Path, count: int) -> list[tuple[RealGame, int]]:
    """Games, each with a number of its rows after which there was a move to make."""
    games = [game for games in games_by_player(data).values() for game in games]
    asked = [(game, used) for game in games for used in range(1, min(len(game.rows), 6))]
    return random.Random(0).sample(asked, min(count, len(asked)))


def load(
    data: Path, calls: int, lexicon: Lexicon, shared: Solver, empty: Callable[[], Solver]
) -> None:
    """Real games on the default pool: each call asks for best play after some of the rows."""
    asked = real_positions(data, calls)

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


def daily(data: Path, calls: int) -> None:
    """Budgets count CPU time here, of both threads, so a busy machine changes nothing."""
    values.monotonic = time.process_time  # pyright: ignore[reportPrivateImportUsage]
    coach, exact, seconds = open_coach(), list[bool](), list[float]()
    for game, used in real_positions(data, calls):
        text = " ".join(["mode=hard"] * game.hard + [*map(str, game.rows[:used])])
        began = time.process_time()
        exact.append(best_move(coach, text).exact)
        seconds.append(time.process_time() - began)
    print(f"{sum(exact)} of {len(exact)} exact;", end=" ")
    print(f"CPU seconds: median {median(seconds):.3f}, most {max(seconds):.2f}")


def describe_book(lexicon: Lexicon, search: Search, count: int) -> None:
    for mode in ("normal", "hard"):
        start, stored = Position.start(lexicon.pool("today"), mode), book.stored()
        played = list(takewhile(set(stored.openers(start)).__contains__, stored.popular(mode)))
        valued = np.count_nonzero(stored.every(start, "fewest")[0])
        print(f"{mode}: {valued} openers valued; replies to the {len(played)} most played")
        print(f"  par: {book.look_up(start, 'fewest')}")
        known = (book.look_up(start, "fewest", word) for word in played)
        proven = [value for value in known if value and value.exact]
        proven = random.Random(0).sample(proven, min(count, len(proven)))
        for width in (NARROW, WIDTH):
            narrow = replace(search, width=width)
            errors = [
                narrow.value(start, each.word, "fewest", Budget()).expected - each.expected
                for each in proven
            ]
            print(f"  width {width}: {mean(errors):.4f} too high, {max(errors):.4f} at most")


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured on Windows"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    peer = commands.add_parser("peer")
    peer.add_argument("data", type=Path, help="holds positions.csv")
    peer.add_argument(
        "binary", type=Path, nargs="?", help="alex1770/wordle, beside its lists, to time it again"
    )
    peer.add_argument("--every", type=int, default=1, help="time it on one position in so many")
    for name, calls in ("load", 10_000), ("daily", 2000):
        many = commands.add_parser(name)
        many.add_argument("data", type=Path, help="holds games.jsonl")
        many.add_argument("--calls", type=int, default=calls)
    commands.add_parser("stop")
    commands.add_parser("book").add_argument("--openers", type=int, default=30)
    args = parser.parse_args()

    search, lexicon = Loader(cache_folder()).required(), Lexicon(cache_folder())

    def empty() -> Solver:
        search.forget()
        return replace(search, cores=1)

    if args.command == "peer":
        compare(args.data, args.binary, args.every, lexicon, empty)
    elif args.command == "stop":
        stop(lexicon, search)
    elif args.command == "book":
        describe_book(lexicon, search, args.openers)
    elif args.command == "daily":
        daily(args.data, args.calls)
    else:
        load(args.data, args.calls, lexicon, search, empty)


if __name__ == "__main__":
    main()
