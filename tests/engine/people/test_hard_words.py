import numpy as np
import pytest
from wordle_coach.engine.people.crowd import crowd
from wordle_coach.engine.people.hard_words import COEFFICIENTS, census

from scripts.fit import hard_words as fit_hard_words


def test_each_cause_is_found(lexicon):
    difficulty = census(lexicon.pool("today")).difficulty
    assert set(difficulty("fuzzy").causes) == {"repeated_letters", "rare_pairs"}
    assert difficulty("night").family == ("_ight", 9) and "family" in difficulty("night").causes
    assert "unfamiliar" in difficulty("kefir").causes
    assert difficulty("crane").extra < 0 < difficulty("mummy").extra


def test_the_crowd_says_how_hard(lexicon):
    pool = lexicon.pool()
    extra = {word: census(pool).difficulty(word).extra for word in ("parer", "train")}
    gap = crowd(pool, "parer").average - crowd(pool, "train").average
    assert extra["parer"] - extra["train"] == pytest.approx(gap)


def test_the_coefficients_are_those_of_real_games_and_predict_unseen_answers(shared_data):
    games = fit_hard_words.load(shared_data)
    fitted = fit_hard_words.fit(games, np.ones(len(games.answers)))
    assert fitted == pytest.approx(list(COEFFICIENTS.values()), abs=0.006)
    assert np.corrcoef(fit_hard_words.held_out(games), games.guesses)[0, 1] > 0.2
