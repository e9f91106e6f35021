"""What the coaching tools share, on both the exact search and the numpy playout."""

import pytest
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server.tools.common.base import Coach


def test_the_clock_starts_after_the_search_has_loaded(lexicon):
    loaded = []

    class Loading(Advisor):
        def solver(self):
            loaded.append(Budget.of(0).deadline)

    assert Coach(lexicon, Loading()).budget(0).deadline >= loaded[0]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("count_remaining", {"game": "crane:GGGGY"}, "Did you mean"),
        ("count_remaining", {"game": "", "seconds": 46}, "45"),
        ("count_remaining", {"game": "", "seconds": float("nan")}, "seconds"),
        ("count_remaining", {"game": "", "mode": "easy"}, "'hard'"),
        ("count_remaining", {"games": ""}, "no parameter 'games'"),
        ("partition_stats", {"game": ""}, "Name one to five"),
        ("partition_stats", {"game": "", "guesses": "cranes"}, "five letters"),
        ("partition_stats", {"game": "", "guesses": "crane " * 6}, "At most 5"),
        ("partition_stats", {"game": "", "guesses": "crane", "outcome": "GGQ"}, "five colours"),
        ("partition_stats", {"game": "", "guesses": "crane", "outcome": "BYBB"}, "five colours"),
        ("count_remaining", {"game": "", "reveal": "maybe"}, "true or false"),
        ("count_remaining", {"game": ["crane"]}, "`game` must be text"),
        ("lookup_word", {}, "`word` is required"),
        ("get_hint", {"game": "", "level": 1.5}, "whole number"),
        ("best_move", {"game": "crane:BYBBG", "row": 3}, "from 1 to 2"),
        ("get_hint", {"game": "", "level": 0}, "level"),
        ("find_words", {"template": "ab"}, "five letters or blanks"),
        ("practice", {"game": "crane:BYBBG"}, "not a practice game"),
    ],
)
def test_refusals_name_the_cause(ask, name, arguments, cause):
    with pytest.raises(CoachError, match=cause):
        ask(name, **arguments)
