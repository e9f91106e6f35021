"""best_move, on both the exact search and the numpy playout."""

import pytest
from plain import colour

DIZZY = "gulch:BBBBB story:BBBBG beady:BBBYG dinky:GGBBG"


def game_of(answer, *words):
    return " ".join(f"{word}:{colour(word, answer)}" for word in words)


def test_the_goals_differ_and_the_safer_word_is_named(ask):
    fewest, safest = ask("best_move", DIZZY), ask("best_move", DIZZY, goal="safest")
    assert (fewest.word, fewest.win_chance, fewest.best_win_chance) == ("dizzy", 0.75, 1)
    assert (fewest.safer, safest.safer, safest.win_chance) == (safest.word, None, 1)
    assert fewest.notes == [
        f"Hard mode would forbid {safest.word.upper()}; if it is on, pass mode=hard."
    ]
    assert safest.word not in fewest.alternatives
    rows = f"{DIZZY} {game_of('dizzy', safest.word, 'dizzy')}"
    assert ask("rate_game", rows).rows[4].verdict == "safe"


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
def test_best_move_keeps_to_the_mode_and_the_filters(ask, strategy):
    move = ask("best_move", "mode=hard crane:BYBBG", strategy=strategy, filters="contains=u keys=q")
    for word in (move.word, *move.alternatives):
        assert word[4] == "e"
        assert {"r", "u"} <= set(word)
    assert "keys=q" in move.notes[0]


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
def test_filters_give_way_to_the_last_word(ask, strategy):
    game = game_of("outre", "crane", "moist", "route")
    move = ask("best_move", game, filters="contains=ee", strategy=strategy)
    assert (move.word, "contains=ee" in move.notes[-1]) == ("outre", True)
