"""Play each strategy from an empty board, for the page's Strategies panel.

python -m scripts.make.strategies

Run it again when the default pool or its book changes. It takes about a minute.
"""

import json
from pathlib import Path

from wordle_coach.engine.lab.play import play
from wordle_coach.engine.lab.spec import Spec
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.position import Position
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.solving.strategies import MEASURES
from wordle_coach.engine.values import Budget
from wordle_coach.server.folders import cache_folder
from wordle_coach.server.view import first_row

SPECS = [Spec("optimal"), Spec("optimal", goal="safest"), *map(Spec, MEASURES)]


def main() -> None:
    pool, search = Lexicon(cache_folder()).pool(), Loader(cache_folder())
    if not search.wait():
        raise SystemExit(search.problem)
    tallies = {
        first_row.key(start, spec): [round(chance, 7) for chance in played.chances]
        for start in (Position.start(pool, "normal"), Position.start(pool, "hard"))
        for spec in SPECS
        if (played := play(start, spec, Budget.of(600), Advisor(search))).exact
    }
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(each)}" for key, each in tallies.items())
    Path(first_row.__file__).with_name(first_row.FILE).write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
