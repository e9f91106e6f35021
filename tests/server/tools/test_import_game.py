import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wordle_coach.engine.errors import CoachError, ImpossibleBoardError, UnreadableError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.practice import secret
from wordle_coach.engine.rules import Row, score
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.common.loading import load_game
from wordle_coach.server.tools.import_game import import_game

LOST = " ".join(f"{letter}atch:BGGGG" for letter in "bchlmp")


@pytest.fixture(scope="module")
def coach(lexicon):
    return Coach(lexicon, advisor=None)


def only_problem(board):
    (problem,) = board.problems
    return problem


def test_the_board_is_shown_back(coach):
    board = import_game(coach, "slate bybbb\nbroil bbyby\nlolly")
    assert board.text() == (
        "⬛🟨⬛⬛⬛ SLATE\n⬛⬛🟨⬛🟨 BROIL\n"
        "Pending, with no colours yet: LOLLY\n"
        "Status: playing, 4 rows left.\n"
        "Known: has L (not at 2, 5); has O (not at 3); no A B E I R S T.\n"
        "Game: slate:BYBBB broil:BBYBY (normal mode assumed)"
    )


def test_known_counts_copies(coach):
    known = import_game(coach, "lolly:BGGGG").known
    assert (known.greens, known.yellows, known.grays) == (["", *"olly"], [], "")
    assert (known.least, known.most) == ({"l": 2, "o": 1, "y": 1}, {"l": 2})
    assert known.possible == ["abcdefghijkmnopqrstuvwxyz", "o", "l", "l", "y"]


def test_parameters_take_the_place_of_the_texts_settings(coach):
    board = import_game(coach, "mode=hard puzzle=3 crane:BYBBG", "normal", "original", puzzle=0)
    assert board.game == "mode=normal pool=original puzzle=0 crane:BYBBG"
    assert not board.mode_assumed


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "playing"),
        ("crane:BYBBG crane:BYBBG", "playing"),
        ("crane:GGGGG", "won"),
        (LOST, "lost"),
        ("greens=_atch used=5 batch:BGGGG", "lost"),
    ],
)
def test_sound_boards(coach, text, status):
    board = import_game(coach, text)
    assert (board.game, board.status, board.problems) == (text, status, [])
    assert load_game(coach, text)[1] == []


@pytest.mark.parametrize(
    ("text", "row", "says", "repair"),
    [
        ("crane:GGGGY", 1, "no_place_for_yellow", "crane:GGGGB"),
        ("speed:BBBYB", 1, "gray_before_yellow", "speed:BBYBB"),
        ("crane:BYBBG story:BBBBB", 2, "counts_clash", "crane:BBBBG story:BBBBB"),
        ("crane:BBBBB moist:BYBBB cloud:GBGBB", 3, "counts_clash", None),
        ("crane:BBBBG moist:BBBBG", 2, "greens_clash", "crane:BBBBG moist:BBBBB"),
        ("crane:BBBBG store:BBBBY", 2, "green_only_there", "crane:BBBBG store:BBBBG"),
        ("crane:YYYBB moist:YYYBB", 2, "too_many_letters", None),
        ("fjord:GGBBB", 1, "row_leaves_no_word", None),
        ("crane:BYBBB moist:GGGGG", 2, "too_many_letters", "crane:BBBBB moist:GGGGG"),
        (f"{LOST} watch:GGGGG", 7, "seventh_row", LOST),
        ("used=6 watch:GGGGG", 1, "seventh_row", "used=6"),
        ("crane:GGGGG moist:BBBBB", 2, "row_after_win", "crane:GGGGG"),
        ("grays=r used=1 crane:BYBBG", 1, "counts_clash", None),
        ("greens=a____ yellows=a1", 0, "green_and_ruled_out", "greens=a____"),
        ("greens=qq___", 0, "fits_no_accepted_word", "greens=q____"),
        ("crane:BYBB", 1, "colours_missing", None),
    ],
)
def test_impossible_boards(coach, text, row, says, repair):
    board = import_game(coach, text)
    problem = only_problem(board)
    assert (board.status, problem.row) == ("inconsistent", row)
    assert problem.message.fields.get("why", problem.message).code == says
    assert repair is None or repair in problem.repairs
    for mended in problem.repairs:
        assert import_game(coach, mended).status != "inconsistent"
    for given_back in (text, board.game):
        with pytest.raises(ImpossibleBoardError) as refusal:
            load_game(coach, given_back)
        assert all(str(part) in str(refusal.value) for part in [problem.message, *problem.repairs])


