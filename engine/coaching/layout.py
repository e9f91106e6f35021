"""What a player works out on paper. It follows from the tiles alone, so it spoils nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, permutations, product

from ..clues import UNKNOWN, Clues
from ..facts import Fact
from ..position import Position
from ..rules import LENGTH, vowels_in

_SPELLINGS_A_SHAPE = 60
_MOST_SHAPES = 8  # beyond this, each letter's places are easier to read than a list


def shapes(clues: Clues) -> list[str]:
    """Every way to place the yellows among the greens.

    >>> from ..rules import Row
    >>> shapes(Clues.of([Row("voter", "BGBYY")]))
    ['_o_re', '_oer_', '_or_e', 'eo_r_', 'eor__', 'ro__e', 'roe__']
    """
    yellows = _yellows(clues)
    free = [slot for slot, green in enumerate(clues.greens) if green == UNKNOWN]
    placings = (
        dict(zip(slots, yellows, strict=True)) for slots in permutations(free, len(yellows))
    )
    return sorted(
        {
            "".join(placed.get(slot, green) for slot, green in enumerate(clues.greens))
            for placed in placings
            if clues.banned.isdisjoint(placed.items())
        }
    )


def some_spellings(clues: Clues, alphabet: str, near: str) -> set[str]:
    """Strings that fit the tiles, word or not. There can be millions, so these are only the first
    of each shape and those one letter away from `near`. With a single gap, that is all of them.
    """
    possible = [clues.possible(slot, alphabet) for slot in range(LENGTH)]
    found = {near[:at] + new + near[at + 1 :] for at in range(LENGTH) for new in possible[at]}
    for shape in shapes(clues):
        slots = [possible[at] if letter == UNKNOWN else letter for at, letter in enumerate(shape)]
        found.update(map("".join, islice(product(*slots), _SPELLINGS_A_SHAPE)))
    return {*filter(clues.allows_counts, found)}


def missing(clues: Clues, word: str) -> str:
    """The letters of `word` that no tile has shown, a second copy included."""
    for letter, copies in clues.least.items():
        word = word.replace(letter, "", copies)
    return word


def gaps(clues: Clues) -> int:
    """How many letters are still to find, yellows being found."""
    return LENGTH - sum(clues.least.values())


def gap_letters(position: Position) -> list[str]:
    """The letters that could fill a gap: those not tried, and those that may come again."""
    clues = position.clues
    return sorted({*position.pool.alphabet} - clues.tried | {*_may_repeat(clues)})


def _may_repeat(clues: Clues) -> list[str]:
    free = [slot for slot, green in enumerate(clues.greens) if green == UNKNOWN]
    return [
        letter
        for letter, copies in sorted(clues.least.items())
        if copies < clues.most.get(letter, LENGTH)
        and sum((slot, letter) not in clues.banned for slot in free) > clues.unplaced(letter)
    ]


def _yellows(clues: Clues) -> str:
    return "".join(letter * clues.unplaced(letter) for letter in sorted(clues.least))


@dataclass(frozen=True)
class LaidOut:
    shapes: list[str]  # none once every letter is known, since they would spell the answer
    unused: str  # the letters not yet tried
    told: list[Fact]


def layout(
    position: Position, placed: tuple[int, str] | None = None, brief: bool = False
) -> LaidOut:
    """`placed` is a slot and the yellow letter that a hint has put there, which narrows what is
    told but not the `shapes`. A `brief` layout only names the yellows that have many places.
    """
    clues, (slot, letter) = position.clues, placed or (0, "")
    listed = shapes(clues) if gaps(clues) and clues.least else []
    if placed:
        clues = replace(clues, greens=clues.greens[:slot] + letter + clues.greens[slot + 1 :])
    found, last = shapes(clues), position.rows[-1].word if position.rows else _yellows(clues)
    unused = "".join(letter for letter in position.pool.alphabet if letter not in clues.tried)
    told = [*_arrangement(clues, found, letter, brief)]
    spelled = (len(found) == 1 and gaps(clues)) or any(f.code == "layout_to_place" for f in told)
    told += [] if brief and spelled else _easily_overlooked(clues, last)
    return LaidOut(listed, unused, [*told, *_for_gaps(clues, unused)])


def _arrangement(clues: Clues, found: list[str], hinted: str, brief: bool) -> Iterator[Fact]:
    listed = gaps(clues) and len(found) <= _MOST_SHAPES
    if not gaps(clues):
        yield Fact("layout_all_letters", orders=len(found), hinted=hinted)
    elif listed and clues.least:
        yield Fact("layout_shapes", shapes=found, hinted=hinted)
    elif clues.greens.strip(UNKNOWN) and not hinted:
        yield Fact("layout_greens", greens=clues.greens)
    if len(found) == 1 or (listed and brief):
        return
    loose = list[str]()
    for letter in dict.fromkeys(_yellows(clues)):
        slots = {slot for shape in found for slot, each in enumerate(shape) if each == letter}
        places = [
            Fact("place", place=slot + 1) for slot in sorted(slots) if clues.greens[slot] == UNKNOWN
        ]
        again = letter in clues.greens
        if len(places) == 1:
            yield Fact("layout_one_place", letter=letter, again=again, place=places[0])
        elif brief and len(places) > 2:
            loose += letter * clues.unplaced(letter)
        elif not listed:
            yield Fact("layout_places", letter=letter, again=again, places=places)
    if loose:
        yield Fact("layout_to_place", letters=loose)


def _easily_overlooked(clues: Clues, last: str) -> Iterator[Fact]:
    for letter in dict.fromkeys(_yellows(clues)):
        if clues.least[letter] > 1:
            exactly = letter in clues.most
            yield Fact("layout_copies", letter=letter, copies=clues.least[letter], exactly=exactly)
    if left_out := sorted(set(_yellows(clues)) - set(last)):
        yield Fact("layout_left_out", letters=left_out)


def _for_gaps(clues: Clues, unused: str) -> Iterator[Fact]:
    if not gaps(clues):
        return
    yield Fact("layout_unused", letters=list(unused))
    if again := _may_repeat(clues):
        yield Fact("layout_may_repeat", letters=again)
    if not vowels_in("".join(clues.least)) and len(vowels_in(unused)) < 3:
        vowels = [letter for letter in unused if vowels_in(letter) or letter == "y"]
        yield Fact("layout_vowels", vowels=vowels)
