"""Looks inside a run that a page drives: who bred, who was lucky, and what is left."""

from collections import Counter
from typing import NamedTuple, cast

import numpy as np

from evolarium.brains.kinds.oscillator import waves
from evolarium.browser.chapters.creatures.replays import still, with_frequencies
from evolarium.browser.engine.runs import find
from evolarium.browser.rpc import exposed
from evolarium.evolution.breeder import AnyIndividual, Breeder
from evolarium.evolution.selection import ranking
from evolarium.evolution.strategies.genetic import Genetic
from evolarium.evolution.strategy import ScoredGeneration
from evolarium.runs.history import place_of
from evolarium.runs.run import Run
from evolarium.worlds.world import Replay

PORTRAITS = 12


def fittest(run: Run) -> AnyIndividual:
    """By the scores that selection saw in the last generation."""
    return run.individuals[ranking(run.scores[:, 0])[0]]


class Card(NamedTuple):
    id: int
    parents: tuple[int, ...]
    fitness: float
    still: Replay


class Turn(NamedTuple):
    cards: list[Card]
    order: list[int]
    """Places, from the fittest down."""
    survivors: list[int]


@exposed
def turn(run: int) -> Turn:
    """One turn of the loop: breed a generation, score it, and say who may breed next."""
    evolving = find(run)
    evolving.step()
    scored, stage = cast(ScoredGeneration, evolving.scored), evolving.stage
    cards = [
        Card(one.id, one.parents, fitness, still(evolving.replay(one)))
        for one, fitness in zip(scored.individuals, scored.fitness.tolist(), strict=True)
    ]
    breeder = Breeder(stage.world, stage.kind, evolving.generation)
    return Turn(cards, ranking(scored.fitness), cast(Genetic, evolving.strategy).survivors(scored, breeder))


@exposed
def life(run: int, id: int) -> Replay:
    """The first of the episodes that scored one of the last generation."""
    evolving = find(run)
    place = place_of(id, evolving.individuals, evolving.generation)
    return evolving.stage.world.replay(evolving.trials_of(place)[0])


@exposed
def brainless(run: int, generation: int) -> Replay:
    """The champion of a run of oscillators, as of a generation, with each muscle's frequency."""
    evolving = find(run)
    champion = evolving.champion_at(generation).individual
    return with_frequencies(evolving.replay(champion, generation - 1), waves(champion.genome.values)[:, 1])


class Luck(NamedTuple):
    seen: float
    rescored: float


@exposed
def luck(run: int) -> Luck:
    """The best fitness of the last generation, and the same creature's mean on unseen episodes."""
    evolving = find(run)
    rescored = evolving.stage.examine([fittest(evolving)], evolving.unseen_seeds)
    return Luck(evolving.history[-1].best, float(rescored[0, 0]))


class Families(NamedTuple):
    sizes: list[dict[int, int]]
    """By generation: how many descend from each founder, by its place in generation 1."""
    portraits: list[Replay]
    founders: list[int]
    """Of each portrait."""


@exposed
def families(run: int) -> Families:
    """Trace everyone back through the fitter parent, and picture some of the last generation."""
    evolving = find(run)
    founder: dict[int, int] = {}
    sizes = []
    for lineage in evolving.ancestry:
        lines = enumerate(zip(lineage.ids.tolist(), lineage.parents[:, 0].tolist(), strict=True))
        founder = {id: founder.get(id, founder.get(parent, place)) for place, (id, parent) in lines}
        sizes.append(dict(Counter(founder.values())))
    places = np.linspace(0, len(evolving.individuals) - 1, PORTRAITS).astype(np.int32)
    sample = [evolving.individuals[place] for place in places.tolist()]
    return Families(
        sizes, [still(evolving.replay(one)) for one in sample], [founder[one.id] for one in sample]
    )
