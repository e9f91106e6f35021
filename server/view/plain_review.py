"""What the review file shows where scripts do not run, as in a phone's preview of it."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

_COLOURS = {"G": "green", "Y": "yellow", "B": "gray"}


def plain_review(rating: Mapping[str, Any]) -> str:
    """From a rating's JSON, with the retry's `card` and `answers`."""
    lost = rating["answer"] and rating["answer"] != rating["rows"][-1]["word"]
    answer = f" The answer was {rating['answer'].upper()}." if lost else ""
    total = (
        "Par {par:.2f}, choices {choices:+.2f} and luck {luck:+.2f} make {score:g}. "
        "Par is what best play needs on average."
    )
    numbered = enumerate(rating["rows"], rating["first_row"])
    rows = (_row(row, number != rating["lesson_row"]) for number, row in numbered)
    return "".join(
        [
            _paragraph(rating["verdict"] + answer, "verdict"),
            _lesson(rating) if rating["lesson"] else "",
            _card("Row by row", rows),
            _paragraph(total.format_map(rating["sum"]), "note"),
            *(_paragraph(note, "note") for note in (rating["past_answers"], *rating["notes"])),
        ]
    )


def _lesson(rating: Mapping[str, Any]) -> str:
    """A fold opens with no script, so each choice of the retry is one."""
    parts = [_paragraph(rating["lesson"])]
    if card := rating["card"]:
        parts.append(f'<span class="line">{"".join(map(_tiles, card["rows"]))}</span>')
        parts += [_paragraph(card["question"]), _paragraph(", ".join(card["words"]).upper())]
        for word in card["choices"]:
            marks = rating["answers"][word]
            parts.append(_fold(word.upper(), f"{marks['result_label']}. {marks['why']}"))
    if rating["lesson_why"]:
        parts.append(_fold("Just tell me", rating["lesson_why"]))
    return _card(rating["lesson_title"], parts)


def _row(row: Mapping[str, Any], explained: bool) -> str:
    left = f"Likely words before it: {row['likely_before']:,}."
    head = f"<h3>{_tiles(row)}<span>{escape(row['verdict_label'])}</span></h3>"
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
    return f'<section class="card"><h2>{escape(title)}</h2>{"".join(parts)}</section>'


def _fold(title: str, text: str) -> str:
    summary = f"<summary><b>{escape(title)}</b></summary>"
    return f'<details class="spoiler">{summary}{_paragraph(text, "stack")}</details>'


def _paragraph(text: str | None, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""
