"""What friends open with, from the colours that they shared."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from .. import overtime
from ..history import History
from ..lexicon import Pool
from ..rules import ALL_GREEN, CODES, Row
from .calibration import borne_out, calibrated
from .colours import colours
from .days import CERTAIN, read_days
from .everyday import is_offensive
from .grids import Grids
from .habits import Evidence, Singles
from .shares import Share
from .verdicts import Explanations, Habit, PlayerDays

# The openers tried while answers are being found, and while known ones are only being checked.
FINDING_WORDS = 5000
_CHECKING_WORDS = 3000

_KEPT = 0.9  # about how often people with a habit keep to it
_WORTH_SHARPENING = 0.05  # the leading word's chance; below it, no word is in question
_SURE = 0.9  # the chance at which a habit, or an answer that was worked out, counts as known
_MOST_ASKED = 3
_REMEMBERED = 14  # puzzles back, for an answer to be asked for
_WORTH_ASKING = 0.05  # the doubt about habits times the doubt about the answer


class HabitFinder:
    """Reads a group's shares together. `given` has the answers that are known, if any, and `said`
    the words that some of the players are said to open with."""

    def __init__(
        self,
        pool: Pool,
        shares: Iterable[Share],
        given: History,
        said: Mapping[str, str] | None = None,
    ) -> None:
        self.pool, self.said = pool, {name: pool.index[w] for name, w in (said or {}).items()}
        self.given = given
        self.shares: dict[str, list[Share]] = defaultdict(list)
        # A win in one is left out: its word would be the answer.
        used = sorted((s for s in shares if s.patterns[0] != ALL_GREEN), key=lambda s: s.puzzle)
        for share in used:
            self.shares[share.player].append(share)
        self.grids = Grids(pool, given)
        impossible = self.grids.impossible(used)
        near = {share.puzzle + step for share in used for step in (-1, 0, 1)} - impossible
        nearby = {day: given[day] for day in near if day in given}
        unlisted = {word for word in nearby.values() if not pool.weight(word)}
        size = _CHECKING_WORDS if all(s.puzzle in nearby for s in used) else FINDING_WORDS
        self.tables = colours(
            pool, size, tuple(sorted(self.said.values())), tuple(sorted(unlisted))
        )
        self.days = read_days(self.tables, used, nearby, self.said)
        self.doubted = sorted({*impossible, *self.days.doubted})
        self.answers = {day: given[day] for day in given.keys() - self.doubted}
        if self.days.doubted:  # a wrong answer would still count against whoever exposed it
            trusted = {day: nearby[day] for day in nearby.keys() - self.doubted}
            self.days = read_days(self.tables, used, trusted, self.said)
        for day, belief in self.days.answers.items():
            place, chance = belief.likeliest
            if chance >= _SURE:
                self.answers[day] = self.tables.answers[place]
        self.grids.answers = self.answers

    def evidence(self, name: str) -> tuple[list[Share], Evidence]:
        """The player's shares whose first row some word could give, and their evidence."""
        priors, shares = self.tables.priors.about(self.said.get(name)), self.shares[name]
        one_off = priors.one_off.astype(np.float32)
        days, odds = list[Share](), np.empty((len(shares), len(one_off)), np.float32)
        for share in shares:
            overtime.check()
            chances = self._first_row(share)
            if by_chance := chances @ one_off:
                np.divide(chances, by_chance, out=odds[len(days)])
                days.append(share)
        return days, Evidence.of(odds[: len(days)], priors)

    def _first_row(self, share: Share) -> Singles:
        """The chance of its colours, had each guess been the opener."""
        tables, belief = self.tables, self.days.without(share)
        code, (place, chance) = CODES[share.patterns[0]], belief.likeliest
        chances = (self.grids.patterns(tables.answers[place]) == code).astype(np.float32)
        if chance < CERTAIN:  # a rare word is tried against the likeliest answer alone
            common = belief.gives(code, tables.by_answer, tables.any_answer)
            chances *= chance
            chances += max((common - chances[tables.words]) @ tables.one_off, 0)
            chances[tables.words] = common
        shared = self.pool.index.get(share.words[0], -1) if share.words else -1
        if shared >= 0 and chances[shared]:
            return (np.arange(len(chances)) == shared).astype(np.float32)
        return chances

    def habit(self, name: str) -> Habit:
        return (borne_out if self.pool.own else calibrated)(self.modelled(name))

    def modelled(self, name: str, kinds: Mapping[str, float] | None = None) -> Habit:
        """The habit as the model has it, given the shares of players of each kind."""
        days, evidence = self.evidence(name)
        found = Explanations.of(evidence)
        kinds = kinds or self.tables.priors.about(self.said.get(name)).kinds
        verdict, chance, words = found.weighed(kinds)
        chances = np.zeros(len(self.pool.guesses))
        if days or name in self.said:
            chances[evidence.words] = words
        if verdict != "rotates" and chances.max() >= _WORTH_SHARPENING:
            chances = self.grids.sharpened(chances, [s for s in days if s.puzzle in self.answers])
        known = sum(self.days.without(share).likeliest[1] for share in days)
        puzzles, checked = [share.puzzle for share in days], self.given.keys() - self.doubted
        unclear = Habit("too_few_days", chances, len(days), known)
        return PlayerDays(self.pool, puzzles, checked, found, unclear).habit(verdict, chance)

    def first_rows(self, name: str) -> dict[int, Row]:
        """By puzzle, those whose word was shared or is all but certainly the player's fixed one."""
        shares, words = self.shares[name], dict[int, str]()
        if not all(share.words for share in shares):
            habit = self.habit(name)
            if habit.chances.max() >= _SURE and habit.verdict in ("fixed", "too_few_days"):
                best = int(habit.chances.argmax())
                fitting = (s for s in shares if self._first_row(s)[best])
                words = {share.puzzle: self.pool.guesses[best] for share in fitting}
        words |= {share.puzzle: share.words[0] for share in shares if share.words}
        return {s.puzzle: Row(words[s.puzzle], s.patterns[0]) for s in shares if s.puzzle in words}

    def worth_asking(self, habits: Mapping[str, Habit]) -> list[int]:
        """The few recent puzzles whose answers would do most to settle these players' habits."""
        worth: dict[int, float] = defaultdict(float)
        for name, habit in habits.items():
            settled = max(habit.no_habit, habit.chances.max(), habit.verdict == "rotates")
            for share in self.shares[name]:
                if settled < _SURE and share.puzzle not in self.given:
                    _, known = self.days.without(share).likeliest
                    worth[share.puzzle] += (1 - settled) * (1 - known)
        recent = sorted(worth, reverse=True)[:_REMEMBERED]
        best = sorted(recent, key=lambda day: -worth[day])[:_MOST_ASKED]
        return sorted(day for day in best if worth[day] >= _WORTH_ASKING)

    def likeliest_words(self, share: Share, habit: Habit) -> list[list[str]]:
        """Estimates for each row of a share whose puzzle is in `answers`, likeliest first."""
        kept, one_off = _KEPT * habit.chances, self.tables.priors.one_off
        rows = self.grids.likeliest_words(share, kept + (1 - kept.sum()) * one_off)
        return [[word for word in words if not is_offensive(self.pool, word)] for words in rows]


