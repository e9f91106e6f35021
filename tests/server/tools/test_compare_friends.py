import random
from dataclasses import replace
from pathlib import Path

import pytest
from wordle_coach.engine.coaching.records import SavedGame, Score
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.people.shares import Share
from wordle_coach.engine.puzzles import date_of, last_ended
from wordle_coach.engine.reading.chat.reader import read_chat
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.storage.journal import Contents, Journal
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.compare_friends import compare_friends
from wordle_coach.server.tools.infer_openers import infer_openers

CASES = Path(__file__).parents[2] / "cases"
LOG = "Date,Player,Guesses\n2024-05-24,Tove,3\n2024-05-24,Idris,X\n2024-05-25,Tove,4\n"


@pytest.fixture
def coach(lexicon, tmp_path, monkeypatch):
    monkeypatch.setattr(lexicon, "history", dict)
    return Coach(lexicon, Advisor(), tmp_path)


def chat(name, scores, first=900):
    """A score of 0 is a day missed."""
    played = {day: "X" if s == 7 else s for day, s in enumerate(scores, first) if s}
    return "".join(f"[24/5, 8:10] {name}: Wordle {day} {s}/6\n" for day, s in played.items())


def figures(result):
    return [(player.name, player.games, player.average) for player in result.players]


@pytest.mark.parametrize("seed", range(30))
def test_points_streaks_and_winners_agree_with_a_plain_count(coach, seed):
    draw = random.Random(seed)
    days = draw.randint(2, 30)
    table = {
        f"P{i}": draw.choices(range(8), [3 * bool(i), 0.1, 1, 4, 5, 3, 2, 1], k=days)
        for i in range(draw.randint(1, 24))
    }
    first, last = sorted(draw.sample(range(days), 2))
    lines = "".join(chat(*player) for player in table.items()).splitlines()
    text = "\n".join(draw.sample(lines, len(lines)))
    result = compare_friends(coach, text, since=str(900 + first), until=str(date_of(900 + last)))

    winners = {}
    for day in range(first, last + 1):
        solved = {name: own[day] for name, own in table.items() if 0 < own[day] < 7}
        winners[900 + day] = sorted(name for name in solved if solved[name] == min(solved.values()))
    counted = {}
    for name, own in table.items():
        streak = 0
        for guesses in own[: last + 1]:
            streak = streak + 1 if 0 < guesses < 7 else 0
        if played := [guesses for guesses in own[first : last + 1] if guesses]:
            won = sum(name in names for names in winners.values())
            counted[name] = len(played), sum(7 - guesses for guesses in played), won, streak
    assert {day.puzzle: day.winners for day in result.days} == winners
    assert {p.name: (p.games, p.points, p.wins, p.streak) for p in result.players} == counted
    rows = [(row["name"], row["tally"].points) for row in result.recap["table"]]
    assert sorted(rows) == sorted((name, own[1]) for name, own in counted.items())
    assert rows == sorted(rows, key=lambda row: -row[1])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("chat-replay-site.txt", [("Wren", 2, 2.5)]),
        ("chat-clipped-row.txt", [("Wren", 2, 2.5)]),
        ("chat-no-space.txt", [("Idris", 1, 3)]),
        ("chat-archive.txt", [("Wren", 2, 3)]),
        ("chat-discord-summaries.json", [("Wren", 3, 3.33), ("Tove", 3, 4.33), ("Idris", 3, 4.67)]),
    ],
)
def test_cases(coach, name, expected):
    assert figures(compare_friends(coach, path=str(CASES / name))) == expected


def test_an_archive_game_mends_no_streak(coach):
    assert compare_friends(coach, path=str(CASES / "chat-archive.txt")).players[0].streak == 1


def test_a_log_is_read_from_text_or_from_a_file(coach):
    (path := coach.data / "log.csv").write_text(LOG, encoding="utf-8")
    assert figures(compare_friends(coach, LOG)) == [("Tove", 2, 3.5), ("Idris", 1, 7)]
    assert compare_friends(coach, path=str(path)) == compare_friends(coach, LOG)
    with pytest.raises(CoachError) as refusal:
        compare_friends(replace(coach, data=None), path=str(path))
    assert refusal.value.fact.code == "chat_no_files"


def test_the_table_is_of_the_whole_chat_and_the_recap_of_its_latest_week(coach):
    result = compare_friends(coach, chat("Ann", [3] * 23 + [5] * 7) + chat("Bo", [4] * 30))
    assert (result.since, result.until, result.players[0].name) == (900, 929, "Ann")
    assert [(row["name"], row["tally"].points) for row in result.recap["table"]] == [
        ("Bo", 21),
        ("Ann", 14),
    ]
    assert not list(coach.data.iterdir())


