"""Fit the kinds of habit and the calibration in engine/people/, and measure them on unseen players.

python -m scripts.bench.openers DATA_FOLDER [accuracy] [doubts]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from wordle_coach.engine.history import History
from wordle_coach.engine.lexicon import Lexicon, Pool
from wordle_coach.engine.people import calibration
from wordle_coach.engine.people.choices import play_chances
from wordle_coach.engine.people.friends import HabitFinder
from wordle_coach.engine.people.habits import KINDS
from wordle_coach.engine.people.verdicts import Explanations, Habit
from wordle_coach.engine.position import Position
from wordle_coach.engine.reading.chat.reader import read_chat
from wordle_coach.engine.rules import Row, score

from scripts.fit.people import Choices, fit
from scripts.samples.real_games import FOLDS, GAMES_A_PLAYER, RealGame, games_by_player

UNNAMED = ("no_habit", "too_few_days")
GROUPS_A_LINE = 180
LOYAL = 0.9
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.001)
POOL = Lexicon().pool()

Group = Mapping[str, list[RealGame]]  # each player's games


@dataclass(frozen=True)
class Trial:
    """A run of days, what was inferred from their colours, and the player's whole record."""

    name: str
    shown: list[RealGame]
    record: list[RealGame]
    habit: Habit

    @cached_property
    def top(self) -> tuple[str, float]:
        """The first word that is named, and its probability."""
        return next(iter(calibration.named_openers(POOL, self.habit, 1).items()), ("", 0.0))

    @property
    def outcome(self) -> int:
        """As in `calibration.outcomes`."""
        right = share(self.shown, POOL.guesses[self.habit.chances.argmax()]) > 0.5
        return 0 if right else 1 if loyalty(self.shown) > 0.5 else 2

    @property
    def loyal(self) -> bool:
        return loyalty(self.record) >= LOYAL

    @property
    def varied(self) -> bool:
        """No majority opener, and another word than the commonest on over a fifth of these days."""
        return loyalty(self.record) <= 0.5 and loyalty(self.shown) < 0.8

    @property
    def story_holds(self) -> bool:
        """Whether the words of a switch or a rotation were played as it says."""
        if switch := self.habit.switch:
            before = [game for game in self.shown if game.puzzle < switch.puzzle]
            old = share(before[-3:], switch.old) if switch.old else 1 - share(before, switch.new)
            return min(old, share(self.shown[len(before) :], switch.new)) > 0.5
        shares = [share(self.shown, word) for word in self.habit.words]
        return min(shares) > 0.1 and sum(shares) > 0.7


def share(games: list[RealGame], word: str) -> float:
    return sum(game.rows[0].word == word for game in games) / len(games)


def loyalty(games: list[RealGame]) -> float:
    return max(Counter(game.rows[0].word for game in games).values()) / len(games)


def answers(group: Group) -> dict[int, str]:
    return {game.puzzle: game.answer for games in group.values() for game in games}


def finder(group: Group, given: History, pool: Pool = POOL) -> HabitFinder:
    """By way of chat text."""
    text = "".join(game.message(name) for name, games in group.items() for game in games)
    return HabitFinder(pool, read_chat(text).shares, given)


def runs(games: list[RealGame], days: int) -> list[list[RealGame]]:
    return [games[start : start + days] for start in range(0, len(games) - days + 1, days)]


def groups(players: Group, size: int, days: int) -> list[Group]:
    """Drawn at random from those who really played on the same run of days."""
    by_day = {name: {game.puzzle: game for game in games} for name, games in players.items()}
    draw, found = random.Random(0), list[Group]()
    for start in sorted(answers(players)):
        run = range(start, start + days)
        present = [name for name, games in by_day.items() if all(day in games for day in run)]
        draw.shuffle(present)
        for i in range(0, len(present) - size + 1, size):
            found.append({name: [by_day[name][d] for d in run] for name in present[i : i + size]})
    return draw.sample(found, min(len(found), GROUPS_A_LINE))


def made_up_groups(players: Group, size: int, days: int) -> Iterator[Group]:
    """Each loyal player with others at random, all moved to the same days.

    Openers are their real ones. Later rows are drawn from the model of what people play.
    """
    draw, real = random.Random(0), answers(players)
    enough = [name for name, games in players.items() if len(games) >= days]
    for name in (name for name in enough if loyalty(players[name]) >= LOYAL):
        others = draw.sample([other for other in enough if other != name], size - 1)
        run = sorted(draw.sample(sorted(real), days))
        yield {
            one: [
                replayed(g, day, real[day], draw) for g, day in zip(players[one], run, strict=False)
            ]
            for one in (name, *others)
        }


