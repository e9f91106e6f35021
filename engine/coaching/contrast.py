"""What a word does with the words left, and the facts that say why one word beats another."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..facts import Fact
from ..people.everyday import everyday, is_everyday, offensive, zipf
from ..position import Position
from ..rules import score
from ..solving.partition import Splits, split
from ..values import Goal, Value

LISTABLE = 12  # words left, up to which a person could list them with some effort
_FEW = 20  # words left, up to which the worst case says more than the average
_ALIKE = 0.025  # guesses, within which two words are about as good
_SAFER = 0.02  # of the chance of winning, from which a difference is worth telling
_MUCH_LIKELIER = 0.12  # to win at once, from which that is the main reason for a word
_LETTERS = 3  # named in one sentence


def words_left(position: Position) -> list[str]:
    """The candidates that may be shown: everyday words, then the likelier, then the commoner."""
    pool, left = position.pool, position.candidates
    left = left[np.lexsort((-zipf(pool)[left], -position.weights, ~everyday(pool)[left]))]
    return pool.words(left[~offensive(pool)[left]])


def worth_naming(position: Position, words: Collection[str]) -> list[str]:
    """Some of the words left, as many as a sentence holds, and no rare one if others will do."""
    pool, shown = position.pool, [word for word in words_left(position) if word in words]
    most = pool.weights.max()
    known = [word for word in shown if is_everyday(pool, word) or pool.weight(word) == most]
    return (known if len(known) > 2 else shown)[:LISTABLE]


def some_of(words: Collection[str], shown: Sequence[str]) -> Fact:
    return Fact("some_words", words=shown, more=len(words) - len(shown), rare=len(shown) < LISTABLE)


def sorted_by(word: str, words: Iterable[str]) -> list[list[str]]:
    """The groups of `words` that give `word` the same colours, largest first.

    >>> sorted_by("batch", ["batch", "hatch", "match"])
    [['hatch', 'match'], ['batch']]
    """
    groups: dict[str, list[str]] = defaultdict(list)
    for answer in words:
        groups[score(word, answer)].append(answer)
    return sorted(groups.values(), key=len, reverse=True)


def sorts_better(position: Position, word: str, other: str, words: Sequence[str]) -> bool:
    """Whether `word` clearly sorts `words` better, and all the words left no worse."""
    if not words or Move(position, word).largest > Move(position, other).largest:
        return False
    return 4 * len(sorted_by(word, words)[0]) <= 3 * len(sorted_by(other, words)[0])


def sorting(word: str, words: Iterable[str]) -> Fact:
    groups = [
        Fact("word_group", words=group, first=not i)
        for i, group in enumerate(sorted_by(word, words))
    ]
    return Fact("sorts_words", word=word, groups=groups)


@dataclass(frozen=True)
class Move:
    """A word in a position. Of a fixed pair, `a+b`, only the split means anything."""

    position: Position
    word: str

    @cached_property
    def _split(self) -> Splits:
        return split(self.position, *self.word.split("+"))[0]

    @property
    def groups(self) -> int:
        return int(self._split.groups[0])

    @property
    def largest(self) -> int:
        return int(self._split.largest[0])

    @property
    def expected_left(self) -> float:
        return float(self._split.expected_left[0])

    @property
    def chance(self) -> float:
        """Of winning at once."""
        return int(self._split.own[0]) / self.position.weight

    @property
    def fits(self) -> bool:
        return not self.position.clues.violations(self.word, "strict")

    @property
    def new(self) -> list[str]:
        """Its letters that no row has tried."""
        return [c for c in dict.fromkeys(self.word) if c not in self.position.clues.tried]

    def telling(self, words: Sequence[str]) -> list[str]:
        """Its new letters that some of `words` have and some lack."""
        return [c for c in self.new if 0 < sum(c in word for word in words) < len(words)]


def advantage(worse: Move, better: Move, sorting: bool = False) -> Fact:
    """The plainest way in which `better` does better; with `sorting`, in its groups if it can."""
    left, other = len(worse.position.candidates), worse.word
    likelier = better.chance > worse.chance and "+" not in other
    fits = likelier and worse.fits
    chances = Fact(
        "wins_more_at_once", chance=better.chance, other=other, its=worse.chance, fits=fits
    )
    as_good = worse.groups >= better.groups and worse.largest <= better.largest
    decides = worse.position.rows_left == 1 or better.chance - worse.chance >= _MUCH_LIKELIER
    if likelier and (as_good or (decides and not sorting)):
        return chances
    if better.largest == 1 < worse.largest:
        return Fact("tells_all_apart", left=left, other=other, its=worse.largest)
    if better.largest < worse.largest and left <= _FEW:
        return Fact("leaves_at_most", most=better.largest, other=other, its=worse.largest)
    fewer, more = (round(m.expected_left, int(m.expected_left < 10)) for m in (better, worse))
    if fewer < more:
        return Fact("leaves_on_average", mean=fewer, other=other, its=more)
    if better.groups > worse.groups:
        return Fact("makes_more_groups", groups=better.groups, other=other, its=worse.groups)
    return chances if likelier else Fact("leaves_easier_words")


def better(position: Position, values: Mapping[str, Value], goal: Goal, spoil: bool) -> Fact | None:
    """Which of the words (or fixed pairs) is best, and why it beats the next.

    Unless `spoil`, it gives only counts and chances. None if a value is not finished.
    """
    if len(values) < 2 or not all(value.finished for value in values.values()):
        return None
    first, second, *rest = sorted(values, key=lambda word: values[word].rating(goal))
    best, other = values[first], values[second]
    named = {"word": first, "other": second, "several": bool(rest)}
    gain, safer = other.expected - best.expected, best.win_chance - other.win_chance
    if goal == "worst_case" and best.longest < other.longest:
        return Fact("word_is_surer", **named, most=best.longest, its=other.longest)
    if gain < _ALIKE and safer < _SAFER:
        return Fact("words_are_alike", **named, riskier=safer <= -_SAFER)
    reason = _reason(Move(position, second), Move(position, first), spoil)
    odds = Fact("wins_of_games", chance=best.win_chance, its=other.win_chance, riskier=safer < 0)
    if gain < _ALIKE:
        return Fact("word_is_safer", **named, reason=reason, odds=odds)
    told = odds if abs(safer) >= _SAFER else None
    return Fact("word_is_better", **named, reason=reason, gain=gain, odds=told)


def _reason(worse: Move, better: Move, spoil: bool) -> Fact:
    position, reason = worse.position, advantage(worse, better)
    if better.word.count("+") < worse.word.count("+"):
        return Fact("leaves_next_word_free")
    if not spoil or position.blank or "+" in worse.word + better.word:
        return reason
    letters = [c for c in better.telling(position.words) if c not in worse.word][:_LETTERS]
    return Fact("tests_letters_and", letters=letters, reason=reason) if letters else reason
