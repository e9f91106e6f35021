import csv
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from wordle_coach.engine.errors import CoachError, LimitError
from wordle_coach.engine.lexicon import Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.values import Budget

from scripts.bench.published import BEST


@pytest.fixture
def after(lexicon):
    def position(game, mode="normal", pool="nyt3158"):
        rows = (Row(*row.split(":")) for row in game.split())
        return Position.start(lexicon.pool(pool), mode).after_all(rows)

    return position


def total(value, position):
    return round(value.expected * position.weight)


@pytest.mark.parametrize(("pool", "mode", "word", "published"), BEST)
def test_alex_selbys_totals(search, after, pool, mode, word, published):
    start = after("", mode, pool)
    value = search.value(start, word, "safest", Budget())
    assert (total(value, start), value.win_chance, value.exact) == (published, 1, True)


def test_positions_solved_by_another_program(search, after, shared_data):
    with (shared_data / "positions.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if int(row["words"]) < 240]
    assert len(rows) > 100
    for row in rows:
        position = after(row["game"], row["mode"])
        assert total(search.best(position, "safest", Budget()), position) == int(row["total"]), row


def test_the_goals_differ(search, after):
    pool = Pool.of("trap", {"dizzy": 6, "dippy": 1, "divvy": 1}, ["pizza"], None)
    position = Position.start(pool, rows=2)
    fewest, safest = (search.best(position, goal, Budget()) for goal in ("fewest", "safest"))
    assert (fewest.word, fewest.win_chance, safest.win_chance) == ("dizzy", 0.875, 1)
    assert fewest.expected < safest.expected


def test_a_widened_position_weighs_the_accepted_words_equally(search, after):
    position = after("zacks:BGGGG", pool="today")
    assert position.widened
    value = search.best(position, "fewest", Budget())
    assert value == search.best(after("zacks:BGGGG", pool="all"), "fewest", Budget())


def test_eight_at_once_agree_with_one_at_a_time(search, after, lexicon):
    rng, pool = random.Random(1), lexicon.pool("today")
    words = pool.words(pool.answers)
    pairs = [
        (rng.choice(words), rng.choice(words), rng.choice(["normal", "hard"])) for _ in range(90)
    ]
    positions = [after(f"{g}:{score(g, a)}", mode, "today") for g, a, mode in pairs]
    positions = [position for position in positions if len(position.candidates) < 130] * 2
    search.forget()
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(lambda p: search.best(p, "fewest", Budget()), positions))
    search.forget()
    one_core = replace(search, cores=1)
    alone = [one_core.best(position, "fewest", Budget()) for position in reversed(positions)]
    assert together == alone[::-1]
    assert all(value.exact for value in together)


