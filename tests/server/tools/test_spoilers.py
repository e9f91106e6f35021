"""Every tool, on seeded games in play. A new tool is swept without being named here."""

import json
import random

import pytest
from plain import colour, fitting, spoilers
from wordle_coach import wordlists
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools import SERVED
from wordle_coach.server.tools.common.base import Coach

PROBE = "fjord"
TAKE_A_GAME = [t for t in SERVED if {"game", "text"} & {p.name for p in t.parameters}]


def games_in_play():
    """With many words left, with a few, and with a last tile misread."""
    chance, answers = random.Random(1), wordlists.load("answers-2309")
    for answer, count in zip(chance.sample(answers, 4), (1, 2, 2, 3), strict=True):
        words = ["slate", *chance.sample(answers, count)]
        yield answer, [(word, colour(word, answer)) for word in words]
    yield "", [("groan", "BYBBB"), ("strip", "BBYBB"), ("revue", "YGGBY"), ("fluff", "BBBBB")]


def told(coach, tool, rows, answer, **more):
    """The fields and the text of a call that fills in all but what asks for a spoiler."""
    names = [parameter.name for parameter in tool.parameters]
    given = dict.fromkeys(["guess", "guesses", "considering"], PROBE) | more
    given |= {"game" if "game" in names else "text": " ".join(map(":".join, rows))}
    given |= {"answer": answer, "seconds": 0.2}
    try:
        result = call(coach, tool, {name: given[name] for name in names if name in given})
    except CoachError as refusal:
        return {}, str(refusal)
    return json.loads(result.json()), result.text()


@pytest.fixture
def coach(lexicon, tmp_path):
    return Coach(lexicon, Advisor(), tmp_path)


@pytest.mark.parametrize(("answer", "rows"), list(games_in_play()))
def test_no_tool_spoils_a_game_in_play_unasked(coach, answer, rows):
    left = fitting(coach.lexicon.pool().guesses, rows)
    for tool in (tool for tool in TAKE_A_GAME if "spoils" not in tool.traits):
        what_if = {"row": 2, "outcome": "BBBBB"}
        asked = what_if.keys() & {parameter.name for parameter in tool.parameters}
        for more in ({}, what_if) if asked else ({},):
            fields, text = told(coach, tool, rows, answer, **more)
            found = spoilers(fields, text, rows, left, [PROBE])
            # A hint lists the untried letters; test_ladder.py checks what else it says of them.
            assert not found - set(fields.get("unused", "").lower()), (tool.name, text)


@pytest.mark.parametrize("name", ["count_remaining", "find_words", "guess_groups"])
def test_the_sweep_sees_what_is_asked_for(coach, name):
    answer, rows = list(games_in_play())[1]
    fields, text = told(coach, find_tool(name, SERVED), rows, answer, reveal=True)
    assert answer in spoilers(fields, "", rows, [answer])
    assert name == "guess_groups" or answer in spoilers({}, text, rows, [answer])


def test_a_note_on_a_board_that_works_offers_no_other_colours(coach):
    _, rows = list(games_in_play())[-1]
    counted, _ = told(coach, find_tool("count_remaining"), rows, "")
    board, _ = told(coach, find_tool("import_game"), rows, "")
    assert counted["notes"][0].startswith("Row 4 (FLUFF) leaves no likely answer")
    assert counted["notes"][0] == board["problems"][0]["message"]
    assert board["problems"][0]["repairs"] == []
