"""Real games, row by row, through every coaching tool of a real server over stdio.

REPLAY_GAMES sets how many; docs/tools.md gives the full run.
"""

import json
import os
import random
import re
import sys

import pytest
from mcp import Client, StdioServerParameters
from plain import colour, fitting, spoilers

GAMES = int(os.environ.get("REPLAY_GAMES", "3"))


@pytest.mark.anyio
@pytest.mark.parametrize("protocol", ["auto", "legacy"])
async def test_real_games_replay(protocol, shared_data, lexicon):
    lines = (shared_data / "games.jsonl").read_text(encoding="utf-8").splitlines()
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "wordle_coach.server", "serve"], env=dict(os.environ)
    )
    async with Client(server, mode=protocol) as client:
        for line in random.Random(protocol).sample(lines, GAMES):
            await replay(client, json.loads(line), lexicon.pool())


async def replay(client, real, pool):
    rows, left, game = [], pool.guesses, "mode=hard" if real["hard"] else ""

    async def ask(name, secret=True, typed=(), **arguments):
        if name not in ("import_game", "lookup_word", "find_words", "practice"):
            arguments["seconds"] = 0.25  # what is checked here holds of estimates too
        result = await client.call_tool(name, arguments)
        fields, text = result.structured_content, result.content[0].text
        assert not result.is_error, (name, arguments, text)
        assert not (secret and spoilers(fields, text, rows, left, typed)), (name, arguments, text)
        return fields

    for number, word in enumerate(real["guesses"], 1):
        if rows:
            await ask("partition_stats", typed=[word], game=game, guesses=word)
            await ask("detect_traps", typed=[word], game=game, guess=word)
            for level in (1, 2, 3, 4):
                hint = await ask("get_hint", secret=False, game=game, level=level)
                if len([word for word in left if pool.weight(word)]) in (1, 2):
                    assert not re.search("[A-Z]{5}", hint["hint"]) and not hint["words"], hint
            move = await ask("best_move", secret=False, game=game)
            assert move["lower_bound"] <= move["expected_more"]
            assert (await ask("find_words", secret=False, game=game))["total"] == len(left)
        assert (await ask("lookup_word", typed=[word], word=word))["accepted"] == (word in pool)

        rows.append((word, colour(word, real["answer"])))
        left, live = fitting(left, rows[-1:]), word != real["answer"] and number < 6
        game = (await ask("import_game", secret=live, text=f"{game} {':'.join(rows[-1])}"))["game"]
        counts = await ask("count_remaining", secret=live, game=game)
        assert counts["accepted_count"] == len(left)
        assert counts["likely_count"] == sum(pool.weight(word) > 0 for word in left)
        rating = await ask("rate_game", secret=live, game=game, answer=real["answer"])
        net = sum(row["guesses_lost"] - row["luck"] for row in rating["rows"])
        assert rating["score"] == pytest.approx(rating["par"] + net, abs=0.01)
    assert live or rating["score"] == len(rows) + (word != real["answer"])
    await ask("practice", secret=False, game=f"practice={real['puzzle']}", guess="crane")