def replayed(game: RealGame, puzzle: int, answer: str, draw: random.Random) -> RealGame:
    position, word = Position.start(POOL, "hard" if game.hard else "normal"), game.rows[0].word
    while not (position := position.after(Row(word, score(word, answer)))).over:
        word = POOL.guesses[np.searchsorted(play_chances(position).cumsum(), draw.random())]
    return RealGame(puzzle, answer, position.rows, game.hard)


def log_odds(name: str, games: list[RealGame]) -> list[float]:
    fits = Explanations.of(finder({name: games}, answers({name: games})).evidence(name)[1]).fits
    return [fits[kind].log_odds for kind in KINDS]


def fit_kinds(samples: list[list[float]]) -> dict[str, float]:
    """The mixture's weights by expectation-maximisation, with one imagined sample of each kind."""
    scores = np.array(samples)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    shares = np.ones(len(KINDS))
    for _ in range(200):
        shares = (odds * shares / (odds @ shares)[:, None]).sum(0) + 1
        shares /= shares.sum()
    return dict(zip(KINDS, shares.round(3).tolist(), strict=True))


def fit_calibration(trials: list[Trial]) -> dict[str, float]:
    trials = [t for t in trials if t.habit.days >= 3 and t.habit.verdict != "rotates"]
    named = [calibration.outcome_features(trial.habit) for trial in trials]
    features = np.array([np.column_stack([*own.values()]) for own in named])
    picked = features[np.arange(len(trials)), [trial.outcome for trial in trials]]
    weights = fit(Choices(features, np.zeros(features.shape[:2]), picked))
    return dict(zip(named[0], weights.round(2).tolist(), strict=True))


def kinds_without(players: Group) -> dict[str, dict[str, float]]:
    """For each player, the shares of the kinds among the players of the other folds."""
    samples = [[log_odds(name, run) for run in runs(games, 10)] for name, games in players.items()]
    print("KINDS =", fit_kinds([sample for own in samples for sample in own]), flush=True)
    fitted = [
        fit_kinds([sample for i, own in enumerate(samples) if i % FOLDS != fold for sample in own])
        for fold in range(FOLDS)
    ]
    return {name: fitted[i % FOLDS] for i, name in enumerate(players)}


def percent(hits: list[bool]) -> str:
    return f"{np.mean(hits):.1%} of {len(hits)}" if hits else "none"


def report_accuracy(title: str, trials: list[Trial]) -> None:
    loyal = [trial for trial in trials if trial.loyal]
    varied = [trial.habit.verdict not in UNNAMED for trial in trials if trial.varied]
    print(f"{title}; {len({trial.name for trial in loyal})} loyal players")
    print("  loyal, top word right:", percent([share(t.record, t.top[0]) > 0.5 for t in loyal]))
    print("  loyal, given a habit:", percent([t.habit.verdict not in UNNAMED for t in loyal]))
    print("  varied, given a habit:", percent(varied))


def report_calibration(title: str, trials: list[Trial]) -> None:
    print(f"{title}. Top word: runs, mean, opens most days shown, opens most of the record")
    for low, high in pairwise(BANDS):
        band = [trial for trial in trials if low <= trial.top[1] < high]
        said = np.mean([trial.top[1] for trial in band])
        lately = np.mean([share(trial.shown, trial.top[0]) > 0.5 for trial in band])
        always = np.mean([share(trial.record, trial.top[0]) > 0.5 for trial in band])
        print(f"  {low:.0%}-{high:.0%}: {len(band)}, {said:.1%}, {lately:.1%}, {always:.0%}")
    for verdict in "switched", "rotates":
        told = [trial.story_holds for trial in trials if trial.habit.verdict == verdict]
        print(f"  told as {verdict}, and true:", percent(told))


def later_rows(trial: Trial) -> Iterator[tuple[bool, bool]]:
    """For the last day's middle rows: whether the word was first, and whether in the top three."""
    name, game = trial.name, trial.shown[-1]
    reader = finder({name: [game]}, {game.puzzle: game.answer})
    for posted in reader.shares[name] if game.puzzle in reader.answers else ():
        guessed = reader.likeliest_words(posted, trial.habit)
        for row, words in list(zip(game.rows, guessed, strict=True))[1:-1]:
            yield row.word in words[:1], row.word in words[:3]


