"""From a file's bytes to an upright RGB picture, within the limits."""

import importlib
import io
import math
import warnings
from itertools import product

import numpy as np
from PIL import Image, ImageOps
from PIL.ExifTags import Base

from ...errors import CoachError, LimitError, UnreadableError
from . import MAX_PIXELS, check_size, is_heic, is_picture

_KEPT_PIXELS = 13_000_000  # a larger picture is scaled down, to bound time and memory
_STRIP_PIXELS = 1_000_000  # converted at a time, so that a large picture is never held twice
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_HOSTED_MEMORY = 120_000_000  # bytes to decode in: what a busy server has left of its 600 MB

# What each decoder takes at its peak on a large picture, in bytes a pixel, with the reduced copy.
# Measured with Pillow 12 and rounded up. A JPEG is decoded at half size.
_COSTS = {"PNG": 6, "GIF": 1, "BMP": 6, "JPEG": 2, "MPO": 2}
_PROGRESSIVE_COST, _MOST_COST = 9, 16


def load(data: bytes, hosted: bool = False) -> Image.Image:
    """A `hosted` server takes strangers' files, so it decodes no HEIC, and in bounded memory."""
    check_size(len(data))
    if not is_picture(data):
        raise UnreadableError("not_a_picture", empty=not data)
    formats = _heic_formats(hosted) if is_heic(data) else _FORMATS
    try:
        with warnings.catch_warnings(action="ignore"):  # of size and odd EXIF: handled here
            return _decode(Image.open(io.BytesIO(data), formats=formats), hosted)
    except CoachError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(MAX_PIXELS) from None
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise UnreadableError("picture_damaged") from error


def _heic_formats(hosted: bool) -> tuple[str, ...]:
    if hosted:
        raise UnreadableError("heic_not_here")
    try:
        importlib.import_module("pillow_heif").register_heif_opener()
    except ImportError:
        raise UnreadableError("heic_needs_extra") from None
    return "HEIF", "AVIF"  # an AVIF file may start as any HEIF file does


def _decode(picture: Image.Image, hosted: bool) -> Image.Image:
    pixels = picture.width * picture.height
    if pixels > MAX_PIXELS:
        raise _too_large(MAX_PIXELS)
    if hosted and pixels > (most := _HOSTED_MEMORY // _cost(picture)):
        raise _too_large(most, picture.format)
    if pixels > _KEPT_PIXELS:
        picture.draft("RGB", (picture.width // 2, picture.height // 2))
    picture.load()
    kept = _reduced(picture, math.ceil(math.sqrt(picture.width * picture.height / _KEPT_PIXELS)))
    kept.getexif()[Base.Orientation] = picture.getexif().get(Base.Orientation, 1)
    picture.close()
    ImageOps.exif_transpose(kept, in_place=True)
    return kept


def _cost(picture: Image.Image) -> int:
    if picture.format == "PNG" and picture.mode in ("1", "L", "P"):
        return 1
    usual = _COSTS.get(picture.format or "", _MOST_COST)
    return _PROGRESSIVE_COST if picture.info.get("progressive") else usual


def _too_large(most: int, kind: str | None = None) -> LimitError:
    return LimitError("picture_too_large", megapixels=most // 10**6, kind=kind)


def _reduced(picture: Image.Image, factor: int) -> Image.Image:
    """The picture in RGB, `factor` times smaller."""
    width, height = picture.size
    kept = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor)))
    across = min(width, _STRIP_PIXELS // factor**2 * factor)
    down = _STRIP_PIXELS // across // factor * factor
    for top, left in product(range(0, height, down), range(0, width, across)):
        strip = picture.crop((left, top, min(left + across, width), min(top + down, height)))
        kept.paste(_opaque(strip).reduce(factor), (left // factor, top // factor))
    return kept


def _opaque(picture: Image.Image) -> Image.Image:
    """The picture in RGB, on a white page where it is transparent."""
    if picture.mode.startswith("I"):  # 16-bit gray, which `convert` would clip
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    page = Image.new("RGB", picture.size, "white")
    page.paste(layer, mask=layer)
    return page
