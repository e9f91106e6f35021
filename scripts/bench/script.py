"""Review real games with the skill's script, as a chat's sandbox would: unpacked from its zip,
with only its libraries, on one core. Compare each review with an installed coach's, given 10 s.

Stop it at any time; with the same --work folder it goes on. Linux only. Exits with 1 if a review
disagrees. Times are only printed.
"""

import argparse
import hashlib
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from scripts import build_packages, coach
from scripts.make import extras
from scripts.samples.real_games import games_by_player

CACHE = build_packages.ROOT / ".cache"
INSTALLED = (sys.executable, "-m", "wordle_coach.server")
CLOSE = 0.01  # guesses
STEPS = {"best": 0, "good": 1, "safe": 1, "risky": 2, "inaccurate": 2, "mistake": 3, "blunder": 4}
WARM_CALLS = 20

Fields = dict[str, Any]


class Run(NamedTuple):
    fields: Fields
    seconds: float
    cpu: float
    megabytes: float


@dataclass(frozen=True)
class Runner:
    """Runs commands with a home of their own, and keeps what each gave."""

    folder: Path

    def __call__(self, home: str, command: Sequence[str | Path], attempt: int = 0) -> Run:
        key = hashlib.sha256(repr((home, command, attempt)).encode()).hexdigest()[:16]
        if not (kept := self.folder / f"{key}.json").exists():
            kept.write_text(json.dumps(self._run(home, command)), encoding="utf-8")
        return Run(*json.loads(kept.read_bytes()))

    def _run(self, home: str, command: Sequence[str | Path]) -> Run:
        settings = {"WORDLE_COACH_HOME": str(self.folder / home), "WORDLE_COACH_OFFLINE": "1"}
        settings["PYTHONDONTWRITEBYTECODE"] = "" if command[0] == sys.executable else "1"
        start = time.perf_counter()
        with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE) as child:
            output = child.stdout.read() if child.stdout else b""
            _, status, used = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"This failed: {command}")
        seconds, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
        return Run(json.loads(output), seconds, cpu, used.ru_maxrss * 1024 / 1e6)


def sandbox(work: Path) -> Path:
    """The Python of an environment with the sandbox's libraries."""
    python, done = work / "sandbox" / "bin" / "python", work / "sandbox" / "installed"
    if not done.exists():
        subprocess.run([sys.executable, "-m", "venv", done.parent], check=True)
        install = [python, "-m", "pip", "install", "-qq", "--compile", *coach.LIBRARIES.values()]
        subprocess.run(install, check=True)
        done.touch()
    return python


def unpacked(work: Path, cache: Path) -> Path:
    """A folder for this very zip, with the skill as it is built and without its libraries."""
    built = build_packages.write_skill(work, extras.libraries(cache))
    folder = work / hashlib.sha256(built.read_bytes()).hexdigest()[:16]
    with zipfile.ZipFile(built) as archive:
        archive.extractall(folder / "whole")
        archive.extractall(folder / "bare")
    shutil.rmtree(folder / "bare" / build_packages.NAME / "engine" / "search" / "lib")
    return folder


def sample(data: Path, count: int) -> list[str]:
    games = [game for games in games_by_player(data).values() for game in games]
    random.Random(1).shuffle(games)
    return [
        " ".join([f"mode={'hard' if game.hard else 'normal'}", *map(":".join, game.rows)])
        for game in games[:count]
    ]


def rows(*reviews: Sequence[Run]) -> Iterator[tuple[Fields, ...]]:
    """Each row of each game, as each of the reviews has it."""
    for runs in zip(*reviews, strict=True):
        game = {"game": runs[0].fields["game"]}
        yield from zip(*([r | game for r in run.fields["rows"]] for run in runs), strict=True)


def timing(label: str, runs: Sequence[Run]) -> None:
    _, seconds, cpu, megabytes = zip(*runs, strict=True)
    print(
        f"{label}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s "
        f"(CPU {statistics.median(cpu):.2f}, {max(cpu):.2f}), peak {max(megabytes):.0f} MB"
    )


def compare(
    server: Sequence[Run], first: Sequence[Run], second: Sequence[Run], bare: Sequence[Run]
) -> bool:
    table = list(rows(server, first, second, bare))
    gaps = [abs(true["guesses_lost"] - row["guesses_lost"]) for true, row, *_ in table]
    faults = {
        f"further than {CLOSE} from the server's": [
            row for (_, row, *_), gap in zip(table, gaps, strict=True) if gap > CLOSE
        ],
        "unclear": [row for _, row, *_ in table if row["verdict"] == "unclear"],
        "with another verdict on the second run": [
            row for _, row, again, _ in table if row["verdict"] != again["verdict"]
        ],
        "harsher by more than a step without the library": [
            row
            for true, *_, row in table
            if STEPS.get(row["verdict"], 0) > STEPS.get(true["verdict"], 0) + 1
        ],
    }
    exact = statistics.mean(row["exact"] for _, row, *_ in table)
    judged = statistics.mean(row["verdict"] in STEPS for *_, row in table)
    print(f"{len(first)} games, {len(table)} rows, {exact:.1%} exact; largest gap {max(gaps):.4f}")
    for fault, found in faults.items():
        print(f"rows {fault}: {len(found)}")
        for row in found[:5]:
            print(f"    {row['word']} in {row['game']}")
    print(f"rows with a verdict without the library: {judged:.1%}")
    return not any(faults.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds games.jsonl")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--work", type=Path, default=CACHE / "bench_script")
    options = parser.parse_args()
    work, games = options.work.absolute(), sample(options.data, options.games)
    python, run = sandbox(work), Runner(unpacked(work, CACHE))

    def reviews(skill: str, attempt: int = 0) -> list[Run]:
        script = run.folder / skill / build_packages.NAME / "scripts" / "coach.py"
        calls = ([python, script, "rate_game", json.dumps({"game": g}), "--json"] for g in games)
        return [run(f"home of {skill}", command, attempt) for command in calls]

    def installed(tool: str, game: str, *flags: str) -> Run:
        return run("home of installed", [*INSTALLED, tool, game, "--json", *flags])

    server = [installed("rate_game", game, "--seconds", "10") for game in games]
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    first, second, bare = reviews("whole"), reviews("whole", attempt=1), reviews("bare")
    openings = (" ".join(game.split()[:2]) for game in games[:WARM_CALLS])
    counts = [installed("count_remaining", opening) for opening in openings]
    sound = compare(server, first, second, bare)
    timing("the first review in an empty home", first[:1])
    timing("a review, that one included", first)
    timing("a review without the library", bare)
    timing("an installed count_remaining after one row", counts)
    sys.exit(not sound)


if __name__ == "__main__":
    main()
