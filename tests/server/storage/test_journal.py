import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from wordle_coach.engine.coaching.recall import FirstTry, Recall
from wordle_coach.engine.coaching.records import EDITION, Mistake, RowCost, SavedGame, Score
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.people.shares import Share
from wordle_coach.engine.rules import Row
from wordle_coach.server.storage.exports import VERSION, is_export, read_export, write_export
from wordle_coach.server.storage.journal import Contents, Journal, JournalError
from wordle_coach.server.storage.ledger import (
    EVERYTHING,
    KINDS,
    UNTIMED,
    Ledger,
    of_drill,
    of_person,
    with_rows,
)

STORED = Path(__file__).parent / "stored"  # files as each version wrote them; never to be changed
RENAMED = {"unmoved_yellows": "overlooked_clue", "guessing_too_soon": "guessing_through_traps"}
RATINGS = (RowCost(0.1, 2.4, True),)
MISTAKES = (Mistake(1, "weak_opener", 0.1),)
GAME = SavedGame(7, (Row("crane", "GGGGG"),), "hard", "today", RATINGS, MISTAKES, EDITION)
SHARE = Share("Robert'); DROP TABLE shares;--", 7, ("BYBBG", "GGGGG"), 2, True)
SCORES = Score("", 5, 7), Score(SHARE.player, 5, 3)
ALL = Contents(
    (GAME,),
    (SHARE,),
    {6: "moist"},
    SCORES,
    (Recall("crane-abc", 1, 1000, FirstTry(5, False, 0.4)),),
)
EXPORT = write_export(Ledger().saving(ALL.records, UNTIMED)[0])

WRITER = """
import os, sqlite3, sys
from pathlib import Path
from wordle_coach.engine.people.shares import Share
from wordle_coach.server.storage.journal import Contents, Journal
journal, name = Journal(Path(sys.argv[1])), sys.argv[2]
class Dying(sqlite3.Connection):
    def execute(self, statement, *values):
        return os._exit(9) if statement == "COMMIT" else super().execute(statement, *values)
if name == "dies":
    connect, name = sqlite3.connect, "x" * 4_000_000  # which spills to the file
    sqlite3.connect = lambda *given, **named: connect(*given, **named, factory=Dying)
for day in range(20):
    journal.save(Contents(shares=[Share(name, day, ("BBBBB",))]))
"""


@pytest.fixture
def journal(tmp_path):
    journal = Journal(tmp_path)
    journal.save(ALL)
    return journal


def writer(folder, name):
    return subprocess.Popen([sys.executable, "-c", WRITER, str(folder), name])


def test_what_is_saved_comes_back(journal):
    assert journal.read() == ALL
    assert journal.read().known_answers == {6: "moist", 7: "crane"}


def test_saving_twice_changes_nothing(journal):
    before = journal.path.read_bytes()
    changes = journal.save(ALL) + journal.merge(journal.ledger())
    assert {change.outcome for change in changes} == {"unchanged"}
    assert journal.path.read_bytes() == before


def test_a_different_game_for_the_same_puzzle_replaces_nothing(journal):
    other = replace(GAME, rows=(Row("moist", "GGGGG"),))
    share = replace(SHARE, patterns=("BBBBB", "GGGGG"))
    changes = journal.save(Contents((other,), (share,), scores=(Score("", 5, 2),)))
    assert [change.outcome for change in changes] == ["conflicting"] * 3
    assert journal.read() == ALL


def test_a_fuller_copy_completes_a_record_and_a_barer_one_does_not_undo_it(tmp_path):
    journal = Journal(tmp_path)
    bare = Contents((SavedGame(None, GAME.rows, "hard", "today"),), (replace(SHARE, score=None),))
    for contents in bare, Contents((GAME,), (SHARE,)), bare:
        journal.save(contents)
    assert journal.read() == Contents((GAME,), (SHARE,))


def test_reading_creates_no_file(tmp_path):
    assert Journal(tmp_path).read() == Contents()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("scope", "erased"),
    [
        (of_person("", 7), ["games"]),
        (of_person("", 6), ["answers"]),
        (of_person("", 5), ["scores"]),
        (with_rows(GAME.rows), ["games"]),
        (of_drill("crane-abc"), ["drills"]),
        (of_person(SHARE.player), ["shares", "scores"]),
        (of_person(SHARE.player, 6), []),
        (of_person("Robert"), []),
        (EVERYTHING, ["games", "shares", "answers", "scores", "scores", "drills"]),
    ],
)
def test_forgetting_erases_what_is_chosen_and_leaves_no_trace(journal, scope, erased):
    assert [KINDS[type(record)] for record in journal.forget([scope])] == erased
    journal.merge(read_export(EXPORT))
    left = (journal.path.read_bytes() + write_export(journal.ledger()).encode()).lower()
    for trace, kind in (b"robert", "shares"), (b'"crane"', "games"), (b"crane-abc", "drills"):
        assert (trace in left) == (kind not in erased)


def closed(path):
    return not path.stat().st_mode & 0o077


@pytest.mark.skipif(sys.platform == "win32", reason="its data folder is closed to others as it is")
def test_the_folder_and_its_files_are_for_their_owner_alone(tmp_path):
    journal = Journal(tmp_path / "new")
    journal.save(ALL)
    assert [closed(journal.folder), closed(journal.path)] == [True, True]
    older = [
        journal.path,
        journal.folder / "journal-2026-01-01.json",
        journal.folder / "answers.json",
    ]
    for other in None, journal.folder / "notes.json":
        for path in filter(None, [journal.folder, *older, other]):
            path.touch()
            path.chmod(0o755)
        journal.read()
        assert all(map(closed, older))
        assert closed(journal.folder) == (not other)
    assert not closed(other)


