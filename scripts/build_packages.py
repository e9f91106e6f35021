"""Build the Claude Desktop bundle and the claude.ai skill zip. Needs only Python.

For the zip it compiles the exact search, with tools that it installs in an environment of their
own, and fetches the past answers. It says so if it cannot, and builds without.
"""

import argparse
import ast
import hashlib
import json
import sys
import tomllib
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that it runs as a plain file too

from scripts.coach import HEADING, JOINED
from scripts.launch import PYTHON_FOR_ALL
from scripts.make import skill_extras

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
NAME, VERSION = PROJECT["project"]["name"], PROJECT["project"]["version"]

CACHE = ROOT / ".cache"
MANIFESTS = ("manifest.json", ".claude-plugin/plugin.json", "server.json")
MOST_SKILL_FILES, MOST_SKILL_BYTES = 200, 30_000_000  # claude.ai refuses more, and any archive
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")
_BUNDLE = ("manifest.json", "pyproject.toml", "README.md", "LICENSE", "scripts/launch.py")
_SKILL = ("SKILL.md", "LICENSE", "scripts/coach.py", "scripts/stand_ins/filelock.py")
_SKILL_CODE = ("server/doors/script.py", "server/tools/*.py", "prompts/__init__.py")
# These stay files of their own. The kernels' files name the library that was built from them,
# and where no library suits, numba compiles them in a process that knows of no joining.
_COMPILED = ("engine/search/library.py", "engine/search/kernels/*.py")

Files = Mapping[str, bytes]  # by name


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
    joined = _joined(_read(_names(modules - apart)))
    return {**_read([*_SKILL, *_names(apart), *data]), JOINED: joined}


def _joined(modules: Files) -> bytes:
    if clashing := [name for name, source in modules.items() if HEADING in b"\n" + source]:
        sys.exit(f"No line of {clashing[0]} may start with {HEADING.decode().lstrip()!r}.")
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


def _read(names: Iterable[str]) -> Files:
    return {name: (ROOT / name).read_bytes() for name in names}


def write_zip(target: Path, files: Files, prefix: str = "") -> Path:
    """The same files give the same bytes: entries are sorted and carry no date."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(prefix + name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return target


def build_bundle(folder: Path) -> Path:
    python = {".python-version": f"{PYTHON_FOR_ALL}\n".encode()}  # the host's uv reads this
    return write_zip(folder / f"{NAME}.mcpb", {**_read([*_BUNDLE, *package_files()]), **python})


def build_listing(bundle: Path) -> Path:
    """server.json as the MCP Registry takes it: with the hash of this very bundle."""
    listing = json.loads((ROOT / "server.json").read_bytes())
    listing["packages"][0]["fileSha256"] = hashlib.sha256(bundle.read_bytes()).hexdigest()
    target = bundle.with_name("server.json")
    target.write_text(f"{json.dumps(listing, indent=2)}\n", encoding="utf-8")
    return target


def build_skill(folder: Path, *extras: Files) -> Path:
    files = {name: content for part in (skill_files(), *extras) for name, content in part.items()}
    if len(files) > MOST_SKILL_FILES:
        sys.exit(f"The skill has {len(files)} files, and claude.ai takes {MOST_SKILL_FILES}.")
    if (size := sum(map(len, files.values()))) > MOST_SKILL_BYTES:
        sys.exit(f"The skill has {size:,} bytes, and claude.ai takes {MOST_SKILL_BYTES:,}.")
    if archives := [name for name, content in files.items() if content.startswith(_ARCHIVES)]:
        sys.exit(f"{archives[0]} is an archive, and claude.ai takes no skill that holds one.")
    return write_zip(folder / f"{NAME}-skill.zip", files, f"{NAME}/")


def check_versions() -> None:
    for name in MANIFESTS:
        if json.loads((ROOT / name).read_bytes())["version"] != VERSION:
            sys.exit(f"Set the version in {name} to {VERSION}, as in pyproject.toml.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    parser.add_argument("--cache", type=Path, default=CACHE, help="for what is compiled or fetched")
    options = parser.parse_args()
    check_versions()
    try:
        bundle = build_bundle(options.folder)
        extras = skill_extras.libraries(options.cache), skill_extras.past_answers(options.cache)
        for built in (bundle, build_skill(options.folder, *extras)):
            print(f"{built} ({built.stat().st_size / 1e6:.1f} MB, version {VERSION})")
        print(build_listing(bundle))
    except OSError as error:
        sys.exit(f"Cannot build the packages: {error.filename}: {error.strerror}.")


if __name__ == "__main__":
    main()
