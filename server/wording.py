"""Numbers and words as the tools and the reports print them."""

from collections.abc import Iterable


def percent(probability: float) -> str:
    near_certain = 0 < probability < 0.01 or 0.99 < probability < 1
    return f"{probability:.2%}" if near_certain else f"{probability:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(words: Iterable[str]) -> str:
    return ", ".join(word.upper() for word in words)
