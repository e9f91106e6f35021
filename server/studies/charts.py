"""A table's numbers as a chart in SVG. The same table gives the same bytes."""

import io
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

from .report import StudyTable

_GREEN = "#538d4e"
_ROWS = ("#1b4d1b", "#2f7030", "#6aaa64", "#c9b458", "#e08a3c", "#c0502e", "#3a3a3c")
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wordle-coach",
    "font.family": "sans-serif",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def bars(values: Mapping[str, float], label: str, digits: int = 4) -> str:
    def draw(axes: Any) -> None:
        drawn = axes.barh(list(values), list(values.values()), color=_GREEN)
        axes.bar_label(drawn, fmt=f"%.{digits}f", padding=3)
        axes.margins(x=0.12)

    return _chart(draw, len(values), label)


def stacked(table: StudyTable, name: str, columns: Sequence[str], label: str) -> str:
    """A bar for each row, made of its `columns`."""

    def draw(axes: Any) -> None:
        left = [0.0] * len(table.rows)
        for column, colour in zip(columns, _ROWS, strict=True):
            widths = [float(row[column] or 0) for row in table.rows]
            names = [str(row[name]) for row in table.rows]
            axes.barh(names, widths, left=left, color=colour, label=column.replace("_", " "))
            left = [at + width for at, width in zip(left, widths, strict=True)]
        axes.figure.legend(loc="outside upper center", ncols=len(columns), frameon=False)

    return _chart(draw, len(table.rows) + 1, label)


def _chart(draw: Callable[[Any], None], rows: int, label: str) -> str:
    with import_module("matplotlib").rc_context(_STYLE):
        figure = import_module("matplotlib.figure").Figure(
            (7.5, 0.8 + 0.28 * rows), layout="constrained"
        )
        axes = figure.subplots()
        draw(axes)
        axes.invert_yaxis()
        axes.set_xlabel(label)
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
