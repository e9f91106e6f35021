import random
from dataclasses import replace
from typing import get_args

import pytest
from wordle_coach.engine.clues import Clues
from wordle_coach.engine.lexicon import POOLS
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Mode, Row
from wordle_coach.engine.solving import book
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget

from scripts.make.book import LARGE, Draft

REPLIED = 1200  # of the most played openers, at least
FIXED = [name for name in POOLS if name != "fresh"]


@pytest.mark.parametrize("name", FIXED)
def test_the_book_is_not_stale(lexicon, name):
    assert book.stored().covers(lexicon.pool(name)), "run scripts/make/book.py"


def test_it_is_small_and_survives_rewriting():
    text = str(Draft(book.stored().lines))
    assert len(text) < 2_000_000
    assert book.Book.parse(text) == book.stored()


@pytest.mark.parametrize("mode", get_args(Mode))
@pytest.mark.parametrize("name", FIXED)
def test_par_is_the_value_of_its_opener(lexicon, name, mode):
    start = Position.start(lexicon.pool(name), mode)
    fewest, safest = (book.look_up(start, goal) for goal in book.GOALS)
    assert fewest.expected <= safest.expected and fewest.win_chance <= safest.win_chance
    for goal, par in zip(book.GOALS, (fewest, safest), strict=True):
        opener = book.look_up(start, goal, par.word)
        assert (par.expected, par.win_chance) == (opener.expected, opener.win_chance)
        assert par.lower_bound <= opener.lower_bound <= opener.expected


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_most_played_openers_have_replies_for_their_large_groups(lexicon, mode):
    start, played = Position.start(lexicon.pool("today"), mode), book.stored().popular(mode)
    assert len(played) >= 1800 and book.popular(mode) == played[:100]
    assert all(book.look_up(start, "fewest", word) for word in played)
    for word in played[:REPLIED:50]:
        large = {key for key, g in start.groups(word).items() if len(g.candidates) >= LARGE}
        assert book.stored().replies(start, "safest", word).keys() == large


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_every_opener_has_a_value_and_a_rank_without_a_search(lexicon, mode):
    start = Position.start(lexicon.pool("today"), mode)
    par = book.look_up(start, "fewest")
    assert par.exact and book.opener_rank(start, par.word) == 1
    assert 100 < book.opener_rank(start, "adieu") < book.opener_rank(start, "qajaq") <= 14_855
    for word in start.pool.guesses[::99]:
        outlook = Advisor().outlook(start, "fewest", Budget.of(0), word)
        assert outlook.value.finished and outlook.safest.finished
        assert outlook.value.expected >= par.expected


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_an_opener_without_replies_is_valued_a_little_high(lexicon, search, mode):
    start = Position.start(lexicon.pool("today"), mode)
    stored = book.look_up(start, "fewest", "tolar")
    proven = search.value(start, "tolar", "fewest", Budget())
    assert not stored.exact and 0 <= stored.expected - proven.expected < 0.005


@pytest.mark.parametrize("goal", book.GOALS)
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_entries_agree_with_the_search(lexicon, search, mode, goal):
    rng, start = random.Random(0), Position.start(lexicon.pool("today"), mode)
    for word in rng.sample(book.popular(mode), 4):
        for group in start.groups(word).values():
            stored = book.look_up(group, goal)
            if stored and len(group.candidates) < 50 and stored.exact:
                best = search.best(group, goal, Budget())
                assert stored == replace(best, word=stored.word)
                assert stored == search.value(group, stored.word, goal, Budget())


def test_it_says_nothing_of_other_positions(lexicon):
    today = lexicon.pool("today")
    start, row = Position.start(today), Row("crane", "BBBBB")
    assert book.look_up(start.after(row), "fewest")
    summarised = Position.start(today, clues=Clues.of([Row("moist", "BBBBB")]))
    for position in [
        start.after(row).after(row),
        start.after(Row("qajaq", "BBBBB")),
        start.after(Row("crane", "GGGGY")),
        summarised,
        summarised.after(row),
        Position.start(today, rows=5).after(row),
        Position.start(replace(today, weights=today.weights**2)),
    ]:
        assert book.look_up(position, "fewest") is None
    assert book.look_up(start, "worst_case") is None
    assert book.look_up(start.after(row), "fewest", "qajaq") is None
