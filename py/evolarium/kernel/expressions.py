"""Compiles expressions."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .emitter import Emitter, Value, constant, expect, record
from .primitives import PRIMITIVES
from .types import BOOL, FOUR, INT, MASK, STATIC, ArrayType, RecordType, Refusal, is_record, type_of
from .values import Floats
from .wasm import OP

OPERATOR_NAMES: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "shr",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
Inliner = Callable[[FunctionType, list[Value], dict[str, Value]], Value]


class Expressions(ast.NodeVisitor):
    def __init__(self, out: Emitter, look_up: Callable[[str], Value], inline: Inliner) -> None:
        self.out = out
        self.look_up = look_up
        self.inline = inline

    def __call__(self, node: ast.expr) -> Value:
        value: Value = self.visit(node)
        return value

    def generic_visit(self, node: ast.AST) -> Value:
        raise Refusal(f"`{ast.unparse(node)}` is outside the kernel subset")

    def visit_Constant(self, node: ast.Constant) -> Value:
        return constant(node.value)

    def visit_Name(self, node: ast.Name) -> Value:
        return self.look_up(node.id)

    def visit_Tuple(self, node: ast.Tuple) -> Value:
        return record(tuple, {str(place): self(item) for place, item in enumerate(node.elts)})

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        return self.attribute(self(node.value), node.attr)

    def attribute(self, owner: Value, name: str) -> Value:
        if owner.type == STATIC and hasattr(owner.constant, name):
            return constant(getattr(owner.constant, name))
        if isinstance(owner.type, RecordType):
            if field := owner.fields().get(name):
                return field
            if isinstance(member := getattr(owner.type.python, name, None), property):
                return self.call(member.fget, [owner], {})
        raise Refusal(f"{owner.type.name} has no `{name}`")

    def visit_BinOp(self, node: ast.BinOp) -> Value:
        return self.operate(node.op, self(node.left), self(node.right))

    def operate(self, operator: ast.AST, a: Value, b: Value) -> Value:
        name = OPERATOR_NAMES.get(type(operator))
        if name is None:
            raise Refusal(f"the operator {type(operator).__name__} is outside the kernel subset")
        if isinstance(a.type, RecordType):
            method = getattr(a.type.python, "__truediv__" if name == "div" else f"__{name}__", None)
            if isinstance(method, FunctionType):
                return self.inline(method, [a, b], {})
        return self.out.binary(name, a, b)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Value:
        x = self(node.operand)
        match node.op:
            case ast.Not():
                return self.out.result(BOOL, expect(x, BOOL).code, OP["i32.eqz"])
            case ast.Invert():
                return self.out.result(MASK, expect(x, MASK).code, OP["v128.not"])
            case ast.USub() if type(x.constant) in (int, float):
                return constant(-x.constant)
            case ast.USub():
                return self.out.binary("sub", constant(0), x) if x.type == INT else self.out.real("neg", x)
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> Value:
        left = self(node.left)
        if len(node.ops) == 1:
            return self.operate(node.ops[0], left, self(node.comparators[0]))
        holds = self.out.variable(BOOL)
        with self.out.block(OP["block"]) as done:
            for operator, right in zip(node.ops, map(self, node.comparators), strict=True):
                self.out.assign(holds, expect(self.operate(operator, left, right), BOOL).code)
                self.out.branch(done, unless=holds)
                left = right
        return holds

    def visit_BoolOp(self, node: ast.BoolOp) -> Value:
        holds = self.out.variable(BOOL)
        undecided = holds if isinstance(node.op, ast.And) else Value(BOOL, (holds.code + OP["i32.eqz"],))
        with self.out.block(OP["block"]) as done:
            for operand in node.values:
                self.out.assign(holds, expect(self(operand), BOOL).code)
                self.out.branch(done, unless=undecided)
        return holds

    def visit_IfExp(self, node: ast.IfExp) -> Value:
        with self.out.block(expect(self(node.test), BOOL).code + OP["if"]):
            first = self(node.body)
            if first.type == STATIC:
                raise Refusal(f"a condition cannot choose {STATIC.name}")
            chosen = self.out.result(first.type, first.code)
            self.out.code += OP["else"]
            self.out.assign(chosen, expect(self(node.orelse), first.type).code)
        return chosen

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        owner = self(node.value)
        if owner.type == FOUR:
            return self.out.lane(owner, self(node.slice))
        if isinstance(node.slice, ast.Slice) and isinstance(owner.type, ArrayType) and not node.slice.step:
            start = self(node.slice.lower) if node.slice.lower else constant(0)
            stop = self(node.slice.upper) if node.slice.upper else Value(INT, owner.leaves[1:])
            if (expect(stop, INT).constant or 0) < 0:
                raise Refusal("an index cannot be negative")
            address = self.out.address(owner.leaves[0], start, owner.type.stride)
            return Value(owner.type, (address, self.out.binary("sub", stop, start).code))
        return self.out.read(*self.place(owner, node.slice))

    def place(self, array: Value, index: ast.expr) -> tuple[ArrayType, bytes]:
        """The kind and the address of `array[i]`, or of the single lane `array[i, lane]`."""
        kind = array.type
        if not isinstance(kind, ArrayType):
            raise Refusal(f"{kind.name} cannot be indexed here")
        if isinstance(index, ast.Tuple) and len(index.elts) == 2 and kind.element == FOUR and kind.dtype:
            row = self.out.address(array.leaves[0], self(index.elts[0]), kind.stride)
            return self.place(Value(type_of(Floats), (row, b"")), index.elts[1])
        return kind, self.out.address(array.leaves[0], self(index), kind.stride)

    def visit_Call(self, node: ast.Call) -> Value:
        receiver = []
        if isinstance(node.func, ast.Attribute):
            owner = self(node.func.value)
            if isinstance(owner.type, RecordType) and hasattr(owner.type.python, node.func.attr):
                function, receiver = getattr(owner.type.python, node.func.attr), [owner]
            else:
                function = self.attribute(owner, node.func.attr).constant
        else:
            function = self(node.func).constant
        arguments = receiver + [self(argument) for argument in node.args]
        return self.call(function, arguments, {word.arg or "**": self(word.value) for word in node.keywords})

    def call(self, function: Any, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        function = getattr(function, "__wrapped__", function)
        if function in PRIMITIVES:
            if keywords or not _accepts(PRIMITIVES[function], len(arguments) + 1):
                raise Refusal(f"wrong arguments for {function.__name__}")
            return PRIMITIVES[function](self.out, *arguments)
        if is_record(function):
            return record(function, bind(function, arguments, keywords))
        if isinstance(function, FunctionType):
            return self.inline(function, arguments, keywords)
        raise Refusal(f"a kernel cannot call {getattr(function, '__name__', 'that')}")


def _accepts(primitive: Any, count: int) -> bool:
    code = primitive.__code__
    return bool(code.co_argcount == count or code.co_flags & inspect.CO_VARARGS)


def bind(function: Any, arguments: list[Value], keywords: dict[str, Value]) -> dict[str, Value]:
    """The value of each parameter in a call, by Python's own rules."""
    try:
        bound = inspect.signature(function).bind(*arguments, **keywords)
    except TypeError as error:
        raise Refusal(f"{function.__name__}: {error}") from None
    bound.apply_defaults()
    return {name: v if isinstance(v, Value) else constant(v) for name, v in bound.arguments.items()}
