import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordle_coach.engine.errors import LimitError, UnreadableError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.game import Game, Summary
from wordle_coach.engine.reading.typed.reader import read_game
from wordle_coach.engine.rules import PATTERNS, Row

ONE = "crane:BYBBG"
TWO = "crane:BYBBG store:BBGYG"
WON = "crane:BYBBG store:BBGYG rhyme:GGGGG"
GRID = "⬛🟨⬛⬛🟩\n⬛⬛🟩🟨🟩\n🟩🟩🟩🟩🟩"
WORDS = "crane store rhyme"
NAMES = ["gray", "yellow", "gray", "gray", "green"]


@pytest.fixture
def read(lexicon):
    return lambda text, **given: read_game(text, lexicon, given)


def refusal(read, text):
    with pytest.raises(UnreadableError) as error:
        read(text)
    return error.value.fact


def assert_reads(draft, game):
    assert (str(draft.game), draft.doubts) == (game, ())


@pytest.mark.parametrize(
    "text",
    [
        "crane:BYBBG",
        "CRANE bybbg",
        "Crane Bybbg",
        "crane .y..g",
        "crane .y..g.",
        "crane -Y--G",
        "crane - -Y--G",
        "crane -Y—G",
        "crane _y__g",
        "crane xyxxg",
        "crane wywwg",
        "crane NYNNG",
        "crane 01002",
        "crane xyxxc",
        "crane xwxxc",
        "Guess: CRANE\nColor: BYBBG",
        "Game: crane:BYBBG (normal mode assumed)",
        "crane01002",
        "crane 0,1,0,0,2",
        "crane [0, 1, 0, 0, 2]",
        "crane B Y B B G",
        "crane b-y-b-b-g",
        "crane . y . . g",
        "crane.BYBBG",
        "crane-BYBBG",
        "crane_bybbg",
        "crane/BYBBG",
        "crane=BYBBG",
        "crane,BYBBG",
        "crane\tBYBBG",
        "crane -> BYBBG",
        "crane → bybbg!",
        "crane (BYBBG)",
        "`crane:BYBBG`",
        "**CRANE**: *bybbg*",
        "'crane:BYBBG'",
        "BYBBG crane",
        "ｃｒａｎｅ：ＢＹＢＢＧ",
        "\ufeffcrane:\u200bBYBBG\r\n",
        "crane ⬛🟨⬛⬛🟩",
        "crane⬛🟨⬛⬛🟩",
        "crane ⬛ 🟨 ⬛ ⬛ 🟩",
        "⬜🟨⬜⬜🟩 CRANE",
        "crane ⬛\ufe0f🟨⬛\ufe0f⬛\ufe0f🟩",
        "crane ⬛🟦⬛⬛🟧",
        "crane 🖤💛🖤🖤💚",
        "crane ⚪🟡⚪⚪🟢",
        "C R A N E\n⬛🟨⬛⬛🟩",
        "C  R  A  N  E\n⬛ 🟨 ⬛ ⬛ 🟩",
        "C R A N E\nB Y B B G",
        "c-r-a-n-e bybbg",
        "| C | R | A | N | E |\n|---|---|---|---|---|\n| ⬛ | 🟨 | ⬛ | ⬛ | 🟩 |",
        "C⬛ R🟨 A⬛ N⬛ E🟩",
        "⬛C 🟨R ⬛A ⬛N 🟩E",
        "C(gray) R(yellow) A(gray) N(gray) E(green)",
        "c=gray, r=yellow, a=gray, n=gray, e=green",
        "CRANE: C gray, R yellow, A gray, N gray, E green",
        "CRANE\nC: gray\nR: yellow\nA: gray\nN: gray\nE: green",
        "crane: gray yellow gray gray green",
        "crane: grey, yellow, grey, grey and green",
        "Crane - Black/Yellow/Black/Black/Green",
        "crane white yellow white white green",
        "crane: absent present absent absent correct",
        "crane: gray blue gray gray orange",
        "| crane | BYBBG |",
        "| Guess | Color |\n|-----|-----|\n| CRANE | ⬛🟨⬛⬛🟩 |",
        "word: crane, colours: BYBBG",
        "guess=crane result=BYBBG",
        "word,pattern\ncrane,BYBBG",
        "sep=;\nword;pattern\ncrane;BYBBG",
        '// saved\n[{"guess": "crane", "result": [0.0, 1.0, 0.0, 0.0, 2.0]}]',
        "crane BYBBG (G = green, Y = yellow, B = gray)",
        "crane 12113 where 1=gray 2=yellow 3=green",
        '[["crane", "BYBBG"]]',
        '["crane:BYBBG"]',
        '{"crane": "BYBBG"}',
        '```json\n[{"pattern": "BYBBG", "word": "CRANE"}]\n```',
        "[('crane', 'BYBBG')]",
        "[{'word': 'crane', 'colors': 'BYBBG'}]",
        '[{"guess": "crane", "result": [0, 1, 0, 0, 2]}]',
        json.dumps([{"word": "crane", "colors": NAMES}]),
        json.dumps([["crane", "⬛🟨⬛⬛🟩"]]),
        json.dumps([[{"letter": a, "state": b} for a, b in zip("crane", NAMES, strict=True)]]),
        json.dumps({"boardState": ["crane", ""], "evaluations": [NAMES, None]}),
        "1st letter, C, absent\n2nd letter, R, present in another position\n"
        "3rd letter, A, absent\n4th letter, N, absent\n5th letter, E, correct",
    ],
)
def test_forms_of_one_row(read, text):
    draft = read(text)
    assert_reads(draft, ONE)
    assert not draft.pending


