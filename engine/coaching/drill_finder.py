"""Where drills come from: games played out as people play them, and the player's own mistakes.

Some causes take seconds to turn up, so scripts/make/drills.py keeps some of each in STOCK, a
line for each: `MODE CAUSE: ID ID ...`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import cast

import numpy as np

from ..arrays import Floats, Ints
from ..clues import UNKNOWN
from ..errors import OutOfTimeError, UnreadableError
from ..families import Family, families
from ..lexicon import Lexicon, Pool
from ..people.everyday import zipf
from ..position import Position
from ..rules import ROWS, Mode, Row, score
from ..solving.advisor import Advisor
from ..values import Budget
from .contrast import Move
from .diagnoses import can_be_seen, frees, keeping, likeliest
from .drills import CLEAR, Drill, Exercise, temptation
from .mistakes import CAUSES, RULES, Cause, known_left, ordinary
from .recall import Recall
from .records import SavedGame

STOCK = Path(__file__).with_name("drills.txt")

_SOON = 0.3  # seconds for drawing a new drill, where there is a stock to fall back on
_MOST_WORDS = 9  # left in a drill that lists them
_MOST_SOLUTIONS = 12  # of a drill that asks for a word of one's own
_CHOICES = 4  # of which just one must pass
_KNOWN = 0.85  # of the chance that must lie on everyday words, for a position to be fair
_WELL_KNOWN = 3.0  # the Zipf frequency of a word that anyone can be asked to find
_TEMPTING = 30  # words, among which a lure is looked for
_FAVOUR = 20  # times as often as others, the words of large families are drawn
_LURES = 2  # tried in each position


def own_drills(saved: SavedGame) -> list[Drill]:
    """Every drill that its rows could make."""
    rows, causes = saved.rows, (None, *CAUSES)
    return [Drill(rows[:i], saved.mode, row.word, c) for i, row in enumerate(rows) for c in causes]


def own_mistakes(
    games: Sequence[SavedGame], recalls: Iterable[Recall], lexicon: Lexicon
) -> Iterator[tuple[SavedGame, Drill]]:
    """The drills on their mistakes that have not been tried, the costliest first."""
    tried = {recall.drill for recall in recalls}
    made = [(saved, mistake) for saved in reversed(games) for mistake in saved.mistakes or ()]
    for saved, mistake in sorted(made, key=lambda pair: -pair[1].guesses_lost):
        *rows, last = saved.rows[: mistake.row]
        cause = cast(Cause, mistake.cause)  # an earlier release's may have no rule now
        drill = Drill(tuple(rows), saved.mode, last.word, cause)
        if cause not in RULES or drill.id in tried or not drill.is_playable(lexicon):
            continue
        tried.add(drill.id)
        if RULES[cause].broken_by(Move(drill.position(lexicon), last.word)):
            yield saved, drill


def due(recalls: Iterable[Recall], lexicon: Lexicon, now: float) -> Iterator[Drill]:
    """The missed drills whose time has come, the longest waiting first."""
    waiting = sorted(recalls, key=lambda recall: recall.seen)
    return _playable((recall.drill for recall in waiting if recall.is_due(now)), lexicon)


def stocked(lexicon: Lexicon, mode: Mode, cause: Cause) -> list[Drill]:
    text = "" if lexicon.own else STOCK.read_text(encoding="utf-8")
    lines = dict(line.split(":") for line in text.splitlines())
    return list(_playable(lines.get(f"{mode} {cause}", "").split(), lexicon))


def _playable(ids: Iterable[str], lexicon: Lexicon) -> Iterator[Drill]:
    for stored in ids:
        with suppress(UnreadableError):  # the word lists have changed since
            yield Drill.read(stored, lexicon)


def find(
    lexicon: Lexicon,
    mode: Mode,
    cause: Cause | None,
    advisor: Advisor,
    budget: Budget,
    random: np.random.Generator,
) -> Drill | None:
    """A drill drawn now or, where that takes too long, one from the stock.

    With no `cause`, those that cost people most come most often.
    """
    causes: list[Cause] = [each for each in CAUSES if mode in RULES[each].modes]
    causes.remove("weak_opener")  # its board is empty, so it is set only when asked for
    odds = np.sqrt([RULES[each].worth for each in causes])
    causes = [cause] if cause else [causes[int(i)] for i in _pick(odds, random, len(causes))]
    for each in causes:
        stock = stocked(lexicon, mode, each)
        time = budget.within(_SOON) if stock else budget.share(1 if cause else 0.3)
        if found := draw(lexicon.pool(), mode, each, advisor, time.optional, random):
            return found
        if stock:
            return stock[random.integers(len(stock))]
    return None


def draw(
    pool: Pool,
    mode: Mode,
    cause: Cause,
    advisor: Advisor,
    budget: Budget,
    random: np.random.Generator,
) -> Drill | None:
    """A fair drill on `cause`. None if there was none in the games that time allowed."""
    start = Position.start(pool, mode)
    opening, answers = temptation(start), _answers(start, RULES[cause].drill == "words_left")
    with suppress(OutOfTimeError):
        while mode in RULES[cause].modes and not budget.spent:
            answer = pool.guesses[int(_pick(answers, random)[0])]
            for position, odds in _play(start, opening, answer, random):
                for word in _lures(position, odds, cause, random):
                    drill = Drill(position.rows, mode, word, cause)
                    if is_clear(Exercise(drill, position, advisor, budget)):
                        return drill
    return None


def _answers(start: Position, look_alikes: bool) -> Ints:
    """The odds of each word as a game's answer. Traps are rare, so they may be favoured."""
    pool = start.pool
    odds = pool.weights * ordinary(pool)
    for family in _large_families(pool) if look_alikes else ():
        odds[[pool.index[word] for word in family.words]] *= _FAVOUR
    return odds if odds.any() else pool.weights


