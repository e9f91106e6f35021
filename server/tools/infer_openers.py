"""infer_openers: what each player in a chat opens with."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated

from ...engine.errors import UnreadableError
from ...engine.facts import Fact
from ...engine.people.calibration import named_openers
from ...engine.people.friends import HabitFinder, read_group
from ...engine.people.shares import Chat, Share, is_own_name, merged, name_among, name_key
from ...engine.people.verdicts import Habit, HabitKind
from ...engine.puzzles import date_of, last_begun
from ...engine.reading.answers import read_pairs
from ...wording import counted
from ..model import Model
from ..storage.journal import Contents, Journal, JournalError
from .common.base import EVIDENT, Coach, Result, tool
from .common.chats import (
    ChatPath,
    ChatText,
    GivenAnswers,
    KnownOpeners,
    ended_puzzle,
    find_answers,
    find_player,
    load_chat,
    named,
    own_games,
    read_openers,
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

PlayerShares = dict[str, dict[int, Share]]  # by player and puzzle


class LikelyOpener(Model):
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


class FriendOpener(Model):
    name: str
    days: int  # with a first row that is not held back
    verdict: HabitKind
    label: Fact
    no_habit: float
    openers: list[LikelyOpener]
    odd_days: list[int]  # the latest puzzles whose known answer does not fit the verdict
    odd_day_count: int
    switch: Switched | None
    game: GuessedGame | None  # with `reveal`

    def lines(self) -> list[str]:
        if not self.days:
            return [f"{named(self.name)}: no estimate, as their puzzles are still in play."]
        chances = {o.word.upper(): o.probability for o in self.openers}
        chances |= {"no habit": self.no_habit} if chances else {}
        told = [f"{name} {_percent(chance)}" for name, chance in chances.items() if chance >= 0.01]
        line = f"{named(self.name)}, {counted(self.days, 'day')}: {self._verdict()}."
        line += f" Chances: {', '.join(told)}." * bool(told)
        if self.odd_days:
            line += f" Does not fit: puzzle {_latest(self.odd_days, self.odd_day_count)}."
        return [line, *([self.game.line()] if self.game else [])]

    def _verdict(self) -> str:
        if not (switch := self.switch):
            return self.verdict.replace("too_few_days", "not clear yet").replace("_", " ")
        old, new = switch.old.upper() or "no habit", switch.new.upper()
        return f"switched from {old} to {new} around puzzle {switch.puzzle} ({switch.date})"


class MissingAnswer(Model):
    puzzle: int
    date: str
    in_play: bool  # somewhere in the world, so the player may not have solved it yet

    def told(self) -> str:
        return f"{self.puzzle} ({self.date})"


class GroupOpeners(Result):
    players: list[FriendOpener]
    gives_away: bool  # no word is named, because it could spoil a puzzle that is in play
    missing_answers: list[MissingAnswer]  # the few that would help most, then those held back
    missing_count: int  # of all the puzzles whose answer is not known
    unknown_answers: int  # how many of those were used all the same
    doubted_answers: list[int]  # the latest puzzles whose grids contradict the known answer
    skipped: dict[str, int]

    def lines(self) -> list[str]:
        if not self.players:
            return ["No verdict can be given."]
        unknown = f" ({counted(self.unknown_answers, 'day')} with no known answer)"
        lines = [f"Estimated openers{unknown if self.unknown_answers else ''}:"]
        lines += [line for player in self.players for line in player.lines()]
        if asked := [day.told() for day in self.missing_answers if not day.in_play]:
            lines.append(f"These would help most in `answers`: puzzle {', '.join(asked)}.")
        if held := [day.told() for day in self.missing_answers if day.in_play]:
            lines.append(f"Still in play, so held back: puzzle {', '.join(held)}.")
        return lines


def _percent(chance: float) -> str:
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"


@tool("Infer friends' openers", "online", "uses_files")
def infer_openers(
    coach: Coach,
    text: ChatText = "",
    path: ChatPath = "",
    player: Annotated[str, "One person, who owns nameless shares."] = "",
    answers: GivenAnswers = "",
    reveal: Annotated[bool, "Estimates one day's rows, and shows its answer."] = False,
    puzzle: Annotated[int, "That day; -1 for the latest."] = _LATEST,
    offset: Annotated[int, "Players to pass over.", EVIDENT] = 0,
    openers: KnownOpeners = "",
    played_today: Annotated[bool, "The user has finished the latest puzzle."] = False,
    me: Annotated[str, "The user's name in the chat."] = "",
) -> GroupOpeners:
    """Estimates what each person opens with, from the shares in a chat and in the journal. Needs no
    answers. With `gives_away` it names no word, since that could spoil today's puzzle.
    """
    given, chat = read_pairs(answers), load_chat(coach, text, path, player)
    saved, notes = _saved(coach, chat)
    group, pool = _group(chat, saved), coach.lexicon.pool()
    picked = [find_player(player, group)] if player.strip() and group else list(group)
    page, paging = _page(picked, offset)
    said = read_openers(openers, group, picked, pool) if group else {}
    shares = [share for days in group.values() for share in days.values()]
    puzzles, ended = {day for name in page for day in group[name]}, ended_puzzle(pool, shares)
    known, trouble = find_answers(coach, puzzles, given, saved.known_answers)
    finder, held = read_group(pool, shares, known, said, ended)
    habits = {name: finder.habit(name) for name in page}

    latest = max((share.puzzle for share in shares), default=ended)
    finished = {*given, *saved.known_answers}.difference(finder.doubted)
    finished |= _own_puzzles([*shares, *(chat.bare if chat else ())], saved, me)
    gives_away = latest > ended and not played_today and latest not in finished
    players = [_friend(finder, name, habits, len(group[name].keys() - held)) for name in page]
    doubted = [day for day in finder.doubted if day in puzzles]
    if gives_away:
        players = [replace(one, openers=[], switch=None) for one in players]
        notes.append(Fact("openers_give_away", puzzle=latest, day=date_of(latest)))
    else:
        notes += _not_borne_out(finder, said, habits)
    if reveal and not gives_away:
        players = [_with_game(one, finder, group, habits[one.name], puzzle) for one in players]
        notes += _revealed(players, known.keys() - doubted)
    if doubted:
        notes.append(Fact("openers_doubted", puzzles=_latest(doubted), count=len(doubted)))
    missing = puzzles - (known.keys() - held)
    return GroupOpeners(
        players=players,
        gives_away=gives_away,
        missing_answers=[
            MissingAnswer(puzzle=day, date=str(date_of(day)), in_play=day in held)
            for day in [*finder.worth_asking(habits), *sorted(held & puzzles)[-_MISSING:]]
        ],
        missing_count=len(missing),
        unknown_answers=len(missing - held),
        doubted_answers=doubted[-_MISSING:],
        skipped=dict(chat.skipped) if chat else {},
        notes=[*paging, *notes, *trouble],
    )


def _saved(coach: Coach, chat: Chat | None) -> tuple[Contents, list[Fact]]:
    """The journal, and notes on it and on the chat. Between them there must be shares."""
    notes = told_skipped(chat.skipped) if chat else []
    if chat and not (chat.shares or chat.mixed):
        raise UnreadableError("chat_no_shares", notes=notes)
    try:
        saved = Journal(coach.data).read() if coach.data else Contents()
    except JournalError as error:
        if chat is None:
            raise
        return Contents(), [*notes, error.fact]
    # Earlier versions saved puzzles that are not out, such as "Wordle 18,140".
    shares = tuple(s for s in saved.shares if coach.lexicon.own or s.puzzle <= last_begun())
    if chat is None and not shares:
        raise UnreadableError("openers_need_chat")
    return replace(saved, shares=shares), notes


def _group(chat: Chat | None, saved: Contents) -> PlayerShares:
    """The chat's players with their saved shares too, or without a chat, all who are saved."""
    group: PlayerShares = defaultdict(dict)
    shares = chat.shares if chat else saved.shares
    names = {name_key(share.player): share.player for share in shares}
    for share in (*shares, *saved.shares):
        if (name := names.get(name_key(share.player))) is not None:
            first = group[name].get(share.puzzle, share)
            group[name][share.puzzle] = replace(merged(first, share) or first, player=name)
    return {name: group[name] for name in sorted(group, key=str.casefold)}


