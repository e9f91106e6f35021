"""Reading a board as a whole: rows are words, and their colours come from one answer.

Each row's word and the answer are unknowns with priors, and the tiles are noisy evidence.
A row may also be no word, and a board may fit no answer, at a price: so what is clear in the
picture is reported as it is, and only what is unclear gets mended.
"""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from ...checking.problems import Problem
from ...lexicon import Pool
from ...people.choices import POPULAR_OPENERS
from ...position import Position
from ...rules import COLOURS, LENGTH, PATTERNS, Row, unaccented
from ...table import score_all
from .colours import CLASSES
from .pixels import Reals, log_shares
from .result import doubt

_CONFIDENT = 0.99  # a tile's chance, given the whole board, below which it is a doubt
_PLAIN = 0.95  # a letter's chance alone, above which no word list changes it
_OVERRULED = 0.05  # a tile's chance alone, below which mending it is a doubt all the same
_LIKELY_GUESS = 3.0  # log odds of a likely answer against another accepted word, as a guess
_POPULAR = 2.0  # the same for a popular opener against a likely answer, in the first row
_LIKELY_ANSWER = 5.0  # log odds of a likely answer against another accepted word, as the answer
_NO_WORD = -8.0  # log odds of a string that is on no list, against an accepted word
_NO_ANSWER = -4.0  # log odds of colours that no answer gives, against those that one rare one does
_UNKNOWN_LETTER = -np.log(len(ascii_lowercase))  # for a letter of another alphabet: no evidence
_BEAM, _BEAM_WORDS = 11.0, 40  # words this far below a row's best, or past this many, are dropped

_TILES = np.array([[CLASSES.index(tile) for tile in pattern] for pattern in PATTERNS])
_PLACES = np.arange(LENGTH)


class _Choices(NamedTuple):
    """What one row may be."""

    words: list[str]
    chances: Reals  # of each word, from the letters alone
    patterns: Reals  # the chance of each pattern, from the colours alone


def decode(
    pool: Pool, letters: Reals, colours: Reals, given: Sequence[str] = ()
) -> tuple[tuple[Row, ...], list[Problem]]:
    """The likeliest rows, and the doubts about them. `given` words replace the letters seen."""
    words = [([word], np.ones(1)) for word in given]
    words = words or [_words(pool, seen, first=i == 0) for i, seen in enumerate(letters)]
    choices = [_Choices(*row, _patterns(seen)) for row, seen in zip(words, colours, strict=True)]
    joint, consistent = _posteriors(pool, choices)
    rows: list[Row] = []
    doubts: list[Problem] = []
    for i, (choice, chances) in enumerate(zip(choices, joint, strict=True)):
        word, pattern = divmod(int(chances.argmax()), len(PATTERNS))
        rows.append(Row(choice.words[word], PATTERNS[pattern]))
        doubts += _colour_doubts(i, rows[i].pattern, chances.sum(0), colours[i])
        if given:
            doubts += _disagreements(i, given[i], letters[i])
        else:
            doubts += _letter_doubts(i, rows[i].word, choice.words, chances.sum(1), letters[i])
        if rows[i].word not in pool:
            doubts.append(doubt("row_reads_unlisted", "word", i + 1, word=rows[i].word))
    if not consistent or not _fits(pool, rows):
        doubts.append(doubt("picture_fits_no_answer"))
    return tuple(rows), doubts


def decode_grid(colours: Reals) -> tuple[tuple[Row, ...], list[Problem]]:
    """The rows of a share grid, which has no words to check its colours against."""
    rows = tuple(Row("", PATTERNS[int(_patterns(seen).argmax())]) for seen in colours)
    return rows, [
        unclear
        for i, seen in enumerate(colours)
        for unclear in _colour_doubts(i, rows[i].pattern, _patterns(seen), seen)
    ]


def decode_typed(letters: Reals, row: int) -> tuple[str, list[Problem]]:
    """A typed row, which need not be a word."""
    word = spell(letters)
    unsure = np.flatnonzero(np.exp(letters.max(1)) < _PLAIN).tolist()
    return word, [doubt("letter_unclear", "word", row + 1, i + 1, letter=word[i]) for i in unsure]


def spell(letters: Reals) -> str:
    return "".join(ascii_lowercase[i] for i in letters.argmax(1))


