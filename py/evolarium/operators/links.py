"""Nodes, links and a genome's list of links, as a person's operators see them."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from numbers import Real
from typing import Any, NoReturn

import numpy as np

from ..brains.kinds.neat.genome import BIAS, output_node
from ..errors import InputError

PARENT = "this is a parent, which must stay as it is; change a copy, as in child = fitter.copy()"
KEPT = "this genome was kept from an earlier call, and can no longer be changed; use the one that is given"
Place = tuple[str, int]
"""A file and a line."""


def shown(value: object) -> str:
    return repr(value)[:60]


class Node(int):
    """A number that prints as what it stands for."""

    def __repr__(self) -> str:
        if self >= BIAS:
            return f"hidden {self - BIAS}" if self > BIAS else "bias"
        return f"input {int(self)}" if self >= 0 else f"output {output_node(self)}"

    def __format__(self, form: str) -> str:
        return format(repr(self), form)


node_of: Callable[[int], Node] = cache(Node)


def _read_only(name: str) -> Any:
    def refuse(_link: Link, _value: object) -> NoReturn:
        raise InputError(f"a link's {name} cannot change; remove the link, and make another with add_link")

    return property(lambda link: getattr(link, f"_{name}"), refuse)


class Link:
    """One gene. Two links are equal if they have the same innovation number, whatever their weights."""

    __slots__ = ("_enabled", "_innovation", "_list", "_place", "_source", "_target", "_weight")
    innovation: int = _read_only("innovation")
    source: Node = _read_only("source")
    target: Node = _read_only("target")

    def __init__(self, innovation: int, source: int, target: int, weight: float, enabled: bool) -> None:
        self._innovation, self._source, self._target = innovation, node_of(source), node_of(target)
        self._weight, self._enabled = weight, enabled
        self._list: Links | None = None
        self._place: Place | None = None
        """Where the person put it into its list, to point at if it turns out not to fit."""

    @property
    def weight(self) -> float:
        return self._weight

    @weight.setter
    def weight(self, value: float) -> None:
        if self._list is not None and self._list.frozen:
            raise InputError(self._list.frozen)
        self._weight = checked_weight(value)

    @property
    def enabled(self) -> bool:
        return self._enabled

    @enabled.setter
    def enabled(self, value: bool) -> None:
        if self._list is not None and self._list.frozen:
            raise InputError(self._list.frozen)
        if not isinstance(value, int | np.bool_) or value not in (0, 1):
            raise InputError(f"enabled is True or False, not {shown(value)}")
        if not value and self._list is not None and not self._list.can_disable:
            raise InputError("a link of this kind of brain cannot be switched off; set its weight to 0")
        self._enabled = bool(value)

    def row(self) -> tuple[int, int, int, float, bool]:
        return self._innovation, int(self._source), int(self._target), self._weight, self._enabled

    def copy(self, _memo: object = None) -> Link:
        return Link(self._innovation, self._source, self._target, self._weight, self._enabled)

    __copy__ = __deepcopy__ = copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Link) and self._innovation == other._innovation

    def __lt__(self, other: Link) -> bool:
        return self._innovation < other._innovation

    def __hash__(self) -> int:
        return self._innovation

    def __repr__(self) -> str:
        state = "" if self._enabled else ", off"
        return (
            f"<link {self._innovation}: {self._source} -> {self._target}, weight {self._weight:.3g}{state}>"
        )


def checked_weight(value: object) -> float:
    if type(value) is float and math.isfinite(value):
        return value
    if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
        return float(value)
    raise InputError(f"a weight must be a finite number, not {shown(value)}")


def _persons_place() -> Place:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


def _changing(name: str) -> Any:
    method = getattr(list, name)

    def change(links: Links, *arguments: Any) -> Any:
        links.require_open()
        return method(links, *arguments)

    return change


class Links(list[Link]):
    """A list that takes in a copy of another genome's link, so that a child never shares one."""

    __slots__ = ("can_disable", "frozen")

    def __init__(self, links: Iterable[Link], frozen: str = "", can_disable: bool = True) -> None:
        super().__init__(links)
        self.frozen = frozen
        """Why it cannot change, if it cannot."""
        self.can_disable = can_disable
        for link in self:
            link._list = self

    def require_open(self) -> None:
        if self.frozen:
            raise InputError(self.frozen)

    def _taken(self, link: object) -> Link:
        self.require_open()
        if not isinstance(link, Link):
            raise InputError(f"links holds only links, not {shown(link)}; add_link makes a new one")
        if link._list is self:
            return link
        own = link if link._list is None else link.copy()
        own._list, own._place = self, _persons_place()
        own.enabled = own.enabled  # This list may not take one that is off.
        return own

    def __iter__(self) -> Iterator[Link]:
        """Over a copy, so that a loop may add and remove links."""
        return iter(self[:])

    def append(self, link: Link) -> None:
        super().append(self._taken(link))

    def insert(self, index: Any, link: Link) -> None:
        super().insert(index, self._taken(link))

    def extend(self, links: Iterable[Link]) -> None:
        super().extend(list(map(self._taken, links)))

    def __iadd__(self, links: Iterable[Link]) -> Links:  # type: ignore[override,misc]
        self.extend(links)
        return self

    def __setitem__(self, index: Any, given: Any) -> None:
        self.require_open()
        taken: Any = list(map(self._taken, given)) if isinstance(index, slice) else self._taken(given)
        super().__setitem__(index, taken)

    def sort(self, **how: Any) -> None:
        if (ordered := sorted(self, **how)) != self[:]:
            self[:] = ordered

    remove, pop, clear, reverse, __delitem__, __imul__ = map(
        _changing, ("remove", "pop", "clear", "reverse", "__delitem__", "__imul__")
    )

    def __eq__(self, other: object) -> bool:
        """Whole lists are equal only if their weights are too."""
        return isinstance(other, list) and self[:] == other[:] and _rows(self) == _rows(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce_ex__(self, _protocol: object) -> tuple[Any, ...]:
        return list, (self[:],)


def _rows(links: list[Link]) -> list[object]:
    return list(map(Link.row, links))
