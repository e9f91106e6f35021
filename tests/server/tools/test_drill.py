import re
import time
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from plain import colour, fitting
from wordle_coach.engine.coaching.drill_finder import draw, stocked
from wordle_coach.engine.coaching.drills import Drill
from wordle_coach.engine.coaching.mistakes import RULES
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.people.everyday import is_everyday
from wordle_coach.engine.puzzles import last_ended
from wordle_coach.engine.rules import Row
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server.tools import drill as drilling
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.drill import drill
from wordle_coach.server.tools.journal import save_to_journal
from wordle_coach.server.tools.journal_report import journal_report
from wordle_coach.server.tools.practice import practice

DAY = 24 * 60 * 60
TRAP = Drill(
    (Row("crane", "BBBBB"), Row("light", "BGGGG")), "normal", "might", "guessing_through_traps"
)
LOST = "crane:BBBBB light:BGGGG might:BGGGG fight:BGGGG sight:BGGGG tight:BGGGG"


@pytest.fixture(scope="module")
def advisor(cache, search):
    return Advisor(Loader(cache))


@pytest.fixture
def coach(lexicon, advisor, tmp_path, monkeypatch):
    monkeypatch.setattr(drilling, "_FINDING_SECONDS", 20)  # so that a busy machine changes nothing
    monkeypatch.setattr(drilling, "_PATIENCE", 45)
    monkeypatch.setattr(np.random, "default_rng", partial(np.random.default_rng, 1))
    return Coach(lexicon, advisor, tmp_path)


def later(monkeypatch, days):
    monkeypatch.setattr(time, "time", partial(lambda now: now() + days * DAY, time.time))


@pytest.mark.parametrize(
    ("cause", "mode"), [(c, m) for c, r in RULES.items() for m in r.modes if m != "strict"]
)
def test_every_cause_has_a_fair_drill_in_each_of_its_modes(coach, cause, mode):
    coach, pool = replace(coach, data=None), coach.lexicon.pool()
    stock = stocked(coach.lexicon, mode, cause)
    card = drill(coach, drill=stock[0].id) if stock else drill(coach, cause, mode=mode)
    left = fitting(pool.words(pool.answers), [(row.word, row.pattern) for row in card.rows])
    assert (card.cause, card.passed, card.everyday, card.why) == (cause, None, None, None)
    assert f"mode={mode}" in card.game
    assert card.words == (left if RULES[cause].drill == "words_left" else [])
    assert all(word.upper() in card.text() for word in card.words)
    solution = drill(coach, drill=card.drill, guess="?").everyday
    words = card.choices or [solution, Drill.read(card.drill, coach.lexicon).lure]
    answers = {word: drill(coach, drill=card.drill, guess=word) for word in words}
    assert is_everyday(pool, solution) and answers[solution].passed
    assert not all(answer.passed for answer in answers.values())


@pytest.mark.parametrize(("theme", "mode"), [("any", "hard"), ("overlooked_clue", "strict")])
def test_a_drill_is_drawn_in_the_mode_asked_for_if_it_has_that_fault(coach, theme, mode):
    card = drill(coach, theme, mode=mode)
    assert theme in ("any", card.cause)
    assert card.game.startswith("mode=hard" if theme == "any" else "mode=normal")
    assert [note.code for note in card.notes] == ["drill_in_other_mode"] * (mode == "strict")


def test_the_last_word_is_found_with_no_choices_and_a_near_miss_is_close(coach):
    rows = Row("snore", "YBBBY"), Row("tesla", "YGGBB")
    answer = partial(drill, coach, drill=Drill(rows, "normal", "festy", "missing_last_word").id)
    assert answer().choices == answer().words == [] and "ZESTY" not in answer().text()
    outcomes = [answer(guess=word).outcome for word in ("zesty", "festy", "testy", "crane")]
    assert outcomes == ["passed", "close", "missed", "missed"]
    assert "one clue away: row 2 showed that T is not first" in str(answer(guess="testy").why)


def test_an_id_never_changes_and_gives_the_same_drill_to_another_coach(coach, cache):
    first = replace(TRAP, cause=None).id  # as journals hold them from before ids named a cause
    assert (first, drill(coach, drill=first).cause) == (
        "crane-light-dntveaaakbwwsz3ioq",
        TRAP.cause,
    )
    assert TRAP.id == "crane-light-yuya2dyakbwwsz3ioq"
    other = Coach(coach.lexicon, Advisor(Loader(cache)))
    assert drill(other, drill=f" `{TRAP.id.upper()}` ") == drill(coach, drill=TRAP.id)
    assert "might" in drill(other, drill=TRAP.id, choices=2).choices


