import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from wordle_coach.engine.errors import LimitError, UnreadableError
from wordle_coach.engine.reading.picture import MAX_BYTES, is_picture
from wordle_coach.engine.reading.picture import load as loading
from wordle_coach.engine.reading.picture.load import load
from wordle_coach.engine.rules import Row

from scripts.samples.boards import draw_board, encoded

PICTURE = draw_board([Row("crane", "BYBBG")], height=1, keyboard=False)
HEIC_HEAD = b"\0\0\0\x18ftypheic\0\0\0\0"


def assert_alike(picture, expected=PICTURE):
    assert (picture.mode, picture.size) == ("RGB", expected.size)
    assert np.abs(np.asarray(picture, float) - np.asarray(expected)).mean() < 3


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_formats_are_known_by_content(kind):
    data = encoded(PICTURE, kind)
    assert is_picture(data[:12])
    assert_alike(load(data))


def test_heic():
    pytest.importorskip("pi_heif")  # it only decodes, so PICTURE was saved beforehand
    assert_alike(load(Path(__file__).with_name("sample.heic").read_bytes()))


def test_heic_without_its_decoder_names_the_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(UnreadableError, match="pip install pi-heif"):
        load(HEIC_HEAD)


def test_exif_orientation():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert_alike(load(encoded(PICTURE.rotate(90, expand=True), "JPEG", exif=exif)))


def test_other_colour_modes():
    assert_alike(load(encoded(PICTURE.convert("CMYK"), "JPEG")))
    gray = PICTURE.convert("L")
    deep = Image.fromarray(np.asarray(gray, np.uint16) * 257)
    assert_alike(load(encoded(deep)), gray.convert("RGB"))
    assert load(encoded(Image.new("RGBA", (2, 2)))).getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("kept", [20, 1500])
def test_a_truncated_file(kind, kept):
    with pytest.raises(UnreadableError, match="cut short"):
        load(encoded(PICTURE, kind)[:kept])


@pytest.mark.parametrize("text", [b"secret words", b"BMW secret words", b"%!PS secret"])
def test_other_files_are_refused_unseen(text):
    assert not is_picture(text)
    with pytest.raises(UnreadableError, match="not a picture") as refusal:
        load(text)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("strip", [50, 5000])
@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_large_picture_is_scaled_down_without_seams(monkeypatch, mode, strip):
    picture = PICTURE.resize((100, 47)).convert(mode)
    monkeypatch.setattr(loading, "_KEPT_PIXELS", 600)
    monkeypatch.setattr(loading, "_STRIP_PIXELS", strip)
    assert load(encoded(picture)).tobytes() == picture.convert("RGB").reduce(3).tobytes()


@pytest.mark.parametrize(("kind", "options"), [("WEBP", {}), ("JPEG", {"progressive": True})])
def test_a_decoder_that_would_take_too_much_memory_is_not_started(kind, options):
    memory = 4 * PICTURE.width * PICTURE.height
    assert_alike(load(encoded(PICTURE), memory))
    with pytest.raises(LimitError, match=f"the limit here for such a {kind} file"):
        load(encoded(PICTURE, kind, **options), memory)


def test_limits_hold_before_decoding():
    with pytest.raises(LimitError, match="30 MB"):
        load(bytes(MAX_BYTES + 1))
    for side in 8000, 14000:  # Pillow has a limit of its own between these
        with pytest.raises(LimitError, match="60 megapixels"):
            load(encoded(Image.new("1", (side, side)))[:200])
