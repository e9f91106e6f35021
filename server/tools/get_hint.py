"""get_hint: help in four steps, each giving away a little more."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from ...engine.clues import UNKNOWN
from ...engine.coaching import hints
from ...engine.errors import UnreadableError
from ...engine.game import Game
from ...engine.position import Position
from ...engine.rules import ORDINALS, unaccented
from ...engine.values import Budget, Goal
from ...wording import counted, listed, percent
from .common.asking import position_at
from .common.base import (
    Coach,
    GameResult,
    GameText,
    GoalChoice,
    ModeChoice,
    PoolChoice,
    Seconds,
    echo,
    tool,
)
from .common.loading import load_game

_LAST = "nothing more; best_move names the best word, if the player asks for it"
_STEPS: dict[hints.Step, str] = {
    "habits": "what the words left have in common",
    "letters": "letters worth testing",
    "commonest": "the commonest new letter in the words left",
    "halves": "which half of the alphabet to try first",
    "words": "a few good words, which may include the answer",
    "shape": "the word's shape",
    "letter": "one of its letters",
    "place": "that letter's place",
    "half": "the missing letter's half of the alphabet",
    "keys": "the missing letter's row of the keyboard",
}
_APPROACHES: dict[hints.Approach, str] = {
    "open": "Open with five different, common letters.",
    "any_fit": "Go for it: play a word that fits every clue.",
    "one_by_one": (
        "The mode lets only one letter change, so it is one word a row: list all that fit, and "
        "start with the most ordinary."
    ),
    "explore": "Plenty is still open: test common letters that you have not tried.",
    "probe": "Probe: a word that tests several letters at once beats going for the answer.",
    "ordinary_word": "Go for it: play the most ordinary word that fits every clue.",
    "most_letters": "Choose a word that tests as many of the letters in doubt as the mode allows.",
    "testing_fit": "A word that fits is still best, if it tests several of the letters in doubt.",
    "fit": "Go for it: a well-chosen word that fits every clue is as good as any probe.",
}
_KEYBOARD = {"top": "qwertyuiop", "middle": "asdfghjklñ", "bottom": "zxcvbnm"}


class Hint(GameResult):
    level: int
    hint: str
    words: list[str]
    next_reveals: str

    def lines(self) -> list[str]:
        return [
            f"Hint {self.level} of 4: {self.hint}",
            f"The next would give: {self.next_reveals}.",
        ]


@tool("Give a hint")
def get_hint(
    coach: Coach,
    game: GameText = "",
    level: Annotated[int, "From 1, the gentlest, to 4."] = 1,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    goal: GoalChoice = "fewest",
    seconds: Seconds = 1,
) -> Hint:
    """Gives one step of help: 1 how the game stands and whether to probe, 2 what the words
    left have in common, 3 letters, 4 a few good words, unranked. With one or two words left,
    steps 2 to 4 are the word's shape, a letter and its place, and never the word.
    `next_reveals` says what the next step would give away.
    """
    budget = coach.budget(seconds)
    played, notes = load_game(coach, game, mode, pool)
    return replace(hint_for(coach, played, level, goal, budget), notes=notes)


def hint_for(coach: Coach, game: Game, level: int, goal: Goal, budget: Budget) -> Hint:
    if not 1 <= level <= 4:
        raise UnreadableError("A hint's `level` must be 1, 2, 3 or 4.")
    position = position_at(coach, game)
    words: list[str] = []
    step, *later = hints.ladder(position)[level - 1 :]
    match step:
        case "standing":
            hint = _standing(game, position, hints.standing(position, coach.advisor, goal, budget))
        case "habits":
            hint = _habits(position)
        case "letters":
            hint = _letters(position)
        case "commonest":
            hint = _commonest(position)
        case "halves":
            hint = _halves(position)
        case "words":
            words = hints.decent_words(position, coach.advisor, budget)
            hint = _words(position, words)
        case _:
            hint = _about_the_word(position, step)
    following = _STEPS[later[0]] if later else _LAST
    return Hint(**echo(game), level=level, hint=hint, words=words, next_reveals=following)


def _standing(game: Game, position: Position, standing: hints.Standing) -> str:
    text = _left(position)
    text += f", with {counted(position.rows_left, 'row')} to go." if game.counted else "."
    if standing.trapped:
        text += " Several are look-alikes, and trying them one at a time can run out of rows."
    text += f" {_APPROACHES[standing.approach]}"
    if game.counted and (safest := standing.safest) and safest.win_chance < 1:
        text += (
            f" The safest play wins {'' if safest.exact else 'about '}{percent(safest.win_chance)}."
        )
    return text


def _habits(position: Position) -> str:
    found, left = hints.habits(position), len(position.candidates)

    def many(count: int) -> str:
        return {0: "none", left: "all"}.get(count, f"{count:,}")

    def have(count: int) -> str:
        return f"{many(count)} {'have' if count > 1 else 'has'}"

    facts = [f"{c.upper()} is {ORDINALS[slot]} in {many(n)}" for c, slot, n in found.places]
    vowel = "a vowel" if found.vowel_shown else "two different vowels"
    facts.append(f"{have(found.more_vowels)} {vowel} still to find (Y aside)")
    facts.append(f"{have(found.repeating)} a repeated letter")
    most = position.clues.most
    letters = " or ".join(letter.upper() for letter in sorted(most) if most[letter])
    capped = f" There is no further {letters}." if letters else ""
    return f"Of the {_left(position)}: {'; '.join(facts)}.{capped}"


def _left(position: Position) -> str:
    kind = "accepted word" if position.widened else "likely word"
    return f"{counted(len(position.candidates), kind)} left"


def _commonest(position: Position) -> str:
    letter, count = hints.commonest_letter(position)
    if not count:
        return "The word needs no new letter. Try the letters you have in new places, or twice."
    return f"Of the {_left(position)}, the commonest new letter is {letter.upper()}, in {count}."


def _halves(position: Position) -> str:
    gap, alphabet = position.clues.greens.index(UNKNOWN), position.pool.alphabet
    half, count = Counter(_half(alphabet, word[gap]) for word in position.words).most_common(1)[0]
    return f"Of the {_left(position)}, {count} fill the gap with a letter from {half}."


def _words(position: Position, words: list[str]) -> str:
    probes = [word for word in words if position.clues.violations(word, "strict")]
    if len(words) == 1:
        purpose = " It cannot win, but tests the right letters." if probes else ""
        return f"One word stands out here: {listed(words)}.{purpose}"
    hint = f"Good here, in no order: {listed(words)}."
    if not probes:
        return hint
    which = "None of them fits" if probes == words else "Not all fit"
    return f"{hint} {which} the clues: a probe only tests letters."


def _letters(position: Position) -> str:
    if letters := hints.letters_to_test(position):
        return f"Letters worth testing: {listed(letters)}. They need not be in the word."
    return "No new letter would help. Try the letters you have in new places, or twice."


def _half(alphabet: str, letter: str) -> str:
    """Such as "A to M". An accented letter goes with the plain one."""
    plain = sorted(set(map(unaccented, alphabet)))
    middle = len(plain) // 2
    half = plain[:middle] if unaccented(letter) in plain[:middle] else plain[middle:]
    return f"{half[0].upper()} to {half[-1].upper()}"


def _about_the_word(position: Position, step: hints.Step) -> str:
    fact, *other = (_fact(position, word, step) for word in position.words)
    word = "likely word" if len(position.fits) > len(position.candidates) else "word"
    if not other:
        return f"The {word} {fact}"
    if other == [fact]:
        return f"Each of the two {word}s {fact}"
    return f"One of the two {word}s {fact} The answer may be the other one."


def _fact(position: Position, word: str, step: hints.Step) -> str:
    if step == "shape":
        shape = hints.shape(position, word)
        return (
            f"has {'a' if shape.repeats else 'no'} repeated letter and "
            f"{counted(shape.vowels, 'vowel')} (not counting Y), and is "
            f"{'an everyday' if shape.everyday else 'a rarer'} word."
        )
    slot, clues = hints.telling_slot(position), position.clues
    letter = word[slot]
    if step == "half":
        return f"needs a letter from {_half(position.pool.alphabet, letter)}."
    if step == "keys":
        row = next((name for name, keys in _KEYBOARD.items() if letter in keys), None)
        where = f"on the keyboard's {row} row" if row else "that is not on an English keyboard"
        return f"needs a letter {where}."
    if step == "place":
        return f"has {letter.upper()} {ORDINALS[slot]}."
    if word.count(letter) <= clues.least.get(letter, 0):
        return f"needs no letter beyond those shown. Start by placing {letter.upper()}."
    return f"has {'another' if letter in clues.least else 'the letter'} {letter.upper()}."
