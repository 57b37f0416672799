"""A run's history as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping

from ...scores import valid_or_none
from ..config.catalogue import POPULATION
from ..history import Generation
from ..run import Run

FORMULA_SIGNS = ("=", "+", "-", "@")
FIELDS = [
    name for name in Generation.__struct_fields__ if name not in ("shares", "measures", "counts", "histogram")
]
CONTROLS = ("\t", "\r")


def _cell(value: object) -> object:
    """An invalid score is left empty. Text that a spreadsheet would run as a formula gets an apostrophe."""
    if isinstance(value, float):
        return valid_or_none(value)
    is_formula = isinstance(value, str) and (
        value.lstrip().startswith(FORMULA_SIGNS) or value[:1] in CONTROLS
    )
    return f"'{value}" if is_formula else value


def _row(run: Run, record: Generation) -> dict[str, object]:
    # A digest such as 12e4567890123456 would be read as a number.
    return record.flat() | {"digest": f"#{record.digest}", "run": run.name}


def as_columns(run: Run) -> dict[str, list[object]]:
    rows = [record.flat() for record in run.history]
    names = dict.fromkeys(name for row in rows for name in row) or dict.fromkeys(FIELDS)
    if run.recipe.world == POPULATION:  # Its champion plays no unseen episodes.
        del names["unseen"]
    return {name: [row.get(name) for row in rows] for name in names}


def as_csv(run: Run) -> bytes:
    """A row a generation."""
    return rows_as_csv(lambda: (_row(run, record) for record in run.history), "generation")


def rows_as_csv(rows: Callable[[], Iterable[Mapping[str, object]]], first_column: str) -> bytes:
    """In UTF-8, with the mark that tells a spreadsheet so. The rows are gone through twice."""
    # The measures of a run that spans two releases may differ from row to row.
    columns = list(dict.fromkeys(column for row in rows() for column in row))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, columns or [first_column]))
    for row in rows():
        writer.writerow(map(_cell, map(row.get, columns)))
    return text.getvalue().encode("utf-8-sig")
