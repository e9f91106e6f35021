"""The bundle, the skill zip and its script, and the launcher. .ci/packages installs them all."""

import ast
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from datetime import UTC, datetime, timedelta
from importlib.util import find_spec
from pathlib import Path

import pytest
from stand_in import SHIPPED, answer_of, answer_service, rewind
from wordle_coach.engine.puzzles import puzzle_on
from wordle_coach.server.storage import answer_service as service
from wordle_coach.server.tools import TOOLS

from scripts import build_packages, coach, launch
from scripts.make import branch, contents, extras
from scripts.make.contents import BuildError
from scripts.stand_ins.filelock import FileLock

ROOT = Path(__file__).parents[1]
SANDBOX = ("numpy", "charset_normalizer", "dateutil", "six", "PIL", "scipy")


@pytest.fixture(scope="module")
def skill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my skills")
    with zipfile.ZipFile(build_packages.write_skill(folder, {})) as archive:
        archive.extractall(folder)
    return folder / "wordle-coach"


@pytest.fixture(scope="module")
def script(skill, tmp_path_factory):
    """Runs the unpacked script in a Python that sees only the libraries named."""
    home, sites = tmp_path_factory.mktemp("home"), {}

    def run(*arguments, stdin="", libraries=SANDBOX):
        if not (site := sites.get(libraries)):
            site = sites[libraries] = tmp_path_factory.mktemp("site")
            for name in filter(find_spec, libraries):  # only some dateutils need six
                source = Path(find_spec(name).origin)
                source = source.parent if source.stem == "__init__" else source
                (site / source.name).symlink_to(source)
        kept = {key: value for key, value in os.environ.items() if key != "WORDLE_COACH_HOME"}
        settings = {"PYTHONPATH": site, "HOME": home, "USERPROFILE": home}
        return subprocess.run(
            [sys.executable, "-S", skill / "scripts" / "coach.py", *arguments],
            env=kept | settings | {"PYTHONIOENCODING": "cp437"},
            cwd=home,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )

    run.home = home
    return run


def test_there_is_one_version(monkeypatch):
    build_packages.check_versions()
    monkeypatch.setattr(build_packages, "VERSION", "99")
    with pytest.raises(BuildError, match=r"Set the version in manifest\.json to 99"):
        build_packages.check_versions()


def test_every_folder_of_code_is_packaged():
    tops = ("engine", "server", "prompts", "wording", "wordlists")
    files = (file for top in tops for file in (ROOT / top).rglob("[!.]*") if file.is_file())
    source = {file.relative_to(ROOT).as_posix() for file in files if file.suffix != ".pyc"}
    assert source - set(contents.package_files()) == set()


def test_the_bundle_holds_what_its_manifest_and_pyproject_name():
    bundle = build_packages.bundle({})
    entry = json.loads(bundle["manifest.json"])["server"]["entry_point"]
    assert {entry, "pyproject.toml", "README.md", "server/cli.py"} <= bundle.keys()
    assert bundle[".python-version"].decode().strip() == launch.PYTHON_FOR_ALL


def test_the_plugin_has_one_skill_and_a_new_version_for_new_contents():
    old, new = (build_packages.plugin({"wordlists/a.txt": text}) for text in (b"old", b"new"))
    assert [name for name in new if name.endswith("SKILL.md")] == ["skills/wordle-coach/SKILL.md"]
    assert new["wordlists/a.txt"] == new["skills/wordle-coach/wordlists/a.txt"] == b"new"
    assert old[build_packages.PLUGIN_MANIFEST] != new[build_packages.PLUGIN_MANIFEST]


def test_the_branch_holds_the_last_build_alone_and_never_replaces_source(tmp_path):
    def git(*words):
        return extras.run(["git", "-C", tmp_path, "-c", "user.name=A", *words])

    git("init", "--initial-branch=main")
    (tmp_path / "source.txt").write_bytes(b"source")
    git("add", ".")
    git("-c", "user.email=a@example.org", "commit", "-m", "Source")
    for name in ("old.so", "lib/new.so"):
        branch.commit(tmp_path, "plugin", {name: b"built"}, name)
    assert git("ls-tree", "-r", "--name-only", "plugin") == "lib/new.so"
    assert git("log", "--format=%s", "plugin").split() == ["lib/new.so", "old.so"]
    with pytest.raises(BuildError, match="not one that this script made"):
        branch.commit(tmp_path, "main", {"new.so": b""}, "Oops")
    assert (git("status", "--porcelain"), git("ls-files")) == ("", "source.txt")


def test_the_registrys_listing_names_this_release_and_this_bundle(tmp_path):
    (bundle := tmp_path / "wordle-coach.mcpb").write_bytes(b"a bundle")
    listing = json.loads(build_packages.listing(bundle))
    (package,) = listing["packages"]
    assert package["identifier"].endswith(f"/v{build_packages.VERSION}/{bundle.name}")
    assert package["fileSha256"] == hashlib.sha256(b"a bundle").hexdigest()
    assert len(listing["description"]) <= 100


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ({"weights.dat": b"PK\x03\x04"}, "weights.dat is an archive"),
        ({f"{number}.txt": b"" for number in range(201)}, "201 files"),
        ({"large.txt": bytes(30_000_001)}, "takes 30,000,000"),
    ],
)
def test_a_skill_that_would_be_refused_is_not_built(monkeypatch, added, message):
    monkeypatch.setattr(build_packages, "skill_files", dict)
    with pytest.raises(BuildError, match=message):
        build_packages.skill(added)


