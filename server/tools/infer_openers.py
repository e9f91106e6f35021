"""infer_openers: what each player in a chat opens with."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Annotated

import numpy as np

from ...engine.errors import UnreadableError
from ...engine.lexicon import History, Pool
from ...engine.people.friends import HabitFinder
from ...engine.people.shares import Chat, Share, Skip, merged
from ...engine.people.verdicts import Habit, Verdict
from ...engine.puzzles import date_of, last_ended
from ...engine.reading.answers import read_pairs
from ...engine.reading.cleaning import quoted, read_word
from ...wording import counted
from ..model import Model
from ..storage.journal import Contents, Journal, JournalError
from .common.base import Coach, Result, Reveal, tool
from .common.chats import (
    Answers,
    ChatPath,
    ChatText,
    find_answers,
    find_player,
    load_chat,
    named,
    told_skipped,
)

_PLAYERS = 50
_OPENERS = 3  # for each of several players
_OPENERS_OF_ONE = 10
_ODD_DAYS = 5
_LISTED_DAYS = 7
_MISSING = 31
_WORDS_A_ROW = 3
_LATEST = -1
_SAID = re.compile(r"(?:^|(?<=[\s,;]))([^=]{0,100})=\s*([^\s,;=]+)")
_AROUND = " \t\n,;.\"'"

Days = dict[int, Share]  # one player's shares, by puzzle


class Opener(Model):
    word: str
    probability: float  # that it is the usual opener now; a rotation's words share it


class Switched(Model):
    old: str  # empty if there was no habit before
    new: str
    puzzle: int  # about when
    date: str


class GuessedRow(Model):
    pattern: str
    words: list[str]  # estimates, likeliest first


class GuessedGame(Model):
    puzzle: int
    rows: list[GuessedRow]

    def line(self) -> str:
        rows = (f"{row.pattern} {'/'.join(row.words).upper() or '?'}" for row in self.rows)
        return f"  Estimated words for puzzle {self.puzzle}: {', '.join(rows)}"


class Player(Model):
    name: str
    days: int  # with a first row that is not held back
    verdict: Verdict
    no_habit: float
    openers: list[Opener]
    odd_days: list[int]  # the latest puzzles that do not fit the verdict
    odd_day_count: int
    switch: Switched | None
    game: GuessedGame | None  # with `reveal`

    def lines(self) -> list[str]:
        told = [o for i, o in enumerate(self.openers) if not i or o.probability >= 0.01]
        chances = [f"{o.word.upper()} {_percent(o.probability)}" for o in told]
        chances += [f"no habit {_percent(self.no_habit)}"]
        name = named(self.name)
        if not self.days:
            return [f"{name}: no estimate, as their puzzles are still in play."]
        line = f"{name}, {counted(self.days, 'day')}: {self._verdict()}."
        line += f" {', '.join(chances)}."
        if self.odd_days:
            line += f" Does not fit: puzzle {_latest(self.odd_days, self.odd_day_count)}."
        return [line, *([self.game.line()] if self.game else [])]

    def _verdict(self) -> str:
        if not (switch := self.switch):
            return self.verdict.replace("_", " ")
        old, new = switch.old.upper() or "no habit", switch.new.upper()
        return f"switched from {old} to {new} around puzzle {switch.puzzle} ({switch.date})"


class MissingAnswer(Model):
    puzzle: int
    date: str
    in_play: bool  # somewhere in the world, so the player may not have solved it yet

    def told(self) -> str:
        return f"{self.puzzle} ({self.date})"


class Openers(Result):
    players: list[Player]
    missing_answers: list[MissingAnswer]  # the few that would help most, then those held back
    missing_count: int  # of all the puzzles whose answer is not known
    unknown_answers: int  # how many of those were used all the same
    doubted_answers: list[int]  # the latest puzzles whose grids contradict the known answer
    skipped: dict[str, int]

    def lines(self) -> list[str]:
        if not self.players:
            found = "No Wordle shares were found. A share starts like `Wordle 1,812 4/6`."
            mixed = Skip.MIXED.value in self.skipped
            return ["No verdict can be given." if mixed else found, *told_skipped(self.skipped)]
        unknown = f" ({counted(self.unknown_answers, 'day')} with no known answer)"
        lines = [f"Estimated openers{unknown if self.unknown_answers else ''}:"]
        lines += [line for player in self.players for line in player.lines()]
        if asked := [day.told() for day in self.missing_answers if not day.in_play]:
            lines.append(f"These would help most in `answers`: puzzle {', '.join(asked)}.")
        if held := [day.told() for day in self.missing_answers if day.in_play]:
            lines.append(f"Still in play, so held back: puzzle {', '.join(held)}.")
        return [*lines, *told_skipped(self.skipped)]


def _percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


@tool("Infer friends' openers", "online", "uses_files")
def infer_openers(
    coach: Coach,
    text: ChatText = "",
    path: ChatPath = "",
    player: Annotated[str, "Picks one player, and owns the shares that have no name."] = "",
    answers: Answers = "",
    reveal: Reveal = False,
    puzzle: Annotated[int, "With `reveal`, the puzzle to estimate; -1 for the latest."] = _LATEST,
    offset: Annotated[int, "Players to pass over, in a chat of over 50."] = 0,
    openers: Annotated[str, "Usual openers that the player knows, e.g. 'Mira=stare'."] = "",
) -> Openers:
    """Estimates what each player opens with, from the Wordle shares in a group chat and those
    saved in the journal (with no chat, the journal alone). Gives each a verdict, the likeliest
    openers and the days that do not fit. It needs no answers: `missing_answers` has the few that
    would help most, and the puzzles still in play, which are held back. `doubted_answers` are
    contradicted by the grids. With `reveal` it also estimates the words behind one day's rows,
    which shows that day's answer. Saves no shares.
    """
    given, chat = read_pairs(answers), load_chat(coach, text, path, player)
    saved, notes = _saved(coach, needed=chat is None)
    everyone, pool = _players(chat, saved), coach.lexicon.pool()
    picked = [find_player(player, everyone)] if player.strip() and everyone else list(everyone)
    page, paging = _page(picked, offset)
    said = _said(openers, everyone, picked, pool) if everyone else {}
    shares = [share for days in everyone.values() for share in days.values()]
    puzzles = {day for name in page for day in everyone[name]}
    known, trouble = find_answers(coach, puzzles, given, saved.known_answers)
    finder, held, doubted = _read(pool, shares, known, said)
    habits = {name: finder.habit(name) for name in page}
    missing, asked = puzzles - (known.keys() - held), finder.worth_asking(habits)
    doubted = [day for day in doubted if day in puzzles]
    listed = _OPENERS if len(page) > 1 else _OPENERS_OF_ONE
    players = [
        _player(finder, name, habit, everyone[name], held, listed, puzzle if reveal else None)
        for name, habit in habits.items()
    ]
    if asked and len(missing) > _MISSING and not pool.own:
        notes.append("`wordle-coach history sync` adds all past answers.")
    return Openers(
        players=players,
        missing_answers=[
            MissingAnswer(puzzle=day, date=str(date_of(day)), in_play=day in held)
            for day in [*asked, *sorted(held & puzzles)[-_MISSING:]]
        ],
        missing_count=len(missing),
        unknown_answers=len(missing - held),
        doubted_answers=doubted[-_MISSING:],
        skipped=dict(chat.skipped) if chat else {},
        notes=[
            *paging,
            *notes,
            *trouble,
            *_doubts(doubted),
            *_unconfirmed(said, habits, pool),
            *(_revealed(players, known.keys() - doubted) if reveal else []),
        ],
    )


def _read(
    pool: Pool, shares: list[Share], known: History, said: Mapping[str, str]
) -> tuple[HabitFinder, set[int], list[int]]:
    """The finder, the puzzles held back from it, and those whose known answer is doubted.

    A puzzle in play is never worked out, even where the answer given for it is wrong.
    """
    puzzles = {share.puzzle for share in shares}
    # Nothing says when another game's puzzles end, so its latest is taken to be in play.
    ended = max(puzzles, default=0) - 1 if pool.own else last_ended()
    in_play = {day for day in puzzles if day > ended}
    held = in_play - known.keys()
    finder = HabitFinder(pool, (s for s in shares if s.puzzle not in held), known, said)
    if not (wrong := in_play.intersection(finder.doubted)):
        return finder, held, finder.doubted
    rest = {day: word for day, word in known.items() if day not in wrong}
    finder, held, doubted = _read(pool, shares, rest, said)
    return finder, held, sorted([*doubted, *wrong])


def _said(text: str, everyone: Collection[str], picked: list[str], pool: Pool) -> dict[str, str]:
    """`Mira=stare, Tove Lind=crane`, by name. A word alone will do where there is one player."""
    said: dict[str, str] = {}
    for name, typed in _SAID.findall(text) if "=" in text else [("", text)] * bool(text.strip()):
        if not name.strip() and len(picked) > 1:
            raise UnreadableError("Say whose each opener is in `openers`, such as `Mira=stare`.")
        if (word := read_word(typed)) not in pool:
            raise UnreadableError(f"{quoted(typed)} in `openers` is not an accepted word.")
        who = find_player(name.strip(_AROUND), everyone) if name.strip() else picked[0]
        if said.setdefault(who, word) != word:
            raise UnreadableError(f"`openers` has two words for {quoted(who)}. Keep the usual one.")
    if "=" in text and (rest := _SAID.sub("", text).strip(_AROUND)):
        raise UnreadableError(f"Cannot read {quoted(rest)} in `openers`. Write `Mira=stare`.")
    return said


def _saved(coach: Coach, needed: bool) -> tuple[Contents, list[str]]:
    try:
        saved = Journal(coach.data).read() if coach.data else Contents()
    except JournalError as error:
        if needed:
            raise
        return Contents(), [str(error)]
    if needed and not saved.shares:
        raise UnreadableError(
            "No shares are saved. Give a chat as `text` or `path`."
            if coach.data
            else "Paste a chat as `text`. This server keeps no shares."
        )
    return saved, []


def _players(chat: Chat | None, saved: Contents) -> dict[str, Days]:
    """The chat's players with their saved shares too, or without a chat, all who are saved."""
    players: dict[str, Days] = defaultdict(dict)
    for share in chat.shares if chat else ():
        players[share.player][share.puzzle] = share
    for share in saved.shares:
        if chat is None or share.player in players:
            days = players[share.player]
            first = days.get(share.puzzle, share)
            days[share.puzzle] = merged(first, share) or first
    return {name: players[name] for name in sorted(players, key=str.casefold)}


