"""Fit how likely each word is to be the answer, and write wordlists/likely.txt.

python -m scripts.fit.answers

Needs `pip install wordfreq==3.1.1 spylls==0.1.7`. The opening book is for the weights that this
writes, so it must be made again whenever they change.
"""

import argparse
from importlib import import_module
from pathlib import Path

import numpy as np
from wordle_coach import wordlists
from wordle_coach.engine.arrays import Floats, Ints
from wordle_coach.engine.history import History, before, shipped
from wordle_coach.engine.likelihood import Likelihood, WordKind

FIRST = 1200  # the first puzzle fitted: the taste of earlier years predicts today's less well
LAST = 1988
RIDGE = 0.5  # keeps the coefficient of a form that is never picked finite
# Zipf frequencies. 19 in 20 answers from beyond the classic list are at least as frequent as the
# first; a word past the last is so well known that the lists left it out on purpose.
RAREST, RARE, WELL_KNOWN = 1.5, 2.5, 3.0
TODAY_LEVELS = np.array([1, 3, 5])
# Dictionary words that are coarse, British, archaic or plural. Model-labelled.
UNSUITED = """
    aggro arsed baccy bairn bally banns barmy bevvy bhaji bimbo bodge boink bonce burbs canst chink
    coley cruft cuppa didst dishy dregs durst fagot fatso gammy gimpy glans gunge hadst hajji honky
    innit jammy jemmy kraut labia manky mayst moggy mumps navvy nonce noway oases ocker panto parky
    pinko pitta pommy pseud pukka quiff quine ragga raper recce reorg resit sahib saith shewn sicko
    skint skive spake sprog squaw swizz tapas titch titty trews turps twink vulva warez wazoo welly
    wench whoso wussy xviii yonks
"""


class Words:
    """Every accepted word, with its kind and its features."""

    def __init__(self) -> None:
        zipf = import_module("wordfreq").zipf_frequency
        dictionary = import_module("spylls.hunspell").Dictionary.from_files("en_US")
        self.all = wordlists.load("guesses-14855")
        self.entries: set[str] = {entry.stem for entry in dictionary.dic.words}
        frequency = np.array([zipf(word, "en") for word in self.all])
        spelt = np.array([dictionary.lookup(word) for word in self.all])
        self.features = {
            "rarity": np.maximum(RARE - frequency, 0),
            "obscure": ~spelt & (frequency < WELL_KNOWN),
            "past": np.array([self.is_past_tense(word) for word in self.all]),
            "plural": np.array([self.is_plural(word) for word in self.all]),
            "name": np.array([word.title() in self.entries for word in self.all]),
        }
        plain = ~(self.features["past"] | self.features["plural"] | self.features["name"])
        suited = np.isin(self.all, [*self.entries.difference(UNSUITED.split())])
        self.kinds: Ints = np.select(
            [
                np.isin(self.all, wordlists.load("answers-2309")),
                np.isin(self.all, wordlists.load("answers-3158")),
                plain & suited & (frequency >= RAREST) & (frequency <= WELL_KNOWN),
            ],
            [WordKind.CLASSIC, WordKind.WIDER, WordKind.DICTIONARY],
            WordKind.UNFORESEEN,
        )
        self.matrix: Floats = np.array([*self.features.values()], float).T

    def is_past_tense(self, word: str) -> bool:
        """MEWED, TRIED and UPPED are; BREED and SHRED are not."""
        undoubled = word[:2] if word[1] == word[2] else word
        stems = (
            {word[:-1], word[:-2], undoubled, word.replace("ied", "y")} - {word}
        ) & self.entries
        inflected = not word.endswith("eed") and any(set(stem) & set("aeiouy") for stem in stems)
        return word.endswith("ed") and (inflected or word not in self.entries)

    def is_plural(self, word: str) -> bool:
        stems = {word[:-1], word[:-2], word[:-3] + "y"} if word.endswith("es") else {word[:-1]}
        return word.endswith("s") and not word.endswith("ss") and bool(stems & self.entries)


def coefficients(words: Words, history: History) -> Floats:
    """A conditional logit: each new answer is a choice among the unused words of its kind."""
    first_use = {word: puzzle for puzzle, word in sorted(history.items(), reverse=True)}
    used = np.array([first_use.get(word, np.inf) for word in words.all])
    picks = np.flatnonzero((used >= FIRST) & np.isfinite(used))
    rivals = ((words.kinds == words.kinds[picks, None]) & (used >= used[picks, None])).astype(float)

    def loss(beta: Floats) -> tuple[float, Floats]:
        scores = words.matrix @ beta
        totals = rivals @ np.exp(scores)
        expected = (1 / totals) @ rivals * np.exp(scores) @ words.matrix
        value = np.log(totals).sum() - scores[picks].sum() + RIDGE * beta @ beta / 2
        return value, expected - words.matrix[picks].sum(0) + RIDGE * beta

    return import_module("scipy.optimize").minimize(loss, np.zeros(len(words.features)), jac=True).x


def fitted(words: Words, history: History) -> list[list[str]]:
    """The rows of likely.txt, for one who knows `history`."""
    beta = coefficients(words, history)
    print(*(f"{name} {b:+.2f}" for name, b in zip(words.features, beta, strict=True)), sep=", ")
    # No past tense from beyond the classic list has ever been picked.
    never = words.features["past"] & (words.kinds != WordKind.CLASSIC)
    kinds = np.where(never, WordKind.UNFORESEEN, words.kinds)
    foreseen = kinds != WordKind.UNFORESEEN
    appeal = np.exp(words.matrix @ beta) * foreseen
    rows = [
        [words.all[i], WordKind(kinds[i]).name.lower(), f"{appeal[i]:.2g}"]
        for i in np.flatnonzero(foreseen | np.isin(words.all, [*history.values()]))
    ]
    weights = today_weights(Likelihood.of([*row, "0"] for row in rows), history)
    return [[*row, str(weight)] for row, weight in zip(rows, weights, strict=True)]


def today_weights(likelihood: Likelihood, history: History) -> Ints:
    """The weights for a player who does not know which words have been used.

    None is above an ordinary classic word's. A newer word beats that only because most classic
    words are used up, and a grade must not blame a player for being unaware of it.
    """
    chances = likelihood.chances(history, tracked=False)
    scaled = TODAY_LEVELS[-1] * chances / np.median(chances[likelihood.kinds == WordKind.CLASSIC])
    return TODAY_LEVELS[np.abs(scaled[:, None] - TODAY_LEVELS).argmin(1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--through", type=int, default=LAST, help="the last puzzle to fit to")
    parser.add_argument(
        "--out", type=Path, default=Path(__file__).parents[2] / "wordlists/likely.txt"
    )
    options = parser.parse_args()
    rows = fitted(Words(), before(shipped(), options.through + 1))
    options.out.write_text("".join(" ".join(row) + "\n" for row in rows), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
