"""The `wordle-coach` command, which is also `python -m wordle_coach.server`."""

import os
import sys


def main() -> None:
    """A tool runs without the other commands, which take longer to import than it does to run."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow the start
    from .commands.one_tool import run_tool
    from .doors.shell import running
    from .tools import NAMES, load

    with running("terminal"):
        if (name := "".join(sys.argv[1:2]).replace("-", "_")) in NAMES:
            run_tool(load(name), sys.argv[2:])
        else:
            from .cli import app

            app(windows_expand_args=False)  # or a template such as ????s would match files


if __name__ == "__main__":
    main()
