"""A game's skill and luck, in guesses: score = par + all guesses lost - all luck."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Literal

from ..facts import Fact
from ..game import Game
from ..lexicon import Lexicon
from ..people.everyday import everyday
from ..position import Position
from ..rules import ROWS, Row, score
from ..solving.advisor import Advisor, Outlook
from ..solving.partition import split, splits
from ..solving.playout import Playout
from ..values import Budget, Goal, Value
from .mistakes import known_left

Verdict = Literal[
    "best", "good", "safe", "risky", "inaccurate", "mistake", "blunder", "stumped", "unclear"
]
Flag = Literal["ignored_clue", "breaks_mode", "unlisted", "threw_away_win", "widened"]

_BEST, GOOD = 0.005, 0.15
# The most guesses that a move may lose and still earn each verdict.
_VERDICTS: tuple[tuple[float, Verdict], ...] = (
    (_BEST, "best"),
    (GOOD, "good"),
    (0.35, "inaccurate"),
    (0.7, "mistake"),
)
RISK = 0.05  # of the chance of winning
# Judged, not fitted: what failing at the goal is charged, in guesses.
GUESSES_A_LOSS = 4  # so that under `safest` a risk of RISK is no longer good
_GUESSES_A_ROW = 0.5  # that the longest game is longer, under `worst_case`
_LEAST_FAILURE = 0.01  # so that even the smallest is not the best
_QUICK = 12  # words left, up to which a position is searched in a few milliseconds
_LEADING = 6  # as many as a playout tries
_LUCK = NormalDist(0, 0.47)  # the spread of a row's luck in real games (scripts/bench/coach.py)


def verdict_label(verdict: Verdict) -> Fact:
    return Fact(f"verdict_{verdict}")


@dataclass(frozen=True)
class Grade:
    """A move against best play, by the goal that was asked for."""

    best: Value
    played: Value
    goal: Goal

    @property
    def finished(self) -> bool:
        return self.best.finished and self.played.finished

    @property
    def guesses_lost(self) -> float:
        """Where a search was cut short, only as much as is proven."""
        played = self.played.expected if self.played.finished else self.played.lower_bound
        return max(0.0, played - self.best.expected)

    @property
    def shortfall(self) -> float:
        """The guesses lost, and a charge for failing at what the goal puts first."""
        failure = 0.0
        if self.finished and self.goal == "safest":
            failure = GUESSES_A_LOSS * (self.best.win_chance - self.played.win_chance)
        elif self.finished and self.goal == "worst_case":
            failure = _GUESSES_A_ROW * (self.played.longest - self.best.longest)
        return self.guesses_lost + (max(failure, _LEAST_FAILURE) if failure > 0 else 0)

    @property
    def skill(self) -> int:
        """99 for best play, down to 0 for a whole guess wasted."""
        return round(99 * max(0.0, 1 - self.shortfall))


@dataclass(frozen=True)
class RatedRow:
    row: Row
    before: Position
    after: Position
    best: Outlook  # of `before`; never worse than `played`
    played: Outlook
    value_after: float
    breaks_mode: bool
    goal: Goal = "fewest"
    after_finished: bool = True  # whether `value_after`, and so the luck, is more than a bound
    informed: "RatedRow | None" = None  # the same row, as a player who knows past answers sees it

    @property
    def number(self) -> int:
        return ROWS + 1 - self.before.rows_left

    @cached_property
    def grade(self) -> Grade:
        own = Grade(self.best.value, self.played.value, self.goal)
        other = self.informed.grade if self.informed else own
        return other if own.finished and other.finished and other.shortfall < own.shortfall else own

    @property
    def finished(self) -> bool:
        """Whether it is fit to be judged. A word that lost something waits for both views."""
        excuse_pending = self.informed and not self.informed.finished and self.guesses_lost > _BEST
        return self.grade.finished and not excuse_pending

    @property
    def guesses_lost(self) -> float:
        return self.grade.guesses_lost

    @property
    def luck(self) -> float:
        return self.best.value.expected + self.guesses_lost - 1 - self.value_after

    @property
    def skill(self) -> int:
        return self.grade.skill

    @property
    def luck_percentile(self) -> int:
        return min(99, round(100 * _LUCK.cdf(self.luck)))

    @property
    def exact(self) -> bool:
        """On an empty board the yardstick is par, which is the best opener known."""
        return self.played.value.exact and (self.best.value.exact or self.before.blank)

    @property
    def win_before(self) -> float:
        return self.best.safest.win_chance

    @property
    def win_if_played(self) -> float:
        return self.played.safest.win_chance

    @property
    def risk(self) -> float:
        """The chance of winning that the word gives up, as far as that is known."""
        own = self.win_before - self.win_if_played if self.played.safest.finished else 0.0
        excused = self.informed and self.informed.finished and self.informed.stake <= _BEST
        return 0.0 if excused else own

    @property
    def risked(self) -> bool:
        return self.risk >= RISK

    @property
    def label(self) -> Fact:
        """The verdict in words. It says so if only the past answers make the word a good one."""
        plain = Grade(self.best.value, self.played.value, self.goal)
        excused = self.verdict in ("best", "good") and plain.shortfall > GOOD
        label = verdict_label(self.verdict)
        return Fact("given_past_answers", label=label) if excused else label

    @property
    def stake(self) -> float:
        """The guesses lost, and a charge for the chance of winning that was given up."""
        return self.guesses_lost + GUESSES_A_LOSS * self.risk

    @property
    def expected_left(self) -> float:
        if not len(self.before.candidates):
            return 0.0
        return float(split(self.before, self.row.word)[0].expected_left[0])

    @property
    def ignored(self) -> list[Fact]:
        """The clues that show the word could not have been the answer."""
        return self.before.clues.violations(self.row.word, "strict")

    @property
    def stumped(self) -> bool:
        """Whether the row went on looking for a word, where none of those left is well known."""
        before = self.before
        rare = len(before.candidates) > 0 and not len(known_left(before))
        return rare and self.row.word not in before.words and self.guesses_lost > GOOD

    @property
    def verdict(self) -> Verdict:
        """Never blames for paying to be safe, nor by a search that was cut short."""
        if not self.finished:
            return "unclear"
        if self.stumped:
            return "stumped"
        if (lost := self.grade.shortfall) <= GOOD:
            return "risky" if self.risked and not self.row.wins else _verdict(lost)
        if self.informed and self.informed.verdict == "safe":
            return "safe"
        quickest_is_risky = self.win_before - self.best.value.win_chance >= _LEAST_FAILURE
        if self.goal == "fewest" and quickest_is_risky and self.win_if_played == self.win_before:
            lost = self.played.safest.expected - self.best.safest.expected
            return "safe" if lost <= GOOD else _verdict(lost)
        return _verdict(lost)

    @property
    def flags(self) -> list[Flag]:
        threw = self.win_before == 1 > self.win_if_played and self.played.safest.exact
        raised: dict[Flag, bool] = {
            "ignored_clue": bool(self.ignored),
            "breaks_mode": self.breaks_mode,
            "unlisted": self.row.word not in self.before.pool,
            "threw_away_win": threw and not self.row.wins and not self.before.blank,
            "widened": self.after.widened and not self.before.widened,
        }
        return [flag for flag, up in raised.items() if up]


def _verdict(guesses_lost: float) -> Verdict:
    for most, verdict in _VERDICTS:
        if guesses_lost <= most:
            return verdict
    return "blunder"


@dataclass(frozen=True)
class Review:
    rows: tuple[RatedRow, ...]
    par: float
    score: float
    last: Outlook  # of the position after the last row

    @property
    def lost(self) -> bool:
        return bool(self.rows) and self.rows[-1].after.over and not self.rows[-1].after.won

    @property
    def turning_point(self) -> int | None:
        """In a lost game, the first row to give up a certain win. Failing that, the one whose
        choice cost the most win chance, or else whose luck did.
        """
        if not self.lost:
            return None
        for row in self.rows:
            if row.risked and row.win_before == 1:
                return row.number
        chosen = [row.win_before - row.win_if_played for row in self.rows]
        later = [*(row.win_before for row in self.rows[1:]), 0.0]
        dealt = [row.win_if_played - after for row, after in zip(self.rows, later, strict=True)]
        drops = chosen if max(chosen) >= 0.01 else dealt
        return self.rows[drops.index(max(drops))].number


def review(
    game: Game, lexicon: Lexicon, advisor: Advisor, budget: Budget, goal: Goal = "fewest"
) -> Review:
    """Rate each of the player's rows, the last first.

    A game that breaks its mode is rated in normal mode.
    """
    positions, rows = game.positions(lexicon)[game.given :], game.rows[game.given :]
    broken = [
        bool(before.clues.violations(row.word, before.mode))
        for before, row in zip(positions, rows, strict=False)
    ]
    if any(broken):
        positions = [position.in_mode("normal") for position in positions]
    last = advisor.outlook(positions[-1], goal, budget.share(0.5 if rows else 1))
    rated: list[RatedRow] = []
    value = last.value
    for i, row in reversed(list(enumerate(rows))):
        best, played = compare(positions[i], row.word, advisor, goal, budget.share(0.7 if i else 1))
        played_row = row, positions[i], positions[i + 1], best, played
        plain = RatedRow(*played_row, value.expected, broken[i], goal, value.finished)
        rated.insert(0, _informed(plain, game, lexicon, advisor, budget.share(0.3)))
        value = best.value
    return Review(tuple(rated), value.expected, len(rated) + last.value.expected, last)


def _informed(
    rated: RatedRow, game: Game, lexicon: Lexicon, advisor: Advisor, budget: Budget
) -> RatedRow:
    """With the view of a player who knows the past answers, where that could excuse the row or
    takes no time. Openers are chosen without them.
    """
    before, word, few = rated.before, rated.row.word, len(rated.before.candidates) <= _QUICK
    if before.blank or len(before.candidates) < 2 or not rated.finished:
        return rated
    position = game.for_advice(before, lexicon)
    if position.pool is before.pool or (not few and rated.stake <= _BEST):
        return rated
    if not few and isinstance(advisor.solver(), Playout) and not _leads(position, word):
        return rated  # a playout is slow, and could not have advised the word
    if few or rated.risk >= _LEAST_FAILURE:
        return replace(rated, informed=rate_word(position, word, advisor, budget, rated.goal))
    # Only the guesses are in question, which spares the search for the safest play.
    top = advisor.best(position, rated.goal, budget.share(0.5))
    own = top if top.word == word else advisor.value(position, word, rated.goal, budget)
    played = Outlook(own, own)
    best = at_least(Outlook(top, top), played, rated.goal)
    return replace(rated, informed=replace(rated, before=position, best=best, played=played))


def _leads(position: Position, word: str) -> bool:
    """Whether `word` is among the few everyday words that win most by the next row, or better."""
    made, own = splits(position, position.allowed), split(position, word)[0]
    ahead = made.leaders + made.own > own.leaders[0] + own.own[0]
    return int((ahead & everyday(position.pool)[position.allowed]).sum()) < _LEADING


def rate_word(
    position: Position,
    word: str,
    advisor: Advisor,
    budget: Budget,
    goal: Goal = "fewest",
    best: Outlook | None = None,
) -> RatedRow:
    """For a word that has not been played, and so has no luck: it is taken to miss."""
    best, played = compare(position, word, advisor, goal, budget, best)
    row, after = Row(word, "B" * len(word)), played.value.expected - 1
    return RatedRow(row, position, position, best, played, after, not position.allows(word), goal)


def compare(
    position: Position,
    word: str,
    advisor: Advisor,
    goal: Goal,
    budget: Budget,
    best: Outlook | None = None,
) -> tuple[Outlook, Outlook]:
    """Best play, unless it is given, and `word`.

    Where `word` does better than the search found, it is best play.
    """
    if not len(position.candidates):  # only the winning word, which no list has, is left
        wasted = bool(position.clues.violations(word, "strict"))
        return Outlook.settled(1, won=True), Outlook.settled(1 + wasted, won=True)
    best = best or advisor.outlook(position, goal, budget.share(0.5))
    played = advisor.outlook(position, goal, budget, word)
    return at_least(best, played, goal), played


def at_least(best: Outlook, played: Outlook, goal: Goal) -> Outlook:
    """Best play, given that a move with the outlook `played` is on offer."""
    value = best.value
    if not value.exact and played.value.rating(goal) < value.rating(goal):
        value = replace(
            played.value, lower_bound=value.lower_bound, exact=False, estimate=value.finished
        )
    return Outlook(value, best.safest).or_safer(played.safest)


def best_line(
    position: Position, answer: str, advisor: Advisor, goal: Goal, budget: Budget
) -> list[Row]:
    """The rows that best play, not knowing `answer`, would have played against it.

    None are, if time runs out first.
    """
    line: list[Row] = []
    while not position.over and len(position.candidates):
        best = not budget.whole.spent and advisor.tactful.best(position, goal, budget.share(0.6))
        if not (best and best.finished):
            return []
        line.append(Row(best.word, score(best.word, answer)))
        position = position.after(line[-1])
    return line
