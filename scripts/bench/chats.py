"""Time `infer_openers` on made-up chats, from a week of six people to three years of 200.

python -m scripts.bench.chats
"""

import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from wordle_coach import wordlists
from wordle_coach.engine.lexicon import Lexicon
from wordle_coach.engine.rules import Row, score
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.tools.infer_openers import infer_openers

from scripts.samples.real_games import RealGame

PEOPLE = 20
DAYS = 1096
WORDS = wordlists.load("answers-2309")
ANSWERS = dict(enumerate(random.Random(0).sample(WORDS, DAYS)))


def messages(person: int) -> list[str]:
    """In turn, people have a fixed opener, a favourite, a switch, a rotation and no habit."""
    draw = random.Random(person)
    own, sent = draw.sample(WORDS, 3), list[str]()
    for day, answer in ANSWERS.items():
        one_off = draw.choice(WORDS)
        habits = (
            own[0],
            draw.choice([own[0], own[0], one_off]),
            own[day > 500],
            own[day % 3],
            one_off,
        )
        words = [habits[person % len(habits)], *draw.sample(WORDS, 2), answer]
        rows = tuple(Row(word, score(word, answer)) for word in words[: words.index(answer) + 1])
        sent.append(RealGame(day, answer, rows, False).message(f"Player {person}"))
    return sent


def measure(people: int, days: int, known: bool) -> None:
    """One call, which reads everything and analyses up to 50 players. No table is built yet."""
    sent = list(zip(*map(messages, range(people)), strict=True))[:days]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "chat.txt")
        path.write_text("".join(message for day in sent for message in day), encoding="utf-8")
        coach = Coach(Lexicon(None, lambda: ANSWERS if known else {}), Advisor(), path.parent)
        start, cpu = time.perf_counter(), time.process_time()
        result = infer_openers(coach, path=str(path))
        took = f"{time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of CPU)"
        size, verdicts = path.stat().st_size / 1e6, Counter(p.verdict for p in result.players)
    print(f"{people} people, {days} days, {size:.1f} MB, {'with' if known else 'no'} answers:")
    print(f"  {took}; {dict(verdicts)}; {len(result.doubted_answers)} doubted", flush=True)


def main() -> None:
    os.environ["WORDLE_COACH_OFFLINE"] = "1"
    for people, days in (6, 7), (PEOPLE, DAYS // 3), (PEOPLE, DAYS):
        for known in True, False:
            measure(people, days, known)
    measure(10 * PEOPLE, DAYS, known=True)


if __name__ == "__main__":
    main()
