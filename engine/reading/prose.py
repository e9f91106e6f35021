"""Colours told letter by letter after their word: 'CRANE, R yellow and E green'."""

import re
from itertools import groupby

from ..rules import LENGTH, ORDINALS
from .cleaning import LETTER, fold
from .legend import Symbols
from .vocabulary import COLOUR_NAME, colour_named

_PLACES = {
    **{name: slot for slot, name in enumerate(ORDINALS)},
    **{name: slot for slot, name in enumerate(("1st", "2nd", "3rd", "4th", "5th"))},
    "middle": 2,
    "last": 4,
}
_REST = "rest"
_FILLER = (
    r"i (?:got|have|had|get)|and|the|an|is|are|was|were|in|it|its|with|got|gave|gives|me|only"
    r"|just|both|but|letters?|tiles?|ones?|came|back|up|turned|went|as|of|them|showed|has|had"
)
_PLACE = f"(?a:{'|'.join(_PLACES)})"
_PART = re.compile(
    rf"[\s.,:;=()/&+>→*\"'’-]{{0,8}}(?:(?P<colour>{COLOUR_NAME})s?"
    r"|(?P<rest>(?:all )?(?:the )?(?:rest|others?|remaining)|everything(?: else)?|all(?: five)?)"
    r"|(?P<nothing>nothing(?: else)?|no (?:hits|matches|luck))"
    rf"|(?P<place>(?:{_PLACE})(?: (?!a ){LETTER}\b)?)"
    rf"|{_FILLER}|(?P<letter>{LETTER})(?:['’]?s)??)\b",
    re.I,
)
_MOST_PARTS = 40


def described(word: str, text: str, start: int) -> tuple[Symbols, int] | None:
    """The colours that `text` gives `word` from `start`, and where it stops doing so.

    Letters that go unmentioned are gray. No symbols come back where the telling is unclear.
    """
    parts: list[tuple[str, str, int]] = []
    while len(parts) < _MOST_PARTS and (match := _PART.match(text, start)):
        start = match.end()
        if match["nothing"]:
            parts += [("rest", _REST, start), ("colour", "gray", start)]
        elif match.lastgroup:
            parts.append((match.lastgroup, match[match.lastgroup], start))
    while parts and parts[-1][1].lower() in ("a", "i", *_PLACES) and parts[0][0] != "colour":
        parts.pop()  # the next sentence has begun
    kinds = [kind for kind, _, _ in parts]
    if "colour" not in kinds or set(kinds) == {"colour"} or kinds.count("colour") > LENGTH:
        return None
    told = [(kind, value) for kind, value, _ in parts]
    without_articles = [
        part for part, after in zip(told, [*kinds[1:], ""], strict=True)
        if (part[1], after) != ("a", "colour")
    ]  # fmt: skip
    return _colours(word, told) or _colours(word, without_articles), parts[-1][2]


def _colours(word: str, parts: list[tuple[str, str]]) -> Symbols:
    rest = "gray"
    for at, (kind, _) in enumerate(parts[:-1]):
        if kind == "rest" and parts[at + 1][0] == "colour":
            rest, parts = colour_named(parts[at + 1][1]), parts[:at] + parts[at + 2 :]
            break
    runs = [list(run) for _, run in groupby(parts, lambda part: part[0] == "colour")]
    if len(runs) % 2:
        return ()
    named: list[tuple[str, str]] = []
    for pair in zip(runs[::2], runs[1::2], strict=True):
        colours, tiles = pair if pair[0][0][0] == "colour" else reversed(pair)
        if len(colours) > 1:
            return ()
        named += [(fold(tile), colour_named(colours[0][1])) for _, tile in tiles]
    if "".join(tile for tile, _ in named) == word:
        return tuple(colour for _, colour in named)
    slots = {_slot(word, tile): colour for tile, colour in named}
    if None in slots or len(slots) < len(named):
        return ()
    return tuple(slots.get(slot, rest) for slot in range(LENGTH))


def _slot(word: str, tile: str) -> int | None:
    """The place meant by 'r', 'third' or 'second e'; None if there is none, or a choice."""
    place, _, letter = tile.rpartition(" ")
    if letter in _PLACES:
        return _PLACES[letter]
    slots = [slot for slot in range(LENGTH) if word[slot] == letter]
    if place == "last" and slots:
        return slots[-1]
    if place:
        return slots[_PLACES[place]] if _PLACES[place] < len(slots) else None
    return slots[0] if len(slots) == 1 else None
