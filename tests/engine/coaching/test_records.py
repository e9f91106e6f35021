from wordle_coach.engine.coaching.records import duel, streaks


def test_a_loss_or_a_missed_day_ends_a_streak():
    assert streaks({1: 3, 2: 6, 3: 4, 4: 7, 5: 2, 7: 3, 8: 3}, 8) == (2, 3)
    assert streaks({1: 3, 2: 7}, 2) == (0, 1)
    assert streaks({}, 1) == (0, 0)


def test_a_duel_counts_only_puzzles_that_both_played():
    assert duel({1: 3, 2: 4, 3: 7, 4: 2, 5: 1}, {1: 4, 2: 4, 3: 6, 4: 5, 6: 1}) == (2, 1, 1)
