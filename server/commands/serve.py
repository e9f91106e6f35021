"""`wordle-coach serve`: the MCP server."""

import threading

from ..home import open_coach
from ..tools.base import Coach

_WARM_UP_DELAY = 0.5  # seconds; the client's first requests come before the search loads


def serve() -> None:
    """Run the MCP server on standard input and output."""
    from ..mcp_server import CoachServer

    server = CoachServer(open_coach())
    warm_up(server.coach)
    server.run()


def warm_up(coach: Coach) -> None:
    """Load the pattern table and the search, or start compiling it, before anyone asks."""

    def load() -> None:
        coach.lexicon.pool().table.whole()
        coach.advisor.solver()

    timer = threading.Timer(_WARM_UP_DELAY, load)
    timer.daemon = True
    timer.start()
