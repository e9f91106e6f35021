import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.reading.picture.load import load
from wordle_coach.engine.reading.picture.reader import read, read_image
from wordle_coach.engine.rules import Row, score

from scripts.samples.boards import DARK, LIGHT, LOOKS, draw_board, encoded, photograph


def game(words, answer):
    return tuple(Row(word, score(word, answer)) for word in words.split())


ROWS = game("crane moist tulip", "split")
WON = game("crane moist tulip split", "split")
GRID = tuple(Row("", row.pattern) for row in WON)


@pytest.fixture(scope="module")
def pool(lexicon):
    return lexicon.pool()


def assert_sure(reading, rows, pending=""):
    assert (reading.rows, reading.pending, reading.doubts) == (rows, pending, ())


def codes(reading):
    return [doubt.message.code for doubt in reading.doubts]


def refused(picture, pool, *words):
    with pytest.raises(UnreadableError) as refusal:
        read_image(picture, pool, words)
    return refusal.value.fact.code


def side_by_side(*pictures):
    both = Image.new("RGB", (sum(p.width for p in pictures), max(p.height for p in pictures)))
    for i, picture in enumerate(pictures):
        both.paste(picture, (i * pictures[0].width, 0))
    return both


def tile_box(row, column):
    """Where draw_board puts a tile of the default size."""
    left, top = 104 + 57 * column, 68 + 57 * row
    return left, top, left + 51, top + 51


@pytest.mark.parametrize("look", LOOKS)
def test_every_theme_and_clone(pool, look):
    assert_sure(read_image(draw_board(WON, LOOKS[look]), pool), WON)


def test_every_letter(pool):
    rows = game("fjord glyph vibex waltz mucks queen", "queen")
    assert_sure(read_image(draw_board(rows), pool), rows)


@pytest.mark.parametrize(
    "change", [{"tile": 20}, {"tile": 180}, {"corner": 0.25, "gap": 0.2}, {"aspect": 1.3}]
)
def test_tile_sizes_and_shapes(pool, change):
    assert_sure(read_image(draw_board(ROWS, replace(DARK, **change)), pool), ROWS)


def test_lower_case(pool):
    assert read_image(draw_board(ROWS, replace(LIGHT, lower_case=True)), pool).rows == ROWS


@pytest.mark.parametrize("seed", range(8))
def test_photos(pool, seed):
    photo = photograph(draw_board(ROWS, list(LOOKS.values())[seed % 4]), random.Random(seed))
    assert read(encoded(photo, "JPEG", quality=50), pool).rows == ROWS


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_board_on_its_side(pool, angle):
    assert_sure(read_image(draw_board(ROWS).rotate(angle, expand=True), pool), ROWS)


@pytest.mark.parametrize("look", [LIGHT, DARK])
@pytest.mark.parametrize("count", [1, 3])
def test_a_crop_of_some_rows_is_sure_only_if_the_page_shows_above_them(pool, look, count):
    left, top, right, bottom = *tile_box(0, 0)[:2], *tile_box(count - 1, 4)[2:]
    picture = draw_board(ROWS, look)
    tight = read_image(picture.crop((left, top, right, bottom)), pool)
    assert (tight.rows, codes(tight)) == (ROWS[:count], ["top_not_seen"])
    assert_sure(read_image(picture.crop((left, top - 20, right, bottom)), pool), ROWS[:count])


def test_a_tight_crop_of_all_six_rows_is_sure(pool):
    box = *tile_box(0, 0)[:2], *tile_box(5, 4)[2:]
    assert_sure(read_image(draw_board(ROWS).crop(box), pool), ROWS)


@pytest.mark.parametrize("cut", [48, 52, 56])
@pytest.mark.parametrize(
    "picture",
    [
        draw_board(game("crane moist tulip spilt splat split", "split"), DARK),
        draw_board(WON),
        draw_board(GRID, height=4, keyboard=False),
    ],
    ids=["six rows", "four rows", "share grid"],
)
def test_a_top_row_that_is_cut_off_is_a_doubt(pool, picture, cut):
    assert "top_not_seen" in codes(read_image(picture.crop((0, 68 + cut, *picture.size)), pool))


@pytest.mark.parametrize(("name", "cut"), [("032.png", 0.3274), ("065.png", 0.3013)])
def test_the_empty_rows_of_a_real_screenshot_are_no_new_game(pool, shared_data, name, cut):
    picture = load((shared_data / "pictures" / name).read_bytes())
    with suppress(UnreadableError):
        assert not read_image(
            picture.crop((0, int(cut * picture.height), *picture.size)), pool
        ).sure


