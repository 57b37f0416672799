"""Where a name belongs: to a call that is being lowered, or to the world outside the episode."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import FunctionType
from typing import Any

from .flow import Block
from .kinds import fields_of
from .sources import Definition

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those inside it, less the insides of other functions and the targets of comprehensions."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.comprehension) and child is node.target):
            yield child
            if not isinstance(child, Definition):
                yield from own_nodes(child)


@lru_cache(maxsize=512)
def variables_of(scope: Definition | Comprehension) -> frozenset[str]:
    if not isinstance(scope, Definition):
        targets = [node for clause in scope.generators for node in ast.walk(clause.target)]
        return frozenset(node.id for node in targets if isinstance(node, ast.Name))
    names, outer = set(), set()
    for node in own_nodes(scope):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.FunctionDef(name=name):
                names.add(name)
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
            case ast.Global() | ast.Nonlocal():
                outer.update(node.names)
    return frozenset(names - outer)


@lru_cache(maxsize=512)
def returns_early(definition: ast.FunctionDef) -> bool:
    return any(
        isinstance(node, ast.Return) and node is not definition.body[-1] for node in own_nodes(definition)
    )


@dataclass(eq=False)
class Frame:
    """One call of a function, or one comprehension."""

    place: int
    scope: Definition | Comprehension
    function: FunctionType
    """It gives the file, the globals and the closure. A nested function has that of the one around it."""
    outer: Frame | None
    """The scope around it in the source."""
    caller: Frame | None
    exit: Block | None = None
    loops: list[tuple[Block, Block]] = field(default_factory=list)
    """For each that is open, what `break` leaves and what `continue` leaves."""

    def owner(self, name: str) -> Frame | None:
        return self if name in variables_of(self.scope) else self.outer and self.outer.owner(name)

    def is_within(self, scope: Definition) -> bool:
        return self.scope is scope or bool(self.caller and self.caller.is_within(scope))


@dataclass(eq=False)
class Closure:
    """A function that is defined in the episode."""

    definition: Definition
    signature: inspect.Signature
    frame: Frame


def _snapshot(value: Any, depth: int = 0) -> Any:
    """It equals a later one only if nothing that a kernel could hold of the value has changed."""
    if isinstance(value, int | float | str):
        return repr(value)
    if depth > 6:  # Objects may refer to each other.
        return id(value)
    if isinstance(value, list | tuple | set | frozenset):
        return type(value), [_snapshot(item, depth + 1) for item in value]
    if (fields := fields_of(value)) is not None:
        return type(value), [(key, _snapshot(item, depth + 1)) for key, item in fields.items()]
    return [value] if callable(value) else id(value)


class Reading:
    """A constant as the lowering found it."""

    def __init__(self, read: Callable[[], Any]) -> None:
        self._read, self._first = read, _snapshot(read())

    def still_holds(self) -> bool:
        try:
            return bool(_snapshot(self._read()) == self._first)
        except (AttributeError, KeyError, ValueError):
            return False
