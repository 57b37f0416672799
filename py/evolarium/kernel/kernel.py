"""The `kernel` decorator."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import cached_property, update_wrapper
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar, cast, get_type_hints

import numpy as np

from . import boundary, hosts
from .compiler import compile_function
from .types import KernelError, RecordType, Refusal, Type, record_of, type_of

P = ParamSpec("P")
R = TypeVar("R")


class Kernel(Generic[P, R]):
    """A function that is compiled at its first call. It works on copies of its arguments.

    Whatever `plain` computes without an error, a call computes too, bit for bit.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = cast(FunctionType, function)
        update_wrapper(self, function)

    def _error(self, reason: str) -> KernelError:
        code = self.function.__code__
        return KernelError(code.co_filename, code.co_firstlineno, f"{code.co_name}: {reason}")

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def _types(self) -> tuple[RecordType, Type]:
        hints = get_type_hints(self.function, include_extras=True)
        try:
            fields = [(name, type_of(hints[name])) for name in self._signature.parameters]
            returns = type_of(hints["return"])
        except KeyError as missing:
            raise self._error(f"{missing} needs a type annotation") from None
        except Refusal as refusal:
            raise self._error(str(refusal)) from None
        if not boundary.can_return(returns):
            raise self._error("a result cannot hold a list or text")
        return record_of(tuple, fields), returns

    @cached_property
    def binary(self) -> bytes:
        """The WebAssembly module."""
        with np.errstate(all="ignore"):
            return compile_function(self.function, *self._types)

    @cached_property
    def _host(self) -> hosts.Host:
        return hosts.load(self.binary)

    def _in_order(self, arguments: Any, keywords: Any) -> tuple[Any, ...]:
        if not keywords and len(arguments) == len(self._types[0].fields):
            return tuple(arguments)
        bound = self._signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        return tuple(bound.arguments.values())

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        parameters, returns = self._types
        image = boundary.Image(parameters, returns, self._in_order(arguments, keywords))
        try:
            memory = self._host(image)
        except hosts.Trap as trap:
            raise self._error(f"stopped ({trap}); call it with .plain(...) to see the line") from None
        return cast(R, boundary.read_result(returns, memory))

    def plain(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        """Run as ordinary Python: thousands of times slower, with every index checked."""
        parameters, returns = self._types
        with np.errstate(all="ignore"):
            result = self.function(*boundary.plain_argument(parameters, self._in_order(arguments, keywords)))
            return cast(R, boundary.plain_result(returns, result))


kernel = Kernel
