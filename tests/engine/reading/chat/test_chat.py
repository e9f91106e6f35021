import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wordle_coach.engine.errors import CoachError, LimitError, UnreadableError
from wordle_coach.engine.reading.chat import reader as chat
from wordle_coach.engine.reading.chat.reader import (
    Chat,
    Share,
    decode_text,
    read_chat,
    read_chat_file,
)

GRID = "⬛🟨⬛⬛🟩\n⬛⬛⬛🟨🟩\n🟩🟩🟩🟩🟩"
PATTERNS = ("BYBBG", "BBBYG", "GGGGG")
FIRST = f"Wordle 1,903 3/6\n\n{GRID}"
SECOND = "Wordle 1\xa0903 2/6*\n\n⬜🟦⬜⬜⬜\n🟧🟧🟧🟧🟧"
MIRA = Share("Mira", 1903, PATTERNS, 3)
ZOE = Share("Zoë Park", 1903, ("BYBBB", "GGGGG"), 2, hard=True)
BOTH = Chat((MIRA, ZOE), {})
WHATSAPP = f"[04/09/2026, 07:15:02] Mira: {FIRST}\n[04/09/2026, 07:16:40] Zoë Park: {SECOND}\n"


def slack(text):
    codes = {"⬛": "black_large", "⬜": "white_large", "🟨": "large_yellow", "🟩": "large_green"}
    codes |= {"🟦": "large_blue", "🟧": "large_orange"}
    return text.translate({ord(square): f":{code}_square:" for square, code in codes.items()})


@pytest.mark.parametrize(
    "wrapper",
    [
        "[04/09/2026, 07:15:02] {}: {}",
        "\u200e[9/4/26, 7:15:02\u202fAM] ~\u202f{}: \u200e{}\r",
        "[04.09.26, 07:15:02] {}: morning\nScore: not bad\n{}\nphew",
        "[2026-09-04 07:15:02] {}: {}",
        "[7:15 am, 04/09/2026] {}: {}",
        "4/9/2026, 7:15\u202fam - {}: {}",
        "4/9/26, 7:15 p. m. - {}: {}\n4/9/26, 7:16 p. m. - Sam joined",
        "04.09.26, 07:15 - {}: {}",
        "04/09/2026 à 07:15 - {} : {}",
        "2026/9/4 下午7:15 - {}: {}",
        "{}, [04.09.2026 07:15]\n{}\n",
        "{} — Today at 7:15 AM\n{}",
        "{} — 04/09/2026 07:15\n{}",
        "[9/4/2026 7:15 AM] {}\n{}\n",
        "{}  7:15 AM\n{}",
        "{}\n  7:15 AM\n{}",
        "Sep 04, 2026  7:15:02 AM\n{}\n{}\n",
        "<{}> {}",
        "{}: {}",
        "{}:\n{}\n",
        "{}: ugh\n{}\nNote: so close",
        "**{}:** {}",
        "- **{}**: {}",
        "{} - {}",
        "{}\n{}\n",
    ],
)
def test_wrappers(wrapper):
    text = "\n".join([wrapper.format("Mira", FIRST), wrapper.format("Zoë Park", SECOND)])
    assert read_chat(text) == BOTH


@pytest.mark.parametrize(
    "share",
    [
        *(f"Wordle 1{gap}903 3/6\n{GRID}" for gap in [*",.'’ \xa0\u202f\u2009", ""]),
        f"Wordle 1,903 🎉 3/6\n\n{GRID}",
        f"Wordle #1903 3/6 - close one\n{GRID}",
        f"Wordle 1903\n{GRID}",
        f"Wordle: #1903 2026-09-04\nGuesses: 3\n\n{GRID}",
        f"I nearly got Wordle in 1!\n{FIRST}",
        f"ugh\n{FIRST}\n\nWordleBot\nSkill 81/99\nLuck 40/99",
        f"{FIRST}\nthat was quite tough today, never again",
        f"Wordle 1,903 3/6\n||{GRID}||",
        "Wordle 1,903 3/6\n" + "\n".join(f"||{row}||" for row in GRID.split()),
        "Wordle 1,903 3/6\nBYBBG\nBBBYG\nGGGGG",
        FIRST.replace("\n", "  \r\n"),
        FIRST.replace("\n", " "),
        FIRST.replace("\n", ""),
        FIRST.replace("⬛", "⬛\ufe0f"),
        FIRST.encode().decode("latin-1"),
        slack(FIRST),
        "Scoredle 1903 3/6\n14,855\n⬛🟨⬛⬛🟩 1,204\n⬛⬛⬛🟨🟩 12\n🟩🟩🟩🟩🟩",
        "Scoredle 1903 3/6 14,855 ⬛🟨⬛⬛🟩 1,204 ⬛⬛⬛🟨🟩 12 🟩🟩🟩🟩🟩",
        "Wordle 1,903 3/6\nLine 1: 5th perfect, 2nd in the wrong place.\n"
        "Line 2: 5th perfect, but 4th in the wrong place.\nLine 3: Won!",
    ],
)
def test_shares(share):
    assert read_chat(f"Mira: {share}") == Chat((MIRA,), {})
    assert read_chat(share, "Mira") == Chat((MIRA,), {})


