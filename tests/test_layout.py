"""Imports run one way, and each idea has one name, as docs/developing.md says."""

import ast
from collections import Counter
from pathlib import Path

import pytest
from wordle_coach.server.tools import NAMES

ROOT = Path(__file__).parents[1]
LAYERS = [
    ["wordlists", "prompts", "wording"],
    ["engine"],
    ["engine.people", "engine.search"],
    ["engine.solving", "engine.checking"],
    ["engine.coaching", "engine.reading", "engine.lab"],
    ["server.storage", "server.studies", "server.view", "server"],
    ["server.tools"],
    ["server.home", "server.doors", "server.terminal"],
    ["server.commands", "server.cli", "server.__main__"],
]
LEVELS = {name: level for level, layer in enumerate(LAYERS) for name in layer}


def level(parts):
    return LEVELS.get(".".join(parts[:2]), LEVELS[parts[0]])


def upward_imports(module, source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level:
            package = [*module[: -node.level], *filter(None, (node.module or "").split("."))]
            targets = ([*package, alias.name] for alias in node.names)
            yield from (".".join(target) for target in targets if level(target) > level(module))


@pytest.mark.parametrize("top", ["engine", "server"])
def test_no_module_imports_from_a_layer_above_it(top):
    for path in (ROOT / top).rglob("*.py"):
        module = path.relative_to(ROOT).with_suffix("").parts
        assert list(upward_imports(module, path.read_bytes())) == [], path


def test_an_upward_import_shows():
    source = "from ..solving import book\nfrom ..rules import Row"
    assert list(upward_imports(("engine", "people", "crowd"), source)) == ["engine.solving.book"]


def test_every_folder_has_its_layer():
    folders = [path.parent for path in ROOT.glob("[es][ne]*/*/__init__.py")]
    assert {f"{folder.parent.name}.{folder.name}" for folder in folders} <= LEVELS.keys()


def modules(*tops):
    paths = (path for top in tops for path in (ROOT / top).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def imported(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.level]


def type_names(tree):
    """Classes, and aliases such as `Mode = Literal[...]`."""
    for node in tree.body:
        match node:
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) if name[:2].istitle():
                yield from [name] if len(name) > 1 and not name.isupper() else []


def test_no_type_name_is_defined_twice():
    names = Counter(n for tree in modules("engine", "server").values() for n in type_names(tree))
    assert names["Position"] == names["Mode"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_the_engine_words_nothing_itself():
    trees = modules("engine")
    wording = {p for p, t in trees.items() for node in imported(t) if "wording" in str(node.module)}
    assert wording == {"engine/facts.py"}


def test_no_tool_calls_another():
    trees, tools = modules("server/tools"), {*NAMES, "show_board"}
    calls = [
        (path, node.func.id)
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in tools
    ]
    assert calls == []