@pytest.mark.parametrize(
    "text",
    [
        "crane bybbg store bbgyg",
        "crane:BYBBG,store:BBGYG",
        "crane.BYBBG.store.BBGYG",
        "crane bybbg; store bbgyg.",
        "crane .y..g, store ..gyg",
        "crane .y..g. store ..gyg.",
        "1. crane BYBBG\n2. store BBGYG",
        "1) crane 01002 2) store 00212",
        "1 crane 0 1 0 0 2\n2 store 0 0 2 1 2",
        "- crane -Y--G\n- store --GYG",
        "• Guess 1: crane ⬛🟨⬛⬛🟩\n• Guess 2: store ⬛⬛🟩🟨🟩",
        "⬛🟨⬛⬛🟩 crane ⬛⬛🟩🟨🟩 store",
        "crane ⬛🟨⬛⬛🟩\n⬛⬛🟩🟨🟩 store",
        "crane\nBYBBG\nstore\nBBGYG",
        "BYBBG\ncrane\nBBGYG\nstore",
        "crane store\nBYBBG BBGYG",
        "crane, store: ⬛🟨⬛⬛🟩⬛⬛🟩🟨🟩",
        "crane gray yellow gray gray green store gray gray green yellow green",
        "crane: gray yellow gray gray green\nstore: gray gray green yellow green",
        '{"guesses": ["crane", "store"], "patterns": ["BYBBG", "BBGYG"]}',
    ],
)
def test_forms_of_two_rows(read, text):
    assert_reads(read(text), TWO)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("green bybbg", "green:BYBBG"),
        ("today ⬛🟨⬛⬛🟩\nmaybe ⬛⬛⬛⬛🟩", "today:BYBBG maybe:BBBBG"),
        ("black: gray yellow gray gray green", "black:BYBBG"),
        ("GREEN green gray gray gray gray", "green:GBBBB"),
        ("crane bybbg\ngreen: gray yellow yellow gray gray", "crane:BYBBG green:BYYBB"),
        ("crane black black black black black\nblack " + "black " * 5, "crane:BBBBB black:BBBBB"),
        ("grays: bbbbb", "grays:BBBBB"),
        ("green=BYBBG", "green:BYBBG"),
        ("grays=BYBBG given=.y..g", "grays:BYBBG given:BYBBG"),
        ("Guess: GUESS\nResult: BYBBG", "guess:BYBBG"),
        ('{"guess": "BYBBG", "words": "BBGYG"}', "guess:BYBBG words:BBGYG"),
        ("today, maybe\n⬛🟨⬛⬛🟩\n⬛⬛⬛⬛🟩", "today:BYBBG maybe:BBBBG"),
        ("crane, green, store\n" + GRID, "crane:BYBBG green:BBGYG store:GGGGG"),
        ("- irate --G--\n- blank -YG--", "irate:BBGBB blank:BYGBB"),
        ("irate B B G B B\nblack B Y G B B", "irate:BBGBB black:BYGBB"),
        ("skill 20222", "skill:GBGGG"),
        ("bobby bbbbg booby xxxxg", "bobby:BBBBG booby:BBBBG"),
        ("crane .....", "crane:BBBBB"),
        ("crane …gg", "crane:BBBGG"),
        ("crane ggggg", "crane:GGGGG"),
        ("sen\u0303or BYBBG", "señor:BYBBG"),
        ("SEÑOR:BYBBG", "señor:BYBBG"),
        ("СЛОВО ⬛🟨⬛⬛🟩", "слово:BYBBG"),
    ],
)
def test_guesses_that_look_like_something_else(read, text, game):
    assert_reads(read(text), game)


