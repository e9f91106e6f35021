"""What if these words were played? A *move* is one word, or several played whatever they get."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..facts import Fact
from ..history import History, uses
from ..lexicon import Lexicon
from ..position import Position
from ..puzzles import date_of
from ..solving import book
from ..solving.advisor import Advisor, Outlook
from ..values import Budget, Goal, Value
from .contrast import better
from .review import Grade, at_least
from .spoilers import Spoilers

MoveWords = Sequence[str]

_PLAIN_SHARE = 0.7  # of the time; the figures shown come from it, and only a grade from the rest


@dataclass(frozen=True)
class WhatIf:
    move: MoveWords
    legal: bool
    outlook: Outlook
    grade: Grade
    popular_rank: int | None  # where an opener would stand among the most played, by value
    opener_rank: int | None  # and among all accepted words
    wins_now: float | None  # None where it would tell of the answer
    # Where the past answers count, `grade` is the kinder of these, and `wins_now` is with them.
    plain_grade: Grade | None = None
    informed_grade: Grade | None = None  # None too if time ran out


@dataclass(frozen=True)
class Considered:
    """What may be said of some moves. The first two follow from the lists and the tiles alone."""

    refused: dict[str, Fact]  # the words that the game would not take, and why
    ruled_out: dict[str, list[Fact]]  # the others that cannot win, and the clues that they ignore
    withheld: Fact | None = None  # why none is rated
    rated: Sequence[WhatIf] = ()
    better: Fact | None = None  # of several, which is best and why
    past_answers: Sequence[Fact] = ()  # which words were one, and a note if they were used

    @property
    def notes(self) -> list[Fact]:
        return [*filter(None, [self.withheld]), *self.past_answers]


def considered(
    position: Position,
    moves: Sequence[MoveWords],
    spoilers: Spoilers,
    lexicon: Lexicon,
    advisor: Advisor,
    goal: Goal,
    budget: Budget,
) -> Considered:
    """As in a review, a word gets the kinder of its grades with and without the past answers, so
    that nobody is marked down either way. Which word is better is advice, and so uses them.
    """
    told = from_tiles(position, moves, spoilers)
    if not moves:
        return told
    advised = position if position.blank else spoilers.game.for_advice(position, lexicon)
    notes = [] if position.blank else advised.pool.notes
    used = _used(advised, moves, spoilers.game.earlier_answers(lexicon)) if notes else []
    if told.withheld:
        return replace(told, past_answers=used)
    twice = advised.pool is not position.pool
    first = budget.share(_PLAIN_SHARE) if twice else budget
    rated = what_ifs(position, moves, spoilers, advisor, goal, first)
    verdict = _better(position, rated, goal, spoilers)
    if twice:
        informed = what_ifs(advised, moves, spoilers, advisor, goal, budget)
        rated = [*map(_kinder, rated, informed)]
        verdict = _advised(verdict, _better(advised, informed, goal, spoilers), used)
    return replace(told, rated=rated, better=verdict, past_answers=[*used, *notes])


def _used(position: Position, moves: Sequence[MoveWords], earlier: History) -> list[Fact]:
    """Of the words that fit the tiles, which have been the answer.

    That is public. It comes with no advice, since a past answer may be the only word left.
    """
    fitting = (word for word, *_ in moves if not position.clues.violations(word, "strict"))
    days = {word: days[-1] for word in fitting if (days := uses(earlier, word))}
    return [Fact("word_was_answer", word=word, day=date_of(day)) for word, day in days.items()]


def _kinder(plain: WhatIf, informed: WhatIf) -> WhatIf:
    own, other = plain.grade, informed.grade
    plain = replace(plain, plain_grade=own, wins_now=informed.wins_now)
    if not (own.finished and other.finished):
        return plain
    return replace(
        plain, grade=other if other.shortfall < own.shortfall else own, informed_grade=other
    )


def _better(
    position: Position, rated: Sequence[WhatIf], goal: Goal, spoilers: Spoilers
) -> Fact | None:
    values = {"+".join(each.move): each.outlook.value for each in rated if each.legal}
    return better(position, values, goal, spoilers.allowed)


def _advised(plain: Fact | None, informed: Fact | None, used: Sequence[Fact]) -> Fact | None:
    """The plain verdict where the two agree, since its reason quotes the figures that are shown."""
    if not informed:
        return None
    word, alike = informed["word"], informed.code == "words_are_alike"
    if plain and plain.code == informed.code and (alike or plain["word"] == word):
        return informed if alike else plain
    if alike:
        return Fact("alike_by_past_answers", word=word, other=informed["other"])
    return Fact(
        "better_by_past_answers", word=word, used=any(each["word"] == word for each in used)
    )


def from_tiles(position: Position, moves: Sequence[MoveWords], spoilers: Spoilers) -> Considered:
    """All that can be said of `moves` without rating them."""
    firsts = [move[0] for move in moves]
    unlisted = [word for move in moves for word in move if word not in position.pool]
    refused = {word: why for word in firsts + unlisted if (why := position.objection(word))}
    ignored = {word: position.clues.violations(word, "strict") for word in firsts}
    ruled_out = {word: clues for word, clues in ignored.items() if clues and word not in refused}
    if not (moves and spoilers.would_confirm(position)):
        return Considered(refused, ruled_out)
    why = Fact("no_probe_needed") if all(ignored.values()) else Fact("would_confirm")
    return Considered(refused, ruled_out, why)


def what_ifs(
    position: Position,
    moves: Sequence[MoveWords],
    spoilers: Spoilers,
    advisor: Advisor,
    goal: Goal,
    budget: Budget,
) -> list[WhatIf]:
    """The moves, each graded against best play, so that the others make no difference to it."""
    best, rated = advisor.outlook(position, goal, budget.share(0.5)), list[WhatIf]()
    for move, share in budget.each(moves):
        allowed = legal(position, move)
        outlook = advisor.outlook(position, goal, share, "+".join(move))
        yardstick = at_least(best, outlook, goal) if allowed else best
        grade = Grade(yardstick.value, outlook.value, goal)
        ranked = len(move) == 1 and position.blank and goal == "fewest" and outlook.value.finished
        ranks = _ranks(position, outlook.value) if ranked else (None, None)
        wins = spoilers.wins_now(position, move[0])
        rated.append(WhatIf(move, allowed, outlook, grade, *ranks, wins))
    return rated


def legal(position: Position, move: MoveWords) -> bool:
    if position.mode == "normal" or len(move) == 1:
        return all(map(position.allows, move))
    groups = position.groups(move[0]).values()
    return position.allows(move[0]) and all(g.over or legal(g, move[1:]) for g in groups)


def _ranks(start: Position, opener: Value) -> tuple[int | None, int | None]:
    values = book.popular_values(start)
    popular = 1 + sum(value < opener.expected for value in values) if values else None
    return popular, book.opener_rank(start, opener.word)
