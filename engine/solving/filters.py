"""Filters on guesses. They keep the order, so they serve before a strategy or on its ranking."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Ints, Mask
from ..errors import UnreadableError
from ..lexicon import Pool
from ..people.everyday import everyday
from ..position import Position
from ..rules import LENGTH, vowels_in


class Filter(NamedTuple):
    name: str
    letters: str = ""

    def __str__(self) -> str:
        return f"{self.name}={self.letters}" if self.letters else self.name


def _any_of(pool: Pool, letters: Iterable[str]) -> Mask:
    return np.asarray(np.isin(pool.letters, [pool.code(letter) for letter in letters]).any(0))


def _new_vowels(position: Position) -> Mask:
    return _any_of(position.pool, set(vowels_in(position.pool.alphabet)) - position.clues.tried)


def _contains(pool: Pool, letters: str) -> Mask:
    return np.all([pool.copies(letter) >= n for letter, n in Counter(letters).items()], axis=0)


def _tiles(pool: Pool, letters: str) -> Mask:
    stock = np.array([letters.count(letter) for letter in pool.alphabet])
    return np.asarray((pool.counts <= stock[:, None]).all(0))


_PLAIN: dict[str, Callable[[Position], Mask]] = {
    "new_letters": lambda position: ~_any_of(position.pool, position.clues.tried),
    "new_vowels": _new_vowels,
    "no_new_vowels": lambda position: ~_new_vowels(position),
    "likely": lambda position: position.pool.weights > 0,
    "everyday": lambda position: everyday(position.pool),
    "fits": lambda position: np.isin(np.arange(len(position.pool.guesses)), position.fits),
}
_LETTERED: dict[str, Callable[[Pool, str], Mask]] = {
    "contains": _contains,
    "without": lambda pool, letters: ~_any_of(pool, letters),
    "tiles": _tiles,
    "keys": lambda pool, letters: ~_any_of(pool, set(pool.alphabet) - set(letters)),
}


def parse_filters(text: str) -> tuple[Filter, ...]:
    """Read spaced filters, such as `likely contains=ee`."""
    tidy = re.sub(r"\s*=\s*", "=", unicodedata.normalize("NFC", text[:1000]).lower())
    found: list[Filter] = []
    for item in re.findall(r"[^\s,]+", tidy):
        name, _, letters = item.partition("=")
        if not (name in _LETTERED and letters.isalpha()) and item not in _PLAIN:
            known = [*_PLAIN, *(f"{name}=LETTERS" for name in _LETTERED)]
            raise UnreadableError("filter_unknown", text=item[:30], known=known)
        found.append(Filter(name, letters))
    return tuple(dict.fromkeys(found))


def apply_filters(
    filters: Iterable[Filter], position: Position, guesses: Ints
) -> tuple[Ints, list[Filter]]:
    """The guesses that pass, and the filters left unused because no guess would have passed."""
    unused: list[Filter] = []
    for each in filters:
        if each.name in _PLAIN:
            mask = _PLAIN[each.name](position)
        else:
            mask = _LETTERED[each.name](position.pool, each.letters)
        if mask[guesses].any():
            guesses = guesses[mask[guesses]]
        else:
            unused.append(each)
    return guesses, unused


def playable(
    filters: Sequence[Filter], position: Position, guesses: Ints
) -> tuple[Ints, list[Filter]]:
    """`apply_filters` for a move: filters give way to the last word and to the last row, and
    are left unused rather than waste a row on a word that tells nothing.
    """
    pool, candidates = position.pool, position.candidates
    if filters and (len(candidates) == 1 or position.rows_left == 1):
        return apply_filters(filters, position, np.array([pool.index[position.words[0]]]))
    passed, unused = apply_filters(filters, position, guesses)
    if not filters or any(np.ptp(pool.score(word, candidates)) for word in pool.words(passed)):
        return passed, unused
    return guesses, list(filters)


def matching(pool: Pool, template: str) -> Mask:
    """The guesses that match five letters and blanks, such as `_a__e`."""
    slots = unicodedata.normalize("NFC", "".join(template.split())).lower()
    if len(slots) != LENGTH or not all(slot.isalpha() or slot in "_.?*-" for slot in slots):
        raise UnreadableError("template_malformed", text=template[:20])
    mask = np.ones(len(pool.guesses), bool)
    for slot, letter in enumerate(slots):
        if letter.isalpha():
            mask &= pool.letters[slot] == pool.code(letter)
    return mask
