from datetime import date, datetime

import pytest
from wordle_coach.engine.puzzles import date_of, last_ended, puzzle_on


def test_the_calendar():
    assert date_of(0) == date(2021, 6, 19)
    assert puzzle_on(date(2024, 3, 15)) == 1000


@pytest.mark.parametrize(
    ("now", "ended"),
    [
        ("2024-03-16T11:59+00:00", 999),
        ("2024-03-16T12:00+00:00", 1000),
        ("2024-03-17T01:59+14:00", 999),
    ],
)
def test_a_puzzle_ends_at_midnight_in_the_last_time_zone(now, ended):
    assert last_ended(datetime.fromisoformat(now)) == ended
