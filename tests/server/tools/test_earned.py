"""Nothing is graded from a search that was cut short, and grades follow the goal."""

from dataclasses import replace

import pytest
from wordle_coach.engine import overtime
from wordle_coach.engine.errors import OutOfTimeError
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server.tools.best_move import best_move
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.partition_stats import partition_stats
from wordle_coach.server.tools.rate_game import rate_game


@pytest.fixture(scope="module", params=["search", "playout"])
def coach(request, lexicon, cache, search):
    return Coach(lexicon, Advisor(Loader(cache) if request.param == "search" else None))


@pytest.fixture
def patient(monkeypatch):
    """Time is up at once, but the result may still be written."""
    monkeypatch.setattr(overtime, "_GRACE", 100)


def test_what_was_cut_short_is_a_bound_with_no_grade(coach, patient):
    (word,) = partition_stats(coach, "qajaq:BBBBB", "vivid", seconds=0).guesses
    assert (word.cut_short, word.popular_rank) == (True, None)
    assert "Not graded" in word.line() and "skill" not in word.line()
    _, row = rate_game(coach, "qajaq:BBBBB vivid:BBBBB", reveal=True, seconds=0).rows
    assert row.verdict == "unclear"
    with pytest.raises(OutOfTimeError, match="seconds"):
        best_move(coach, "qajaq:BBBBB", seconds=0)


def test_the_book_answers_for_openers_under_a_filter_with_no_time_at_all(coach, patient):
    move = best_move(coach, filters="keys=abcdefghijklmnopqrtuvwxyz", seconds=0)
    assert "s" not in move.word and move.expected_more < 3.53


def test_a_common_opener_is_graded_by_the_book(coach, patient):
    (tares,) = partition_stats(coach, "", "tares", seconds=0).guesses
    assert tares.guesses_lost == pytest.approx(0.04, abs=0.015)
    assert not tares.cut_short and tares.popular_rank < 20


def test_a_grade_follows_the_goal_and_not_the_other_words(coach):
    game = "tales:BGBBB orcin:YBGBB"
    (alone,) = partition_stats(coach, game, "chaat", goal="worst_case", seconds=20).guesses
    chaat, cacao = partition_stats(
        coach, game, "chaat cacao", goal="worst_case", seconds=20
    ).guesses
    assert alone == chaat
    assert chaat.skill == 99 > cacao.skill  # which can take three more guesses
    game = "pool=nyt3158 gulch:BBBBB story:BBBBG beady:BBBYG dinky:GGBBG"
    fewest, safest = (
        partition_stats(coach, game, "dizzy", goal=goal, seconds=20).guesses[0]
        for goal in ("fewest", "safest")
    )
    assert (fewest.skill, safest.skill, safest.win_chance) == (99, 0, 0.6667)


def test_the_turning_point_is_the_row_that_gave_up_a_certain_win(coach, patient):
    game = "robin speak tummy mummy dummy yummy"
    assert rate_game(coach, game, answer="gummy", seconds=2.4).turning_point == 5


@pytest.mark.parametrize(("watch", "grace"), [(Budget(cancelled=lambda: True), 99), (Budget(0), 0)])
def test_a_loop_that_has_no_budget_stops_when_cancelled_or_late(coach, monkeypatch, watch, grace):
    monkeypatch.setattr(overtime, "_GRACE", grace)
    with pytest.raises(OutOfTimeError):
        partition_stats(
            replace(coach, watch=watch), "", "fuzzy+jumpy+vivid+queue+whack", seconds=45
        )
