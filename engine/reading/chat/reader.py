"""Everybody's shares, from a pasted or exported group chat."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from ...errors import LimitError, UnreadableError
from ...people.shares import Chat, Share, Skip, merged
from ...puzzles import last_begun
from ...rules import LOST
from ..cleaning import clean
from ..decoding import EXPORT_LESS, decode_text, is_zip, read_limited, unmangle, unzip
from ..documents import is_html, is_json, load_json
from ..header import as_wordle, own_title
from .exports import json_records, members, mentioned, table_records
from .messages import Message, split_messages, tidy_name, usual_spellings
from .posts import read_posts
from .records import ChatRecord, signed
from .summaries import with_summaries_read

MAX_CHARACTERS = 2_000_000
MAX_FILE_BYTES = 50_000_000

_SUFFIXES = (".txt", ".json", ".html", ".csv", ".tsv")
_FEW = 2  # days with a second game that one person may well have


def read_chat(text: str, player: str = "", own: bool = False) -> Chat:
    """`player` owns the shares that have no name. `own` lists may be for any language's game.

    >>> [share] = read_chat("Mira: Wordle 1,812 2/6 ⬛🟨⬛⬛🟩 🟩🟩🟩🟩🟩").shares
    >>> share.player, share.puzzle, share.patterns
    ('Mira', 1812, ('BYBBG', 'GGGGG'))
    """
    if len(text) > MAX_CHARACTERS:
        raise LimitError("chat_too_long", most=MAX_CHARACTERS)
    return read_documents([text], player, own)


def read_chat_file(path: Path, player: str = "", own: bool = False) -> Chat:
    return read_chat_bytes(read_limited(path, MAX_FILE_BYTES, EXPORT_LESS), player, own)


def read_chat_bytes(data: bytes, player: str = "", own: bool = False) -> Chat:
    """Reads text, JSON, a table, a page or a zip of them, telling which by its content."""
    if not data:
        raise UnreadableError("chat_file_empty")
    if not is_zip(data):
        return read_documents([decode_text(data)], player, own)
    if not (files := unzip(data, _SUFFIXES, MAX_FILE_BYTES)):
        raise UnreadableError("chat_not_in_zip", suffixes=_SUFFIXES)
    return read_documents([*_readable(files)], player, own)


def chat_text(chat: Chat) -> str:
    """A short text that reads back as the same games, with none of the talk."""
    lines: dict[str, list[str]] = defaultdict(list)
    for share in (*chat.shares, *chat.bare):
        score = f" {'X' if share.score == LOST else share.score}/6{'*' * share.hard}"
        lines[share.player].append(f"Wordle {share.puzzle}{score if share.score else ''}")
        rows = zip_longest(share.patterns, share.words, fillvalue="")
        lines[share.player] += [f"{pattern} {word}".strip() for pattern, word in rows]
    return json.dumps([{"from": name, "text": "\n".join(own)} for name, own in lines.items()])


def _readable(files: Sequence[bytes]) -> Iterator[str]:
    """The files' texts. A broken attachment is passed over, unless it may hold a share."""
    for data in files:
        try:
            text = decode_text(data)
            if is_json(text) and "/6" not in text:
                load_json(text)
            yield text
        except UnreadableError:
            if b"/6" in data or len(files) == 1:
                raise


def read_documents(documents: Sequence[str], player: str = "", own: bool = False) -> Chat:
    messages = _messages(documents)
    if own:
        title = own_title(message.body for message in messages)
        messages = [m._replace(body=as_wordle(m.body, title)) for m in messages]
    return _gather(messages, tidy_name(player), math.inf if own else last_begun())


def _messages(documents: Sequence[str]) -> list[Message]:
    """The messages of all of them.

    Some apps spread a chat over many files, and keep its members' names in one more.
    """
    messages, records = list[Message](), list[ChatRecord]()
    names: dict[str, str] = {}
    for document in documents:
        document = document.lstrip("\ufeff")
        if is_json(document):
            value = load_json(document)
            records += json_records(value, {})
            names |= members(value)
            names |= mentioned(value) if "<@" in document else ()
        elif is_html(document):
            from .pages import page_records  # with the HTML parser, which few calls need

            records += page_records(document)
        elif rows := table_records(document):
            records += rows
        else:
            messages += split_messages(clean(unmangle(document)))
    return [*with_summaries_read([*messages, *signed(records, names)], names)]


def _gather(messages: Sequence[Message], player: str, last_puzzle: float) -> Chat:
    names = usual_spellings(message.sender for message in messages)
    grids, scores = _Games(), _Games()
    run_on: list[Share] = []
    for message in messages:
        for at, post in enumerate(read_posts(names[message.sender], message.body)):
            if isinstance(post, Skip) or message.forwarded:
                grids.skipped[post if isinstance(post, Skip) else Skip.FORWARDED] += 1
            elif post.puzzle > last_puzzle:
                grids.skipped[Skip.NOT_OUT] += 1
            elif not post.patterns:
                grids.skipped[Skip.NO_GRID] += 1
                scores.add(post)
            elif at and message.loose:
                run_on.append(post)
            else:
                grids.add(post)
    for share in run_on:  # the last name's, unless that player has another game for the day
        grids.add(replace(share, player="") if grids.clashes(share) else share)
    for games in (grids, scores):
        games.drop_mixed()
        games.name(player)
    bare = tuple(share for key, share in scores.shares.items() if key not in grids.shares)
    mixed = {why: count for why, count in scores.skipped.items() if why == Skip.MIXED}
    skipped = {str(why): count for why, count in (grids.skipped + Counter(mixed)).items()}
    return Chat(tuple(grids.shares.values()), skipped, bare)


class _Games:
    """One game for each player and puzzle: the first, in the fullest form that it was posted."""

    def __init__(self) -> None:
        self.shares: dict[tuple[str, int], Share] = {}
        self.skipped: Counter[str] = Counter()
        self._second_games: list[tuple[str, int]] = []

    def clashes(self, share: Share) -> bool:
        return not merged(self.shares.get((share.player, share.puzzle), share), share)

    def add(self, share: Share) -> None:
        key = share.player, share.puzzle
        if first := self.shares.get(key):
            if not (fullest := merged(first, share)):
                self._second_games.append(key)
            self.skipped[Skip.REPOST if fullest else Skip.SECOND_GAME] += 1
            share = fullest or first
        self.shares[key] = share

    def drop_mixed(self) -> None:
        """Drops the games of a name that stands for several people, since it often has two games
        for one puzzle. Where there is no name, once is enough.
        """
        played = Counter(name for name, _ in self.shares)
        for name, days in Counter(name for name, _ in set(self._second_games)).items():
            if not name or days > max(_FEW, played[name] // 3):
                extra = sum(other == name for other, _ in self._second_games)
                self.shares = {key: s for key, s in self.shares.items() if s.player != name}
                self.skipped -= Counter({Skip.SECOND_GAME: extra})
                self.skipped[Skip.MIXED] += played[name] + extra

    def name(self, player: str) -> None:
        """Gives `player` the shares that have no name."""
        shares, self.shares = self.shares, {}
        for share in shares.values():
            self.add(share if share.player else replace(share, player=player))
