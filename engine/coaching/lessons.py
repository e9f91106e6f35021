"""A game's one lesson, and the other things that are said of a whole game."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple, Self

from ..clues import UNKNOWN
from ..errors import OutOfTimeError
from ..facts import Fact
from ..game import Game
from ..history import History, uses
from ..lexicon import Lexicon
from ..puzzles import date_of
from ..rules import ROWS, Row, score
from ..solving.advisor import Advisor
from ..values import Budget
from .contrast import Move, some_of, worth_naming
from .diagnoses import EARNED, Diagnosis, better_odds, better_word, can_be_seen, diagnose, gamble
from .explanations import played_on
from .mistakes import RULES, Cause, known_left, label, look_alikes, rule
from .review import GOOD, RISK, RatedRow, Review, review

_DECISIVE = 4  # times the risk of losing; the last row that does this has lost the game
_GRAVE = 0.4  # guesses that a fault must cost, to be the lesson of a game lost to a rare word
_LUCKY = 0.6  # guesses of luck in a game, either way, that are worth a word


class Lesson(NamedTuple):
    row: int
    title: Fact
    text: Fact  # what went wrong, and the rule. It leaves the better word to be found
    found: Diagnosis | None = None  # None where a lost game was nobody's fault
    word: str | None = None
    why: Fact | None = None  # how that word does better


def lesson(
    rated: Review,
    found: Sequence[Diagnosis | None],
    answer: str,
    spoil: bool,
    advisor: Advisor,
    budget: Budget,
) -> Lesson | None:
    """On the row where a person could have saved most. Every lost game has one.

    `found` has each row's diagnosis. Unless `spoil`, it gives only the row and the rule.
    """
    if rated.lost:
        return _lesson_of_a_loss(rated, found, answer, advisor, budget)
    worthy = [each for each in found if each and _is_worth_teaching(each, rated, found)]
    if not (chosen := max(worthy[::-1], key=lambda each: each.saves, default=None)):
        return _narrow_escape(rated, answer)
    if spoil:
        return _taught(chosen, found, advisor, budget)
    row, title = chosen.rated, label(chosen.cause)
    text = Fact("lesson_in_play", row=row.number, word=row.row.word, rule=rule(chosen.cause))
    return Lesson(row.number, title, text, chosen)


def _narrow_escape(rated: Review, answer: str) -> Lesson | None:
    """How the trap formed, in a game that was won on its last row."""
    last = bool(rated.rows) and rated.rows[-1].number == ROWS
    if not last or not (trap := _trap_sprung(rated.rows, answer)):
        return None
    avoidable = any(row.risked for row in rated.rows[:-1])
    text = Fact("lost_blameless", trap=trap, left=None, avoidable=avoidable, slow=[])
    return Lesson(trap["row"], Fact("trap_label"), text)


def _is_worth_teaching(one: Diagnosis, rated: Review, found: Sequence[Diagnosis | None]) -> bool:
    """A fault counts for all its rows. The coach's own word is no lesson, however risky, and nor
    is an opener where a later row cost more.
    """
    if one.rated.row.word == (one.rated.informed or one.rated).best.value.word:
        return False
    if one.rated.before.blank and any(row.stake > one.rated.stake for row in rated.rows[:-1]):
        return False
    total = sum(each.saves for each in found if each and each.cause == one.cause)
    return total >= RULES[one.cause].least


def _taught(
    chosen: Diagnosis, found: Sequence[Diagnosis | None], advisor: Advisor, budget: Budget
) -> Lesson:
    row, cause, word = chosen.rated.number, chosen.cause, better_word(chosen, advisor, budget)
    kind = chosen.fault.code, chosen.fault.fields.get("shape")
    alike = [e for e in found if e and (e.fault.code, e.fault.fields.get("shape")) == kind]
    again = [each.rated.row.word for each in alike if each.rated.number != row]
    text = Fact("lesson", row=row, fault=chosen.fault, again=again, rule=rule(cause))
    return Lesson(row, label(cause), text, chosen, word, chosen.remedy(word, advisor, budget))


def _lesson_of_a_loss(
    rated: Review, found: Sequence[Diagnosis | None], answer: str, advisor: Advisor, budget: Budget
) -> Lesson:
    """What would have won, or that nothing reasonable would, and how any trap formed."""
    rows, last = rated.rows, rated.rows[-1].before
    faults = [each or gamble(row, advisor, budget) for row, each in zip(rows, found, strict=True)]
    faults = [each for each in faults if each and not each.rated.before.blank]
    faults = [each for each in faults if each.cause != "repeated_letter"]  # no game is lost by it
    unseen = [each for each in faults if not can_be_seen(each, advisor, budget)]
    faults = [each for each in faults if all(each is not other for other in unseen)]
    hunt, trap = (
        [row for row in rows if not len(known_left(row.before))],
        _trap_sprung(rows, answer),
    )
    if hunt and all(each.saves < _GRAVE for each in faults):
        text = Fact("lost_to_rare_word", row=hunt[0].number, answer=answer, trap=trap)
        return Lesson(hunt[0].number, Fact("rare_word_label"), text)
    if not faults:
        slow = [row.row.word for row in rows[1:] if row.verdict in ("mistake", "blunder")]
        left = some_of(last.words, worth_naming(last, last.words))
        text = Fact("lost_blameless", trap=trap, left=left, avoidable=bool(unseen), slow=slow)
        title = Fact("trap_label" if trap else "bad_luck_label")
        if not unseen:
            return Lesson(trap["row"] if trap else ROWS, title, text)
        safer = max(unseen, key=_blame)
        row, word = safer.rated.number, better_word(safer, advisor, budget)
        letters = Move(safer.rated.before, word).telling(
            trap["left"]["words"] if trap else safer.words
        )
        odds = better_odds(safer.rated, word, advisor, budget)
        return Lesson(
            row,
            title,
            text,
            None,
            word,
            Fact("unseen_remedy", row=row, word=word, odds=odds, letters=letters),
        )
    chosen = max(faults, key=_blame)
    taught = _taught(chosen, found, advisor, budget)
    ending = _ending(chosen.rated, taught.word or "", answer, advisor, budget) if answer else None
    if trap and "shape" in chosen.fault.fields and set(chosen.words) & set(trap["left"]["words"]):
        trap = None
    elif trap and chosen.words:  # one list of words is enough
        trap = Fact(trap.code, **trap.fields | {"left": None})
    text = Fact("lost_game_lesson", lesson=taught.text, trap=trap, hunt=answer if hunt else "")
    return taught._replace(
        text=text, why=Fact("lost_game_remedy", remedy=taught.why, ending=ending)
    )


def _blame(found: Diagnosis) -> tuple[float, float]:
    """How many times likelier the row made a loss, and then what it cost.

    So a trap is blamed on the row that entered it, not on the long odds of the last rows.
    """
    rated = found.rated
    if rated.before.rows_left == 1 and len(known_left(rated.before)) > 1:
        return 0, found.saves
    times = (1 - rated.win_if_played + RISK / 2) / (1 - rated.win_before + RISK / 2)
    if rated.risked and times >= _DECISIVE:
        return _DECISIVE, rated.number
    return (times if rated.risked else 1), found.saves


def _trap_sprung(rows: Sequence[RatedRow], answer: str) -> Fact | None:
    """The first row that left mostly look-alikes, and more than the rows could try in turn."""
    ends = {answer} if answer else set(rows[-1].after.words)
    for rated in rows:
        after, family = rated.after, look_alikes(rated.after)
        if not family or after.rows_left < 2 or not ends & set(family.words):
            continue
        gaps = family.template.count(UNKNOWN)
        known = sum(after.clues.least.values()) >= 3
        if (
            known
            and len(family.words) > after.rows_left * gaps
            and (gaps == 1 or after.mode != "normal")
        ):
            return Fact(
                "trap_sprung",
                row=rated.number,
                shape=family.template,
                rows=after.rows_left,
                count=len(family.words),
                left=some_of(family.words, worth_naming(after, family.words)),
            )
    return None


def _ending(
    rated: RatedRow, word: str, answer: str, advisor: Advisor, budget: Budget
) -> Fact | None:
    """How the game would have ended with `word` on this row, and good everyday words after."""
    after = rated.before.after(Row(word, score(word, answer)))
    if (rest := played_on(after, answer, advisor, rated.goal, budget)) is None:
        return None
    end = after.after_all(rest)
    if not end.won or (not rest and len(rated.before.candidates) == 1):
        return None
    lucky = len(after.after_all(rest[:-1]).candidates) > 1
    words, rows = [row.word for row in rest], ROWS - end.rows_left
    return Fact("would_have_won", words=words, rows=rows, lucky=lucky)


def past_answers(rated: Review, earlier: History, answer: str) -> Fact | None:
    """The row where knowing the `earlier` answers would have saved most, if that was noticeable.

    Nothing is said of a game whose answer was one of them.
    """
    saved: dict[int, float] = {}
    used: list[Fact] = []
    past = set(earlier.values())
    for row in rated.rows:
        if row.row.wins or not row.informed or past.isdisjoint(row.before.words):
            continue
        if (saving := row.informed.guesses_lost - row.guesses_lost) >= EARNED:
            saved[row.number], word = saving, row.row.word
            days = [] if row.ignored else uses(earlier, word)
            used += [Fact("guess_was_answer", word=word, day=date_of(day)) for day in days[-1:]]
    if not saved or answer in past:
        return None
    number = max(saved, key=saved.__getitem__)
    told = Fact("past_answers_mattered", row=number, saved=saved[number], used=used[-2:])
    return told if used or saved[number] >= 2 * EARNED else None


def summary(game: Game, rated: Review, taught: Lesson | None, answer: str, judged: bool) -> Fact:
    """How the game went, in a sentence or two. `judged` is whether every row was, in time."""
    if rated.lost:
        return Fact("game_lost", answer=answer)
    verdicts = {row.verdict for row in rated.rows if not row.row.wins}
    hunt = sum(row.guesses_lost for row in rated.rows if row.stumped)
    if taught and taught.found:
        play = Fact("one_row_to_look_at", row=taught.row, hunt=hunt > taught.found.rated.stake)
    elif taught:
        play = Fact("played_out_of_trap")
    elif not judged:
        play = Fact("play_not_judged")
    elif "stumped" in verdicts:
        play = Fact("played_for_rare_word")
    elif verdicts & {"mistake", "blunder"}:
        costliest = min((row for row in rated.rows if not row.row.wins), key=lambda row: row.skill)
        play = Fact("played_beyond_rules", row=costliest.number)
    elif sum(row.verdict == "inaccurate" for row in rated.rows[1:-1]) > 1:
        play = Fact("played_loosely")
    elif any(row.row.wins and row.guesses_lost > GOOD for row in rated.rows[1:]):
        play = Fact("played_long_shot")
    else:
        play = Fact("played_soundly" if verdicts & {"inaccurate", "risky"} else "played_well")
    if not (rated.rows and rated.rows[-1].row.wins):
        return Fact("game_in_play", play=play if rated.rows else "")
    luck = sum(row.luck for row in rated.rows) * (judged and not hunt)
    told = Fact("with_good_luck" if luck > 0 else "with_bad_luck") if abs(luck) >= _LUCKY else None
    return Fact("game_won", rows=rated.rows[-1].number - game.given, luck=told or "", play=play)


class Estimating(Budget):
    """No time for proofs, which seldom change a figure, and all its `limit` for estimates."""

    @property
    def optional(self) -> Self:
        return self


class GradedRow(NamedTuple):
    guesses_lost: float
    luck: float
    exact: bool
    cause: Cause | None
    saves: float  # what keeping the rule would have saved a person; 0 with no cause


def graded(
    game: Game, lexicon: Lexicon, advisor: Advisor, budget: Budget
) -> list[GradedRow] | None:
    """Each row's figures and cause, for rating many games. None if time ran out."""
    quick = Estimating(-inf, budget.cancelled, limit=budget.deadline)
    with suppress(OutOfTimeError):
        rows = review(game, lexicon, advisor, quick).rows
        found = [diagnose(row, advisor, quick) for row in rows]
        return [
            GradedRow(row.guesses_lost, row.luck, row.exact, each and each.cause, saves)
            for row, each in zip(rows, found, strict=True)
            for saves in [each.saves if each else 0.0]
        ]
    return None
