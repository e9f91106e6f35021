"""Where the user's files live, and the coach that uses them."""

import os
from pathlib import Path

from ..engine.advisor import Advisor
from ..engine.lexicon import Lexicon
from ..engine.search import Loader
from .history import AnswerHistory
from .tools.base import Coach

NAME = "wordle-coach"


def data_folder() -> Path:
    """For the journal and the past answers."""
    if home := os.environ.get("WORDLE_COACH_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path(NAME, appauthor=False)


def cache_folder() -> Path:
    """For what can be rebuilt: pattern tables and compiled code."""
    if os.environ.get("WORDLE_COACH_HOME"):
        return data_folder() / "cache"
    import platformdirs

    return platformdirs.user_cache_path(NAME, appauthor=False)


def open_coach() -> Coach:
    """Quick: lists, tables and the search load when a call first needs them."""
    data, cache = data_folder(), cache_folder()
    return Coach(Lexicon(cache, AnswerHistory(data).read), Advisor(Loader(cache)), data)
