"""What each column of a log holds, told by its title and by its cells."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..errors import UnreadableError
from ..rules import LENGTH
from .chat.messages import usual_spellings
from .cleaning import LETTER, fold
from .documents import spaced
from .lines import WEEKDAY
from .tables import Column

SCORE = re.compile(
    r"(?:([1-7])(?:[.,]0+)?(?:e\+0+)?|x|fail(?:ed)?|lost|loss|dnf)(?: ?/ ?6)?(\*?)", re.I
)

_EMPTY = re.compile(r"\W*|n/?a|nan|null|none|x+|_+", re.IGNORECASE)
_WEEKDAY = re.compile(WEEKDAY, re.IGNORECASE)
_ITEM = re.compile(rf"(?!{WEEKDAY}$){LETTER}+(?: {LETTER}+)?", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_GUESS_TITLE = re.compile(
    rf"guess|word|\btr(?:y|ies)|attempt|row|turn|line|board|open|start|\d|{'|'.join(_ORDINALS)}"
)
_COUNT_TITLE = re.compile(r"guess|tries|attempt|turns|round|rows|solved")
_SCORE_TITLE = re.compile(r"(?:'s)?[\W_]*(?:scores?|results?|guess(?:es)?|tries|attempts?)", re.I)
_PLAYER_TITLE = re.compile(r"\b(?:player|(?:user)?name|who|user|person|member|author|sender)\b")
_ANSWER_TITLE = re.compile(r"answer|solution|target|secret|^(?:the |daily )?word(?:le)?(?: of|$)")
_HARD_TITLE = re.compile(r"\bhard\b|^(?:game )?mode$")
_WON_TITLE = re.compile(r"\b(?:won|win|solved|success|result|outcome|status)\b(?! streak| in)")
_WORDLE = re.compile(r"(?<![a-z])wordle", re.IGNORECASE)  # the title, among other games' columns
_OTHER_TITLE = re.compile(
    r"\b(?:id|index|day|week|month|year|puzzle|wordle|game|streak|average|avg|mean|median|best"
    r"|worst|min|max|total|sum|par|rank|points?|count|players|played|won|win|hard|mode|left"
    r"|greens?|yellows?|vowels|luck|skill|difficulty|rating)\b|#"
)


class Roles(NamedTuple):
    """A column that the log lacks is blank."""

    players: Column
    scores: list[Column]  # one with no title, or one for each player, titled with their name
    guesses: list[Column]  # in the order of play
    answers: Column
    hard: Column
    won: Column
    others: list[Column]  # among which the days are
    score_titles: list[str]  # as they were written

    @property
    def counts_guesses(self) -> bool:
        return any(_COUNT_TITLE.search(spaced(title)) for title in self.score_titles)

    @property
    def says_scores(self) -> bool:
        return any(map(_SCORE_TITLE.search, self.score_titles))

    @property
    def foreign(self) -> bool:
        """Whether the numbers count something else: under `Qty`, or each beside an item's name."""
        untitled = (c for c in self.others if not c.title and not any(self.players.cells))
        items = any(all(map(_ITEM.fullmatch, column.cells)) for column in untitled)
        return len(self.scores) == 1 and (items or any(self.score_titles)) and not self.says_scores


def words_in(cell: str) -> list[str]:
    """A cell that holds five-letter words, perhaps with their colours, and nothing else."""
    words = re.findall(rf"{LETTER}+", fold(cell))
    return words if all(len(word) == LENGTH for word in words) else []


def guesses_in(cell: str) -> list[str]:
    """As `words_in`, but two five-letter words may have a typo or a remark among them."""
    words = re.findall(rf"{LETTER}+", fold(cell))
    return words if sum(len(word) == LENGTH for word in words) > 1 else words_in(cell)


def find_roles(columns: list[Column]) -> Roles:
    blank = Column("", [""] * len(columns[0].cells))
    players = _player_column(columns) or blank
    scores = _score_columns(columns, players is not blank)
    wordy = [
        column._replace(cells=["" if _EMPTY.fullmatch(cell) else cell for cell in column.cells])
        for column in columns
        if column is not players and any(map(guesses_in, column.cells))
    ]
    answers = next(filter(_is_answers, wordy), blank)
    guesses = _guess_columns([column for column in wordy if column is not answers])
    if not scores and not guesses and answers is not blank:
        answers, guesses = blank, [answers]  # `word`, in a table with a row for each guess
    usual = usual_spellings(players.cells)
    return Roles(
        players._replace(cells=[usual[name] for name in players.cells]),
        scores,
        guesses,
        answers,
        _titled(columns, _HARD_TITLE) or blank,
        _titled(columns, _WON_TITLE) or blank,
        [column for column in columns if not _mostly(column, SCORE.fullmatch)],
        [c.title for c in columns if any(c.cells is each.cells for each in scores)],
    )