@pytest.mark.parametrize(
    "text",
    [
        f"{GRID}\ncrane\nstore\nrhyme",
        f"crane, store, rhyme\n{GRID}",
        f"{GRID}\nMy words: crane → store → rhyme",
        f"{GRID}\ncrane, store and rhyme. Pretty rough today",
        f"||{GRID}||\n||crane|| ||store|| ||rhyme||",
        GRID.replace("\n", "  \r\n") + f"\r\n{WORDS}",
        "⬛🟨⬛⬛🟩 >!CRANE!<\n⬛⬛🟩🟨🟩>!store!<\n🟩🟩🟩🟩🟩 >! RHYME !<",
        "* ⬛🟨⬛⬛🟩 &gt;!CRANE!&lt;\n* ⬛⬛🟩🟨🟩 store\n* 🟩🟩🟩🟩🟩 &gt;!RHYME!&lt;",
        "Scoredle 3/6\n14,855\n⬛🟨⬛⬛🟩 >!CRANE!< (1,204)\n"
        "⬛⬛🟩🟨🟩 >!STORE!< (12)\n🟩🟩🟩🟩🟩 >!RHYME!<",
        f"Scoredle 3/6\n12972\n⬛🟨⬛⬛🟩 1,204\n⬛⬛🟩🟨🟩 12\n🟩🟩🟩🟩🟩\n{WORDS}",
        f"{GRID}\n\nWordleBot\nSkill 81/99\nLuck 40/99\n{WORDS}",
        f"{GRID}\nhttps://www.nytimes.com/games/wordle/index.html?share=1\n{WORDS}",
        "Line 1: 5th letter perfect, but 2nd in the wrong place. Line 2: 3rd and 5th perfect, "
        f"4th correct but in the wrong place. Line 3: Won!\n{WORDS}",
        *(
            GRID.replace("⬛", gray).replace("🟨", yellow).replace("🟩", green) + f"\n{WORDS}"
            for gray, yellow, green in [
                ("⬜", "🟦", "🟧"),
                (":black_large_square:", ":large_yellow_square:", ":large_green_square:"),
                (":white_large_square:", ":large_blue_square:", ":large_orange_square:"),
                (":white_large_square:", ":yellow_square:", ":green_square:"),
                (":black_large_square:", ":blue_square:", ":orange_square:"),
            ]
        ),
    ],
)
def test_grids_with_their_words(read, text):
    assert_reads(read(text), WON)


@pytest.mark.parametrize(
    ("header", "settings"),
    [
        ("Wordle 812 3/6", "puzzle=812"),
        *((f"Wordle 1{gap}812 3/6", "puzzle=1812") for gap in [*",.'’ \xa0\u202f\u2009", ""]),
        ("Wordle 1,000 🎉 3/6", "puzzle=1000"),
        ("Wordle 0 3/6", "puzzle=0"),
        ("Wordle 812 3/6*", "mode=hard puzzle=812"),
        ("Wordle 812 3/6\\*", "mode=hard puzzle=812"),
        ("**Wordle 812 3/6**", "puzzle=812"),
        ("**Wordle 812 3/6***", "mode=hard puzzle=812"),
        ("* Wordle 812 3/6*", "mode=hard puzzle=812"),
        ("Wordle #412 3/6 - close one", "puzzle=412"),
        ("wordle 3/6*", "mode=hard"),
        ("ugh\nWordle 1,812 3/6 12/06/2026", "puzzle=1812"),
        ("Archive March 3, 2023\nWordle 622 3/6", "puzzle=622 archive=yes"),
        ("Archive March 3, 2023\nWordle 3/6", "puzzle=622 archive=yes"),
        ("Scoredle 412 3/6*\n14,855", "mode=hard puzzle=412"),
        ("Wordle 412 3/6\nScoredle 3/6", "puzzle=412"),
        ("[04/09/2026, 07:15:02] Sarah: Wordle 1,903 3/6", "puzzle=1903"),
        ("4/9/2026, 7:15\u202fam - Tobin: Wordle 1,903 3/6", "puzzle=1903"),
        ("> Wordle 1,903 1/6\n> 🟩🟩🟩🟩🟩\nWordle 1,903 3/6", "puzzle=1903"),
    ],
)
def test_headers(read, header, settings):
    assert_reads(read(f"{header}\n\n{GRID}\n{WORDS}"), f"{settings} {WON}")


