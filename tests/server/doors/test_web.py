import json
import os
import queue
import re
import threading
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
import uvicorn
from wordle_coach.engine.errors import CoachError
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.server.commands.web import web
from wordle_coach.server.doors.http import listen
from wordle_coach.server.doors.web import ADDRESS, MAX_BODY, create_app
from wordle_coach.server.tools import SERVED
from wordle_coach.server.tools.common.base import Coach
from wordle_coach.server.view import page

TOKEN = "made-up-for-this-test"


@pytest.fixture(scope="module")
def server(lexicon, tmp_path_factory):
    coach = Coach(lexicon, Advisor(), tmp_path_factory.mktemp("data"))
    with listen(ADDRESS, 0) as listener:
        config = uvicorn.Config(create_app(coach, TOKEN), log_config=None, ws="none")
        running = uvicorn.Server(config)
        (thread := threading.Thread(target=running.run, args=([listener],))).start()
        yield listener.getsockname()
        running.should_exit = True
        thread.join()


def ask(server, path, body=None, token=TOKEN, **headers):
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    with closing(HTTPConnection(*server)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_the_page_and_its_tools_are_on_loopback(server):
    assert server[0] == "127.0.0.1"
    assert ask(server, "/", token="") == (200, page())
    assert TOKEN not in page()
    body, origin = '{"text": "crane bybbg"}', f"http://127.0.0.1:{server[1]}"
    status, text = ask(server, "/tools/import_game", body, Origin=origin)
    assert (status, json.loads(text)["game"]) == (200, "crane:BYBBG")


@pytest.mark.parametrize("body", [None, "{}"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "example.org"}, 421),
        ({"Host": "localhost.example.org"}, 421),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_are_refused(server, body, headers, status):
    assert ask(server, "/tools/import_game" if body else "/", body, **headers)[0] == status


@pytest.mark.parametrize("token", ["", "wrong", TOKEN[:-1], f"{TOKEN}x"])
def test_no_tool_answers_without_the_token(server, token):
    for tool in SERVED:
        status, text = ask(server, f"/tools/{tool.name}", "{}", token)
        assert (status, json.loads(text)["code"]) == (401, "token_needed")


def test_with_the_token_a_game_is_saved_and_read_back(server):
    game = '{"game": "crane:BYBBG forge:GGGGG", "day": "2026-01-05", "seconds": 0}'
    assert json.loads(ask(server, "/tools/save_to_journal", game)[1])["games"]["new"] == 1
    assert json.loads(ask(server, "/tools/save_to_journal", game)[1])["games"]["unchanged"] == 1


@pytest.mark.parametrize(
    ("tool", "body", "code"),
    [
        ("read_picture", '{"path": "board.png"}', "page_opens_no_files"),
        ("infer_openers", '{"path": "chat.txt"}', "page_opens_no_files"),
        ("rate_game", '{"page": "review.html"}', "page_opens_no_files"),
        ("solve", "{}", "no_such_tool"),
        ("import_game", '{"mode": "easy"}', "wrong_argument"),
        ("read_shares", '{"data": "abc"}', "upload_not_base64"),
        *(("import_game", body, "page_sends_json") for body in ("", "[]", "7", "{", b"\xff")),
    ],
)
def test_refusals_have_a_code_and_words(server, tool, body, code):
    status, text = ask(server, f"/tools/{tool}", body)
    assert (status, json.loads(text)["code"]) == (400, code)
    assert " " in json.loads(text)["error"]


def test_a_huge_request_is_refused_unread(server):
    status, text = ask(server, "/tools/read_picture", "", **{"Content-Length": MAX_BODY + 1})
    assert (status, "75 MB" in text) == (413, True)


def test_a_port_in_use_names_the_fix(server):
    with pytest.raises(CoachError, match="--port"):
        listen(*server)


def test_the_command_prints_a_new_secret_and_keeps_it_off_the_browser_s_command_line(monkeypatch):
    opened, printed = queue.Queue(), []

    def serve(*_):
        file = Path(url2pathname(urlsplit(address := opened.get(timeout=30)).path))
        token = re.search(r"token=([\w-]{32})#game=crane:BYBBG", file.read_text("utf-8"))[1]
        assert token not in address
        assert os.name == "nt" or file.parent.stat().st_mode & 0o077 == 0
        printed.append(token)

    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("wordle_coach.server.doors.http.run", serve)
    monkeypatch.setattr("wordle_coach.server.commands.web.warm_up", lambda _: None)
    monkeypatch.setattr("typer.echo", printed.append)
    for _ in range(2):
        web(["crane:BYBBG"], port=0)
    greeting, token, _, other = printed
    assert token in greeting
    assert token != other
