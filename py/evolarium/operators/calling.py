"""Calling a person's operators on a run's genomes, and checking what they give back."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ..errors import InputError
from ..kernel import Doubles
from ..runs.own.script import ScriptError
from .fixed import FixedViews
from .genome import Genome
from .growing import GrowingViews
from .links import KEPT, PARENT, Link, Node, shown
from .watch import Watch

if TYPE_CHECKING:
    from .loading import Operators

ROUNDING = 1e-6
"""A genome's distance from itself may be this far from 0."""


class Candidate:
    """One that `select` may pick."""

    def __init__(self, fitness: float, measures: dict[str, float], view: Callable[[], Genome]) -> None:
        self._fitness, self._measures, self._view = fitness, measures, view

    @property
    def fitness(self) -> float:
        return self._fitness

    @property
    def measures(self) -> dict[str, float]:
        return self._measures.copy()

    @cached_property
    def genome(self) -> Genome:
        return self._view()

    def __repr__(self) -> str:
        return f"<individual of fitness {self._fitness:g}>"


class Caller:
    """For one generation. It takes and gives genomes as their kind keeps them."""

    def __init__(self, operators: Operators, views: GrowingViews | FixedViews, rng: random.Random) -> None:
        self.operators, self.views, self.random, self.watch = operators, views, rng, Watch()
        self._parents: dict[int, Genome] = {}
        self.unchanged: int | None = 0
        """How many children mutate has left as they were, until it changes one."""
        self.has_seen_links = False
        """Whether any of those had a link."""

    def parent(self, genome: Any) -> Genome:
        """A view that cannot change. It holds the genome, so no other can come to have the same id."""
        if id(genome) not in self._parents:
            self._parents[id(genome)] = self.views.view(genome, PARENT)
        return self._parents[id(genome)]

    def _call(self, name: str, *arguments: object) -> Any:
        function, script = self.operators.functions[name], self.operators.scripts[name]
        self.watch.call = (name, script.file)
        result = function(*arguments)
        self.watch.call = None
        return result

    def _fault(self, name: str, cause: str) -> ScriptError:
        return self.operators.scripts[name].fault(name, cause)

    def _finished(self, name: str, child: Genome) -> Any:
        if child._maker is not self.views or child.links.frozen == KEPT:
            raise self._fault(name, f"{name} returned a genome that was kept from an earlier call")
        child.links.frozen = child.links.frozen or KEPT
        return child._finished()

    def mutate(self, genome: Any) -> Any:
        view = self.views.view(genome)
        has_links = bool(view.links)
        try:
            child = self.edit("mutate", view, self.random)
        except ScriptError as error:
            if has_links or not error.cause.startswith(("IndexError", "ValueError", "ZeroDivisionError")):
                raise
            cause = f"{error.cause} (this genome has no links yet)"
            raise ScriptError(error.file, error.line, cause) from error.__cause__
        if self.unchanged is not None:
            self.has_seen_links |= has_links
            is_same = self.views.view(child).links == self.views.view(genome).links
            self.unchanged = self.unchanged + 1 if is_same else None
        return child

    def edit(self, name: str, view: Genome, argument: object) -> Any:
        """The genome after a function that changes it in place."""
        with self.operators.scripts[name].running(name):
            result = self._call(name, view, argument)
            # A lambda cannot help returning what add_link or split gave it.
            if not (result is None or isinstance(result, Genome | Link | Node)):
                raise InputError(
                    f"{name} changes the genome that it is given and returns nothing, not {shown(result)}"
                )
            return self._finished(name, result if isinstance(result, Genome) else view)

    def crossover(self, fitter: Any, other: Any) -> Any:
        with self.operators.scripts["crossover"].running("crossover"):
            child = self._call("crossover", self.parent(fitter), self.parent(other), self.random)
            if not isinstance(child, Genome):
                raise InputError(
                    f"crossover must return a genome, not {shown(child)}; "
                    "start with child = fitter.copy(), and end with return child"
                )
            return self._finished("crossover", child)

    def distances(self, rows: Sequence[Any], columns: Sequence[Any]) -> Doubles:
        left, right = list(map(self.parent, rows)), list(map(self.parent, columns))
        with self.operators.scripts["distance"].running("distance"):
            gaps = [self._distance(a, b) for a in left for b in right]
        # Python's `sum` and `math` differ in the last bits between platforms; the cast drops those.
        return np.array(gaps, np.float32).astype(np.float64).reshape(len(rows), len(columns))

    def _distance(self, a: Genome, b: Genome) -> float:
        gap = self._call("distance", a, b)
        if not isinstance(gap, Real) or not math.isfinite(gap) or not -ROUNDING <= float(gap) < 1e38:
            raise InputError(f"distance must return a finite number of 0 or more, not {shown(gap)}")
        if a is b and float(gap) > ROUNDING:
            raise InputError(f"the distance from a genome to itself must be 0, and this gives {shown(gap)}")
        return 0.0 if a is b else max(float(gap), 0.0)

    def select(self, ranked: list[Candidate]) -> int:
        """The rank of the one that is picked."""
        with self.operators.scripts["select"].running("select"):
            chosen = self._call("select", ranked.copy(), self.random)
            if not isinstance(chosen, Candidate):
                raise InputError(f"select must return one of ranked, such as ranked[0], not {shown(chosen)}")
            if chosen not in ranked:
                raise InputError("select returned one that was kept from an earlier call; pick from ranked")
            return ranked.index(chosen)
