"""Remote procedure calls from a page to Python.

`python.call("fields.number", {text: "5"})` calls `number(text="5")` in `evolarium.browser.fields`, if it is
marked `@exposed`. Only JSON text and a list of buffers cross, so neither side holds the other's objects.
What JSON cannot carry stands in the text as a marker, which site/runtime/wire.js reads and writes too:

    {"$bytes": 0}                                        buffer 0
    {"$array": 1, "dtype": "float32", "shape": [8, 3]}   buffer 1, from Python only
    {"$number": "NaN"}                                   also "Infinity" and "-Infinity"
"""

import dataclasses
import enum
import functools
import importlib
import json
import math
import traceback
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import msgspec
import numpy as np

from evolarium.errors import InputError

Function = TypeVar("Function", bound=Callable[..., object])

_exposed: dict[str, Callable[..., object]] = {}

# A page draws with numbers, and a typed array of 64-bit integers would give it BigInts.
_PAGE_DTYPES = {"bool": "uint8", "int64": "float64", "uint64": "float64", "float16": "float32"}


class MissingParts(Exception):
    """A call needs stored parts that the page has not sent. Its one argument is their names."""


def exposed(function: Function) -> Function:
    """Let pages call this function, with keywords that are converted by its annotations."""
    _exposed[f"{function.__module__}.{function.__name__}"] = function
    return function


def answer(name: str, text: str, buffers: Sequence[bytes | memoryview]) -> tuple[str, list[bytes]]:
    """Make one call. The reply's text holds `value`, `refusal` and `key`, `missing`, or `traceback`."""
    reply_buffers: list[bytes] = []
    try:
        function, annotations = _find(name)
        arguments = json.loads(text, object_hook=lambda fields: _read_marker(fields, buffers))
        converted = {key: _convert(key, value, annotations.get(key, Any)) for key, value in arguments.items()}
        return json.dumps({"value": _plain(function(**converted), reply_buffers)}), reply_buffers
    except InputError as error:
        # A ScriptError's. Importing that class would make every page load what only a person's code needs.
        fault = {name: getattr(error, name) for name in ("file", "line", "cause") if hasattr(error, "cause")}
        return json.dumps({"refusal": str(error), "key": error.key} | ({"fault": fault} if fault else {})), []
    except MissingParts as error:
        return json.dumps({"missing": error.args[0]}), []
    except Exception:
        return json.dumps({"traceback": traceback.format_exc()}), []


@functools.cache
def _find(name: str) -> tuple[Callable[..., object], dict[str, Any]]:
    full_name = f"{__package__}.{name}"
    importlib.import_module(full_name.rpartition(".")[0])
    if full_name not in _exposed:
        raise LookupError(f"{full_name} is not an @exposed function")
    return _exposed[full_name], typing.get_type_hints(_exposed[full_name], include_extras=True)


def _read_marker(fields: dict[str, Any], buffers: Sequence[bytes | memoryview]) -> object:
    if "$bytes" in fields:
        return bytes(buffers[fields["$bytes"]])
    if "$number" in fields:
        return float(fields["$number"])
    return fields


def _convert(key: str, value: object, annotation: Any) -> object:
    try:
        # JavaScript's keys are all strings, and text must not be taken for Base64.
        return msgspec.convert(value, annotation, str_keys=True, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise InputError(f"{key}: {error}", key=key) from None


def _plain(value: Any, buffers: list[bytes]) -> object:
    """`value` as data for `json.dumps`, with its bytes and arrays appended to `buffers`."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$number": json.dumps(value)}
    if isinstance(value, np.generic):
        return _plain(value.item(), buffers)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        dtype = _PAGE_DTYPES.get(value.dtype.name, value.dtype.name)
        buffers.append(value.astype(dtype, copy=False).tobytes())
        return {"$array": len(buffers) - 1, "dtype": dtype, "shape": value.shape}
    if isinstance(value, (bytes, bytearray, memoryview)):
        buffers.append(bytes(value))
        return {"$bytes": len(buffers) - 1}
    if isinstance(value, enum.Enum):
        return _plain(value.value, buffers)
    if isinstance(value, (list, tuple, range, set, frozenset)) and not hasattr(value, "_asdict"):
        return [_plain(item, buffers) for item in value]
    return {_plain(key, buffers): _plain(item, buffers) for key, item in _fields(value).items()}


def _fields(value: Any) -> Mapping[Any, object]:
    if isinstance(value, Mapping):
        return value
    if hasattr(value, "_asdict"):
        return dict(value._asdict())
    if isinstance(value, msgspec.Struct):
        # With its tag and its public names, a struct can come back from the page as an argument.
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        return tag | dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    raise TypeError(f"Cannot send the page a value of type {type(value).__name__}")
