"""All Wordle knowledge. The names in `__all__` are the stable Python interface."""

from .errors import CoachError
from .rules import score

__all__ = ["CoachError", "score"]