@lru_cache(maxsize=1)
def _large_families(pool: Pool) -> list[Family]:
    return [family for family in families(Position.start(pool), 1) if len(family.words) >= ROWS]


def _play(
    position: Position, odds: Floats, answer: str, random: np.random.Generator
) -> Iterator[tuple[Position, Floats]]:
    """The positions of a game as a person plays it, each with the odds of its next word."""
    while position.rows_left > 1 and not position.won and odds.any():
        yield position, odds
        word = position.pool.guesses[int(_pick(odds, random)[0])]
        position = position.after(Row(word, score(word, answer)))
        odds = odds if position.won else temptation(position)


def _is_fair(position: Position, cause: Cause) -> bool:
    """Whether a drill here can be solved with no word list, and is not solved at a glance."""
    kind, pool = RULES[cause].drill, position.pool
    if position.blank:
        return True
    if pool.weights[known_left(position)].sum() < _KNOWN * position.weight:
        return False
    if kind == "words_left":
        tight = len(position.candidates) > position.rows_left or not RULES[cause].for_safety
        return tight and 3 < len(position.candidates) <= _MOST_WORDS
    if kind == "own_word" and (zipf(pool)[known_left(position)] < _WELL_KNOWN).all():
        return False
    clues = position.clues
    if kind == "choices" and (len(position.rows) < 2 or not any(map(clues.unplaced, clues.least))):
        return False  # the clues are too few to overlook
    return clues.greens.count(UNKNOWN) > 2


def _lures(
    position: Position, odds: Floats, cause: Cause, random: np.random.Generator
) -> list[str]:
    """The most tempting words that break the rule. An opener is drawn, or all would be ADIEU."""
    if not _is_fair(position, cause):
        return []
    words = _pick(odds, random) if position.blank else likeliest(odds, np.flatnonzero(odds))
    moves = (Move(position, word) for word in position.pool.words(words[:_TEMPTING]))
    broken = islice(filter(RULES[cause].broken_by, moves), _LURES)
    return [move.word for move in broken if len(keeping(move, cause))]


def is_clear(exercise: Exercise) -> bool:
    """Whether the lure is clearly wrong, and the solution sound but not found at a glance."""
    lesson, least = exercise.lesson, CLEAR / 2 if exercise.position.blank else CLEAR
    rated, lure = lesson.rated, exercise.position.pool.index[exercise.drill.lure]
    if lure in lesson.keepers or lesson.saves < least or exercise.behind(rated.row.word) < least:
        return False
    if RULES[lesson.cause].drill == "own_word":
        if lesson.cause == "missing_last_word":
            return len(known_left(exercise.position)) == 1
        shared = score(rated.row.word, exercise.solution).count("G")  # or the question spells it
        return not rated.ignored and shared < 3 and len(lesson.keepers) <= _MOST_SOLUTIONS
    if not can_be_seen(lesson, exercise.advisor, exercise.budget):
        return False
    if RULES[lesson.cause].for_safety and not rated.risked:
        return False
    if exercise.by_value and exercise.behind(rated.best.value.word) < -CLEAR / 2:
        return False
    if "trap" in lesson.fault.fields and not frees(
        exercise.position, exercise.solution, lesson.fault
    ):
        return False
    wrong = [word for word in exercise.choices(_CHOICES) if exercise.outcome(word) != "passed"]
    listed = {word in exercise.words for word in wrong}
    if lesson.cause != "needless_probe" and (exercise.solution in exercise.words) not in listed:
        return False  # it would be the odd one out
    return len(wrong) == _CHOICES - 1 and all(map(exercise.is_plainly_wrong, wrong))


def _pick(odds: Floats | Ints, random: np.random.Generator, count: int = 1) -> Ints:
    """Different indices, drawn by their odds."""
    return random.choice(len(odds), count, replace=False, p=odds / odds.sum())