@pytest.mark.parametrize(
    "share",
    [
        "Wordle 1903 3/6\n⬛🟨⬛⬛🟩 >!CRANE!< (1,204)\n"
        "* ⬛⬛⬛🟨🟩&gt;!store!&lt;\n🟩🟩🟩🟩🟩 rhyme",
        f"{FIRST}\ncrane\nstore -> my usual\nrhyme",
        f"{FIRST}\n||crane, store, rhyme||",
        "Wordle #1903\nJune 5, 2026\nThe word was RHYME\n:cgrey::ryellow::agrey::ngrey::egreen:\n"
        ":sgrey::tgrey::ogrey::ryellow::egreen:\n:rgreen::hgreen::ygreen::mgreen::egreen:",
    ],
)
def test_shares_with_words(share):
    words = ("crane", "store", "rhyme")
    assert read_chat(share, "Mira").shares == (Share("Mira", 1903, PATTERNS, 3, words=words),)


def test_talk_is_not_taken_for_the_words():
    assert read_chat(f"{FIRST}\nbrain hurts badly", "Mira").shares == (MIRA,)


def test_styles_may_be_mixed():
    assert read_chat(f"[04/09/2026, 07:15:02] Mira: {FIRST}\nZoë Park: {SECOND}") == BOTH
    assert read_chat(f"Sam: dinner\nat\n7:30\nMira: {FIRST}\nZoë Park: {SECOND}") == BOTH


def test_a_loss_scores_seven():
    (share,) = read_chat("Mira: Wordle 812 x/6\\*\n" + "⬛🟩🟩🟩🟩\n" * 6).shares
    assert (share.score, share.hard, len(share.patterns)) == (7, True, 6)


@pytest.mark.parametrize(
    "text",
    [
        "1812 BYBBG\n1813 bbbbb",
        "Mira: 1812 BYBBG, 1813 BBBBB",
        "Mira:\n#1,812: ⬛🟨⬛⬛🟩\n#1,813: ⬛⬛⬛⬛⬛",
        "Mira's first rows: 1812 BYBBG, 1813 BBBBB. What does she open with?",
        "Here are Mira’s results:\n1812 BYBBG\n1813 BBBBB",
        "First rows for Mira: 1812 BYBBG, 1813 BBBBB",
        "Mira got: 1812 BYBBG, 1813 BBBBB",
        "My first rows: 1812 BYBBG, 1813 BBBBB",
        "Mira 1812 BYBBG\nMira 1813 BBBBB",
        "player,puzzle,row\nMira,1812,BYBBG\nMira,1813,BBBBB",
        "Wordle 1812 BYBBG\nday 1813 BBBBB",
        "2026-06-05 BYBBG\n2026-06-06 BBBBB",
    ],
)
def test_first_rows_alone(text):
    shares = (Share("Mira", 1812, ("BYBBG",)), Share("Mira", 1813, ("BBBBB",)))
    assert read_chat(text, "" if "Mira" in text else "Mira") == Chat(shares, {})


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        *((f"{verb} “{FIRST}”", "reaction") for verb in ["Emphasized", "Laughed at", "Gefällt"]),
        (f"Reacted 😂 to “ugh\n{FIRST}”", "reaction"),
        (f'Loved "{FIRST}"', "reaction"),
        ("> " + FIRST.replace("\n", "\n> "), "quoted reply"),
        ("&gt; Mira: " + FIRST.replace("\n", "\n&gt; "), "quoted reply"),
        (f"> {FIRST}", "quoted reply"),
        ("Wordle 1,903 6/6", "score with no grid"),
        ("Your group is on a streak!\n3/6: @mira", "score in a summary with no clear date"),
        (f"Archive March 3, 2023\nWordle 622 3/6\n\n{GRID}", "Archive game"),
        (f"Archive March 3, 2023 Wordle 622 3/6 {GRID}", "Archive game"),
        ("Archive March 3, 2023\nWordle 622 3/6", "Archive game"),
        (f"Wordle in 1 #18\n{GRID}\n{GRID}", "Wordle in 1"),
        ("Wordle in 1\nRound 1: 🟩🟩🟩🟩🟩\nRound 2: 🟩🟩🟩🟩🟩", "Wordle in 1"),
        (f"Wordle 18,140 3/6\n{GRID}", "puzzle that is not out yet"),
        ("Wordle 18,140 3/6", "puzzle that is not out yet"),
        (GRID, "grid with no puzzle number"),
        (f"Scoredle 3/6\n14,855\n{GRID}", "grid with no puzzle number"),
        (f"Wordle 1,903 4/6\n{GRID}", "grid that does not fit its score"),
        ("Wordle 1,903 1/6\n🟩🟩🟩🟩🟩🟩", "grid that does not fit its score"),
        *(
            (f"{header}\n\n{GRID}", "another game")
            for header in [
                "nerdlegame 1400 3/6",
                "🌀 Obsessie 80 3/6",
                f"Daily Quordle 1400\n4️⃣5️⃣\n{GRID}",
                "Woordle 900 3/6",
                "Woordle6 900 3/6",
                "#Worldle #900 3/6 (100%)",
                "Not Wordle 900 3/6",
                "Crosswordle 900 3/6",
                "Sanuli #400 3/6",
            ]
        ),
    ],
)
@pytest.mark.parametrize("prefix", ["", "[04/09/2026, 07:15:02] "])
def test_what_is_not_the_senders_game(message, reason, prefix):
    alone = read_chat(f"{prefix}Mira: {FIRST}\n{prefix}Zoë Park: {message}")
    assert (alone.shares, alone.skipped) == ((MIRA,), {reason: 1})
    with_own = read_chat(f"{prefix}Mira: {FIRST}\n{prefix}Zoë Park: {message}\n{SECOND}")
    assert with_own == Chat((MIRA, ZOE), {reason: 1})


