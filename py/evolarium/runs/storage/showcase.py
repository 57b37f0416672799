"""Evolved individuals that ship with the site, so that a page is alive before anything trains."""

from __future__ import annotations

from typing import Any

import msgspec

from ...errors import InputError
from ...evolution.breeder import AnyIndividual, Individual
from ...kernel import Ints
from ...randomness import Random
from ...worlds.world import SCORING, episode_seeds
from ..config.catalogue import catalogue
from ..stage import Stage
from ..statistics import column_means
from .codec import decode, encode


class Sample(msgspec.Struct):
    generation: int
    individuals: msgspec.Raw
    scores: dict[str, float]


class Stored(msgspec.Struct):
    world: str
    settings: dict[str, Any]
    episodes: int
    samples: list[Sample]


class Showcase:
    """For some generations, the champion or the whole population, with scores on unseen episodes."""

    def __init__(self, stage: Stage, episodes: int) -> None:
        self.stage = stage
        self.episodes = episodes
        self.individuals: dict[int, list[AnyIndividual]] = {}
        self.scores: dict[int, dict[str, float]] = {}

    @property
    def seeds(self) -> Ints:
        return episode_seeds(SCORING, self.episodes, Random(0, "showcase"))

    @property
    def latest(self) -> list[AnyIndividual]:
        return self.individuals[max(self.individuals)]

    def choose(self, generation: int) -> int:
        """A generation whose champion was kept; 0 stands for the last."""
        if generation and generation not in self.individuals:
            kept = ", ".join(map(str, self.individuals))
            raise InputError(f"There is no champion of generation {generation}; try {kept}.")
        return generation or max(self.individuals)

    def score(self, individuals: list[AnyIndividual]) -> dict[str, float]:
        return self.stage.world.named(column_means(self.stage.examine(individuals, self.seeds)))

    def add(self, generation: int, individuals: list[AnyIndividual]) -> None:
        self.individuals[generation] = individuals
        self.scores[generation] = self.score(individuals)

    def to_bytes(self) -> bytes:
        encoded = {g: msgspec.Raw(encode(some)) for g, some in self.individuals.items()}
        samples = [Sample(g, encoded[g], self.scores[g]) for g in encoded]
        return encode(Stored(self.stage.world.name, self.stage.in_use, self.episodes, samples))

    @classmethod
    def from_bytes(cls, content: bytes) -> Showcase:
        stored: Stored = decode(content, Stored)
        showcase = cls(Stage(stored.world, catalogue(stored.world).resolve(stored.settings)), stored.episodes)
        genome, body = showcase.stage.types
        for sample in stored.samples:
            individuals = decode(sample.individuals, list[Individual[genome, body]])  # type: ignore[valid-type]
            showcase.individuals[sample.generation] = individuals
            showcase.scores[sample.generation] = sample.scores
        return showcase
