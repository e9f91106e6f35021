"""Run the long studies, and store their reports for the `study` tool and the findings page.

Stopped, it goes on where it was. Afterwards, run `wordle-coach lab findings docs`.
More arguments go to the lab: `published lants --minutes 5` replaces only that result.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from wordle_coach.server.studies.mixed import best_bounds
from wordle_coach.server.studies.published import with_newer
from wordle_coach.server.studies.report import Report

STORED = Path(__file__).parents[2] / "server" / "studies" / "stored"
KEPT_ROWS = 16

STUDIES = {
    "openers": "openers adieu audio stare slate raise crane",
    "proof": "openers --pool original --top 1 --prove",
    "strategies": "compare",
    "hindsight": "hindsight",
    "traps": "traps",
    "filters": "filters",
    "openings": "sets 1 2 3 4 --steps 10",
    "hard_words": "hard-words",
    "mixed": "mixed --pool nyt2309 --minutes 45",
    "published": "published --minutes 30",
}
MERGES = {"mixed": best_bounds, "published": with_newer}  # of the stored report and a new one


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", choices=STUDIES, help="by default, all of them")
    args, options = parser.parse_known_args()
    for name in [args.name] if args.name else STUDIES:
        with tempfile.TemporaryDirectory() as folder:
            whole = Path(folder) / "report.json"
            command = ["lab", *STUDIES[name].split(), *options, "--out", str(whole)]
            subprocess.run([sys.executable, "-m", "wordle_coach.server", *command], check=True)
            report = Report.parse(whole.read_bytes()).head(KEPT_ROWS)
        path = STORED / f"{name}.json"
        if name in MERGES:
            report = MERGES[name](Report.parse(path.read_bytes()), report)
        path.write_bytes(f"{report.json(indent=1)}\n".encode())


if __name__ == "__main__":
    main()
