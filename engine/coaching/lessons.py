"""Which rule a row broke, what keeping it would have saved a person, and a game's one lesson.

A rule counts against a row only if the words that people would think of, and that keep the rule,
do clearly better than the word played. A solver's best word has no say in it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..clues import UNKNOWN
from ..errors import OutOfTimeError
from ..facts import Fact
from ..game import Game
from ..history import History, uses
from ..lexicon import Lexicon
from ..people.choices import play_chances
from ..people.everyday import everyday
from ..position import Position
from ..puzzles import date_of
from ..rules import ROWS, Row, score
from ..solving.advisor import Advisor, Outlook
from ..solving.partition import splits
from ..values import Budget, Value
from .contrast import LISTABLE, Move, advantage, some_of, sorted_by, sorts_better, worth_naming
from .explanations import NOTICEABLE, best_everyday, played_on
from .mistakes import RULES, Cause, known_left, label, look_alikes, rule, win_was_risked
from .review import GUESSES_A_LOSS, RISK, RatedRow, Review, all_rare, review

_EARNED = 0.1  # guesses that keeping a rule must save, for it to be a row's cause
_SLIGHT_RISK = 0.01  # of losing, from which it is told
_DECISIVE = 4  # times the risk of losing; the first row that does this has lost the game
_GRAVE = 0.4  # and to be the lesson of a game that was lost to a rare word
_THOUGHT_OF = 5  # words that keep a rule, the likeliest to be played, which stand for all
_COMPARED = 3
_AS_GOOD = 0.03  # guesses, within which the word that more people think of is held up
_SEARCHED = 20  # words left, up to which those words are searched and not estimated
_GUESSES_A_BIT = 0.12  # fitted to the search's values, in real positions of more words than that
_LUCKY = 0.6  # guesses of luck in a game, either way, that are worth a word
_TRAPS: tuple[Cause, ...] = ("walking_into_traps", "guessing_through_traps")
_PROVING_SECONDS = 0.03  # for each game of a log; after that the narrow search's values do


@dataclass(frozen=True)
class Diagnosis:
    """A rule that a row broke."""

    rated: RatedRow
    cause: Cause
    fault: Fact
    keepers: Ints  # the everyday words that keep the rule, the likeliest to be played first
    savings: Floats  # of the first few, in guesses, with a charge for any risk of losing
    saves: float  # for a person who keeps the rule

    @property
    def move(self) -> Move:
        return Move(self.rated.before, self.rated.row.word)

    @property
    def words(self) -> list[str]:
        """The words left that the fault is about, if it is about how they are told apart."""
        return self.fault.fields.get("words", [])


def cost(outlook: Outlook) -> float:
    """In guesses, with a charge for the chance of losing."""
    if not outlook.value.finished:
        raise OutOfTimeError
    risk = 1 - outlook.safest.win_chance if outlook.safest.finished else 0
    return outlook.value.expected + GUESSES_A_LOSS * risk


def estimated_costs(position: Position, words: Ints) -> Floats:
    """With no search, and good only for comparing: a guess for each word that cannot be won by
    the next row, less a little for each bit learnt.
    """
    made = splits(position, words)
    return -(made.own + made.leaders) / position.weight - _GUESSES_A_BIT * made.bits


def likeliest(odds: Floats, words: Ints) -> Ints:
    rounded = odds[words].astype(np.float32)  # so that no processor's last digit breaks a tie
    return words[np.argsort(-rounded, kind="stable")]


def keeping(move: Move, cause: Cause) -> Ints:
    """The everyday words that keep the rule, and the move's if it does; the likeliest first."""
    position = move.position
    known = position.allowed[everyday(position.pool)[position.allowed]]
    words = np.union1d(known, [position.pool.index[move.word]])
    return likeliest(play_chances(position), words[RULES[cause].keeps(position, words)])


