"""Lines about days that have no columns, such as `**Puzzle #1805:** CLANG` or a diary's."""

import re
from typing import NamedTuple

from .cleaning import LETTER
from .header import NUMBER

LABEL = r"(?:(?:wordle|puzzle|game|day|no\.?) ?){0,2}#? ?"
MONTH = (  # in full or cut short, and so not MAYBE or DECAY
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)\b\.?"
)
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"(?<![\w#])(?![\d. ]{{0,4}}(?-i:march|MARCH)\b(?!.{{0,6}} 20\d\d))"  # a word like any other
    rf"(?:{WEEKDAY}\.?,? )?"
    rf"(?:\d{{1,4}}([./-])\d\d?\1\d{{1,4}}|{DAY}-{MONTH}-\d{{2,4}}|20\d{{6}}"
    rf"|(?:{MONTH} {DAY}|{DAY}\.? {MONTH})(?:,? 20\d\d)?)(?:[T ]\d\d?:[\d:.]+Z?)?(?![\d/]|,\d)",
    re.IGNORECASE,
)

_WORD = rf"{LETTER}{{5}}"
_NUMBER = re.compile(rf"(?<![\w/.-])({LABEL})({NUMBER})(?![\w/]|[.:-]\d)", re.IGNORECASE)
_SCORE = re.compile(
    r"(?<![\w/.=])(?:[1-7X]/6\*?|[1-7X](?! (?!guess|attempt|\w{5}\b)[a-z]))(?![\w/)]|\.\S)"
)
_LOSS = re.compile(r"\b(?:fail(?:ed)?|lost|dnf)\b(?! my| the| streak)", re.IGNORECASE)
_COLOURS = re.compile("[GYB]{5}")
_MARKED = re.compile(rf"(?<![\w=.])[^\W\d_a-z]{{5}}\b|(?<=[\"“]){_WORD}(?=[\"”])(?!.:)")
_KEYS = re.compile(
    r"\b(?:wordle|puzzle|number|date|answer|solution|word|guesses|then|(?:score|words)(?= ?:))\b",
    re.IGNORECASE,
)
# In brackets after a word, or after the one dash that follows a list.
_REMARK = re.compile(rf"({_WORD}\W*) \(.*?\)|({_WORD}[ ,>→]+{_WORD}) +(?:[-–—#]|//) (?!.* - ).*")
# One guess, perhaps numbered, with a count or a remark. Its letters may be one out: a typo.
_GUESS = re.compile(
    rf"\W*(?:(?:guess |row )?[1-6][.):] +)?({LETTER}{{4,6}})"
    r"(?:[^\w!?]*|[ :,(-]+\d+(?: \w+)?\)?| +(?:\(|<?[-–—←#]|//)"
    rf"(?!>|(?:\W+{_WORD}){{2,}}\W*$) ?\D.*)",
    re.IGNORECASE,
)


_SIGNED = re.compile(rf"\W*({LETTER}[^\d:]{{0,40}}): ([1-7X](?:/6)?\*?)\W*")  # Tove: 3


class DayLine(NamedTuple):
    date: str = ""
    number: str = ""
    score: str = ""
    words: str = ""

    @property
    def dated(self) -> bool:
        return bool(self.date or self.number)


def read_lines(text: str) -> list[tuple[int, DayLine]]:
    """Each entry with its line. A day's score and words may stand on the lines below it."""
    entries: list[tuple[int, DayLine]] = []
    day, heading = -1, False  # the entry that is being filled, and whether guesses may follow
    for place, line in enumerate(text.split("\n"), 1):
        guess = _GUESS.fullmatch(line[:400]) if heading else None
        entry = DayLine(words=guess[1]) if guess and _is_guess(guess, line) else _entry(line)
        signed = _SIGNED.fullmatch(line) if heading else None
        if signed and signed[1].istitle() and not _KEYS.match(f"{signed[1]}:"):
            entries.append((place, entries[day][1]._replace(score=signed[2], words=signed[1])))
        elif day >= 0 and _goes_on(entries[day][1], entry, line):
            parts = zip(entries[day][1], entry, strict=True)
            entries[day] = entries[day][0], DayLine(*(f"{a} {b}".strip() for a, b in parts))
        elif any(entry):
            entries.append((place, entry))
            if entry.dated:
                day, heading = len(entries) - 1, _is_heading(entry, line)
    return entries


def _is_heading(entry: DayLine, line: str) -> bool:
    """Whether guesses may follow. Not under `CLANG 1805`, where `DIVOT 1804` is another day."""
    named = entry.date or len(entry.number) > 2
    return bool(named) and not (entry.words and _GUESS.fullmatch(line))


def _is_guess(guess: re.Match[str], line: str) -> bool:
    """Whether a line is a guess. A lone word of the wrong length is one, so no row is lost."""
    typo = not re.search(r"\w", line[guess.end(1) :]) and not guess[1].istitle()
    keyed = _KEYS.match(line, guess.start(1)) or DATE.search(line) or re.search(r"#\d|\d{4}", line)
    return (len(guess[1]) == 5 or typo) and not keyed


def _goes_on(above: DayLine, entry: DayLine, line: str) -> bool:
    if entry.dated:
        clash = any(a and b for a, b in zip(above, entry, strict=True))
        return not (above.score or above.words or clash)
    words = entry.words.split()
    listed = all(len(word) == 5 for word in words) or [line.strip()] == words
    return listed and not (above.score and entry.score) and not re.search("[!?]$", line.strip())


def _entry(line: str) -> DayLine:
    """A line's parts. Its words are those in capitals or quotes, or else all that are left."""
    line = re.sub(rf"https?://\S+|[\t_]|\b(?i:{WEEKDAY})\b", " ", line[:400])
    date, line = _taken(DATE, line)
    number, rest = _taken(_NUMBER, line)
    if number and len(number[0].strip()) == 1 and (date or re.match(r"\W*score", line, re.I)):
        number, rest = None, line  # a bare digit here is a score
    score, rest = _taken(_SCORE, rest)
    loss, rest = _taken(_LOSS, rest)
    rest = _KEYS.sub(" ", _REMARK.sub(r"\1\2", rest))
    words = re.findall(r"[\w'’]+", rest.replace(" '", " ").replace("' ", " "))
    marked = [word for word in _MARKED.findall(rest) if not _COLOURS.fullmatch(word)]
    listed = len(marked) == 1 and marked[0].lower() == words[-1].lower() != words[-2:][0].lower()
    if marked and not (listed and all(len(word) == 5 for word in words)):
        words = _MARKED.findall(rest)
    return DayLine(
        date[0] if date else "",
        number[2] if number else "",
        "X" if loss and (not score or score[0] in "67") else score[0] if score else "",
        " ".join(words),
    )


def _taken(pattern: re.Pattern[str], line: str) -> tuple[re.Match[str] | None, str]:
    return pattern.search(line), pattern.sub(" ", line, count=1)
