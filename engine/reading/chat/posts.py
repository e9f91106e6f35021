"""The shares in one message."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, lru_cache

from .... import wordlists
from ...people.shares import Share, Skip
from ...puzzles import puzzle_on
from ...rules import ALL_GREEN, LENGTH, LOST, ROWS, score
from ..cleaning import LETTER, fold
from ..header import ARCHIVE, FIRST_ROW, HEADER, LOOK_ALIKE, NUMBER, Header, number
from ..squares import COLOUR_OF, SQUARE, pattern_of
from ..typed.reader import words_of_grid
from .messages import unnamed
from .summaries import TALLY

_REACTION = re.compile(
    r"\b(?:liked|loved|disliked|laughed at|emphasi[sz]ed|questioned|reacted .{1,20} to"
    r"|removed an? .{1,20} from) [“\"][^“”\"]{0,1000}[”\"]?"
    r"|\w [“„«] ?wordle[^“”»]{0,1000}[“”»]?",  # the same in another language
    re.IGNORECASE,
)
_QUOTE = re.compile(
    rf"^ *>{{3}} [\s\S]*|^ *>(?!!).*(?:\n{{1,2}}{SQUARE}.*)*",  # some apps mark only the first line
    re.MULTILINE,
)
_FORWARDED = re.compile(r"^[\[{]Forwarded (?:from .*|Message)[\]}]$[\s\S]*", re.MULTILINE)
_BORROWED = (
    (_REACTION, Skip.REACTION, '“"„«'),
    (_QUOTE, Skip.QUOTE, ">"),
    (_FORWARDED, Skip.FORWARDED, "[{"),
)
_PART = re.compile(
    rf"(?P<squares>{SQUARE}{{{LENGTH},}}|{SQUARE}(?: {SQUARE}){{4}}|{SQUARE}{{3,}})"
    rf"|(?<![^\W_])(?:(?P<header>{HEADER.pattern})|(?P<first>{FIRST_ROW.pattern})"
    rf"|(?P<in_one>wordle in (?:1|one)\b)|(?P<other>{LOOK_ALIKE.pattern})"
    rf"|(?P<bare>wordle:? (?:#|no\. )?(?P<day>{NUMBER})\b(?![./-]\d))"
    rf"|(?P<tally>{unnamed(TALLY)})|(?P<archive>{unnamed(ARCHIVE)})|(?P<code>^[gyb]{{5}}\b))",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_DAILY = {"other": Skip.OTHER_GAME, "archive": Skip.ARCHIVE, "in_one": Skip.IN_ONE}
_ANY_SIGN = re.compile(rf"[\d@]|{SQUARE}|[gybGYB]{{5}}")  # most messages are just talk
_INLINE_WORD = re.compile(rf"[ >!|*:(-]{{0,6}}({LETTER}{{{LENGTH}}})(?!\w)")
_WORD = re.compile(rf"\b{LETTER}{{{LENGTH}}}\b")
_WORDS_REACH = 400  # characters after a grid in which its words are looked for


@dataclass
class _Post:
    """A header and the rows that have followed it so far."""

    puzzle: int | None = None
    score: int | None = None
    hard: bool = False
    skip: Skip | None = None
    patterns: list[str] = field(default_factory=list[str])
    spans: list[tuple[int, int]] = field(default_factory=list[tuple[int, int]])

    @property
    def begun(self) -> bool:
        return bool(self.patterns or self.score)

    @property
    def full(self) -> bool:
        ended = self.patterns[-1:] == [ALL_GREEN] or len(self.patterns) >= ROWS
        return ended and self.skip in (None, Skip.ARCHIVE)


def read_posts(sender: str, body: str) -> Iterator[Share | Skip]:
    """Each share in a clean message, or why it does not count. A bare score has no patterns."""
    if not _ANY_SIGN.search(body):
        return
    for borrowed, reason, marks in _BORROWED:
        if any(mark in body for mark in marks):
            yield from (reason for part in borrowed.findall(body) for _ in HEADER.finditer(part))
            body = borrowed.sub("\n", body)
    post: _Post | None = None
    for part in _PART.finditer(body):
        if part["tally"]:
            yield from [Skip.NO_DATE] * part[0].count("@")
            continue
        if opened := _opens(part, post):
            if post:
                yield from _close(post, sender, body, part.start())
            post = opened
        if post and (tiles := part["squares"] or part["code"] or part["tiles"]):
            rows = _patterns(tiles)
            post.patterns += rows
            post.spans += [part.span()] * len(rows)
    if post:
        yield from _close(post, sender, body, len(body))


def _opens(part: re.Match[str], post: _Post | None) -> _Post | None:
    """The post that `part` begins; None if it carries on with `post`."""
    if kind := next((kind for kind in _NOT_DAILY if part[kind]), None):
        return _Post(skip=_NOT_DAILY[kind])
    if part["header"] or part["bare"]:
        opened = _Post(*Header.of(part)) if part["header"] else _Post(number(part["day"]))
        under_archive = post and post.skip == Skip.ARCHIVE and not post.begun
        return replace(opened, skip=Skip.ARCHIVE) if under_archive else opened
    waiting = post is not None and not post.full
    if part["first"]:  # unless its number is Scoredle's count of words left, inside a grid
        inside = post and waiting and (post.score or post.skip == Skip.IN_ONE)
        inside = inside and part["tiles"][0] in COLOUR_OF
        return None if inside and not part["named"] else _Post(_puzzle(part))
    return None if waiting or not _patterns(part[0])[0] else _Post()


def _puzzle(part: re.Match[str]) -> int | None:
    if not part["date"]:
        return number(part["number"])
    try:
        puzzle = puzzle_on(date.fromisoformat(part["date"]))
    except ValueError:
        return None
    return puzzle if puzzle >= 0 else None


@lru_cache(maxsize=4096)
def _patterns(tiles: str) -> tuple[str, ...]:
    """The rows in a run of tiles; '' for one that is no row of Wordle's."""
    rows = pattern_of(tiles)
    if not rows or len(rows) % LENGTH:
        return ("",)
    return tuple(rows[at : at + LENGTH] for at in range(0, len(rows), LENGTH))


