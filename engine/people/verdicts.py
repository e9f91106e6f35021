"""From how well each kind of habit fits a player, to what can be said of them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

import numpy as np

from ..arrays import Floats
from ..lexicon import Pool
from .everyday import is_offensive
from .habits import (
    LOYALTIES,
    NOVELTIES,
    Evidence,
    Fit,
    HabitChanges,
    Singles,
    repertoire,
    rotation,
    steady,
)

HabitKind = Literal["fixed", "favourite", "switched", "rotates", "no_habit", "too_few_days"]

_VERDICTS: dict[str, HabitKind] = {
    "fixed": "fixed",
    "mostly": "favourite",
    "often": "favourite",
    "leaning": "no_habit",
    "one_off": "no_habit",
    "few_words": "no_habit",
    "many_words": "no_habit",
    "switched": "switched",
    "rotates": "rotates",
}

FEWEST_DAYS = 3
_ENOUGH_DAYS = 10
_PROBABLE = 0.6  # the chance that a switch or a rotation needs, and so does each word in it
_FITTING: dict[HabitKind, float] = {"fixed": 0.85, "favourite": 0.5}  # of days, at least
_LARGEST_ROTATION = 5
_MISFIT = 0.05  # the odds of a word on a day, below which it does not fit


class Switch(NamedTuple):
    puzzle: int  # the first with the new word
    old: str  # empty if there was no habit before
    new: str


@dataclass(frozen=True)
class Habit:
    verdict: HabitKind
    chances: Floats = field(repr=False)  # that each guess is the usual opener now
    days: int
    known: float  # how many of those have an answer, each counted by how sure it is
    words: tuple[str, ...] = ()  # those that the verdict is about
    odd_days: tuple[int, ...] = ()  # the puzzles that they do not fit
    switch: Switch | None = None

    @property
    def no_habit(self) -> float:
        return max(0.0, 1 - float(self.chances.sum()))


@dataclass(frozen=True)
class Explanations:
    """Every kind of habit, fitted to one player."""

    evidence: Evidence
    fits: dict[str, Fit]
    changes: HabitChanges | None
    rotation: list[int]

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        fits = {kind: steady(evidence, loyalty) for kind, loyalty in LOYALTIES.items()}
        nothing, days = np.zeros(len(evidence.words)), len(evidence.odds)
        fits["leaning"] = fits["leaning"]._replace(words=nothing)  # too faint to call a habit
        fits["one_off"] = Fit(0.0, nothing)
        fits |= {kind: Fit(repertoire(evidence, new), nothing) for kind, new in NOVELTIES.items()}
        changes = HabitChanges.of(evidence) if days > FEWEST_DAYS else None
        if changes:
            fits["switched"] = changes.fit
        members: list[int] = []
        if (most := min(_LARGEST_ROTATION, days // FEWEST_DAYS, len(evidence.words))) > 1:
            fits["rotates"], members = rotation(evidence, most)
        return cls(evidence, fits, changes, members)

    def weighed(self, kinds: Mapping[str, float]) -> tuple[HabitKind, float, Floats]:
        """The likeliest verdict, its chance, and the chance of each of the evidence's words."""
        scores = np.array([np.log(kinds[kind]) + fit.log_odds for kind, fit in self.fits.items()])
        odds = np.exp(scores - scores.max())
        verdicts: dict[HabitKind, float] = dict.fromkeys(_VERDICTS.values(), 0.0)
        chances = np.zeros(len(self.evidence.words))
        for (kind, fit), chance in zip(self.fits.items(), odds / odds.sum(), strict=True):
            chances += chance * fit.words
            verdicts[_VERDICTS[kind]] += chance * fit.words.sum()
        verdicts["no_habit"] = 1 - chances.sum()
        verdict = max(verdicts, key=lambda name: verdicts[name])
        return verdict, verdicts[verdict], chances


@dataclass(frozen=True)
class PlayerDays:
    """Turns the habits fitted to one player's days into a verdict."""

    pool: Pool
    puzzles: Sequence[int]
    checked: Container[int]  # the puzzles whose answer is known, and was not only worked out
    found: Explanations
    unclear: Habit  # the chances, with no verdict yet

    def habit(self, likeliest: HabitKind, chance: float) -> Habit:
        """The `likeliest` verdict, or a plainer one where the evidence for it is too weak."""
        days, unclear = len(self.puzzles), self.unclear
        if days < FEWEST_DAYS:
            return unclear
        if likeliest == "no_habit":
            return replace(unclear, verdict=likeliest)
        best = int(unclear.chances[self.found.evidence.words].argmax())
        if likeliest in _FITTING:
            return self._steady(likeliest, [best])
        story = self._rotation() if likeliest == "rotates" else self._switch(best)
        if story and chance >= _PROBABLE:
            return story
        if days < _ENOUGH_DAYS or unclear.chances.max() < _PROBABLE:
            return unclear
        fitting = (self.found.evidence.odds[:, best] >= _MISFIT).mean()
        borne = (self._steady(plain, [best]) for plain in _FITTING if fitting >= _FITTING[plain])
        return next(borne, unclear)

    def _steady(self, verdict: HabitKind, words: list[int]) -> Habit:
        odd = self._odd_days(self.found.evidence.odds[:, words].sum(1))
        return replace(
            self.unclear, verdict=verdict, words=(*map(self._word, words),), odd_days=odd
        )

    def _rotation(self) -> Habit | None:
        members = self.found.rotation
        least = self.found.fits["rotates"].words[members].min() * len(members)
        return self._steady("rotates", members) if least >= _PROBABLE else None

    def _switch(self, new: int) -> Habit | None:
        """The latest change of word, and the odd days of the spells on either side of it."""
        if not (changes := self.found.changes):
            return None
        start, odds = changes.start_of(new, len(self.puzzles)), changes.evidence.odds
        before = changes.leaders[:start][-FEWEST_DAYS:]  # since the day of a change is inexact
        old, chance = max(before, key=lambda leader: leader[1], default=(new, 0.0))
        if old == new or min(chance, self.unclear.chances.max()) < _PROBABLE:
            return None
        fitted = np.ones(len(odds), np.float32)
        fitted[start:] = odds[start:, new]
        if old is not None:
            since = changes.start_of(old, start)
            fitted[since:start] = odds[since:start, old]
        switch = Switch(
            self.puzzles[start], "" if old is None else self._word(old), self._word(new)
        )
        told = None if any(is_offensive(self.pool, w) for w in (switch.old, switch.new)) else switch
        return replace(
            self._steady("switched", [new]), odd_days=self._odd_days(fitted), switch=told
        )

    def _word(self, place: int) -> str:
        return self.pool.guesses[self.found.evidence.words.item(place)]

    def _odd_days(self, odds: Singles) -> tuple[int, ...]:
        misfits = (day for day, fit in zip(self.puzzles, odds, strict=True) if fit < _MISFIT)
        return tuple(day for day in misfits if day in self.checked)
