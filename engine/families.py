"""Families: words that are alike but for one or two places."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from operator import itemgetter

from .clues import UNKNOWN
from .position import Position
from .rules import LENGTH

_LEAST = {1: 3, 2: 4}  # the words that make a family, by the number of places in which they differ


@dataclass(frozen=True)
class Family:
    template: str  # the shared letters, and _ where the words differ
    words: tuple[str, ...]


@lru_cache(maxsize=4)  # a turn asks several times, and a large pool takes 0.2 s
def families(position: Position, places: int) -> list[Family]:
    """Every family of candidates that differ in exactly `places` places, largest first."""
    words = position.pool.words(position.candidates)
    gaps = combinations(range(LENGTH), places)
    found = [family for slots in gaps for family in _differing_in(slots, words)]
    return sorted(found, key=lambda family: (-len(family.words), family.template))


def _differing_in(slots: tuple[int, ...], words: list[str]) -> Iterator[Family]:
    shared = itemgetter(*(slot for slot in range(LENGTH) if slot not in slots))
    alike: dict[object, list[str]] = defaultdict(list)
    for word in words:
        alike[shared(word)].append(word)
    for kin in alike.values():
        if len(kin) >= _LEAST[len(slots)] and all(len({w[i] for w in kin}) > 1 for i in slots):
            template = (UNKNOWN if slot in slots else letter for slot, letter in enumerate(kin[0]))
            yield Family("".join(template), tuple(kin))
