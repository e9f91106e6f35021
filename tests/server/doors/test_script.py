"""The skill's script acts on codes, so it does the same whatever the words of its messages."""

import json
import re

import pytest
from wordle_coach import wording
from wordle_coach.server.doors.script import run

GAME = "crane:BYBBG prose:BYBBG three:BBGYG verge:GGGGG"
CALLS = [
    ("coach_turn", {"text": "crane:BYBBG", "considering": "zatch light", "hint": 2}),
    ("coach_turn", {"text": "crane:GGGGY"}),
    ("coach_turn", {"text": "a yellow R and a green E"}),
    ("partition_stats", {"game": "mode=hard catch:BGGGG", "guesses": "blimp match"}),
    ("rate_game", {"game": GAME, "seconds": 30}),
    ("lookup_word", {"word": "cigar"}),
    ("save_to_journal", {"game": f"puzzle=1 {GAME}", "seconds": 30}),
    ("journal_report", {}),
    ("compare_friends", {"text": "no games here"}),
    ("best_move", {"seconds": -1}),
]


def outcomes(home, monkeypatch, capsys):
    """Each call's exit status and what it printed, as text and as JSON."""
    monkeypatch.setenv("WORDLE_COACH_HOME", str(home))
    for name, arguments in CALLS:
        for options in ([], ["--json"]):
            status = 0
            try:
                run([name, json.dumps(arguments), *options], "")
            except SystemExit as end:
                status = end.code
            yield status, "".join(capsys.readouterr())


@pytest.mark.usefixtures("search")
def test_the_script_does_the_same_with_every_message_reworded(cache, tmp_path, monkeypatch, capsys):
    for home in ("as written", "in capitals"):
        (tmp_path / home).mkdir()
        (tmp_path / home / "cache").symlink_to(cache)
    before = list(outcomes(tmp_path / "as written", monkeypatch, capsys))
    filled = wording._filled
    monkeypatch.setattr(wording, "_filled", lambda *parts: filled(*parts).upper())
    after = list(outcomes(tmp_path / "in capitals", monkeypatch, capsys))
    assert before != after
    assert {status for status, _ in before} == {0, 1}
    assert [(s, text.upper()) for s, text in before] == [(s, text.upper()) for s, text in after]
    assert not [text for _, text in before if re.search(r"`wordle-coach \w", text)]
