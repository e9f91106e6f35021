"""plan_opening: a second word to play every day, and a cheat sheet of exceptions."""

from typing import Annotated

from ...engine.coaching import plans
from ...engine.errors import LimitError
from ...engine.position import Position
from ...engine.reading.cleaning import read_word
from ...engine.rules import Mode
from ...engine.solving.filters import parse_filters
from ...wording import counted, percent
from ..model import Model
from .common.asking import Filters, stood_down
from .common.base import Coach, ModeChoice, PoolChoice, Result, Seconds, tool

FITTING = "a word that fits"
_MOST_RULES = 8


class PlanRule(Model):
    when: str
    word: str  # five letters, or FITTING

    def move(self) -> str:
        return FITTING if self.word == FITTING else self.word.upper()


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
    openers: list[GoodOpener]  # when none was given, best first
    mode: Mode
    pool: str

    def lines(self) -> list[str]:
        opener, second = self.opener.upper(), self.second.upper()
        if self.mode != "normal":
            second += f" if {self.mode} mode allows it, and if not, {FITTING}"
        openers = ", ".join(f"{each.word.upper()} {each.expected:.3f}" for each in self.openers)
        sheet = [
            f"With {counted(len(self.rules), 'rule')} it costs {self.rules_lost:.3f}. "
            "Follow the first that applies (a letter lights up if it is green or yellow):",
            *(
                f"{number}. If {rule.when}: {rule.move()}"
                for number, rule in enumerate(self.rules, 1)
            ),
            f"Otherwise: {second}",
        ]
        return [
            *([f"Good everyday openers, by guesses a game: {openers}."] if openers else []),
            f"After {opener}, play {second}. That costs {self.second_lost:.3f} guesses a game "
            f"beside best play after {opener}, which takes {self.expected:.3f}.",
            *(sheet if self.rules else []),
            f"Pool: {self.pool}, {self.mode} mode.",
        ]


@tool("Plan an opening", "dear")
def plan_opening(
    coach: Coach,
    opener: Annotated[str, "The player's first word. Empty suggests some."] = "",
    rules: Annotated[int, f"The most rules to give, up to {_MOST_RULES}."] = 5,
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    filters: Filters = "",
    seconds: Seconds = 10,
) -> OpeningPlan:
    """Answers "what should I always play second?" and "make me a cheat sheet": one everyday
    second word, then a few rules on the first row's colours, each version with its cost in
    guesses a game. `filters` limit the openers suggested or, given an opener, the second words.
    """
    budget, wanted = coach.budget(seconds), parse_filters(filters)
    if not 0 <= rules <= _MOST_RULES:
        raise LimitError(f"A plan has from 0 to {_MOST_RULES} rules, not {rules}.")
    chosen = coach.lexicon.pool("today" if pool == "auto" else pool)
    start = Position.start(chosen, "normal" if mode == "auto" else mode)
    if opener.strip():
        opener, suggested = read_word(opener), []
        words, idle = plans.second_words(start, opener, wanted)
    else:
        suggested, idle = plans.good_openers(start, wanted, coach.advisor, budget)
        opener = suggested[0].word
        words, _ = plans.second_words(start, opener, ())
    plan = plans.make_plan(start, opener, words, rules, coach.advisor, budget)
    notes = _assumptions(plan, start.mode) + stood_down(idle)
    if suggested and wanted:
        notes.append("The filters chose only the opener. Give `opener` to filter the second words.")
    return OpeningPlan(
        opener=opener,
        expected=round(plan.opener.expected, 3),
        second=plan.second,
        second_lost=round(plan.second_cost.lost, 3),
        rules=[PlanRule(when=when, word=word or FITTING) for when, word in plan.rules],
        rules_lost=round(plan.rules_cost.lost, 3),
        openers=[GoodOpener(word=v.word, expected=round(v.expected, 3)) for v in suggested],
        mode=start.mode,
        pool=chosen.name,
        notes=notes,
    )


def _assumptions(plan: plans.Plan, mode: Mode) -> list[str]:
    notes: list[str] = []
    if mode != "normal":
        notes.append(
            f"{mode.title()} mode allows {plan.second.upper()} in {percent(plan.allowed)} of "
            "games" + (", and each rule's word whenever it is reached." if plan.rules else ".")
        )
    costs = plan.second_cost, plan.rules_cost
    if any(round(cost.strictly, 3) != round(cost.lost, 3) for cost in costs):
        notes.append(
            f"In {percent(plan.obvious)} of games only one or two likely words fit the first row: "
            f"play one of them. Never doing so makes the cost {plan.second_cost.strictly:.3f}"
            + (f", or {plan.rules_cost.strictly:.3f} with the rules." if plan.rules else ".")
        )
    fitting = mode != "normal" or any(rule.word is None for rule in plan.rules)
    return [
        *notes,
        "Costs assume best play from row 3"
        + (f", and that {FITTING} is the commonest likely one." if fitting else "."),
    ]
