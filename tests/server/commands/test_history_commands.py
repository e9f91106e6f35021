"""Here the package knows puzzles 0 to 1799, and those up to 1805 have ended."""

import json
import os
from pathlib import Path

import pytest
from stand_in import answer_of, answer_service, rewind
from typer.testing import CliRunner
from wordle_coach import wordlists
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.history import shipped
from wordle_coach.server.commands import history as command
from wordle_coach.server.home import open_coach
from wordle_coach.server.storage import answer_service as service_module
from wordle_coach.server.storage.history import AnswerHistory
from wordle_coach.server.tools.lookup_word import lookup_word

CASES = Path(__file__).parents[2] / "cases"
ANSWERS = dict(enumerate(["niece", "visit", "couch", "stuff", "divot", "clang"], 1800))


@pytest.fixture(autouse=True)
def history(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLE_COACH_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(service_module, "PAUSE", 0)
    monkeypatch.setattr(service_module, "WAITS", (0,))
    rewind(monkeypatch, shipped=1799, ended=1805)
    return AnswerHistory(tmp_path / "home")


def run(*arguments):
    return CliRunner().invoke(command.app, [*map(str, arguments)], catch_exceptions=False).output


@pytest.fixture
def imported(tmp_path):
    def imported(answers):
        rows = answers.items() if isinstance(answers, dict) else zip(answers)
        text = "\n".join(",".join(map(str, row)) for row in rows)
        (tmp_path / "past.csv").write_text(text, encoding="utf-8")
        return run("import", tmp_path / "past.csv")

    return imported


def added(history):
    return dict(history.read().items() - shipped().items())


def test_import_keeps_only_ended_puzzles_and_prints_no_answer(history, tmp_path):
    table = tmp_path / "answers.csv"
    rows = "Puzzle\tAnswer\r\n1799\tCHUCK\r\n1804\tDIVOT\r\n1805\tZZZZZ\r\n1806\tMOIST\r\n"
    table.write_bytes(rows.encode("utf-16"))
    output = run("import", table).lower()
    assert added(history) == {1804: "divot"}
    assert "1 of them new" in output and "left out 1" in output and "puzzle 1805" in output
    assert not any(word in output for word in ("chuck", "divot", "moist"))
    assert "moist" not in history.path.read_text(encoding="utf-8")
    assert "0 of them new" in run("import", table)


@pytest.mark.parametrize(
    "name", ["history-keyed.json", "history.md", "history-one-line.json", "history-year-typo.csv"]
)
def test_histories_as_they_are_published(history, name):
    assert ("disagree on line 8." in run("import", CASES / name)) == ("typo" in name)
    assert added(history) == ANSWERS


def test_the_shipped_answers_are_the_real_ones(history, shared_data):
    assert "1,806 past answers, 6 of them new" in run("import", shared_data / "answers.csv")
    assert added(history) == ANSWERS


@pytest.mark.parametrize(("out", "cause"), [(1, "1 day too high"), (-2, "2 days too low")])
def test_a_history_numbered_wrongly_is_refused(history, imported, out, cause):
    with pytest.raises(CoachError, match=cause):
        imported({day + out: word for day, word in (shipped() | ANSWERS).items() if day > 1700})
    assert not history.path.exists()


def test_a_file_that_starts_where_the_package_ends_is_checked_too(imported):
    with pytest.raises(CoachError, match="1 day too high"):
        imported({1800: "chuck", 1801: "niece", 1802: "visit"})


def test_the_shifted_case_is_refused_where_the_package_knows_its_days(monkeypatch):
    rewind(monkeypatch, shipped=1805, ended=1805)
    with pytest.raises(CoachError, match="1 day too high"):
        run("import", CASES / "history-shifted.csv")


def test_a_history_that_differs_is_refused_by_its_puzzles(history, imported):
    with pytest.raises(CoachError, match="differs from the real answers on puzzle 241, 244,"):
        imported(shipped() | ANSWERS | {241: "agora", 244: "pupal"})
    assert not added(history)


def test_a_list_of_possible_answers_is_no_history(imported):
    with pytest.raises(CoachError, match="list of possible answers"):
        imported(wordlists.load("answers-2309"))


def test_an_import_never_overrules_the_service(history, imported):
    history.add({1803: "stuff"})
    with pytest.raises(CoachError, match="puzzle 1803"):
        imported({1803: "moist"})
    assert added(history) == {1803: "stuff"}


def test_going_back_undoes_an_import_and_can_itself_be_undone(history, imported):
    imported({1801: "visit", 1802: "couch"})
    told = run("import", CASES / "history-shifted.csv")
    (backup,) = history.folder.glob("answers-backup-*.json")
    assert str(backup) in told
    shifted = added(history)
    history.add({1805: "clang"})
    run("import", backup)
    assert added(history) == {1801: "visit", 1802: "couch", 1805: "clang"}
    (second,) = {*history.folder.glob("answers-backup-*.json")} - {backup}
    run("import", second)
    assert added(history) == shifted | {1805: "clang"}


def test_another_computers_file_is_merged(history, tmp_path):
    other = AnswerHistory(tmp_path / "other")
    other.add({1801: "visit"})
    other.add_imported({1802: "couch"}, ["moist"])
    history.add({1800: "niece"})
    run("import", other.path)
    assert added(history) == {1800: "niece", 1801: "visit", 1802: "couch"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_only_the_owner_can_read_the_history(history, imported):
    imported(ANSWERS)
    assert not (history.path.stat().st_mode | history.folder.stat().st_mode) & 0o077


def test_sync_repairs_an_import(history, imported, monkeypatch):
    imported({1801: answer_of(1801), 1802: "moist"})
    with answer_service(monkeypatch) as service:
        assert "Fetched 6 answers, and corrected 1" in run("sync")
        assert "Fetched 0 answers." in run("sync")
    assert service.asked == [*ANSWERS][::-1]
    assert added(history) == {puzzle: answer_of(puzzle) for puzzle in ANSWERS}


def test_sync_keeps_what_it_got_and_resumes(history, monkeypatch):
    with answer_service(monkeypatch) as service:
        service.faults.update({1805: [429], 1804: [404], 1801: [b"junk"]})
        with pytest.raises(CoachError, match="not that day"):
            run("sync")
        service.asked.clear()
        output = run("sync")
    assert service.asked == [1804, 1801, 1800]
    assert added(history) == {puzzle: answer_of(puzzle) for puzzle in ANSWERS}
    assert "complete" in output and answer_of(1804) not in output.lower()


def test_sync_gives_up_on_a_service_with_no_answers(monkeypatch):
    rewind(monkeypatch, shipped=1700, ended=1805)
    with answer_service(monkeypatch) as service:
        service.faults.update({puzzle: [404] for puzzle in range(1806)})
        with pytest.raises(CoachError, match="may have moved"):
            run("sync")
    assert len(service.asked) == 10


def test_look_ups_need_no_set_up_and_unknown_is_not_never(history):
    coach = open_coach()
    history.add({1803: "stuff"})
    cigar, stuff, clang = (lookup_word(coach, word) for word in ("cigar", "stuff", "clang"))
    assert (cigar.used_on, stuff.used_on) == (["2021-06-19", "2026-02-02"], ["2026-05-27"])
    assert (clang.used, clang.history_through) == (False, "2026-05-23")
    assert "later days may be unknown" in clang.text()


def test_a_bare_list_informs_advice_once_the_puzzles_in_play_have_ended(monkeypatch):
    assert "6 used words, 6 of them new" in run("import", CASES / "history-bare-words.txt")
    coach = open_coach()
    assert [lookup_word(coach, word).used for word in ("niece", "moody")] == [True, False]
    unused = coach.lexicon.pool("fresh").weight("niece")
    rewind(monkeypatch, shipped=1799, ended=1808)
    assert coach.lexicon.pool("fresh").weight("niece") == 1 < unused
    assert coach.lexicon.pool("fresh", puzzle=1805).weight("niece") == unused


def test_an_old_file_numbered_wrongly_gives_way_to_the_package(history):
    history.folder.mkdir()
    old = {"version": 1, "answers": {1: "cigar", 1800: "niece"}}
    history.path.write_text(json.dumps(old), encoding="utf-8")
    assert history.read() == shipped() | {1800: "niece"}


def test_a_damaged_file_leaves_the_shipped_answers(history):
    history.folder.mkdir()
    history.path.write_bytes(b"{")
    found = lookup_word(open_coach(), "rebut")
    assert (found.used, [note.code for note in found.notes]) == (True, ["history_damaged"])
