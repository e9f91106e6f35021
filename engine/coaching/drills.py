"""Drills: a position that shows one rule, the words offered in it, and how an answer fares."""

import base64
import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, zip_longest
from typing import Literal, NamedTuple, Self, get_args

import numpy as np

from ..arrays import Floats
from ..errors import IllegalGuessError, OutOfTimeError, UnreadableError
from ..facts import Fact
from ..game import Game
from ..lexicon import Lexicon
from ..people.choices import play_chances
from ..people.everyday import everyday
from ..position import Position
from ..rules import CODES, PATTERNS, ROWS, Mode, Row
from ..solving.advisor import Advisor
from ..values import Budget
from .contrast import LISTABLE, Move, some_of, sorted_by, sorting, sorts_better, words_left
from .diagnoses import Diagnosis, better_word, likeliest, remedy, weighed
from .mistakes import CAUSES, RULES, Cause, known_left, missed_clues, rule
from .review import RatedRow, rate_word

Outcome = Literal["passed", "close", "missed"]

CLEAR = 0.2  # guesses that a wrong choice must lose: well past what passes
MOST_SHOWN = 24  # of the words left

_MODES: tuple[Mode, ...] = get_args(Mode)
_CHECK = 3  # bytes, so that a mistyped id is refused and not taken for another position
_SLACK, _CLOSE = 0.1, 0.35  # guesses behind the solution, within which a word passes, or is close
_CONSIDERED = 8  # tempting words of each sort, among which to look for wrong choices
_OPENERS = 3  # good ones, of which the best is held up
_THOUGHT_OF = 200  # words, the likeliest to be played, among which to look for those
_FAMOUS = 0.005  # of games begun with it make an opener well known, as ADIEU is


@dataclass(frozen=True)
class Drill:
    """It has no hidden word: a guess is judged against every word that fits, so luck has no say."""

    rows: tuple[Row, ...]
    mode: Mode
    lure: str  # a word that a person would play here, and that breaks the rule
    cause: Cause | None = None  # the first ids named none

    @property
    def game(self) -> Game:
        return Game(self.rows, self.mode, "today")  # so that no advice on it uses past answers

    def position(self, lexicon: Lexicon) -> Position:
        return self.game.positions(lexicon)[-1]

    @property
    def id(self) -> str:
        """The words played, then the rest in base 32. Journals keep ids, so this never changes."""
        words = [row.word for row in self.rows]
        kind = _MODES.index(self.mode) + len(_MODES) * (None, *CAUSES).index(self.cause)
        rest = bytes([kind, *(CODES[row.pattern] for row in self.rows)]) + self.lure.encode()
        check = hashlib.sha256("".join(words).encode() + rest).digest()[:_CHECK]
        return "-".join([*words, base64.b32encode(check + rest).decode().rstrip("=").lower()])

    @classmethod
    def read(cls, text: str, lexicon: Lexicon) -> Self:
        given = text.strip(" \t\r\n\"'`.").lower()
        *words, code = given.split("-")
        with suppress(ValueError, IndexError):
            kind, *rest = base64.b32decode(code.upper() + "=" * (-len(code) % 8))[_CHECK:]
            rows = tuple(Row(word, PATTERNS[rest[i]]) for i, word in enumerate(words))
            (cause, mode), lure = divmod(kind, len(_MODES)), bytes(rest[len(rows) :]).decode()
            drill = cls(rows, _MODES[mode], lure, (None, *CAUSES)[cause])
            if drill.id == given:
                if drill.is_playable(lexicon):
                    return drill
                raise UnreadableError("drill_of_other_lists")
        raise UnreadableError("drill_id_unreadable", text=text[:60])

    def is_playable(self, lexicon: Lexicon) -> bool:
        if self.game.over or any(row.word not in lexicon.pool() for row in self.rows):
            return False
        position = self.position(lexicon)
        return len(position.likely) > 0 and position.allows(self.lure)


def temptation(position: Position) -> Floats:
    """For each guess, the odds that a person plays it, if it is well known and not yet played."""
    pool, odds = position.pool, play_chances(position)
    odds = odds * (everyday(pool) | (position.blank & (odds > _FAMOUS)))
    odds[[pool.index[row.word] for row in position.rows]] = 0
    return odds


def _varied(kinds: Mapping[str, str]) -> list[str]:
    """The words, with the first of each kind ahead of the rest."""
    firsts = {kind: word for word, kind in reversed([*kinds.items()])}.values()
    return sorted(kinds, key=lambda word: word not in firsts)


class Reply(NamedTuple):
    outcome: Outcome
    guesses_lost: float | None  # against best play; None for a player who gave up
    why: Fact
    verdict: Fact  # the same, less what a review's lesson has said


