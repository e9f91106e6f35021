"""What the past answers do to a game's pool."""

from dataclasses import replace

import numpy as np
import pytest
from wordle_coach.engine import history, likelihood
from wordle_coach.engine.game import Game
from wordle_coach.engine.lexicon import Lexicon, OwnLists
from wordle_coach.engine.puzzles import last_ended
from wordle_coach.engine.rules import Row, score

REAL = history.shipped()


def game(words, answer, **settings):
    return Game(tuple(Row(word, score(word, answer)) for word in words.split()), **settings)


def advised(played, lexicon):
    return played.for_advice(played.positions(lexicon)[0], lexicon).pool


def test_every_shipped_answer_is_a_likely_word_and_no_day_is_missing(lexicon):
    assert history.complete_through(REAL) >= 1988
    assert all(lexicon.pool().weight(REAL[puzzle]) for puzzle in range(1989))


def test_today_has_no_past_tense_that_is_never_picked(lexicon):
    weights = [
        lexicon.pool().weight(word) for word in ("mewed", "saved", "tried", "shred", "crane")
    ]
    assert weights == [0, 0, 1, 5, 5]


def test_fresh_tells_unused_words_from_those_used_early_or_lately(lexicon):
    fresh = lexicon.pool("fresh", 1800)
    assert fresh.weight("niece") > fresh.weight("rebut") > fresh.weight("chuck") == 1
    assert fresh.latest == 1799


@pytest.mark.parametrize("puzzle", [2, 20, 301, 1000])
def test_before_repeats_began_a_used_word_is_far_behind(lexicon, puzzle):
    fresh = lexicon.pool("fresh", puzzle)
    assert 4 * fresh.weight(REAL[puzzle - 1]) <= fresh.weight("niece")


def test_a_word_that_no_list_foresaw_is_not_foreseen_on_its_day(lexicon):
    assert [lexicon.pool("fresh", day).weight("dreck") for day in (1966, 1967)] == [0, 1]


def test_the_latest_answers_are_little_surprise():
    model, puzzles = likelihood.stored(), range(1889, 1989, 3)
    chances = [
        model.chances(history.before(REAL, day))[model.words.index(REAL[day])] for day in puzzles
    ]
    assert -np.log2(chances).mean() < 10.9


def test_only_the_daily_game_with_no_pool_named_is_advised_by_them(lexicon):
    assert advised(Game(), lexicon).name == "fresh"
    assert [note.code for note in advised(Game(), lexicon).notes] == ["past_answers_used"]
    assert Game().positions(lexicon)[0].pool.name == "today"
    for other in Game(pool="today"), Game(practice="n1234"), Game(archive=True), Game(puzzle=0):
        assert advised(other, lexicon) is lexicon.pool("today")
    own = Lexicon(own=OwnLists("mine", {"cigar": 1}, frozenset(["cigar"])))
    assert not advised(Game(), own).notes


def test_an_answer_still_in_play_changes_nothing(cache):
    knowing = Lexicon(cache, lambda: REAL | {last_ended() + 1: "moody", last_ended() + 2: "mousy"})
    for played in Game(), Game(puzzle=last_ended() + 3):
        assert (advised(played, knowing).weights == advised(played, Lexicon(cache)).weights).all()


def test_a_win_with_a_recent_answer_is_of_that_day(cache):
    day = last_ended() - 1
    lexicon = Lexicon(cache, lambda: {0: "cigar", day - 1: "moody", day: "niece", day + 1: "visit"})
    assert [*game("niece", "niece").earlier_answers(lexicon)] == [0, day - 1]
    assert len(game("cigar", "cigar").earlier_answers(lexicon)) == 4  # it may be today's repeat


def test_a_lost_game_takes_its_puzzles_answer_only_if_that_fits(lexicon):
    lost = game("slate crane moist dumpy fight piece", "niece", puzzle=1800)
    assert lost.answer(lexicon) == "niece"
    assert replace(lost, puzzle=1801).answer(lexicon) == ""
    assert replace(lost, rows=lost.rows[:5]).answer(lexicon) == ""  # it is still being played


def test_advice_says_how_much_of_the_history_it_knows(cache):
    (note,) = Lexicon(cache, lambda: {0: "cigar", 1: "rebut", 4: "awake"}).pool("fresh").notes
    assert "up to 2021-06-23 (but for 2 days)" in str(note)
