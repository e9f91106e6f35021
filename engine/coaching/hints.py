"""Help for a stuck player, as steps that each say what they will give before they give it.

A ladder leads to one good word. Only its last step may name that word or leave one spelling.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from operator import itemgetter
from typing import Literal, NamedTuple

from ... import wordlists
from ..clues import UNKNOWN
from ..errors import UnreadableError
from ..facts import Fact
from ..people.everyday import is_everyday
from ..position import Position
from ..rules import vowels_in
from ..solving.advisor import Advisor
from ..values import Budget, Goal
from .good_words import GoodWords, good_words, likeliest, unranked
from .layout import Layout, gaps, layout, missing, shapes, some_spellings
from .letters import letters_to_test
from .spoilers import ENDGAME
from .traps import is_trapped, traps

HintKind = Literal["ladder", "layout", "meaning"]

_Claim = Callable[[str], bool]  # whether something is true of a spelling

_FEW = 12  # with up to this many words left, the trouble is finding one, and a clue to one helps
_SPELLINGS = 3  # that a step before the last must leave, if it rules any out


@dataclass(frozen=True)
class Step:
    told: Fact
    announced: Fact | None = None  # by the step before
    spoils: bool = False  # it may name or spell the answer
    words: tuple[str, ...] = ()
    layout: Layout | None = None


class Help(NamedTuple):
    """One step of a hint, and where it stands among them."""

    step: Step
    level: int
    levels: int
    following: Step | None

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
    return Help(steps[level - 1], level, len(steps), next(iter(steps[level:]), None))


def ladder(position: Position, good: GoodWords) -> list[Step]:
    """From what the tiles show, by way of a good word's meaning, to a letter or a few words."""
    target, left = _Target(position, (good.words or position.words)[0]), len(position.candidates)
    trapped = position.rows_left > 1 and is_trapped(position, traps(position, 1))
    approach, laid = _approach(position, good, trapped), layout(position)
    told = [] if position.blank else [f for f in laid.told if f.code != "layout_may_repeat"]
    letters = [Fact("hint_letters", letters=ones) for ones in [letters_to_test(position)] if ones]
    clues = [] if position.blank else target.clue_steps(good.probes)
    if approach.code in ("approach_probe", "approach_test_letters"):
        middle = [Step(each, Fact("next_letters")) for each in letters] + clues[1:]
    elif left <= _FEW or position.rows_left == 1 or gaps(position.clues) < 2:
        told += target.makeup()
        middle = clues or target.shape_step()
    else:
        told += letters
        middle = (target.shape_step() or clues[:1]) + clues[1:]
    start = Fact("hint_start", left=_left(position), trapped=trapped, approach=approach, told=told)
    last = [_words_step(position, good)] if left > ENDGAME and good.words else target.letter_step()
    return [Step(start, layout=laid), *middle, *last]


def meanings(position: Position) -> list[Step]:
    """A broad clue to the likeliest word, and then a close one."""
    left, words = _left(position), likeliest(position)
    if len(position.candidates) > _FEW:
        return [Step(Fact("hint_too_many", left=left, most=_FEW))]
    steps = words and _Target(position, words[0]).clue_steps()
    return steps or [Step(Fact("hint_no_clue"))]


@cache
def definitions() -> dict[str, list[str]]:
    """A broad and a close clue for each likely English answer."""
    lines = files(wordlists).joinpath("clues.txt").read_text(encoding="utf-8").splitlines()
    return {word: clues for word, *clues in (line.split("|") for line in lines)}


def _left(position: Position) -> Fact:
    return Fact("words_left", left=len(position.candidates), widened=position.widened)


def _approach(position: Position, good: GoodWords, trapped: bool) -> Fact:
    if position.blank:
        return Fact("approach_open")
    if good.probes:
        return Fact("approach_probe")
    if position.rows_left == 1:
        return Fact("approach_last_row")
    if trapped and gaps(position.clues) < 2:
        return Fact("approach_one_by_one")
    return Fact("approach_test_letters") if trapped else Fact("approach_fit")