def _seen_as(letters: Reals, letter: str) -> Reals:
    """Each tile's log chance of `letter`. Only a to z are known, so accents go unseen."""
    plain = ascii_lowercase.find(unaccented(letter))
    return letters[:, plain] if plain >= 0 else np.full_like(letters[:, 0], _UNKNOWN_LETTER)


def _patterns(colours: Reals) -> Reals:
    return np.exp(colours[_PLACES, _TILES].sum(1))


def _words(pool: Pool, letters: Reals, first: bool) -> tuple[list[str], Reals]:
    most = letters.max(1, keepdims=True)
    letters = np.where((most > np.log(_PLAIN)) & (letters < most), -np.inf, letters)
    by_code = np.stack([_seen_as(letters, letter) for letter in pool.alphabet], axis=1)
    scores = by_code[_PLACES[:, None], pool.letters].sum(0) + _LIKELY_GUESS * (pool.weights > 0)
    if first:
        scores[[pool.index[word] for word in POPULAR_OPENERS if word in pool]] += _POPULAR
    best = np.argpartition(-scores, min(_BEAM_WORDS, len(scores) - 1))[:_BEAM_WORDS]
    found = dict(zip(pool.words(best), scores[best].tolist(), strict=True))
    found.setdefault(spell(letters), float(letters.max(1).sum()) + _NO_WORD)
    words = sorted(word for word in found if found[word] > max(found.values()) - _BEAM)
    return words, np.exp(log_shares(np.array([found[word] for word in words])))


def _posteriors(pool: Pool, choices: Sequence[_Choices]) -> tuple[list[Reals], bool]:
    """For each row, the chance of each word and pattern; and whether an answer explains them."""
    codes = [score_all(pool.encode(row.words), pool.letters) for row in choices]
    terms = [row.patterns[code] * row.chances for row, code in zip(choices, codes, strict=True)]
    answers = np.exp(_LIKELY_ANSWER * (pool.weights > 0))
    for term in terms:
        answers = answers * term.sum(1)
    unexplained = np.exp(_NO_ANSWER)
    joint: list[Reals] = []
    for row, code, term in zip(choices, codes, terms, strict=True):
        shares = term * (answers / term.sum(1))[:, None]
        cells = code + len(PATTERNS) * np.arange(len(row.words))
        chances = np.bincount(cells.ravel(), shares.ravel(), len(row.words) * len(PATTERNS))
        chances += unexplained * np.outer(row.chances, row.patterns).ravel()
        joint.append(chances.reshape(len(row.words), -1) / chances.sum())
    return joint, bool(answers.sum() > unexplained)


def _fits(pool: Pool, rows: Sequence[Row]) -> bool:
    fits = Position.start(pool).after_all(rows).fits
    return len(fits) > 0 and not any(row.wins for row in rows[:-1])


def _colour_doubts(row: int, pattern: str, chances: Reals, seen: Reals) -> Iterator[Problem]:
    for i, tile in enumerate(pattern):
        code = CLASSES.index(tile)
        if chances[_TILES[:, i] == code].sum() < _CONFIDENT or np.exp(seen[i, code]) < _OVERRULED:
            yield doubt("colour_unclear", "colours", row + 1, i + 1, colour=COLOURS[tile])


def _letter_doubts(
    row: int, word: str, words: Sequence[str], chances: Reals, seen: Reals
) -> Iterator[Problem]:
    for i, letter in enumerate(word):
        chance = chances[[other[i] == letter for other in words]].sum()
        against_best = np.exp(_seen_as(seen, letter)[i] - seen[i].max())
        if chance < _CONFIDENT or against_best < _OVERRULED:
            yield doubt("letter_unclear", "word", row + 1, i + 1, letter=letter)


def _disagreements(row: int, word: str, seen: Reals) -> Iterator[Problem]:
    """Where the picture clearly shows another letter than the caller gave."""
    for i, (letter, shown) in enumerate(zip(word, spell(seen), strict=True)):
        if (
            unaccented(letter) != shown
            and unaccented(letter).isascii()
            and np.exp(seen[i].max()) > _CONFIDENT
        ):
            yield doubt("letter_not_as_given", "word", row + 1, i + 1, letter=letter, seen=shown)
