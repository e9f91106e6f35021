"""The tools that write to the journal, export it and erase from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from itertools import count
from typing import Annotated, Any

from ...engine.coaching.drill_finder import own_drills
from ...engine.coaching.progress import oldest_first, with_ratings
from ...engine.coaching.recall import Recall
from ...engine.coaching.records import SavedGame
from ...engine.errors import CoachError, UnreadableError
from ...engine.facts import Fact
from ...engine.files import write_atomically
from ...engine.game import Game
from ...engine.history import uses
from ...engine.people.shares import name_key
from ...engine.puzzles import date_of, last_begun, puzzle_on
from ...engine.reading.answers import read_pairs
from ...engine.reading.chat.messages import tidy_name
from ...engine.reading.days import read_date
from ...engine.rules import score
from ...engine.values import Budget
from ...wording import counted
from ..model import Model
from ..storage import ledger
from ..storage.exports import LARGEST_PUZZLE, NAME_STAMP, write_export
from ..storage.journal import Contents, Journal
from ..storage.ledger import KINDS, Change, JournalRecord, Ledger
from .common.base import EVIDENT, FILE, Coach, ModeChoice, Result, Seconds, tool
from .common.chats import GivenAnswers, journal_of, local_path, named
from .common.loading import load_game
from .common.records import load_records, told_unrated

_DAYS_AGO = {"today": 0, "yesterday": 1}
_LISTED = 5  # games, puzzles or names in a reply
_BESIDE = 1.0  # seconds for the games that wait, when one game is saved


class Outcomes(Model):
    new: int = 0
    updated: int = 0
    unchanged: int = 0  # saved before
    conflicting: int = 0  # a different game is saved for that player and puzzle
    forgotten: int = 0  # left out of an export, or erased by it, as forgotten since it was saved

    def __str__(self) -> str:
        return ", ".join(f"{count} {outcome}" for outcome, count in asdict(self).items() if count)


class Saved(Result):
    games: Outcomes
    shares: Outcomes
    answers: Outcomes
    scores: Outcomes
    drills: Outcomes
    saved: list[str]  # the latest games that were given or disputed, as the journal has them
    conflicts: list[int]  # puzzles
    skipped: dict[str, int]
    rated: int  # games, by this call
    unrated: int  # games in the journal that still wait for that

    def lines(self) -> list[str]:
        tallies = {kind: getattr(self, kind) for kind in KINDS.values()}
        lines = [f"{kind.title()}: {tally}." for kind, tally in tallies.items() if str(tally)]
        lines[1:1] = [f"  {game}" for game in self.saved]
        if self.rated:
            lines.append(f"Rated {counted(self.rated, 'game')}.")
        return lines or ["Nothing was changed."]


@tool("Save to the journal", "writes", "needs_files")
def save_to_journal(
    coach: Coach,
    game: Annotated[str, "The player's own finished game."] = "",
    day: Annotated[str, "today, yesterday or YYYY-MM-DD."] = "",
    text: Annotated[str, "A pasted chat or log."] = "",
    path: Annotated[str, "A journal export, chat or log.", FILE] = "",
    player: Annotated[str, "The friend whose nameless shares or log it is."] = "",
    answers: GivenAnswers = "",
    mode: ModeChoice = "auto",
    restore: Annotated[bool, "Take back from an export what was forgotten."] = False,
    seconds: Seconds = 25,
) -> Saved:
    """Saves a game, a log, a chat's shares or an export. Saving a game again corrects its day or
    mode. Given nothing, rates the games that wait.
    """
    journal, given, budget = journal_of(coach), read_pairs(answers), coach.budget(seconds)
    own, notes = _finished(coach, game, day, mode) if game.strip() else ((), list[Fact]())
    loaded = load_records(coach, text, path, player, None if mode == "auto" else mode, given)
    new = replace(loaded.new, games=(*loaded.new.games, *own), answers=given)
    idle = not (loaded.export or new.records)
    if idle and not any(each.waiting for each in journal.read().games):
        raise UnreadableError("nothing_given_to_save")
    merged, doubts = _merge(journal, loaded.export, restore) if loaded.export else ([], [])
    changes = journal.save(new) if new.records else []
    stored = (each.record for each in changes if each.outcome != "conflicting")
    kept = [record for record in stored if isinstance(record, SavedGame)]
    disputed = [record for record in _conflicts(merged) if isinstance(record, SavedGame)]
    others = budget.within(_BESIDE) if own else budget
    rated = _rate(coach, journal, kept, others, budget) if idle or kept else 0
    everything = journal.read().games
    notes += [*loaded.notes, *_told(changes, kept), *doubts, *told_unrated(everything)]
    return Saved(
        **_tallies([*merged, *changes]),
        saved=[str(each.game) for each in oldest_first([*disputed, *kept])[-_LISTED:]],
        conflicts=sorted({_whose(each)[1] for each in _conflicts([*merged, *changes])}),
        skipped=dict(loaded.skipped),
        rated=rated,
        unrated=sum(each.waiting for each in everything),
        notes=notes,
    )


def _tallies(changes: Sequence[Change]) -> dict[str, Any]:
    return {
        name: Outcomes(**Counter(each.outcome for each in changes if type(each.record) is kind))
        for kind, name in KINDS.items()
    }


def _rate(
    coach: Coach, journal: Journal, given: Sequence[SavedGame], others: Budget, budget: Budget
) -> int:
    """Rates the games `given`, and then within `others` the rest that wait; the latest first."""
    waiting = [game for game in oldest_first(journal.read().games)[::-1] if game.waiting]
    wanted, engine = {game.rows for game in given}, (coach.lexicon, coach.advisor)
    rated = [*with_ratings((game for game in waiting if game.rows in wanted), *engine, budget)]
    rated += with_ratings((game for game in waiting if game.rows not in wanted), *engine, others)
    journal.rate(rated)
    return len(rated)


def _finished(
    coach: Coach, text: str, day: str, mode: str
) -> tuple[tuple[SavedGame, ...], list[Fact]]:
    game, notes = load_game(coach, text, mode)
    if not game.over:
        raise CoachError("saving_unfinished")
    if game.summary or game.practice or game.given:
        raise CoachError("saving_partial")
    saved = SavedGame.of(_dated(coach, game, day))
    return (saved,), notes + _doubts(coach, saved)


def _dated(coach: Coach, game: Game, day: str) -> Game:
    """With the puzzle of `day`. An Archive game keeps its own, whenever it was played."""
    if (day := day.strip().lower()) and not game.archive:
        ago = _DAYS_AGO.get(day)
        puzzle = read_date(day) if ago is None else puzzle_on(coach.today() - timedelta(ago))
        if game.puzzle not in (None, puzzle):
            raise UnreadableError(
                "day_not_puzzle", said=game.puzzle, day=date_of(puzzle), puzzle=puzzle
            )
        game = replace(game, puzzle=puzzle)
    if game.puzzle is not None and game.puzzle > last_begun():
        raise UnreadableError("saving_future_puzzle", puzzle=game.puzzle)
    return game


def _doubts(coach: Coach, game: SavedGame) -> list[Fact]:
    """A note if its colours do not fit its day's answer."""
    history = coach.lexicon.history()
    answer = None if game.puzzle is None else history.get(game.puzzle)
    if not answer or all(score(row.word, answer) == row.pattern for row in game.rows):
        return []
    days = uses(history, game.rows[-1].word) if game.rows[-1].wins else []
    return [Fact("saved_on_wrong_day", puzzle=game.puzzle, days=[*map(date_of, days[-1:])])]


