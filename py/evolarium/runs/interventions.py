"""Changes that a person makes by hand. Each is part of the recipe, so a run that had them still repeats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np

from ..evolution.breeder import IDS_A_GENERATION, AnyIndividual, Breeder
from ..evolution.selection import ranking
from ..evolution.strategy import ScoredGeneration
from ..randomness import Random
from ..settings import Setting
from .stage import Stage
from .statistics import ranked_last_if_invalid
from .storage.codec import read
from .storage.limits import MAX_EDITS

STRENGTH = Setting(
    "Strength", "How many times larger than usual a burst's mutations are.", 1, 10, key="strength",
    type="float", default=3.0,
)  # fmt: skip
PROTECTED_GENERATIONS = 20
"""A newcomer is seldom as fit as an evolved population, so its family is protected for this long."""
FAMILY_SHARE, MOST_IN_FAMILY = 0.1, 20
FIRST_FAMILY_ID = IDS_A_GENERATION - MAX_EDITS * MOST_IN_FAMILY
"""Within a generation, ids from here up are kept for families, so that an id tells whose it is."""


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
    name: str = ""
    protected: int = 0
    """For this many generations after it, the fittest of its family lives on and has children."""


class Found(Scheduled, frozen=True, tag="found"):
    """The founders all have one body."""

    genes: bytes
    """A genome or None, and the body, encoded. The founders have that genome and its mutants, or new ones."""
    name: str = ""

    def model(self, stage: Stage) -> tuple[Any, Any]:
        genome_type, body_type = stage.types
        kind = tuple.__class_getitem__((genome_type | None, body_type))
        genome, body = read(self.genes, kind, "the founder")
        return genome, body


class WorldEvent(Scheduled, frozen=True, tag="event"):
    """In a world that decides who breeds: one of its events, after so many steps of the generation."""

    name: str
    step: int = 0
    values: tuple[float, ...] = ()


Intervention = Cull | Burst | Put | Found | WorldEvent


def family_of(id: int) -> int | None:
    """The place, among a run's interventions, of the `Put` whose protected family an individual is of."""
    number = id % IDS_A_GENERATION - FIRST_FAMILY_ID
    return number // MOST_IN_FAMILY if number >= 0 else None


def family_id(generation: int, family: int, number: int = 0) -> int:
    """Number 0 is the one that was put in."""
    return generation * IDS_A_GENERATION + FIRST_FAMILY_ID + family * MOST_IN_FAMILY + number


def set_founders(acts: Sequence[Intervention], stage: Stage, breeder: Breeder) -> None:
    for act in acts:
        if isinstance(act, Found):
            genome, body = act.model(stage)
            breeder.model = None if genome is None else stage.kind.admit(genome), body


def with_culled_last(last: ScoredGeneration, acts: Sequence[Intervention]) -> ScoredGeneration:
    """A strategy remembers individuals by place, so the culled keep theirs and only rank last."""
    culled = culled_by(acts)
    if not culled:
        return last
    gone = np.array([one.id in culled for one in last.individuals])
    return last._replace(fitness=ranked_last_if_invalid(np.where(gone, np.nan, last.fitness)))


def culled_by(acts: Sequence[Intervention]) -> set[int]:
    return {act.id for act in acts if isinstance(act, Cull)}


def intervene(
    bred: list[AnyIndividual],
    last: ScoredGeneration | None,
    generation: int,
    all_acts: Sequence[Intervention],
    stage: Stage,
    breeder: Breeder,
    rng: Random,
) -> list[AnyIndividual]:
    """What a strategy has bred, after the interventions that bear on this generation."""
    acts = [act for act in all_acts if act.generation == generation]
    individuals = _without(bred, culled_by(acts), last, breeder, rng) if last else list(bred)
    puts = {family: act for family, act in enumerate(all_acts) if isinstance(act, Put)}
    arrivals = [family for family, put in puts.items() if put.generation == generation]
    if last:
        protected = [n for n, put in puts.items() if 0 < generation - put.generation <= put.protected]
        living = [last.individuals[place] for place in ranking(last.fitness)]
        living = [one for one in living if one.id not in culled_by(acts)]
        # Elites and a strategy's nominee, which is the first, keep their places.
        free = [n for n in range(1, len(bred) - len(arrivals)) if individuals[n].born == generation]
        families = _families(protected, living, individuals, generation, breeder, rng)
        for place, one in zip(reversed(free), families, strict=False):
            individuals[place] = one
    for burst in (act for act in acts if isinstance(act, Burst)):
        for place, one in enumerate(individuals):
            if one.born == burst.generation:
                genome, body = breeder.child(one, None, burst.strength, rng)[2:]
                individuals[place] = one._replace(genome=genome, body=body)
    for place, family in zip(reversed(range(len(individuals))), arrivals, strict=False):
        genome, body = stage.read_genes(puts[family].genes)
        one = breeder.adopt(stage.kind.admit(genome), body)
        individuals[place] = one._replace(id=family_id(generation, family)) if puts[family].protected else one
    return individuals


def _families(
    protected: list[int],
    living: list[AnyIndividual],
    bred: list[AnyIndividual],
    generation: int,
    breeder: Breeder,
    rng: Random,
) -> list[AnyIndividual]:
    """The fittest of each family, with its new children: about half a generation in all, at most."""
    share = min(FAMILY_SHARE, 0.5 / max(len(protected), 1))
    size, members = min(max(2, int(share * len(bred))), MOST_IN_FAMILY), []
    for family in protected:
        if head := next((one for one in living if family_of(one.id) == family), None):
            if all(one.id != head.id for one in bred):
                members.append(head)
            for number in range(1, size):
                child = breeder.child(head, None, 1.0, rng)
                members.append(child._replace(id=family_id(generation, family, number)))
    return members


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
