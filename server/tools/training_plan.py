"""training_plan: what to work on, and whether it is working."""

import time
from dataclasses import replace

from ...engine.coaching.progress import WeakOpener, weak_opener
from ...engine.coaching.training import Advised, PlayerProgress, training
from ...engine.facts import Fact
from ...engine.puzzles import puzzle_on
from ..storage.journal import Contents, Journal
from ..view.training import training_page
from .common.base import Coach, Result, tool
from .common.pages import PagePath, write_page
from .common.records import told_unrated


class TrainingPlan(Result):
    basis: Fact  # whose habits these are
    habits: list[Advised]  # first things first
    opener: WeakOpener | None
    drills: list[str]  # today's, by id
    goal: Fact
    progress: PlayerProgress
    page: str | None

    def lines(self) -> list[str]:
        lines = [str(self.basis)]
        for number, habit in enumerate(self.habits, 1):
            lines.append(f"{number}. {habit.label} ({habit.cost})")
            lines += [f"   {habit.rule}", f"   {habit.example}"]
        for_habit = {habit.drill: f" (habit {n})" for n, habit in enumerate(self.habits, 1)}
        drills = [f"  {drill}{for_habit.get(drill, '')}" for drill in self.drills]
        told = self.opener and self.opener.fact, self.goal, self.progress.verdict
        lines += map(str, filter(None, [*told, self.progress.drill_verdict]))
        lines += ["Today's drills:", *drills] if drills else []
        return lines + ([f"Page: {self.page}"] if self.page else [])


@tool("Plan the player's training", "uses_files")
def training_plan(coach: Coach, page: PagePath = "") -> TrainingPlan:
    """For "how do I get better?" and "am I improving?": the habits to work on, today's drills, a
    goal and progress. It uses the journal if there is one.
    """
    saved = Journal(coach.data).read() if coach.data else Contents()
    opener = weak_opener(saved.games, coach.lexicon, coach.advisor, coach.watch)
    day = puzzle_on(coach.today())
    plan = training(saved.games, saved.drills, opener, coach.lexicon, time.time(), day)
    progress = PlayerProgress.of(saved.games, saved.drills)
    if not coach.data:
        progress = replace(progress, games_to_tell=None, verdict=Fact("progress_not_kept"))
    html = page.strip() and training_page(plan, progress, opener, saved.games, saved.drills)
    return TrainingPlan(
        basis=plan.basis,
        habits=plan.habits,
        opener=opener,
        drills=[drill.id for drill in plan.drills],
        goal=plan.goal,
        progress=progress,
        page=write_page(page, html) if html else None,
        notes=told_unrated(saved.games),
    )
