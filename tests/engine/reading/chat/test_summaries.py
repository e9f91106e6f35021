"""The daily summaries of Discord's app, in the ways that they reach us."""

import csv
import io
import json
from pathlib import Path

import pytest
from wordle_coach.engine.reading.chat.reader import read_chat, read_chat_file

CASE = Path(__file__).parents[3] / "cases" / "chat-discord-summaries.json"
SCORES = {"Wren": [3, 5, 2], "Idris": [3, 7, 4], "Tove": [5, 4, 4]}
RESULTS = [
    "👑 3/6: @Wren @Idris\n5/6: @Tove",
    "👑 4/6: @Tove\n5/6: @Wren\nX/6: @Idris",
    "👑 2/6: @Wren\n4/6: @Idris @Tove",
]


def summary(day, streak=4):
    heading = f"**Your group is on a {streak + day} day streak!** 🔥 Here are yesterday's results:"
    return f"{heading}\n{RESULTS[day]}"


def scores(chat):
    return {(game.player, game.puzzle): game.score for game in (*chat.bare, *chat.shares)}


def expected(first=1800):
    return {(name, day): s for name, own in SCORES.items() for day, s in enumerate(own, first)}


def copied(*stamps):
    return "\n".join(f"Wordle\nAPP\n — {stamp}\n{summary(i)}" for i, stamp in enumerate(stamps))


def test_an_export_names_its_players_by_their_mentions():
    assert scores(read_chat_file(CASE)) == expected()


def test_the_newest_may_come_first():
    assert (
        scores(read_chat(json.dumps(json.loads(CASE.read_bytes())["messages"][::-1]))) == expected()
    )


@pytest.mark.parametrize(
    "form",
    [
        "[5/{day}/2026 1:05 PM] Wordle\n{text}\n\n",
        "Wordle APP — {day}.05.2026 13:05\n{text}\n",
        "<div><span class=log__author>Wordle</span><span class=log__timestamp>May {day}, 2026 "
        "1:05 PM</span><div class=log__content>{text}</div></div>",
    ],
)
def test_text_and_pages(form):
    text = "".join(form.format(day=25 + day, text=summary(day)) for day in range(3))
    assert scores(read_chat(text)) == expected()


def test_a_table():
    rows = [("Wordle", f"2026-05-{25 + day}T13:05:00", summary(day)) for day in range(3)]
    csv.writer(out := io.StringIO()).writerows([("Author", "Date", "Content"), *rows])
    assert scores(read_chat(out.getvalue())) == expected()


@pytest.mark.parametrize(
    ("stamps", "first"),
    [
        (("5/25/2026 0:05", "5/25/2026 23:55", "5/27/2026 0:10"), 1800),
        (("5/25/2026 8:00", "Yesterday at 8:00", "8:00"), 1800),
        (("6/5/2026 8:00", "6/6/2026 8:00", "6/7/2026 8:00"), 1811),
        (("5/6/2026 8:00", "6/6/2026 8:00", "7/6/2026 8:00"), 1811),
    ],
)
def test_the_run_of_days_settles_each_date(stamps, first):
    assert scores(read_chat(copied(*stamps))) == expected(first)


@pytest.mark.parametrize("stamp", ["Yesterday at 8:00", "5/6/2026 8:00"])
def test_a_date_is_not_guessed(stamp):
    chat = read_chat(copied(stamp))
    assert (scores(chat), chat.skipped) == ({}, {"score in a summary with no clear date": 3})


def test_a_share_and_its_line_in_the_summary_are_one_game():
    share = "Wren — 5/26/2026 9:00\nWordle 1,802 2/6\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n"
    chat = read_chat(share + copied("5/25/2026 8:00", "5/26/2026 8:00", "5/27/2026 8:00"))
    assert (scores(chat), len(chat.shares), len(chat.bare)) == (expected(), 1, 8)


def test_those_named_on_a_day_that_nobody_solved_have_lost():
    nobody = "Nobody got yesterday's Wordle... but today is a new day {} 🌞"
    text = f"{copied('5/25/2026 8:00')}\nWordle\nAPP\n — 5/26/2026 8:00\n{nobody}"
    found = scores(read_chat(text.format("@Wren @Tove Lind")))
    assert {key: s for key, s in found.items() if key[1] != 1800} == {
        ("Wren", 1801): 7,
        ("Tove Lind", 1801): 7,
    }
    message = {
        "timestamp": "2026-05-26T08:00:00",
        "author": {"id": "9", "name": "Wordle"},
        "content": nobody.format("<@1>"),
        "mentions": [{"id": "1", "name": "Wren"}],
    }
    assert scores(read_chat(json.dumps([message]))) == {("Wren", 1801): 7}
    assert not scores(read_chat("[26/05/2026, 08:00] Bo: Nobody got yesterday's Wordle @Wren"))
