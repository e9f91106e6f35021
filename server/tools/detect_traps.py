"""detect_traps: families of look-alike words, and the risk of walking into one."""

from typing import Annotated

from ...engine.clues import UNKNOWN
from ...engine.coaching import traps as engine
from ...engine.coaching.spoilers import Spoilers
from ...engine.reading.cleaning import read_word
from ...engine.rules import ORDINALS
from ...wording import listed, percent
from ..model import Model
from .common.asking import WOULD_CONFIRM, position_at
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
from .common.outlook import Valued, chance, valued
from .partition_stats import RuledOut

_SHOWN = 4


class Trap(Model):
    shape: str  # _ varies; ? is a shared letter that no green tile has shown
    size: int
    words: list[str]

    def line(self) -> str:
        places = [ORDINALS[slot] for slot, letter in enumerate(self.shape) if letter == UNKNOWN]
        line = f"{self.size} words differ only in the {' and '.join(places)} letter"
        shape = "" if "?" in self.shape else f" ({self.shape.upper()})"
        words = f": {listed(self.words)}" if self.words else "."
        return f"{line}{'s' * (len(places) > 1)}{shape}{words}"


class Traps(Valued, GameResult):
    trapped: bool
    traps: list[Trap]
    win_chance_guessing_through: float | None
    win_chance_if_hard: float | None
    gives_away: bool
    trap_chance: float | None  # that `guess` leads where even the safest play can lose
    win_chance_if_played: float | None

    def lines(self) -> list[str]:
        lines = [*self._on_the_guess(), self._headline()]
        lines += [f"  {trap.line()}" for trap in self.traps]
        return [*lines, f"Best play: {self.outlook()}.", *self.odds()]

    def odds(self) -> list[str]:
        through, hard = self.win_chance_guessing_through, self.win_chance_if_hard
        if through is None:
            return []
        odds = [f"Always playing the likeliest word left wins {percent(through)}."]
        if hard is not None and hard < (self.best_win_chance or 0):
            odds.append(f"It is worse in hard mode, where the safest play wins {percent(hard)}.")
        return odds

    def _on_the_guess(self) -> list[str]:
        if self.trap_chance is None or self.win_chance_if_played is None:
            return []
        if not self.trap_chance:
            return ["The guess is safe: careful play after it always wins."]
        return [
            f"The guess leads to a position that can be lost {percent(self.trap_chance)} of the "
            f"time; with the safest play after it, it wins {percent(self.win_chance_if_played)}."
        ]

    def _headline(self) -> str:
        if not self.traps:
            return "No trap among the words left."
        state = "Trapped" if self.trapped else "Not trapped, but some words left are look-alikes"
        return f"{state}:"


@tool("Look for traps")
def detect_traps(
    coach: Coach,
    game: GameText = "",
    guess: Annotated[str, "A word to test before it is played."] = "",
    reveal: Reveal = False,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
) -> Traps:
    """Finds families of remaining words that differ in one or two places and can use up the
    rows, with the chance of winning by best play and by guessing through them. With `guess`,
    gives the chance that it leads into a position that can be lost. Shapes hide letters that
    the clues have not shown; `reveal` shows them and the words.
    """
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    position, word = position_at(coach, played), read_word(guess) if guess.strip() else ""
    spoilers = Spoilers(played, reveal)
    gives_away = bool(word) and spoilers.would_confirm(position)
    notes += (
        [WOULD_CONFIRM]
        if gives_away
        else [position.objection(word)]
        if word and not position.allows(word)
        else []
    )
    if word and (broken := position.clues.violations(word, "strict")):
        notes.append(RuledOut(word=word, reasons=broken).line())
    word = "" if gives_away else word

    found = engine.traps(position, _SHOWN)
    danger = engine.danger(position, word, played.may_be_hard, coach.advisor, goal, budget)
    if_hard, risk = danger.if_hard, danger.risk
    if if_hard and if_hard.win_chance < 1 and not if_hard.exact:
        notes.append("The hard-mode chance is an estimate; the true one is no lower.")
    if risk and not risk.exact:
        notes.append("The guess's risk is an estimate; the true risk is no higher.")
    return Traps(
        **echo(played),
        **valued(danger.outlook, played),
        trapped=engine.is_trapped(position, found),
        traps=[
            Trap(
                shape=spoilers.shape(family, position),
                size=len(family.words),
                words=spoilers.words(family.words),
            )
            for family in found
        ],
        win_chance_guessing_through=chance(engine.win_chance_guessing_through(position), played),
        win_chance_if_hard=if_hard and chance(if_hard.win_chance, played),
        gives_away=gives_away,
        trap_chance=risk and chance(risk.trap_chance, played),
        win_chance_if_played=risk and chance(risk.win_chance, played),
        notes=notes,
    )