def execute(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"my shopping list" * 50), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (execute("UPDATE journal SET export = substr(export, 1, 99)"), "damaged"),
        (execute("PRAGMA application_id = 1"), "damaged"),
        (execute(f"PRAGMA user_version = {VERSION + 1}"), "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_left_untouched(journal, spoil, cause):
    spoil(journal.path)
    before = journal.path.read_bytes()
    for use in (
        journal.read,
        lambda: journal.save(Contents(answers={1: "crane"})),
        lambda: journal.forget([EVERYTHING]),
    ):
        with pytest.raises(JournalError) as refusal:
            use()
        assert refusal.value.fact.code == f"journal_{cause}"
    assert journal.path.read_bytes() == before


def test_a_kill_in_mid_write_loses_nothing(journal):
    before, size = journal.read(), journal.path.stat().st_size
    assert writer(journal.folder, "dies").wait() == 9
    assert journal.path.stat().st_size > size
    assert journal.read() == before


def test_two_processes_at_once_lose_nothing(tmp_path):
    writers = [writer(tmp_path, name) for name in ("Mira", "Tobin")]
    assert [process.wait() for process in writers] == [0, 0]
    assert len(Journal(tmp_path).read().shares) == 40


def kept(old, new):
    """Whether all that `old` holds is in `new`, which may have further keys."""
    if isinstance(old, dict):
        return all(kept(value, new[key]) for key, value in old.items() if key != "leak")
    if isinstance(old, list):
        return len(old) == len(new) and all(map(kept, old, new))
    return new == RENAMED.get(old, old)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_versions_journal_and_export_open_whole(tmp_path, version):
    journal = Journal(tmp_path)
    shutil.copy(STORED / f"journal-{version}.sqlite3", journal.path)
    text = (STORED / f"export-{version}.json").read_text(encoding="utf-8")
    before, contents = journal.path.read_bytes(), journal.read()
    assert journal.path.read_bytes() == before
    assert len(contents.games) == 8
    assert read_export(text).contents == contents
    assert kept(json.loads(text) | {"version": VERSION}, json.loads(write_export(journal.ledger())))
    assert {change.outcome for change in journal.merge(read_export(text))} == {"unchanged"}
    journal.save(Contents(drills=ALL.drills))
    assert journal.read() == replace(contents, drills=journal.read().drills) != contents


def test_the_causes_of_version_1_become_mistakes():
    export = read_export((STORED / "export-1.json").read_text(encoding="utf-8"))
    assert export.contents.games[-1].mistakes == (Mistake(2, "overlooked_clue", 0.8182),)


def test_what_version_3_forgot_stays_forgotten():
    """It is version 2's journal, with Idris forgotten and a game's mode corrected."""
    old, new = (read_export((STORED / f"export-{n}.json").read_text("utf-8")) for n in (2, 3))
    assert "Idris" in old.contents.results()
    assert old.merging(new)[0].contents.results() == new.contents.results()
    assert "Idris" not in new.contents.results()


def test_a_record_that_could_not_be_read_back_is_not_stored(tmp_path):
    journal = Journal(tmp_path)
    shutil.copy(STORED / "journal-1.sqlite3", journal.path)
    with pytest.raises(UnreadableError):
        journal.save(Contents(scores=(Score("Mira", 1, None),)))
    assert journal.path.read_bytes() == (STORED / "journal-1.sqlite3").read_bytes()


def test_an_export_is_read_however_it_was_laid_out_again():
    export = json.loads(EXPORT)
    for text in json.dumps(export, sort_keys=True), f"```json\n{json.dumps(export)}\n```":
        assert is_export(text)
        assert read_export(text).contents == ALL


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (f'"version": {VERSION}', '"version": 0', {"key": "version"}),
        ('"drills": [', '"drills": [[', {}),
        ('"scores"', '"points"', {"key": "scores"}),
        ('"mode"', '"style"', {"key": "games", "number": 1, "field": "mode"}),
        ('"crane"', '"cr ne"', {"field": "word"}),
        ('"pattern": "GGGGG"', '"pattern": "GGGGB"', {"field": "rows"}),
        ('"luck": 2.4', '"luck": NaN', {"field": "luck"}),
        ('"puzzle": 7', '"puzzle": true', {"field": "puzzle"}),
        ('"puzzle": 5', '"puzzle": null', {"key": "scores", "field": "puzzle"}),
        ('"score": 3', '"score": 8', {"key": "scores", "field": "score"}),
        ('"6"', '"six"', {"key": "answers", "number": 1}),
        ('"saved"', '"kept"', {"field": "saved"}),
        ('"forgotten": {', '"forgotten": {"a": "b"', {"key": "forgotten"}),
    ],
)
def test_a_damaged_export_is_refused_whole(old, new, fault):
    text = EXPORT.replace(old, new)
    assert is_export(text)
    with pytest.raises(UnreadableError) as refusal:
        read_export(text)
    assert fault.items() <= refusal.value.fact["fault"].fields.items()


def test_a_newer_export_is_refused():
    with pytest.raises(UnreadableError) as refusal:
        read_export(EXPORT.replace(f'"version": {VERSION}', f'"version": {VERSION + 1}'))
    assert refusal.value.fact.code == "export_newer"