def _own_puzzles(shares: list[Share], saved: Contents, me: str) -> set[int]:
    """Those that the user has finished, going by their saved games and their own shares.

    A share with no name is theirs only beside others that have one: alone, it may be a friend's.
    """
    own, everyone = own_games(saved), {share.player for share in shares}
    names = {name for name in everyone if is_own_name(name) and any(everyone)}
    names |= {find_player(me, everyone) if me.strip() else name_among(own, shares) or None}
    return {game.puzzle for game in (*own, *(s for s in shares if s.player in names)) if game.score}


def _page(names: list[str], offset: int) -> tuple[list[str], list[Fact]]:
    if not 0 <= offset < max(1, len(names)):
        raise UnreadableError("openers_offset", players=len(names))
    page = names[offset : offset + _PLAYERS]
    told = Fact("openers_paged", first=offset + 1, last=offset + len(page), players=len(names))
    return page, [told] if len(page) < len(names) else []


def _friend(finder: HabitFinder, name: str, habits: Mapping[str, Habit], days: int) -> FriendOpener:
    habit, switch = habits[name], habits[name].switch
    listed = max(_OPENERS if len(habits) > 1 else _OPENERS_OF_ONE, len(habit.words))
    chances = named_openers(finder.pool, habit, listed)
    return FriendOpener(
        name=name,
        days=days,
        verdict=habit.verdict,
        label=Fact(f"habit_{habit.verdict}"),
        no_habit=round(habit.no_habit, 3),
        openers=[LikelyOpener(word=w, probability=round(p, 3)) for w, p in chances.items()],
        odd_days=list(habit.odd_days[-_ODD_DAYS:]),
        odd_day_count=len(habit.odd_days),
        switch=switch and Switched(**switch._asdict(), date=str(date_of(switch.puzzle))),
        game=None,
    )


