import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from plain import colour
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.drill import drill
from wordle_coach.server.tools.journal import export_journal, save_to_journal
from wordle_coach.server.tools.training_plan import training_plan

STORED = Path(__file__).parents[1] / "storage" / "stored"
GAMES = [
    "adieu print wills figgy vigor",
    "adieu trust stuck stump stuff",
    "adieu stare spent niece",
]


@pytest.fixture
def coach(lexicon, cache, search, tmp_path):
    return Coach(lexicon, Advisor(Loader(cache)), tmp_path / "home")


def test_with_no_journal_there_is_a_plan_and_nothing_is_written(coach):
    here, hosted = training_plan(coach), training_plan(replace(coach, data=None))
    assert (here.habits, here.drills) == (hosted.habits, [habit.drill for habit in here.habits])
    assert (here.progress.games_to_tell, hosted.progress.verdict.code) == (10, "progress_not_kept")
    assert [drill(coach, drill=each).cause for each in here.drills] == [
        h.cause for h in here.habits
    ]
    assert not coach.data.exists()


def test_from_saved_games_to_a_plan_that_travels_in_an_export(coach, tmp_path):
    for words in GAMES:
        rows = " ".join(f"{word}:{colour(word, words[-5:])}" for word in words.split())
        save_to_journal(coach, rows, seconds=45)
    first = training_plan(coach)
    assert (first.habits[0].cause, first.opener.word) == ("overlooked_clue", "adieu")
    assert (len({*first.drills}), first.drills[0][:6]) == (5, "adieu-")
    drill(coach, drill=first.drills[0], guess="?")
    plan = training_plan(coach)
    assert first.drills[0] not in plan.drills
    assert plan.progress.drill_rating < 1500
    other = replace(coach, data=tmp_path / "other")
    save_to_journal(other, path=export_journal(coach).path)
    assert training_plan(other) == plan
    assert json.loads(plan.json())["habits"][0]["rule"] in plan.text()


def test_an_older_journals_causes_count_and_its_page_stands_alone(coach, tmp_path):
    export = (STORED / "export-2.json").read_text(encoding="utf-8")
    save_to_journal(coach, text=export.replace("weak_opener", "reusing_grays"))
    plan = training_plan(coach, page=str(tmp_path / "plan.html"))
    assert (plan.habits[0].cause, plan.basis.code) == ("overlooked_clue", "habits_own")
    assert "games_rated_before" in [note.code for note in plan.notes]
    html = Path(plan.page).read_text(encoding="utf-8")
    assert (html.count("<li>"), html.count("<polyline")) == (len(plan.drills), 1)
    assert f">{plan.progress.guesses_lost:.2f}<" in html
    assert not re.search("<script|https?:|src=", html)