def test_the_libraries_are_compiled_once_for_each_source(tmp_path, monkeypatch):
    def compile(command):
        command[-1].mkdir(parents=True)
        (command[-1] / "search.so").write_bytes(kernel.read_bytes())
        compiled.append(command)

    (kernel := tmp_path / "engine/search/kernels/scan.py").parent.mkdir(parents=True)
    compiled = []
    monkeypatch.setattr(extras, "ROOT", tmp_path)
    monkeypatch.setattr(extras, "_compiler", lambda folder: sys.executable)
    monkeypatch.setattr(extras, "run", compile)
    for source in (b"old", b"old", b"new"):
        kernel.write_bytes(source)
        assert extras.libraries(tmp_path) == {"engine/search/lib/search.so": source}
    assert len(compiled) == 2


def test_a_build_that_cannot_compile_says_what_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(extras.shutil, "which", lambda name: sys.executable)  # it is no uv
    with pytest.raises(BuildError, match=r"This failed: .* venv"):
        extras.libraries(tmp_path)


def test_the_build_adds_the_later_answers_once_and_none_offline(tmp_path, monkeypatch):
    def last_lines():
        return (
            extras.past_answers(tmp_path)["wordlists/past-answers.txt"].decode().splitlines()[-3:]
        )

    monkeypatch.setattr(service, "PAUSE", 0)
    rewind(monkeypatch, shipped=1799, ended=1801)
    first, second = (f"{puzzle} {answer_of(puzzle)}" for puzzle in (1800, 1801))
    with answer_service(monkeypatch) as server:
        server.faults[1800] = [403]
        assert last_lines()[1:] == ["1799 chuck", second]
        assert last_lines() == ["1799 chuck", first, second]
        assert server.asked == [1801, 1800, 1800]
    assert extras.past_answers(tmp_path) == {}


def sources(skill):
    """The modules that the script may run. numba runs the kernels elsewhere."""
    parts = (skill / coach.JOINED).read_bytes().split(coach.HEADING)[1:]
    apart = {file.relative_to(skill).as_posix(): file.read_bytes() for file in skill.rglob("*.py")}
    found = apart | {a.decode(): b for a, _, b in (part.partition(b"\n") for part in parts)}
    return {name: source for name, source in found.items() if "/kernels/" not in name}


