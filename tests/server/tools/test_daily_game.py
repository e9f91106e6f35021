"""The past answers as a player meets them, with nothing set up."""

from dataclasses import replace

import pytest
from wordle_coach.engine.history import before, shipped
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.rules import score
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools.common.base import Coach

REAL = shipped()
# The answer was DEALT. EXALT and LEAPT fit too, and both had been answers before.
DAY, ROWS = 1914, "slate:BYGYY corny:BBBBB"
BOARD = f"puzzle={DAY} {ROWS}"
ADVICE = [
    ("best_move", {}),
    ("get_hint", {"level": 4}),
    ("partition_stats", {"guesses": "leapt", "reveal": True}),
]


def game(words, answer):
    return " ".join(f"{word}:{score(word, answer)}" for word in words.split())


@pytest.fixture(scope="module")
def ask(cache):
    def ask(name, text, history=REAL, **arguments):
        coach = Coach(Lexicon(cache, lambda: history), Advisor())
        return call(coach, find_tool(name), {"game": text, **arguments})

    return ask


@pytest.mark.parametrize(("name", "arguments"), ADVICE)
def test_advice_on_a_dated_game_is_the_same_whatever_that_days_answer_is(ask, name, arguments):
    histories = [before(REAL, DAY), REAL | {DAY: "leapt"}, REAL | {DAY: "exalt", DAY + 1: "dealt"}]
    real = ask(name, BOARD, **arguments)
    assert all(ask(name, BOARD, history, **arguments) == real for history in histories)
    unused = {day: word for day, word in REAL.items() if word != "leapt"} | {DAY - 1: "dealt"}
    assert replace(ask(name, BOARD, unused, **arguments), notes=real.notes) != real


@pytest.mark.parametrize(("name", "arguments"), ADVICE)
def test_advice_says_that_it_uses_them_unless_a_pool_is_named(ask, name, arguments):
    assert "Uses the past answers up to 2026-09-14" in ask(name, BOARD, **arguments).text()
    assert "past answers" not in ask(name, BOARD, pool="today", **arguments).text()


def test_the_best_word_is_the_one_not_yet_used(ask):
    assert ask("best_move", BOARD).word == "dealt"
    assert ask("count_remaining", BOARD).text().startswith("3 likely words")


def test_a_lost_game_with_a_puzzle_number_needs_no_answer(ask):
    lost = game("slate corny jumbo whiff mummy fuzzy", "dealt")
    assert ask("rate_game", f"puzzle={DAY} {lost}").answer == "dealt"
    assert ask("rate_game", lost).answer is None


@pytest.mark.parametrize("third", ["dealt", "leapt"])
def test_a_review_blames_neither_avoiding_a_past_answer_nor_playing_one(ask, third):
    words = " ".join(dict.fromkeys(["slate", "corny", third, "dealt"]))
    review = ask("rate_game", f"puzzle={DAY} {game(words, 'dealt')}")
    assert review.rows[2].guesses_lost == 0
    assert ("LEAPT" in str(review.past_answers)) == (third == "leapt")
