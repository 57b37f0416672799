"""An experiment as CSV and JSON, and the runs that such JSON holds."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec

from ..errors import InputError
from ..runs.export.table import rows_as_csv
from ..settings import typed
from .jobs import Result

CSV_OPENING = "recipe,seed,".encode("utf-8-sig")


class Export(msgspec.Struct):
    report: object
    runs: list[Result]


def as_json(report: object, results: list[Result]) -> bytes:
    return msgspec.json.encode(Export(report, results))


def read_export(content: bytes, name: str) -> list[Result]:
    try:
        return msgspec.json.decode(content.decode("utf-8-sig"), type=Export).runs
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text; save it with that encoding") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{name} is neither the journal nor the JSON of an experiment ({error})") from None


def as_csv(results: Sequence[Result]) -> bytes:
    """A row a run, with a column for each setting that differs among them."""
    settings = [{key: _cell(value) for key, value in result.job.settings.items()} for result in results]
    keys = dict.fromkeys(key for one in settings for key in one)
    varied = [key for key in keys if len({one.get(key) for one in settings}) > 1]
    rows = []
    for result, own in zip(results, settings, strict=True):
        outcome = result.outcome
        rows.append(
            {"recipe": result.name, "seed": result.job.seed}
            | {key: own.get(key) for key in varied}
            | {"generations": outcome.generations, "episodes": outcome.spent, "solved": outcome.solved}
            | {f"champion {measure}": value for measure, value in outcome.champion.items()}
            | {f"population {measure}": value for measure, value in outcome.population.items()}
            # A digest such as 12e4567890123456 would be read as a number.
            | {"digest": f"#{outcome.digest}"}
        )
    return rows_as_csv(lambda: rows, "recipe")


def _cell(value: object) -> object:
    return typed(tuple(value)) if isinstance(value, list | tuple) else value
