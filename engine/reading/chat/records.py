"""Which field of an export's records names the sender, told by its key and by what it holds."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...people.shares import name_key
from ..cleaning import LETTER, clean
from ..decoding import reread, unmangle
from ..documents import spaced
from ..header import FIRST_ROW, HEADER, NUMBER
from ..squares import SQUARE
from .messages import MAX_NAME, Message, split_messages, tidy_name
from .summaries import TALLY

Fields = Mapping[str, str]

_MAY_SHARE = re.compile(rf"{SQUARE}|/ ?6|square|ð|â¬|[gybx]{{5}}|wordle|&#", re.IGNORECASE)
_SHARE = re.compile(rf"{SQUARE}{{5}}|{TALLY.pattern}|(?<![\w/])wordle #?\d", re.IGNORECASE)
_NUMBERED = re.compile(rf"({NUMBER})\W{{1,6}}[1-6x] ?/ ?6", re.IGNORECASE)

_PERSON = r"sender|author|from|user|player|who|creator|person|member|speaker|contact|profile"
_NAMES = (
    *("real name", "display name", "nickname", "global name", "full name", "name", "username"),
    *_PERSON.split("|"),
    *("nick", "handle", "email", "address"),
)
_ACCOUNT = re.compile(rf"user|(?:.* )?(?:{_PERSON}) (?:id|uuid)")
_FORWARDED = re.compile(r"forward(?:ed)?(?: from)?(?: name)?")
_PUZZLE = re.compile(r"(?:wordle|puzzle)(?: (?:number|num|no|#))?|wordle id")
_SENT = re.compile(r"(?:.* )?(?:timestamp|date|time|created at|sent)")
_MINE = re.compile(r"(?:.* )?from me")
NOT_THE_SENDERS = re.compile(
    r"\b(?:chat|thread|group|channel|conversation|room|guild|server|team|file|app|game|recipient"
    r"|to|reply|quote|referenced?|parent|edited|mention|reaction|forward|saved|snapshot|embed"
    r"|attachment|entitie|block)(?:s|e?d)?\b"
)
_NO_NAME = re.compile(
    r"\d:\d\d|\d[/.-]\d+[/.-]\d|://|\d\b.*\b20\d\d\b|^(?:true|false|yes|no|\w{3,6}day)$",
    re.IGNORECASE,
)


class ChatRecord(NamedTuple):
    """A text that holds a share, and what is said beside it."""

    body: str
    fields: Fields
    outer: Fields  # of whatever holds the record, such as the chat or a player's list of games


def share_in(text: str) -> str:
    """`text` made clean, if there may be a share in it."""
    if len(text) < 5 or not _MAY_SHARE.search(text):
        return ""
    text = clean(unmangle(text))
    return text if _SHARE.search(text) or HEADER.search(text) or FIRST_ROW.search(text) else ""


def signed(records: Sequence[ChatRecord], members: Fields) -> Iterator[Message]:
    """Each record under its sender's name. `members` holds the names of accounts."""
    records = [*map(_with_puzzle, records)]
    senders = _senders(records, members)
    nameless = not any(senders)
    for record, sender in zip(records, senders, strict=True):
        source = tidy_name(_source(record.fields))
        sent = _first(record.fields, _keys(tuple(record.fields), _SENT))
        if nameless:  # then the text itself may name them
            yield from (m._replace(sent=m.sent or sent) for m in split_messages(record.body))
        else:
            yield Message(sender, record.body, forwarded=source not in ("", sender), sent=sent)


def _with_puzzle(record: ChatRecord) -> ChatRecord:
    """A grid may have its puzzle's number in a field of its own."""
    day = _first(record.fields, _keys(tuple(record.fields), _PUZZLE))
    if re.match(rf"\s*{SQUARE}", record.body) and re.fullmatch(f"#?(?:{NUMBER})", day):
        return record._replace(body=f"Wordle {day}\n{record.body}")
    return record


def name_in(fields: Fields) -> str:
    return reread(_first(fields, _name_keys(tuple(fields))))


