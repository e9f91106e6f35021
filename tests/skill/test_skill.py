"""What can be checked of the skill without a model: that the tools bear its scenarios out."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.reading.typed.reader import read_game
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools import TOOLS
from wordle_coach.server.tools.common.base import Coach

ROOT = Path(__file__).parents[2]
SKILL = (ROOT / "SKILL.md").read_text(encoding="utf-8")
SCENARIOS = tomllib.loads(Path(__file__).with_name("scenarios.toml").read_text(encoding="utf-8"))
TRIGGERS = tomllib.loads(Path(__file__).with_name("triggers.toml").read_text(encoding="utf-8"))
DESCRIPTION = re.search("^description: (.*)", SKILL, re.MULTILINE)[1]


@pytest.fixture(scope="module")
def advisor(cache, search):
    return Advisor(Loader(cache))


@pytest.mark.parametrize(
    "scenario", [s for s in SCENARIOS["scenario"] if s["calls"]], ids=lambda s: s["name"]
)
def test_the_calls_give_the_facts_and_keep_the_secrets(scenario, lexicon, advisor, tmp_path):
    coach = Coach(lexicon, advisor, tmp_path)
    results = [call(coach, find_tool(name), arguments) for name, arguments in scenario["calls"]]
    text = "\n".join(result.text() for result in results)
    everything = (text + "".join(result.json() for result in results)).lower()
    assert [fact for fact in scenario["facts"] if fact not in text] == []
    for secret in scenario.get("secrets", []):
        game = results[-1].game
        assert call(coach, find_tool("find_words"), {"game": game, "template": secret}).total == 1
        assert secret not in everything


def test_the_skill_links_every_page_and_covers_every_tool():
    pages = sorted((ROOT / "prompts").glob("*.md"))
    assert sorted({*re.findall(r"\(prompts/(.*?)\)", SKILL)}) == [page.name for page in pages]
    text = SKILL + "".join(page.read_text(encoding="utf-8") for page in pages)
    offered = [tool.name for tool in TOOLS if "covered" not in tool.traits]
    assert [name for name in offered if f"`{name}`" not in text] == []


def test_the_description_fits_every_surface():
    assert len(DESCRIPTION) <= 200


def holds_rows(prompt, lexicon):
    with suppress(CoachError):
        return bool(read_game(prompt, lexicon).game.rows)


@pytest.mark.parametrize("prompt", TRIGGERS["should"])
def test_a_prompt_for_the_skill_holds_a_game_or_a_cue_of_its_description(prompt, lexicon):
    cues = {word[:4] for word in re.findall(r"[a-z]{4,}", DESCRIPTION.lower())}
    said = {word[:4] for word in re.findall(r"[a-z]{4,}", prompt.lower())}
    assert cues & said or holds_rows(prompt, lexicon)


@pytest.mark.parametrize("prompt", TRIGGERS["should_not"])
def test_a_prompt_for_something_else_is_never_read_as_a_game(prompt, lexicon):
    assert not holds_rows(prompt, lexicon)
