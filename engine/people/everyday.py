"""How common each word is, which words most players know, and which a coach does not say."""

from functools import cache, lru_cache

import numpy as np

from ... import wordlists
from ..arrays import Floats, Mask
from ..lexicon import Pool


@lru_cache(maxsize=4)
def zipf(pool: Pool) -> Floats:
    """For each guess, the log of its uses in a billion words of English: 3 is one in a million.

    It is 0 for a name, for a word that no dictionary has, and throughout the user's own lists.
    """
    return np.zeros(len(pool.guesses)) if pool.own else _looked_up(pool.guesses)[0]


@lru_cache(maxsize=4)
def everyday(pool: Pool) -> Mask:
    """Which guesses are everyday words, none of them offensive.

    In the user's own lists, the likely answers are.
    """
    return pool.weights > 0 if pool.own else _looked_up(pool.guesses)[1]


def is_everyday(pool: Pool, word: str) -> bool:
    return word in pool and bool(everyday(pool)[pool.index[word]])


@lru_cache(maxsize=4)
def offensive(pool: Pool) -> Mask:
    """Which guesses are slurs or obscenities. An answer on the user's own list never is."""
    listed = _looked_up(pool.guesses)[2]
    return listed & (pool.weights == 0) if pool.own else listed


def is_offensive(pool: Pool, word: str) -> bool:
    return word in _offensive() and not (pool.own and pool.weight(word))


@lru_cache(maxsize=4)
def _looked_up(words: tuple[str, ...]) -> tuple[Floats, Mask, Mask]:
    (frequencies, common), listed = _table(), _offensive()
    found = np.array([frequencies.get(word, 0.0) for word in words])
    barred = np.array([word in listed for word in words])
    marked = np.array([word in common for word in words]) & ~barred
    found.flags.writeable = marked.flags.writeable = barred.flags.writeable = False
    return found, marked, barred


@cache
def _offensive() -> frozenset[str]:
    return frozenset(wordlists.load("offensive"))


@cache
def _table() -> tuple[dict[str, float], set[str]]:
    cells = wordlists.load("frequencies")
    words, numbers, marks = cells[::3], cells[1::3], cells[2::3]
    common = {word for word, mark in zip(words, marks, strict=True) if mark == "+"}
    return dict(zip(words, map(float, numbers), strict=True)), common
