"""Crossover, mutation, selection, sharing and distance, each on an example small enough to see."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from evolarium.brains.kinds.neat import distance
from evolarium.brains.kinds.neat.settings import Coefficients
from evolarium.brains.weights import CROSSOVERS, Crossover, nudge
from evolarium.browser.chapters.creatures.replays import still
from evolarium.browser.genomes import Graph, describe
from evolarium.browser.rpc import exposed
from evolarium.evolution.breeder import AnyIndividual, Breeder
from evolarium.evolution.selection import METHODS, ranking, survivor_count, truncation
from evolarium.evolution.sharing import share
from evolarium.evolution.speciation import sort_into_species
from evolarium.kernel import Doubles, Floats, Ints
from evolarium.randomness import Random
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.run import Run
from evolarium.runs.stage import Stage
from evolarium.worlds.pellets.heredity import Plan
from evolarium.worlds.world import Replay

STRIP, SIBLINGS = 20, 200
JUMPS = 400
RANKED, PICKS = 20, 4000
CLIMBERS = 40
# The centre, half width and height of each hill.
HILLS = ((0.2, 0.16, 100.0), (0.53, 0.13, 75.0), (0.83, 0.13, 55.0))
VALLEYS = [(a + a_wide + b - b_wide) / 2 for (a, a_wide, _), (b, b_wide, _) in pairwise(HILLS)]


class Mating(NamedTuple):
    a: Floats
    b: Floats
    children: Floats
    """(children, weights)"""


@exposed
def cross(method: Crossover, seed: int) -> Mating:
    """Many children of the same two parents."""
    parents, rng = Random(0, "parents"), Random(seed, "cross")
    a, b = (2 * parents.uniforms(STRIP) - 1 for _ in "ab")
    # The page plots the two end weights, so the parents differ clearly there.
    a[[0, -1]], b[[0, -1]] = (-0.6, -0.5), (0.6, 0.5)
    return Mating(a, b, np.array([CROSSOVERS[method](a, b, rng) for _ in range(SIBLINGS)], np.float32))


class Jumps(NamedTuple):
    noise: Floats
    """(weights,) What the first mutant got."""
    lengths: Doubles
    measured: float
    """The root mean square of the lengths."""
    predicted: float


@exposed
def jumps(weights: int, size: float, rate: float, seed: int) -> Jumps:
    """How far mutation moves a genome, many times over."""
    rng, genome = Random(seed, "jumps"), np.zeros(weights, np.float32)
    moves = np.array([nudge(genome, rate, size, rng) for _ in range(JUMPS)], np.float32)
    lengths = np.linalg.norm(moves.astype(np.float64), axis=1)
    return Jumps(moves[0], lengths, math.sqrt(np.square(lengths).mean()), size * math.sqrt(rate * weights))


class Picked(NamedTuple):
    fitness: Doubles
    """From the fittest down."""
    survivors: int
    shares: dict[str, Doubles]
    """By method, the share of all picks that went to each."""


def first_generation(seed: int) -> Run:
    run = Run.start("pellets", seed, overrides={"population": RANKED})
    run.step()
    return run


@exposed
def select(survival: float, seed: int) -> Picked:
    """Score a first generation, and let each method pick parents from it."""
    fitness, rng = first_generation(seed).scores[:, 0], Random(seed, "select")
    survivors = survivor_count(RANKED, survival)
    shares = {
        name: np.bincount([pick(survivors, rng) for _ in range(PICKS)], minlength=RANKED) / PICKS
        for name, pick in METHODS.items()
    }
    return Picked(fitness[ranking(fitness)], survivors, shares)


def height(genes: Floats) -> Doubles:
    """The fitness of genomes of one gene: three round hills on a plain."""
    places = genes.astype(np.float64)
    hills = [top * np.square(np.maximum(1 - np.square((places - at) / wide), 0)) for at, wide, top in HILLS]
    total: Doubles = np.sum(hills, axis=0)
    return total


class Climbers(NamedTuple):
    genes: Floats
    fitness: Doubles
    shared: Doubles
    survivors: Ints
    on_hills: list[int]
    """How many are on each hill, or on the plain nearest to it."""


class Climb(NamedTuple):
    hills: Doubles
    """The fitness at evenly spaced genes from 0 to 1."""
    generations: list[Climbers]


@exposed
def climb(radius: float, alpha: float, generations: int, seed: int) -> Climb:
    """Evolution on the hills. Each generation, the worst fifth make way for children of the rest."""
    rng, history = Random(seed, "climb"), []
    genes = rng.uniforms(CLIMBERS)
    for _ in range(generations):
        fitness = shared = height(genes)
        if radius:
            # `share` counts from the least fit. One far out on the plain keeps that at 0, like the
            # failures that any real generation has.
            places = np.append(genes.astype(np.float64), 10.0)
            gaps = np.abs(places[:, None] - places)
            shared = share(np.append(fitness, 0.0), gaps.__getitem__, radius, alpha)[:-1]
        survivors = np.array(ranking(shared)[: survivor_count(CLIMBERS, 0.8)], np.int32)
        on_hills = np.bincount(np.digitize(genes, VALLEYS), minlength=len(HILLS)).tolist()
        history.append(Climbers(genes, fitness, shared, survivors, on_hills))
        parents = [survivors[truncation(len(survivors), rng)] for _ in range(CLIMBERS - len(survivors))]
        children = np.clip(nudge(genes[parents], 1.0, 0.02, rng), 0, 1)
        genes = np.concatenate([genes[survivors], children])
    return Climb(height(np.linspace(0, 1, 201, dtype=np.float32)), history)


class Relative(NamedTuple):
    still: Replay
    graph: Graph


class Kinship(NamedTuple):
    parent: Relative
    child: Relative
    comparison: distance.Comparison
    terms: distance.DistanceTerms
    total: float
    together: bool
    """Whether they are one species."""


@exposed
def kinship(lost: int, coefficient: float, threshold: float, seed: int) -> Kinship:
    """NEAT's distance from a creature of 5 nodes and 10 muscles to a child that has lost some muscles."""
    small = {"body.birth": "braced", "body.birth_nodes": 5, "body.max_nodes": 5, "world.seconds": 1}
    brain = {"brain.kind": "neat", "neat.wiring": "sparse", "neat.density": 0.25, "world.strain": False}
    stage, rng = Stage("pellets", catalogue("pellets").resolve(small | brain)), Random(seed, "kinship")
    parent = Breeder(stage.world, stage.kind, 1).founder(rng)
    plan = Plan(parent.body)
    for muscle in parent.body.muscle_ids[::-1].tolist():
        if len(parent.body.muscle_ids) - len(plan.muscles) < lost:
            plan.remove(muscle)
    body = plan.body()
    child = parent._replace(genome=stage.kind.adapt(parent.genome, stage.world.ports(body), rng), body=body)

    def shown(one: AnyIndividual) -> Relative:
        replay = stage.replay(one, np.zeros(1, np.int32))
        return Relative(still(replay), describe(one.genome, replay.ports))

    c = Coefficients(outputs=coefficient)
    comparison = distance.compare(distance.strand(parent.genome, c), distance.strand(child.genome, c), c)
    terms = distance.terms(comparison, c)
    # In binary, 0.4 + 0.2 is just over 0.6. The verdict has to fit the decimals that the reader typed.
    sorting = sort_into_species(
        [parent.genome, child.genome], [], lambda a, b: distance.distances(a, b, c).round(9), threshold
    )
    return Kinship(shown(parent), shown(child), comparison, terms, terms.total, len(sorting.groups) == 1)
