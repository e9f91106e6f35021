"""Reading a game from a screenshot or a photo. `reader.read` is the way in.

load -> blobs (tile-like shapes) -> lattice (those in rows and columns) -> tiles (cut out square)
-> board (which rows are played) -> glyphs and colours (each tile alone) -> decode (all together).

Only this file is free of Pillow and SciPy, so import the others on first use.
"""

import re

from ...errors import LimitError
from ...facts import Fact

MAX_BYTES = 30_000_000
MAX_PIXELS = 60_000_000
CROP_IT = Fact("crop_it")

_HEIC = re.compile(rb".{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
_OTHERS = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|RIFF.{4}WEBP|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*|.{4}ftypavi[fs]",
    re.DOTALL,
)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError("file_too_large", megabytes=MAX_BYTES // 10**6, advice=CROP_IT)


def is_heic(head: bytes) -> bool:
    return bool(_HEIC.match(head))


def is_picture(head: bytes) -> bool:
    """Whether a file that starts with `head` (12 bytes are enough) is a picture."""
    return is_heic(head) or bool(_OTHERS.match(head))
