"""What if these words were played? A *move* is one word, or several played whatever they get."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..facts import Fact
from ..position import Position
from ..solving import book
from ..solving.advisor import Advisor, Outlook
from ..values import Budget, Goal
from .review import Grade, at_least
from .spoilers import Spoilers

Move = Sequence[str]


@dataclass(frozen=True)
class WhatIf:
    move: Move
    legal: bool
    outlook: Outlook
    grade: Grade
    popular_rank: int | None  # where an opener would stand among the most played, by value


@dataclass(frozen=True)
class Considered:
    """What may be said of some moves. The first two follow from the lists and the tiles alone."""

    refused: dict[str, Fact]  # the words that the game would not take, and why
    ruled_out: dict[str, list[Fact]]  # the others that cannot win, and the clues that they ignore
    withheld: Fact | None = None  # why none is rated
    rated: Sequence[WhatIf] = ()


def considered(
    position: Position,
    moves: Sequence[Move],
    spoilers: Spoilers,
    advisor: Advisor,
    goal: Goal,
    budget: Budget,
) -> Considered:
    told = from_tiles(position, moves, spoilers)
    if told.withheld or not moves:
        return told
    return replace(told, rated=what_ifs(position, moves, advisor, goal, budget))


def from_tiles(position: Position, moves: Sequence[Move], spoilers: Spoilers) -> Considered:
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
    position: Position, moves: Sequence[Move], advisor: Advisor, goal: Goal, budget: Budget
) -> list[WhatIf]:
    """Each is graded against best play alone, so the others asked about make no difference."""
    best, rated = advisor.outlook(position, goal, budget.share(0.5)), list[WhatIf]()
    for move, share in budget.each(moves):
        allowed = legal(position, move)
        outlook = advisor.outlook(position, goal, share, "+".join(move))
        yardstick = at_least(best, outlook, goal) if allowed else best
        ranked = len(move) == 1 and position.blank and goal == "fewest" and outlook.value.finished
        rank = _rank(position, outlook) if ranked else None
        rated.append(
            WhatIf(move, allowed, outlook, Grade(yardstick.value, outlook.value, goal), rank)
        )
    return rated


def legal(position: Position, move: Move) -> bool:
    if position.mode == "normal" or len(move) == 1:
        return all(map(position.allows, move))
    groups = position.groups(move[0]).values()
    return position.allows(move[0]) and all(g.over or legal(g, move[1:]) for g in groups)


def _rank(position: Position, outlook: Outlook) -> int | None:
    values = book.popular_values(position)
    return 1 + sum(value < outlook.value.expected for value in values) if values else None
