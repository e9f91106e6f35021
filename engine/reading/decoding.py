"""From a file on disk to text, whatever wrote it. No refusal shows any of a file's content."""

import codecs
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from ..errors import LimitError, UnreadableError

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE = 8192
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_BINARY_SHARE = 0.05  # of control characters; random bytes have twice as many, text next to none

# Windows-1252 with Latin-1 in its five gaps: what UTF-8's bytes look like when misread.
_MISREAD = {ord(bytes([b]).decode("cp1252", "ignore") or chr(b)): b for b in range(0x80, 0xA0)}
_MANGLED_SQUARE = re.compile("ð[Ÿ\x9f][Ÿ\x9f]|â¬[›œ\x9b\x9c]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{2,}")


def read_limited(path: Path, limit: int) -> bytes:
    try:
        if not path.is_file():
            raise UnreadableError(f"There is no file at {str(path)[:200]!r}. Check the path.")
        with path.open("rb") as file:
            data = file.read(limit + 1) if path.stat().st_size <= limit else None
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or "not a valid path"
        raise UnreadableError(f"Cannot read {str(path)[:200]!r}: {why}.") from error
    if data is None or len(data) > limit:
        raise _too_large("The file is", limit)
    return data


def _too_large(what: str, limit: int) -> LimitError:
    return LimitError(
        f"{what} over the limit of {limit // 10**6} MB. Export less, and without media."
    )


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark; failing those, Windows-1252."""
    text = data.decode(_encoding(data), "replace")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(2, _BINARY_SHARE * len(sample)):
        raise UnreadableError("The file is not text. Save or export it as plain text, in UTF-8.")
    return text


def _encoding(data: bytes) -> str:
    for bom, encoding in _BOMS.items():
        if data.startswith(bom):
            return encoding
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > _BINARY_SHARE * min(len(data), _SAMPLE):  # ASCII's high bytes
        return "utf-16-be" if even > odd else "utf-16-le"
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return "utf-8" if sound >= damaged else "cp1252"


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
        raise UnreadableError(
            "The zip file is damaged, locked or packed in an unusual way. Unpack it yourself, "
            "or export it again."
        ) from error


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
            raise _too_large("Unpacked, the zip file is", limit)
        with archive.open(member) as file:
            yield file.read(member.file_size)
