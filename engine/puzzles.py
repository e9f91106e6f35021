"""Puzzle numbers and their dates."""

from datetime import UTC, date, datetime, timedelta

FIRST_DAY = date(2021, 6, 19)  # of puzzle 0
_LAST_ZONE = timedelta(hours=-12)  # a day ends last in UTC-12


def date_of(puzzle: int) -> date:
    return FIRST_DAY + timedelta(days=puzzle)


def puzzle_on(day: date) -> int:
    return (day - FIRST_DAY).days


def last_ended(now: datetime | None = None) -> int:
    """The latest puzzle that nobody on Earth is still playing."""
    return puzzle_on(((now or datetime.now(UTC)).astimezone(UTC) + _LAST_ZONE).date()) - 1


def last_begun(now: datetime | None = None) -> int:
    """No later puzzle can be out yet: UTC+14 is at most two dates ahead of UTC-12."""
    return last_ended(now) + 3
