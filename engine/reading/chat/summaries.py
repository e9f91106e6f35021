"""The daily summaries of Discord's Wordle app, which have scores but no grids and no number.

A summary is about the day before it was posted. That date is in the exporter's time zone, so it can
be a day out, but each summary also counts the group's streak, and all those of one streak must
agree on when it began.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ...puzzles import puzzle_on
from .messages import Message, tidy_name

_NOBODY = r"nobody got yesterday['’]?s wordle\W{1,5}but today is a new day"  # then those who tried
TALLY = re.compile(rf"(?:(?P<score>[1-6x])/6:|{_NOBODY}) (?P<names><?@.*)", re.IGNORECASE)

_SUMMARY = re.compile(
    r"^(?! *>).*?(?:(?:(\d{1,4}) day streak.{0,40}\n?.{0,20})?yesterday['’]?s results"
    rf"|{_NOBODY})",
    re.IGNORECASE | re.MULTILINE,
)
_MENTION = re.compile(r"<@!?(\w+)>|@((?:(?! <?@).)+)")
_DATE = re.compile(r"\d+[./-] ?\d+[./-] ?\d+|(?:[a-z]{3,9} \d\d?,|\d\d? [a-z]{3,9}) \d{4}", re.I)


def with_summaries_read(messages: Sequence[Message], names: Mapping[str, str]) -> Iterator[Message]:
    """Each summary whose day is clear becomes a score from each player. `names` are by account."""
    found = {at: _SUMMARY.search(m.body) for at, m in enumerate(messages) if "@" in m.body}
    streaks = {at: int(match[1] or 0) for at, match in found.items() if match}
    puzzles = _puzzles([messages[at].sent for at in streaks], [*streaks.values()])
    days = dict(zip(streaks, puzzles, strict=True))
    for at, message in enumerate(messages):
        if (puzzle := days.get(at)) is None or message.forwarded:
            yield message
            continue
        for score, players in TALLY.findall(message.body):
            for account, typed in _MENTION.findall(players.rstrip(" 🌞")):
                name = names.get(account, account) or typed.replace("\\", "")
                yield Message(tidy_name(name), f"Wordle {puzzle} {score or 'X'}/6")
        yield message._replace(body=TALLY.sub("", message.body))


def _puzzles(stamps: Sequence[str], streaks: Sequence[int]) -> list[int | None]:
    """Dates are read day first or month first, whichever makes one run of them."""
    readings = [[_day_before(stamp, day_first) for stamp in stamps] for day_first in (True, False)]
    best, other = sorted(readings, key=_misfit)
    if _misfit(best) == _misfit(other):
        best = [one if one == two else None for one, two in zip(best, other, strict=True)]
    pairs = list(zip(best, streaks, strict=True))
    starts = Counter(day - streak for day, streak in pairs if day is not None and streak)
    puzzles: list[int | None] = []
    for at, (day, streak) in enumerate(pairs):
        if day is not None and streak:  # two streaks begin at least two days apart
            day = streak + max(range(day - streak - 1, day - streak + 2), key=starts.__getitem__)
        elif at and streak == streaks[at - 1] + 1 > 1 and (before := puzzles[-1]) is not None:
            day = before + 1  # the latest are stamped "Yesterday", or with only a time
        puzzles.append(day)
    return puzzles


def _misfit(days: Sequence[int | None]) -> tuple[int, int]:
    dated = [day for day in days if day is not None]
    return -len(dated), sum(abs(later - day) for day, later in pairwise(dated))


def _day_before(stamp: str, day_first: bool) -> int | None:
    from dateutil import parser  # slow to import

    if not (written := _DATE.search(stamp[:200])):
        return None
    try:
        day = parser.parse(written[0], dayfirst=day_first and not written[0][:4].isdigit())
    except (ValueError, OverflowError):
        return None
    puzzle = puzzle_on(day.date()) - 1
    return puzzle if puzzle >= 0 else None
