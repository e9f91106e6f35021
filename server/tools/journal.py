"""The tools that write to the journal, export it and erase from it."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated

from ...engine.coaching.drill_finder import own_drills
from ...engine.coaching.progress import oldest_first, work_out
from ...engine.coaching.records import SavedGame
from ...engine.errors import CoachError, UnreadableError
from ...engine.files import write_atomically
from ...engine.game import Game
from ...engine.puzzles import date_of, last_begun, puzzle_on
from ...engine.reading.answers import read_date, read_pairs
from ...engine.rules import score
from ...engine.values import Budget
from ...wording import counted
from ..model import Model
from ..storage.exports import LARGEST_PUZZLE, write_export
from ..storage.journal import Contents, Journal, Outcome, Selection
from .common.base import FILE, Coach, ModeChoice, Result, Seconds, tool
from .common.chats import Answers, find_player, journal_of, local_path, past_answers, told_skipped
from .common.loading import load_game
from .common.records import load_records, told_unrated

_DAYS_AGO = {"today": 0, "yesterday": 1}


class Tally(Model):
    new: int = 0
    updated: int = 0
    unchanged: int = 0  # saved before
    conflicting: int = 0  # another game is saved for that player and puzzle, and was kept

    def __str__(self) -> str:
        return ", ".join(f"{count} {outcome}" for outcome, count in vars(self).items() if count)


class Saved(Result):
    games: Tally
    shares: Tally
    answers: Tally
    scores: Tally
    drills: Tally
    skipped: dict[str, int]
    rated: int  # games, by this call
    unrated: int  # games in the journal that still lack their rating or their causes

    def lines(self) -> list[str]:
        tallies = {
            "Games saved": self.games,
            "Shares": self.shares,
            "Answers": self.answers,
            "Scores": self.scores,
            "Drills": self.drills,
        }
        lines = [f"{name}: {tally}." for name, tally in tallies.items() if str(tally)]
        if self.rated:
            lines.append(f"Rated {counted(self.rated, 'game')}.")
        return [*(lines or ["Nothing was found to save."]), *told_skipped(self.skipped)]


@tool("Save to the journal", "writes", "needs_files")
def save_to_journal(
    coach: Coach,
    game: Annotated[str, "The player's own finished game."] = "",
    day: Annotated[str, "If `game` has no `puzzle=`: 'today', 'yesterday' or YYYY-MM-DD."] = "",
    text: Annotated[str, "A pasted chat or log, or lines such as '1812 BYBBG'."] = "",
    path: Annotated[str, "A file: an export of the journal, a chat, or a log.", FILE] = "",
    player: Annotated[str, "Owns what has no name. Leave it out for the player's own log."] = "",
    answers: Answers = "",
    mode: ModeChoice = "auto",
    seconds: Seconds = 2,
) -> Saved:
    """Saves to the journal on this computer: the player's finished `game` with its rating, and
    `answers`; and from `text` or `path`, an export of a journal, the shares in a chat, or a log
    of words or scores by day. Saving the same thing twice changes nothing, and a saved game or
    share is never replaced by a different one. With nothing to save, it rates games that wait.
    """
    journal, given, budget = journal_of(coach), read_pairs(answers), coach.budget(seconds)
    own, notes = _finished(coach, game, day, mode) if game.strip() else ((), list[str]())
    loaded = load_records(coach, text, path, player, mode, given)
    idle = not (own or loaded or given)
    if idle and not _waiting(journal):
        raise UnreadableError(
            "Give a finished `game`, `answers`, or as `text` or `path` a chat, a log or an export."
        )
    new = loaded.new if loaded else Contents()
    new = replace(new, games=(*new.games, *own), answers=given)
    outcomes: dict[str, Counter[Outcome]] = defaultdict(Counter)
    if loaded and loaded.export:
        outcomes |= journal.save(loaded.export)
    moved = journal.set_mode(new.games, mode) if mode != "auto" and new.games else 0
    saved = journal.save(new, correcting=True) if new != Contents() else {}
    for kind, counts in saved.items():
        outcomes[kind] += counts
    outcomes["games"] += Counter[Outcome]({"updated": moved, "unchanged": -moved})
    # What is saved twice, and an export, leave the journal exactly as it was or as it is given.
    changed = moved or (saved and saved["games"].keys() & {"new", "updated"})
    rated = _rate(coach, journal, own, bool(idle or changed), budget)
    if any(counts["conflicting"] for counts in outcomes.values()):
        notes.append("What was saved before was kept. To replace it, forget it and save again.")
    unrated = len(_waiting(journal))
    return Saved(
        **{kind: Tally(**outcomes[kind]) for kind in vars(new)},
        skipped=dict(loaded.skipped) if loaded else {},
        rated=rated,
        unrated=unrated,
        notes=[*notes, *(loaded.notes if loaded else ()), *told_unrated(unrated)],
    )


def _waiting(journal: Journal) -> list[SavedGame]:
    """The games that lack their rating or their causes, latest first."""
    return [game for game in oldest_first(journal.read().games)[::-1] if game.mistakes is None]


def _rate(
    coach: Coach, journal: Journal, own: tuple[SavedGame, ...], others: bool, budget: Budget
) -> int:
    """Rates `own` if it waits, and then the `others` that do, for as long as the budget lasts."""
    waiting, wanted = _waiting(journal), [game.rows for game in own]
    first = [game for game in waiting if game.rows in wanted]
    rest = [game for game in waiting if others and game.rows not in wanted]
    if rated := list(work_out(first + rest, coach.lexicon, coach.advisor, budget)):
        journal.complete(rated)
    return len(rated)


def _finished(
    coach: Coach, text: str, day: str, mode: str
) -> tuple[tuple[SavedGame, ...], list[str]]:
    game, notes = load_game(coach, text, mode)
    if not game.over:
        raise CoachError("This game is still in play. Save it once it is won or lost.")
    if game.summary or game.practice:
        raise CoachError("The journal keeps real games with every row, not practice or a summary.")
    game = _dated(coach, game, day)
    saved = SavedGame(game.puzzle, game.rows, game.mode or "normal", game.pool)
    return (saved,), notes + _doubts(coach, game)


def _dated(coach: Coach, game: Game, day: str) -> Game:
    if day := day.strip().lower():
        ago = _DAYS_AGO.get(day)
        puzzle = read_date(day) if ago is None else puzzle_on(coach.today() - timedelta(ago))
        if game.puzzle not in (None, puzzle):
            raise UnreadableError(
                f"The game says puzzle {game.puzzle}, but {date_of(puzzle)} is puzzle {puzzle}. "
                "Give only the right one."
            )
        game = replace(game, puzzle=puzzle)
    if game.puzzle is not None and game.puzzle > last_begun():
        raise UnreadableError(f"Puzzle {game.puzzle} is not out yet. Check the number or the day.")
    return game


def _doubts(coach: Coach, game: Game) -> list[str]:
    if game.puzzle is None:
        return ["Streaks and the table against friends need the game's `day` or puzzle number."]
    history, notes = past_answers(coach)
    answer = history.get(game.puzzle)
    if answer and any(score(row.word, answer) != row.pattern for row in game.rows):
        return [f"These colours do not fit the answer of puzzle {game.puzzle}. Check the number."]
    return notes


class Counts(Result):
    games: int
    shares: int
    answers: int
    scores: int
    drills: int

    def counted(self) -> str:
        counts = {"game": self.games, "share": self.shares, "answer": self.answers}
        rarer = {"score": self.scores, "drill": self.drills}
        counts |= {name: count for name, count in rarer.items() if count}
        return ", ".join(counted(count, name) for name, count in counts.items())


class Exported(Counts):
    path: str

    def lines(self) -> list[str]:
        return [f"Wrote {self.counted()} to {self.path}"]


@tool("Export the journal", "writes", "needs_files")
def export_journal(
    coach: Coach,
    path: Annotated[str, "A new .json file. By default, one beside the journal.", FILE] = "",
) -> Exported:
    """Writes the whole journal to a new JSON file, which save_to_journal takes back, and returns
    its path. Overwrites nothing.
    """
    journal = journal_of(coach)
    contents, name = journal.read(), f"journal-{datetime.now():%Y-%m-%d-%H%M%S}.json"
    try:
        target = (local_path(path) if path.strip() else journal.folder).absolute()
        target = target / name if target.is_dir() or not path.strip() else target
        if target.suffix.lower() != ".json":
            raise UnreadableError("The export is JSON. Give a folder, or a name ending in .json.")
        if target.exists():
            raise CoachError(f"{target} exists and was left as it is. Choose another name.")
        write_atomically(target, write_export(contents).encode())
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CoachError(f"Cannot write the export ({cause}). Choose another `path`.") from error
    counts = {kind: len(records) for kind, records in vars(contents).items()}
    return Exported(path=str(target), notes=[], **counts)


class Forgotten(Counts):
    def lines(self) -> list[str]:
        return [f"Erased {self.counted()}."]


@tool("Forget from the journal", "writes", "destroys", "needs_files")
def forget_from_journal(
    coach: Coach,
    player: Annotated[str, "A friend's shares and scores: all, or with `puzzle` that one."] = "",
    puzzle: Annotated[int, "Alone: the player's own game and given answer for that puzzle."] = -1,
    game: Annotated[str, "The player's own game with these rows."] = "",
    everything: Annotated[bool, "The whole journal."] = False,
) -> Forgotten:
    """Erases for good from the journal: a friend's shares, one of the player's own games, or
    everything. The history of past answers is not part of the journal, and stays.
    """
    journal, player = journal_of(coach), player.strip()
    if [bool(player) or puzzle != -1, bool(game.strip()), everything].count(True) != 1:
        raise UnreadableError("Say what to forget: `player` or `puzzle`, `game`, or `everything`.")
    if not -1 <= puzzle <= LARGEST_PUZZLE:
        raise UnreadableError(f"There is no puzzle {puzzle}. Check the number.")
    own = (
        load_game(coach, game)[0] if game.strip() else Game(puzzle=puzzle if puzzle >= 0 else None)
    )
    saved = journal.read()
    names = {record.player for record in (*saved.shares, *saved.scores)} - {""}
    gone = [
        each
        for each in saved.games
        if not player
        and (each.rows == own.rows if own.puzzle is None else each.puzzle == own.puzzle)
    ]
    drills = tuple(drill.id for each in gone for drill in own_drills(each))
    name = find_player(player, names) if player else None
    erased = journal.forget(Selection(everything, name, own.puzzle, own.rows, drills))
    return Forgotten(notes=[], **erased)
