"""Use an unpacked skill with this Python, as a chat's sandbox would: review a game exactly, name a
past answer and get a clue.

sandbox.py SKILL [--every-tool]

A call that reaches for the network fails, as does one that writes in the skill's folder.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

SKILL = Path(sys.argv[1]).absolute()
BEGUN, ONE_LEFT = "crane:BYBBG", "crane:BYBBG prose:BYBBG three:BBGYG"
GAME = f"{ONE_LEFT} verge:GGGGG"
SHARE = "[{day}/06/2026, 07:15:02] {name}: Wordle {puzzle} 2/6\n\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩\n"
CHAT = "".join(
    SHARE.format(day=day, name=name, puzzle=1806 + day + 1)
    for day in (13, 14, 15)
    for name in ("Mira", "Zoë")
)
# A tool is given those of these that it has parameters for, unless it is in CALLS.
ARGUMENTS = {"game": BEGUN, "text": BEGUN, "word": "crane", "guesses": "three", "opener": "crane"}
CALLS = {
    "read_picture": {"path": "board.png"},
    "rate_game": {"game": GAME, "page": "review.html"},
    "practice": {"guess": "crane"},
    "infer_openers": {"path": "chat.txt"},
    "compare_friends": {"path": "chat.txt"},
    "save_to_journal": {"game": GAME, "day": "today", "path": "chat.txt"},
    "journal_report": {},
    "export_journal": {"path": "journal.json"},
    "forget_from_journal": {"player": "Mira"},
}
CLUES = ("hint_broad", "hint_close")
PATIENT = {"seconds": 30}  # the machine may be busy
NO_NETWORK = """
import os, sys
def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("The script reached for the network.", file=sys.stderr)
        os._exit(1)
sys.addaudithook(refuse)
"""


def coach(*words, home="home"):
    settings = {"WORDLE_COACH_HOME": home, "WORDLE_COACH_OFFLINE": "1", "PYTHONPATH": "guard"}
    command = [sys.executable, SKILL / "scripts" / "coach.py", *words]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, ""), f"{words}: {done.stderr}"
    assert "`wordle-coach " not in done.stdout, f"{words} advises a command: {done.stdout}"
    return done.stdout


def write_inputs():
    Path("guard").mkdir()
    Path("guard", "sitecustomize.py").write_text(NO_NETWORK, encoding="utf-8")
    Path("chat.txt").write_text(CHAT, encoding="utf-16")
    Path("answers.csv").write_text("Date,Answer\n2021-06-19,cigar\n", encoding="utf-8")
    picture = Image.new("RGB", (340, 150), "white")
    for i, colour in enumerate("BYBBG" + "BBGYG"):
        x, y = 10 + i % 5 * 65, 10 + i // 5 * 65
        fill = {"G": "#6aaa64", "Y": "#c9b458", "B": "#787c7e"}[colour]
        ImageDraw.Draw(picture).rectangle((x, y, x + 59, y + 59), fill)
        letter = "CRANETHREE"[i]
        ImageDraw.Draw(picture).text((x + 30, y + 30), letter, "white", anchor="mm", font_size=34)
    picture.save("board.png")


def fields(tool, **given):
    return json.loads(coach(tool, json.dumps(given), "--json"))


def coach_a_game():
    assert fields("rate_game", game=GAME, **PATIENT)["exact"]
    assert fields("lookup_word", word="cigar")["used_on"][0] == "2021-06-19"
    assert fields("get_hint", game=ONE_LEFT, kind="meaning")["hint_code"] in CLUES


def call_every_tool():
    coach("history", "import", "answers.csv")
    results = {}
    for entry in coach("--list").split("\n\n"):
        name, *parameters = re.findall(r"(?m)^\s*(\w+)", entry)
        offered = CALLS.get(name, ARGUMENTS) | PATIENT
        given = {key: value for key, value in offered.items() if key in parameters}
        results[name] = coach(name, json.dumps(given))
    assert CALLS.keys() <= results.keys()
    assert "crane:BYBBG three:BBGYG" in results["read_picture"]

    Path("another").mkdir()  # the journal goes to another chat
    Path("home", "cache").rename("another/cache")  # only to save time
    for _ in range(2):
        coach("save_to_journal", '{"path": "journal.json"}', home="another")
        assert coach("journal_report", home="another") == results["journal_report"]


files = sorted(SKILL.rglob("*"))
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    write_inputs()
    coach_a_game()
    if "--every-tool" in sys.argv:
        call_every_tool()
assert sorted(SKILL.rglob("*")) == files
print(f"The skill works on Python {sys.version.split()[0]}.")
