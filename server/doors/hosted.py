"""The MCP server as strangers may use it: no files, nothing kept, and bounded work."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from typing import Any

from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import CallToolResult
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse

from ...engine.values import Budget
from ..folders import NAME
from ..tools import SERVED
from ..tools.common.base import AnyTool, Coach
from .calls import checked
from .guard import HEALTH, MAX_BODY, Access, Guard
from .http import HangUp
from .lanes import Lane, if_cheap
from .mcp_server import CoachServer, Job

USUAL_SECONDS = 2  # the longest that any tool thinks by default

_QUICK_WORKERS, _QUICK_QUEUE = 2, 64
_BULKY_QUEUE = 4  # each that waits holds its request, of up to MAX_BODY
_TRIES = 6  # at once; enough that a cheap call seldom waits for the tries of costly ones


@dataclass(frozen=True)
class Capacity:
    max_seconds: float
    workers: int
    queue: int


class HostedServer(CoachServer):
    def __init__(self, coach: Coach, capacity: Capacity) -> None:
        tools = [_hosted(t, capacity.max_seconds) for t in SERVED if "needs_files" not in t.traits]
        super().__init__(replace(coach, data=None, max_seconds=capacity.max_seconds), tools)
        few = max(1, capacity.workers // 2)
        self._quick = Lane(_QUICK_WORKERS, _QUICK_QUEUE)
        self._bulky = Lane(1, _BULKY_QUEUE)
        self._tries = Lane(_TRIES, _QUICK_QUEUE)
        self._usual = Lane(capacity.workers, capacity.queue)
        self._long = Lane(few, min(few, capacity.queue))

    async def run_job(
        self, tool: AnyTool, arguments: Mapping[str, Any], job: Job, watch: Budget
    ) -> CallToolResult:
        seconds = checked(tool, arguments).get("seconds", 0)
        self.coach.budget(seconds)  # too long a time is refused before it takes a place
        if "quick" in tool.traits:
            return await self._quick.run(partial(job, watch))
        if "bulky" in tool.traits:
            return await self._bulky.run(partial(job, watch))
        lane = self._long if seconds > USUAL_SECONDS else self._usual
        hopeful = lane.busy and "costly" not in tool.traits
        if hopeful and (result := await self._tries.run(partial(if_cheap, job, watch))):
            return result
        return await lane.run(partial(job, watch))


def _hosted(tool: AnyTool, max_seconds: float) -> AnyTool:
    """The tool, described as it behaves here."""
    seconds, description = f"Thinking time, up to {max_seconds:g}.", tool.description
    parameters = tuple(
        p._replace(description=seconds, is_evident=False) if p.name == "seconds" else p
        for p in tool.without_files().parameters
    )
    if "uses_files" in tool.traits:
        description += " This server keeps no journal and looks nothing up."
    traits = tuple(trait for trait in tool.traits if trait not in ("online", "writes"))
    return replace(tool, parameters=parameters, description=description, traits=traits)


def create_app(server: HostedServer, access: Access) -> Starlette:
    """Stateless MCP at /mcp, so that any replica can answer any request."""
    app = server.streamable_http_app(
        stateless_http=True,
        json_response=True,
        max_request_body_size=MAX_BODY,
        # Guard does this, for the health route too.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    search, release = server.coach.advisor.search, version(NAME)

    def health(_: Request) -> JSONResponse:
        state = search.state if search else "unavailable"
        return JSONResponse({"status": "ok", "version": release, "search": state})

    app.add_route(HEALTH, health)
    app.add_middleware(HangUp)
    # Guard, added last, sees a request first, so only the origins that it admits get here.
    app.add_middleware(
        CORSMiddleware, allow_origins=["*"], allow_methods=["POST"], allow_headers=["*"]
    )
    app.add_middleware(Guard, access)
    return app
