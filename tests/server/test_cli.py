import json
import os
import subprocess
import sys

import pytest


def run(*arguments, given=b"", **env):
    done = subprocess.run(
        [sys.executable, "-m", "wordle_coach.server", *arguments],
        input=given,
        capture_output=True,
        env=os.environ | env,
        check=False,
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_a_review_as_json():
    status, output, _ = run("rate_game", "reach harms harry", "--answer", "harry", "--json")
    assert (status, json.loads(output)["score"]) == (0, 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_game_comes_from_standard_input_or_a_file(encoding, tmp_path):
    data = "crane ⬛🟨⬛⬛🟩\r\n".encode(encoding)
    (tmp_path / "my game.txt").write_bytes(data)
    piped = run("import-game", "-", given=data, PYTHONIOENCODING="cp1252")
    assert piped == run("import_game", "--text", str(tmp_path / "my game.txt"))
    assert "⬛🟨⬛⬛🟩 CRANE" in piped[1]


def test_colour_is_for_terminals():
    assert "\x1b[" in run("lookup_word", "crane", FORCE_COLOR="1", TERM="xterm")[1]
    assert "\x1b[" not in run("lookup_word", "crane")[1]


def test_a_refusal_is_a_message_and_an_exit_status():
    status, output, error = run("find_words", "--game", "crane:GGGGY")
    assert (status, output) == (1, "")
    assert "Did you mean" in error
    assert "Traceback" not in error


def test_a_reader_that_stops_early_gets_no_traceback():
    command = [sys.executable, "-m", "wordle_coach.server", "lookup_word", "crane", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
