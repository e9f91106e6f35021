"""The nearest boards that work, likeliest first.

A board's plausibility is the chance of the slip that would turn it into the one given, times the
weight of the answers that fit it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bytes, Ints
from ..clues import UNKNOWN
from ..facts import Fact
from ..game import Game, Summary
from ..lexicon import Pool
from ..position import Position
from ..rules import CODES, COLOURS, LENGTH, PATTERNS, WON, Row, score
from ..table import score_all

# Judged, not fitted: the chances of one particular slip, against that of one miscoloured tile.
_FURTHER_TILE = 0.01
_TYPO = 0.05  # that makes another accepted word
_TYPO_UNLISTED = 20.0  # the game refuses an unlisted word, so one on the board is probably a typo
_UNLIKELY_ANSWER = 0.005  # the weight of an accepted word that is not a likely one
_FAMILIAR = 0.3  # the power of its weight that a word is played in proportion to
_MOST_TILES = 5

_TILES = np.array([list(pattern.encode()) for pattern in PATTERNS], np.uint8)

Scored = Iterator[tuple[float, Game]]


def nearest(game: Game, pool: Pool, answer: str = "") -> list[Game]:
    """Boards a few tiles or one mistyped word away that some word, or `answer`, fits."""
    if not game.rows:
        return []
    start = Position.start(pool, clues=game.summary.clues if game.summary else None)
    found = [*_recoloured(game, start, answer), *_retyped(game, start, answer)]
    return [board for _, board in sorted(found, key=lambda pair: (-pair[0], str(pair[1])))]


def _weights(pool: Pool) -> NDArray[np.float64]:
    return np.maximum(pool.weights / pool.weights.max(), _UNLIKELY_ANSWER)


def _recoloured(game: Game, start: Position, answer: str) -> Scored:
    """The board as each possible answer would colour it, where that changes few tiles."""
    pool, words = start.pool, [row.word for row in game.rows]
    if known := answer or (words[-1] if game.won else ""):
        codes = np.array([[CODES[score(word, known)] for word in words]], np.uint8)
        weights = np.ones(1)
    else:
        codes = score_all(pool.encode(words), pool.letters.take(start.fits, axis=1))
        weights = _weights(pool)[start.fits]
    as_typed = _changes(codes, game.rows)
    slips = np.minimum(as_typed, _changes(codes, [*map(_yellows_first, game.rows)]))
    usable = (as_typed > 0) & (codes[:, :-1] != WON).all(axis=1)
    reach = min(int(slips[usable].min(initial=_MOST_TILES)) + 1, _MOST_TILES)
    near = np.flatnonzero(usable & (slips <= (LENGTH * len(words) if known else reach)))
    chances = weights[near] * _FURTHER_TILE ** (slips[near] - 1.0)
    boards: defaultdict[bytes, float] = defaultdict(float)
    for board, chance in zip(codes[near], chances.tolist(), strict=True):
        boards[board.tobytes()] += chance
    for board, chance in boards.items():
        rows = tuple(Row(word, PATTERNS[code]) for word, code in zip(words, board, strict=True))
        yield chance, replace(game, rows=rows)


def _changes(codes: Bytes, rows: Sequence[Row]) -> Ints:
    """In how many tiles each board of `codes` differs from `rows`."""
    return (_TILES[codes] != _TILES[[CODES[row.pattern] for row in rows]]).sum(axis=(1, 2))


def _yellows_first(row: Row) -> Row:
    """The row with each yellow on the first spare copy of its letter, as the game shows it."""
    spare = Counter(letter for letter, tile in zip(*row, strict=True) if tile == "Y")
    pattern = ""
    for letter, tile in zip(*row, strict=True):
        pattern += "G" if tile == "G" else "Y" if spare[letter] > 0 else "B"
        spare[letter] -= tile != "G"
    return Row(row.word, pattern)


def _retyped(game: Game, start: Position, answer: str) -> Scored:
    """The board with one word changed to an accepted word that is one slip from it."""
    pool, weights = start.pool, _weights(start.pool)
    for at, row in enumerate(game.rows):
        before, after = game.rows[:at], game.rows[at + 1 :]
        others = start.after_all(before + after).fits
        if answer:
            others = others[others == pool.index.get(answer, -1)]
        for word in _one_slip_from(row.word, pool):
            mended = Row(word, row.pattern)
            fits = others[pool.score(word, others) == CODES[row.pattern]]
            if len(fits):
                slip = (_TYPO if row.word in pool else _TYPO_UNLISTED) * weights[
                    pool.index[word]
                ] ** _FAMILIAR
                weight = 1.0 if answer or game.won else weights[fits].sum()
                yield float(slip * weight), replace(game, rows=(*before, mended, *after))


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
    for at in map(yellows.index, dict.fromkeys(yellows)):
        yield replace(summary, yellows=yellows[:at] + yellows[at + 1 :])
    for at, letter in enumerate(greens):
        if letter != UNKNOWN:
            yield replace(summary, greens=greens[:at] + UNKNOWN + greens[at + 1 :])


def change(game: Game, repair: Game) -> Fact:
    """What `repair` does to `game`, in enough detail to tell it from any other repair."""
    if repair.mode != game.mode:
        return Fact("repair_mode", mode=repair.mode)
    if game.summary and repair.summary != game.summary:
        return _dropped(game.summary, repair.summary or Summary())
    if repair.rows == game.rows:
        return Fact("repair_nothing")
    if repair.rows == game.rows[: len(repair.rows)]:
        return Fact("repair_keep_rows", count=len(repair.rows))
    if len(repair.rows) != len(game.rows):
        return Fact("repair_all_rows", rows=[*map(str, repair.rows)])
    pairs = enumerate(zip(game.rows, repair.rows, strict=True), 1)
    edits = [_edit(n, old, new) for n, (old, new) in pairs if old != new]
    return Fact("repair_edits", edits=edits)


def _edit(n: int, old: Row, new: Row) -> Fact:
    if new.pattern == old.pattern:
        return Fact("repair_word", row=n, word=new.word, was=old.word)
    if new.word != old.word:
        return Fact("repair_row", row=n, word=new.word, pattern=new.pattern)
    slots = [slot for slot in range(LENGTH) if new.pattern[slot] != old.pattern[slot]]
    return Fact("repair_tiles", row=n, tiles=[_tile(new, slot) for slot in slots])


def _tile(row: Row, slot: int) -> Fact:
    letter = row.word[slot]
    copy = row.word[: slot + 1].count(letter) if row.word.count(letter) > 1 else None
    return Fact("repair_tile", letter=letter, copy=copy, colour=COLOURS[row.pattern[slot]])


def _dropped(old: Summary, new: Summary) -> Fact:
    if new == Summary():
        return Fact("repair_no_summary")
    if grays := set(old.grays) - set(new.grays):
        return Fact("repair_drop_gray", letter=min(grays))
    if yellows := Counter(old.yellows) - Counter(new.yellows):
        letter, *places = min(yellows)
        return Fact("repair_drop_yellow", letter=letter, places=places)
    slot = next(slot for slot in range(LENGTH) if old.greens[slot] != new.greens[slot])
    return Fact("repair_drop_green", letter=old.greens[slot], place=slot + 1)