def diagnose(rated: RatedRow, advisor: Advisor, budget: Budget) -> Diagnosis | None:
    """The rule to teach at this row, if there is one. It raises OutOfTimeError, not to guess."""
    position, word = rated.before, rated.row.word
    if not rated.finished:
        raise OutOfTimeError
    if rated.row.wins or rated.stake < _EARNED or rated.verdict == "safe":
        return None
    if word not in position.pool or all_rare(position):
        return None
    move, found = Move(position, word), None
    for cause, each in RULES.items():
        if not (fault := each.broken_by(move)):
            continue
        sprung = rated.risk > 0 and fault.fields.get("shape") == rated.after.clues.greens
        if each.for_safety and not (rated.risked or sprung):
            continue
        keepers = keeping(move, cause)
        if position.pool.index[word] in keepers or not len(keepers):
            continue
        other = weighed(rated, cause, advisor, budget, keepers)
        if other.saves >= max(_EARNED, 2 * found.saves if found else 0):
            found = other
        if found and 2 * found.saves >= rated.stake:
            break
    return found


def weighed(
    rated: RatedRow, cause: Cause, advisor: Advisor, budget: Budget, keepers: Ints | None = None
) -> Diagnosis:
    """What keeping a rule would have saved. Where none keeps it, the best word stands in."""
    position, move = rated.before, Move(rated.before, rated.row.word)
    fault = RULES[cause].broken_by(move)
    if keepers is None:
        keepers = keeping(move, cause) if fault else position.fits[:0]
    if not len(keepers):
        best = best_everyday(position, advisor, "safest", budget) or rated.best.safest
        keepers = np.array([position.pool.index[best.word]])
    few = keepers[:_THOUGHT_OF]
    savings = _savings(rated, few, advisor, budget)
    saves = float(np.average(savings, weights=play_chances(position)[few]))
    if RULES[cause].for_safety:  # a person who has seen the danger compares a few words
        saves = max(saves, float(savings[:_COMPARED].max()))
    saves = min(saves, rated.stake)
    return Diagnosis(rated, cause, fault or win_was_risked(move), keepers, savings, saves)


def _savings(rated: RatedRow, words: Ints, advisor: Advisor, budget: Budget) -> Floats:
    """What each of `words` saves on the word played."""
    position, pool = rated.before, rated.before.pool
    risky = GUESSES_A_LOSS * rated.risk >= _EARNED and not position.blank
    if len(position.candidates) > _SEARCHED and not risky:
        costs = estimated_costs(position, np.append(words, pool.index[rated.row.word]))
        return costs[-1] - costs[:-1]
    outlooks = (advisor.outlook(position, rated.goal, budget, word) for word in pool.words(words))
    return cost(rated.played) - np.array([cost(outlook) for outlook in outlooks])


def better_word(found: Diagnosis, advisor: Advisor, budget: Budget) -> str:
    """A word that keeps the rule and that people think of, and the safest if the win was risked."""
    rated, position = found.rated, found.rated.before
    best = np.flatnonzero(found.savings >= found.savings.max() - _AS_GOOD)[0]
    word = position.pool.guesses[int(found.keepers[best])]
    if not (rated.risk >= _SLIGHT_RISK or "threw_away_win" in rated.flags) or position.blank:
        return word
    if (chance := _win_chance(position, word, advisor, budget)) >= rated.win_before:
        return word
    safest = best_everyday(position, advisor, "safest", budget, np.sort(found.keepers))
    return safest.word if safest and safest.win_chance > chance else word


def _win_chance(position: Position, word: str, advisor: Advisor, budget: Budget) -> float:
    return advisor.value(position, word, "safest", budget.share(0.5)).win_chance


def gamble(rated: RatedRow, advisor: Advisor, budget: Budget) -> Diagnosis | None:
    """Where an everyday word would have won clearly more often, whatever the rules say."""
    position, word = rated.before, rated.row.word
    if not rated.risked or rated.row.wins or position.blank:
        return None
    safest = best_everyday(position, advisor, "safest", budget)
    if not safest or (gain := safest.win_chance - rated.win_if_played) < RISK:
        return None
    move, keepers = Move(position, word), np.array([position.pool.index[safest.word]])
    saves = GUESSES_A_LOSS * gain
    for each in _TRAPS:
        if (trap := RULES[each].broken_by(move)) and keepers[0] in keeping(move, each):
            return Diagnosis(rated, each, trap, keepers, np.array([saves]), saves)
    fault = win_was_risked(move)
    return Diagnosis(rated, "risking_the_game", fault, keepers, np.array([saves]), saves)


