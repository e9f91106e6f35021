"""Help for a stuck player, as steps that each say what they will give before they give it.

A ladder leads to one good word. Only its last step may name that word, or leave one
spelling or one everyday word.
"""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Literal, NamedTuple

from ... import wordlists
from ..clues import UNKNOWN
from ..errors import UnreadableError
from ..facts import Fact
from ..people.everyday import everyday, is_everyday
from ..position import Position
from ..solving.advisor import Advisor
from ..values import Budget, Goal
from .good_words import GoodWords, good_words, likeliest, unranked
from .layout import LaidOut, gaps, layout, shapes, some_spellings
from .letters import letters_to_test
from .nudges import SpellingTest, has, nudges
from .spoilers import ENDGAME
from .traps import is_trapped, traps

HintKind = Literal["ladder", "layout", "meaning"]

_FEW = 12  # with up to this many words left, the trouble is finding one, and a clue to one helps
_GIVEAWAY = 4  # with up to this many, the letters worth testing would all but spell them
_NUDGES = 2  # in the first step
_SPELLINGS = 3  # that a step before the last must leave, if it rules any out


@dataclass(frozen=True)
class Step:
    told: Fact
    announced: Fact | None = None  # by the step before
    spoils: bool = False  # it may name or spell the answer
    words: tuple[str, ...] = ()
    layout: LaidOut | None = None


class Help(NamedTuple):
    """One step of a hint, and where it stands among them."""

    step: Step
    level: int
    levels: int
    following: Step | None
    notes: list[Fact]

    @property
    def next_reveals(self) -> Fact:
        return (self.following and self.following.announced) or Fact("next_nothing")


def hint(
    position: Position, kind: HintKind, level: int, advisor: Advisor, goal: Goal, budget: Budget
) -> Help:
    """A level past the last gives the last, since a step that would tell nothing is left out."""
    if level < 1:
        raise UnreadableError("hint_level_too_low", level=level)
    if kind == "ladder":
        steps = ladder(position, good_words(position, advisor, goal, budget))
    elif kind == "meaning":
        steps = meanings(position)
    else:
        laid = layout(position)
        steps = [Step(Fact("hint_layout", told=laid.told), layout=laid)]
    level = min(level, len(steps))
    chosen = kind != "layout" and not position.blank and len(position.candidates) > 1
    notes = position.pool.notes if chosen else []
    return Help(steps[level - 1], level, len(steps), next(iter(steps[level:]), None), notes)


def ladder(position: Position, good: GoodWords) -> list[Step]:
    """From what the tiles show, by way of a good word's meaning, to a letter or a few words."""
    target, left = _Target(position, (good.words or position.words)[0]), len(position.candidates)
    alike = gaps(position.clues) < 2 and left > position.rows_left  # however unlikely some are
    trapped = position.rows_left > 1 and (alike or is_trapped(position, traps(position, 1)))
    rare = not (good.probes or is_everyday(position.pool, target.word))
    approach, nudged = _approach(position, good, trapped, rare), list[Fact]()
    letters = [Fact("hint_letters", letters=ones) for ones in [letters_to_test(position)] if ones]
    clues = [] if position.blank else target.clue_steps(good.probes)
    if good.probes and left <= _GIVEAWAY:
        told, middle = [], [Step(each, Fact("next_letters")) for each in letters] + clues[1:]
    elif good.probes or (approach.code == "approach_test_letters" and left > _GIVEAWAY):
        told, middle = letters, clues
    elif left <= _FEW or position.rows_left == 1 or gaps(position.clues) < 2:
        nudged = target.nudged()
        told, middle = target.sentence(nudged), clues or target.shape_step()
    else:
        told, middle = letters, (target.shape_step() or clues[:1]) + clues[1:]
    laid = _layout_after(position, nudged)
    told = [*told, *[Fact("hint_rare", left=left)] * rare, *laid.told]
    start = Fact("hint_start", left=_left(position), trapped=trapped, approach=approach, told=told)
    named = left > ENDGAME and good.words
    last = [_words_step(position, good, bool(clues))] if named else target.letter_step()
    return [Step(start, layout=laid), *middle, *last]


def _layout_after(position: Position, nudged: list[Fact]) -> LaidOut:
    """The layout in brief, and without what the nudges have made needless."""
    codes = {fact.code: fact for fact in nudged}
    placed = codes.get("nudge_place")
    laid = layout(position, placed and (placed["place"] - 1, placed["letter"]), brief=True)
    needless = {"layout_may_repeat"} if nudged or gaps(position.clues) > 1 else set[str]()
    if position.blank or "nudge_among" in codes:
        needless |= {"layout_unused", "layout_vowels"}
    return replace(laid, told=[fact for fact in laid.told if fact.code not in needless])


def meanings(position: Position) -> list[Step]:
    """A broad clue to the likeliest word, and then a close one."""
    left, words = _left(position), likeliest(position)
    if len(position.candidates) > _FEW:
        return [Step(Fact("hint_too_many", left=left, most=_FEW))]
    steps = _Target(position, words[0]).clue_steps() if words else []
    return steps or [Step(Fact("hint_no_clue"))]


@cache
def definitions() -> dict[str, list[str]]:
    """A broad and a close clue for each likely English answer."""
    lines = files(wordlists).joinpath("clues.txt").read_text(encoding="utf-8").splitlines()
    return {word: clues for word, *clues in (line.split("|") for line in lines)}


