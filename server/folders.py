"""Where the user's files live."""

import os
import re
from contextlib import suppress
from pathlib import Path

NAME = "wordle-coach"
_OURS = re.compile(r"\.?(journal|answers)\b.*\.(sqlite3|json|lock)\b.*|cache|wordlists|\.DS_Store")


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


def keep_private(folder: Path) -> None:
    """Close the coach's files in a data folder to other accounts, and the folder itself too
    unless it holds other things, as a `WORDLE_COACH_HOME` that is shared with other work may.
    """
    inside = list(folder.iterdir())
    ours = [path for path in inside if _OURS.fullmatch(path.name)]
    for path in [folder] * (ours == inside) + [path for path in ours if path.is_file()]:
        with suppress(OSError):  # some file systems have no permissions
            path.chmod(path.stat().st_mode & 0o700)
