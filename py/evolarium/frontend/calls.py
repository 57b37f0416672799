"""Calls, attributes and objects. Every call is inlined, so a helper takes its kinds from its arguments."""

from __future__ import annotations

import dataclasses
import inspect
import random
from abc import abstractmethod
from collections.abc import Callable, Hashable
from functools import partial
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

import numpy as np

from .heap import CHANGES_CONSTANT, parts_of, tuple_of
from .kinds import NONE, Inference, Member, Record, TupleOf, Value, known
from .library import WRITTEN_IN_PYTHON, Bound, Library, Primitive
from .portable import Portable
from .scopes import Closure, Frame, Reading
from .sequences import VIEWS, Once, Walk, is_growing_dict
from .sources import Definition, is_own
from .tools import BRAIN, GENERATORS, Tool

MODULE_GENERATOR = vars(random)["_inst"]
UNCHANGING = (int, float, str, tuple, range, frozenset, *VIEWS)


def _is_constant(value: Value) -> bool:
    python = value.python
    return isinstance(python, (*UNCHANGING, list, set, dict))


class Calls(Library):
    def __init__(self, inference: Inference, portable: Portable, inputs: int, outputs: int) -> None:
        super().__init__(inference, inputs, outputs)
        self.portable = portable
        self.readings: dict[Hashable, Reading] = {}

    @abstractmethod
    def inline(
        self, definition: Definition, function: FunctionType, outer: Frame | None, values: dict[str, Value]
    ) -> Value: ...

    def constant(self, key: Hashable, name: str, read: Callable[[], Any]) -> Value:
        """Something from outside the episode. It is read again before each play, in case it has changed."""
        if key not in self.readings:
            self.readings[key] = Reading(read)
        value = known(read())
        if isinstance(value.python, np.ndarray | np.generic):
            raise self.refuse(f"`{name}` is NumPy's, which is not compiled; its .tolist() is")
        return value

    def _class_of(self, owner: Value) -> type | None:
        """For an object of one of the person's classes."""
        python = owner.kind.python if isinstance(owner.kind, Record | TupleOf) else type(owner.python)
        return python if is_own(python) else None

    def special(self, owner: Value, name: str, *arguments: Value) -> Value | None:
        method = getattr(self._class_of(owner) or object, name, None)
        if not isinstance(method, FunctionType) or not is_own(method):
            return None
        if name == "__eq__" and not self.portable.sources.definition(method):  # A dataclass made it.
            return None
        return self.run(method, owner, *arguments)

    def _class_member(self, owner: Value, python: type, name: str) -> Value:
        member = inspect.getattr_static(python, name, None)
        if is_growing_dict(owner) and not isinstance(member, FunctionType):
            raise self.refuse(f"`{name}` of a dict is not compiled")
        if not hasattr(python, name) or isinstance(member, MemberDescriptorType):  # One of its `__slots__`.
            raise self.stop()
        if isinstance(member, property) and member.fget:
            return self.run(member.fget, owner)
        if isinstance(member, FunctionType):
            return known(Bound(member, owner))
        return self.constant((id(python), name), name, partial(getattr, python, name))

    def attribute(self, owner: Value, name: str) -> Value:
        python = (owner := self.present(owner)).python
        if isinstance(python, Tool):
            return self.tool_member(python, name)
        if isinstance(owner.kind, TupleOf) and name in (names := getattr(owner.kind.python, "_fields", ())):
            return parts_of(owner)[names.index(name)]
        if isinstance(owner.kind, Member) and name in ("name", "value"):
            members: list[Any] = list(owner.kind.python)
            return self.walk(known(tuple(getattr(member, name) for member in members))).item(owner.code)
        if method := self.method(owner, name):
            return method
        if not owner.is_known and (kind := self._class_of(owner)):
            inherited = partial(self._class_member, owner, kind, name)
            if isinstance(owner.kind, TupleOf):
                return inherited()
            return self.branch(self.has_field(owner, name), partial(self.read_field, owner, name), inherited)
        if not owner.is_known or isinstance(python, Walk | Once | Closure | Bound | Primitive):
            raise self.refuse(f"`{name}` of {owner.kind} is not compiled")
        if not hasattr(python, name):
            raise self.stop()
        return self.constant((id(python), name), name, partial(getattr, python, name))

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if (owner := self.present(owner)).python in GENERATORS:
            self.variables[owner.python] = value
        elif owner.is_known:
            raise self.refuse(CHANGES_CONSTANT)
        elif not isinstance(owner.kind, Record) or owner.kind.python is dict:
            raise self.stop()
        elif isinstance(member := getattr(owner.kind.python, name, None), property):
            if not member.fset:
                raise self.stop()
            self.run(member.fset, owner, value)
        elif isinstance(owner.kind.python.__setattr__, FunctionType):
            raise self.refuse(f"the fields of {owner.kind} are frozen, or set by a __setattr__")
        else:
            self.write_field(owner, name, value)

    def _bind(
        self, name: str, signature: inspect.Signature, arguments: list[Value], keywords: dict[str, Value]
    ) -> dict[str, Any]:
        try:
            bound = signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise self.refuse(f"{name} cannot be called like this: {error}") from None
        return dict(bound.arguments)

    def parameters(
        self, name: str, signature: inspect.Signature, arguments: list[Value], keywords: dict[str, Value]
    ) -> dict[str, Value]:
        given = self._bind(name, signature, arguments, keywords)
        for key, parameter in signature.parameters.items():
            if parameter.kind == parameter.VAR_POSITIONAL:
                given[key] = tuple_of(list(given.get(key, ())))
            elif parameter.kind == parameter.VAR_KEYWORD:
                given[key] = self.new_dict(given.get(key, {}))
            elif key not in given:
                default = parameter.default
                given[key] = default if isinstance(default, Value) else known(default)
        return given

    def definition(self, function: FunctionType) -> Definition:
        if (definition := self.portable.sources.definition(function)) is None:
            raise self.refuse(
                f"the source of {function.__name__} cannot be found; put it in a file or a notebook"
            )
        return definition

    def _folded(self, function: Any, arguments: list[Value]) -> Value | None:
        """The result of a built-in function of constants, if it cannot be changed and so can be shared."""
        owner = getattr(function, "__self__", None)
        is_method = isinstance(owner, str) or (
            isinstance(owner, dict) and function.__name__ in ("keys", "values", "items")
        )
        is_maths = isinstance(owner, ModuleType) and owner.__name__ == "math"
        is_pure = (
            is_method
            or is_maths
            or function
            in (abs, bool, float, int, round, len, min, max, range, tuple, sum, pow, str, ord, chr)
        )
        if not is_pure or not all(map(_is_constant, arguments)):
            return None
        result = self.fold(self.portable.version(function), *arguments)
        return result if isinstance(result.python, UNCHANGING) else None

    def call(self, function: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        python = (function := self.present(function)).python
        if python is BRAIN:
            python = Primitive(self.think)
        if isinstance(python, MethodType | BuiltinFunctionType) and python.__self__ is MODULE_GENERATOR:
            return self.call(self.tool_member(GENERATORS[1], python.__name__), arguments, keywords)
        if isinstance(python, MethodType):
            python = Bound(python.__func__, known(python.__self__))
        if isinstance(python, Bound):
            return self.call(known(python.function), [python.receiver, *arguments], keywords)
        if isinstance(python, Closure):
            values = self.parameters("this function", python.signature, arguments, keywords)
            return self.inline(python.definition, python.frame.function, python.frame, values)
        if isinstance(python, BuiltinFunctionType | FunctionType | type):
            if not keywords and (result := self._folded(python, arguments)):
                return result
            python = (
                Primitive(self.primitives[python])
                if python in self.primitives
                else WRITTEN_IN_PYTHON.get(python, python)
            )
        if isinstance(python, Primitive):
            self._bind(
                getattr(function.python, "__name__", "this"),
                inspect.signature(python.lower),
                arguments,
                keywords,
            )
            return python.lower(*arguments, **keywords) or NONE
        if isinstance(python, FunctionType) and is_own(python):
            signature = inspect.signature(python, follow_wrapped=False)
            values = self.parameters(python.__name__, signature, arguments, keywords)
            return self.inline(self.definition(python), python, None, values)
        if isinstance(python, type) and is_own(python):
            return self._construct(python, arguments, keywords)
        if hasattr(type(python), "is_compiled"):
            return self.call(known(python.__wrapped__), arguments, keywords)
        if result := self.special(function, "__call__", *arguments):
            return result
        raise self.refuse(
            f"`{python.__name__}` is not compiled"
            if hasattr(python, "__name__")
            else f"{function.kind} cannot be called"
        )

    def _construct(self, python: Any, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if hasattr(python, "_fields"):
            values = self.parameters(python.__name__, inspect.signature(python), arguments, keywords)
            return tuple_of([values[name] for name in python._fields], python)
        new, start = python.__new__, python.__init__
        unusual = hasattr(python, "__getattr__") or isinstance(python.__getattribute__, FunctionType)
        if unusual or type(python) is not type or new is not object.__new__:
            raise self.refuse(f"{python.__name__} is not a plain class, a dataclass or a named tuple")
        made = self.new_record(self.inference.record(python), {})
        if dataclasses.is_dataclass(python) and not self.portable.sources.definition(start):
            given = self._bind(python.__name__, inspect.signature(python), arguments, keywords)
            for field in dataclasses.fields(python):
                if (value := given.get(field.name) or self._default(field)) is not None:
                    self.write_field(made, field.name, value)
            self.special(made, "__post_init__")
        elif start is not object.__init__ or arguments or keywords:
            self.call(known(start), [made, *arguments], keywords)
        return made

    def _default(self, field: dataclasses.Field[Any]) -> Value | None:
        if field.default_factory is dataclasses.MISSING:
            return None if field.default is dataclasses.MISSING else known(field.default)
        if field.default_factory not in (list, set):
            raise self.refuse(f"the default_factory of {field.name} is compiled only if it is list or set")
        return self.run(field.default_factory)
