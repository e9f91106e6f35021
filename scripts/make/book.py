"""Build the opening book, or go on improving it. It can be stopped at any time and run again.

First every opener gets a value from a narrow search. Then entries are proven, the best openers
and the most played first, with more time for each in every round. After the first round, the best
opener for `today` is proven best, by refuting every other.
"""

import argparse
import csv
import time
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import numpy as np
from wordle_coach import wordlists
from wordle_coach.engine.arrays import Ints
from wordle_coach.engine.files import write_atomically
from wordle_coach.engine.lexicon import POOLS, Lexicon, Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Mode
from wordle_coach.engine.search import Loader
from wordle_coach.engine.solving.book import FILE, GOALS, Book, stamp
from wordle_coach.engine.values import Budget, Goal, Solver, Totals
from wordle_coach.server.home import cache_folder

if TYPE_CHECKING:  # importing it loads numba, which must wait for the Loader to choose its cache
    from wordle_coach.engine.search.solver import Search

POPULAR = 1800  # openers kept for each mode of `today`, by how often they are played
BEST = 20  # and by how good they are
SHORTLIST = 150  # openers that get a rough value, in the search for the best
SHORTLIST_OF_ALL = 8  # the same for the pool `all`, where each takes twenty times as long
ROUNDS = (2, 15, 100, 1000)  # the seconds that one reply may take
CHUNK = 250  # openers refuted between saves


def cpu_budget(seconds: float) -> Budget:
    end = time.process_time() + seconds
    return Budget(cancelled=lambda: time.process_time() > end)


def most_played(path: Path, mode: str, pool: Pool) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        shares = {row["word"]: float(row[mode] or 0) for row in csv.DictReader(file)}
    return sorted((word for word in shares if word in pool), key=lambda w: -shares[w])[:POPULAR]


def shortlist(start: Position) -> Ints:
    """Openers that leave the most groups, by turns with those that give the most information."""
    weights = start.weights.astype(float)
    sizes = np.array([np.bincount(codes, weights, 243) for codes in start.patterns.T])
    by_groups = np.argsort(-(sizes > 0).sum(1), kind="stable")
    by_bits = np.argsort((sizes * np.log(np.maximum(sizes, 1))).sum(1), kind="stable")
    order = dict.fromkeys(np.column_stack([by_groups, by_bits]).ravel().tolist())
    return np.array(list(order)[: SHORTLIST_OF_ALL if start.pool.name == "all" else SHORTLIST])


def least(goal: Goal, entries: list[Totals]) -> Totals:
    return min(entries, key=lambda entry: entry.rating(goal))


def merged(goal: Goal, own: list[Totals], other: list[Totals]) -> Totals:
    """The best of the entries found for this goal and for the other, with the highest floor."""
    if proven := [entry for entry in own if entry.exact]:
        return proven[0]
    return least(goal, own + other)._replace(floor=max(entry.floor for entry in own), exact=False)


