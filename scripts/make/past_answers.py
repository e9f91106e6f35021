"""Write wordlists/past-answers.txt from a table of the real answers.

python -m scripts.make.past_answers ANSWERS_CSV

The table needs the columns `puzzle` and `answer`. wordlists/README.md credits its sources.
"""

import argparse
import csv
from pathlib import Path

from wordle_coach import wordlists
from wordle_coach.engine import history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    with parser.parse_args().answers.open(encoding="utf-8") as file:
        answers = history.ended({int(row["puzzle"]): row["answer"] for row in csv.DictReader(file)})
    if strays := set(answers.values()).difference(wordlists.load("guesses-14855")):
        raise SystemExit(f"Not accepted words: {sorted(strays)}")
    path = Path(__file__).parents[2] / "wordlists" / "past-answers.txt"
    path.write_text(history.as_text(answers), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
