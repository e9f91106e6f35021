"""Every step of every ladder, checked by the plain scorer; and every clue."""

import json
import random
import re
from collections import Counter
from functools import cache
from itertools import chain, combinations_with_replacement, islice, permutations
from string import ascii_lowercase

import pytest
from plain import colour
from wordle_coach import wordlists
from wordle_coach.engine.clues import Clues
from wordle_coach.engine.coaching.good_words import GoodWords, decent_words, good_words, likeliest
from wordle_coach.engine.coaching.hints import definitions, ladder, meanings
from wordle_coach.engine.coaching.layout import shapes, some_spellings
from wordle_coach.engine.people.everyday import everyday, is_offensive
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget

SEARCHED = 8  # in one game of so many; the others lead to the likeliest word, to save time
ENDINGS = ("s", "es", "d", "ed", "r", "er", "y", "ly", "ing", "e", "en", "al", "ic", "ied", "ier")


@pytest.fixture(scope="module")
def advisor(cache, search):
    return Advisor(Loader(cache))


@cache
def shown(rows):
    """The letters that the tiles have found, a green in each of two rows counting twice."""
    greens = {(i, word[i]) for word, tiles in rows for i in range(5) if tiles[i] == "G"}
    found = Counter(letter for _, letter in greens)
    for word, tiles in rows:
        found |= Counter(letter for letter, tile in zip(word, tiles, strict=True) if tile != "B")
    return found


def plain_spellings(rows, near=""):
    """Every string that gets these colours, and first those one letter away from `near`."""
    known = "".join(shown(rows).elements())
    gray = {letter for word, _ in rows for letter in word} - set(known)
    extras = combinations_with_replacement(sorted(set(ascii_lowercase) - gray), 5 - len(known))
    every = ("".join(p) for extra in extras for p in set(permutations([*known, *extra])))
    close = (near[:i] + c + near[i + 1 :] for i in range(len(near)) for c in ascii_lowercase)
    seen = set()
    for string in chain(close, every):
        if string not in seen and all(colour.__wrapped__(w, string) == p for w, p in rows):
            seen.add(string)
            yield string


def holds(fact, word, rows):
    if fact.code == "hint_nudge":
        return all(holds(nudge, word, rows) for nudge in fact["nudges"])
    rest = word
    for letter in shown(rows).elements():
        rest = rest.replace(letter, "", 1)
    reuses = bool(set(rest) & set(shown(rows)))
    return {
        "nudge_reuses": lambda: reuses,
        "nudge_double": lambda: len(set(rest)) < len(rest),
        "nudge_no_repeat": lambda: not reuses and len(set(rest)) == len(rest),
        "nudge_vowels": lambda: sum(letter in "aeiou" for letter in rest) == fact["vowels"],
        "nudge_among": lambda: set(rest) <= set(fact["letters"]) and len(rest) == fact["gaps"],
        "nudge_place": lambda: word[fact["place"] - 1] == fact["letter"] in shown(rows),
        "hint_shape": lambda: bool(re.fullmatch(fact["shape"].replace("_", "."), word)),
        "hint_letter": lambda: word[fact["place"] - 1] == fact["letter"],
        "hint_broad": lambda: fact["clue"] in definitions().get(word, ()),
        "hint_close": lambda: fact["clue"] in definitions().get(word, ()),
    }[fact.code]()


def check(position, answer, advisor):
    rows, left = position.rows, position.words
    good = GoodWords(likeliest(position)[:1])
    if advisor:
        good = good_words(position, advisor, "fewest", Budget())
    steps, word, said = ladder(position, good), good.words[0], []
    probing = steps[0].told["approach"].code == "approach_probe"
    assert len(steps) <= 4 and all((each not in left) == probing for each in good.words)
    assert len(left) > 4 or "hint_letters" not in [fact.code for fact in steps[0].told["told"]]
    common = position.pool.words(position.fits[everyday(position.pool)[position.fits]])
    laid_out = "|".join(steps[0].layout.shapes).replace("_", ".")
    assert not laid_out or re.fullmatch(laid_out, answer)
    checked = 0  # claims; a clue adds none, and so leaves the same spellings
    for step in steps:
        fact, last = step.told, step is steps[-1]
        assert step is steps[0] or step.announced.code == fact.code.replace("hint", "next")
        assert last or not (step.words or step.spoils)
        assert not {each.upper() for each in left} & set(str(fact).split()) or step.spoils
        assert fact.code != ("hint_words" if probing else "hint_probes")
        for claim in [each for each in fact.fields.get("told", [fact]) if "subject" in each.fields]:
            about = claim["subject"].code
            assert holds(claim, word, rows) and (about == "subject_probe") == probing
            assert about != "subject_answer" or holds(claim, answer, rows)
            assert about != "subject_likely" or all(holds(claim, each, rows) for each in left)
            if about == "subject_some" and claim.code != "hint_broad":
                assert sum(holds(claim, each, rows) for each in left) == claim["subject"]["some"]
            assert word not in claim.fields.get("clue", "").lower()
            if "clue" not in claim.fields:
                said.append(claim)
        if said and not last and common[1:]:
            kept = (w for w in common if all(holds(claim, w, rows) for claim in said))
            assert len([*islice(kept, 2)]) != 1, (rows, str(fact))
        if len(said) > checked and not step.words:
            checked = len(said)
            fitting = (
                s for s in plain_spellings(rows, word) if all(holds(c, s, rows) for c in said)
            )
            assert step.spoils or len([*islice(fitting, 2)]) == 2, (rows, str(fact))