def test_a_repost_counts_once_in_its_fullest_form():
    text = f"Mira: 1903 BYBBG\nMira: {FIRST}\nMira: {FIRST}\nMira: {SECOND}"
    assert read_chat(text) == Chat((MIRA,), {"repost": 2, "second game for the same puzzle": 1})


def test_a_share_after_somebody_elses_for_the_same_day_has_no_name():
    assert read_chat(f"Mira: {FIRST}\n\n{SECOND}", "Zoë Park") == BOTH


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("Mi\x1b\x00r\u202ea", "Mira"),
        ("\x1b[32mMira\x1b[0m", "Mira"),
        ("Robert'); DROP TABLE shares;--", "Robert'); DROP TABLE shares;--"),
        ("[red]<b>Mira</b>", "[red]<b>Mira</b>"),
        ("+44 7700 900123", "+44 7700 900123"),
        ("🦊", "🦊"),
        ("Zoe\u0308", "Zoë"),
    ],
)
@pytest.mark.parametrize("prefix", ["", "4/9/2026, 7:15 am - "])
def test_names_are_data(name, kept, prefix):
    assert [share.player for share in read_chat(f"{prefix}{name}: {FIRST}").shares] == [kept]


POSTS = [("U1", "Mira", FIRST), ("U2", "Zoë Park", SECOND)]
EXPORTS = {
    "slack": [{"user": i, "user_profile": {"real_name": n}, "text": slack(t)} for i, n, t in POSTS],
    "discord": {
        "messages": [
            {"author": {"id": i, "name": i, "nickname": n}, "content": t} for i, n, t in POSTS
        ]
    },
    "telegram": {"messages": [{"from": n, "text": [{"text": t}, "!"]} for _, n, t in POSTS]},
    "messenger": {
        "messages": [
            {"sender_name": n.encode().decode("latin-1"), "content": t.encode().decode("latin-1")}
            for _, n, t in POSTS
        ]
    },
}


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "export.dat"
        if isinstance(data, dict):
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in data.items():
                    archive.writestr(name, content)
        else:
            path.write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("app", ["whatsapp", *EXPORTS])
def test_files(saved, app, encoding):
    text = json.dumps(EXPORTS[app], ensure_ascii=app == "messenger") if app in EXPORTS else WHATSAPP
    assert read_chat_file(saved(text.encode(encoding))) == BOTH
    assert read_chat(text) == BOTH


def test_whatsapps_zip(saved):
    members = {"_chat.txt": WHATSAPP, "photo.jpg": b"\xff\xd8\0", "__MACOSX/._chat.txt": b"\0" * 99}
    assert read_chat_file(saved(members)) == BOTH


def test_slacks_zip_names_its_members_apart(saved):
    members = {
        "users.json": [{"id": i, "name": i, "profile": {"real_name": n}} for i, n, _ in POSTS],
        "channels.json": [{"id": "C1", "name": "wordle"}],
        **{f"wordle/{i}.json": [{"user": i, "text": slack(t)}] for i, _, t in POSTS},
    }
    assert read_chat_file(saved({name: json.dumps(v) for name, v in members.items()})) == BOTH


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// export\n{}"])
def test_pasted_json(wrapping):
    assert read_chat(wrapping.format(json.dumps(EXPORTS["slack"], indent=1))) == BOTH