def _senders(records: Sequence[ChatRecord], members: Fields) -> list[str]:
    """Each record's sender. The fields' keys decide, unless they give people several games a day
    and another field does not.
    """
    games = [(r.body, "") if _source(r.fields) else _game(r.body) for r in records]
    named = _by_keys(records, members)
    clashes = _clashes(named, games)
    if any(named) and 5 * clashes <= len(records):
        return named
    most_names = max([len(records) // 2, *Counter(day for day, _ in games).values()])
    options: list[tuple[bool, int, list[str]]] = []
    for key in list(dict.fromkeys(key for r in records for key in (*r.fields, *r.outer)))[:200]:
        values = [record.fields.get(key) or record.outer.get(key, "") for record in records]
        names = [tidy_name(reread(value)) if _is_name(value) else "" for value in values]
        people = len({*map(name_key, set(names))} - {""})
        if 10 * names.count("") <= len(names) and people <= most_names:
            left = _clashes(names, games)
            if 2 * left < clashes or (key.isdigit() and not left):  # a column with no title
                options.append((20 * left > len(names), people, names))
    return min(options, key=lambda option: option[:2])[2] if options else named


def _by_keys(records: Sequence[ChatRecord], members: Fields) -> list[str]:
    """One name for each account: its last in the export, and no other account's."""
    own = any(name_in(record.fields) or _account(record.fields) for record in records)
    places = [record.fields if own else record.outer for record in records]
    people = [
        ("", "") if _is_mine(fields) else (_account(fields), name_in(fields)) for fields in places
    ]
    names: dict[str, str] = {account: "" for account, _ in people if account}
    names |= {account: name for account, name in people if account and name not in ("", account)}
    holders: Counter[str] = Counter()
    for account in names:
        name = tidy_name(names[account] or members.get(account) or account)
        holders[key := name_key(name)] += 1
        suffix = f" ({holders[key]})" if holders[key] > 1 else ""
        names[account] = name[: MAX_NAME - len(suffix)] + suffix
    return [names[account] if account else tidy_name(name) for account, name in people]


def _account(fields: Fields) -> str:
    return _first(fields, _keys(tuple(fields), _ACCOUNT))


def _source(fields: Fields) -> str:
    """Whose message it was, if it was forwarded."""
    return _first(fields, _keys(tuple(fields), _FORWARDED))


def _is_mine(fields: Fields) -> bool:
    """A phone's own messages carry the name of the person that they went to."""
    return _first(fields, _keys(tuple(fields), _MINE)).lower() in ("1", "true")


def _first(fields: Fields, keys: Sequence[str]) -> str:
    return next((fields[key] for key in keys if fields[key].strip()), "")


@lru_cache(maxsize=256)
def _keys(keys: tuple[str, ...], kind: re.Pattern[str]) -> list[str]:
    words = {key: spaced(key) for key in keys}
    own = [key for key in keys if kind is _FORWARDED or not NOT_THE_SENDERS.search(words[key])]
    return [key for key in own if kind.fullmatch(words[key])]


@lru_cache(maxsize=256)
def _name_keys(keys: tuple[str, ...]) -> list[str]:
    """The keys that say that they hold the sender's name, the plainest first."""
    ranked = [
        (not re.search(_PERSON, words), rank, key)
        for key, words in zip(keys, map(spaced, keys), strict=True)
        for rank, ending in enumerate(_NAMES)
        if f" {words}".endswith(f" {ending}") and not NOT_THE_SENDERS.search(words)
    ]
    weak = len(_NAMES) - 3  # an address serves only where there is no name
    return [key for *_, key in sorted(ranked, key=lambda r: (r[1] > weak, *r[:2]))]


@lru_cache(maxsize=4096)
def _is_name(value: str) -> bool:
    plain = re.search(LETTER, value) and not _NO_NAME.search(value)
    return len(value) <= 2 * MAX_NAME and bool(plain or re.fullmatch(r"\+[\d ()-]+", value))


def _game(body: str) -> tuple[str, str]:
    """Enough of a share to tell it from another: its number and its squares."""
    day = _NUMBERED.search(body) or re.match(rf"Wordle #?({NUMBER})\n", body)
    return re.sub(r"\D", "", day[1]) if day else body, "".join(re.findall(f"{SQUARE}+", body))


def _clashes(senders: Sequence[str], games: Sequence[tuple[str, str]]) -> int:
    """How many games these senders would have played a second time."""
    played = {(sender, day, grid) for sender, (day, grid) in zip(senders, games, strict=True)}
    return len(played) - len({game[:2] for game in played})
