import sys

import pytest
from wordle_coach.server.__main__ import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["wordle-coach", *words])
        try:
            main()
        except SystemExit as end:
            return end.code or 0, "".join(capsys.readouterr())
        return 0, capsys.readouterr().out

    return run


@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.parametrize("word", ["crane", "cran", ""])
def test_the_first_parameter_may_be_bare(run, word, flags):
    named = run("lookup-word", "--word", word, *flags)
    assert (named[0] == 0) == (word == "crane")
    assert run("lookup_word", word, *flags) == named
    assert run("--wordlists", "", "lookup_word", word, *flags) == named


def test_a_value_may_start_with_a_dash(run):
    assert run("lookup_word", "--word", "-rane")[0] != 2


def test_help_names_every_option(run):
    status, text = run("best_move", "--help")
    assert status == 0
    assert all(option in text for option in ("--game", "--goal", "safest", "--json"))


@pytest.mark.parametrize("words", [["crane", "slate"], ["--wrod", "crane"], ["-x"]])
def test_any_other_form_is_checked(run, words):
    assert run("lookup_word", *words)[0] == 2


@pytest.mark.parametrize("tool", ["import_game", "best_move"])
def test_an_empty_file_is_no_new_game(run, tmp_path, tool):
    (file := tmp_path / "game.txt").write_bytes(b"\xef\xbb\xbf\r\n")
    assert "is empty" in run(tool, str(file))[1]
