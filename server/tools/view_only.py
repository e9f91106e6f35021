"""Tools for the board page alone. Their results are made to be drawn, and too long to be read."""

import base64
import io
from dataclasses import replace
from typing import Annotated, Literal

from ...engine.coaching.explanations import played_on
from ...engine.coaching.letters import Strings, frequencies
from ...engine.coaching.mistakes import RULES, Cause, label
from ...engine.coaching.spoilers import Spoilers
from ...engine.errors import LimitError, OutOfTimeError, UnreadableError
from ...engine.facts import Fact
from ...engine.lab.play import play
from ...engine.lab.spec import Spec
from ...engine.people.everyday import is_offensive
from ...engine.position import Position
from ...engine.reading.chat.reader import MAX_FILE_BYTES, chat_text, read_chat_bytes
from ...engine.reading.cleaning import read_word
from ...engine.reading.decoding import EXPORT_LESS, decode_text, is_zip, read_limited
from ...engine.reading.logs import read_log
from ...engine.rules import ROWS, Row, score
from ...engine.solving.strategies import Strategy
from ...wording import counted, listed, percent
from ..model import Model
from ..view.first_row import stored_play
from .common.asking import RowNumber, known_answer, position_at
from .common.base import Coach, GameResult, GameText, Result, Reveal, Seconds, echo, tool
from .common.chats import told_skipped
from .common.loading import load_answered_game, load_game
from .common.outlook import rounded

_MOST_STRINGS = 500
_WORDS_A_GROUP = 24
_LONG_SECONDS = 20  # enough for any strategy from an empty board
_CHOOSING_SHARE = 0.7  # of the time; the rest is for playing out the games left, by likeliest word


class LetterStrings(GameResult):
    total: int
    strings: list[str]

    def lines(self) -> list[str]:
        return [f"{counted(self.total, 'string')} in all: {listed(self.strings)}"]


@tool("List the strings that fit", "page_only", "spoils")
def letter_strings(
    coach: Coach,
    game: GameText = "",
    limit: Annotated[int, "Strings to a page, up to 500."] = 60,
    offset: Annotated[int, "Strings to skip."] = 0,
) -> LetterStrings:
    """For the board page. Pages through the letter strings that the clues allow, words or not."""
    if not 0 <= limit <= _MOST_STRINGS or offset < 0:
        raise LimitError("page_of_strings", most=_MOST_STRINGS)
    played, notes = load_game(coach, game)
    position = played.positions(coach.lexicon)[-1]
    strings = Strings(position.clues, position.pool.alphabet)
    page = [strings[index] for index in range(len(strings))[offset : offset + limit]]
    shown = [each for each in page if not is_offensive(position.pool, each)]
    if len(shown) < len(page):
        notes.append(Fact("offensive_strings_left_out", count=len(page) - len(shown)))
    return LetterStrings(**echo(played), total=len(strings), strings=shown, notes=notes)


class LetterCount(Model):
    letter: str
    words: int
    places: list[int]


class LetterCounts(GameResult):
    word_count: int
    letters: list[LetterCount]

    def lines(self) -> list[str]:
        counts = ", ".join(f"{each.letter.upper()} {each.words}" for each in self.letters)
        return [f"Of {counted(self.word_count, 'word')}: {counts}."]


@tool("Count letters in the words left", "page_only", "spoils")
def letter_frequencies(coach: Coach, game: GameText = "") -> LetterCounts:
    """For the board page. Counts the words left that have each letter, and where. A spoiler."""
    played, notes = load_game(coach, game)
    position = played.positions(coach.lexicon)[-1]
    return LetterCounts(
        **echo(played),
        word_count=len(position.candidates),
        letters=[LetterCount(**each._asdict()) for each in frequencies(position)],
        notes=notes,
    )


class GroupSize(Model):
    size: int
    chance: float


class RevealedGroup(GroupSize):
    pattern: str
    game: str  # as it would stand after these colours
    status: Literal["playing", "won", "lost"]
    words: list[str]  # the likeliest


class Groups(GameResult):
    gives_away: bool = False
    groups: list[RevealedGroup | GroupSize]

    def lines(self) -> list[str]:
        sizes = ", ".join(str(group.size) for group in self.groups)
        return [f"Group sizes: {sizes}."] if sizes else []


@tool("List a guess's groups", "page_only")
def guess_groups(
    coach: Coach,
    game: GameText = "",
    guess: Annotated[str, "One word."] = "",
    row: RowNumber = 0,
    reveal: Reveal = False,
) -> Groups:
    """For the board page. Gives the size of each group that a guess makes, largest first, and
    with `reveal` its colours and words.
    """
    played, notes = load_game(coach, game)
    position, word = position_at(coach, played, row), read_word(guess)
    spoilers = Spoilers(played, reveal)
    if spoilers.would_confirm(position):
        notes.append(Fact("would_confirm"))
        return Groups(**echo(played), gives_away=True, groups=[], notes=notes)
    made = sorted(position.groups(word).values(), key=lambda g: (-len(g.candidates), -g.weight))
    groups = [_group(spoilers, group, group.weight / position.weight) for group in made]
    return Groups(**echo(played), groups=groups, notes=notes)


