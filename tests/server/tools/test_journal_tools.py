import json
import os
import shutil
import sys
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

import pytest
from plain import colour
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.puzzles import date_of
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.storage.journal import Journal
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.drill import drill
from wordle_coach.server.tools.journal import export_journal, forget_from_journal, save_to_journal
from wordle_coach.server.tools.journal_report import journal_report

LOGS = Path(__file__).parents[2] / "cases"
STORED = Path(__file__).parents[1] / "storage" / "stored"
AMPLE = 45  # seconds, so that a busy machine changes nothing
GAMES = {
    1000: "adieu first moist visit",
    1001: "adieu trust stuck stump stuff",
    1003: "adieu spent niece",
}


@pytest.fixture(scope="module")
def advisor(cache, search):
    return Advisor(Loader(cache))


@pytest.fixture
def coach(lexicon, advisor, tmp_path):
    return Coach(lexicon, advisor, tmp_path / "home", today=lambda: date_of(1004))


def rows(words):
    return " ".join(f"{word}:{colour(word, words[-5:])}" for word in words.split())


def save_games(coach):
    for puzzle, words in GAMES.items():
        save_to_journal(coach, f"puzzle={puzzle} {rows(words)}", seconds=AMPLE)


def codes(result):
    return [note.code for note in result.notes]


def share(name, puzzle):
    return f"{name}: Wordle {puzzle:,} 2/6\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n"


def log(games):
    return "".join(f"{date_of(day)}\n" + "\n".join(words.split()) + "\n\n" for day, words in games)


def test_the_report(coach):
    save_games(coach)
    scores = "Puzzle,Player,Score\n1000,Tobin,3\n1001,Tobin,5\n1003,Tobin,X\n1002,Me,2"
    save_to_journal(coach, text=scores)
    report = journal_report(coach)
    assert report.distribution == {"1": 0, "2": 0, "3": 1, "4": 1, "5": 1, "6": 0, "X": 0}
    assert (report.average, report.current_streak, report.longest_streak) == (4, 1, 2)
    assert [period.period for period in report.periods] == ["all", "2024-03"]
    (opener,) = (cost for cost in report.causes if cost.cause == "weak_opener")
    assert (opener.games, opener.per_game) == (3, pytest.approx(0.19, abs=0.06))
    assert (report.usual_mode, report.usual_opener) == ("normal", "adieu")
    weak = report.weak_opener
    assert weak.better_lost < 0.05 < weak.guesses_lost
    assert len(set(weak.better) & set("adieu")) >= 3
    assert [game.date for game in report.latest] == ["2024-03-18", "2024-03-16", "2024-03-15"]
    assert report.latest[0].game == f"mode=normal puzzle=1003 {rows(GAMES[1003])}"
    assert '"Tobin": 3 games, average 5.00; you won 1, tied 1, lost 1' in report.text()
    mine = journal_report(coach, player="me")
    assert (mine.games, mine.current_streak, len(mine.friends)) == (4, 4, 1)


def test_an_export_gives_another_home_the_same_journal_and_twice_changes_nothing(coach, tmp_path):
    save_games(coach)
    save_to_journal(coach, text=log([(900, "slate woman"), (901, "slate sleep")]), seconds=0)
    save_to_journal(coach, text="1000 BYBBG", player="Zoë", answers="999=crane")
    save_to_journal(coach, path=str(LOGS / "log-scores.csv"))
    drill(coach, drill=drill(coach, "mine", choices=0).drill, guess="?", choices=0)
    path, other = export_journal(coach).path, replace(coach, data=tmp_path / "other")
    saved = save_to_journal(other, path=path)
    tallies = saved.games, saved.shares, saved.answers, saved.scores, saved.drills
    assert [tally.new for tally in tallies] == [5, 1, 1, 8, 1]
    assert Journal(other.data).read() == Journal(coach.data).read()
    assert journal_report(other) == journal_report(coach)
    before = Journal(other.data).path.read_bytes()
    again = save_to_journal(other, text=Path(path).read_text(encoding="utf-8"))
    assert (str(again.games), str(again.drills)) == ("5 unchanged", "1 unchanged")
    assert Journal(other.data).path.read_bytes() == before
    with pytest.raises(CoachError) as refusal:
        export_journal(coach, path)
    assert refusal.value.fact.code == "export_exists"


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_journal_is_reported_as_it_was_and_can_be_rated_afresh(coach, version):
    journal = Journal(coach.data)
    coach.data.mkdir()
    shutil.copy(STORED / f"journal-{version}.sqlite3", journal.path)
    old, report = journal.read(), journal_report(replace(coach, today=lambda: date_of(1837)))
    released, now = json.loads((STORED / "report-1.json").read_bytes()), json.loads(report.json())
    for key in "games", "average", "distribution", "current_streak", "longest_streak":
        assert now[key] == released[key]
    for then, period in zip(released["periods"], now["periods"], strict=False):
        assert then.items() <= period.items()
    costs = {cost.cause: cost.per_game for cost in report.causes}
    assert costs["weak_opener"] == 0.1
    assert "games_rated_before" in codes(report)
    saved = save_to_journal(coach, seconds=AMPLE)
    assert (saved.rated, saved.unrated) == (8, 0)
    assert [each.game for each in journal.read().games] == [each.game for each in old.games]


