"""A stand-in for the answer service, on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from wordle_coach import wordlists
from wordle_coach.engine import history, puzzles
from wordle_coach.engine.puzzles import puzzle_on

STALL = "stall"
SHIPPED = history.shipped()


def rewind(monkeypatch, shipped, ended):
    """Go back to when the package's answers stopped at `shipped`, and `ended` had just ended."""

    class Then(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.combine(puzzles.date_of(ended + 1), time(13), UTC)

    monkeypatch.setattr(puzzles, "datetime", Then)
    monkeypatch.setattr(history, "_stored", lambda: history.before(SHIPPED, shipped + 1))


def answer_of(puzzle):
    return wordlists.load("answers-2309")[puzzle * 811 % 2309]


class Handler(BaseHTTPRequestHandler):
    """Like the real service it knows coming answers too, and `id` is not the puzzle number."""

    def do_GET(self):
        day = self.path.removeprefix("/").removesuffix(".json")
        puzzle = puzzle_on(date.fromisoformat(day))
        self.server.asked.append(puzzle)
        proper = json.dumps({"id": 7, "solution": answer_of(puzzle), "print_date": day}).encode()
        faults = self.server.faults.get(puzzle)
        reply = faults.pop(0) if faults else proper
        if reply == STALL:
            self.server.closing.wait()
            return
        with suppress(OSError):
            self.send_response(reply if isinstance(reply, int) else 200)
            self.end_headers()
            self.wfile.write(b"" if isinstance(reply, int) else reply)

    def log_message(self, *_):
        pass


@contextmanager
def answer_service(monkeypatch):
    """`faults` holds, by puzzle, what to send first: a status, a body or STALL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.faults, server.closing = [], {}, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        # The test's own monkeypatch, so that these and its other settings are undone in order.
        monkeypatch.setenv("WORDLE_COACH_ANSWERS_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("WORDLE_COACH_OFFLINE", "0")
        try:
            yield server
        finally:
            monkeypatch.setenv("WORDLE_COACH_OFFLINE", "1")
            server.closing.set()
            server.shutdown()
