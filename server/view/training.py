"""A training plan, as one HTML file."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor

from ...engine.coaching.drills import Drill
from ...engine.coaching.progress import WeakOpener
from ...engine.coaching.recall import Recall, drill_ratings
from ...engine.coaching.records import SavedGame
from ...engine.coaching.training import Advised, PlayerProgress, Training, losses_of
from ...engine.coaching.trends import SMOOTHED, running_average
from ...engine.rules import COLOURS, Row
from .document import document

_STYLE = """
h3 { font-size: 1rem; margin: 1.2rem 0 0; }
p { margin: .5rem 0; }
.goal { padding: .7rem .9rem; border-left: 4px solid var(--accent); background: #8881; }
.figure { font-size: 2rem; font-weight: 700; }
figure { margin: .8rem 0; }
svg { font-size: 11px; }
svg line { stroke: var(--line); }
polyline { fill: none; stroke: var(--accent); stroke-width: 2.5; stroke-linejoin: round; }
ol { display: flex; flex-wrap: wrap; gap: 1rem; padding: 0; list-style: none; }
li { width: 9.5rem; }
.row { display: flex; gap: 2px; margin-top: 2px; }
.row b { width: 1.75rem; line-height: 1.75rem; text-align: center;
  background: #687078; color: #fff; }
.row .G { background: #2c7a4b; }
.row .Y { background: #e6bc3f; color: #1b1e21; }
"""
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 316, 8, 118  # of a chart's plot


def training_page(
    plan: Training,
    progress: PlayerProgress,
    opener: WeakOpener | None,
    games: Sequence[SavedGame],
    recalls: Sequence[Recall],
) -> str:
    parts = [_text(plan.goal, "goal"), "<h2>Habits</h2>", _text(plan.basis, "soft")]
    parts += [_habit(number, habit) for number, habit in enumerate(plan.habits, 1)]
    if opener:
        parts += ["<h3>Your opener</h3>", _text(opener.fact)]
    parts.append("<h2>Progress</h2>")
    if progress.guesses_lost is not None:
        parts.append(_figure(f"{progress.guesses_lost:.2f}", "guesses lost a game"))
    averages = running_average(losses_of(games))
    caption = f"Guesses lost a game, averaged over up to {SMOOTHED} games. Lower is better."
    parts += [_text(progress.verdict), _chart(averages, progress.games, "game", 0.25, caption)]
    if progress.drill_verdict:
        ratings = drill_ratings(recalls)
        parts += [_figure(progress.drill_rating, "drill rating"), _text(progress.drill_verdict)]
        parts.append(_chart(ratings, len(ratings), "drill", 50, "Drill rating. Higher is better."))
    if plan.drills:
        boards = "".join(_drill(number, drill) for number, drill in enumerate(plan.drills, 1))
        asking = _text("Ask your coach for today's drills, and say what you would play.", "soft")
        parts += ["<h2>Today's drills</h2>", asking, f"<ol>{boards}</ol>"]
    return document("Your Wordle training plan", "\n".join(parts), _STYLE)


def _text(told: object, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(str(told))}</p>'


def _figure(figure: object, unit: str) -> str:
    return f'<p><span class="figure">{figure}</span> {unit}</p>'


def _habit(number: int, habit: Advised) -> str:
    heading = (
        f"<h3>{number}. {escape(str(habit.label))}</h3><small>{escape(str(habit.cost))}</small>"
    )
    return heading + _text(habit.rule) + _text(habit.example, "soft")


def _drill(number: int, drill: Drill) -> str:
    rows = "".join(map(_row, drill.rows)) or _text("An empty board", "soft")
    return f"<li><small>Drill {number}, {drill.mode} mode</small>{rows}</li>"


def _row(row: Row) -> str:
    tiles = [*zip(escape(row.word).upper(), row.pattern, strict=False)]
    spoken = ", ".join(f"{letter} {COLOURS[colour]}" for letter, colour in tiles)
    drawn = "".join(f'<b class="{colour}">{letter}</b>' for letter, colour in tiles)
    return f'<div class="row" role="img" aria-label="{spoken}">{drawn}</div>'


def _chart(values: Sequence[float], last: int, unit: str, step: float, caption: str) -> str:
    """A line of `values`, one for each `unit` up to number `last`, on a scale in whole `step`s."""
    if len(values) < 2:
        return ""
    low, high = step * floor(min(values) / step), step * ceil(max(values) / step + 1e-9)

    def height(value: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low):.1f}"

    scale = "".join(
        f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{height(tick)}" y2="{height(tick)}"/>'
        f'<text x="{_LEFT - 5}" y="{height(tick)}" dy="4" text-anchor="end">{tick:g}</text>'
        for tick in (low, high)
    )
    gap = (_RIGHT - _LEFT) / (len(values) - 1)
    points = " ".join(f"{_LEFT + i * gap:.1f},{height(value)}" for i, value in enumerate(values))
    return (
        f'<figure><svg viewBox="0 0 320 138" role="img" aria-label="{caption}">{scale}'
        f'<polyline points="{points}"/>'
        f'<text x="{_LEFT}" y="134">{unit} {last - len(values) + 1}</text>'
        f'<text x="{_RIGHT}" y="134" text-anchor="end">{unit} {last}</text></svg>'
        f"<figcaption><small>{caption}</small></figcaption></figure>"
    )
