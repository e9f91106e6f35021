"""study: the big questions about Wordle, from stored results or worked out on the spot."""

from typing import Annotated, Literal, NamedTuple

from ...engine.errors import CoachError, LimitError, UnreadableError
from ...engine.facts import Fact
from ...engine.lab import fixed
from ...engine.lab.compare import with_best_opener
from ...engine.lab.play import check_opening, finished, play
from ...engine.lab.spec import Spec, parse_opening
from ...engine.people.hard_words import census
from ...engine.position import Position
from ...engine.rules import ROWS, Mode
from ...engine.solving.partition import split
from ...engine.values import Budget
from ..studies import stored
from ..studies.hard_words import difficulty_row
from ..studies.openers import opening_findings, opening_row
from ..studies.report import StudyRow, StudyTable, percentage, record
from ..studies.strategies import distribution, summary
from .common.base import Coach, ModeChoice, PoolChoice, Result, Seconds, tool

Topic = Literal[
    "openers",
    "proof",
    "strategies",
    "hindsight",
    "traps",
    "filters",
    "openings",
    "hard_words",
    "mixed",
    "published",
]

_SHOWN = 8  # rows of a stored table


class Study(Result):
    topic: Topic
    pool: str
    mode: Mode
    findings: list[str]
    table: list[StudyRow]
    stored: bool
    exact: bool

    def lines(self) -> list[str]:
        table = StudyTable.of("", "", self.table)
        rows = [" | ".join(cells) for cells in (table.headings, *table.cells)] if self.table else []
        return [*self.findings, *rows, f"Pool: {self.pool}, {self.mode} mode."]


class _Worked(NamedTuple):
    findings: list[str]
    table: list[StudyRow]
    exact: bool = True


@tool("Answer a big question")
def study(
    coach: Coach,
    topic: Annotated[
        Topic, "traps: also hard mode. openings: fixed sets. mixed: a hostile setter."
    ] = "openers",
    words: Annotated[str, "For openers, openings or hard_words."] = "",
    strategy: Annotated[
        str, "For strategies, as 'entropy opener=adieu+story fits'. Needs seconds=20."
    ] = "",
    mode: ModeChoice = "auto",
    pool: PoolChoice = "auto",
    seconds: Seconds = 1,
) -> Study:
    """Questions about Wordle as a whole: is ADIEU bad, does hard mode cost, why is a word hard."""
    budget, words, strategy = coach.budget(seconds), words.strip(), strategy.strip()
    if words and topic not in ("openers", "openings", "hard_words"):
        raise UnreadableError("study_words_misplaced")
    if strategy and topic != "strategies":
        raise UnreadableError("study_strategy_misplaced")
    if not words and not strategy:
        return _stored(coach, topic, mode, pool)
    chosen = coach.lexicon.pool(pool)
    start = Position.start(chosen, "normal" if mode == "auto" else mode)
    if strategy:
        worked = _strategy(coach, start, Spec.parse(strategy), budget)
    else:
        asked = parse_opening(words)
        if len(asked) > ROWS:
            raise LimitError("study_too_many_words", most=ROWS, count=len(asked))
        work = {"openers": _openers, "openings": _opening, "hard_words": _hard_words}[topic]
        worked = work(coach, start, asked, budget)
    return Study(
        topic=topic,
        pool=chosen.name,
        mode=start.mode,
        findings=list(filter(None, worked.findings)),
        table=list(map(record, worked.table)),
        stored=False,
        exact=worked.exact,
        notes=[Fact("study_unproven")]
        if not worked.exact and topic in ("openings", "strategies")
        else [],
    )


def _stored(coach: Coach, topic: Topic, mode: str, pool: str) -> Study:
    report = stored.reports()[topic]
    if coach.lexicon.own:
        raise CoachError("study_is_english", study=report.study)
    modes = ("auto", report.mode, "normal" if topic == "traps" else "auto")
    other = mode not in modes or pool not in ("auto", report.pool)
    return Study(
        topic=topic,
        pool=report.pool,
        mode=report.mode,
        findings=report.findings,
        table=report.tables[0].rows[: None if topic == "published" else _SHOWN],
        stored=True,
        exact=topic != "hard_words",  # a regression
        notes=[Fact("study_stored_only", study=report.study)] if other else [],
    )


def _strategy(coach: Coach, start: Position, spec: Spec, budget: Budget) -> _Worked:
    played = play(start, with_best_opener(start, spec), budget, coach.advisor)
    return _Worked([summary(spec, played)], [distribution(spec, played)], played.exact)


def _openers(coach: Coach, start: Position, words: tuple[str, ...], budget: Budget) -> _Worked:
    for word in words:
        check_opening(start, (word,))
    par = coach.advisor.best(start, "fewest", budget.share(1 / (len(words) + 1)))
    par = finished(par, budget)
    findings = [f"The best opener known, {par.word.upper()}, takes {par.expected:.3f} guesses."]
    rows: list[StudyRow] = []
    for word, share in budget.each(words):
        value = coach.advisor.value(start, word, "fewest", share)
        made, cost = split(start, word)[0], value.expected - par.expected
        bound = "" if value.exact else "at most "
        findings.append(
            f"{word.upper()} takes {bound}{value.expected:.3f} with best play afterwards "
            f"({bound}{cost:+.3f})."
        )
        rows.append(
            {
                "word": word,
                "mean": value.expected,
                "cost": cost,
                "win_percent": percentage(value.win_chance),
                "bits": round(float(made.bits[0]), 2),
                "expected_left": round(float(made.expected_left[0]), 1),
                "exact": value.exact,
            }
        )
    return _Worked(findings, rows, all(row["exact"] for row in rows))


def _opening(coach: Coach, start: Position, words: tuple[str, ...], budget: Budget) -> _Worked:
    opening = fixed.examine(start, words, coach.advisor, budget)
    return _Worked(opening_findings(start, opening), [opening_row(opening)], opening.exact)


def _hard_words(_coach: Coach, start: Position, words: tuple[str, ...], _: Budget) -> _Worked:
    for word in words:
        check_opening(start, (word,))
    found = [census(start.pool).difficulty(word) for word in words]
    return _Worked(
        [str(each.fact) for each in found], list(map(difficulty_row, found)), exact=False
    )
