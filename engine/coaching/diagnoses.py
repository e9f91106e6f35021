"""Which rule a row broke, what keeping it would have saved a person, and a word that keeps it.

A rule counts against a row only if the words that people would think of, and that keep the rule,
do clearly better than the word played. A solver's best word has no say in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..clues import UNKNOWN
from ..errors import OutOfTimeError
from ..facts import Fact
from ..people.choices import play_chances
from ..people.everyday import everyday, zipf
from ..position import Position
from ..rules import Row, score
from ..solving.advisor import Advisor, Outlook
from ..solving.partition import splits
from ..values import Budget, Value
from .contrast import Move, advantage, sorted_by
from .explanations import NOTICEABLE, best_everyday
from .mistakes import HANDFUL, RULES, Cause, groups_made, known_left, win_was_risked
from .review import GUESSES_A_LOSS, RISK, RatedRow

# Judged, not fitted. scripts/bench/rules.py checks by search what the rules then save.
EARNED = 0.1  # guesses that keeping a rule must save, for it to be a row's cause
_THOUGHT_OF = 5  # words that keep a rule, the likeliest to be played, which stand for all
_COMPARED = 3  # of those, by a person who has seen that the game is at risk
_AS_GOOD = 0.03  # guesses, within which the word that more people think of is held up
_SEARCHED = 20  # words left, up to which those words are searched and not estimated
_GUESSES_A_BIT = 0.12  # in that estimate
_SLIGHT_RISK = 0.01  # of losing, from which it is told
_TRAPS: tuple[Cause, ...] = ("walking_into_traps", "guessing_through_traps")
_play_chances = lru_cache(maxsize=2)(play_chances)  # asked for by each rule that a row broke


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
    def words(self) -> list[str]:
        """The words left that the fault is about, if it is about how they are told apart."""
        return self.fault.fields.get("words", [])

    def remedy(self, word: str, advisor: Advisor, budget: Budget) -> Fact:
        return remedy(self.rated, word, self.cause, self.words, advisor, budget)


def cost(outlook: Outlook) -> float:
    """In guesses, with a charge for the chance of losing."""
    if not outlook.value.finished:
        raise OutOfTimeError
    risk = 1 - outlook.safest.win_chance if outlook.safest.finished else 0
    return outlook.value.expected + GUESSES_A_LOSS * risk


def _estimated_costs(position: Position, words: Ints) -> Floats:
    """With no search, for comparing words: by their wins in two rows, and the bits learnt."""
    made = splits(position, words)
    return -(made.own + made.leaders) / position.weight - _GUESSES_A_BIT * made.bits


def likeliest(odds: Floats, words: Ints) -> Ints:
    rounded = odds[words].astype(np.float32)  # so that no processor's last digit breaks a tie
    return words[np.argsort(-rounded, kind="stable")]


def keeping(move: Move, cause: Cause) -> Ints:
    """The everyday words that keep the rule, and the move's if it does; the likeliest first."""
    position = move.position
    known = position.allowed[everyday(position.pool)[position.allowed]]
    words = np.union1d(known, [*known_left(position), position.pool.index[move.word]])
    return likeliest(_play_chances(position), words[RULES[cause].keeps(position, words)])


def diagnose(rated: RatedRow, advisor: Advisor, budget: Budget) -> Diagnosis | None:
    """The rule to teach at this row, if there is one. It raises OutOfTimeError, not to guess."""
    position, word = rated.before, rated.row.word
    if not rated.finished:
        raise OutOfTimeError
    if rated.row.wins or rated.stake < EARNED or rated.verdict == "safe":
        return None
    if word not in position.pool or not len(known_left(position)):
        return None
    move, found = Move(position, word), None
    causes: list[Cause] = [*_TRAPS, *RULES] if rated.risked and move.fits else [*RULES]
    for cause in dict.fromkeys(causes):  # what could win and risked the game fell for a trap
        each = RULES[cause]
        if not (fault := each.broken_by(move)):
            continue
        sprung = rated.risk > 0 and fault.fields.get("shape") == rated.after.clues.greens
        if each.for_safety and not (rated.risked or sprung):
            continue
        keepers = keeping(move, cause)
        if position.pool.index[word] in keepers or not len(keepers):
            continue
        other = weighed(rated, cause, advisor, budget, keepers)
        enough = other.saves >= max(EARNED, 2 * found.saves if found else 0)
        if enough and can_be_seen(other, advisor, budget):
            found = other
        if found and (found.cause in _TRAPS or 2 * found.saves >= rated.stake):
            break
    if not (rated.risked and rated.win_before == 1) or _keeps_the_win(found, advisor, budget):
        return found
    safer = gamble(rated, advisor, budget)  # a certain win matters more than the first fault
    return safer if _keeps_the_win(safer, advisor, budget) else found


