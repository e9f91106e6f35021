"""A board as a result: its rows, what they show, and what is wrong with it."""

from typing import Any, Literal, Self

from ....engine.checking.problems import MISSING, About, Problem
from ....engine.checking.repairs import change
from ....engine.clues import UNKNOWN, Clues
from ....engine.facts import Fact
from ....engine.game import Game
from ....engine.reading.squares import draw
from ....engine.rules import LENGTH, ROWS, Mode, Row
from ....wording import counted
from ...model import Model
from .base import Coach, GameResult, echo
from .loading import CheckedGame, with_repairs

Status = Literal["playing", "won", "lost", "inconsistent"]


class BoardRow(Model):
    word: str  # empty where a share has no letters
    pattern: str  # empty where the colours could not be read

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(word=row.word.strip("?"), pattern=row.pattern.strip("?"))


class BoardProblem(Model):
    row: int  # from 1; 0 for the game as a whole
    message: Fact
    about: About
    doubt: bool  # about how the text was read, so the game string will not raise it again
    repairs: list[str]  # game strings, likeliest first
    changes: list[Fact]  # what each repair does

    @classmethod
    def of(cls, problem: Problem, checked: CheckedGame) -> Self:
        game, repairs = checked.game, problem.repairs
        return cls(
            row=problem.row,
            message=problem.message,
            about=problem.about,
            doubt=problem in checked.doubts,
            repairs=[*map(str, repairs)],
            changes=[change(game, repair) for repair in repairs],
        )


class Known(Model):
    """From the clues alone, never from the words left."""

    greens: list[str]  # each place's letter, or ""; joined, five of them would name the answer
    yellows: list[str]  # a copy not yet placed and the places where it is not: "r25"
    grays: str  # letters that are not in the answer
    possible: list[str]  # the letters that each place may still hold
    least: dict[str, int]  # copies of each letter that has shown
    most: dict[str, int]  # where a gray copy caps a letter that has shown

    @classmethod
    def of(cls, clues: Clues, alphabet: str) -> Self:
        free = [slot for slot in range(LENGTH) if clues.greens[slot] == UNKNOWN]
        yellows = [
            letter + "".join(str(slot + 1) for slot in free if (slot, letter) in clues.banned)
            for letter in sorted(clues.least)
            for _ in range(clues.unplaced(letter))
        ]
        return cls(
            greens=[letter.strip(UNKNOWN) for letter in clues.greens],
            yellows=yellows,
            grays=clues.absent,
            possible=[clues.possible(slot, alphabet) for slot in range(LENGTH)],
            least=dict(sorted(clues.least.items())),
            most={letter: most for letter, most in sorted(clues.most.items()) if most},
        )

    def phrases(self) -> list[str]:
        placed = "".join(letter or UNKNOWN for letter in self.greens).upper()
        phrases = ["a green in every place" if all(self.greens) else placed] * any(self.greens)
        for entry in dict.fromkeys(self.yellows):
            letter, places = entry[0], ", ".join(entry[1:])
            copies = f" x{self.least[letter]}" if self.least[letter] > 1 else ""
            phrases.append(
                f"has {letter.upper()}{copies}" + (f" (not at {places})" if places else "")
            )
        phrases += [f"only {most} {letter.upper()}" for letter, most in self.most.items()]
        return phrases + ([f"no {' '.join(self.grays.upper())}"] if self.grays else [])


class Board(GameResult):
    rows: list[BoardRow]
    pending: str  # typed and not submitted
    status: Status
    rows_left: int | None  # None after a summary that does not say how many rows it took
    known: Known
    problems: list[BoardProblem]
    shared: bool  # the text was a share
    answer: str | None  # of a lost game, if the caller gave it

    # The rest of the game string, so that no caller need parse it.
    mode: Mode
    pool: str
    puzzle: int | None
    practice: str
    archive: bool
    summary: str
    summarised: int
    given: int

    @classmethod
    def of(cls, coach: Coach, checked: CheckedGame, **own: Any) -> Self:
        """`own` holds a subclass's fields, and any that it sets otherwise."""
        game = checked.game
        clues = game.summary.clues if game.summary else Clues()
        for row in game.rows:
            clues = clues if MISSING in row else clues.after(row)
        left = max(0, ROWS - game.summarised - len(game.rows))
        fields: dict[str, Any] = echo(game) | {
            "rows": [*map(BoardRow.of, game.rows)],
            "pending": checked.pending,
            "status": _status(game, checked.problems),
            "rows_left": left if game.counted else None,
            "known": Known.of(clues, coach.lexicon.pool(game.pool, game.puzzle).alphabet),
            "problems": [BoardProblem.of(p, checked) for p in checked.doubts + checked.problems],
            "notes": [*checked.notes],
            "shared": checked.shared,
            "answer": checked.answer if checked.answer and game.over and not game.won else None,
            "mode": game.mode or "normal",
            "pool": game.pool,
            "puzzle": game.puzzle,
            "practice": game.practice,
            "archive": game.archive,
            "summary": str(game.summary or ""),
            "summarised": game.summarised,
            "given": game.given,
        }
        return cls(**fields | own)

    def lines(self) -> list[str]:
        lines = [
            f"{draw(row.pattern or MISSING)} {row.word.upper() or MISSING}" for row in self.rows
        ]
        if self.pending:
            lines.append(f"Pending, with no colours yet: {self.pending.upper()}")
        rows = self.rows_left if self.status == "playing" else None
        left = "" if rows is None else f", {counted(rows, 'row')} left"
        lines.append(f"Status: {self.status}{left}.")
        if self.status in ("playing", "lost") and (phrases := self.known.phrases()):
            lines.append(f"Known: {'; '.join(phrases)}.")
        return lines + [f"Problem: {with_repairs(p.message, p.repairs)}" for p in self.problems]


def _status(game: Game, problems: tuple[Problem, ...]) -> Status:
    """How the game stands, which a grid shows even without its words."""
    faults = {problem.message.code for problem in problems if problem.fatal}
    orderly = len(game.rows) <= ROWS and not any(row.wins for row in game.rows[:-1])
    if faults - {"words_missing"} or not orderly:
        return "inconsistent"
    return "won" if game.won else "lost" if game.over else "playing"
