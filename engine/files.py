"""Writing files so that a reader, or a kill, never meets half of one."""

import glob
import os
from contextlib import suppress
from pathlib import Path

_ID_DIGITS = 32


def write_atomically(path: Path, *parts: bytes | memoryview, private: bool = False) -> None:
    """A `private` file is for its owner alone, from its first byte."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(_ID_DIGITS // 2).hex()}")
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except FileNotFoundError:
        if not path.is_file():  # else a writer that finished meanwhile had the last word
            raise
    finally:
        draft.unlink(missing_ok=True)
    clear_drafts(path.parent, glob.escape(path.name))


def clear_drafts(folder: Path, pattern: str) -> None:
    """Remove what killed writers left of the files whose names match `pattern`."""
    with suppress(OSError):
        for draft in folder.glob(f".{pattern}.{'[0-9a-f]' * _ID_DIGITS}"):
            draft.unlink(missing_ok=True)
