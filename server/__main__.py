"""`python -m wordle_coach.server` is the `wordle-coach` command."""

from .cli import main

main()
