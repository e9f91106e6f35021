import pytest
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.coach_turn import coach_turn
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.count_remaining import count_remaining
from wordle_coach.server.tools.get_hint import get_hint
from wordle_coach.server.tools.partition_stats import partition_stats
from wordle_coach.server.tools.rate_game import rate_game


@pytest.fixture(scope="module")
def coach(lexicon, cache, search):
    return Coach(lexicon, Advisor(Loader(cache)))


def test_a_turn_says_what_the_tools_say_one_by_one(coach):
    game = "pool=nyt3158 ghost:YYBBG"
    turn = coach_turn(coach, "ghost 🟨🟨⬛⬛🟩", "light flame", 2, pool="nyt3158", seconds=20)
    counted, rated = count_remaining(coach, game), partition_stats(coach, game, "light flame")
    assert {key: vars(turn)[key] for key in vars(counted)} == vars(counted)
    assert (turn.guesses, turn.hint) == (rated.guesses, get_hint(coach, game, 2).hint)
    assert turn.trapped and turn.warning["trap"]["size"] == turn.likely_count
    assert str(turn.better).startswith("FLAME is better")


def test_a_word_that_the_tiles_rule_out_is_named_however_few_are_left(coach):
    turn = coach_turn(coach, "mode=hard prize:BBBBB gland:BBYBB tacky:YYBBB atoms:GYYBB", "aorta")
    assert (turn.likely_count, turn.gives_away, turn.guesses) == (1, True, [])
    assert "AORTA cannot be the answer: there is no R." in turn.text()


@pytest.mark.parametrize("text", ["crane:BYBBG story:BBBBB", "crate yggyg", "⬛🟨⬛⬛🟩"])
def test_a_board_in_doubt_gets_no_counts(coach, text):
    turn = coach_turn(coach, text, "moist", hint=1)
    assert (turn.likely_count, turn.guesses, turn.hint) == (None, [], None)
    assert str(turn.problems[0].message) in turn.text()


def test_a_finished_game_points_to_its_review(coach):
    turn = coach_turn(coach, "crane:GGGGG", hint=1)
    assert (turn.status, turn.hint, "rate_game" in turn.text()) == ("won", None, True)


def test_a_kind_of_hint_needs_no_level(coach):
    turn = coach_turn(coach, "crane:BYBBG", hint_kind="layout")
    assert (turn.hint.code, turn.shapes) == ("hint_layout", ["___RE", "__R_E", "R___E"])
    assert coach_turn(coach, "crane:BYBBG").hint is None
    with pytest.raises(UnreadableError, match="starts at 1"):
        coach_turn(coach, "crane:BYBBG", hint=-1)


def test_an_earlier_row_can_be_counted(coach):
    assert count_remaining(coach, "crane:BYBBG verge:GGGGG", row=2).likely_count == (
        count_remaining(coach, "crane:BYBBG").likely_count
    )


def test_a_what_if_gives_one_chance_and_says_whose(coach):
    (tapir,) = partition_stats(coach, "pool=nyt3158 mode=hard slate:BBYYB", "tapir").guesses
    assert tapir.win_chance < tapir.best_win_chance == 1
    assert f"{tapir.win_chance:.0%}" not in tapir.line()
    assert "safest play after it wins 100%" in tapir.line()


def test_on_the_last_row_there_is_a_chance_and_no_count_of_guesses(coach):
    game = "mode=hard slate:BBYYB catch:BGGGG match:BGGGG patch:BGGGG batch:BGGGG"
    for told in (coach_turn(coach, game, "hatch"), partition_stats(coach, game, "hatch")):
        assert "more guesses" not in told.text() and "%" in told.text()


def test_a_word_is_not_marked_down_for_knowing_the_past_answers_or_for_not(cache, search):
    used = dict(enumerate(["batch", "hatch", "latch", "match", "patch", "natch"], 1000))
    coach = Coach(Lexicon(cache, lambda: used), Advisor(Loader(cache)))
    game, words = "puzzle=1010 catch:BGGGG", "watch blimp"
    plain, (watch, probe) = (
        partition_stats(coach, game, words, pool=pool).guesses for pool in ("today", "auto")
    )
    assert watch.guesses_lost == 0 < 0.3 < watch.lost_without_past_answers == plain[0].guesses_lost
    assert probe.guesses_lost == plain[1].guesses_lost < 0.1


def test_the_chance_of_winning_at_once_knows_the_past_answers_and_says_so(coach):
    game = "puzzle=1900 crane:BYBBG"  # THERE was the answer of puzzle 516
    plain, known = (coach_turn(coach, game, "there", pool=pool) for pool in ("today", "auto"))
    assert known.guesses[0].wins_now < plain.guesses[0].wins_now
    assert [note.code for note in known.notes] == ["word_was_answer", "past_answers_used"]
    assert plain.notes == []


@pytest.mark.parametrize(
    "words", ["slate tapir watch", "slate catch match watch", "dingy trace watch"]
)
def test_a_what_if_agrees_with_the_review_of_the_same_row(coach, words):
    game = f"mode=hard answer=watch {words}"
    row = rate_game(coach, game).rows[1]
    (what_if,) = partition_stats(coach, game, words.split()[1], row=2).guesses
    assert what_if.best_win_chance == row.win_if_played
    assert what_if.guesses_lost == pytest.approx(row.guesses_lost, abs=0.005)


def test_which_word_is_better_is_judged_with_the_past_answers(coach):
    game = "puzzle=1914 slate:BYGYY corny:BBBBB"
    plain, known = (partition_stats(coach, game, "leapt dealt", pool=p) for p in ("today", "auto"))
    assert plain.better.code == "words_are_alike"
    assert (known.better.code, known.better["word"]) == ("better_by_past_answers", "dealt")
    assert "LEAPT was the answer on 2023-01-12" in known.text()


def test_each_figure_says_whether_it_has_the_past_answers_in_mind(coach):
    told = partition_stats(coach, "puzzle=1950 catch:BGGGG batch:BGGGG", "hatch whelm", seconds=20)
    hatch, whelm = told.guesses
    gap = hatch.lost_without_past_answers - whelm.lost_without_past_answers
    assert gap == pytest.approx(hatch.expected_more - whelm.expected_more, abs=0.001)
    assert hatch.lost_with_past_answers < whelm.lost_with_past_answers
    assert f"with the past answers in mind, and {gap:.2f} without." in hatch.line()
    assert f"and {whelm.lost_with_past_answers:.2f} with them." in whelm.line()
    assert all("more guesses without the past answers" in each.line() for each in told.guesses)
    assert str(told.better).endswith(
        "HATCH is the one to play, though it has been the answer before."
    )


def test_a_word_that_is_not_rated_is_not_advised_against(coach):
    told = coach_turn(coach, "crane:BBBBB moist:BBYBB build:BBYBG piggy:BGBBB", "vivid")
    assert told.gives_away
    assert str(told.notes[-1]) == "VIVID was the answer on 2022-02-25."


def test_people_never_seem_quicker_than_best_play(coach):
    trap, easy = (
        coach_turn(coach, game).text() for game in ("mode=hard catch:BGGGG", "crane:BYBBG")
    )
    assert "from here (an estimate)" in trap and "a win takes them" in easy
    assert " \n" not in trap
