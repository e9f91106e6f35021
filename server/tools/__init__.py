"""One typed function for each tool. The MCP server, the CLI and the page are doors onto these.

A tool is imported when it is first asked for, since a command or the script runs only one.
"""

from importlib import import_module

from .common.base import AnyTool

NAMES = (
    "coach_turn",
    "import_game",
    "read_picture",
    "count_remaining",
    "partition_stats",
    "detect_traps",
    "get_hint",
    "best_move",
    "rate_game",
    "lookup_word",
    "find_words",
    "practice",
    "drill",
    "training_plan",
    "infer_openers",
    "compare_friends",
    "plan_opening",
    "study",
    "save_to_journal",
    "journal_report",
    "export_journal",
    "forget_from_journal",
)
# Every other tool is in the file of its name.
_IN_JOURNAL = ("save_to_journal", "export_journal", "forget_from_journal")

TOOLS: tuple[AnyTool, ...]
SERVED: tuple[AnyTool, ...]  # with the board page's too, which mean nothing on a command line


def load(name: str) -> AnyTool:
    return getattr(import_module(".journal" if name in _IN_JOURNAL else f".{name}", __name__), name)


def __getattr__(name: str) -> tuple[AnyTool, ...]:
    if name == "TOOLS":
        return tuple(map(load, NAMES))
    if name == "SERVED":
        from .view_only import VIEW_ONLY

        return (*map(load, NAMES), load("show_board"), *VIEW_ONLY)
    raise AttributeError(name)