def test_a_streak_ends_when_play_stops(coach):
    save_to_journal(coach, text="Puzzle,Score\n1000,3\n1001,4")
    reports = (journal_report(replace(coach, today=lambda d=d: date_of(d))) for d in (1002, 1003))
    assert [(each.current_streak, each.longest_streak) for each in reports] == [(2, 2), (0, 2)]


def test_an_archive_game_counts_in_no_streak_and_takes_no_days_place(coach):
    save_to_journal(coach, "puzzle=1002 crane:GGGGG", seconds=0)
    save_to_journal(coach, "puzzle=1004 visit:GGGGG", seconds=0)
    for puzzle in 1003, 1004:
        game = f"puzzle={puzzle} archive=yes moist:GGGGG"
        saved = save_to_journal(coach, game, day="today", seconds=0)
        assert (saved.saved, saved.conflicts) == ([f"mode=normal {game}"], [])
    report = journal_report(coach)
    assert (report.games, report.current_streak, report.longest_streak) == (3, 1, 1)


def test_the_periods_add_up_to_all_the_games(coach):
    save_to_journal(coach, text="Puzzle,Score\n" + "".join(f"{n},4\n" for n in range(700, 1000)))
    save_to_journal(coach, rows("slate crane"), seconds=AMPLE)
    whole, *parts = journal_report(coach).periods
    assert (whole.games, whole.rated) == (sum(part.games for part in parts), 1) == (301, 1)
    assert (len(parts), parts[0].period, parts[-1].period) == (8, "earlier", "no day")


def test_saving_again_corrects_the_day_and_the_mode(coach):
    game = rows("slate since niece")
    assert "saved_mode_assumed" in codes(save_to_journal(coach, game, day="today", seconds=0))
    moved = save_to_journal(coach, game, day="yesterday", seconds=0)
    assert (str(moved.games), "game_moved" in codes(moved)) == ("1 updated", True)
    assert save_to_journal(coach, f"mode=hard {game}", seconds=0).games.updated == 1
    assert save_to_journal(coach, game, seconds=0).saved == [f"mode=hard puzzle=1003 {game}"]
    assert journal_report(coach).games == 1


def test_a_conflict_names_its_puzzle(coach):
    save_to_journal(coach, "puzzle=1000 crane:GGGGG", seconds=0)
    second = save_to_journal(coach, "puzzle=1000 moist:GGGGG", seconds=0)
    assert (second.conflicts, second.saved, second.games.conflicting) == ([1000], [], 1)
    assert "1000" in second.text()


def test_exports_merge_to_the_latest_state_in_either_order(coach, tmp_path):
    chat = share("Mira", 1000) + share("Tobin", 1000)
    save_to_journal(coach, "puzzle=1000 crane:GGGGG", text=chat, answers="5=moist", seconds=0)
    save_to_journal(coach, "puzzle=1001 visit:GGGGG", seconds=0)
    older = export_journal(coach).path
    forget_from_journal(coach, player="Mira")
    forget_from_journal(coach, puzzle=1000)
    save_to_journal(coach, "puzzle=1000 stare:GGGGG", answers="5=blush", seconds=0)
    save_to_journal(coach, "mode=hard visit:GGGGG", seconds=0)
    newer, latest = export_journal(coach).path, Journal(coach.data).read()
    for name, paths in {"a": [older, newer], "b": [newer, older, newer, older]}.items():
        other = replace(coach, data=tmp_path / name)
        *_, last = [save_to_journal(other, path=path) for path in paths]
        assert Journal(other.data).read() == latest
        assert (last.shares.forgotten, last.conflicts) == (1, [])
    assert sys.platform == "win32" or not Path(newer).stat().st_mode & 0o077


