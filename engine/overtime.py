"""Stopping a call whose time is up, whatever it is doing.

Budgets are passed, and a search winds down when its own is spent. Behind that, every long loop
scores words, and scoring calls `check`, which ends a call that has run over or been cancelled.
"""

import time
from collections.abc import Callable, Generator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from .errors import OutOfTimeError

# For winding down and writing the result. It is CPU time, so that a busy machine refuses nothing.
_GRACE = 0.4


@dataclass
class _Limit:
    reached: Callable[[], bool]
    cancelled: Callable[[], bool]
    since: float | None = None  # the thread's CPU time when it was first seen to be reached


_limit: ContextVar[_Limit | None] = ContextVar("limit", default=None)


@contextmanager
def stopping(reached: Callable[[], bool], cancelled: Callable[[], bool]) -> Generator[None]:
    """Work in this block stops soon after `reached` is true, and at once if nobody wants it.

    The outermost block decides.
    """
    token = _limit.set(_limit.get() or _Limit(reached, cancelled))
    try:
        yield
    finally:
        _limit.reset(token)


def check() -> None:
    """Raise if this call is cancelled, or has run on after its time was up."""
    limit = _limit.get()
    if limit is None:
        return
    if limit.cancelled():
        raise OutOfTimeError
    if limit.since is None:
        limit.since = time.thread_time() if limit.reached() else None
    elif time.thread_time() - limit.since > _GRACE:
        raise OutOfTimeError
