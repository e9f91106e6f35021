"""A practice code checks itself and carries its mode."""

from itertools import count

import pytest
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.game import Game
from wordle_coach.engine.practice import coded, new_id, secret, started

CODES = [coded(start) for start in ("h0000abcd", "n9f31c07e", "s12345678")]


@pytest.mark.parametrize("code", CODES)
def test_a_code_with_a_character_missing_wrong_or_doubled_is_refused(code):
    assert len(secret(code)) == 5
    slips = {code[:i] + new + code[i + 1 :] for i in range(12) for new in ("", 2 * code[i])}
    slips |= {code[:i] + new + code[i + 1 :] for i in range(1, 12) for new in "07ol"}
    for slip in slips - {code}:
        with pytest.raises(UnreadableError) as refusal:
            secret(slip)
        assert refusal.value.fact.code == "practice_code_damaged"


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_bare_code_keeps_its_mode_unless_another_is_asked_for(mode):
    code = started(Game(mode=mode)).practice
    assert started(Game(practice=code)) == Game(mode=mode, practice=code)
    assert started(Game(mode="hard", practice=code)).mode == "hard"
    assert new_id(mode) != new_id(mode)


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("3fa9c2d1", "clout"),
        ("00000000", "noose"),
        ("household", "rhino"),
        ("20261230123", "winch"),
    ],
)
def test_ids_from_the_release_play_the_same_word(name, word):
    assert secret(name) == word
    assert started(Game(practice=name)).mode == "normal"


def test_a_new_code_never_plays_an_offensive_word(monkeypatch):
    starts = (f"{number:08x}" for number in count())
    barred = next(start for start in starts if secret(coded(f"n{start}")) == "gypsy")
    drawn = iter([barred, "0000abcd"])
    monkeypatch.setattr("secrets.token_hex", lambda _: next(drawn))
    assert new_id() == coded("n0000abcd")
