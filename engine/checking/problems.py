"""Everything that is wrong with a board, each with the nearest boards that work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from ..clues import UNKNOWN, Clues
from ..facts import Fact
from ..game import Game
from ..lexicon import Lexicon
from ..position import Position
from ..practice import secret
from ..rules import LENGTH, ROWS, Row, score
from . import contradictions
from .repairs import loosened, nearest

MISSING = "?" * LENGTH  # stands in a game string for a word or colours still to be given
MOST_REPAIRS = 3

About = Literal["word", "colours", "game"]


@dataclass(frozen=True)
class Problem:
    row: int  # among the game's rows, from 1; 0 for the game as a whole
    message: Fact
    repairs: tuple[Game, ...] = ()
    fatal: bool = False  # nothing can be worked out from the board as it stands
    about: About = "game"  # what a doubt is settled by changing
    tile: int = 0  # from 1; 0 for the whole row


@dataclass(frozen=True)
class Keyboard:
    """The on-screen keyboard, or as much of it as was given: a second view of the same rows."""

    greens: str = ""  # letters, or a template such as "_a___"
    yellows: str = ""
    grays: str = ""

    def disagreements(self, rows: tuple[Row, ...]) -> Iterator[Fact]:
        """Each key that the rows do not bear out."""
        tiles = {tile for row in rows for tile in zip(row.word, row.pattern, strict=True)}
        placed = Clues.of(rows).greens
        for slot, letter in enumerate(self.greens):
            if letter != UNKNOWN and (letter, "G") not in tiles:
                yield Fact("key_green", letter=letter, place=None)
            elif UNKNOWN in self.greens and letter not in (UNKNOWN, placed[slot]):
                yield Fact("key_green", letter=letter, place=slot + 1)
        for letter in self.yellows:
            if (letter, "Y") not in tiles:
                yield Fact("key_yellow", letter=letter)
        for letter in self.grays:
            shown = {(letter, "G"), (letter, "Y")} & tiles
            if (letter, "B") not in tiles or (shown and letter not in self.greens + self.yellows):
                yield Fact("key_gray", letter=letter)


def find_problems(
    game: Game,
    lexicon: Lexicon,
    answer: str = "",
    keyboard: Keyboard | None = None,
    offered: Callable[[Game], bool] = lambda _: False,
) -> list[Problem]:
    """A board's problems, fatal first. A repair can spoil, so only those `offered` are listed."""
    check = _Check(game, lexicon, answer, keyboard or Keyboard(), offered)
    return list(_gaps(game)) or check.problems()


def _gaps(game: Game) -> Iterator[Problem]:
    if wordless := [n for n, row in enumerate(game.rows, 1) if row.word == MISSING]:
        yield Problem(wordless[0], Fact("words_missing", rows=wordless), fatal=True, about="word")
    for n, row in enumerate(game.rows, 1):
        if row.pattern == MISSING:
            unread = Fact("colours_missing", row=n, word=row.word.strip("?"))
            yield Problem(n, unread, fatal=True, about="colours")