def test_accounts_with_one_name_stay_apart():
    export = [{"author": {"id": i, "username": "Sam"}, "content": t} for i, _, t in POSTS]
    assert [share.player for share in read_chat(json.dumps(export)).shares] == ["Sam", "Sam (2)"]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"PRIVATE" + bytes(range(256)) * 9, "not text"),
        (b'[{"text": "PRIVATE', "cut short at line 1"),
        (b"", "empty"),
        (b"PK\x03\x04PRIVATE", "damaged"),
        ({"PRIVATE.jpg": b"PRIVATE"}, "no chat"),
    ],
)
def test_refusals_show_no_content(saved, data, says):
    with pytest.raises(UnreadableError, match=says) as refusal:
        read_chat_file(saved(data))
    assert "PRIVATE" not in str(refusal.value)


def test_a_path_that_is_no_file(tmp_path):
    for path in (tmp_path, tmp_path / "missing.txt", tmp_path / "a\0b"):
        with pytest.raises(UnreadableError, match="no file"):
            read_chat_file(path)


def test_limits(saved, monkeypatch):
    with pytest.raises(LimitError, match="2 MB"):
        read_chat(" " * 2_000_001)
    monkeypatch.setattr(chat, "MAX_FILE_BYTES", 1_000_000)
    with pytest.raises(LimitError, match="1 MB"):
        read_chat_file(saved(b" " * 1_000_001))
    with pytest.raises(LimitError, match="Unpacked"):
        read_chat_file(saved({"a.txt": " " * 600_000, "b.txt": " " * 600_000}))


def test_text_in_an_old_code_page_or_cut_mid_character():
    assert decode_text("señor,café".encode("cp1252")) == "señor,café"
    with pytest.raises(UnreadableError, match="UTF-8"):
        decode_text("⬛🟨🟩\n".encode()[:-3])


PIECES = [
    FIRST,
    SECOND,
    GRID,
    "Wordle 1812 ",
    "X/6",
    "1812 ",
    "BYBBG",
    "2026-13-45 ",
    "crane ",
    "🟩",
]
PIECES += [
    "Mira: ",
    "[04/09/2026, 07:15:02] ",
    "Liked “",
    "”",
    "> ",
    "\n",
    " ",
    '[{"text":',
    "\x00",
]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_sound_shares_or_a_refusal(text):
    try:
        shares = read_chat(text).shares
    except CoachError:
        return
    for share in shares:
        assert 1 <= len(share.patterns) <= (share.score or 5)
        assert all(len(row) == 5 and set(row) <= set("BYG") for row in share.patterns)
        assert len(share.words) in (0, len(share.patterns))
        assert share.player.isprintable()


def test_long_names_that_begin_alike_stay_apart():
    names = [f"{'x' * 300} {end}" for end in "ab"]
    kept = [share.player for name in names for share in read_chat(f"{name}: {FIRST}").shares]
    assert len(set(kept)) == 2 and [len(name) for name in kept] == [40, 40]
    assert read_chat(f"{kept[0]}: {FIRST}").shares[0].player == kept[0]


@pytest.mark.parametrize(
    ("line", "player"),
    [("Idris:", "Idris"), ("Idris:ugh ", "Idris"), ("Idris - ", "Idris"), ("Idris ", "")],
)
def test_a_share_never_goes_to_the_sender_before(line, player):
    text = f"04/09/2026, 08:01 - Wren: Morning all\n04/09/2026, 08:05 - {line}{FIRST}"
    assert [share.player for share in read_chat(text).shares] == [player]


@pytest.mark.parametrize("row", range(3))
def test_a_clipped_row_keeps_the_score_and_the_rows_above_it(row):
    rows = [tiles[: 4 if at == row else 5] for at, tiles in enumerate(GRID.split())]
    found = read_chat("\n".join(["Mira: Wordle 1,903 3/6", *rows]))
    assert found.shares + found.bare == (Share("Mira", 1903, PATTERNS[:row], 3),)


@pytest.mark.parametrize("other", ['Zoë "Z": Park', "", "+44 7700 900123"])
def test_the_short_text_of_a_chat_reads_back(other):
    worded = Share("Mira", 1904, PATTERNS, 3, words=("crane", "store", "rhyme"))
    lost, row = Share(other, 1903, ("BGGGG",) * 6, 7, True), Share(other, 1904, ("BBBBB",))
    bare = (Share("Mira", 1905, (), 4),)
    found = read_chat(chat.chat_text(Chat((MIRA, worded, lost, row), {}, bare)))
    assert (found.shares, found.bare) == ((MIRA, worded, lost, row), bare)


def test_a_name_with_a_possessive_is_kept():
    assert read_chat("Mira's Mum: 1812 BYBBG").shares[0].player == "Mira's Mum"
