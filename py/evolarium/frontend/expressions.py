"""Lowers expressions."""

from __future__ import annotations

import ast
import builtins
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from . import prelude
from .arithmetic import OPERATORS
from .calls import Calls
from .flow import UNASSIGNED
from .heap import CHANGES_CONSTANT, parts_of, tuple_of
from .kinds import NONE, Value, known
from .library import Bound
from .operators import FALSE, TRUE
from .scopes import Closure, Comprehension, Frame, variables_of
from .sequences import Body, count_of, is_list
from .sources import Definition, cells_of
from .tools import BRAIN, flat_display
from .writer import Unreachable


class Expressions(Calls):
    frame: Frame

    @contextmanager
    def at_node(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        before = self.at, self.position
        if self.frame.function.__module__ != prelude.__name__:
            self.at = self.frame.function.__code__.co_filename, node.lineno
        self.position = self.frame.place, node.lineno, node.col_offset, node.end_col_offset
        try:
            yield
        finally:
            self.at, self.position = before

    @contextmanager
    def in_frame(self, frame: Frame) -> Iterator[None]:
        before, self.frame = self.frame, frame
        try:
            yield
        finally:
            self.frame = before

    def forget(self, frame: Frame) -> None:
        for name in variables_of(frame.scope):
            self.variables.pop((frame.place, name), None)

    def unsupported(self, node: ast.AST) -> Unreachable:
        return self.refuse(f"`{ast.unparse(node).splitlines()[0][:60]}` is not compiled")

    def evaluate(self, node: ast.expr | None) -> Value:
        if node is None:
            return NONE
        with self.at_node(node):
            return self._evaluate(node)

    def _evaluate(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return known(node.value)
            case ast.Name():
                return self._read(node.id)
            case ast.Attribute(value=ast.Call(func=ast.Name(id="super"), args=[])):
                return self._inherited(node.attr)
            case ast.Attribute():
                return self.attribute(self.evaluate(node.value), node.attr)
            case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=step)):
                return self.slice(*map(self.evaluate, (node.value, lower, upper, step)))
            case ast.Subscript():
                return self.item(self.evaluate(node.value), self.evaluate(node.slice))
            case ast.BinOp():
                return self.operate(
                    OPERATORS[type(node.op)][0], self.evaluate(node.left), self.evaluate(node.right)
                )
            case ast.UnaryOp():
                return self._unary(node)
            case ast.BoolOp():
                return self._first_deciding(node.values, isinstance(node.op, ast.And))
            case ast.Compare():
                return self._chain(self.evaluate(node.left), node.ops, node.comparators)
            case ast.IfExp():
                return self.branch(
                    self.test(node.test),
                    partial(self.evaluate, node.body),
                    partial(self.evaluate, node.orelse),
                )
            case ast.NamedExpr():
                self.assign(node.target, value := self.evaluate(node.value))
                return value
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                return self.closure(node)
            case ast.Tuple():
                return tuple_of(self._spread(node.elts))
            case ast.List():
                return self._list(node.elts)
            case ast.Set():
                return self.new_set(tuple_of(self._spread(node.elts)))
            case ast.Dict():
                pairs = [
                    (self.evaluate(k), self.evaluate(v)) for k, v in zip(node.keys, node.values, strict=True)
                ]
                if not all(node.keys) or not all(key.is_known for key, _ in pairs):
                    raise self.refuse("the keys between { and } have to be constants; add others to a {}")
                return self.new_dict({key.python: value for key, value in pairs})
            case ast.GeneratorExp():
                return self._generator(node)
            case ast.ListComp():
                return self.listed(self._generator(node))
            case ast.DictComp():
                made = self.new_dict({})
                self.each(self._generator(node), lambda pair: self.set_item(made, *parts_of(pair)))
                return made
            case ast.SetComp():
                return self.new_set(self._generator(node))
        raise self.unsupported(node)

    def _read(self, name: str) -> Value:
        if owner := self.frame.owner(name):
            value = self.variables.get((owner.place, name), UNASSIGNED)
            return self.bound(self.usable(value, f"`{name}`"))
        function = self.frame.function
        if cell := cells_of(function).get(name):
            return self.constant(id(cell), name, lambda: cell.cell_contents)
        for scope in (function.__globals__, vars(builtins)):
            if name in scope:
                return self.constant((id(scope), name), name, partial(scope.__getitem__, name))
        raise self.refuse(f"`{name}` is not defined")

    def write_name(self, name: str, value: Value) -> None:
        if not (owner := self.frame.owner(name)):
            raise self.refuse(CHANGES_CONSTANT)
        self.variables[owner.place, name] = value

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name():
                self.write_name(target.id, value)
            case ast.Attribute():
                self.set_attribute(self.evaluate(target.value), target.attr, value)
            case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=None)):
                if not is_list(items := self.present(self.evaluate(target.value))):
                    raise self.stop()
                self.run(prelude.replace_slice, items, self.evaluate(lower), self.evaluate(upper), value)
            case ast.Subscript() if not isinstance(target.slice, ast.Slice):
                self.set_item(self.evaluate(target.value), self.evaluate(target.slice), value)
            case ast.Tuple(elts=targets) | ast.List(elts=targets):
                stars = [n for n, one in enumerate(targets) if isinstance(one, ast.Starred)]
                parts = (
                    self._around_star(value, stars[0], len(targets))
                    if stars
                    else self.unpacked(value, len(targets))
                )
                for inner, part in zip(targets, parts, strict=True):
                    self.assign(inner.value if isinstance(inner, ast.Starred) else inner, part)
            case _:
                raise self.refuse(f"assigning to `{ast.unparse(target)}` is not compiled")

    def _around_star(self, value: Value, star: int, targets: int) -> list[Value]:
        items, after = self.listed(value), targets - star - 1
        self.stop_if(f"{self.as_int(self.length(items))} < {targets - 1}")
        middle = self.slice(items, known(star), known(-after or None), NONE)
        return [
            middle if n == star else self.item(items, known(n if n < star else n - targets))
            for n in range(targets)
        ]

    def _inherited(self, name: str) -> Value:
        scope, cell = self.frame.scope, cells_of(self.frame.function).get("__class__")
        if not cell or not isinstance(scope, ast.FunctionDef) or not scope.args.args:
            raise self.refuse("super() is compiled only directly in a method")
        receiver = self._read(scope.args.args[0].arg)
        python = self._class_of(receiver) or cell.cell_contents
        member = getattr(super(cell.cell_contents, python), name, None)
        return known(Bound(prelude.present if member is object.__init__ else member, receiver))

    def _unary(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return self.opposite(self.test(node.operand))
        x = self.evaluate(node.operand)
        if isinstance(node.op, ast.USub):
            return self.special(x, "__neg__") or self.negative(x)
        return (
            self.operate("^", x, known(-1))
            if isinstance(node.op, ast.Invert)
            else self.operate("*", self.number(x), known(1))
        )

    def _first_deciding(self, nodes: list[ast.expr], is_and: bool) -> Value:
        value = self.evaluate(nodes[0])
        if len(nodes) == 1:
            return value
        rest, truth = partial(self._first_deciding, nodes[1:], is_and), self.truth(value)
        return (
            self.branch(truth, rest, lambda: value)
            if is_and
            else self.branch(truth, lambda: self.present(value), rest)
        )

    def test(self, node: ast.expr) -> Value:
        """Its truth alone, so that `items and x > 0` need not have one kind."""
        if not isinstance(node, ast.BoolOp):
            with self.at_node(node):
                return self.truth(self.evaluate(node))
        first, *others = node.values
        rest = partial(self.test, ast.BoolOp(node.op, others) if others[1:] else others[0])
        arms: Any = (rest, lambda: FALSE) if isinstance(node.op, ast.And) else (lambda: TRUE, rest)
        return self.branch(self.test(first), *arms)

    def _chain(self, left: Value, comparisons: list[ast.cmpop], nodes: list[ast.expr]) -> Value:
        is_search = isinstance(comparisons[0], ast.In | ast.NotIn) and len(nodes) == 1
        right = self.evaluate(flat_display(nodes[0]) if is_search else nodes[0])
        holds = self.compare(comparisons[0], left, right)
        return (
            self.branch(holds, lambda: self._chain(right, comparisons[1:], nodes[1:]), lambda: FALSE)
            if nodes[1:]
            else holds
        )

    def _spread(self, nodes: list[ast.expr]) -> list[Value]:
        return [
            value
            for node in nodes
            for value in (
                self.unpacked(self.evaluate(node.value))
                if isinstance(node, ast.Starred)
                else [self.evaluate(node)]
            )
        ]

    def _list(self, nodes: list[ast.expr]) -> Value:
        if not any(isinstance(node, ast.Starred) for node in nodes):
            return self.new_list(self._spread(nodes))
        result = self.listed(known(()))
        for node in nodes:
            if isinstance(node, ast.Starred):
                self.each(self.evaluate(node.value), partial(self.append, result))
            else:
                self.append(result, self.evaluate(node))
        return result

    def _call(self, node: ast.Call) -> Value:
        function = self.evaluate(node.func)
        arguments = self._spread(
            list(map(flat_display, node.args)) if function.python is BRAIN else node.args
        )
        if not all(keyword.arg for keyword in node.keywords):
            raise self.refuse("`**` in a call is not compiled")
        return self.call(
            function, arguments, {str(one.arg): self.evaluate(one.value) for one in node.keywords}
        )

    def closure(self, node: Definition) -> Value:
        given, kind, none = node.args, inspect.Parameter, inspect.Parameter.empty
        ordered = [(one, kind.POSITIONAL_ONLY) for one in given.posonlyargs]
        named: list[tuple[ast.arg | None, Any]] = [
            *ordered,
            *((one, kind.POSITIONAL_OR_KEYWORD) for one in given.args),
        ]
        defaults = [
            *[None] * (len(named) - len(given.defaults)),
            *given.defaults,
            None,
            *given.kw_defaults,
            None,
        ]
        named += [
            (given.vararg, kind.VAR_POSITIONAL),
            *((one, kind.KEYWORD_ONLY) for one in given.kwonlyargs),
        ]
        parameters = [
            kind(one.arg, how, default=self.evaluate(default) if default else none)
            for (one, how), default in zip([*named, (given.kwarg, kind.VAR_KEYWORD)], defaults, strict=True)
            if one
        ]
        return known(Closure(node, inspect.Signature(parameters), self.frame))

    def _generator(self, node: Comprehension) -> Value:
        frame = Frame(self.place("comprehension"), node, self.frame.function, self.frame, self.frame)
        outermost = self.evaluate(node.generators[0].iter)

        def generate(body: Body) -> None:
            consumer = self.frame

            def clauses(rest: list[ast.comprehension], items: Value | None = None) -> None:
                if not rest:
                    if isinstance(node, ast.DictComp):
                        item = tuple_of([self.evaluate(node.key), self.evaluate(node.value)])
                    else:
                        item = self.evaluate(node.elt)
                    with self.in_frame(consumer):
                        body(item)
                    return

                def turn(item: Value) -> None:
                    self.assign(rest[0].target, item)
                    wanted = self.all_hold([partial(self.test, condition) for condition in rest[0].ifs])
                    self.branch(wanted, lambda: clauses(rest[1:]), lambda: None)

                self.each(items or self.evaluate(rest[0].iter), turn)

            with self.in_frame(frame):
                clauses(node.generators, outermost)
            self.forget(frame)

        is_one_each = len(node.generators) == 1 and not node.generators[0].ifs
        return self.once(generate, count_of(outermost) if is_one_each else None)
