"""Every tool, on seeded games in play. A new tool is swept without being named here."""

import json
import random

import pytest
from plain import colour, fitting, spoilers
from wordle_coach import wordlists
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.practice import secret
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools import SERVED
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.wording import listening

PROBE = "fjord"
VARIANTS = [
    {"row": 2, "outcome": "BBBBB"},
    {"kind": "layout", "hint_kind": "layout"},
    {"kind": "meaning", "hint_kind": "meaning", "level": 2, "hint": 2},
]
TAKE_A_GAME = [t for t in SERVED if {"game", "text"} & {p.name for p in t.parameters}]


def games_in_play():
    """With many words left and with a few; then with a last tile misread. Some of them have an
    answer that the coach could know: by the puzzle's number, or as the word of a practice game.
    """
    chance, answers = random.Random(1), wordlists.load("answers-2309")
    games = [("", answers[600], 1), ("", answers[250], 2), ("puzzle=367", "gloat", 2)]
    for settings, answer, count in [*games, ("practice=family", secret("family"), 3)]:
        words = ["slate", *chance.sample(answers, count)]
        yield settings, answer, [(word, colour(word, answer)) for word in words]
    yield "mode=hard", "watch", [("slate", "BBYYB"), ("catch", "BGGGG")]
    yield "", "", [("groan", "BYBBB"), ("strip", "BBYBB"), ("revue", "YGGBY"), ("fluff", "BBBBB")]


def told(coach, tool, rows, answer, settings="", **more):
    """The fields and the text of a call that fills in all but what asks for a spoiler."""
    names = [parameter.name for parameter in tool.parameters]
    given = dict.fromkeys(["guess", "guesses", "considering"], PROBE) | more
    given |= {"game" if "game" in names else "text": " ".join([settings, *map(":".join, rows)])}
    given |= {"answer": answer, "seconds": 0.2}
    try:
        result = call(coach, tool, {name: given[name] for name in names if name in given})
    except CoachError as refusal:
        return {}, str(refusal)
    return json.loads(result.json()), result.text()


@pytest.fixture
def coach(lexicon, cache, search, tmp_path):
    return Coach(lexicon, Advisor(Loader(cache)), tmp_path)


@pytest.mark.parametrize(("settings", "answer", "rows"), list(games_in_play()))
def test_no_tool_spoils_a_game_in_play_unasked(coach, settings, answer, rows):
    left = fitting(coach.lexicon.pool().guesses, rows)
    for tool in (tool for tool in TAKE_A_GAME if "spoils" not in tool.traits):
        names = {parameter.name for parameter in tool.parameters}
        for more in [{}, *(each for each in VARIANTS if each.keys() & names)]:
            with listening("page" if "page_only" in tool.traits else "claude"):
                fields, text = told(coach, tool, rows, answer, settings, **more)
            found = spoilers(fields, text, rows, left, [PROBE])
            # A hint lists the untried letters; test_ladder.py checks what else it says of them.
            assert not found - set(fields.get("unused", "").lower()), (tool.name, text)


@pytest.mark.parametrize("name", ["count_remaining", "find_words", "guess_groups"])
def test_the_sweep_sees_what_is_asked_for(coach, name):
    _, answer, rows = list(games_in_play())[1]
    fields, text = told(coach, find_tool(name, SERVED), rows, answer, reveal=True)
    assert answer in spoilers(fields, "", rows, [answer])
    assert name == "guess_groups" or answer in spoilers({}, text, rows, [answer])


def test_a_note_on_a_board_that_works_offers_no_other_colours(coach):
    *_, rows = list(games_in_play())[-1]
    counted, _ = told(coach, find_tool("count_remaining"), rows, "")
    board, _ = told(coach, find_tool("import_game"), rows, "")
    assert counted["notes"][0].startswith("Row 4 (FLUFF) leaves no likely answer")
    assert counted["notes"][0] == board["problems"][0]["message"]
    assert board["problems"][0]["repairs"] == []
