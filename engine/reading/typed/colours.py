"""From the symbols that people type for colours to patterns, with any doubt about them."""

import re
from collections.abc import Mapping, Sequence

from ...facts import Fact
from ...rules import LENGTH
from ..cleaning import LETTER
from ..squares import TILE_OF

Symbols = tuple[str, ...]  # a tile each: a character as typed, or a colour's name
Legend = Mapping[str, str]  # G, Y or B for a symbol

# With the usual abbreviations and slips. GR could be gray or green, so it is neither.
_NAMES = {
    "gray": "gray grey gry gery blk black white dark blank absent miss wrong",
    "yellow": "yellow yel ylw yello yelow yellwo gold amber present misplaced",
    "green": "green grn gren greeen correct hit",
    "orange": "orange",
    "blue": "blue",
}
NAMED = {name: colour for colour, names in _NAMES.items() for name in names.split()}

_GRAY_MARKS = {*"xw.-_"}
_USUAL = {**TILE_OF, **dict.fromkeys([*"kn0", *_GRAY_MARKS], "B"), "1": "Y", "2": "G", "c": "G"}
_FROM_ONE = {"1": "B", "2": "Y", "3": "G"}
_CASED = re.compile(
    rf"\b({LETTER}{{5}})( ?= ?|(?:[:,] ?| ?(?:->|=>|→) ?| - | +)(?=\w{{0,4}}[._*?-]))"
    rf"((?:{LETTER}|[._*?-]){{5}})(?![\w-])"
)


def uncased(text: str) -> tuple[str, Fact | None]:
    """`text` with rows such as `STARE=.t.R.` as patterns, and any doubt that they are such rows."""
    signs: set[bool] = set()  # for each row that suggests this notation, whether it proves it

    def row(match: re.Match[str]) -> str:
        word, joint, marks = match.groups()
        tiles = "".join("G" if m.isupper() else "Y" if m.islower() else "B" for m in marks)
        own = all(m in "._*?-" + w.upper() + w.lower() for m, w in zip(marks, word, strict=True))
        if not own or (tiles == "BBBBB" and ("=" not in joint or "?" in marks)):
            return match[0]
        if (letters := marks.strip("gybGYB._*?-")) or ("=" in joint and tiles != "BBBBB"):
            signs.add(bool(letters) and not match[0].islower())
        return f"{word}:{tiles}"

    recased = _CASED.sub(row, text)
    return recased if signs else text, Fact("case_is_colour") if signs == {False} else None


def read_colours(rows: Sequence[Symbols], stated: Legend) -> tuple[list[list[str]], Fact | None]:
    """The ways to read the rows, likeliest first, and any doubt. An unreadable row is ''."""
    typed = {symbol for row in rows for symbol in row}
    if unknown := {s for s in typed if len(s) == 1 and s.lower() not in {*_USUAL, *stated, *"o3"}}:
        legends, doubt = [stated], Fact("unknown_colour_code", codes=sorted(unknown))
    else:
        legends, doubt = ([stated], None) if stated else _legends(rows, typed)
    return [[_pattern(row, _USUAL | {**legend}) for row in rows] for legend in legends], doubt


def _pattern(row: Symbols, legend: Legend) -> str:
    pattern = "".join(legend.get(symbol) or legend.get(symbol.lower(), "") for symbol in row)
    return pattern if len(pattern) == len(row) == LENGTH else ""


def _legends(rows: Sequence[Symbols], typed: set[str]) -> tuple[list[Legend], Fact | None]:
    """Where the symbols fit more than one custom, each custom and the doubt."""
    folded = [{symbol.lower() for symbol in row} for row in rows]
    seen = {symbol.lower() for symbol in typed}
    if {"w", "x", "c"} <= seen and not seen & {"g", "y"}:  # wrong place, absent and correct
        return [{"w": "Y"}], None
    if "w" in seen and seen & {"x", "c"}:
        return [{"w": "Y"}, {}], Fact("w_may_be_yellow")
    if "3" in seen and "0" not in seen:
        return [_FROM_ONE], Fact("digits_from_one")
    if "1" in seen and seen <= {"1", "2"}:
        return [{}, _FROM_ONE], Fact("no_zero_tile")
    if "o" in seen:
        meaning = "B" if {"g", "y"} <= seen else "Y" if "g" in seen else "G"
        contrast = {"o": "G", "b": "Y", "g": "B"}
        both = [{"o": meaning}, contrast] if seen & {"g", "y"} else [contrast, {"o": "G"}]
        return [*both], Fact("o_may_be_orange")
    if any("b" in row and row & _GRAY_MARKS for row in folded):
        return [{"b": "Y"}, {}], Fact("b_may_be_blue")
    if {"g", "G"} <= typed <= set("gGyY") and any({"g", "G"} <= set(row) for row in rows):
        return [{"g": "B", "G": "G"}, {"G": "B"}], Fact("g_may_be_gray")
    if seen == {"g", "y"} or (seen == {"g"} and len(rows) > 1):
        return [{}, {"g": "B"}], Fact("g_may_be_gray")
    if seen & {"b", "x", "0", "gray"} and any(set() < row <= set("._-") for row in folded):
        return [{}], Fact("dots_may_be_punctuation")
    if "blue" not in seen and any({"orange", "green"} <= row for row in folded):
        return [{"orange": "Y"}, {}], Fact("orange_may_be_yellow")
    return [{}], None