def chats(players: Group) -> Iterator[tuple[str, str, int, list[Group]]]:
    """Each line of the report: which answers are known, its title, their number, its chats."""

    def alone(days: int) -> list[Group]:
        return [{name: run} for name, games in players.items() for run in runs(games, days)]

    for days in 3, 5, 7, 10, 14:
        yield "all", f"1 player, {days} days", days, alone(days)
    for days in 7, 13:
        yield "3", f"1 player, {days} days", 3, alone(days)
    for size, days in (6, 7), (3, 14), (1, 14):
        yield "no", f"{size} players, {days} days", 0, groups(players, size, days)
    for days in 7, 14:
        yield "no", f"each player alone, {days} days", 0, alone(days)
    yield "no", "3 players, 14 days, moved to common days", 0, [*made_up_groups(players, 3, 14)]


def collect(players: Group) -> dict[tuple[str, str], list[Trial]]:
    """The trials of each line, before calibration."""
    kinds, lines, sure = kinds_without(players), dict[tuple[str, str], list[Trial]](), list[bool]()
    for known, title, count, found in chats(players):
        trials = lines[known, title] = []
        for group in found:
            real = answers(group)
            reader = finder(group, dict(sorted(real.items())[:count]))
            sure += [word == real[day] for day, word in reader.answers.items() if not count]
            for name, games in group.items():
                trials.append(Trial(name, games, players[name], reader.modelled(name, kinds[name])))
    print("Answers worked out, and right:", percent(sure))
    return lines


def report(players: Group, lines: Mapping[tuple[str, str], list[Trial]]) -> list[Trial]:
    """Each trial is calibrated by a fit to the other folds' players."""
    everything = [trial for trials in lines.values() for trial in trials]
    print("COEFFICIENTS =", fit_calibration(everything))
    fold = {name: i % FOLDS for i, name in enumerate(players)}
    fits = [fit_calibration([t for t in everything if fold[t.name] != out]) for out in range(FOLDS)]
    by_answers: dict[str, list[Trial]] = {}
    for (known, title), trials in lines.items():
        held = [
            replace(t, habit=calibration.calibrated(t.habit, fits[fold[t.name]])) for t in trials
        ]
        report_accuracy(f"{title}, {known} answers", held)
        by_answers.setdefault("All answers" if known == "all" else "Few or none", []).extend(held)
    for title, trials in by_answers.items():
        report_calibration(title, trials)
    return by_answers["All answers"]


def measure_accuracy(players: Group) -> None:
    latest = {trial.name: trial for trial in report(players, collect(players))}
    guessed = [row for trial in latest.values() for row in later_rows(trial)]
    print("Middle rows, first word right:", percent([first for first, _ in guessed]))
    print("Middle rows, in the top three:", percent([three for _, three in guessed]))


def measure_doubts(players: Group) -> None:
    everything = answers(players)
    for size, days in (6, 7), (3, 7), (1, 7):
        right, swapped, others, shifted = (list[bool]() for _ in range(4))
        for group in groups(players, size, days)[: GROUPS_A_LINE // 4]:
            real = answers(group)
            first, last = min(real) + 1, max(real) - 1
            doubted = finder(group, real).doubted
            right += [day in doubted for day in real]
            doubted = finder(group, real | {first: real[last], last: real[first]}).doubted
            swapped += [first in doubted, last in doubted]
            others += [day in doubted for day in real.keys() - {first, last}]
            late = {day: everything[day - 1] for day in real if day - 1 in everything}
            doubted = finder(group, late).doubted
            shifted += [day in doubted for day in late]
        print(f"{size} people, {days} days. Doubted: right answers {percent(right)};")
        print(f"  two swapped {percent(swapped)}, and the rest then {percent(others)};")
        print(f"  all a day out {percent(shifted)}", flush=True)


def main() -> None:
    parts = {"accuracy": measure_accuracy, "doubts": measure_doubts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    arguments = parser.parse_args()
    everything = games_by_player(arguments.folder)
    players = {name: games[:GAMES_A_PLAYER] for name, games in everything.items()}
    for part in arguments.parts:
        parts[part](players)


if __name__ == "__main__":
    main()
