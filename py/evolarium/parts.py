"""What the three parts of a run (world, genome kind, strategy) have in common, and how they are found."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar, TypeVar

import msgspec

from .settings import Range, Section, Settings


class NoMemory(msgspec.Struct):
    pass


class Part:
    """Whatever a part carries from one generation to the next is in `memory`, which is saved with the run.

    When settings change, a new part is made around the same memory.
    """

    name: ClassVar[str]
    sections: ClassVar[tuple[type[Section], ...]] = ()
    ignores: ClassVar[tuple[str, ...]] = ()
    """The beginnings of keys of other parts that have no effect with this one."""
    memory_type: ClassVar[type[msgspec.Struct]] = NoMemory

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        self.settings = settings
        self.memory: Any = self.memory_type() if memory is None else memory

    def ranges(self, world: Any) -> Iterable[Range]:
        """Those that depend on the run's world, such as on its ports. `Section.ranges` states the others."""
        return ()


P = TypeVar("P", bound=Part)
S = TypeVar("S", bound=Section)


def section(kind: type[S]) -> cached_property[S]:
    """A part's attribute that holds a section of its settings: `rates = section(Rates)`."""
    return cached_property(lambda part: part.settings.section(kind))


class Registry(Mapping[str, type[P]]):
    """The parts in a package, imported on demand. The module `name` holds the part of that name."""

    def __init__(self, package: str, folders_only: bool = False) -> None:
        self.package = package
        self.folders_only = folders_only

    @cached_property
    def _names(self) -> list[str]:
        modules = pkgutil.iter_modules(import_module(self.package).__path__)
        return sorted(module.name for module in modules if module.ispkg or not self.folders_only)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, name: str) -> type[P]:
        if name not in self._names:
            raise KeyError(name)
        members = vars(import_module(f"{self.package}.{name}")).values()
        return next(part for part in members if isinstance(part, type) and vars(part).get("name") == name)
