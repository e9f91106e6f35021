"""Speed, exactness and memory of the coaching tools, through a real client over stdio.

Usage: python -m scripts.bench.coach DATA_FOLDER [GAMES]. Memory is read from /proc, on Linux.
Each part starts a new server, so that none gains from what an earlier one solved.
"""

import os
import random
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import anyio
from mcp import Client, StdioServerParameters

from scripts.samples.real_games import RealGame, games_by_player

SERVER = StdioServerParameters(
    command=sys.executable, args=["-m", "wordle_coach.server", "serve"], env=dict(os.environ)
)
Fields = dict[str, Any]


def game_text(game: RealGame, rows: int) -> str:
    return " ".join(["mode=hard" if game.hard else "mode=normal", *map(str, game.rows[:rows])])


async def timed(client: Client, tool: str, **arguments: Any) -> tuple[float, Fields]:
    start = time.perf_counter()
    result = await client.call_tool(tool, arguments)
    if result.is_error:
        sys.exit(f"{tool} {arguments}: {result.content}")
    return time.perf_counter() - start, result.structured_content


@asynccontextmanager
async def warm_server() -> AsyncGenerator[Client]:
    async with Client(SERVER) as client:
        await client.list_tools()
        probe = "pool=nyt3158 crane:BBBBB"  # not in the book, so only the search proves it
        while not (await timed(client, "count_remaining", game=probe))[1]["exact"]:
            await anyio.sleep(1)
        yield client


def report(name: str, seconds: list[float]) -> None:
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    print(
        f"{name}: {len(seconds)} calls, median {cuts[9] * 1000:.0f} ms, "
        f"95th percentile {cuts[18] * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms",
        flush=True,
    )


async def starting() -> None:
    seconds: list[float] = []
    for _ in range(5):
        start = time.perf_counter()
        async with Client(SERVER) as client:
            await client.list_tools()
            seconds.append(time.perf_counter() - start)
    report("From launch to the list of tools", seconds)


async def valuing(positions: list[str]) -> dict[str, Fields]:
    async with warm_server() as client:
        calls = {game: await timed(client, "count_remaining", game=game) for game in positions}
        report("A position not seen before", [seconds for seconds, _ in calls.values()])
        values = {game: fields for game, (_, fields) in calls.items()}
        second = [fields["exact"] for game, fields in values.items() if game.count(":") == 1]
        exact = statistics.mean(fields["exact"] for fields in values.values())
        print(f"Exact: {exact:.1%}; after one row alone, {statistics.mean(second):.1%}")
        for game, fields in values.items():
            if not fields["exact"]:
                _, long = await timed(client, "count_remaining", game=game, seconds=45)
                gap = fields["expected_more"] - long["expected_more"]
                print(f"  {game}: {gap:.4f} above 45 s of search (exact: {long['exact']})")
    return values


async def reviewing(games: list[RealGame]) -> None:
    async with warm_server() as client:
        calls = [await timed(client, "rate_game", game=game_text(game, 6)) for game in games]
    report("A whole review", [seconds for seconds, _ in calls])
    luck = [row["luck"] for _, fields in calls for row in fields["rows"]]
    print(f"A row's luck: mean {statistics.mean(luck):.2f}, spread {statistics.stdev(luck):.2f}")


async def at_once(alone: dict[str, Fields]) -> None:
    waiting = [game for game, fields in alone.items() if fields["exact"]]
    same: list[bool] = []

    async def work(client: Client) -> None:
        while waiting:
            game = waiting.pop()
            _, fields = await timed(client, "count_remaining", game=game, seconds=20)
            same.append(fields == alone[game])

    async with warm_server() as client, anyio.create_task_group() as group:
        for _ in range(8):
            group.start_soon(work, client)
    print(f"Eight at once: {sum(same)} of {len(same)} results equal those of one at a time")


def session(game: RealGame) -> Iterator[tuple[str, Fields]]:
    """Every tool at every row, each tool in turn being the first to meet a position."""
    for played, row in list(enumerate(game.rows))[1:]:
        here = {"game": game_text(game, played)}
        calls: list[tuple[str, Fields]] = [
            ("import_game", {"text": here["game"]}),
            ("count_remaining", here),
            ("partition_stats", here | {"guesses": row.word}),
            ("detect_traps", here | {"guess": row.word}),
            ("get_hint", here | {"level": 1 + (game.puzzle + played) % 4}),
            ("best_move", here),
            ("find_words", here),
            ("lookup_word", {"word": row.word}),
        ]
        yield from random.Random(here["game"]).sample(calls, len(calls))
    yield "rate_game", {"game": game_text(game, 6)}
    yield "practice", {"game": f"practice={game.puzzle}", "guess": "crane"}


async def everything(games: list[RealGame]) -> None:
    seconds: dict[str, list[float]] = defaultdict(list)
    async with warm_server() as client:
        for game in games:
            for tool, arguments in session(game):
                seconds[tool].append((await timed(client, tool, **arguments))[0])
        (server,) = Path(f"/proc/self/task/{os.getpid()}/children").read_text("ascii").split()
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server}/status").read_text("ascii"))
    for tool, times in sorted(seconds.items()):
        report(f"  {tool}", times)
    report("All tools", [each for times in seconds.values() for each in times])
    print(f"The server's peak memory: {int(peak[0]) / 1000:.0f} MB")


async def main(folder: str, count: str = "500") -> None:
    everyone = games_by_player(Path(folder)).values()
    games = random.Random(0).sample([game for games in everyone for game in games], int(count))
    positions = [game_text(game, rows) for game in games for rows in range(1, len(game.rows))]
    await starting()
    alone = await valuing(list(dict.fromkeys(positions)))
    await reviewing(games)
    await everything(games)
    await at_once(alone)


if __name__ == "__main__":
    anyio.run(lambda: main(*sys.argv[1:]))
