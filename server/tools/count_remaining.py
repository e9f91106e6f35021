"""count_remaining: how the game stands."""

from ...engine.coaching.spoilers import Spoilers
from ...engine.coaching.turn import standing
from ...engine.facts import Fact
from ...wording import counted, listed
from .common.asking import RowNumber, position_at
from .common.base import (
    Coach,
    GameResult,
    GameText,
    GoalChoice,
    ModeChoice,
    PoolChoice,
    Reveal,
    Seconds,
    echo,
    tool,
)
from .common.loading import load_game
from .common.standing import GAME_OVER, Counted, counts

_SHOWN = 100


class Remaining(Counted, GameResult):
    rows_left: int | None
    words: list[str]

    def lines(self) -> list[str]:
        words = [f"Words: {listed(self.words)}"] if self.words else []
        if self.rows_left == 0 or self.expected_more == 0:
            return [*self.count_lines(), GAME_OVER, *words]
        rows = [f"{counted(self.rows_left, 'row')} left."] if self.rows_left else []
        return [*self.count_lines(), *rows, *self.outlook_lines(), *words]


@tool("Count the words left")
def count_remaining(
    coach: Coach,
    game: GameText = "",
    reveal: Reveal = False,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
    row: RowNumber = 0,
) -> Remaining:
    """Counts the words that fit, and says how best play and people do. `reveal` lists them."""
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    position = position_at(coach, played, row) if row else played.positions(coach.lexicon)[-1]
    words = Spoilers(played, reveal).words(position.pool, position.words)
    if reveal and (hidden := len(position.candidates) - len(words)):
        notes.append(Fact("found_offensive", count=hidden))
    if len(words) > _SHOWN:
        notes.append(Fact("words_cut", shown=_SHOWN))
    elif reveal and len(position.candidates) < len(position.fits):
        notes.append(Fact("words_only_likely"))
    return Remaining(
        **echo(played),
        **counts(standing(played, position, coach.advisor, goal, budget), played),
        rows_left=position.rows_left if played.counted else None,
        words=words[:_SHOWN],
        notes=notes,
    )