def _merge(journal: Journal, export: Ledger, restore: bool) -> tuple[list[Change], list[Fact]]:
    dropped = set(journal.ledger().dropped())
    changes = journal.save(export.contents) if restore else journal.merge(export)
    notes = _told_puzzles("merge_conflicts", _conflicts(changes))
    notes += _told_puzzles("merge_kept_older", set(journal.ledger().dropped()) - dropped)
    if left_out := sum(each.outcome == "forgotten" and not each.before for each in changes):
        notes.append(Fact("export_records_forgotten", records=left_out))
    return changes, notes


def _conflicts(changes: Iterable[Change]) -> list[JournalRecord]:
    return [each.record for each in changes if each.outcome == "conflicting"]


def _whose(record: JournalRecord) -> tuple[str, int]:
    """The friend's name if it is a friend's, and the puzzle."""
    return getattr(record, "player", ""), getattr(record, "puzzle", None) or 0


def _told_puzzles(code: str, records: Iterable[JournalRecord]) -> list[Fact]:
    places = sorted({_whose(each) for each in records if not isinstance(each, Recall)})
    told = [Fact("whose_puzzle", player=name, puzzle=day) for name, day in places]
    return [Fact(code, puzzles=told[:_LISTED], more=len(told[_LISTED:]))] if told else []


