"""Explanations in words: why one word beats another, and what to do about it tomorrow."""

from collections.abc import Callable, Iterable, Mapping

from ....engine.clues import UNKNOWN
from ....engine.coaching.contrast import Contrast, Move, holding, placing
from ....engine.coaching.explanations import NOTICEABLE, Explanation, all_rare
from ....engine.coaching.mistakes import Cause
from ....engine.people.everyday import is_everyday
from ....engine.position import Position
from ....engine.rules import ORDINALS, vowels_in
from ....engine.values import Goal, Value
from ....wording import counted, percent

ADVICE: dict[Cause, str] = {
    "weak_opener": "Open with five different, common letters, three of them consonants.",
    "guessing_through_traps": (
        "When the words left are look-alikes, list the letters that could fill the gaps, and play "
        "the word that tests most of them."
    ),
    "reusing_grays": "Before you press Enter, check each letter against the gray keys.",
    "unmoved_yellows": "A yellow also says where its letter is not, so try it somewhere new.",
    "needless_probe": "When few words fit, play one of them: it may win, and a miss tells plenty.",
    "guessing_too_soon": (
        "When a guess would rule out little but itself, spend the row on a word that tests several "
        "letters, even if it cannot win."
    ),
    "retesting_known": "While much is still open, use a green's tile to test a new letter.",
    "repeated_letter": "Keep double letters for later, and test five different ones while you can.",
    "rare_letters": "Leave letters like F, K, V and W until the common ones have been tried.",
    "unlikely_answer": (
        "Of the words that fit, play the most ordinary: answers are seldom plurals, past tenses or "
        "rare words."
    ),
    "missing_last_word": (
        "When nothing seems to fit, write the pattern out and try each unused letter in each gap, "
        "double letters too. Waiting costs no row."
    ),
    "untested_letters": (
        "Before you play, think of a few words that fit, and test the new letters that would tell "
        "them apart."
    ),
    "unlikely_places": "Try a letter where it most often sits in the words that fit.",
    "other": "Think of a few words that fit, and play the one that would tell the rest apart.",
}

_FEW = 20  # words left, up to which the worst case says more than the average
_SHOWN = 3  # letters counted in one sentence


def why(explanation: Explanation, spoil: bool = True) -> str | None:
    """Unless `spoil`, it names no other word and no letter that the tiles have not shown."""
    contrast, cause = explanation.contrast, explanation.cause
    if contrast is None or cause is None:
        return None
    outcome = _outcome(contrast) or _saving(explanation)
    if spoil:
        sentences = [_FAULTS[cause](contrast), _remedy(contrast, cause, outcome)]
    elif len(contrast.position.candidates) == 1:
        name = contrast.worse.word.upper()
        sentences = [f"Only one likely word was left, and {name} was not it."]
    else:
        fault = _FAULTS[cause](contrast) if cause in _FROM_THE_TILES else ""
        sentences = [fault, f"A better word {outcome}."]
    return " ".join(filter(None, sentences))


def better(position: Position, values: Mapping[str, Value], goal: Goal, spoil: bool) -> str | None:
    """Which of the words (or fixed pairs) is best, and why it beats the next, in one sentence.

    Unless `spoil`, it gives only counts and chances. None if a value is not finished.
    """
    if len(values) < 2 or not all(value.finished for value in values.values()):
        return None
    first, second, *rest = sorted(values, key=lambda word: values[word].rating(goal))
    gain = values[second].expected - values[first].expected
    wins = [values[word].win_chance for word in (first, second)]
    odds = f"{percent(wins[0])} of games to {percent(wins[1])}"
    risky = abs(wins[0] - wins[1]) >= 0.02
    if goal == "worst_case" and (most := values[first].longest) < values[second].longest:
        other = f"{second.upper()} can take {values[second].longest}"
        return f"{first.upper()} is the surer: it takes at most {most} guesses, where {other}."
    if gain < NOTICEABLE / 2 and not (risky and wins[0] > wins[1]):
        safer = f", though {second.upper()} wins more often" if risky else ""
        lead = " are the best, and" if rest else " are"
        return f"{first.upper()} and {second.upper()}{lead} about as good as each other{safer}."
    contrast = Contrast.of(position, second, first)
    reason = _outcome(contrast) or "leaves words that are easier to tell apart"
    if first.count("+") < second.count("+"):
        reason = "leaves the next word free to answer the colours"
    elif spoil and not position.blank and "+" not in first + second and contrast.missed:
        reason = f"tests {_and(contrast.missed[:_SHOWN])}, and {reason}"
    verdict = f"{first.upper()} is {'best' if rest else 'better'}"
    if gain < NOTICEABLE / 2:
        return f"{verdict}, winning {odds}: it {reason}."
    margin = f"by {gain:.2f} guesses{f' over {second.upper()}' if rest else ''}"
    caveat = f"{'; it' if wins[0] > wins[1] else '; but it'} wins {odds}" if risky else ""
    return f"{verdict}, {margin}: it {reason}{caveat}."


