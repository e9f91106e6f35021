"""Draw the drills that stand in when one on a cause does not turn up at once.

python -m scripts.make.drills

Run it again when the causes or the word lists change. It takes a few minutes.
"""

import numpy as np
from wordle_coach.engine.coaching import drill_finder
from wordle_coach.engine.coaching.mistakes import RULES
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server.folders import cache_folder

EACH = 15


def main() -> None:
    pool, search = Lexicon(cache_folder()).pool(), Loader(cache_folder())
    if not search.wait():
        raise SystemExit(search.problem)
    advisor, random, lines = Advisor(search), np.random.default_rng(0), list[str]()
    for mode in "normal", "hard":
        for cause, rule in RULES.items():
            if mode not in rule.modes:
                continue
            drawn = (
                drill_finder.draw(pool, mode, cause, advisor, Budget.of(60), random)
                for _ in range(EACH)
            )
            ids = sorted({drill.id for drill in drawn if drill})
            lines.append(f"{mode} {cause}: {' '.join(ids)}\n")
            print(mode, cause, len(ids), flush=True)
    drill_finder.STOCK.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
