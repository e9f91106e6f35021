"""Draw drills on every theme, time them, and check their choices in a second, fresh coach.

python -m scripts.bench.drills [--drills 200] [--show]
"""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median
from typing import cast

from wordle_coach.engine.coaching.drill_finder import stocked
from wordle_coach.engine.coaching.mistakes import NAMES, Cause
from wordle_coach.server.home import open_coach
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.drill import Card, Theme, drill

THEMES: list[Theme] = ["any" if cause == "other" else cause for cause in NAMES]


def fresh_coach() -> Coach:
    coach = replace(open_coach(), data=None)
    if coach.advisor.search and not coach.advisor.search.wait():
        raise SystemExit(coach.advisor.search.problem)
    return coach


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drills", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print each, with a wrong answer")
    options, coach = parser.parse_args(), fresh_coach()
    drill(coach)  # loads the lists and the search
    cards, times = list[Card](), defaultdict[str, list[float]](list)
    missed = Counter[str]()
    for i in range(options.drills):
        theme, begun = THEMES[i % len(THEMES)], time.process_time()
        hard = i % 3 == 2 and (theme == "any" or stocked(coach.lexicon, "hard", cast(Cause, theme)))
        cards.append(drill(coach, theme, mode="hard" if hard else "normal"))
        times[theme].append(time.process_time() - begun)
        missed[theme] += bool(cards[-1].notes)
    coach, both, same = fresh_coach(), 0, 0
    for card in reversed(cards):
        same += drill(coach, drill=card.drill) == replace(card, notes=[])
        answers = [drill(coach, drill=card.drill, guess=word, choices=0) for word in card.choices]
        both += {answer.passed for answer in answers} == {True, False}
        if options.show:
            print(card.text(), min(answers, key=lambda a: bool(a.passed)).lines()[0], "", sep="\n")
    times["all"] = [seconds for each in times.values() for seconds in each]
    print(f"{'theme':24}drills  median s  longest s  another theme given")
    for theme, each in times.items():
        other = missed.total() if theme == "all" else missed[theme]
        print(f"{theme:24}{len(each):6}{median(each):10.2f}{max(each):11.2f}{other:5}")
    print(f"Of {len(cards)}, {both} have a passing and a failing choice,")
    print(f"and {same} come out the same from their id alone.")


if __name__ == "__main__":
    main()
