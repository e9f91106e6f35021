"""A training plan: the habits to work on, today's drills, a goal for the week, and progress."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from statistics import fmean
from typing import NamedTuple, Self

from ..facts import Fact
from ..lexicon import Lexicon
from ..puzzles import date_of
from ..rules import Mode, Row
from .contrast import Move
from .drill_finder import due, own_mistakes, stocked
from .drills import Drill
from .mistakes import RULES, Cause, example, label, rule
from .progress import RECENT, WEEK, WeakOpener, oldest_first, recurring_causes, usual_mode
from .recall import ORDINARY, Recall, drill_ratings
from .records import SavedGame
from .trends import LATELY, Direction, Shift, judged, running_average

DRILLS = 5  # a day
_FIRST_HABITS, _OWN_HABITS = 3, 2
_POINTS = 12  # on the curve, at most
_WORTH_A_GOAL = 0.1  # guesses that an opener loses
_REPEATS = 2  # of a day's drills at most, so that missed ones do not crowd out the new
_SECOND_HABIT = 1 / 4  # of the first one's cost, for it to be worth a player's attention too


@dataclass(frozen=True)
class Advised:
    """A habit to take up."""

    cause: Cause
    label: Fact
    rule: Fact
    example: Fact
    saves: float  # guesses a game: this player's if `games`, or else an ordinary player's
    games: int  # of the player's latest, in which the rule was broken
    drill: str | None  # an id. Only a player's own word lists have no stock of drills

    @property
    def cost(self) -> Fact:
        return Fact("habit_cost", saves=self.saves, games=self.games)


@dataclass(frozen=True)
class PlayerProgress:
    games: int  # that are rated
    guesses_lost: float | None  # a game, in the latest of them
    earlier: float | None  # and in those before
    trend: Direction
    games_to_tell: int | None
    verdict: Fact
    drill_rating: int | None
    drill_verdict: Fact | None
    curve: list[float]  # for a chart: `running_average`, at even steps

    @classmethod
    def of(cls, games: Sequence[SavedGame], recalls: Iterable[Recall]) -> Self:
        losses = losses_of(games)
        shift, ratings = Shift.of(losses), [ORDINARY, *drill_ratings(recalls)]
        lately = round(fmean(shift.lately if shift else losses), 2) if losses else None
        earlier = round(fmean(shift.earlier), 2) if shift else None
        latest = ratings[-2 * DRILLS - 1 :]
        drilled = Fact(
            "drill_rating",
            rating=ratings[-1],
            up=latest[-1] >= latest[0],
            change=abs(latest[-1] - latest[0]),
            latest=len(latest) - 1,
            ordinary=ORDINARY,
        )
        averages = [*running_average(losses)][::-1]
        curve = [round(each, 2) for each in averages[:: len(averages) // _POINTS + 1][::-1]]
        rating = (ratings[-1], drilled) if ratings[1:] else (None, None)
        return cls(len(losses), lately, earlier, *judged(losses), *rating, curve)


def losses_of(games: Sequence[SavedGame]) -> list[float]:
    """The guesses lost in each rated game, oldest first."""
    return [game.guesses_lost for game in oldest_first(games) if game.ratings]


class Training(NamedTuple):
    habits: list[Advised]
    drills: list[Drill]
    goal: Fact
    basis: Fact  # whether the habits are the player's own


def training(
    games: Sequence[SavedGame],
    recalls: Sequence[Recall],
    opener: WeakOpener | None,
    lexicon: Lexicon,
    now: float,
    day: int,
) -> Training:
    """`day` is today's puzzle, which turns the stock of drills over."""
    latest = [game for game in oldest_first(games) if game.mistakes is not None][-LATELY:]
    mode = usual_mode(games) or "normal"
    own = _own_faults(latest, mode, opener)
    faults = own or _ordinary_faults(mode)
    causes: list[Cause] = [each.cause for each in faults]
    count = DRILLS if latest else len(causes)
    drills = _todays(causes, count, mode, latest, recalls, lexicon, now, day)
    habits = [
        Advised(
            cause,
            label(cause),
            rule(cause),
            next(_own_examples(cause, latest, drills, lexicon), example(cause)),
            round(saves, 2),
            showed,
            next((drill.id for drill in drills if drill.cause == cause), None),
        )
        for cause, saves, showed in faults
    ]
    basis = "habits_own" if own else "habits_none_yet" if latest else "habits_first"
    told = Fact(basis, games=len(latest))
    return Training(habits, drills, _goal(habits, latest, opener), told)


class _Fault(NamedTuple):
    """A habit before it is given an example and a drill. The fields are those of `Advised`."""

    cause: Cause
    saves: float
    games: int = 0


