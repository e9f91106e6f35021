"""What a text or a file holds for the journal: an export of one, a chat's shares, or a log."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from ....engine.coaching.records import LOST, SavedGame, Score
from ....engine.errors import UnreadableError
from ....engine.lexicon import Pool
from ....engine.people.shares import Chat, Share, Skip
from ....engine.reading.chat.reader import MAX_FILE_BYTES
from ....engine.reading.cleaning import quoted
from ....engine.reading.decoding import decode_text, is_zip, read_limited
from ....engine.reading.logs import Log, Logged, read_log, read_log_file
from ....engine.rules import ROWS, Mode, Row, score
from ....wording import counted
from ...storage.exports import is_export, read_export
from ...storage.journal import Contents
from .base import Coach
from .chats import journal_of, load_chat, local_path, past_answers

_NAMED = 5  # puzzles or people in a note


@dataclass(frozen=True)
class Records:
    new: Contents = field(default_factory=Contents)
    export: Contents | None = None
    skipped: Mapping[str, int] = field(default_factory=dict[str, int])
    notes: tuple[str, ...] = ()


def load_records(
    coach: Coach, text: str, path: str, player: str, mode: str, given: Mapping[int, str]
) -> Records | None:
    """`mode` and the answers `given` are for a log that lacks its own."""
    if text.strip() and path.strip():
        raise UnreadableError("Give `text` or `path`, not both.")
    file = local_path(path) if path.strip() else None
    data = read_limited(file, MAX_FILE_BYTES) if file else b""
    if file and not data:
        raise UnreadableError("The file is empty. Expected a chat, a log or a journal's export.")
    whole = decode_text(data) if data and not is_zip(data) else text
    if is_export(whole):
        return Records(export=read_export(whole))
    chat = load_chat(coach, text, path, player)
    if chat is None or chat.shares:
        return chat and _from_chat(chat)
    try:
        log = read_log_file(file) if file else read_log(text)
    except UnreadableError as error:
        return Records(skipped=chat.skipped, notes=(str(error),))
    return _from_log(coach, log, player.strip(), mode, given)


def told_unrated(count: int) -> list[str]:
    if not count:
        return []
    return [
        f"Not yet rated: {counted(count, 'game')}, counted in scores but not in causes. Each "
        "save rates more, the latest first; save_to_journal with only `seconds` goes on now."
    ]


def _from_chat(chat: Chat) -> Records:
    named, notes = tuple(share for share in chat.shares if share.player), list[str]()
    scores = tuple(Score(s.player, s.puzzle, s.score) for s in chat.bare if s.player and s.score)
    if nameless := len(chat.shares) - len(named):
        notes.append(f"Shares with no name ({nameless}) were not saved. Say whose, in `player`.")
    skipped = Counter(chat.skipped) - Counter({Skip.NO_GRID.value: len(scores)})
    return Records(Contents(shares=named, scores=scores), skipped=skipped, notes=tuple(notes))


def _from_log(coach: Coach, log: Log, player: str, mode: str, given: Mapping[int, str]) -> Records:
    """The owner's words make games; other people's make shares."""
    past, notes = past_answers(coach)
    answers = {**journal_of(coach).read().answers, **past, **given}
    games, shares, scores = list[SavedGame](), list[Share](), list[Score]()
    faults: dict[str, list[int]] = defaultdict(list)
    for each in log.games:
        owner, answer = each.player or player, answers.get(each.puzzle, each.answer)
        rows = tuple(Row(word, score(word, answer)) for word in each.words) if answer else ()
        played = "hard" if each.hard else "normal" if mode == "auto" else cast(Mode, mode)
        game = SavedGame(each.puzzle, rows, played, "today")
        if fault := _fault(each, game, answer, coach.lexicon.pool()):
            faults[fault].append(each.puzzle)
        elif not rows:
            scores.append(Score(owner, each.puzzle, each.score or LOST))
        elif each.player.casefold() == player.casefold():
            games.append(game)
        else:
            patterns = tuple(row.pattern for row in rows)
            shares.append(Share(owner, each.puzzle, patterns, game.score, each.hard, each.words))
    notes += [f"Not saved, as {fault}: {_puzzles(days)}." for fault, days in faults.items()]
    if unchecked := [game for game in games if game.puzzle not in answers]:
        notes.append(
            f"With no past answer to check against, {counted(len(unchecked), 'game')} took the "
            "answer from the log, or from the last word played."
        )
    if games and mode == "auto" and not any(each.hard for each in log.games):
        notes.append("Normal mode was assumed. If they play hard mode, save again with `mode`.")
    if names := sorted({record.player for record in (*shares, *scores)} - {""}):
        notes.append(
            f"Saved under {', '.join(quoted(name, 40) for name in names[:_NAMED])}"
            f"{' and others' if len(names) > _NAMED else ''}. To count a name as the player's own, "
            "give it to journal_report as `player`."
        )
    return Records(
        Contents(tuple(games), tuple(shares), scores=tuple(scores)),
        skipped={fault: len(days) for fault, days in faults.items()},
        notes=(*log.notes, *notes),
    )


def _fault(logged: Logged, game: SavedGame, answer: str, pool: Pool) -> str | None:
    """Why an entry of a log is not a game that can be kept."""
    if any(word not in pool for word in logged.words):
        return "a word is not one that the game accepts"
    if not game.rows:
        return None if logged.score else "the answer is not known (give it in `answers`)"
    if logged.answer not in ("", answer) or not game.game.over:
        return "the game does not end on that day's answer"
    if len(game.rows) > ROWS or any(row.wins for row in game.rows[:-1]):
        return "the words go on after the end"
    return None if logged.score in (None, game.score) else "the score does not fit the words"


def _puzzles(days: list[int]) -> str:
    more = f" and {len(days) - _NAMED:,} more" if len(days) > _NAMED else ""
    return f"puzzle{'s' if len(days) > 1 else ''} {', '.join(map(str, days[:_NAMED]))}{more}"
