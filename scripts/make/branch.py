"""Putting built files on a branch of their own, without touching the checkout."""

import subprocess
import tempfile
from pathlib import Path

from scripts.make.contents import BuildError, Files
from scripts.make.extras import run, write_files

_AUTHOR = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "wordle-coach"), ("EMAIL", "build@wordle-coach.invalid"))
}


def commit(repository: Path, branch: str, files: Files, message: str) -> None:
    """Make `files` all that `branch` holds. Its history is kept, so that clones of it can pull."""
    tips = (_tip(repository, f"refs/{kind}/{branch}") for kind in ("heads", "remotes/origin"))
    parent = next(filter(None, tips), "")
    with tempfile.TemporaryDirectory() as folder:
        write_files(tree := Path(folder, "tree"), files)
        settings = _AUTHOR | {"GIT_INDEX_FILE": f"{folder}/index", "GIT_WORK_TREE": str(tree)}

        def git(*words: str) -> str:
            return run(["git", "-C", repository, "-c", "core.autocrlf=false", *words], settings)

        if parent and git("log", "-1", "--format=%ae", parent) != _AUTHOR["GIT_AUTHOR_EMAIL"]:
            raise BuildError(f"The branch {branch} is not one that this script made.")
        git("add", "--all", "--force")
        parents = ["-p", parent] if parent else []
        built = git("commit-tree", git("write-tree"), *parents, "-m", message)
        git("update-ref", f"refs/heads/{branch}", built)


def _tip(repository: Path, reference: str) -> str:
    command = ["git", "-C", repository, "rev-parse", "--verify", "--quiet", reference]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout.strip()
