"""The causes of mistakes. Each is a rule that a player can apply to a word without a word list.

To add one: name it in `Cause`, write its two functions, list them in `RULES`, and give its five
sentences in wording/causes.toml. Reviews, drills, the journal and the page need nothing more.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Literal, get_args

import numpy as np

from ..arrays import Ints, Mask
from ..clues import UNKNOWN, Clues
from ..facts import Fact
from ..families import Family, families
from ..lexicon import Pool
from ..people.everyday import everyday, is_everyday, offensive
from ..people.familiarity import coin_bits, word_features
from ..position import Position
from ..rules import LENGTH, PATTERNS, ROWS, Mode, vowels_in
from ..table import score_all
from .contrast import LISTABLE, Move, some_of, sorted_by, words_left, worth_naming

Cause = Literal[
    "missing_last_word",
    "needless_probe",
    "overlooked_clue",
    "walking_into_traps",
    "guessing_through_traps",
    "unlikely_answer",
    "poor_split",
    "repeated_letter",
    "weak_opener",
    "risking_the_game",
]  # a new one goes last, since a drill's id holds its cause's place in this list
CAUSES: tuple[Cause, ...] = get_args(Cause)

HANDFUL = 6  # everyday words left, up to which a person can have them all in mind
_MOST_IN_A_TRAP = 40  # words left, past which a family is only a corner of the position
_LEAST_TRAPPED = 0.05  # of the chance must lie in a trap, for a person to see it coming
_NEARLY_AS_TELLING = 0.75
_COMMON = 9  # letters count as the commonest: in English, E, A, R, O, T, L, I, S and N
_GREENS = np.array([pattern.count("G") for pattern in PATTERNS])


@dataclass(frozen=True)
class Rule:
    fault: Callable[[Move], Fact | None]  # what is wrong with a word; None if the rule is silent
    keeps: Callable[[Position, Ints], Mask]  # which of some everyday words follow the rule
    worth: float  # guesses a game that it saves real players: scripts/bench/rules.py
    # A drill on it is answered from the tiles and some choices, from the tiles with a word of
    # one's own, or from a list of the words left.
    drill: Literal["choices", "own_word", "words_left"] = "choices"
    modes: tuple[Mode, ...] = ("normal", "hard", "strict")
    least: float = 0.15  # guesses that it must save at a row, to be the lesson of a game
    for_safety: bool = False  # it is about not losing, so it is taught only where that was at stake

    def broken_by(self, move: Move) -> Fact | None:
        return self.fault(move) if move.position.mode in self.modes else None


def label(cause: Cause) -> Fact:
    return Fact(f"{cause}_label")


def rule(cause: Cause) -> Fact:
    return Fact(f"{cause}_rule")


def example(cause: Cause) -> Fact:
    return Fact(f"{cause}_example")


@lru_cache(maxsize=4)
def ordinary(pool: Pool) -> Mask:
    """The everyday words, less plurals and past tenses, which are hardly ever the answer."""
    return everyday(pool) & ~_ends_in_s(pool) & ~_ends_in_ed(pool)


def _ends_in_s(pool: Pool) -> Mask:
    return word_features(pool).get("plural", np.zeros(len(pool.guesses))) > 0


def _ends_in_ed(pool: Pool) -> Mask:
    signs = word_features(pool)
    return signs.get("ends_in_ed", 0) > signs["core_answer"]  # GREED and TRIED are answers


@lru_cache(maxsize=4)
def _known(pool: Pool) -> Mask:
    return ordinary(pool) | ((word_features(pool)["core_answer"] > 0) & ~offensive(pool))


def known_left(position: Position) -> Ints:
    """The words left that a person could think of: ordinary ones, and the game's first answers."""
    return position.candidates[_known(position.pool)[position.candidates]]


def _fitting(position: Position, words: Ints) -> Mask:
    return np.isin(words, known_left(position))


def _is_probe(move: Move) -> bool:
    """Whether it sets the known letters aside on purpose, where a slip forgets only one."""
    clues = move.position.clues
    dropped = sum(max(0, copies - move.word.count(c)) for c, copies in clues.least.items())
    set_aside = max(dropped, len(clues.violations(move.word, "hard")))
    return set_aside >= 2 or (dropped == 1 and len(move.new) >= LENGTH - 1)


