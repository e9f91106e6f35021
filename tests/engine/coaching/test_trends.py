import random

import pytest
from wordle_coach.engine.coaching.trends import FEWEST, Shift, judged, running_average


def season(dice, games, mean=0.9):
    """As skewed as real games' guesses lost."""
    return [dice.gammavariate(2, mean / 2) for _ in range(games)]


@pytest.mark.parametrize("games", [10, 30, 100, 300])
def test_chance_is_rarely_taken_for_improving(games):
    dice = random.Random(games)
    claims = [judged(season(dice, games))[0] for _ in range(200)]
    assert claims.count("improving") <= 4
    assert claims.count("steady" if games >= 100 else "unclear") >= 190


@pytest.mark.parametrize(
    ("before", "after", "trend"), [(1, 0.5, "improving"), (0.5, 1, "slipping")]
)
def test_a_real_change_is_seen(before, after, trend):
    dice = random.Random(1)
    seasons = (season(dice, 40, before) + season(dice, 40, after) for _ in range(50))
    assert [judged(losses)[0] for losses in seasons].count(trend) >= 45


def test_one_awful_game_is_no_trend():
    assert judged([6.0, *[0.4, 0.5] * 10])[0] == "unclear"


def test_games_all_alike_are_steady():
    assert judged([0.19] * 100)[:2] == ("steady", None)


def test_too_few_games_say_how_many_more():
    assert [judged([0.5] * games)[1] for games in (0, 3, FEWEST, 99)] == [10, 7, 90, 1]


def test_a_gap_that_holds_is_clear_after_the_games_that_were_promised():
    earlier, lately = [0.5, 1.5, 1.0, 0.6, 1.4], [0.2, 1.1, 0.7, 0.3, 1.2]
    trend, more, verdict = judged(earlier * 2 + lately * 2)
    assert (trend, verdict.code, verdict["better"]) == ("unclear", "progress_hinted", True)
    rounds = -(-(20 + more) // 10)
    assert judged(earlier * rounds + lately * rounds)[0] == "improving"
    assert judged(earlier * (rounds - 2) + lately * (rounds - 2))[0] == "unclear"


def test_a_long_journal_is_judged_and_drawn_by_its_latest_games():
    losses = [*map(float, range(1000))]
    assert Shift.of(losses) == Shift(losses[800:950], losses[950:])
    averages = running_average(losses)
    assert (len(averages), averages[-1]) == (200, 989.5)
