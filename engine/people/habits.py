"""How well each kind of opening habit explains a player's first rows.

A day's evidence is how well each word would explain its colours. Every habit is weighed against
having none, that is, against picking a word afresh each day. No habit is kept without fail, so an
odd day weakens a word and never rules it out.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .. import overtime
from ..arrays import Floats, Ints
from ..lexicon import Pool
from .choices import appeal, modelled_opener_chances, opener_chances

Singles = NDArray[np.float32]  # half the size of Floats, and twice the speed

# The share of days on which a steady player keeps to their word.
LOYALTIES = {"fixed": 0.97, "mostly": 0.8, "often": 0.5, "leaning": 0.15}
# How readily a player with no one word tries a new one.
NOVELTIES = {"few_words": 2.0, "many_words": 15.0}
# The share of players of each kind, fitted by scripts/bench/openers.py.
KINDS = {
    "fixed": 0.333,
    "mostly": 0.021,
    "often": 0.026,
    "leaning": 0.034,
    "one_off": 0.183,
    "few_words": 0.028,
    "many_words": 0.285,
    "switched": 0.081,
    "rotates": 0.01,
}
# Rare words that open at least one game in a thousand, in percent, by WordleBot's counts. They are
# famous as openers, which nothing in their spelling or frequency shows.
FAMOUS_OPENERS = {
    "adieu": 7.9, "soare": 0.48, "orate": 0.45, "stear": 0.37, "salet": 0.3,
    "roate": 0.26, "louie": 0.13, "ariel": 0.12, "ouija": 0.11,
}  # fmt: skip

# Round numbers, chosen by looking at 161 players' openers; docs/friends.md has the results.
_ECCENTRIC = 0.25  # of habits are drawn from a flattened prior: people do settle on CRYPT
_FLATTENING = 0.4  # the power that flattens it
_ONE_OFFS = (0.45, 0.5, 0.05)  # drawn as openers are, as any word that comes to mind, or flat
_SWITCHES = 0.02  # the daily chance that a player who changes habits changes today
_DRIFTS = 0.3  # of those changes are to no habit at all
_MISTAKEN = 0.02  # of the times that somebody's opener is said to be a word, it is not
_SAID_AND_KEPT = 0.8  # of the other times, it is fixed; otherwise it is played on most days

_SPELL_LOYALTY = 0.95  # between changes, and within a rotation
_TURNS_IN_TEN_DAYS = 7
_LONG_RECORD = 30  # days; a word played on most of so many is a habit, whatever the others are
_CELLS = 150_000  # days times words; a longer record keeps only its most promising words
_FEWEST_WORDS = 300
_PROMISING = 0.25  # the loyalty by which they are picked, low enough for one of a rotation


@dataclass(frozen=True)
class Priors:
    """The chance of each guess as somebody's habit, and as one day's fresh pick."""

    habit: Floats
    one_off: Floats
    kinds: Mapping[str, float]

    @classmethod
    def of(cls, pool: Pool) -> Self:
        played, flat = opener_chances(pool), modelled_opener_chances(pool) ** _FLATTENING
        for word in () if pool.own else FAMOUS_OPENERS.keys() & pool.index.keys():
            played[pool.index[word]] = FAMOUS_OPENERS[word] / 100
        played, flat = played / played.sum(), flat / flat.sum()
        habit = (1 - _ECCENTRIC) * played + _ECCENTRIC * flat
        one_off = np.array(_ONE_OFFS) @ np.array([played, appeal(pool), flat])
        return cls(habit, one_off, KINDS)

    def about(self, said: int | None) -> Self:
        """For a player who may be `said` to open with a word."""
        if said is None:
            return self
        habit = _MISTAKEN * self.habit
        habit[said] += 1 - _MISTAKEN
        kinds = {kind: share * _MISTAKEN for kind, share in self.kinds.items()}
        kinds["fixed"] += (1 - _MISTAKEN) * _SAID_AND_KEPT
        kinds["mostly"] += (1 - _MISTAKEN) * (1 - _SAID_AND_KEPT)
        return replace(self, habit=habit, kinds=kinds)


class Evidence(NamedTuple):
    """`odds` is days, oldest first, by words: how much likelier the word makes that day's colours
    than a fresh pick does. With the answer known, it is 0 for the words that do not give them."""

    odds: Singles
    prior: Floats  # of each word as the habit
    one_off: Floats  # and as a fresh pick
    words: Ints  # their places among the pool's guesses

    @classmethod
    def of(cls, odds: Singles, priors: Priors) -> Self:
        prior, words = priors.habit, np.arange(len(priors.habit))
        if odds.size > _CELLS:
            ranked = np.argsort(-_promise(odds, prior), kind="stable")
            words = np.sort(ranked[: max(_CELLS // len(odds), _FEWEST_WORDS)])
        return cls(odds.take(words, axis=1), prior[words], priors.one_off[words], words)


def _promise(odds: Singles, prior: Floats) -> Floats:
    """Each word's chance of being a loose habit on an average day, plus that on the last."""
    now, fresh = prior.astype(np.float32), (_SWITCHES * prior).astype(np.float32)
    total = np.zeros_like(now)
    for day in odds:
        now += fresh
        now *= day + (1 - _PROMISING) / _PROMISING
        now /= now.sum()
        total += now
    return total.astype(np.float64) / len(odds) + now


