"""The word lists. README.md beside this file says where they come from."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

CHECKSUMS = {
    "guesses-14855": "ba86911aea83d038",
    "guesses-12972": "feacc549249b5dcb",
    "answers-3158": "3e443482b78dee0f",
    "answers-2315": "f40e47975cf360ff",
    "answers-2309": "c495f6cbc3647535",
}


def as_text(words: Iterable[str]) -> str:
    return "\n".join([*sorted(words), ""])


def checksum(words: Iterable[str]) -> str:
    """The start of the SHA-256 of the sorted list, one word a line."""
    return hashlib.sha256(as_text(words).encode()).hexdigest()[:16]


@cache
def load(name: str) -> tuple[str, ...]:
    return tuple(files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8").split())