def _keeps_the_win(found: Diagnosis | None, advisor: Advisor, budget: Budget) -> bool:
    if not (found and can_be_seen(found, advisor, budget)):
        return False
    word = better_word(found, advisor, budget)
    return _win_chance(found.rated.before, word, advisor, budget) == 1


def can_be_seen(found: Diagnosis, advisor: Advisor, budget: Budget) -> bool:
    """Whether a person could see why the better word is better. Often it takes a word list."""
    if not (RULES[found.cause].for_safety or found.cause in _TRAPS):
        return True
    rated, word = found.rated, better_word(found, advisor, budget)
    position = rated.before
    if rated.risked and _needs_rare_word(position, word, advisor, budget):
        return False
    plainer = Move(position, word).largest < Move(position, rated.row.word).largest
    if found.cause == "guessing_through_traps":
        made = [len(sorted_by(each, found.words)) for each in (word, rated.row.word)]
        return plainer and made[0] > made[1]
    if found.cause == "risking_the_game":
        safer = _win_chance(position, word, advisor, budget) - rated.win_if_played >= RISK
        return plainer and safer and len(known_left(position)) <= HANDFUL
    trap, shape = position.pool.words(found.fault["trap"]), found.fault["shape"]
    sprung, wide = shape == rated.after.clues.greens, shape.count(UNKNOWN) > 1
    if not sprung and (wide or 3 * len(trap) < len(position.candidates)):
        return False
    played = {rated.row.word} & {*position.words}  # it is still to be told apart from the rest
    still = len(sorted_by(word, played | {*trap})[0])
    clears = still < position.rows_left or 2 * still <= len(trap)
    return clears or bool(_way_out(position, word, found.fault))


def _needs_rare_word(position: Position, word: str, advisor: Advisor, budget: Budget) -> bool:
    """Whether the odds of `word` rest on following it with a word that few people know."""
    worst = max(position.groups(word).values(), key=lambda group: len(group.candidates))
    if position.mode == "normal" or not 1 < worst.rows_left < len(worst.candidates):
        return False
    known = best_everyday(worst, advisor, "safest", budget)
    best = advisor.best(worst, "safest", budget.share(0.3))
    return bool(known and best.win_chance - known.win_chance >= 2 * RISK)


def frees(position: Position, word: str, fault: Fact) -> bool:
    """Whether `word` fixes fewer greens than the trap has, with most of the trap's words."""
    answer = sorted_by(word, position.pool.words(fault["trap"]))[0][0]
    return score(word, answer).count("G") < len(word) - fault["shape"].count(UNKNOWN)


def _way_out(position: Position, word: str, fault: Fact) -> Fact | None:
    """An everyday word that hard mode allows after `word`, and that tests several of the letters
    for a trap's one gap.
    """
    pool = position.pool
    still = sorted_by(word, pool.words(fault["trap"]))[0]
    after = position.after(Row(word, score(word, still[0])))
    known = after.allowed[everyday(pool)[after.allowed]]
    if after.rows_left < 2 or len(still) < 3 or not len(known) or fault["shape"].count(UNKNOWN) > 1:
        return None
    known = likeliest(zipf(pool), known)
    made = groups_made(after, known, np.array([pool.index[each] for each in still]))
    probe = Move(after, pool.guesses[int(known[made.argmax()])])
    letters = probe.telling(still)
    return Fact("way_out", word=probe.word, letters=letters) if len(letters) > 1 else None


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
    if fault and "trap" in fault.fields:  # a person who sees a trap looks for words that test it
        keepers = keepers[np.argsort(-groups_made(position, keepers, fault["trap"]), kind="stable")]
    few = keepers[:_THOUGHT_OF]
    savings = _savings(rated, few, advisor, budget)
    saves = float(np.average(savings, weights=_play_chances(position)[few]))
    if RULES[cause].for_safety:  # a person who has seen the danger compares a few words
        saves = max(saves, float(savings[:_COMPARED].max()))
    saves = min(saves, rated.stake)
    return Diagnosis(rated, cause, fault or win_was_risked(move), keepers, savings, saves)


