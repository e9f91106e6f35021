"""Traps: families of words so alike that trying them one at a time can run out of rows."""

from dataclasses import dataclass, replace

import numpy as np

from ..clues import UNKNOWN
from ..facts import Fact
from ..families import Family, families
from ..game import Game
from ..position import Position
from ..solving.advisor import Advisor, Outlook
from ..solving.playout import turns_guessing_through
from ..values import Budget, Solver, Value
from .spoilers import Spoilers

_DANGER = 0.08  # the risk of guessing through from which a player is told that they are trapped
_CORNER = 0.2  # of the words left; a smaller family is no reason to change course yet


def is_trap(family: Family, position: Position) -> bool:
    """Whether guessing through this family alone can lose."""
    if len(family.words) <= position.rows_left:
        return False
    fits = np.array([position.pool.index[word] for word in family.words])
    return win_chance_guessing_through(replace(position, fits=fits)) < 1


def traps(position: Position, limit: int) -> list[Family]:
    """The largest traps, tightest first, leaving out those that mostly repeat an earlier one."""
    found: list[Family] = []
    seen: set[str] = set()
    for family in (*families(position, 1), *families(position, 2)):
        new = 2 * len(seen.intersection(family.words)) < len(family.words)
        if len(found) < limit and new and is_trap(family, position):
            found.append(family)
            seen.update(family.words)
    return found


def is_trapped(position: Position, found: list[Family]) -> bool:
    """Whether traps are a present danger, not just a corner of a large position."""
    if not found or win_chance_guessing_through(position) > 1 - _DANGER:
        return False
    largest = max(len(family.words) for family in (*found, *families(position, 2)))
    return largest >= _CORNER * len(position.candidates)


def win_chance_guessing_through(position: Position) -> float:
    """The chance of winning by always playing the likeliest word that fits."""
    won = turns_guessing_through(position) <= position.rows_left
    return int(position.weights[won].sum()) / position.weight


def trap_chance(
    position: Position, word: str, solver: Solver, budget: Budget
) -> tuple[float, bool]:
    """The chance that `word` leads where even the safest play can lose, and whether it is exact."""
    groups = sorted(position.groups(word).values(), key=lambda group: len(group.candidates))
    risky, exact = 0, True
    for group, share in budget.each(groups):
        if group.won or len(group.candidates) <= group.rows_left:
            continue
        if group.over:
            risky += group.weight
        elif win_chance_guessing_through(group) < 1:
            value = solver.best(group, "safest", share)
            if value.win_chance < 1:
                risky, exact = risky + group.weight, exact and value.exact
    return risky / position.weight, exact


@dataclass(frozen=True)
class Risk:
    """Of playing one word."""

    trap_chance: float
    win_chance: float  # with the safest play after it
    exact: bool


def risk(position: Position, word: str, advisor: Advisor, budget: Budget) -> Risk:
    safest = advisor.value(position, word, "safest", budget.share(0.5))
    if safest.win_chance == 1:
        return Risk(0.0, 1.0, exact=True)
    chance, exact = trap_chance(position, word, advisor, budget)
    return Risk(chance, safest.win_chance, exact and safest.exact)


def if_hard(game: Game, position: Position, advisor: Advisor, budget: Budget) -> Value | None:
    """The safest play under hard rules, if they may apply although the game does not say so."""
    return advisor.best(position.in_mode("hard"), "safest", budget) if game.may_be_hard else None


def described(family: Family, position: Position, spoilers: Spoilers) -> Fact:
    shape = spoilers.shape(family, position)
    return Fact(
        "trap_family",
        size=len(family.words),
        places=[Fact("place", place=n) for n, letter in enumerate(shape, 1) if letter == UNKNOWN],
        shape="" if "?" in shape else shape,
        words=spoilers.words(position.pool, family.words),
    )


def odds(game: Game, position: Position, best: Outlook, hard: Value | None) -> list[Fact]:
    """The chances of winning that are worse than best play's, if the rows left are known."""
    if not game.counted:
        return []
    found, chance = list[Fact](), win_chance_guessing_through(position)
    if chance < best.safest.win_chance:
        found.append(Fact("trap_guessing_through", chance=chance))
    if hard and hard.win_chance < best.safest.win_chance:
        found.append(Fact("trap_worse_if_hard", chance=hard.win_chance, exact=hard.exact))
    return found
