"""Who sent a share, in layouts made after the apps' own."""

import csv
import io
import json
import zipfile

import pytest
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.reading.chat.reader import read_chat, read_chat_file

GRIDS = {"Mira": "⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩", "Zoë Park": "🟨⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"}
POSTS = [(name, f"Wordle 1,80{day} 2/6\n\n{GRIDS[name]}") for day in (0, 1) for name in GRIDS]
ALL = {
    (name, day, row)
    for day in (1800, 1801)
    for name, row in zip(GRIDS, ["BYBBG", "YBBBB"], strict=True)
}
MIRAS, ZOES = POSTS[0][1], POSTS[1][1]


def who(chat):
    return {(share.player, share.puzzle, share.patterns[0]) for share in chat.shares}


def table(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def page(form, posts=POSTS):
    parts = (form.format(name, text.replace("\n", "<br>")) for name, text in posts)
    return f"<html><head><title>Us</title></head><body><h1 class=name>Us</h1>{''.join(parts)}"


@pytest.mark.parametrize(
    "stamp",
    [
        "[24/5, 8:10\u202fam]",
        "[5/24, 08:10]",
        "[24.5., 08:10]",
        "[24-05 08:10]",
        "[24/5 8:10 a.\xa0m.]",
        "[24/05 à 08 h 10]",
        "[24.5. klo 8.10]",
        "[5/24 午前8:10]",
        "[5月24日 08:10]",
        "[5. 24. 오전 8:10]",
        "[٢٤\u200f/٥، ٨:١٠ ص]",
        "[24/5, 8:10 in the morning]",
        "24/05/2026, 8:10 in the morning -",
        "24.05.26, 8:10 vorm. -",
        "24/05/2026 8:10 da manhã -",
        "2026. 5. 24. 오전 8:10,",
        "24/05, 08:10 -",
        "08:10, 24/05/2026 -",
        "May 24, 8:10 AM -",
        "24/05/2026, 08:10:00:",
    ],
)
def test_stamps_in_any_locale(stamp):
    assert who(read_chat("\n".join(f"{stamp} {name}: {text}" for name, text in POSTS))) == ALL


@pytest.mark.parametrize(
    "form",
    [
        "[5/24 上午8:10] {}：{}",
        "[8:10 AM]{}: {}",
        "08:10 {} {}",
        "{}\n5/24 8:10 AM\n{}",
        "{}, May 24, 8:10 AM\n{}",
        "{} [WRDL],  — gestern um 08:10 Uhr\n{}\n[8:15] is when I woke",
        "{}\n:house:  8:10 AM\n{}",
        "From: {} <a@example.com>\nDate: Sun, 24 May 2026 08:10\n\n{}",
        "{}\n•\n2h ago\n{}",
        "## {}\n{}",
    ],
)
def test_messages_copied_from_other_apps(form):
    posts = [form.format(*post) for post in POSTS]
    text = "\n".join([posts[0], *(post.partition("\n[8:15]")[0] for post in posts[1:])])
    assert who(read_chat(text)) == ALL


def test_a_name_below_each_share_is_not_given_to_the_next():
    chat = read_chat("\n".join(f"{text}\n{name}" for name, text in POSTS))
    assert (chat.shares, chat.mixed) == ((), True)


EXPORTS = {
    "columns": {"name": [n for n, _ in POSTS], "text": [t for _, t in POSTS]},
    "the number apart": [{"player": n, "puzzle": t[7:12], "grid": t.split()[3:]} for n, t in POSTS],
    "nested text": [{"sender": n, "type": "m.text", "content": {"body": t}} for n, t in POSTS],
    "nested name": {"value": [{"from": {"user": {"displayName": n}}, "b": t} for n, t in POSTS]},
    "unknown keys": [
        {"wann": f"08:1{i}", "art": "x", "von": n, "was": t} for i, (n, t) in enumerate(POSTS)
    ],
    "keyed by id": {"posts": {f"k{i}": {"who": n, "msg": t} for i, (n, t) in enumerate(POSTS)}},
    "by player": {name: [t for n, t in POSTS if n == name] for name in GRIDS},
    "players' lists": [
        {"name": name, "games": [{"text": t} for n, t in POSTS if n == name]} for name in GRIDS
    ],
    "rows": [["08:10", n, t] for n, t in POSTS],
    "members apart": {
        "users": [{"id": i, "name": n} for i, n in enumerate(GRIDS, 1)],
        "messages": [{"id": i, "user_id": i % 2 + 1, "text": t} for i, (_, t) in enumerate(POSTS)],
    },
    "replies": [
        {"author": {"username": n}, "content": t, "referenced_message": {"content": MIRAS}}
        for n, t in POSTS
    ],
}
TEXTS = {
    **{name: json.dumps(export) for name, export in EXPORTS.items()},
    "JSON Lines": "\n".join(json.dumps({"user": n, "text": t}) for n, t in POSTS),
    "semicolons": table(
        [["Wordlers"], [], ["Wann", "Wer", "Was"], *(["8:10", *p] for p in POSTS)], ";"
    ),
    "name last": table([[t, "Sunday", n] for n, t in POSTS], "|"),
    "a form": table(
        [["Email Address", "Your name", "Result"], *([f"{n[0]}@x.y", n, t] for n, t in POSTS)]
    ),
    "a column each": table([["Day", *GRIDS], ["a", MIRAS, ZOES], ["b", POSTS[2][1], POSTS[3][1]]]),
    "names typed anew": table([*POSTS[:2], *([f"{n.upper()}.", t] for n, t in POSTS[2:])]),
    "one line": " ".join(f"[24/5, 8:10] {n}: {t}" for n, t in POSTS).replace("\n", " "),
    "a heading each": "\n".join(
        "\n".join([name, *(t for n, t in POSTS if n == name)]) for name in GRIDS
    ),
    "Markdown": "\n".join("| {} | {} |".format(*post).replace("\n", "<br>") for post in POSTS),
    "no quotes": "\n".join(f"5/24/2026 8:10:10\t{n}\t{t}" for n, t in POSTS),
    "page without hints": page(
        '<div><h2 class="_a">{}</h2><div class="_b">{}</div><p>8:10</p></div>'
    ),
    "page with name last": page("<div><q>{1}</q><cite class='sender'>{0}</cite></div>"),
    "page with pictures": page(
        '<div><span class="log__author">{}</span><span class="log__author-tag">BOT</span>'
        '<div class="log__reply">Sam</div><div class="log__content">{}</div></div>'
    ).replace("🟩", '<img class="emoji" alt="🟩">'),
    "page with a table": "<table>" + page("<tr><td>8:10</td><td>{1}</td><td>{0}</td></tr>"),
}


@pytest.mark.parametrize("shape", TEXTS)
def test_records_are_read_by_their_shape(shape):
    chat = read_chat(TEXTS[shape])
    assert (who(chat), chat.skipped) == (ALL, {})


@pytest.mark.parametrize("player", ["", "Mira"])
@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(text for _, text in POSTS),
        json.dumps([{"type": "text", "body": text} for _, text in POSTS]),
        table([["8:10", text] for _, text in POSTS]),
    ],
)
def test_different_grids_with_no_name_belong_to_nobody(text, player):
    chat = read_chat(text, player)
    assert (chat.shares, chat.mixed, sum(chat.skipped.values())) == ((), True, 4)


