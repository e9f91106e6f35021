"""How everyone else does on an answer: an estimate, from a simulated crowd.

Each simulated player opens as people do, and goes on with familiar words that fit. None is let
win. Instead each row notes how the answer stood against its rivals, and a fitted curve turns that
into the chance that a real player wins there. scripts/fit/crowd.py fits the curve.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Bytes, Floats, Ints, Mask
from ..lexicon import Lexicon, Pool
from ..rules import ROWS, Mode
from ..table import score_all
from .choices import PLAY_COEFFICIENTS, appeal, opener_chances
from .familiarity import Features, coin_bits, word_features

# The log odds of winning in a row, for each unit of a feature. Fitted to 777 days' results.
COEFFICIENTS = {
    "row_2": -2.131,
    "row_3": -2.127,
    "row_4": -2.054,
    "row_5": -1.889,
    "row_6": -1.611,
    "standing": 0.427,
    "openness": -0.462,
    "greens": 0.047,
    "first_is_green": 0.129,
    "zipf": 0.076,
    "core_answer": 0.108,
    "usual_spelling": 0.193,
    "usual_pairs": 0.122,
    "usual_places": 0.3,
    "ends_in_aiou": -0.199,
    "holds_p": 0.174,
    "repeated_letters": -0.042,
    "hard": 0.597,
    "hard_later": -0.129,
    "hard_standing": 0.134,
}
FIRST_ROW = {"normal": 0.004, "hard": 0.002}  # the share who win in one without opening with it
_AVERAGE = 4.23  # over all those days, in normal mode

_PLAYERS = 320
_VOCABULARY = 3500  # the words that come to mind most readily
_BLANK = 0.1  # the pull of seeing no word at all, as a share of the answer's
_STRIDES = np.sqrt([2, 3, 5, 7, 11])  # steps of these spread a row's picks more evenly than dice
_TRAITS = (
    "zipf", "core_answer", "usual_spelling", "usual_pairs", "usual_places", "ends_in_aiou",
    "holds_p", "repeated_letters",
)  # fmt: skip


@dataclass(frozen=True)
class Crowd:
    distribution: tuple[float, ...]  # the shares that win in each row, then the share that loses

    @property
    def average(self) -> float:
        """A lost game counts as one more than the rows."""
        return sum(score * share for score, share in enumerate(self.distribution, 1))

    def percentile(self, score: int) -> int:
        """The percent of people who did worse than `score`, with half of those who tied."""
        score = min(score, ROWS + 1)
        beaten = sum(self.distribution[score:]) + self.distribution[score - 1] / 2
        return min(max(round(100 * beaten), 1), 99)


def crowd(pool: Pool, answer: str, mode: Mode = "normal") -> Crowd | None:
    """The same whatever the pool. None for the user's own lists, and for a word not accepted."""
    if pool.own or answer not in _people().pool:
        return None
    return _crowd(answer, "normal" if mode == "normal" else "hard")


def extra_guesses(pool: Pool, answer: str) -> float | None:
    """How many more the crowd takes than on an average day."""
    found = crowd(pool, answer)
    return found.average - _AVERAGE if found else None


@lru_cache(maxsize=4096)
def _crowd(answer: str, mode: Mode) -> Crowd:
    features = in_mode(simulate(answer), mode)
    chances = 1 / (1 + np.exp(-sum(COEFFICIENTS[name] * features[name] for name in features)))
    return Crowd(tuple(distribution(first_row(answer, mode), chances).tolist()))


def first_row(answer: str, mode: Mode) -> float:
    people = _people()
    return FIRST_ROW[mode] + people.openers.item(people.pool.index[answer])


def in_mode(features: Features, mode: Mode) -> Features:
    """People who choose hard mode are keener, and then run out of ways to test letters."""
    hard = np.full((ROWS - 1, 1), float(mode != "normal"))
    return features | {
        "hard": hard,
        "hard_later": hard * np.arange(ROWS - 1, dtype=np.float64)[:, None],
        "hard_standing": hard * features["standing"],
    }


def distribution(first: float, chances: Floats) -> Floats:
    """From the chance of winning in each later row, for each player who is still going."""
    going = (1 - first) * np.append(1, np.cumprod(1 - chances, axis=0).mean(1))
    return -np.diff(going, prepend=1, append=0)


class _People(NamedTuple):
    pool: Pool
    appeal: Floats
    openers: Floats
    vocabulary: Ints
    letters: Ints  # the pool's, with a code past the alphabet for a letter's later copies
    starts: Ints  # each player's opener
    start_patterns: Bytes  # players by vocabulary


