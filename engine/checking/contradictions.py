"""Why no word could give some colours, told from the tiles alone so that nothing is spoiled."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from ..clues import UNKNOWN, Clues
from ..facts import Fact
from ..rules import LENGTH, Row


def within_row(row: Row) -> Fact | None:
    """Why no answer at all gives this row its colours; None if one could."""
    tiles = list(zip(row.word, row.pattern, strict=True))
    for slot, (letter, colour) in enumerate(tiles):
        if colour == "Y" and (letter, "B") in tiles[:slot]:
            return Fact("gray_before_yellow", letter=letter)
    return within_clues(Clues.of([row]))


def within_clues(clues: Clues) -> Fact | None:
    """Why no five letters, word or not, fit `clues`; None if some do."""
    for slot, letter in enumerate(clues.greens):
        if (slot, letter) in clues.banned:
            return Fact("green_and_ruled_out", letter=letter, place=slot + 1)
    if (shown := sum(clues.least.values())) > LENGTH:
        return Fact("too_many_letters", count=shown)
    loose = [letter for letter in sorted(clues.least) for _ in range(clues.unplaced(letter))]
    free = [slot for slot, letter in enumerate(clues.greens) if letter == UNKNOWN]
    for slots in permutations(free, len(loose)):
        if clues.banned.isdisjoint(zip(slots, loose, strict=True)):
            return None
    stuck = [letter for letter in loose if all((slot, letter) in clues.banned for slot in free)]
    return Fact("no_place_for_yellow", letters=[*dict.fromkeys(stuck or loose)])


def with_earlier(row: Row, earlier: Sequence[Clues]) -> Fact | None:
    """How `row` goes against `earlier`: the summary's clues, and then each row's before it."""
    own = Clues.of([row])
    clashes = (
        clash
        for n, other in enumerate(earlier)
        for clash in _clashes(own, other, Fact("row_or_summary", row=n))
    )
    return next(clashes, None)


def _clashes(own: Clues, other: Clues, name: Fact) -> Iterator[Fact]:
    for letter in sorted(own.tried):
        if own.least.get(letter, 0) > other.most.get(letter, LENGTH):
            here, there = _shows(own, letter), _allows(other, letter)
            yield Fact("counts_clash", here=here, other=name, there=there)
        if own.most.get(letter, LENGTH) < other.least.get(letter, 0):
            here, there = _allows(own, letter), _shows(other, letter)
            yield Fact("counts_clash", here=here, other=name, there=there)
    for slot, (here, there) in enumerate(zip(own.greens, other.greens, strict=True)):
        if UNKNOWN not in (here, there) and here != there:
            yield Fact("greens_clash", letter=here, place=slot + 1, other=name, there=there)
        if (slot, here) in other.banned:
            yield Fact("green_only_here", letter=here, place=slot + 1, other=name)
        if (slot, there) in own.banned:
            yield Fact("green_only_there", letter=there, place=slot + 1, other=name)


def _shows(clues: Clues, letter: str) -> Fact:
    return Fact("shows_copies", letter=letter, copies=clues.least[letter])


def _allows(clues: Clues, letter: str) -> Fact:
    return Fact("allows_copies", letter=letter, copies=clues.most[letter])
