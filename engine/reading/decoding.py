"""From a file on disk to text, whatever wrote it. No refusal shows any of a file's content."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ..errors import LimitError, UnreadableError
from ..facts import Fact

EXPORT_LESS = Fact("export_less")
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be"]  # likeliest first
_ANY_NOISE, _MOST_NOISE = 100.0, 1.0  # Cyrillic or Greek read as Windows-1252 scores over 1
_NOT_WESTERN = re.compile("[À-ÿ]{4}|[a-z][£¥¯³¹¿][a-z]")  # one such name, or a Polish one, does not

# Windows-1252 with Latin-1 in its five gaps: what UTF-8's bytes look like when misread.
_MISREAD = {ord(bytes([b]).decode("cp1252", "ignore") or chr(b)): b for b in range(0x80, 0xA0)}
_MANGLED_SQUARE = re.compile("ð[Ÿ\x9f][Ÿ\x9f]|â¬[›œ\x9b\x9c]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{2,}")


def read_limited(source: Path | BinaryIO, limit: int, advice: Fact | None = None) -> bytes:
    """All of a file or a stream. `advice` says what to do about one that is over `limit`."""
    if not isinstance(source, Path):
        if len(data := source.read(limit + 1)) > limit:
            raise LimitError("file_too_large", megabytes=limit // 10**6, advice=advice)
        return data
    try:
        if not (path := source.expanduser()).is_file():  # a pipe or a device could block for ever
            raise UnreadableError("no_such_file", path=str(path)[:200], folder=path.is_dir())
        with path.open("rb") as file:
            return read_limited(file, limit, advice)
    except (OSError, RuntimeError, ValueError) as error:
        why = getattr(error, "strerror", None)
        raise UnreadableError("file_not_opened", path=str(source)[:200], why=why) from error


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252."""
    from charset_normalizer import from_bytes  # slow to import

    # The library takes rows of squares for noise, so noise counts only against a guess.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_ANY_NOISE)
    sure = [m for m in matches if m.bom or (m.encoding == "utf_8" and b"\0" not in data)]
    guesses = (m for m in matches if m.chaos < _MOST_NOISE and not _NOT_WESTERN.search(str(m)))
    if not (sound := sure or [*guesses]):
        raise UnreadableError("unknown_encoding")
    return str(sound[0])


def read_text_file(path: Path, limit: int) -> str:
    data = read_limited(path, limit)
    if is_zip(data):
        raise UnreadableError("file_is_a_workbook", path=str(path))
    return decode_text(data)


def unmangle(text: str) -> str:
    """Mends UTF-8 that was once read byte by byte, as some exports leave it."""
    if not _MANGLED_SQUARE.search(text):
        return text
    return _NOT_ASCII.sub(lambda run: reread(run[0]), text)


def reread(text: str) -> str:
    """`text` as UTF-8, if its characters are the bytes of some."""
    try:
        return text.translate(_MISREAD).encode("latin-1").decode()
    except UnicodeError:
        return text


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(data: bytes, suffixes: tuple[str, ...], limit: int) -> list[bytes]:
    """The members with these suffixes, in order of name. Together they may unpack to `limit`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return list(_members(archive, suffixes, limit))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise UnreadableError("zip_damaged") from error


def _members(archive: zipfile.ZipFile, suffixes: tuple[str, ...], limit: int) -> Iterator[bytes]:
    room = limit
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = member.filename.rpartition("/")[2].lower()
        if not name.endswith(suffixes) or name.startswith("._"):
            continue
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # zipfile unpacks the other methods without a bound
        room -= member.file_size
        if room < 0:
            raise LimitError("zip_too_large", megabytes=limit // 10**6, advice=EXPORT_LESS)
        with archive.open(member) as file:
            yield file.read(member.file_size)
