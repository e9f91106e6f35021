"""What each rule is worth to a person, in the positions of real games.

    python -m scripts.bench.rules DATA [--games 300] [--simulated 200]

DATA is a folder with games.jsonl. Traps are rare in real games, so simulated games against words
of large families are added, for the figures by row alone. A person who keeps a rule is one who
draws words from the model of people until one keeps it. Each word is valued by the search, with a
charge for risking the game.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from math import inf
from pathlib import Path
from statistics import fmean

import numpy as np
from wordle_coach.engine.arrays import Ints
from wordle_coach.engine.coaching.contrast import Move
from wordle_coach.engine.coaching.diagnoses import cost, diagnose, keeping
from wordle_coach.engine.coaching.lessons import Estimating, lesson
from wordle_coach.engine.coaching.mistakes import RULES, Cause
from wordle_coach.engine.coaching.review import RatedRow, review
from wordle_coach.engine.families import families
from wordle_coach.engine.game import Game
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.people.choices import POPULAR_OPENERS, play_chances
from wordle_coach.engine.people.everyday import is_everyday
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import ROWS, Row, score
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.folders import cache_folder

from scripts.samples.real_games import GAMES_A_PLAYER, games_by_player

UNHURRIED = Estimating(-inf, limit=inf)
DRAWS = 8  # words at each row


def saved(rated: RatedRow, cause: Cause, advisor: Advisor, dice: np.random.Generator) -> float:
    """The word played, less the mean of the words that a person who keeps the rule would play."""
    position = rated.before
    keepers: Ints = keeping(Move(position, rated.row.word), cause)
    odds = play_chances(position)[keepers]
    words, counts = np.unique(dice.choice(keepers, DRAWS, p=odds / odds.sum()), return_counts=True)
    outlooks = (
        advisor.outlook(position, "fewest", UNHURRIED, w) for w in position.pool.words(words)
    )
    return cost(rated.played) - float(np.average([*map(cost, outlooks)], weights=counts))


def simulated(
    lexicon: Lexicon, count: int, dice: np.random.Generator
) -> Iterator[tuple[Game, str]]:
    """Games of the model's people, by turns in each mode, with a popular opener."""
    pool = lexicon.pool()
    large = [each for each in families(Position.start(pool), 1) if len(each.words) >= ROWS]
    answers = sorted({word for each in large for word in each.words if is_everyday(pool, word)})
    for i in range(count):
        answer, word = str(dice.choice(answers)), str(dice.choice([*POPULAR_OPENERS]))
        position = Position.start(pool, "hard" if i % 2 else "normal")
        while not (position := position.after(Row(word, score(word, answer)))).over:
            word = pool.guesses[dice.choice(len(pool.guesses), p=play_chances(position))]
        yield Game(position.rows, position.mode, "today"), answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--simulated", type=int, default=200)
    options, search, lexicon = parser.parse_args(), Loader(cache_folder()), Lexicon(cache_folder())
    if not search.wait():
        raise SystemExit(search.problem)
    advisor, dice, order = Advisor(search), np.random.default_rng(0), random.Random(2)
    played = [
        game for own in games_by_player(options.data).values() for game in own[:GAMES_A_PLAYER]
    ]
    savings: dict[Cause, list[float]] = defaultdict(list)
    totals: dict[Cause | None, float] = defaultdict(float)  # in the sample, and with None in all
    sample, lessons = order.sample(played, options.games), 0
    real = [
        (Game(g.rows, "hard" if g.hard else "normal", puzzle=g.puzzle), g.answer) for g in sample
    ]
    for i, (game, answer) in enumerate([*real, *simulated(lexicon, options.simulated, dice)]):
        rated = review(game, lexicon, advisor, UNHURRIED)
        found = [diagnose(row, advisor, UNHURRIED) for row in rated.rows]
        for each in filter(None, found):
            savings[each.cause].append(saved(each.rated, each.cause, advisor, dice))
            totals[each.cause] += savings[each.cause][-1] * (i < len(sample))
        if i < len(sample):
            lessons += bool(lesson(rated, found, answer, False, advisor, UNHURRIED))
            totals[None] += sum(row.guesses_lost for row in rated.rows)
    print(f"{'cause':24} rows  saves a row  hurts  saves a game")
    for cause in RULES:
        rows = savings[cause]
        mean, hurts = fmean(rows or [0]), sum(each < 0 for each in rows)
        print(f"{cause:24}{len(rows):5}{mean:13.2f}{hurts:7}{totals[cause] / len(sample):14.3f}")
    print(f"A game loses {totals[None] / len(sample):.2f}, and {lessons} of them have a lesson.")


if __name__ == "__main__":
    main()