@pytest.mark.parametrize(("score", "mode"), [("X/6", None), ("x/6", None), ("X/6*", "hard")])
def test_a_lost_share(read, score, mode):
    draft = read(
        f"Wordle 812 {score}\n" + "⬛🟩🟩🟩🟩\n" * 6 + "batch catch hatch latch match patch"
    )
    assert (draft.game.over, draft.game.won, draft.game.mode) == (True, False, mode)
    assert not draft.doubts


def test_discords_status_keeps_its_answer_to_itself(read):
    draft = read(
        "Wordle #1812\nJune 5, 2026\nYour puzzle is hiding **RHYME**\n"
        ":cgrey::ryellow::agrey::ngrey::egreen:\n:sgrey::tgrey::ogreen::ryellow::egreen:"
    )
    assert_reads(draft, f"puzzle=1812 {TWO}")
    assert (draft.pending, draft.notes) == ("", ())


@pytest.mark.parametrize(
    "header",
    [
        "nerdlegame 1400 3/6",
        "🌀 Obsessie 80 3/6",
        "Daily Quordle 1400\n4️⃣5️⃣",
        "Daily Octordle #1400",
        "Woordle 900 3/6",
        "Woordle6 900 3/6",
        "#Worldle #900 3/6 (100%)",
        "Not Wordle 900 3/6",
        "Daily Crosswordle 900: 2m 3s",
        "Sanuli #400 3/6",
        "Wordle (ES) #400 3/6",
    ],
)
def test_other_games_are_refused(read, header):
    assert refusal(read, f"{header}\n{GRID}\n{WORDS}").code == "another_games_share"


@pytest.mark.parametrize(
    ("text", "says", "reading"),
    [
        ("crane gyggG", "g_may_be_gray", "crane:BYBBG"),
        ("crane gygyg", "g_may_be_gray", "crane:BYBYB"),
        ("crate yggyg", "g_may_be_gray", "crate:YGGYG"),
        ("crane ggggg moist ggygg", "g_may_be_gray", "crane:BBBBB moist:BBYBB"),
        ("crane xbxxg", "b_may_be_blue", ONE),
        ("crane .B..O", "o_may_be_orange", ONE),
        ("crane oyoog", "o_may_be_orange", ONE),
        ("crane wwxxx", "w_may_be_yellow", "crane:YYBBB"),
        ("crane bybzg", "unknown_colour_code", "crane:?????"),
        ("crane bybbg\nclose .....", "dots_may_be_punctuation", f"{ONE} close:BBBBB"),
        ("1. crane BYBBG\n3. store BBGYG", "rows_out_of_order", TWO),
        ("Row 2: crane BYBBG", "rows_out_of_order", ONE),
        (f"4/6\n{GRID}\n{WORDS}", "share_against_grid", WON),
        ("crane 12113", "digits_from_one", ONE),
        ("crane 12112", "no_zero_tile", "crane:BYBBY"),
        ("crane ⬛🟧⬛⬛🟩", "orange_may_be_yellow", ONE),
        ("crane gray orange gray gray green", "orange_may_be_yellow", ONE),
        (f"Wordle 812 4/6\n{GRID}\n{WORDS}", "share_against_grid", f"puzzle=812 {WON}"),
    ],
)
def test_what_reads_two_ways_is_said(read, text, says, reading):
    draft = read(text)
    assert str(draft.game) == reading
    assert [doubt.message.code for doubt in draft.doubts] == [says]