def check_games(lexicon, advisor, games):
    for number, (answer, words, hard) in enumerate(games):
        pool = lexicon.pool("fresh" if number % 3 else "today")
        position = Position.start(pool, "hard" if hard else "normal")
        for word in words[:5]:
            position = position.after(Row(word, colour(word, answer)))
            if not position.over:
                check(position, answer, advisor if number % SEARCHED < 1 else None)


def test_no_step_gives_more_than_it_announced_in_500_real_games(lexicon, advisor, shared_data):
    games = [*map(json.loads, (shared_data / "games.jsonl").read_text("utf-8").splitlines())]
    drawn = random.Random(0).sample(games, 500)
    check_games(lexicon, advisor, [(g["answer"], g["guesses"], g["hard"]) for g in drawn])


def test_nor_in_games_of_random_words(lexicon, advisor):
    chance, words = random.Random(0), wordlists.load("answers-2309")
    games = [(chance.choice(words), chance.sample(words, 4), False) for _ in range(15)]
    check_games(lexicon, advisor, games)


@pytest.mark.parametrize(
    "game",
    [
        "elite:YBBBG arose:BYBBG",
        "speed:BBYYB error:YYBBB",
        "least:YYYYY",
        "geese:YGBBB ulnar:BBYYB",
    ],
)
def test_the_shapes_are_all_that_the_tiles_allow(game):
    rows = tuple(Row(*row.split(":")) for row in game.split())
    clues, expected = Clues.of(rows), set(plain_spellings(rows))
    some = some_spellings(clues, ascii_lowercase, min(expected))
    assert some == expected if shown(rows).total() > 3 else some < expected
    made = "|".join(shapes(clues)).replace("_", ".")
    assert all(re.fullmatch(made, string) for string in expected)
    for shape in shapes(clues):
        assert any(re.fullmatch(shape.replace("_", "."), string) for string in expected)


def test_every_likely_word_has_two_clues_that_hold_neither_it_its_stem_nor_a_look_alike(lexicon):
    pool = lexicon.pool("today")
    clued = definitions()
    likely = {*pool.words(pool.answers), *wordlists.load("answers-3158")}
    assert [word for word in likely if (word in clued) == is_offensive(pool, word)] == []
    assert len({close for _, close in clued.values()}) == len(clued)
    for word, (broad, close) in clued.items():
        stems = {word.removesuffix(ending) for ending in ENDINGS}
        stems |= {stem[:-1] for stem in stems if stem[-1] == stem[-2]}
        stems = tuple(stem for stem in stems if len(stem) > 2)
        parts = re.findall("[a-z]+", f"{broad} {close}".lower())
        assert word not in "".join(parts), word
        assert not any(part.startswith(stems) or is_offensive(pool, part) for part in parts), word
        alike = [p for p in parts if p in clued and sum(map(str.__eq__, p, word)) > 2]
        assert not alike, f"the clue to {word} names a word that could as well be the answer"


@pytest.mark.parametrize("word", ["bitch", "dildo", "whore"])
def test_an_offensive_word_is_neither_clued_nor_offered(lexicon, advisor, word):
    position = Position.start(lexicon.pool("all"))
    for guess in (word[:4] + "q", "q" + word[1:]):
        position = position.after(Row(guess, colour(guess, word)))
    assert position.words == [word]
    assert decent_words(position, advisor, Budget()) == []
    steps = ladder(position, good_words(position, advisor, "fewest", Budget()))
    assert [step.told.code for step in steps + meanings(position)] == ["hint_start", "hint_no_clue"]