def _mostly(column: Column, test: Callable[[str], object]) -> bool:
    filled = [cell for cell in column.cells if cell.strip("-")]
    return 2 * sum(bool(test(cell)) for cell in filled) > len(filled)


def _titled(columns: Sequence[Column], title: re.Pattern[str]) -> Column | None:
    return next((column for column in columns if title.search(spaced(column.title))), None)


def _is_answers(column: Column) -> bool:
    single = _mostly(column, lambda cell: len(words_in(cell)) == 1)
    return single and bool(_ANSWER_TITLE.search(spaced(column.title)))


def _guess_columns(wordy: list[Column]) -> list[Column]:
    """Where titles mark the guesses, a five-letter word in any other column is a remark."""
    wordy = [
        column
        for column in wordy
        if not _OTHER_TITLE.search(spaced(column.title.replace("#", "")))
        and not _mostly(column, lambda cell: cell.lower() in ("true", "false"))
    ]
    titled = [column for column in wordy if _GUESS_TITLE.search(spaced(column.title))]
    wordy = titled or [c for c in wordy if not c.title or _mostly(c, words_in)]
    if lists := [c for c in wordy if c.title and _mostly(c, lambda cell: words_in(cell)[1:])]:
        return lists[:1] if len(lists) == 1 else wordy
    return sorted(wordy, key=_turn) if all(map(_turn, wordy)) else wordy


def _turn(column: Column) -> int:
    """Which guess a title names, from 1; 0 if it names none."""
    title = column.title.lower()
    if digit := re.search(r"\d", title):
        return int(digit[0]) + 1
    return next((turn for turn, name in enumerate(_ORDINALS, 2) if name in title), 0)


def _score_columns(columns: list[Column], named: bool) -> list[Column]:
    columns = [c for c in columns if _mostly(c, SCORE.fullmatch) and not _counts_rows(c.cells)]
    own = [c._replace(title=_WORDLE.sub("", c.title)) for c in columns if _WORDLE.search(c.title)]
    columns = [c for c in own if not _OTHER_TITLE.search(spaced(c.title))] or columns
    titled = [column for column in columns if column.title]
    names = [
        column._replace(title=_SCORE_TITLE.sub("", column.title).strip(" _"))
        for column in titled or columns
        if not _OTHER_TITLE.search(spaced(column.title))
    ]
    if len(names) > 1 and all(re.search(LETTER, column.title) for column in names) and not named:
        return names
    counts = [column for column in titled if _COUNT_TITLE.search(spaced(column.title))]
    chosen = counts or [column for column in titled if _SCORE_TITLE.search(column.title)] or names
    if len(chosen) > 1:
        raise UnreadableError("log_several_score_columns")
    return [column._replace(title="") for column in chosen]


def _counts_rows(cells: Sequence[str]) -> bool:
    """Whether a column only numbers the rows, of the table or of each game, either way up."""
    numbers = [int(cell) if cell.isdecimal() and len(cell) < 9 else -1 for cell in cells]
    orders = [numbers, numbers[::-1]] if numbers.count(1) > 1 else [numbers]
    return len(cells) > 2 and any(
        all(b in (1, a + 1) for a, b in pairwise([0, *order])) for order in orders
    )


def _player_column(columns: list[Column]) -> Column | None:
    """By its title, or in a table with none, the column in which a few names come round."""
    columns = [column for column in columns if not _mostly(column, _WEEKDAY.fullmatch)]
    for column in columns:
        names = set(column.cells) - {""}
        named = _mostly(column, lambda cell: re.fullmatch(rf"{LETTER}\D*", cell))
        proper = _mostly(column, str.istitle)
        plain = len(names) > 1 and not _mostly(column, lambda cell: words_in(cell) or " " in cell)
        repeats = 2 * max(len(names), column.cells.count("")) <= len(column.cells)
        if named and repeats and (proper or plain) and not column.title:
            return column
    return _titled([c for c in columns if not spaced(c.title).endswith(" id")], _PLAYER_TITLE)
