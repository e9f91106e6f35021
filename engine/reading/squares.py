"""The coloured squares of a share, and what chat apps turn them into."""

import re

from ..rules import LENGTH

GRAY, YELLOW, GREEN = "⬛", "🟨", "🟩"
SQUARE_OF = {"B": GRAY, "Y": YELLOW, "G": GREEN}

_SHAPES = {
    "gray": "⬛⬜◼◻◾◽▪▫■□🔲🔳⚫⚪🖤🤍🩶",
    "yellow": "🟨🟡💛",
    "green": "🟩🟢💚",
    "orange": "🟧🟠🧡",
    "blue": "🟦🔵💙",
    "other": "🟥🟪🟫",
}
COLOUR_OF = {shape: colour for colour, shapes in _SHAPES.items() for shape in shapes}
TILE_OF = {
    **dict.fromkeys(["gray", "b", "x"], "B"),
    **dict.fromkeys(["yellow", "blue", "y"], "Y"),
    **dict.fromkeys(["green", "orange", "g"], "G"),
}
SQUARE = f"[{''.join(COLOUR_OF)}]"

_NAMED = {
    **{colour: shapes[0] for colour, shapes in _SHAPES.items()},
    **dict.fromkeys(["black", "white", "grey"], GRAY),
    **dict.fromkeys(["red", "purple", "brown"], "🟥"),
}
_SHORTCODE = re.compile(
    rf":(?:large\\?_)?({'|'.join(_NAMED)})(?:\\?_(?:large|medium|small))*\\?_(?:square|circle):"
)
_LETTER_TILE = re.compile(r"<?:([a-z])_?(gr[ae]y|yellow|green):(?:\d{1,20}>)?")
_LETTER_ROW = re.compile(rf"(?:{_LETTER_TILE.pattern} ?){{{LENGTH}}}")

_PLACE = r"[1-5](?:st|nd|rd|th)"
_SPOKEN_ROW = re.compile(
    rf"\bline [1-6]: ?((?:{_PLACE}|won|nothing|none|no |all )(?:(?!line \d)[^.!\n]){{0,160}})[.!]?",
    re.IGNORECASE,
)
_SPOKEN_PART = re.compile(rf"{_PLACE}|\ball\b|perfect|wrong|misplaced")


def draw(pattern: str) -> str:
    return "".join(SQUARE_OF.get(tile, "❔") for tile in pattern)


def pattern_of(tiles: str) -> str:
    """Squares of any theme, or the letters G, Y, B and X, as a pattern; empty for anything else.

    >>> pattern_of("⬜🟦⬜⬜🟧"), pattern_of("xyxxg"), pattern_of("🟧🟩")
    ('BYBBG', 'BYBBG', '')
    """
    names = [COLOUR_OF.get(tile, tile.lower()) for tile in tiles.replace(" ", "")]
    known = set(names) <= TILE_OF.keys() and not {"orange", "green"} <= set(names)
    return "".join(TILE_OF[name] for name in names) if known else ""


def has_letter_tiles(text: str) -> bool:
    """Whether this is the status message of Discord's app, which also names the answer."""
    return bool(_LETTER_ROW.search(text))


def restore_squares(text: str) -> str:
    """Turns emoji codes, Discord's letter tiles and a screen reader's prose back into squares."""
    if ":" not in text:
        return text
    text = _SHORTCODE.sub(lambda code: _NAMED[code[1]], text)
    return _SPOKEN_ROW.sub(_spoken_row, _LETTER_ROW.sub(_letter_row, text))


def _letter_row(row: re.Match[str]) -> str:
    tiles = _LETTER_TILE.findall(row[0])
    squares = "".join(_NAMED[colour] for _, colour in tiles)
    return f"\n{squares} ||{''.join(letter for letter, _ in tiles)}||"


def _spoken_row(row: re.Match[str]) -> str:
    """'1st and 2nd perfect, but 4th in the wrong place'."""
    sentence = row[1].lower()
    if sentence.startswith("won"):
        return "\n" + GREEN * LENGTH
    parts: list[str] = _SPOKEN_PART.findall(sentence)
    if parts == ["all", "wrong"] and not re.search("place|order|spot|position", sentence):
        parts = []
    elif not parts and not sentence.startswith("no"):
        return row[0]
    squares, slots = [GRAY] * LENGTH, list[int]()
    for part in parts:
        if part == "all":
            slots += range(LENGTH)
        elif part[0].isdigit():
            slots.append(int(part[0]) - 1)
        else:
            while slots:
                squares[slots.pop()] = GREEN if part == "perfect" else YELLOW
    return row[0] if slots else "\n" + "".join(squares)
