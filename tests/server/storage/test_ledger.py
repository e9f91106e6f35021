"""Whatever is saved, forgotten and merged, and in whatever order, the journal ends the same."""

import random
from dataclasses import replace

import pytest
from wordle_coach.engine.coaching.recall import Recall
from wordle_coach.engine.coaching.records import EDITION, RowCost, SavedGame, Score
from wordle_coach.engine.people.shares import Share
from wordle_coach.engine.rules import Row
from wordle_coach.server.storage.exports import read_export, write_export
from wordle_coach.server.storage.ledger import (
    EVERYTHING,
    UNTIMED,
    Answer,
    Ledger,
    of_drill,
    of_person,
    with_rows,
)

WORDS, NAMES, DAYS = ("crane", "moist", "visit"), ("Mira", "mira", "Sam", "Sam Lee"), (7, 8, 9)


def game(puzzle, word="crane", mode=None):
    rows = (Row(word, "GGGGG"),)
    return SavedGame(puzzle, rows, mode or "normal", "today", mode_assumed=not mode)


def rated(saved):
    return replace(saved, ratings=(RowCost(0.1, 2.4, True),), mistakes=(), edition=EDITION)


def some_change(dice):
    """Drawn from so few names, days and words that most changes touch an earlier one."""
    word, name, day = dice.choice(WORDS), dice.choice(NAMES), dice.choice(DAYS)
    records = [
        *(game(dice.choice([day, None]), word, mode) for mode in (None, "hard", "normal")),
        Share(name, day, (dice.choice(["BYBBG", "BBBBB"]), "GGGGG")[: dice.randint(1, 2)]),
        Score(dice.choice([name, ""]), day, dice.randint(3, 4)),
        Answer(day, word),
        Recall(word, dice.randrange(4), dice.randrange(100)),
    ]
    scopes = [of_person(name), of_person(name, day), of_person("", day), of_drill(word)]
    scopes += [with_rows(game(day, word).rows), *[EVERYTHING] * (dice.random() < 0.2)]
    record, scope, kind = dice.choice(records), dice.choice(scopes), dice.random()

    def change(ledger, now):
        if kind < 0.1:
            return ledger.rating(map(rated, ledger.contents.games))
        return (ledger.saving([record], now) if kind < 0.8 else ledger.forgetting([scope], now))[0]

    return change


def exported(ledger):
    return read_export(write_export(ledger))


def merged(*ledgers):
    whole = Ledger()
    for ledger in ledgers:
        whole, _ = whole.merging(ledger)
    return whole


def test_exports_of_several_journals_merge_alike_in_any_order():
    for dice in map(random.Random, range(25)):
        journals, exports = [Ledger()] * 3, []
        for now in range(UNTIMED, UNTIMED + 30):
            at = dice.randrange(3)
            journals[at] = some_change(dice)(journals[at], now)
            if dice.random() < 0.25:
                exports.append(exported(journals[at]))
            if exports and dice.random() < 0.2:
                journals[at] = merged(journals[at], dice.choice(exports))
        latest, every = merged(*map(exported, journals)), [*exports, *map(exported, journals)]
        for _ in range(2):
            again = every + dice.sample(every, 2)
            dice.shuffle(again)
            assert merged(*again).contents == latest.contents
            assert write_export(merged(*again)) == write_export(latest)


def test_a_journals_own_exports_never_change_it():
    """However often older exports are attached between saves, it ends as if none had been."""
    for dice in map(random.Random, range(25)):
        plain, attaching, exports = Ledger(), Ledger(), [Ledger()]
        for now in range(UNTIMED, UNTIMED + 30):
            change = some_change(dice)
            plain, attaching = change(plain, now), change(attaching, now)
            exports.append(exported(attaching))
            attaching = merged(attaching, dice.choice(exports))
            assert attaching.contents == plain.contents
        assert merged(*dice.sample(exports, len(exports))).contents == plain.contents


def saved(*records, start=UNTIMED):
    ledger = Ledger()
    for now, record in enumerate(records, start):
        ledger, _ = ledger.saving([record], now)
    return ledger


@pytest.mark.parametrize(
    ("saves", "left"),
    [
        ([game(8), game(7)], [game(7)]),
        ([game(8), game(7), game(8)], [game(8)]),
        ([game(None), game(7), game(None)], [game(7)]),
        ([game(7), game(1700)], [game(7), game(1700)]),
        ([game(7), game(7, mode="hard"), game(7)], [game(7, mode="hard")]),
        ([rated(game(7)), game(7, mode="hard")], [game(7, mode="hard")]),
        ([rated(game(8)), game(7)], [rated(game(7))]),
        ([game(7), game(7, "moist")], [game(7)]),
        ([game(7), game(8, "moist"), game(7, "moist")], [game(7), game(8, "moist")]),
        ([Score("Mira", 7, 3), Score("mira", 8, 4)], [Score("Mira", 7, 3), Score("Mira", 8, 4)]),
        ([Answer(7, "crane"), Answer(7, "moist")], [Answer(7, "moist")]),
        ([Recall("a", 0, 20), Recall("a", 1, 10)], [Recall("a", 0, 20)]),
    ],
)
def test_saves_end_the_same_in_one_journal_or_each_in_its_own(saves, left):
    apart = [saved(record, start=now) for now, record in enumerate(saves, UNTIMED)]
    assert saved(*saves).contents.records == left
    assert merged(*apart[::-1]).contents.records == left


def test_neither_of_two_games_for_one_puzzle_is_lost_in_a_merge():
    first, second = saved(game(7)), saved(game(7, "moist"), start=UNTIMED + 1)
    both, changes = second.merging(first)
    assert [(each.outcome, each.record.puzzle) for each in changes] == [("conflicting", 7)]
    assert [entry.record for entry in exported(both).entries] == [game(7), game(7, "moist")]


def test_a_rating_brings_back_nothing_that_was_forgotten_or_corrected():
    forgotten, _ = saved(game(7)).forgetting([of_person("", 7)], UNTIMED + 1)
    assert forgotten.rating([rated(game(7))]) == forgotten
    corrected = saved(game(7), game(7, mode="hard"))
    assert corrected.rating([rated(game(7))]) == corrected


def test_a_change_comes_after_one_made_by_a_clock_that_was_ahead():
    ahead = saved(game(7), start=2 * UNTIMED)
    assert ahead.forgetting([EVERYTHING], ahead.after(UNTIMED))[1] == [game(7)]
