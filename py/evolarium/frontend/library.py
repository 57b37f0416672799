"""The built-in functions, `math`, and the methods of lists and their like."""

from __future__ import annotations

import builtins
import itertools
import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Any

from . import maths, prelude, runtime
from .heap import parts_of, tuple_of
from .kinds import FLOAT, NONE, Value, known
from .sequences import is_dict, is_list, is_set, is_tuple
from .tools import BRAIN, GENERATORS, PEN, Tool, Tools

EMPTY = known(())
WRITTEN_IN_PYTHON = {
    getattr(module, name): member.__func__
    for module, functions in ((builtins, prelude.Builtins), (math, prelude.Math))
    for name, member in vars(functions).items()
    if isinstance(member, staticmethod)
}


@dataclass(eq=False)
class Primitive:
    """A function from the Values of its arguments to that of its result."""

    lower: Callable[..., Value | None]


@dataclass(eq=False)
class Bound:
    function: Any
    receiver: Value


class Library(Tools):
    @abstractmethod
    def call(self, function: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value: ...

    def run(self, function: Callable[..., Any], *arguments: Value) -> Value:
        return self.call(known(function), list(arguments), {})

    @cached_property
    def primitives(self) -> dict[Any, Callable[..., Value | None]]:
        return {
            **{theirs: partial(self.real_function, ours) for theirs, ours in maths.PORTABLE.items()},
            abs: lambda x: self.special(x, "__abs__") or self.absolute(x),
            bool: self.truth,
            float: lambda x: Value(FLOAT, (self.as_float(x),)),
            int: lambda x: self.to_whole(x, "{}"),
            round: self._round,
            len: self.length,
            min: partial(self._extreme, "<"),
            max: partial(self._extreme, ">"),
            range: self._range,
            enumerate: self.enumerated,
            zip: self.zipped,
            reversed: self.backwards,
            list: lambda items=EMPTY: self.listed(items),
            tuple: lambda items=EMPTY: tuple_of(self.unpacked(items)),
            set: self.new_set,
            dict: lambda **fields: self.new_dict(fields),
            math.trunc: lambda x: self.to_whole(x, "{}"),
            math.floor: lambda x: self.to_whole(x, "floor({})"),
            math.ceil: lambda x: self.to_whole(x, "-floor(-{})"),
            math.sqrt: self._sqrt,
            math.log: self._log,
            math.hypot: self._hypot,
            math.fmod: self._fmod,
            math.copysign: lambda x, y: self.value(
                FLOAT, f"math.copysign({self.as_float(x)}, {self.as_float(y)})"
            ),
            itertools.product: self._product,
            prelude.present: self.present,
            prelude.drop_last: self.drop_last,
        }

    def new_set(self, items: Value | None = None) -> Value:
        result = self.new_list([], is_set=True)
        self.inference.note_length(result.kind, None)
        if items:
            self.run(prelude.Set.update, result, known(self.walk(items, in_any_order=True)))
        return result

    def new_dict(self, fields: dict[Any, Value]) -> Value:
        if not fields:
            return tuple_of([self.listed(EMPTY), self.listed(EMPTY)], prelude.GrowingDict)
        return self.new_record(self.inference.record(dict, tuple(fields)), fields)

    def _range(self, first: Value, stop: Value | None = None, step: Value | None = None, /) -> Value:
        return known(self.range_walk(first if stop else known(0), stop or first, step or known(1)))

    def _product(self, *iterables: Value, repeat: Value | None = None) -> Value:
        factors = [tuple_of(self.unpacked(one)) for one in iterables]
        if not (repeat := repeat or known(1)).is_known:
            raise self.refuse("`product` is compiled only with a constant `repeat`")
        rows = itertools.product(*map(parts_of, factors), repeat=repeat.python)
        return tuple_of([tuple_of(list(row)) for row in rows])

    def _round(self, number: Value, ndigits: Value = NONE) -> Value:
        if ndigits.python is None:
            return self.to_whole(number, "runtime.nearest({}, 0.0)")
        self.stop_if(f"{self.as_int(ndigits)} < 0")
        rounded = partial(self.real_function, runtime.round_to, number, ndigits)
        return self.by_type([number := self.number(number)], lambda: number, rounded)

    def _sqrt(self, x: Value) -> Value:
        self.stop_if(f"{(code := self.as_float(x))} < 0.0")
        return self.value(FLOAT, f"sqrt({code})")

    def _log(self, x: Value, base: Value | None = None, /) -> Value:
        natural = self.real_function(maths.log, x)
        return self.calculate("/", natural, self.real_function(maths.log, base)) if base else natural

    def _hypot(self, x: Value, y: Value, /, *others: Value) -> Value:
        return reduce(partial(self.real_function, maths.hypot), [x, y, *others])

    def _fmod(self, x: Value, y: Value) -> Value:
        self.stop_if(f"{self.as_float(y)} == 0.0")
        return self.real_function(runtime.fmod, x, y)

    def _extreme(
        self, sign: str, first: Value, /, *others: Value, key: Value = NONE, default: Value | None = None
    ) -> Value:
        def better(best: Value, other: Value) -> Value:
            return self.branch(self.ordered(sign, other, best), lambda: other, lambda: best)

        items = tuple_of([first, *others]) if others else first
        if is_tuple(items) and key.python is None and 0 < len(parts_of(items)) <= 8:
            return reduce(better, parts_of(items))
        return self.run(
            prelude.extreme, items, key, tuple_of([default] if default else []), known(sign == ">")
        )

    def tool_member(self, tool: Tool, name: str) -> Value:
        if tool == PEN:
            return known(Primitive(self.draw_nothing))
        if tool == BRAIN and name == "reset":
            return known(Primitive(self.reset))
        if tool in GENERATORS and name in ("random", "word"):
            return known(Primitive(partial(getattr(self, name), tool)))
        if tool in GENERATORS and name == "gauss_next":
            return self.variables[tool]
        if tool in GENERATORS and name in vars(prelude.Random):
            return known(Bound(getattr(prelude.Random, name), known(tool)))
        raise self.refuse(f"`{name}` of {tool.name} is not compiled")

    def method(self, owner: Value, name: str) -> Value | None:
        """Of a list, a set, a tuple or a dict."""
        if name == "append" and (is_list(owner) or is_set(owner)):
            return known(Primitive(partial(self.append, owner)))
        if name == "get" and is_dict(owner):
            return known(Primitive(lambda key, default=NONE: self.look_up(owner, key, default)))
        if name == "copy" and is_dict(owner):
            keys = self.keys(owner).python
            return known(
                Primitive(lambda: self.new_dict({key: self.look_up(owner, known(key)) for key in keys}))
            )
        if name in ("keys", "values", "items") and is_dict(owner) and not owner.is_known:
            return known(Primitive(partial(self.view, owner, name)))
        for belongs, methods in (
            (is_list, prelude.List),
            (is_set, prelude.Set),
            (is_tuple, prelude.Sequence),
        ):
            if belongs(owner) and not name.startswith("_") and hasattr(methods, name):
                return known(Bound(getattr(methods, name), owner))
        return None
