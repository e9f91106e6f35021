"""The user's own word lists: a folder with answers.txt and, if they like, guesses.txt."""

import re
from fractions import Fraction
from pathlib import Path

from ..errors import LimitError, UnreadableError
from ..facts import Fact
from ..lexicon import MOST_LETTERS, OwnLists
from .decoding import decode_text, read_limited
from .list_files import BadLine, ListedWord, read_list
from .tables import places

ANSWERS, GUESSES = "answers.txt", "guesses.txt"
MAX_BYTES = 5_000_000

_MOST_WEIGHT = 100_000_000  # in all; the exact search counts in whole numbers of 64 bits
_HEAVIEST = 5_000  # the heaviest word's weight, where weights have to be scaled

_MOST_CAUSES, _MOST_LINES = 20, 200  # in a refusal
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1,234 is a thousand or so, or little over one


def read_own_lists(folder: Path) -> OwnLists:
    files = _files(folder)
    answers, *guesses = _read([files[name] for name in (ANSWERS, GUESSES) if name in files])
    likely = {word: weight for word, weight in answers.items() if weight}
    if not likely:
        raise UnreadableError("list_empty", path=str(files[ANSWERS]))
    words = frozenset(answers).union(*guesses)
    if (letters := len(set("".join(words)))) > MOST_LETTERS:
        raise LimitError(
            "list_too_many_letters", path=str(folder), count=letters, most=MOST_LETTERS
        )
    return OwnLists(folder.resolve().name, _whole(likely), words)


def _files(folder: Path) -> dict[str, Path]:
    """By lower-case name. Windows hides extensions, so people save `answers.txt.txt` there."""
    try:
        paths = sorted(folder.iterdir())
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None)
        raise UnreadableError("list_folder_not_opened", path=str(folder), why=why) from error
    files = {path.name.lower().replace(".txt.txt", ".txt"): path for path in reversed(paths)}
    if ANSWERS not in files:
        raise UnreadableError("list_file_missing", path=str(folder))
    return files


def _read(paths: list[Path]) -> list[dict[str, Fraction]]:
    """Each file's words and weights. A refusal names the bad lines of them all."""
    lists: list[dict[str, Fraction]] = []
    bad: list[Fact] = []
    for path in paths:
        found = [*read_list(_text(path))]
        faults = [item for item in found if isinstance(item, BadLine)]
        entries = [item for item in found if isinstance(item, ListedWord)]
        lists.append(
            _weights([e._replace(weight="") for e in entries] if lists else entries, faults)
        )
        faults.sort(key=lambda fault: fault.line)
        causes = [Fact("list_line", line=line, cause=why) for line, why in faults[:_MOST_CAUSES]]
        rest = [fault.line for fault in faults[_MOST_CAUSES:]]
        causes += [Fact("list_more_lines", where=places("line", rest, _MOST_LINES))] if rest else []
        bad += [Fact("list_file_faults", path=str(path), causes=causes)] if causes else []
    if bad:
        raise UnreadableError("list_bad_lines", files=bad)
    return lists


def _text(path: Path) -> str:
    try:
        return decode_text(read_limited(path, MAX_BYTES))
    except (LimitError, UnreadableError) as error:
        raise type(error)("list_file_unread", path=str(path), cause=error.fact) from None


def _weights(entries: list[ListedWord], faults: list[BadLine]) -> dict[str, Fraction]:
    """Adds to `faults` the lines whose weights are in doubt."""
    plain = set("".join(e.weight for e in entries if not _GROUPED.fullmatch(e.weight)))
    weights: dict[str, Fraction] = {}
    for line, word, written in entries:
        weight = Fraction(written.replace(",", ".") or 1)
        if _GROUPED.fullmatch(written) and written[-4] not in plain:  # no decimals elsewhere
            whole = written[:-4] + written[-3:]
            faults.append(BadLine(line, Fact("list_weight_unclear", weight=written, whole=whole)))
        elif weights.setdefault(word, weight) != weight:
            faults.append(BadLine(line, Fact("list_word_twice", word=word)))
    if len(weights) > 2 and 2 * weights.get("total", 0) == sum(weights.values()) > 0:
        line = next(entry.line for entry in entries if entry.word == "total")
        faults.append(BadLine(line, Fact("list_total")))
    return weights


def _whole(weights: dict[str, Fraction]) -> dict[str, int]:
    """The weights as they are if the search can take them so, and otherwise in proportion."""
    values = weights.values()
    usable = sum(values) <= _MOST_WEIGHT and all(weight.denominator == 1 for weight in values)
    scale = 1 if usable else _HEAVIEST / max(values)
    return {word: max(1, round(weight * scale)) for word, weight in weights.items()}