def _ordinary_faults(mode: Mode) -> list[_Fault]:
    faults = (_Fault(cause, each.worth) for cause, each in RULES.items() if mode in each.modes)
    return sorted(faults, key=lambda each: -each.saves)[:_FIRST_HABITS]


def _own_faults(latest: Sequence[SavedGame], mode: Mode, opener: WeakOpener | None) -> list[_Fault]:
    """The costliest causes, but for any that the player has since left behind.

    An `opener` to replace is told apart from these, so it takes no second place among them.
    """
    faults = [
        _Fault(each.cause, fmean(each.losses), each.games)
        for each in recurring_causes(latest)
        if any(each.losses[-RECENT:]) and mode in RULES[each.cause].modes
    ]
    faults[1:] = [each for each in faults[1:] if not (opener and each.cause == "weak_opener")]
    return [each for each in faults[:_OWN_HABITS] if each.saves >= _SECOND_HABIT * faults[0].saves]


def _todays(
    causes: Sequence[Cause],
    count: int,
    mode: Mode,
    latest: Sequence[SavedGame],
    recalls: Sequence[Recall],
    lexicon: Lexicon,
    now: float,
    day: int,
) -> list[Drill]:
    """One for each habit, any that are due again, the costliest mistakes, and then the stock.

    No two are from one game, since the later board would give the earlier away, and no two show
    one board, as all those on the opener do.
    """
    tried = {recall.drill for recall in recalls}
    game_of = {drill: saved.rows for saved, drill in own_mistakes(latest, recalls, lexicon)}
    stocks = [_turned(stocked(lexicon, mode, cause), day, tried) for cause in causes]
    firsts = (
        next(chain((drill for drill in game_of if drill.cause == cause), stock), None)
        for cause, stock in zip(causes, stocks, strict=True)
    )
    again = islice(due(recalls, lexicon, now), _REPEATS)
    on_habits = sorted(game_of, key=lambda drill: drill.cause not in causes)
    spare = (_turned(stocked(lexicon, mode, f.cause), day, tried) for f in _ordinary_faults(mode))
    every = chain(firsts, again, on_habits, *zip_longest(*stocks), chain.from_iterable(spare))
    return [*islice(_distinct(filter(None, every), game_of), count)]


def _distinct(drills: Iterable[Drill], game_of: Mapping[Drill, tuple[Row, ...]]) -> Iterator[Drill]:
    seen = set[tuple[Row, ...]]()
    for drill in drills:
        if seen.isdisjoint(shown := {drill.rows, game_of.get(drill, drill.rows)}):
            seen |= shown
            yield drill


def _turned(stock: Sequence[Drill], day: int, tried: set[str]) -> list[Drill]:
    """Starting from another drill each day, with those already tried at the end."""
    start = day * DRILLS % max(len(stock), 1)
    return sorted([*stock[start:], *stock[:start]], key=lambda drill: drill.id in tried)


def _own_examples(
    cause: Cause, latest: Sequence[SavedGame], drills: Sequence[Drill], lexicon: Lexicon
) -> Iterator[Fact]:
    """From the latest game back. None is from a game that one of `drills` is about to ask."""
    for saved in reversed(latest):
        if any(drill.rows and drill.rows == saved.rows[: len(drill.rows)] for drill in drills):
            continue
        for row in (each.row for each in saved.mistakes or () if each.cause == cause):
            words = [each.word for each in saved.rows[:row]]
            move = Move(saved.game.positions(lexicon)[row - 1], words[-1])
            if fault := RULES[cause].broken_by(move):
                date = saved.puzzle is not None and date_of(saved.puzzle)
                yield Fact("own_example", date=date, words=words[:-1], fault=fault)


def _goal(
    habits: Sequence[Advised], latest: Sequence[SavedGame], opener: WeakOpener | None
) -> Fact:
    """To make the first habit's mistake in half as many games.

    It counts games, since the guesses lost in one week are mostly chance.
    """
    word = opener.better if opener and opener.guesses_lost >= _WORTH_A_GOAL else None
    habit = next((each for each in habits if not (word and each.cause == "weak_opener")), None)
    if not habit:
        return Fact("goal_opener", word=word)
    usual = WEEK * habit.games / max(len(latest), 1)
    last = latest[-WEEK:]
    showed = sum(any(each.cause == habit.cause for each in game.mistakes or ()) for game in last)
    most = max(0, min(int(usual / 2), showed - 1))
    return Fact(
        "goal_habit", label=habit.label, most=most, showed=showed, last=len(last), word=word
    )
