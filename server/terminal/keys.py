"""Single key presses, on any system."""

import asyncio
from collections.abc import Iterator

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_NAMES: dict[str, str] = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.Delete: "backspace",
    Keys.ControlU: "clear",
    Keys.Left: "left",
    Keys.Right: "right",
    Keys.Up: "up",
    Keys.Down: "down",
}


def presses(source: Input) -> Iterator[str]:
    """A character, or the name of a key. `source` must be in raw mode."""
    while not source.closed:
        for press in asyncio.run(_waiting(source)):
            if press.key == Keys.ControlC:
                raise KeyboardInterrupt
            if press.key in (Keys.ControlD, Keys.ControlZ):  # Windows ends its input with Ctrl-Z
                raise EOFError
            if press.key == Keys.BracketedPaste:
                yield from press.data
            elif press.key in _NAMES or not isinstance(press.key, Keys):
                yield _NAMES.get(press.key, press.key)
    raise EOFError


async def _waiting(source: Input) -> list[KeyPress]:
    ready = asyncio.Event()
    with source.attach(ready.set):
        await ready.wait()
    return source.read_keys()
