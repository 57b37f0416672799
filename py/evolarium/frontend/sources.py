"""The syntax of a person's functions, whether they are in a file, a notebook or a string."""

from __future__ import annotations

import ast
import contextlib
import inspect
import linecache
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from . import prelude

Definition = ast.FunctionDef | ast.Lambda


def is_own(thing: Any) -> bool:
    """Whether a function or a class is the person's, and not a library's that could never be lowered."""
    module = str(thing.__module__)
    package = module.partition(".")[0]
    if package in sys.stdlib_module_names:  # A person's `code.py` or `queue.py` has such a name too.
        file = getattr(sys.modules.get(module), "__file__", None)
        return bool(file) and not str(file).startswith(inspect.__file__.rpartition("inspect.py")[0])
    return package not in ("evolarium", "numpy") or module == prelude.__name__


@lru_cache(maxsize=32)
def _definitions(text: str) -> dict[tuple[str, int], list[Definition]]:
    """By name and first line, as a code object gives them."""
    found: dict[tuple[str, int], list[Definition]] = {}
    with contextlib.suppress(SyntaxError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.FunctionDef):
                first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                found.setdefault((node.name, first), []).append(node)
            elif isinstance(node, ast.Lambda):
                found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def cells_of(function: FunctionType) -> dict[str, Any]:
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def _referred_to(thing: Any) -> list[Any]:
    if isinstance(thing, FunctionType) and is_own(thing):
        names = list(_names(thing.__code__))
        found = [*map(thing.__globals__.get, names), thing.__defaults__, thing.__kwdefaults__]
        for cell in thing.__closure__ or ():
            with contextlib.suppress(ValueError):
                found.append(cell.cell_contents)
        return found + [vars(one).get(name) for one in found if isinstance(one, ModuleType) for name in names]
    if isinstance(thing, type):
        return [*vars(thing).values(), *thing.__bases__] if is_own(thing) else []
    if isinstance(thing, list | tuple | set | frozenset | dict):
        return [type(thing), *thing, *(thing.values() if isinstance(thing, dict) else ())]
    if is_own(type(thing)):
        return [type(thing), *getattr(thing, "__dict__", {}).values()]
    return [getattr(thing, name, None) for name in ("__func__", "__self__", "fget", "fset", "__wrapped__")]


def reachable(function: FunctionType) -> list[Any]:
    """The functions, classes and other objects that it may use."""
    waiting: list[Any] = [function]
    seen: dict[int, Any] = {}
    while waiting:
        if id(thing := waiting.pop()) not in seen and type(thing) not in (int, float, str):
            seen[id(thing)] = thing
            waiting += _referred_to(thing)
    return list(seen.values())


class Sources:
    """Keeps each file's text as it was first read, so that it outlasts an edit and can go to a worker."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def text(self, function: FunctionType) -> str:
        file = function.__code__.co_filename
        if file not in self.texts:
            linecache.checkcache(file)
            lines = linecache.getlines(file, function.__globals__)
            if not lines:
                with contextlib.suppress(OSError):  # From Python 3.13, this finds what was typed at a prompt.
                    lines = inspect.findsource(function)[0]
            self.texts[file] = "".join(lines)
        return self.texts[file]

    def definition(self, function: FunctionType) -> Definition | None:
        code = function.__code__
        found = _definitions(self.text(function)).get((code.co_name, code.co_firstlineno), [])
        if len(found) > 1:  # Lambdas on one line. The code's own is the one whose body it spans.
            spans = {(line, column) for line, _, column, end in code.co_positions() if end}
            bodies = [(node, node.body) for node in found if isinstance(node, ast.Lambda)]
            found = [node for node, body in bodies if (body.lineno, body.col_offset) in spans]
        return found[0] if found else None

    def gather(self, function: FunctionType) -> list[tuple[FunctionType, str]]:
        """Read the files of all that a function can reach. Gives those functions with their files' names."""
        own = [one for one in reachable(function) if isinstance(one, FunctionType) and is_own(one)]
        return [(one, one.__code__.co_filename) for one in own if self.definition(one)]


def in_file(code: CodeType, file: str) -> CodeType:
    inner = [in_file(one, file) if isinstance(one, CodeType) else one for one in code.co_consts]
    return code.replace(co_filename=file, co_consts=tuple(inner))
