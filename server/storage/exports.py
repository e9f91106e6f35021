"""The journal as JSON, which is how it is stored and how it travels between computers and chats.

The skill's sandbox has no library that checks JSON against a schema, so `_FIELDS` does that.
"""

import inspect
import json
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count, pairwise
from typing import Any, get_args

from ...engine.coaching.recall import FirstTry
from ...engine.coaching.records import Mistake, RowCost, SavedGame, Score
from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.lexicon import POOLS
from ...engine.people.shares import Share
from ...engine.rules import CODES, LENGTH, LOST, ROWS, Mode, Row
from .ledger import KINDS, OLD_SECOND, Answer, JournalRecord, Ledger, TimedRecord

VERSION = 3
NAME_STAMP = "%Y-%m-%d-%H%M%S"  # in an export's file name
LARGEST_PUZZLE = 99_999  # that a share can be read with
_TIMES = range(1 << 53)
# Causes of versions 1 and 2. A game with one that has no rule now keeps it until it is rated again.
_RENAMED = {
    "reusing_grays": "overlooked_clue",
    "unmoved_yellows": "overlooked_clue",
    "guessing_too_soon": "guessing_through_traps",
}


def write_export(ledger: Ledger, indent: int | None = None) -> str:
    export: dict[str, Any] = {"version": VERSION, **{kind: [] for kind in KINDS.values()}}
    export |= {"answers": {}, "answers_saved": {}, "forgotten": ledger.forgotten}
    for saved, record in ledger.entries:
        if isinstance(record, Answer):  # the latest for each puzzle
            export["answers"][record.puzzle] = record.word
            export["answers_saved"][record.puzzle] = saved
            continue
        entry = vars(record) | {"saved": saved}
        if isinstance(record, SavedGame):
            entry |= {"rows": [row._asdict() for row in record.rows], "score": record.score}
        export[KINDS[type(record)]].append(entry)
    return json.dumps(export, ensure_ascii=False, indent=indent, default=vars)


def is_export(text: str) -> bool:
    """Whether it looks like an export, even a damaged one, so that it is not read as a chat."""
    begun = re.match(r'\W*(?:json\s*)?\{\s*"version"\s*:\s*\d+\s*,\s*"games"\s*:\s*\[', text)
    return bool(begun) or all(
        re.search(rf'"{k}"\s*:', text) for k in ("version", "games", "shares")
    )


def read_export(text: str, name: str = "") -> Ledger:
    """All of an export of any version, or nothing. The file's `name` may say when it was made."""
    try:
        export, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    except (ValueError, RecursionError) as error:
        raise _damaged(Fact("export_not_json", cause=str(error))) from error
    stamp, made = re.search(r"20\d\d-\d\d-\d\d-\d{6}", name), None
    with suppress(ValueError):
        made = datetime.strptime(stamp[0], NAME_STAMP).timestamp() if stamp else None
    return ledger_of(export, made)


def ledger_of(export: dict[str, Any], made: float | None = None) -> Ledger:
    """`made` is when it was written, in seconds since 1970. Only versions 1 and 2 need that."""
    if type(version := export.get("version")) is not int or version < 1:
        raise _damaged(Fact("export_key_wrong", key="version"))
    if version > VERSION:
        raise UnreadableError("export_newer", version=version, known=VERSION)
    if version == 1:
        export = export | {"scores": [], "drills": []}
    if version <= 2:
        export = export | {"answers_saved": {}, "forgotten": {}}
    times = _part(export, "answers_saved", dict)
    lists = {kind: _part(export, key, list) for kind, key in KINDS.items() if kind is not Answer}
    lists[Answer] = [
        {"puzzle": int(day) if day.isdecimal() else day, "word": word, "saved": times.get(day)}
        for day, word in _part(export, "answers", dict).items()
    ]
    records, saved = list[JournalRecord](), list[int]()
    for kind, each in lists.items():
        for number, entry in enumerate(each, 1):
            try:
                records.append(_record(kind, entry))
                saved += [_field(entry, "saved")] if version > 2 else []
            except _WrongError as error:
                fault = Fact("export_entry_wrong", number=number, key=KINDS[kind], field=str(error))
                raise _damaged(fault) from error
    forgotten = _part(export, "forgotten", dict)
    if not all(type(time) is int and time in _TIMES for time in forgotten.values()):
        raise _damaged(Fact("export_key_wrong", key="forgotten"))
    entries = map(TimedRecord, saved or count(OLD_SECOND * int(made or _age(records))), records)
    return replace(Ledger().joined(entries, {}), forgotten=forgotten)


def _age(records: list[JournalRecord]) -> int:
    """A guess in place of an old export's date. The newer of two mostly reaches a later puzzle,
    or else shows more corrections, or else holds more.

    A game that was saved again stands out of order, and hard mode was never assumed.
    """
    games = [each for each in records if isinstance(each, SavedGame)]
    puzzles = [game.puzzle for game in games if game.puzzle is not None]
    corrected = sum(a > b for a, b in pairwise(puzzles)) + sum(g.mode != "normal" for g in games)
    return 5000 * max(puzzles, default=0) + 100 * corrected + len(records)


