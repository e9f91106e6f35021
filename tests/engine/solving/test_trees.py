from unittest.mock import ANY

import pytest
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.lexicon import Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.solving import tree_check, trees
from wordle_coach.engine.values import Budget

ANSWERS = {"bills": 3, "fills": 1, "hills": 1}
HOLLOW = """\
bills BGGGG1 fills BGGGG2 hills GGGGG3
                   GGGGG2
      GGGGG1
"""


def replay(text, pool, mode, rows=6):
    answers = {word: pool.weight(word) for word in pool.words(pool.answers)}
    return tree_check.check(tree_check.read(text), answers, pool.guesses, mode, rows)


@pytest.fixture(scope="module")
def small(lexicon):
    today = lexicon.pool("today")
    answers = {word: today.weight(word) for word in today.words(today.answers) if word[3:] == "er"}
    return Pool.of("small", answers, today.guesses[::40], None)


@pytest.mark.parametrize("goal", ["fewest", "safest", "worst_case"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_replayed_tree_earns_the_value_that_the_search_gave(search, small, mode, goal):
    start = Position.start(small, mode, rows=7)
    value = search.value(start, "later", goal, Budget())
    tree = trees.best_tree(search, start, goal, Budget(), "later")
    report = replay(trees.as_lines(tree), small, mode, rows=7)
    assert report == replay(trees.as_json(tree), small, mode, rows=7)
    assert (report.total / report.weight, report.problems) == (value.expected, ())
    assert 1 - sum(map(small.weight, report.lost)) / report.weight == pytest.approx(
        value.win_chance
    )


def test_salet_in_hard_mode(search, lexicon):
    pool = lexicon.pool("original")
    tree = trees.best_tree(search, Position.start(pool, "hard"), "safest", Budget(), "salet")
    report = replay(trees.as_lines(tree), pool, "hard")
    assert (report.total, report.lost, report.problems) == (8122, (), ())


def test_the_line_format(search):
    start = Position.start(Pool.of("three", ANSWERS, (), None))
    assert trees.as_lines(trees.best_tree(search, start, "fewest", Budget())) == HOLLOW


def test_alex_selbys_tree(lexicon, shared_data):
    text = (shared_data / "optimal" / "nyt3158-normal-tarse.tree").read_text(encoding="utf-8")
    pool = lexicon.pool("nyt3158")
    report = replay(text, pool, "normal")
    assert (report.total, report.lost, report.problems) == (11219, (), ())
    assert replay(text, pool, "hard").problems[0].code == "tree_guess_forbidden"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + HOLLOW.upper().replace("\n", "\r\n\r\n"),
        "bills BGGGG1 fills BGGGG2 hills GGGGG3\nbills BGGGG1 fills GGGGG2\nbills GGGGG1",
    ],
)
def test_other_spellings_of_a_tree(text):
    assert tree_check.read(text) == tree_check.read(HOLLOW)


@pytest.mark.parametrize(
    ("text", "mode", "code", "path"),
    [
        ("bills BGGGG1 fills GGGGG2", "normal", "tree_lacks_guess", "BGGGG BGGGG"),
        ("bills BGGGG1 zzzzz BBBBB2", "normal", "tree_guess_unlisted", "BGGGG"),
        ("bills BGGGG1 chafe BYBBB2", "hard", "tree_guess_forbidden", "BGGGG"),
        ("bills BGGGG1 bills BGGGG2", "strict", "tree_guess_forbidden", "BGGGG"),
    ],
)
def test_a_faulty_tree_is_caught(text, mode, code, path):
    report = tree_check.check(tree_check.read(text), ANSWERS, [*ANSWERS, "chafe"], mode, 6)
    assert (report.problems[0].code, report.problems[0]["path"]) == (code, tuple(path.split()))
    assert "hills" in report.lost


def test_a_lost_game_counts_one_more_than_the_rows():
    report = tree_check.check(tree_check.read(HOLLOW), ANSWERS, ANSWERS, "hard", 2)
    assert report == tree_check.Replay(8, 5, {1: 1, 2: 1}, ("hills",), ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", Fact("tree_empty")),
        ("{", Fact("tree_not_json", cause=ANY)),
        ("[" * 100_000, Fact("tree_not_json", cause=ANY)),
        ('{"guess": "bills", "next": {"BGGGG": 3}}', Fact("tree_node_malformed", path=("BGGGG",))),
        ("bills BGGGG2", Fact("tree_text_misplaced", line=1, text="BGGGG2")),
        ("bills GGGGG1\nfills GGGGG1", Fact("tree_needs_one_guess", line=2, path=())),
        ("BGGGG1", Fact("tree_needs_one_guess", line=1, path=())),
        ("bills", Fact("tree_lacks_colours", line=1, word="bills")),
    ],
    ids=range(8),
)
def test_an_unreadable_tree_is_refused(text, cause):
    with pytest.raises(UnreadableError) as refusal:
        tree_check.read(text)
    assert refusal.value.fact == cause
