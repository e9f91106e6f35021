"""Sharing a server's processors: short work never waits behind long work, nor any for nobody."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import anyio
import anyio.from_thread
import anyio.to_thread

from ...engine.errors import CoachError
from ...engine.values import Budget

T = TypeVar("T")

# What a cheap call may use. Neither is time by the clock, which a busy machine would use up.
_CHEAP_CPU_SECONDS = 0.15  # on its own thread
_CHEAP_REPORTS = 25  # from a search on other threads, which reports every 10 ms or so


def cancelled() -> bool:
    """Whether the call that this worker thread serves is no longer wanted."""
    try:
        anyio.from_thread.check_cancelled()
    except BaseException:  # the event loop's own kind of cancellation
        return True
    return False


class Lane:
    """Runs `workers` jobs at once, lets `queue` more wait their turn, and refuses the rest."""

    def __init__(self, workers: int, queue: int) -> None:
        self._threads = anyio.CapacityLimiter(workers)
        self._queue, self._room = queue, workers + queue

    @property
    def busy(self) -> bool:
        """Whether a new job would have to wait."""
        return self._room <= self._queue

    async def run(self, job: Callable[[], T]) -> T:
        """A cancelled job keeps its place until its thread has really stopped."""
        if not self._room:
            raise CoachError("server_busy")
        self._room -= 1
        try:
            return await anyio.to_thread.run_sync(job, limiter=self._threads)
        finally:
            self._room += 1


def if_cheap(job: Callable[[Budget], T], watch: Budget) -> T | None:
    """The job's result, or None if it was stopped for needing more than a cheap call does."""
    start, reports, stopped = time.thread_time(), list[float](), False

    def stop() -> bool:
        nonlocal stopped
        stopped = time.thread_time() - start > _CHEAP_CPU_SECONDS or len(reports) > _CHEAP_REPORTS
        return stopped or watch.cancelled()

    try:
        result = job(replace(watch, cancelled=stop, progress=reports.append))
    except CoachError:
        if stopped:
            return None
        raise
    return None if stopped else result
