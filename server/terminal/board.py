"""Drawing the board. Brackets tell a tile's colour too, so colour is never the only signal."""

from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text

from ...engine.rules import LENGTH, ROWS, Row

UNTRIED = " "  # the colour of a tile or a key that has none yet

_FRAMES = {"G": "[{}]", "Y": "({})", "B": " {} ", UNTRIED: " {} "}
_STYLES = {
    "G": "bold color(16) on color(71)",
    "Y": "bold color(16) on color(220)",
    "B": "bold color(231) on color(240)",
    UNTRIED: "bold",
}
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_IN_ROW = 13
_TILE = 4  # columns, with the gap


@dataclass(frozen=True)
class Display:
    title: str
    rows: tuple[Row, ...] = ()
    notes: tuple[tuple[str, ...], ...] = ()  # for each row, up to two lines that stand beside it
    alphabet: str = ""  # of the keyboard; none is drawn without one
    menu: tuple[str, ...] = ()  # words to play by their number
    message: str = ""


def heading(board: Display) -> Text:
    parts = [(_FRAMES["G"].format("green"), _STYLES["G"]), " "]
    parts += [(_FRAMES["Y"].format("yellow"), _STYLES["Y"]), " ", (" gray ", _STYLES["B"])]
    return Text.assemble((board.title, "bold"), "   ", *parts)


def _tile(letter: str, colour: str) -> Text:
    capital = letter.upper() if len(letter.upper()) == 1 else letter  # ß would become SS
    return Text(_FRAMES[colour].format(capital), _STYLES[colour])


def tiles(row: Row) -> Text:
    return Text(" ").join(map(_tile, row.word, row.pattern))


def played_row(board: Display, index: int) -> list[Text]:
    """Two lines: the tiles and the gap below them, each with its note."""
    left = [tiles(board.rows[index]), Text(" " * (_TILE * LENGTH - 1))]
    notes = board.notes[index] if index < len(board.notes) else ()
    return [
        Text.assemble(line, "   ", note) if note else line
        for line, note in zip_longest(left, notes)
    ]


def keyboard(board: Display) -> list[Text]:
    """Each key has the best colour that its letter has had. A gray one is left as a dot."""
    seen = [tile for row in board.rows for tile in zip(row.word, row.pattern, strict=True)]
    colours = dict(sorted(seen, key=lambda tile: "BYG".index(tile[1])))

    def key(letter: str) -> Text:
        colour = colours.get(letter, UNTRIED)
        return Text(" . ", "dim") if colour == "B" else _tile(letter, colour)

    return [
        Text(" " * min(indent, 2)) + Text().join(map(key, keys))
        for indent, keys in enumerate(_layout(board.alphabet))
    ]


def _layout(alphabet: str) -> list[str]:
    """QWERTY where the alphabet is Latin, and then its other letters."""
    rows = [*_QWERTY] if set(alphabet) & set("".join(_QWERTY)) else []
    others = "".join(letter for letter in alphabet if letter not in "".join(rows))
    return rows + [others[at : at + _KEYS_IN_ROW] for at in range(0, len(others), _KEYS_IN_ROW)]


def menu(board: Display) -> list[Text]:
    choices = [f"{number} {word.upper()}" for number, word in enumerate(board.menu, 1)]
    return [Text(f"Quick play:  {'   '.join(choices)}")] if choices else []


def whole(board: Display, draft: Row | None = None, cursor: int | None = None) -> list[Text]:
    """The heading, all six rows and the keyboard. `draft` is the row being worked on."""
    lines = [heading(board), Text()]
    for index in range(len(board.rows)):
        lines += played_row(board, index)
    if draft:
        lines += [tiles(draft), Text("" if cursor is None else " " * (_TILE * cursor) + " ^")]
    for _ in range(ROWS - len(board.rows) - bool(draft)):
        lines += [Text(" ".join([" . "] * LENGTH), "dim"), Text()]
    return lines + keyboard(board) + menu(board)
