"""Start an MCP server as a client would, and have it review a game exactly, name a past answer
and give a clue.

review.py COMMAND [ARGUMENT...]
review.py --manifest FILE    by the command in a bundle's manifest.json or a plugin's plugin.json
"""

import asyncio
import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

GAME = "crane:BYBBG prose:BYBBG three:BBGYG verge:GGGGG"
ONE_LEFT = "crane:BYBBG prose:BYBBG three:BBGYG"
CLUES = ("hint_broad", "hint_close")


def command_of(manifest: Path) -> list[str]:
    content = json.loads(manifest.read_bytes())
    if "server" in content:
        config, variable, root = content["server"]["mcp_config"], "__dirname", manifest.parent
    else:
        (config,) = content["mcpServers"].values()
        variable, root = "CLAUDE_PLUGIN_ROOT", manifest.parents[1]
    words = [config["command"], *config["args"]]
    return [word.replace(f"${{{variable}}}", str(root)) for word in words]


async def review(command: list[str]) -> None:
    server = StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))
    async with Client(server, mode="legacy") as client:
        result = await client.call_tool("rate_game", {"game": GAME, "seconds": 30})
        assert not result.is_error, result.content
        rated = result.structured_content
        assert [row["word"] for row in rated["rows"]] == ["crane", "prose", "three", "verge"]
        assert rated["score"] == 4
        assert all(row["exact"] for row in rated["rows"][1:])
        lost = sum(row["guesses_lost"] - row["luck"] for row in rated["rows"])
        assert abs(rated["par"] + lost - 4) < 0.01
        used = await client.call_tool("lookup_word", {"word": "cigar"})
        assert "2021-06-19" in json.dumps(used.structured_content["used_on"])
        clue = await client.call_tool("get_hint", {"game": ONE_LEFT, "kind": "meaning"})
        assert clue.structured_content["hint_code"] in CLUES, clue.content
        assert (await client.get_prompt("coach_me")).messages
        for resource in (await client.list_resources()).resources:
            assert (await client.read_resource(resource.uri)).contents
        print(f"Reviewed a game: par {rated['par']}, score {rated['score']}.")


manifest = sys.argv[1] == "--manifest"
asyncio.run(review(command_of(Path(sys.argv[2])) if manifest else sys.argv[1:]))
