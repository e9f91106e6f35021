"""Getting a solver without waiting for the compiler, which runs once in a process of its own."""

import atexit
import hashlib
import importlib.metadata
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from . import compiled

if TYPE_CHECKING:
    from .solver import Search

State = Literal["unavailable", "not compiled", "compiling", "compiled", "ready", "failed"]

_HERE = Path(__file__).parent

# The package is found by its folder, since the caller may be running it without installing it.
_COMPILER = """
import importlib, pathlib, sys, types
package, root, folder = sys.argv[1:]
top = sys.modules[package.split(".")[0]] = types.ModuleType(package.split(".")[0])
top.__path__ = [root]
importlib.import_module(package + ".compiled").fill(pathlib.Path(folder))
"""


class Loader:
    """Compiled code is kept under `cache`, or if that cannot be written, only for this process."""

    def __init__(self, cache: Path | None) -> None:
        self._cache = cache
        self._search: Search | None = None
        self._compiler: threading.Thread | None = None
        self._lock = threading.Lock()
        self._failure = ""

    def solver(self) -> "Search | None":
        """The solver if it is compiled. Otherwise None, and compiling begins."""
        with self._lock:
            try:
                if self.state == "compiled":
                    with suppress(compiled.NotCompiledError):
                        self._search = compiled.load(self._folder)
                if self.state in ("compiled", "not compiled"):
                    self._compile()
            except Exception as error:  # whatever is wrong with numba, the coach must go on
                self._failure = f"The exact search could not start: {error}"
            return self._search

    def wait(self) -> "Search | None":
        """The solver, after compiling if need be. None if it cannot be had; `problem` says why."""
        if self.solver() is None and self._compiler:
            self._compiler.join()
        return self.solver()

    @property
    def state(self) -> State:
        """Asking neither loads nor compiles anything."""
        if self._search:
            return "ready"
        if not self._versions:
            return "unavailable"
        if self._failure:
            return "failed"
        if self._compiler and self._compiler.is_alive():
            return "compiling"
        return "compiled" if compiled.is_complete(self._folder) else "not compiled"

    @property
    def problem(self) -> str:
        """Why the state is `unavailable` or `failed`."""
        return self._failure if self._versions else "The exact search needs `pip install numba`."

    @cached_property
    def _versions(self) -> str:
        with suppress(importlib.metadata.PackageNotFoundError):
            return " ".join(map(importlib.metadata.version, ("numba", "numpy")))
        return ""

    @cached_property
    def _folder(self) -> Path:
        """Named after all that the code depends on; numba would miss a change in a callee."""
        build = hashlib.sha256(f"{self._versions} {sys.version} {_HERE}".encode())
        for source in sorted(_HERE.glob("kernels/*.py")):
            build.update(source.read_bytes())
        return self._writable() / build.hexdigest()[:16]

    def _writable(self) -> Path:
        if self._cache:
            with suppress(OSError):
                (self._cache / "search").mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=self._cache / "search").close()
                return self._cache / "search"
        temporary = tempfile.mkdtemp(prefix="wordle-coach-")
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return Path(temporary)

    def _compile(self) -> None:
        log = self._folder.with_suffix(".log")
        if self._compiler:
            self._failure = f"The exact search did not compile. See {log}."
            return
        arguments = [str(__package__), str(_HERE.parents[1]), str(self._folder)]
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