def test_every_impossible_row_is_named(coach):
    assert [p.row for p in import_game(coach, "speed:BBBYB crane:GGGGY").problems] == [1, 2]


@pytest.mark.parametrize(
    ("text", "row", "says", "repair"),
    [
        ("crnae:BYBBG", 1, "row_not_accepted", "crane:BYBBG"),
        ("crame:BYBBG crxne:BYBBG", 2, "row_not_accepted", "crame:BYBBG crane:BYBBG"),
        (
            "mode=hard cecum:GBYBB candy:GBBBB",
            2,
            "row_breaks_mode",
            "mode=normal cecum:GBYBB candy:GBBBB",
        ),
        ("mode=strict tarse:BGBBY pagle:BGBBY", 2, "row_breaks_mode", "mode=hard tarse"),
    ],
)
def test_flagged_rows_still_count(coach, text, row, says, repair):
    board = import_game(coach, text)
    problem = only_problem(board)
    assert (board.game, board.status, problem.row) == (text, "playing", row)
    assert problem.message.code == says
    assert any(mended.startswith(repair) for mended in problem.repairs)
    game, notes = load_game(coach, text)
    assert str(game) == text
    assert notes == [problem.message]


def test_a_game_may_be_won_on_a_word_that_the_lists_lack(coach):
    board = import_game(coach, "blimp:BBBBB señor:GGGGG")
    assert board.status == "won"
    assert only_problem(board).message.code == "row_not_accepted"


def test_a_share_without_letters_asks_for_them(coach):
    board = import_game(coach, "Wordle 1,812 2/6*\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩")
    assert [(row.word, row.pattern) for row in board.rows] == [("", "BYBBG"), ("", "GGGGG")]
    assert (board.status, board.shared) == ("won", True)
    assert only_problem(board).message == Fact("words_missing", rows=[1, 2])
    with pytest.raises(ImpossibleBoardError):
        load_game(coach, board.game)


def test_other_tools_refuse_what_is_in_doubt(coach):
    problem = only_problem(import_game(coach, "crate yggyg"))
    assert problem.repairs == ["crate:YGGYG", "crate:YBBYB"]
    with pytest.raises(UnreadableError) as refusal:
        load_game(coach, "crate yggyg")
    assert problem.doubt
    assert [each["problem"] for each in refusal.value.fact["problems"]] == [problem.message]


def test_other_tools_say_that_a_pending_word_was_ignored(coach):
    game, notes = load_game(coach, "crane:BYBBG store", mode="hard")
    assert (str(game), notes) == (
        "mode=hard crane:BYBBG",
        [Fact("pending_ignored", word="store")],
    )


def test_an_answer_is_checked_and_never_echoed(coach):
    sound = import_game(coach, "crane:BYBBG", answer="rhyme")
    assert (sound.status, sound.problems) == ("playing", [])
    wrong = import_game(coach, "crane:BYBBB", answer="rhyme")
    assert (wrong.status, only_problem(wrong).repairs[0]) == ("inconsistent", "crane:BYBBG")
    told = import_game(coach, "crane bybbg, the answer is RHYME\nWhy rhyme?")
    for board in (sound, wrong, told, import_game(coach, "crane store", answer="rhyme")):
        assert "rhyme" not in (board.json() + board.text()).lower()


def test_a_lost_games_answer_is_an_accepted_word(coach):
    assert import_game(coach, LOST, answer="watch").answer == "watch"
    with pytest.raises(UnreadableError) as refusal:
        import_game(coach, LOST, answer="zatch")
    assert refusal.value.fact == Fact("answer_not_accepted", word="zatch")


def test_a_boards_fields_hold_all_that_its_string_does(coach):
    text = "mode=hard pool=today puzzle=9 archive=yes given=1 grays=z used=1 crane:BYBBG"
    board = import_game(coach, text)
    assert (board.game, board.mode, board.pool, board.puzzle) == (text, "hard", "today", 9)
    assert (board.archive, board.given, board.summary) == (True, 1, "grays=z used=1")


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("speed:BBBYB", "Row 1: first E yellow and second E gray"),
        ("crnae:BYBBG", "Row 1: CRANE, not CRNAE"),
        ("mode=hard cecum:GBYBB candy:GBBBB", "Use normal mode"),
        ("crane:GGGGG moist:BBBBB", "Keep 1 row"),
        ("greens=qq___", "Drop the green Q in second place"),
        ("crate yggyg", "Keep it as shown"),
    ],
)
def test_a_repair_says_what_it_changes(coach, text, changes):
    assert changes in map(str, only_problem(import_game(coach, text)).changes)