def remedy(
    rated: RatedRow,
    word: str,
    cause: Cause | None,
    words: Sequence[str],
    advisor: Advisor,
    budget: Budget,
) -> Fact:
    """What `word` does better than the word played. `words` are those left that were shown."""
    position = rated.before
    worse, better = Move(position, rated.row.word), Move(position, word)
    if len(position.candidates) == 1:
        return Fact("only_word_wins", word=word)
    kept = cause and Fact(f"{cause}_kept", letters=better.telling(words))
    gain, odds = advantage(worse, better), _odds(rated, word, advisor, budget)
    if sorts_better(word, worse.word, words):
        most, its = (len(sorted_by(each, words)[0]) for each in (word, worse.word))
        code = "tells_these_apart" if most == 1 else "leaves_of_these"
        gain = Fact(code, most=most, other=worse.word, its=its)
    elif odds and (words or gain.code == "leaves_easier_words"):
        gain = None  # the odds are the reason
    elif gain.code == "wins_more_at_once" and position.rows_left > 2:
        odds = None
    return Fact("better_word", word=word, kept=kept, gain=gain, odds=odds)


def _odds(rated: RatedRow, word: str, advisor: Advisor, budget: Budget) -> Fact | None:
    """That `word` wins more games than the word played, if it noticeably does."""
    position = rated.before
    if rated.risk < _SLIGHT_RISK or position.blank or position.rows_left == 1:
        return None
    chance = _win_chance(position, word, advisor, budget)
    if chance - rated.win_if_played < _SLIGHT_RISK:
        return None
    code = "keeps_certain_win" if chance == 1 else "wins_more_often"
    return Fact(code, chance=chance, other=rated.row.word, its=rated.win_if_played)


def _remedy(found: Diagnosis, word: str, advisor: Advisor, budget: Budget) -> Fact:
    return remedy(found.rated, word, found.cause, found.words, advisor, budget)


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
    if not (chosen := max(worthy, key=lambda each: each.saves, default=None)):
        return None
    if spoil:
        return _taught(chosen, found, advisor, budget)
    row, title = chosen.rated, label(chosen.cause)
    text = Fact("lesson_in_play", row=row.number, word=row.row.word, rule=rule(chosen.cause))
    return Lesson(row.number, title, text, chosen)


def _is_worth_teaching(one: Diagnosis, rated: Review, found: Sequence[Diagnosis | None]) -> bool:
    """A fault counts for all its rows. An opener is no lesson where a later row cost more."""
    if one.rated.before.blank and any(row.stake > one.rated.stake for row in rated.rows[:-1]):
        return False
    total = sum(each.saves for each in found if each and each.cause == one.cause)
    return total >= RULES[one.cause].least


def _taught(
    chosen: Diagnosis, found: Sequence[Diagnosis | None], advisor: Advisor, budget: Budget
) -> Lesson:
    row, cause, word = chosen.rated.number, chosen.cause, better_word(chosen, advisor, budget)
    again = [e.rated.row.word for e in found if e and e.rated.number != row and e.cause == cause]
    text = Fact("lesson", row=row, fault=chosen.fault, again=again, rule=rule(cause))
    return Lesson(row, label(cause), text, chosen, word, _remedy(chosen, word, advisor, budget))


def why(
    rated: RatedRow,
    found: Diagnosis | None,
    instead: Value | None,
    spoil: bool,
    advisor: Advisor,
    budget: Budget,
) -> Fact | None:
    """What a row lost by. `instead` is its best everyday word. Unless `spoil`, only counts."""
    position = rated.before
    if found:
        word = better_word(found, advisor, budget)
    elif instead and rated.guesses_lost >= NOTICEABLE and rated.verdict != "safe":
        if rated.played.value.expected - instead.expected < NOTICEABLE:
            return None
        word = instead.word
    else:
        return None
    if found and spoil:
        return Fact("row_why", fault=found.fault, remedy=_remedy(found, word, advisor, budget))
    gain = advantage(Move(position, rated.row.word), Move(position, word))
    return Fact("everyday_word_is_better", word=word if spoil else "", gain=gain)