def missed_clues(move: Move, allowed: Mode = "normal") -> list[Fact]:
    """The clues that the word does not fit, by the row that first showed each: a few.

    With `allowed` as hard, the greens and yellows that it leaves out are not among them.
    """
    position, word = move.position, move.word
    spared = position.clues.violations(word, allowed)
    missed = [each for each in position.clues.violations(word, "strict") if each not in spared]
    so_far = list(accumulate(position.rows, Clues.after, initial=Clues()))[1:]
    first_row = ROWS - position.rows_left - len(position.rows) + 1
    by_row: dict[int, list[Fact]] = defaultdict(list)
    for clue in missed:
        rows = (i for i, clues in enumerate(so_far) if clue in clues.violations(word, "strict"))
        by_row[next(rows, -first_row) + first_row].append(clue)  # 0 if only a summary showed it
    return [
        Fact("row_showed", row=row, clue=by_row[row][0], other=by_row[row][1:2])
        for row in sorted(by_row)[:2]
    ]


def _missing_last_word(move: Move) -> Fact | None:
    """One or two everyday words were left, and this was no near miss: none came to mind."""
    position, pool = move.position, move.position.pool
    known, clues = known_left(position), position.clues
    last = words_left(position) if len(position.candidates) <= 2 else _known_words(position)
    if not 0 < len(known) <= 2 or 4 * sum(map(pool.weight, last)) < 3 * position.weight:
        return None
    named = {"word": move.word, "last": last}
    if _is_probe(move) and position.rows_left > 1:
        return Fact("last_word_probed", **named) if len(last) == 1 else None
    missed, dropped = clues.violations(move.word, "strict"), clues.violations(move.word, "hard")
    if missed:
        far = len(missed) + len(dropped) + (len(last) == 1) > 2 or _was_stuck(position)
        return Fact("last_word_missed", **named, shown=missed_clues(move)) if far else None
    made_up = move.fits and not (pool.weight(move.word) or is_everyday(pool, move.word))
    return Fact("last_word_passed_over", **named) if made_up else None


def _was_stuck(position: Position) -> bool:
    """Whether the row before was also played with no more than these words left."""
    earlier = Position.start(position.pool).after_all(position.rows[:-1])
    return len(known_left(earlier)) == len(known_left(position))


def _is_handful(position: Position) -> bool:
    return len(known_left(position)) <= HANDFUL and 1 < len(position.candidates) <= LISTABLE


def _needless_probe(move: Move) -> Fact | None:
    position = move.position
    if not (_is_probe(move) and _is_handful(position) and position.rows_left > 1):
        return None
    if (family := look_alikes(position)) and len(family.words) > 3:  # then a probe is right
        return None
    left = some_of(position.words, worth_naming(position, position.words))
    return Fact(
        "probe_was_needless", word=move.word, left=left, telling=move.telling(position.words)
    )


def _known_words(position: Position) -> list[str]:
    known = set(position.pool.words(known_left(position)))
    return [word for word in words_left(position) if word in known]


def _overlooked_clue(move: Move) -> Fact | None:
    """A probe leaves greens and yellows out on purpose, but has no use for a gray."""
    position, dropped = move.position, move.position.clues.violations(move.word, "hard")
    probe = _is_probe(move) and position.rows_left > 1
    if probe and len(position.candidates) <= LISTABLE:  # its fault is in what it tests
        return None
    if dropped and position.rows_left > 1 and look_alikes(position):  # where a probe is wanted
        return None
    shown = missed_clues(move, "hard" if probe else "normal")
    return Fact("clue_was_overlooked", word=move.word, shown=shown, probe=probe) if shown else None


def _locked_in(position: Position, words: Ints) -> Ints:
    """For each word, the colours that would trap it worst in hard mode, or -1 if none would.

    With three or four greens a row can test only one letter in each gap, so new greens are a trap
    if they leave more words than those tests can cover.
    """
    letters = position.pool.letters
    codes = score_all(letters[:, words], letters[:, position.candidates]).astype(np.int64)
    cells = codes + len(PATTERNS) * np.arange(len(words))
    sizes = np.bincount(cells.ravel(), minlength=len(PATTERNS) * len(words))
    gaps = LENGTH - _GREENS
    closing = (gaps > 0) & (gaps < min(3, position.clues.greens.count(UNKNOWN)))
    excess = (sizes.reshape(len(words), -1) - gaps * (position.rows_left - 1)) * closing
    return np.where(excess.max(1) > 0, excess.argmax(1), -1)


