"""Where a sweep's jobs run: in this process, on every local core, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from ....engine.errors import CoachError

_CONNECT_SECONDS = 10


def extra(module: str) -> Any:
    """A module that only the lab's extra installs."""
    try:
        return import_module(module)
    except ImportError:
        raise CoachError("needs_lab_extra", module=module) from None


@contextmanager
def executor(workers: int, scheduler: str) -> Generator[Executor | None]:
    workers = workers or os.cpu_count() or 1
    if scheduler:
        with _client(scheduler) as client:
            yield client.get_executor(pure=False)
    elif workers == 1:
        yield None
    else:
        with _processes(workers) as pool:
            yield pool


def _client(scheduler: str) -> Any:
    """The scheduler gives a lost worker's jobs to another, so nothing here needs to."""
    distributed = extra("distributed")
    try:
        return distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CoachError("no_scheduler", address=scheduler[:80], cause=str(error)) from error


@contextmanager
def _processes(workers: int) -> Generator[Executor]:
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, context, _follow_parent) as pool:
        try:
            yield pool
        except BrokenProcessPool:
            raise CoachError("worker_died") from None
        except BaseException:  # Ctrl-C must not wait for jobs that may take minutes
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to the command, and ends with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
