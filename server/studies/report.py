"""The one shape that every study ends in, whether it is printed, saved, stored or charted."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

from ...engine.lab.sweep import Lab
from ...engine.lexicon import Pool
from ...engine.people.everyday import is_offensive
from ...engine.rules import Mode
from ..model import Model

StudyCell = bool | int | float | str | None
StudyRow = dict[str, StudyCell]


class StudyTable(Model):
    name: str
    title: str
    rows: list[StudyRow]
    length: int  # of the whole table, of which `rows` may be only the start

    @classmethod
    def of(cls, name: str, title: str, rows: Iterable[Mapping[str, StudyCell]]) -> Self:
        tidy = [record(row) for row in rows]
        return cls(name=name, title=title, rows=tidy, length=len(tidy))

    @property
    def headings(self) -> list[str]:
        return [key.replace("_percent", " %").replace("_", " ") for key in self.rows[0]]

    @property
    def cells(self) -> list[list[str]]:
        """As text, with the same decimals all down a column."""
        columns = [_column([row[key] for row in self.rows]) for key in self.rows[0]]
        return [list(row) for row in zip(*columns, strict=True)]

    def head(self, rows: int) -> Self:
        return replace(self, rows=self.rows[:rows])

    def as_csv(self) -> str:
        text = io.StringIO()
        writer = csv.DictWriter(text, list(self.rows[0]))
        writer.writeheader()
        writer.writerows(self.rows)
        return text.getvalue()


class Report(Model):
    study: str  # the lab's command
    pool: str
    mode: Mode
    rows: int
    findings: list[str]
    tables: list[StudyTable]  # none is empty
    cpu_seconds: float

    @classmethod
    def of(cls, study: str, lab: Lab, findings: Iterable[str], *tables: StudyTable) -> Self:
        return cls(
            study=study,
            pool=lab.start.pool.name,
            mode=lab.start.mode,
            rows=lab.start.rows_left,
            findings=list(filter(None, findings)),
            tables=[table for table in tables if table.rows],
            cpu_seconds=round(lab.cpu_seconds, 1),
        )

    @classmethod
    def parse(cls, text: bytes) -> Self:
        fields = json.loads(text)
        return cls(tables=[StudyTable(**table) for table in fields.pop("tables")], **fields)

    def table(self, name: str) -> StudyTable:
        return next(table for table in self.tables if table.name == name)

    def head(self, rows: int) -> Self:
        return replace(self, tables=[table.head(rows) for table in self.tables])


def record(row: Mapping[str, StudyCell]) -> StudyRow:
    return {key: round(v, 4) + 0.0 if isinstance(v, float) else v for key, v in row.items()}


def _column(cells: Sequence[StudyCell]) -> list[str]:
    numbers = [cell for cell in cells if isinstance(cell, float)]
    decimals = next(n for n in range(5) if all(round(x, n) == x for x in numbers))
    return [_text(cell, decimals) for cell in cells]


def _text(cell: StudyCell, decimals: int) -> str:
    match cell:
        case None:
            return ""
        case bool():
            return "yes" if cell else "no"
        case int():
            return f"{cell:,}"
        case float():
            return f"{cell:,.{decimals}f}"
        case str():
            return cell


def percentage(share: float) -> float:
    return round(100 * share, 2)


def polite(pool: Pool, words: Iterable[str]) -> list[str]:
    """Those of `words` that a report may volunteer."""
    return [word for word in words if not is_offensive(pool, word)]


def named(words: Iterable[str]) -> str:
    return " ".join(words).upper()
