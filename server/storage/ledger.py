"""The journal as a value, which merges with another to the same result in any order.

A *ledger* holds each record with the time at which it was saved, and for whatever was forgotten, a
hash with the time of that. Merging is the union of both, less the records saved before they were
forgotten. What the journal *contains* is what saving those records in order of time would give.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple, Self, TypeVar

from ...engine.coaching.recall import Recall
from ...engine.coaching.records import SavedGame, Score
from ...engine.people.shares import Share, merged, name_key
from ...engine.puzzles import last_begun
from ...engine.rules import Row

# Times are microseconds since 1970. Versions 1 and 2 kept none, so all of a file's records get the
# second in which it was written, on a smaller scale that puts them before any real time.
OLD_SECOND = 10**5  # with room to number the records
UNDATED = 10**9 * OLD_SECOND  # below this, even that second is a guess
UNTIMED = 10**10 * OLD_SECOND
_SAME_GAME = 300  # days within which the same rows are one game: no answer returns so soon


class Answer(NamedTuple):
    puzzle: int
    word: str


JournalRecord = SavedGame | Share | Answer | Score | Recall
Kind = Literal["games", "shares", "answers", "scores", "drills"]
KINDS: dict[type[JournalRecord], Kind] = {
    SavedGame: "games",
    Share: "shares",
    Answer: "answers",
    Score: "scores",
    Recall: "drills",
}
SaveOutcome = Literal["new", "updated", "unchanged", "conflicting", "forgotten"]
Scope = tuple[object, ...]  # what can be forgotten at once
EVERYTHING: Scope = ()
_R = TypeVar("_R", bound=JournalRecord)


class TimedRecord(NamedTuple):
    saved: int
    record: JournalRecord


class Change(NamedTuple):
    outcome: SaveOutcome
    record: JournalRecord  # as the journal now has it, unless it is forgotten
    before: JournalRecord | None = None


@dataclass(frozen=True)
class Contents:
    games: tuple[SavedGame, ...] = ()  # in the order saved
    shares: tuple[Share, ...] = ()
    answers: Mapping[int, str] = field(default_factory=dict[int, str])
    scores: tuple[Score, ...] = ()
    drills: tuple[Recall, ...] = ()

    @classmethod
    def of(cls, records: list[JournalRecord]) -> Self:
        def each(kind: type[_R]) -> tuple[_R, ...]:
            return tuple(record for record in records if isinstance(record, kind))

        by_person = attrgetter("player", "puzzle")
        shares = tuple(sorted(each(Share), key=by_person))
        scores = tuple(sorted(each(Score), key=by_person))
        return cls(each(SavedGame), shares, dict(each(Answer)), scores, each(Recall))

    @property
    def records(self) -> list[JournalRecord]:
        answers = (Answer(*pair) for pair in self.answers.items())
        return [*self.games, *self.shares, *answers, *self.scores, *self.drills]

    @property
    def known_answers(self) -> dict[int, str]:
        """Those that the player gave, or found by winning."""
        won = (game for game in self.games if game.rows[-1].wins)
        found = {game.puzzle: game.rows[-1].word for game in won if game.puzzle is not None}
        return found | dict(self.answers)

    def results(self) -> dict[str, dict[int, int]]:
        """Each person's score in each daily puzzle. The owner's name is empty."""
        own = (Score("", game.day, game.score) for game in self.games if game.day is not None)
        results, last = defaultdict[str, dict[int, int]](dict), last_begun()
        for record in (*self.scores, *self.shares, *own):
            if record.score and record.puzzle <= last:  # earlier versions saved "Wordle 18,140"
                results[record.player][record.puzzle] = record.score
        return dict(results)


def of_person(name: str, puzzle: int | None = None) -> Scope:
    """All of somebody's records, or those of one puzzle. The owner's name is empty."""
    return "person", name_key(name), puzzle


def with_rows(rows: tuple[Row, ...]) -> Scope:
    return "rows", rows


def of_drill(drill: str) -> Scope:
    return "drill", drill


def _place(record: JournalRecord) -> Scope:
    """The journal contains one record for each place."""
    match record:
        case SavedGame():
            return "game", record.rows if record.puzzle is None else record.puzzle, record.archive
        case Share() | Score():
            return KINDS[type(record)], name_key(record.player), record.puzzle
        case Answer():
            return "answer", record.puzzle
        case Recall():
            return of_drill(record.drill)


def _scopes(record: JournalRecord) -> list[Scope]:
    """Each scope that it is in, the narrowest first. Exports keep their hashes: change none."""
    place = _place(record)
    match record:
        case SavedGame():
            return [(*place, record.rows), with_rows(record.rows), of_person("", record.puzzle)]
        case Share() | Score():
            played = record.patterns if isinstance(record, Share) else record.score
            name = record.player
            return [(*place, played), of_person(name, record.puzzle), of_person(name)]
        case Answer():
            return [place, of_person("", record.puzzle)]
        case Recall():
            return [place]


def _hash(scope: Scope) -> str:
    return hashlib.sha256(json.dumps(scope).encode()).hexdigest()[:16]


def _remembered(entries: Iterable[TimedRecord], forgotten: Mapping[str, int]) -> list[TimedRecord]:
    """Those that were not forgotten after they were saved."""
    cleared, last = forgotten.get(_hash(EVERYTHING), 0), max(forgotten.values(), default=0)
    return [
        entry
        for entry in entries
        if entry.saved >= last
        or all(entry.saved >= forgotten.get(_hash(s), cleared) for s in _scopes(entry.record))
    ]


def _unrated(record: JournalRecord) -> JournalRecord:
    if isinstance(record, SavedGame):
        return replace(record, ratings=(), mistakes=None, edition=0)
    return record


def _order(entry: TimedRecord) -> tuple[int, int, str]:
    """By time. Of two copies of a game saved at once, the better rated comes later, and then
    the one in hard mode, which is never assumed and so was the correction.
    """
    saved, record = entry
    if isinstance(record, SavedGame):
        rest = f"{record.puzzle or 0:6}{record.mode != 'normal'}{record}"
        return saved, record.edition + bool(record.ratings), rest
    return saved, 0, repr(record)


def _combined(old: JournalRecord, new: JournalRecord) -> JournalRecord | None:
    """`old` as a later save of `new` leaves it. None if they are different games."""
    match old, new:
        case SavedGame(), SavedGame():
            return _corrected(old, new) if old.rows == new.rows else None
        case Share(), Share():
            return merged(old, replace(new, player=old.player))
        case Score(), Score():
            return old if old.score == new.score else None
        case Recall(), Recall():
            return replace(new if new.seen > old.seen else old, first=old.first or new.first)
        case _:
            return new


def _corrected(old: SavedGame, new: SavedGame) -> SavedGame:
    """The later day and the later mode hold, where they were stated."""
    mode = old.mode if new.mode_assumed else new.mode
    alike = [game for game in (old, new) if (game.mode, game.pool) == (mode, new.pool)]
    rated = max(alike, key=lambda game: (game.edition, bool(game.ratings)), default=None)
    redated = new.puzzle not in (None, old.puzzle)
    return replace(
        rated or replace(new, mode=mode, ratings=(), mistakes=None, edition=0),
        puzzle=new.puzzle if redated else old.puzzle,
        archive=new.archive or (old.archive and not redated),
        mode_assumed=old.mode_assumed and new.mode_assumed,
    )


def _corrects(new: JournalRecord, old: JournalRecord) -> bool:
    """Whether it says otherwise, and does not just say more."""
    if isinstance(new, SavedGame) and isinstance(old, SavedGame):
        return new.mode != old.mode or old.puzzle not in (None, new.puzzle)
    return isinstance(new, Answer) and new != old


@dataclass
class _Held:
    record: JournalRecord
    saved: int
    sources: list[JournalRecord]  # every record that was saved for this place
    contested: bool = False


class _Replay:
    """Records by place, as saving entries one after another leaves them."""

    def __init__(self, entries: Iterable[TimedRecord]) -> None:
        self.places: dict[Scope, _Held] = {}
        self._places_of = defaultdict[tuple[Row, ...], list[Scope]](list)
        for entry in entries:
            self.add(entry)

    def find(self, record: JournalRecord, saved: int = 0) -> _Held | None:
        """What a save of `record` would change: the same game, even under a nearby day, or else
        whatever is in its place. Games saved together, at the time `saved`, are never the same.
        """
        there = self.places.get(_place(record))
        if not isinstance(record, SavedGame):
            return there
        for held in filter(None, [there, *map(self.places.get, self._places_of[record.rows])]):
            twin = held.record
            if isinstance(twin, SavedGame) and twin.rows == record.rows:
                if held is there or twin.puzzle is None or record.puzzle is None:
                    return held
                if abs(twin.puzzle - record.puzzle) < _SAME_GAME and held.saved != saved:
                    return held
        return there

    def add(self, entry: TimedRecord) -> Change:
        saved, record = entry
        if not (held := self.find(record, saved)):
            self._put(_Held(record, saved, [record]))
            return Change("new", record)
        before, after = held.record, _combined(held.record, record)
        rival = held if after is None else self.places.get(_place(after), held)
        rival.sources.append(record)
        clashes = after is None or rival is not held
        if clashes and saved >= UNTIMED:
            rival.contested = True
            return Change("conflicting", rival.record)
        after = after or record  # an old file cannot say that what it replaces was forgotten
        unordered = held.saved < UNDATED and saved < UNTIMED
        held.contested |= clashes or (unordered and _corrects(after, before))
        del self.places[_place(before)]
        held.record, held.saved = after, saved
        self._put(held)
        return Change("unchanged" if after == before else "updated", after, before)

    def _put(self, held: _Held) -> None:
        self.places[_place(held.record)] = held
        if isinstance(held.record, SavedGame):
            self._places_of[held.record.rows].append(_place(held.record))


@dataclass(frozen=True)
class Ledger:
    entries: tuple[TimedRecord, ...] = ()  # oldest first
    forgotten: Mapping[str, int] = field(default_factory=dict[str, int])  # by a scope's hash

    def joined(self, entries: Iterable[TimedRecord], forgotten: Mapping[str, int]) -> "Ledger":
        times = dict(sorted([*self.forgotten.items(), *forgotten.items()]))  # the latest holds
        cleared = times.get(_hash(EVERYTHING), 0)
        times = {key: time for key, time in times.items() if time >= cleared}
        here = self.entries if times == self.forgotten else _remembered(self.entries, times)
        latest = dict[JournalRecord, TimedRecord]()
        for entry in reversed(sorted([*here, *_remembered(entries, times)], key=_order)):
            latest.setdefault(_unrated(entry.record), entry)
        return Ledger(tuple(reversed(latest.values())), times)

    @cached_property
    def _replay(self) -> _Replay:
        return _Replay(self.entries)

    @property
    def contents(self) -> Contents:
        """Each person has the spelling of their oldest record."""
        records, names = list[JournalRecord](), dict[str, str]()
        for held in self._replay.places.values():
            record = held.record
            if isinstance(record, Share | Score):
                name = names.setdefault(name_key(record.player), record.player)
                record = record if name == record.player else replace(record, player=name)
            records.append(record)
        return Contents.of(records)

    def after(self, clock: int) -> int:
        """The time for a change: after all that is here, even if some clock was wrong."""
        return 1 + max([clock, *self.forgotten.values(), *(each.saved for each in self.entries)])

    def saving(self, records: Iterable[JournalRecord], now: int) -> tuple["Ledger", list[Change]]:
        """A record that conflicts with one that is here is not kept, nor is one that changes
        nothing, unless it confirms a record that is disputed or has no real time.
        """
        replay = _Replay(self.entries)
        changes = [replay.add(TimedRecord(now, record)) for record in records]
        unsure = {at for at, h in self._replay.places.items() if h.contested or h.saved < UNTIMED}
        places = {_place(each.record) for each in changes if each.outcome == "unchanged"} & unsure
        places |= {_place(each.record) for each in changes if each.outcome in ("new", "updated")}
        changed = [held for place, held in replay.places.items() if place in places]
        older = filter(None, (self._replay.find(held.record, now) for held in changed))
        replaced = {_hash(_scopes(each)[0]): now for held in older for each in held.sources}
        return self.joined((TimedRecord(now, held.record) for held in changed), replaced), changes

    def merging(self, other: "Ledger") -> tuple["Ledger", list[Change]]:
        """Says what became of each record of `other`, and of those here that it has forgotten."""
        merged = self.joined(other.entries, other.forgotten)
        changes = [self._change(held.record, merged) for held in other._replay.places.values()]
        return merged, changes + [Change("forgotten", gone, gone) for gone in self._lost_in(merged)]

    def _change(self, record: JournalRecord, later: "Ledger") -> Change:
        was, now = self._replay.find(record), later._replay.find(record)
        if not now:
            return Change("forgotten", record)
        if now.contested:
            return Change("conflicting", now.record)
        if not was:
            return Change("new", now.record)
        return Change(
            "unchanged" if was.record == now.record else "updated", now.record, was.record
        )

    def _lost_in(self, later: "Ledger") -> list[JournalRecord]:
        return [record for record in self.contents.records if not later._replay.find(record)]

    def dropped(self) -> list[JournalRecord]:
        """What an older file of version 1 or 2 has and the latest lacks. It may have been
        forgotten between them, or saved in another chat, and those versions cannot say which.
        """
        latest = max((saved for saved, _ in self.entries if saved < UNTIMED), default=0)
        held = self._replay.places.values()
        return [each.record for each in held if each.saved // OLD_SECOND < latest // OLD_SECOND]

    def rating(self, games: Iterable[SavedGame]) -> "Ledger":
        """With these games' ratings. Each keeps its time, so nothing forgotten comes back."""
        times = {_unrated(record): saved for saved, record in self.entries}
        rated = [
            TimedRecord(times.get(_unrated(game), held.saved), game)
            for game in games
            if (held := self._replay.find(game)) and _unrated(held.record) == _unrated(game)
        ]
        return self.joined(rated, {})

    def within(self, scope: Scope) -> Iterator[JournalRecord]:
        return (record for _, record in self.entries if scope in _scopes(record))

    def forgetting(self, scopes: list[Scope], now: int) -> tuple["Ledger", list[JournalRecord]]:
        """Also gives what was erased. A game is forgotten for every day that it was saved under."""
        chosen = set(scopes)
        held = (h for h in self._replay.places.values() if chosen.intersection(_scopes(h.record)))
        chosen |= {_scopes(each)[0] for h in held if len(h.sources) > 1 for each in h.sources}
        later = self.joined((), dict.fromkeys(map(_hash, chosen), now))
        return later, self._lost_in(later)
