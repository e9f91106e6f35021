import json
import sys

import pytest
from stand_in import answer_of, answer_service, rewind
from typer.testing import CliRunner
from wordle_coach.engine.puzzles import last_ended
from wordle_coach.engine.search import Loader
from wordle_coach.server.cli import app
from wordle_coach.server.storage.history import AnswerHistory
from wordle_coach.server.storage.journal import Journal


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLE_COACH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def doctor():
    done = CliRunner().invoke(app, ["doctor", "--json"])
    return done.exit_code, {each["topic"]: each for each in json.loads(done.stdout)["findings"]}


def test_a_new_install_has_advice_but_no_problem_and_asks_nobody(home):
    status, findings = doctor()
    assert status == 0
    assert all(each["advice"] for each in findings.values() if each["status"] == "note")
    assert "history sync" in findings["past answers"]["advice"]
    assert "not tried" in findings["answer service"]["found"]
    assert "history sync" in CliRunner().invoke(app, ["doctor"]).stdout


def test_it_says_how_old_the_history_is(home, monkeypatch):
    rewind(monkeypatch, shipped=1799, ended=1820)
    assert doctor()[1]["past answers"]["found"] == "through 2026-05-23, 21 days old"
    AnswerHistory(home).add({1820: "crane"})
    assert doctor()[1]["past answers"]["found"].endswith("up to date, but without 20 days")


def test_a_full_history_needs_nothing(home):
    AnswerHistory(home).add({day: answer_of(day) for day in range(last_ended() + 1)})
    assert doctor()[1]["past answers"]["status"] == "ok"


@pytest.mark.parametrize(("fault", "status"), [([], "ok"), ([503], "note"), ([404], "note")])
def test_the_service_is_asked_once_and_its_answer_not_shown(home, monkeypatch, fault, status):
    with answer_service(monkeypatch) as service:
        service.faults[last_ended()] = fault
        code, findings = doctor()
    assert (code, findings["answer service"]["status"]) == (0, status)
    assert service.asked == [last_ended()]
    assert answer_of(last_ended()) not in json.dumps(findings["answer service"])


def test_damaged_files_are_problems_and_are_left_alone(home):
    home.mkdir()
    files = [AnswerHistory(home).path, Journal(home).path]
    for file in files:
        file.write_bytes(b"damaged" * 99)
    status, findings = doctor()
    assert status == 1
    assert findings["journal"]["status"] == findings["past answers"]["status"] == "problem"
    assert all(file.read_bytes() == b"damaged" * 99 for file in files)


def test_a_home_that_cannot_be_written_is_a_problem(home):
    home.write_bytes(b"a file, not a folder")
    status, findings = doctor()
    assert status == 1
    assert "WORDLE_COACH_HOME" in findings["data folder"]["advice"]


def test_what_is_missing_comes_with_its_command(home, monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.ndimage", None)
    monkeypatch.setattr(Loader, "state", "unavailable")
    status, findings = doctor()
    assert status == 1
    assert findings["scipy"]["advice"].endswith("--force-reinstall scipy")
    assert findings["exact search"]["status"] == "note"
    assert "numba" in findings["exact search"]["advice"]
