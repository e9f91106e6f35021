"""No tool volunteers a slur or an obscenity. A new tool is swept without being named here."""

import re
from pathlib import Path

import pytest
from plain import colour
from wordle_coach import wordlists
from wordle_coach.engine import coaching
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server import studies
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools import SERVED
from wordle_coach.server.tools.common.base import Coach

OFFENSIVE = set(wordlists.load("offensive"))
BEST_IS_OFFENSIVE = Row("tarse", "BYYYB")
VARIANTS = [
    {"level": 9, "hint": 9},
    {"kind": "meaning", "hint_kind": "meaning", "level": 9, "hint": 9},
    {"strategy": "entropy"},
    {"row": 2, "full": True},
]
TAKE_A_GAME = [t for t in SERVED if {"game", "text"} & {p.name for p in t.parameters}]


def offence(text):
    return OFFENSIVE & set(re.findall(r"\b[a-z]{5}\b", text.lower()))


def rows_for(answer, *words):
    return " ".join(f"{word}:{colour(word, answer)}" for word in words)


GAMES = {
    "the best probe": f"pool=today {BEST_IS_OFFENSIVE}",
    "in a review": f"pool=today {rows_for('scarf', 'tarse', 'solar', 'scary', 'scarf')}",
    "a likely answer": rows_for("limey", "crane", "moist", "bulky"),
    "in a trap": rows_for("dinks", "crate", "moist", "banks"),
    "the last word": rows_for("lesbo", "crane", "moist", "bulky", "gesso"),
    "a lost game's answer": rows_for("lesbo", "crane", "moist", "bulky", "fjord", "vixen", "gesso"),
}


@pytest.fixture(scope="module")
def coach(lexicon, cache, search):
    return Coach(lexicon, Advisor(Loader(cache)))


def told(coach, tool, given):
    try:
        result = call(
            coach, tool, {p.name: given[p.name] for p in tool.parameters if p.name in given}
        )
    except CoachError as refusal:
        return str(refusal)
    return result.json() + result.text()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_tool_names_one(coach, game):
    given = dict.fromkeys(["guess", "guesses", "considering"], "plumb")
    given |= {"game": game, "text": game, "reveal": True, "seconds": 1}
    found = {}
    for tool in TAKE_A_GAME:
        names = {parameter.name for parameter in tool.parameters}
        for more in [{}, *(each for each in VARIANTS if each.keys() & names)]:
            fields = told(coach, tool, given | more)
            # Someone who searches the list is shown such a word if nothing else matches.
            alone = tool.name == "find_words" and '"total": 1,' in fields
            if (words := offence(fields)) and not alone:
                found[tool.name] = words
    assert not found


def test_the_next_best_word_has_its_own_cost_and_exact_values_use_every_word(coach, search):
    position = Position.start(coach.lexicon.pool()).after(BEST_IS_OFFENSIVE)
    best = coach.advisor.best(position, "fewest", Budget())
    move = call(coach, find_tool("best_move"), {"game": str(BEST_IS_OFFENSIVE), "pool": "today"})
    own = search.value(position, move.word, "fewest", Budget())
    assert best.word in OFFENSIVE and best.expected < own.expected
    assert move.exact and move.expected_more == round(own.expected, 4)


def test_a_players_own_guess_is_still_rated(coach):
    position = Position.start(coach.lexicon.pool()).after(BEST_IS_OFFENSIVE)
    word = coach.advisor.best(position, "fewest", Budget()).word
    game = f"pool=today {rows_for('scarf', 'tarse', word, 'scarf')}"
    row = call(coach, find_tool("rate_game"), {"game": game, "seconds": 5}).rows[1]
    assert (row.word, row.guesses_lost) == (word, 0)


def test_nothing_stored_to_be_shown_names_one():
    stored = [Path(coaching.__file__).with_name("drills.txt")]
    stored += Path(studies.__file__).parent.glob("stored/*.json")
    assert not {word for path in stored for word in offence(path.read_text(encoding="utf-8"))}
