"""Play each strategy from an empty board, for the page's Strategies panel.

python -m scripts.make.strategies

Run it again when a pool or its book changes. It takes about three minutes.
"""

import json
from itertools import product
from typing import get_args

from wordle_coach.engine.lab.play import play
from wordle_coach.engine.lab.spec import Spec
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Mode
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.solving.strategies import MEASURES
from wordle_coach.engine.values import Budget
from wordle_coach.server.folders import cache_folder
from wordle_coach.server.view import first_row

SPECS = [Spec("optimal"), Spec("optimal", goal="safest"), *map(Spec, MEASURES)]
STARTS: list[tuple[str, Mode]] = [
    *product(["today"], get_args(Mode)),
    *product(["nyt2309", "nyt3158", "original"], ("normal", "hard")),
]


def main() -> None:
    lexicon, search = Lexicon(cache_folder()), Loader(cache_folder())
    if not search.wait():
        raise SystemExit(search.problem)
    lines: list[str] = []
    for (pool, mode), spec in product(STARTS, SPECS):
        start = Position.start(lexicon.pool(pool), mode)
        played = play(start, spec, Budget.of(600), Advisor(search))
        stored = first_row.StoredPlay([round(each, 7) for each in played.chances], played.exact)
        lines.append(f"{json.dumps(first_row.key(start, spec))}: {json.dumps(stored)}")
    text = ",\n".join(lines)
    first_row.FILE.write_text(f"{{\n{text}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