def test_no_two_repairs_of_a_summary_share_a_label(coach):
    problem = only_problem(import_game(coach, "yellows=q,u,q"))
    assert len({*map(str, problem.changes)}) == len(problem.repairs) > 0


def test_a_summary(coach):
    board = import_game(coach, greens=".A...", yellows="R25, E", grays="S T", used=3)
    assert (board.game, board.rows_left) == ("greens=_a___ yellows=r25,e grays=st used=3", 3)
    assert import_game(coach, greens="_a___").rows_left is None


def test_a_summary_with_used_stands_for_earlier_rows(coach):
    board = import_game(coach, "crane:BYBBG", grays="st", used=2)
    assert (board.game, board.rows_left) == ("grays=st used=2 crane:BYBBG", 3)


@pytest.mark.parametrize("greens", ["____e", "E", ""])
def test_a_summary_without_used_is_the_keyboard(coach, greens):
    board = import_game(coach, "crane:BYBBG", greens=greens, yellows="r", grays="can")
    assert (board.game, board.problems) == ("crane:BYBBG", [])
    assert import_game(coach, "yellows=r grays=can crane:BYBBG").game == "crane:BYBBG"


def test_the_keyboard_catches_a_misread_tile(coach):
    board = import_game(coach, "crane:BBBBG", greens="e", yellows="r", grays="can")
    problem = only_problem(board)
    assert (board.status, problem.row, problem.repairs[0]) == ("inconsistent", 1, "crane:BYBBG")
    assert problem.message["key"] == Fact("key_yellow", letter="r")


def test_a_practice_game_with_other_colours_gives_nothing_away(coach):
    true = Row("crane", score("crane", secret("demo")))
    assert import_game(coach, f"practice=Demo {true}").problems == []
    wrong = {"BBBBB", "BBBBY", "GGGGG"} - {true.pattern}
    problems = [only_problem(import_game(coach, f"practice=demo crane:{p}")) for p in wrong]
    assert all(problem == problems[0] for problem in problems)
    assert problems[0].repairs == ["practice=demo"]


def test_a_slip_is_usually_repaired_and_no_repair_spoils(coach):
    rng, pool = random.Random(1), coach.lexicon.pool()
    likely, flagged, repaired = pool.words(pool.answers), 0, 0
    for _ in range(60):
        answer, *words = rng.sample(likely, 4)
        true = " ".join(f"{word}:{score(word, answer)}" for word in words)
        at = rng.choice([i for i, char in enumerate(true) if char.isalpha()])
        others = set("BYG" if true[at].isupper() else "aeioulnrst") - {true[at]}
        text = true[:at] + rng.choice(sorted(others)) + true[at + 1 :]
        board = import_game(coach, text)
        repairs = [repair for problem in board.problems for repair in problem.repairs]
        flagged, repaired = flagged + bool(board.problems), repaired + (true in repairs)
        assert all(len({*map(str, p.changes)}) == len(p.repairs) for p in board.problems)
        for repair in repairs:
            end = load_game(coach, repair)[0].positions(coach.lexicon)[-1]
            new = {row.word for row in end.rows} - {row.word for row in board.rows}
            assert end.won or new.isdisjoint(pool.words(end.fits))
    assert flagged > 24
    assert repaired > 0.7 * flagged


PIECES = [
    *("crane", "speed", "GREEN", "today", "señor", "İİİİİ", "ſtore", "?????", "a", "I", "R"),
    *("BYBBG", "GGGGG", "gyggG", ".y..g", "01002", "13", "⬛", "🟨", "🟩", "🟧", "⬛🟨⬛⬛🟩"),
    *("gray", "yellow", "green", "two", "all", "rest", "second", "miſſ", "whıte", ":sgrey:"),
    *("mode=", "pool=", "puzzle=", "used=", "greens=", "yellows=", "grays=", "practice="),
    *("answer=", "hard", "r25", "_a___", "Line 1: 2nd", "Wordle 1,812 2/6", "perfect", ">!", "||"),
    *'[]{}"²٣\ud83d:,=\n    ',
]


@settings(max_examples=200)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.data())
def test_any_text_gives_a_board_or_a_refusal(coach, text, data):
    optional = dict.fromkeys(["answer", "greens", "yellows", "grays"], st.sampled_from(PIECES))
    given_too = data.draw(st.just({}) | st.fixed_dictionaries({}, optional=optional))
    try:
        board = import_game(coach, text, **given_too)
    except CoachError as refusal:
        assert str(refusal).encode()
    else:
        assert board.text().encode()
        assert import_game(coach, board.game).rows == board.rows
