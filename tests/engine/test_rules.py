import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain import colour, fitting
from wordle_coach import wordlists
from wordle_coach.engine.clues import Clues
from wordle_coach.engine.game import Game, Summary
from wordle_coach.engine.lexicon import Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.practice import secret
from wordle_coach.engine.rules import PATTERNS, Row, score
from wordle_coach.engine.table import score_all

words = st.text("abcñ", min_size=5, max_size=5)  # few letters, so that most words repeat some


@pytest.mark.parametrize(
    ("guess", "answer", "pattern"),
    [
        ("alloy", "alpha", "GGBBB"),
        ("error", "elder", "GBBBG"),
        ("geese", "those", "BBBGG"),
        ("added", "dread", "YYBYG"),
    ],
)
def test_surplus_copies_are_gray(guess, answer, pattern):
    assert score(guess, answer) == pattern


@given(st.lists(words, min_size=1, max_size=8, unique=True))
def test_both_scorers_equal_the_plain_one(some):
    pool = Pool.of("test", dict.fromkeys(some, 1), some, None)
    table = score_all(pool.letters, pool.letters)
    for a, answer in enumerate(pool.guesses):
        for g, guess in enumerate(pool.guesses):
            assert PATTERNS[table[a, g]] == score(guess, answer) == colour(guess, answer)


@given(st.lists(words, min_size=4, max_size=40, unique=True), st.integers(1, 3))
def test_modes_allow_what_the_rules_say(some, count):
    pool = Pool.of("test", dict.fromkeys(some, 1), some, None)
    rows = [Row(word, colour(word, some[-1])) for word in some[:count]]

    def reuses(word, row):
        shown = [letter for letter, tile in zip(*row, strict=True) if tile != "B"]
        kept = all(word[i] == row.word[i] for i in range(5) if row.pattern[i] == "G")
        return kept and all(word.count(letter) >= shown.count(letter) for letter in shown)

    expected = {
        "normal": list(pool.guesses),
        "hard": [word for word in pool.guesses if all(reuses(word, row) for row in rows)],
        "strict": fitting(pool.guesses, rows),
    }
    for mode, allowed in expected.items():
        position = Position.start(pool, mode).after_all(rows)
        assert pool.words(position.allowed) == allowed
        assert [word for word in pool.guesses if position.allows(word)] == allowed
    assert pool.words(Position.start(pool, clues=Clues.of(rows)).fits) == expected["strict"]


def test_a_gray_copy_also_bans_its_slot(lexicon):
    left = Position.start(lexicon.pool()).after(Row("limit", "BYBBG")).words
    assert "input" in left
    assert "unfit" not in left


@pytest.mark.parametrize(
    ("mode", "row", "word", "legal"),
    [
        ("hard", Row("cecum", "GBYBB"), "candy", False),
        ("hard", Row("cecum", "GBYBB"), "cinch", True),
        ("hard", Row("alley", "BYYBB"), "slows", False),
        ("hard", Row("alley", "BYYBB"), "falls", True),
        ("hard", Row("tarse", "BGBBY"), "pagle", True),
        ("strict", Row("tarse", "BGBBY"), "pagle", False),
    ],
)
def test_hard_mode_counts_letters_but_allows_words_that_cannot_win(lexicon, mode, row, word, legal):
    assert Position.start(lexicon.pool(), mode).after(row).allows(word) == legal


def test_a_summary_stands_for_rows(lexicon):
    position = Game(summary=Summary("_a___", ("r25", "e"), "st", 3)).positions(lexicon)[-1]
    assert position.rows_left == 3
    assert position.pool.words(position.fits) == [
        word
        for word in position.pool.guesses
        if word[1] == "a" and {"r", "e"} <= set(word) and word[4] != "r" and not {*"st"} & {*word}
    ]


@pytest.mark.parametrize("name", wordlists.CHECKSUMS)
def test_word_lists_are_sorted_and_match_their_checksums(name):
    listed = wordlists.load(name)
    assert list(listed) == sorted(listed)
    assert len(listed) == int(name.split("-")[1])
    assert wordlists.checksum(listed) == wordlists.CHECKSUMS[name]


@pytest.mark.parametrize(
    ("name", "answers", "guesses", "weight"),
    [
        ("today", 3214, 14855, 13972),
        ("nyt2309", 2309, 14855, 2309),
        ("nyt3158", 3158, 14855, 3158),
        ("original", 2315, 12972, 2315),
        ("all", 14855, 14855, 14855),
    ],
)
def test_pools(lexicon, name, answers, guesses, weight):
    pool = lexicon.pool(name)
    assert (len(pool.answers), len(pool.guesses), pool.weights.sum()) == (answers, guesses, weight)


def test_practice_ids_keep_their_words():
    assert [secret(name) for name in ("1", "family", "0a1b2c3d")] == ["labor", "dally", "baler"]


@pytest.mark.parametrize(
    ("row", "word", "told"),
    [
        (Row("eerie", "YYBBB"), "eeeee", "there are only 2 Es"),
        (Row("eerie", "YBBBB"), "sheep", "there is only one E"),
        (Row("eerie", "YYBBB"), "steam", "it must contain 2 Es"),
        (Row("eerie", "YBBBB"), "stamp", "it must contain E"),
        (Row("eerie", "YBBBB"), "tread", "there is no R"),
    ],
)
def test_a_broken_clue_is_told_with_its_count(row, word, told):
    assert told in map(str, Clues.of([row]).violations(word, "strict"))
