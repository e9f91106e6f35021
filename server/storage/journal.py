"""The journal's file: SQLite, for its locks and transactions, holding one ledger as JSON."""

import json
import sqlite3
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ...engine.coaching.records import SavedGame
from ...engine.errors import CoachError, UnreadableError
from ..folders import keep_private
from .exports import VERSION, ledger_of, read_export, write_export
from .ledger import Change, JournalRecord, Ledger, Scope
from .ledger import Contents as Contents

_APPLICATION_ID = int.from_bytes(b"WrdC")
_BUSY_SECONDS = 30
_T = TypeVar("_T")


class JournalError(CoachError):
    """The journal cannot be used, and was left as it was."""


@dataclass(frozen=True)
class Journal:
    """Each method is one transaction, so a kill or a second server never meets half a change."""

    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "journal.sqlite3"

    def read(self) -> Contents:
        return self.ledger().contents

    def ledger(self) -> Ledger:
        """Reading never creates the file, nor changes what it holds."""
        if not self.path.exists():
            return Ledger()
        with self._transaction("BEGIN") as db:
            return self._load(db)

    def save(self, new: Contents) -> list[Change]:
        return self._change(lambda ledger, now: ledger.saving(new.records, now))

    def merge(self, export: Ledger) -> list[Change]:
        return self._change(lambda ledger, _: ledger.merging(export))

    def rate(self, games: Iterable[SavedGame]) -> None:
        self._change(lambda ledger, _: (ledger.rating(games), None))

    def forget(self, scopes: list[Scope]) -> list[JournalRecord]:
        return self._change(lambda ledger, now: ledger.forgetting(scopes, now))

    def _change(self, change: Callable[[Ledger, int], tuple[Ledger, _T]]) -> _T:
        with self._transaction("BEGIN IMMEDIATE") as db:
            before = self._load(db)
            after, result = change(before, before.after(time.time_ns() // 1000))
            if after != before:
                added = Ledger(tuple({*after.entries} - {*before.entries}))
                read_export(write_export(added))  # store nothing that cannot be read back
                for table in _tables(db):
                    db.execute(f'DROP TABLE "{table}"')
                db.execute("CREATE TABLE journal (export TEXT NOT NULL)")
                db.execute("INSERT INTO journal VALUES (?)", [write_export(after)])
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {VERSION}")
            return result

    @contextmanager
    def _transaction(self, begin: str) -> Generator[sqlite3.Connection]:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)
            keep_private(self.folder)
            with closing(sqlite3.connect(self.path, _BUSY_SECONDS, isolation_level=None)) as db:
                db.row_factory = sqlite3.Row
                db.execute("PRAGMA secure_delete = ON")
                db.execute(begin)
                yield db
                db.execute("COMMIT")
        except (OSError, sqlite3.OperationalError) as error:
            raise JournalError("journal_unusable", path=str(self.path), cause=str(error)) from error
        except sqlite3.DatabaseError as error:
            raise JournalError("journal_damaged", path=str(self.path)) from error

    def _load(self, db: sqlite3.Connection) -> Ledger:
        version = _pragma(db, "user_version")
        damaged = JournalError("journal_damaged", path=str(self.path))
        if not (version or _tables(db)):
            return Ledger()
        if _pragma(db, "application_id") != _APPLICATION_ID or _pragma(db, "quick_check") != "ok":
            raise damaged
        if version > VERSION:
            raise JournalError("journal_newer", path=str(self.path), version=version, known=VERSION)
        try:
            if version <= 2:
                written = self.path.stat().st_mtime + 1  # so after an export of the same second
                return ledger_of(_old_tables(db) | {"version": version}, written)
            return read_export(db.execute("SELECT export FROM journal").fetchone()[0])
        except (UnreadableError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise damaged from error


def _pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _tables(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _old_tables(db: sqlite3.Connection) -> dict[str, Any]:
    """Versions 1 and 2 had a table for each kind of record. This gives them as an export does."""
    tables: dict[str, Any] = {
        name: [dict(row) for row in db.execute(f'SELECT * FROM "{name}" ORDER BY 1, 2')]
        for name in _tables(db)
    }
    for game in tables["games"]:
        rows = (row.split(":") for row in game["rows"].split())
        game["rows"] = [{"word": word, "pattern": pattern} for word, pattern in rows]
        game |= {key: json.loads(game.get(key, "null")) for key in ("ratings", "mistakes")}
    for share in tables["shares"]:
        share |= {key: share[key].split() for key in ("patterns", "words")}
        share["hard"] = bool(share["hard"])
    return tables | {"answers": {str(each["puzzle"]): each["word"] for each in tables["answers"]}}
