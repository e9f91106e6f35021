"""Build the opening book, or go on improving it. It can be stopped at any time and run again.

The most useful parts come first:

1. Par for every pool and mode, and replies to the best and the 100 most played openers.
2. A value for every accepted opener, from a narrow search.
3. The proof that no opener beats par.
4. Replies to the other popular openers, most played first.
5. Proofs of the entries that are left.

All but par is only for the pool `today`, in normal and hard mode.
"""

import argparse
import csv
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np
from wordle_coach import wordlists
from wordle_coach.engine.arrays import Ints
from wordle_coach.engine.files import write_atomically
from wordle_coach.engine.lexicon import POOLS, Lexicon, Pool
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Mode
from wordle_coach.engine.search import Loader
from wordle_coach.engine.search.encoding import Order
from wordle_coach.engine.search.runner import Memory
from wordle_coach.engine.search.solver import Search
from wordle_coach.engine.solving.advisor import NEARLY_SURE
from wordle_coach.engine.solving.book import (
    FILE,
    GOALS,
    NOT_VALUED,
    RANKED,
    Book,
    Replies,
    heading_of,
    stamp,
)
from wordle_coach.engine.solving.strategies import rank
from wordle_coach.engine.values import Budget, Goal, Totals
from wordle_coach.server.home import cache_folder

POPULAR = 1800  # openers listed for each mode, by how often they are played
LARGE = 30  # words, from which a group's reply is kept
BEST = 20  # openers that get replies for being good
SHORTLIST = 100  # openers by each of two rules of thumb, among which par is first looked for
WIDTH = 8  # moves tried in each position, for a value without replies
SECONDS = {"fewest": 5, "safest": 0.3}  # that the proof of one reply may take at first
CHUNK = 250  # openers valued or refuted between saves


def cpu_budget(seconds: float) -> Budget:
    end = time.process_time() + seconds
    return Budget(cancelled=lambda: time.process_time() > end)


def most_played(path: Path, mode: str, pool: Pool) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        shares = {row["word"]: float(row[mode] or 0) for row in csv.DictReader(file)}
    return sorted((word for word in shares if word in pool), key=lambda w: -shares[w])[:POPULAR]


def least(goal: Goal, entries: Iterable[Totals]) -> Totals:
    return min(entries, key=lambda entry: entry.rating(goal))


def merged(goal: Goal, own: list[Totals], other: list[Totals]) -> Totals:
    """The best of the entries found for this goal and for the other, with the highest bound."""
    if proven := [entry for entry in own if entry.exact]:
        return proven[0]
    bound = max(entry.lower_bound for entry in own)
    return least(goal, own + other)._replace(lower_bound=bound, exact=False)


def is_main(start: Position) -> bool:
    return start.pool.name == "today" and start.mode != "strict"


def written(entry: Totals) -> str:
    return ",".join(map(str, entry[: 3 if entry.exact else 4]))


class Draft(Book):
    """A book that can be written to."""

    def __str__(self) -> str:
        return "".join(f"{heading}: {fields}\n" for heading, fields in sorted(self.lines.items()))

    def set_par(self, start: Position, goal: Goal, entry: Totals) -> None:
        self.lines[heading_of(start, goal)] = written(entry)

    def set_values(self, start: Position, goal: Goal, entries: Iterable[Totals]) -> None:
        cells = [*self.cells(start, goal)] or [NOT_VALUED] * len(start.pool.guesses)
        for entry in entries:
            cells[start.pool.index[entry.word]] = f"{entry.guesses},{entry.losses}"
        self.lines[heading_of(start, "every", goal)] = " ".join(cells)

    def set_opener(self, start: Position, word: str, fewest: Replies, safest: Replies) -> None:
        """From the replies to all its colourings."""
        groups = start.groups(word)
        large = [key for key in sorted(fewest) if len(groups[key].candidates) >= LARGE]
        kept = large, [key for key in large if safest[key][1:5] != fewest[key][1:5]]
        for goal, replies, keys in zip(GOALS, (fewest, safest), kept, strict=True):
            total = Totals.after(word, start.weight, replies.values())
            fields = [written(total), *(f"{key}={written(replies[key])}" for key in keys)]
            self.lines[heading_of(start, goal, word)] = " ".join(fields)
            if self.cells(start, goal):
                self.set_values(start, goal, [total])
        if self.opener(start, "safest", word) == self.opener(start, "fewest", word):
            del self.lines[heading_of(start, "safest", word)]


