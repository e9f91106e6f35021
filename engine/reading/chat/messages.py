"""Cutting a chat's text into messages, by the marks that each app puts between them."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...people.shares import name_key
from ...rules import LENGTH
from ..cleaning import JOINERS, LETTER, visible
from ..header import ARCHIVE, FIRST_ROW, HEADER
from ..squares import GREEN

MAX_NAME = 40

Boundary = re.Match[str]


class Message(NamedTuple):
    sender: str  # empty where the text names nobody
    body: str
    loose: bool = False  # nothing marks its end, so it may run on into somebody else's
    forwarded: bool = False
    sent: str = ""  # text that may hold its date


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(f"^{pattern}", re.MULTILINE)


def unnamed(pattern: re.Pattern[str]) -> str:
    """The pattern without its groups, to be part of another."""
    return re.sub(r"\(\?P<\w+>", "(?:", pattern.pattern)


_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_SPELLED_DATE = r"(?:\w{3,9},? )?(?:\w{3,9} \d\d?|\d\d? \w{3,9})(?:,? \d{4})?|\d\d?/\d\d?"
_HALF = r"(?:[AaPp]\.? ?[Mm]\.?|[上下]午|午[前後]|오[전후]|[صم])"
_TIME = rf"(?:{_HALF} ?)?\d{{1,2}}(?:[:.]| h )\d\d(?:[:.]\d\d)?(?: ?{_HALF}| Uhr)?"
_AT = r"(?:[,،]? (?:at |à |um |klo |kl\. )?|T)"
_WHEN = rf"(?:(?:{_DATE}|Today|Yesterday|{_SPELLED_DATE}){_AT})?{_TIME}(?:,? {_DATE})?"
_NAME = r"(?P<name>[^\s>][^\n:]{0,60}?)"
_SHARE = f"(?i:{unnamed(HEADER)}|{unnamed(FIRST_ROW)}|{unnamed(ARCHIVE)})"

# A stamp with no `name:` after it is a notice, or has the name or the message `alone` on its line.
# Locales differ in all but this: a time in brackets, or a date and a time before a dash.
_CLOCK = r"\d{1,2}(?:[:.٫]| ?h ?)\d\d"
_BRACKETED = rf"\[[^\[\]\n]{{0,30}}{_CLOCK}[^\[\]\n]{{0,30}}\]"
_ANY_STAMP = rf"[^\n]{{0,30}}{_CLOCK}(?:[:.]\d\d)?[^\n:]{{0,12}}"
_TAG = r"(?: \[\w{1,4}\],? ?)?"  # Discord's, for a server
_WHATSAPP = _line(
    rf" {{0,8}}(?:{_BRACKETED} ?"
    rf"|{_DATE}[^\d\n]{{1,20}}{_CLOCK}(?:[:.]\d\d)?[^\d\n:]{{0,20}}? [-–] "
    rf"|{_DATE}{_AT}{_TIME}[,:]? )"
    rf"(?:(?!{_SHARE})(?P<name>[^\n]{{1,500}}?) ?(?::(?: |$|(?={LETTER}))|： ?)|(?P<alone>.*))"
)
_OTHER_APPS = (
    # Copied from Telegram, Discord or Slack
    _line(rf"{_NAME}(?:, {_BRACKETED}:?|{_TAG} — {_ANY_STAMP}| {{2,4}}\[?{_WHEN}\]?) ?$"),
    # The same, where copying breaks the line
    _line(rf"{_NAME} ?\n(?::[\w+-]{{1,40}}:)? {{0,4}}(?:— )?{_WHEN} ?$"),
    # iMessage's exporter, which indents the replies in a thread
    _line(rf"( *)\w{{3}} \d\d?, \d{{4}} {{1,2}}{_TIME}(?: \(.*\))?\n\1{_NAME} ?$"),
    _line(rf"\[{_NAME}\] \[{_WHEN}\] "),  # KakaoTalk
    _line(rf"(?:{_TIME} )?<(?P<name>[^\n<>]{{1,60}})> "),  # IRC
)
# Any other app's. Talk may look like these, so they count only if there is one for every share.
_ANY_APP = (
    _line(rf"{_ANY_STAMP}? [-–] (?P<name>[^\n:]{{1,60}}): "),
    _line(rf"{_TIME}\s{_NAME}(?: ?:(?: |$)| (?={_SHARE}))"),
    _line(rf"(?P<name>[^\s\d>][^\n:,]{{0,60}}?)(?:, (?:\w{{3}} )?| (?=\d|Today|Yester)){_WHEN} ?$"),
    _line(r"From: (?P<name>[^\n<(]{1,60})(?:[<(].*)?$"),
    _line(rf"{_NAME} ?\n?[•·] ?\n?\d+ ?\w{{1,7}}\.? ago$"),
    _line(rf"> {_NAME}:$"),
)

_NOT_A_NAME = (
    r"(?!>|[*#]?(?i:wordle|scoredle|puzzle|day|round)\W{0,3}\d"
    r"|(?i:today|yesterday|note|ps|edit|mine|finally|answer|words?|guess\w*|score|skill|luck"
    r"|result)\b[ \d]{0,3}:)"
)
_BULLET = r" {0,8}(?:[-*•] |\d{1,3}[.)] )?(?:\*\*)?"
_SIGNED = _line(rf"{_BULLET}{_NOT_A_NAME}(?P<name>[^\s\d\[][^\n:“]{{0,60}}): (?={_SHARE})")
_LABEL = _line(
    rf"{_BULLET}{_NOT_A_NAME}(?P<name>"
    rf"(?=[^\n:]{{0,9}}{LETTER}|\+\d)[^\s:“”]{{1,60}}(?: [^\s:“”]{{1,60}}){{0,3}}?"  # a few words
    r"|[^\s\d:⬛⬜🟨🟩]{1,12}(?= ?:)"  # emoji
    rf"|[^\n:“]{{1,500}}(?=: {_SHARE}))(?:\*\*)?"  # anything, straight before a share
    rf"(?: ?:(?:\*\*)?(?: +|$|(?={_SHARE}))|(?: [-–—]|[,;]) ?(?={_SHARE})| (?=\d)(?={_SHARE}))"
)
_CAPITALISED = r"[^\W\d_a-z][\w.'’-]{0,30}"
_BARE_NAME = _line(
    rf"(?:#{{1,6}} |\*\*)?(?P<name>{_CAPITALISED}(?: {_CAPITALISED}){{0,2}})[ *]{{0,3}}\n\n?"
    rf"(?={_SHARE})"
)

_SHARES = (
    r"(?:(?:first|opening|top|last|latest|recent|wordle|\d+) )*"
    r"(?:rows?|lines|guess(?:es)?|openers?|shares?|games?|results?|scores?|grids?|wordles?)"
)
_HEADING = re.compile(
    r"(?:(?:here|these|this)(?: are| is|['’]s) )?(?:the |my friend )?"
    rf"(?:{_SHARES}(?: (?:for|from|of|by) (?P<after>.+))?|(?:my|his|her|their) {_SHARES}"
    rf"|(?P<before>.+?)(?:(?:['’]s?)? {_SHARES}(?: (?:so far|this week|are|were))*"
    r"| (?:got|had|posted)))",
    re.IGNORECASE,
)


def split_messages(text: str) -> Iterator[Message]:
    """`text` must be clean. After a time stamp, a name counts only straight before a share."""
    if "\n" not in text.strip():  # pasted into a box of one line
        text = re.sub(rf" (?={_BRACKETED} )", "\n", text)
    marks = _marks(text)
    yield from _labelled(text[: marks[0].start()] if marks else text)
    sender = ""
    for mark, body in _cut(text, marks):
        alone = mark.groupdict().get("alone")
        if alone is None:
            sender = mark["name"]
        elif not re.search(_SHARE, alone):
            sender = alone.removesuffix(" (pinned)")
        elif re.search(_DATE, mark[0].removesuffix(alone)):  # a message of its own, so not theirs
            yield from _labelled(alone + body)
            continue
        else:  # Slack names a sender once for a run of messages, and gives the rest only a time
            body = alone + body
        signed = [*_SIGNED.finditer(body, 1)] if ": " in body else []
        yield from _divided(body, signed, sender, mark[0])


def _marks(text: str) -> list[Boundary]:
    """The marks of the first style that has enough of them to head the shares."""
    wins, few = text.count(GREEN * LENGTH), list[Boundary]()
    for styles in ([_WHATSAPP], _OTHER_APPS):
        if 2 * len(marks := _found(text, styles)) > wins:
            return marks
        few = few or marks
    others = ([*style.finditer(text)] for style in _ANY_APP)
    return next((marks for marks in others if len(marks) >= max(2, wins)), few)


def _labelled(text: str) -> Iterator[Message]:
    """'Mira: Wordle 1,812 4/6', or a name on the line above most shares or each player's."""
    bare = [*_BARE_NAME.finditer(text)]
    days = [header["puzzle"] for header in HEADER.finditer(text)] if bare[1:] else []
    led = bool(bare) and not HEADER.search(text, 0, bare[0].start())
    below = not led and text.rstrip().endswith(tuple(f"\n{mark['name']}" for mark in bare))
    usual = bare[1:] and (2 * len(bare) > len(days) or (led and 3 * len({*days}) < 2 * len(days)))
    styles = [_LABEL, _BARE_NAME] if usual and not below else [_LABEL]
    return _divided(text, _found(text, styles), "")


