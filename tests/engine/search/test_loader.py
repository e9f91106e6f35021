import importlib.metadata
import shutil
import subprocess
import sys

import pytest
from wordle_coach.engine.search import Loader, loader


def run(code, *arguments):
    command = [sys.executable, "-c", f"from wordle_coach.engine.search import Loader\n{code}"]
    return subprocess.check_output([*command, *map(str, arguments)], encoding="utf-8").split()


@pytest.fixture
def failing_compiler(monkeypatch):
    monkeypatch.setattr(loader, "_COMPILER", "print('no room'); raise SystemExit(1)")


def test_a_warm_cache_loads_at_once_and_only_when_asked(search, cache):
    code = """
import pathlib, sys
loader = Loader(pathlib.Path(sys.argv[1]))
print(loader.state, "numba" in sys.modules, bool(loader.solver()), loader.state)
"""
    assert run(code, cache) == ["compiled", "False", "True", "ready"]


def test_a_cold_cache_does_not_hold_up_the_caller(tmp_path, monkeypatch):
    release = tmp_path / "release"
    waiting = f"import os, time\nwhile not os.path.exists({str(release)!r}): time.sleep(0.01)"
    monkeypatch.setattr(loader, "_COMPILER", waiting)
    cold = Loader(tmp_path)
    try:
        assert cold.state == "not compiled"
        assert (cold.solver(), cold.solver(), cold.state) == (None, None, "compiling")
    finally:
        release.touch()
        cold.wait()


def test_a_failure_is_logged_and_kept_off_the_callers_streams(tmp_path, failing_compiler, capfd):
    cold = Loader(tmp_path)
    assert (cold.wait(), cold.state) == (None, "failed")
    [log] = tmp_path.rglob("*.log")
    assert str(log) in cold.problem and "no room" in log.read_text(encoding="utf-8")
    assert capfd.readouterr() == ("", "")


def test_damaged_code_is_never_loaded(search, cache, tmp_path):
    shutil.copytree(cache / "search", tmp_path / "search")
    assert Loader(tmp_path).state == "compiled"
    for path in tmp_path.rglob("*.nbc"):
        path.write_bytes(path.read_bytes()[:-100])
    assert Loader(tmp_path).state == "not compiled"


def test_code_for_another_processor_is_not_compiled_again_in_the_caller(search, cache, tmp_path):
    shutil.copytree(cache / "search", tmp_path / "search")
    code = """
import os, pathlib, sys
from wordle_coach.engine.search import loader
os.environ["NUMBA_CPU_NAME"] = "generic"
loader._COMPILER = "import sys; print('asked to compile')"
print(Loader(pathlib.Path(sys.argv[1])).wait())
"""
    assert run(code, tmp_path) == ["None"]
    assert any(b"asked to compile" in log.read_bytes() for log in tmp_path.rglob("*.log"))


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(tmp_path, failing_compiler):
    (tmp_path / "file").touch()
    blocked = Loader(tmp_path / "file")
    blocked.wait()
    assert "wordle-coach-" in blocked.problem and str(tmp_path) not in blocked.problem


def test_without_numba(tmp_path, monkeypatch):
    def missing(name):
        raise importlib.metadata.PackageNotFoundError(name)

    monkeypatch.setattr(importlib.metadata, "version", missing)
    bare = Loader(tmp_path)
    assert (bare.wait(), bare.state) == (None, "unavailable")
    assert "pip install numba" in bare.problem
