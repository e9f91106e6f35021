import base64

import pytest
from wordle_coach.engine.errors import LimitError, UnreadableError
from wordle_coach.engine.rules import Row
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.read_picture import read_picture

from scripts.samples.boards import draw_board, encoded

PNG = encoded(draw_board([Row("crane", "BYBBB"), Row("moist", "BGBBG")], pending="rob"))
DATA = base64.b64encode(PNG).decode()


@pytest.fixture(scope="module")
def coach(lexicon):
    return Coach(lexicon, advisor=None)


def data_of(*args, **kwargs):
    return base64.b64encode(encoded(draw_board(*args, **kwargs))).decode()


def test_a_file_whatever_its_name(coach, tmp_path):
    (tmp_path / "game.txt").write_bytes(PNG)
    board = read_picture(coach, path=str(tmp_path / "game.txt"), mode="hard")
    assert board.game == "mode=hard crane:BYBBB moist:BGBBG"
    assert (board.pending, board.status, board.sure, board.doubts) == ("rob", "playing", True, [])


@pytest.mark.parametrize(
    "data",
    [
        f"data:image/png;base64,{DATA}",
        base64.encodebytes(PNG).decode(),
        base64.urlsafe_b64encode(PNG).decode().rstrip("="),
    ],
    ids=["url", "wrapped", "url-safe"],
)
def test_data(coach, data):
    board = read_picture(coach, data=data, words="CRANE, moist")
    assert (board.game, board.mode_assumed) == ("crane:BYBBB moist:BGBBG", True)


def test_doubts_are_in_the_fields_and_the_text(coach):
    board = read_picture(coach, data=data_of([Row("blank", "BBBBB")], toast="Great"))
    assert (board.sure, [(doubt.row, doubt.tile) for doubt in board.doubts]) == (False, [(1, 3)])
    assert str(board.doubts[0].message) in board.text()


def test_a_share_grid(coach):
    rows = [Row("", "BYBBB"), Row("", "GGGGG")]
    data = data_of(rows, height=2, keyboard=False, caption="Wordle 1,203 2/6")
    board = read_picture(coach, data=data)
    assert (board.game, board.status) == ("puzzle=1203 ?????:BYBBB ?????:GGGGG", "won")


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({}, "picture_not_given"),
        ({"path": "a.png", "data": DATA}, "picture_given_twice"),
        ({"path": "no-such-picture.png"}, "no_such_file"),
        ({"path": "a\0b"}, "no_such_file"),
        ({"path": "."}, "no_such_file"),
        ({"data": "not base64!"}, "picture_not_base64"),
        ({"data": DATA[:2000]}, "picture_damaged"),
        ({"data": DATA, "words": "crane mist"}, "not_a_word"),
    ],
)
def test_refusals(coach, given, code):
    with pytest.raises(UnreadableError) as refusal:
        read_picture(coach, **given)
    assert refusal.value.fact.code == code


@pytest.mark.parametrize("data", ["", "not base64!"])
def test_errors_that_a_hosted_server_gives_name_no_path(coach, data):
    with pytest.raises(UnreadableError) as error:
        read_picture(coach, data=data)
    assert "path" not in str(error.value)


def test_a_server_that_keeps_no_files_decodes_no_heic(coach):
    with pytest.raises(UnreadableError) as refusal:
        read_picture(coach, data=base64.b64encode(b"\0\0\0\x18ftypheic\0\0\0\0").decode())
    assert refusal.value.fact.code == "heic_not_here"


def test_a_large_file_is_refused(coach, tmp_path):
    with (tmp_path / "large.png").open("wb") as file:
        file.truncate(30_000_001)
    with pytest.raises(LimitError):
        read_picture(coach, path=str(tmp_path / "large.png"))
