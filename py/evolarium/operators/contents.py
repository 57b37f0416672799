"""All that decides what a function does, as data to hash: its code, and the values and helpers it uses."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ..runs.own.script import PACKAGE, is_installed

DEEPEST = 40


def names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that it uses, in its inner functions too."""
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_in(inner)


def _is_persons(file: str | None) -> bool:
    return bool(file) and not is_installed(path := Path(str(file))) and not path.is_relative_to(PACKAGE)


def contents(value: Any, within: tuple[int, ...] = (), names: tuple[str, ...] = ()) -> object:
    """`names` are those that the nearest function uses: only they count in a module."""
    if value is None or isinstance(value, int | float | complex | str | bytes | range | np.generic):
        return value
    if id(value) in within or len(within) > DEEPEST:
        return "..."
    of = functools.partial(contents, within=(*within, id(value)), names=names)
    if isinstance(value, np.ndarray):
        return of(value.tolist())
    if isinstance(value, list | tuple):
        return list(map(of, value))
    if isinstance(value, set | frozenset):
        return sorted(ascii(of(one)) for one in value)
    if isinstance(value, dict):
        return of(list(value.items()))
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, of(value.co_consts)
    if isinstance(value, functools.partial):
        return of((value.func, value.args, value.keywords))
    if isinstance(value, MethodType):
        return of((value.__func__, value.__self__))
    if isinstance(value, FunctionType) and _is_persons(value.__code__.co_filename):
        used = tuple(names_in(value.__code__))
        found = {name: value.__globals__[name] for name in used if name in value.__globals__}
        cells = inspect.getclosurevars(value).nonlocals
        return of((value.__code__, value.__defaults__, value.__kwdefaults__, cells, found), names=used)
    if isinstance(value, ModuleType):
        is_persons = _is_persons(getattr(value, "__file__", None))
        return of({name: vars(value)[name] for name in names if is_persons and name in vars(value)})
    if wrapped := getattr(value, "__wrapped__", None):
        return of(wrapped)
    kind = value if isinstance(value, type) else type(value)
    if isinstance(value, SimpleNamespace):
        return of(vars(value))
    if kind.__module__ != "__main__" and not _is_persons(getattr(inspect.getmodule(kind), "__file__", None)):
        return getattr(value, "__qualname__", kind.__qualname__)
    members = {key: one for base in kind.__mro__[-2::-1] for key, one in vars(base).items()}
    members |= getattr(value, "__dict__", {})
    return of({key: one for key, one in members.items() if not key.startswith("__") or callable(one)})
