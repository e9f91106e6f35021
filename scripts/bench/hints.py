"""How good the words of the last hint are, and how long they take to find, in real positions.

python -m scripts.bench.hints DATA_FOLDER
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
from wordle_coach.engine.coaching.good_words import good_words
from wordle_coach.engine.game import Game
from wordle_coach.engine.people.everyday import is_everyday
from wordle_coach.engine.values import Budget
from wordle_coach.server.home import open_coach

from scripts.samples.real_games import games_by_player


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=60)
    given, coach = parser.parse_args(), open_coach()
    advisor, lexicon = coach.advisor, coach.lexicon
    assert advisor.search and advisor.search.wait()
    games = [game for own in games_by_player(given.folder).values() for game in own]
    found: list[tuple[float, float, float, bool, bool]] = []
    for number, real in enumerate(random.Random(0).sample(games, given.games)):
        game = Game(real.rows[:-1], "hard" if real.hard and number % 2 else "normal")
        for counted in game.positions(lexicon)[1:]:
            position, start = game.for_advice(counted, lexicon), time.process_time()
            good = good_words(position, advisor, "fewest", Budget())
            took = time.process_time() - start
            if len(position.candidates) > 2 and position.rows_left > 1:
                best = advisor.best(position, "safest", Budget.of(2))
                own = advisor.value(position, good.words[0], "safest", Budget.of(2))
                lost, risk = own.expected - best.expected, best.win_chance - own.win_chance
                found.append((took, lost, risk, good.probes, is_everyday(position.pool, own.word)))
    took, lost, risk, probes, known = np.array(found).T
    print(f"{len(found)} positions; a probe in {probes.mean():.0%}, everyday in {known.mean():.0%}")
    for name, values in {"CPU seconds": took, "Guesses lost": lost, "Wins lost": risk}.items():
        most = np.percentile(values, [95, 100])
        print(
            f"{name}: {values.mean():.3f} on average, 95% under {most[0]:.3f}, most {most[1]:.3f}"
        )


if __name__ == "__main__":
    main()
