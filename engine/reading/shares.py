"""What the chat reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Share:
    """One player's game on one day."""

    player: str
    puzzle: int
    patterns: tuple[str, ...]  # none for a score with no grid
    score: int | None = None  # 7 for a lost game; None when unknown, as for a first row alone
    hard: bool = False
    words: tuple[str, ...] = ()  # one for each pattern, where the share carries them all


@dataclass(frozen=True)
class Chat:
    shares: tuple[Share, ...]
    skipped: Mapping[str, int]  # how many were left out, by reason
