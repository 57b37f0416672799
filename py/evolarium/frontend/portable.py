"""An episode as plain Python, but with the kernel's maths, so that a replay ends on the recorded score.

Each function is compiled again from its source, with every call and every `**` passed through `Portable`.
"""

from __future__ import annotations

import ast
import copy
import math
import random
import threading
from collections.abc import Callable
from functools import partial, reduce
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType
from typing import Any

from . import maths, prelude
from .sources import Definition, Sources, cells_of, is_own, reachable

HOOK = "_evolarium_portable"
_SWAPPING = threading.RLock()
REWRITTEN: dict[Any, Any] = {
    sum: prelude.Builtins.sum,  # Python 3.12 changed how it adds floats.
    math.dist: prelude.Math.dist,
    random.Random.gauss: prelude.Random.gauss,
    random.Random.normalvariate: prelude.Random.normalvariate,
    random.Random.expovariate: prelude.Random.expovariate,
}


def _portably(function: Callable[..., Any], *numbers: Any) -> Any:
    """Python's own function raises the errors, and answers for what is not finite."""
    result = function(*numbers)
    if not isinstance(result, float) or not all(abs(x) < 1.7e308 for x in (result, *numbers)):
        return result
    floats = list(map(float, numbers))
    if function is math.hypot:
        return reduce(maths.hypot, floats) if len(floats) > 1 else result
    if function is math.log and len(floats) == 2:
        return maths.log(floats[0]) / maths.log(floats[1])
    ours = maths.PORTABLE.get(function, maths.power)(*floats)
    return ours if math.isfinite(ours) else result


def power(base: Any, exponent: Any, *modulus: Any) -> Any:
    return pow(base, exponent, *modulus) if modulus else _portably(pow, base, exponent)


class _Exponent:
    """Standing on the right of `**` or `**=`, it takes the operation over."""

    __array_ufunc__ = None

    def __init__(self, exponent: Any) -> None:
        self.exponent = exponent

    def __rpow__(self, base: Any) -> Any:
        return power(base, self.exponent)


def _hooked(method: str, node: ast.expr) -> ast.expr:
    call = ast.Call(ast.Attribute(ast.Name(HOOK, ast.Load()), method, ast.Load()), [node], [])
    return ast.copy_location(call, node)


def _rewritten(definition: Definition) -> Definition:
    definition = copy.deepcopy(definition)
    for node in list(ast.walk(definition)):
        match node:
            case ast.BinOp(op=ast.Pow()):
                node.right = _hooked("exponent", node.right)
            case ast.AugAssign(op=ast.Pow()):
                node.value = _hooked("exponent", node.value)
            case ast.keyword(arg="key"):
                node.value = _hooked("version", node.value)
            case ast.Call():
                if getattr(node.func, "id", "") in ("map", "filter") and node.args:
                    node.args[0] = _hooked("version", node.args[0])
                node.func = _hooked("version", node.func)
    return definition


class Portable:
    exponent = _Exponent

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._codes: dict[tuple[str, CodeType], CodeType | None] = {}

    def version(self, thing: Any) -> Any:
        """What to call in place of it."""
        if isinstance(thing, BuiltinFunctionType) and thing in maths.PORTABLE:
            return partial(_portably, thing)
        if thing is pow:
            return power
        if isinstance(thing, BuiltinFunctionType | FunctionType):
            thing = REWRITTEN.get(thing, thing)
        if isinstance(thing, FunctionType) and is_own(thing) and HOOK not in thing.__code__.co_freevars:
            return self._function(thing)
        if isinstance(thing, MethodType):
            return MethodType(self.version(thing.__func__), thing.__self__)
        if isinstance(thing, property):
            return property(*map(self.version, (thing.fget, thing.fset, thing.fdel)))
        return thing

    def call(self, function: FunctionType, *arguments: Any, **keywords: Any) -> Any:
        """Python calls `__init__`, operators and properties by itself, so those are swapped for the call."""
        with _SWAPPING:
            members = [
                (owner, name, member)
                for owner in reachable(function)
                if isinstance(owner, type) and is_own(owner)
                for name, member in vars(owner).items()
                if isinstance(member, property)
                or (name.startswith("__") and isinstance(member, FunctionType))
            ]
            try:
                for owner, name, member in members:
                    setattr(owner, name, self.version(member))
                return self.version(function)(*arguments, **keywords)
            finally:
                for owner, name, member in members:
                    setattr(owner, name, member)

    def _function(self, function: FunctionType) -> FunctionType:
        key = function.__code__.co_filename, function.__code__
        if key not in self._codes:
            self._codes[key] = self._code(function)
        if (code := self._codes[key]) is None:
            return function
        cells = cells_of(function) | {HOOK: CellType(self)}
        closure = tuple(cells[name] for name in code.co_freevars)
        made = FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
        made.__kwdefaults__ = function.__kwdefaults__
        return made

    def _code(self, function: FunctionType) -> CodeType | None:
        if (definition := self.sources.definition(function)) is None:
            return None
        old, new = function.__code__, _rewritten(definition)
        # The function around it is never run. It makes the same names free as in the original.
        module: Any = ast.parse(f"def outer({', '.join([HOOK, *old.co_freevars])}): pass")
        if isinstance(new, ast.FunctionDef):
            new.name = f"<{new.name}>"  # Or a global of its name would be taken for a variable of `outer`.
        module.body[0].body = [ast.Expr(new) if isinstance(new, ast.Lambda) else new]
        code = compile(ast.fix_missing_locations(module), old.co_filename, "exec", dont_inherit=True)
        for _ in range(2):
            code = [one for one in code.co_consts if isinstance(one, CodeType)][-1]
        return code.replace(co_name=old.co_name)
