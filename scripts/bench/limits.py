"""Try every tool on its costliest inputs, and report how far it overruns its time.

Each is run twice: to the end of its `seconds`, and cancelled early with far more allowed.
"""

import argparse
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.values import Budget
from wordle_coach.server.doors.calls import call
from wordle_coach.server.home import open_coach
from wordle_coach.server.tools import SERVED
from wordle_coach.server.tools.common.base import MAX_SECONDS, AnyTool, Coach

ALLOWED = 0.5  # seconds past the time asked for, or past cancelling
CANCELLED_AT = 0.2
POOR = "qajaq:BBBBB"
POOR_GAME = f"{POOR} fuzzy:BBBBB vivid:BBBBB gnome:BBBBY sheet:GGGGG"
FIXED = "fuzzy+jumpy+vivid+queue+whack"
FIVE = "fuzzy jumpy vivid queue whack"

COSTLIEST: dict[str, list[dict[str, Any]]] = {
    "coach_turn": [{"text": POOR, "considering": FIVE, "hint": 4}],
    "count_remaining": [{"game": POOR, "goal": "worst_case"}, {"game": f"mode=hard {POOR}"}],
    "partition_stats": [{"guesses": " ".join([FIXED] * 5), "mode": "hard"}, {"guesses": FIVE}],
    "detect_traps": [{"game": "", "guess": "qajaq"}, {"game": POOR, "guess": "fuzzy"}],
    "get_hint": [{"game": game, "level": level} for game in ("", POOR) for level in (1, 4)],
    "best_move": [{"strategy": "entropy"}, {"filters": "contains=z"}, {"game": POOR}],
    "rate_game": [{"game": POOR_GAME}, {"game": POOR_GAME, "goal": "worst_case"}],
    "plan_opening": [{"opener": "qajaq"}, {"opener": "", "filters": "contains=z"}],
    "study": [
        {"topic": "strategies", "strategy": "two_step"},
        {"topic": "strategies", "strategy": "optimal opener=qajaq"},
        {"topic": "openings", "words": "fuzzy jumpy"},
        {"topic": "openers", "words": FIVE},
        {"topic": "hard_words", "words": FIVE},
    ],
    "play_strategy": [{"strategy": "entropy"}, {"game": POOR}],
    "play_on": [{"game": POOR_GAME, "row": 1, "guess": "xylyl"}],
    "save_to_journal": [{"game": POOR_GAME}],
    "guess_groups": [{"guess": "tares", "reveal": True}],
    "letter_strings": [{"limit": 500, "offset": 11_000_000}],
    "find_words": [{"limit": 500, "filters": "fits new_letters"}],
    "import_game": [{"text": "crane:GGGGY moist:YYYYG bulky:GGGGY"}],
    "practice": [{"guess": "qajaq"}],
    "drill": [{"theme": "any", "choices": 4}],
}


def seconds_taken(coach: Coach, tool: AnyTool, arguments: dict[str, Any]) -> tuple[float, str]:
    began, ending = time.monotonic(), "refused"
    with suppress(CoachError):
        call(coach, tool, arguments)
        ending = "answered"
    return time.monotonic() - began, ending


def overruns(coach: Coach, tool: AnyTool, arguments: dict[str, Any]) -> list[float]:
    allowed = next((p.default for p in tool.parameters if p.name == "seconds"), None)
    taken, ending = seconds_taken(coach, tool, arguments)
    found = [taken - (allowed or 0)]
    if allowed:
        at = time.monotonic() + CANCELLED_AT
        leaving = replace(coach, watch=Budget(cancelled=lambda: time.monotonic() > at))
        taken, _ = seconds_taken(leaving, tool, arguments | {"seconds": MAX_SECONDS})
        found.append(taken - CANCELLED_AT)
    figures = " ".join(f"{over:+9.2f}" for over in found)
    print(f"{figures:20}{ending:9}{tool.name} {str(arguments)[:90]}", flush=True)
    return found


def in_pool(tool: AnyTool, arguments: dict[str, Any], pool: str) -> dict[str, Any]:
    names = {parameter.name for parameter in tool.parameters}
    if "pool" in names:
        return arguments | {"pool": pool}
    game = f"pool={pool} {arguments.get('game', '')}"
    return arguments | {"game": game} if "game" in names else arguments


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pools", nargs="+", default=["today", "all"])
    parser.add_argument("--tools", nargs="+", default=list(COSTLIEST))
    args, folder = parser.parse_args(), TemporaryDirectory()
    coach = replace(open_coach(), data=Path(folder.name))  # not the user's journal
    timed = {tool.name for tool in SERVED if any(p.name == "seconds" for p in tool.parameters)}
    if missing := timed - COSTLIEST.keys():
        sys.exit(f"Add the costliest inputs of {', '.join(sorted(missing))}.")
    if coach.advisor.search:
        coach.advisor.search.wait()
    print("  overrun cancelled")
    found = [
        over
        for pool in args.pools
        for tool in SERVED
        if tool.name in args.tools
        for arguments in COSTLIEST[tool.name]
        for over in overruns(coach, tool, in_pool(tool, arguments, pool))
    ]
    late = sum(over > ALLOWED for over in found)
    print(
        f"{late} of {len(found)} calls overran by over {ALLOWED} s; the worst by {max(found):.2f}."
    )
    sys.exit(bool(late))


if __name__ == "__main__":
    main()
