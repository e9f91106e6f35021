"""Running kernels: the memory that they work in, the threads, and the budget."""

import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import numpy as np

from ..values import Budget
from .kernels.model import NEVER, WORK, Array, Work
from .kernels.table import new_table

_SHEET_BYTES = 16 << 20  # for each thread
_AT_ONCE = 2_000_000  # about 2 ms of work is done before any thread is started
_POLL_SECONDS = 0.005


class Terms(NamedTuple):
    """The fields of a WORK record that stay the same throughout a search."""

    mode: int
    unit: int
    penalty: int
    salt: int
    stack_bytes: int  # the most that the recursion can take, sheets apart

    @property
    def safest(self) -> bool:
        return self.penalty > self.unit

    def totals(self, cost: int) -> tuple[int, int]:
        """The guesses and the losses, each weighted, that make up a cost."""
        first, second = divmod(cost, max(self.unit, self.penalty))
        return (second, first) if self.safest else (first, second)


class Memory:
    """The table, and stacks to lend to threads. Pages cost nothing until they are touched."""

    def __init__(self, megabytes: int = 64) -> None:
        self.table = new_table(megabytes)
        self._stacks: list[Array] = []
        self._lock = threading.Lock()

    @contextmanager
    def work(self, terms: Terms, width: int = 0, limit: int = NEVER) -> Generator[Work]:
        size = _SHEET_BYTES + terms.stack_bytes
        with self._lock:
            stack = self._stacks.pop() if self._stacks else None
        if stack is None or len(stack) < size:
            stack = np.empty(size, np.uint8)
        top = (stack.ctypes.data + 63) & -64
        table = self.table.ctypes.data, len(self.table)
        fields = *terms[:4], width, *table, top, top + _SHEET_BYTES, 0, limit
        try:
            yield np.array([fields], WORK)[0]
        finally:
            with self._lock:
                self._stacks.append(stack)


class Runner(NamedTuple):
    memory: Memory
    budget: Budget
    cores: int

    def run(
        self,
        job: Callable[[Work], object],
        terms: Terms,
        width: int = 0,
        done: Callable[[], float] | None = None,
    ) -> bool:
        """Run `job` until it ends, which is True, or the budget does.

        The job must be safe to restart. One that tells how much is `done` must also be safe to
        run on several threads at once.
        """
        if self.budget.spent:
            return False
        with self.memory.work(terms, width, _AT_ONCE) as work:
            job(work)
            if not _stopped(work):
                return True
        with ExitStack() as stack:
            count = self.cores if done else 1
            works = [stack.enter_context(self.memory.work(terms, width)) for _ in range(count)]
            return self._watch(job, works, done)

    def _watch(
        self, job: Callable[[Work], object], works: list[Work], done: Callable[[], float] | None
    ) -> bool:
        with ThreadPoolExecutor(len(works)) as threads:
            try:
                futures = [threads.submit(job, work) for work in works]
                while wait(futures, min(_POLL_SECONDS, self.budget.seconds)).not_done:
                    if self.budget.spent:
                        return False
                    if done:
                        self.budget.progress(done())
            finally:
                for work in works:
                    work["limit"] = 0
        for future in futures:
            future.result()
        return True


def _stopped(work: Work) -> bool:
    return bool(work["spent"] >= work["limit"])
