"""The nearest boards that work, likeliest first.

A board's plausibility is the chance of the slip that would turn it into the one given, times the
weight of the answers that fit it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from .arrays import Bytes
from .clues import UNKNOWN, Clues
from .game import Game, Summary
from .lexicon import Pool
from .position import Position
from .rules import CODES, LENGTH, PATTERNS, WON, Row, score
from .table import score_all

# Judged, not fitted: the chances of one particular slip, against that of one miscoloured tile.
_FURTHER_TILE = 0.01
_TYPO = 0.05  # that makes another accepted word
_TYPO_UNLISTED = 20.0  # the game refuses an unlisted word, so one on the board is probably a typo
_UNLIKELY_ANSWER = 0.005  # the weight of an accepted word that is not a likely one
_MOST_TILES = 5

Scored = Iterator[tuple[float, Game]]


def nearest(game: Game, pool: Pool, answer: str = "") -> list[Game]:
    """Boards a few tiles or one mistyped word away that some word, or `answer`, fits."""
    if not game.rows:
        return []
    start = Position.start(pool, clues=game.summary.clues if game.summary else None)
    found = [*_recoloured(game, start, answer), *_retyped(game, start, answer)]
    return [board for _, board in sorted(found, key=lambda pair: (-pair[0], str(pair[1])))]


@cache
def _tiles() -> Bytes:
    return np.array([list(pattern.encode()) for pattern in PATTERNS], np.uint8)


def _weights(pool: Pool) -> "np.typing.NDArray[np.float64]":
    return np.maximum(pool.weights / pool.weights.max(), _UNLIKELY_ANSWER)


def _recoloured(game: Game, start: Position, answer: str) -> Scored:
    """The board as each possible answer would colour it, where that changes few tiles."""
    pool, words = start.pool, [row.word for row in game.rows]
    if known := answer or (words[-1] if game.won else ""):
        rows = tuple(Row(word, score(word, known)) for word in words)
        tiles = sum(
            a != b
            for x, y in zip(rows, game.rows, strict=True)
            for a, b in zip(x.pattern, y.pattern, strict=True)
        )
        if tiles and not any(row.wins for row in rows[:-1]):
            yield _FURTHER_TILE ** (tiles - 1), replace(game, rows=rows)
        return
    codes = score_all(pool.encode(words), pool.letters.take(start.fits, axis=1))
    typed = _tiles()[[CODES[row.pattern] for row in game.rows]]
    changed = (_tiles()[codes] != typed).sum(axis=(1, 2))
    usable = (changed > 0) & (codes[:, :-1] != WON).all(axis=1)
    reach = min(int(changed[usable].min(initial=_MOST_TILES)) + 1, _MOST_TILES)
    near = np.flatnonzero(usable & (changed <= reach))
    chances = _weights(pool)[start.fits[near]] * _FURTHER_TILE ** (changed[near] - 1.0)
    boards: defaultdict[bytes, float] = defaultdict(float)
    for board, chance in zip(codes[near], chances.tolist(), strict=True):
        boards[board.tobytes()] += chance
    for board, chance in boards.items():
        rows = tuple(Row(word, PATTERNS[code]) for word, code in zip(words, board, strict=True))
        yield chance, replace(game, rows=rows)


def _retyped(game: Game, start: Position, answer: str) -> Scored:
    """The board with one word changed to an accepted word that is one slip from it."""
    pool, weights = start.pool, _weights(start.pool)
    as_typed = start.after_all(game.rows)
    possible = set(pool.words(as_typed.fits)) | {answer}
    hidden = set("".join(as_typed.words) + answer) - set(as_typed.clues.least)
    for at, row in enumerate(game.rows):
        others = start.after_all(game.rows[:at] + game.rows[at + 1 :])
        listed = row.word in pool
        for word in _one_slip_from(row.word, pool):
            mended = Row(word, row.pattern)
            # A real word is swapped only for one that colours no new letter: which swaps work
            # depends on the answers left, so the letter would be a hint.
            shows = set(Clues.of([mended]).least) - set(as_typed.clues.least)
            if not game.won and (word in possible or shows & hidden or (shows and listed)):
                continue
            fits = others.fits[pool.score(word, others.fits) == CODES[row.pattern]]
            if answer:
                fits = fits[fits == pool.index.get(answer, -1)]
            if len(fits):
                weight = 1.0 if answer or game.won else float(weights[fits].sum())
                slip = (
                    (_TYPO if listed else _TYPO_UNLISTED) * (1 + 4 * weights[pool.index[word]]) / 5
                )
                yield (
                    slip * weight,
                    replace(game, rows=(*game.rows[:at], mended, *game.rows[at + 1 :])),
                )


def _one_slip_from(word: str, pool: Pool) -> list[str]:
    """The accepted words with one letter changed, or two neighbours swapped."""
    changed = np.flatnonzero((pool.letters != pool.encode([word])).sum(axis=0) == 1)
    swaps = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(LENGTH - 1)}
    return pool.words(changed) + sorted(swap for swap in swaps - {word} if swap in pool)


def loosened(summary: Summary | None) -> Iterator[Summary]:
    """The summary with each one of its letters left out."""
    if summary is None:
        return
    greens, yellows, grays = summary.greens, summary.yellows, summary.grays
    for letter in grays:
        yield replace(summary, grays=grays.replace(letter, ""))
    for at in range(len(yellows)):
        yield replace(summary, yellows=yellows[:at] + yellows[at + 1 :])
    for at, letter in enumerate(greens):
        if letter != UNKNOWN:
            yield replace(summary, greens=greens[:at] + UNKNOWN + greens[at + 1 :])
