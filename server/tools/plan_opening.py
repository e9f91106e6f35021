"""plan_opening: a second word to play every day, and a cheat sheet of exceptions."""

from typing import Annotated

from ...engine.coaching import plans
from ...engine.errors import LimitError
from ...engine.facts import Fact
from ...engine.position import Position
from ...engine.reading.cleaning import read_word
from ...engine.rules import Mode
from ...engine.solving.filters import parse_filters
from ..model import Model
from .common.asking import Filters, unused_filters
from .common.base import EVIDENT, Coach, ModeChoice, PoolChoice, Result, Seconds, tool

FITTING = "a word that fits"
_MOST_RULES = 8


class PlanRule(Model):
    when: Fact
    word: str  # five letters, or FITTING
    fits: bool  # whether it is FITTING


class GoodOpener(Model):
    word: str
    expected: float  # guesses in all, with best play afterwards


class OpeningPlan(Result):
    """Losses are guesses a game, against best play after the opener."""

    opener: str
    expected: float
    second: str
    second_lost: float
    rules: list[PlanRule]  # the first that applies is followed, and `second` if none does
    rules_lost: float
    sheet: Fact  # the plan as text to keep
    openers: list[GoodOpener]  # when none was given, best first
    mode: Mode
    pool: str

    def lines(self) -> list[str]:
        openers = ", ".join(f"{each.word.upper()} {each.expected:.3f}" for each in self.openers)
        ruled = f", or {self.rules_lost:.3f} with the rules" if self.rules else ""
        return [
            *([f"Good everyday openers, by guesses a game: {openers}."] if openers else []),
            str(self.sheet),
            f"Best play after {self.opener.upper()} takes {self.expected:.3f} guesses a game "
            f"(pool: {self.pool}). Always playing {self.second.upper()} costs "
            f"{self.second_lost:.3f} more{ruled}.",
        ]


@tool("Plan an opening", "costly")
def plan_opening(
    coach: Coach,
    opener: Annotated[str, "Empty suggests some.", EVIDENT] = "",
    rules: Annotated[int, f"At most {_MOST_RULES}."] = 5,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    filters: Filters = "",
    seconds: Seconds = 10,
) -> OpeningPlan:
    """A second word to play every day, and a cheat sheet of exceptions, with their costs.
    `filters` limit the openers suggested or, given one, the second words.
    """
    budget, wanted = coach.budget(seconds), parse_filters(filters)
    if not 0 <= rules <= _MOST_RULES:
        raise LimitError("plan_rules_out_of_range", rules=rules, most=_MOST_RULES)
    start = Position.start(coach.lexicon.pool(pool), "normal" if mode == "auto" else mode)
    if opener.strip():
        opener, suggested = read_word(opener), []
        words, unused = plans.second_words(start, opener, wanted)
    else:
        suggested, unused = plans.good_openers(start, wanted, coach.advisor, budget)
        opener = suggested[0].word
        words, _ = plans.second_words(start, opener, ())
    plan = plans.make_plan(start, opener, words, rules, coach.advisor, budget)
    notes = start.pool.notes + _assumptions(plan, start.mode) + unused_filters(unused)
    if suggested and wanted:
        notes.append(Fact("plan_filters_chose_opener"))
    return OpeningPlan(
        opener=opener,
        expected=round(plan.opener.expected, 3),
        second=plan.second,
        second_lost=round(plan.second_cost.lost, 3),
        rules=[PlanRule(when=when, word=w or FITTING, fits=not w) for when, w in plan.rules],
        sheet=_sheet(plan, start.mode),
        rules_lost=round(plan.rules_cost.lost, 3),
        openers=[GoodOpener(word=v.word, expected=round(v.expected, 3)) for v in suggested],
        mode=start.mode,
        pool=start.pool.name,
        notes=notes,
    )


def _sheet(plan: plans.Plan, mode: Mode) -> Fact:
    rules = [
        Fact("plan_rule", number=number, when=when, word=word)
        for number, (when, word) in enumerate(plan.rules, 1)
    ]
    second = Fact("plan_second", word=plan.second, mode=mode, bound=mode != "normal")
    code = "plan_sheet" if rules else "plan_sheet_of_one_word"
    return Fact(code, opener=plan.opener.word, mode=mode, rules=rules, second=second)


def _assumptions(plan: plans.Plan, mode: Mode) -> list[Fact]:
    notes: list[Fact] = []
    fixed, ruled, any_rules = plan.second_cost, plan.rules_cost, bool(plan.rules)
    if mode != "normal":
        allowed = {"word": plan.second, "share": plan.allowed}
        notes.append(Fact("plan_allowed", **allowed, mode=mode, rules=any_rules))
    if any(round(cost.strictly, 3) != round(cost.lost, 3) for cost in (fixed, ruled)):
        costs = {"fixed": fixed.strictly, "ruled": ruled.strictly}
        notes.append(Fact("plan_obvious", **costs, share=plan.obvious, rules=any_rules))
    fitting = mode != "normal" or any(rule.word is None for rule in plan.rules)
    return [*notes, Fact("plan_assumes", fitting=fitting)]
