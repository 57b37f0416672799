"""What is kept of every generation."""

from __future__ import annotations

import hashlib
from typing import Any, Generic, TypeVar

import msgspec
import numpy as np

from ..evolution.breeder import Anyone, Individual
from ..kernel import Doubles
from .codec import encode

G = TypeVar("G")
B = TypeVar("B")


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
    """The reigning champion's fitness, on episodes that selection never saw."""
    species: int
    solved: bool
    invalid: int
    """How many had a fitness that was not finite. They rank last, and are left out of the figures."""
    digest: str
    measures: dict[str, float]
    """The population's mean of each of the world's measures."""

    def flat(self) -> dict[str, Any]:
        """One line of `evolarium run --json`."""
        line = msgspec.structs.asdict(self)
        measures: dict[str, float] = line.pop("measures")
        return line | measures


class Champion(msgspec.Struct, Generic[G, B], frozen=True):
    """The best on unseen episodes, from its generation until the next champion's."""

    generation: int
    individual: Individual[G, B]
    scores: dict[str, float]


Ancestry = np.ndarray[Any, np.dtype[np.int64]]


def ancestry_of(individuals: list[Anyone]) -> Ancestry:
    """Shape (individuals, 3): the id of each, and of its parents; 0 stands for none."""
    return np.array([(one.id, *one.parents, 0, 0)[:3] for one in individuals], np.int64)


def digest_of(individuals: list[Anyone], scores: Doubles) -> str:
    content = encode([[one[2:] for one in individuals], np.where(np.isnan(scores), np.nan, scores)])
    return hashlib.sha256(content).hexdigest()[:16]