def _told(changes: Sequence[Change], kept: Sequence[SavedGame]) -> list[Fact]:
    notes = _told_puzzles("save_conflicts", _conflicts(changes))
    for _, after, before in changes:
        match before, after:
            case SavedGame(puzzle=int(was)), SavedGame(puzzle=int(now)) if was != now:
                notes.append(Fact("game_moved", before=was, after=now))
            case _:
                pass
    notes = notes[:_LISTED]
    if any(game.puzzle is None and not game.archive for game in kept):
        notes.append(Fact("saved_without_day"))
    if any(game.archive for game in kept):
        notes.append(Fact("saved_from_archive"))
    if kept and all(
        game.mode_assumed and replace(game.game, mode=None).may_be_hard for game in kept
    ):
        notes.append(Fact("saved_mode_assumed"))
    return notes


class Counts(Result):
    games: int
    shares: int
    answers: int
    scores: int
    drills: int

    def counted(self) -> str:
        counts = ((getattr(self, kind), kind.removesuffix("s")) for kind in KINDS.values())
        return ", ".join(counted(count, name) for count, name in counts if count) or "nothing"


def _counts(records: Iterable[JournalRecord]) -> dict[str, Any]:
    kinds = Counter(map(type, records))
    return {name: kinds[kind] for kind, name in KINDS.items()}


class Exported(Counts):
    path: str

    def lines(self) -> list[str]:
        return [f"Wrote {self.counted()} to {self.path}"]


@tool("Export the journal", "writes", "needs_files")
def export_journal(
    coach: Coach,
    path: Annotated[str, "A folder, or a new .json file.", FILE] = "",
) -> Exported:
    """Writes the journal to a new JSON file, which save_to_journal takes back."""
    journal = journal_of(coach)
    whole, name = journal.ledger(), f"journal-{datetime.now():{NAME_STAMP}}"
    try:
        target = (local_path(path) if path.strip() else journal.folder).absolute()
        if target.is_dir() or not path.strip():
            names = (target / f"{name}{f'-{n}' * (n > 1)}.json" for n in count(1))
            target = next(each for each in names if not each.exists())
        if target.suffix.lower() != ".json":
            raise UnreadableError("export_name_not_json")
        if target.exists():
            raise CoachError("export_exists", path=str(target))
        write_atomically(target, write_export(whole, indent=1).encode(), private=True)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise CoachError("export_not_written", cause=cause) from error
    return Exported(path=str(target), **_counts(whole.contents.records))


class Forgotten(Counts):
    player: str | None  # the friend whose records went, as the journal spelt it

    def lines(self) -> list[str]:
        whose = f' of "{self.player}"' if self.player else ""
        return [f"Erased {self.counted()}{whose}."]


@tool("Forget from the journal", "writes", "destroys", "needs_files")
def forget_from_journal(
    coach: Coach,
    player: Annotated[str, "A friend's full name; `puzzle` limits it to a day."] = "",
    puzzle: Annotated[int, "Alone: the player's own game of that puzzle."] = -1,
    game: Annotated[str, "The player's own game."] = "",
    everything: Annotated[bool, "The whole journal.", EVIDENT] = False,
) -> Forgotten:
    """Erases a friend's records, one of the player's games, or everything."""
    journal, player = journal_of(coach), player.strip()
    if [bool(player) or puzzle != -1, bool(game.strip()), everything].count(True) != 1:
        raise UnreadableError("forget_what")
    if not -1 <= puzzle <= LARGEST_PUZZLE:
        raise UnreadableError("forget_no_such_puzzle", puzzle=puzzle)
    own = load_game(coach, game)[0] if game.strip() else Game(puzzle=None if puzzle < 0 else puzzle)
    saved = journal.ledger()
    name = _full_name(player, saved.contents) if player else ""
    if everything:
        scope = ledger.EVERYTHING
    elif name or own.puzzle is not None:
        scope = ledger.of_person(name, own.puzzle)
    else:
        scope = ledger.with_rows(own.rows)
    games = (each for each in saved.within(scope) if isinstance(each, SavedGame))
    drills = [ledger.of_drill(drill.id) for each in games for drill in own_drills(each)]
    return Forgotten(player=name or None, **_counts(journal.forget([scope, *drills])))


def _full_name(typed: str, saved: Contents) -> str:
    """As the journal spells it. Part of a name is refused, since erasing cannot be undone."""
    names = {name_key(each.player): each.player for each in (*saved.shares, *saved.scores)}
    names.pop("", None)
    if name := names.get(name_key(tidy_name(typed))):
        return name
    alike = [name for key, name in names.items() if name_key(typed) in key]
    listed = sorted(alike or names.values())[: 2 * _LISTED]
    raise UnreadableError("forget_unknown_name", typed=typed[:60], names=[*map(named, listed)])
