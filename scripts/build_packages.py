"""Make a release: the skill's zip, the plugin, the Desktop bundle, the wheel and their checksums.

It needs only Python. It compiles the exact search with tools that it installs in an environment of
their own, and adds the latest past answers unless WORDLE_COACH_OFFLINE is set.
"""

import argparse
import hashlib
import json
import os
import sys
import tempfile
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # so that it runs as a plain file too

from scripts.launch import PYTHON_FOR_ALL
from scripts.make import branch, extras
from scripts.make.contents import PROJECT, ROOT, BuildError, Files, read, skill_files, source_files

NAME, VERSION = PROJECT["project"]["name"], PROJECT["project"]["version"]
PLUGIN_MANIFEST = ".claude-plugin/plugin.json"
MANIFESTS = ("manifest.json", PLUGIN_MANIFEST, "server.json")
MOST_SKILL_FILES, MOST_SKILL_BYTES = 200, 30_000_000  # claude.ai refuses more, and any archive
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")


def skill(added: Files) -> Files:
    files = {**skill_files(), **added}
    if len(files) > MOST_SKILL_FILES:
        raise BuildError(
            f"The skill has {len(files)} files, and claude.ai takes {MOST_SKILL_FILES}."
        )
    if (size := sum(map(len, files.values()))) > MOST_SKILL_BYTES:
        raise BuildError(f"The skill has {size:,} bytes, and claude.ai takes {MOST_SKILL_BYTES:,}.")
    if archives := [name for name, content in files.items() if content.startswith(_ARCHIVES)]:
        raise BuildError(f"{archives[0]} is an archive, which claude.ai takes in no skill.")
    return files


def bundle(added: Files) -> Files:
    python = {".python-version": f"{PYTHON_FOR_ALL}\n".encode()}  # the host's uv reads this
    return {**source_files(), **read(["manifest.json", "scripts/launch.py"]), **python, **added}


def plugin(added: Files) -> Files:
    """Its own marketplace, with the skill where chat looks for it, and Claude Code's server."""
    files = {
        **source_files(),
        **read([".claude-plugin/marketplace.json", "scripts/launch.py"]),
        **added,
        **_under(f"skills/{NAME}", skill(added)),
    }
    # Clients update a plugin only when its version changes, and new answers should reach them.
    digest = hashlib.sha256(b"".join(files[name] for name in sorted(files))).hexdigest()
    manifest = json.loads((ROOT / PLUGIN_MANIFEST).read_bytes())
    return {**files, PLUGIN_MANIFEST: _json(manifest | {"version": f"{VERSION}+{digest[:8]}"})}


def listing(bundle: Path) -> bytes:
    """server.json as the MCP Registry takes it: with the hash of this very bundle."""
    text = (ROOT / "server.json").read_text(encoding="utf-8")
    server = json.loads(text.replace("OWNER", os.environ.get("GITHUB_REPOSITORY_OWNER", "OWNER")))
    server["packages"][0]["fileSha256"] = _sha256(bundle)
    return _json(server)


def write_zip(target: Path, files: Files) -> Path:
    """The same files give the same bytes: entries are sorted and carry no date."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return target


def write_skill(folder: Path, added: Files) -> Path:
    return write_zip(folder / f"{NAME}-skill.zip", _under(NAME, skill(added)))


def write_wheel(folder: Path, added: Files) -> Path:
    with tempfile.TemporaryDirectory() as source:
        extras.write_files(Path(source), {**source_files(), **added})
        extras.build_wheel(Path(source), folder)
    return folder / f"{NAME.replace('-', '_')}-{VERSION}-py3-none-any.whl"


def release(folder: Path, added: Files) -> list[Path]:
    """Write every package, with the `added` files beside the repository's or in their place."""
    folder.mkdir(parents=True, exist_ok=True)
    built = [
        write_skill(folder, added),
        write_zip(folder / f"{NAME}-plugin.zip", plugin(added)),
        mcpb := write_zip(folder / f"{NAME}.mcpb", bundle(added)),
        write_wheel(folder, added),
        server := folder / "server.json",
    ]
    server.write_bytes(listing(mcpb))
    sums = "".join(f"{_sha256(path)}  {path.name}\n" for path in built)
    (checksums := folder / "SHA256SUMS").write_bytes(sums.encode())
    return [*built, checksums]


def check_versions() -> None:
    for name in MANIFESTS:
        if json.loads((ROOT / name).read_bytes())["version"] != VERSION:
            raise BuildError(f"Set the version in {name} to {VERSION}, as in pyproject.toml.")


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _json(value: object) -> bytes:
    return f"{json.dumps(value, indent=2)}\n".encode()


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    parser.add_argument("--cache", type=Path, default=ROOT / ".cache", help="for compiled code")
    parser.add_argument("--branch", help="also commit the plugin to this branch, as a marketplace")
    options = parser.parse_args()
    try:
        check_versions()
        cache = options.cache.absolute()
        added = {**extras.libraries(cache), **extras.past_answers(cache)}
        for built in release(options.folder.absolute(), added):
            print(f"{built} ({built.stat().st_size / 1e6:.1f} MB)")
        if options.branch:
            branch.commit(ROOT, options.branch, plugin(added), f"Build the plugin, {VERSION}")
    except (BuildError, OSError) as error:
        sys.exit(f"Cannot build the packages. {error}")


if __name__ == "__main__":
    main()
