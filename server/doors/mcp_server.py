"""The MCP door: every tool and every reference page."""

import inspect
import json
import logging
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from importlib.resources import files
from typing import Annotated, Any

import anyio.from_thread
import anyio.to_thread
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from ... import prompts
from ...engine.errors import CoachError
from ...engine.values import Budget
from ...wording import listening
from ..folders import NAME
from ..tools import SERVED
from ..tools.common.base import AnyTool, Coach
from .app import board_app, ui_meta
from .calls import LISTENER, call, find_tool, refused
from .lanes import cancelled

_INSTRUCTIONS = (
    "A Wordle coach. Take every count and colour from a tool. For a game in play call coach_turn, "
    "which also gives hints, and show the rows back; for a finished game call rate_game. "
    "best_move, find_words and `reveal` spoil a game in play, so they are for when the player asks."
)
_PROMPTS = {  # the page in prompts/ behind each
    "coach_me": "coach",
    "review_my_game": "review",
    "what_if": "what-if",
    "practice": "practice",
    "read_my_picture": "picture",
    "friends_openers": "friends",
}
_FIRST_WORD = (
    "Some clients pass on only the first word after a command, so what follows may be just the "
    "start of the player's game or question. Take the whole from their own message. If you cannot "
    "see that, show them what arrived and ask whether there is more. It starts:"
)
_PROGRESS_SECONDS = 0.5  # between reports, and before the first

_log = logging.getLogger(__name__)

Job = Callable[[Budget], CallToolResult]


class CoachServer(MCPServer[Any]):
    """Runs the tools itself, so that every refusal reaches the client in the coach's own words."""

    def __init__(self, coach: Coach, tools: Sequence[AnyTool] = SERVED) -> None:
        super().__init__(
            NAME,
            "Wordle coach",
            instructions=_INSTRUCTIONS,
            version=version(NAME),
            log_level="WARNING",
            extensions=[board_app()],
            subscriptions=False,  # the lists never change, and a hosted server holds no stream open
        )
        self.coach, self.tools = coach, tools
        for tool in tools:
            hints = ToolAnnotations(
                title=tool.title,
                read_only_hint=tool.read_only,
                destructive_hint="destroys" in tool.traits,
                open_world_hint="online" in tool.traits,
            )
            function, meta = _described(tool), ui_meta(tool)
            self.add_tool(function, tool.name, tool.title, tool.description, hints, meta=meta)
        for name, page in _PROMPTS.items():
            self._add_page(name, page)

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult:
        def run(watch: Budget) -> CallToolResult:
            result = call(replace(self.coach, watch=watch), tool, arguments)
            return CallToolResult(
                content=[TextContent(type="text", text=result.text())],
                structured_content=json.loads(result.json()),
            )

        with listening("page" if arguments.get(LISTENER) == "page" else "claude"):
            try:
                tool = find_tool(name, self.tools)
                return await self.run_job(tool, arguments, run, _watch(context))
            except CoachError as error:
                return _refusal(error)
            except Exception:
                _log.exception("%s failed", name)
                return _refusal(CoachError("own_fault", tool=name))

    async def run_job(
        self, tool: AnyTool, arguments: Mapping[str, Any], job: Job, watch: Budget
    ) -> CallToolResult:
        """Run a call in a worker thread. A hosted server makes it queue first."""
        return await anyio.to_thread.run_sync(job, watch)

    def _add_page(self, name: str, page: str) -> None:
        text = files(prompts).joinpath(f"{page}.md").read_text(encoding="utf-8")
        title = text.splitlines()[0].removeprefix("# ")

        @self.prompt(name, title=title, description=f"Wordle coach: {title.lower()}.")
        def _(game: str = "") -> str:
            lead = "The player's game:" if len(game.split()) > 1 else _FIRST_WORD
            return f"{text}\n{lead}\n\n{game}" if game.strip() else text


def _refusal(error: CoachError) -> CallToolResult:
    text = TextContent(type="text", text=str(error))
    return CallToolResult(content=[text], structured_content=refused(error), is_error=True)


def _described(tool: AnyTool) -> Callable[..., Any]:
    """The tool without its coach, from whose signature the SDK makes the schemas."""

    def function(**arguments: Any) -> Any:
        raise AssertionError("CoachServer.call_tool runs the tools")

    returns: Any = Annotated[CallToolResult, tool.result]
    parameters = [
        p.annotated(Field(description=None if p.is_evident else p.description))
        for p in tool.parameters
    ]
    function.__name__ = tool.name
    vars(function)["__signature__"] = inspect.Signature(parameters, return_annotation=returns)
    return function


def _watch(context: Context[Any, Any] | None) -> Budget:
    """Cancellation and progress, for a tool that runs in a worker thread."""
    start = last = time.monotonic()

    def progress(_: float) -> None:
        # A call makes several searches, so only the time spent is sure to keep rising.
        nonlocal last
        if context and time.monotonic() - last >= _PROGRESS_SECONDS and not cancelled():
            last = time.monotonic()
            anyio.from_thread.run(context.report_progress, last - start, None, "Seconds searched")

    return Budget(cancelled=cancelled, progress=progress)
