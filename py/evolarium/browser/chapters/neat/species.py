"""Species for the NEAT chapter: how a population is sorted into them, and how they make the next one."""

import copy
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

from msgspec import Meta

from evolarium.brains.kinds.neat.distance import distances
from evolarium.brains.kinds.neat.genome import Genome, unlinked
from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import mutate
from evolarium.brains.kinds.neat.settings import Coefficients
from evolarium.browser.chapters.neat.mutants import SMALL_SIDE, Chance, Chances
from evolarium.browser.chapters.neat.snake import Seed, graph_of
from evolarium.browser.rpc import exposed
from evolarium.evolution.speciation import drop_stale, mean_fitness, prune, sort_into_species
from evolarium.evolution.strategies.species import members_of
from evolarium.randomness import Random
from evolarium.runs.run import Run
from evolarium.worlds.snake.design import ports

POPULATION = 30
DRIFT = Chances(weight=0.1, enable=0.0, disable=0.0, split=0.02, new_link=0.7).rules
COEFFICIENTS = Coefficients(excess=1.0, disjoint=0.5, weight=0.25, small=0)
SMALL_RUN = {
    "world.board": SMALL_SIDE,
    "population": 40,
    "episodes.count": 8,
    "episodes.unseen": 4,
    "neat.new_link": 0.8,
    "species.threshold": 1.0,
    "species.target": 5,
    "species.patience": 0,
    "species.stale": "no_record",
    "species.interbreeding": 0.0,
}
SMALL_RUN_GENERATIONS = 16


@lru_cache(maxsize=4)
def _drifted(rounds: int, seed: int) -> list[Genome]:
    """Genomes with no links, after some generations in which parents are picked by chance alone."""
    inputs, outputs, activation = ports(SMALL_SIDE)[:3]
    genomes, table, rng = (
        [unlinked(inputs, outputs, activation)] * POPULATION,
        Innovations(),
        Random(seed, "drift"),
    )
    for _ in range(rounds):
        genomes = [mutate(rng.pick(genomes), DRIFT, table, rng) for _ in range(POPULATION)]
    return genomes


@exposed
def sort(
    rounds: Annotated[int, Meta(ge=0, le=30)], threshold: Annotated[float, Meta(ge=0)], seed: Seed
) -> list[Any]:
    """The members of each species, its representative first, each with its distance from that one."""
    genomes, measure = _drifted(rounds, seed), partial(distances, c=COEFFICIENTS)
    gaps = measure(genomes, genomes)
    return [
        [
            {"place": place, "graph": graph_of(genomes[place], SMALL_SIDE), "distance": gaps[place, group[0]]}
            for place in group
        ]
        for group in sort_into_species(genomes, [], measure, threshold).groups
    ]


@lru_cache(maxsize=2)
def _small_run(seed: int) -> Run:
    run = Run.start("snake", seed, overrides=SMALL_RUN)
    for _ in range(SMALL_RUN_GENERATIONS):
        run.step()
    return run


@exposed
def cull(survival: Chance, patience: int, children: Literal["fitness", "size"], seed: Seed) -> dict[str, Any]:
    """What becomes of each species of a small run, if its next generation is bred by these settings."""
    run = copy.deepcopy(_small_run(seed))
    run.change({"species.survival": survival, "species.patience": patience, "species.children": children})
    assert run.scored is not None
    last, species = run.scored, list(run.strategy.memory.species)
    groups = members_of(last, species)
    going_on = drop_stale(species, groups, last.fitness, patience)
    run.step()

    rows = []
    for place, (one, members) in enumerate(zip(species, groups, strict=True)):
        ids = {last.individuals[member].id for member in members}
        born = [child for child in run.individuals if child.born == run.generation]
        rows.append(
            one._asdict()
            | {
                "fitness": last.fitness[prune(members, last.fitness, 1.0)].tolist(),
                "mean": mean_fitness(members, last.fitness),
                "dropped": place not in going_on,
                "parents": len(prune(members, last.fitness, survival)),
                "elites": sum(kept.id in ids for kept in run.individuals),
                "children": sum(child.parents[0] in ids for child in born),
            }
        )
    return {"generation": SMALL_RUN_GENERATIONS, "species": rows}
