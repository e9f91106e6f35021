"""The folder of compiled kernels: filling it, checking it, and loading from it."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files import write_atomically
from ..lexicon import Pool
from ..position import Position
from ..values import Budget

if TYPE_CHECKING:
    from .solver import Search

_SEAL = "seal"  # written last: the checksum of everything else


class NotCompiledError(Exception):
    """The folder has no code for this processor."""


def is_complete(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    return False


def _checksum(folder: Path) -> bytes:
    files = sorted(folder.rglob("*.nb?"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest().encode()


def fill(folder: Path) -> None:
    """Compile whatever is missing. Of several processes that try, the others wait for the first."""
    from filelock import FileLock

    with FileLock(f"{folder}.lock"):
        if not is_complete(folder):
            shutil.rmtree(folder, ignore_errors=True)
        _warmed_up(folder)
        write_atomically(folder / _SEAL, _checksum(folder))


def load(folder: Path) -> "Search":
    """A solver from the folder. It refuses to compile, which would hold up the caller."""
    from numba.core import event

    class Refuse(event.Listener):
        def on_start(self, event: Any) -> None:
            if event.data["dispatcher"].py_func.__module__.startswith(__package__):
                raise NotCompiledError

        def on_end(self, event: Any) -> None:
            pass

    with event.install_listener("numba:compile", Refuse()):  # pyright: ignore[reportUnknownMemberType]
        return _warmed_up(folder)


def _warmed_up(folder: Path) -> "Search":
    """A solver that has run every kernel once."""
    from numba.core import config

    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    config.reload_config()
    from .solver import Search

    search = Search(cores=min(2, os.cpu_count() or 1))
    pool = Pool.of("warm-up", dict.fromkeys(("bills", "fills", "hills", "kills"), 1), (), None)
    search.best(Position.start(pool), "fewest", Budget())
    return search
