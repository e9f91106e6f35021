"""The words behind a shared grid of colours, once the day's answer is known."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from .. import overtime
from ..arrays import Bytes, Floats, Ints
from ..history import History
from ..lexicon import Pool
from ..position import Position
from ..rules import CODES, Row
from ..table import score_all
from .choices import play_chances
from .shares import Share

_BEAM = 8  # whole games kept while estimating later rows
_CACHED_ANSWERS = 2500  # every puzzle so far, at 15 KB each

# How second rows tell rival openers apart. On real games, a power from 0.5 to 1 and a least
# weight from 0.02 to 0.2 all did about as well.
_RIVALS = 8
_RIVAL_SHARE = 0.03  # of the leader's chance, for a word to be a rival
_RECENT_DAYS = 5
_TRUST = 0.75
_LEAST_WEIGHT = 0.1


class Grids:
    def __init__(self, pool: Pool, answers: History) -> None:
        self.pool, self.answers = pool, answers
        self.patterns = lru_cache(_CACHED_ANSWERS)(self._patterns)

    def _patterns(self, answer: str) -> Bytes:
        """Of every guess against `answer`."""
        return score_all(self.pool.letters, self.pool.encode([answer]))[0]

    def impossible(self, shares: Iterable[Share]) -> set[int]:
        """The puzzles on which most first rows are ones that no accepted word could give."""
        votes: Counter[int] = Counter()
        for (puzzle, row), count in Counter((s.puzzle, s.patterns[0]) for s in shares).items():
            if answer := self.answers.get(puzzle):
                overtime.check()
                votes[puzzle] += -count if CODES[row] in self.patterns(answer) else count
        return set(+votes)

    def matches(self, share: Share, row: int) -> Ints:
        """The accepted words that a row, counted from 0, could have been."""
        patterns = self.patterns(self.answers[share.puzzle])
        words = np.flatnonzero(patterns == CODES[share.patterns[row]])
        shared = self.pool.index.get(share.words[row], -1) if share.words else -1
        return np.array([shared]) if shared >= 0 and shared in words else words

    def sharpened(self, chances: Floats, shares: Sequence[Share]) -> Floats:
        """`chances` of openers, moved among the leaders by what came next on the latest days.

        STARE and TRACE may get the same colours, but they reveal different letters, and so
        lead people to second words with different colours.
        """
        leaders = np.argsort(-chances, kind="stable")[:_RIVALS]
        rivals = leaders[chances[leaders] > _RIVAL_SHARE * chances.max()]
        if len(rivals) < 2:
            return chances
        odds = chances[rivals]
        for share in [share for share in shares if len(share.patterns) > 1][-_RECENT_DAYS:]:
            fit = np.isin(rivals, self.matches(share, 0))
            if fit.sum() > 1:
                follows = np.array([self._follows(share, word) for word in rivals[fit].tolist()])
                if follows.any():
                    weights = (follows / follows.mean() + _LEAST_WEIGHT) / (1 + _LEAST_WEIGHT)
                    odds[fit] *= weights**_TRUST
        moved = chances.copy()
        moved[rivals] = odds * chances[rivals].sum() / odds.sum()
        return moved

    def _follows(self, share: Share, opener: int) -> float:
        """The chance of the share's second row after `opener`."""
        position = self._start(share).after(Row(self.pool.guesses[opener], share.patterns[0]))
        return float(play_chances(position)[self.matches(share, 1)].sum())

    def _start(self, share: Share) -> Position:
        return Position.start(self.pool, "hard" if share.hard else "normal")

    def likeliest_words(self, share: Share, openers: Floats) -> list[list[str]]:
        """Estimates for each row, likeliest first; none from the first that no word explains."""
        games = [(1.0, self._start(share))]
        for row, pattern in enumerate(share.patterns):
            words, longer = self.matches(share, row), list[tuple[float, Position, int]]()
            for weight, position in games:
                odds = weight * (play_chances(position) if row else openers)[words]
                best = np.argsort(-odds, kind="stable")[:_BEAM]
                longer += [(odds.item(i), position, words.item(i)) for i in best if odds[i] > 0]
            if not longer:
                break
            games = [
                (weight, position.after(Row(self.pool.guesses[word], pattern)))
                for weight, position, word in sorted(longer, key=lambda game: -game[0])[:_BEAM]
            ]
        votes = [defaultdict[str, float](float) for _ in share.patterns]
        for weight, position in games:
            for tally, played in zip(votes, position.rows, strict=False):
                tally[played.word] += weight
        return [sorted(tally, key=tally.__getitem__, reverse=True) for tally in votes]
