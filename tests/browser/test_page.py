"""Runs page.test.js, which drives the board in headless Chromium, once for each host."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from wordle_coach.engine.coaching.mistakes import RULES
from wordle_coach.engine.practice import coded, secret
from wordle_coach.engine.puzzles import date_of, last_begun
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.journal import save_to_journal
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


def write_chat(folder, answers, today):
    """As a phone exports it. Today's first row is five yellows, which few answers could give."""
    games = {puzzle: ("crane", answers[puzzle]) for puzzle in range(1700, 1708)}
    games[today] = ("glean", "angle")
    shares = (
        f"12/03/2026, 08:15 - <i>Sam</i>: Wordle {puzzle:,} 2/6\n\n"
        f"{draw(score(guess, word))}\n{draw('GGGGG')}\n"
        for puzzle, (guess, word) in games.items()
    )
    with zipfile.ZipFile(folder / "chat.zip", "w") as archive:
        archive.writestr("_chat.txt", "".join(shares))


def write_review(coach, folder):
    """The file of a lost game, with markup put in its lesson. Returns what the file holds."""
    game, file = "mode=hard slate catch match patch batch hatch", folder / "review.html"
    rate_game(coach, game, "watch", seconds=30, page=str(file))
    held = re.search(r'"application/json">(.*?)</script>', file.read_text("utf-8"))[1]
    rating = json.loads(held) | {"lesson": "</script><b>Keep</b> <!-- this & that"}
    file.write_text(review_page(rating), "utf-8")
    return rating


@pytest.fixture
def folder(tmp_path, lexicon, cache):
    """A home with a journal, what the scenarios upload, and what they should find."""
    (tmp_path / "cache").symlink_to(cache)  # so that no server compiles the search again
    (search := Loader(cache)).wait()
    coach, pool = Coach(lexicon, Advisor(search), tmp_path), lexicon.pool()
    answers = lexicon.history()
    log = (f"{date_of(day)} crane moist {answers[day]}" for day in range(1600, 1616))
    save_to_journal(coach, text="\n".join(log))
    draw_board([Row("crane", "BYBBB"), Row("moist", "BGBBG")]).save(tmp_path / "board.png")
    misspelt = [Row("xqzne", "BYBBG"), Row("vvvst", "BBBBB"), Row("horde", "BGGBG")]
    draw_board(misspelt).save(tmp_path / "doubtful.png")
    write_chat(tmp_path, answers, today := last_begun())
    fitting = [word for word in pool.guesses if score("crane", word) == "BYBBG"]
    likely, code = [word for word in fitting if pool.weight(word)], coded("h0000abcd")
    facts = {
        "answer_of_1700": answers[1700],
        "causes": len(RULES),
        "fitting": fitting,
        "groups": [len({score(guess, word) for word in likely}) for guess in ("moist", "bulky")],
        "likely": len(likely),
        "practice": code,
        "practice_row": str(Row("rainy", score("rainy", secret(code)))),
        "review": write_review(coach, tmp_path),
        "secret": secret(code),
        "today": today,
    }
    (tmp_path / "facts.json").write_text(json.dumps(facts), encoding="utf-8")
    return tmp_path


# The browser runs every scenario that is not about a chat's card. It hears every message reworded,
# which shows that the page depends on none of them.
@pytest.mark.parametrize(
    ("host", "server"), [("browser", "reworded"), ("chat", "wordle_coach.server")]
)
def test_page(host, server, folder):
    given = {
        "HOST": host,
        "SERVER": server,
        "FIXTURES": str(folder),
        "WORDLE_COACH_HOME": str(folder),
        "PYTHON": sys.executable,
        "CHROMIUM": CHROMIUM,
    }
    only = f"--test-name-pattern={os.environ.get('SCENARIO', '.')}"
    run = subprocess.run(
        [NODE, "--test-reporter=spec", only, "page.test.js"],
        cwd=HERE,
        env=os.environ | given,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
