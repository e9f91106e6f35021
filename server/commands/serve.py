"""`wordle-coach serve`: the MCP server."""

import os
import threading
from typing import Annotated, Any

import typer

from ...engine.errors import UnreadableError
from ..doors.allocator import return_freed_memory
from ..home import open_coach
from ..tools.common.base import MAX_SECONDS, Coach

_WARM_UP_DELAY = 0.5  # seconds; the client's first requests come before the search loads
_QUEUE_A_WORKER = 8  # most calls take far less than their second, so this waits about one


def _hosting(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="With --http", **settings)


def serve(
    context: typer.Context,
    http: Annotated[bool, typer.Option("--http", help="Host a connector at /mcp.")] = False,
    host: Annotated[str, _hosting(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, _hosting(min=0, max=65535, help="0 picks a free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None, _hosting(help="A public name of this server. May be repeated.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _hosting(help="A web page's origin that may call. May be repeated.")
    ] = None,
    token: Annotated[
        str, _hosting(envvar="WORDLE_COACH_TOKEN", help="A bearer token that callers must send.")
    ] = "",
    max_seconds: Annotated[
        float, _hosting(min=2, max=MAX_SECONDS, help="The most thinking time a call may ask for.")
    ] = 5,
    workers: Annotated[
        int | None, _hosting(min=1, help="Searches at once. By default, one for each core.")
    ] = None,
    queue: Annotated[
        int | None,
        _hosting(min=0, help=f"Searches that may wait. By default, {_QUEUE_A_WORKER} a worker."),
    ] = None,
) -> None:
    """Run the MCP server, on standard input and output or over HTTP."""
    return_freed_memory()
    if not http:
        return _serve_stdio(context)
    from ..doors.guard import LOOPBACK, Access
    from ..doors.hosted import Capacity, HostedServer, create_app
    from ..doors.http import listen, run

    access = Access.of(allow_host or (), allow_origin or (), token)
    workers = workers or os.cpu_count() or 1
    queue = workers * _QUEUE_A_WORKER if queue is None else queue
    with listen(host, port) as listener:
        server = HostedServer(open_coach(), Capacity(max_seconds, workers, queue))
        warm_up(server.coach)
        name = f"[{host}]" if ":" in host else host
        typer.echo(f"Serving http://{name}:{listener.getsockname()[1]}/mcp", err=True)
        if host not in LOOPBACK and not access.token:
            typer.echo("No token is set, so anyone who can reach it may call.", err=True)
        run(create_app(server, access), listener, max_seconds)


def _serve_stdio(context: typer.Context) -> None:
    from ..doors.mcp_server import CoachServer

    for name in context.params:
        if (source := context.get_parameter_source(name)) and source.name == "COMMANDLINE":
            raise UnreadableError("option_needs_http", option=name.replace("_", "-"))
    server = CoachServer(open_coach())
    warm_up(server.coach)
    server.run()


def warm_up(coach: Coach) -> None:
    """Load the pattern table and the search, compiling it if need be, before anyone asks."""

    def load() -> None:
        search = coach.advisor.search
        coach.lexicon.pool().table.whole()
        if search:
            search.wait()

    timer = threading.Timer(_WARM_UP_DELAY, load)
    timer.daemon = True
    timer.start()
