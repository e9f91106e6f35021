"""Two hosted replicas on loopback, under players who replay real games. One is killed part way.

Calls go to the replicas in turn, and to the next one when a replica is gone, as from a load
balancer. Others ask for the longest searches allowed, one sends huge pictures, and a probe
times cheap calls meanwhile. Every answer is checked afterwards.
Exits with 1 on a wrong answer, an error or a lost game.
"""

import argparse
import asyncio
import base64
import io
import itertools
import random
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import httpx2
import numpy as np
import psutil
from PIL import Image
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.values import Budget
from wordle_coach.server.home import open_coach

from scripts.samples.real_games import RealGame, games_by_player

PAUSE = 1.0  # seconds that a player waits between calls, on average, and after "busy"
LONG_SEARCHERS, LONG_SECONDS = 4, 5
KILL_AT = 0.5  # of the run
GRACE = 90  # seconds after the run for the games in hand; one not finished by then is lost
RESOLVED = 200  # exact values that are searched again, alone
CHEAP = "crane:BYBBG"  # some 50 words left, as in a usual second row
# Sent at once: three of the most pixels allowed, and the largest PNG that a hosted server decodes.
PICTURES = (("PNG", "P", 60), ("JPEG", "RGB", 60), ("PNG", "RGBA", 60), ("PNG", "RGBA", 20))
REFUSALS = {"server_busy": "refused as busy", "out_of_time": "out of time"}

COACH = open_coach()
POOL = COACH.lexicon.pool()
Fields = dict[str, Any]


class Replica(NamedTuple):
    url: str
    process: subprocess.Popen[str]


class Answer(NamedTuple):
    tool: str
    game: RealGame
    played: int  # rows
    fields: Fields


@dataclass
class Load:
    replicas: list[Replica]
    end: float = 0
    killed: Replica | None = None
    peak: int = 0  # bytes that any replica has held
    counts: Counter[str] = field(default_factory=Counter[str])
    errors: list[str] = field(default_factory=list[str])
    answers: list[Answer] = field(default_factory=list[Answer])
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    turns: Iterator[int] = field(default_factory=itertools.count)

    @property
    def running(self) -> bool:
        return time.monotonic() < self.end

    async def call(self, web: httpx2.AsyncClient, label: str, tool: str, **given: Any) -> Fields:
        """Tries again after REFUSALS, and after the killed replica fails. Anything else raises."""
        params = {"name": tool, "arguments": given}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        while True:
            living = [replica for replica in self.replicas if replica is not self.killed]
            replica, start = living[next(self.turns) % len(living)], time.monotonic()
            try:
                result = (await web.post(replica.url, json=body)).json()["result"]
            except httpx2.TransportError:
                if replica is not self.killed:
                    raise
                self.counts["cut off"] += 1
                continue
            if not result["isError"]:
                self.waits[label].append(time.monotonic() - start)
                return result["structuredContent"]
            refusal = result["structuredContent"]
            if tool == "read_picture" and refusal["code"] not in (*REFUSALS, "own_fault"):
                self.waits[label].append(time.monotonic() - start)
                return {}
            if not (why := REFUSALS.get(refusal["code"])):
                raise RuntimeError(f"{tool} {str(given)[:200]}: {refusal['error']}")
            self.waits[why].append(time.monotonic() - start)
            await asyncio.sleep(PAUSE)


def connect() -> httpx2.AsyncClient:
    accept = {"Accept": "application/json, text/event-stream"}
    return httpx2.AsyncClient(headers=accept, timeout=60, trust_env=False)


