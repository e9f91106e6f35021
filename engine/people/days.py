"""What a group's grids say about each day's answer, known or not.

Players' openers and days' answers are found together, by belief propagation. In turn, each player
hears what the others make of each day, and says which answers their own habit would explain. A
known answer starts as all but certain, so it is doubted only if the grids contradict it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from .. import overtime
from ..arrays import Bytes, Ints
from ..history import History
from ..rules import CODES
from .colours import ColourTables
from .habits import LOYALTIES, Singles
from .shares import Share

CERTAIN = 0.998  # an answer this likely needs no more witnesses

_WRONG = 0.01  # of given answers are, one at a time
_ALL_WRONG = 0.005  # of lists of answers are, such as by being a day out
_NEIGHBOURS = 0.25  # of wrong answers belong to the day before, and as many to the day after
_ODD_TASTE = 0.6  # log odds a day that unusual openers alone may raise against right answers
_CONVINCING = 8.0  # log odds for the given answers, past which nothing else is tried

_SPAN = 32  # days settled together. Each span starts from the habits found in the one before
_LASTING = 0.7  # the chance that a habit outlasts a span
_WITNESSES = 12  # the steadiest players of a span; the others' openers would add only time
_UNTRIED = 0.05  # the steadiness of a player not yet heard: above that of one with no habit
_GRIDS = 8  # whole grids a day are enough, at about 2.5 bits each
_ROUNDS = 6
_SETTLED = 0.02  # how far a day's chances still move in the last round, on average
# A message lists only the words, or the answers, whose chance is over one in so many, and treats
# the rest as left to chance. A long chat needs less detail, since it has more days to go on.
_DETAIL = 1500
_LEAST_DETAIL = 100
_SHORT_CHAT = 100  # shares

_LOYALTY = np.array(list(LOYALTIES.values()), np.float32)[:, None]


class Belief(NamedTuple):
    """The chances of the likeliest answers, or words. The rest is spread over all the others."""

    places: Ints
    chances: Singles

    @classmethod
    def of(cls, chances: Singles, detail: float) -> Self:
        places = np.flatnonzero(chances * detail > 1)
        return cls(places, chances[places])

    @classmethod
    def certain(cls, place: int) -> Self:
        return cls(np.array([place]), np.ones(1, np.float32))

    @property
    def likeliest(self) -> tuple[int, float]:
        if not len(self.places):
            return 0, 0.0
        return int(self.places[self.chances.argmax()]), float(self.chances.max())

    def gives(self, code: int, patterns: Bytes, otherwise: Singles) -> Singles:
        """The chance of a pattern for each column of `patterns`, whose rows this is about."""
        listed = np.dot(self.chances, (patterns[self.places] == code).astype(np.float32))
        return listed + max(1 - float(self.chances.sum()), 0) * otherwise[code]


@dataclass(frozen=True)
class DayBeliefs:
    answers: dict[int, Belief]  # by puzzle, from everything
    heard: dict[tuple[str, int], Belief]  # by player and puzzle, from all but that first row
    doubted: list[int]

    def without(self, share: Share) -> Belief:
        """What is known of the share's answer apart from its own first row."""
        return self.heard.get((share.player, share.puzzle)) or self.answers[share.puzzle]


