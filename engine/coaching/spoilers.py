"""What may be told of a game. Every tool asks here, and a test sweeps them all.

While a game is in play, nothing names a word that could still be the answer, a letter of it that
the clues have not shown, or the colours that a what-if would get, unless the caller typed it or
asked for it. Sizes, counts and chances are no spoilers, nor is what follows from the tiles alone.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from ..checking.problems import Keyboard, Problem, find_problems
from ..clues import UNKNOWN, Clues
from ..families import Family
from ..game import Game
from ..lexicon import Lexicon, Pool
from ..people.everyday import is_offensive
from ..position import Position

ENDGAME = 2  # with this many words left, the trouble is thinking of one, not choosing


@dataclass(frozen=True)
class Spoilers:
    game: Game
    reveal: bool = False  # the player asked for them

    @property
    def allowed(self) -> bool:
        """Whether the best words, and what else tells of the answer, may be named."""
        return self.reveal or self.game.over

    def words(self, pool: Pool, words: Iterable[str]) -> list[str]:
        """Words that could be the answer wait to be asked for, even once the game is lost.
        Offensive ones are counted, but never listed.
        """
        return [word for word in words if self.reveal and not is_offensive(pool, word)]

    def would_confirm(self, position: Position) -> bool:
        """Whether rating a word would tell the player, unasked, if it is the answer."""
        return not self.allowed and len(position.candidates) <= ENDGAME

    def wins_now(self, position: Position, word: str) -> float | None:
        """The chance that `word` is the answer, unless one word is so likely that it would tell."""
        if not self.allowed and 2 * position.weights.max() >= position.weight:
            return None
        return max(position.pool.weight(word), 1) / position.weight * (word in position.words)

    def hides_outcome(self, position: Position) -> bool:
        """Whether to withhold the position after given colours, which tells of the words left."""
        return not (self.allowed or (position.blank and not self.game.rows))

    def shape(self, family: Family, position: Position) -> str:
        """The family's template, with ? for each shared letter that no green tile has shown."""
        return "".join(
            letter if self.allowed or letter in (UNKNOWN, green) else "?"
            for letter, green in zip(family.template, position.clues.greens, strict=True)
        )


def problems(
    game: Game, lexicon: Lexicon, answer: str = "", keyboard: Keyboard | None = None
) -> list[Problem]:
    """What is wrong with a board, with the repairs that give nothing away."""

    def offered(repair: Game) -> bool:
        if game.practice:  # a board that works would tell of the secret
            return False
        # Other colours are proposed only for a board that cannot be right as it is.
        recoloured = [row.word for row in repair.rows] == [row.word for row in game.rows]
        return (
            recoloured
            or game.won
            or not _retyping_spoils(repair, game.positions(lexicon)[-1], answer)
        )

    return find_problems(game, lexicon, answer, keyboard, offered)


def _retyping_spoils(repair: Game, typed: Position, answer: str) -> bool:
    """Whether the word put in would be a possible answer, or colour a letter not yet shown.

    An unlisted word's neighbours follow from its spelling. Which neighbours of a real word would
    work depends on the answers left, so none of those may colour a new letter.
    """
    pool = typed.pool
    old, new = next((a, b) for a, b in zip(typed.rows, repair.rows, strict=True) if a != b)
    if new.word == answer or pool.index[new.word] in typed.fits:
        return True
    shown = set(Clues.of([new]).least) - set(typed.clues.least)
    return bool(shown if old.word in pool else shown & set("".join(typed.words) + answer))
