"""Counts, what-ifs, traps and practice, on both the exact search and the numpy playout."""

import pytest
from plain import colour, fitting
from wordle_coach import wordlists
from wordle_coach.engine.errors import CoachError, GameOverError, IllegalGuessError
from wordle_coach.engine.practice import secret

UMPY = "pool=nyt3158 crane:BBBBB silty:BBBBG light:BBBBB lumpy:BGGGG"
LOST = "mode=hard catch:BGGGG batch:BGGGG hatch:BGGGG latch:BGGGG match:BGGGG patch:BGGGG"


def game_of(answer, *words):
    return " ".join(f"{word}:{colour(word, answer)}" for word in words)


@pytest.mark.parametrize(
    ("game", "likely", "accepted"),
    [
        ("slate:BYBBB broil:BBYBY lolly:BGGGG", 6, 9),
        ("slate:BBBBB hippo:BBGGG", 0, 3),
        ("pool=nyt2309 crane:BBGGB giant:GBGGB", 1, 6),
        ("pool=nyt3158 later:BGBBB spink:GBBBB", 6, 28),
        ("pool=nyt2309 later:BGBBB spink:GBBBB", 4, 28),
    ],
)
def test_counts(ask, game, likely, accepted):
    result = ask("count_remaining", game)
    assert (result.likely_count, result.accepted_count) == (likely, accepted)
    assert (result.certain, result.widened, result.words) == (False, not likely, [])
    assert ("misread" in result.text()) == result.widened


def test_without_the_rows_used_there_is_no_win_chance(ask):
    assert ask("count_remaining", "greens=_atch grays=c").win_chance is None
    assert ask("count_remaining", "pool=nyt3158 greens=_atch grays=c used=5").win_chance == 0.1667


def test_a_finished_game_is_counted_but_not_advised(ask):
    won = game_of("moist", "crane", "moist")
    assert (
        ask("count_remaining", won).expected_more,
        ask("count_remaining", LOST).expected_more,
    ) == (0, 1)
    for name in ("get_hint", "best_move", "detect_traps"):
        with pytest.raises(GameOverError, match="rate_game"):
            ask(name, won)


def test_equal_guesses_get_equal_skill_and_risk_breaks_the_tie(ask):
    *alike, probe = ask("partition_stats", UMPY, guesses="bumpy dumpy jumpy jibed").guesses
    assert {(g.skill, g.expected_more, g.win_chance) for g in alike} == {(99, 2, 0.6667)}
    assert (probe.expected_more, probe.win_chance) == (2, 1)
    assert ask("best_move", UMPY).win_chance == 1


def test_a_probe_is_rated_by_its_split(ask):
    game = "pool=nyt2309 greens=_rill grays=t used=2"
    (probe,) = ask("partition_stats", game, guesses="fudgy").guesses
    assert (probe.groups, probe.sizes, probe.skill, probe.expected_more) == (4, {"1": 4}, 99, 2)


def test_a_trap_is_named_in_time(ask):
    game = "pool=nyt3158 catch:BGGGG"
    hard, assumed = ask("detect_traps", game, mode="hard"), ask("detect_traps", game)
    assert (hard.trapped, hard.best_win_chance, hard.win_chance_if_hard) == (True, 0.8333, None)
    assert (assumed.best_win_chance, assumed.win_chance_if_hard) == (1, 0.8333)
    assert assumed.win_chance_guessing_through == 0.8333
    assert [(trap.shape, trap.size) for trap in hard.traps] == [("_atch", 6)]
    before = "mode=hard pool=nyt2309 greens=_a_ch used=1"
    words = ask("count_remaining", before, reveal=True).words
    risk = ask("detect_traps", before, guess="catch").trap_chance
    assert risk == round(sum(colour("catch", word) == "BGGGG" for word in words) / len(words), 4)


def test_a_shape_masks_what_no_green_has_shown(ask):
    assert ask("detect_traps", "ghost:YYBBG").traps[0].shape == "_???t"
    assert ask("detect_traps", "ghost:YYBBG", reveal=True).traps[0].shape == "_ight"


def test_rating_a_word_waits_for_reveal_when_it_would_confirm_it(ask):
    game = "pool=nyt2309 crane:BBGGB giant:GBGGB"
    for name, key in (("partition_stats", "guesses"), ("detect_traps", "guess")):
        right, wrong = (ask(name, game, **{key: word}) for word in ("gland", "glans"))
        assert right.gives_away
        assert right.text() == wrong.text() and wrong.notes[0].code == "would_confirm"
        assert "MOIST cannot be" in ask(name, game, **{key: "moist"}).text()
        assert not ask(name, game, reveal=True, **{key: "gland"}).gives_away
    (note,) = ask("partition_stats", game, guesses="moist").notes
    assert note.code == "no_probe_needed"


