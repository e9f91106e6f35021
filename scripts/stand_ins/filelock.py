"""As much of filelock as the coach uses, for the skill's script where that is not installed.

SQLite locks files on every platform, and lets go when the process dies.
"""

import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

_FOR_EVER = 1_000_000  # seconds


@contextmanager
def FileLock(path: str | Path, timeout: float = _FOR_EVER) -> Generator[None]:
    try:
        lock = sqlite3.connect(f"{path}.db", timeout)
    except sqlite3.Error as error:
        raise OSError(None, str(error)) from error
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise TimeoutError from error
        yield
