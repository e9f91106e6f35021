"""`wordle-coach web`: the board page in a browser."""

import secrets
import threading
import webbrowser
from contextlib import suppress
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import urlencode

import typer

from ..home import open_coach
from .serve import warm_up


def web(
    game: Annotated[
        list[str] | None, typer.Argument(help="A game to open, such as crane:BYBBG.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Open the board in a browser. Only the address that this prints can use it."""
    from ..doors.http import listen, run
    from ..doors.web import ADDRESS, create_app

    coach, token = open_coach(), secrets.token_urlsafe(24)
    with (
        listen(ADDRESS, port) as listener,
        TemporaryDirectory() as private,
        suppress(KeyboardInterrupt),
    ):
        warm_up(coach)
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}/?token={token}"
        url += f"#{urlencode({'game': ' '.join(game)}, safe=':')}" if game else ""
        typer.echo(f"The board is at {url}\nPress Ctrl-C to stop.")
        if browser:
            _open(url, Path(private))
        run(create_app(coach, token), listener, coach.max_seconds)


def _open(url: str, private: Path) -> None:
    """By way of a file that leads there, since any account can read a browser's command line."""
    file = private / "wordle-coach.html"
    file.write_text(f'<meta http-equiv="refresh" content="0; url={escape(url)}">', "utf-8")
    # A browser in the terminal would not return until it had the page.
    threading.Thread(target=webbrowser.open, args=(file.as_uri(),), daemon=True).start()
