"""The journal as tools see it, and what a text or a file holds for it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ....engine.coaching.records import SavedGame, Score
from ....engine.errors import UnreadableError
from ....engine.facts import Fact
from ....engine.people.shares import Chat, Share, Skip, name_key
from ....engine.reading.chat.messages import tidy_name
from ....engine.reading.chat.reader import MAX_FILE_BYTES
from ....engine.reading.decoding import decode_text, is_zip, read_limited
from ....engine.reading.logs import Log, read_log, read_log_file
from ....engine.rules import Mode
from ...storage.exports import is_export, read_export
from ...storage.journal import Contents
from ...storage.ledger import Ledger
from .base import Coach
from .chats import journal_of, load_chat, local_path, named, told_skipped

_NAMED = 5  # people in a note


def told_unrated(games: Iterable[SavedGame]) -> list[Fact]:
    waiting = [game for game in games if game.waiting]
    older = sum(bool(game.ratings) for game in waiting)
    notes = [
        Fact("games_unrated", games=len(waiting) - older),
        Fact("games_rated_before", games=older),
    ]
    return [note for note in notes if note["games"]]


@dataclass(frozen=True)
class Records:
    new: Contents = field(default_factory=Contents)
    export: Ledger | None = None
    skipped: Mapping[str, int] = field(default_factory=dict[str, int])
    notes: tuple[Fact, ...] = ()


def load_records(
    coach: Coach, text: str, path: str, player: str, mode: Mode | None, given: Mapping[int, str]
) -> Records:
    """From an export, a chat or a log. `mode` and the answers `given` are for a log."""
    if text.strip() and path.strip():
        raise UnreadableError("journal_text_and_path")
    file = local_path(path) if path.strip() else None
    data = read_limited(file, MAX_FILE_BYTES) if file else b""
    if file and not data:
        raise UnreadableError("journal_file_empty")
    whole = decode_text(data) if data and not is_zip(data) else text
    if is_export(whole):
        return Records(export=read_export(whole, file.name if file else ""))
    chat = load_chat(coach, text, path, player)
    if chat is None:
        return Records()
    if chat.shares:
        return _from_chat(chat)
    answers = {**journal_of(coach).read().answers, **coach.lexicon.history(), **given}
    known = "", answers, coach.lexicon.pool()
    try:
        log = read_log_file(file, *known) if file else read_log(text, *known)
    except UnreadableError as error:
        if chat.bare:
            return _from_chat(chat)
        causes = [error.fact, *told_skipped(chat.skipped)]
        raise UnreadableError("nothing_to_save", causes=causes) from error
    return _from_log(log, tidy_name(player), mode)


def _from_chat(chat: Chat) -> Records:
    shares = tuple(share for share in chat.shares if share.player)
    scores = tuple(Score(s.player, s.puzzle, s.score) for s in chat.bare if s.player and s.score)
    nameless = len(chat.shares) - len(shares)
    notes = (Fact("shares_nameless", shares=nameless),) if nameless else ()
    skipped = Counter(chat.skipped) - Counter({Skip.NO_GRID.value: len(scores)})
    if not (shares or scores):
        raise UnreadableError("nothing_to_save", causes=[*notes, *told_skipped(skipped)])
    new = Contents(shares=shares, scores=scores)
    return Records(new, None, skipped, (*notes, *told_skipped(skipped)))


def _from_log(log: Log, player: str, mode: Mode | None) -> Records:
    """The owner's words make games; other people's make shares."""
    games, shares, scores = list[SavedGame](), list[Share](), list[Score]()
    assumed = not (mode or any(each.hard for each in log.games))
    for each in log.games:
        owner = each.player or player
        if not each.words:
            scores.append(Score(owner, each.puzzle, each.score))
        elif name_key(each.player) == name_key(player):
            played = "hard" if each.hard else mode or "normal"
            games.append(SavedGame(each.puzzle, each.rows, played, "today", mode_assumed=assumed))
        else:
            patterns = tuple(row.pattern for row in each.rows)
            shares.append(Share(owner, each.puzzle, patterns, each.score, each.hard, each.words))
    notes = [*log.notes, *log.word_notes]
    if names := sorted({named(each.player) for each in (*shares, *scores) if each.player}):
        notes.append(Fact("saved_under_names", names=names[:_NAMED], more=len(names[_NAMED:])))
    new = Contents(tuple(games), tuple(shares), scores=tuple(scores))
    skipped = {"line of the log": len(log.skipped)} if log.skipped else {}
    return Records(new, None, skipped, tuple(notes))
