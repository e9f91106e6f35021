"""Estimates of what people play: a word's chance grows as exp(features times coefficients).

scripts/fit/people.py fits the coefficients, and docs/friends.md says how well they do.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..clues import UNKNOWN
from ..lexicon import Pool
from ..position import Position
from ..rules import LENGTH
from .familiarity import Features, coin_bits, place_bits, word_features

# The commonest openers, in percent of games, as counted by the New York Times's WordleBot.
POPULAR_OPENERS = {
    "adieu": 7.9, "audio": 4.9, "stare": 4.1, "slate": 3.3, "raise": 3.0,
    "crane": 2.1, "arise": 1.4, "irate": 1.2, "train": 1.2, "house": 0.9,
    "heart": 0.9, "great": 0.9, "aisle": 0.7, "arose": 0.7, "trace": 0.7,
    "ocean": 0.7, "dream": 0.7, "tears": 0.6, "steal": 0.6, "steam": 0.6,
}  # fmt: skip

# Fitted to the shares of all the other openers in the same counts.
OPENER_COEFFICIENTS = {
    "core_answer": 0.34,
    "other_answer": 0.42,
    "late_addition": -1.24,
    "plural": -0.25,
    "plural_of_known_stem": -0.16,
    "past_tense": -0.6,
    "ends_in_ed": -1.46,
    "ends_in_aiou": -0.46,
    "starts_with_vowel": -0.4,
    "starts_with_blend": 0.45,
    "usual_spelling": 0.27,
    "usual_pairs": 0.19,
    "usual_places": 1.25,
    "rare_letters": -0.4,
    "holds_p": 0.42,
    "repeated_letters": -1.55,
    "vowels": 0.24,
    "information": 0.41,
    "zipf": 0.66,
    "everyday": 0.81,
    "common_places": -0.67,
    "ends_in_er": -0.63,
    "famous_letters": 1.24,
    "vowels_past_two": 1.28,
    "bits_past_four": 3.01,
}

# Fitted to every row after the first in up to 30 games by each of 161 players.
PLAY_COEFFICIENTS = {
    "core_answer": 1.31,
    "other_answer": 1.02,
    "late_addition": -2.36,
    "plural": 0.25,
    "plural_of_known_stem": 0.04,
    "past_tense": 0.23,
    "ends_in_ed": -0.74,
    "ends_in_aiou": -0.31,
    "starts_with_vowel": -0.47,
    "starts_with_blend": 0.42,
    "usual_spelling": 0.33,
    "usual_pairs": 0.21,
    "usual_places": 0.5,
    "rare_letters": -0.35,
    "holds_p": 0.32,
    "repeated_letters": -0.09,
    "vowels": 0.19,
    "information": 0.58,
    "zipf": 0.38,
    "everyday": 0.53,
    "grays_reused": -2.34,
    "yellows_unmoved": -1.17,
    "yellows_dropped": -0.77,
    "greens_dropped": -0.89,
    "breaks_hard_mode": -1.96,
    "fits": 3.7,
    "fits_when_many_do": -0.17,
    "fits_in_hard_mode": 0.95,
    "played_already": -2.18,
    "starts_with_known_letter": 0.56,
    "repeats_known_letter": 0.41,
    "testing_when_many_fit": 0.14,
    "telling_letters_of_a_probe": 0.26,
    "five_new_letters_of_a_probe": 1.87,
    "usual_spelling_of_a_probe": -0.82,
}

_USUAL_SPELLING = -2.1  # that of the middle answer, for lists in which spelling is not judged


def play_chances(
    position: Position, coefficients: Mapping[str, float] = PLAY_COEFFICIENTS
) -> Floats:
    """The chance that a person plays each of the pool's guesses; 0 where the mode forbids it."""
    if position.blank:
        return opener_chances(position.pool)
    chances = np.zeros(len(position.pool.guesses))
    if len(position.allowed):
        chances[position.allowed] = _softmax(play_features(position), coefficients)
    return chances


def opener_chances(pool: Pool) -> Floats:
    """The share of games that start with each of the pool's guesses."""
    if pool.own:
        return modelled_opener_chances(pool)
    popular = {pool.index[word]: p / 100 for word, p in POPULAR_OPENERS.items() if word in pool}
    indices, shares = list(popular), list(popular.values())
    chances = modelled_opener_chances(pool)
    chances[indices] = 0
    chances *= (1 - sum(shares)) / (chances.sum() or 1)
    chances[indices] = shares
    return chances / chances.sum()


