"""A generation's breeder, with a person's operators in place of the built-in ones."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from ..brains.fixed import FixedKind
from ..brains.kind import Kind
from ..brains.kinds.neat.kind import Neat
from ..errors import InputError
from ..evolution.breeder import AnyIndividual, Breeder, Pick
from ..evolution.strategy import ScoredGeneration
from ..kernel import Doubles
from ..randomness import Random
from ..runs.own.global_random import keeping_global_random, seed_global_random
from ..runs.stage import Stage
from .calling import Caller, Candidate
from .fixed import FixedViews
from .growing import GrowingViews
from .watch import say

if TYPE_CHECKING:
    from .loading import Operators

SUSPICIOUS_COUNT = 10
NOT_A_COPY = "It has to change the genome that it is given, not a copy."
NO_LINKS = (
    "They have no links yet. Add some with genome.add_link, or set neat.wiring (Links at birth) to full."
)


class NoViews:
    def view(self, *_: object) -> None:
        raise InputError("a genome of this kind of brain has no list of links")


def views_of(kind: Kind[Any]) -> Any:
    if isinstance(kind, Neat):
        return GrowingViews(kind.rules.structure, kind.memory)
    return FixedViews(kind) if isinstance(kind, FixedKind) else NoViews()


class OwnBreeder(Breeder):
    def __init__(self, stage: Stage, generation: int, caller: Caller) -> None:
        super().__init__(stage.world, stage.kind, generation)
        self._caller, self._own, self._measures = caller, caller.operators.functions, stage.world.measures

    def mutate(self, genome: Any, mutation_scale: float, rng: Random) -> Any:
        if "mutate" in self._own:
            return self._caller.mutate(genome)
        return super().mutate(genome, mutation_scale, rng)

    def cross(self, fitter: Any, other: Any, tie: bool, rng: Random) -> Any:
        if "crossover" in self._own:
            return self._caller.crossover(fitter, other)
        return super().cross(fitter, other, tie, rng)

    def distances(self, rows: Sequence[AnyIndividual], columns: Sequence[AnyIndividual]) -> Doubles:
        if "distance" in self._own:
            return self._caller.distances([one.genome for one in rows], [one.genome for one in columns])
        return super().distances(rows, columns)

    def picker(self, last: ScoredGeneration, method: Callable[[int, Random], int]) -> Pick:
        caller = self._caller
        if "select" not in self._own:
            return super().picker(last, method)

        @cache
        def candidate(place: int) -> Candidate:
            measures = dict(zip(self._measures, last.scores[place, 1:].tolist(), strict=True))
            view = partial(caller.parent, last.individuals[place].genome)
            return Candidate(last.fitness.item(place), measures, view)

        return lambda places, _: places[caller.select(list(map(candidate, places)))]


@contextmanager
def own_breeder(operators: Operators, stage: Stage, generation: int, rng: Random) -> Iterator[Breeder]:
    caller = Caller(operators, views_of(stage.kind), random.Random(rng.below(1 << 53)))
    # A helper function may draw from the `random` module, and the run should still repeat.
    with keeping_global_random(), caller.watch.watching():
        seed_global_random(rng.below(1 << 31))
        yield OwnBreeder(stage, generation, caller)
    if (caller.unchanged or 0) >= SUSPICIOUS_COUNT and not operators.has_warned:
        operators.has_warned = True
        cause = f"mutate changed none of {caller.unchanged} children"
        fault = operators.scripts["mutate"].fault("mutate", cause)
        say(f"{fault}. {NOT_A_COPY if caller.has_seen_links else NO_LINKS}")
