"""The past answers in the user's data folder, which add to those that come with the package.

Where sources differ, the game's own service outranks the package, and the package an import.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from itertools import count
from pathlib import Path

from ...engine.errors import CoachError
from ...engine.facts import Fact
from ...engine.files import write_atomically
from ...engine.history import History, complete_through, ended, shipped
from ...engine.puzzles import date_of, last_begun, last_ended
from ..folders import keep_private

VERSION = 1
WORD = re.compile("[a-z]{5}")
BACKUP = "answers-backup"  # how a backup's name starts
_LOCK_SECONDS = 30


class HistoryError(CoachError):
    """The stored answers cannot be read or written."""


@dataclass(frozen=True)
class StoredAnswers:
    """What answers.json holds."""

    imported: History = field(default_factory=dict[int, str])
    fetched: History = field(default_factory=dict[int, str])  # from the game's service
    # Words known to be used, each with the last puzzle that it can have had.
    undated: Mapping[str, int] = field(default_factory=dict[str, int])

    @property
    def trusted(self) -> dict[int, str]:
        return ended({**shipped(), **self.fetched})

    @property
    def known(self) -> dict[int, str]:
        return ended(self.imported) | self.trusted

    def json(self) -> bytes:
        """`fetched` and `undated` are optional parts of version 1."""
        answers = dict(sorted({**self.imported, **self.fetched}.items()))
        parts = {"answers": answers, "fetched": sorted(self.fetched), "undated": self.undated}
        return json.dumps({"version": VERSION} | parts, indent=0).encode()


@lru_cache(maxsize=1)
def parse(data: bytes, path: Path) -> StoredAnswers:
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        content = json.loads(data)
        if content["version"] > VERSION:
            raise HistoryError("history_too_new", path=str(path))
        answers = {int(puzzle): word for puzzle, word in content["answers"].items()}
        undated = {word: int(puzzle) for word, puzzle in content.get("undated", {}).items()}
        if all(map(WORD.fullmatch, [*answers.values(), *undated])):
            fetched = {puzzle: answers.pop(puzzle) for puzzle in content.get("fetched", [])}
            return StoredAnswers(answers, fetched, undated)
    raise HistoryError("history_damaged", path=str(path))


@dataclass(frozen=True)
class AnswerHistory:
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "answers.json"

    def stored(self) -> StoredAnswers:
        try:
            return parse(self.path.read_bytes(), self.path)
        except (FileNotFoundError, NotADirectoryError):
            return StoredAnswers()
        except OSError as error:
            raise HistoryError("history_unread", path=str(self.path), why=error.strerror) from error

    def read(self) -> dict[int, str]:
        """Every answer known. If the file cannot be read, those that came with the package."""
        with suppress(HistoryError):
            return self.stored().known
        return shipped()

    def undated(self) -> dict[str, int]:
        """The words from bare lists that can belong to a day whose answer is not known."""
        with suppress(HistoryError):
            if words := self.stored().undated:
                through = complete_through(self.read()) or 0
                return {word: last for word, last in words.items() if last > through}
        return {}

    def missing(self) -> list[int]:
        """The ended puzzles whose answers are not known, oldest first."""
        return _ended_but(self.read())

    def unconfirmed(self) -> list[int]:
        """Those that are missing, or known only from an import."""
        return _ended_but(self.stored().trusted)

    def coverage(self) -> Fact:
        if missing := self.missing():
            return Fact("history_has_gaps", count=len(missing), first=date_of(missing[0]))
        return Fact("history_complete", day=date_of(last_ended()))

    def add(self, fetched: History) -> None:
        """Keep answers from the game's service, if their puzzles have ended."""
        if fetched := ended(fetched):
            self._change(lambda old: replace(old, fetched={**old.fetched, **fetched}))

    def add_imported(self, answers: History, undated: Collection[str] = ()) -> None:
        # A list with no days may hold the answer of a puzzle that is still being played.
        words = dict.fromkeys(sorted(undated), last_begun())
        self._change(
            lambda old: StoredAnswers(
                {**old.imported, **ended(answers)}, old.fetched, {**words, **old.undated}
            )
        )

    def restore(self, backup: StoredAnswers) -> None:
        """Undo every import since `backup`. What the service has said since then still holds."""
        self._change(lambda old: replace(backup, fetched={**backup.fetched, **old.fetched}))

    def back_up(self) -> Path:
        names = (f"{BACKUP}-{date.today()}-{n}.json" for n in count(1))
        backup = next(path for name in names if not (path := self.folder / name).exists())
        self._change(lambda old: old, copy=backup)
        return backup

    def _change(
        self, change: Callable[[StoredAnswers], StoredAnswers], copy: Path | None = None
    ) -> None:
        from filelock import FileLock

        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                write_atomically(copy or self.path, change(self.stored()).json(), private=True)
            keep_private(self.folder)
        except OSError as error:
            raise HistoryError(
                "history_unsaved", path=str(self.path), why=error.strerror
            ) from error


def _ended_but(known: History) -> list[int]:
    return [puzzle for puzzle in range(last_ended() + 1) if puzzle not in known]
