"""The past answers kept in the user's data folder. A puzzle still in play is never among them."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...engine.errors import CoachError
from ...engine.files import write_atomically
from ...engine.history import shipped
from ...engine.puzzles import date_of, last_ended

VERSION = 1
MAX_BYTES = 5_000_000  # of a file to import
WORD = re.compile("[a-z]{5}")
_LOCK_SECONDS = 30


class HistoryError(CoachError):
    """The stored answers cannot be read or written."""


class _Stored(NamedTuple):
    answers: Mapping[int, str]
    undated: Mapping[str, int]  # words known to be used, each with the last puzzle it can have had


@dataclass(frozen=True)
class AnswerHistory:
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "answers.json"

    def read(self) -> dict[int, str]:
        return _ended({**self._stored().answers, **shipped()})

    def undated(self) -> Mapping[str, int]:
        """Words from a bare list. Each was the answer of some puzzle up to the one given."""
        return self._stored().undated

    def missing(self) -> list[int]:
        """The puzzles that have ended and are not stored, oldest first."""
        known = self.read()
        return [puzzle for puzzle in range(last_ended() + 1) if puzzle not in known]

    def coverage(self) -> str:
        if missing := self.missing():
            first = date_of(missing[0])
            return f"Past answers still missing: {len(missing)}, the first on {first}."
        return f"The history is complete through {date_of(last_ended())}."

    def add(self, answers: Mapping[int, str], undated: Collection[str] = ()) -> Path | None:
        """Keeps those whose puzzles have ended. If that replaces any, returns a backup's path."""
        from filelock import FileLock

        if not (answers := _ended(answers)) and not undated:
            return None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                old = self._stored()
                replaces = any(old.answers.get(day, word) != word for day, word in answers.items())
                backup = self._back_up() if replaces else None
                words = dict.fromkeys(undated, last_ended()) | dict(old.undated)
                if (new := _Stored({**old.answers, **answers}, words)) != old:
                    write_atomically(self.path, _written(new))
                return backup
        except OSError as error:
            cause = error.strerror or "another program is holding it"
            raise HistoryError(f"Cannot write {self.path}: {cause}.") from error

    def _stored(self) -> _Stored:
        try:
            return _parse(self.path.read_bytes(), self.path)
        except FileNotFoundError:
            return _Stored({}, {})
        except OSError as error:
            raise HistoryError(f"Cannot read {self.path}: {error.strerror}.") from error

    def _back_up(self) -> Path:
        names = (f"answers-backup-{datetime.now():%Y-%m-%d}-{n}.json" for n in count(1))
        backup = next(path for name in names if not (path := self.folder / name).exists())
        write_atomically(backup, self.path.read_bytes())
        return backup


def import_file(history: AnswerHistory, file: Path) -> list[str]:
    """Adds the answers in `file`, and returns what to say of it. No line names an answer."""
    from ...engine.reading.answers import read_table
    from ...engine.reading.decoding import read_text_file
    from ...engine.reading.tables import some

    table = read_table(read_text_file(file, MAX_BYTES))
    before, ended = history.read(), _ended(table.answers)
    known = {*before.values(), *history.undated()}
    backup = history.add(ended, table.undated)

    def lines() -> Iterator[str]:
        if words := table.undated:
            yield (
                f"Read {len(words)} used words, {len(words - known)} of them new. With no days, "
                "they serve the pool 'fresh' and word look-ups, but not friends' openers."
            )
        else:
            new = ended.keys() - before.keys()
            yield f"Read {len(ended)} past answers, {len(new)} of them new."
        if changed := [day for day, word in ended.items() if before.get(day, word) != word]:
            yield f"Replaced the stored answer of puzzle {some(changed)}."
            if _shifted(changed, ended, before):
                yield "Most are the stored answers of the day before or after: check the numbering."
            yield f"The history as it was is kept in {backup}. Import that file to go back."
        if early := len(table.answers) - len(ended):
            yield f"Left out {early} whose puzzles have not ended everywhere."
        yield from table.notes
        yield history.coverage()

    return list(lines())


def _shifted(changed: list[int], new: Mapping[int, str], old: Mapping[int, str]) -> bool:
    return 2 * sum(new[day] in (old.get(day - 1), old.get(day + 1)) for day in changed) > len(
        changed
    )


def complete_through(answers: Mapping[int, str]) -> int | None:
    """The last puzzle up to which every answer is known."""
    first_gap = next(puzzle for puzzle in range(len(answers) + 1) if puzzle not in answers)
    return first_gap - 1 if first_gap else None


def _ended(answers: Mapping[int, str]) -> dict[int, str]:
    last = last_ended()
    return {puzzle: word for puzzle, word in answers.items() if 0 <= puzzle <= last}


def _written(stored: _Stored) -> bytes:
    """`undated` is an optional part of version 1: a reader that does not know it passes it by."""
    parts = {name: dict(sorted(part.items())) for name, part in stored._asdict().items() if part}
    return json.dumps({"version": VERSION, "answers": {}} | parts, indent=0).encode()


@lru_cache(maxsize=1)
def _parse(data: bytes, path: Path) -> _Stored:
    try:
        content = json.loads(data)
        if content["version"] > VERSION:
            raise HistoryError(
                f"{path} was written by a newer wordle-coach and was left untouched. Upgrade."
            )
        answers = {int(puzzle): word for puzzle, word in content["answers"].items()}
        undated = {word: int(puzzle) for word, puzzle in content.get("undated", {}).items()}
        if all(map(WORD.fullmatch, [*answers.values(), *undated])):
            return _Stored(answers, undated)
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise HistoryError(
        f"{path} is damaged and was left untouched. Move it away. Then run "
        "`wordle-coach history sync` or `wordle-coach history import FILE`."
    )
