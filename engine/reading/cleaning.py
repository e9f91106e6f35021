"""Undoing what keyboards, clipboards and chat apps do to text."""

import html
import re
import unicodedata

from ..errors import UnreadableError
from ..rules import LENGTH
from .squares import restore_squares

LETTER = r"[^\W\d_]"

JOINERS = "\u200c\u200d"  # part of the spelling in some scripts, and of emoji such as a family

_JOINED = "[\u0620-\u0dff\u2190-\u27bf\U0001f300-\U0001f6ff\U0001f900-\U0001faff]"
_INVISIBLE = re.compile(
    f"[{JOINERS}](?:(?<!{_JOINED}.)(?<!{_JOINED}\ufe0f.)|(?!{_JOINED}))|"
    "\x1b\\[[0-9;]{0,20}m|"  # a terminal's colour codes
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufe0e\ufe0f\ufeff]"
)
_SPACE = re.compile("[\t\xa0\u2000-\u200a\u202f\u205f\u3000]")
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ]+")
_NEWLINE = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]|<br ?/?>")


def clean(text: str) -> str:
    """`text` with plain spaces, newlines, letters and digits, and its squares restored."""
    text = _NEWLINE.sub("\n", _SPACE.sub(" ", visible(html.unescape(text))))
    return restore_squares(_FULL_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def fold(word: str) -> str:
    """A word as the lists spell it: lower case, with each accent joined to its letter."""
    return unicodedata.normalize("NFC", word).replace("İ", "i").lower()


def quoted(text: str, limit: int = 20) -> str:
    """Some of the caller's text, fit to stand in a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def read_word(text: str, name: str = "") -> str:
    """One word. A refusal calls it by its parameter's `name`, if it may be a secret."""
    word = fold(unicodedata.normalize("NFKC", text).strip(" \t\r\n\"'`*.,?!“”‘’"))
    if len(word) != LENGTH or not word.isalpha():
        raise UnreadableError("not_a_word", name=name, text="" if name else quoted(text))
    return word
