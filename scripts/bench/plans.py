"""Time opening plans, and check their costs by playing them against every answer.

python -m scripts.bench.plans [crane adieu] [--mode hard]
"""

import argparse
import time
from collections.abc import Sequence

from wordle_coach.engine.coaching import plans
from wordle_coach.engine.coaching.opening_rules import signs
from wordle_coach.engine.lab.guarantees import checked
from wordle_coach.engine.position import Position
from wordle_coach.engine.solving.trees import grow
from wordle_coach.engine.values import Budget, Solver
from wordle_coach.server.home import open_coach
from wordle_coach.server.tools.plan_opening import FITTING, OpeningPlan, PlanRule, plan_opening


def played(start: Position, plan: OpeningPlan, rules: Sequence[PlanRule], search: Solver) -> float:
    """The mean of following the plan and then exact play, by the checker behind `tree check`."""

    def move(here: Position) -> str:
        if len(here.candidates) <= plans.OBVIOUS:
            return plans.commonest(here)
        if len(here.rows) != 1:
            return search.best(here, "fewest", Budget()).word if here.rows else plan.opener
        seen = [sign.fact for sign in signs(plan.opener, [here.rows[0].pattern]) if sign.shown[0]]
        otherwise = plan.second if here.allows(plan.second) else FITTING
        word = next((rule.word for rule in rules if rule.when in seen), otherwise)
        return plans.commonest(here) if word == FITTING else word

    replay = checked(start, grow(start, move))
    assert not replay.problems, replay.problems
    return replay.total / replay.weight


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openers", nargs="*", default=["crane", "adieu"], help="'' suggests one")
    parser.add_argument("--mode", choices=["normal", "hard", "strict"], default="normal")
    options, coach = parser.parse_args(), open_coach()
    if not (search := coach.advisor.search and coach.advisor.search.wait()):
        raise SystemExit("The exact search is not available.")
    start = Position.start(coach.lexicon.pool(), options.mode)
    for opener in options.openers:
        search.forget()
        began = time.process_time()
        plan = plan_opening(coach, opener, mode=options.mode, seconds=coach.max_seconds)
        seconds = time.process_time() - began
        best = coach.advisor.value(start, plan.opener, "fewest", Budget()).expected
        fixed, ruled = (played(start, plan, rules, search) - best for rules in ([], plan.rules))
        print(plan.text(), f"Played: {fixed:.4f}, and {ruled:.4f} with the rules.", sep="\n")
        print(f"The plan took {seconds:.1f} s of CPU.\n")


if __name__ == "__main__":
    main()
