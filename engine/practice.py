"""Practice games, whose secret word follows from their id alone.

Any name serves as an id. One that the coach makes is a *code*: the mode's initial, eight hex digits
and three more as a checksum, so that a friend who mistypes it is told so.
"""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import replace

from .. import wordlists
from .errors import CoachError, GameOverError, IllegalGuessError, UnreadableError
from .game import Game
from .lexicon import Lexicon, OwnLists
from .rules import Mode, Row, score

_MODES: dict[str, Mode] = {"n": "normal", "h": "hard", "s": "strict"}
_LIKE_A_CODE = re.compile(r"[nhs]+[0-9a-flo]{9,12}")  # L and O are easily read for 1 and 0


def new_id(mode: Mode = "normal") -> str:
    """A code whose word is not offensive."""
    code = coded(mode[0] + secrets.token_hex(4))
    return new_id(mode) if secret(code) in wordlists.load("offensive") else code


def coded(start: str) -> str:
    """
    >>> coded("h0000abcd")
    'h0000abcdeb2'
    """
    return start + hashlib.sha256(start.encode()).hexdigest()[:3]


def is_like_a_code(text: str) -> bool:
    return bool(_LIKE_A_CODE.fullmatch(text))


def mode_of(practice_id: str) -> Mode | None:
    """The mode that a code carries. Any other id has none."""
    return _MODES[practice_id[0]] if _is_code(practice_id) else None


def _is_code(text: str) -> bool:
    return is_like_a_code(text) and text == coded(text[:9])


def started(game: Game) -> Game:
    """`game` with an id and a mode: those that it has, or else a new code, or its code's mode."""
    mode = game.mode or mode_of(game.practice) or "normal"
    return replace(game, mode=mode, practice=game.practice or new_id(mode))


def secret(practice_id: str, own: OwnLists | None = None) -> str:
    """The game's word. Friends share ids, so it must be the same in every release."""
    headless = any(_is_code(initial + practice_id) for initial in _MODES)
    if headless or (is_like_a_code(practice_id) and not _is_code(practice_id)):
        raise UnreadableError("practice_code_damaged", code=practice_id)
    return _word_of(practice_id, _secrets(own))


def _secrets(own: OwnLists | None) -> Sequence[str]:
    return sorted(own.answers) if own else wordlists.load("answers-2309")


def _word_of(practice_id: str, words: Sequence[str]) -> str:
    return words[int.from_bytes(hashlib.sha256(practice_id.encode()).digest()) % len(words)]


def resumed(game: Game, row: int, lexicon: Lexicon) -> Game:
    """A practice game with the rows before `row`, against a word drawn from those that fit them.

    The player knows how their own game ended, so playing on against that word would test nothing.
    Playing on from a game still in play would tell of its words.
    """
    if not game.over or game.summary:
        raise UnreadableError("practice_needs_finished_game")
    if not 1 <= row <= len(game.rows):
        raise UnreadableError("practice_row_out_of_range", last=len(game.rows))
    words = _secrets(lexicon.own)
    start = replace(game, rows=game.rows[: row - 1], puzzle=None, practice="")
    position = start.positions(lexicon)[-1]
    if not (fitting := set(position.pool.words(position.fits)).intersection(words)):
        raise CoachError("practice_no_word_fits", row=row)
    while _word_of((drawn := started(start)).practice, words) not in fitting:
        pass
    return drawn


def play(game: Game, word: str, lexicon: Lexicon) -> Game:
    """The game after `word`. A guess that the real game would refuse costs no row."""
    if game.over:
        raise GameOverError("practice_over")
    if objection := game.positions(lexicon)[-1].objection(word):
        raise IllegalGuessError("practice_guess_refused", why=objection)
    row = Row(word, score(word, secret(game.practice, lexicon.own)))
    return replace(game, rows=(*game.rows, row))