def read_group(
    pool: Pool, shares: Sequence[Share], known: History, said: Mapping[str, str], ended: int
) -> tuple[HabitFinder, set[int]]:
    """The finder, and the puzzles after `ended` that were held back from it.

    A puzzle in play is never worked out, even where the answer given for it is wrong.
    """
    in_play = {share.puzzle for share in shares if share.puzzle > ended}
    held = in_play - known.keys()
    finder = HabitFinder(pool, (s for s in shares if s.puzzle not in held), known, said)
    if wrong := in_play.intersection(finder.doubted):
        rest = {day: word for day, word in known.items() if day not in wrong}
        finder, held = read_group(pool, shares, rest, said, ended)
        finder.doubted = sorted([*finder.doubted, *wrong])
    return finder, held


def opening_luck(pool: Pool, rows: Iterable[Row]) -> float | None:
    """The bits that these first rows gave beyond what their words usually do, on average.

    At 1, half as many answers were left as usual, and at -1 twice as many.
    """
    weights, bits = pool.weights[pool.answers], list[float]()
    for row in rows:
        chances = np.bincount(pool.score(row.word, pool.answers), weights, len(CODES))
        chances = chances / weights.sum()
        if chance := chances[CODES[row.pattern]]:
            possible = chances[chances > 0]
            bits.append(possible @ np.log2(possible) - np.log2(chance))
    return float(np.mean(bits)) if bits else None