@pytest.mark.parametrize(
    "colours",
    [
        "BYBB",
        "BYBBGG",
        "bybzg",
        "04005",
        "0100",
        "⬛🟨⬛⬛",
        "⬛🟨⬛⬛🟩🟩",
        "🟥🟨🟥🟥🟩",
        "gray yellow gray green",
        "gray yellow gray gray gray green",
        "-?--!",
        "RYRRG",
        "?Y??G",
        "✅❌❌🟨❌",
        "-1 0 -1 -1 1",
        "z yellow",
        "gray, yellow, two grays, green",
        ".ar..",
    ],
)
@pytest.mark.parametrize("joint", [":", " "])
def test_colours_that_cannot_be_read_leave_a_gap_or_are_quoted(read, colours, joint):
    draft = read(f"crane{joint}{colours}\nstore BBGYG")
    if str(draft.game) != "crane:????? store:BBGYG":
        assert "crane" in draft.doubts[0].message["quotes"][0]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (GRID, "?????:BYBBG ?????:BBGYG ?????:GGGGG"),
        (f"that was quite rough, never again\n{GRID}", "?????:BYBBG ?????:BBGYG ?????:GGGGG"),
        (f"Sarah:\n{GRID}", "?????:BYBBG ?????:BBGYG ?????:GGGGG"),
        (f"Sarah\n{GRID}\ncrane store", "?????:BYBBG ?????:BBGYG ?????:GGGGG"),
        (f"{GRID}\nlucky break", "?????:BYBBG ?????:BBGYG ?????:GGGGG"),
        (
            "Wordle 2/6\n⬛🟨⬛⬛🟩 skill 97, luck 61\n🟩🟩🟩🟩🟩 skill 99",
            "?????:BYBBG ?????:GGGGG",
        ),
        ("cran:BYBBG store:BBGYG", "?????:BYBBG store:BBGYG"),
        ("?????:BYBBG crane:?????", "?????:BYBBG crane:?????"),
    ],
)
def test_colours_without_a_word_leave_a_gap(read, text, game):
    assert str(read(text).game) == game


@pytest.mark.parametrize(
    "text",
    [
        "crane:BYBBG store",
        "crane bybbg\nstore",
        "⬛🟨⬛⬛🟩 crane\nSTORE",
    ],
)
def test_a_last_word_without_colours_is_pending(read, text):
    draft = read(text)
    assert_reads(draft, ONE)
    assert draft.pending == "store"


@pytest.mark.parametrize(
    "text", ["crane store", "CRANE, STORE", "1. crane\n2. store", "crane then store"]
)
def test_words_alone_are_coloured_by_the_answer(read, text):
    assert_reads(read(text, answer="Rhyme"), "crane:BYBBG store:BBBYG")
    assert refusal(read, text) == Fact("words_without_colours", words=["crane", "store"])


def test_everyday_words_are_guesses_in_a_bare_list(read):
    draft = read("today maybe green black", answer="black")
    assert [row.word for row in draft.game.rows] == ["today", "maybe", "green", "black"]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("MODE=Hard pool=NYT2309 puzzle=1,812", "mode=hard pool=nyt2309 puzzle=1812"),
        ("Hard mode:", "mode=hard"),
        ("Mode: hard", "mode=hard"),
        ("Wordle #1812", "puzzle=1812"),
        ("Wordle in 1", "given=1"),
        ("given=1", "given=1"),
        ("practice=My-Game_1", "practice=my-game_1"),
        ("greens=_A___ greys=s,t used=2", "greens=_a___ grays=st used=2"),
        ("greens=_g___ yellows=re", "greens=_g___ yellows=r,e"),
    ],
)
def test_settings(read, text, settings):
    assert_reads(read(text), settings)
    assert_reads(read(f"{text} crane bybbg"), f"{settings} {ONE}")


@pytest.mark.parametrize("text", ["", " \n", "new", '""', "Game: new (normal mode assumed)"])
def test_a_new_game(read, text):
    assert read(text).game == Game()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("what a lovely day it is", "no_game_found"),
        ("🙂", "no_game_found"),
        ('[["crane", "BYBBG"], ["store", "BB', "json_broken"),
        ("mode=expert", "no_such_mode"),
        ("mode=hard mode=normal", "setting_given_twice"),
        ("mdoe=hard crane:BYBBG", "no_such_setting"),
        ("puzzle=soon", "setting_not_a_number"),
        ("puzzle=-4", "setting_not_a_number"),
        ("used=7", "setting_not_a_number"),
        ("given=6", "setting_not_a_number"),
        ("archive=perhaps", "setting_not_yes_or_no"),
        ("greens=_a__", "bad_greens"),
        ("greens=_a___ used=0", "clues_take_a_row"),
        ("yellows=r6", "bad_yellows"),
        ("grays=s7", "setting_not_letters"),
        ("practice=" + "x" * 41, "bad_practice_id"),
        ("answer=cat", "not_a_word"),
        ("Wordle 1,812 6/6", "share_has_no_grid"),
        (f"Wordle 811 3/6\n{GRID}\nWordle 812 3/6\n{GRID}", "several_shares"),
        ("crane:BYBBG " * 13, "too_many_rows"),
    ],
)
def test_refusals_name_the_cause(read, text, says):
    assert refusal(read, text).code == says