def _with_game(
    one: FriendOpener, finder: HabitFinder, group: PlayerShares, habit: Habit, puzzle: int
) -> FriendOpener:
    solved = group[one.name].keys() & finder.answers.keys()
    if (puzzle := max(solved, default=puzzle) if puzzle == _LATEST else puzzle) not in solved:
        return one
    share = group[one.name][puzzle]
    guesses = zip(share.patterns, finder.likeliest_words(share, habit), strict=True)
    rows = [GuessedRow(pattern=pattern, words=words[:_WORDS_A_ROW]) for pattern, words in guesses]
    return replace(one, game=GuessedGame(puzzle=puzzle, rows=rows))


def _not_borne_out(
    finder: HabitFinder, said: Mapping[str, str], habits: Mapping[str, Habit]
) -> list[Fact]:
    return [
        Fact("opener_not_borne_out", word=word, name=named(name))
        for name, word in said.items()
        if name in habits
        and word not in habits[name].words
        and habits[name].chances[finder.pool.index[word]] < 0.5
    ]


def _revealed(players: list[FriendOpener], known: Collection[int]) -> list[Fact]:
    if not (shown := {player.game.puzzle for player in players if player.game}):
        return [Fact("openers_no_rows")]
    inferred = sorted(shown.difference(known))
    return [Fact("openers_answer_estimated", puzzles=_latest(inferred))] if inferred else []


def _latest(puzzles: list[int], count: int = 0) -> Fact:
    """The last few of `puzzles`, which are the last of `count`."""
    shown = puzzles[-_LISTED_DAYS:]
    return Fact("openers_puzzles", puzzles=shown, earlier=max(count, len(puzzles)) - len(shown))
