"""What stands beside a row with --explain."""

import math

from ...engine.coaching.review import RatedRow, compare, verdict_label
from ...engine.coaching.spoilers import ENDGAME
from ...engine.position import Position
from ...engine.rules import Row
from ...engine.solving.partition import split, splits
from ...wording import counted
from ..tools.common.base import Coach

_SECONDS = 1.0


def explain(coach: Coach, before: Position, row: Row) -> tuple[str, str]:
    """The words left and the guess's rank; then the review's verdict and the best word."""
    after = before.after(row)
    best, played = compare(
        before, row.word, coach.advisor.tactful, "fewest", coach.budget(_SECONDS)
    )
    rated = RatedRow(row, before, after, best, played, math.nan, False)  # its luck is not shown
    left = counted(len(after.candidates), "rare word" if after.widened else "word")
    verdict = str(verdict_label(rated.verdict))
    if rated.verdict != "best":
        about = "" if rated.exact else "about "
        verdict += f" ({about}{rated.guesses_lost:.2f} lost). Best: {best.value.word.upper()}"
    return f"{'Solved' if row.wins else f'{left} left'}.{_rank(before, row.word)}", f"{verdict}."


def _rank(position: Position, word: str) -> str:
    """Among the allowed guesses. Equals share a rank."""
    if len(position.candidates) <= ENDGAME or position.rows_left == 1:  # information is no use
        return ""
    bits = splits(position, position.allowed).bits
    better = (bits > split(position, word)[0].bits[0] + 1e-9).sum()
    return f" Rank {better + 1:,} of {len(bits):,} by information."
