import math
import random
from collections import defaultdict

import pytest
from plain import colour
from wordle_coach import wordlists
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.lexicon import Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row
from wordle_coach.engine.solving.filters import apply_filters, parse_filters
from wordle_coach.engine.solving.partition import split, splits
from wordle_coach.engine.solving.strategies import rank


def test_published_figures(lexicon):
    start = Position.start(lexicon.pool("original"))
    assert round(split(start, "soare")[0].bits[0], 3) == 5.886
    assert round(split(start, "adieu")[0].bits[0], 3) == 4.879
    assert split(start, "trace")[0].groups[0] == 150
    best = {
        strategy: start.pool.guesses[rank(start, strategy)[0]]
        for strategy in ("entropy", "groups", "expected_size", "minimax")
    }
    assert list(best.values()) == ["soare", "trace", "roate", "raise"]


@pytest.mark.parametrize("count", [1, 5, 32, 33, 150])
def test_the_partition_equals_plain_grouping(count):
    chance = random.Random(count)
    words = chance.sample(wordlists.load("answers-2309"), 200)
    weights = {word: chance.choice([1, 2, 24]) for word in words[:count]}
    position = Position.start(Pool.of("test", weights, words, None))
    made, total = splits(position, position.allowed), sum(weights.values())
    for i, guess in enumerate(position.pool.guesses):
        by_pattern = defaultdict(list)
        for word, weight in weights.items():
            by_pattern[colour(guess, word)].append(weight)
        groups = by_pattern.values()
        assert [column[i] for column in made] == pytest.approx([
            len(groups),
            max(map(len, groups)),
            max(map(sum, groups)),
            sum(map(max, groups)),
            weights.get(guess, 0),
            sum(sum(group) * len(group) for group in groups) / total,
            sum(sum(group) / total * math.log2(total / sum(group)) for group in groups),
        ])  # fmt: skip


@pytest.mark.parametrize("strategy", ["entropy", "groups", "expected_size", "minimax"])
def test_the_last_row_goes_to_a_candidate(lexicon, strategy):
    position = Position.start(lexicon.pool(), rows=2).after(Row("catch", "BGGGG"))
    assert position.pool.guesses[rank(position, strategy)[0]] in position.words


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("new_letters", lambda word: not set(word) & set("crane")),
        ("new_vowels", lambda word: bool(set(word) & set("iou"))),
        ("no_new_vowels", lambda word: not set(word) & set("iou")),
        ("contains=ee", lambda word: word.count("e") >= 2),
        ("TILES = aersst", lambda word: all(word.count(c) <= "aersst".count(c) for c in word)),
        ("keys=qwert", lambda word: set(word) <= set("qwert")),
        ("fits, contains=s", lambda word: colour("crane", word) == "BYBBG" and "s" in word),
        ("likely contains=zz", lambda word: word.count("z") > 1 and word in LIKELY),
    ],
)
def test_filters(lexicon, text, passes):
    position = Position.start(lexicon.pool("nyt2309")).after(Row("crane", "BYBBG"))
    kept, idle = apply_filters(parse_filters(text), position, position.allowed[::-1])
    assert position.pool.words(kept) == list(filter(passes, position.pool.guesses))[::-1]
    assert not idle


LIKELY = set(wordlists.load("answers-2309"))


def test_a_filter_that_would_leave_nothing_is_unused(lexicon):
    position = Position.start(lexicon.pool())
    kept, idle = apply_filters(parse_filters("contains=qqq likely"), position, position.allowed)
    assert (len(kept), [*map(str, idle)]) == (3214, ["contains=qqq"])


@pytest.mark.parametrize("text", ["shiny", "contains", "contains=4", "likely=yes"])
def test_an_unknown_filter_is_named(text):
    with pytest.raises(UnreadableError, match=text):
        parse_filters(text)
