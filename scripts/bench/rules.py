"""What each rule is worth to a person, in the positions of real games.

    python -m scripts.bench.rules DATA [--games 300] [--long 80]

DATA is a folder with games.jsonl. Traps are rare, so some long games are added to the sample,
for the figures by row alone. A person who keeps a rule is one who draws words from the model
of people until one keeps it. Each word is valued by the search, with a charge for risking the game.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from wordle_coach.engine.arrays import Ints
from wordle_coach.engine.coaching.contrast import Move
from wordle_coach.engine.coaching.diagnoses import cost, diagnose, keeping
from wordle_coach.engine.coaching.lessons import lesson
from wordle_coach.engine.coaching.mistakes import RULES, Cause
from wordle_coach.engine.coaching.review import RatedRow, review
from wordle_coach.engine.game import Game
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.people.choices import play_chances
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server.folders import cache_folder

from scripts.samples.real_games import GAMES_A_PLAYER, games_by_player

DRAWS = 8  # words at each row


def estimating() -> Budget:
    """All the time that an estimate needs, and none for proofs."""
    return Budget.of(600).share(0)


def saved(rated: RatedRow, cause: Cause, advisor: Advisor, dice: np.random.Generator) -> float:
    """The word played, less the mean of the words that a person who keeps the rule would play."""
    position = rated.before
    keepers: Ints = keeping(Move(position, rated.row.word), cause)
    odds = play_chances(position)[keepers]
    words, counts = np.unique(dice.choice(keepers, DRAWS, p=odds / odds.sum()), return_counts=True)
    outlooks = (
        advisor.outlook(position, "fewest", estimating(), w) for w in position.pool.words(words)
    )
    return cost(rated.played) - float(np.average([*map(cost, outlooks)], weights=counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--long", type=int, default=80, help="more games, of five rows or six")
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
    long = [game for game in played if len(game.rows) >= 5 and game not in sample]
    for i, real in enumerate(sample + order.sample(long, options.long)):
        game = Game(real.rows, "hard" if real.hard else "normal", puzzle=real.puzzle)
        rated = review(game, lexicon, advisor, estimating())
        found = [diagnose(row, advisor, estimating()) for row in rated.rows]
        for each in filter(None, found):
            savings[each.cause].append(saved(each.rated, each.cause, advisor, dice))
            totals[each.cause] += savings[each.cause][-1] * (i < len(sample))
        if i < len(sample):
            lessons += bool(lesson(rated, found, real.answer, False, advisor, estimating()))
            totals[None] += sum(row.guesses_lost for row in rated.rows)
    print(f"{'cause':24} rows  saves a row  hurts  saves a game")
    for cause in RULES:
        rows = savings[cause]
        mean, hurts = fmean(rows or [0]), sum(each < 0 for each in rows)
        print(f"{cause:24}{len(rows):5}{mean:13.2f}{hurts:7}{totals[cause] / len(sample):14.3f}")
    print(f"A game loses {totals[None] / len(sample):.2f}, and {lessons} of them have a lesson.")


if __name__ == "__main__":
    main()
