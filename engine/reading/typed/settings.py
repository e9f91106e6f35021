"""The `key=value` half of a game string."""

import re
from collections.abc import Mapping
from typing import get_args

from ...checking.problems import Keyboard
from ...clues import UNKNOWN
from ...errors import UnreadableError
from ...game import Game, Summary
from ...practice import mode_of
from ...rules import LENGTH, ROWS, Mode
from ..cleaning import LETTER, fold, quoted
from ..header import NUMBER, number

Settings = dict[str, str]

SUMMARY_KEYS = ("greens", "yellows", "grays", "used")
KEYS = ("mode", "pool", "puzzle", "archive", "practice", "given", *SUMMARY_KEYS, "answer")
_ALIASES = {"greys": "grays", "solution": "answer", "easy": "normal", "regular": "normal"}
_LABELS = ("word", "pattern", "result", "colors", "colours", "feedback")
_MODES: tuple[Mode, ...] = get_args(Mode)
_BLANK = r"[_.?*\-]"

# GRAYS and GIVEN are guesses too, when colours follow them.
SETTING = re.compile(
    r"(?<![\w?&/])(?!(?i:\w{5} ?= ?(?:[gybx012._-]{5}(?!\w)|(?:gr[ae]y|yellow|green)\W+\w\w)))"
    r"(\w{2,20})(?:=| = )(?!>)(\"[^\"\n]{0,60}\"|[^\s;]*)"
)


def take_settings(text: str) -> tuple[Settings, str]:
    """The settings in `text`, and what is left of it."""
    settings: Settings = {}

    def take(match: re.Match[str]) -> str:
        key = _ALIASES.get(match[1].lower(), match[1].lower())
        if key in KEYS and (len(key) != LENGTH or re.match(r"[\w\"]", match[2])):
            put(settings, key, match[2])
            return " ; "
        if len(key) != LENGTH and key not in _LABELS:
            raise UnreadableError("no_such_setting", key=quoted(key), keys=KEYS)
        return match[0]

    return settings, SETTING.sub(take, text)


def put(settings: Settings, key: str, value: str) -> None:
    value = fold(value.strip('",'))
    if settings.setdefault(key, value) != value:
        raise UnreadableError("setting_given_twice", key=key)


def empty_game(settings: Mapping[str, str]) -> Game:
    """The game that `settings` describe, before its rows."""
    practice = _practice_id(settings["practice"]) if "practice" in settings else ""
    return Game(
        mode=_mode(settings.get("mode", "auto")) or mode_of(practice),
        pool=settings.get("pool", "auto"),
        puzzle=_count("puzzle", settings["puzzle"], 99_999) if "puzzle" in settings else None,
        summary=_summary(settings),
        practice=practice,
        given=_count("given", settings.get("given", "0"), ROWS - 1),
        archive=_is_yes("archive", settings.get("archive", "no")),
    )


def read_keyboard(settings: Mapping[str, str]) -> Keyboard:
    """A keyboard shows no places, so its greens may be bare letters."""
    greens, yellows, grays = (fold(settings.get(key, "")) for key in SUMMARY_KEYS[:3])
    return Keyboard(
        _greens(greens) if re.search(_BLANK, greens) else _letters("greens", greens),
        "".join(entry[0] for entry in _yellows(yellows)),
        _letters("grays", grays),
    )


def _summary(settings: Mapping[str, str]) -> Summary | None:
    if settings.keys().isdisjoint(SUMMARY_KEYS):
        return None
    used = _count("used", settings["used"], ROWS) if "used" in settings else None
    greens, yellows, grays = (settings.get(key, "") for key in SUMMARY_KEYS[:3])
    summary = Summary(_greens(greens), _yellows(yellows), _letters("grays", grays), used or None)
    if summary == Summary():
        return None
    if used == 0:
        raise UnreadableError("clues_take_a_row")
    return summary


def _letters(key: str, text: str) -> str:
    letters = re.sub(r"[\s,;/]", "", text)
    if letters and not letters.isalpha():
        raise UnreadableError("setting_not_letters", key=key, text=quoted(text))
    return "".join(dict.fromkeys(letters))


def _greens(text: str) -> str:
    template = re.sub(_BLANK, UNKNOWN, re.sub(r"[\s,]", "", text)) or UNKNOWN * LENGTH
    if len(template) != LENGTH or not template.replace(UNKNOWN, "a").isalpha():
        raise UnreadableError("bad_greens", text=quoted(text))
    return template


def _yellows(text: str) -> tuple[str, ...]:
    entries = re.sub(r"[\s,;/]", "", text)
    if not re.fullmatch(rf"(?:{LETTER}[1-5]{{0,5}}){{0,26}}", entries):
        raise UnreadableError("bad_yellows", text=quoted(text))
    return tuple(re.findall(rf"{LETTER}\d*", entries))


def _mode(text: str) -> Mode | None:
    if (name := _ALIASES.get(text, text)) in _MODES:
        return name
    if name != "auto":
        raise UnreadableError("no_such_mode", text=quoted(text), modes=_MODES)
    return None


def _count(key: str, text: str, most: int) -> int:
    if not re.fullmatch(rf"#?(?:{NUMBER})", text) or number(text) > most:
        raise UnreadableError("setting_not_a_number", key=key, most=most, text=quoted(text))
    return number(text)


def _is_yes(key: str, text: str) -> bool:
    if text not in ("yes", "no"):
        raise UnreadableError("setting_not_yes_or_no", key=key, text=quoted(text))
    return text == "yes"


def _practice_id(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9_-]{1,40}", text):
        raise UnreadableError("bad_practice_id", text=quoted(text))
    return text
