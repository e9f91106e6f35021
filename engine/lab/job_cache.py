"""The results of finished jobs, kept so that a study that is killed goes on where it stopped."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

_TABLE = "CREATE TABLE IF NOT EXISTS jobs (key TEXT PRIMARY KEY, result BLOB, cpu REAL)"


class FinishedJob(NamedTuple):
    result: bytes
    cpu: float  # the seconds that the job took


class JobCache:
    """It holds only what can be worked out again, so if `path` fails it carries on in memory."""

    def __init__(self, path: Path | None = None, fresh: bool = False) -> None:
        self._path, self._fresh = path, fresh
        self._entries: dict[str, FinishedJob] = {}

    def read(self, key: str) -> FinishedJob | None:
        """A `fresh` cache knows only what was written through it."""
        if key in self._entries or self._fresh:
            return self._entries.get(key)
        row = self._run("SELECT result, cpu FROM jobs WHERE key = ?", key)
        return FinishedJob(*row) if row else None

    def write(self, key: str, entry: FinishedJob) -> None:
        self._entries[key] = entry
        self._run("REPLACE INTO jobs VALUES (?, ?, ?)", key, *entry)

    def _run(self, statement: str, *values: object) -> tuple[bytes, float] | None:
        if self._path is None:
            return None
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
                    database.execute(_TABLE)
                    return database.execute(statement, values).fetchone()
            except sqlite3.OperationalError:  # locked, full or read-only
                return None
            except sqlite3.DatabaseError:  # damaged: the next write starts a new one
                self._path.unlink()
        return None
