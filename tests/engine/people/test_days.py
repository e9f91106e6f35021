import random

import numpy as np
import pytest
from wordle_coach import wordlists
from wordle_coach.engine import overtime
from wordle_coach.engine.errors import OutOfTimeError
from wordle_coach.engine.people.colours import colours
from wordle_coach.engine.people.days import read_days
from wordle_coach.engine.people.friends import FINDING_WORDS, HabitFinder
from wordle_coach.engine.people.shares import Share
from wordle_coach.engine.rules import score

from scripts.bench import openers as bench_openers
from scripts.samples.real_games import games_by_player

ANSWERS = dict(enumerate(random.Random(3).sample(wordlists.load("answers-2309"), 70)))
OPENERS = ["crane", "moist", "adieu", "plant", "house"]


def first_rows(opener_of, days):
    return [
        Share(name, day, (score(opener_of(name, day), ANSWERS[day]),))
        for name in OPENERS
        for day in range(days)
    ]


def test_a_near_miss_points_to_an_answer_with_neighbours(lexicon):
    tables = colours(lexicon.pool(), FINDING_WORDS, (), ())
    chances = tables.later_rows([Share("", 0, ("BBBBB", "BGGGG", "BGGGG", "GGGGG"))])[0]
    assert chances[tables.place["light"]] > chances[tables.place["ocean"]] + 5


def test_a_switch_is_found_over_several_spans_with_no_answers(lexicon):
    shares = first_rows(
        lambda name, day: "slate" if (name, day >= 45) == ("house", 1) else name, 70
    )
    finder = HabitFinder(lexicon.pool(), shares, {})
    assert [finder.habit(name).words for name in OPENERS] == [(w,) for w in [*OPENERS[:4], "slate"]]
    switch = finder.habit("house").switch
    assert switch.old == "house" and abs(switch.puzzle - 45) <= 2
    assert np.mean([word == ANSWERS[day] for day, word in finder.answers.items()]) > 0.9


def test_a_day_is_called_odd_only_by_an_answer_that_is_known(lexicon):
    shares = first_rows(lambda name, day: "fuzzy" if (name, day) == ("house", 5) else name, 12)
    told, guessed = (HabitFinder(lexicon.pool(), shares, given) for given in (ANSWERS, {}))
    assert (told.habit("house").words, told.habit("house").odd_days) == (("house",), (5,))
    assert (guessed.habit("house").words, guessed.habit("house").odd_days) == (("house",), ())


def test_a_rare_word_and_an_unlisted_answer_are_no_reason_for_doubt(lexicon):
    answers = ANSWERS | {3: "qajaq"}
    shares = [Share("Mira", day, (score("crwth", answers[day]),)) for day in range(12)]
    finder = HabitFinder(lexicon.pool(), shares, answers)
    assert (finder.doubted, finder.habit("Mira").words) == ([], ("crwth",))


def test_it_stops_when_cancelled(lexicon):
    tables = colours(lexicon.pool(), FINDING_WORDS, (), ())
    with overtime.stopping(lambda: False, cancelled=lambda: True), pytest.raises(OutOfTimeError):
        read_days(tables, first_rows(lambda name, _: name, 5), {}, {})


def test_real_groups_give_up_their_loyal_players_words(lexicon, shared_data):
    players = {name: games[:30] for name, games in games_by_player(shared_data).items()}
    right = []
    for group in bench_openers.groups(players, 6, 7)[:8]:
        finder = bench_openers.finder(group, {}, lexicon.pool())
        for name in (name for name in group if bench_openers.loyalty(group[name]) == 1):
            top = lexicon.pool().guesses[finder.habit(name).chances.argmax()]
            right.append(top == group[name][0].rows[0].word)
    assert len(right) > 10 and np.mean(right) > 0.75
