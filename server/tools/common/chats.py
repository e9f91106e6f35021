"""What the tools that take a chat share: reading it, the journal, and the puzzles' answers."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Annotated

from ....engine.errors import CoachError, UnreadableError
from ....engine.facts import Fact
from ....engine.lexicon import Pool
from ....engine.people.shares import Chat, Share, Skip, name_key
from ....engine.puzzles import last_ended
from ....engine.reading.chat.messages import tidy_name
from ....engine.reading.chat.reader import read_chat, read_chat_file
from ....engine.reading.cleaning import quoted, read_word
from ...storage.answer_service import fetch_for, offline
from ...storage.history import AnswerHistory, HistoryError
from ...storage.journal import Contents, Journal
from .base import FILE, Coach

ChatText = Annotated[str, "A pasted chat."]
ChatPath = Annotated[str, "A chat's export, or its zip.", FILE]
GivenAnswers = Annotated[str, "As '1812=crane 2026-06-06=moist'."]
KnownOpeners = Annotated[str, "Known ones: 'Mira=stare'."]

_LOOK_UP_SECONDS = 3.0
_LOOK_UP_PAUSE = 0.05
_NAMES_LISTED = 12
_SAID = re.compile(r"(?:^|(?<=[\s,;]))([^=]{0,100})=\s*([^\s,;=]+)")
_AROUND = " \t\n,;.\"'"


def journal_of(coach: Coach) -> Journal:
    if coach.data is None:
        raise CoachError("chat_no_journal")
    return Journal(coach.data)


def load_chat(coach: Coach, text: str, path: str, player: str) -> Chat | None:
    if text.strip() and path.strip():
        raise UnreadableError("chat_given_twice")
    own = bool(coach.lexicon.own)
    if not path.strip():
        return read_chat(text, player, own) if text.strip() else None
    if coach.data is None:
        raise CoachError("chat_no_files")
    return read_chat_file(local_path(path), player, own)


def own_games(saved: Contents) -> list[Share]:
    """The daily games of the journal's owner, as shares with no name."""
    return [
        Share("", game.day, patterns, game.score, game.mode != "normal", words)
        for game in saved.games
        if game.day is not None
        for words, patterns in [zip(*game.rows, strict=True)]
    ]


def ended_puzzle(pool: Pool, shares: Iterable[Share]) -> int:
    """The latest that nobody is still playing. With own lists, the one before the last shared."""
    return max((share.puzzle for share in shares), default=0) - 1 if pool.own else last_ended()


def local_path(path: str) -> Path:
    try:
        return Path(path.strip()).expanduser()
    except RuntimeError as error:
        raise UnreadableError("path_no_home", path=quoted(path)) from error


def find_player(wanted: str, names: Collection[str]) -> str:
    """The one of `names` that `wanted` means. Capitals may differ, and a first name will do."""
    typed = name_key(tidy_name(wanted))
    alike = [name for name in names if name_key(name) == typed]
    longer = [name for name in names if name_key(name).startswith(f"{typed} ")]
    found = [wanted] if wanted in names else alike or longer
    if len(found) == 1:
        return found[0]
    listed = [*map(named, sorted(found or names)[:_NAMES_LISTED])]
    code = "player_unclear" if found else "player_unknown"
    raise UnreadableError(code, name=quoted(wanted, 40), names=listed)


def read_openers(
    text: str, names: Collection[str], picked: Collection[str], pool: Pool
) -> dict[str, str]:
    """`Mira=stare, Tove Lind=crane`, by name. A word alone will do where one player is picked."""
    said: dict[str, str] = {}
    for name, typed in _SAID.findall(text) if "=" in text else [("", text)] * bool(text.strip()):
        if not name.strip() and len(picked) != 1:
            raise UnreadableError("opener_whose")
        if (word := read_word(typed)) not in pool:
            raise UnreadableError("not_accepted", word=word)
        who = find_player(name.strip(_AROUND), names) if name.strip() else min(picked)
        if said.setdefault(who, word) != word:
            raise UnreadableError("opener_twice", name=named(who))
    if "=" in text and (rest := _SAID.sub("", text).strip(_AROUND)):
        raise UnreadableError("opener_unreadable", text=quoted(rest))
    return said


def told_skipped(skipped: Mapping[str, int]) -> list[Fact]:
    reasons = [Fact("chat_skip", reason=reason, count=count) for reason, count in skipped.items()]
    told = [Fact("chat_skipped", reasons=reasons)] if skipped else []
    return [*told, Fact("chat_senders_mixed")] if Skip.MIXED in skipped else told


def named(name: str) -> str:
    """A name is somebody else's text, so it is shown in quotes."""
    return f'"{name}"' if name else "No name"


def find_answers(
    coach: Coach, puzzles: Iterable[int], given: Mapping[int, str], saved: Mapping[int, str]
) -> tuple[dict[int, str], list[Fact]]:
    """Answers and notes. Those `given` now outrank the history, which outranks those `saved`.

    Any of `puzzles` that has ended and is still unknown is looked up, where that is allowed.
    """
    past = coach.lexicon.history()
    answers, notes = {**saved, **past, **given}, list[Fact]()
    if differing := [day for day, word in given.items() if past.get(day, word) != word]:
        notes.append(Fact("chat_answer_differs", puzzles=differing[:5]))
    last = last_ended()
    wanted = sorted({day for day in puzzles if day <= last} - answers.keys(), reverse=True)
    if wanted and coach.data and not (offline() or coach.lexicon.own):
        found, trouble = fetch_for(_LOOK_UP_SECONDS, wanted, _LOOK_UP_PAUSE)
        try:
            AnswerHistory(coach.data).add(found)
        except HistoryError as error:
            trouble = [error.fact]
        return answers | found, notes + trouble
    return answers, notes