@pytest.mark.parametrize("row", [1, 2])
def test_a_share_grid_with_a_blank_line_in_it(pool, row):
    picture = draw_board([*GRID[:row], GRID[0], *GRID[row:]], height=5, keyboard=False)
    ImageDraw.Draw(picture).rectangle((*tile_box(row, 0)[:2], *tile_box(row, 4)[2:]), "white")
    reading = read_image(picture, pool)
    assert (reading.rows, codes(reading)) == (GRID, ["gap_in_board"])


def test_gray_tiles_with_coloured_outlines_are_not_all_gray(pool):
    picture = draw_board(rows := game("crane mouth", "silky"), DARK)
    assert_sure(read_image(picture, pool), rows)
    ImageDraw.Draw(picture).rectangle(tile_box(1, 2), outline=DARK.green, width=3)
    assert codes(read_image(picture, pool)) == ["colours_unusual"]


@pytest.mark.parametrize("look", [LIGHT, DARK])
def test_plain_letters_are_not_bent_into_a_listed_word(pool, look):
    rows = game("salir noche campo verde playa", "playa")
    assert read_image(draw_board(rows, look), pool).rows == rows


def test_a_row_cut_through_is_a_doubt(pool):
    picture = draw_board(ROWS)
    for box in (0, 68 + 38, *picture.size), (0, 0, picture.width, 68 + 114 + 14):
        assert not read_image(picture.crop(box), pool).sure


@pytest.mark.parametrize("look", [LIGHT, DARK])
@pytest.mark.parametrize("pending", ["s", "spl", "asdfg"])
def test_a_typed_row_is_pending(pool, look, pending):
    assert_sure(read_image(draw_board(ROWS, look, pending), pool), ROWS, pending)


@pytest.mark.parametrize("look", [LIGHT, DARK])
def test_gray_typed_and_empty_rows_differ(pool, look):
    gray = game("crane", "split")
    assert_sure(read_image(draw_board(gray, look), pool), gray)
    assert_sure(read_image(draw_board((), look, "crane"), pool), (), "crane")
    assert_sure(read_image(draw_board((), look), pool), ())


def test_a_typed_row_with_a_lost_letter_is_a_doubt(pool):
    picture = draw_board(ROWS, pending=" plit")
    assert [(doubt.row, doubt.tile) for doubt in read_image(picture, pool).doubts] == [(4, 1)]


def test_a_row_that_is_still_turning_is_a_doubt(pool):
    picture, typed = draw_board(WON), draw_board(ROWS, pending="split")
    box = *tile_box(3, 3)[:2], *tile_box(3, 4)[2:]
    picture.paste(typed.crop(box), box)
    assert not read_image(picture, pool).sure


def test_the_words_mend_a_letter_under_a_toast(pool):
    rows = game("audio split", "split")
    assert read_image(draw_board(rows, toast="Genius"), pool).rows == rows


def test_a_hidden_letter_that_could_be_several_is_a_doubt(pool):
    reading = read_image(draw_board(game("blank", "merry"), toast="Great"), pool)
    assert [(doubt.row, doubt.tile) for doubt in reading.doubts] == [(1, 3)]


def test_the_answer_mends_a_hidden_colour(pool):
    picture = draw_board(WON)
    ImageDraw.Draw(picture).rectangle(tile_box(1, 3), "black")
    assert read_image(picture, pool).rows == WON


@pytest.mark.parametrize(
    "rows", [(Row("crane", "GBBBB"), Row("cloud", "BBBBB")), (Row("xqzvk", "BYBBB"), *ROWS)]
)
def test_what_cannot_be_is_reported_as_seen_and_never_sure(pool, rows):
    reading = read_image(draw_board(rows), pool)
    assert (reading.rows, reading.sure) == (rows, False)


def test_unknown_colours_are_never_sure(pool):
    assert not read_image(draw_board(WON, replace(LIGHT, yellow="#b040c0")), pool).sure


@pytest.mark.parametrize(
    ("caption", "puzzle"),
    [
        ("Wordle 1,492 4/6", 1492),
        ("Wordle No. 807", 807),
        ("Wordle 356 4/6*", 356),
        ("Day 9", None),
    ],
)
def test_a_share_grid_and_its_number(pool, caption, puzzle):
    reading = read_image(draw_board(GRID, DARK, height=4, keyboard=False, caption=caption), pool)
    assert_sure(reading, GRID)
    assert reading.puzzle == puzzle


def test_given_words_are_trusted_and_checked(pool):
    assert_sure(read_image(draw_board(ROWS), pool, ["crane", "moist", "tulip"]), ROWS)
    reading = read_image(draw_board(ROWS), pool, ["crane", "hoist", "tulip"])
    assert reading.rows[1] == Row("hoist", ROWS[1].pattern)
    assert [(doubt.row, doubt.tile) for doubt in reading.doubts] == [(2, 1)]
    assert refused(draw_board(ROWS), pool, "crane") == "picture_against_words"


