"""Imports run one way, as docs/developing.md says."""

import ast
from pathlib import Path

import pytest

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
