"""One game, from whatever the player typed or pasted."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from .... import wordlists
from ...checking.problems import MISSING, Problem
from ...errors import LimitError, UnreadableError
from ...facts import Fact
from ...game import Game
from ...lexicon import Lexicon
from ...rules import LENGTH, ROWS, Row
from ..cleaning import LETTER, fold, read_word
from .settings import KEYS, SETTING, Settings, empty_game, put

MAX_CHARACTERS = 20_000
MAX_ROWS = 2 * ROWS  # past this, the text is not one game with a slip in it

_ROW = re.compile(rf"({LETTER}{{{LENGTH}}}):([GYB]{{{LENGTH}}})")


@dataclass(frozen=True)
class Draft:
    """A game as read, before it is checked. MISSING stands for what a row lacks."""

    game: Game
    answer: str = ""
    pending: str = ""
    doubts: tuple[Problem, ...] = ()
    notes: tuple[Fact, ...] = ()
    shared: bool = False  # the text is a share, which states its own mode

    @classmethod
    def of(cls, settings: Settings) -> "Draft":
        answer = settings.get("answer")
        return cls(empty_game(settings), read_word(answer, "answer") if answer else "")


def read_game(text: str, lexicon: Lexicon, given: Mapping[str, str] | None = None) -> Draft:
    """`given` holds settings that take the place of the text's own."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError("game_too_long", most=MAX_CHARACTERS, length=len(text))
    given = {key: fold(value.strip()) for key, value in (given or {}).items()}
    if not (draft := _game_string(text, given)):
        from .text import read_text  # its grammar is slow to compile

        draft = read_text(text, lexicon, given)
    check_length(len(draft.game.rows))
    return draft


def check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise UnreadableError("too_many_rows", rows=rows)


def _game_string(text: str, given: Settings) -> Draft | None:
    """The quick way, for text that holds nothing but rows and settings as results spell them."""
    settings: Settings = {}
    rows: list[Row] = []
    for part in text.split():
        if row := _ROW.fullmatch(part):
            rows.append(Row(fold(row[1]), row[2]))
        elif (setting := SETTING.fullmatch(part)) and setting[1] in KEYS:
            put(settings, setting[1], setting[2])
        else:
            return None
    draft = Draft.of(settings | given)
    return replace(draft, game=replace(draft.game, rows=tuple(rows)))


def read_row(word: str, colours: str, name: str, lexicon: Lexicon) -> Row:
    """`word` with one row's colours, in any notation. `name` is what the refusal calls them."""
    with suppress(UnreadableError):
        draft = read_game(f"{word}:{colours}", lexicon)
        rows = draft.game.rows
        if not draft.doubts and [row.word for row in rows] == [word] and MISSING not in rows[0]:
            return rows[0]
    raise UnreadableError("not_five_colours", name=name)


def words_of_grid(text: str) -> tuple[str, ...]:
    """The word of each row of the grid in `text`; none unless they are all plainly given."""
    from .grammar import place

    words = [word for word, _ in place(text, _accepted()).rows]
    return tuple(word.text for word in words if word) if all(words) else ()


@cache
def _accepted() -> frozenset[str]:
    return frozenset(wordlists.load("guesses-14855"))
