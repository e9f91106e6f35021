import pytest
from wordle_coach import wordlists
from wordle_coach.engine.lexicon import Lexicon, OwnLists
from wordle_coach.engine.people.everyday import everyday, is_everyday, is_offensive, offensive, zipf
from wordle_coach.engine.position import Position
from wordle_coach.engine.solving.filters import apply_filters, parse_filters


@pytest.fixture(scope="module")
def pool():
    return Lexicon().pool()


@pytest.mark.parametrize("word", ["gummy", "moist", "spilt", "champ", "birds", "asked"])
def test_words_that_everyone_knows_are_everyday(pool, word):
    assert is_everyday(pool, word)


@pytest.mark.parametrize(
    "word", ["tarse", "gulfy", "claes", "pshaw", "ovine", "james", "harry", "whore", "zzzzz"]
)
def test_rare_words_names_and_coarse_words_are_not(pool, word):
    assert not is_everyday(pool, word)


def test_a_name_has_no_frequency(pool):
    about, moist, pshaw, james = (
        zipf(pool)[pool.index[word]] for word in ("about", "moist", "pshaw", "james")
    )
    assert about > moist > pshaw > james == 0


def test_in_the_users_own_lists_the_answers_are_the_everyday_words():
    pool = Lexicon(own=OwnLists("mine", {"gulfy": 1}, frozenset({"gulfy", "about"}))).pool()
    assert pool.words(everyday(pool).nonzero()[0]) == ["gulfy"]
    assert not zipf(pool).any()


def test_the_filters_keep_everyday_words_without_some_letters(pool):
    start = Position.start(pool)
    kept, _ = apply_filters(parse_filters("everyday without=st"), start, start.allowed)
    words = pool.words(kept)
    assert {"crane", "gummy"} <= set(words)
    assert not {"gulfy", "moist", "train", "house"} & set(words)


def test_the_offensive_words_are_accepted_words_and_none_is_everyday(pool):
    assert pool.words(offensive(pool).nonzero()[0]) == list(wordlists.load("offensive"))
    assert not (offensive(pool) & everyday(pool)).any()
    assert is_offensive(pool, "honky")
    assert not any(is_offensive(pool, word) for word in ("spade", "prick", "hunky", "zzzzz"))


def test_an_answer_on_the_users_own_list_is_not_offensive():
    pool = Lexicon(own=OwnLists("es", {"negro": 1}, frozenset({"negro", "putas"}))).pool()
    assert pool.words(offensive(pool).nonzero()[0]) == ["putas"]
    assert [is_offensive(pool, word) for word in pool.guesses] == [False, True]
