from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
from small_lab import lab_on, small_pool
from wordle_coach.engine.errors import CoachError, OutOfTimeError
from wordle_coach.engine.lab import openers
from wordle_coach.engine.lexicon import Lexicon, OwnLists
from wordle_coach.engine.people.everyday import is_everyday
from wordle_coach.engine.position import Position
from wordle_coach.engine.solving import book
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.studies import findings, published, stored
from wordle_coach.server.studies.report import StudyTable
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.rate_game import rate_game
from wordle_coach.server.tools.study import Topic, study

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def coach(lexicon):
    return Coach(lexicon, Advisor())


@pytest.mark.parametrize("topic", get_args(Topic))
def test_every_topic_has_a_short_stored_answer(coach, topic):
    result = study(coach, topic, seconds=0)
    assert result.stored and result.table and not result.notes
    assert result.findings[0] in result.text() and len(result.text()) < 2000


def test_a_stored_answer_says_when_it_is_for_another_game(coach):
    result = study(coach, "strategies", mode="hard")
    assert result.mode == "normal" and "lab compare" in str(result.notes[0])


def test_the_books_proof_of_the_best_opener_is_passed_on(coach):
    par = book.look_up(Position.start(coach.lexicon.pool()), "fewest")
    told = study(coach).text()
    assert told.startswith(f"{par.word.upper()} takes {par.expected:.4f} guesses")
    assert ("proven that none of the 14,855 accepted words does better" in told) == par.exact


def test_an_opener_is_set_beside_the_best(coach):
    adieu, slate = study(coach, words="ADIEU, slate", seconds=0).table
    assert 0 <= slate["cost"] < adieu["cost"] < 0.3


def test_a_strategy_is_played_or_says_that_time_ran_out(coach):
    asked = {"topic": "strategies", "pool": "original", "mode": "hard"}
    played = study(coach, strategy="likeliest opener=salet", seconds=45, **asked)
    assert played.exact and not played.stored
    assert sum(n for key, n in played.table[0].items() if key.startswith(("in_", "lost"))) == 2315
    with pytest.raises(OutOfTimeError):
        study(coach, strategy="two_step", seconds=0, **asked)


def test_a_fixed_opening(coach):
    result = study(coach, "openings", "carve downy plumb sight", pool="nyt2309", seconds=45)
    assert "guaranteed by playing any likely word" in result.text()
    with pytest.raises(OutOfTimeError):
        study(coach, "openings", "fuzzy jumpy vivid queue whack", pool="all", seconds=0)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"words": "qqqqq"}, "not an accepted word"),
        ({"words": "cat"}, "five-letter"),
        ({"words": "crane " * 7}, "at most 6"),
        ({"topic": "traps", "words": "crane"}, "goes with"),
        ({"strategy": "entropy"}, "goes with"),
    ],
)
def test_refusals(coach, arguments, says):
    with pytest.raises(CoachError, match=says):
        study(coach, **arguments)


def test_english_results_are_not_given_for_other_lists():
    own = OwnLists("es", {"señor": 1, "sueño": 1}, frozenset({"señor", "sueño"}))
    coach = Coach(Lexicon(own=own), Advisor())
    with pytest.raises(CoachError, match="English"):
        study(coach, "traps")
    assert study(coach, words="señor").table[0]["mean"] == 1.5


def test_only_a_finished_games_review_says_what_made_the_answer_hard(coach):
    def notes(game, **more):
        return " ".join(map(str, rate_game(coach, game, seconds=0, **more).notes))

    assert "it repeats Z" in notes("slate:BBBBB fuzzy:GGGGG")
    assert "repeats" not in notes("slate:BBBBB", answer="fuzzy", reveal=True)
    assert "takes people" not in notes("slate:BBGBG crane:GGGGG")


def test_the_findings_page_is_that_of_the_stored_results():
    pytest.importorskip("matplotlib", reason="needs the lab's extra: pip install '.[lab]'")
    files = findings.page(stored.reports())
    assert files["findings.md"] == (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
    assert all((ROOT / "docs" / name).is_file() for name in files)


@pytest.mark.parametrize(
    ("total", "rows", "verdict"),
    [(-1, 6, "not reached"), (0, 6, "matched"), (1, 6, "bettered"), (50, 3, "not reached")],
)
def test_only_the_same_total_with_no_loss_is_a_match(cache, total, rows, verdict):
    lab = lab_on(small_pool(), cache, rows=rows)
    total += openers.value(lab.setup, ("batch", "safest")).guesses
    assert published._searched_tree(lab, "batch", total, 0, "").verdict == verdict


def test_a_result_that_is_worked_out_again_replaces_only_itself():
    old = stored.reports()["published"]
    claim = {"name": "lants", "verdict": "bettered"}
    tables = [
        StudyTable.of("claims", "", [claim]),
        StudyTable.of("times", "", [{"name": "lants", "seconds": 1.0}]),
    ]
    new = published.with_newer(old, replace(old, tables=tables))
    rows = [claim if row["name"] == "lants" else row for row in old.table("claims").rows]
    assert new.table("claims").rows == rows
    assert f"{[row['verdict'] for row in rows].count('bettered')} bettered" in new.findings[0]


def test_the_best_fixed_words_come_in_everyday_words_and_rarer_ones_do_no_worse(coach):
    rows, pool = study(coach, "openings").table, coach.lexicon.pool()
    for plain, rare in zip(rows[:4], rows[4:], strict=True):
        assert all(is_everyday(pool, word) for word in plain["words"].split())
        assert rare["expected_left"] <= plain["expected_left"]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_top_tens_are_the_published_ones(shared_data, mode):
    lines = (
        (shared_data / "optimal" / f"nyt3158-{mode}.txt").read_text(encoding="utf-8").split("\n")
    )
    assert published.TOP_TENS[mode] == {w: int(total) for w, _, total in map(str.split, lines[:10])}