def test_the_skill_imports_only_what_a_sandbox_has(skill):
    ours = {"wordle_coach", "filelock", "platformdirs"}  # the script does without the real ones
    imported = set()
    for name, source in sources(skill).items():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                imported |= {(alias.name.partition(".")[0], name) for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add((node.module.partition(".")[0], name))
    known = {*sys.stdlib_module_names, *coach.LIBRARIES, *ours}
    assert ("numpy", "engine/table.py") in imported
    assert {pair for pair in imported if pair[0] not in known} <= {
        ("pydantic", "engine/lab/sweep.py")  # only a sweep does, and no tool runs one
    }


def test_the_skill_knows_the_answers_built_in_and_those_imported(script, tmp_path):
    assert "answer on 2021-06-20." in script("lookup_word", '{"word": "rebut"}').stdout
    (table := tmp_path / "answers.csv").write_text(f"{max(SHIPPED) + 1},zonal", encoding="utf-8")
    assert "1 of them new" in script("history", "import", table).stdout
    assert "It was the answer" in script("lookup_word", '{"word": "zonal"}').stdout


def test_today_is_the_players_day(script):
    day = (datetime.now(UTC) - timedelta(hours=23)).date()  # somewhere it is, or has just been
    game = {"game": f"puzzle={puzzle_on(day)} crane:GGGGG", "day": "today"}
    done = script("save_to_journal", json.dumps(game), "--today", str(day))
    assert (done.stderr, "clock" in done.stdout) == ("", False)
    unsure = script("save_to_journal", '{"game": "slate:GGGGG", "day": "today"}').stdout
    assert "by this computer's clock" in unsure


def test_bytecode_is_kept_until_it_is_damaged_or_its_source_changes(tmp_path, monkeypatch):
    def value(source):
        return coach.Module("m", "m.py", source, tmp_path).get_code("m").co_consts[0]

    assert value(b"x = 1") == 1
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    assert [value(b"x = 1"), value(b"x = 2")] == [1, 2]
    monkeypatch.setattr(coach.Module, "source_to_code", None)
    assert value(b"x = 2") == 2


def test_the_skill_has_every_page_that_it_links_and_no_manifest(skill):
    links = re.findall(r"\]\(([^):#]+)", (skill / "SKILL.md").read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (skill / link).is_file()] == []
    assert not [*skill.rglob("plugin.json"), *skill.rglob("manifest.json")]


def test_the_script_coaches_with_the_sandboxs_libraries(script):
    board = script("import_game", "-", stdin='{"text": "crane\n⬛🟨⬛⬛🟩"}')
    assert "🟨" in board.stdout
    assert "Game: crane:BYBBG" in board.stdout
    left = json.loads(script("count_remaining", "--json", '{"game": "crane:BYBBG"}').stdout)
    assert left["likely_count"] == 51
    assert "Values are estimates" in left["notes"][0]
    assert not list(script.home.rglob("patterns-*"))  # neither call needs the table


def test_the_script_reads_an_upload(script, tmp_path):
    from PIL import Image, ImageDraw

    picture = Image.new("RGB", (340, 150), "white")
    colours = {"G": "#6aaa64", "Y": "#c9b458", "B": "#787c7e"}
    for i, colour in enumerate("BYBBG" + "BBGYG"):
        x, y = 10 + i % 5 * 65, 10 + i // 5 * 65
        ImageDraw.Draw(picture).rectangle((x, y, x + 59, y + 59), colours[colour])
    picture.save(path := tmp_path / "my board.png")
    done = script("read_picture", json.dumps({"path": str(path), "words": "crane three"}))
    assert "Game: crane:BYBBG three:BBGYG" in done.stdout, done.stderr


def test_the_script_lists_every_tool_and_parameter(script):
    listing = script("--list").stdout
    for tool, entry in zip(TOOLS, listing.split("\n\n"), strict=True):
        assert re.findall(r"(?m)^\s*(\w+)", entry) == [
            tool.name,
            *(p.name for p in tool.parameters),
        ]


@pytest.mark.parametrize(
    ("libraries", "tool", "packages"),
    [
        ((), "import_game", "numpy pillow scipy charset-normalizer python-dateutil"),
        (SANDBOX[:-1], "read_picture", "scipy"),
    ],
)
def test_the_script_prints_the_command_for_what_is_missing(script, libraries, tool, packages):
    done = script(tool, '{"data": "AAAA"}', libraries=libraries)
    assert done.returncode == 1
    assert done.stderr.endswith(f" -m pip install {packages}\n")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve"], "There is no tool 'solve'"),
        (["import_game", "{text: crane}"], "must be a JSON object"),
        (["import_game", '["crane"]'], "must be a JSON object"),
        (["import_game", '{"game": ""}'], "import_game has no parameter 'game'"),
        (["history", "sync"], "history import FILE"),
        (["practice", "--today", "25/12"], "YYYY-MM-DD"),
        (["practice", "--today", "2022-01-01"], "it is not 2022-01-01 anywhere"),
    ],
)
def test_the_script_names_a_mistake(script, arguments, message):
    done = script(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_the_stand_in_lock_has_one_holder(tmp_path):
    with FileLock(tmp_path / "lock"), pytest.raises(TimeoutError), FileLock(tmp_path / "lock", 0):
        pass
    with FileLock(tmp_path / "lock", 0):
        pass


@pytest.fixture
def installer(monkeypatch):
    """The commands that the launcher gives uv, which here only makes the environment's Python."""
    given = []

    def install(command, advice):
        given.append(command[1])
        if command[1] == "venv":
            python = Path(command[-3], "Scripts/python.exe" if launch.WINDOWS else "bin/python")
            python.parent.mkdir(parents=True)
            python.touch()

    monkeypatch.setattr(launch, "find_uv", lambda data: "uv")
    monkeypatch.setattr(launch, "install", install)
    return given


def test_the_launcher_installs_once_and_again_after_an_update(installer, tmp_path, monkeypatch):
    assert launch.environment(tmp_path) == launch.environment(tmp_path)
    assert installer == ["venv", "pip"]
    (tmp_path / "pyproject.toml").write_bytes(b"")
    monkeypatch.setattr(launch, "ROOT", tmp_path)
    launch.environment(tmp_path)
    assert installer == ["venv", "pip", "pip"]


def test_the_launcher_settles_for_a_python_without_numba(tmp_path, monkeypatch):
    def install(command, advice):
        asked.append(command[-1])
        if "<" in command[-1]:
            raise launch.LaunchError(advice)

    asked = []
    monkeypatch.setattr(launch, "install", install)
    launch.create("uv", tmp_path)
    assert ["<" in each for each in asked] == [True, False]


def test_the_launcher_tells_the_client_what_is_missing(tmp_path, monkeypatch, capsys):
    requests = b'{"id": 7, "method": "initialize"}\n{"method": "notifications/initialized"}\n'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(requests), encoding="utf-8"))
    monkeypatch.setattr(launch, "installed_here", lambda: False)
    monkeypatch.setattr(launch, "find_uv", lambda data: None)
    monkeypatch.setenv("CLAUDE_PLUGIN_DATA", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(SystemExit, match="1"):
        launch.main()
    output = capsys.readouterr()
    reply = json.loads(output.out)
    assert reply["id"] == 7
    assert "It needs uv" in reply["error"]["message"]
    assert reply["error"]["message"] in output.err
