"""Start the MCP server from this folder, installing what it needs the first time.

This is the command of the plugin and of the bundle. It runs on any Python from 3.8, such as the
one that comes with macOS, and leaves it to uv to find or fetch one that the coach can use.
"""

from __future__ import annotations

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WINDOWS = sys.platform == "win32"
_LINES_SHOWN = 6  # of an installer's complaint

# The Pythons for which numba has wheels, as in pyproject.toml. With another, the coach estimates.
PYTHON_FOR_ALL = ">=3.11,<3.14"  # for the bundle, which is the same on every platform
_PYTHONS = {("darwin", "x86_64"): PYTHON_FOR_ALL, ("win32", "ARM64"): ">=3.12,<3.15"}
_PYTHON_ELSEWHERE = ">=3.11,<3.16"


class LaunchError(Exception):
    """Says what is missing and how to get it."""


def main() -> None:
    if installed_here():
        from wordle_coach.server.__main__ import main as run

        sys.argv[1:] = ["serve", *sys.argv[1:]]
        return run()
    try:
        data = Path(os.environ.get("CLAUDE_PLUGIN_DATA") or ROOT / ".venv" / "plugin")
        command = [str(environment(data)), "-I", "-m", "wordle_coach.server", "serve"]
        hand_over([*command, *sys.argv[1:]])
    except (LaunchError, OSError) as error:
        refuse(f"wordle-coach cannot start. {error}")


def installed_here() -> bool:
    """Whether this Python already has this very folder installed, as after `uv run`."""
    with suppress(ImportError):
        spec = find_spec("wordle_coach.server")
        return bool(spec and spec.origin and Path(spec.origin).resolve().parents[1] == ROOT)
    return False


def environment(data: Path) -> Path:
    """The Python of an environment under `data`. Once it is complete, no network is needed."""
    folder = data / "environment"
    python = folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
    stamp, wanted = folder / "installed", bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if not (python.exists() and stamp.exists() and stamp.read_bytes() == wanted):
        print("wordle-coach: installing its libraries. This happens once.", file=sys.stderr)
        uv = find_uv(data) or fetch_uv(data)
        advice = "Check the connection and start it again; it will go on where it stopped."
        if not python.exists():
            create(uv, folder)
        install(
            [uv, "pip", "install", "--python", str(python), "--editable", str(ROOT)],
            f"Its libraries could not be installed. {advice}",
        )
        stamp.write_bytes(wanted)
    return python


def python_with_numba(system: str, machine: str) -> str:
    return _PYTHONS.get((system, machine), _PYTHON_ELSEWHERE)


def create(uv: str, folder: Path) -> None:
    """An environment in which the search is exact or, failing that, in which the coach runs."""
    command = [uv, "venv", "--allow-existing", str(folder), "--python"]
    advice = "It needs Python 3.11 or newer, and none could be found or fetched. Install one."
    try:
        install([*command, python_with_numba(sys.platform, platform.machine())], advice)
    except LaunchError:
        install([*command, ">=3.11"], advice)


def find_uv(data: Path) -> str | None:
    """Desktop programs often start without the path of the user's shell."""
    places = [*os.get_exec_path(), data / "uv" / "bin", Path.home() / ".local" / "bin"]
    return shutil.which("uv", path=os.pathsep.join(map(str, places)))


def fetch_uv(data: Path) -> str:
    advice = "It needs uv, which pip could not fetch. Install uv: https://docs.astral.sh/uv/"
    data.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=data) as draft:
        pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-user"]
        install([*pip, "--only-binary=:all:", "--target", f"{draft}/uv", "uv<1"], advice)
        with suppress(OSError):  # another session was quicker
            Path(draft, "uv").rename(data / "uv")
    if not (uv := find_uv(data)):
        raise LaunchError(advice)
    return uv


def install(command: list[str], advice: str) -> None:
    """Standard input and output are the client's, so the installer gets neither."""
    done = subprocess.run(
        command,
        cwd=ROOT,  # the user's own project may hold settings for uv
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise LaunchError("\n".join([advice, *done.stdout.splitlines()[-_LINES_SHOWN:]]))


def hand_over(command: list[str]) -> None:
    if WINDOWS:  # there exec ends this process, and the client would think the server gone
        sys.exit(subprocess.call(command, stdin=sys.stdin, stdout=sys.stdout, stderr=sys.stderr))
    os.execv(command[0], command)


def refuse(message: str) -> None:
    """Clients hide standard error, so the message is also the reply to their requests."""
    print(message, file=sys.stderr, flush=True)
    for line in () if sys.stdin.isatty() else sys.stdin.buffer:
        with suppress(ValueError, LookupError, TypeError):
            error = {"code": -32603, "message": message}
            reply = {"jsonrpc": "2.0", "id": json.loads(line)["id"], "error": error}
            print(json.dumps(reply), flush=True)
    sys.exit(1)


if __name__ == "__main__":
    main()