def modelled_opener_chances(pool: Pool) -> Floats:
    """The appeal of each word as an opener, leaving aside the fame of a few."""
    return _softmax(opener_features(pool), OPENER_COEFFICIENTS)


def appeal(pool: Pool) -> Floats:
    """How readily each guess comes to mind, among words that fit the clues alike."""
    return _softmax(word_features(pool), PLAY_COEFFICIENTS)


def opener_features(pool: Pool) -> Features:
    features = word_features(pool)
    if pool.own:
        return features
    return {
        **features,
        **_opening_features(pool.guesses),
        "vowels_past_two": np.maximum(features["vowels"] - 2, 0),
        "bits_past_four": np.maximum(features["information"] - 4, 0),
    }


@lru_cache(maxsize=4)
def _opening_features(words: tuple[str, ...]) -> Features:
    famous = {frozenset(word) for word in POPULAR_OPENERS}
    return {
        "common_places": place_bits(words),
        "ends_in_er": np.array([word.endswith("er") for word in words], np.float64),
        "famous_letters": np.array([frozenset(word) in famous for word in words], np.float64),
    }


def play_features(position: Position) -> Features:
    """Of each allowed guess: what the word is like, and how it sits with the clues."""
    pool, words, clues = position.pool, position.allowed, position.clues
    features = {name: values[words] for name, values in word_features(pool).items()}
    fits = np.isin(words, position.fits, kind="table").astype(np.float64)
    played = [pool.index[row.word] for row in position.rows if row.word in pool]
    openness = np.log(max(len(position.candidates), 1))
    counts = pool.counts.take(words, axis=1)
    untried = np.array([letter not in clues.tried for letter in pool.alphabet], np.float64)
    known = np.array([clues.least.get(letter, 0) > 0 for letter in pool.alphabet])
    telling, new = np.stack([_letter_bits(position), untried]) @ (counts > 0)
    return {
        **features,
        **_ignored_clues(position, words),
        "fits": fits,
        "fits_when_many_do": fits * openness,
        "fits_in_hard_mode": fits * (position.mode != "normal"),
        "played_already": np.isin(words, played).astype(np.float64),
        "starts_with_known_letter": known[pool.letters[0, words]].astype(np.float64),
        "repeats_known_letter": (counts[known] > 1).sum(0, dtype=np.float64),
        "testing_when_many_fit": (telling + new) * openness,
        "telling_letters_of_a_probe": (1 - fits) * telling,
        "five_new_letters_of_a_probe": (1 - fits) * (new == LENGTH),
        "usual_spelling_of_a_probe": (1 - fits) * features.get("usual_spelling", _USUAL_SPELLING),
    }


def _ignored_clues(position: Position, words: Ints) -> Features:
    pool, clues = position.pool, position.clues
    letters = pool.letters.take(words, axis=1)
    grays, moved, dropped, unmoved = np.zeros((4, len(words)))
    for letter, copies in clues.most.items():
        grays += pool.copies(letter)[words] > copies
    for slot, letter in enumerate(clues.greens):
        if letter != UNKNOWN:
            moved += letters[slot] != pool.code(letter)
    for letter, copies in clues.least.items():
        if clues.unplaced(letter):
            dropped += pool.copies(letter)[words] < copies
    for slot, letter in clues.banned:
        if letter in clues.least:
            unmoved += letters[slot] == pool.code(letter)
    return {
        "grays_reused": grays,
        "yellows_unmoved": unmoved,
        "yellows_dropped": dropped,
        "greens_dropped": moved,
        "breaks_hard_mode": np.minimum(moved + dropped, 1),
    }


def _letter_bits(position: Position) -> Floats:
    """For each letter, what is learnt from hearing whether the answer holds it."""
    held = position.pool.counts.take(position.candidates, axis=1) > 0
    return coin_bits(held.sum(1) / max(len(position.candidates), 1))


def _softmax(features: Features, coefficients: Mapping[str, float]) -> Floats:
    scores = np.array([coefficients[name] for name in features]) @ np.array([*features.values()])
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()