def _savings(rated: RatedRow, words: Ints, advisor: Advisor, budget: Budget) -> Floats:
    """What each of `words` saves on the word played."""
    position, pool = rated.before, rated.before.pool
    risky = GUESSES_A_LOSS * rated.risk >= EARNED and not position.blank
    if len(position.candidates) > _SEARCHED and not risky:
        costs = _estimated_costs(position, np.append(words, pool.index[rated.row.word]))
        return costs[-1] - costs[:-1]
    outlooks = (advisor.outlook(position, rated.goal, budget, word) for word in pool.words(words))
    return cost(rated.played) - np.array([cost(outlook) for outlook in outlooks])


def better_word(found: Diagnosis, advisor: Advisor, budget: Budget) -> str:
    """A word that keeps the rule and that people think of, and the safest if the win was risked."""
    rated, position = found.rated, found.rated.before
    unusual = ~everyday(position.pool)[found.keepers[: len(found.savings)]]
    savings = found.savings - EARNED * unusual
    best = np.flatnonzero(savings >= savings.max() - _AS_GOOD)[0]
    word = position.pool.guesses[int(found.keepers[best])]
    if not (rated.risk >= _SLIGHT_RISK or "threw_away_win" in rated.flags) or position.blank:
        return word
    if (chance := _win_chance(position, word, advisor, budget)) >= rated.win_before:
        return word
    safest = best_everyday(position, advisor, "safest", budget, np.sort(found.keepers))
    if not safest or safest.win_chance <= chance:
        return word
    nearly = 2 * (chance - rated.win_if_played) >= safest.win_chance - rated.win_if_played
    return word if nearly and safest.win_chance < 1 else safest.word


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
    cause: Cause = "risking_the_game"
    for each in reversed(_TRAPS):
        cause = each if RULES[each].broken_by(move) and keepers[0] in keeping(move, each) else cause
    fault, saves = RULES[cause].broken_by(move) or win_was_risked(move), GUESSES_A_LOSS * gain
    return Diagnosis(rated, cause, fault, keepers, np.array([saves]), saves)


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
    letters, others = better.telling(words), worse.telling(words)
    reach = [sum(c in each for c in tested for each in words) for tested in (letters, others)]
    commoner = len(letters) <= len(others) and reach[0] > reach[1]
    trap = cause == "walking_into_traps" and RULES[cause].broken_by(worse)
    shape = trap["shape"] if trap and frees(position, word, trap) else ""
    kept = cause and Fact(f"{cause}_kept", letters=letters, commoner=commoner, shape=shape)
    gain, odds = advantage(worse, better, bool(words)), better_odds(rated, word, advisor, budget)
    way_out = _way_out(position, word, trap) if trap and shape else None
    if (odds or way_out) and words and better.largest >= worse.largest:
        gain = None  # those are the reason
    elif gain.code == "wins_more_at_once" and position.rows_left > 2:
        odds = None
    return Fact("better_word", word=word, kept=kept, gain=gain, way_out=way_out, odds=odds)


def better_odds(rated: RatedRow, word: str, advisor: Advisor, budget: Budget) -> Fact | None:
    """That `word` wins more games than the word played, if it noticeably does."""
    position = rated.before
    if rated.risk < _SLIGHT_RISK or position.blank or position.rows_left == 1:
        return None
    chance = _win_chance(position, word, advisor, budget)
    if chance - rated.win_if_played < _SLIGHT_RISK:
        return None
    code = "keeps_certain_win" if chance == 1 else "wins_more_often"
    return Fact(code, chance=chance, other=rated.row.word, its=rated.win_if_played)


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
        return Fact("row_why", fault=found.fault, remedy=found.remedy(word, advisor, budget))
    gain = advantage(Move(position, rated.row.word), Move(position, word))
    return Fact("everyday_word_is_better", word=word if spoil else "", gain=gain)
