"""Run one of the coach's tools by name, where no MCP server is connected.

    python scripts/coach.py coach_turn '{"text": "crane:BYBBG"}'
    python scripts/coach.py coach_turn -           # the JSON comes on standard input
    python scripts/coach.py history import FILE    # past answers: a CSV of days and words

It needs numpy, charset-normalizer and python-dateutil, and for pictures Pillow and SciPy.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys
import types
import zlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARIES = {
    "numpy": "numpy",
    "PIL": "pillow",
    "scipy": "scipy",
    "charset_normalizer": "charset-normalizer",
    "dateutil": "python-dateutil",
}
OLDEST_PYTHON = (3, 11)

# A skill may have only so many files, so in its zip most modules are joined in this one. There
# each starts with HEADING, its path and a line break.
JOINED, HEADING = "scripts/modules.txt", b"\n#### "


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"wordle-coach needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    gc.set_threshold(100_000)  # importing makes many objects and no garbage
    choose_home()
    keep_bytecode(use_this_folder())
    try:
        from wordle_coach.server.doors.script import run

        run(sys.argv[1:], __doc__ or "")
    except ImportError:
        if not (missing := [name for module, name in LIBRARIES.items() if not find_spec(module)]):
            raise
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        sys.exit(f"A library is missing. Run:\n{python} -m pip install {' '.join(missing)}")
    gc.freeze()  # or Python would go through every object again as it exits


def choose_home() -> None:
    """The usual folders need platformdirs, and a home that can be written."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home fails where there is none)
    writable = os.access(os.environ.get("XDG_DATA_HOME") or home, os.W_OK)
    if not (os.environ.get("WORDLE_COACH_HOME") or (writable and find_spec("platformdirs"))):
        import tempfile

        parent = home if os.access(home, os.W_OK) else Path(tempfile.gettempdir())
        os.environ["WORDLE_COACH_HOME"] = str(parent / ".wordle-coach")


def use_this_folder() -> Modules:
    """Make the folder importable as wordle_coach, and do without the libraries that we can."""
    package = sys.modules["wordle_coach"] = types.ModuleType("wordle_coach")
    package.__path__ = [str(ROOT)]
    sys.meta_path.insert(0, modules := Modules())
    sys.path.append(str(ROOT / "scripts" / "stand_ins"))  # last, so a real library comes first
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow the start
    return modules


def keep_bytecode(modules: Modules) -> None:
    """In the cache: a skill's folder is read-only, and compiling takes longer than most calls."""
    from wordle_coach.server.folders import cache_folder

    modules.cache = cache_folder() / "bytecode"
    if (numpy := find_spec("numpy")) and not Path(numpy.cached or "").exists():
        # The libraries were installed without theirs.
        sys.pycache_prefix, sys.dont_write_bytecode = str(modules.cache), False


class Modules:
    """Finds the coach's modules, joined or in files of their own."""

    def __init__(self) -> None:
        self.cache: Path | None = None
        parts = (ROOT / JOINED).read_bytes().split(HEADING)[1:] if (ROOT / JOINED).exists() else []
        self._joined = {
            name.strip().decode(): source
            for name, _, source in (part.partition(b"\n") for part in parts)
        }

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        top, *parts = name.split(".")
        stem = "/".join(parts)
        for file in (f"{stem}.py", f"{stem}/__init__.py") if top == "wordle_coach" else ():
            with suppress(OSError):
                source = self._joined[file] if file in self._joined else (ROOT / file).read_bytes()
                module = Module(name, str(ROOT / file), source, self.cache)
                return spec_from_file_location(name, module.path, loader=module)
        return None


class Module(SourceFileLoader):
    """Loads `source` as if it were at `path`, so that a module finds the data beside it."""

    def __init__(self, name: str, path: str, source: bytes, cache: Path | None) -> None:
        super().__init__(name, path)
        self._source, self._cache = source, cache

    def get_data(self, path: str) -> bytes:
        return self._source if path == self.path else super().get_data(path)

    def get_code(self, fullname: str | None) -> types.CodeType:
        if not self._cache:
            return self.source_to_code(self._source, self.path)
        kept = self._cache / f"{self.name}.{sys.implementation.cache_tag}"
        with suppress(OSError):
            data = kept.read_bytes()
            if data[:4] == self._checksum(data[4:]):
                return marshal.loads(data[4:])
        data = marshal.dumps(code := self.source_to_code(self._source, self.path))
        self.set_data(str(kept), self._checksum(data) + data)  # whole or not at all
        return code

    def _checksum(self, bytecode: bytes) -> bytes:
        """Differs for another source, place or Python, and for a damaged file."""
        made_from = os.fsencode(self.path + sys.version) + self._source
        return zlib.crc32(made_from + bytecode).to_bytes(4, "big")


if __name__ == "__main__":
    main()