def _damaged(fault: Fact) -> UnreadableError:
    return UnreadableError("export_damaged", fault=fault)


def _part(export: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(export.get(key), kind):
        raise _damaged(Fact("export_key_wrong", key=key))
    return export[key]


class _WrongError(Exception):
    """Holds the name of a field that is missing, or has a value that it cannot have."""


def _record(kind: type[JournalRecord], entry: Any) -> JournalRecord:
    match record := _built(kind, entry):
        case SavedGame(rows=rows):
            if not record.game.over or any(row.wins for row in rows[:-1]):
                raise _WrongError("rows")
            if len(record.ratings) not in (0, len(rows)):
                raise _WrongError("ratings")
            if any(mistake.row > len(rows) for mistake in record.mistakes or ()):
                raise _WrongError("mistakes")
            return _with_first_causes(record, entry.get("ratings", []))
        case Share(puzzle=None) | Score(puzzle=None) | Answer(puzzle=None):
            raise _WrongError("puzzle")
        case Score(score=None):
            raise _WrongError("score")
        case Share(patterns=()):
            raise _WrongError("patterns")
        case _:
            return record


def _with_first_causes(game: SavedGame, ratings: list[Any]) -> SavedGame:
    """Version 1 had no `mistakes`, and kept a row's cause in its rating, as `leak`."""
    if game.mistakes is not None or not ratings:
        return game
    rows = enumerate(zip(ratings, game.ratings, strict=True), 1)
    leaks = ((number, str(old["leak"]), new) for number, (old, new) in rows if old.get("leak"))
    found = (Mistake(n, _RENAMED.get(leak, leak), new.guesses_lost) for n, leak, new in leaks)
    return replace(game, mistakes=tuple(found))


def _built(kind: type, entry: Any) -> Any:
    if not isinstance(entry, dict):
        raise _WrongError(next(iter(_PARAMETERS[kind])))
    wanted = (name for name, needed in _PARAMETERS[kind].items() if needed or name in entry)
    return kind(**{name: _field(entry, name) for name in wanted})


def _field(entry: Any, name: str) -> Any:
    try:
        return _FIELDS[name](entry[name])
    except (ValueError, LookupError, TypeError) as error:
        raise _WrongError(name) from error


_Read = Callable[[Any], Any]


def _where(test: Callable[[Any], object], *kinds: type) -> _Read:
    def read(value: Any) -> Any:
        if type(value) not in kinds or not test(value):  # by `type`, or true would pass for 1
            raise ValueError(value)
        return value

    return read


def _among(allowed: Collection[object]) -> _Read:
    return _where(allowed.__contains__, type(next(iter(allowed))))


def _or_null(read: _Read) -> _Read:
    return lambda value: None if value is None else read(value)


def _by_row(read: _Read) -> _Read:
    short = _where(lambda items: len(items) <= ROWS, list)
    return lambda items: tuple(map(read, short(items)))


def _object(kind: type) -> _Read:
    return lambda entry: _built(kind, entry)


_word = _where(lambda word: len(word) == LENGTH and word.isalpha() and word == word.lower(), str)
_text = _where(lambda text: not text or text.encode(), str)  # half of a character cannot be stored
_FIELDS: dict[str, _Read] = {
    **dict.fromkeys(("player", "drill"), _text),
    "cause": lambda name: _RENAMED.get(_text(name), name),
    **dict.fromkeys(("exact", "hard", "passed", "mode_assumed", "archive"), _among((False, True))),
    **dict.fromkeys(("saved", "seen", "at", "step", "edition"), _among(_TIMES)),
    **dict.fromkeys(
        ("guesses_lost", "luck", "chance"), _where(lambda x: abs(x) <= LOST, float, int)
    ),
    "puzzle": _or_null(_among(range(LARGEST_PUZZLE + 1))),
    "score": _or_null(_among(range(1, LOST + 1))),
    "row": _among(range(1, ROWS + 1)),
    "mode": _among(get_args(Mode)),
    "pool": _among(POOLS),
    "word": _word,
    "words": _by_row(_word),
    "pattern": _among(CODES),
    "patterns": _by_row(_among(CODES)),
    "rows": _by_row(_object(Row)),
    "ratings": _by_row(_object(RowCost)),
    "mistakes": _or_null(_by_row(_object(Mistake))),
    "first": _or_null(_object(FirstTry)),
}
# Whether each field of each kind of object must be there.
_PARAMETERS: dict[type, dict[str, bool]] = {
    kind: {p.name: p.default is p.empty for p in inspect.signature(kind).parameters.values()}
    for kind in (*KINDS, Row, RowCost, Mistake, FirstTry)
}
