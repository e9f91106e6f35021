"""The docs' examples are run, and must print what the docs show. `...` stands for any text."""

import doctest
import re
import shlex
import sys
from importlib import import_module
from pathlib import Path

import pytest
from wordle_coach.server.__main__ import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LINKING = [*PAGES, ROOT / "CHANGELOG.md", ROOT / "SKILL.md", *ROOT.glob("[pw]*/*.md")]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture
def newcomer(cache, search, tmp_path, monkeypatch):
    """An empty home and an empty working folder, but for the compiled search."""
    (tmp_path / "cache").symlink_to(cache)
    monkeypatch.setenv("WORDLE_COACH_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands_print_what_the_page_shows(page, newcomer, monkeypatch, capsys):
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = example.partition("\n")
        monkeypatch.setattr(sys, "argv", shlex.split(command))
        assert sys.argv[0] == "wordle-coach"
        try:
            main()
        except SystemExit as end:
            assert shown or not end.code, command  # a refusal must be shown as one
        printed = "".join(capsys.readouterr())
        assert not shown or doctest.OutputChecker().check_output(shown, printed, LOOSELY), (
            f"{command} printed:\n{printed}"
        )


@pages_with("(?:pycon|python)")
def test_python_gives_what_the_page_shows(page, newcomer):
    text = "\n".join(blocks(page, "(?:pycon|python)"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(examples).failed == 0


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in LINKING:
        for link in re.findall(
            r"\]\((?!https?:|(?:\.\./)+releases)(.*?)\)", page.read_text("utf-8")
        ):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, link))
    assert broken == []


def modules_with_examples():
    paths = (path for top in ("engine", "server", "wording") for path in (ROOT / top).rglob("*.py"))
    found = (path.relative_to(ROOT) for path in paths if ">>> " in path.read_text("utf-8"))
    return sorted(".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in found)


@pytest.mark.parametrize("name", modules_with_examples())
def test_docstrings_give_what_they_show(name):
    failed, tried = doctest.testmod(import_module(f"wordle_coach.{name}"), optionflags=LOOSELY)
    assert tried > failed == 0
