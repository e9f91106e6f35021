"""What friends open with, and what else they played, from the colours that they shared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import numpy as np

from .arrays import Bytes, Floats, Ints
from .habits import Evidence, Fit, Priors, Spells, rotations, steady
from .lexicon import History, Pool
from .people import play_chances
from .position import Position
from .rules import ALL_GREEN, CODES, Mode, Row
from .table import score_all

Verdict = Literal["fixed", "favourite", "switched", "rotates", "no_habit", "too_few_days"]

# The share of days on which a steady player keeps to their word.
LOYALTIES = {"fixed": 0.98, "mostly": 0.8, "often": 0.5, "leaning": 0.15}
# The share of players of each kind, fitted by scripts/bench_openers.py.
KINDS = {
    "fixed": 0.322,
    "mostly": 0.02,
    "often": 0.051,
    "leaning": 0.434,
    "whim": 0.057,
    "switched": 0.102,
    "rotates": 0.014,
}
_VERDICTS: dict[str, Verdict] = {
    "fixed": "fixed",
    "mostly": "favourite",
    "often": "favourite",
    "leaning": "no_habit",
    "whim": "no_habit",
    "switched": "switched",
    "rotates": "rotates",
}

_FEWEST_DAYS = 3
_ENOUGH_DAYS = 10  # with fewer, a verdict is given only when it is at least _CONVINCING
_CONVINCING = 0.8
_LARGEST_ROTATION = 5
_KEPT = 0.9  # about how often people with a habit keep to it
_BEAM = 8  # whole games kept while guessing at later rows
_CACHED_ANSWERS = 2500  # every puzzle so far, at 15 KB each


@dataclass(frozen=True)
class Switch:
    puzzle: int  # the first with the new word
    old: str  # empty if there was no habit before
    new: str


@dataclass(frozen=True)
class Habit:
    verdict: Verdict
    chances: Floats = field(repr=False)  # that each guess is the usual opener now
    words: tuple[str, ...] = ()  # those that the verdict is about
    odd_days: tuple[int, ...] = ()  # the puzzles that they do not fit
    switch: Switch | None = None

    @property
    def no_habit(self) -> float:
        return max(0.0, 1 - float(self.chances.sum()))


@dataclass(frozen=True)
class Explanations:
    """Every kind of habit, fitted to one player."""

    fits: dict[str, Fit]
    spells: Spells | None
    rotation: list[int]


class Detective:
    """Reads first rows against known answers. A row's word is empty unless it was shared."""

    def __init__(self, pool: Pool, answers: History, kinds: Mapping[str, float] = KINDS) -> None:
        self.pool, self.answers, self.kinds, self.priors = pool, answers, kinds, Priors.of(pool)
        self._codes = lru_cache(_CACHED_ANSWERS)(self._score)

    def _score(self, answer: str) -> Bytes:
        return score_all(self.pool.letters, self.pool.encode([answer]))[0]

    def matches(self, puzzle: int, row: Row) -> Ints:
        """The accepted words that `row` could have been."""
        words = np.flatnonzero(self._codes(self.answers[puzzle]) == CODES[row.pattern])
        shared = words[words == self.pool.index.get(row.word)]
        return shared if len(shared) else words

    def evidence(self, first_rows: Mapping[int, Row]) -> dict[int, Ints]:
        """The days that say something. A win in one is left out: its word would be the answer."""
        rows = sorted((day, row) for day, row in first_rows.items() if day in self.answers)
        days = {day: self.matches(day, row) for day, row in rows if not row.wins}
        return {day: words for day, words in days.items() if len(words)}

    def explain(self, evidence: Evidence) -> Explanations:
        fits = {kind: steady(evidence, loyalty) for kind, loyalty in LOYALTIES.items()}
        nothing = np.zeros(len(self.pool.guesses))
        fits["leaning"] = fits["leaning"]._replace(words=nothing)
        fits["whim"] = Fit(0.0, nothing)
        spells = Spells.of(evidence) if len(evidence.days) > _FEWEST_DAYS else None
        if spells:
            fits["switched"] = spells.fit
        rotation: list[int] = []
        if sets := list(rotations(evidence, min(_LARGEST_ROTATION, len(evidence.days) // 3))):
            fit, rotation = max(sets, key=lambda found: found[0].log_odds)
            fits["rotates"] = fit._replace(log_odds=fit.log_odds - np.log(len(sets)))
        return Explanations(fits, spells, rotation)

    def habit(self, first_rows: Mapping[int, Row]) -> Habit:
        """From first rows by puzzle. Those whose answer is unknown play no part."""
        days = self.evidence(first_rows)
        if not days:
            return Habit("too_few_days", np.zeros(len(self.pool.guesses)))
        evidence = Evidence(list(days.values()), self.priors)
        found = self.explain(evidence)
        verdict, chances = self._weigh(found.fits, len(days))
        puzzles, top = list(days), int(chances.argmax())
        if verdict == "switched" and found.spells:
            return self._switched(found.spells, puzzles, chances)
        if verdict in ("no_habit", "too_few_days"):
            return Habit(verdict, chances)
        words = found.rotation if verdict == "rotates" else [top]
        fitted = np.sum([evidence.fitted_by(word) for word in words], axis=0)
        odd = tuple(puzzles[day] for day in np.flatnonzero(fitted == 0))
        return Habit(verdict, chances, tuple(self.pool.guesses[word] for word in words), odd)

    def _weigh(self, fits: Mapping[str, Fit], days: int) -> tuple[Verdict, Floats]:
        scores = np.array([np.log(self.kinds[kind]) + fit.log_odds for kind, fit in fits.items()])
        odds = np.exp(scores - scores.max())
        verdicts: dict[Verdict, float] = dict.fromkeys(_VERDICTS.values(), 0.0)
        chances = np.zeros(len(self.pool.guesses))
        for (kind, fit), chance in zip(fits.items(), odds / odds.sum(), strict=True):
            chances += chance * fit.words
            verdicts[_VERDICTS[kind]] += chance * fit.words.sum()
        verdicts["no_habit"] = 1 - chances.sum()
        verdict = max(verdicts, key=lambda name: verdicts[name])
        unsure = days < _FEWEST_DAYS or (days < _ENOUGH_DAYS and verdicts[verdict] < _CONVINCING)
        return "too_few_days" if unsure else verdict, chances

    def _switched(self, spells: Spells, puzzles: list[int], chances: Floats) -> Habit:
        """The latest change, and the odd days of the spells on either side of it."""
        new = int(chances.argmax())
        start = spells.start_of(new, len(puzzles))
        old = spells.leaders[start - 1] if start else None
        fitted = np.ones(len(puzzles))
        fitted[start:] = spells.evidence.fitted_by(new)[start:]
        if old is not None:
            since = spells.start_of(old, start)
            fitted[since:start] = spells.evidence.fitted_by(old)[since:start]
        odd = tuple(puzzles[day] for day in np.flatnonzero(fitted == 0))
        word = self.pool.guesses[new]
        if not start or old == new:  # a lapse, and then back to the same word
            everything = spells.evidence.fitted_by(new)
            odd = tuple(puzzles[day] for day in np.flatnonzero(everything == 0))
            return Habit("favourite", chances, (word,), odd)
        switch = Switch(puzzles[start], "" if old is None else self.pool.guesses[old], word)
        return Habit("switched", chances, (word,), odd, switch)

    def likeliest_words(
        self, puzzle: int, rows: Sequence[Row], mode: Mode, habit: Habit
    ) -> list[list[str]]:
        """Estimates for each row, likeliest first; nothing if no words give these colours."""
        opener = _KEPT * habit.chances + (1 - _KEPT * habit.chances.sum()) * self.priors.whim
        games = [(1.0, Position.start(self.pool, mode))]
        for row in rows:
            if row.pattern == ALL_GREEN and self.answers[puzzle] not in self.pool:
                break
            words = self.matches(puzzle, row)
            longer: list[tuple[float, Position, int]] = []
            for weight, position in games:
                odds = weight * (play_chances(position) if position.rows else opener)[words]
                best = np.argsort(-odds, kind="stable")[:_BEAM]
                longer += [(odds.item(i), position, words.item(i)) for i in best if odds[i] > 0]
            longer.sort(key=lambda game: -game[0])
            games = [
                (weight, position.after(Row(self.pool.guesses[word], row.pattern)))
                for weight, position, word in longer[:_BEAM]
            ]
        return _by_row(games)


def _by_row(games: Sequence[tuple[float, Position]]) -> list[list[str]]:
    votes: list[dict[str, float]] = [{} for _ in games[0][1].rows] if games else []
    for weight, position in games:
        for tally, row in zip(votes, position.rows, strict=True):
            tally[row.word] = tally.get(row.word, 0) + weight
    return [sorted(tally, key=lambda word: -tally[word]) for tally in votes]