def _remedy(contrast: Contrast, cause: Cause, outcome: str) -> str:
    """What the better word does, unless the fault has said it all."""
    better, left = contrast.better, len(contrast.position.candidates)
    name = better.word.upper()
    if cause == "unlikely_answer" or (cause == "missing_last_word" and all_rare(contrast.position)):
        return ""
    if left == 1:
        return "" if cause == "missing_last_word" else f"The one word left is {name}."
    if cause == "needless_probe":
        rest = ", and tells the rest apart if it misses" if better.largest == 1 < left - 1 else ""
        return f"{name} has {_chance(better)} of winning at once{rest}."
    if cause in ("guessing_through_traps", "untested_letters", "unlikely_places"):
        return f"{name} {outcome}."  # the fault has named the letters
    fresh = [letter for letter in better.telling if letter not in contrast.worse.word][:_SHOWN]
    if fresh and not outcome.startswith("has"):
        return f"{name} tests {_and(fresh)}, and {outcome}."
    return f"{name} {outcome}."


def _outcome(contrast: Contrast) -> str:
    """The plainest way in which the better word does better, if one step shows any."""
    worse, better = contrast.worse, contrast.better
    name, left = worse.word.upper(), len(contrast.position.candidates)
    likelier = ""
    if better.chance > worse.chance and "+" not in worse.word:
        other = percent(worse.chance) if worse.chance else "none"
        likelier = f"has {_chance(better)} of winning at once, where {name} has {other}"
    if likelier and contrast.splits_as_well:
        return likelier
    if better.largest == 1 < worse.largest:
        return f"tells all {left} apart, where {name} can leave {worse.largest}"
    if better.largest < worse.largest and left <= _FEW:
        return f"leaves at most {better.largest}, where {name} can leave {worse.largest}"
    fewer, more = (round(m.expected_left, int(m.expected_left < 10)) for m in (better, worse))
    if fewer < more:
        return f"leaves {fewer:g} words on average, where {name} leaves {more:g}"
    if better.groups > worse.groups:
        return f"sorts the words into {better.groups} groups, where {name} makes {worse.groups}"
    return likelier


def _saving(explanation: Explanation) -> str:
    if (gain := explanation.gain) < NOTICEABLE / 2:
        return (
            "is quicker at worst" if explanation.rated.goal == "worst_case" else "wins more often"
        )
    return f"leaves words that are easier to tell apart, which saves {gain:.2f} guesses"


def _opener(contrast: Contrast) -> str:
    move = contrast.worse
    name, vowels = move.word.upper(), len(vowels_in(move.word))
    if move.doubled:
        return f"{name} has only {len(set(move.word))} different letters."
    if move.rare:
        return f"Fewer than one answer in ten has {_and(move.rare[:1])}."
    if vowels > max(3, len(vowels_in(contrast.better.word))):
        return f"{name} spends {vowels} tiles on vowels."
    return ""


def _trap(contrast: Contrast) -> str:
    family, position = contrast.family, contrast.position
    assert family is not None
    worse, better = (move.tested(family) for move in (contrast.worse, contrast.better))
    tests = f"only {_and(worse)}" if worse else "none"
    gaps = "gap" if family.template.count(UNKNOWN) == 1 else "gaps"
    return (
        f"{_share(len(family.words), position)} are {family.template.upper()}. Of the letters for "
        f"the {gaps}, {contrast.worse.word.upper()} tests {tests}, and "
        f"{contrast.better.word.upper()} tests {_and(better)}."
    )


def _grays(contrast: Contrast) -> str:
    most = contrast.position.clues.most
    spent = [f"{'another ' if most[c] else ''}{c.upper()}" for c in contrast.worse.grays]
    return f"The tiles had already ruled out {_joined(spent)}."


def _yellows(contrast: Contrast) -> str:
    move = contrast.worse
    places = [f"{move.word[slot].upper()} is not {ORDINALS[slot]}" for slot in move.unmoved]
    return f"The tiles had already shown that {_joined(places)}."


def _probe(contrast: Contrast) -> str:
    left = counted(len(contrast.position.candidates), "word")
    return f"With {left} left, {contrast.worse.word.upper()} cannot win."


def _guess(contrast: Contrast) -> str:
    move, left = contrast.worse, len(contrast.position.candidates)
    return f"With {left} words left, a probe does better than any of them, {_odds(move)}."


def _odds(move: Move) -> str:
    name = move.word.upper()
    if not move.chance:
        return f"and {name} is not a likely answer"
    return f"though {name} has {_chance(move)}"