@pytest.mark.parametrize("goal", ["fewest", "safest", "worst_case"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_spent_budget_still_gives_a_strategy_for_the_largest_position(search, after, mode, goal):
    start, spent = after("", mode, "all"), Budget.of(0)
    among = np.array([start.pool.index["crane"]])
    values = search.best(start, goal, spent), search.best(start, goal, spent, among)
    for value in values:
        assert not value.exact and 1 < value.lower_bound < 4 < value.expected < 5
    assert values[1].expected == search.value(start, "crane", goal, spent).expected


@pytest.mark.parametrize("polls", [4, 12, 25])
def test_cancelling_keeps_the_truth_between_the_bounds(search, after, polls):
    position, checks, shares = after("audio:YBBBB"), count(), []
    search.forget()
    budget = Budget(cancelled=lambda: next(checks) > polls, progress=shares.append)
    value = search.best(position, "safest", budget)
    assert value.lower_bound <= 1627 / 527 <= value.expected  # proven by alex1770/wordle
    assert shares == sorted(shares) and all(0 <= share < 1 for share in shares)


def test_a_long_search_reports_progress_and_an_error_there_stops_it(search, after):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search.best(after(""), "fewest", Budget(progress=interrupt))


def test_a_solved_position_needs_no_budget(search, after):
    position = after("trace:BYYBB")
    assert search.best(position, "fewest", Budget()) == search.best(
        position, "fewest", Budget.of(0)
    )


def test_searches_of_one_position_share_their_matrix(search, after):
    filled = []

    def fill(work, matrix):
        filled.append(len(matrix.words))
        search.kernels.fill_matrix(work, matrix)

    narrow = replace(search, width=4, kernels=search.kernels._replace(fill_matrix=fill))
    position = after("crane:BBYBB")
    among = position.allowed[::7]
    shared = narrow.best(position, "fewest", Budget(), among)
    narrow.survey(position, "fewest", Budget(), among, 3)
    assert len(filled) == 1
    assert shared == narrow.best(after("crane:BBYBB"), "fewest", Budget(), among)


def test_a_cutoff_refutes_openers(search, after):
    start = after("", pool="original")
    among = np.array([start.pool.index[word] for word in ("qajaq", "crate", "salet", "adieu")])
    assert search.below(start, "safest", 7920, Budget(), among) is None
    assert search.below(start, "safest", 7921, Budget(), among).word == "salet"
    with pytest.raises(LimitError, match="could tell"):
        search.below(start, "safest", 7920, Budget.of(0))


def test_twenty_rows_are_enough_to_guess_through_a_trap(search):
    pool = Pool.of("trap", {f"{letter}ills": 1 for letter in "abcdefghjkmn"}, (), None)
    value = search.best(Position.start(pool, "hard", 20), "worst_case", Budget())
    assert (value.expected, value.win_chance, value.exact, value.longest) == (6.5, 1, True, 12)
    assert search.best(Position.start(pool, "hard"), "worst_case", Budget()).longest == 7


def test_refusals(search, after):
    with pytest.raises(CoachError, match="game is over"):
        search.best(after("crane:GGGGG"), "fewest", Budget())
    with pytest.raises(CoachError, match="no word fits"):
        search.value(after("crane:GGGGY"), "slate", "fewest", Budget())
    with pytest.raises(CoachError, match="None of the words"):
        search.best(after("crane:GBBBB", "hard"), "fewest", Budget(), np.array([0, 10**6]))
    heavy = Pool.of("heavy", {"crane": 10**10, "slate": 1}, (), None)
    with pytest.raises(LimitError, match="Scale them"):
        search.best(Position.start(heavy), "fewest", Budget())


@pytest.mark.parametrize("goal", ["fewest", "safest", "worst_case"])
def test_a_narrow_search_does_not_depend_on_what_came_before(search, after, goal):
    position, narrow = after("crane:BBBBB", "hard"), replace(search, width=1)

    def ask():
        return narrow.best(position, goal, Budget()), narrow.value(
            position, "moist", goal, Budget()
        )

    search.forget()
    first = ask()
    proven = search.best(position, goal, Budget()), search.value(position, "moist", goal, Budget())
    assert ask() == first != proven


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_what_one_move_implies_about_another_holds_with_any_weights(search, lexicon, mode):
    """Poor guesses leave large groups that overlap. Asked about alone, a move has none to go by."""
    rng, words = random.Random(mode), lexicon.pool("today").guesses
    weights = {word: rng.choice([1, 1, 2, 24, 999]) for word in rng.sample(words, 90)}
    poor = rng.sample([word for word in words if len(set(word) - set("aeiouy")) < 3], 60)
    start = Position.start(Pool.of("weighted", weights, poor, None), mode)
    among = np.array([start.pool.index[word] for word in poor])
    alone = {i: search.best(start, "fewest", Budget(), np.array([i])).expected for i in among}
    for best in sorted(among, key=alone.get)[::6]:
        search.forget()
        worse = among[[alone[i] >= alone[best] for i in among]]
        assert search.best(start, "fewest", Budget(), worse).expected == alone[best]


@pytest.mark.parametrize("letter", ["", "a", "ll"])
def test_a_large_groups_bound_is_that_of_its_best_guess(search, lexicon, letter):
    """With two rows left, plain counting gives the truth. A bound above it would refute it."""
    rng, words = random.Random(letter), lexicon.pool("today").guesses
    fitting = [word for word in words if letter in word and not set(word) & set("qxjzv")]
    weights = {word: rng.choice([1, 2, 2, 2]) for word in rng.sample(fitting, 200)}
    pool = Pool.of("large", weights | {"qxjzv": 1}, words[::7], None)
    start = Position.start(pool, rows=3)
    group = start.after(Row("qxjzv", "BBBBB"))
    saved = np.zeros((243, len(pool.guesses)), int)
    np.maximum.at(saved, (group.patterns, group.allowed), group.weights[:, None])
    own = pool.weights * (np.arange(len(pool.guesses)) != pool.index["qxjzv"])
    least = start.weight + 3 * group.weight - int((saved.sum(0) + own).max())
    among = np.array([pool.index["qxjzv"]])
    assert total(search.below(start, "fewest", least + 1, Budget(), among), start) == least
