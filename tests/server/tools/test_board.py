"""What the board page asks of the server. tests/browser drives the page itself."""

import base64
import io
import json
import re
import zipfile
from collections import Counter
from dataclasses import asdict

import pytest
from mcp import Client
from wordle_coach.engine.errors import GameOverError, LimitError
from wordle_coach.engine.practice import secret
from wordle_coach.engine.rules import score
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.mcp_server import CoachServer
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.compare_friends import compare_friends
from wordle_coach.server.tools.count_remaining import count_remaining
from wordle_coach.server.tools.rate_game import rate_game
from wordle_coach.server.tools.view_only import (
    guess_groups,
    letter_strings,
    play_on,
    play_strategy,
    read_shares,
)
from wordle_coach.server.view import page, review_page

from scripts.make import strategies

GAME = "crane:BYBBG"


def held_in(html):
    return re.search(r'type="application/json">(.*?)</script>', html)[1]


@pytest.fixture(scope="module")
def coach(lexicon):
    return Coach(lexicon, Advisor())


@pytest.mark.anyio
@pytest.mark.parametrize("protocol", ["auto", "legacy"])
async def test_show_board_is_an_app_and_stands_without_one(coach, protocol):
    async with Client(CoachServer(coach), mode=protocol) as client:
        meta = {tool.name: tool.meta for tool in (await client.list_tools()).tools if tool.meta}
        shown = meta.pop("show_board")
        [resource] = (await client.read_resource(shown["ui"]["resourceUri"])).contents
        result = await client.call_tool("show_board", {"game": GAME, "panel": "review"})
    assert shown["ui/resourceUri"] == shown["ui"]["resourceUri"]
    assert (resource.mime_type, resource.text) == ("text/html;profile=mcp-app", page())
    hidden = ["letter_strings", "letter_frequencies", "guess_groups", "play_strategy"]
    hidden += ["play_on", "read_shares", "board_options", "get_hint"]
    assert meta == {name: {"ui": {"visibility": ["app"]}} for name in hidden}
    assert result.structured_content["panel"] == "review"
    assert "CRANE" in result.content[0].text


def test_the_page_links_to_nothing_and_writes_no_markup():
    assert not re.search(r'(src|href)="(?!data:)|@import|url\(', page())
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", page())


def test_strings_are_paged(coach):
    first = letter_strings(coach, "catch:BGGGG", limit=3)
    assert (first.total, first.strings) == (25, ["aatch", "batch", "datch"])
    assert letter_strings(coach, "catch:BGGGG", offset=24).strings == ["zatch"]
    assert letter_strings(coach, "catch:BGGGG", offset=10**30).strings == []
    with pytest.raises(LimitError):
        letter_strings(coach, offset=-1)


def test_groups_show_only_sizes_until_revealed(coach):
    words = count_remaining(coach, GAME, reveal=True, seconds=0).words
    sizes = Counter(score("moist", word) for word in words)
    hidden = asdict(guess_groups(coach, GAME, "moist"))["groups"]
    assert [group["size"] for group in hidden] == sorted(sizes.values(), reverse=True)
    assert {key for group in hidden for key in group} == {"size", "chance"}
    assert sum(group["chance"] for group in hidden) == pytest.approx(1)
    for group in guess_groups(coach, GAME, "moist", reveal=True).groups:
        assert group.game == f"{GAME} moist:{group.pattern}"
        assert group.words == [word for word in words if score("moist", word) == group.pattern]


def test_groups_wait_where_they_would_confirm_a_word(coach):
    result = guess_groups(coach, f"{GAME} moist:BGBBB horde:BGGBG", "forge")
    assert (result.gives_away, result.groups) == (True, [])


def test_every_group_of_a_practice_game_can_be_stepped_into(coach):
    game = f"practice=abc rainy:{score('rainy', secret('abc'))}"
    for group in guess_groups(coach, game, "moist", reveal=True).groups:
        assert count_remaining(coach, group.game, seconds=0).likely_count == group.size


