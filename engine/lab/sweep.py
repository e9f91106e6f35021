"""Running a study as many small jobs, on any executor, with each result kept as it comes."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self, TypeVar, get_type_hints

from ..position import Position
from .job_cache import FinishedJob, JobCache
from .setup import Setup

_EDITION = 2  # raise it when a job's results change, so that kept ones are not reused

Item = TypeVar("Item")  # its repr must tell it from any other
JobResult = TypeVar("JobResult")  # anything that pydantic can write as JSON
Progress = Callable[[str, int, int], None]  # what is being done, the jobs finished, and all of them


@dataclass(frozen=True)
class Lab:
    setup: Setup
    job_cache: JobCache = field(default_factory=JobCache)
    executor: Executor | None = None  # None runs every job in this process
    progress: Progress = lambda _label, _done, _jobs: None
    used: dict[str, float] = field(default_factory=dict[str, float])  # CPU seconds by job

    @property
    def start(self) -> Position:
        return self.setup.start

    @property
    def cpu_seconds(self) -> float:
        """Of all the jobs whose results were used, in whichever run they were done."""
        return sum(self.used.values())

    def at(self, start: Position) -> Self:
        return replace(self, setup=Setup(start, self.setup.cache))

    def sweep(
        self, label: str, job: Callable[[Setup, Item], JobResult], items: Sequence[Item]
    ) -> list[JobResult]:
        """The result of `job`, a module-level function, for each of `items`."""
        keys = [self._key(job, item) for item in items]
        entries = {key: entry for key in keys if (entry := self.job_cache.read(key))}
        pending = {key: item for key, item in zip(keys, items, strict=True) if key not in entries}
        jobs = len(entries) + len(pending)
        self.progress(label, len(entries), jobs)
        for key, entry in self._run(job, pending):
            self.job_cache.write(key, entry)
            entries[key] = entry
            self.progress(label, len(entries), jobs)
        self.used.update({key: entry.cpu for key, entry in entries.items()})
        return [_format(job).validate_json(entries[key].result) for key in keys]

    def one(self, label: str, job: Callable[[Setup, Item], JobResult], item: Item) -> JobResult:
        return self.sweep(label, job, [item])[0]

    def recall(self, job: Callable[..., JobResult]) -> JobResult | None:
        """Where a study that goes in rounds had got to: what `keep` was last given for `job`."""
        entry = self.job_cache.read(self._key(job, None))
        if entry:
            self.used[self._key(job, None)] = entry.cpu
        return _format(job).validate_json(entry.result) if entry else None

    def keep(self, job: Callable[..., JobResult], found: JobResult, cpu: float) -> None:
        """Replace the last round's result, and add this round's CPU time."""
        key = self._key(job, None)
        self.used[key] = self.used.get(key, 0) + cpu
        self.job_cache.write(key, FinishedJob(_format(job).dump_json(found), self.used[key]))

    def _key(self, job: Callable[..., object], item: object) -> str:
        text = f"{_EDITION} {job.__module__} {job.__name__} {self.setup.stamp} {item!r}"
        return hashlib.sha256(text.encode()).hexdigest()

    def _run(
        self, job: Callable[[Setup, Item], object], items: dict[str, Item]
    ) -> Iterator[tuple[str, FinishedJob]]:
        if self.executor is None:
            yield from ((key, _timed(job, self.setup, item)) for key, item in items.items())
            return
        submit = self.executor.submit
        futures = {submit(_timed, job, self.setup, item): key for key, item in items.items()}
        try:
            yield from ((futures[future], future.result()) for future in as_completed(futures))
        finally:
            for future in futures:
                future.cancel()


def _timed(job: Callable[[Setup, Item], object], setup: Setup, item: Item) -> FinishedJob:
    began = time.process_time()
    result = _format(job).dump_json(job(setup, item))
    return FinishedJob(result, time.process_time() - began)


@cache
def _format(job: Callable[..., object]) -> Any:
    from pydantic import TypeAdapter  # the skill's script has none, and runs no sweep

    return TypeAdapter(get_type_hints(job)["return"])


def batches(words: Sequence[str], size: int) -> list[tuple[str, ...]]:
    return [tuple(words[at : at + size]) for at in range(0, len(words), size)]
