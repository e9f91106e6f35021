import itertools
import math

import pytest
from wordle_coach.engine.people.league import STRONG, difficulties, leader, standings


def table(difficulty=None, **players):
    scores = {
        name: own if type(own) is dict else dict(enumerate(own)) for name, own in players.items()
    }
    return standings(scores, difficulty or {})


def test_the_same_days_need_no_adjusting():
    first, second = table(Ann=[4, 5, 7, 3], Bo=[3, 4, 4, 3])
    assert (first.name, first.games, first.average, second.average) == ("Bo", 4, 3.5, 4.75)
    assert (first.adjusted, second.adjusted) == pytest.approx((3.5, 4.75))


def test_playing_only_the_easy_days_is_allowed_for():
    everyday = {name: [3, 6] * 10 for name in "abcdefghijklmnopqrst"}
    found = table(Easy=dict.fromkeys(range(0, 20, 2), 4), **everyday)
    assert (found[-1].name, found[-1].average, found[0].average) == ("Easy", 4, 4.5)
    assert found[-1].adjusted > 5


def test_known_answers_adjust_days_that_nobody_shared(lexicon):
    known = difficulties(lexicon.pool(), {0: "mummy", 1: "train"})
    assert known[0] > 0.5 > -0.5 > known[1]
    assert [one.name for one in table(known, Easy={1: 4}, Hard={0: 5})] == ["Hard", "Easy"]


def test_a_weeks_noise_is_no_ranking_and_a_long_lead_is():
    ann, bo = [3, 4, 3, 5, 4, 3, 4], [4, 4, 5, 4, 3, 5, 4]
    week, year = table(Ann=ann, Bo=bo), table(Ann=ann * 50, Bo=bo * 50)
    assert leader(week) is None
    assert leader(year).name == "Ann"
    assert year[0].margin < 0.12 and week[0].margin > 0.6


def test_nobody_leads_alone_or_on_one_lucky_game():
    assert leader(table(Ann=[3] * 30)) is None
    assert leader(table(Ann=[1], Bo=[5] * 30)) is None


def test_a_visitor_neither_tops_the_table_nor_blocks_its_leader():
    found = table(Guest=[2], Ann=[3] * 30, Bo=[5] * 30, New=[4] * 10)
    assert [one.name for one in found] == ["Ann", "New", "Bo", "Guest"]
    assert leader(found).name == "Ann"


def test_surprise_is_the_sum_over_every_way_to_do_as_well():
    ways = itertools.product(range(1, 8), repeat=3)
    chance = sum(math.prod(STRONG[s - 1] for s in way) for way in ways if sum(way) <= 9)
    assert table(Ann=[2, 4, 3])[0].surprise == pytest.approx(chance)


def test_a_week_of_twos_stands_out_unless_the_days_were_easy():
    twos, plain = table(Ann=[2] * 7, Bo=[3, 4, 4, 3, 5, 4, 4])
    assert twos.surprise < 1e-4 and plain.surprise > 0.5
    assert table(dict.fromkeys(range(7), -1), Ann=[2] * 7)[0].surprise > 100 * twos.surprise
