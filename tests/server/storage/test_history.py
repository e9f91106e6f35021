import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from stand_in import STALL, answer_of, answer_service, rewind
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.puzzles import last_ended
from wordle_coach.server.storage import answer_service as client
from wordle_coach.server.storage.history import AnswerHistory, HistoryError


@pytest.fixture
def service(monkeypatch):
    with answer_service(monkeypatch) as server:
        yield server


def test_a_puzzle_in_play_is_neither_stored_nor_read(tmp_path):
    history, today = AnswerHistory(tmp_path), last_ended() + 1
    history.add({today - 1: "crane", today: "moist"})
    assert "moist" not in history.path.read_text(encoding="utf-8")
    edited = {"version": 1, "answers": {today - 1: "crane", today: "moist"}}
    history.path.write_text(json.dumps(edited), encoding="utf-8")
    assert max(history.read().items()) == (today - 1, "crane")


def test_writers_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda day: AnswerHistory(tmp_path).add({day: "crane"}), range(12)))
    assert sorted(AnswerHistory(tmp_path).stored().fetched) == list(range(12))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xff{", "damaged"),
        (b"[]", "damaged"),
        (b'{"version": 1, "answers": {"0": 5}}', "damaged"),
        (b'{"version": 2}', "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_left_untouched(tmp_path, content, cause):
    history = AnswerHistory(tmp_path)
    history.path.write_bytes(content)
    with pytest.raises(HistoryError, match=cause):
        history.add({0: "crane"})
    assert history.path.read_bytes() == content


def test_only_ended_puzzles_are_asked_for(service):
    last = last_ended()
    assert [client.fetch(last), client.fetch(last + 1)] == [answer_of(last), None]
    assert service.asked == [last]


def test_offline_asks_nothing(service, monkeypatch):
    monkeypatch.setenv("WORDLE_COACH_OFFLINE", "1")
    with pytest.raises(client.ServiceError, match="OFFLINE"):
        client.fetch(5)
    assert not service.asked


@pytest.mark.parametrize(
    "fault",
    [
        403,
        429,
        503,
        STALL,
        b"<html>Sign in</html>",
        b"[]",
        b'{"solution": "crane", "print_date": "2021-06-19"}',
        b'{"solution": "cranes", "print_date": "2021-06-24"}',
    ],
)
def test_a_bad_reply_is_never_an_answer(service, monkeypatch, fault):
    monkeypatch.setattr(client, "TIMEOUT", 0.2)
    service.faults[5] = [fault]
    with pytest.raises(client.ServiceError):
        client.fetch(5)


def test_a_busy_service_is_asked_again_and_an_absent_day_is_passed_over(service):
    service.faults.update({1: [429, 503], 2: [404]})
    assert dict(client.fetch_each([1, 2, 3], 0, [0, 0])) == {
        1: answer_of(1),
        2: None,
        3: answer_of(3),
    }


def test_a_hurried_look_up_stops_at_the_first_trouble(service):
    service.faults[2] = [429]
    found, trouble = client.fetch_for(30, [1, 2, 3], 0)
    assert (found, service.asked) == ({1: answer_of(1)}, [1, 2])
    assert [fact.code for fact in trouble] == ["service_busy"]


def test_a_hurried_look_up_leaves_a_stalled_request_behind(service):
    service.faults[1] = [STALL]
    assert client.fetch_for(0.3, [1], 0) == ({}, [Fact("service_slow")])


def test_version_1_as_released_opens_and_keeps_its_answers(tmp_path, monkeypatch):
    rewind(monkeypatch, shipped=0, ended=9)
    history = AnswerHistory(tmp_path)
    old = '{\n"version": 1,\n"answers": {\n"1": "rebut"\n},\n"undated": {\n"humph": 5\n}\n}'
    history.path.write_text(old, encoding="utf-8")
    history.add({2: "sissy"})
    assert (history.read(), history.undated()) == (
        {0: "cigar", 1: "rebut", 2: "sissy"},
        {"humph": 5},
    )
    assert history.unconfirmed() == [1, *range(3, 10)]
