"""The board page for a browser on this computer: the page at /, and its tools at /tools/NAME.

Other accounts on the computer can reach the port too, so the tools answer only to a secret token.
"""

import json
import logging
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ...engine.errors import CoachError, UnreadableError
from ...engine.reading.chat.reader import MAX_FILE_BYTES
from ...engine.values import Budget
from ...wording import listening
from ..tools import SERVED
from ..tools.common.base import AnyTool, Coach
from ..view import page
from .calls import call, find_tool
from .guard import Access, Guard, refusal
from .http import HangUp
from .lanes import cancelled

ADDRESS = "127.0.0.1"
MAX_BODY = MAX_FILE_BYTES * 3 // 2  # the largest chat, in base64

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; img-src data:; "
    "style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'",
}

_log = logging.getLogger(__name__)


def create_app(coach: Coach, token: str) -> Starlette:
    coach = replace(coach, watch=Budget(cancelled=cancelled))

    async def answer(request: Request) -> Response:
        name = request.path_params["name"]
        with listening("page"):
            try:
                tool = find_tool(name, SERVED)
                arguments = _read(tool, await request.body())
                result = await run_in_threadpool(call, coach, tool, arguments)
                return Response(result.json(), headers=_HEADERS, media_type="application/json")
            except CoachError as error:
                return refusal(HTTPStatus.BAD_REQUEST, error)
            except Exception:
                _log.exception("%s failed", name)
                return refusal(HTTPStatus.INTERNAL_SERVER_ERROR, CoachError("own_fault", tool=name))

    # The page itself holds nothing of the player's, so it needs no token.
    anyone = Access(loopback_pages=False, max_body=MAX_BODY)
    owner = Middleware(Guard, replace(anyone, token=token))
    routes = [
        Route("/", _page),
        Route("/tools/{name}", answer, methods=["POST"], middleware=[owner]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, anyone), Middleware(HangUp)])


def _page(_: Request) -> Response:
    return HTMLResponse(page(), headers=_HEADERS)


def _read(tool: AnyTool, body: bytes) -> dict[str, Any]:
    try:
        arguments: dict[str, Any] = {**json.loads(body)}
    except (ValueError, TypeError, RecursionError):
        raise UnreadableError("page_sends_json") from None
    if files := [p.name for p in tool.parameters if p.is_file and p.name in arguments]:
        raise UnreadableError("page_opens_no_files", name=files[0])
    return arguments