def _page(names: list[str], offset: int) -> tuple[list[str], list[str]]:
    if not 0 <= offset < max(1, len(names)):
        raise UnreadableError(f"`offset` must be 0, or less than the {len(names)} players.")
    page = names[offset : offset + _PLAYERS]
    told = f"Players {offset + 1} to {offset + len(page)} of {len(names)}; `offset` gives others."
    return page, [told] if len(page) < len(names) else []


def _player(
    finder: HabitFinder,
    name: str,
    habit: Habit,
    days: Days,
    held: set[int],
    listed: int,
    revealed: int | None,
) -> Player:
    solved = days.keys() & finder.answers.keys()
    revealed = max(solved, default=None) if revealed == _LATEST else revealed
    shown = days[revealed] if revealed is not None and revealed in solved else None
    switch = habit.switch
    return Player(
        name=name,
        days=len(days.keys() - held),
        verdict=habit.verdict,
        no_habit=round(habit.no_habit, 3),
        openers=_openers(finder, habit, max(listed, len(habit.words))),
        odd_days=list(habit.odd_days[-_ODD_DAYS:]),
        odd_day_count=len(habit.odd_days),
        switch=switch and Switched(**vars(switch), date=str(date_of(switch.puzzle))),
        game=shown and _guessed(finder, shown, habit),
    )