def _group(spoilers: Spoilers, group: Position, chance: float) -> GroupSize:
    if not (words := spoilers.words(group.pool, group.words)):
        return GroupSize(size=len(group.candidates), chance=chance)
    return RevealedGroup(
        size=len(group.candidates),
        chance=chance,
        pattern=group.rows[-1].pattern,
        game=str(replace(spoilers.game, rows=group.rows, practice="")),
        status="won" if group.won else "lost" if group.over else "playing",
        words=words[:_WORDS_A_GROUP],
    )


class Distribution(GameResult):
    first_row: int
    shares: list[float]  # the chance of winning in `first_row`, in the next, and so on
    lost: float
    expected_more: float
    exact: bool  # False when time ran out, so that some moves are not the strategy's own

    def lines(self) -> list[str]:
        rows = (f"row {n} {percent(p)}" for n, p in enumerate(self.shares, self.first_row))
        about = "" if self.exact else "about "
        return [
            f"Wins in {', '.join(rows)}; loses {percent(self.lost)}; "
            f"{about}{self.expected_more:.2f} more guesses on average."
        ]


@tool("Play a strategy against every word left", "page_only")
def play_strategy(
    coach: Coach,
    game: GameText = "",
    strategy: Annotated[Literal["optimal", Strategy], "As for best_move."] = "optimal",
    row: RowNumber = 0,
    seconds: Seconds = 2,
    goal: Annotated[Literal["fewest", "safest"], "What 'optimal' plays for."] = "fewest",
) -> Distribution:
    """For the board page. Gives the chance that a strategy wins in each row. Names no word."""
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game)
    position = position_at(coach, played, row)
    spec, choosing = Spec(strategy, goal=goal), budget.share(_CHOOSING_SHARE).optional
    found = stored_play(position, spec) or play(position, spec, choosing, coach.advisor)
    *shares, lost = found.chances
    return Distribution(
        **echo(played),
        first_row=ROWS - position.rows_left + 1,
        shares=shares,
        lost=lost,
        expected_more=rounded(sum(rows * chance for rows, chance in enumerate(found.chances, 1))),
        exact=found.exact,
        notes=notes,
    )


class Ending(GameResult):
    line: list[str]  # empty while the game is in play, or its answer is not known

    def lines(self) -> list[str]:
        return [f"It would have gone: {' '.join(self.line).upper()}"] if self.line else []


@tool("Play on from another word", "page_only")
def play_on(
    coach: Coach,
    game: GameText = "",
    guess: Annotated[str, "One word."] = "",
    row: RowNumber = 0,
    answer: Annotated[str, "Of a lost game."] = "",
    seconds: Seconds = 2,
) -> Ending:
    """For the board page. Gives the rows with which a finished game would have ended, had `guess`
    been played in `row`. As in a review, safe everyday words follow it.
    """
    budget = coach.budget(seconds)
    played, answer, notes = load_answered_game(coach, game, "auto", "auto", answer)
    position, word = position_at(coach, played, row), read_word(guess)
    if not (Spoilers(played).allowed and (answer := answer or known_answer(coach, played))):
        return Ending(**echo(played), line=[], notes=notes)
    first = Row(word, score(word, answer))
    if (rest := played_on(position.after(first), answer, coach.advisor, "fewest", budget)) is None:
        raise OutOfTimeError
    return Ending(**echo(played), line=[*map(str, (first, *rest))], notes=notes)


class SharesRead(Result):
    shares: str  # reads back as the same games, with none of the talk
    games: int
    players: int

    def lines(self) -> list[str]:
        return [f"{counted(self.games, 'game')} of {counted(self.players, 'player')}."]


@tool("Take the shares from a chat", "page_only", "bulky")
def read_shares(coach: Coach, data: Annotated[str, "A chat or a log, in base64."]) -> SharesRead:
    """For the board page. Gives a chat's games as a text that is short enough to keep."""
    try:
        file = read_limited(io.BytesIO(base64.b64decode(data)), MAX_FILE_BYTES, EXPORT_LESS)
    except ValueError:
        raise UnreadableError("upload_not_base64") from None
    chat = read_chat_bytes(file, own=bool(coach.lexicon.own))
    notes = told_skipped(chat.skipped)
    if games := [*chat.shares, *chat.bare]:
        text = chat_text(chat)
    elif chat.mixed or is_zip(file):
        raise UnreadableError("chat_no_shares", notes=notes)
    else:
        text, notes = decode_text(file), []
        games = read_log(text, "", coach.lexicon.history()).games
    players = {game.player for game in games}
    return SharesRead(shares=text, games=len(games), players=len(players), notes=notes)


class NamedCause(Model):
    cause: Cause
    label: Fact


class Options(Result):
    causes: list[NamedCause]  # each has its drills
    own_lists: bool
    alphabet: str
    journal: bool  # whether this coach keeps one
    longer_seconds: float  # what to ask for when a tool has run out of time

    def lines(self) -> list[str]:
        return [f"This coach keeps {'a' if self.journal else 'no'} journal."]


@tool("List what the board can offer", "page_only", "quick")
def board_options(coach: Coach) -> Options:
    """For the board page. Says which of its choices can work with this coach."""
    return Options(
        causes=[NamedCause(cause=cause, label=label(cause)) for cause in RULES],
        own_lists=coach.lexicon.own is not None,
        alphabet=coach.lexicon.pool().alphabet,
        journal=coach.data is not None,
        longer_seconds=min(_LONG_SECONDS, coach.max_seconds),
    )


VIEW_ONLY = (
    letter_strings,
    letter_frequencies,
    guess_groups,
    play_strategy,
    play_on,
    read_shares,
    board_options,
)
