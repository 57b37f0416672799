"""Compiles statements, and so whole functions.

Every call is inlined, so a kernel is one WebAssembly function, a Vec3 costs nothing, and a helper such as
`tanh` takes its types from its arguments.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from types import FunctionType

from . import wasm
from .emitter import ADDRESS, TOP, Emitter, Value, constant, expect
from .expressions import Expressions, bind
from .types import BOOL, INT, STATIC, ArrayType, KernelError, RecordType, Refusal, Type
from .wasm import OP

SLOTS = 16  # The address of the arguments and, afterwards, of the result.


@cache
def _parse(function: FunctionType) -> tuple[list[ast.stmt], frozenset[str]]:
    """A function's statements, with the line numbers of its file, and the names that it assigns."""
    try:
        lines, first = inspect.getsourcelines(function)
    except OSError:
        raise Refusal(f"the source of {function.__name__} is not available") from None
    definition = ast.parse("\n" * (first - 1) + textwrap.dedent("".join(lines))).body[0]
    if not isinstance(definition, ast.FunctionDef):
        raise Refusal(f"{function.__name__} must be written with def")
    names = (node for node in ast.walk(definition) if isinstance(node, ast.Name))
    return definition.body, frozenset(name.id for name in names if isinstance(name.ctx, ast.Store))


def _always_returns(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.If(body=then, orelse=otherwise)]:
            return _always_returns(then) and _always_returns(otherwise)
    return bool(body) and isinstance(body[-1], ast.Return)