def test_two_people_under_one_name():
    shares = (f"Sam: Wordle 180{day} 2/6\n{grid}" for day in range(4) for grid in GRIDS.values())
    chat = read_chat("\n".join([*shares, f"Mira: {MIRAS}"]))
    assert (who(chat), chat.mixed) == ({("Mira", 1800, "BYBBG")}, True)


def test_an_indented_reply_is_its_own_senders():
    reply = f"May 24, 2026  8:11:00 AM\nZoë Park\n{ZOES}".replace("\n", "\n    ")
    chat = read_chat(f"May 24, 2026  8:10:00 AM\nMira\n{MIRAS}\n    {reply}\n")
    assert who(chat) == {share for share in ALL if share[1] == 1800}


def test_a_pinned_message_is_no_other_player():
    text = f"[5/24/2026 8:10 AM] Mira (pinned)\n{MIRAS}\n\n[5/25/2026 8:10 AM] Mira\n{POSTS[2][1]}"
    assert {share.player for share in read_chat(text).shares} == {"Mira"}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(
            [
                {"from": "Mira", "forwarded_from": "Zoë Park", "text": ZOES},
                {"from": "Mira", "forwarded_from": "Mira", "text": MIRAS},
            ]
        ),
        f"Mira, [24.05.2026 08:10]\n[Forwarded from Zoë]\n{ZOES}\n"
        f"Mira, [24.05.2026 08:11]\n{MIRAS}",
        page(
            '<div class="body"><div class="from_name">{}</div><div class="forwarded body">'
            '<div class="from_name">Zoë Park <span class="date details">24.05.2026</span></div>'
            '<div class="text">{}</div></div></div>',
            [("Mira", ZOES)],
        )
        + f'<div class="body"><div class="text">{MIRAS}</div></div>',
    ],
)
def test_a_forwarded_share_is_not_the_forwarders(text):
    chat = read_chat(text)
    assert (who(chat), chat.skipped) == ({("Mira", 1800, "BYBBG")}, {"forwarded share": 1})


def test_a_broken_attachment_matters_only_if_it_holds_shares(tmp_path):
    path = tmp_path / "chat.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("_chat.txt", "\n".join(f"[24/5, 8:10] {n}: {t}" for n, t in POSTS))
        archive.writestr("sticker.json", '{"layers": [')
        archive.writestr("scan.txt", bytes(range(256)))
    assert who(read_chat_file(path)) == ALL
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("day.json", '[{"text": "Wordle 1,802 2/6')
    with pytest.raises(UnreadableError, match="cut short"):
        read_chat_file(path)


@pytest.mark.parametrize("name", ["Mum 👩\u200d👩\u200d👧", "🤷\u200d♀ Nu", "علی\u200cرضا"])
def test_a_name_keeps_its_joiners_and_is_the_same_name_without_them(name):
    apart = name.replace("\u200d", "").replace("\u200c", "")
    posts = [(name, POSTS[0][1]), (name, POSTS[2][1]), (apart, POSTS[0][1].replace("800", "802"))]
    for text in "\n".join(f"[24/5, 8:10] {n}: {body}" for n, body in posts), table(posts):
        assert [share.player for share in read_chat(text).shares] == [name] * 3


def test_a_joiner_anywhere_else_is_dropped():
    [share] = read_chat("Mi\u200dra: " + MIRAS.replace("🟩", "🟩\u200d")).shares
    assert (share.player, share.patterns) == ("Mira", ("BYBBG", "GGGGG"))