class Fit(NamedTuple):
    """`words` is the chance of each being the habit now. The rest is that of no habit."""

    log_odds: float  # of the days under this habit, against under none
    words: Floats


def steady(evidence: Evidence, loyalty: float) -> Fit:
    """One word, played on a share `loyalty` of days."""
    return _one_more(evidence, loyalty, np.full(len(evidence.odds), 1 - loyalty, np.float32))


def _one_more(evidence: Evidence, share: float, explained: Singles, but: Sequence[int] = ()) -> Fit:
    """A word for a `share` of days, where other picks already give each day odds `explained`."""
    days = explained[:, None] + np.float32(share) * evidence.odds
    scores = np.log(evidence.prior) + np.log(days, out=days).sum(0)
    scores[list(but)] = -np.inf
    odds = np.exp(scores - scores.max())
    return Fit(scores.max() + np.log(odds.sum()), odds / odds.sum())


def repertoire(evidence: Evidence, novelty: float) -> float:
    """The log odds of no one word, but a liking for those played before: Polya's urn.

    A new word is picked with the weight `novelty`, against 1 for each day so far, but never more
    seldom than a habit slips: the urn would then explain a long habit better than the habit does.
    """
    one_off, days = evidence.one_off.astype(np.float32), len(evidence.odds)
    played, total = np.zeros_like(one_off), 0.0
    for day, odds in enumerate(evidence.odds):
        new = max(novelty, day * (1 / _SPELL_LOYALTY - 1))
        explained = new + float(played @ odds)
        total += math.log(explained / (new + day))
        played += (new * one_off + played) * odds / explained
    return -math.inf if days >= _LONG_RECORD and played.max() > days / 2 else total


def rotation(evidence: Evidence, most: int) -> tuple[Fit, list[int]]:
    """From two to `most` words played equally often. They are added for as long as that helps."""
    sets = _growing_sets(evidence, most)
    fit, members = next(sets)
    for larger in sets:
        if larger[0].log_odds < fit.log_odds:
            break
        fit, members = larger
    return fit._replace(log_odds=fit.log_odds - math.log(most - 1)), members


def _growing_sets(evidence: Evidence, most: int) -> Iterator[tuple[Fit, list[int]]]:
    members = [int(steady(evidence, 0.5).words.argmax())]
    for size in range(2, most + 1):
        overtime.check()
        members.append(int(_partner(evidence, members, size).words.argmax()))
        fits: list[Fit] = []
        for i in range(size):
            fits.append(_partner(evidence, members[:i] + members[i + 1 :], size))
            members[i] = int(fits[-1].words.argmax())
        # There are too many sets to sum over. The total is this set's term divided by its
        # posterior, taken as the product of each member's given the rest. Members that
        # are pinned down could have come in any order.
        sure = np.array([fit.words.max() for fit in fits])
        log_odds = fits[-1].log_odds + math.lgamma(1 + int((sure > 0.5).sum()))
        log_odds += (np.log(evidence.prior[members]) - np.log(sure))[:-1].sum()
        yield Fit(log_odds, np.mean([fit.words for fit in fits], axis=0)), list(members)


def _partner(evidence: Evidence, others: list[int], size: int) -> Fit:
    share = _SPELL_LOYALTY / size
    explained = 1 - _SPELL_LOYALTY + share * evidence.odds[:, others].sum(1)
    return _one_more(evidence, share, explained, others)


@dataclass(frozen=True)
class HabitChanges:
    """A habit that changed at least once: a hidden Markov model whose state is the habit.

    It takes four days or more.
    """

    evidence: Evidence
    fit: Fit
    log_odds: Floats  # of the days up to each one
    leaders: list[tuple[int | None, float]]  # the likeliest habit as each day ended; its chance

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        fresh = np.append((1 - _DRIFTS) * evidence.prior, _DRIFTS)  # the last is no habit
        kept = 1 - _SPELL_LOYALTY + _SPELL_LOYALTY * evidence.odds
        states = np.stack([fresh, np.zeros_like(fresh)])  # all paths; those with a change
        scales: list[float] = []
        leaders: list[tuple[int | None, float]] = []
        turns = range(2, len(kept) - 1)  # an odd first or last day is only a slip
        for day, odds in enumerate(kept):
            if day in turns:
                states = (1 - _SWITCHES) * states + _SWITCHES * fresh
            states[:, :-1] *= odds
            scales.append(states[0].sum())
            states /= scales[-1]
            leader = int(states[0].argmax())
            leaders.append((leader if leader < len(fresh) - 1 else None, states.item(0, leader)))
        log_odds, changed = np.log(scales).cumsum(), states[1].sum()
        # The share of players who switch is for ten days, and fewer days leave less room to.
        expected = 1 - (1 - _SWITCHES) ** max(len(turns), _TURNS_IN_TEN_DAYS)
        total = log_odds[-1] + math.log(changed / expected)
        return cls(evidence, Fit(total, states[1, :-1] / changed), log_odds, leaders)

    def start_of(self, word: int, end: int) -> int:
        """The likeliest first day of the spell of `word` that lasts until day `end`, exclusive."""
        odds = 1 - _SPELL_LOYALTY + _SPELL_LOYALTY * self.evidence.odds[:end, word]
        since = np.log((1 - _SWITCHES) * odds)[::-1].cumsum()[::-1]
        return int((since + np.append(0, self.log_odds[: end - 1] + math.log(_SWITCHES))).argmax())
