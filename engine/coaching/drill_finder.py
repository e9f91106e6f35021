"""Where drills come from: games played out as people play them, and the player's own mistakes.

Some causes take seconds to turn up, so scripts/make/drills.py keeps a few of each in STOCK, a
line for each: `MODE CAUSE: ID ID ...`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..clues import UNKNOWN
from ..errors import UnreadableError
from ..lexicon import Lexicon, Pool
from ..people.everyday import everyday
from ..position import Position
from ..rules import PATTERNS, WON, Mode, Row
from ..solving import book
from ..solving.advisor import Advisor
from ..values import Budget
from .contrast import Contrast, Move
from .drills import CLEAR, Drill, most_tempting, passes, rough_costs, temptation, weigh
from .explanations import NOTICEABLE
from .mistakes import Cause, diagnose
from .progress import oldest_first
from .recall import Recall
from .records import SavedGame

STOCK = Path(__file__).with_name("drills.txt")

_SOON = 0.3  # seconds for drawing a new drill, where there is a stock to fall back on
_MOST_WORDS = 40  # left in a drawn position; with more, few words are clearly wrong
_MOST_OWN_WORDS = 150  # left in one of the player's own, so that judging it stays quick
_KNOWN = 0.75  # of the chance that must lie on everyday words, for a position to be fair
_TEMPTING, _TEMPTING_OPENERS = 40, 300  # words, among which a lure is looked for
_PLAUSIBLE = 0.01  # of the odds of the most tempting wrong word, that a lure must have
_LURES = 8  # tried in each position
_BRANCHES = 12  # next rows tried in each position, which cost far less than a new game


def _has_decoy(position: Position) -> bool:
    pool, fits = position.pool, position.fits
    return bool((everyday(pool)[fits] & (pool.weights[fits] == 0)).any())


def _has_green(position: Position) -> bool:
    return bool(position.clues.greens.strip(UNKNOWN))


class _Where(NamedTuple):
    """Where a cause mostly shows. To look only there saves time."""

    words_left: range = range(3, _MOST_WORDS + 1)
    test: Callable[[Position], bool] = lambda _: True
    lure_obeys: Mode = "normal"  # so that it is a near miss, or could even win
    normal_only: bool = False  # it takes a word that lets a clue go

    def holds(self, position: Position) -> bool:
        known = everyday(position.pool)[position.candidates]
        fair = position.weights[known].sum() >= _KNOWN * position.weight
        return len(known) in self.words_left and fair and self.test(position)


_WHERE: dict[Cause | None, _Where] = {
    "missing_last_word": _Where(range(1, 2), lure_obeys="hard"),
    "reusing_grays": _Where(lure_obeys="hard"),
    "unmoved_yellows": _Where(lure_obeys="hard"),
    "unlikely_answer": _Where(range(1, 5), _has_decoy, lure_obeys="strict"),
    "needless_probe": _Where(range(2, 6), normal_only=True),
    "guessing_through_traps": _Where(range(4, 16), lure_obeys="strict"),
    "guessing_too_soon": _Where(range(6, 25), lure_obeys="strict", normal_only=True),
    "retesting_known": _Where(range(7, _MOST_WORDS + 1), _has_green, normal_only=True),
    "repeated_letter": _Where(range(5, _MOST_WORDS + 1), lure_obeys="strict"),
    "rare_letters": _Where(range(13, _MOST_WORDS + 1), lure_obeys="strict"),
}


def own_drills(saved: SavedGame) -> list[Drill]:
    """The drill that each row would make."""
    return [Drill(saved.rows[:i], saved.mode, row.word) for i, row in enumerate(saved.rows)]


def own_mistakes(
    games: Sequence[SavedGame], recalls: Iterable[Recall]
) -> Iterator[tuple[SavedGame, Drill]]:
    """Untried rows that lost enough for a drill: the latest game first, and its dearest row."""
    tried = {recall.drill for recall in recalls}
    for saved in reversed(oldest_first(games)):
        rows = zip(saved.ratings, own_drills(saved), strict=False)
        for rating, drill in sorted(rows, key=lambda row: -row[0].guesses_lost):
            if rating.guesses_lost >= CLEAR and drill.id not in tried:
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


def is_worth_setting(
    drill: Drill, cause: Cause | None, lexicon: Lexicon, advisor: Advisor, budget: Budget
) -> bool:
    """Whether it has a clear lesson, on `cause` if one is given."""
    if budget.spent or not drill.is_playable(lexicon):
        return False
    position = drill.position(lexicon)
    small = position.blank or len(position.candidates) <= _MOST_OWN_WORDS
    return small and _is_clear(position, drill.lure, cause, advisor, budget)


def _is_clear(
    position: Position, word: str, cause: Cause | None, advisor: Advisor, budget: Budget
) -> bool:
    """Whether it fails for a reason that can be learnt, where an everyday word is all but best.

    That word must pass, which one that risks the game does not.
    """
    lure = weigh(position, word, advisor, budget)
    if not (lure.finished and lure.everyday) or (lure.everyday_lost or 0) > NOTICEABLE:
        return False
    fails = lure.gain >= CLEAR and not passes(lure.rated)
    if not (fails and lure.teaches and cause in (None, lure.cause)):
        return False
    return passes(weigh(position, lure.everyday.word, advisor, budget).rated)


def find(
    lexicon: Lexicon,
    mode: Mode,
    cause: Cause | None,
    advisor: Advisor,
    budget: Budget,
    random: np.random.Generator,
) -> Drill | None:
    """A drill drawn now or, where that takes too long, one from the stock."""
    if not (stock := stocked(lexicon, mode, cause) if cause else []):
        return draw(lexicon.pool(), mode, cause, advisor, budget, random)
    soon = budget.within(_SOON).optional
    shuffled = (stock[int(i)] for i in _pick(np.ones(len(stock)), random, len(stock)))
    return draw(lexicon.pool(), mode, cause, advisor, soon, random) or next(
        (each for each in shuffled if is_worth_setting(each, cause, lexicon, advisor, budget)), None
    )


def draw(
    pool: Pool,
    mode: Mode,
    cause: Cause | None,
    advisor: Advisor,
    budget: Budget,
    random: np.random.Generator,
) -> Drill | None:
    """A drill on `cause`, or on any. None if there was none in the games that time allowed."""
    start, where = Position.start(pool, mode), _WHERE.get(cause, _Where())
    if where.normal_only and mode != "normal":
        return None
    if cause == "weak_opener" and not book.look_up(start, "fewest"):
        return None
    opening = temptation(start)
    while not budget.spent:
        met = _play(start, opening, where, random)
        for position, odds in [(start, opening)] if cause == "weak_opener" else met:
            for lure in _lures(position, odds, cause, random):
                if _is_clear(position, lure, cause, advisor, budget):
                    return Drill(position.rows, mode, lure)
            if budget.spent:
                break
    return None


def _play(
    position: Position, odds: Floats, where: _Where, random: np.random.Generator
) -> Iterator[tuple[Position, Floats]]:
    """Positions that people reach from here, each with the odds of its next word.

    Colours come by their chances, from among those that leave enough words.
    """
    pool, reached = position.pool, list[Position]()
    if position.rows_left <= 2 or not odds.any():  # on the last row there is little to choose
        return
    answers = position.weights * everyday(pool)[position.candidates]
    for word in pool.words(_pick(odds, random, 1 if position.blank else _BRANCHES)):
        codes = pool.score(word, position.candidates)
        enough = (np.bincount(codes)[codes] >= where.words_left.start) & (codes != WON)
        if (chances := answers * enough).any():
            reached.append(position.after(Row(word, PATTERNS[codes[_pick(chances, random)[0]]])))
    yield from ((after, temptation(after)) for after in reached if where.holds(after))
    for after in reached[:1]:
        yield from _play(after, temptation(after), where, random)


def _lures(
    position: Position, odds: Floats, cause: Cause | None, random: np.random.Generator
) -> Iterator[str]:
    """Words that people would play, and that at a glance lose by `cause`."""
    pool, fits = position.pool, np.zeros(len(odds), bool)
    fits[position.fits] = True
    if position.blank:
        words = others = most_tempting(odds, _TEMPTING_OPENERS)
        odds = np.ones(len(odds))  # or the lure would always be ADIEU
    else:
        obeying = position.in_mode(_WHERE.get(cause, _Where()).lure_obeys).allowed
        words, others = obeying[most_tempting(odds[obeying], _TEMPTING)], np.flatnonzero(odds)
    if not len(words):
        return
    costs, all_costs = rough_costs(position, words), rough_costs(position, others)
    best = int(np.lexsort((~fits[others], all_costs))[0])
    least, direct = all_costs[best], all_costs[fits[others]].min(initial=np.inf)
    wrong = odds[words] * (costs - least >= CLEAR)
    if not wrong.any():
        return
    better = Move(position, pool.guesses[int(others[best])])
    for i in _pick(wrong * (wrong >= _PLAUSIBLE * wrong.max()), random, _LURES):
        lure, probe_needed = (
            Move(position, pool.guesses[int(words[i])]),
            2 * direct > costs[i] + least,
        )
        if cause in (None, diagnose(Contrast(lure, better), costs[i] - least, probe_needed)):
            yield lure.word


def _pick(odds: Floats | Ints, random: np.random.Generator, count: int = 1) -> Ints:
    """Different indices, drawn by their odds."""
    count = min(count, int(np.count_nonzero(odds)))
    return random.choice(len(odds), count, replace=False, p=odds / odds.sum())
