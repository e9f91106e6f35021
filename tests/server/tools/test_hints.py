"""Hints as a player gets them. tests/engine/coaching/test_ladder.py sweeps real games."""

import json
import re

import pytest
from wordle_coach.engine.coaching.hints import definitions
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.people.everyday import is_everyday
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.get_hint import get_hint
from wordle_coach.server.tools.partition_stats import partition_stats
from wordle_coach.server.tools.practice import practice

LAST_ROW = "fuzzy:BBBBB jiffy:BBBBB mamma:BBBBB queue:BBYBB vivid:BBBBB"
EPOXY = "mode=hard glyph:BBYYB party:YBBBG mopey:BYYYG"


@pytest.fixture(scope="module")
def coach(lexicon, cache, search):
    return Coach(lexicon, Advisor(Loader(cache)))


def climb(coach, game, **more):
    steps = [get_hint(coach, game, 1, **more)]
    while steps[-1].next_level:
        steps.append(get_hint(coach, game, steps[-1].next_level, **more))
    return steps


@pytest.mark.parametrize(
    ("game", "approach", "later"),
    [
        (EPOXY, "find", "broad close letter"),
        ("crane:BBYBY steak:GGGGB", "find", "broad close words"),
        ("mode=hard adieu:YBBYB", "fit", "shape close words"),
        ("catch:BGGGG", "probe", "broad close probes"),
        ("mode=hard catch:BGGGG", "one_by_one", "broad close words"),
        (LAST_ROW, "last_row", "broad close words"),
        ("", "open", "words"),
    ],
)
def test_the_ladder_suits_the_position(coach, game, approach, later):
    first, *steps = climb(coach, f"pool=nyt3158 {game}")
    assert first.hint["approach"].code == f"approach_{approach}"
    assert [step.hint.code for step in steps] == [f"hint_{name}" for name in later.split()]


def test_with_two_words_left_the_crossword_step_clues_both(coach):
    game = "pool=nyt3158 white:BBBBB black:BGBBB slung:BGGBB"
    for step in (get_hint(coach, game, 3), get_hint(coach, game, 2, kind="meaning")):
        assert {step.hint["clue"], step.hint["other"]} == {
            definitions()[word][1] for word in ("fluff", "plump")
        }


def test_a_last_step_that_only_names_the_clued_word_says_so_first(coach):
    *_, before, last = climb(coach, f"pool=nyt3158 {LAST_ROW}")
    assert before.next_reveals["same"] == (len(last.words) == 1)
    assert not climb(coach, "")[0].next_reveals["same"]


def test_the_first_step_only_names_yellows_that_could_go_almost_anywhere(coach):
    game = "tried:YBBYB goals:BBBBB mucky:BYYBB"
    assert "Still to place: E, T and U. Not tried" in get_hint(coach, game).text()
    assert "U can be first, third, fourth or fifth" in get_hint(coach, game, kind="layout").text()


def test_no_shortlist_leaves_out_half_of_the_words(coach):
    first = get_hint(coach, "pool=nyt3158 mode=hard night:BGGGG").text()
    assert "among" not in first and "could be another G, H, I or T" in first


def test_a_level_past_the_end_gives_the_last_step(coach):
    assert get_hint(coach, EPOXY, 9) == climb(coach, EPOXY)[-1]


def test_a_letter_that_spells_the_word_out_says_so_first(coach):
    *_, before, last = climb(coach, "pool=nyt3158 audio:BBYGB rigid:BBBGG tepid:YGBGG")
    assert before.next_spoils and before.next_reveals["spells"]
    assert (last.hint["letter"], last.hint["place"], last.words) == ("f", 1, [])
    assert not climb(coach, "pool=nyt2309 crane:BBBBB moist:BBYBB build:BBYBG")[-2].next_spoils


def test_a_meaning_is_broad_then_close_and_never_the_word(coach):
    broad, close = climb(coach, EPOXY, kind="meaning")
    assert (broad.hint.code, close.hint.code) == ("hint_broad", "hint_close")
    assert "glue" in close.text() and "glue" not in broad.json()
    assert "epoxy" not in (broad.json() + close.json()).lower()


def test_a_meaning_says_when_it_is_of_one_word_among_several_or_there_are_too_many(coach):
    assert get_hint(coach, "catch:BGGGG", kind="meaning").hint["subject"]["some"] == 1
    assert get_hint(coach, "crane:BYBBG", kind="meaning").hint.code == "hint_too_many"


def test_a_layout_is_the_same_whichever_words_exist(coach):
    game = "elite:YBBBG arose:BYBBG"
    few, many = (get_hint(coach, game, kind="layout", pool=pool) for pool in ("nyt2309", "all"))
    assert (few.hint, few.shapes, few.unused) == (many.hint, many.shapes, many.unused)
    assert json.loads(few.json())["unused"] == "BCDFGHJKMNPQUVWXYZ"
    assert "_ER_E" in few.shapes and "2 Es" in few.text()


@pytest.mark.parametrize("kind", ["ladder", "layout"])
def test_five_known_letters_are_not_spelled_out(coach, kind):
    for game in ("least:YYYYY", "fatty:BGGGG prime:GBBBB"):
        assert not re.search("steal|patty", get_hint(coach, game, kind=kind).json(), re.I)


@pytest.mark.parametrize(
    "game", ["", "catch:BGGGG", "slate:BYBBB broil:BBYBY", "mode=hard crane:BYBBG"]
)
def test_the_last_hint_names_only_good_everyday_words(coach, lexicon, game):
    words = get_hint(coach, game, 4, pool="nyt3158", seconds=2).words
    assert words
    assert all(is_everyday(lexicon.pool(), word) for word in words)
    rated = partition_stats(coach, game, " ".join(words), pool="nyt3158", seconds=2).guesses
    assert max(guess.guesses_lost for guess in rated) <= 0.15


def test_with_no_time_the_last_hint_says_so_and_still_names_words_that_fit(coach):
    last = get_hint(coach, "mode=hard fuzzy:BYBBB", 4, seconds=0)
    assert last.words and not last.hint["valued"]
    assert all("u" in word for word in last.words)


def test_hints_lead_to_a_word_that_has_not_been_the_answer_and_say_so(coach):
    game = "audio:YBBBY alone:YGGBB float:BGGGG"  # GLOAT was the answer of puzzle 367
    assert (later := get_hint(coach, f"puzzle=900 {game}", 4)).hint["letter"] == "b"
    assert [note.code for note in later.notes] == ["past_answers_used"]
    for other in (f"pool=today {game}", practice(coach, "practice=family", "fuzzy").game):
        assert get_hint(coach, other, 4).notes == []
    assert get_hint(coach, game, kind="layout").notes == []


def test_the_hints_on_a_dated_game_do_not_know_its_answer(cache, search):
    def steps(answer):
        coach = Coach(Lexicon(cache, lambda: {99: "batch", 100: answer}), Advisor(Loader(cache)))
        return climb(coach, "puzzle=100 mode=hard catch:BGGGG", seconds=5)

    assert steps("match") == steps("watch")
    assert "batch" not in steps("match")[-1].words
