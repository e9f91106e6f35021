"""best_move: the spoiler that a player has to ask for."""

from dataclasses import replace
from typing import Annotated, Literal

from ...engine.coaching.advice import advise
from ...engine.facts import Fact
from ...engine.solving.filters import parse_filters
from ...engine.solving.strategies import Strategy
from ...wording import listed, percent
from .common.asking import Filters, RowNumber, known_answer, position_at, unused_filters
from .common.base import (
    Coach,
    GameResult,
    GameText,
    GoalChoice,
    ModeChoice,
    PoolChoice,
    Seconds,
    echo,
    tool,
)
from .common.loading import load_game
from .common.outlook import Valued, rounded, valued

_CLEARLY = 0.03  # guesses, by which an obscure word is worth a player's notice


class BestMove(Valued, GameResult):
    word: str
    could_win: bool  # whether the word is one of the likely answers left
    safer: str | None  # a word that wins more often, at the price of more guesses
    everyday: str | None  # the best word that most players know
    everyday_could_win: bool
    everyday_lost: float | None
    alternatives: list[str]
    line: list[str]  # in a finished game, the rows that would really have followed

    def lines(self) -> list[str]:
        own = replace(self, best_win_chance=self.win_chance) if self.safer else self
        lines = [f"{_named(self.word, self.could_win)}: counting it, {own.outlook()}."]
        if self.everyday and self.everyday != self.word:
            lost = self.everyday_lost or 0
            cost = f"{lost:.2f} guesses behind" if lost >= _CLEARLY else "about as good as"
            word = _named(self.everyday, self.everyday_could_win)
            known = f"{word} is the best everyday word, {cost} the very best."
            lines = [known, f"The very best is {lines[0]}"]
            if self.could_win and lost >= _CLEARLY:  # a rare answer is still worth playing
                lines.reverse()
        if self.safer:
            wins = percent(self.best_win_chance or 0)
            lines.append(
                f"Safer: {self.safer.upper()}, which is slower on average but wins {wins}."
            )
        if self.alternatives:
            lines.append(f"Also good: {listed(self.alternatives)}.")
        return lines + ([f"It would have gone: {' '.join(self.line).upper()}"] if self.line else [])


def _named(word: str, could_win: bool) -> str:
    kind = "could be the answer" if could_win else "a probe, not a likely answer"
    return f"{word.upper()} ({kind})"


@tool("Name the best move", "spoils")
def best_move(
    coach: Coach,
    game: GameText = "",
    strategy: Annotated[
        Literal["optimal", Strategy], "All but 'optimal' look one guess ahead."
    ] = "optimal",
    filters: Filters = "",
    row: RowNumber = 0,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
) -> BestMove:
    """Names the best next word, the best everyday word, a safer one and alternatives. A spoiler:
    coach_turn hints without naming it.
    """
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    position = position_at(coach, played, row)
    if not position.blank:  # the book's opener is proven, and past answers hardly change it
        position = played.for_advice(position, coach.lexicon)
    advice = advise(position, strategy, parse_filters(filters), coach.advisor, goal, budget)
    word, safer = advice.outlook.value.word, advice.safer if played.counted else None
    everyday, answer = advice.everyday and advice.everyday.word, known_answer(coach, played)
    named = dict.fromkeys(filter(None, (word, everyday, safer)))
    line = advice.line(position, answer, coach.advisor, goal, budget) if answer else []
    if not played.mode and (barred := [w for w in named if position.clues.violations(w, "hard")]):
        notes.append(Fact("hard_mode_would_forbid", words=barred))
    return BestMove(
        **echo(played),
        **valued(advice.outlook, played),
        word=word,
        could_win=word in position.words,
        safer=safer,
        everyday=everyday,
        everyday_could_win=everyday in position.words,
        everyday_lost=advice.everyday_lost and rounded(advice.everyday_lost),
        alternatives=advice.alternatives,
        line=[*map(str, line)],
        notes=notes + position.pool.notes + unused_filters(advice.unused_filters),
    )
