"""What can be checked of Windows and macOS from any machine."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from wordle_coach.server import __main__, cli

from scripts import launch
from scripts.make import contents

ROOT = Path(__file__).parents[1]
UNIX_ONLY = {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "curses", "readline"} | {
    *("fork", "getuid", "geteuid", "killpg", "setsid", "sched_getaffinity", "preexec_fn"),
    *("SIGALRM", "SIGHUP", "SIGKILL", "SIGPIPE", "AF_UNIX", "add_signal_handler"),
}


def names_in(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case (
                ast.alias(name) | ast.ImportFrom(name) | ast.Attribute(_, name) | ast.keyword(name)
            ):
                yield name


def test_the_product_uses_nothing_that_only_unix_has():
    assert UNIX_ONLY & set(names_in("import fcntl, os; os.fork()")) == {"fcntl", "fork"}
    for name in contents.package_files():
        if name.endswith(".py"):
            assert not UNIX_ONLY.intersection(names_in((ROOT / name).read_bytes())), name


def test_every_file_name_is_allowed_and_distinct_whatever_its_case():
    names = [name.lower() for name in contents.package_files()]
    assert len(set(names)) == len(names)
    reserved = re.compile(r'[<>:"|?*]|/(con|prn|aux|nul|com\d|lpt\d)[./]')
    assert list(filter(reserved.search, names)) == []


@pytest.mark.parametrize(
    ("platform", "machine", "python", "numba"),
    [
        ("linux", "x86_64", "3.11", "0.68"),
        ("linux", "aarch64", "3.15", "0.68"),
        ("darwin", "arm64", "3.14", "0.68"),
        ("darwin", "x86_64", "3.13", "0.62"),
        ("win32", "AMD64", "3.11", "0.68"),
        ("win32", "ARM64", "3.13", "0.68"),
        ("darwin", "x86_64", "3.14", None),
        ("win32", "ARM64", "3.11", None),
        ("win32", "x86", "3.12", None),
        ("linux", "armv7l", "3.11", None),
        ("linux", "x86_64", "3.16", None),
        ("freebsd14", "amd64", "3.11", None),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(platform, machine, python, numba):
    system = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    wanted = map(Requirement, contents.PROJECT["project"]["dependencies"])
    ranges = [r.specifier for r in wanted if r.name == "numba" and r.marker.evaluate(system)]
    assert [max(each.filter(["0.62", "0.68"])) for each in ranges] == ([numba] if numba else [])
    if platform != "freebsd14" and machine not in ("x86", "armv7l"):  # some Python has it
        assert (python in SpecifierSet(launch.python_with_numba(platform, machine))) == bool(numba)


@pytest.mark.parametrize("console", ["cp437", "cp1252"])
def test_emoji_and_spaces_survive_a_legacy_console(console, tmp_path):
    game = tmp_path / "Zoë's games" / "day one.txt"
    game.parent.mkdir()
    game.write_bytes("crane ⬛🟨⬛⬛🟩\r\n".encode("utf-16"))  # as PowerShell writes it
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    done = subprocess.run(
        [sys.executable, *strict, "-m", "wordle_coach.server", "import_game", game],
        env=os.environ | {"PYTHONIOENCODING": console, "WORDLE_COACH_HOME": str(game.parent)},
        capture_output=True,
        encoding="utf-8",
    )
    assert "⬛🟨⬛⬛🟩" in done.stdout, done.stderr


def test_windows_does_not_take_a_template_for_file_names(monkeypatch):
    settings = {}
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(sys, "argv", ["wordle-coach", "--help"])
    monkeypatch.setattr(cli, "app", settings.update)
    __main__.main()
    assert settings["windows_expand_args"] is False
