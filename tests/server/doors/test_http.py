"""The hosted connector, through real connections on loopback."""

import json
import logging
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import anyio
import httpx2
import pytest
import uvicorn
from mcp import Client
from wordle_coach.engine.errors import CoachError, UnreadableError
from wordle_coach.engine.solving.advisor import Advisor
from wordle_coach.engine.values import Budget
from wordle_coach.server.doors.guard import MAX_BODY, Access
from wordle_coach.server.doors.hosted import Capacity, HostedServer, create_app
from wordle_coach.server.doors.http import DiscreetFormatter, listen
from wordle_coach.server.doors.lanes import if_cheap
from wordle_coach.server.doors.web import create_app as page_app
from wordle_coach.server.tools.common.base import Coach

GAME = "crane:BYBBG"
ACCESS = Access.of(["https://Coach.Example.org/mcp"], ["https://page.example.org/"], "s3cret")
TOKEN = {"Authorization": "Bearer s3cret"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


def hosted(lexicon, advisor=None, data=None, workers=1, queue=1):
    return HostedServer(Coach(lexicon, advisor or Advisor(), data), Capacity(5, workers, queue))


def serving(server, access=ACCESS):
    return serving_app(create_app(server, access))


@contextmanager
def serving_app(app):
    with listen("127.0.0.1", 0) as listener:
        web = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        thread = threading.Thread(target=web.run, args=[[listener]])
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as client:
                client.get("/health")
                yield client
        finally:
            web.should_exit = True
            thread.join()


def rpc(name, arguments):
    params = {"name": name, "arguments": arguments}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


def post(client, name="lookup_word", arguments=None, headers=TOKEN):
    body = rpc(name, arguments or {"word": "crane"})
    return client.post("/mcp", json=body, headers=ACCEPT | headers)


@pytest.fixture(scope="module")
def client(lexicon):
    with serving(hosted(lexicon)) as client:
        yield client


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_clients_old_and_new_are_served(lexicon, mode, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(hosted(lexicon), Access()) as web:
        async with Client(str(web.base_url.join("/mcp")), mode=mode) as client:
            result = await client.call_tool("count_remaining", {"game": GAME})
    assert result.structured_content["likely_count"] == 51


def test_a_replica_that_never_met_the_client_goes_on_with_its_game(client, lexicon):
    begun = post(client, "practice", {"guess": "crane"})
    assert "mcp-session-id" not in begun.headers
    game = begun.json()["result"]["structuredContent"]["game"]
    with serving(hosted(lexicon)) as other:
        there = post(other, "practice", {"game": game, "give_up": True}).json()["result"]
    assert not there["isError"]
    assert there == post(client, "practice", {"game": game, "give_up": True}).json()["result"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "COACH.example.org:443"}, 200),
        ({"Host": "other.example.org"}, 421),
        ({"Host": "localhost.example.org"}, 421),
        ({"Host": "other.example.org@localhost"}, 421),
        ({"Host": "localhost:port"}, 421),
        ({"Host": "[::1"}, 421),
        ({"Origin": "http://localhost:6274"}, 200),
        ({"Origin": "https://page.example.org"}, 200),
        ({"Origin": "http://page.example.org"}, 403),
        ({"Origin": "http://localhost.example.org"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked_on_every_route(client, headers, status):
    assert post(client, headers=TOKEN | headers).status_code == status
    assert client.get("/health", headers=headers).status_code == status


@pytest.mark.parametrize("given", ["", "Bearer", "Bearer s3cre", "Basic s3cret", "s3cret"])
def test_a_call_needs_the_token(client, given):
    reply = post(client, headers={"Authorization": given} if given else {})
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_health_needs_no_token(client):
    assert client.get("/health").json()["status"] == "ok"


def test_an_allowed_page_may_call_from_a_browser(client):
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    allowed = client.options("/mcp", headers=asks | {"Origin": "https://page.example.org"})
    assert allowed.headers["Access-Control-Allow-Headers"] == "authorization"
    refused = client.options("/mcp", headers=asks | {"Origin": "https://other.example.org"})
    assert refused.status_code == 403


def test_no_stream_is_held_open(client):
    assert client.get("/mcp", headers=TOKEN | {"Accept": "text/event-stream"}).status_code == 405


def test_a_huge_request_is_told_the_limit(client):
    reply = post(client, "read_picture", {"data": "A" * MAX_BODY})
    assert reply.status_code == 413
    assert "8 MB" in reply.text


@pytest.mark.parametrize(
    ("hosts", "origins"), [(["*"], []), ([""], []), ([], ["example.org"]), ([], ["https://*"])]
)
def test_a_name_that_could_never_match_is_refused(hosts, origins):
    with pytest.raises(UnreadableError, match="takes one"):
        Access.of(hosts, origins, "")


def test_a_port_in_use_is_named(client):
    with pytest.raises(CoachError, match=f"port {client.base_url.port}: .* Choose another"):
        listen("127.0.0.1", client.base_url.port)


@pytest.mark.anyio
async def test_there_are_no_files_and_no_journal(lexicon, tmp_path):
    chat = tmp_path / "chat.txt"
    chat.write_text("1812 BYBBG", encoding="utf-8")
    server = hosted(lexicon, data=tmp_path)
    tools = await server.list_tools()
    assert {"read_picture", "infer_openers", "show_board"} <= {tool.name for tool in tools}
    for tool in tools:
        assert "journal" not in tool.name
        assert not re.search(r"\bpath\b", json.dumps([tool.input_schema, tool.description]))
    for name in ("read_picture", "infer_openers"):
        refused = await server.call_tool(name, {"path": str(chat)})
        assert "has no parameter 'path'" in refused.content[0].text
    refused = await server.call_tool("save_to_journal", {"game": "crane:GGGGG"})
    assert "There is no tool" in refused.content[0].text
    assert list(tmp_path.iterdir()) == [chat]


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("name", "arguments"),
    [("read_picture", {}), ("infer_openers", {}), ("infer_openers", {"text": "x" * 2_000_001})],
)
async def test_no_refusal_offers_a_path(lexicon, name, arguments):
    refused = await hosted(lexicon).call_tool(name, arguments)
    assert refused.is_error
    assert "path" not in refused.content[0].text


@pytest.mark.anyio
@pytest.mark.parametrize("seconds", [5.1, "45", -1, "nan", "inf"])
async def test_thinking_time_is_capped(lexicon, seconds):
    refused = await hosted(lexicon).call_tool("best_move", {"game": GAME, "seconds": seconds})
    assert refused.is_error
    assert "at most 5" in refused.content[0].text


class HeldSearch(Advisor):
    """A search that, if given over `longer_than` seconds, goes on until it is released."""

    def __init__(self, longer_than):
        super().__init__()
        self.longer_than, self.released = longer_than, threading.Event()
        self.begun, self.cancelled = threading.Event(), threading.Event()

    def best(self, position, goal, budget, among=None):
        self.begun.set()
        while budget.seconds > self.longer_than and not self.released.wait(0.01):
            budget.progress(0)
            if budget.cancelled():
                self.cancelled.set()
                break
        return super().best(position, goal, budget, among)


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("seconds", "cheap"),
    [(2, ("lookup_word", {"word": "crane"})), (5, ("count_remaining", {"game": GAME}))],
)
async def test_a_full_queue_says_busy_and_cheap_calls_pass_it(lexicon, seconds, cheap):
    search = HeldSearch(longer_than=0 if seconds == 2 else 1)
    server, results = hosted(lexicon, search), []

    async def think():
        arguments = {"game": "crane:BYBBG three:BBGYG", "seconds": seconds}
        results.append(await server.call_tool("count_remaining", arguments))

    async with anyio.create_task_group() as calls:
        for _ in range(3):  # one runs, one waits, and one is too many
            calls.start_soon(think)
        while not results:
            await anyio.sleep(0.01)
        assert [result.content[0].text[:5] for result in results] == ["busy:"]
        assert not (await server.call_tool(*cheap)).is_error
        assert len(results) == 1
        search.released.set()
    await think()
    assert [result.is_error for result in results] == [True, False, False, False]


def test_a_try_is_stopped_by_its_work_and_never_by_the_clock():
    def computing(watch):
        while not watch.cancelled():
            pass
        raise CoachError("out_of_time")

    def searching(watch):
        while not watch.cancelled():
            watch.progress(0)
        return "cut short"

    def starved(watch):
        time.sleep(0.3)
        return watch.cancelled() or "whole"

    tried = [if_cheap(job, Budget()) for job in (computing, searching, starved)]
    assert tried == [None, None, "whole"]
    with pytest.raises(UnreadableError):
        if_cheap(lambda _: Access.of(["*"], [], ""), Budget())


@pytest.mark.anyio
async def test_a_cheap_search_passes_a_full_queue_of_costly_ones(lexicon, monkeypatch):
    monkeypatch.setattr("wordle_coach.server.doors.lanes._CHEAP_CPU_SECONDS", 60)
    search = HeldSearch(longer_than=1)
    server = hosted(lexicon, search, queue=0)
    async with anyio.create_task_group() as calls:
        calls.start_soon(server.call_tool, "count_remaining", {"game": GAME, "seconds": 2})
        await anyio.to_thread.run_sync(search.begun.wait)
        cheap = await server.call_tool("count_remaining", {"game": GAME, "seconds": 0.5})
        review = await server.call_tool("rate_game", {"game": GAME, "seconds": 0.5})
        calls.cancel_scope.cancel()
    assert cheap.structured_content["likely_count"] == 51
    assert review.content[0].text.startswith("busy")


@pytest.mark.parametrize("door", ["hosted", "page"])
def test_a_caller_that_hangs_up_cancels_its_search(lexicon, door):
    search, arguments = HeldSearch(longer_than=0), {"game": GAME, "seconds": 5}
    server = hosted(lexicon, search)
    app, path, body = page_app(server.coach, "s3cret"), "/tools/count_remaining", arguments
    if door == "hosted":
        app, path, body = create_app(server, Access()), "/mcp", rpc("count_remaining", arguments)
    with serving_app(app) as web:
        with closing(HTTPConnection(web.base_url.host, web.base_url.port)) as caller:
            headers = ACCEPT | TOKEN | {"Content-Type": "application/json"}
            caller.request("POST", path, json.dumps(body), headers)
            assert search.begun.wait(30)
        assert search.cancelled.wait(4)


@pytest.mark.anyio
async def test_a_cancelled_call_gives_its_place_back(lexicon):
    server = hosted(lexicon, HeldSearch(longer_than=1), queue=0)
    for _ in range(2):
        with anyio.move_on_after(0.05):
            result = await server.call_tool("count_remaining", {"game": GAME, "seconds": 5})
            assert result.structured_content.get("code") != "server_busy"


def test_a_fault_is_logged_without_the_players_text():
    try:
        {}["".join(["mo", "ist"])]
    except KeyError:
        record = logging.LogRecord("mcp", 40, "", 1, "bad moist %s", ("moist",), sys.exc_info())
    line = DiscreetFormatter().format(record)
    assert "KeyError" in line
    assert "test_http.py" in line
    assert "moist" not in line


def test_the_command_serves_loopback_and_logs_nothing_a_player_sent():
    command = [sys.executable, "-m", "wordle_coach.server", "serve", "--http", "--port", "0"]
    environment = os.environ | {"WORDLE_COACH_TOKEN": "s3cret"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            (url,) = re.findall(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as client:
                assert post(client, headers={}).status_code == 401
                assert not post(client, arguments={"word": "moist"}).json()["result"]["isError"]
                assert post(client, "moist").json()["result"]["isError"]
                assert "error" in post(client, arguments=["moist"]).json()
                assert client.post("/mcp?moist", json={"moist": 1}, headers=TOKEN).is_client_error
        finally:
            process.terminate()
        assert "moist" not in process.stdout.read()


def test_a_hosting_flag_without_http_is_refused():
    command = [sys.executable, "-m", "wordle_coach.server", "serve", "--port", "8000"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (1, "--port is for hosting. Add --http.\n")
