"""A game, and the string that stands for it."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate

from .clues import UNKNOWN, Clues
from .history import History, before, uses
from .lexicon import Lexicon
from .position import Position
from .puzzles import last_ended
from .rules import LENGTH, ROWS, Mode, Row, score

_NO_REPEAT = 365  # days; no answer has come back within 500


@dataclass(frozen=True)
class Summary:
    """What is known, given in place of the first rows."""

    greens: str = UNKNOWN * LENGTH
    yellows: tuple[str, ...] = ()  # one for each copy: a letter and the places it is not, "r25"
    grays: str = ""
    used: int | None = None  # the rows that this stands for

    def __str__(self) -> str:
        fields = {
            "greens": self.greens if self.greens.strip(UNKNOWN) else "",
            "yellows": ",".join(self.yellows),
            "grays": self.grays,
            "used": "" if self.used is None else self.used,
        }
        return " ".join(f"{key}={value}" for key, value in fields.items() if value != "")

    @property
    def clues(self) -> Clues:
        least = Counter(self.greens.replace(UNKNOWN, "")) | Counter(y[0] for y in self.yellows)
        banned = frozenset((int(place) - 1, y[0]) for y in self.yellows for place in y[1:])
        return Clues(self.greens, banned, dict(least), {gray: least[gray] for gray in self.grays})


@dataclass(frozen=True)
class Game:
    rows: tuple[Row, ...] = ()
    mode: Mode | None = None  # None: not stated, so normal is assumed
    pool: str = "auto"  # `today` for counts and grades, and `fresh` for advice on the daily game
    puzzle: int | None = None
    summary: Summary | None = None
    practice: str = ""
    archive: bool = False  # played after its day
    given: int = 0  # first rows that the game played, not the player

    def __str__(self) -> str:
        parts = [
            f"mode={self.mode}" if self.mode else "",
            f"pool={self.pool}" if self.pool != "auto" else "",
            f"puzzle={self.puzzle}" if self.puzzle is not None else "",
            "archive=yes" if self.archive else "",
            f"practice={self.practice}" if self.practice else "",
            f"given={self.given}" if self.given else "",
            str(self.summary or ""),
            *map(str, self.rows),
        ]
        return " ".join(filter(None, parts))

    @property
    def counted(self) -> bool:
        """Whether the number of rows used is known. If not, no chance of winning is."""
        return self.summary is None or self.summary.used is not None

    @property
    def summarised(self) -> int:
        """The rows that the summary stands for; one, the fewest possible, if it does not say."""
        if self.summary is None:
            return 0
        return 1 if self.summary.used is None else self.summary.used

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1].wins

    @property
    def over(self) -> bool:
        return self.won or self.summarised + len(self.rows) >= ROWS

    @property
    def may_be_hard(self) -> bool:
        """Whether the mode is not stated, and no row rules hard mode out."""
        first = self.summary.clues if self.summary else Clues()
        steps = zip(accumulate(self.rows, Clues.after, initial=first), self.rows, strict=False)
        return not (self.mode or any(clues.violations(row.word, "hard") for clues, row in steps))

    @property
    def pool_name(self) -> str:
        """The pool that counts and grades use."""
        return "today" if self.pool == "auto" else self.pool

    def positions(self, lexicon: Lexicon) -> list[Position]:
        """The position before each row, and then the one after the last."""
        pool = lexicon.pool(self.pool, self._day(lexicon) if self.pool == "fresh" else None)
        clues = self.summary.clues if self.summary else None
        first = Position.start(pool, self.mode or "normal", ROWS - self.summarised, clues)
        return list(accumulate(self.rows, Position.after, initial=first))

    def for_advice(self, position: Position, lexicon: Lexicon) -> Position:
        """One of `positions`, weighted by the earlier answers if this is the daily game.

        A practice game, the user's own lists and a pool that was named are left as they are.
        """
        if self.pool != "auto" or self.practice or lexicon.own:
            return position
        return replace(position, pool=lexicon.pool("fresh", self._day(lexicon)))

    def earlier_answers(self, lexicon: Lexicon) -> History:
        """The answers that the player could have known of. A practice game has none."""
        return {} if self.practice else before(lexicon.history(), self._day(lexicon))

    def answer(self, lexicon: Lexicon) -> str:
        """That of a game that is over: its winning word, or its puzzle's if that fits the rows."""
        if self.won:
            return self.rows[-1].word
        dated = self.over and self.puzzle is not None and not self.practice
        word = lexicon.history().get(self.puzzle or 0, "") if dated else ""
        return (
            word if word and all(score(row.word, word) == row.pattern for row in self.rows) else ""
        )

    def _day(self, lexicon: Lexicon) -> int | None:
        """The puzzle, or None for the present one. A win with a recent answer was on its day,
        and an Archive game with no number may be of any day, so it is taken for the first.
        """
        if self.puzzle is not None or self.archive:
            return self.puzzle or 0
        days = uses(lexicon.history(), self.rows[-1].word) if self.won else []
        return days[-1] if days and days[-1] > last_ended() - _NO_REPEAT else None
