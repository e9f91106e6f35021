"""What if these words were played? A *move* is one word, or several played whatever they get."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..facts import Fact
from ..position import Position
from ..solving import book
from ..solving.advisor import Advisor, Outlook
from ..values import Budget, Goal, Value
from .contrast import better
from .review import Grade, at_least
from .spoilers import Spoilers

MoveWords = Sequence[str]

_PLAIN_SHARE = 0.7  # of the time; the figures shown come from it, and only a grade from the rest
_ALIKE = 0.02  # guesses


@dataclass(frozen=True)
class WhatIf:
    move: MoveWords
    legal: bool
    outlook: Outlook
    grade: Grade
    popular_rank: int | None  # where an opener would stand among the most played, by value
    opener_rank: int | None  # and among all accepted words
    wins_now: float | None  # None where it would tell of the answer
    plain_grade: Grade | None = None  # without the past answers, where `grade` is with them


@dataclass(frozen=True)
class Considered:
    """What may be said of some moves. The first two follow from the lists and the tiles alone."""

    refused: dict[str, Fact]  # the words that the game would not take, and why
    ruled_out: dict[str, list[Fact]]  # the others that cannot win, and the clues that they ignore
    withheld: Fact | None = None  # why none is rated
    rated: Sequence[WhatIf] = ()
    better: Fact | None = None  # of several, which is best and why
    past_answers: Sequence[Fact] = ()  # a note, if they were used

    @property
    def notes(self) -> list[Fact]:
        return [*filter(None, [self.withheld]), *self.past_answers]


def considered(
    position: Position,
    advised: Position,
    moves: Sequence[MoveWords],
    spoilers: Spoilers,
    advisor: Advisor,
    goal: Goal,
    budget: Budget,
) -> Considered:
    """`advised` is `position` with the past answers known. As in a review, a word gets the kinder
    of its two grades, so that nobody is marked down for knowing them or for not knowing them.
    """
    told = from_tiles(position, moves, spoilers)
    if told.withheld or not moves:
        return told
    if position.blank or advised.pool is position.pool:
        rated = what_ifs(position, moves, spoilers, advisor, goal, budget)
    else:
        plain = what_ifs(position, moves, spoilers, advisor, goal, budget.share(_PLAIN_SHARE))
        informed = what_ifs(advised, moves, spoilers, advisor, goal, budget)
        rated = [*map(_kinder, plain, informed)]
    notes = [] if position.blank else advised.pool.notes
    return replace(
        told, rated=rated, better=_better(position, rated, goal, spoilers), past_answers=notes
    )


def _kinder(plain: WhatIf, informed: WhatIf) -> WhatIf:
    own, other = plain.grade, informed.grade
    if own.finished and other.finished and other.shortfall < own.shortfall:
        return replace(plain, grade=other, plain_grade=own, wins_now=informed.wins_now)
    return replace(plain, wins_now=informed.wins_now)


def _better(
    position: Position, rated: Sequence[WhatIf], goal: Goal, spoilers: Spoilers
) -> Fact | None:
    allowed = {"+".join(each.move): each for each in rated if each.legal}
    values = {name: each.outlook.value for name, each in allowed.items()}
    if not (verdict := better(position, values, goal, spoilers.allowed)):
        return None
    kindest = min(allowed, key=lambda name: allowed[name].grade.shortfall)
    gain = allowed[verdict["word"]].grade.shortfall - allowed[kindest].grade.shortfall
    return Fact("better_by_past_answers", word=kindest) if gain > _ALIKE else verdict


def from_tiles(position: Position, moves: Sequence[MoveWords], spoilers: Spoilers) -> Considered:
    """All that can be said of `moves` without rating them."""
    firsts = [move[0] for move in moves]
    unlisted = [word for move in moves for word in move if word not in position.pool]
    refused = {word: why for word in firsts + unlisted if (why := position.objection(word))}
    ignored = {word: position.clues.violations(word, "strict") for word in firsts}
    ruled_out = {word: clues for word, clues in ignored.items() if clues and word not in refused}
    if not (moves and spoilers.would_confirm(position)):
        return Considered(refused, ruled_out)
    why = Fact("no_probe_needed") if all(ignored.values()) else Fact("would_confirm")
    return Considered(refused, ruled_out, why)


def what_ifs(
    position: Position,
    moves: Sequence[MoveWords],
    spoilers: Spoilers,
    advisor: Advisor,
    goal: Goal,
    budget: Budget,
) -> list[WhatIf]:
    """Each is graded against best play alone, so the others asked about make no difference."""
    best, rated = advisor.outlook(position, goal, budget.share(0.5)), list[WhatIf]()
    for move, share in budget.each(moves):
        allowed = legal(position, move)
        outlook = advisor.outlook(position, goal, share, "+".join(move))
        yardstick = at_least(best, outlook, goal) if allowed else best
        grade = Grade(yardstick.value, outlook.value, goal)
        ranked = len(move) == 1 and position.blank and goal == "fewest" and outlook.value.finished
        ranks = _ranks(position, outlook.value) if ranked else (None, None)
        wins = spoilers.wins_now(position, move[0])
        rated.append(WhatIf(move, allowed, outlook, grade, *ranks, wins))
    return rated


def legal(position: Position, move: MoveWords) -> bool:
    if position.mode == "normal" or len(move) == 1:
        return all(map(position.allows, move))
    groups = position.groups(move[0]).values()
    return position.allows(move[0]) and all(g.over or legal(g, move[1:]) for g in groups)


def _ranks(start: Position, opener: Value) -> tuple[int | None, int | None]:
    values = book.popular_values(start)
    popular = 1 + sum(value < opener.expected for value in values) if values else None
    return popular, book.opener_rank(start, opener.word)