def test_any_word_close_to_the_best_passes(coach):
    answer = partial(drill, replace(coach, data=None), drill=TRAP.id, choices=0)
    assert answer(guess="tombs").passed and answer(guess="Wombs.").passed
    assert answer(guess="swift").outcome == "close"  # every one of them has its T
    missed = answer(guess="fight")
    assert (missed.passed, missed.cause) == (False, "guessing_through_traps")
    assert missed.guesses_lost > 0.3
    assert re.match(
        rf"FIGHT takes 0\.\d+ guesses more than {missed.everyday.upper()}", str(missed.why)
    )
    assert (answer(guess="?").passed, answer(guess="?").guesses_lost) == (False, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"drill": "crane:BBBBB light:BGGGG"}, "not a drill's id"),
        ({"drill": TRAP.id.replace("light", "night")}, "not a drill's id"),
        ({"drill": TRAP.id[:-1]}, "not a drill's id"),
        ({"drill": "é-é"}, "not a drill's id"),
        ({"drill": replace(TRAP, lure="ñandú").id}, "other word lists"),
        ({"drill": TRAP.id, "guess": "xxxxx"}, "not counted as a miss"),
        ({"drill": replace(TRAP, mode="hard").id, "guess": "swift"}, "Hard mode forbids"),
        ({"guess": "crane"}, "Give the `drill` id"),
        ({"choices": 1}, "2 to 6"),
    ],
)
def test_what_is_refused_is_not_remembered(coach, arguments, cause):
    with pytest.raises(CoachError, match=cause):
        drill(coach, **arguments)
    assert not list(coach.data.iterdir())


def test_nothing_is_drawn_or_judged_without_the_time(coach):
    pool, random = coach.lexicon.pool(), np.random.default_rng()
    assert draw(pool, "normal", "poor_split", coach.advisor, Budget.of(0), random) is None
    wide = Drill((Row("fuzzy", "BBBBB"),), "normal", "mamma")
    with pytest.raises(CoachError, match="Time ran out"):
        drill(replace(coach, max_seconds=0), drill=wide.id, guess="crane")


def test_a_missed_drill_comes_back_when_it_is_due(coach, monkeypatch):
    assert "back in 1 day" in drill(coach, drill=TRAP.id, guess="might").text()
    assert drill(coach).drill != TRAP.id
    later(monkeypatch, 1)
    assert journal_report(coach).drills_due == 1
    assert drill(coach).drill == drill(coach, "guessing_through_traps").drill == TRAP.id
    assert drill(coach, "needless_probe").drill != TRAP.id
    assert "back in 3 days" in drill(coach, drill=TRAP.id, guess="tombs").text()
    later(monkeypatch, 2)
    assert drill(coach).drill != TRAP.id
    later(monkeypatch, 1)
    assert drill(coach).drill == TRAP.id


def test_the_players_own_mistakes_are_drilled_dearest_first_and_once_each(coach):
    save_to_journal(coach, f"puzzle={last_ended() + 1} {LOST}", seconds=45)
    first = drill(coach, "mine")
    assert first.game == "mode=normal pool=today crane:BBBBB light:BGGGG"
    assert first.drill == TRAP.id and "might" in first.choices
    assert "do not pass this on" in first.text()
    seen = []
    while "No saved mistake" not in (card := drill(coach, "mine")).text():
        seen.append(drill(coach, drill=card.drill, guess="?").drill)
    assert len(set(seen)) == len(seen) > 1


def test_a_damaged_journal_stops_no_drill(coach):
    (coach.data / "journal.sqlite3").write_bytes(b"junk" * 100)
    card = drill(coach, drill=TRAP.id, guess="tombs")
    assert card.passed
    assert "damaged" in card.text()


def test_practice_goes_on_from_a_row_against_any_word_that_fits(coach):
    games = [practice(coach, f"puzzle=1000 {LOST}", row=3) for _ in range(12)]
    assert all(game.game.endswith(" crane:BBBBB light:BGGGG") for game in games)
    assert all(game.answer is None and "puzzle" not in game.game for game in games)
    words = {practice(coach, game.game, give_up=True).answer for game in games}
    assert len(words) > 1
    assert {colour("light", word) for word in words} == {"BGGGG"}
    for game, row, cause in ("crane:BBBBB", 1, "finished"), (LOST, 7, "from 1 to 6"):
        with pytest.raises(CoachError, match=cause):
            practice(coach, game, row=row)


def test_quick_play_offers_words_only_when_asked(coach):
    board = practice(coach, "mode=hard practice=1", "crane", choices=3)
    assert 1 <= len(board.choices) <= 3
    assert all(len(practice(coach, board.game, word).rows) == 2 for word in board.choices)
    assert practice(coach, board.game).choices == []
    assert practice(coach, board.game, give_up=True, choices=3).choices == []
