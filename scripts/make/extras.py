"""What a release holds that the repository does not: compiled code, and the latest past answers."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from scripts import coach
from scripts.make.contents import ROOT, BuildError, Files
from scripts.make.library import REQUIREMENTS

_BUILDER = "scripts/make/library.py"
_LIBRARY_SOURCES = (_BUILDER, "engine/search/library.py", "engine/search/kernels/*.py")
_LINES_SHOWN = 6  # of a failed command's complaint


def libraries(cache: Path) -> Files:
    """The exact search for each kind of processor. The same source is compiled only once."""
    sources = sorted(file for pattern in _LIBRARY_SOURCES for file in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    folder = cache / "libraries" / digest
    if not folder.is_dir():
        print("Compiling the exact search. It takes a minute or two, and is kept.", file=sys.stderr)
        draft = folder.with_suffix(".draft")  # a build that is stopped goes on from here
        with tempfile.TemporaryDirectory() as tools:
            run([_compiler(Path(tools)), "-P", ROOT / _BUILDER, draft])
        draft.rename(folder)
    return {f"engine/search/lib/{file.name}": file.read_bytes() for file in folder.glob("*.so")}


def _compiler(folder: Path) -> Path:
    """The Python of a new environment with what compiling needs. uv makes one far sooner."""
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if uv := shutil.which("uv"):
        run([uv, "venv", "--python", sys.executable, folder])
        installer = [uv, "pip", "install", "--python", python]
    else:
        run([sys.executable, "-m", "venv", folder])
        installer = [python, "-m", "pip", "install", "--no-compile"]
    run([*installer, "--only-binary", ":all:", *REQUIREMENTS])
    return python


def build_wheel(source: Path, folder: Path) -> None:
    if uv := shutil.which("uv"):
        options = ["--wheel", "--no-create-gitignore", "--python", sys.executable]
        run([uv, "build", *options, "--out-dir", folder, source])
    else:
        run([sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, source])


def past_answers(cache: Path) -> Files:
    """The shipped answers with the days that have ended since. Offline, nothing new.

    They are kept in `cache`, so that the service is asked for each day only once.
    """
    if "wordle_coach" not in sys.modules:  # a build needs nothing to be installed
        coach.use_this_folder()
    from wordle_coach.engine import history
    from wordle_coach.engine.errors import CoachError
    from wordle_coach.server.storage import answer_service
    from wordle_coach.server.storage.history import AnswerHistory

    if answer_service.offline():
        return {}
    service = hashlib.sha256(os.fsencode(answer_service.address())).hexdigest()[:16]
    fetched = AnswerHistory(cache / "answers" / service)  # a stand-in's answers stay apart
    try:
        answer_service.sync(fetched)
    except CoachError as error:
        print(f"{error} {fetched.coverage()}", file=sys.stderr)
    return {"wordlists/past-answers.txt": history.as_text(fetched.read()).encode()}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def run(command: Sequence[str | Path], settings: Mapping[str, str] | None = None) -> str:
    """What the command printed."""
    done = subprocess.run(
        command,
        env={**os.environ, **(settings or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = (done.stdout + done.stderr).splitlines()[-_LINES_SHOWN:]
        raise BuildError("\n  ".join([f"This failed: {' '.join(map(str, command))}", *said]))
    return done.stdout.strip()
