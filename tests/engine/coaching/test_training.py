from dataclasses import replace

from plain import colour
from wordle_coach.engine.coaching.drills import Drill
from wordle_coach.engine.coaching.mistakes import RULES
from wordle_coach.engine.coaching.progress import WeakOpener
from wordle_coach.engine.coaching.recall import answered
from wordle_coach.engine.coaching.records import EDITION, Mistake, RowCost, SavedGame
from wordle_coach.engine.coaching.training import PlayerProgress, training
from wordle_coach.engine.rules import Row

DAY = 24 * 60 * 60
# In each, the second word overlooks a clue.
SLIPS = [
    "crane trust shirt",
    "slate shout spoon",
    "audio train heart",
    "stone clasp child",
    "roast tines sheep",
    "least donut crowd",
    "train stole close",
    "house trash party",
]


def game(puzzle, words="crane", mode="normal", lost=0.0, **causes):
    rows = tuple(Row(word, colour(word, words[-5:])) for word in words.split())
    ratings = tuple(RowCost(lost / len(rows), 0, True) for _ in rows)
    mistakes = tuple(Mistake(min(2, len(rows)), *pair) for pair in causes.items())
    return SavedGame(puzzle, rows, mode, "today", ratings, mistakes, EDITION)


def planned(lexicon, games=(), recalls=(), opener=None, now=0, day=1000):
    return training(games, recalls, opener, lexicon, now, day)


def slips():
    """The later the costlier."""
    return [game(n, words, overlooked_clue=0.2 + n / 10) for n, words in enumerate(SLIPS)]


def test_a_newcomer_gets_the_three_habits_worth_most_each_with_its_drill(lexicon):
    plan = planned(lexicon)
    worths = sorted((rule.worth for rule in RULES.values() if "normal" in rule.modes), reverse=True)
    assert [RULES[habit.cause].worth for habit in plan.habits] == worths[:3]
    drills = [Drill.read(habit.drill, lexicon) for habit in plan.habits]
    assert [drill.cause for drill in drills] == [habit.cause for habit in plan.habits]
    assert drills == plan.drills == planned(lexicon).drills != planned(lexicon, day=1001).drills


def test_the_habits_are_the_costliest_that_are_still_there(lexicon):
    gone = [game(day, missing_last_word=1) for day in range(25)]
    now = [game(day, poor_split=0.2, overlooked_clue=0.3, weak_opener=0.1) for day in range(25, 50)]
    habits = planned(lexicon, gone + now).habits
    assert [(each.cause, each.saves, each.games) for each in habits] == [
        ("overlooked_clue", 0.15, 25),
        ("poor_split", 0.1, 25),
    ]
    slight = [game(day, poor_split=0.01, overlooked_clue=0.3) for day in range(3)]
    assert [each.cause for each in planned(lexicon, slight).habits] == ["overlooked_clue"]


def test_one_mistake_is_no_habit_but_is_drilled(lexicon):
    plan = planned(lexicon, slips()[:1])
    assert (plan.basis.code, len(plan.habits), len(plan.drills)) == ("habits_none_yet", 3, 5)
    assert "trust" in [drill.lure for drill in plan.drills]


def test_the_drills_are_the_costliest_mistakes_and_the_example_gives_none_away(lexicon):
    games = slips()
    plan = planned(lexicon, games)
    assert [drill.rows for drill in plan.drills] == [each.rows[:1] for each in games[:2:-1]]
    example = plan.habits[0].example
    assert (example.code, example["words"], example["fault"]["word"]) == (
        "own_example",
        ["audio"],
        "train",
    )


def test_no_two_drills_are_from_one_game(lexicon):
    twice = game(1, "crane trust start shirt")
    mistakes = tuple(Mistake(row, "overlooked_clue", row / 10) for row in (2, 3))
    drills = planned(lexicon, [replace(twice, mistakes=mistakes)]).drills
    assert [drill.lure for drill in drills if drill.rows[:1] == twice.rows[:1]] == ["start"]


def test_a_missed_drill_comes_back_when_it_is_due_and_a_passed_one_does_not(lexicon):
    missed, passed, *_ = planned(lexicon, slips()).drills
    recalls = answered(missed.id, None, False, 0), answered(passed.id, None, True, 0)
    today, tomorrow = (planned(lexicon, slips(), recalls, now=now).drills for now in (60, DAY))
    assert (missed in today, missed in tomorrow, passed in today + tomorrow) == (False, True, False)
    assert len(today) == len(tomorrow) == 5


def test_the_goal_halves_the_first_habit_and_takes_up_the_better_opener(lexicon):
    opener = WeakOpener("adieu", 0.2, "slate", 0.01)
    goal = planned(lexicon, slips(), opener=opener).goal
    assert (goal["most"], goal["showed"], goal["last"], goal["word"]) == (3, 7, 7, "slate")
    only = [game(day, "adieu", weak_opener=0.2) for day in range(3)]
    assert planned(lexicon, only, opener=opener).goal.code == "goal_opener"


def test_progress_is_of_the_rated_games_in_the_order_played():
    games = [game(day, lost=1 - day // 20 / 2 + day % 2 / 10) for day in range(40)]
    progress = PlayerProgress.of([*games[::-1], replace(game(40), ratings=())], [])
    assert (progress.games, progress.earlier, progress.guesses_lost) == (40, 1.05, 0.55)
    assert progress.trend == "improving"
    assert progress.curve[0] > 1 > progress.curve[-1] == 0.55


def test_the_drill_rating_moves_with_first_tries_alone():
    missed = answered("a", None, False, 0)
    recalls = [missed], [answered("a", missed, True, DAY)], [missed, answered("b", None, True, 1)]
    assert [PlayerProgress.of([], each).drill_rating for each in ([], *recalls)] == [
        None,
        1480,
        1480,
        1501,
    ]


def test_no_two_drills_show_one_board(lexicon):
    games = [
        game(day, word, weak_opener=0.3) for day, word in enumerate(["fuzzy", "mamma", "vivid"])
    ]
    boards = [drill.rows for drill in planned(lexicon, games).drills]
    assert (len({*boards}), boards.count(())) == (5, 1)
