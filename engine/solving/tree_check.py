"""Replaying a decision tree against every answer.

This is the check on the search, so it has its own scoring and its own hard mode, and shares no
code with the search or with the trees that come from it.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, cast

from ..errors import UnreadableError
from ..facts import Fact

Path = tuple[str, ...]  # the patterns so far
Guesses = Mapping[Path, str]  # what to guess after them

_WON = "GGGGG"
_STEP = re.compile(r"([BGY]{5})(\d+)")


@dataclass(frozen=True)
class Replay:
    total: int  # weighted guesses; a game not won counts as one more than the rows
    weight: int
    wins_by_row: Mapping[int, int]  # how many answers are found in each row
    lost: tuple[str, ...]  # the answers not found, for want of rows or of a guess to play
    problems: tuple[Fact, ...]  # missing branches and forbidden guesses


def read(text: str) -> Guesses:
    """A tree in JSON, or in Alex Selby's line format, hollow or full."""
    text = text.removeprefix("\ufeff")
    strategy = _read_json(text) if text.lstrip().startswith(("{", "[")) else _read_lines(text)
    if not strategy:
        raise UnreadableError("tree_empty")
    return strategy


def _read_json(text: str) -> Guesses:
    try:
        pending: list[tuple[Path, Any]] = [((), json.loads(text))]
    except (ValueError, RecursionError) as error:
        raise UnreadableError("tree_not_json", cause=str(error)) from None
    strategy: dict[Path, str] = {}
    while pending:
        path, node = pending.pop()
        match node:
            case {"guess": str(word), "next": dict()}:
                strategy[path] = word.lower()
                branches = cast("dict[str, Any]", node["next"]).items()
                pending += [((*path, key.upper()), sub) for key, sub in branches if sub is not None]
            case _:
                raise UnreadableError("tree_node_malformed", path=path)
    return strategy


def _read_lines(text: str) -> Guesses:
    strategy: dict[Path, str] = {}
    path: Path = ()
    for number, line in enumerate(text.splitlines(), 1):
        word = ""
        for token in line.split():
            step = _STEP.fullmatch(token.upper())
            if step and 1 <= int(step[2][:9]) <= len(path) + 1:
                path = path[: int(step[2]) - 1]
                known = strategy.setdefault(path, word)
                if not known or word not in ("", known):
                    raise UnreadableError("tree_needs_one_guess", line=number, path=path)
                path, word = (*path, step[1]), ""
            elif len(token) == 5 and token.isalpha() and not word:
                word = token.lower()
            else:
                raise UnreadableError("tree_text_misplaced", line=number, text=token[:20])
        if word:
            raise UnreadableError("tree_lacks_colours", line=number, word=word)
    return strategy


def check(
    strategy: Guesses, answers: Mapping[str, int], guesses: Collection[str], mode: str, rows: int
) -> Replay:
    """Play `strategy` against each of `answers`, which have weights."""
    total, accepted = 0, set(guesses)
    wins: Counter[int] = Counter()
    lost: list[str] = []
    problems: dict[Path, Fact] = {}
    for answer, weight in answers.items():
        used, problem = _play(strategy, answer, accepted, mode, rows)
        total += weight * used
        if used > rows:
            lost.append(answer)
        else:
            wins[used] += 1
        if problem:
            problems[problem["path"]] = problem
    by_row = dict(sorted(wins.items()))
    return Replay(total, sum(answers.values()), by_row, tuple(lost), tuple(problems.values()))


def _play(
    strategy: Guesses, answer: str, accepted: set[str], mode: str, rows: int
) -> tuple[int, Fact | None]:
    """The guesses used, and what went wrong if anything did."""
    played: list[tuple[str, str]] = []
    for row in range(1, rows + 1):
        path = tuple(pattern for _, pattern in played)
        word = strategy.get(path)
        if word is None:
            return rows + 1, Fact("tree_lacks_guess", path=path)
        if word not in accepted:
            return rows + 1, Fact("tree_guess_unlisted", word=word[:20], path=path)
        if not all(_obeys(word, earlier, pattern, mode) for earlier, pattern in played):
            return rows + 1, Fact("tree_guess_forbidden", word=word, path=path, mode=mode)
        played.append((word, _colours(word, answer)))
        if played[-1][1] == _WON:
            return row, None
    return rows + 1, None


def _colours(guess: str, answer: str) -> str:
    tiles = ["G" if a == b else "B" for a, b in zip(guess, answer, strict=True)]
    unused = [letter for letter, tile in zip(answer, tiles, strict=True) if tile == "B"]
    for i, letter in enumerate(guess):
        if tiles[i] == "B" and letter in unused:
            unused.remove(letter)
            tiles[i] = "Y"
    return "".join(tiles)


def _obeys(word: str, earlier: str, pattern: str, mode: str) -> bool:
    if mode == "normal":
        return True
    if mode == "strict":
        return _colours(earlier, word) == pattern
    shown = [letter for letter, tile in zip(earlier, pattern, strict=True) if tile != "B"]
    kept = all(word[i] == earlier[i] for i, tile in enumerate(pattern) if tile == "G")
    return kept and all(word.count(letter) >= shown.count(letter) for letter in shown)
