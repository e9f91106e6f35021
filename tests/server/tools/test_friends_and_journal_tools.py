from dataclasses import replace

import pytest
from stand_in import answer_of
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.rules import score
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.infer_openers import infer_openers
from wordle_coach.server.tools.journal import export_journal, forget_from_journal, save_to_journal
from wordle_coach.server.tools.journal_report import journal_report

DAYS = range(1000, 1010)


@pytest.fixture
def coach(cache, tmp_path):
    return Coach(Lexicon(cache, history=dict), Advisor(), tmp_path)


def chat(name, words, days=DAYS):
    text = ""
    for day in days:
        rows = [draw(score(word, answer_of(day))) for word in [*words.split(), answer_of(day)]]
        text += f"{name}: Wordle {day:,} {len(rows)}/6\n" + "\n".join(rows) + "\n"
    return text


def answers(days=DAYS):
    return " ".join(f"{day}={answer_of(day)}" for day in days)


def game(words, day):
    rows = (f"{word}:{score(word, answer_of(day))}" for word in [*words.split(), answer_of(day)])
    return f"puzzle={day} {' '.join(rows)}"


def test_evidence_builds_up_across_chats(coach):
    save_to_journal(coach, text=chat("Mira", "adieu", DAYS[:8]), answers=answers(DAYS[:8]))
    save_to_journal(coach, game=game("slate", 1008), seconds=0)
    (mira,) = infer_openers(coach, chat("Mira", "adieu", DAYS[7:9])).players
    assert (mira.days, mira.verdict) == (9, "fixed")
    assert infer_openers(coach).players[0].days == 8


def test_a_damaged_journal_does_not_stop_a_pasted_chat(coach):
    (coach.data / "journal.sqlite3").write_bytes(b"junk" * 100)
    result = infer_openers(coach, chat("Mira", "adieu"), answers=answers())
    assert result.players[0].verdict == "fixed"
    assert "journal.sqlite3" in result.text()


def test_a_hosted_server_keeps_nothing_and_opens_no_file(coach):
    hosted = replace(coach, data=None)
    assert infer_openers(hosted, chat("Mira", "adieu"), answers=answers()).players[0].days == 10
    with pytest.raises(CoachError):
        infer_openers(hosted, path="chat.txt")
    for refusing in save_to_journal, journal_report, export_journal, forget_from_journal:
        with pytest.raises(CoachError) as refusal:
            refusing(hosted)
        assert refusal.value.fact.code == "chat_no_journal"


def test_forgetting_needs_one_clear_choice(coach):
    save_to_journal(coach, text=chat("Mira", "adieu") + chat("Tobin", "crane"))
    for unclear in {}, {"player": "Mira", "everything": True}, {"player": "%"}:
        with pytest.raises(CoachError):
            forget_from_journal(coach, **unclear)
    assert forget_from_journal(coach, player="mira").shares == 10
    assert [player.name for player in infer_openers(coach).players] == ["Tobin"]