def test_what_was_forgotten_by_mistake_can_be_restored(coach):
    save_to_journal(coach, "puzzle=1000 crane:GGGGG", text=share("Mira", 1000), seconds=0)
    before, path = Journal(coach.data).read(), export_journal(coach).path
    forget_from_journal(coach, everything=True)
    assert "export_records_forgotten" in codes(save_to_journal(coach, path=path))
    assert journal_report(coach).games == 0
    save_to_journal(coach, path=path, restore=True, seconds=0)
    assert Journal(coach.data).read() == before


def test_only_a_full_name_erases(coach):
    save_to_journal(coach, text=share("Sam", 1000) + share("Sam Lee", 1000))
    assert forget_from_journal(coach, "sam").player == "Sam"
    with pytest.raises(CoachError) as refusal:
        forget_from_journal(coach, "Sam")
    assert refusal.value.fact["names"] == ['"Sam Lee"']
    assert [friend.name for friend in journal_report(coach).friends] == ["Sam Lee"]


def test_a_friend_is_one_person_however_the_name_is_typed_and_however_long(coach):
    long = ["Reading group of the second floor, west wing: "[:44] + end for end in ("Ann", "Bo")]
    for day, name in enumerate(["Mira", "mira", *long], 1000):
        save_to_journal(coach, text=share("", day)[2:], player=name)
        save_to_journal(coach, text=f"Puzzle,Score\n{day - 100},3", player=name)
    assert sorted(friend.games for friend in journal_report(coach).friends) == [2, 2, 4]
    assert forget_from_journal(coach, long[0]).scores == 1


def test_a_puzzle_that_is_not_out_is_not_saved(coach):
    save_to_journal(coach, text=share("Mira", 1002) + share("Mira", 1003) + share("Mira", 18140))
    report = journal_report(coach, player="Mira")
    assert (report.games, report.current_streak) == (2, 2)


def test_today_is_the_players_day(coach):
    coach = replace(coach, today=lambda: date(2024, 3, 16))
    save_to_journal(coach, "crane:GGGGG", day="today", seconds=0)
    save_to_journal(coach, "moist:GGGGG", day="Yesterday", seconds=0)
    assert [game.puzzle for game in Journal(coach.data).read().games] == [1001, 1000]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "nothing_given_to_save"),
        ({"game": "crane:BYBBG"}, "saving_unfinished"),
        ({"game": "given=1 slate:BBGBG crane:GGGGG"}, "saving_partial"),
        ({"game": "puzzle=18140 crane:GGGGG"}, "saving_future_puzzle"),
        ({"game": "puzzle=5 crane:GGGGG", "day": "2024-03-15"}, "day_not_puzzle"),
        ({"game": "crane:GGGGG", "day": "2070-01-01"}, "saving_future_puzzle"),
        ({"game": "crane:GGGGG", "text": '{"version": 1, "games": [{"puz'}, "export_damaged"),
        ({"text": "Shopping: eggs, flour and tea"}, "nothing_to_save"),
        ({"text": "1000 BYBBG"}, "nothing_to_save"),
    ],
)
def test_what_cannot_be_saved(coach, arguments, cause):
    with pytest.raises(CoachError) as refusal:
        save_to_journal(coach, **arguments)
    assert refusal.value.fact.code == cause
    assert not coach.data.exists()


def test_a_log_of_scores(coach):
    assert save_to_journal(coach, path=str(LOGS / "log-scores.csv")).scores.new == 8
    report = journal_report(coach, player="Tove")
    assert (report.games, report.average, report.longest_streak) == (4, 3.75, 4)
    assert [(f.name, f.wins, f.losses) for f in report.friends] == [("Idris", 3, 1)]
    assert forget_from_journal(coach, player="idris").scores == 4
    save_to_journal(coach, text="Date,Score\n2026-05-24,3\n2026-05-25,X")
    assert journal_report(coach).average == 5