def _walking_into_traps(move: Move) -> Fact | None:
    position = move.position
    if position.rows_left < 3 or position.blank:
        return None
    code = int(_locked_in(position, np.array([position.pool.index[move.word]]))[0])
    if code < 0:
        return None
    tiles = zip(move.word, PATTERNS[code], strict=True)
    shape = "".join(letter if colour == "G" else UNKNOWN for letter, colour in tiles)
    trapped = position.groups(move.word)[PATTERNS[code]]
    if trapped.weight < _LEAST_TRAPPED * position.weight:
        return None  # it is too unlikely to be foreseen
    shown = worth_naming(trapped, trapped.words)
    return Fact(
        "trap_was_set",
        word=move.word,
        shape=shape,
        rows=trapped.rows_left,
        count=len(trapped.candidates),
        left=some_of(trapped.words, shown),
        words=shown,
        trap=trapped.candidates,
    )


def _stays_out_of_traps(position: Position, words: Ints) -> Mask:
    return _locked_in(position, words) < 0


def look_alikes(position: Position) -> Family | None:
    """A family that holds most of the chance, and that the greens and yellows point to."""
    if len(position.candidates) > _MOST_IN_A_TRAP or sum(position.clues.least.values()) < 2:
        return None
    for gaps, share in (1, 2 / 3), (2, 2 / 3), (1, 1 / 2):
        for family in families(position, gaps)[:1]:
            weight = sum(map(position.pool.weight, family.words))
            if weight >= share * position.weight and 2 * len(family.words) >= len(
                position.candidates
            ):
                return family
    return None


def _gap_letters(position: Position, family: Family) -> set[str]:
    """The untried letters that would tell a family's words apart."""
    held = [set(word) for word in family.words]
    return set[str]().union(*held) - held[0].intersection(*held) - position.clues.tried


def _guessing_through_traps(move: Move) -> Fact | None:
    if not (family := look_alikes(move.position)):
        return None
    shown, letters = worth_naming(move.position, family.words), _gap_letters(move.position, family)
    if len(tested := [c for c in move.new if c in letters]) > family.template.count(UNKNOWN):
        return None
    return Fact(
        "trap_was_guessed_through",
        word=move.word,
        shape=family.template,
        left=some_of(family.words, shown),
        tested=tested,
        words=shown,
    )


def _tests_several(position: Position, words: Ints) -> Mask:
    """Two or more of the gap letters, and nearly as good a set as any word tests.

    A letter is worth most when half of the words have it.
    """
    family, pool = look_alikes(position), position.pool
    assert family is not None
    codes = [pool.code(letter) for letter in _gap_letters(position, family)]
    held = pool.counts[codes] > 0
    worth = coin_bits(held[:, position.candidates] @ position.weights / position.weight)
    tested, scores = held[:, words].sum(0), worth @ held[:, words]
    return (tested >= 2) & (scores >= _NEARLY_AS_TELLING * scores.max())


def _unlikely_answer(move: Move) -> Fact | None:
    position, pool = move.position, move.position.pool
    known, index = known_left(position), pool.index[move.word]
    if position.blank or not move.fits or ordinary(pool)[index] or index in known:
        return None
    if not 0 < len(known) <= LISTABLE:  # with more it is played to learn, which any word can do
        return None
    if 2 * pool.weights[index] > pool.weights[known].max():
        return None
    kind = "plural" if _ends_in_s(pool)[index] else "past" if _ends_in_ed(pool)[index] else "rare"
    return Fact(f"{kind}_word_played", word=move.word, left=_known_words(position)[:3])


def groups_made(position: Position, words: Ints, answers: Ints | None = None) -> Ints:
    """By each of `words`, of some `answers` or of the known words left."""
    letters, answers = position.pool.letters, known_left(position) if answers is None else answers
    codes = np.sort(score_all(letters[:, words], letters[:, answers]), axis=0)
    return 1 + (codes[1:] != codes[:-1]).sum(0)


def _poor_split(move: Move) -> Fact | None:
    position, known = move.position, _known_words(move.position)
    if not (move.word in position.words and _is_handful(position) and known):
        return None
    groups = sorted_by(move.word, known)
    if len(groups) >= groups_made(position, known_left(position)).max():
        return None
    shown = list(dict.fromkeys([*known, move.word]))
    left = some_of(position.words, shown)
    return Fact("split_was_poor", word=move.word, left=left, alike=groups[0], words=shown)


