"""The `game` parameter of every tool: read once, checked, and passed on as a value."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ....engine.checking.problems import Keyboard, Problem
from ....engine.coaching import spoilers
from ....engine.errors import ImpossibleBoardError, UnreadableError
from ....engine.facts import Fact
from ....engine.game import Game
from ....engine.reading.typed.reader import Draft, read_game
from .base import Coach


@dataclass(frozen=True)
class CheckedGame(Draft):
    problems: tuple[Problem, ...] = ()  # of the board; `doubts` are about how it was read

    @property
    def sound(self) -> bool:
        """Whether the engine can work from the game."""
        return not (self.doubts or any(problem.fatal for problem in self.problems))


def load_game(
    coach: Coach, text: str, mode: str = "auto", pool: str = "auto"
) -> tuple[Game, list[Fact]]:
    """The game in `text`, and notes for the result. Refuses one that is in doubt or impossible."""
    game, _, notes = load_answered_game(coach, text, mode, pool, "")
    return game, notes


def load_answered_game(
    coach: Coach, text: str, mode: str, pool: str, answer: str
) -> tuple[Game, str, list[Fact]]:
    """As `load_game`, with the answer if the caller or the text gave one."""
    checked = check_text(coach, text, mode, pool, answer)
    if not checked.sound:
        error = UnreadableError if checked.doubts else ImpossibleBoardError
        problems = [with_repairs(p.message, p.repairs) for p in checked.doubts or checked.problems]
        raise error("board_refused", problems=problems)
    notes = [*checked.notes, *(problem.message for problem in checked.problems)]
    if checked.pending:
        notes.append(Fact("pending_ignored", word=checked.pending))
    return checked.game, checked.answer, notes


def check_text(
    coach: Coach, text: str, mode: str = "auto", pool: str = "auto", answer: str = ""
) -> CheckedGame:
    """The game in `text`, with whatever is wrong with it."""
    given = chosen(mode=mode, pool=pool, answer=answer)
    return check_draft(coach, read_game(text, coach.lexicon, given))


def check_game(coach: Coach, game: Game, notes: Iterable[Fact] = ()) -> CheckedGame:
    return check_draft(coach, Draft(game, notes=tuple(notes)))


def check_draft(coach: Coach, draft: Draft, keyboard: Keyboard | None = None) -> CheckedGame:
    game, answer = _without_keyboard(draft.game), draft.answer
    if answer and not game.won and answer not in coach.lexicon.pool(game.pool, game.puzzle):
        raise UnreadableError("answer_not_accepted", word=answer)
    problems = tuple(spoilers.problems(game, coach.lexicon, answer, keyboard))
    return CheckedGame(
        game, answer, draft.pending, draft.doubts, draft.notes, draft.shared, problems
    )


def _without_keyboard(game: Game) -> Game:
    """A summary in the text that only repeats the rows is the keyboard, not earlier rows."""
    if game.counted or not game.summary or not game.rows:
        return game
    summary = game.summary
    keyboard = Keyboard(summary.greens, "".join(y[0] for y in summary.yellows), summary.grays)
    return game if any(keyboard.disagreements(game.rows)) else replace(game, summary=None)


def chosen(**settings: str) -> dict[str, str]:
    """The parameters that the caller set, to take the place of the text's own settings."""
    return {key: value for key, value in settings.items() if value.strip() not in ("", "auto")}


def with_repairs(problem: Fact, repairs: Sequence[Game | str]) -> Fact:
    boards = [Fact("board_string", game=str(repair)) for repair in repairs]
    return Fact("problem_with_repairs", problem=problem, boards=boards)
