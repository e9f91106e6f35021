"""Measure the picture reader on labelled real pictures, worn copies of them, and drawn clones.

    python -m scripts.bench.pictures DATA_FOLDER [--only screenshot photo] [--fonts FONT_FOLDER]

DATA_FOLDER/pictures holds the pictures and labels.jsonl. Each miss is listed under its set.
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.lexicon import Lexicon, Pool
from wordle_coach.engine.reading.picture.load import load
from wordle_coach.engine.reading.picture.reader import read
from wordle_coach.engine.rules import ROWS, Row, score

from scripts.fit.letters import HELD_OUT, find_fonts
from scripts.samples.boards import LOOKS, draw_board, encoded, photograph


class Case(NamedTuple):
    name: str
    data: bytes
    truth: tuple[tuple[Row, ...], str] | None  # the rows and the typed word; None: no board


def labelled(folder: Path, kind: str) -> Iterator[Case]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        if label["kind"] == kind:
            rows = tuple(Row(row["word"] or "", row["pattern"]) for row in label["rows"])
            truth = None if kind == "negative" else (rows, label["pending"] or "")
            yield Case(label["file"], (folder / label["file"]).read_bytes(), truth)


def worn(cases: Iterable[Case], wear: Callable[[Image.Image], bytes]) -> Iterator[Case]:
    return (case._replace(data=wear(load(case.data))) for case in cases)


def clones(pool: Pool, fonts: Sequence[Path | None], rng: random.Random) -> Iterator[Case]:
    """Random games in random looks."""
    for i in range(90):
        name, look = rng.choice(list(LOOKS.items()))
        answer, *guesses = rng.sample(pool.words(pool.answers), rng.randint(2, ROWS))
        won = rng.random() < 0.4
        rows = tuple(Row(word, score(word, answer)) for word in guesses + [answer] * won)
        pending = "" if won or rng.random() < 0.6 else rng.choice(pool.guesses)[: rng.randint(1, 9)]
        look = replace(
            look,
            tile=rng.randint(22, 90),
            aspect=rng.choice([1, 1, 1, 0.85, 1.25]),
            gap=rng.uniform(0.05, 0.25),
            corner=rng.choice([0, 0.08, 0.15, 0.25]),
            letter=rng.uniform(0.45, 0.8),
            font=rng.choice(fonts),
            lower_case=rng.random() < 0.1,
        )
        picture = draw_board(rows, look, pending, keyboard=rng.random() < 0.7)
        yield Case(f"{i} ({name}, {look.tile} px)", encoded(picture), (rows, pending))


def measure(title: str, cases: Iterable[Case], pool: Pool) -> None:
    exact = sure = wrong_and_sure = 0
    seconds: list[float] = []
    notes: list[str] = []
    for case in cases:
        start = time.process_time()
        try:
            reading = read(case.data, pool)
            found, certain = (reading.rows, reading.pending), reading.sure
            said = " ".join([*map(str, reading.rows), reading.pending])
            said += "".join(f" | {doubt.message}" for doubt in reading.doubts[:2])
        except CoachError as error:
            found, certain, said = None, False, error.fact.code
        seconds.append(time.process_time() - start)
        right = found == case.truth
        exact, sure = exact + right, sure + certain
        wrong_and_sure += certain and not right
        if not right or (case.truth and not certain):
            verdict = "unsure" if right else "WRONG AND SURE" if certain else "wrong"
            notes.append(f"    {case.name} {verdict}: {said}")
    print(
        f"{title}: {exact} of {len(seconds)} exact, {sure} sure, {wrong_and_sure} wrong and sure; "
        f"CPU median {statistics.median(seconds) * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms",
        *notes,
        sep="\n",
    )


def sets(
    folder: Path, pool: Pool, fonts: Sequence[Path | None], seed: int
) -> dict[str, Iterator[Case]]:
    def halve(picture: Image.Image) -> bytes:
        size = picture.width // 2, picture.height // 2
        return encoded(picture.resize(size, Image.Resampling.LANCZOS), compress_level=1)

    def behead(picture: Image.Image) -> bytes:
        top = cuts.uniform(0.1, 0.35) * picture.height
        return encoded(picture.crop((0, int(top), *picture.size)), compress_level=1)

    def shoot(pixels: int = 0) -> Callable[[Image.Image], bytes]:
        rng = random.Random(seed)

        def wear(picture: Image.Image) -> bytes:
            photo = photograph(picture, rng)
            zoom = (pixels / photo.width / photo.height) ** 0.5 or 1
            size = round(photo.width * zoom), round(photo.height * zoom)
            return encoded(photo.resize(size), "JPEG", quality=85)

        return wear

    kinds = "screenshot", "photo", "share_grid", "negative"
    shots, cuts = list(labelled(folder, "screenshot")), random.Random(seed)
    return {kind: labelled(folder, kind) for kind in kinds} | {
        "halved": worn(shots, halve),
        "top_cut": worn(shots, behead),
        "jpeg40": worn(shots, lambda picture: encoded(picture, "JPEG", quality=40)),
        "warped": worn(shots, shoot()),
        "warped_12mp": worn(shots[::8], shoot(12_000_000)),
        "clones": clones(pool, fonts, random.Random(seed)),
        "clones_warped": worn(clones(pool, fonts, random.Random(seed + 1)), shoot()),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the picture reader.")
    parser.add_argument("data", type=Path, help="the folder that holds pictures/")
    parser.add_argument("--only", nargs="+", metavar="SET", help="measure just these sets")
    parser.add_argument("--fonts", type=Path, help="draw clones in the fonts kept from training")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pool = Lexicon().pool()
    families = find_fonts(options.fonts) if options.fonts else {}
    fonts = [None, *(font for name in HELD_OUT for font in families.get(name, []))]
    for title, cases in sets(options.data / "pictures", pool, fonts, options.seed).items():
        if not options.only or title in options.only:
            measure(title, cases, pool)


if __name__ == "__main__":
    main()
