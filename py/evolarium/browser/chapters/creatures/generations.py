"""Looks inside a run that a page drives: who was lucky, and what is left."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from evolarium.brains.kinds.oscillator import waves
from evolarium.browser.chapters.creatures.replays import still
from evolarium.browser.engine.open_run import find
from evolarium.browser.rpc import exposed
from evolarium.evolution.breeder import AnyIndividual
from evolarium.evolution.selection import ranking
from evolarium.kernel import Floats
from evolarium.runs.run import Run
from evolarium.worlds.world import Replay

PORTRAITS = 12


def fittest(run: Run) -> AnyIndividual:
    """By the scores that selection saw in the last generation."""
    return run.individuals[ranking(run.scores[:, 0])[0]]


@exposed
def frequencies(run: int, generation: int) -> Floats:
    """Of each muscle of an oscillator run's champion, in Hz."""
    return waves(find(run).champion_at(generation).individual.genome.values)[:, 1]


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
