"""Pools: the accepted guesses, the likely answers among them, and their weights."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, Self, get_args

import numpy as np

from .. import wordlists
from . import likelihood, overtime
from .arrays import Bytes, Ints
from .errors import CoachError, LimitError, UnreadableError
from .facts import Fact
from .history import History, before, ended, shipped
from .puzzles import date_of, last_ended
from .rules import LENGTH
from .table import PatternTable, score_all

PoolName = Literal["today", "fresh", "nyt2309", "nyt3158", "original", "all"]
POOLS: tuple[PoolName, ...] = get_args(PoolName)

_ANSWER_LISTS = {
    "nyt2309": "answers-2309",
    "nyt3158": "answers-3158",
    "original": "answers-2315",
    "all": "guesses-14855",
}
_FOREIGN = 255  # the code of a letter outside a pool's alphabet
MOST_LETTERS = _FOREIGN
_MOST_PATTERNS = 250_000_000  # answers times guesses, a byte each; the pool `all` has 221 million


@dataclass(frozen=True, eq=False)
class OwnLists:
    """The user's own words, in any alphabet, in place of the English lists."""

    name: str
    answers: Mapping[str, int] = field(repr=False)  # with their weights
    guesses: frozenset[str] = field(repr=False)  # the answers among them


@dataclass(frozen=True, eq=False)
class Pool:
    """Arrays name a word by its index in `guesses`, and a letter by its index in `alphabet`."""

    name: str
    guesses: tuple[str, ...] = field(repr=False)  # sorted
    weights: Ints = field(repr=False)  # of each guess; 0 when it is not a likely answer
    alphabet: str = field(repr=False)
    letters: Bytes = field(repr=False)  # five rows, a column for each guess
    lists_hash: str  # of the two lists, whatever the weights
    table: PatternTable = field(repr=False)
    own: bool = False  # made of the user's lists, so nothing known of English words applies
    latest: int | None = None  # the last puzzle whose answer the weights know of, if they know any
    gaps: int = 0  # earlier puzzles whose answers they do not know

    @classmethod
    def of(
        cls, name: str, answers: Mapping[str, int], guesses: Iterable[str], cache: Path | None
    ) -> Self:
        """A pool from any lists. Every answer is accepted as a guess."""
        words = tuple(sorted(dict.fromkeys([*guesses, *answers])))
        weights = np.array([answers.get(word, 0) for word in words], np.int64)
        alphabet = "".join(sorted(set("".join(words))))
        letters = _encode(words, alphabet)
        digest = f"{wordlists.checksum(answers)}-{wordlists.checksum(words)}"
        path = cache / f"patterns-{digest}.bin" if cache else None
        table = PatternTable(letters, np.flatnonzero(weights), path)
        return cls(name, words, weights, alphabet, letters, digest, table)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.guesses)}

    @cached_property
    def answers(self) -> Ints:
        return np.flatnonzero(self.weights)

    @cached_property
    def counts(self) -> Bytes:
        """How often each letter (a row) occurs in each guess (a column)."""
        codes = np.arange(len(self.alphabet), dtype=np.uint8)[:, None, None]
        return (self.letters == codes).sum(1, dtype=np.uint8)

    @property
    def notes(self) -> list[Fact]:
        """What any advice from this pool must say of it."""
        if self.latest is None:
            return []
        return [Fact("past_answers_used", day=date_of(self.latest), gaps=self.gaps)]

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def weight(self, word: str) -> int:
        return int(self.weights[self.index[word]]) if word in self else 0

    def words(self, indices: Ints) -> list[str]:
        return [self.guesses[i] for i in indices.tolist()]

    def code(self, letter: str) -> int:
        return self.alphabet.index(letter) if letter in self.alphabet else _FOREIGN

    def copies(self, letter: str) -> Bytes:
        """How often `letter` occurs in each guess."""
        if letter not in self.alphabet:
            return np.zeros(len(self.guesses), np.uint8)
        return self.counts[self.code(letter)]

    def encode(self, words: Sequence[str]) -> Bytes:
        return _encode(words, self.alphabet)

    def score(self, word: str, answers: Ints) -> Bytes:
        """The pattern code that `word`, listed or not, gets from each of `answers`."""
        overtime.check()
        return score_all(self.encode([word]), self.letters.take(answers, axis=1))[:, 0]


