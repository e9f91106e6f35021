import numpy as np
import pytest
from wordle_coach.engine.lexicon import Lexicon, OwnLists
from wordle_coach.engine.people import crowd as crowds
from wordle_coach.engine.people.crowd import Crowd, crowd

from scripts.fit import crowd as fit_crowd


def test_a_percentile_counts_those_who_did_worse_and_half_of_the_ties():
    found = Crowd((0.0, 0.1, 0.2, 0.4, 0.2, 0.06, 0.04))
    assert found.average == pytest.approx(4.04)
    assert [found.percentile(score) for score in range(1, 8)] == [99, 95, 80, 50, 20, 7, 2]


def test_hard_words_are_harder(lexicon):
    train, moist, mummy, parer = (
        crowd(lexicon.pool(), word) for word in ("train", "moist", "mummy", "parer")
    )
    assert train.average < moist.average < mummy.average
    assert parer.distribution[-1] > 0.2 > 0.05 > moist.distribution[-1]


@pytest.mark.parametrize("word", ["adieu", "qajaq", "mamma"])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_any_accepted_word_has_a_distribution(lexicon, word, mode):
    shares = crowd(lexicon.pool(), word, mode).distribution
    assert len(shares) == 7 and min(shares) > 0 and sum(shares) == pytest.approx(1)


def test_the_same_word_always_gets_the_same_figures(lexicon):
    first = crowd(lexicon.pool(), "moist", "hard")
    crowds._crowd.cache_clear()
    crowds.simulate.cache_clear()
    crowd(lexicon.pool(), "fuzzy")
    assert crowd(lexicon.pool("original"), "moist", "strict") == first


def test_nothing_is_claimed_of_other_lists_or_of_a_non_word(lexicon):
    own = Lexicon(own=OwnLists("mine", {"moist": 1}, frozenset(["moist"])))
    assert crowd(own.pool(), "moist") is None
    assert crowd(lexicon.pool(), "zzzzz") is None


def test_it_follows_the_real_crowd(lexicon, shared_data):
    days = fit_crowd.load(shared_data, every=65)
    found = [crowd(lexicon.pool(), day.answer, day.mode).average for day in days]
    real = [day.real @ fit_crowd.SCORES for day in days]
    assert np.corrcoef(found, real)[0, 1] > 0.75
    assert np.abs(np.subtract(found, real)).mean() < 0.2