def test_given_words_complete_a_share_grid(pool):
    picture = draw_board(GRID, height=4, keyboard=False)
    assert_sure(read_image(picture, pool, [row.word for row in WON]), WON)


def test_two_games_are_refused(pool):
    both = side_by_side(draw_board(ROWS), draw_board(game("audio", "split")))
    assert refused(both, pool) == "picture_two_boards"


def test_a_game_beside_its_share_grid_is_one_game(pool):
    both = side_by_side(draw_board(WON), draw_board(GRID, height=4, keyboard=False))
    assert_sure(read_image(both, pool), WON)


@pytest.mark.parametrize(
    "picture",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (3000, 5), "white"),
        Image.fromarray(np.random.default_rng(0).integers(256, size=(200, 200, 3), dtype=np.uint8)),
        draw_board(ROWS).crop((0, 410, 488, 618)),
        draw_board(ROWS).crop((0, 0, 330, 410)),
    ],
    ids=["dot", "line", "noise", "keyboard", "four columns"],
)
def test_no_board_is_refused(pool, picture):
    assert refused(picture, pool) == "picture_no_board"


@pytest.mark.parametrize("word", ["blank", "blink"])
def test_the_foot_of_a_letter_tells_words_apart(pool, word):
    picture = draw_board(game(word, "merry"), DARK)
    ImageDraw.Draw(picture).rectangle((205, 60, 283, 97), "white")
    assert read_image(picture, pool).rows[0].word == word


@pytest.mark.parametrize("toast", [(150, 55, 340, 110), (60, 60, 430, 122)])
def test_a_covered_first_row_is_never_lost_in_silence(pool, toast):
    picture = draw_board(WON)
    ImageDraw.Draw(picture).rectangle(toast, "black")
    assert not read_image(picture, pool).sure


@pytest.mark.parametrize("pending", ["", "split"])
def test_played_rows_cropped_away_are_not_a_new_game(pool, pending):
    picture = draw_board(ROWS[:1], pending=pending)
    assert not read_image(picture.crop((0, 68 + 44, *picture.size)), pool).sure


@pytest.mark.parametrize("page", ["#301050", "#c8f0c8"])
def test_a_coloured_page_does_not_colour_the_gray(pool, page):
    assert read_image(draw_board(WON, replace(DARK, page=page)), pool).rows == WON


@pytest.mark.parametrize("letter", [0.14, 0.17])
def test_tiny_letters_do_not_make_a_share_grid(pool, letter):
    assert_sure(read_image(draw_board(WON, replace(LIGHT, tile=90, letter=letter)), pool), WON)


def test_keys_in_line_with_the_columns_are_not_a_seventh_row(pool):
    picture = ImageOps.expand(draw_board((), keyboard=False), (0, 0, 0, 60), "white")
    keys = draw_board([Row("ertyu", "BBBBB")], replace(LIGHT, aspect=0.7))
    for column in range(5):
        left, top, *_ = tile_box(6, column)
        key = keys.crop((72 + 41 * column, 68, 108 + 41 * column, 120))
        picture.paste(key.resize((52, 70)), (left, top))
    assert_sure(read_image(picture, pool), ())


def test_confetti_after_a_win_is_not_typed(pool):
    picture = draw_board(WON, DARK)
    for column in (1, 2):
        left, top, *_ = tile_box(4, column)
        ImageDraw.Draw(picture).ellipse((left + 18, top + 15, left + 29, top + 30), "pink")
    assert_sure(read_image(picture, pool), WON)


@pytest.mark.parametrize("look", [LIGHT, DARK])
@pytest.mark.parametrize("cover", [(0, 0, 488, 122), (0, 180, 488, 618), (60, 170, 430, 420)])
def test_rows_under_a_panel_of_the_pages_colour_are_a_doubt(pool, look, cover):
    picture = draw_board(WON, look)
    ImageDraw.Draw(picture).rectangle(cover, look.page)
    assert codes(read_image(picture, pool))[0] in ("top_not_seen", "row_may_be_below")


@pytest.mark.parametrize("word", ["moist", "shank"])
def test_black_and_white_is_not_all_gray(pool, word):
    assert not read_image(draw_board(game(word, "split")).convert("L").convert("RGB"), pool).sure


def test_marks_below_empty_rows_are_not_an_upturned_typed_row(pool):
    picture = draw_board((), pending="rrrrr", keyboard=False, caption="").rotate(180)
    with suppress(UnreadableError):
        assert not read_image(picture, pool).sure


def test_another_game_of_letter_tiles_is_refused(pool):
    rows = [Row(word, "YYYBB") for word in ("mbysn", "olruo", "oekis", "rgoet", "bcrqu")]
    assert refused(draw_board(rows, height=5, keyboard=False), pool) == "picture_no_board"