@pytest.mark.parametrize("game", ["mode=hard crane:BBGGB", "mode=hard crane:BBGGB giant:GBGGB"])
def test_a_word_that_the_game_would_refuse_is_named_however_few_are_left(ask, game):
    result = ask("partition_stats", f"pool=nyt2309 {game}", guesses="zatch moist")
    assert [each.word for each in result.refused] == ["zatch", "moist"]
    assert "ZATCH is not in the word list." in result.text()


def test_only_a_word_that_is_left_can_win_at_once(ask):
    bumpy, jibed = ask("partition_stats", UMPY, guesses="bumpy jibed").guesses
    assert (bumpy.wins_now, jibed.wins_now) == (0.3333, 0)


def test_people_do_worse_than_best_play_and_far_worse_in_a_trap(ask):
    easy, trap = (ask("count_remaining", game) for game in ("crane:BYBBG", "catch:BGGGG"))
    assert easy.best_win_chance == trap.best_win_chance == 1
    assert trap.people_win_chance < 0.9 < easy.people_win_chance < 1
    assert easy.people_more > easy.expected_more
    hard = ask("count_remaining", "mode=hard catch:BGGGG")
    assert hard.people_win_chance <= round(hard.best_win_chance, 2)
    assert ask("count_remaining", "pool=nyt2309 mode=hard stare:GBGGG").people_more >= 2.5
    for game in ("", "greens=_atch grays=c", LOST):
        assert ask("count_remaining", game).people_win_chance is None


def test_stepping_into_a_group_waits_for_reveal(ask):
    step = {"guesses": "moist", "outcome": "BGBGB"}
    held = ask("partition_stats", "crane:BYBBG", **step)
    assert (held.gives_away, held.group) == (True, None)
    group = ask("partition_stats", "crane:BYBBG", reveal=True, **step).group
    assert group.game == "crane:BYBBG moist:BGBGB"
    assert "horse" in group.words


def test_what_would_have_happened_shows_only_once_the_game_is_over(ask):
    live, won = game_of("horse", "crane", "moist"), game_of("horse", "crane", "moist", "horse")
    assert ask("partition_stats", live, guesses="purse", row=2).guesses[0].actual is None
    assert ask("partition_stats", won, guesses="purse", row=2).guesses[0].actual.pattern == "BBGGG"
    assert ask("best_move", won, row=2).line[-1] == "horse:GGGGG"


def test_a_fixed_pair_splits_as_both_words_do(ask):
    words = ask("count_remaining", "crane:BYBBG", reveal=True).words
    (pair,) = ask("partition_stats", "crane:BYBBG", guesses="moist+pudgy").guesses
    assert pair.groups == len({(colour("moist", word), colour("pudgy", word)) for word in words})
    assert pair.expected_more >= 3  # neither can win


def test_openers_are_ranked_among_the_popular_ones(ask):
    slate, adieu = ask("partition_stats", "", guesses="slate adieu").guesses
    assert slate.popular_rank < 10 < 90 < adieu.popular_rank


def test_five_greens_from_different_rows_are_not_spelled_out(ask):
    board = ask("import_game", text="fatty:BGGGG prime:GBBBB")
    assert "patty" not in (board.text() + board.json()).lower()


def test_practice_keeps_its_secret_until_the_end(ask):
    word, board = secret("family"), ask("practice", "practice=family", guess="crane")
    assert board.rows[0].pattern == colour("crane", word)
    assert word not in (board.json() + board.text()).lower()
    with pytest.raises(IllegalGuessError, match="No row was used"):
        ask("practice", board.game, guess="qxzjv")
    assert ask("practice", board.game, give_up=True).answer == word
    assert ask("practice", board.game, guess=word).status == "won"
    assert ask("practice", "").game != ask("practice", "").game


def test_a_practice_code_alone_starts_its_game_in_its_mode(ask):
    assert ask("practice", " H0000abcdeb2 ").game == "mode=hard practice=h0000abcdeb2"
    with pytest.raises(CoachError, match="missing or wrong"):
        ask("practice", "h000abcdeb2")


def test_a_family_in_a_corner_of_a_large_position_is_no_present_danger(ask):
    corner, most = (ask("detect_traps", g) for g in ("crane:BBBBB", "roate:YGBBY loner:BGBGG"))
    assert corner.traps and corner.win_chance_guessing_through < 0.92 and not corner.trapped
    assert most.trapped


def test_an_offensive_word_is_counted_but_not_listed(ask):
    game = "pool=all crane:BBBYB banks:BBGGG"
    rows = [("crane", "BBBYB"), ("banks", "BBGGG")]
    (barred, *_) = (word for word in wordlists.load("offensive") if fitting([word], rows))
    counted = ask("count_remaining", game, reveal=True)
    assert len(counted.words) + counted.notes[-1]["count"] == counted.likely_count
    group = {"guesses": "banks", "outcome": "BBGGG", "reveal": True}
    traps = ask("detect_traps", game, reveal=True)
    for told in (counted, traps, ask("partition_stats", "pool=all crane:BBBYB", **group)):
        assert barred not in told.json().lower() and counted.words[0] in told.json()
