"""The product's one use of the network: asking the New York Times for answers that are past."""

import json
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator

from ...engine.errors import CoachError
from ...engine.facts import Fact
from ...engine.puzzles import date_of, last_ended
from .history import WORD, AnswerHistory

DEFAULT_URL = "https://www.nytimes.com/svc/wordle/v2"
TIMEOUT = 10.0  # seconds for one request
_MOST_BYTES = 10_000  # a real reply has about a hundred
PAUSE = 0.25  # seconds between the requests of a sync
WAITS = (2.0, 10.0, 60.0)  # seconds, each time that the service tells a sync that it is busy
_BATCH = 25  # answers fetched between writes
_MOST_ABSENT = 10  # days in a row without an answer; more means that the address is wrong

Fetched = Iterable[tuple[int, str | None]]  # each puzzle with its answer, if the service has one


class ServiceError(CoachError):
    """The service cannot be used just now."""


class BusyError(ServiceError):
    """The service asks for a pause."""

    def __init__(self, status: int, retry_after: str) -> None:
        super().__init__("service_busy", status=status)
        self.seconds = float(retry_after) if retry_after.isdecimal() else 0.0


def offline() -> bool:
    return os.environ.get("WORDLE_COACH_OFFLINE", "").strip().lower() not in ("", "0", "false")


def address() -> str:
    return os.environ.get("WORDLE_COACH_ANSWERS_URL") or DEFAULT_URL


def fetch(puzzle: int) -> str | None:
    """An answer, or None if the service has none. It is never asked for a puzzle still in play."""
    if offline():
        raise ServiceError("service_offline")
    if not 0 <= puzzle <= last_ended():
        return None
    day = date_of(puzzle).isoformat()
    if not (base := address()).startswith(("http://", "https://")):
        raise ServiceError("service_bad_address")
    body = _get(f"{base.rstrip('/')}/{day}.json")
    return None if body is None else _solution(body, day)


def _get(url: str) -> bytes | None:
    import ssl  # these are slow to import, and most calls look nothing up
    import urllib.error
    import urllib.request
    from http import HTTPStatus
    from http.client import HTTPException

    try:
        request = urllib.request.Request(url, headers={"User-Agent": "wordle-coach"})
        with urllib.request.urlopen(request, timeout=TIMEOUT) as reply:
            return reply.read(_MOST_BYTES)
    except urllib.error.HTTPError as error:
        error.close()
        if error.code == HTTPStatus.NOT_FOUND:
            return None
        if error.code == HTTPStatus.TOO_MANY_REQUESTS or error.code >= 500:
            raise BusyError(error.code, error.headers.get("Retry-After", "")) from error
        raise ServiceError("service_refused", status=error.code) from error
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(cause := getattr(error, "reason", None), ssl.SSLCertVerificationError):
            raise ServiceError("service_not_verified", why=cause.verify_message) from error
        raise ServiceError("service_silent") from error


def _solution(body: bytes, day: str) -> str:
    """Only `print_date` says which day a reply is for: `id` is not the puzzle number."""
    try:
        reply = json.loads(body)
        word: str = reply["solution"].lower()
        if reply["print_date"] == day and WORD.fullmatch(word):
            return word
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise ServiceError("service_wrong_reply", day=day)


def fetch_each(
    puzzles: Iterable[int], pause: float, waits: Iterable[float] = ()
) -> Iterator[tuple[int, str | None]]:
    """One request at a time, `pause` seconds apart. A busy service gets each of `waits` in turn."""
    for done, puzzle in enumerate(puzzles):
        time.sleep(pause if done else 0)
        yield puzzle, _patiently(puzzle, list(waits))


def _patiently(puzzle: int, waits: list[float]) -> str | None:
    for wait in waits:
        try:
            return fetch(puzzle)
        except BusyError as busy:
            if busy.seconds > max(waits):
                raise
            time.sleep(max(wait, busy.seconds))
    return fetch(puzzle)


def sync(history: AnswerHistory, shown: Callable[[Fetched], Fetched] = iter) -> None:
    """Fetch what is missing or only imported, newest first. What arrives is always kept."""
    found: dict[int, str] = {}
    replies = shown(fetch_each(history.unconfirmed()[::-1], PAUSE, WAITS))
    try:
        for asked, (puzzle, word) in enumerate(replies, 1):
            if word:
                found[puzzle] = word
                history.add(found if len(found) % _BATCH == 0 else {})
            elif asked == _MOST_ABSENT and not found:
                raise ServiceError("service_moved", count=asked)
    finally:
        history.add(found)


def fetch_for(
    seconds: float, puzzles: Iterable[int], pause: float
) -> tuple[dict[int, str], list[Fact]]:
    """What arrives in time, and what went wrong. No socket timeout bounds a name's look-up, so
    the requests run on a thread that can be left behind.
    """
    found: dict[int, str] = {}
    trouble: list[Fact] = []
    deadline = time.monotonic() + seconds

    def work() -> None:
        try:
            for puzzle, word in fetch_each(puzzles, pause):
                found.update({puzzle: word} if word else {})
                if time.monotonic() + pause > deadline:
                    break
        except ServiceError as error:
            trouble.append(error.fact)

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    worker.join(seconds)
    stalled = [Fact("service_slow")] if worker.is_alive() and not found else []
    return found.copy(), [*trouble] or stalled
