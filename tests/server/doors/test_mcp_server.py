import json
import random

import anyio
import pytest
from mcp import Client
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.mcp_server import CoachServer
from wordle_coach.server.tools import TOOLS
from wordle_coach.server.tools.common.base import Coach

pytestmark = pytest.mark.anyio
LONG = {"game": "pool=all fuzzy:BBBBB", "seconds": 40}


@pytest.fixture
def server(lexicon, tmp_path):
    return CoachServer(Coach(lexicon, Advisor(), tmp_path))


@pytest.mark.parametrize("protocol", ["auto", "legacy"])
async def test_tools_have_titles_hints_and_flat_parameters(server, protocol):
    async with Client(server, mode=protocol) as client:
        tools = (await client.list_tools()).tools
    assert {tool.name for tool in tools} >= {tool.name for tool in TOOLS}
    writers = {tool.name for tool in tools if not tool.annotations.read_only_hint}
    assert writers == {"save_to_journal", "export_journal", "forget_from_journal", "drill"} | {
        tool.name for tool in tools if "page" in tool.input_schema.get("properties", {})
    }
    for tool in tools:
        assert tool.title
        assert 40 < len(tool.description) < 2048
        for schema in tool.input_schema.get("properties", {}).values():
            assert schema["type"] in ("string", "integer", "number", "boolean")
            assert schema.get("default", "") is not None


async def test_the_model_is_sent_16_kb_of_tools_at_most(server):
    sent = {
        tool.name: {
            "name": tool.name,
            "description": tool.description,
            "inputSchema": tool.input_schema,
        }
        for tool in await server.list_tools()
        if (tool.meta or {}).get("ui", {}).get("visibility") != ["app"]
    }
    assert {tool.name for tool in TOOLS} - sent.keys() == {"get_hint"}
    assert len(json.dumps([*sent.values()], separators=(",", ":"))) <= 16_000


async def test_text_and_fields_each_stand_alone(server):
    async with Client(server) as client:
        arguments = {"game": "crane bybbg", "reveal": "false", "mode": None, "pool": "null"}
        result = await client.call_tool("count_remaining", arguments)
    assert result.structured_content["game"] == "crane:BYBBG"
    assert result.structured_content["likely_count"] == 51
    assert "51 likely words" in result.content[0].text
    assert "crane:BYBBG" in result.content[0].text


async def test_reference_pages_are_prompts(server):
    async with Client(server) as client:
        names = {prompt.name for prompt in (await client.list_prompts()).prompts}
        page = await client.get_prompt("review_my_game", {"game": "crane:GGGGG"})
    assert names >= {"coach_me", "review_my_game", "what_if", "practice"}
    assert "rate_game" in page.messages[0].content.text
    assert page.messages[0].content.text.endswith("crane:GGGGG")


@pytest.mark.parametrize(("game", "cut"), [("crane", True), ("crane BYBBG", False), ("", False)])
async def test_a_prompt_given_one_word_says_that_there_may_be_more(server, game, cut):
    page = await server.get_prompt("coach_me", {"game": game})
    assert ("only the first word" in page.messages[0].content.text) == cut


GAMES = [
    *("crane:BYBBG moist:BGBGB", "crane:GGGGG", "mode=strict catch:BGGGG", "crane:GGGGY"),
    *("slate:BBBBB hippo:BBGGG", "slate:BBBBB qxzjv:GGGGG", "greens=_atch", "greens=watch used=5"),
    *("greens=_atch used=6", "pool=fresh crane:BYBBG", "practice=a", "ñandú:BBBBB catch:BGGGG"),
    "catch:BGGGG " * 6,
]
WORDS = ["crane", "watch", "qxzjv", "batch+hatch", "İİİİİ", "ßßßßß", "ñandú", "BGGGG", "likely"]
JUNK = ["", " ", "\x00", "🟩" * 9, "a" * 30_000, "=", "+", -1, 0, 2, 7, 10**30, 0.5, True, [], {}]


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
async def test_no_input_gives_a_fault(server, tool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, names = random.Random(tool.name), [p.name for p in tool.parameters]
    async with Client(server) as client:
        for _ in range(60):
            arguments = {name: chance.choice(WORDS + JUNK) for name in chance.sample(names, 1)}
            for name, sound in (("game", GAMES), ("guesses", WORDS), ("seconds", [0])):
                if name in names and chance.random() < 0.9:
                    arguments[name] = chance.choice(sound)
            result = await client.call_tool(tool.name, arguments)
            text = result.content[0].text
            assert "Error executing" not in text, json.dumps(arguments)
            assert "fault in wordle-coach" not in text, json.dumps(arguments)
            assert not result.is_error or len(text) < 2000


async def test_a_long_search_reports_progress_and_stops_when_cancelled(lexicon, cache):
    loader, finished = Loader(cache), []
    if not loader.wait():
        pytest.skip(loader.problem)

    class Watched(Advisor):
        def outlook(self, position, goal, budget, *more):
            outlook = super().outlook(position, goal, budget, *more)
            finished.append(budget.cancelled() and budget.seconds > 0)
            return outlook

    async with Client(CoachServer(Coach(lexicon, Watched(loader)))) as client:
        with anyio.CancelScope() as scope:

            async def on_progress(*_):
                scope.cancel()

            await client.call_tool("count_remaining", LONG, progress_callback=on_progress)
        assert scope.cancel_called
        while not finished:
            await anyio.sleep(0.05)
    assert finished == [True]
