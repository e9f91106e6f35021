"""What makes an answer hard for people.

The simulated crowd says how hard, and a regression says why. For the user's own lists there is no
crowd, and the regression says both. scripts/fit/hard_words.py fits its coefficients.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from ... import wordlists
from ..arrays import Bytes, Floats, Ints
from ..clues import UNKNOWN
from ..facts import Fact
from ..lexicon import Pool
from ..rules import LENGTH
from .crowd import extra_guesses

Hardship = Literal["repeated_letters", "rare_pairs", "rare_places", "unfamiliar", "family"]

# Extra guesses for each unit of a feature, fitted to 5,007 games with each player's own mean
# taken out. docs/lab.md says how well they do.
COEFFICIENTS: dict[Hardship, float] = {
    "repeated_letters": 0.36,
    "rare_pairs": 0.29,
    "rare_places": 0.09,
    "unfamiliar": 0.27,
    "family": 0.14,
}
NOTABLE = 0.15  # guesses; about the hardest third of the answers


class Difficulty(NamedTuple):
    word: str
    extra: float  # guesses beyond those for the average answer
    parts: dict[Hardship, float]  # what the causes would add; they need not sum to `extra`
    rarest_pair: str
    rarest_place: int  # from 0
    family: tuple[str, int]  # its template, and how many likely answers other than this fit it

    @property
    def causes(self) -> list[Hardship]:
        """Those that matter, greatest first."""
        ranked = sorted(self.parts, key=lambda cause: -self.parts[cause])
        return [cause for cause in ranked if self.parts[cause] >= NOTABLE]

    @property
    def fact(self) -> Fact:
        if abs(self.extra) < NOTABLE:
            return Fact("word_is_average", word=self.word)
        if self.extra < 0:
            return Fact("word_is_easy", word=self.word, guesses=-self.extra)
        word, place, (shape, others) = self.word, self.rarest_place, self.family
        repeated = [*dict.fromkeys(letter for letter in word if word.count(letter) > 1)]
        facts: dict[Hardship, Fact] = {
            "repeated_letters": Fact("hard_repeated_letters", letters=repeated),
            "rare_pairs": Fact("hard_rare_pairs", pair=self.rarest_pair),
            "rare_places": Fact("hard_rare_places", letter=word[place], place=place + 1),
            "unfamiliar": Fact("hard_unfamiliar"),
            "family": Fact("hard_family", shape=shape, others=others),
        }
        reasons = [facts[cause] for cause in self.causes]
        return Fact("word_is_hard", word=word, guesses=self.extra, reasons=reasons)


class Census:
    """How common each pair of letters, placed letter and family is among a pool's answers."""

    def __init__(self, pool: Pool) -> None:
        self.pool, self.words = pool, pool.words(pool.answers)
        self._parts = [np.sort(part, None) for part in _parts(pool.encode(self.words))]
        self._usual: Floats = self.features(self.words).mean(0)

    def _counts(self, words: Sequence[str]) -> list[Ints]:
        """How many answers share each of `_parts`. A word is not one of its own family."""
        pairs, places, families = (
            known.searchsorted(part, "right") - known.searchsorted(part)
            for known, part in zip(self._parts, _parts(self.pool.encode(words)), strict=True)
        )
        return [pairs, places, families - [self.pool.weight(word) > 0 for word in words]]

    def features(self, words: Sequence[str]) -> Floats:
        """Words by COEFFICIENTS. Rarity is in bits, so halving a count adds one."""
        pairs, places, families = self._counts(words)
        return np.column_stack(
            [
                [LENGTH - len(set(word)) for word in words],
                -np.log2(pairs + 1).mean(0),
                -np.log2(places + 1).mean(0),
                [_unfamiliar(word, self.pool) for word in words],
                np.log2(families.max(0) + 1),
            ]
        )

    def causes(self, word: str) -> dict[Hardship, float]:
        """The guesses that each adds to those for the average answer."""
        unusual: list[float] = (self.features([word])[0] - self._usual).tolist()
        parts = zip(COEFFICIENTS.items(), unusual, strict=True)
        return {cause: coefficient * amount for (cause, coefficient), amount in parts}

    def difficulty(self, word: str) -> Difficulty:
        pairs, places, families = self._counts([word])
        pair, blank, parts = int(pairs.argmin()), int(families.argmax()), self.causes(word)
        extra = extra_guesses(self.pool, word)
        return Difficulty(
            word,
            sum(parts.values()) if extra is None else extra,
            parts,
            word[pair : pair + 2],
            int(places.argmin()),
            (f"{word[:blank]}{UNKNOWN}{word[blank + 1 :]}", families.item(blank)),
        )


@lru_cache(maxsize=2)
def census(pool: Pool) -> Census:
    return Census(pool)


def _unfamiliar(word: str, pool: Pool) -> bool:
    """Not among the 2,315 words that Wordle's makers picked as well known.

    Those say nothing about other lists, where any word that is not a likely answer counts.
    """
    return not pool.weight(word) if pool.own else word not in _well_known()


@cache
def _well_known() -> frozenset[str]:
    return frozenset(wordlists.load("answers-2315"))


def _parts(letters: Bytes) -> list[Ints]:
    """Codes for each word's pairs of letters, its placed letters, and its families."""
    slots = np.arange(LENGTH)[:, None]
    placed = (letters.astype(np.int64) + 1) << (9 * slots)  # nine bits hold any letter, and none
    return [letters[:-1].astype(np.int64) * 256 + letters[1:], placed, placed.sum(0) - placed]
