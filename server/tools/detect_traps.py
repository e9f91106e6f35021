"""detect_traps: families of look-alike words, and the risk of walking into one."""

from typing import Annotated

from ...engine.coaching import traps as engine
from ...engine.coaching.spoilers import Spoilers
from ...engine.coaching.turn import standing
from ...engine.coaching.what_ifs import from_tiles
from ...engine.facts import Fact
from ...engine.reading.cleaning import read_word
from ...wording import percent
from ..model import Model
from .common.asking import position_at
from .common.base import (
    EVIDENT,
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
from .common.guesses import RuledOut
from .common.loading import load_game
from .common.outlook import chance
from .common.standing import Counted, counts

_SHOWN = 4


class Trap(Model):
    shape: str  # _ varies; ? is a shared letter that no green tile has shown
    size: int
    words: list[str]
    described: Fact


class Traps(Counted, GameResult):
    trapped: bool
    traps: list[Trap]
    odds: list[Fact]  # the next two, in words
    win_chance_guessing_through: float | None
    win_chance_if_hard: float | None
    gives_away: bool
    trap_chance: float | None  # that `guess` leads where even the safest play can lose
    win_chance_if_played: float | None

    def lines(self) -> list[str]:
        state = "Trapped:" if self.trapped else "Not trapped, but some words left are look-alikes:"
        lines = [*self._on_the_guess(), state if self.traps else "No trap among the words left."]
        lines += [f"  {trap.described}" for trap in self.traps]
        return [*lines, *self.outlook_lines(), *map(str, self.odds)]

    def _on_the_guess(self) -> list[str]:
        if self.trap_chance is None or self.win_chance_if_played is None:
            return []
        if not self.trap_chance:
            return ["The guess is safe: the safest play after it always wins."]
        return [
            f"The guess leads to a position that can be lost {percent(self.trap_chance)} of the "
            f"time; with the safest play after it, it wins {percent(self.win_chance_if_played)}."
        ]


@tool("Look for traps")
def detect_traps(
    coach: Coach,
    game: GameText = "",
    guess: Annotated[str, "A word to test first.", EVIDENT] = "",
    reveal: Reveal = False,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
) -> Traps:
    """Finds look-alike words that can use up the rows, and the chance that `guess` leads where
    the game can be lost. `reveal` shows their letters and words.
    """
    budget, advisor = coach.budget(seconds), coach.advisor
    played, notes = load_game(coach, game, mode, pool)
    position, spoilers = position_at(coach, played), Spoilers(played, reveal)
    word = read_word(guess) if guess.strip() else ""
    told = from_tiles(position, [[word]] if word else [], spoilers)
    notes += filter(None, (told.withheld, *told.refused.values()))
    notes += (RuledOut(word=word, reasons=clues).told() for clues in told.ruled_out.values())

    stands = standing(played, position, advisor, goal, budget.share(0.4 if word else 0.7))
    hard = engine.if_hard(played, position, advisor, budget.share(0.3 if word else 1))
    risk = engine.risk(position, word, advisor, budget) if word and not told.withheld else None
    if risk and not risk.exact:
        notes.append(Fact("trap_risk_estimated"))
    found = engine.traps(position, _SHOWN)
    return Traps(
        **echo(played),
        **counts(stands, played),
        trapped=engine.is_trapped(position, found),
        traps=[
            Trap(
                shape=spoilers.shape(family, position),
                size=len(family.words),
                words=spoilers.words(position.pool, family.words),
                described=engine.described(family, position, spoilers),
            )
            for family in found
        ],
        odds=engine.odds(played, position, stands.outlook, hard),
        win_chance_guessing_through=chance(engine.win_chance_guessing_through(position), played),
        win_chance_if_hard=hard and chance(hard.win_chance, played),
        gives_away=told.withheld is not None,
        trap_chance=risk and chance(risk.trap_chance, played),
        win_chance_if_played=risk and chance(risk.win_chance, played),
        notes=notes,
    )