@dataclass(frozen=True)
class Builder:
    book: Draft
    path: Path
    search: Search

    @property
    def narrow(self) -> Search:
        return replace(self.search, width=WIDTH)

    def save(self, start: Position, news: object) -> None:
        write_atomically(self.path, str(self.book).encode())
        print(f"{time.process_time():5.0f} s  {start.pool.name} {start.mode}  {news}", flush=True)

    def find_par(self, start: Position) -> None:
        """Give replies to the best openers on a shortlist."""
        length = SHORTLIST // 20 if start.pool.name == "all" else SHORTLIST  # `all` is slow
        among = np.union1d(rank(start, "groups")[:length], rank(start, "entropy")[:length])
        entries = self.narrow.survey(start, "fewest", Budget(), among)
        entries.sort(key=lambda entry: entry.rating("fewest"))
        safest = self.narrow.survey(
            start, "safest", Budget(), self.indices(start, entries[: 2 * BEST])
        )
        if is_main(start):
            self.book.set_values(start, "fewest", entries)
            self.book.set_values(start, "safest", safest)
        for entry in [*entries[: BEST if is_main(start) else 2], least("safest", safest)]:
            self.add_replies(start, entry.word)
        # Even the narrowest search works out a bound for every opener.
        bound = replace(self.search, width=1).best(start, "fewest", cpu_budget(2)).lower_bound
        self.set_par(start, round(bound * start.weight))

    def indices(self, start: Position, entries: list[Totals]) -> Ints:
        return np.array([start.pool.index[entry.word] for entry in entries])

    def set_par(self, start: Position, bound: int) -> None:
        for goal in GOALS:
            entries = [self.entry(start, goal, word) for word in self.book.openers(start)]
            best = least(goal, sorted(entries))
            proven = best.guesses == bound and (goal == "fewest" or not best.losses)
            self.book.set_par(start, goal, best._replace(lower_bound=bound, exact=proven))

    def value_all(self, start: Position, goal: Order) -> None:
        """Value the openers that lack it: for `safest`, those whose quickest strategy is risky."""
        words = start.pool.guesses
        lacking = self.book.every(start, goal)[0] == 0
        if goal == "safest":
            lacking &= self.book.every(start, "fewest")[1] > (1 - NEARLY_SURE) * start.weight
        # Words with the same letters leave many of the same groups.
        order = sorted(np.flatnonzero(lacking), key=lambda i: sorted(set(words[i])))
        for first in range(0, len(order), CHUNK):
            among = np.array(order[first : first + CHUNK])
            self.book.set_values(start, goal, self.narrow.survey(start, goal, Budget(), among))
            self.save(start, f"{goal}: {len(order) - first - len(among)} openers to go")

    def best_openers(self, start: Position) -> list[str]:
        guesses, _ = self.book.every(start, "fewest")
        order = np.argsort(guesses, kind="stable")
        return start.pool.words(order[guesses[order] > 0][:BEST])

    def prove_par(self, start: Position) -> None:
        """Show that no opener does as well as par, or add it to the book."""
        heading, guesses = f"{start.pool.name} {start.mode} refuted", start.pool.guesses
        while (par := self.book.par(start, "fewest")) and not par.exact:
            done = int(self.book.lines.get(heading, 0))
            chunk = guesses[done : done + CHUNK]
            known = [word for word in chunk if self.entry(start, "fewest", word).exact]
            among = np.array([start.pool.index[word] for word in chunk if word not in known])
            if not chunk:
                self.set_par(start, par.guesses)
            elif rival := self.search.below(start, "fewest", par.guesses + 1, Budget(), among):
                self.improve(start, rival.word, patience=1000)
            else:
                self.book.lines[heading] = str(done + len(chunk))
            self.save(start, f"{done} openers refuted")

    def entry(self, start: Position, goal: Goal, word: str) -> Totals:
        entry = self.book.opener(start, goal, word)
        assert entry, word
        return entry

    def add_replies(self, start: Position, word: str) -> None:
        if word not in self.book.openers(start):
            self.improve(start, word, patience=0 if start.pool.name == "all" else 1)

    def improve(self, start: Position, word: str, patience: float) -> None:
        """Search each unproven reply to `word`, for up to `patience` times SECONDS."""
        known = {goal: self.book.replies(start, goal, word) for goal in GOALS}
        found: dict[Goal, dict[str, Totals]] = {goal: {} for goal in GOALS}
        for pattern, group in start.groups(word).items():
            if group.won:
                continue
            fewest = safest = self.searched(group, "fewest", known["fewest"].get(pattern), patience)
            if least("fewest", fewest).losses:
                safest = self.searched(group, "safest", known["safest"].get(pattern), patience)
            found["fewest"][pattern] = merged("fewest", fewest, safest)
            found["safest"][pattern] = merged("safest", safest, fewest)
        self.book.set_opener(start, word, found["fewest"], found["safest"])
        if par := self.book.par(start, "fewest"):
            self.set_par(start, par.lower_bound)
        self.save(start, [self.entry(start, goal, word)[:5] for goal in GOALS])

    def searched(
        self, position: Position, goal: Goal, known: Totals | None, patience: float
    ) -> list[Totals]:
        """What was known, and a proof if one comes in time, or else a narrow search's value."""
        if known and known.exact:
            return [known]
        budget = cpu_budget(patience * SECONDS[goal])
        entry = self.search.best(position, goal, budget).totals(position.weight)
        if entry.exact:
            return [entry]
        return [known or self.narrow.best(position, goal, Budget()).totals(position.weight), entry]


