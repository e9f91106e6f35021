"""Getting a solver without waiting for the compiler, which runs once in a process of its own."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from ..errors import CoachError
from ..facts import Fact
from . import library
from .kernels.interface import Kernels
from .solver import Search

State = Literal["unavailable", "not compiled", "compiling", "compiled", "ready", "failed"]

_HERE = Path(__file__).parent
SHIPPED = _HERE / "lib"  # in a release's packages, what scripts/make/library.py writes

# The package is found by its folder, since the caller may be running it without installing it.
_COMPILER = """
import importlib, pathlib, sys, types
package, root, target = sys.argv[1:]
top = sys.modules[package.split(".")[0]] = types.ModuleType(package.split(".")[0])
top.__path__ = [root]
importlib.import_module(package + ".library").compile_object(pathlib.Path(target))
"""


class Loader:
    """Uses a library from `shipped` if one suits, and otherwise compiles.

    Compiled code is kept under `cache`, or if that cannot be written, only for this process.
    """

    def __init__(self, cache: Path | None, shipped: Path = SHIPPED) -> None:
        self._cache, self._shipped = cache, shipped
        self._search: Search | None = None
        self._compiler: threading.Thread | None = None
        self._lock = threading.Lock()
        self._failure: Fact | None = None

    def solver(self) -> Search | None:
        """The solver if it is compiled. Otherwise None, and compiling begins."""
        with self._lock:
            try:
                state = self.state
                if state == "compiled":
                    self._search = Search(self._load(), cores=min(2, os.cpu_count() or 1))
                elif state == "not compiled":
                    self._compile()
            except Exception as error:  # whatever is wrong with the code, the coach must go on
                self._failure = Fact("search_not_started", cause=str(error))
            return self._search

    def wait(self) -> Search | None:
        """The solver, after compiling if need be. None if it cannot be had; `problem` says why."""
        if self.solver() is None and self._compiler:
            self._compiler.join()
        return self.solver()

    def required(self) -> Search:
        """`wait`, for work that cannot do without the search."""
        if search := self.wait():
            return search
        raise CoachError(self.problem or "search_needs_numba")

    @property
    def state(self) -> State:
        """Asking neither loads nor compiles anything."""
        if self._search:
            return "ready"
        if self._failure:
            return "failed"
        if self._library:
            return "compiled"
        if not (library.processor() and find_spec("numba")):
            return "unavailable"
        if self._compiler and self._compiler.is_alive():
            return "compiling"
        return "compiled" if library.read(self._object) else "not compiled"

    @property
    def problem(self) -> Fact | None:
        """Why the state is `unavailable` or `failed`."""
        if self.state != "unavailable":
            return self._failure
        if not library.processor():
            return Fact("search_needs_processor")
        return Fact("search_library_unfit" if self._shipped.is_dir() else "search_needs_numba")

    def _load(self) -> Kernels:
        if self._library:
            return library.load_shared(self._library)
        return library.load_object(self._object)

    @cached_property
    def _library(self) -> Path | None:
        path = self._shipped / library.file_name(sys.platform, library.processor(), ".so")
        return path if library.read(path) else None

    @cached_property
    def _object(self) -> Path:
        name = library.file_name(sys.platform, library.processor(), ".o")
        if self._cache:
            path = self._cache / "search" / name
            with suppress(OSError):
                if not library.read(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    tempfile.TemporaryFile(dir=path.parent).close()
                return path
        temporary = tempfile.mkdtemp(prefix="wordle-coach-")
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return Path(temporary) / name

    def _compile(self) -> None:
        log = self._object.with_suffix(".log")
        if self._compiler:
            self._failure = Fact("search_not_compiled", log=str(log))
            return
        arguments = [str(__package__), str(_HERE.parents[1]), str(self._object)]
        with log.open("wb") as output:
            # It shares no stream with a stdio server, and finishes even if the caller exits.
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _COMPILER, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        self._compiler = threading.Thread(target=process.wait, daemon=True)
        self._compiler.start()