def _found(text: str, styles: Iterable[re.Pattern[str]]) -> list[Boundary]:
    marks = [mark for style in styles for mark in style.finditer(text)]
    return sorted(marks, key=lambda mark: mark.start())


def _divided(text: str, labels: list[Boundary], sender: str, sent: str = "") -> Iterator[Message]:
    yield Message(tidy_name(sender), text[: labels[0].start()] if labels else text, sent=sent)
    for label, body in _cut(text, labels):
        yield Message(tidy_name(_owner(label["name"].strip("*"))), body, loose=True)


def _owner(label: str) -> str:
    """The person in a heading such as "Mira's first rows"; any other label is a name."""
    heading = _HEADING.fullmatch(label)
    return heading["before"] or heading["after"] or "" if heading else label


def _cut(text: str, marks: list[Boundary]) -> Iterator[tuple[Boundary, str]]:
    for mark, following in pairwise([*marks, None]):
        if mark:
            yield mark, text[mark.end() : following.start() if following else len(text)]


@lru_cache(maxsize=256)
def tidy_name(name: str) -> str:
    """A name is data: one short line of printable characters.

    A long one is cut, and ends in a checksum that keeps it apart from others that begin alike.
    """
    name = " ".join(unicodedata.normalize("NFC", visible(name)).lstrip("~ ").split())
    name = "".join(c for c in name if c.isprintable() or c in JOINERS).strip()
    checksum = f"…{zlib.crc32(name_key(name).encode()) >> 8:06x}"
    return name if len(name) <= MAX_NAME else name[: MAX_NAME - len(checksum)] + checksum


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each name, the commonest of those that differ from it only as typing does."""
    counts = [name for name, _ in Counter(names).most_common()]
    usual = {name_key(name): name for name in reversed(counts)}
    return {name: usual[name_key(name)] for name in counts}
