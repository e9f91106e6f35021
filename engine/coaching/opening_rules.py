"""Rules of thumb for the second word: what to notice in the opener's colours, and what to play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..facts import Fact
from ..rules import LENGTH
from ..values import Budget

_STATES = {
    "GY": Fact("tile_is_lit"),
    "B": Fact("tile_is_gray"),
    "G": Fact("tile_is_green"),
    "Y": Fact("tile_is_yellow"),
}
_COUNTS = 2, 3, 4  # of tiles
_MOVES = 3  # the best for each sign; no other move is considered
_TRIED = 8  # signs tried at each place in the list, with every rule's word then chosen anew


@dataclass(frozen=True, eq=False)
class Sign:
    """Something to notice in a row."""

    fact: Fact
    shown: Mask  # by which of the opener's patterns
    clauses: int = 1


class SignRule(NamedTuple):
    sign: Sign
    move: int  # a column of the costs


def signs(opener: str, patterns: Sequence[str]) -> list[Sign]:
    """All that a person can see at a glance, plainest first. A tile lights up unless it is gray."""
    tiles = np.array([list(pattern) for pattern in patterns])
    lit, green = tiles != "B", tiles == "G"
    names = [
        Fact("tile_name", letter=letter, place=slot + 1, repeated=opener.count(letter) > 1)
        for slot, letter in enumerate(opener)
    ]
    pairs = list(combinations(range(LENGTH), 2))

    def any_of(colours: str, *slots: int) -> Sign:
        shown = np.asarray(np.isin(tiles[:, slots], list(colours)).any(1))
        fact = Fact("sign_any_of", tiles=[names[slot] for slot in slots], state=_STATES[colours])
        return Sign(fact, shown, len(slots))

    def only(*slots: int) -> Sign:
        shown = np.asarray((lit == np.isin(range(LENGTH), slots)).all(1))
        return Sign(Fact("sign_only", tiles=[names[slot] for slot in slots]), shown, len(slots))

    def only_in(colour: str, slot: int) -> Sign:
        fact = Fact("sign_only_in", tile=names[slot], green=colour == "G")
        return Sign(fact, only(slot).shown & (tiles[:, slot] == colour))

    single = [[any_of(colours, slot) for colours in _STATES] for slot in range(LENGTH)]
    return [
        Sign(Fact("sign_all_gray"), lit.sum(1) == 0),
        Sign(Fact("sign_any_green"), green.sum(1) > 0),
        Sign(Fact("sign_no_green"), green.sum(1) == 0),
        Sign(Fact("sign_few_lit"), lit.sum(1) <= 1),
        *(sign for slot in single for sign in slot),
        *(only(slot) for slot in range(LENGTH)),
        *(only_in(colour, slot) for slot in range(LENGTH) for colour in "GY"),
        *(Sign(Fact("sign_many_lit", least=n), lit.sum(1) >= n) for n in _COUNTS),
        *(Sign(Fact("sign_many_green", least=n), green.sum(1) >= n) for n in _COUNTS),
        *(only(*pair) for pair in pairs),
        *(any_of(colours, *pair) for pair in pairs for colours in _STATES),
        *(
            Sign(Fact("sign_both", one=one.fact, other=other.fact), one.shown & other.shown, 2)
            for first, second in combinations(single, 2)
            for one, other in product(first, second)
        ),
    ]


@dataclass(frozen=True)
class RuleChooser:
    """Finds a short list of rules, of which the first that applies is followed.

    Costs are whole numbers, so their sums are exact and every machine makes the same choice.
    """

    signs: Sequence[Sign]
    costs: Floats  # of each move (a column) after each pattern (a row)
    otherwise: Floats  # after each pattern, where no rule applies
    clause_cost: int  # what a clause must save to be worth remembering

    def choose(self, count: int, budget: Budget) -> list[SignRule]:
        """Add the best rule `count` times, then replace one at a time while that helps."""
        rules: list[SignRule] = []
        for _ in range(count):
            rules = self._extended(rules, budget)
        while rules:
            fewer = (self._tuned([r.sign for r in rules if r is not rule]) for rule in rules)
            best = min((self._extended(each, budget) for each in fewer), key=self._total)
            if self._total(best) >= self._total(rules):
                break
            rules = best
        return rules

    @cached_property
    def _shown(self) -> Mask:
        return np.array([sign.shown for sign in self.signs])

    @cached_property
    def _useful(self) -> Ints:
        return np.unique(np.argsort(self._shown @ self.costs, kind="stable")[:, :_MOVES])

    @cached_property
    def _useful_costs(self) -> Floats:
        return np.ascontiguousarray(self.costs[:, self._useful])

    def _extended(self, rules: list[SignRule], budget: Budget) -> list[SignRule]:
        """With the one further rule that saves most, at any place, if any does."""
        changes, options = self._useful_costs - self._each(rules)[:, None], [rules]
        old = [rule.sign for rule in rules]
        burdens = self.clause_cost * np.array([sign.clauses for sign in self.signs])
        for place, reached in enumerate(self._reached(old)):
            if budget.spent:
                break
            totals = (self._shown[:, reached] @ changes[reached]).min(1) + burdens
            for new in map(int, np.argsort(totals, kind="stable")[:_TRIED]):
                options.append(self._tuned([*old[:place], self.signs[new], *old[place:]]))
        return min(options, key=self._total)

    def _reached(self, signs: Sequence[Sign]) -> Iterator[Mask]:
        """The patterns that get as far as each sign, and then those that get past them all."""
        reached = np.ones(len(self.costs), bool)
        for sign in signs:
            yield reached
            reached = reached & ~sign.shown
        yield reached

    def _tuned(self, signs: Sequence[Sign]) -> list[SignRule]:
        """Each sign with the best move for the patterns that it catches."""
        return [
            SignRule(
                sign, int(self._useful[((reached & sign.shown) @ self._useful_costs).argmin()])
            )
            for sign, reached in zip(signs, self._reached(signs), strict=False)
        ]

    def _each(self, rules: Sequence[SignRule]) -> Floats:
        moves = moves_of(rules, np.full(len(self.costs), -1))
        return np.where(moves < 0, self.otherwise, self.costs[np.arange(len(moves)), moves])

    def _total(self, rules: Sequence[SignRule]) -> float:
        clauses = sum(rule.sign.clauses for rule in rules)
        return float(self._each(rules).sum()) + self.clause_cost * clauses


def moves_of(rules: Sequence[SignRule], otherwise: Ints) -> Ints:
    """The move after each pattern."""
    moves = otherwise.copy()
    for rule in reversed(rules):
        moves[rule.sign.shown] = rule.move
    return moves
