"""What a player who knows only everyday words could have played."""

from collections.abc import Sequence

from ..arrays import Ints
from ..people.everyday import everyday, is_everyday
from ..position import Position
from ..rules import Row, score
from ..solving.advisor import Advisor
from ..values import Budget, Goal, Value
from .contrast import words_left
from .review import RatedRow

NOTICEABLE = 0.05  # guesses; less is a matter of taste
_WORTH_PROVING = 150  # words left; past that the estimate is as good, and always the same


def _all_rare(position: Position) -> bool:
    return not everyday(position.pool)[position.candidates].any()


def best_everyday(
    position: Position, advisor: Advisor, goal: Goal, budget: Budget, among: Ints | None = None
) -> Value | None:
    """Best play that starts with an everyday word, of all those allowed or of those `among` them.

    None if there is no such word, if the search was cut short, or if all the words left are
    rare: a last word like PSHAW has no everyday stand-in.
    """
    guesses = position.allowed if among is None else among
    guesses = guesses[everyday(position.pool)[guesses]]
    if not len(guesses) or _all_rare(position) or budget.whole.spent:
        return None
    share = 0.7 if len(position.candidates) <= _WORTH_PROVING else 0
    value = advisor.best(position, goal, budget.share(share), guesses)
    return value if value.finished else None


def everyday_instead(rated: RatedRow, advisor: Advisor, budget: Budget) -> Value | None:
    """A row's best everyday word. No search is needed if best play, or a word as good, is one."""
    position, best = rated.before, rated.best.value
    if not (rated.finished and len(position.candidates)):
        return None
    for value in rated.played.value, best:
        as_good = value.rating(rated.goal) == best.rating(rated.goal)
        if as_good and is_everyday(position.pool, value.word) and position.allows(value.word):
            return value
    return best_everyday(position, advisor, rated.goal, budget)


def safer_instead(rated: RatedRow, advisor: Advisor, budget: Budget) -> Value | None:
    """Where a row risked the game, a word that would not have: an everyday one, if any."""
    if not rated.risked:
        return None
    known = best_everyday(rated.before, advisor, "safest", budget)
    return known if known and known.win_chance > rated.win_if_played else rated.best.safest


def played_on(
    position: Position, answer: str, advisor: Advisor, goal: Goal, budget: Budget
) -> list[Row] | None:
    """The rest of the game in the best everyday words, played without knowing `answer`.

    No word risks the game where another would not. None if time runs out.
    """
    line: list[Row] = []
    while not position.over and len(position.candidates):
        if _all_rare(position):
            if not (left := words_left(position)):
                return None
            word = left[0]
        elif value := best_everyday(position, advisor, goal, budget):
            safest = value.win_chance < 1 and best_everyday(position, advisor, "safest", budget)
            word = (safest if safest and safest.win_chance > value.win_chance else value).word
        else:
            return None
        line.append(Row(word, score(word, answer)))
        position = position.after(line[-1])
    return line


def your_line(
    rows: Sequence[RatedRow],
    instead: Sequence[Value | None],
    answer: str,
    advisor: Advisor,
    budget: Budget,
) -> list[Row]:
    """The player's opener and their words up to the first that could be bettered, then `played_on`.

    `instead` has each row's best everyday word. Empty if time runs out.
    """
    line: list[Row] = []
    for rated, better in zip(rows, instead, strict=True):
        position, word = rated.before, rated.row.word
        sound = rated.grade.shortfall < NOTICEABLE and not (rated.risked or rated.breaks_mode)
        if position.blank or (sound and is_everyday(position.pool, word)):
            line.append(rated.row)
            continue
        if better and better.win_chance == 1:  # so that it is not searched for again
            line.append(Row(better.word, score(better.word, answer)))
            position = position.after(line[-1])
        break
    else:
        position = rows[-1].after
    rest = played_on(position, answer, advisor, rows[0].goal, budget)
    return [] if rest is None else line + rest
