"""Changes that a person makes by hand. Each is part of the recipe, so a run that had them still repeats."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec
import numpy as np

from ..evolution.breeder import AnyIndividual, Breeder
from ..evolution.selection import ranking
from ..evolution.strategy import ScoredGeneration
from ..randomness import Random
from ..settings import Setting
from .stage import Stage
from .statistics import ranked_last_if_invalid

STRENGTH = Setting(
    "Strength", "How many times larger than usual a burst's mutations are.", 1, 10, key="strength",
    type="float", default=3.0,
)  # fmt: skip


class Scheduled(msgspec.Struct, frozen=True):
    generation: int
    """The one whose breeding it changes."""


class Cull(Scheduled, frozen=True, tag="cull"):
    """One of the generation before neither lives on nor has children."""

    id: int


class Burst(Scheduled, frozen=True, tag="burst"):
    """Every newborn mutates once more. Those that live on unchanged are spared, so the best is not lost."""

    strength: float


class Put(Scheduled, frozen=True, tag="put"):
    """An individual from outside the run takes the last place."""

    genes: bytes
    """Its genome and body, encoded."""


Intervention = Cull | Burst | Put


def with_culled_last(last: ScoredGeneration, acts: Sequence[Intervention]) -> ScoredGeneration:
    """A strategy remembers individuals by place, so the culled keep theirs and only rank last."""
    culled = _culled(acts)
    if not culled:
        return last
    gone = np.array([one.id in culled for one in last.individuals])
    return last._replace(fitness=ranked_last_if_invalid(np.where(gone, np.nan, last.fitness)))


def _culled(acts: Sequence[Intervention]) -> set[int]:
    return {act.id for act in acts if isinstance(act, Cull)}


def intervene(
    bred: list[AnyIndividual],
    last: ScoredGeneration | None,
    acts: Sequence[Intervention],
    stage: Stage,
    breeder: Breeder,
    rng: Random,
) -> list[AnyIndividual]:
    """What a strategy has bred, after the interventions of this generation."""
    individuals = _without(bred, _culled(acts), last, breeder, rng) if last else list(bred)
    for burst in (act for act in acts if isinstance(act, Burst)):
        for place, one in enumerate(individuals):
            if one.born == burst.generation:
                genome, body = breeder.child(one, None, burst.strength, rng)[2:]
                individuals[place] = one._replace(genome=genome, body=body)
    puts = [act for act in acts if isinstance(act, Put)]
    for place, put in zip(reversed(range(len(individuals))), puts, strict=False):
        genome, body = stage.read_genes(put.genes)
        individuals[place] = breeder.adopt(stage.kind.admit(genome), body)
    return individuals


def _without(
    bred: list[AnyIndividual], culled: set[int], last: ScoredGeneration, breeder: Breeder, rng: Random
) -> list[AnyIndividual]:
    """Even the least fit may be picked to breed. Any such child gives way to one of the fittest."""
    living = (last.individuals[place] for place in ranking(last.fitness))
    fittest = next((one for one in living if one.id not in culled), None)
    previous = {one.id for one in last.individuals}

    def replaced(one: AnyIndividual) -> AnyIndividual:
        if culled.isdisjoint((one.id,) if one.id in previous else one.parents):
            return one
        return breeder.child(fittest, None, 1.0, rng) if fittest else breeder.founder(rng)

    return [replaced(one) for one in bred]
