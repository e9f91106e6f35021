import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from wordle_coach.engine.errors import LimitError, UnreadableError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.reading.picture import MAX_BYTES, is_picture
from wordle_coach.engine.reading.picture import load as loading
from wordle_coach.engine.reading.picture.load import load
from wordle_coach.engine.rules import Row

from scripts.samples.boards import draw_board, encoded

PICTURE = draw_board([Row("crane", "BYBBG")], height=1, keyboard=False)
HEIC = Path(__file__).with_name("sample.heic").read_bytes()  # of PICTURE


def refused(data, error=UnreadableError, **options):
    with pytest.raises(error) as refusal:
        load(data, **options)
    return refusal.value.fact


def assert_alike(picture, expected=PICTURE):
    assert (picture.mode, picture.size) == ("RGB", expected.size)
    assert np.abs(np.asarray(picture, float) - np.asarray(expected)).mean() < 3


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_formats_are_known_by_content(kind):
    data = encoded(PICTURE, kind)
    assert is_picture(data[:12])
    assert_alike(load(data))


def test_heic():
    pytest.importorskip("pillow_heif")
    assert_alike(load(HEIC))


@pytest.mark.parametrize("brand", [b"heic", b"mif1", b"avif"])
def test_a_hosted_server_decodes_no_heic_whatever_it_is_called(brand):
    with suppress(UnreadableError):
        load(HEIC)  # so that the decoder is at hand, if it is installed
    with pytest.raises(UnreadableError) as refusal:
        load(HEIC[:8] + brand + HEIC[12:], hosted=True)
    assert refusal.value.fact.code == ("picture_damaged" if brand == b"avif" else "heic_not_here")


def test_heic_without_its_decoder_names_the_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert refused(HEIC).code == "heic_needs_extra"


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
    assert refused(encoded(PICTURE, kind)[:kept]).code == "picture_damaged"


@pytest.mark.parametrize("text", [b"secret words", b"BMW secret words", b"%!PS secret"])
def test_other_files_are_refused_unseen(text):
    assert not is_picture(text)
    assert refused(text) == Fact("not_a_picture", empty=False)


@pytest.mark.parametrize("strip", [50, 5000])
@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_large_picture_is_scaled_down_without_seams(monkeypatch, mode, strip):
    picture = PICTURE.resize((100, 47)).convert(mode)
    monkeypatch.setattr(loading, "_KEPT_PIXELS", 600)
    monkeypatch.setattr(loading, "_STRIP_PIXELS", strip)
    assert load(encoded(picture)).tobytes() == picture.convert("RGB").reduce(3).tobytes()


@pytest.mark.parametrize(("kind", "options"), [("WEBP", {}), ("JPEG", {"progressive": True})])
def test_a_decoder_that_would_take_too_much_memory_is_not_started(monkeypatch, kind, options):
    monkeypatch.setattr(loading, "_HOSTED_MEMORY", 6 * PICTURE.width * PICTURE.height)
    assert_alike(load(encoded(PICTURE), hosted=True))
    assert_alike(load(data := encoded(PICTURE, kind, **options)))
    assert refused(data, LimitError, hosted=True)["kind"] == kind


def test_limits_hold_before_decoding():
    assert refused(bytes(MAX_BYTES + 1), LimitError)["megabytes"] == 30
    for side in 8000, 14000:  # Pillow has a limit of its own between these
        assert refused(encoded(Image.new("1", (side, side)))[:200], LimitError)["megapixels"] == 60