def _retest(contrast: Contrast) -> str:
    move = contrast.worse
    greens = [move.word[slot] for slot in move.greens]
    return f"{move.word.upper()} spends {counted(len(greens), 'tile')} on the green {_and(greens)}."


def _repeat(contrast: Contrast) -> str:
    position = contrast.position
    count, letter = min((int(holding(position, c, 2).sum()), c) for c in contrast.worse.doubled)
    return f"{_few(count, position)} {letter.upper()} twice."


def _rare(contrast: Contrast) -> str:
    position = contrast.position
    count, letter = min((int(holding(position, c).sum()), c) for c in contrast.worse.rare)
    return f"{_few(count, position)} {letter.upper()}."


def _unlikely(contrast: Contrast) -> str:
    worse, better = contrast.worse, contrast.better
    pool, name = contrast.position.pool, worse.word.upper()
    if worse.word not in pool:
        return f"{name} is not an accepted word, and {_chance_of(better)}."
    if not worse.chance:
        return f"{name} fits the clues but is not a likely answer, and {_chance_of(better)}."
    reason = ""
    if pool.name == "fresh" and pool.weight(worse.word) == 1:
        reason = ", having been one before"
    elif pool.name in ("today", "fresh"):
        reason = ", not being on the game's original list"
    return (
        f"{name} is a less likely answer{reason}: it has {_chance(worse)}, and "
        f"{_chance_of(better)}."
    )


def _chance(move: Move) -> str:
    figure = percent(move.chance)
    return f"{'an' if figure.startswith(('8', '11%', '18%')) else 'a'} {figure} chance"


def _chance_of(move: Move) -> str:
    if move.chance == 1:
        return f"{move.word.upper()} is the only one left"
    return f"{move.word.upper()} has {_chance(move)}"


def _last_word(contrast: Contrast) -> str:
    words = contrast.position.words
    left = f"Only {_and(words)} {'is' if len(words) == 1 else 'are'} left"
    if len(words) > _SHOWN:
        return f"None of the {len(words)} words left is one that most players would think of."
    if all_rare(contrast.position):
        return f"{left}, which few players would think of."
    if contrast.worse.fits:
        return _unlikely(contrast)
    return f"{left}, so {contrast.worse.word.upper()} can neither win nor tell anything new."


def _letters(contrast: Contrast) -> str:
    if contrast.family:
        return _trap(contrast)
    position, letters = contrast.position, contrast.missed[:_SHOWN]
    counts = [f"{c.upper()} is in {holding(position, c).sum()}" for c in letters]
    each, none = (("it", "does not"), ("both", "neither"), ("all three", "none"))[len(letters) - 1]
    return (
        f"Of the {len(position.candidates)} words left, {_joined(counts)}. "
        f"{contrast.better.word.upper()} tests {each}, and {contrast.worse.word.upper()} {none}."
    )


def _places(contrast: Contrast) -> str:
    position, found = contrast.position, contrast.misplaced
    assert found is not None
    worse, better = (placing(position, found.letter, s).sum() for s in (found.worse, found.better))
    return (
        f"Of the {len(position.candidates)} words left, {found.letter.upper()} is "
        f"{ORDINALS[found.better]} in {better}, as in {contrast.better.word.upper()}, and "
        f"{ORDINALS[found.worse]} in {worse or 'none'}, as in {contrast.worse.word.upper()}."
    )


def _other(contrast: Contrast) -> str:
    known = is_everyday(contrast.position.pool, contrast.better.word)
    return "" if known else "No everyday word does clearly better."


_FAULTS: dict[Cause, Callable[[Contrast], str]] = {
    "weak_opener": _opener,
    "guessing_through_traps": _trap,
    "reusing_grays": _grays,
    "unmoved_yellows": _yellows,
    "needless_probe": _probe,
    "guessing_too_soon": _guess,
    "retesting_known": _retest,
    "repeated_letter": _repeat,
    "rare_letters": _rare,
    "unlikely_answer": _unlikely,
    "missing_last_word": _last_word,
    "untested_letters": _letters,
    "unlikely_places": _places,
    "other": _other,
}
_FROM_THE_TILES: set[Cause] = {
    "weak_opener",
    "reusing_grays",
    "unmoved_yellows",
    "needless_probe",
    "retesting_known",
}


def _share(count: int, position: Position) -> str:
    left = len(position.candidates)
    return f"All {left} words left" if count == left else f"{count} of the {left} words left"


def _few(count: int, position: Position) -> str:
    some = f"Only {count}" if count else "None"
    return f"{some} of the {len(position.candidates)} words left {'have' if count > 1 else 'has'}"


def _and(items: Iterable[str]) -> str:
    return _joined([item.upper() for item in items])


def _joined(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
