from dataclasses import replace

import pytest
from wordle_coach.engine.coaching.progress import (
    oldest_first,
    recurring_causes,
    usual_mode,
    usual_opener,
    weak_opener,
    with_ratings,
)
from wordle_coach.engine.coaching.recall import answered
from wordle_coach.engine.coaching.records import Mistake, RowCost, SavedGame
from wordle_coach.engine.rules import Row
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget

DAY = 24 * 60 * 60


def game(puzzle=None, opener="crane", mode="normal", **lost):
    mistakes = tuple(Mistake(1, cause, cost) for cause, cost in lost.items())
    return SavedGame(puzzle, (Row(opener, "GGGGG"),), mode, "today", (), mistakes)


def test_a_cause_recurs_if_it_has_a_rule_and_shows_in_two_games():
    games = [
        game(3, overlooked_clue=0.2, poor_split=0.6, rare_letters=1),
        game(1, overlooked_clue=0.3, poor_split=0.1, rare_letters=1),
        game(2, weak_opener=2),
        replace(game(4), mistakes=None),
    ]
    assert recurring_causes(games) == [
        ("poor_split", [0.1, 0, 0.6], 2),
        ("overlooked_clue", [0.3, 0, 0.2], 2),
    ]


def test_a_game_with_no_day_follows_those_saved_before_it():
    assert [g.puzzle for g in oldest_first([game(5), game(), game(3), game(6)])] == [3, 5, None, 6]


def test_the_usual_is_what_is_played_of_late():
    games = [*map(game, range(50)), *(game(day, "slate", "hard") for day in range(50, 61))]
    assert (usual_mode(games), usual_opener(games)) == ("hard", "slate")
    varied = [game(opener=word) for word in ("crane", "crane", "slate", "moist", "adieu")]
    assert (usual_opener(varied), usual_opener([game(1)])) == (None, None)


@pytest.mark.parametrize(
    ("openers", "weak"),
    [
        (["adieu"] * 3, "adieu"),
        (["slate"] * 12 + ["adieu", "slate"] * 4, "adieu"),
        (["adieu"] * 13 + ["slate"] * 7, None),  # given up
        (["adieu", "slate", "slate"], None),  # no habit
    ],
)
def test_a_weak_opener_gets_a_sound_one_like_it(lexicon, openers, weak):
    games = [game(day, word) for day, word in enumerate(openers)]
    found = weak_opener(games, lexicon, Advisor(), Budget())
    assert (found and found.word) == weak
    if found:
        assert found.better_lost <= 0.05 < found.guesses_lost
        assert len({*found.better} & {*weak}) >= 3


def test_a_game_is_not_rated_from_unfinished_searches(lexicon):
    class Hurried(Advisor):
        def value(self, position, word, goal, budget):
            return super().value(position, word, goal, Budget.of(0))

    rows = Row("fuzzy", "BBBBB"), Row("crane", "GGGGG")
    saved = SavedGame(1, rows, "normal", "today")
    assert list(with_ratings([saved], lexicon, Hurried(), Budget.of(0.3))) == []


def test_a_missed_drill_comes_back_after_growing_gaps():
    now, gaps = 0, []
    recall = answered("id", None, False, now)
    while recall.gap:
        gaps.append(recall.gap)
        assert answered("id", recall, True, now + 60) == recall  # too soon to count
        now += recall.gap * DAY
        assert answered("id", recall, False, now).gap == 1
        recall = answered("id", recall, True, now)
    assert gaps == [1, 3, 7, 21]
    assert not recall.is_due(now + 1000 * DAY)
    assert answered("id", None, True, 0).gap is None


def test_a_player_who_varies_weak_openers_is_given_a_sound_one(lexicon):
    def rated(day, word, lost, **causes):
        return replace(game(day, word, **causes), ratings=(RowCost(lost, 0, True),))

    words = ["wacky", "roomy", "wedge", "fuzzy"]
    games = [rated(day, word, 0.3, weak_opener=0.2) for day, word in enumerate(words)]
    found = weak_opener(games, lexicon, Advisor(), Budget())
    assert (found.word, found.guesses_lost) == ("", 0.3) and found.better_lost <= 0.05
    assert f"Try {found.better.upper()} as your opener. Your openers lose 0.30" in str(found.fact)
    mended = [*games, *(rated(day, "slate", 0) for day in range(4, 11))]
    assert weak_opener(mended, lexicon, Advisor(), Budget()) is None