def test_todays_puzzle_joins_the_recap_once_all_have_played_it(coach):
    today = last_ended() + 1
    coach = replace(coach, today=lambda: date_of(today))
    text = chat("Ann", [4] * 7 + [2], today - 7) + chat("Bo", [3] * 7, today - 7)
    early, late = (compare_friends(coach, text + bo) for bo in ("", chat("Bo", [6], today)))
    assert [row["tally"].points for row in early.recap["table"]] == [28, 21]
    assert [row["tally"].points for row in late.recap["table"]] == [25, 23]
    assert {p.name: p.streak for p in early.players} == {"Ann": 8, "Bo": 7}


def test_the_journal_is_read_with_the_owner_under_their_name_in_the_chat(coach):
    rows = tuple(Row(word, score(word, "niece")) for word in ("stare", "mould", "niece"))
    grid = "\n".join(row.pattern for row in rows)
    games = tuple(SavedGame(day, rows, "normal", "today") for day in (1800, 1801))
    journal = Journal(coach.data)
    journal.save(Contents(games[:1], scores=(Score("Bo", 1800, 4), Score("", 1801, 5))))
    assert sorted(figures(compare_friends(coach))) == [("", 2, 4), ("Bo", 1, 4)]
    assert ("Sam", 2, 4) in figures(compare_friends(coach, player="Sam"))
    journal.save(Contents(shares=read_chat(f"Wren: Wordle 1800 3/6\n{grid}").shares))
    assert sorted(figures(compare_friends(coach))) == [("Bo", 1, 4), ("Wren", 2, 4)]


def test_a_saved_archive_game_and_a_puzzle_that_is_not_out_count_for_nothing(coach):
    rows = (Row("niece", "GGGGG"),)
    games = [SavedGame(day, rows, "normal", "today", archive=day == 1801) for day in (1800, 1801)]
    shares = (Share("Bo", day, ("BBBBB", "GGGGG"), 2) for day in (1800, 18140))
    Journal(coach.data).save(Contents(tuple(games), tuple(shares)))
    assert figures(compare_friends(coach)) == [("", 1, 1), ("Bo", 1, 2)]
    found = infer_openers(coach)
    assert (found.gives_away, found.players[0].days, found.missing_count) == (False, 1, 0)


def test_opening_luck_needs_a_known_opener(coach):
    text = "Ann: Wordle 900 2/6\nGGGGB\nGGGGG\nBo: Wordle 900 2/6\nBBBBB\nGGGGG\n"
    text += "Cy: Wordle 900 2/6\nBBBBB\nGGGGG"
    result = compare_friends(coach, text, answers="900=crank", openers="Ann=crane Bo=moist")
    luck = {player.name: player.opening_luck for player in result.players}
    assert luck["Ann"] > 3 > -1 > luck["Bo"] and luck["Cy"] is None


def test_a_week_of_twos_comes_with_innocent_explanations(coach):
    result = compare_friends(coach, chat("Ann", [2] * 7) + chat("Bo", [4] * 7))
    assert result.leader == "Ann"
    assert result.players[0].surprise < 1e-4 < 0.5 < result.players[1].surprise
    assert [note.code for note in result.notes] == ["league_innocent"]


def test_a_long_table_is_cut_but_keeps_the_player_asked_about(coach):
    text = "".join(chat(f"Player {i}", [3]) for i in range(55)) + chat("Last", [6])
    result = compare_friends(coach, text, player="last")
    assert len(result.players) == 51 and result.players[-1].name == "Last"
    assert [note.code for note in result.notes] == ["league_cut"]


def test_the_page_has_every_week_and_keeps_names_as_text(coach):
    text = chat("<img src=x>&", [3] * 16) + chat("Bo", [4] * 15 + [7])
    result = compare_friends(coach, text, page=str(coach.data / "league.html"))
    html = Path(result.page).read_text(encoding="utf-8")
    assert html.count("<details") == 3 and html.count('<td class="won">3</td>') == 16
    assert "&lt;img src=x&gt;&amp;" in html and "<td>X</td>" in html
    assert "<img" not in html and "<script" not in html


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({}, "league_needs_chat"),
        ({"text": "900 BYBBG\n901 BBBBG"}, "league_no_scores"),
        ({"text": "Ann: Wordle 18,140 3/6"}, "league_no_scores"),
        ({"text": "Wordle 900 3/6\nWordle 900 4/6\nWordle 901 2/6"}, "chat_senders_mixed"),
        ({"text": LOG, "since": "05/06/2024"}, "period_unreadable"),
        ({"text": LOG, "since": "1071", "until": "1070"}, "period_backwards"),
        ({"text": LOG, "since": "#1,800"}, "league_empty_period"),
    ],
)
def test_what_cannot_be_ranked_says_why(coach, asked, code):
    with pytest.raises(CoachError) as refusal:
        compare_friends(coach, **asked)
    assert refusal.value.fact.code == code