def _encode(words: Sequence[str], alphabet: str) -> Bytes:
    text = "".join(words)
    codes = dict.fromkeys(map(ord, set(text)), _FOREIGN)
    codes |= {ord(letter): i for i, letter in enumerate(alphabet)}
    flat = np.frombuffer(text.translate(codes).encode("latin-1"), np.uint8)
    return flat.reshape(-1, LENGTH).T.copy()


class Lexicon:
    """The named pools, each built on first use. `history` gives the past answers known now.

    With `own` lists there are two pools, the default and `all`, and no past answers.
    """

    def __init__(
        self,
        cache: Path | None = None,
        history: Callable[[], History] = shipped,
        own: OwnLists | None = None,
        undated: Callable[[], Mapping[str, int]] = dict,
    ) -> None:
        self.cache, self.own = cache, own
        self.history: Callable[[], History] = dict if own else lambda: ended(history())
        # Words known to be used, each with the last puzzle that it can have had.
        self.undated: Callable[[], Mapping[str, int]] = dict if own else undated
        self._pools: dict[str, Pool] = {}
        self._lock = threading.Lock()

    def pool(self, name: str = "today", puzzle: int | None = None) -> Pool:
        """A pool by name; `auto` is `today`. `fresh` knows only the answers before `puzzle`."""
        name = "today" if name == "auto" else name
        if name not in POOLS:
            raise UnreadableError("pool_unknown", name=name[:20], pools=POOLS)
        if name == "fresh" and not self.own:
            past = frozenset(before(self.history(), puzzle).items())
            day = last_ended() + 1 if puzzle is None else min(puzzle, last_ended() + 1)
            undated = (word for word, last in self.undated().items() if last < day)
            return _fresh(self.pool("today"), past, frozenset(undated))
        with self._lock:
            if name not in self._pools:
                self._pools[name] = self._own_pool(self.own, name) if self.own else self._pool(name)
            return self._pools[name]

    def _pool(self, name: str) -> Pool:
        if name == "today":
            likely = likelihood.stored()
            answers = dict(zip(likely.words, likely.today.tolist(), strict=True))
        else:
            answers = dict.fromkeys(wordlists.load(_ANSWER_LISTS[name]), 1)
        guesses = wordlists.load("guesses-12972" if name == "original" else "guesses-14855")
        return Pool.of(name, answers, guesses, self.cache)

    def _own_pool(self, own: OwnLists, name: str) -> Pool:
        if name not in ("today", "all"):
            raise CoachError("pool_is_english", name=name, lists=own.name)
        answers = dict.fromkeys(own.guesses, 1) if name == "all" else own.answers
        if len(answers) * len(own.guesses) > _MOST_PATTERNS:
            sizes = {"answers": len(answers), "guesses": len(own.guesses), "most": _MOST_PATTERNS}
            raise LimitError("pool_too_large", lists=own.name, **sizes)
        # The opening book goes by a pool's name, so these must not share one with its pools.
        name = f"{own.name}/{name.replace('today', 'answers')}"
        return replace(Pool.of(name, answers, own.guesses, self.cache), own=True)


@lru_cache(maxsize=8)
def _fresh(today: Pool, past: frozenset[tuple[int, str]], undated: frozenset[str]) -> Pool:
    """With no past answers, as before the first puzzle, it is `today`."""
    if not past:
        return today
    weights = np.zeros_like(today.weights)
    weights[today.answers] = likelihood.stored().fresh(dict(past), undated)
    latest, _ = max(past)
    return replace(today, name="fresh", weights=weights, latest=latest, gaps=latest + 1 - len(past))
