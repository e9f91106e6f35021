"""The table of positions already searched: fixed in size, and shared by threads without locks.

An entry is four 64-bit words: a label, a checksum, a bound and a cost. The label is half of the
128-bit key, with the position's size and the effort spent on it in place of the low 16 bits,
which the bucket's number repeats. The checksum is the other half, mixed with the other three words,
so an entry that two threads wrote at once matches no key.
"""

import numpy as np

from .interface import NEVER, Key, Work
from .model import mix, signed
from .native import prefetch, small, view

UNSEEN, SCANNED = 0, 1  # efforts; a finished search of width w is SCANNED + w
_BYTE = 255


@small
def _address(work: Work, key: tuple[Key, Key]) -> int:
    return work.table + 64 * (signed(key[0]) & (work.buckets - 1))


@small
def _checksum(key: tuple[Key, Key], label: int, bound: int, cost: int) -> Key:
    return signed(key[1] ^ mix(mix(np.uint64(label ^ bound)) + np.uint64(cost)))


@small
def _labels(label: int, key: tuple[Key, Key]) -> bool:
    return label >> 16 == signed(key[0]) >> 16


@small
def expect(work: Work, key: tuple[Key, Key]) -> None:
    """Start fetching what `recall` will read."""
    prefetch(view(_address(work, key), (64,), np.uint8), 0)


@small
def recall(work: Work, key: tuple[Key, Key]) -> tuple[int, int, int]:
    """The bound, cost and effort known for a position."""
    bucket = view(_address(work, key), (2, 4), np.int64)
    for i in range(2):
        label, checksum, bound, cost = bucket[i, 0], bucket[i, 1], bucket[i, 2], bucket[i, 3]
        if _labels(label, key) and checksum == _checksum(key, label, bound, cost):
            return bound, cost, label & _BYTE
    return 0, NEVER, UNSEEN


@small
def remember(
    work: Work, key: tuple[Key, Key], size: int, bound: int, cost: int, effort: int
) -> None:
    """A bucket's first entry favours large positions, and its second recent ones."""
    bucket = view(_address(work, key), (2, 4), np.int64)
    size = min(size, _BYTE)
    i = 1
    if not _labels(bucket[1, 0], key) and size >= (bucket[0, 0] >> 8) & _BYTE:
        i = 0
        if not _labels(bucket[0, 0], key):
            for field in range(4):
                bucket[1, field] = bucket[0, field]
    label = signed(key[0]) >> 16 << 16 | size << 8 | min(effort, _BYTE)
    bucket[i, 0], bucket[i, 1] = label, _checksum(key, label, bound, cost)
    bucket[i, 2], bucket[i, 3] = bound, cost
