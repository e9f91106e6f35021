"""What a first hint can say of the letters of a word, without naming one that is still to find."""

from collections.abc import Callable, Iterator

from ..clues import UNKNOWN
from ..facts import Fact
from ..position import Position
from ..rules import vowels_in
from .good_words import unranked
from .layout import gap_letters, gaps, missing, shapes

SpellingTest = Callable[[str], bool]  # whether something is true of a spelling
Nudge = tuple[Fact, SpellingTest]

_SHORTLIST = 8  # letters at most; a longer list is no help


def nudges(position: Position, word: str) -> Iterator[Nudge]:
    """The nudges that are true of `word`, starting with what stuck players most often miss."""
    clues, several = position.clues, gaps(position.clues) > 1

    def reuses(spelling: str) -> bool:
        return not clues.least.keys().isdisjoint(missing(clues, spelling))

    def doubles(spelling: str) -> bool:
        return len(set(missing(clues, spelling))) < gaps(clues)

    def vowels(spelling: str) -> int:
        return len(vowels_in(missing(clues, spelling)))

    if reuses(word):
        yield Fact("nudge_reuses"), reuses
    elif doubles(word):
        yield Fact("nudge_double"), doubles
    yield from _placed(position, word)
    yield from _shortlist(position, word)
    if several:
        own, y_untried = vowels(word), "y" not in clues.tried
        told = Fact("nudge_vowels", vowels=own, y_untried=y_untried)
        yield told, lambda spelling: vowels(spelling) == own
    if several and not (reuses(word) or doubles(word)):
        yield Fact("nudge_no_repeat"), lambda spelling: not (reuses(spelling) or doubles(spelling))


def has(shape: str) -> SpellingTest:
    """
    >>> has("_o_er")("power"), has("__w")("poker")
    (True, False)
    """
    return lambda spelling: all(a in (UNKNOWN, b) for a, b in zip(shape, spelling, strict=False))


def _placed(position: Position, word: str) -> Iterator[Nudge]:
    """Where the first yellow in doubt goes, if there are more shapes than are quickly tried."""
    found = shapes(position.clues)
    own = next(shape for shape in found if has(shape)(word))
    for place, letter in enumerate(own if len(found) > 2 else "", 1):
        if letter != UNKNOWN and any(shape[place - 1] != letter for shape in found):
            yield Fact("nudge_place", letter=letter, place=place), has(letter.rjust(place, UNKNOWN))
            return


def _shortlist(position: Position, word: str) -> Iterator[Nudge]:
    """The missing letters of `word` and of the likeliest others, among as many decoys or more."""
    clues, possible, real = position.clues, gap_letters(position), set[str]()
    for each in (word, *position.words):
        if 2 * len(more := real | set(missing(clues, each))) <= _SHORTLIST:
            real = more
    size = max(2 * len(real), min(_SHORTLIST - 2, len(possible) // 2))
    needed = position.words if gaps(clues) == 1 else [word]  # one gap is quickly tried in full
    covered = all(real.issuperset(missing(clues, each)) for each in needed)
    if covered and gaps(clues) and 4 * size <= 3 * len(possible):
        decoys = [letter for letter in unranked(position, possible) if letter not in real]
        listed = sorted([*real, *decoys][:size])
        told = Fact("nudge_among", gaps=gaps(clues), letters=listed)
        yield told, lambda spelling: set(missing(clues, spelling)) <= set(listed)
