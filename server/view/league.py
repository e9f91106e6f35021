"""A league and its weeks, as one HTML file."""

from collections.abc import Iterable
from html import escape

from ...engine.people.recap import Recap
from ...engine.people.season import Tally, weeks
from ...engine.puzzles import date_of
from ...engine.rules import ROWS
from ...wording import counted
from .document import document

_STYLE = """
table { table-layout: fixed; font-size: .9rem; }
tr > :not(:first-child) { width: 2.9rem; padding-inline: 0 .15rem; }
thead th { color: var(--soft); font-size: .75rem; font-weight: 400; vertical-align: bottom; }
tbody th { font-weight: 400; }
ul { padding: 0; list-style: none; }
li { margin: .4rem 0; }
summary { padding: .7rem 0; cursor: pointer; }
.bar { height: 4px; margin-top: 2px; border-radius: 2px; background: var(--accent); }
.week { margin-bottom: 1rem; }
.week tr > :not(:first-child) { width: 1.4rem; padding-inline: 0; text-align: center; }
.week tr > :last-child { width: 2.7rem; }
.week td:last-child { font-weight: 700; }
.won { background: var(--accent); color: var(--page); font-weight: 700; border-radius: 6px; }
"""


def league_page(recap: Recap, days: range) -> str:
    """The table over `days`, the news in `recap`, and then each week up to the recap's end."""
    told, table = recap.fact(), recap.season.tallies(days)
    rows = (_standing(one, table[0], recap.season.streak(one.name, days[-1])) for one in table)
    news = [told["heading"][-1], *told["news"]]
    periods = weeks(range(days.start, recap.days.stop))
    body = f"""<h2>{escape(str(recap.span(recap.days)))}</h2>
<ul>{"".join(f"<li>{escape(str(line))}</li>" for line in news)}</ul>
<h2>The table, {escape(str(recap.span(days)))}</h2>
{_table(["Player", "Days won", "Streak", "Points"], rows)}
<p class="soft">A win in one scores 6 points, and a win in six scores 1. In an average, a lost game
counts as 7 guesses.</p>
<h2>Week by week</h2>
<p class="soft">Each day's guesses, with the winners in green. X is a lost game.</p>
{"".join(_week(recap, week, week == periods[0]) for week in periods)}"""
    return document("Wordle league", body, _STYLE)


def _standing(one: Tally, best: Tally, streak: int) -> str:
    bar = f'<div class="bar" style="width: {one.points / (best.points or 1):.0%}"></div>'
    games = f"<small>{counted(one.games, 'game')}, average {one.average:.2f}</small>"
    cells = f"<td>{one.wins}</td><td>{streak}</td><td><b>{one.points:,}</b></td>"
    return f'<th scope="row">{one.place}. {_name(one.name)}{bar}{games}</th>{cells}'


def _week(recap: Recap, days: range, shown: bool) -> str:
    season = recap.season
    if not (table := season.tallies(days)):
        return ""
    winners = {day: season.winners(day) for day in days}

    def cell(name: str, day: int) -> str:
        score = season.on(day).get(name, 0)
        text = "X" if score > ROWS else score or "·"
        return f'<td class="won">{text}</td>' if name in winners[day] else f"<td>{text}</td>"

    rows = (
        f'<th scope="row">{_name(one.name)}</th>{"".join(cell(one.name, day) for day in days)}'
        f"<td>{one.points}</td>"
        for one in table
    )
    titles = [f"{date_of(day):%a}"[:2] if recap.dated else f"{day % 100:02}" for day in days]
    top = ", ".join(_name(one.name) for one in table if one.place == 1)
    return (
        f"<details{' open' * shown}><summary>{escape(str(recap.span(days)))}: 🥇 {top}</summary>\n"
        f"{_table(['Player', *titles, 'Points'], rows, 'week')}</details>\n"
    )


def _table(titles: Iterable[str], rows: Iterable[str], kind: str = "") -> str:
    head = "".join(f'<th scope="col">{title}</th>' for title in titles)
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>'


def _name(name: str) -> str:
    return f"<bdi>{escape(name or 'Me')}</bdi>"