def test_a_log_of_words(coach):
    saved = save_to_journal(coach, path=str(LOGS / "log-words.txt"), seconds=AMPLE)
    assert (saved.games.new, saved.rated, saved.unrated) == (3, 3, 0)
    report = journal_report(coach)
    assert (report.distribution["3"], report.longest_streak, report.usual_opener) == (3, 3, "stare")
    assert report.latest[-1].game.endswith("puzzle=1800 stare:BBBBG mould:BBBBB niece:GGGGG")
    again = save_to_journal(coach, path=str(LOGS / "log-words.txt"), mode="hard", seconds=0)
    assert (str(again.games), again.unrated) == ("3 updated", 3)
    assert journal_report(coach).usual_mode == "hard"


def test_a_friends_log_of_words_becomes_shares(coach):
    saved = save_to_journal(coach, path=str(LOGS / "log-words.txt"), player="Idris")
    assert (saved.games.new, saved.shares.new) == (0, 3)


def test_a_long_log_is_saved_whole_and_nothing_is_rated_from_a_search_cut_short(coach):
    answers = [coach.lexicon.history()[day] for day in range(1000)]
    text = log((day, f"tarse {answer}") for day, answer in enumerate(answers))
    saved = save_to_journal(coach, text=text, seconds=0)
    assert (saved.games.new, saved.rated, saved.unrated) == (1000, 0, 1000)
    report = journal_report(coach)
    assert (report.games, report.longest_streak, report.periods[0].rated) == (1000, 1000, 0)
    assert codes(report) == ["games_unrated"]


def test_forgetting_a_game_forgets_its_drills(coach):
    save_to_journal(coach, f"puzzle=1000 {rows(GAMES[1000])}", seconds=AMPLE)
    drill(coach, drill=drill(coach, "mine", choices=0).drill, guess="?", choices=0)
    erased = forget_from_journal(coach, puzzle=1000)
    assert (erased.games, erased.drills) == (1, 1)
    assert b"first" not in Journal(coach.data).path.read_bytes()


OLDER, NEWER = "journal-2026-03-01-090000.json", "journal-2026-03-02-090000 (1).json"


def attach(coach, tmp_path, names, order):
    """Two exports of version 2. Between them a mode, a day, a game and an answer were corrected,
    and Sam was forgotten.
    """
    pairs = [*zip(("export-2-older.json", "export-2-newer.json"), names, strict=True)][::order]
    paths = [str(shutil.copy(STORED / stored, tmp_path / name)) for stored, name in pairs]
    return [save_to_journal(coach, path=path) for path in paths][-1]


def is_corrected(coach):
    saved = Journal(coach.data).read()
    games = {game.puzzle: (game.mode, len(game.rows)) for game in saved.games}
    fixed = (games[1000], games.get(1002), games.get(1003), games[1004], saved.answers[900])
    return fixed == (("hard", 4), ("normal", 3), None, ("normal", 3), "crate")


@pytest.mark.parametrize("order", [1, -1])
def test_old_exports_are_ordered_by_the_dates_in_their_names(coach, tmp_path, order):
    saved = attach(coach, tmp_path, (OLDER, NEWER), order)
    assert is_corrected(coach)
    assert saved.conflicts == [1004]  # other words, and so perhaps another game
    [kept] = [note for note in saved.notes if note.code == "merge_kept_older"]
    assert [(each["player"], each["puzzle"]) for each in kept["puzzles"]] == [("Sam", 1000)]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [("a.json", "b.json"), ("a.json", NEWER)])
def test_old_exports_with_no_date_name_every_puzzle_they_differ_on(coach, tmp_path, names, order):
    assert attach(coach, tmp_path, names, order).conflicts == [900, 1000, 1002, 1004]
    assert is_corrected(coach)
    save_to_journal(coach, answers="900=crate")  # which settles it, though nothing changes
    assert attach(coach, tmp_path, names, order).conflicts == [1000, 1002, 1004]


def test_an_old_journal_is_corrected_only_by_an_export_made_since(coach, tmp_path):
    coach.data.mkdir()
    hard = (STORED / "export-2.json").read_text("utf-8").replace('"normal"', '"hard"', 1)
    for name, updated in (OLDER, 0), (NEWER, 1):
        shutil.copy(STORED / "journal-2.sqlite3", Journal(coach.data).path)
        os.utime(Journal(coach.data).path, (0, datetime(2026, 3, 1, 20).timestamp()))
        (tmp_path / name).write_text(hard, "utf-8")
        saved = save_to_journal(coach, path=str(tmp_path / name))
        assert (saved.games.updated, saved.conflicts) == (updated, [])
