"""How a game stands, as the fields that several tools share."""

from typing import Any

from ....engine.coaching.turn import Standing
from ....engine.game import Game
from ....wording import counted, percent
from .outlook import Valued, valued

GAME_OVER = "The game is over; rate_game reviews it."


class Counted(Valued):
    likely_count: int
    accepted_count: int
    certain: bool
    widened: bool
    people_more: float | None  # an estimate of further guesses, in the games that people win
    people_win_chance: float | None

    def count_lines(self) -> list[str]:
        fit = "fits" if self.accepted_count == 1 else "fit"
        left = (
            f"{counted(self.likely_count, 'likely word')} left, "
            f"of {counted(self.accepted_count, 'accepted word')} that {fit}."
        )
        return [left, *["The answer is certain."] * (self.certain and self.expected_more > 0)]

    def outlook_lines(self) -> list[str]:
        lines = [] if self.certain else [f"Best play: {self.outlook()}."]
        if self.people_more and self.people_win_chance:
            wins = percent(self.people_win_chance)
            # Best play's guesses count its losses and theirs do not, so theirs can be the fewer.
            slower = self.people_more > self.expected_more
            taking = f", and a win takes them {self.people_more:.1f} more guesses" * slower
            lines.append(f"People tend to win about {wins} from here{taking} (an estimate).")
        return lines


def counts(standing: Standing, game: Game) -> dict[str, Any]:
    """The fields of Counted."""
    position, people = standing.position, standing.people
    return valued(standing.outlook, game) | {
        "likely_count": len(position.likely),
        "accepted_count": len(position.fits),
        "certain": len(position.fits) == 1,
        "widened": position.widened,
        "people_more": people and round(people.guesses, 1),
        "people_win_chance": people and min(max(round(people.win_chance, 2), 0.01), 0.99),
    }
