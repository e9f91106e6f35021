"""Cutting text into words, runs of colours, statements and talk."""

import re
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from ...checking.problems import MISSING
from ...rules import LENGTH
from ..cleaning import LETTER, fold
from ..header import NUMBER
from ..squares import COLOUR_OF, SQUARE
from .colours import NAMED, Symbols


class Token(NamedTuple):
    kind: Literal["word", "colours", "legend", "statement", "talk"]
    start: int
    end: int
    text: str = ""  # a word's letters, the symbol that a legend explains, or a statement's key
    value: Symbols = ()  # the colours, the symbol's colour, or the statement's value


ROW_TITLE = "(?:guess|row|turn|round|try|attempt)"  # before a row's number
_END = r"(?![^\W_]|['’][a-z])"
_NAME = rf"(?a:{'|'.join(sorted(NAMED, key=len, reverse=True))})(?!{LETTER})"
_NEXT_NAME = rf"(?:[ ,|/:>\"'-]{{1,5}}(?:and )?{_NAME})"
_COLOUR = rf"(?:{SQUARE}|(?<!{LETTER}){_NAME})"
_ONE = rf"(?<!{LETTER}){LETTER}(?!{LETTER})"
_LINK, _NEXT = r"[ :=,(\[*-]{0,4}", r"[ ,;|/)\]*\n-]{0,6}"
_MARK = r"[gybxwo012._-]"

# Each form that text may take. Where two match at one place, the first wins.
_FORMS = {
    # C gray, R yellow, ... or ⬛C 🟨R ...
    "tiles": rf"(?:{_ONE}{_LINK}{_COLOUR}{_NEXT}){{4}}{_ONE}{_LINK}{_COLOUR}"
    rf"|(?:{_COLOUR}{_LINK}{_ONE}{_NEXT}){{4}}{_COLOUR}{_LINK}{_ONE}",
    "squares": rf"{SQUARE}(?:[ ,|]{{0,3}}{SQUARE}){{3,}}",
    "legend": rf"(?:where )?(?P<symbol>[\w.-]) ?= ?(?P<meaning>{_NAME})",
    # GREEN and BLACK are guesses too, when whole rows of names follow them.
    "name": rf"(?={LETTER}{{5}}\b){_NAME}"
    rf"(?={_NEXT_NAME}{{5}}(?:{_NEXT_NAME}{{6}})*(?!{_NEXT_NAME}))",
    "names": rf"{_NAME}(?:{_NEXT_NAME}{{4}}(?={_NEXT_NAME}{{6}})|{_NEXT_NAME}{{3,}})",
    "statement": r"(?:mode:? |(?=\w+ mode\b(?!\?|:? ?(?:false|0)\b)))"
    r"(?P<mode>hard|normal|strict)\b(?: mode)?"
    r"|(?P<given>wordle in (?:1|one))\b"
    rf"|(?:wordle|puzzle):? #?(?P<puzzle>{NUMBER})(?![\d/]|[.-]\d)"
    rf"|(?:the )?answer(?: was| is|:)?[ *|>!\"]+(?P<answer>{LETTER}{{5}}){_END}"
    r"(?!\?| \w{5}[^\w\n]*(?:\n|$))",
    "marks": rf"(?<![\w.-])(?={_MARK}{{0,4}}[._-]){_MARK}{{5}}(?![._-]?[^\W_]|[._-]{{2}})"
    r"|(?<!\S)(?=[\w ]{0,8}[._-])(?:[gybx._-] ){4}[gybx._-](?![^\s,;])(?! [gybx._-](?!\S))",
    # Letters or digits set apart. The same gap all through keeps out `-1 0 0 1 0`.
    "spaced": rf"{_ONE}(?P<gap>[ ,|/;*\"'\[\]()]{{1,5}}|[.-]){_ONE}(?:(?P=gap){_ONE}){{2,}}"
    r"|(?<![-\d])[0-3](?P<space>[ ,|/]{1,3}|-)[0-3](?:(?P=space)[0-3](?!\d|[.)] \w{5})){3,}",
    "label": r"(?:and|then|my|game|row|line|turn|word|guesses|results?|patterns?|colours?|colors"
    r"|feedback|wordle)\b"
    rf"|{ROW_TITLE} #?[1-6](?=:| {LETTER}{{5}}| {SQUARE})",
    "letters": rf"{LETTER}+(?:['’]{LETTER}+)?",
    "digits": r"\d+(?:st|nd|rd|th)?",
    "missing": re.escape(MISSING),
    "sign": rf"{SQUARE}|~~|[❌✗✘🚫]",  # a stray tile, or a mark that takes something back
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{form})" for name, form in _FORMS.items()), re.I)
# Letters that stand for colours, or that have no vowel and so seem meant to.
_CODE = re.compile(r"[gybxwonkc]{5}|[b-df-hj-np-tv-z]{5}|[gybx]{4,6}", re.I)


def scan(text: str, accepted: Container[str]) -> list[Token]:
    """Punctuation, labels and numbers give no token. `accepted` tells BOBBY from colours."""
    return [token for match in _TOKEN.finditer(text) for token in _tokens(match, accepted)]


def _tokens(match: re.Match[str], accepted: Container[str]) -> Iterator[Token]:
    (start, end), found = match.span(), match[0]
    match match.lastgroup:
        case "letters" | "name":
            yield _letters(found, start, end, accepted)
        case "tiles":
            yield Token("word", start, start, fold("".join(re.findall(_ONE, found))))
            yield Token("colours", start, end, value=_colours_in(found))
        case "names":
            yield Token("colours", start, end, "names", _colours_in(found))
        case "squares":
            yield from (
                Token("colours", start, end, value=row) for row in _fives(_colours_in(found))
            )
        case "spaced":
            for run in _fives(tuple(filter(str.isalnum, found))):
                digits = Token("colours", start, end, value=run)
                yield digits if run[0].isdigit() else _letters("".join(run), start, end, accepted)
        case "marks":
            yield Token("colours", start, end, value=tuple(found.replace(" ", "")))
        case "digits" if re.fullmatch("[0-3]{5}", found):
            yield Token("colours", start, end, value=tuple(found))
        case "missing":
            yield Token("word" if match.string[end:][:1] == ":" else "colours", start, end, MISSING)
        case "legend":
            yield Token("legend", start, end, match["symbol"], _colours_in(match["meaning"]))
        case "statement":
            key = next(key for key in ("mode", "given", "puzzle", "answer") if match[key])
            yield Token("statement", start, end, key, ("1" if key == "given" else match[key],))
        case "sign":
            yield Token("talk", start, end, COLOUR_OF.get(found, found))
        case _:
            return


def _letters(letters: str, start: int, end: int, accepted: Container[str]) -> Token:
    word = fold(letters)
    if _CODE.fullmatch(letters) and word not in accepted:
        return Token("colours", start, end, value=tuple(letters))
    return Token("word" if len(word) == LENGTH and word.isalpha() else "talk", start, end, word)


def _colours_in(text: str) -> Symbols:
    return tuple(COLOUR_OF.get(n) or NAMED[n.lower()] for n in re.findall(_COLOUR, text, re.I))


def _fives(symbols: Symbols) -> list[Symbols]:
    """A run of several whole rows, cut into them."""
    if len(symbols) % LENGTH:
        return [symbols]
    return [symbols[at : at + LENGTH] for at in range(0, len(symbols), LENGTH)]
