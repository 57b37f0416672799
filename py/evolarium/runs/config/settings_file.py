"""Settings files: TOML or JSON, with dotted keys, nested tables, or both."""

import io
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import InputError
from ...settings import AMBIGUOUS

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


def _explained(error: Exception, text: str) -> str:
    """A parser's complaint with the line that it is about, and what is most likely wrong there."""
    place = re.search(r"line (\d+),? column (\d+)( \(char \d+)?\)$", str(error))
    if not place:
        return str(error)
    line = text.split("\n")[int(place[1]) - 1]
    rest = line[int(place[2]) - 1 :]
    if not rest[:1].isascii():
        advice = f"retype the {unicodedata.name(rest[0], 'odd character').lower()} as a plain character"
    elif re.match(r",?\d", rest) and re.search(r"\d,\d", line):
        advice = "a number has a decimal point and no comma, not even between thousands"
    elif re.match(r"[A-Za-z]", rest):
        advice = "a word goes in double quotes, except true and false"
    else:
        return f"{error}, at {line.strip()[:60]!r}"
    return f"{error}, at {line.strip()[:60]!r}; {advice}"


def _fraction(text: str) -> float | str:
    """1.000 stays text, so that a setting of whole numbers can refuse it as it would if it were typed."""
    return text if AMBIGUOUS.fullmatch(text) else float(text)


def _parsed(content: bytes, name: str) -> list[tuple[str, object]]:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content)).read()
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text; save it with that encoding") from None
    if not text.strip():
        raise InputError(f"{name} is empty")
    language = "JSON" if name.lower().endswith(".json") else "TOML"
    if language == "TOML" and any(line.count(".") > MAX_DOTS_A_LINE for line in text.split("\n")):
        raise InputError(f"{name} has a line with over {MAX_DOTS_A_LINE} dots, the limit")
    if language == "TOML" and text.lstrip().startswith("{"):
        raise InputError(f"{name} looks like JSON, so its name must end in .json")
    try:
        if language == "JSON":
            table = json.loads(text, object_pairs_hook=_Pairs, parse_float=_fraction)
        else:
            table = tomllib.loads(text, parse_float=_fraction)
        if isinstance(table, dict | _Pairs):
            return list(flatten(table.items() if isinstance(table, dict) else table))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid {language}: {_explained(error, text)}") from None
    raise InputError(f"{name} must hold an object of settings")


def read_settings(content: bytes, name: str) -> dict[str, object]:
    """A file's values by dotted key, still to be checked. It is JSON if its name ends so, and else TOML."""
    if len(content) > MAX_SETTINGS_BYTES:
        raise InputError(f"{name} is over {MAX_SETTINGS_BYTES // 1000} kB, the limit for a settings file")
    values: dict[str, object] = {}
    for key, value in _parsed(content, name):
        if key in values and values[key] != value:
            raise InputError(f"{name} sets {key} twice, to different values", key)
        values[key] = value
    return values
