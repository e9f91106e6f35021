"""Running kernels: the memory that they work in, the threads, and the budget."""

import mmap
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from typing import NamedTuple

import numpy as np

from ..values import Budget
from .kernels.interface import NEVER, Array, Work

_MATRIX_BYTES = 16 << 20  # for each thread
_AT_ONCE = 10_000_000  # about 10 ms of work is done before any thread is started
_ALONE = 200_000_000  # a second thread repeats some of the first one's work, so it joins only then
_POLL_SECONDS = 0.01


class Terms(NamedTuple):
    """The fields of a `Work` that stay the same throughout a search."""

    mode: int
    unit: int
    penalty: int
    salt: int
    words: int  # in the pool
    rows: int

    @property
    def stack_bytes(self) -> int:
        """The most that the recursion can take, matrices apart."""
        return (self.rows + 3) * 128 * max(self.words, 1024)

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
        self.table = _new_table(megabytes)
        self._stacks: list[Array] = []
        self._lock = threading.Lock()

    def with_own_table(self, megabytes: int) -> "Memory":
        """The same stacks, and an empty table."""
        other = copy(self)
        other.table = _new_table(megabytes)
        return other

    @contextmanager
    def work(self, terms: Terms, width: int = 0, limit: int = NEVER) -> Generator[Work]:
        size = _MATRIX_BYTES + terms.stack_bytes
        with self._lock:
            stack = self._stacks.pop() if self._stacks else None
        if stack is None or len(stack) < size:
            stack = np.empty(size, np.uint8)
        top = (stack.ctypes.data + 63) & -64
        table = self.table.ctypes.data, len(self.table)
        blame = np.zeros(terms.words, np.uint32)
        memory = *table, blame.ctypes.data, top, top + _MATRIX_BYTES
        try:
            yield Work(*terms[:4], width, *memory, 0, limit)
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
            if work.spent < work.limit:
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
                futures = [threads.submit(job, works[0])]
                while wait(futures, min(_POLL_SECONDS, self.budget.seconds)).not_done:
                    if self.budget.spent:
                        return False
                    if works[0].spent >= _ALONE:
                        futures += [threads.submit(job, work) for work in works[len(futures) :]]
                    self.budget.progress(done() if done else 0.0)
            finally:
                for work in works:
                    work.limit = 0
        for future in futures:
            future.result()
        return True


def _new_table(megabytes: int) -> Array:
    """Buckets of one cache line each, and at least the 65,536 that kernels/table.py needs."""
    buckets = 1 << max(16, (megabytes << 14).bit_length() - 1)
    return fresh_bytes(buckets, 64)


def fresh_bytes(rows: int, columns: int) -> Array:
    """Zeros that go back to the system when dropped; malloc would keep some for each thread."""
    memory = mmap.mmap(-1, rows * columns, access=mmap.ACCESS_COPY)
    if sys.platform == "linux":
        with suppress(OSError):  # reads are scattered, and large pages are quicker to find
            memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, np.uint8).reshape(rows, columns)
