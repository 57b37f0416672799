"""Settings files: TOML or JSON, with dotted keys, nested tables, or both."""

import json
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import InputError

MAX_SETTINGS_BYTES = 100_000
MAX_DOTS_A_LINE = 300
"""The memory that tomllib takes grows as the square of the dots in a key."""


class _Pairs(list[tuple[str, Any]]):
    """A JSON object that keeps a repeated key, so that it can be refused."""


def flatten(pairs: Iterable[tuple[str, Any]], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in pairs:
        if isinstance(value, dict | _Pairs):
            yield from flatten(value.items() if isinstance(value, dict) else value, f"{prefix}{key}.")
        else:
            yield prefix + key.strip(), value


def read_settings(content: bytes, name: str) -> dict[str, object]:
    """A file's values by dotted key, still to be checked. It is JSON if its name ends so, and else TOML."""
    if len(content) > MAX_SETTINGS_BYTES:
        raise InputError(f"{name} is over {MAX_SETTINGS_BYTES // 1000} kB, the limit for a settings file")
    language = "JSON" if name.lower().endswith(".json") else "TOML"
    if language == "TOML" and any(line.count(b".") > MAX_DOTS_A_LINE for line in content.split(b"\n")):
        raise InputError(f"{name} has a line with over {MAX_DOTS_A_LINE} dots, the limit")
    try:
        text = content.decode("utf-8-sig")
        table = json.loads(text, object_pairs_hook=_Pairs) if language == "JSON" else tomllib.loads(text)
        pairs = (
            list(flatten(table.items() if isinstance(table, dict) else table))
            if isinstance(table, dict | _Pairs)
            else None
        )
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text; save it with that encoding") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid {language}: {error}") from None
    if pairs is None:
        raise InputError(f"{name} must hold an object of settings")
    values: dict[str, object] = {}
    for key, value in pairs:
        if values.setdefault(key, value) != value:
            raise InputError(f"{name} sets {key} twice, to different values", key)
    return values
