"""A log of games by day, as a player or a group keeps it: the words played, or scores alone."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from types import MappingProxyType

from ..errors import LimitError, UnreadableError
from ..facts import Fact
from ..puzzles import last_begun
from ..rules import LOST, ROWS
from .chat.messages import tidy_name
from .chat.reader import read_documents
from .days import read_days
from .decoding import read_text_file
from .header import HEADER, OTHER_GAME
from .log_columns import SCORE, Roles, find_roles, guesses_in, words_in
from .log_games import Checked, Logged, Written, check
from .tables import Column, Table, places, read_columns

__all__ = ["Log", "Logged", "read_log", "read_log_file"]

MAX_BYTES = 5_000_000

Found = tuple[int, Written | None]  # a row of the table; None if it cannot be read

_NO_ANSWERS: Mapping[int, str] = MappingProxyType({})
_YES = ("true", "yes", "y", "1", "hard", "x", "*")
_NO = re.compile(r"false|no?|0|l|los[est]+|fail\w*|dnf|[❌✗✘]", re.IGNORECASE)
_NAMED = re.compile(r"wordle|(?<![\d/])[1-6x]/6(?![\d/])", re.IGNORECASE)
_FIRST_PLAYED = 100  # the game was not public until some weeks after this puzzle
_LATEST_POST = 14  # days after its puzzle that a score may be dated
_SHOWN, _MOST_ASKED = 3, 20  # games in a note, and last words in one that asks about them
_SUDDEN = 3  # closeness: 15% of 936 real wins end within it, and 92% of them with a remark added

# Judged, not fitted: how often 1 to 7 come as Wordle scores, and as counts of other things.
_AS_SCORES = (0.005, 0.06, 0.24, 0.33, 0.22, 0.11, 0.035)
_AS_COUNTS = (0.40, 0.25, 0.13, 0.09, 0.05, 0.05, 0.03)
_CLEAR_ODDS = 2.0  # log odds between those two


@dataclass(frozen=True)
class Log:
    games: tuple[Logged, ...]
    skipped: tuple[int, ...] = ()  # the lines that were not read
    notes: tuple[Fact, ...] = ()  # on lines, days and scores
    word_notes: tuple[Fact, ...] = ()  # on words, for a caller that keeps them


def read_log_file(
    path: Path,
    player: str = "",
    answers: Mapping[int, str] = _NO_ANSWERS,
    accepted: Container[str] | None = None,
) -> Log:
    return read_log(read_text_file(path, MAX_BYTES), player, answers, accepted)


def read_log(
    text: str,
    player: str = "",
    answers: Mapping[int, str] = _NO_ANSWERS,
    accepted: Container[str] | None = None,
) -> Log:
    """`player` owns the games that have no name. Words are checked against the rest, if given."""
    if len(text) > MAX_BYTES:
        raise LimitError("log_too_long", most=MAX_BYTES)
    if not (log := _posted(text)):
        log = _tabled(text, answers, accepted)
    elif log.games and not any(game.player for game in log.games):
        with suppress(UnreadableError):  # under their own shares' first lines may be their words
            table = _tabled(text, answers, accepted)
            worded = {(game.puzzle, game.score): game for game in table.games if game.words}
            merged = tuple(worded.get((game.puzzle, game.score), game) for game in log.games)
            log = replace(log, games=merged, word_notes=table.word_notes)
    games = {(game.player or tidy_name(player), game.puzzle): game for game in log.games}
    if not games:
        raise UnreadableError("no_log_found", notes=log.notes)
    return replace(log, games=tuple(replace(g, player=name) for (name, _), g in games.items()))


def _posted(text: str) -> Log | None:
    """Shares' first lines without their grids, under their senders' names."""
    if not any(match["puzzle"] for match in HEADER.finditer(text)):
        return None
    chat = read_documents([text])
    games = tuple(Logged(s.player, s.puzzle, s.score, hard=s.hard) for s in chat.bare if s.score)
    notes = (Fact("log_senders_mixed"),) if chat.mixed else ()
    return Log(games, notes=notes) if games or notes else None


def _tabled(text: str, answers: Mapping[int, str], accepted: Container[str] | None) -> Log:
    table = read_columns(text, lambda cell: SCORE.fullmatch(cell) or guesses_in(cell))
    table, other_games = _only_wordle(table)
    roles = find_roles(table.columns) if table.places and table.columns else None
    if not roles or not (roles.scores or roles.guesses):
        return Log((), notes=tuple(other_games))
    days = read_days(table, roles.others, _LATEST_POST)
    early = [day for day in days.puzzles if day is not None and day < _FIRST_PLAYED]
    if not days.dated and len(early) > 2:
        raise UnreadableError("log_counts_days", number=early[0])
    last = last_begun()
    found = [*_written(table, [None if (d or 0) > last else d for d in days.puzzles], roles)]
    twice = _contested(table, found)
    read = [
        (row, each, check(each, answers.get(each.puzzle, ""), accepted))
        for row, each in found
        if each and row not in twice
    ]
    games = tuple(checked.game for _, _, checked in read if checked.game)
    unread = [row for row, each in found if not each]
    unscored = defaultdict[Fact | None, list[int]](list)
    for row, _, checked in read:
        unscored[checked.why] += [] if checked.game else [row]
    named = _NAMED.search(text) or (not days.dated and re.search("(?i)puzzle", text))
    answered = any(answers.get(each.puzzle) in (*each.tokens, each.answer) for _, each, _ in read)
    if games and not answered and _titled_as_another_game(text, table):
        raise UnreadableError("log_not_wordle")
    notes = [
        *([] if named or answered else _evidence(games, roles, days.puzzles)),
        *other_games,
        *table.notes(unread, "log_lines_unread"),
        *(Fact("log_no_score", where=table.where(*at), why=w) for w, at in unscored.items() if at),
        *table.notes(twice, "log_lines_contested"),
        *table.notes(days.mistyped, "days_mistyped"),
    ]
    skipped = {table.places[row] for rows in (unread, twice, *unscored.values()) for row in rows}
    word_notes = _word_notes([(each, checked) for _, each, checked in read], answers)
    return Log(games, tuple(sorted(skipped)), tuple(notes), tuple(word_notes))


def _only_wordle(table: Table) -> tuple[Table, list[Fact]]:
    """Without the rows that name another game, and a note on those."""
    others = set[int]()
    for cells in ([cell.lower() for cell in column.cells] for column in table.columns):
        other = re.compile("(?!wordle$).+" if "wordle" in cells else OTHER_GAME)
        others |= {row for row, cell in enumerate(cells) if other.fullmatch(cell)}
    kept = [row for row in range(len(table.places)) if row not in others]
    columns = [c._replace(cells=[c.cells[row] for row in kept]) for c in table.columns]
    only = Table([table.places[row] for row in kept], columns, table.unit)
    return only, table.notes([*others], "log_other_games")


def _titled_as_another_game(text: str, table: Table) -> bool:
    """Whether the title or the columns name another daily game, and nothing names Wordle."""
    above = text.split("\n")[: table.places[0] - 1] if table.unit == "line" else []
    titles = [line for line in above if not re.search(r"\d{3}", line)]  # not a skipped day
    named = " ".join([*titles, *(column.title for column in table.columns)]).lower()
    other = re.search(rf"\b(?:{OTHER_GAME}|connections|strands)\b", named)
    return bool(other) and "wordle" not in text.lower()


def _evidence(games: Sequence[Logged], roles: Roles, puzzles: list[int | None]) -> list[Fact]:
    """Refuses small numbers that may be anything. Notes those that only look like scores."""
    if not games or roles.counts_guesses or any(game.words for game in games):
        return []
    odds = sum(math.log(_AS_SCORES[g.score - 1] / _AS_COUNTS[g.score - 1]) for g in games)
    cells = [cell.lower() for column in roles.scores for cell in compress(column.cells, puzzles)]
    too_high = sum(bool(re.fullmatch(r"[89]|[1-9]\d+", cell)) for cell in cells)
    odds += _CLEAR_ODDS * (cells.count("x") - 2 * too_high)
    names = {game.player for game in games} - {""}
    scored = not names or roles.says_scores
    # One untitled name on every line may as well be a label, as in `Invoice 1801: 3`.
    people = roles.players.title or (len(names) != 1 and not any(map(str.islower, names)))
    if roles.foreign or not people or odds < (-_CLEAR_ODDS if scored else _CLEAR_ODDS):
        raise UnreadableError("log_not_wordle")
    return [] if scored else [Fact("log_taken_for_wordle")]


def _word_notes(
    read: Sequence[tuple[Written, Checked]], answers: Mapping[int, str]
) -> Iterator[Fact]:
    dropped = defaultdict[Fact, list[int]](list)
    for written, (game, why, _) in read:
        if game and why:
            dropped[why].append(written.puzzle)
    for why, puzzles in [*dropped.items()][: 2 * _SHOWN]:
        yield Fact("log_words_dropped", puzzles=places("puzzle", puzzles), why=why)
    if more := sum(map(len, [*dropped.values()][2 * _SHOWN :])):
        yield Fact("log_more_words_dropped", count=more)
    if remarks := {written.puzzle: each.remarks for written, each in read if each.remarks}:
        words = [" ".join(words)[:30] for words in remarks.values()][:_SHOWN]
        yield Fact("log_remarks_left_out", puzzles=places("puzzle", [*remarks]), words=words)
    counted = [(written, each.game) for written, each in read if each.game and not written.score]
    if shown := [
        Fact("log_game", puzzle=game.puzzle, words=game.words or written.tokens[: game.score])
        for written, game in counted[-_SHOWN:]
    ]:
        yield Fact("log_scores_counted", games=shown, more=len(counted) - len(shown))
    guessed = (g for w, g in counted if not (w.answer or w.puzzle in answers) and g.score != LOST)
    if sudden := sorted(filter(_ends_suddenly, guessed), key=_closeness):
        last = [Fact("log_last_word", puzzle=game.puzzle, word=game.answer) for game in sudden]
        yield Fact("log_may_be_remarks", words=last[:_MOST_ASKED], more=len(last[_MOST_ASKED:]))
    if unchecked := sum(bool(c.game and c.game.words) for w, c in read if w.puzzle not in answers):
        yield Fact("log_answers_unchecked", count=unchecked)


def _closeness(game: Logged) -> int:
    """How near the last miss came to the answer: 2 for each green and 1 for each yellow."""
    return sum(map("BYG".index, game.rows[-2].pattern))


def _ends_suddenly(game: Logged) -> bool:
    """Whether the last word is so unlike the one before that it may be a remark on the win."""
    return len(game.words) > 2 and _closeness(game) <= _SUDDEN


def _contested(table: Table, found: list[Found]) -> list[int]:
    """The rows that give a player different games for one day. Refuses a log with many."""
    games = {game for _, game in found if game}
    counts = Counter((game.player, game.puzzle) for game in games)
    rows = [row for row, game in found if game and counts[game.player, game.puzzle] > 1]
    if 10 * len(rows) > len(games):
        raise UnreadableError("log_days_contested", where=table.where(rows[0]))
    return rows


def _written(table: Table, puzzles: list[int | None], roles: Roles) -> Iterator[Found]:
    games = _by_game(table, puzzles, roles)
    cells = [" ".join(c.cells[at] for at in rows for c in roles.guesses).strip() for rows in games]
    lists = [*map(guesses_in, cells)]
    if len(games) == len(puzzles) and len(roles.guesses) == 2 == max(map(len, lists)):
        cells, lists = [""] * len(games), [list[str]() for _ in games]  # only the opening
    headed = 2 * sum(len(words) > 2 and words[0] == words[-1] for words in lists) > len(lists)
    for rows, written, words in zip(games, cells, lists, strict=True):
        row, puzzle = rows[0], puzzles[rows[0]]
        answer = "".join(words[:1] if headed else words_in(roles.answers.cells[row])[:1])
        hard, lost = roles.hard.cells[row].lower() in _YES, _NO.fullmatch(roles.won.cells[rows[-1]])
        for column in roles.scores or [Column("", [""] * len(puzzles))]:
            said = column.cells[row].strip("-") if len(rows) == 1 else ""
            if not said and (column.title or not written):
                continue
            match = SCORE.fullmatch(said)
            if puzzle is None or not (match or (not said and words)):
                yield row, None
                continue
            name = tidy_name(column.title or roles.players.cells[row])
            score = int(match[1] or LOST) if match else None
            game = Written(name, puzzle, score, hard or bool(match and match[2]))
            if not column.title:
                game = game._replace(tokens=tuple(words[headed:]), answer=answer)
            yield row, _as_loss(game) if lost and not column.title else game


def _as_loss(game: Written) -> Written | None:
    """A game that the log says was not won. With under six guesses, it was left unfinished."""
    return game._replace(score=LOST) if (game.score or len(game.tokens)) >= ROWS else None


def _by_game(table: Table, puzzles: list[int | None], roles: Roles) -> list[list[int]]:
    """The rows of each game, in the order of play: one, unless each guess has a row of its own."""
    games: defaultdict[tuple[str, int | None], list[int]] = defaultdict(list)
    for row, key in enumerate(zip(roles.players.cells, puzzles, strict=True)):
        games[key].append(row)
    counts = (sum(len(words_in(c.cells[at])) for c in roles.guesses) for at in range(len(puzzles)))
    if not (roles.guesses and max(counts) < 2 and 2 * len(games) <= len(puzzles)):
        return [[row] for row in range(len(puzzles))]
    for turns in (column.cells for column in table.columns):
        ordered = [sorted(rows, key=turns.__getitem__) for rows in games.values()]
        if all("".join(turns[row] for row in rows) in "0123456" for rows in ordered) and all(turns):
            return ordered
    return list(games.values())