def read_days(
    tables: ColourTables, shares: Sequence[Share], given: History, said: Mapping[str, int]
) -> DayBeliefs:
    """Works out each day's answer from `shares`, which must hold no win in one.

    `said` has the words that some players are said to open with.
    """
    by_day: dict[int, list[Share]] = defaultdict(list)
    for share in shares:
        by_day[share.puzzle].append(share)
    puzzles = sorted(by_day)
    detail = max(_DETAIL * _SHORT_CHAT / max(len(shares), _SHORT_CHAT), _LEAST_DETAIL)
    found, lately = DayBeliefs({}, {}, []), dict[str, Singles]()
    steadiness = dict.fromkeys(said, 1.0)
    spans = math.ceil(len(puzzles) / _SPAN)
    for i in range(spans):
        days = puzzles[i * len(puzzles) // spans : (i + 1) * len(puzzles) // spans]
        span = _Span(tables, [by_day[day] for day in days], detail)
        habits = {
            name: _habit_prior(tables, said.get(name), lately.get(name))
            for name in span.witnesses(steadiness)
        }
        best = _best_reading(span, habits, days, given)
        lately |= best.habits
        steadiness |= {name: float(habit[0].max()) for name, habit in best.habits.items()}
        for row, day in enumerate(days):
            place = tables.place[given[day]] if day in given else None
            if place is not None and best.answers[row, place] > 0.5:
                found.answers[day] = Belief.certain(place)
                continue
            found.doubted.extend([day] if day in given else [])
            found.answers[day] = Belief.of(best.answers[row], detail)
            for share in by_day[day]:
                if heard := best.heard.get((share.player, row)):
                    found.heard[share.player, day] = heard
    return found


def _habit_prior(tables: ColourTables, said: int | None, lately: Singles | None) -> Singles:
    """The chance of each loyalty (rows) to each word (columns). The rest is no habit."""
    priors = tables.priors.about(said)
    prior = np.outer([priors.kinds[kind] for kind in LOYALTIES], priors.habit[tables.words])
    mixed = prior if lately is None else _LASTING * lately + (1 - _LASTING) * prior
    return mixed.astype(np.float32)


class _Reading(NamedTuple):
    log_chance: float  # of the grids, by Bethe's estimate; infinite if every day is certain
    answers: Singles  # days by answers
    heard: dict[tuple[str, int], Belief]
    habits: dict[str, Singles]


def _best_reading(
    span: "_Span", habits: Mapping[str, Singles], days: Sequence[int], given: History
) -> _Reading:
    """With the given answers mostly right or, if that fits badly, with all of them wrong."""
    place = span.tables.place
    unknown = np.tile(span.tables.prior, (len(days), 1))
    rows = [row for row, day in enumerate(days) if day in given]
    for row in rows:
        near = [place[given[day]] for day in (days[row] - 1, days[row] + 1) if day in given]
        unknown[row] *= 1 - _NEIGHBOURS * len(near)
        np.add.at(unknown[row], near, _NEIGHBOURS)
    known, own = unknown.copy(), (rows, [place[given[days[row]]] for row in rows])
    known[rows] *= _WRONG
    known[own] += 1 - _WRONG
    trusting = span.settle(known, habits)
    fit = trusting.answers[rows] / known[rows]
    support = np.log(trusting.answers[own] / known[own] / (fit * unknown[rows]).sum(1) + 1e-9)
    if len(rows) < 2 or math.isinf(trusting.log_chance) or support.sum() > _CONVINCING:
        return trusting
    wary = span.settle(unknown, habits)
    lead = wary.log_chance - trusting.log_chance - _ODD_TASTE * len(rows)
    return wary if lead + math.log(_ALL_WRONG) > 0 else trusting


class _Span:
    """Some days' shares. Arrays have a row for each day."""

    def __init__(
        self, tables: ColourTables, days: Sequence[Iterable[Share]], detail: float
    ) -> None:
        self.tables, self.detail = tables, detail
        played: dict[str, dict[int, Share]] = defaultdict(dict)
        for row, shares in enumerate(days):
            for share in shares:
                played[share.player][row] = share
        self.later = np.zeros((len(days), len(tables.answers)), np.float32)
        self.rows: dict[str, dict[int, int]] = {}  # each player's first rows
        grids = np.zeros(len(days))
        for name, own in sorted(played.items(), key=lambda pair: (-len(pair[1]), pair[0])):
            overtime.check()
            if grids[list(own)].min() < _GRIDS:
                self.later[list(own)] += tables.later_rows([*own.values()])
                grids[list(own)] += [len(share.patterns) > 1 for share in own.values()]
            self.rows[name] = {row: CODES[share.patterns[0]] for row, share in own.items()}

    def witnesses(self, steadiness: Mapping[str, float]) -> list[str]:
        """The players whose openers say most, by the chance that each has a certain fixed word."""
        worth = {name: len(own) * steadiness.get(name, _UNTRIED) for name, own in self.rows.items()}
        return sorted(worth, key=lambda name: (-worth[name], name))[:_WITNESSES]

    def settle(self, priors: Singles, habits: Mapping[str, Singles]) -> _Reading:
        """`habits` has the witnesses' priors, in the order in which they are heard."""
        scores = np.log(priors) + self.later
        told: dict[str, Singles] = {}  # by each player of their days, as log chances of answers
        for name in habits:
            told[name] = np.log(self.tables.fresh[[*self.rows[name].values()]])
            scores[list(self.rows[name])] += told[name]
        answers, heard = _normalised(scores), dict[tuple[str, int], Belief]()
        found, gains = dict(habits), dict[str, float]()
        for turn in range(_ROUNDS):
            before = answers
            for name in habits:
                overtime.check()
                if turn == 0 and answers.max(1).min() > CERTAIN:
                    return _Reading(math.inf, answers, heard, found)
                rows, codes = list(self.rows[name]), self.rows[name].values()
                others = scores[rows] - told[name]
                beliefs = [Belief.of(day, self.detail) for day in _normalised(others)]
                found[name], openers, gains[name] = self._hear(habits[name], beliefs, codes)
                told[name] = self._tell(openers, codes)
                scores[rows] = others + told[name]
                heard |= {(name, row): belief for row, belief in zip(rows, beliefs, strict=True)}
                answers = _normalised(scores)
            if np.abs(answers - before).max(1).mean() < _SETTLED:
                break
        days = (scores.max(1) - np.log(answers.max(1))).sum()
        return _Reading(float(days) + sum(gains.values()), answers, heard, found)

    def _hear(
        self, prior: Singles, answers: Sequence[Belief], codes: Iterable[int]
    ) -> tuple[Singles, list[Belief], float]:
        """A player's habit; each day's opener, going by the other days; and the log odds that the
        days gain from being taken together."""
        tables = self.tables
        pairs = zip(answers, codes, strict=True)
        odds = np.array(
            [day.gives(code, tables.by_answer, tables.any_answer) for day, code in pairs]
        )
        odds = (odds + 1e-9) / (odds @ tables.one_off + 1e-9)[:, None]
        days = (1 - _LOYALTY[..., None]) + _LOYALTY[..., None] * odds  # kinds by days by words
        scores = np.log(prior) + np.log(days).sum(1)
        none = math.log(max(1 - float(prior.sum()), 1e-6))
        top = max(float(scores.max()), none)
        habit, none = np.exp(np.maximum(scores - top, -60)), math.exp(none - top)
        total = float(habit.sum()) + none
        apart = np.divide(habit[:, None], days, out=days)  # with each day's own evidence taken out
        totals = apart.sum((0, 2)) + none
        openers = np.tensordot(_LOYALTY[:, 0], apart, 1) / totals[:, None]
        gain = top + math.log(total) + float(np.log(totals / total).sum())
        return habit / total, [Belief.of(day, self.detail) for day in openers], gain

    def _tell(self, openers: Sequence[Belief], codes: Iterable[int]) -> Singles:
        tables, pairs = self.tables, zip(openers, codes, strict=True)
        return np.log([day.gives(code, tables.by_word, tables.fresh) for day, code in pairs])


def _normalised(scores: Singles) -> Singles:
    """Each row's chances. The lower limit keeps clear of numbers too small to be quick."""
    odds = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -60))
    return odds / odds.sum(1, keepdims=True)
