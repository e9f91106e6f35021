"""Listening and serving, for the hosted connector and for the page."""

import logging
import socket
import sys
import traceback

import anyio
import uvicorn
from starlette.applications import Starlette
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...engine.errors import CoachError

_KEEP_ALIVE = 75  # seconds; past a balancer's usual 60, or it would reuse a closing connection
_DRAIN = 20  # seconds; a default queue of usual calls takes 18 at most
_SWITCH = 0.001  # seconds that a busy thread keeps the others waiting; a reply takes many turns


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise CoachError("cannot_listen", host=host, port=port, cause=cause) from error
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: Starlette, listener: socket.socket, max_seconds: float) -> None:
    """Serve until told to stop, then finish the calls in hand."""
    sys.setswitchinterval(_SWITCH)
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE,
        timeout_graceful_shutdown=round(2 * max_seconds) + _DRAIN,
    )
    uvicorn.Server(config).run([listener])


class HangUp:
    """Middleware that cancels a request's work when its caller has gone."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        sender, body = anyio.create_memory_object_stream[Message]()

        async def listen() -> None:
            while (message := await receive())["type"] != "http.disconnect":
                await sender.send(message)
            work.cancel_scope.cancel()

        async with sender, body, anyio.create_task_group() as work:
            work.start_soon(listen)
            await self._app(scope, body.receive, send)
            work.cancel_scope.cancel()


class DiscreetFormatter(logging.Formatter):
    """Says where and what kind, never the message: any library may quote a request in that."""

    def format(self, record: logging.LogRecord) -> str:
        place = f"{record.name}.{record.funcName}, line {record.lineno}"
        line = f"{self.formatTime(record)} {record.levelname} in {place}"
        if not (record.exc_info and (error := record.exc_info[1])):
            return line
        frames = "".join(traceback.format_tb(error.__traceback__))
        return f"{line}\n{frames}{type(error).__name__}"
