"""The coach that uses the user's files."""

import os

from ..engine.lexicon import Lexicon, OwnLists
from ..engine.search import Loader
from ..engine.solving.advisor import Advisor
from .folders import cache_folder, data_folder
from .storage.history import AnswerHistory
from .tools.common.base import Coach

WORDLISTS = "WORDLE_COACH_WORDLISTS"


def own_lists() -> OwnLists | None:
    if not (folder := os.environ.get(WORDLISTS, "").strip()):
        return None
    from ..engine.reading.own_lists import read_own_lists
    from .tools.common.chats import local_path

    return read_own_lists(local_path(folder))


def open_lexicon() -> Lexicon:
    """The English lists, or the user's own. Every command takes its words from here."""
    history = AnswerHistory(data_folder())
    return Lexicon(cache_folder(), history.read, own_lists(), history.undated)


def open_coach() -> Coach:
    """Quick: lists, tables and the search load when a call first needs them."""
    lexicon, data = open_lexicon(), data_folder()
    if lexicon.own:  # another game, whose puzzle numbers and scores need a journal of their own
        data = data / "wordlists" / lexicon.own.name
    return Coach(lexicon, Advisor(Loader(cache_folder())), data)
