"""The `page` parameter: a result as one HTML file."""

from itertools import chain, count
from pathlib import Path
from typing import Annotated

from ....engine.errors import CoachError, UnreadableError
from ....engine.files import write_atomically
from .base import EVIDENT, FILE, WRITTEN

PagePath = Annotated[str, "An .html file to draw the result in.", FILE, WRITTEN, EVIDENT]


def write_page(page: str, html: str) -> str:
    """The path written. Nothing is overwritten: beside review.html comes review-2.html."""
    if Path(page.strip()).suffix.lower() not in (".html", ".htm"):
        raise UnreadableError("page_not_html")
    try:
        wanted = Path(page.strip()).expanduser().absolute()
        names = chain([wanted], (wanted.with_stem(f"{wanted.stem}-{n}") for n in count(2)))
        path = next(name for name in names if not name.exists())
        write_atomically(path, html.encode())
    except (OSError, RuntimeError, ValueError) as error:
        raise CoachError("page_not_written", cause=str(error)) from error
    return str(path)