def _close(post: _Post, sender: str, body: str, end: int) -> Iterator[Share | Skip]:
    patterns = tuple(post.patterns)
    if post.score and "" in patterns and any(patterns) and len(patterns) <= post.score:
        patterns = patterns[: patterns.index("")]  # a row was clipped, and the score still holds
    won = patterns[-1:] == (ALL_GREEN,)
    shown = len(patterns) if won else LOST if len(patterns) == ROWS else None
    if post.skip:
        yield from [post.skip] if post.begun or post.skip == Skip.OTHER_GAME else []
    elif not patterns and post.score and post.puzzle is not None:
        yield Share(sender, post.puzzle, (), post.score, post.hard)
    elif not patterns:
        yield from [Skip.NO_GRID] if post.score else []
    elif post.puzzle is None:
        yield Skip.NO_PUZZLE
    elif not _agree(patterns, shown, post.score):
        yield Skip.BAD_GRID
    else:
        words = _words(post, body, end) if len(patterns) == len(post.patterns) else ()
        yield Share(sender, post.puzzle, patterns, post.score or shown, post.hard, words)


def _agree(patterns: tuple[str, ...], shown: int | None, said: int | None) -> bool:
    """Whether these could be the first rows, or all the rows, of a game with the score `said`."""
    if "" in patterns or ALL_GREEN in patterns[:-1] or len(patterns) > ROWS:
        return False
    return said is None or (shown == said if shown else len(patterns) < said)


@cache
def _accepted() -> frozenset[str]:
    return frozenset(wordlists.load("guesses-14855"))


def _words(post: _Post, body: str, end: int) -> tuple[str, ...]:
    """The guesses, if an accepted word stands after each row or they are listed underneath."""
    inline = [_INLINE_WORD.match(body, stop) for _, stop in post.spans]
    words = [fold(match[1]) for match in inline if match]
    if len(words) < len(inline) > 1:
        text = body[post.spans[0][0] : end][: _WORDS_REACH + LENGTH * ROWS]
        if len(_accepted().intersection(_WORD.findall(text.lower()))) >= len(inline):
            words = [*words_of_grid(text)]
    sound = len(words) == len(inline) and _accepted().issuperset(words)
    if sound and post.patterns[-1] == ALL_GREEN:
        sound = [score(word, words[-1]) for word in words] == post.patterns
    elif sound:  # with no answer to check them by, they may be talk
        sound = len(words) > 1
    return tuple(words) if sound else ()