def _splits_well(position: Position, words: Ints) -> Mask:
    best = groups_made(position, known_left(position)).max()
    return _fitting(position, words) & (groups_made(position, words) == best)


def _doubled(move: Move) -> list[str]:
    """Its letters that come twice, though no tile has shown them twice."""
    least = move.position.clues.least
    return [c for c in dict.fromkeys(move.word) if move.word.count(c) > max(1, least.get(c, 0))]


def _repeated_letter(move: Move) -> Fact | None:
    position, left = move.position, move.position.candidates
    if position.blank or len(known_left(position)) <= LISTABLE or missed_clues(move, "hard"):
        return None
    if len(left) <= _MOST_IN_A_TRAP and (position.pool.counts[:, left].max(0) > 1).mean() >= 1 / 2:
        return None  # doubles are most of what is left
    for letter in _doubled(move):
        if 4 * (position.pool.copies(letter)[left] > 1).sum() <= len(left):
            return Fact("letter_repeated", word=move.word, letter=letter, left=len(left))
    return None


def _fits_with_no_repeat(position: Position, words: Ints) -> Mask:
    return _fitting(position, words) & (position.pool.counts[:, words].max(0) == 1)


@lru_cache(maxsize=4)
def _commonest(pool: Pool) -> list[str]:
    held = (pool.counts[:, pool.answers] > 0).sum(1)
    return [pool.alphabet[code] for code in np.argsort(-held, kind="stable")[:_COMMON]]


def _weak_opener(move: Move) -> Fact | None:
    if not move.position.blank:
        return None
    word, common = move.word, _commonest(move.position.pool)
    if doubled := _doubled(move):
        return Fact("opener_repeats", word=word, letters=doubled)
    if len(vowels := vowels_in(word)) > 3:
        return Fact("opener_is_vowels", word=word, vowels=len(vowels))
    tested = [c for c in word if c in common]
    return (
        Fact("opener_is_rare", word=word, tested=tested, common=common) if len(tested) < 4 else None
    )


def _opens_well(position: Position, words: Ints) -> Mask:
    pool = position.pool
    counts, vowels = pool.counts[:, words], [bool(vowels_in(c)) for c in pool.alphabet]
    common = counts[[*map(pool.code, _commonest(pool))]].sum(0)
    return (counts.max(0) == 1) & (counts[vowels].sum(0) <= 3) & (common >= 4)


def _risking_the_game(move: Move) -> Fact | None:
    rows, known = move.position.rows_left, len(known_left(move.position))
    return win_was_risked(move) if rows in (2, 3) and rows < known <= HANDFUL else None


def win_was_risked(move: Move) -> Fact:
    position, shown = move.position, worth_naming(move.position, move.position.words)
    left = some_of(position.words, shown)
    return Fact(
        "win_was_risked",
        word=move.word,
        tested=move.telling(shown),
        left=left,
        rows=position.rows_left,
        words=shown,
    )


def _tells_most_apart(position: Position, words: Ints) -> Mask:
    made = groups_made(position, words)
    return made == made.max()


_FREE: tuple[Mode, ...] = ("normal", "hard")  # where a word need not fit every clue

# A row that breaks several rules is taught the first that would have saved much of its loss.
RULES: dict[Cause, Rule] = {
    "missing_last_word": Rule(_missing_last_word, _fitting, 0.082, "own_word", _FREE),
    "needless_probe": Rule(_needless_probe, _fitting, 0.014, "words_left", ("normal",), 0.2),
    "overlooked_clue": Rule(_overlooked_clue, _fitting, 0.058, "choices", _FREE, 0.1),
    "walking_into_traps": Rule(
        _walking_into_traps,
        _stays_out_of_traps,
        0.003,
        "words_left",
        ("hard", "strict"),
        for_safety=True,
    ),
    "unlikely_answer": Rule(_unlikely_answer, _fitting, 0.021, "own_word", least=0.2),
    "guessing_through_traps": Rule(_guessing_through_traps, _tests_several, 0.007, "words_left"),
    "poor_split": Rule(_poor_split, _splits_well, 0.015, "words_left", least=0.24),
    "repeated_letter": Rule(_repeated_letter, _fits_with_no_repeat, 0.005, "own_word"),
    "weak_opener": Rule(_weak_opener, _opens_well, 0.034, least=0.2),
    "risking_the_game": Rule(
        _risking_the_game, _tells_most_apart, 0.001, "words_left", for_safety=True
    ),
}
