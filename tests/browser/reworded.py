"""The command line, with every message in capitals but for the names of colours."""

import re

from wordle_coach.engine import facts
from wordle_coach.server.__main__ import main
from wordle_coach.wording import worded


def in_capitals(code, fields):
    loud = worded(code, fields).upper()
    return re.sub(r"\b(GREEN|YELLOW)", lambda colour: colour[0].lower(), loud)


if __name__ == "__main__":
    facts.worded = in_capitals
    main()