@cache
def _people() -> _People:
    pool = Lexicon().pool()
    appeals, openers = appeal(pool), opener_chances(pool)
    vocabulary = np.sort(np.argsort(-appeals, kind="stable")[:_VOCABULARY])
    ranked = np.argsort(-openers, kind="stable")
    starts = ranked[np.searchsorted(openers[ranked].cumsum(), _spread(1 / _PLAYERS))]
    repeats = [(slot == pool.letters[:i]).any(0) for i, slot in enumerate(pool.letters)]
    letters = np.where(repeats, len(pool.alphabet), pool.letters).astype(np.int64)
    patterns = _patterns(pool, starts, vocabulary)
    return _People(pool, appeals, openers, vocabulary, letters, starts, patterns)


@lru_cache(maxsize=2)  # a review may ask for both modes
def simulate(answer: str) -> Features:
    """What each player faces in each row after the first: arrays of rows by players."""
    people = _people()
    pool, target, guesses = people.pool, people.pool.index[answer], people.starts
    seen = _patterns(pool, guesses, np.array([target]))
    player, place = np.divmod(np.flatnonzero(people.start_patterns == seen), _VOCABULARY)
    rival = people.vocabulary[place]  # with `player`, the other words that still fit for each
    player, rival = player[rival != target], rival[rival != target]
    tried = np.zeros((len(pool.alphabet), _PLAYERS), bool)
    green = np.zeros(pool.letters[:, guesses].shape, bool)
    rows: list[Features] = []
    for row in range(ROWS - 1):
        tried |= pool.counts[:, guesses] > 0
        green |= pool.letters[:, guesses] == pool.letters[:, [target]]
        pull = _pull(player, rival, target, tried)
        rows.append(
            {
                "standing": -np.log(np.bincount(player, pull, _PLAYERS) + _BLANK),
                "openness": np.log1p(np.bincount(player, minlength=_PLAYERS)),
                "greens": green.sum(0) * 1.0,
                "first_is_green": green[0] * 1.0,
            }
        )
        guesses = _pick(guesses, player, rival, pull, _spread(_STRIDES[row]))
        words, place = np.unique(np.append(rival, target), return_inverse=True)
        patterns = _patterns(pool, guesses, words)
        fits = patterns[player, place[:-1]] == patterns[player, place[-1]]
        player, rival = player[fits], rival[fits]
    traits = word_features(pool)
    return {
        **{f"row_{row + 2}": np.eye(ROWS - 1)[:, [row]] for row in range(ROWS - 1)},
        **{name: np.array([row[name] for row in rows]) for name in rows[0]},
        **{name: traits[name][[target], None] for name in _TRAITS},
    }


def _pull(player: Ints, rival: Ints, target: int, tried: Mask) -> Floats:
    """How much likelier each rival is to be played than the answer."""
    people = _people()
    own, fitting = people.pool.counts[:, target] > 0, np.bincount(player, minlength=_PLAYERS) + 1
    cells = people.letters.take(rival, axis=1) * _PLAYERS + player  # of a table, letters by players
    holding = np.bincount(cells.ravel(), minlength=tried.size + _PLAYERS)[: tried.size]
    worth = coin_bits((holding.reshape(tried.shape) + own[:, None]) / fitting) + ~tried
    worth *= np.log(fitting)
    testing = np.append(worth, np.zeros(_PLAYERS))[cells].sum(0) - (own @ worth)[player]
    keenness = np.exp(PLAY_COEFFICIENTS["testing_when_many_fit"] * testing)
    return keenness * people.appeal[rival] / people.appeal[target]


def _pick(last: Ints, player: Ints, rival: Ints, pull: Floats, draws: Floats) -> Ints:
    """A rival for each player, by its pull. One who has none left learns nothing more."""
    shares = pull / np.bincount(player, pull)[player]
    choosing, guesses = np.unique(player), last.copy()
    picked = np.searchsorted(shares.cumsum(), np.arange(len(choosing)) + draws[choosing])
    guesses[choosing] = rival[picked]
    return guesses


def _spread(stride: float) -> Floats:
    """A number between 0 and 1 for each player, the same on every run."""
    return (np.arange(_PLAYERS, dtype=np.float64) + 0.5) * stride % 1


def _patterns(pool: Pool, guesses: Ints, answers: Ints) -> Bytes:
    """Guesses by answers. Many players make the same guess, which is scored once."""
    distinct, which = np.unique(guesses, return_inverse=True)
    return score_all(pool.letters[:, distinct], pool.letters[:, answers]).T[which]
