"""The best move that a coach may name, with a safer one and a few others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..arrays import Ints
from ..errors import CoachError, OutOfTimeError
from ..people.everyday import everyday, is_everyday
from ..position import Position
from ..rules import Row, score
from ..solving import book
from ..solving.advisor import Advisor, Outlook, nameable
from ..solving.filters import Filter, playable
from ..solving.strategies import Strategy, rank
from ..values import Budget, Goal, Value
from .explanations import best_everyday
from .review import best_line

DECENT = 0.25  # guesses that an alternative to the best word may lose
_OUTLOOK_SHARE = 0.85  # of the time; the other words take narrow searches, of 10 to 100 ms
_ALTERNATIVES = 3
_CONSIDERED = 5  # as alternatives; the best, the safer and the everyday word may be among them


@dataclass(frozen=True)
class Advice:
    outlook: Outlook  # of the word advised
    safer: str | None  # a word that wins more often, at the price of more guesses
    everyday: Value | None  # the best word that most players know; only of `optimal` advice
    alternatives: list[str]
    unused_filters: list[Filter]

    @property
    def everyday_lost(self) -> float | None:
        return self.everyday and max(0.0, self.everyday.expected - self.outlook.value.expected)

    def line(
        self, position: Position, answer: str, advisor: Advisor, goal: Goal, budget: Budget
    ) -> list[Row]:
        """The rows that would have followed against `answer`."""
        first = Row(self.outlook.value.word, score(self.outlook.value.word, answer))
        after = position.after(first)
        rest = best_line(after, answer, advisor.tactful, goal, budget)
        return [first, *rest] if rest or after.over or not len(after.candidates) else []


def advise(
    position: Position,
    strategy: Literal["optimal", Strategy],
    filters: Sequence[Filter],
    advisor: Advisor,
    goal: Goal,
    budget: Budget,
) -> Advice:
    advisor, every = advisor.tactful, nameable(position)
    if not len(nameable(position, position.fits)):
        raise CoachError("only_offensive_words_fit")
    guesses, unused = playable(filters, position, every)
    among = guesses if len(guesses) < len(every) else None
    known = None
    if strategy == "optimal":
        outlook = advisor.outlook(position, goal, budget.share(_OUTLOOK_SHARE), among=among)
        if not outlook.value.finished:
            raise OutOfTimeError
        known = outlook.value
        if not is_everyday(position.pool, known.word):
            known = best_everyday(position, advisor, goal, budget.share(0.7), guesses)
        others = _runners_up(position, guesses, outlook.value, advisor, goal, budget)
    else:
        word, *others = position.pool.words(rank(position, strategy, guesses)[: _ALTERNATIVES + 1])
        outlook = advisor.outlook(position, goal, budget.share(0.6), word)
        if outlook.safest.win_chance < 1:
            outlook = outlook.or_safer(advisor.best(position, "safest", budget.share(0.8), among))
    value, safest = outlook.value, outlook.safest
    safer = (
        safest.word if safest.word != value.word and safest.win_chance > value.win_chance else None
    )
    others = [word for word in others if word not in (value.word, safer, known and known.word)]
    return Advice(outlook, safer, known, others[:_ALTERNATIVES], unused)


def _runners_up(
    position: Position, guesses: Ints, best: Value, advisor: Advisor, goal: Goal, budget: Budget
) -> list[str]:
    """Familiar words among `guesses` that are not much worse than `best`, the better first."""
    familiar = everyday(position.pool).copy()
    if position.blank:
        return book.promising_openers(position, goal, guesses[familiar[guesses]])[:_CONSIDERED]
    familiar[position.candidates] = True
    if not familiar[guesses].any():
        return []
    values = advisor.promising(position, goal, budget, guesses[familiar[guesses]], _CONSIDERED)
    values.sort(key=lambda value: value.expected)
    return [value.word for value in values if value.expected <= best.expected + DECENT]
