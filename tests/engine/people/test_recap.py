import re

import pytest
from wordle_coach.engine.people.recap import Recap, as_text
from wordle_coach.engine.people.season import Season, streaks
from wordle_coach.engine.people.shares import Share
from wordle_coach.engine.reading.chat.reader import read_chat

ANSWERS = dict.fromkeys(range(1800, 1814), "knoll")
WEEK = range(1807, 1814)


def recap(*grids, ended=2000, **players):
    """Of the second of two weeks. Scores end on its last day, and 0 is a day missed."""
    games = [
        Share(name, day, (), score or None)
        for name, scores in players.items()
        for day, score in enumerate(scores, WEEK.stop - len(scores))
    ]
    return Recap(Season([*games, *grids], ended), WEEK, ANSWERS).fact()


def news(*grids, **players):
    return {fact.code: fact for fact in recap(*grids, **players)["news"]}


def test_the_hardest_days_word_is_named_only_when_everyone_has_played_it():
    ann, bo = [3, 6, 3, 3, 3, 3, 3], [4, 7, 4, 4, 4, 4, 4]
    hardest = news(Ann=ann, Bo=bo)["recap_hardest"]
    assert (hardest["day"]["day"].isoweekday(), hardest["average"]) == (1, 6.5)
    assert hardest["word"] == "knoll"
    assert news(Ann=ann, Bo=bo, Cy=[4, 0, 4, 4, 4, 4, 4])["recap_hardest"]["word"] == ""


def test_one_players_bad_day_is_not_the_hardest():
    found = news(Ann=[7, 3, 4, 3, 3, 3, 3], Bo=[0, 3, 4, 3, 3, 3, 3], Cy=[0, 3, 4, 3, 3, 3, 3])
    assert found["recap_hardest"]["average"] == 4


def test_a_day_that_was_easier_than_the_week_is_not_the_hardest():
    assert "recap_hardest" not in news(Ann=[6, 6, 6, 6, 6, 3, 2], Bo=[0, 0, 0, 0, 0, 3, 2])


def test_nobody_has_won_the_week_while_others_may_still_play():
    scores = {"Ann": [3] * 7, "Bo": [3] * 6 + [0]}
    over, unfinished = (recap(ended=ended, **scores)["heading"][-1] for ended in (1813, 1812))
    assert over["week"] and not unfinished["week"]


def test_nothing_is_told_of_a_puzzle_in_play_but_its_points():
    scores = {"Ann": [3] * 6 + [6], "Bo": [3] * 6 + [7], "Cy": [3] * 6 + [2]}
    assert {"recap_hardest", "recap_save", "recap_shot"} <= news(**scores).keys()
    assert news(ended=1812, **scores).keys() == {"recap_streaks"}


def test_the_best_save_came_from_the_fewest_greens():
    stuck = Share("Ann", 1810, ("BGGGG",) * 5 + ("GGGGG",), 6)
    cold = Share("Bo", 1809, ("BBBBB",) * 4 + ("GYBBB", "GGGGG"), 6)
    assert news(stuck)["recap_save"]["how"]["misses"] == 5
    save = news(stuck, cold)["recap_save"]
    assert (str(save["who"]), save["how"]["greens"]) == ("Bo", 1)


def test_only_good_news_since_last_week_names_anybody():
    better = news(Ann=[3] * 14, Bo=[5] * 7 + [4] * 7)
    assert (str(better["recap_improved"]["who"]), better["recap_improved"]["before"]) == ("Bo", 5)
    assert better["recap_again"]["who"]["names"] == ["Ann"]
    worse = news(Ann=[3] * 7 + [5] * 7, Bo=[4] * 14)
    assert (worse["recap_group"]["now"], worse["recap_group"]["before"]) == (4.5, 3.5)
    assert not {"recap_improved", "recap_again"} & worse.keys()


@pytest.mark.parametrize(
    "name", ["@everyone", "<@123>", "*Ann*", "_Ann_", "||Ann||", "`Ann`", "[a](http://b.c)", ":x:"]
)
def test_a_name_pings_nobody_and_styles_nothing(name):
    text = str(recap(**{name: [2, 6, 3, 3, 3, 3, 3], "Bo": [5] * 7}))
    assert as_text(name) in text and not re.search(r"[@*_|`<\[]|://|:x:", text)


def test_ordinary_names_are_left_alone():
    names = ["mira_b", "Zoë O'Neil-Park", "+44 7700 900123", "Mum (work)", "🦊"]
    assert [*map(as_text, names)] == names


def test_a_recap_that_was_pasted_back_adds_no_games():
    found = read_chat(f"[24/5, 8:10] Ann: {recap(Ann=[2, 6, 1] * 4, Bo=[5] * 14)}")
    assert (found.shares, found.bare, found.skipped) == ((), (), {})


def test_a_loss_or_a_missed_day_ends_a_streak():
    assert streaks({1: 3, 2: 6, 3: 4, 4: 7, 5: 2, 7: 3, 8: 3}, 8) == (2, 3)
    assert streaks({1: 3, 2: 7}, 1) == (0, 1)
    assert streaks({}, 1) == (0, 0)


@pytest.mark.parametrize("name", ["", "Me", "You"])
def test_the_sender_is_not_called_me_in_a_sentence(name):
    winner = recap(**{name: [3] * 7, "Bo": [4] * 7})["heading"][-1]
    assert [each.code for each in winner["who"]["names"]] == ["recap_myself"]


def test_a_day_that_nobody_solved_has_no_average_of_seven_guesses():
    assert "7.0" not in str(news(Ann=[3, 7, 3], Bo=[4, 7, 4])["recap_hardest"])
