"""Follow the best move against the latest real answers, on the pools `today` and `fresh`.

python -m scripts.bench.past_answers ANSWERS_CSV
"""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import fmean, stdev

from wordle_coach.engine.game import Game
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.reading.answers import read_table
from wordle_coach.engine.rules import ROWS, Row, score
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget, Value
from wordle_coach.server.home import cache_folder

GAMES = 300
SECONDS = 0.65  # what `best_move` spends on the word itself, of its default second


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    answers = read_table(parser.parse_args().answers.read_text(encoding="utf-8")).answers
    lexicon, search = Lexicon(cache_folder(), lambda: answers), Loader(cache_folder())
    if not search.wait():
        raise SystemExit(search.problem)
    advisor, puzzles = Advisor(search), sorted(answers)[-GAMES:]

    @cache
    def best(game: Game) -> Value:
        return advisor.best(game.positions(lexicon)[-1], "fewest", Budget.of(SECONDS))

    def play(pool: str, puzzle: int) -> tuple[int, list[Value]]:
        game, moves = Game(pool=pool, puzzle=puzzle if pool == "fresh" else None), list[Value]()
        while not game.over:
            moves.append(best(game))
            row = Row(moves[-1].word, score(moves[-1].word, answers[puzzle]))
            game = Game((*game.rows, row), pool=pool, puzzle=game.puzzle)
        return len(moves) if game.won else ROWS + 1, moves

    print(f"Puzzles {puzzles[0]} to {puzzles[-1]}; a loss counts as {ROWS + 1}")
    for pool in "today", "fresh":
        games = [play(pool, puzzle) for puzzle in puzzles]
        scores = [result for result, _ in games]
        proven = fmean(move.exact for _, moves in games for move in moves[1:])
        print(
            f"{pool}: {fmean(scores):.3f} +- {stdev(scores) / len(scores) ** 0.5:.3f}, "
            f"scores {dict(sorted(Counter(scores).items()))}, "
            f"openers {dict(Counter(moves[0].word for _, moves in games))}, "
            f"later moves proven best {proven:.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
