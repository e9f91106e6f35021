"""The tools and the commands, with a user's own Spanish lists."""

import base64
import json
import math
import pickle
from collections import Counter
from dataclasses import replace

import pytest
from spanish import ANSWERS, GUESSES, save_lists
from typer.testing import CliRunner
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.lab.setup import Setup
from wordle_coach.engine.lexicon import Lexicon, OwnLists
from wordle_coach.engine.people.choices import opener_chances
from wordle_coach.engine.position import Position
from wordle_coach.engine.reading.squares import draw
from wordle_coach.engine.rules import Row, score, vowels_in
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.solving.partition import splits
from wordle_coach.server.cli import app
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.home import WORDLISTS, cache_folder, open_coach
from wordle_coach.server.storage.history import AnswerHistory

from scripts.samples.boards import draw_board, encoded


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLE_COACH_HOME", str(tmp_path))
    monkeypatch.setenv(WORDLISTS, "")  # so that what a command sets is undone
    return save_lists(tmp_path / "es")


@pytest.fixture
def ask(folder, monkeypatch):
    monkeypatch.setenv(WORDLISTS, str(folder))
    coach = replace(open_coach(), advisor=Advisor())
    return lambda tool, **arguments: call(coach, find_tool(tool), arguments)


def game(answer, *words):
    return " ".join(f"{word}:{score(word, answer)}" for word in words)


def test_the_option_may_stand_before_or_after_a_command(folder, monkeypatch):
    option, command = ["--wordlists", str(folder)], ["lookup_word", "SEÑOR", "--json"]
    for line, accepted in (command, False), (option + command, True), (command + option, True):
        monkeypatch.setenv(WORDLISTS, "")
        assert json.loads(CliRunner().invoke(app, line).stdout)["accepted"] is accepted


def test_the_default_pool_is_the_answers_and_all_is_every_word(ask):
    everything = len(ANSWERS) + len(GUESSES)
    counts = ask("count_remaining")
    assert (counts.likely_count, counts.accepted_count) == (len(ANSWERS), everything)
    assert ask("count_remaining", pool="all").likely_count == everything
    assert ask("count_remaining", game="CAÑÓN ⬛⬛🟨⬛⬛", reveal=True).words == [
        "dueño",
        "otoño",
        "sueño",
    ]


@pytest.mark.parametrize("pool", ["fresh", "nyt2309", "nyt3158", "original"])
def test_english_pools_are_refused(ask, pool):
    with pytest.raises(CoachError, match=f"'{pool}' is of English words"):
        ask("count_remaining", pool=pool)


def test_par_and_the_opener_are_searched_and_not_taken_from_the_book(ask):
    def total(word):  # if every second guess could tell the rest of its group apart
        sizes = Counter(score(word, answer) for answer in ANSWERS if answer != word).values()
        return len(ANSWERS) + sum(2 * size - 1 for size in sizes)

    least, best = min(map(total, ANSWERS + GUESSES)), ask("best_move")
    assert total(best.word) == least < total("tarse")
    rating = ask("rate_game", game=game("sueño", "radio", "sueño"))
    assert rating.par == pytest.approx(least / len(ANSWERS), abs=1e-4)
    assert ask("partition_stats", guesses="crane").guesses[0].popular_rank is None
    assert [row.most_would_try for row in rating.rows] == [None, None]


def test_english_past_answers_play_no_part(ask, tmp_path, monkeypatch):
    AnswerHistory(tmp_path).add({100: "radio"})
    looked_up = ask("lookup_word", word="radio")
    assert (looked_up.likely, looked_up.used_on, looked_up.notes) == (True, [], [])
    monkeypatch.setattr("wordle_coach.server.tools.common.chats.offline", lambda: False)
    monkeypatch.setattr(
        "wordle_coach.server.tools.common.chats.fetch_for", lambda *_: pytest.fail("looked up")
    )
    found = ask("infer_openers", text=f"Wordle 100 2/6\n{draw('BBYBB')}\n{draw('GGGGG')}")
    assert [day.puzzle for day in found.missing_answers] == [100]
    assert "English game" in str(CliRunner().invoke(app, ["history", "sync"]).exception)


def test_openers_are_inferred_from_given_answers(ask):
    days = dict(enumerate(["sueño", "niñez", "señor", "radio", "lápiz"], 100))
    chat = "\n".join(
        f"Wordle {day} 2/6\n{draw(score('cañón', word))}\n{draw('GGGGG')}"
        for day, word in days.items()
    )
    answers = " ".join(f"{day}={word.upper()}" for day, word in days.items())
    assert ask("infer_openers", text=chat, answers=answers).players[0].openers[0].word == "cañón"


def test_the_journal_is_kept_apart(ask, monkeypatch):
    ask("save_to_journal", game=game("sueño", "radio", "sueño"))
    assert ask("journal_report").games == 1
    monkeypatch.setenv(WORDLISTS, "")
    assert call(open_coach(), find_tool("journal_report"), {}).games == 0


def test_practice_draws_from_the_answers(ask):
    words = {i: ask("practice", game=f"practice={i}", give_up=True).answer for i in range(20)}
    assert len(set(words.values())) > 5 and set(words.values()) <= set(ANSWERS)
    won = ask("practice", game="practice=7", guess=words[7])
    assert won.status == "won" and ask("rate_game", game=won.game).score == 1


def test_hints_know_accented_vowels(ask):
    assert vowels_in("cañónyйаω") == "aóаω"
    hint = ask("get_hint", game="greens=_r___ grays=aeiuéíóú used=2", kind="layout").hint
    assert "only O, Y and Á are left" in str(hint)


def test_a_picture_is_sure_only_with_its_words(ask):
    rows = [Row("senor", score("señor", "sueño"))]
    data = base64.b64encode(encoded(draw_board(rows))).decode()
    alone, helped = ask("read_picture", data=data), ask("read_picture", data=data, words="señor")
    assert alone.game == helped.game == game("sueño", "señor")
    assert (alone.sure, helped.sure) == (False, True)


def own_pool(answers):
    return Lexicon(own=OwnLists("es", answers, frozenset(answers))).pool()


def test_an_english_favourite_is_no_likelier_than_its_anagram():
    chances = opener_chances(own_pool({"audio": 1, "odiau": 1, "perro": 1}))
    assert chances[0] == chances[1]


def test_a_lab_worker_knows_that_the_lists_are_not_english():
    setup = Setup(Position.start(own_pool({"señor": 1})), cache_folder)
    assert pickle.loads(pickle.dumps(setup)).pool.own


def test_every_word_may_have_a_weight_of_its_own():
    weights = {word: 1 + 7 * i for i, word in enumerate(ANSWERS)}
    start, whole = Position.start(own_pool(weights)), sum(weights.values())
    made = splits(start, start.allowed)
    for i, guess in enumerate(start.pool.guesses):
        groups = {}
        for answer, weight in weights.items():
            groups.setdefault(score(guess, answer), []).append(weight)
        shares = [sum(group) / whole for group in groups.values()]
        assert made.bits[i] == pytest.approx(-sum(share * math.log2(share) for share in shares))
        assert (made.groups[i], made.own[i]) == (len(groups), weights[guess])
        assert made.leaders[i] == sum(map(max, groups.values()))