def test_a_strategy_is_tallied_by_row(coach):
    # Strict mode can only try look-alikes in turn: two rows for four equally likely words.
    result = play_strategy(coach, "mode=strict pool=nyt2309 greens=_atch grays=clm used=4")
    assert (result.first_row, result.shares, result.lost) == (5, [0.25, 0.25], 0.5)
    assert (result.expected_more, result.exact) == (2.25, True)


def test_a_finished_game_is_played_from_an_earlier_row(coach):
    won = f"{GAME} forge:GGGGG"
    then = play_strategy(coach, won, "entropy", row=2, seconds=45)
    assert then.shares == play_strategy(coach, GAME, "entropy", seconds=45).shares
    with pytest.raises(GameOverError):
        play_strategy(coach, won)


def test_a_finished_game_is_played_on_from_another_word(coach):
    lost = "robin:BBBBB speak:BBBBB tummy:BGGGG mummy:BGGGG dummy:BGGGG yummy:BGGGG"
    line = play_on(coach, lost, "dodgy", row=5, answer="gummy").line
    assert line == ["dodgy:BBBYG", "gummy:GGGGG"]
    assert play_on(coach, GAME, "moist", answer="forge").line == []  # it is still in play


def test_what_if_ends_as_the_review_does(coach):
    game = "adieu:BBYBB print:BYYBB wills:BGBBB figgy:BGGBB vigor:GGGGG"
    rating = rate_game(coach, game, seconds=20)
    row = next(
        n for n, (a, b) in enumerate(zip(rating.your_line, game.split(), strict=False), 1) if a != b
    )
    word = rating.your_line[row - 1][:5]
    assert play_on(coach, game, word, row, seconds=20).line == rating.your_line[row - 1 :]


def test_a_phone_s_zip_comes_back_as_its_shares_with_none_of_the_talk(coach):
    grid = "⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩"
    chat = "".join(
        f"12/03/2026, 08:15 - {name}: Wordle 1,7{day:02} 2/6\n\n{grid}\n"
        f"12/03/2026, 08:16 - {name}: the key is under the mat\n"
        for day in range(10)
        for name in ("Mira", "Sam Lee")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("_chat.txt", chat)
    read = read_shares(coach, base64.b64encode(file.getvalue()).decode())
    assert (read.games, read.players, "mat" in read.shares) == (20, 2, False)
    assert compare_friends(coach, read.shares) == compare_friends(coach, chat)


@pytest.mark.parametrize(("pool", "mode"), strategies.STARTS)
def test_strategies_from_an_empty_board_are_stored(coach, pool, mode):
    """If a pool has changed, run scripts/make/strategies.py."""
    for spec in strategies.SPECS:
        played = play_strategy(coach, f"mode={mode} pool={pool}", spec.rule, 0, 0.2, spec.goal)
        assert sum(played.shares) + played.lost == pytest.approx(1, abs=1e-6)
        assert 3.4 < played.expected_more < 4


def test_the_review_page_holds_its_fields_as_text_and_links_to_nothing(coach, tmp_path):
    rate_game(coach, f"{GAME} forge:GGGGG", page=str(path := tmp_path / "review.html"))
    marked = "</script><!-- {rating}</ \\1 \u2028 é"
    fields = json.loads(held_in(path.read_text("utf-8"))) | {"summary": marked}
    html = review_page(fields)
    assert json.loads(held_in(html)) == fields
    assert "</script><!--" not in html
    assert html.count("&lt;/script&gt;&lt;!-- {rating}") == 1  # where no script runs
    assert not re.search(r'(src|href)="|@import|url\(|fetch\(|innerHTML', html)


def test_the_review_page_of_a_game_in_play_names_no_word_that_fits(coach, tmp_path):
    game = f"{GAME} moist:BGBBB"
    rate_game(coach, game, answer="forge", page=str(path := tmp_path / "review.html"))
    named = set(re.findall(r"[a-z]+", held_in(path.read_text("utf-8")).lower()))
    assert "moist" in named
    assert not named & set(count_remaining(coach, game, reveal=True, seconds=0).words)