def _openers(finder: HabitFinder, habit: Habit, listed: int) -> list[Opener]:
    """The likeliest, less those that round to nothing."""
    ranked: list[int] = np.argsort(-habit.chances, kind="stable")[:listed].tolist()
    chances = {finder.pool.guesses[i]: round(habit.chances.item(i), 3) for i in ranked}
    return [Opener(word=word, probability=chance) for word, chance in chances.items() if chance]


def _guessed(finder: HabitFinder, share: Share, habit: Habit) -> GuessedGame:
    guesses = zip(share.patterns, finder.likeliest_words(share, habit), strict=True)
    rows = [GuessedRow(pattern=pattern, words=words[:_WORDS_A_ROW]) for pattern, words in guesses]
    return GuessedGame(puzzle=share.puzzle, rows=rows)


def _doubts(doubted: list[int]) -> list[str]:
    if not doubted:
        return []
    told = f"The grids contradict what is stored or given for puzzle {_latest(doubted)}."
    if len(doubted) == 1:
        return [f"{told} Check its answer, which was not used."]
    return [f"{told} Check those answers, which were not used: they may be on the wrong days."]


def _unconfirmed(said: Mapping[str, str], habits: Mapping[str, Habit], pool: Pool) -> list[str]:
    return [
        f"The grids do not bear out {word.upper()} as the usual opener of {named(name)}."
        for name, word in said.items()
        if name in habits
        and word not in habits[name].words
        and habits[name].chances[pool.index[word]] < 0.5
    ]


def _revealed(players: list[Player], known: set[int]) -> list[str]:
    shown = {player.game.puzzle for player in players if player.game}
    if not shown:
        return ["No rows are estimated: that takes a share whose answer is known or worked out."]
    inferred = _latest(sorted(shown - known))
    return [f"The answer to puzzle {inferred} is itself an estimate."] if inferred else []


def _latest(puzzles: list[int], count: int = 0) -> str:
    """The last few of `puzzles`, which are the last of `count`."""
    shown = puzzles[-_LISTED_DAYS:]
    earlier = max(count, len(puzzles)) - len(shown)
    return ", ".join(map(str, shown)) + (f" and {earlier} earlier" if earlier else "")
