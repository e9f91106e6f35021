"""count_remaining: how the game stands."""

from ...engine.coaching.spoilers import Spoilers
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
from .common.outlook import Valued, valued

_SHOWN = 100


class Remaining(Valued, GameResult):
    likely_count: int
    accepted_count: int
    certain: bool
    widened: bool
    rows_left: int | None
    words: list[str]

    def lines(self) -> list[str]:
        fit = "fits" if self.accepted_count == 1 else "fit"
        lines = [
            f"{counted(self.likely_count, 'likely word')} left, "
            f"of {counted(self.accepted_count, 'accepted word')} that {fit}."
        ]
        if self.rows_left == 0 or self.expected_more == 0:
            lines.append("The game is over; rate_game reviews it.")
        else:
            rows = f"{counted(self.rows_left, 'row')} left. " if self.rows_left else ""
            lines.append(f"{rows}Best play: {self.outlook()}.")
            if self.certain:
                lines.append("Only one accepted word fits, so the answer is certain.")
        return lines + ([f"Words: {listed(self.words)}"] if self.words else [])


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
    """Counts the likely answers and the accepted words that still fit a game, and gives the
    guesses that best play needs from here and its chance of winning. Names no word without
    `reveal`. find_words pages through long lists.
    """
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    position = position_at(coach, played, row) if row else played.positions(coach.lexicon)[-1]
    words = Spoilers(played, reveal).words(position.words)
    if len(words) > _SHOWN:
        notes.append(f"These are the first {_SHOWN} words; find_words pages through them all.")
    elif 0 < len(words) < len(position.fits):
        notes.append("These are the likely words; find_words lists the other accepted ones too.")
    return Remaining(
        **echo(played),
        **valued(coach.advisor.outlook(position, goal, budget), played),
        likely_count=len(position.likely),
        accepted_count=len(position.fits),
        certain=len(position.fits) == 1,
        widened=position.widened,
        rows_left=position.rows_left if played.counted else None,
        words=words[:_SHOWN],
        notes=notes,
    )
