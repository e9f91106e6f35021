"""On a phone the model sees a result's text, and none of its fields."""

import re
from pathlib import Path
from typing import get_args

import pytest
from wordle_coach.server.doors.calls import find_tool
from wordle_coach.server.tools import NAMES

PROMPTS = Path(__file__).parents[2] / "prompts"


@pytest.mark.parametrize("page", ["coach", "friends", "journal", "picture", "practice", "what-if"])
def test_a_page_names_only_tools_parameters_and_their_choices(page):
    parameters = [each for name in NAMES for each in find_tool(name).parameters]
    choices = {choice for each in parameters for choice in get_args(each.kind)}
    known = {*NAMES, "show_board", *(each.name for each in parameters), *choices}
    text = (PROMPTS / f"{page}.md").read_text(encoding="utf-8")
    assert {*re.findall(r"`([a-z_.]+)`", text)} - known == set()
