"""Cutting a chat's text into messages, by the marks that each app puts between them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .header import FIRST_ROW, HEADER

MAX_NAME = 40


class Message(NamedTuple):
    sender: str  # empty where the text names nobody
    body: str
    loose: bool = False  # nothing marks its end, so it may run on into somebody else's


_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_HALF = r"(?:[AaPp]\.? ?[Mm]\.?|[上下]午|午[前後]|오[전후]|[صم])"
_TIME = rf"(?:{_HALF} ?)?\d{{1,2}}(?:[:.]| h )\d\d(?:[:.]\d\d)?(?: ?{_HALF}| Uhr)?"
_DAY = rf"(?:{_DATE}|Today|Yesterday|(?:\w{{3,9}},? )?(?:\w{{3,9}} \d\d?|\d\d? \w{{3,9}})(?:,? \d{{4}})?)"
_WHEN = rf"(?:{_DAY}[,،]? (?:at |à |um |klo |kl\. )?|{_DATE}T)?{_TIME}(?:,? {_DATE})?"
_NAME = r"(?P<name>[^\n]{1,500}?)"
_SHORT_NAME = r"(?P<name>[^\s>][^\n:]{0,60}?)"

_STAMPED = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        # WhatsApp. A line with no name is a notice, or else heads a message of its own.
        rf"^ *(?:\[{_WHEN}\]|{_DATE}[,،]? (?:à |um )?{_TIME} [-–]) (?:{_NAME} ?:(?: |$)|(?P<alone>.*))",
        rf"^{_SHORT_NAME}(?:, \[{_WHEN}\]| — {_WHEN}|  +\[?{_WHEN}\]?) *$",  # Telegram, Discord, Slack
        rf"^{_SHORT_NAME} *\n *(?:— )?{_WHEN} *$",  # the same, where copying breaks the line
        rf"^\w{{3}} \d\d?, \d{{4}} +{_TIME}(?: \(.*\))?\n{_SHORT_NAME} *$",  # an iMessage export
        rf"^(?:\[?{_TIME}\]? )?<(?P<name>[^\n<>]{{1,60}})> ",  # IRC
    )
]
_SHARE = re.sub(r"\(\?P<\w+>", "(?:", f"(?i:{HEADER.pattern}|{FIRST_ROW.pattern})")
_LABEL = re.compile(
    r"^ *(?:[-*•] |\d{1,3}[.)] )?(?:\*\*)?(?!>|[*#]?(?i:wordle|scoredle|puzzle|day)\W{0,3}\d)"
    r"(?!(?i:today|yesterday|note|ps|edit|answer|words?|guess\w*|score|skill|luck|result)\b[ \d]*:)"
    r"(?P<name>(?=[^\n:]{0,9}[^\W\d_]|\+\d)[^\s:“”]+(?: [^\s:“”]+){0,3}?|(?=\S+ ?:)[^\s\d:⬛⬜🟨🟩]+"
    rf"|[^\n:“]{{1,500}}(?=: {_SHARE}))(?:\*\*)?"
    rf"(?: ?:(?:\*\*)?(?: +|$|(?={_SHARE}))|(?: [-–—]|[,;]) *(?={_SHARE})| +(?=\d)(?={_SHARE}))",
    re.MULTILINE,
)
_BARE_NAME = re.compile(
    rf"^(?P<name>[^\W\d_a-z][\w.'’-]{{0,30}}(?: [^\W\d_a-z][\w.'’-]{{0,30}}){{0,2}}) *\n+(?={_SHARE})",
    re.MULTILINE,
)


def split_messages(text: str) -> Iterator[Message]:
    """`text` must be clean. Where it has time stamps, only they begin a message."""
    marks = sorted((m for style in _STAMPED for m in style.finditer(text)), key=re.Match[str].start)
    yield from _labelled(text[: marks[0].start()] if marks else text)
    sender = ""
    for mark, body in _cut(text, marks):
        alone = mark.groupdict().get("alone")
        if alone is None:
            sender = mark["name"]
        elif HEADER.search(alone):  # Slack names a sender once for a run of messages
            body = alone + body
        else:
            sender = alone
        yield Message(tidy_name(sender), body)


def _labelled(text: str) -> Iterator[Message]:
    """'Mira: Wordle 1,812 4/6', or a name on the line above where most shares have one."""
    marks = list(_LABEL.finditer(text))
    bare = list(_BARE_NAME.finditer(text))
    if len(bare) > 1 and 2 * len(bare) > len(HEADER.findall(text)):
        marks = sorted(marks + bare, key=re.Match[str].start)
    yield Message("", text[: marks[0].start()] if marks else text)
    for mark, body in _cut(text, marks):
        yield Message(tidy_name(mark["name"].strip("*")), body, loose=True)


def _cut(text: str, marks: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], str]]:
    for mark, following in pairwise([*marks, None]):
        if mark:
            yield mark, text[mark.end() : following.start() if following else len(text)]


def tidy_name(name: str) -> str:
    """A name is data: one short line of printable characters."""
    name = " ".join(unicodedata.normalize("NFC", name[: 10 * MAX_NAME]).lstrip("~ ").split())
    return "".join(filter(str.isprintable, name))[:MAX_NAME].strip()