def _lesson_of_a_loss(
    rated: Review, found: Sequence[Diagnosis | None], answer: str, advisor: Advisor, budget: Budget
) -> Lesson:
    """What would have won, or that nothing reasonable would, and how any trap formed."""
    rows, last = rated.rows, rated.rows[-1].before
    faults = [each or gamble(row, advisor, budget) for row, each in zip(rows, found, strict=True)]
    faults = [each for each in faults if each and not each.rated.before.blank]
    unseen = [each for each in faults if _takes_a_list(each)]
    faults = [each for each in faults if not _takes_a_list(each)]
    hunt, trap = [row for row in rows if all_rare(row.before)], _trap_sprung(rows, answer)
    if hunt and all(each.saves < _GRAVE for each in faults):
        text = Fact("lost_to_rare_word", row=hunt[0].number, answer=answer, trap=trap)
        return Lesson(hunt[0].number, Fact("rare_word_label"), text)
    if not faults:
        left = some_of(last.words, worth_naming(last, last.words))
        text = Fact("lost_blameless", trap=trap, left=left, avoidable=bool(unseen))
        title = Fact("trap_label" if trap else "bad_luck_label")
        if not unseen:
            return Lesson(trap["row"] if trap else ROWS, title, text)
        safer = max(unseen, key=_blame)
        row, word = safer.rated.number, better_word(safer, advisor, budget)
        odds = _odds(safer.rated, word, advisor, budget)
        return Lesson(
            row, title, text, None, word, Fact("unseen_remedy", row=row, word=word, odds=odds)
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


def _takes_a_list(found: Diagnosis) -> bool:
    """Whether the row risked the game in a way that no person could have worked out."""
    return found.cause == "risking_the_game" and len(known_left(found.rated.before)) > LISTABLE


def _blame(found: Diagnosis) -> tuple[float, float]:
    """How many times likelier the row made a loss, and then what it cost.

    So a trap is blamed on the row that entered it, not on the long odds of the last rows.
    """
    rated = found.rated
    times = (1 - rated.win_if_played + RISK / 2) / (1 - rated.win_before + RISK / 2)
    if rated.risked and times >= _DECISIVE:
        return _DECISIVE, -rated.number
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
                word=rated.row.word,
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
    if not end.won:
        return Fact("would_have_lost_too", answer=answer)
    if not rest and len(rated.before.candidates) == 1:
        return None
    return Fact("would_have_won", words=[row.word for row in rest], rows=ROWS - end.rows_left)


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
        if (saving := row.informed.guesses_lost - row.guesses_lost) >= _EARNED:
            saved[row.number], word = saving, row.row.word
            days = [] if row.ignored else uses(earlier, word)
            used += [Fact("guess_was_answer", word=word, day=date_of(day)) for day in days[-1:]]
    if not saved or answer in past:
        return None
    number = max(saved, key=saved.__getitem__)
    told = Fact("past_answers_mattered", row=number, saved=saved[number], used=used)
    return told if used or saved[number] >= 2 * _EARNED else None


def summary(rated: Review, taught: Lesson | None, answer: str, judged: bool) -> Fact:
    """How the game went, in a sentence or two. `judged` is whether every row was, in time."""
    if rated.lost:
        return Fact("game_lost", answer=answer)
    verdicts = {row.verdict for row in rated.rows if not row.row.wins}
    if taught:
        play = Fact("one_row_to_look_at", row=taught.row)
    elif not judged:
        play = Fact("play_not_judged")
    elif "stumped" in verdicts:
        play = Fact("played_for_rare_word")
    elif verdicts & {"mistake", "blunder", "risky"}:
        costliest = max((row for row in rated.rows if not row.row.wins), key=lambda row: row.stake)
        play = Fact("played_beyond_rules", row=costliest.number)
    elif rated.rows and rated.rows[-1].verdict in ("mistake", "blunder"):
        play = Fact("played_long_shot")
    else:
        play = Fact("played_soundly" if "inaccurate" in verdicts else "played_well")
    if not (rated.rows and rated.rows[-1].row.wins):
        return Fact("game_in_play", play=play if rated.rows else "")
    luck = sum(row.luck for row in rated.rows) * judged
    told = Fact("with_good_luck" if luck > 0 else "with_bad_luck") if abs(luck) >= _LUCKY else None
    return Fact("game_won", rows=rated.rows[-1].number, luck=told or "", play=play)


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
    quick = budget.optional.share(_PROVING_SECONDS / max(budget.seconds, _PROVING_SECONDS))
    with suppress(OutOfTimeError):
        rows = review(game, lexicon, advisor, quick).rows
        found = [diagnose(row, advisor, quick) for row in rows]
        return [
            GradedRow(row.guesses_lost, row.luck, row.exact, each and each.cause, saves)
            for row, each in zip(rows, found, strict=True)
            for saves in [each.saves if each else 0.0]
        ]
    return None