class Call(ast.NodeVisitor):
    """One inlined call of one function."""

    def __init__(self, out: Emitter, function: FunctionType, callers: tuple[FunctionType, ...]) -> None:
        if function in callers:
            raise Refusal(f"{function.__name__} calls itself")
        self.out = out
        self.function = function
        self.callers = (*callers, function)
        self.body, self.assigned = _parse(function)
        self.evaluate = Expressions(out, self.look_up, self.inline)
        self.variables: dict[str, Value] = {}
        self.arrays: list[str] = []  # The variables that hold them, in the order of their assignment.
        self.loops: list[tuple[int, int]] = []  # The labels for break and for continue.
        self.exit = 0
        self.result: Value | None = None

    def run(self, parameters: dict[str, Value]) -> Value:
        for name, value in parameters.items():
            self.variables[name] = self.out.result(value.type, value.code) if name in self.assigned else value
        with self.out.block(OP["block"]) as self.exit:
            self.statements(self.body)
        if self.result is not None and self.result.type != STATIC and not _always_returns(self.body):
            raise Refusal(f"{self.function.__name__} must end with a return")
        return self.result or constant(None)

    def inline(self, function: FunctionType, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        return Call(self.out, function, self.callers).run(bind(function, arguments, keywords))

    def look_up(self, name: str) -> Value:
        if name in self.variables:
            return self.variables[name]
        if name in self.assigned:
            raise Refusal(
                f"`{name}` has no value here (an array lasts to the end of the block that names it)"
            )
        cells = zip(self.function.__code__.co_freevars, self.function.__closure__ or (), strict=True)
        enclosing = {free: cell.cell_contents for free, cell in cells}
        for scope in (enclosing, self.function.__globals__, vars(builtins)):
            if name in scope:
                return constant(scope[name])
        raise Refusal(f"`{name}` is not defined")

    def statements(self, body: list[ast.stmt]) -> None:
        outer = len(self.arrays)
        for statement in body:
            try:
                self.visit(statement)
            except Refusal as refusal:
                file = self.function.__code__.co_filename
                raise KernelError(file, statement.lineno, str(refusal)) from None
        self.forget_arrays(outer)

    def forget_arrays(self, outer: int) -> None:
        """Memory is reused by the next turn of a loop, so a name for an array ends with its block."""
        while len(self.arrays) > outer:
            del self.variables[self.arrays.pop()]

    def generic_visit(self, node: ast.AST) -> None:
        raise Refusal(f"`{ast.unparse(node).splitlines()[0]}` is outside the kernel subset")

    def visit_Pass(self, node: ast.Pass) -> None:
        pass

    def visit_Expr(self, node: ast.Expr) -> None:
        self.evaluate(node.value)

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self.evaluate(node.value)
        if len(node.targets) > 1 or isinstance(node.targets[0], ast.Tuple):
            value = self.out.copy(value)  # So that `a, b = b, a` reads before it writes.
        for target in node.targets:
            self.assign(target, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.evaluate(node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Subscript):
            place = self.evaluate.place(self.evaluate(node.target.value), node.target.slice)
            old = self.out.read(*place)
            self.out.write(*place, self.evaluate.operate(node.op, old, self.evaluate(node.value)))
        else:
            old = self.evaluate(node.target)
            self.assign(node.target, self.evaluate.operate(node.op, old, self.evaluate(node.value)))

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Subscript(value=array, slice=index):
                self.out.write(*self.evaluate.place(self.evaluate(array), index), value)
            case ast.Tuple(elts=targets) if len(targets) == len(value.fields()):
                for inner, field in zip(targets, value.fields().values(), strict=True):
                    self.assign(inner, field)
            case ast.Name(id="_"):
                pass
            case ast.Name(id=name) if value.type != STATIC:
                if name not in self.variables:
                    self.variables[name] = self.out.variable(value.type)
                    self.arrays += [name] if value.type.holds_arrays else []
                elif (kind := self.variables[name].type) != value.type:
                    raise Refusal(f"`{name}` is {kind.name} and cannot become {value.type.name}")
                elif kind.holds_arrays:
                    raise Refusal(f"`{name}` holds an array, so it is assigned only once")
                self.out.assign(self.variables[name], value.code)
            case _:
                raise Refusal(f"cannot assign {value.type.name} to `{ast.unparse(target)}`")

    def visit_Return(self, node: ast.Return) -> None:
        value = self.evaluate(node.value) if node.value else constant(None)
        self.result = self.result or self.out.variable(value.type)
        self.out.assign(self.result, expect(value, self.result.type).code)
        self.out.branch(self.exit)

    def visit_If(self, node: ast.If) -> None:
        with self.out.block(expect(self.evaluate(node.test), BOOL).code + OP["if"]):
            self.statements(node.body)
            self.out.code += OP["else"]
            self.statements(node.orelse)

    def visit_Break(self, node: ast.Break) -> None:
        self.out.branch(self.loops[-1][0])

    def visit_Continue(self, node: ast.Continue) -> None:
        self.out.branch(self.loops[-1][1])

    def loop(self, node: ast.For | ast.While, begin_turn: Callable[[int], None]) -> None:
        if node.orelse:
            raise Refusal("a loop cannot have an else")
        outer = len(self.arrays)
        top = self.out.result(ADDRESS, TOP)
        with self.out.block(OP["block"]) as done, self.out.block(OP["loop"]) as again:
            self.out.set_top(top.code)
            begin_turn(done)
            self.loops.append((done, again))
            self.statements(node.body)
            self.loops.pop()
            self.out.branch(again)
        self.forget_arrays(outer)

    def visit_While(self, node: ast.While) -> None:
        self.loop(node, lambda done: self.out.branch(done, unless=self.evaluate(node.test)))

    def visit_For(self, node: ast.For) -> None:
        out, array = self.out, None
        match node.iter:
            case ast.Call(func=ast.Name(id="range"), args=[_, *others], keywords=[]) if len(others) < 3:
                limits = [out.copy(expect(self.evaluate(limit), INT)) for limit in node.iter.args]
            case _:
                array = self.evaluate(node.iter)
                if not isinstance(array.type, ArrayType):
                    raise Refusal("a for loop runs over a range, an array or a list")
                limits = [Value(INT, array.leaves[1:])]
        start, stop, step, *_ = ([constant(0)] if len(limits) == 1 else []) + limits + [constant(1)]
        if not step.constant:
            raise Refusal("the step of a range must be a constant other than 0")
        counter = out.result(INT, start.code)

        def begin_turn(done: int) -> None:
            out.branch(done, unless=out.binary("lt" if step.constant > 0 else "gt", counter, stop))
            if array is not None and isinstance(kind := array.type, ArrayType):
                self.assign(node.target, out.read(kind, out.address(array.leaves[0], counter, kind.stride)))
            else:
                self.assign(node.target, counter)
            out.assign(counter, out.binary("add", counter, step).code)

        self.loop(node, begin_turn)


def compile_function(function: FunctionType, parameters: RecordType, returns: Type) -> bytes:
    """A module that reads arguments at SLOTS and puts the result there. Address 0 holds the top."""
    out = Emitter()
    try:
        result = Call(out, function, ()).run(out.load(parameters, wasm.i32(SLOTS)).fields())
        if result.type != returns:
            raise Refusal(f"{function.__name__} should return {returns.name}, not {result.type.name}")
    except Refusal as refusal:
        code = function.__code__
        raise KernelError(code.co_filename, code.co_firstlineno, str(refusal)) from None
    out.store(wasm.i32(SLOTS), result)
    return wasm.module(out.locals, bytes(out.code) + TOP)
