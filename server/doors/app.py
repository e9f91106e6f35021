"""The board page as an MCP App: the resource, and what ties each tool to it."""

from typing import Any

from mcp.server.apps import APP_MIME_TYPE, Apps
from mcp.server.mcpserver.resources import TextResource

from ..tools.common.base import AnyTool
from ..view import page

URI = "ui://wordle-coach/board.html"


def board_app() -> Apps:
    ui = {
        "permissions": {"clipboardWrite": dict[str, Any]()},
        "prefersBorder": True,
        "availableDisplayModes": ["inline", "fullscreen"],
    }
    apps = Apps()
    apps.add_resource(
        TextResource(
            uri=URI,
            name="board",
            title="Wordle board",
            mime_type=APP_MIME_TYPE,
            text=page(),
            meta={"ui": ui},
        )
    )
    return apps


def ui_meta(tool: AnyTool) -> dict[str, Any] | None:
    if "opens_page" in tool.traits:
        return {"ui": {"resourceUri": URI}, "ui/resourceUri": URI}  # older hosts read the flat key
    return {"ui": {"visibility": ["app"]}} if {"page_only", "covered"} & {*tool.traits} else None
