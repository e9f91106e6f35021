"""The fields that every valuing tool shares."""

from typing import Any

from ....engine.game import Game
from ....engine.solving.advisor import Outlook
from ....wording import percent
from ...model import Model


class Valued(Model):
    expected_more: float
    win_chance: float | None  # None when the rows used are not known
    best_win_chance: float | None
    lower_bound: float
    exact: bool
    cut_short: bool  # time ran out, so `expected_more` is only a bound

    @property
    def last_row(self) -> bool:
        """Whether every game is won at once or lost, and some are lost."""
        wins = self.win_chance
        return wins is not None and wins < 1 and abs(self.expected_more - (2 - wins)) < 0.001

    def outlook(self) -> str:
        if self.last_row:
            return f"winning {percent(self.win_chance or 0)} on this last row"
        if self.expected_more == 1 and self.win_chance != 0:
            return "1 more guess, if the answer is a likely word"
        if self.cut_short:
            bounds = f"{self.lower_bound:.2f} to {self.expected_more:.2f}"
            return f"{bounds} more guesses on average (time ran out; raise `seconds` for a figure)"
        about = "" if self.exact else "about "
        text = f"{about}{self.expected_more:.2f} more guesses on average"
        if self.win_chance is not None and self.best_win_chance is not None:
            text += " (a loss counts as a seventh row)" * (self.win_chance < 0.95)
            text += f", winning {percent(self.win_chance)}"
            if self.best_win_chance > self.win_chance:
                text += f" ({percent(self.best_win_chance)} by the safest play)"
        return text if self.exact else f"{text} (an estimate; at least {self.lower_bound:.2f})"


def valued(outlook: Outlook, game: Game) -> dict[str, Any]:
    """The fields of Valued."""
    return {
        "expected_more": rounded(outlook.value.expected),
        "win_chance": chance(outlook.value.win_chance, game),
        "best_win_chance": chance(outlook.safest.win_chance, game),
        "lower_bound": rounded(outlook.value.lower_bound),
        "exact": outlook.exact,
        "cut_short": not outlook.value.finished,
    }


def rounded(number: float) -> float:
    return round(number, 4) + 0.0  # adding zero turns -0.0 into 0.0


def chance(probability: float, game: Game) -> float | None:
    """`probability` rounded, though never to 0 or 1. None unless the rows left are known."""
    if not game.counted:
        return None
    return min(0.9999, max(0.0001, rounded(probability))) if 0 < probability < 1 else probability
