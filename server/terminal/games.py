"""The games: the player guesses, or the computer does."""

import random
from dataclasses import dataclass, field, replace

from ...engine import practice
from ...engine.checking.problems import find_problems
from ...engine.coaching.good_words import decent_words
from ...engine.errors import CoachError, ImpossibleBoardError
from ...engine.game import Game
from ...engine.position import Position
from ...engine.reading.cleaning import quoted, read_word
from ...engine.reading.typed.reader import read_row
from ...engine.rules import LENGTH, ROWS, Row, score
from ..tools.common.base import Coach
from .board import Display
from .explain import explain
from .player import Seat

_SECONDS = 1.0  # for the computer's move, or for a menu
_ALL_GRAY = "B" * LENGTH


@dataclass
class Match:
    """One game. `game` holds the rows so far, however it is left."""

    coach: Coach
    player: Seat
    game: Game
    explaining: bool = False
    _notes: dict[tuple[Row, ...], tuple[str, ...]] = field(
        default_factory=dict[tuple[Row, ...], tuple[str, ...]], init=False
    )

    def guess(self, quickplay: bool) -> None:
        """The player looks for the practice game's word."""
        while not self.game.over:
            board = self._board()
            if quickplay:
                board = replace(board, menu=tuple(self._decent_words()))
            self.game = self._guessed(board)
        word = practice.secret(self.game.practice, self.coach.lexicon.own).upper()
        self._end(f"Solved in {self._rows}." if self.game.won else f"The word was {word}.")

    def _guessed(self, board: Display) -> Game:
        typed = ""
        while True:
            typed = self.player.word(board, typed)
            try:
                return practice.play(self.game, read_word(typed), self.coach.lexicon)
            except CoachError as error:
                board = replace(board, message=str(error))

    def grade(self) -> None:
        """The computer looks for the player's word, and the player colours each row."""
        taken_back = None
        while not self.game.over:
            board = self._board()
            if taken_back:
                board = replace(board, message=f"Back to row {len(self.game.rows) + 1}.")
            row = self._graded(board, taken_back or Row(self._move(), _ALL_GRAY))
            taken_back = None if row else self.game.rows[-1]
            self.game = self._with(row) if row else replace(self.game, rows=self.game.rows[:-1])
        self._end_computer()

    def _graded(self, board: Display, draft: Row) -> Row | None:
        """`draft` in colours that some word would give it, or None to undo the row before."""
        if self._position.widened:
            board = replace(board, message="Only rare words fit. If a colour was wrong, undo it.")
        while True:
            text = self.player.colours(board, draft)
            if text is None and self.game.rows:
                return None
            try:
                if text is None:
                    raise CoachError("no_row_to_undo")
                draft = read_row(draft.word, text, quoted(text), self.coach.lexicon)
                return self._possible(draft)
            except CoachError as error:
                board = replace(board, message=str(error))

    def _possible(self, row: Row) -> Row:
        for problem in find_problems(self._with(row), self.coach.lexicon):
            if problem.fatal:
                raise ImpossibleBoardError(problem.message)
        return row

    def watch(self, answer: str) -> None:
        """The computer looks for `answer`, of which it is told only the colours."""
        while not self.game.over:
            self.player.show(self._board(), pause=True)
            word = self._move()
            self.game = self._with(Row(word, score(word, answer)))
        self._end_computer()

    def _move(self) -> str:
        if self._position.blank:
            return random.choice(self._decent_words())
        return self.coach.advisor.tactful.best(
            self._position, "safest", self.coach.budget(_SECONDS)
        ).word

    def _decent_words(self) -> list[str]:
        return decent_words(self._position, self.coach.advisor, self.coach.budget(_SECONDS))

    @property
    def _position(self) -> Position:
        return self.game.positions(self.coach.lexicon)[-1]

    @property
    def _rows(self) -> str:
        return f"{len(self.game.rows)} of {ROWS}"

    def _with(self, row: Row) -> Game:
        return replace(self.game, rows=(*self.game.rows, row))

    def _board(self) -> Display:
        """The board, shown at once, and then with the notes that take thought."""
        rows, positions = self.game.rows, self.game.positions(self.coach.lexicon)
        so_far = [rows[: count + 1] for count in range(len(rows) * self.explaining)]
        title = "Guess my word" if self.game.practice else "I guess your word"
        board = Display(
            title + ("" if self.game.mode == "normal" else f", {self.game.mode} mode"),
            rows,
            tuple(self._notes.get(played, ()) for played in so_far),
            alphabet=positions[0].pool.alphabet if self.game.practice else "",
        )
        self.player.glance(board)
        for played, before in zip(so_far, positions, strict=False):
            if played not in self._notes:
                self._notes[played] = explain(self.coach, before, played[-1])
        return replace(board, notes=tuple(self._notes[played] for played in so_far))

    def _end_computer(self) -> None:
        self._end(f"I got it in {self._rows}." if self.game.won else "You win: I am out of rows.")

    def _end(self, message: str) -> None:
        self.player.show(replace(self._board(), message=message))