class _Target:
    """The word that hints lead to, and what they have said so far of its spelling."""

    def __init__(self, position: Position, word: str) -> None:
        self.position, self.word, self.said = position, word, list[_Claim]()
        self.spellings = some_spellings(position.clues, position.pool.alphabet, word)

    def makeup(self) -> Iterator[Fact]:
        """The repeats and the vowels among the letters still to find."""
        clues = self.position.clues

        def repeats(spelling: str) -> Fact:
            letters = missing(clues, spelling)
            if not clues.least.keys().isdisjoint(letters):
                return Fact("makeup_reuses")
            return Fact("makeup_double") if len(set(letters)) < len(letters) else Fact("makeup_new")

        def vowels(spelling: str) -> Fact:
            return Fact("makeup_vowels", vowels=len(vowels_in(missing(clues, spelling))))

        if told := [
            trait(self.word) for trait in (repeats, vowels) if self._say(trait, _SPELLINGS)
        ]:
            subject = self._subject(lambda other: all(claim(other) for claim in self.said))
            yield Fact("hint_makeup", subject=subject, traits=told)
        if not any(is_everyday(self.position.pool, each) for each in self.position.words):
            yield Fact("hint_rare", left=len(self.position.candidates))

    def shape_step(self) -> list[Step]:
        """Where the yellows go."""

        def has(spelling: str, shape: str) -> bool:
            return all(a in (UNKNOWN, b) for a, b in zip(shape, spelling, strict=True))

        found = shapes(self.position.clues)
        shape = next(shape for shape in found if has(self.word, shape))
        if len(found) == 1 or not self._say(lambda spelling: has(spelling, shape), _SPELLINGS):
            return []
        told = Fact("hint_shape", subject=self._subject(self.said[-1]), shape=shape)
        return [Step(told, Fact("next_shape"))]

    def letter_step(self) -> list[Step]:
        """The first tile that is still in doubt."""
        for slot, letter in enumerate(self.word):
            if self.position.clues.greens[slot] != letter and self._say(itemgetter(slot), 1):
                subject, spells = self._subject(self.said[-1]), len(self.spellings) == 1
                told = Fact("hint_letter", subject=subject, letter=letter, place=slot + 1)
                return [Step(told, Fact("next_letter", place=slot + 1, spells=spells), spells)]
        return []

    def clue_steps(self, probe: bool = False) -> list[Step]:
        if self.position.pool.own or self.word not in definitions():
            return []
        broad, close = definitions()[self.word]
        of = Fact("subject_probe") if probe else self._subject(lambda other: other == self.word)
        return [
            Step(Fact("hint_broad", subject=of, clue=broad), Fact("next_broad", subject=of)),
            Step(Fact("hint_close", subject=of, clue=close), Fact("next_close", subject=of)),
        ]

    def _say(self, trait: Callable[[str], object], least: int) -> bool:
        """Note the word's `trait` as said, if that rules out a spelling and leaves `least`."""
        own = trait(self.word)
        left = {spelling for spelling in self.spellings if trait(spelling) == own}
        if said := least <= len(left) < len(self.spellings):
            self.spellings = left
            self.said.append(lambda spelling: trait(spelling) == own)
        return said

    def _subject(self, claim: _Claim) -> Fact:
        """A claim is made of the answer only if it holds for every word that fits."""
        position = self.position
        if all(map(claim, position.pool.words(position.fits))):
            return Fact("subject_answer")
        if not all(map(claim, position.words)):
            return Fact("subject_one_of", left=_left(position))
        return Fact("subject_likely", left=len(position.candidates))


def _words_step(position: Position, good: GoodWords) -> Step:
    words = tuple(unranked(position, good.words))
    if good.probes:
        return Step(Fact("hint_probes", words=words), Fact("next_probes"), words=words)
    told = Fact("hint_words", words=words, valued=good.valued)
    return Step(told, Fact("next_words"), spoils=not position.blank, words=words)
