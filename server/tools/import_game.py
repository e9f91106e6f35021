"""import_game: from whatever the player has to a checked game string."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, Self

from ...engine.checking.problems import MISSING, Keyboard, Problem
from ...engine.clues import UNKNOWN, Clues
from ...engine.coaching import spoilers
from ...engine.game import Game
from ...engine.reading.squares import draw
from ...engine.reading.typed.reader import read_game
from ...engine.reading.typed.settings import read_keyboard
from ...engine.rules import LENGTH, ROWS, Row
from ...wording import counted
from ..model import Model
from .common.base import Coach, GameResult, ModeChoice, PoolChoice, echo, tool
from .common.loading import chosen, with_repairs

Status = Literal["playing", "won", "lost", "inconsistent"]


class BoardRow(Model):
    word: str  # empty where a share has no letters
    pattern: str  # empty where the colours could not be read


class BoardProblem(Model):
    row: int  # from 1; 0 for the game as a whole
    message: str
    repairs: list[str]  # game strings, likeliest first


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

    def facts(self) -> list[str]:
        placed = "".join(letter or UNKNOWN for letter in self.greens).upper()
        facts = ["a green in every place" if all(self.greens) else placed] * any(self.greens)
        for entry in dict.fromkeys(self.yellows):
            letter, places = entry[0], ", ".join(entry[1:])
            copies = f" x{self.least[letter]}" if self.least[letter] > 1 else ""
            facts.append(
                f"has {letter.upper()}{copies}" + (f" (not at {places})" if places else "")
            )
        facts += [f"only {most} {letter.upper()}" for letter, most in self.most.items()]
        return facts + ([f"no {' '.join(self.grays.upper())}"] if self.grays else [])


class Board(GameResult):
    rows: list[BoardRow]
    pending: str  # typed and not submitted
    status: Status
    rows_left: int | None  # None after a summary that does not say how many rows it took
    known: Known
    problems: list[BoardProblem]

    def lines(self) -> list[str]:
        lines = [
            f"{draw(row.pattern or MISSING)} {row.word.upper() or MISSING}" for row in self.rows
        ]
        if self.pending:
            lines.append(f"Pending, with no colours yet: {self.pending.upper()}")
        rows = self.rows_left if self.status == "playing" else None
        left = "" if rows is None else f", {counted(rows, 'row')} left"
        lines.append(f"Status: {self.status}{left}.")
        if self.status in ("playing", "lost") and (facts := self.known.facts()):
            lines.append(f"Known: {'; '.join(facts)}.")
        return lines + [f"Problem: {with_repairs(p.message, p.repairs)}" for p in self.problems]


def describe(
    coach: Coach,
    game: Game,
    *,
    pending: str = "",
    answer: str = "",
    keyboard: Keyboard | None = None,
    doubts: Sequence[Problem] = (),
    notes: Sequence[str] = (),
) -> Board:
    """`game`, checked and ready to show. A row's word may be empty, as in a share.

    A subclass of Board is built as `Sub(**vars(describe(...)), its_field=...)`.
    """
    rows = tuple(Row(row.word or MISSING, row.pattern) for row in game.rows)
    game = replace(game, rows=rows)
    problems = [*doubts, *spoilers.problems(game, coach.lexicon, answer, keyboard)]
    clues = game.summary.clues if game.summary else Clues()
    for row in rows:
        clues = clues if MISSING in row else clues.after(row)
    left = max(0, ROWS - game.summarised - len(rows))
    return Board(
        **echo(game),
        rows=[BoardRow(word=row.word.strip("?"), pattern=row.pattern.strip("?")) for row in rows],
        pending=pending,
        status=_status(game, problems),
        rows_left=left if game.counted else None,
        known=Known.of(clues, coach.lexicon.pool(game.pool, game.puzzle).alphabet),
        problems=[
            BoardProblem(row=p.row, message=p.message, repairs=[*map(str, p.repairs)])
            for p in problems
        ],
        notes=list(notes),
    )


def _status(game: Game, problems: Sequence[Problem]) -> Status:
    """A grid that lacks only its words still shows how the game stands."""
    wordless = any(row.word == MISSING for row in game.rows)
    sound = len(game.rows) <= ROWS and not any(row.wins for row in game.rows[:-1])
    if sum(problem.fatal for problem in problems) > (wordless and sound):
        return "inconsistent"
    return "won" if game.won else "lost" if game.over else "playing"


@tool("Read a game", "quick")
def import_game(
    coach: Coach,
    text: Annotated[
        str,
        "Rows such as 'crane:BYBBG' (G green, Y yellow, B gray), or a share.",
    ] = "",
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    puzzle: Annotated[int, "The puzzle's number; -1 if unknown."] = -1,
    answer: Annotated[str, "If the player gave it. Colours bare words and checks the rest."] = "",
    greens: Annotated[str, "Summary: placed letters, e.g. '_a___'."] = "",
    yellows: Annotated[str, "Summary: each copy and the places it is not, e.g. 'r25,e,e'."] = "",
    grays: Annotated[str, "Summary: gray letters, e.g. 'st'."] = "",
    used: Annotated[int, "Rows that the summary stands for; 0 if unknown."] = 0,
) -> Board:
    """Reads and checks one Wordle game, and returns the board and the `game` string that the
    other tools take. Reads typed rows, a pasted share with its words, words with the `answer`,
    or a summary of what is known. A summary given beside rows without `used` is the on-screen
    keyboard, and is checked against them. An impossible or unclear board comes back with
    `problems`, each with the nearest game strings that work. Spoils nothing.
    """
    given = chosen(mode=mode, pool=pool, answer=answer)
    given |= chosen(puzzle="" if puzzle == -1 else str(puzzle), used=str(used or ""))
    summary = {"greens": greens, "yellows": yellows, "grays": grays}
    summary = {key: letters for key, letters in summary.items() if letters.strip()}
    draft = read_game(text, coach.lexicon, given)
    keyboard = None
    if summary and draft.game.rows and not draft.game.summary:
        keyboard = read_keyboard(summary)
    elif summary:
        draft = read_game(text, coach.lexicon, given | summary)
    return describe(
        coach,
        _without_keyboard(draft.game),
        pending=draft.pending,
        answer=draft.answer,
        keyboard=keyboard,
        doubts=draft.doubts,
        notes=draft.notes,
    )


def _without_keyboard(game: Game) -> Game:
    """A summary in the text that only repeats the rows is the keyboard, not earlier rows."""
    if game.counted or not game.summary or not game.rows:
        return game
    summary = game.summary
    keyboard = Keyboard(summary.greens, "".join(y[0] for y in summary.yellows), summary.grays)
    return game if any(keyboard.disagreements(game.rows)) else replace(game, summary=None)
