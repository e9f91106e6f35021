"""Runs page.test.js, which drives the board in headless Chromium, once for each host."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest
from wordle_coach.engine.practice import secret
from wordle_coach.engine.puzzles import last_ended
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.rate_game import rate_game
from wordle_coach.server.view import review_page

from scripts.samples.boards import draw_board

HERE = Path(__file__).parent
# The headless shell is the smaller program, so it comes first.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
NODE = shutil.which("node")

pytestmark = [
    pytest.mark.skipif(not NODE, reason="the browser tests need Node 20 or later"),
    pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium, or CHROMIUM=PATH"),
    pytest.mark.skipif(
        not (HERE / "node_modules").is_dir(),
        reason="the browser tests need `npm install` to be run in tests/browser",
    ),
]


@pytest.fixture(scope="module")
def fixtures(tmp_path_factory, lexicon):
    """What the scenarios upload, and what they should find, worked out by the plain scorer."""
    folder, pool = tmp_path_factory.mktemp("page"), lexicon.pool()
    draw_board([Row("crane", "BYBBB"), Row("moist", "BGBBG")]).save(folder / "board.png")
    misspelt = [Row("xqzne", "BYBBG"), Row("vvvst", "BBBBB"), Row("horde", "BGGBG")]
    draw_board(misspelt).save(folder / "doubtful.png")
    lesson = "</script><b>Keep</b> <!-- this & that"
    rating = rate_game(Coach(lexicon, Advisor()), "mode=hard crane:BYBBG horde:BGGBG forge:GGGGG")
    fields = asdict(rating) | {"lesson": lesson, "your_line": ["gorge:BGGGG"] * 6}
    (folder / "review.html").write_text(review_page(fields), "utf-8")
    words = ["react", "ocean", "brine", "chart", "snack", "grade", "lance", "crumb"]
    today = last_ended() + 2  # in play, so its answer is asked for
    games = {puzzle: ("crane", word) for puzzle, word in enumerate(words, 1700)}
    games[today] = ("glean", "angle")  # five yellows, which few answers could give
    shares = (
        f"12/03/2026, 08:15 - <i>Sam</i>: Wordle {puzzle:,} 2/6\n\n"
        f"{draw(score(guess, word))}\n{draw('GGGGG')}\n"
        for puzzle, (guess, word) in games.items()
    )
    (folder / "chat.txt").write_text("".join(shares), encoding="utf-8")
    fitting = [word for word in pool.guesses if score("crane", word) == "BYBBG"]
    likely = [word for word in fitting if pool.weight(word)]
    facts = {
        "fitting": fitting,
        "groups": [len({score(guess, word) for word in likely}) for guess in ("moist", "bulky")],
        "lesson": lesson,
        "practice": "abc",
        "practice_row": str(Row("rainy", score("rainy", secret("abc")))),
        "secret": secret("abc"),
        "today": today,
    }
    (folder / "facts.json").write_text(json.dumps(facts), encoding="utf-8")
    return folder


@pytest.mark.usefixtures("search")  # compiled here once, and not by each server
@pytest.mark.parametrize("host", ["browser", "chat"])
def test_page(host, fixtures):
    given = {
        "HOST": host,
        "FIXTURES": str(fixtures),
        "PYTHON": sys.executable,
        "CHROMIUM": CHROMIUM,
    }
    run = subprocess.run(
        [NODE, "--test-reporter=spec", "page.test.js"],
        cwd=HERE,
        env=os.environ | given,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
