"""Shared games, and how two copies of one are merged."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

Scores = Mapping[int, int]  # by puzzle; a lost game scores one more than the rows

_TELLING_ROWS = 3  # with the same colours, to be one person's


class Skip(StrEnum):
    """Why something that looks like a share is left out. The values are keys in results."""

    REACTION = "reaction"
    QUOTE = "quoted reply"
    REPOST = "repost"
    SECOND_GAME = "second game for the same puzzle"
    OTHER_GAME = "another game"
    ARCHIVE = "Archive game"
    IN_ONE = "Wordle in 1"
    NOT_OUT = "puzzle that is not out yet"
    NO_DATE = "score in a summary with no clear date"
    NO_GRID = "score with no grid"
    NO_PUZZLE = "grid with no puzzle number"
    BAD_GRID = "grid that does not fit its score"
    FORWARDED = "forwarded share"
    MIXED = "share whose sender cannot be told"


@dataclass(frozen=True)
class Share:
    """One player's game on one day."""

    player: str
    puzzle: int
    patterns: tuple[str, ...]  # at least the first row
    score: int | None = None  # 7 for a lost game; None when unknown, as for a first row alone
    hard: bool = False
    words: tuple[str, ...] = ()  # one for each pattern, where the share carries them all


@dataclass(frozen=True)
class Chat:
    shares: tuple[Share, ...]
    skipped: Mapping[str, int]  # how many were left out, by reason
    bare: tuple[Share, ...] = ()  # scores posted with no grid, so with no patterns

    @property
    def mixed(self) -> bool:
        """Whether shares with no name were left out because they are from several people."""
        return Skip.MIXED in self.skipped


def name_key(name: str) -> str:
    """What stays the same when one person types their name again.

    >>> name_key("MIRA.") == name_key("Mira"), name_key("İPEK") == name_key("ipek")
    (True, True)
    """
    shown = "".join(filter(str.isprintable, name))  # without the joiners, which not all apps keep
    folded = unicodedata.normalize("NFKC", shown).upper().replace("İ", "I").casefold()
    return folded.strip(" .*") or name


def is_own_name(name: str) -> bool:
    """Whether it is what apps call the person whose chat it is, or no name at all."""
    return name_key(name) in ("", "me", "you")


def name_among(own: Iterable[Share], shares: Iterable[Share]) -> str:
    """The name that somebody's `own` games were shared under, if the grids leave only one."""
    by_puzzle, rows, others = {game.puzzle: game for game in own}, Counter[str](), set[str]()
    for share in shares:
        if game := by_puzzle.get(share.puzzle):
            rows[share.player] += len(share.patterns)
            others |= set() if merged(game, share) else {share.player}
    names = [name for name in rows.keys() - others if rows[name] >= _TELLING_ROWS]
    return names[0] if len(names) == 1 else ""


def merged(old: Share, new: Share) -> Share | None:
    """The fullest form of one player's game for one puzzle. None if these are different games."""
    pairs = [
        *zip(old.patterns, new.patterns, strict=False),
        *zip(old.words, new.words, strict=False),
    ]
    if any(a != b for a, b in pairs) or len({old.score, new.score} - {None}) > 1:
        return None
    fullest = max(old, new, key=lambda share: (len(share.patterns), len(share.words)))
    return replace(fullest, score=old.score or new.score, hard=old.hard or new.hard)
