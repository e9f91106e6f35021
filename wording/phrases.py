"""Numbers, words and lists as the coach writes them."""

from collections.abc import Iterable

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def percent(probability: float) -> str:
    near_certain = 0 < probability < 0.01 or 0.99 < probability < 1
    return f"{probability:.2%}" if near_certain else f"{probability:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(words: Iterable[str]) -> str:
    return ", ".join(word.upper() for word in words)


def joined(items: Iterable[str], conjunction: str = "and") -> str:
    """
    >>> joined("ABC", "or")
    'A, B or C'
    """
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def ordinal(number: int) -> str:
    """Of a tile or a row, from 1."""
    return _ORDINALS[number - 1]