def opened(path: Path, pools: list[Pool]) -> Draft:
    """The book so far, less all that it says of lists that have changed."""
    book = Book.parse(path.read_text(encoding="utf-8") if path.exists() else "")
    stale = {pool.name for pool in pools if not book.covers(pool)}
    kept = {key: text for key, text in book.lines.items() if key.split()[0] not in stale}
    return Draft(kept | {f"{pool.name} lists": stamp(pool) for pool in pools})


def build(builder: Builder, starts: list[Position], played: int, minutes: float) -> None:
    book, mains = builder.book, list(filter(is_main, starts))

    def reply_to_popular(count: int) -> None:
        for place in range(count):
            for start in mains:
                builder.add_replies(start, book.popular(start.mode)[place])

    for start in starts:
        if not book.par(start, "fewest"):
            builder.find_par(start)
    reply_to_popular(RANKED)
    for start in mains:
        builder.value_all(start, "fewest")
        builder.value_all(start, "safest")
        for word in builder.best_openers(start):
            builder.add_replies(start, word)
        builder.prove_par(start)
    reply_to_popular(played)
    time_left = cpu_budget(60 * minutes)
    jobs = [(start, word) for start in mains for word in book.openers(start)]
    for patience, (start, word) in product((10, 100), jobs):
        if not (time_left.spent or all(builder.entry(start, goal, word).exact for goal in GOALS)):
            builder.improve(start, word, patience)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openers", type=Path, help="a CSV of word,normal,hard: shares of games")
    parser.add_argument("--played", type=int, default=POPULAR, help="openers to give replies")
    parser.add_argument("--minutes", type=float, default=45, help="CPU time for the last step")
    parser.add_argument("--book", type=Path, default=Path(str(wordlists.__file__)).with_name(FILE))
    args = parser.parse_args()

    search, lexicon = Loader(cache_folder()).required(), Lexicon(cache_folder())
    pools = [lexicon.pool(name) for name in POOLS if name != "fresh"]
    book = opened(args.book, pools)
    for mode in ("normal", "hard") if args.openers else ():
        book.lines[f"popular {mode}"] = " ".join(most_played(args.openers, mode, pools[0]))
    builder = Builder(book, args.book, replace(search, cores=1, memory=Memory(megabytes=1024)))
    starts = [Position.start(pool, mode) for pool in pools for mode in get_args(Mode)]
    build(builder, starts, args.played, args.minutes)


if __name__ == "__main__":
    main()