@dataclass(frozen=True)
class Exercise:
    """A drill as it is set and marked. It raises OutOfTimeError, not to judge by a guess."""

    drill: Drill
    position: Position
    advisor: Advisor
    budget: Budget
    _rated: dict[str, RatedRow] = field(default_factory=dict[str, RatedRow])

    @cached_property
    def cause(self) -> Cause:
        if self.drill.cause:
            return self.drill.cause
        lure = Move(self.position, self.drill.lure)
        broken: list[Cause] = [cause for cause in RULES if RULES[cause].broken_by(lure)]
        return broken[0] if broken else "poor_split"

    @property
    def by_value(self) -> bool:
        """Whether it asks for a good word. The others ask for any word that keeps the rule."""
        return RULES[self.cause].drill == "words_left" or self.position.blank

    @property
    def words(self) -> list[str]:
        """The words left, where the drill cannot be solved from the tiles."""
        shown = self.by_value and not self.position.blank
        return sorted(words_left(self.position)[:MOST_SHOWN]) if shown else []

    @property
    def question(self) -> Fact:
        position, words = self.position, self.words
        return Fact(
            "drill_question",
            row=ROWS + 1 - position.rows_left,
            mode=position.mode,
            left=words and some_of(position.words, words),
            question=Fact(
                f"{self.cause}_question", word=self.drill.lure, one=len(known_left(position)) == 1
            ),
        )

    @cached_property
    def lesson(self) -> Diagnosis:
        return weighed(self._rate(self.drill.lure), self.cause, self.advisor, self.budget)

    @cached_property
    def solution(self) -> str:
        if self.position.blank:  # or it would always be the same word
            good = self.position.pool.words(self.lesson.keepers[:_CONSIDERED])
            return min(self._shuffled(good)[:_OPENERS], key=lambda word: self._rate(word).stake)
        return better_word(self.lesson, self.advisor, self.budget)

    def _shuffled(self, words: list[str]) -> list[str]:
        return sorted(
            words, key=lambda word: hashlib.sha256((self.drill.id + word).encode()).digest()
        )

    def _rate(self, word: str) -> RatedRow:
        """An opener would take seconds to prove, so it has the book's value or an estimate."""
        if word not in self._rated:
            budget = self.budget.share(0 if self.position.blank else 0.1)
            best = next((each.best for each in self._rated.values()), None)
            rated = rate_word(self.position, word, self.advisor, budget, best=best)
            if not rated.finished:
                raise OutOfTimeError
            self._rated[word] = rated
        return self._rated[word]

    @cached_property
    def _standard(self) -> float:
        return self._rate(self.solution).stake

    def behind(self, word: str) -> float:
        """The guesses that `word` costs more than the solution, with a charge for any risk."""
        return self._rate(word).stake - self._standard

    def outcome(self, word: str) -> Outcome:
        if self.by_value:
            behind = self.behind(word)
            passed = (behind < _SLACK or self._does_as_asked(word)) and word != self.drill.lure
            return "passed" if passed else "close" if behind <= _CLOSE else "missed"
        move, kind = Move(self.position, word), RULES[self.cause].drill
        wanted = move.fits and (self.position.pool.weight(word) or kind == "choices")
        if wanted and not RULES[self.cause].broken_by(move):
            return "passed"
        named = word == self.drill.lure and self.cause != "missing_last_word"  # in the question
        return "close" if move.fits and not named else "missed"

    def _does_as_asked(self, word: str) -> bool:
        """Whether a review would not fault it, or it is as good at what the question asks for."""
        if not self.words:
            return False
        rated, solution = self._rate(word), self._rate(self.solution)
        if rated.verdict in ("best", "good", "safe"):
            return True
        if RULES[self.cause].for_safety:
            return rated.win_if_played >= solution.win_if_played
        made, most = (len(sorted_by(each, self.words)) for each in (word, self.solution))
        return word in self.words and (made >= most or self.cause == "needless_probe")

    def choices(self, count: int) -> list[str]:
        """The solution, the lure, and other tempting words, which are wrong if enough are.

        There are none for a drill that asks for a word of one's own. The order tells nothing.
        """
        if not count or RULES[self.cause].drill == "own_word":
            return []
        words, others = list(dict.fromkeys([self.solution, self.drill.lure])), list[str]()
        for word in self._tempting():
            if len(words) >= count or word in words:
                continue
            passes = self.outcome(word) == "passed"
            if not passes and self.is_plainly_wrong(word):
                words.append(word)
            elif passes or not self.by_value:
                others.append(word)
        return self._shuffled((words + others)[:count])

    def is_plainly_wrong(self, word: str) -> bool:
        """Whether a player can see from the card why `word`, which fails, is the worse word."""
        if not self.by_value:
            return len(self.position.clues.violations(word, "strict")) == 1
        if self.position.blank:
            return True
        if self.cause == "needless_probe":
            return self.behind(word) >= CLEAR
        made, most = (len(sorted_by(each, self.words)) for each in (word, self.solution))
        return made < most and self.behind(word) >= CLEAR

    def _tempting(self) -> list[str]:
        """Words that look right at a glance, and that people think of."""
        position, odds = self.position, temptation(self.position)
        words = position.pool.words(likeliest(odds, np.flatnonzero(odds))[:_THOUGHT_OF])
        moves = [Move(position, word) for word in words]
        if position.blank:  # one of each fault
            faults = {move.word: RULES[self.cause].broken_by(move) for move in moves}
            codes = {word: fault.code for word, fault in faults.items() if fault}
            return _varied({word: codes[word] for word in self._shuffled([*codes])})
        if not self.by_value:  # those that miss the fewest clues, and keep the greens and yellows
            missed = position.clues.violations
            words.sort(key=lambda word: (len(missed(word, "strict")), len(missed(word, "hard"))))
            near = [word for word in words if missed(word, "strict")][: 2 * _CONSIDERED]
            return _varied({word: str(missed(word, "strict")[0]) for word in near})
        fitting = [move.word for move in moves if move.fits]
        probes = [m.word for m in moves if not m.fits and len(m.telling(self.words)) >= 2]
        probes.sort(key=lambda word: bool(missed_clues(Move(position, word), "hard")))
        turns = zip_longest(probes[:_CONSIDERED], fitting[:_CONSIDERED])  # so neither stands out
        return _varied({word: str(sorted_by(word, self.words)) for word in chain(*turns) if word})

    def usual_chance(self, choices: list[str]) -> float:
        """That an ordinary player passes: by luck among the choices, or by the words they play."""
        if choices:
            return sum(self.outcome(word) == "passed" for word in choices) / len(choices)
        return float(play_chances(self.position)[self.lesson.keepers].sum())

    def reply(self, word: str | None) -> Reply:
        """To an answer, or with None to a player who gives up."""
        if word and (refused := self.position.objection(word)):
            raise IllegalGuessError("drill_word_refused", refusal=refused)
        outcome = self.outcome(word) if word else "missed"
        passed, lure = outcome == "passed", self.drill.lure
        offered = self.by_value or RULES[self.cause].drill == "choices"  # the lure was on show
        worse = word if word and not passed else lure if offered else None
        better = word if word and passed else self.solution
        fault = self._fault(worse) if worse else None
        if self.by_value:
            first = self._standing(word, passed) if word else None
            last = self._remedy(worse or lure, better)
        else:
            first, last = (self._kept(better), None) if passed else (None, self._kept(better))
        whole = (
            first,
            fault,
            last,
            *self._sortings(worse or lure, better),
            rule(self.cause) if worse else None,
        )
        whole = (first, last) if passed and self.by_value else whole
        short = first, None if worse == lure else fault, last
        why, verdict = (Fact("drill_reply", told=[*filter(None, each)]) for each in (whole, short))
        return Reply(outcome, self._rate(word).guesses_lost if word else None, why, verdict)

    def _kept(self, word: str) -> Fact:
        return Fact(
            "drill_rule_kept",
            word=word,
            kept=Fact(f"{self.cause}_kept", letters=[], commoner=False, shape=""),
        )

    def _sortings(self, worse: str, better: str) -> list[Fact]:
        words = self.words if len(self.words) <= LISTABLE else []
        telling = sorts_better(self.position, better, worse, words)
        return [sorting(worse, words), sorting(better, words)] if telling else []

    def _standing(self, word: str, passed: bool) -> Fact:
        """How close it was."""
        rated = self._rate(word)
        if passed:
            best = rated.verdict == "best"
            return Fact("drill_word_is_best" if best else "drill_word_is_good", word=word)
        behind = rated.played.value.expected - self._rate(self.solution).played.value.expected
        code = (
            "drill_word_is_slower" if 2 * behind >= self.behind(word) else "drill_word_is_riskier"
        )
        return Fact(code, word=word, behind=behind, other=self.solution)

    def _fault(self, word: str) -> Fact | None:
        """What is wrong with a word. Where the words left are on show, the remedy says it."""
        move = Move(self.position, word)
        if self.by_value:
            told = self.position.blank or self.cause == "walking_into_traps"
            return RULES[self.cause].broken_by(move) if told else None
        if shown := missed_clues(move):
            near = len(self.position.clues.violations(word, "strict")) == 1
            return Fact("drill_clue_missed", word=word, shown=shown, near=near)
        if self.cause != "missing_last_word" and (fault := RULES[self.cause].broken_by(move)):
            return fault
        return Fact("drill_word_unlikely", word=word)

    def _remedy(self, worse: str, better: str) -> Fact:
        cause = self.cause if self.position.pool.index[better] in self.lesson.keepers else None
        return remedy(self._rate(worse), better, cause, self.words, self.advisor, self.budget)
