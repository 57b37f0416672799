"""Mutation and crossover of a row of real-valued genes."""

from collections.abc import Callable
from typing import Annotated, Literal

import numpy as np

from ..kernel import Floats
from ..randomness import Random
from ..settings import About, Section, when

WEIGHT_LIMIT = 30.0
# NumPy takes an array much more quickly than a float.
LOWEST, HIGHEST = np.array(-WEIGHT_LIMIT, np.float32), np.array(WEIGHT_LIMIT, np.float32)
Crossover = Literal["uniform", "interpolation", "point", "sbx"]
MUTATING = when("strategy", "genetic", "species", "cloud", "map")


class WeightMutation(Section, frozen=True):
    prefix = "mutation"
    weight_rate: Annotated[
        float, About("Nudge a weight", "The chance, for each weight, of a nudge.", 0, 1, when=MUTATING)
    ] = 0.1
    weight_size: Annotated[
        float, About("Size of a nudge", "Its standard deviation.", 0, 5, when=when("mutation.weight_rate"))
    ] = 0.2
    replace_rate: Annotated[
        float,
        About("Redraw a weight", "The chance, for each weight, that it is drawn anew.", 0, 1, when=MUTATING),
    ] = 0.0


class WeightCrossover(Section, frozen=True):
    prefix = "crossover"
    method: Annotated[
        Crossover, About("Crossover", "How two parents' weights are mixed.", when=when("crossover.rate"))
    ] = "uniform"


def nudge(genes: Floats, rate: float, size: float, rng: Random) -> Floats:
    """Gaussian noise of this size on each gene with this probability."""
    chosen = rng.some(len(genes), rate)
    nudged = genes.copy()
    nudged[chosen] += rng.normals(len(chosen)) * size
    return nudged


def redraw(genes: Floats, rate: float, fresh: Floats, rng: Random) -> Floats:
    return np.where(rng.uniforms(len(genes)) < rate, fresh, genes)


def within_limit(weights: Floats) -> Floats:
    return np.minimum(np.maximum(weights, LOWEST), HIGHEST)


def mutated(
    genes: Floats, how: WeightMutation, scale: float, fresh: Callable[[], Floats], rng: Random
) -> Floats:
    genes = nudge(genes, how.weight_rate, how.weight_size * scale, rng)
    return within_limit(redraw(genes, how.replace_rate, fresh(), rng) if how.replace_rate else genes)


def uniform(a: Floats, b: Floats, rng: Random) -> Floats:
    """Each gene from either parent."""
    return np.where(rng.uniforms(len(a)) < 0.5, a, b)


def interpolation(a: Floats, b: Floats, rng: Random) -> Floats:
    """A random point on the line between the parents."""
    return a + (b - a) * np.float32(rng.uniform())


def point(a: Floats, b: Floats, rng: Random) -> Floats:
    """The first parent up to a cut, and the second after it."""
    cut = 1 + rng.below(max(len(a) - 1, 0))
    return np.concatenate([a[:cut], b[cut:]])


def sbx(a: Floats, b: Floats, rng: Random) -> Floats:
    """Simulated binary crossover (Deb & Agrawal 1995) with eta = 2: each gene lands near one parent's."""
    u = rng.uniforms(len(a))
    spread = _cube_root(np.where(u <= 0.5, 2 * u, 1 / (2 * (1 - u))))
    side = np.where(rng.uniforms(len(a)) < 0.5, spread, -spread)
    child: Floats = (a + b) / 2 + side * (a - b) / 2
    return child


def _cube_root(x: Floats) -> Floats:
    """By square roots, which unlike powers round alike everywhere: 1/3 = 1/4 + 1/16 + 1/64 + ..."""
    root = np.ones_like(x)
    for _ in range(8):
        root = np.sqrt(np.sqrt(root * x))
    return root


CROSSOVERS = {"uniform": uniform, "interpolation": interpolation, "point": point, "sbx": sbx}
GENE_BY_GENE = (uniform, sbx)
"""These draw for each gene alone, so one call serves many children."""
