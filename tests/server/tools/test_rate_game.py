"""rate_game, on both the exact search and the numpy playout."""

import re

import pytest
from brute_force import BruteForce, obeys
from plain import colour, fitting
from wordle_coach.engine.lexicon import Lexicon, OwnLists
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.doors.calls import call, find_tool
from wordle_coach.server.tools.common.base import Coach

UMPY = "pool=nyt3158 crane:BBBBB silty:BBBBG light:BBBBB lumpy:BGGGG"
LOST = "mode=hard catch:BGGGG batch:BGGGG hatch:BGGGG latch:BGGGG match:BGGGG patch:BGGGG"


def game_of(answer, *words):
    return " ".join(f"{word}:{colour(word, answer)}" for word in words)


@pytest.mark.parametrize(
    "game",
    [
        game_of("nylon", "slate", "salon", "colon", "pylon", "nylon"),
        game_of("zoppo", "slate", "hippo", "zoppo"),
        game_of("qxzjv", "slate", "quick", "qxzjv"),
        "greens=_a___ grays=st used=2 " + game_of("caper", "cagey", "caper"),
        "mode=hard " + game_of("horse", "crane", "moist"),
        LOST,
        "",
    ],
)
def test_odd_games_are_reviewed(ask, game):
    rating = ask("rate_game", game)
    assert [f"{row.word}:{row.pattern}" for row in rating.rows] == re.findall(r"\w+:\w+", game)
    assert all(row.guesses_lost >= 0 for row in rating.rows)
    assert not game.endswith("GGGGG") or rating.score == len(rating.rows)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_review_agrees_with_brute_force(search, cache, mode):
    words = ["batch", "catch", "hatch", "match", "patch", "chant", "champ", "beach", "clamp"]
    weights = dict(zip(words, [3, 1, 2, 1, 1, 2, 1, 1], strict=False))
    lexicon = Lexicon(own=OwnLists("few", weights, frozenset(words)))
    played = ["beach", "hatch", "match", "patch"]
    game = f"mode={mode} {game_of('patch', *played)}"
    coach = Coach(lexicon, Advisor(Loader(cache)))
    rating, truth = call(coach, find_tool("rate_game"), {"game": game}), BruteForce(weights, mode)

    def expected(done, first=None):
        rows = [(word, colour(word, "patch")) for word in played[:done]]
        left = fitting(weights, rows)
        allowed = [word for word in words if all(obeys(mode, word, *row) for row in rows)]
        _, outcome = truth.best(left, allowed, 6 - done, "fewest", first or allowed)
        return outcome.guesses / sum(map(weights.get, left))

    best = [*map(expected, range(4)), 0]
    own = [expected(done, [word]) for done, word in enumerate(played)]
    assert rating.par == pytest.approx(best[0], abs=1e-4)
    assert rating.guesses_lost > 0.1
    for done, row in enumerate(rating.rows):
        assert row.guesses_lost == pytest.approx(own[done] - best[done], abs=1e-4)
        assert row.luck == pytest.approx(own[done] - 1 - best[done + 1], abs=1e-4)


def test_a_lost_game_has_a_turning_point(ask):
    rating = ask(
        "rate_game", LOST.replace("mode=hard ", ""), answer="watch", seconds=2.4, full=True
    )
    assert rating.score == 7
    assert "threw_away_win" in rating.rows[rating.turning_point - 1].flags
    assert rating.best_line[-1] == "watch:GGGGG"
    turn = rating.rows[rating.turning_point - 1]
    assert (turn.word, turn.verdict) == ("match", "risky")
    assert f"Safer: {turn.safer.upper()}" in rating.text()


def test_the_winning_row_never_threw_the_win_away(ask):
    row = ask("rate_game", f"{UMPY} jumpy:GGGGG").rows[-1]
    assert (row.win_before, row.win_if_played, row.flags) == (1, 0.6667, [])


def test_an_opener_is_not_blamed_for_the_rare_loss(ask):
    (row,) = ask("rate_game", "mode=hard slate:BBYYB").rows
    assert (row.win_before, row.flags) == (1, [])
    assert row.win_if_played < 1


def test_a_broken_mode_is_rated_as_normal_and_ignored_clues_are_named(ask):
    rating = ask("rate_game", "mode=hard " + game_of("horse", "crane", "moist", "horse"))
    assert rating.rows[1].flags == ["ignored_clue", "breaks_mode"]
    assert rating.rows[1].ignored == ["the fifth letter must be E", "it must contain R"]
    assert "rated in normal mode" in rating.text()


def test_skill_does_not_depend_on_the_answer(ask):
    games = (game_of(answer, "slate", "round") for answer in ("crimp", "whiff"))
    first, second = (ask("rate_game", game).rows[1] for game in games)
    assert first.guesses_lost == pytest.approx(second.guesses_lost, abs=0 if first.exact else 0.1)
    assert first.luck != second.luck
