"""All that decides what a function does, as data to hash: its code, and the values and helpers it uses."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from ..runs.own.script import PACKAGE, is_installed

DEEPEST = 60


def names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that it uses, in its inner functions too."""
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_in(inner)


def _is_persons(file: str | None) -> bool:
    return bool(file) and not is_installed(path := Path(str(file))) and not path.is_relative_to(PACKAGE)


def contents(value: object) -> object:
    return _contents(value, {}, (), 0)


def _contents(value: Any, seen: dict[int, object], names: tuple[str, ...], depth: int) -> object:
    """`names` are those that the nearest function uses: only they count in a module."""
    if value is None or isinstance(value, int | float | complex | str | bytes | np.generic):
        return value
    if id(value) in seen or depth > DEEPEST:
        return "..."
    of = functools.partial(_contents, seen=seen, names=names, depth=depth + 1)
    if isinstance(value, tuple):
        return list(map(of, value))
    if isinstance(value, ModuleType):
        is_persons = _is_persons(getattr(value, "__file__", None))
        return [of(vars(value)[name]) for name in names if is_persons and name in vars(value)]
    seen[id(value)] = value  # It is held, so that no other comes to have its id.
    if isinstance(value, set | frozenset):
        return sorted(ascii(of(one)) for one in value)
    if isinstance(value, FunctionType):
        code, cells = value.__code__, value.__closure__ or ()
        used = tuple(names_in(code)) if _is_persons(code.co_filename) else ()
        found = [value.__globals__[name] for name in used if name in value.__globals__]
        return of((code, value.__defaults__, value.__kwdefaults__, cells, found), names=used)
    return of(_parts(value))


def _parts(value: Any) -> object:
    if isinstance(value, list):
        return tuple(value)
    if isinstance(value, dict):
        return tuple(value.items())
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_consts
    if isinstance(value, CellType):
        return None if value == CellType() else (value.cell_contents,)
    if isinstance(value, functools.partial):
        return value.func, value.args, value.keywords
    if isinstance(value, MethodType):
        return value.__func__, value.__self__
    if isinstance(value, property):
        return value.fget
    if wrapped := inspect.getattr_static(value, "__wrapped__", None):
        return getattr(value, "__func__", wrapped)
    kind = value if isinstance(value, type) else type(value)
    if kind.__module__ == "__main__" or _is_persons(getattr(inspect.getmodule(kind), "__file__", None)):
        members = {key: one for base in kind.__mro__[-2::-1] for key, one in vars(base).items()}
        members |= {key: getattr(value, key, None) for key in members.get("__slots__", ())}
        members |= getattr(value, "__dict__", {})
        return {key: one for key, one in members.items() if not key.startswith("__") or callable(one)}
    return kind.__qualname__ if " at 0x" in (text := repr(value)) else text
