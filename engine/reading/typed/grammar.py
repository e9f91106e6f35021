"""Which word goes with which colours. Nothing here reads English.

A row is a word beside its colours, in either order. Colours with no word are a grid, and take
their words in order from a list. A word that runs on from other words, as in `dad shows GGBBB`,
is talk and makes no row, unless it is written as a game string's is: `crane:BYBBG`.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .tokens import Token, scan

Line = Sequence[Token]
Pair = tuple[Token | None, Token]  # a word, where there is one, and its colours

# A line is matched by its shape. Each token is a letter: w for a word, c for colours, n for their
# names, t for talk. Each gap is a space, a bare colon, a comma for a pause, or else a dash.
_ROW = re.compile(
    r"(?P<talk>[wt](?: (?!w:c)[wt])+(?:[ :-][cn])*)"
    r"|w(?:[ :-][cn]|,[cn](?![ :-]w))"
    r"|c(?:[ :-]w|,w(?![ :-][cn]))(?! [wt])"
    r"|(?:t[ :-])?[cn]"
)
_LIST_AND_GRID = re.compile(r"(?:w.){2,}(?:[cn].?){2,}|(?:c.){2,}(?:w.?){2,}")
_PAUSE = re.compile(r"(?<!>)!(?!<)|[.,;?]\s")
_REMARK = re.compile(r"[(←→]|<-|->|\s[-–]|(?<!\d):|(?<![\d>])[.!?]\s")


class Placing(NamedTuple):
    rows: list[Pair]
    bare: list[Token]  # guesses with no colours: one after the rows, or a list if there are none
    stated: list[Token]  # the legends and statements on lines with no talk
    left: list[Line]  # all else, in stretches that each lie within a line


def place(text: str, accepted: Container[str]) -> Placing:
    tokens = [*_untitled(text, scan(text, accepted))]
    lines = [[*line] for _, line in groupby(tokens, lambda t: text.count("\n", 0, t.start))]
    rows, listed, stated = list[Pair](), list[Token](), list[Token]()
    for line in lines:
        said = [token for token in line if token.kind in ("legend", "statement")]
        stated += [] if any(token.kind == "talk" for token in line) else said
        pairs, words = _read_line(text, [token for token in line if token not in said])
        rows += pairs
        listed += words
    rows = _with_list(rows, listed)
    bare = _pending(text, [t for t in tokens if t not in stated], rows) if rows else listed
    placed = {*bare, *stated, *(token for row in rows for token in row)}
    runs = (run for line in lines for run in groupby(line, placed.__contains__))
    return Placing(rows, bare, stated, [[*run] for is_placed, run in runs if not is_placed])


def _untitled(text: str, tokens: list[Token]) -> Iterator[Token]:
    """Without the GUESS of `Guess 1: CRANE`, or the first CRANE of `CRANE: C⬛ R🟨 ...`."""
    for token, following in pairwise(tokens):
        titles = token.text in ("guess", "words") and re.match(
            r" ?(?:#?\d(?![.)])|[:=])", text[token.end : following.start]
        )
        respelled = following.start == following.end and following.text == token.text
        if not (token.kind == following.kind == "word" and (titles or respelled)):
            yield token
    yield from tokens[-1:]


def _read_line(text: str, line: Line) -> tuple[list[Pair], list[Token]]:
    """A line's rows, and the words that it lists."""
    gaps = [text[a.end : b.start] for a, b in pairwise(line)]
    joints = [*map(_joint, gaps)]
    kinds = ["n" if t.kind == "colours" and t.text == "names" else t.kind[0] for t in line]
    shape = "".join(kind + joint for kind, joint in zip(kinds, [*joints, ""], strict=False))
    if _LIST_AND_GRID.fullmatch(shape):
        words = [token for token in line if token.kind == "word"]
        return [(None, token) for token in line if token not in words], words
    if not re.search("[cn]", shape):
        remark = next((at for at, gap in enumerate(gaps, 1) if _REMARK.search(gap)), len(line))
        even = len(gaps) > 1 and len(set(gaps)) == 1 and "t" not in kinds  # CRANE → STORE → RHYME
        head = line if even else line[:remark]
        return [], [*head] if all(token.kind == "word" for token in head) else []
    found = (line[m.start() // 2 : m.end() // 2 + 1] for m in _ROW.finditer(shape) if not m["talk"])
    by_kind = ({token.kind: token for token in row} for row in found)
    return [(row.get("word"), row["colours"]) for row in by_kind], []


def _joint(gap: str) -> str:
    return " " if gap.isspace() else ":" if gap == ":" else "," if _PAUSE.search(gap) else "-"


def _with_list(rows: list[Pair], listed: list[Token]) -> list[Pair]:
    """`rows` with a grid's words filled in from a list of as many, above it or below it."""
    grid = [colours for word, colours in rows if not word]
    above = [word for word in listed if grid and word.start < grid[-1].start]
    below = [word for word in listed if grid and word.start > grid[0].start]
    spare = iter(above if len(above) == len(grid) else below * (len(below) == len(grid)))
    filled = [(word or next(spare, None), colours) for word, colours in rows]
    starts = [word.start for word, _ in filled if word]
    return filled if starts == sorted(starts) else rows


def _pending(text: str, tokens: list[Token], rows: list[Pair]) -> list[Token]:
    """A lone word that ends the text, straight after the last row."""
    last, (word, colours) = tokens[-1], rows[-1]
    if last.kind != "word" or last == word or not word or tokens[-2] not in rows[-1]:
        return []
    own_line = "\n" in text[colours.end : last.start]
    words_lead = all(word and word.start <= colours.start for word, colours in rows)
    return [last] if ends_text(text, last) and (own_line or words_lead) else []


def ends_text(text: str, word: Token) -> bool:
    """Whether only punctuation follows `word`, and so nothing that could be its colours."""
    return bool(re.fullmatch(r"[\s*`'\"|)\]<]*[.?!]?[\s*`'\"|)\]<;]*", text[word.end :]))
