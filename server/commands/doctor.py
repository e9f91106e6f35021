"""`wordle-coach doctor`: what is installed, cached and reachable, and what to do about the rest."""

import os
import platform
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...engine.errors import CoachError
from ...engine.puzzles import date_of, last_ended
from ...engine.search import Loader
from ...engine.search.library import processor
from ...wording import counted
from ..folders import NAME, cache_folder, data_folder
from ..home import own_lists
from ..model import Model
from ..storage.answer_service import fetch_for, offline
from ..storage.history import AnswerHistory
from ..storage.journal import Journal

_REACH_SECONDS = 5.0
_REQUIRED = {
    "numpy": "numpy",
    "pydantic": "pydantic",
    "mcp": "mcp.server",
    "pillow": "PIL.Image",
    "scipy": "scipy.ndimage",
}
_EXTRAS = {  # what the coach can do without: what it is for, its modules and its packages
    "heic": ("iPhone photos", ("pillow_heif",), "pillow-heif"),
    "lab": ("studies and charts", ("distributed", "matplotlib"), '"dask[distributed]" matplotlib'),
}


class Finding(Model):
    topic: str
    status: Literal["ok", "note", "problem"]  # with a note, the coach works but could do more
    found: str
    advice: str = ""

    def text(self) -> str:
        line = f"{self.status:8} {self.topic:15} {self.found}"
        return f"{line}\n{'':24} {self.advice}" if self.advice else line


class Checkup(Model):
    findings: list[Finding]

    def text(self) -> str:
        return "\n".join(finding.text() for finding in self.findings)


def doctor(
    json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Say what is installed, cached and reachable, and what to do about the rest."""
    report = Checkup(findings=list(examine(data_folder(), cache_folder())))
    typer.echo(report.json(indent=2) if json else report.text())
    if any(finding.status == "problem" for finding in report.findings):
        raise typer.Exit(1)


def examine(data: Path, cache: Path) -> Iterator[Finding]:
    system = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    yield _ok(NAME, f"{version(NAME)} on {system}")
    yield from (_library(package, module) for package, module in _REQUIRED.items())
    yield from (_extra(name, *extra) for name, extra in _EXTRAS.items())
    yield _folder("data folder", data, "problem", "nothing can be saved")
    yield _folder("cache folder", cache, "note", "every start rebuilds the tables and the search")
    yield _tables(cache)
    yield _search(Loader(cache))
    for topic, stored in (("journal", _journal), ("past answers", _history)):
        try:
            yield stored(data)
        except CoachError as error:
            yield Finding(topic=topic, status="problem", found=str(error))
    yield from _own_lists()
    yield _service()


def _own_lists() -> Iterator[Finding]:
    try:
        if own := own_lists():
            sizes = f"{len(own.answers):,} answers, {len(own.guesses):,} guesses"
            yield _ok("own lists", f"{own.name}: {sizes}")
    except CoachError as error:
        yield Finding(topic="own lists", status="problem", found=str(error))


def _ok(topic: str, found: str) -> Finding:
    return Finding(topic=topic, status="ok", found=found)


def _note(topic: str, found: str, advice: str) -> Finding:
    return Finding(topic=topic, status="note", found=found, advice=advice)


def _install(packages: str) -> str:
    """A command for this very environment. One that uv made has no pip."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return f"Run: {installer} {packages}"


def _library(package: str, module: str) -> Finding:
    try:
        import_module(module)
        return _ok(package, version(package))
    except Exception as error:  # a broken binary can raise anything
        advice = _install(f"--force-reinstall {package}")
        return Finding(topic=package, status="problem", found=str(error), advice=advice)


def _extra(name: str, purpose: str, modules: tuple[str, ...], packages: str) -> Finding:
    if all(map(find_spec, modules)):
        return _ok(f"{name} extra", f"installed, for {purpose}")
    return _note(f"{name} extra", f"not installed; only {purpose} need it", _install(packages))


def _folder(topic: str, folder: Path, status: Literal["note", "problem"], effect: str) -> Finding:
    try:
        nearest = next(
            path for path in (folder, *folder.absolute().parents) if os.path.lexists(path)
        )
        probe = nearest / f".{NAME}-{os.getpid()}"  # tempfile would retry for hours on Windows
        probe.touch()
        probe.unlink()
    except OSError as error:
        found = f"{folder} cannot be written ({error.strerror}), so {effect}"
        advice = "Set WORDLE_COACH_HOME to a folder that you can write."
        return Finding(topic=topic, status=status, found=found, advice=advice)
    return _ok(topic, str(folder))


def _tables(cache: Path) -> Finding:
    sizes = [file.stat().st_size for file in cache.glob("patterns-*.bin")]
    cached = f"{len(sizes)} cached, {sum(sizes) / 1e6:.0f} MB"
    return _ok("pattern tables", cached if sizes else "none yet; each is built when first needed")


def _search(loader: Loader) -> Finding:
    topic = "exact search"
    if not processor():
        return _note(topic, str(loader.problem), "On this one, values are estimates.")
    if loader.state == "unavailable":
        advice = f"{_install('--only-binary :all: numba')} (not every platform has it)"
        return _note(topic, "numba is not installed, so values are estimates", advice)
    if loader.state != "compiled":
        if (numba := _library("numba", "numba")).status != "ok":
            return numba
        advice = (
            f"The server compiles it by itself. To do it now, run: {NAME} best_move crane:BYBBG"
        )
        return _note(topic, "not compiled yet, so values are estimates", advice)
    if loader.solver():
        return _ok(topic, "compiled, and it loads")
    return _note(topic, str(loader.problem), "Values are estimates until it loads.")


def _journal(data: Path) -> Finding:
    saved = Journal(data).read()
    return _ok("journal", f"games: {len(saved.games)}, friends' shares: {len(saved.shares)}")


def _history(data: Path) -> Finding:
    known, last = AnswerHistory(data).stored().known, last_ended()
    latest, missing = max(known, default=0), last + 1 - len(known)
    if not missing:
        return _ok("past answers", f"complete through {date_of(last)}")
    age = f"{counted(last - latest, 'day')} old" if latest < last else "up to date"
    gaps = missing - (last - latest)
    found = f"through {date_of(latest)}, {age}" + f", but without {counted(gaps, 'day')}" * (
        gaps > 0
    )
    return _note("past answers", found, f"To add the missing days, run: {NAME} history sync")


def _service() -> Finding:
    topic, advice = "answer service", f"`{NAME} history import FILE` works without it."
    if offline():
        return _note(topic, "not tried, since WORDLE_COACH_OFFLINE is set", advice)
    found, trouble = fetch_for(_REACH_SECONDS, [last_ended()], pause=0)
    if found:
        return _ok(topic, "reachable")
    return _note(topic, str(trouble[0]) if trouble else "It has no answer for that day.", advice)