@dataclass(frozen=True)
class _Check:
    game: Game
    lexicon: Lexicon
    answer: str
    keyboard: Keyboard
    offered: Callable[[Game], bool]

    @cached_property
    def positions(self) -> list[Position]:
        return self.game.positions(self.lexicon)

    @property
    def numbered(self) -> Iterator[tuple[int, Row]]:
        return enumerate(self.game.rows, 1)

    def problems(self) -> list[Problem]:
        fatal = (
            [*self._overlong()]
            or [*self._not_the_secret()]
            or [*self._bad_summary(), *self._bad_rows()]
            or [*self._no_word_fits()]
            or [*self._not_the_answer()]
            or [*self._not_the_keyboard()]
        )
        if fatal:
            return [*(replace(problem, fatal=True) for problem in fatal), *self._unlisted()]
        return [*self._unlisted(), *self._forbidden(), *self._widened()]

    @cached_property
    def _nearest(self) -> list[Game]:
        boards = nearest(self.game, self.positions[0].pool, self.answer)
        return [board for board in boards if not any(self.keyboard.disagreements(board.rows))]

    def _repairs(self, helps: Callable[[Game], object] = bool) -> tuple[Game, ...]:
        return tuple(islice(filter(self.offered, filter(helps, self._nearest)), MOST_REPAIRS))

    def _before(self, n: int) -> Game:
        return replace(self.game, rows=self.game.rows[: n - 1])

    def _at(self, n: int, code: str, repairs: tuple[Game, ...], **fields: object) -> Problem:
        """A problem whose fact has the row's number and word."""
        return Problem(n, Fact(code, row=n, word=self.game.rows[n - 1].word, **fields), repairs)

    def _mendings(self, n: int) -> tuple[Game, ...]:
        return self._repairs() or (self._before(n),)

    def _overlong(self) -> Iterator[Problem]:
        rows, room = self.game.rows, ROWS - self.game.summarised
        won = next((n for n, row in self.numbered if row.wins), len(rows))
        if won < len(rows) and won <= room:
            yield self._at(won + 1, "row_after_win", (self._before(won + 1),))
        elif len(rows) > room:
            once = replace(self.game, rows=tuple(dict.fromkeys(rows)))
            boards = [once] * (len(once.rows) <= room) + [self._before(room + 1)]
            repairs = tuple(dict.fromkeys(boards))
            yield self._at(room + 1, "seventh_row", repairs, summary=bool(self.game.summary))

    def _not_the_secret(self) -> Iterator[Problem]:
        if not self.game.practice:
            return
        if self.game.summary:
            yield Problem(0, Fact("practice_with_summary"), (replace(self.game, summary=None),))
        elif n := self._first_against(secret(self.game.practice, self.lexicon.own)):
            yield self._at(n, "not_practice_colours", (self._before(n),))

    def _first_against(self, answer: str) -> int:
        return next((n for n, row in self.numbered if score(row.word, answer) != row.pattern), 0)

    def _bad_summary(self) -> Iterator[Problem]:
        start = self.positions[0]
        if self.game.summary and not len(start.fits) and not self.game.won:
            why = contradictions.within_clues(start.clues) or Fact("fits_no_accepted_word")
            repairs = tuple(islice(self._looser_summaries(), MOST_REPAIRS))
            yield Problem(0, Fact("impossible_summary", why=why), repairs)

    def _looser_summaries(self) -> Iterator[Game]:
        boards = [replace(self.game, summary=summary) for summary in loosened(self.game.summary)]
        ends = {board: board.positions(self.lexicon)[-1] for board in boards}
        working = [board for board, end in ends.items() if len(end.fits)]
        return iter(sorted(working, key=lambda board: ends[board].widened))

    def _bad_rows(self) -> Iterator[Problem]:
        if len(self.positions[-1].fits):
            return
        for n, row in self.numbered:
            if why := contradictions.within_row(row):
                told = {"why": why, "pattern": row.pattern, "grayless": "B" not in row.pattern}
                yield self._at(n, "impossible_row", self._mendings(n), **told)

    def _no_word_fits(self) -> Iterator[Problem]:
        positions = self.positions
        if len(positions[-1].fits):
            return
        earlier = [positions[0].clues]
        for n, row in self.numbered:
            clash = contradictions.with_earlier(row, earlier)
            if why := clash or contradictions.within_clues(positions[n].clues):
                yield self._at(n, "rows_clash", self._mendings(n), why=why)
                return
            earlier.append(Clues.of([row]))
        if not self.game.won:  # a win that clashes with no row is sound, listed or not
            n = next(n for n, _ in self.numbered if not len(positions[n].fits))
            yield self._at(n, "row_leaves_no_word", self._mendings(n))

    def _not_the_answer(self) -> Iterator[Problem]:
        if not self.answer:
            return
        if self.positions[0].clues.violations(self.answer, "strict"):
            yield Problem(0, Fact("answer_against_summary"))
        elif n := self._first_against(self.answer):
            yield self._at(n, "answer_against_row", self._repairs())

    def _not_the_keyboard(self) -> Iterator[Problem]:
        for key in islice(self.keyboard.disagreements(self.game.rows), LENGTH):
            n = next((n for n, row in self.numbered if key["letter"] in row.word), 0)
            yield Problem(n, Fact("keyboard_against_rows", key=key), self._repairs())

    def _unlisted(self) -> Iterator[Problem]:
        pool = self.positions[0].pool
        for n, row in self.numbered:
            if row.word not in pool:
                repairs = self._repairs(lambda board, n=n: board.rows[n - 1].word in pool)
                yield self._at(n, "row_not_accepted", repairs)

    def _forbidden(self) -> Iterator[Problem]:
        for (n, row), before in zip(self.numbered, self.positions, strict=False):
            if broken := before.clues.violations(row.word, before.mode):
                looser = "normal" if before.clues.violations(row.word, "hard") else "hard"
                repairs = (replace(self.game, mode=looser),)
                yield self._at(n, "row_breaks_mode", repairs, mode=before.mode, broken=broken)

    def _widened(self) -> Iterator[Problem]:
        if self.positions[-1].widened and not self.game.won and not self.answer:
            n = next(n for n, position in enumerate(self.positions) if position.widened)
            word = self.game.rows[n - 1].word if n else ""
            yield Problem(n, Fact("only_rare_words_fit", row=n, word=word))