def _left(position: Position) -> Fact:
    return Fact("words_left", left=len(position.candidates), widened=position.widened)


def _approach(position: Position, good: GoodWords, trapped: bool, rare: bool) -> Fact:
    if position.blank:
        return Fact("approach_open")
    if good.probes:
        return Fact("approach_probe")
    if position.rows_left == 1:
        return Fact("approach_last_row", rare=rare)
    if len(position.candidates) <= position.rows_left:
        return Fact("approach_find", several=len(position.candidates) > 1)
    if trapped and gaps(position.clues) < 2:
        return Fact("approach_one_by_one", rare=rare)
    return Fact("approach_test_letters") if trapped else Fact("approach_fit")


class _Target:
    """The word that hints lead to, and what they have said so far of its spelling."""

    def __init__(self, position: Position, word: str) -> None:
        self.position, self.word, self.said = position, word, list[SpellingTest]()
        self.spellings = some_spellings(position.clues, position.pool.alphabet, word)
        self.everyday = position.pool.words(position.fits[everyday(position.pool)[position.fits]])

    def nudged(self) -> list[Fact]:
        """Up to two nudges that hold for most words left, or else one that holds for the word."""
        position, told = self.position, list[Fact]()
        words, found = position.words, [*nudges(position, self.word)]
        for fact, claim in found:
            alike = [*filter(claim, words)]
            if 2 * len(alike) > len(position.words) and self._say(claim):
                told, words = [*told, fact], alike
                plenty = fact.code == "nudge_place" and len(position.words) <= ENDGAME
                if plenty or len(told) == _NUDGES or fact.code == "nudge_among":
                    break
        # A shortlist that misses half of the words would send the player past them.
        others = (each for each in found if each[0].code != "nudge_among")
        return told or [*islice((fact for fact, claim in others if self._say(claim)), 1)]

    def sentence(self, nudged: list[Fact]) -> list[Fact]:
        subject = self._subject(lambda other: all(claim(other) for claim in self.said))
        return [Fact("hint_nudge", subject=subject, nudges=nudged)] if nudged else []

    def shape_step(self) -> list[Step]:
        """A step that places all the yellows, unless that tells nothing or too much."""
        found = shapes(self.position.clues)
        shape = next(shape for shape in found if has(shape)(self.word))
        if len(found) == 1 or not self._say(has(shape)):
            return []
        told = Fact("hint_shape", subject=self._subject(has(shape)), shape=shape)
        return [Step(told, Fact("next_shape"))]

    def letter_step(self) -> list[Step]:
        """A last step that gives the first letter which is still unknown."""
        for place, letter in enumerate(self.word, 1):
            claim = has(letter.rjust(place, UNKNOWN))
            if self._say(claim, last=True):
                subject, spells = self._subject(claim), len(self.spellings) == 1
                told = Fact("hint_letter", subject=subject, letter=letter, place=place)
                return [Step(told, Fact("next_letter", place=place, spells=spells), spells)]
        return []

    def clue_steps(self, probe: bool = False) -> list[Step]:
        if self.position.pool.own or self.word not in definitions():
            return []
        broad, close = definitions()[self.word]
        if probe or len(self.position.candidates) > _FEW:
            of = Fact("subject_probe") if probe else Fact("subject_good")
        else:
            of = self._subject(lambda other: other == self.word)
        first = Step(Fact("hint_broad", subject=of, clue=broad), Fact("next_broad", subject=of))
        others = [word for word in self.position.words if word != self.word]
        if len(others) == 1 and others[0] in definitions():  # either could be the answer
            left, other = _left(self.position), definitions()[others[0]][1]
            both = Fact("hint_both", left=left, clue=close, other=other)
            return [first, Step(both, Fact("next_both", left=left))]
        second = Step(Fact("hint_close", subject=of, clue=close), Fact("next_close", subject=of))
        return [first, second]

    def _say(self, claim: SpellingTest, last: bool = False) -> bool:
        """Note `claim` as said, if it rules out a spelling and, unless it is the `last` step,
        leaves a few of them and does not single out an everyday word.
        """
        left, words = {*filter(claim, self.spellings)}, [*filter(claim, self.everyday)]
        gives_away = len(left) < _SPELLINGS or len(words) == 1 < len(self.everyday)
        if said := left != self.spellings and (last or not gives_away):
            self.spellings, self.everyday = left, words
            self.said.append(claim)
        return said

    def _subject(self, claim: SpellingTest) -> Fact:
        """Which words `claim` holds for. It is "the answer" only if that is all that fit."""
        position = self.position
        if (some := sum(map(claim, position.words))) < len(position.candidates):
            return Fact("subject_some", some=some, several=some > 1, left=_left(position))
        if some == len(position.fits):
            return Fact("subject_answer")
        return Fact("subject_likely", left=some)


def _words_step(position: Position, good: GoodWords, clued: bool) -> Step:
    words = tuple(unranked(position, good.words))
    same = clued and len(words) == 1  # a player who solved the clue has no need of this step
    if good.probes:
        return Step(Fact("hint_probes", words=words), Fact("next_probes", same=same), words=words)
    told = Fact("hint_words", words=words, valued=good.valued)
    return Step(told, Fact("next_words", same=same), spoils=not position.blank, words=words)
