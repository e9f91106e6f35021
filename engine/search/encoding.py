"""A position and a goal, in the kernels' terms."""

import hashlib
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from ..errors import LimitError
from ..lexicon import Pool
from ..position import Position
from ..rules import LENGTH
from .kernels.interface import HARD, NEVER, NORMAL, STRICT, Array, Start, Words
from .runner import Terms

Order = Literal["fewest", "safest"]  # whether guesses or losses are counted first

_MODES = {"normal": NORMAL, "hard": HARD, "strict": STRICT}
_LEAST_SCALE = 1 << 24  # one scale for all ordinary pools, so that searches share the table
_pools: WeakKeyDictionary[Pool, tuple[Words, bytes]] = WeakKeyDictionary()


def digest(*parts: bytes | str) -> bytes:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        hashed.update(len(data).to_bytes(8) + data)
    return hashed.digest()[:16]


def words_of(pool: Pool) -> Words:
    return _encoded(pool)[0]


def fingerprint(pool: Pool) -> bytes:
    """The same for pools with the same words and weights."""
    return _encoded(pool)[1]


def _encoded(pool: Pool) -> tuple[Words, bytes]:
    if pool not in _pools:
        letters, size = pool.letters.astype(np.uint16), len(pool.alphabet)
        here = [slot * size + letters[slot] for slot in range(LENGTH)]
        earlier = [(letters[:i] == letters[i]).sum(0, dtype=np.uint16) for i in range(LENGTH)]
        copies = [(LENGTH + earlier[slot]) * size + letters[slot] for slot in range(LENGTH)]
        questions = np.stack(here + copies, axis=1).astype(np.uint16, order="C")
        weights = np.maximum(pool.weights, 1).astype(np.int64)
        words = Words(pool.letters.T.copy(), questions, weights, 2 * LENGTH * size)
        _pools[pool] = words, digest(pool.lists_hash, pool.weights.tobytes())
    return _pools[pool]


def terms_of(position: Position, order: Order, rows: int) -> Terms:
    """Whichever of guesses and losses comes first is scaled past any total of the other."""
    weight, pool = position.weight, position.pool
    most_guesses = weight * (rows + 1)
    scale = max(_LEAST_SCALE, 1 + (weight if order == "fewest" else most_guesses))
    unit, penalty = (scale, 1) if order == "fewest" else (1, scale)
    if unit * most_guesses + penalty * weight >= NEVER:
        raise LimitError("weights_too_large", weight=weight)
    salt = digest(fingerprint(pool), position.mode, order, str(scale))
    mode, words = _MODES[position.mode], len(pool.guesses)
    return Terms(mode, unit, penalty, int.from_bytes(salt[:8]), words, rows)


def start_of(position: Position, rows: int) -> Start:
    pool, clues = position.pool, position.clues
    letters = len(pool.alphabet)
    binding = np.zeros(2 * LENGTH * letters, np.uint8)
    if position.mode == "strict":
        return Start(rows, binding, int.from_bytes(digest(position.fits.tobytes())[:8]))
    if position.mode == "hard":
        for slot, letter in enumerate(clues.greens):
            if letter in pool.alphabet:
                binding[slot * letters + pool.code(letter)] = 1
        for letter, copies in clues.least.items():
            binding[LENGTH * letters + pool.code(letter) :: letters][:copies] = 1
    return Start(rows, binding, 0)


def candidates_of(position: Position) -> Array:
    """Heaviest first."""
    return position.candidates[np.argsort(-position.weights, kind="stable")].astype(np.uint32)
