"""What the review file shows where scripts do not run, as in a phone's preview of it."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

_COLOURS = {"G": "green", "Y": "yellow", "B": "gray"}


def plain_review(rating: Mapping[str, Any]) -> str:
    numbered = enumerate(rating["rows"], rating["first_row"])
    rows = (_row(row, number != rating["lesson_row"]) for number, row in numbered)
    notes = rating["sum"], rating["past_answers"], *rating["notes"]
    return "".join(
        [
            f'<h2 class="verdict">{escape(rating["summary"])}</h2>',
            _lesson(rating) if rating["lesson"] else "",
            _card("Row by row", rows),
            *(_paragraph(note, "note") for note in notes),
        ]
    )


def _lesson(rating: Mapping[str, Any]) -> str:
    """A fold opens with no script, so each choice of the retry is one."""
    parts = [_paragraph(rating["lesson"])]
    if retry := rating["stored_retry"]:
        card = retry["card"]
        parts.append(f'<span class="line">{"".join(map(_tiles, card["rows"]))}</span>')
        parts += [_paragraph(card["question"]), _paragraph(", ".join(card["words"]).upper())]
        for word in card["choices"]:
            marks = retry["replies"][word]
            parts.append(_fold(word.upper(), marks["outcome_label"], marks["verdict"]))
    if rating["lesson_why"]:
        parts.append(_fold("Just tell me", rating["lesson_why"]))
    return _card(rating["lesson_title"], parts)


def _row(row: Mapping[str, Any], explained: bool) -> str:
    left = f"Likely words before it: {row['likely_before']:,}."
    head = f"<h3>{_tiles(row)}<span>{escape(row['label'])}</span></h3>"
    why = _paragraph(row["why"] if explained else "")
    return f'<div class="move">{head}{_paragraph(left, "note")}{why}</div>'


def _tiles(row: Mapping[str, Any]) -> str:
    word, pattern = row["word"].upper(), row["pattern"]
    name = f"{word}: {', '.join(_COLOURS[colour] for colour in pattern)}"
    tiles = "".join(
        f'<span class="tile" data-colour="{colour}">{escape(letter)}</span>'
        for letter, colour in zip(word, pattern, strict=True)
    )
    return f'<span class="small-row" role="img" aria-label="{escape(name)}">{tiles}</span>'


def _card(title: str, parts: Iterable[str]) -> str:
    return f'<section class="card"><h3>{escape(title)}</h3>{"".join(parts)}</section>'


def _fold(title: str, *texts: str) -> str:
    summary = f"<summary><b>{escape(title)}</b></summary>"
    inside = f'<div class="stack">{"".join(map(_paragraph, texts))}</div>'
    return f'<details class="spoiler">{summary}{inside}</details>'


def _paragraph(text: str | None, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""
