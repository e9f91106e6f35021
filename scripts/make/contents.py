"""Which of the repository's files go into each package."""

import ast
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from scripts.coach import HEADING, JOINED

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))

_PROJECT = ("pyproject.toml", "README.md", "LICENSE")
_SKILL = ("SKILL.md", "LICENSE", "scripts/coach.py", "scripts/stand_ins/filelock.py")
_SKILL_CODE = ("server/doors/script.py", "server/tools/*.py", "prompts/__init__.py")
_REVIEW_PAGE = ("server/view/parts/*.js", "server/view/styles/*.css")
# These stay files of their own. The kernels' files name the library that was built from them,
# and where no library suits, numba compiles them in a process that knows of no joining.
_COMPILED = ("engine/search/library.py", "engine/search/kernels/*.py")

Files = Mapping[str, bytes]  # by name


class BuildError(Exception):
    """Says why a package cannot be built."""


def source_files() -> Files:
    """What a wheel is built from."""
    return read([*_PROJECT, *package_files()])


def package_files() -> list[str]:
    """The same files as go into the wheel."""
    setup = PROJECT["tool"]["setuptools"]
    folders = [ROOT.joinpath(*package.split(".")[1:]) for package in setup["packages"]]
    patterns = ["*.py", *setup["package-data"]["*"]]
    return _names(file for folder in folders for each in patterns for file in folder.glob(each))


def skill_files() -> Files:
    """The modules that the script can reach, the data beside them, and the reference pages."""
    apart = _reached(_COMPILED)
    modules = _reached(_SKILL_CODE) | apart
    folders = {module.parent for module in modules}
    data = [n for n in package_files() if not n.endswith(".py") and (ROOT / n).parent in folders]
    data += _names(file for pattern in _REVIEW_PAGE for file in ROOT.glob(pattern))
    joined = _joined(read(_names(modules - apart)))
    return {**read([*_SKILL, *_names(apart), *data]), JOINED: joined}


def _joined(modules: Files) -> bytes:
    if clashing := [name for name, source in modules.items() if HEADING in b"\n" + source]:
        raise BuildError(f"No line of {clashing[0]} may start with {HEADING.decode().lstrip()!r}.")
    parts = (b"%s\n%s" % (name.encode(), source) for name, source in sorted(modules.items()))
    return HEADING.join([b"# The coach's modules, which coach.py imports from here.\n", *parts])


def _reached(patterns: Iterable[str]) -> set[Path]:
    modules, unread = set[Path](), {file for pattern in patterns for file in ROOT.glob(pattern)}
    while unread:
        modules |= unread
        unread = {found for module in unread for found in _imports(module)} - modules
    return modules


@cache
def _imports(module: Path) -> list[Path]:
    """The files that a module may load: its packages', and those of its relative imports."""
    targets = [*module.parents[:2]]
    for node in ast.walk(ast.parse(module.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            source = module.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            targets += [source, *(source / alias.name for alias in node.names)]
    return [file for target in targets if target != ROOT for file in _sources(target)]


def _sources(module: Path) -> Iterator[Path]:
    return filter(Path.is_file, (module.with_suffix(".py"), module / "__init__.py"))


def _names(files: Iterable[Path]) -> list[str]:
    return [file.relative_to(ROOT).as_posix() for file in files]


def read(names: Iterable[str]) -> Files:
    return {name: (ROOT / name).read_bytes() for name in names}