def test_the_limit(read):
    assert_reads(read(ONE.ljust(20_000)), ONE)
    with pytest.raises(LimitError):
        read(ONE.ljust(20_001))


LETTERS = "abegorsyxñ"
ROWS = st.builds(Row, st.text(LETTERS, min_size=5, max_size=5), st.sampled_from(PATTERNS))
SUMMARIES = st.builds(
    Summary,
    st.text(LETTERS + "_", min_size=5, max_size=5),
    st.lists(st.from_regex(r"[eno]1?2?3?4?5?", fullmatch=True), max_size=5).map(tuple),
    st.lists(st.sampled_from(LETTERS + "n"), unique=True).map("".join),
    st.none() | st.integers(1, 6),
).filter(str)
GAMES = st.builds(
    Game,
    st.lists(ROWS, max_size=6).map(tuple),
    st.sampled_from([None, "normal", "hard", "strict"]),
    st.sampled_from(["auto", "today", "original", "all"]),
    st.none() | st.integers(0, 9999),
    st.none() | SUMMARIES,
    st.text("abc019-_", max_size=40),
    given=st.integers(0, 1),
    archive=st.booleans(),
)


@given(GAMES)
def test_a_game_string_reads_back_as_its_game(lexicon, game):
    draft = read_game(str(game), lexicon)
    assert (draft.game, draft.doubts, draft.notes) == (game, (), ())


@pytest.mark.parametrize(
    ("text", "game", "doubted"),
    [
        ("CRANE .r..E", ONE, False),
        ("`CRANE=.r..E LIGHT=..g.. RHYME=RHYME`", f"{ONE} light:BBYBB rhyme:GGGGG", False),
        ("light ..g..", "light:BBGBB", False),
        ("LIGHT=..g..", "light:BBYBB", True),
        ("crane .r..e", "crane:BYBBY", True),
    ],
)
def test_capitals_for_green_and_small_letters_for_yellow(read, text, game, doubted):
    draft = read(text)
    assert (str(draft.game), bool(draft.doubts)) == (game, doubted)


def test_the_games_saved_state(read):
    words = ["crane", "about", "first", "which", "there", ""]
    state = {"game": {"id": 7, "dayOffset": 900, "boardState": words, "status": "WIN"}}
    game = read(json.dumps(state | {"settings": {"hardMode": True}})).game
    assert ([row.word for row in game.rows], game.won) == (words[:5], True)
    assert (game.puzzle, game.mode) == (900, "hard")
    playing = {"boardState": [*words[:2], "mou"], "status": "IN_PROGRESS", "colorblindMode": False}
    assert refusal(read, json.dumps(playing))["words"] == words[:2]


def test_a_wordle_before_other_games(read):
    others = "Strands #4\n🔵🔵🟡🔵\n🔵🔵🔵\nConnections\nPuzzle #1080\n🟨🟨🟨🟨"
    assert_reads(read(f"Wordle 812 3/6\n{GRID}\n{WORDS}\n\n{others}"), f"puzzle=812 {WON}")


LOST_1500 = "crane moist salad sappy saggy sassy"  # to SAVVY


def test_a_whole_game_of_a_past_puzzle_needs_no_answer(read):
    lost, won = (read(f"puzzle=1500 {words}") for words in (LOST_1500, "crane savvy"))
    assert lost.game == read(f"puzzle=1500 answer=savvy {LOST_1500}").game
    assert (lost.answer, [note.code for note in lost.notes]) == ("", ["coloured_by_puzzle"])
    assert_reads(won, "puzzle=1500 crane:BBYBB savvy:GGGGG")


@pytest.mark.parametrize(
    "text",
    [
        "puzzle=1500 crane moist salad sappy saggy",
        "puzzle=1500 crane savvy salad sappy saggy sassy",
        "puzzle=1501 crane savvy",
        f"puzzle=99999 {LOST_1500}",
        f"puzzle=1500 practice=family {LOST_1500}",
    ],
)
def test_other_words_are_not_coloured_by_a_past_answer(read, text):
    assert refusal(read, text).code == "words_without_colours"


def test_a_lone_word_is_not_checked_against_a_past_answer(read):
    assert read("puzzle=1500 savvy").pending == "savvy"


@pytest.mark.parametrize("puzzle", [1499, 1501, 1050])
@pytest.mark.parametrize("last", ["sassy", "savvy"])
def test_six_words_under_the_wrong_number_are_refused(read, puzzle, last):
    text = f"puzzle={puzzle} crane moist salad sappy saggy {last}"
    assert refusal(read, text).code == "words_against_puzzle"
