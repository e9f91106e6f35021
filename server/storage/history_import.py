"""Adding a file of past answers to the history. Nothing that is said of it names an answer."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ... import wordlists
from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.history import History, ended
from ...engine.puzzles import date_of, last_begun
from ...engine.reading.answers import AnswerTable, read_table
from ...engine.reading.decoding import read_text_file
from ...engine.reading.tables import places
from .history import BACKUP, AnswerHistory, HistoryError, parse

MAX_BYTES = 5_000_000


def import_file(history: AnswerHistory, file: Path) -> list[Fact]:
    """Add the answers in `file`, or go back to it if it is a backup."""
    text = read_text_file(file, MAX_BYTES)
    if file.name.startswith(BACKUP):
        backup = parse(text.encode(), file)
        undo = history.back_up()
        history.restore(backup)
        return [Fact("history_restored"), _kept_in(undo), history.coverage()]
    table = _table(text, file)
    told = (
        _add_dated(history, table.answers) if table.answers else _add_bare(history, table.undated)
    )
    return [*told, *table.notes, history.coverage()]


def _table(text: str, file: Path) -> AnswerTable:
    with suppress(HistoryError):  # unless it is another computer's answers.json
        stored = parse(text.encode(), file)
        return AnswerTable({**stored.imported, **stored.fetched}, undated=frozenset(stored.undated))
    return read_table(text)


def _add_dated(history: AnswerHistory, table: History) -> Iterator[Fact]:
    stored, answers, accepted = history.stored(), ended(table), _accepted()
    _check_agrees(answers, stored.trusted)
    known, early = stored.known, len(table) - len(answers)
    strays = sorted(day for day, word in answers.items() if word not in accepted)
    new = {day: w for day, w in answers.items() if known.get(day) != w and w in accepted}
    yield Fact("history_read", count=len(answers), new=len(new.keys() - known.keys()))
    if changed := sorted(new.keys() & known.keys()):
        yield Fact("history_replaced", where=places("puzzle", changed), out=_offset(new, known))
        yield _kept_in(history.back_up())
    history.add_imported(new)
    if strays:
        yield Fact("history_not_words", where=places("puzzle", strays))
    if early:
        yield Fact("history_not_ended", count=early)


def _check_agrees(answers: History, trusted: History) -> None:
    """A word that was the answer of the next day, or the last, is on the wrong day too."""
    wrong = {
        day: word
        for day, word in sorted(answers.items())
        if (word != trusted[day] if day in trusted else _offset({day: word}, trusted, most=1))
    }
    if out := _offset(wrong, trusted):
        raise UnreadableError(
            "history_misnumbered", days=abs(out), high=out > 0, first=date_of(0), count=len(wrong)
        )
    if wrong:
        raise UnreadableError("history_disagrees", where=places("puzzle", [*wrong]))


def _offset(answers: History, known: History, most: int = 7) -> int:
    """By how many days most of `answers` are numbered later than in `known`; otherwise 0.

    >>> _offset({1: "cigar", 2: "rebut"}, {0: "cigar", 1: "rebut", 2: "sissy"})
    1
    """
    offsets = range(-most, most + 1)
    found = Counter(
        n for day, word in answers.items() for n in offsets if known.get(day - n) == word
    )
    return next((offset for offset, times in found.items() if 2 * times > len(answers)), 0)


def _add_bare(history: AnswerHistory, words: frozenset[str]) -> Iterator[Fact]:
    known = history.stored().known
    new, days = (words & _accepted()).difference(known.values()), last_begun() + 1 - len(known)
    if len(new) > days:
        raise UnreadableError("history_too_many_words", count=len(new), days=days)
    yield Fact("history_read_bare", count=len(words), new=len(new.difference(history.undated())))
    history.add_imported({}, new)


def _accepted() -> frozenset[str]:
    return frozenset(wordlists.load("guesses-14855"))


def _kept_in(backup: Path) -> Fact:
    return Fact("history_backed_up", path=str(backup))
