import ctypes
import shutil
import subprocess
import sys

import pytest
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.facts import Fact
from wordle_coach.engine.position import Position
from wordle_coach.engine.rules import Row
from wordle_coach.engine.search import Loader, library, loader
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.solving.playout import Playout
from wordle_coach.engine.values import Budget


@pytest.fixture
def failing_compiler(monkeypatch):
    monkeypatch.setattr(loader, "_COMPILER", "print('no room'); raise SystemExit(1)")


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setattr(loader, "find_spec", lambda _: None)


@pytest.fixture
def compiled(search, cache, tmp_path):
    """A cache of the test's own, and the file in it."""
    name = library.file_name(sys.platform, library.processor(), ".o")
    (tmp_path / "search").mkdir()
    return tmp_path, shutil.copy(cache / "search" / name, tmp_path / "search" / name)


@pytest.fixture
def shipped(compiled, tmp_path, no_numba):
    """A shared library, linked from the object code to save compiling again."""
    if sys.platform != "linux" or not shutil.which("ld"):
        pytest.skip("needs Linux and its linker")
    linked = tmp_path / "linked.so"
    subprocess.run(["ld", "-shared", "-z", "notext", "-o", linked, compiled[1]], check=True)
    path = tmp_path / "lib" / library.file_name("linux", library.processor(), ".so")
    library.write(path, linked.read_bytes())
    return path


def total(search, lexicon):
    position = Position.start(lexicon.pool("nyt3158")).after(Row("trace", "BYYBB"))
    value = search.best(position, "safest", Budget())
    assert value.exact
    return value.totals(position.weight).guesses


def test_a_warm_cache_loads_only_when_asked_and_without_numba(search, cache):
    code = """
import pathlib, sys
from wordle_coach.engine.search import Loader
loader = Loader(pathlib.Path(sys.argv[1]))
print(loader.state, "llvmlite" in sys.modules, bool(loader.solver()), loader.state)
print("numba" in sys.modules, "filelock" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", code, cache], encoding="utf-8")
    assert printed.split() == ["compiled", "False", "True", "ready", "False", "False"]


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
    assert cold.problem == Fact("search_not_compiled", log=str(log))
    assert "no room" in log.read_text(encoding="utf-8")
    assert capfd.readouterr() == ("", "")


def test_the_coach_estimates_if_numba_cannot_compile(tmp_path, failing_compiler, lexicon):
    broken = Loader(tmp_path)
    broken.wait()
    position = Position.start(lexicon.pool("nyt3158")).after(Row("trace", "BGGBB"))
    assert Advisor(broken).best(position, "fewest", Budget()) == Playout().best(
        position, "fewest", Budget()
    )


def test_damaged_code_is_never_loaded(compiled):
    cache, path = compiled
    assert Loader(cache).state == "compiled"
    path.write_bytes(path.read_bytes()[:-100])
    assert Loader(cache).state == "not compiled"


@pytest.mark.parametrize(("name", "other"), [("processor", "z80"), ("_source_hash", "edited")])
def test_nor_is_code_for_another_processor_or_source(compiled, monkeypatch, name, other):
    cache, path = compiled
    monkeypatch.setattr(library, name, lambda: other)
    assert Loader(cache).state == "not compiled"
    path.rename(path.with_name(library.file_name(sys.platform, library.processor(), ".o")))
    assert Loader(cache).state == "not compiled"


def test_a_read_only_cache_is_used(compiled, monkeypatch, failing_compiler):
    def refuse(**_):
        raise PermissionError

    monkeypatch.setattr(loader.tempfile, "TemporaryFile", refuse)  # root may write anywhere
    assert Loader(compiled[0]).solver()


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(tmp_path, failing_compiler):
    (tmp_path / "file").touch()
    blocked = Loader(tmp_path / "file")
    blocked.wait()
    assert "wordle-coach-" in blocked.problem["log"] and str(tmp_path) not in blocked.problem["log"]


def test_without_numba(tmp_path, no_numba):
    bare = Loader(tmp_path)
    assert (bare.wait(), bare.state) == (None, "unavailable")
    with pytest.raises(CoachError) as refusal:
        bare.required()
    assert refusal.value.fact.code == "search_needs_numba"


def test_a_shipped_library_needs_no_numba_and_no_cache(shipped, search, lexicon):
    assert total(Loader(None, shipped.parent).solver(), lexicon) == total(search, lexicon)


def test_it_loads_from_a_folder_that_forbids_running_code(shipped, search, lexicon, monkeypatch):
    def forbidding(path, load=ctypes.CDLL):
        if path == str(shipped):
            raise OSError("failed to map segment from shared object")
        return load(path)

    monkeypatch.setattr(ctypes, "CDLL", forbidding)
    assert total(Loader(None, shipped.parent).solver(), lexicon) == total(search, lexicon)


def test_a_damaged_library_is_never_loaded(shipped):
    shipped.write_bytes(shipped.read_bytes().replace(b"play_out", b"play_off"))
    bare = Loader(None, shipped.parent)
    assert (bare.wait(), bare.state) == (None, "unavailable")
    assert bare.problem.code == "search_library_unfit"
