"""What is kept of every generation."""

from __future__ import annotations

import hashlib
import math
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
import numpy as np

from ..errors import InputError
from ..evolution.breeder import IDS_A_GENERATION, AnyIndividual, Individual
from ..kernel import Doubles, Floats, Ints
from ..worlds.living import Census
from .storage.codec import encode

G = TypeVar("G")
B = TypeVar("B")
Ids = np.ndarray[Any, np.dtype[np.int64]]


class Generation(msgspec.Struct, frozen=True):
    generation: int
    """From 1."""
    population: int
    evaluations: int
    """Individuals scored so far."""
    best: float
    mean: float
    worst: float
    unseen: float
    """The champion's fitness, on episodes that selection never saw. Any of these four is NaN if invalid."""
    species: int
    solved: bool
    invalid: int
    """How many had a fitness that was not finite. They rank last, and are left out of the figures."""
    digest: str
    diversity: float
    """The mean distance between genomes, over a sample of pairs."""
    neurons: float
    links: float
    outputs: float
    """These three are the mean size of a network. Where bodies evolve, each output is a muscle."""
    fittest: int
    eldest: int
    """These two are ids."""
    shares: dict[int, int]
    """How many members each of the largest species has, by its id."""
    measures: dict[str, float]
    """The population's mean of each of the world's measures."""
    counts: dict[str, int] = {}
    """What only some runs have, such as the `cells` that a map has filled."""
    histogram: tuple[int, ...] = ()
    """That of the `Census` of a world that decides who breeds."""

    def __post_init__(self) -> None:
        # Release 0.1.0 stored zeros for a generation with no valid score.
        if self.invalid == self.population:
            for name in ("best", "mean", "worst"):
                msgspec.structs.force_setattr(self, name, math.nan)
            self.measures.update(dict.fromkeys(self.measures, math.nan))

    def flat(self) -> dict[str, Any]:
        """One line of `evolarium run --json`."""
        line = msgspec.structs.asdict(self)
        del line["shares"], line["measures"], line["counts"], line["histogram"]
        return line | self.counts | self.measures


class Champion(msgspec.Struct, Generic[G, B], frozen=True):
    """The best on unseen episodes, from its generation until the next champion's."""

    generation: int
    individual: Individual[G, B]
    scores: dict[str, float]
    """NaN if they are invalid, which they are only while no contender's have been valid."""


class Lineage(NamedTuple):
    """Who was in a generation, in the order of its places. After them come the forebears of a `Census`."""

    ids: Ids
    parents: Ids
    """(individuals, 2) The fitter comes first, and 0 stands for none."""
    fitness: Floats
    species: Ints
    traits: Floats = np.empty(0, np.float32)
    """Those of a `Census`, if there was one."""

    @classmethod
    def of(
        cls, individuals: list[AnyIndividual], scores: Doubles, species: Ints, census: Census | None = None
    ) -> Lineage:
        fitness, traits = scores[:, 0], np.array(census.traits if census else (), np.float32)
        if census and census.forebears:
            passed, their_fitness, their_species = zip(*census.forebears, strict=True)
            individuals = [*individuals, *passed]
            fitness, species = np.append(fitness, their_fitness), np.append(species, their_species)
        fitter = [one.parents[0] if one.parents else 0 for one in individuals]
        other = [one.parents[1] if len(one.parents) > 1 else 0 for one in individuals]
        ids = np.array([[one.id for one in individuals], fitter, other], np.int64).T
        with np.errstate(over="ignore"):
            return cls(ids[:, 0], ids[:, 1:], fitness.astype(np.float32), species.astype(np.int32), traits)


class Record(NamedTuple):
    id: int
    generation: int
    """When it was set."""
    value: float


class Records(NamedTuple):
    best: Record | None = None
    """The highest fitness in any one generation, luck included."""
    survivor: Record | None = None
    """The most generations that one individual has been in."""

    def after(self, latest: Generation) -> Records:
        best = Record(latest.fittest, latest.generation, latest.best)
        span = latest.generation - latest.eldest // IDS_A_GENERATION + 1
        survivor = Record(latest.eldest, latest.generation, span)
        highest = self.best if latest.invalid == latest.population else _higher(self.best, best)
        return Records(highest, _higher(self.survivor, survivor))


def _higher(held: Record | None, new: Record) -> Record:
    return held if held and held.value >= new.value else new


def place_of(id: int, individuals: list[AnyIndividual], generation: int) -> int:
    place = next((place for place, one in enumerate(individuals) if one.id == id), None)
    if place is None:
        raise InputError(f"there is no individual {id} in generation {generation}", "id")
    return place


def genes_of(individuals: list[AnyIndividual]) -> msgspec.Raw:
    """Each one's genome and body, encoded."""
    return msgspec.Raw(
        encode([(getattr(genome, "encoded", None) or genome, body) for _, _, genome, body in individuals])
    )


def digest_of(genes: msgspec.Raw, scores: Doubles) -> str:
    """Of the genes as they are stored, so that a later release with other genomes can check it."""
    content = encode([genes, np.where(np.isnan(scores), np.nan, scores)])
    return hashlib.sha256(content).hexdigest()[:16]
