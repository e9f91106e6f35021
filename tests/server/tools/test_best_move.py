"""best_move, on both the exact search and the numpy playout."""

import pytest
from plain import colour
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.best_move import best_move
from wordle_coach.server.tools.common.base import Coach

DIZZY = "gulch:BBBBB story:BBBBG beady:BBBYG dinky:GGBBG"  # or DIPPY, or DIVVY


def game_of(answer, *words):
    return " ".join(f"{word}:{colour(word, answer)}" for word in words)


def codes(result):
    return [note.code for note in result.notes]


def test_the_goals_differ_and_the_safer_word_is_named(ask):
    game = f"puzzle=1980 {DIZZY}"  # by when DIZZY had been used
    fewest, safest = ask("best_move", game), ask("best_move", game, goal="safest")
    assert fewest.could_win and fewest.win_chance < fewest.best_win_chance == 1
    assert (fewest.safer, safest.safer, safest.win_chance) == (safest.word, None, 1)
    assert codes(fewest) == ["hard_mode_would_forbid", "past_answers_used"]
    assert safest.word in fewest.notes[0]["words"] and safest.word not in fewest.alternatives


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
def test_best_move_keeps_to_the_mode_and_the_filters(ask, strategy):
    move = ask("best_move", "mode=hard crane:BYBBG", strategy=strategy, filters="contains=u keys=q")
    for word in (move.word, *move.alternatives):
        assert word[4] == "e"
        assert {"r", "u"} <= set(word)
    assert move.notes[-1]["filter"] == "keys=q"


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
def test_filters_give_way_to_the_last_word(ask, strategy):
    game = game_of("outre", "crane", "moist", "route")
    move = ask("best_move", game, filters="contains=ee", strategy=strategy)
    assert (move.word, move.notes[-1]["filter"]) == ("outre", "contains=ee")


def test_the_daily_game_uses_the_earlier_answers_and_says_so(lexicon, cache):
    def move(history, game, **more):
        coach = Coach(Lexicon(cache, lambda: lexicon.history() | history), Advisor())
        return best_move(coach, game, **more)

    assert "dizzy" in lexicon.history().values()
    divvy = move({1980: "dippy"}, DIZZY)
    assert divvy.word == "divvy" and "past_answers_used" in codes(divvy)
    assert move({1980: "divvy"}, DIZZY).word == "dippy"
    assert move({1980: "dippy"}, DIZZY, pool="today") == move({1980: "divvy"}, DIZZY, pool="today")
    assert "past_answers_used" not in codes(move({}, DIZZY, pool="today"))
    dated = f"puzzle=1980 {DIZZY}"
    assert move({1980: "dippy"}, dated) == move({1980: "divvy"}, dated)


def test_a_rare_word_that_may_well_be_the_answer_is_named_first(ask):
    move = ask("best_move", f"puzzle=1980 {DIZZY}")
    assert move.could_win and move.everyday_lost > 0.3
    assert move.text().index(move.word.upper()) < move.text().index(move.everyday.upper())
    first, second, safer, *_ = move.lines()
    assert not move.everyday_could_win and "a probe" in second
    assert "100%" in safer and "100%" not in first  # which is not to be had after the first word


def test_the_empty_board_is_answered_from_the_book_at_once(ask):
    move = ask("best_move", "", seconds=0.2)
    assert move.word == ask("best_move", "", pool="today").word and not move.notes
    assert 3.4 < move.expected_more < 3.6 and len(move.alternatives) == 3
