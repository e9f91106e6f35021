"""A turn of coaching: how a game stands, its trap, the words considered and the hint asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..facts import Fact
from ..game import Game
from ..lexicon import Lexicon
from ..position import Position
from ..solving.advisor import Advisor, Outlook
from ..values import Budget, Goal
from .hints import Help, HintKind, hint
from .prospects import Prospects, prospects
from .spoilers import Spoilers
from .traps import described, if_hard, is_trapped, odds, traps
from .what_ifs import Considered, MoveWords, considered


@dataclass(frozen=True)
class Standing:
    position: Position
    outlook: Outlook  # with best play
    people: Prospects | None


def standing(
    game: Game, position: Position, advisor: Advisor, goal: Goal, budget: Budget
) -> Standing:
    outlook = advisor.outlook(position, goal, budget)
    return Standing(position, outlook, prospects(position, outlook) if game.counted else None)


@dataclass(frozen=True)
class Turn:
    standing: Standing
    warning: Fact | None = None
    considered: Considered | None = None
    help: Help | None = None

    @property
    def notes(self) -> list[Fact]:
        parts = filter(None, (self.considered, self.help))
        return [*dict.fromkeys(note for part in parts for note in part.notes)]


def turn(
    game: Game,
    lexicon: Lexicon,
    moves: Sequence[MoveWords],
    kind: HintKind,
    level: int,
    advisor: Advisor,
    budget: Budget,
) -> Turn:
    """Works out each part in its share of the time that is left. Level 0 asks for no hint."""
    position = game.positions(lexicon)[-1]
    share = 1 / (1 + bool(moves) + bool(level))
    stands = standing(game, position, advisor, "fewest", budget.share(share))
    if position.over:
        return Turn(stands)
    advised = game.for_advice(position, lexicon) if level else position
    return Turn(
        stands,
        _warning(game, stands, advisor, budget.share(share)),
        considered(
            position, moves, Spoilers(game), lexicon, advisor, "fewest", budget.share(share)
        ),
        hint(advised, kind, level, advisor, "fewest", budget) if level else None,
    )


def _warning(game: Game, stands: Standing, advisor: Advisor, budget: Budget) -> Fact | None:
    position = stands.position
    if not is_trapped(position, found := traps(position, 1)):
        return None
    chances = odds(game, position, stands.outlook, if_hard(game, position, advisor, budget))
    return Fact("trap_warning", trap=described(found[0], position, Spoilers(game)), odds=chances)