@dataclass(frozen=True)
class Builder:
    book: Book
    path: Path
    rough: Solver
    narrow: Solver
    exact: "Search"

    def save(self) -> None:
        write_atomically(self.path, str(self.book).encode())

    def add_best(self, start: Position) -> None:
        """Add the best openers that a narrow search can find, and set par."""
        among = shortlist(start)
        values = [self.rough.value(start, w, "fewest", Budget()) for w in start.pool.words(among)]
        values.sort(key=lambda value: value.expected)
        words = [value.word for value in values[: BEST if has_popular(start) else 1]]
        if start.pool.name != "all":
            # With the best of the others as its cut-off, a full search is affordable.
            words += [self.exact.best(start, goal, cpu_budget(20), among).word for goal in GOALS]
        for word in dict.fromkeys(words):
            self.improve(start, word, self.narrow, 60)
        # Even the narrowest search works out a floor for every opener.
        floor = self.rough.best(start, "fewest", cpu_budget(3)).lower_bound
        self.set_par(start, round(floor * start.weight))

    def set_par(self, start: Position, floor: int) -> None:
        for goal in GOALS:
            entries = [self.entry(start, goal, word) for word in self.book.openers(start)]
            best = least(goal, sorted(entries))
            proven = best.guesses == floor and (goal == "fewest" or not best.losses)
            self.book.set_par(start, goal, best._replace(floor=floor, exact=proven))
        self.save()

    def prove_par(self, start: Position, time_left: Budget) -> None:
        """Show that no opener does as well as par, or add it to the book."""
        heading, guesses = f"{start.pool.name} {start.mode} refuted", start.pool.guesses
        while (par := self.book.par(start, "fewest")) and not (par.exact or time_left.spent):
            done = int(self.book.lines.get(heading, 0))
            if done == len(guesses):
                return self.set_par(start, par.guesses)
            chunk = guesses[done : done + CHUNK]
            known = [word for word in chunk if self.book.opener(start, "fewest", word)]
            known = [word for word in known if self.entry(start, "fewest", word).exact]
            among = np.array([start.pool.index[word] for word in chunk if word not in known])
            if rival := self.exact.below(start, "fewest", par.guesses + 1, Budget(), among):
                self.improve(start, rival.word, self.exact, ROUNDS[-1])
            else:
                self.book.lines[heading] = str(done + len(chunk))
                self.save()
                print(f"{time.process_time():5.0f} s  {heading} to {chunk[-1]}", flush=True)

    def entry(self, start: Position, goal: Goal, word: str) -> Totals:
        entry = self.book.opener(start, goal, word)
        assert entry, word
        return entry

    def proven(self, start: Position, word: str) -> bool:
        return all(self.entry(start, goal, word).exact for goal in GOALS)

    def improve(self, start: Position, word: str, solver: Solver, seconds: float) -> None:
        """Search each unproven reply to `word` for up to `seconds`."""
        known = {goal: self.book.replies(start, goal, word) for goal in GOALS}
        found: dict[Goal, dict[str, Totals]] = {goal: {} for goal in GOALS}
        for pattern, group in start.groups(word).items():
            if group.won:
                continue
            fewest, safest = (
                searched(group, goal, known[goal].get(pattern), solver, seconds) for goal in GOALS
            )
            found["fewest"][pattern] = merged("fewest", fewest, safest)
            found["safest"][pattern] = merged("safest", safest, fewest)
        self.book.set_opener(start, word, found["fewest"], found["safest"])
        if par := self.book.par(start, "fewest"):
            self.set_par(start, par.floor)
        entries = "  ".join(f"{goal} {self.entry(start, goal, word)}" for goal in GOALS)
        print(
            f"{time.process_time():5.0f} s  {start.pool.name} {start.mode}  {entries}", flush=True
        )

    def in_order(self, starts: list[Position]) -> list[tuple[Position, str]]:
        """Every opener in the book: the best known, then the most played, then the rest."""
        queues: list[list[tuple[Position, str]]] = []
        for start in starts:
            pars = [par.word for goal in GOALS if (par := self.book.par(start, goal))]
            played = self.book.popular(start.mode) if has_popular(start) else []
            words = dict.fromkeys([*pars, *played, *self.book.openers(start)])
            queues.append([(start, word) for word in words])
        return [job for jobs in zip_longest(*queues) for job in jobs if job]


def searched(
    position: Position, goal: Goal, known: Totals | None, solver: Solver, seconds: float
) -> list[Totals]:
    """What was known and, unless that is proven, what a search finds."""
    if known and known.exact:
        return [known]
    entry = solver.best(position, goal, cpu_budget(seconds)).totals(position.weight)
    return [known, entry] if known else [entry]


def has_popular(start: Position) -> bool:
    return start.pool.name == "today" and start.mode != "strict"


def opened(path: Path, pools: list[Pool]) -> Book:
    """The book so far, less all that it says of lists that have changed."""
    book = Book.parse(path.read_text(encoding="utf-8") if path.exists() else "")
    stale = {pool.name for pool in pools if not book.covers(pool)}
    kept = {key: text for key, text in book.lines.items() if key.split()[0] not in stale}
    return Book(kept | {f"{pool.name} lists": stamp(pool) for pool in pools})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openers", type=Path, help="a CSV of word,normal,hard: shares of games")
    parser.add_argument("--minutes", type=float, default=45, help="CPU time for proofs")
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--book", type=Path, default=Path(str(wordlists.__file__)).with_name(FILE))
    args = parser.parse_args()

    loader, lexicon = Loader(cache_folder()), Lexicon(cache_folder())
    search = loader.wait() or parser.exit(1, loader.problem)
    search = replace(search, cores=args.cores)
    pools = [lexicon.pool(name) for name in POOLS if name != "fresh"]
    book = opened(args.book, pools)
    for mode in ("normal", "hard") if args.openers else ():
        book.lines[f"popular {mode}"] = " ".join(most_played(args.openers, mode, pools[0]))
    builder = Builder(book, args.book, replace(search, width=2), replace(search, width=8), search)

    starts = [Position.start(pool, mode) for pool in pools for mode in get_args(Mode)]
    for start in starts:
        if not book.par(start, "fewest"):
            builder.add_best(start)
        for _, word in builder.in_order([start]):
            if not book.opener(start, "fewest", word):
                builder.improve(start, word, builder.narrow, 60)

    # No reply of the pool `all` that a narrow search leaves open is within reach of a proof.
    jobs = builder.in_order([start for start in starts if start.pool.name != "all"])
    time_left = cpu_budget(60 * args.minutes)
    for seconds in ROUNDS:
        for start, word in jobs:
            if not (time_left.spent or builder.proven(start, word)):
                builder.improve(start, word, search, seconds)
        for start in filter(has_popular, starts):
            builder.prove_par(start, time_left)
    print(f"{sum(not builder.proven(*job) for job in jobs)} openers have an unproven entry.")


if __name__ == "__main__":
    main()
