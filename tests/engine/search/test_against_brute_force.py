import random
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from brute_force import BruteForce
from hypothesis import given, settings
from hypothesis import strategies as st
from wordle_coach.engine.lexicon import Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.values import Budget

MODES = ("normal", "hard", "strict")
GOALS = ("fewest", "safest", "worst_case")
seeds = st.integers(0, 10**9)


def random_position(rng, mode, answers=12, probes=14):
    """Words that are small changes to one another, so that traps and repeated letters abound."""
    alphabet = "abcdeñßжxyz"[: rng.randint(3, 11)]
    words = ["".join(rng.choices(alphabet, k=5))]
    slots = rng.sample(range(5), rng.randint(1, 5))
    for _ in range(rng.randint(2, answers)):
        word, slot = rng.choice(words), rng.choice(slots)
        words.append(word[:slot] + rng.choice(alphabet) + word[slot + 1 :])
    others = ["".join(rng.choices(alphabet, k=5)) for _ in range(rng.randint(0, probes))]
    heaviest = rng.choice([1, 2, 24, 10**7])
    weights = {word: rng.randint(1, heaviest) for word in words}
    start = Position.start(Pool.of("random", weights, others, None), mode, rng.randint(1, 6))
    if start.rows_left > 1 and others and rng.random() < 0.3:
        row = Row(others[0], score(others[0], rng.choice(words)))
        return start if row.wins else start.after(row)
    return start


def truth(position, goal, first):
    pool = position.pool
    brute = BruteForce({word: pool.weight(word) for word in position.words}, position.mode)
    words, outcome = brute.best(
        position.words, pool.words(position.allowed), position.rows_left, goal, first
    )
    weight = position.weight
    return words, outcome.guesses / weight, (weight - outcome.losses) / weight


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=40)
@given(seed=seeds)
def test_best_play_and_its_tie_break(search, mode, goal, seed):
    position = random_position(random.Random(seed), mode)
    pool = position.pool
    words, expected, win_chance = truth(position, goal, pool.words(position.allowed))
    value = search.best(position, goal, Budget())
    assert (value.expected, value.win_chance) == (expected, win_chance)
    assert value.exact and value.lower_bound == expected
    familiar = [word for word in words if word in position.words]
    assert value.word in (familiar or [word for word in words if pool.weight(word)] or words)


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=40)
@given(seed=seeds, goal=st.sampled_from(GOALS))
def test_any_word_even_an_unlisted_one(search, mode, goal, seed):
    rng = random.Random(seed)
    position = random_position(rng, mode)
    word = rng.choice([rng.choice(position.pool.guesses), "".join(rng.choices("abcq", k=5))])
    value = search.value(position, word, goal, Budget())
    assert ([value.word], value.expected, value.win_chance) == truth(position, goal, [word])
    assert value.exact


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=40)
@given(seed=seeds, goal=st.sampled_from(GOALS))
def test_among_limits_only_the_first_move(search, mode, goal, seed):
    rng = random.Random(seed)
    position = random_position(rng, mode)
    among = np.array(rng.choices(position.allowed, k=rng.randint(1, 5)))
    words, expected, win_chance = truth(position, goal, position.pool.words(among))
    value = search.best(position, goal, Budget(), among)
    assert (value.expected, value.win_chance, value.exact) == (expected, win_chance, True)
    assert value.word in words


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=70)
@given(seed=seeds, goal=st.sampled_from(GOALS))
def test_a_stopped_or_narrow_search_encloses_the_truth(search, mode, goal, seed):
    rng = random.Random(seed)
    position = random_position(rng, mode, answers=20)
    among = rng.choice([None, position.allowed[::2]])
    first = position.pool.words(position.allowed if among is None else among)
    _, expected, win_chance = truth(position, goal, first)
    checks, patience = count(), rng.randint(0, 12)
    with pytest.MonkeyPatch.context() as patch:
        # Stop inside the kernels, after a random amount of work.
        patch.setattr("wordle_coach.engine.search.runner._AT_ONCE", int(2 ** rng.uniform(4, 15)))
        patch.setattr("wordle_coach.engine.search.runner.Runner._watch", lambda *_: False)
        budget = Budget(cancelled=lambda: next(checks) >= patience)
        value = replace(search, width=rng.choice([1, 2, 100])).best(position, goal, budget, among)
    assert value.word in first
    assert value.lower_bound <= min(expected, value.expected)
    if goal == "fewest":
        assert expected <= value.expected
    if goal == "safest":
        assert (-win_chance, expected) <= (-value.win_chance, value.expected)
    if value.exact:
        assert (value.expected, value.win_chance) == (expected, win_chance)
    # What the stopped search left in the table misleads no later one.
    assert search.best(position, goal, Budget(), among).expected == expected


@settings(max_examples=40)
@given(seed=seeds, mode=st.sampled_from(MODES))
def test_a_cutoff_is_beaten_only_by_a_smaller_total(search, mode, seed):
    position = random_position(random.Random(seed), mode)
    _, expected, _ = truth(position, "fewest", position.pool.words(position.allowed))
    total = round(expected * position.weight)
    assert search.below(position, "fewest", total, Budget()) is None
    assert search.below(position, "fewest", total + 1, Budget()).expected == expected


@pytest.mark.parametrize("seed", range(4))
def test_real_traps_with_enough_guesses_for_many_blocks_and_matrices(search, lexicon, seed):
    rng, words = random.Random(seed), lexicon.pool("today").guesses
    ending = rng.choice(["ls", "ed", "ks", "er"])
    family = [word for word in words if word.endswith(ending) and word[1] in "ai"]
    weights = {word: rng.randint(1, 9) for word in rng.sample(family, 12)}
    pool = Pool.of("trap", weights, rng.sample(words, 120), None)
    position, goal = Position.start(pool, MODES[seed % 2], 4), GOALS[seed % 3]
    best, expected, win_chance = truth(position, goal, pool.guesses)
    value = search.best(position, goal, Budget())
    assert (value.expected, value.win_chance, value.exact) == (expected, win_chance, True)
    assert value.word in best


@pytest.mark.parametrize("seed", range(12))
def test_the_safest_play_where_every_strategy_loses(search, lexicon, seed):
    """Large enough for groups to have words that take most of the blame."""
    rng, words = random.Random(seed), lexicon.pool("today").guesses
    family = [word for word in words if word[1] in "ai" and word[2:] in ("lls", "nds", "lks")]
    weights = {word: rng.randint(1, 3) for word in rng.sample(family, 20)}
    pool = Pool.of("trap", weights, rng.sample(words, 4), None)
    position = Position.start(pool, MODES[seed % 3], 4 + seed % 2)
    best, expected, win_chance = truth(position, "safest", pool.guesses)
    value = search.best(position, "safest", Budget())
    assert (value.expected, value.win_chance, value.exact) == (expected, win_chance, True)
    assert value.word in best
    assert win_chance < 1 or seed % 2