async def player(load: Load, games: Iterator[RealGame], dice: random.Random) -> None:
    async def ask(tool: str, played: int, **given: Any) -> Fields:
        await asyncio.sleep(dice.uniform(0, 2 * PAUSE))
        fields = await load.call(web, tool, tool, **given)
        load.answers.append(Answer(tool, game, played, fields))
        return fields

    async with connect() as web:
        while load.running:
            game = next(games)
            text = "mode=hard" if game.hard else ""
            load.counts["begun"] += 1
            for played, row in enumerate(game.rows, 1):
                board = await ask("import_game", played, text=f"{text} {row.word}:{row.pattern}")
                text = board["game"]
                if played < len(game.rows):
                    await ask("count_remaining", played, game=text)
            await ask("rate_game", len(game.rows), game=text)
            load.counts["finished"] += 1


async def long_searcher(load: Load, dice: random.Random) -> None:
    """An opener of two or three letters that all miss leaves a search that cannot finish."""
    poor = [word for word in POOL.guesses if len(set(word)) <= 3]
    async with connect() as web:
        while load.running:
            game = f"{dice.choice(poor)}:BBBBB"
            await load.call(web, "long search", "count_remaining", game=game, seconds=LONG_SECONDS)


async def probe(load: Load) -> None:
    async with connect() as web:
        while load.running:
            fields = await load.call(web, "lookup_word", "lookup_word", word="crane")
            load.errors += [] if fields["accepted"] else ["lookup_word refused CRANE"]
            await load.call(web, "cheap count", "count_remaining", game=CHEAP)
            await asyncio.sleep(0.2)


def blank_picture(kind: str, mode: str, megapixels: int) -> str:
    file = io.BytesIO()
    Image.new(mode, (10_000, 100 * megapixels)).save(file, kind)
    return base64.b64encode(file.getvalue()).decode()


async def photographer(load: Load, pictures: list[str]) -> None:
    """Waits until one replica has all the load, and so the most in its memory."""
    while not load.killed:
        await asyncio.sleep(PAUSE)
    async with connect() as web:
        calls = (load.call(web, "picture", "read_picture", data=data) for data in pictures)
        await asyncio.gather(*calls)


async def gauge(load: Load) -> None:
    while True:
        for replica in load.replicas:
            if replica is not load.killed:
                load.peak = max(load.peak, psutil.Process(replica.process.pid).memory_info().rss)
        await asyncio.sleep(0.05)


