"""Every fact has its words, and all the words are for some fact."""

import ast
import fnmatch
import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest
from wordle_coach import wording
from wordle_coach.engine import errors
from wordle_coach.engine.facts import Fact

ROOT = Path(__file__).parents[1]
REFUSALS = {*vars(errors), "UsageError", "JournalError", "HistoryError"}


@cache
def source_nodes():
    paths = [path for top in ("engine", "server") for path in (ROOT / top).rglob("*.py")]
    return [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]


def names_in(template):
    for _, name, style, _ in Formatter().parse(template):
        if name:
            yield name.partition(".")[0].partition("[")[0]
            yield from names_in(style)


def test_no_code_is_worded_twice():
    files = (ROOT / "wording").glob("*.toml")
    codes = Counter(code for file in files for code in tomllib.loads(file.read_text("utf-8")))
    assert [code for code, count in codes.items() if count > 1] == []


def test_every_code_has_a_default_and_only_real_listeners():
    for code, choices in wording.templates().items():
        assert {"default"} <= choices.keys() <= {"default", *get_args(wording.Listener)}, code


def test_every_fact_gives_the_fields_that_its_words_need():
    wrong = []
    for path, node in source_nodes():
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str(code))], keywords) if (
                name == "Fact" or name in REFUSALS
            ):
                given = {keyword.arg for keyword in keywords}
                needed = {n for text in wording.templates()[code].values() for n in names_in(text)}
                if None not in given and needed - given:
                    wrong.append((path.name, code, needed - given))
    assert wrong == []


def test_all_the_words_are_for_some_fact():
    """A code stands in the source whole, or as a pattern such as f"{cause}_rule"."""
    codes = set()
    for _, node in source_nodes():
        match node:
            case ast.Constant(str(text)) if text.isidentifier():
                codes.add(text)
            case ast.JoinedStr(parts):
                pattern = "".join(p.value if isinstance(p, ast.Constant) else "*" for p in parts)
                if re.fullmatch(r"[\w*]*[a-z][\w*]*", pattern) and "_" in pattern:
                    codes.update(fnmatch.filter(wording.templates(), pattern))
    assert wording.templates().keys() - codes == set()


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{words!u:and} {words:plural fits/fit}", "CRANE, SLATE and TRACE fit"),
        ("{one:count word}, {chance:percent}, {one:ordinal}", "1 word, 40%, first"),
        ("a{one:if , {chance:.1f}}{one:unless never}", "a, 0.4"),
        ("{facts}", "ZATCH is not in the word list."),
        ("{typed} {typed!r}", "{one} '{one}'"),
    ],
)
def test_templates(monkeypatch, template, expected):
    monkeypatch.setitem(wording.templates(), "trial", {"default": template})
    facts = [Fact("not_accepted", word="zatch")]
    fields = {"words": ["crane", "slate", "trace"], "one": 1, "chance": 0.4, "typed": "{one}"}
    assert str(Fact("trial", facts=facts, **fields)) == expected


def test_a_player_is_not_told_about_parameters():
    with wording.listening("page"):
        assert "`" not in str(Fact("out_of_time"))
    assert "`seconds`" in str(Fact("out_of_time"))
