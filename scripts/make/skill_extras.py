"""What the skill's zip holds that is not in the repository: compiled code and past answers.

Each comes as files by their names in the zip. Where one cannot be had, there are none.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from scripts import coach
from scripts.make.library import REQUIREMENTS

ROOT = Path(__file__).resolve().parents[2]
_BUILDER = "scripts/make/library.py"
_LIBRARY_SOURCES = (_BUILDER, "engine/search/library.py", "engine/search/kernels/*.py")
_LINES_SHOWN = 6  # of a failed command's complaint


class BuildError(Exception):
    """A command failed, and this is what it said."""


def libraries(cache: Path) -> dict[str, bytes]:
    """The exact search for each kind of processor. The same source is compiled only once."""
    sources = sorted(file for pattern in _LIBRARY_SOURCES for file in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    folder = cache / "libraries" / digest
    try:
        if not folder.is_dir():
            _say("Compiling the exact search. It takes a minute or two, and is kept.")
            draft = folder.with_suffix(".draft")  # a build that is stopped goes on from here
            with tempfile.TemporaryDirectory() as tools:
                _run([_compiler(Path(tools)), ROOT / _BUILDER, draft])
            draft.rename(folder)
        return {f"engine/search/lib/{file.name}": file.read_bytes() for file in folder.glob("*.so")}
    except (BuildError, OSError) as error:
        _say(f"{error}\nThe zip is built without the exact search, so its values are estimates.")
        return {}


def _compiler(folder: Path) -> Path:
    """The Python of a new environment with what compiling needs. uv makes one far sooner."""
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if uv := shutil.which("uv"):
        _run([uv, "venv", "--python", sys.executable, folder])
        installer = [uv, "pip", "install", "--python", python]
    else:
        _run([sys.executable, "-m", "venv", folder])
        installer = [python, "-m", "pip", "install", "--no-compile"]
    _run([*installer, "--only-binary", ":all:", *REQUIREMENTS])
    return python


def _run(command: Sequence[str | Path]) -> None:
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = done.stdout.splitlines()[-_LINES_SHOWN:]
        raise BuildError("\n  ".join([f"This failed: {' '.join(map(str, command))}", *said]))


def past_answers(cache: Path) -> dict[str, bytes]:
    """The answers of ended puzzles. Only those that no earlier build fetched are asked for."""
    if not sys.modules.get("wordle_coach"):
        coach.use_this_folder()
    from wordle_coach.engine.errors import CoachError
    from wordle_coach.server.storage import answer_service
    from wordle_coach.server.storage.history import AnswerHistory

    if answer_service.offline():
        _say("The zip has no past answers, since WORDLE_COACH_OFFLINE is set.")
        return {}
    service = zlib.crc32(os.fsencode(answer_service.address()))  # each has its own answers
    history = AnswerHistory(cache / "answers" / f"{service:08x}")
    try:
        if missing := len(history.missing()):
            minutes = missing * answer_service.PAUSE / 60
            _say(f"Fetching {missing} past answers, in {minutes:.0f} min or more. Ctrl-C skips.")
        answer_service.sync(history)
    except CoachError as error:
        _say(str(error))
    except KeyboardInterrupt:
        _say("Stopped. The next build goes on from here.")
    try:
        stored = len(history.read())
    except CoachError:  # said above
        return {}
    _say(f"The zip has {stored or 'no'} past answers.")
    return {coach.PAST_ANSWERS: history.path.read_bytes()} if stored else {}


def _say(message: str) -> None:
    print(message, file=sys.stderr)