async def watch(load: Load, seconds: float) -> list[list[int]]:
    """Each replica's megabytes at every eighth of the run. Kills the first replica on time."""
    samples: list[list[int]] = [[] for _ in load.replicas]
    for eighth in range(1, 9):
        await asyncio.sleep(seconds / 8)
        for replica, sizes in zip(load.replicas, samples, strict=True):
            if replica is not load.killed:
                sizes.append(psutil.Process(replica.process.pid).memory_info().rss // 10**6)
        if eighth / 8 >= KILL_AT and not load.killed:
            load.killed = load.replicas[0]
            load.killed.process.kill()
    return samples


async def run(load: Load, games: list[RealGame], clients: int, seconds: float) -> list[list[int]]:
    pictures = [blank_picture(*picture) for picture in PICTURES]
    gauging = asyncio.create_task(gauge(load))
    load.end = time.monotonic() + seconds
    supply, dice = itertools.cycle(games), random.Random(1)
    jobs = [player(load, supply, dice) for _ in range(clients)]
    jobs += [long_searcher(load, dice) for _ in range(LONG_SEARCHERS)]
    tasks = [asyncio.create_task(job) for job in (*jobs, probe(load), photographer(load, pictures))]
    memory = await watch(load, seconds)
    done, _ = await asyncio.wait(tasks, timeout=GRACE)
    gauging.cancel()
    load.errors += [repr(error) for task in done if (error := task.exception())]
    return memory


@contextmanager
def replica() -> Generator[Replica]:
    command = [sys.executable, "-m", "wordle_coach.server", "serve", "--http", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            line = process.stderr.readline() if process.stderr else ""
            if not (found := re.search(r"(http://127\.0\.0\.1:\d+)/mcp", line)):
                sys.exit(f"A replica did not start: {line}")
            for _ in range(240):
                health = httpx2.get(f"{found[1]}/health", timeout=60, trust_env=False).json()
                if health["search"] == "ready":
                    break
                time.sleep(0.5)
            yield Replica(found[0], process)
        finally:
            process.kill()


@cache
def fitting(rows: tuple[Row, ...]) -> list[str]:
    """By the plain scorer, which the server does not count with."""
    if not rows:
        return list(POOL.guesses)
    return [word for word in fitting(rows[:-1]) if score(rows[-1].word, word) == rows[-1].pattern]


def likely(rows: tuple[Row, ...]) -> int:
    return sum(POOL.weight(word) > 0 for word in fitting(rows))


def is_right(answer: Answer) -> bool:
    rows, fields = answer.game.rows[: answer.played], answer.fields
    if answer.tool == "count_remaining":
        counts = (fields["likely_count"], fields["accepted_count"])
        bounded = fields["lower_bound"] <= fields["expected_more"]
        return bounded and counts == (likely(rows), len(fitting(rows)))
    if [Row(row["word"], row["pattern"]) for row in fields["rows"]] != list(rows):
        return False
    if answer.tool == "import_game":
        return True
    net = sum(row["guesses_lost"] - row["luck"] for row in fields["rows"])
    scored = len(rows) + (not rows[-1].wins)
    return fields["score"] == scored and abs(fields["par"] + net - scored) < 0.01


def is_best(answer: Answer) -> bool:
    """Whether a value called exact is what a search with no limit finds."""
    position = Position.start(POOL, "hard" if answer.game.hard else "normal")
    for row in answer.game.rows[: answer.played]:
        position = position.after(row)
    value = COACH.advisor.best(position, "fewest", Budget())
    return abs(value.expected - answer.fields["expected_more"]) < 1e-4


def report(load: Load, memory: list[list[int]]) -> bool:
    counts = [answer for answer in load.answers if answer.tool == "count_remaining"]
    exact = [answer for answer in counts if answer.fields["exact"]]
    resolved = random.Random(1).sample(exact, min(RESOLVED, len(exact)))
    wrong = [answer for answer in load.answers if not is_right(answer)]
    wrong += [answer for answer in resolved if not is_best(answer)]
    lost = load.counts["begun"] - load.counts["finished"]
    print(f"games: {load.counts['finished']} finished, {lost} lost")
    print(f"answers: {len(load.answers)} checked, {len(wrong)} wrong; errors: {len(load.errors)}")
    print(f"values: {len(exact)} of {len(counts)} exact, {len(resolved)} of them searched again")
    print(f"calls cut off by the kill and sent again: {load.counts['cut off']}")
    for name, sizes in zip(("killed", "surviving"), memory, strict=True):
        print(f"MB of the {name} replica, each eighth of the run:", *sizes)
    print(f"MB at the peak, with {len(PICTURES)} huge pictures at once: {load.peak // 10**6}")
    print(f"{'milliseconds':18}{'calls':>7}{'median':>8}{'95%':>8}{'most':>8}")
    for label, waits in sorted(load.waits.items()):
        figures = np.percentile(waits, [50, 95, 100]) * 1000
        print(f"{label:18}{len(waits):7}", *(f"{figure:7.0f}" for figure in figures))
    for fault in [*load.errors, *wrong][:10]:
        print(fault)
    return not (wrong or load.errors or lost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds games.jsonl")
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()
    games = [game for games in games_by_player(options.data).values() for game in games]
    random.Random(1).shuffle(games)
    if not (COACH.advisor.search and COACH.advisor.search.wait()):
        sys.exit("The benchmark needs the exact search. See `wordle-coach doctor`.")
    with ExitStack() as stack:
        replicas = [stack.enter_context(replica()) for _ in range(2)]
        load = Load(replicas)
        memory = asyncio.run(run(load, games, options.clients, options.seconds))
    sys.exit(not report(load, memory))


if __name__ == "__main__":
    main()
