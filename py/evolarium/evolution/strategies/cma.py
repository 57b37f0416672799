"""CMA-ES (Hansen & Ostermeier 2001), by the `cmaes` library, for networks whose wiring is fixed.

It draws whole rows of weights from a normal distribution, and moves and reshapes that toward the fittest. The
library uses the platform's linear algebra, so a run repeats on one platform and not from one to another.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import numpy as np

from ...brains.fixed import FixedKind
from ...brains.kind import KINDS, Kind
from ...brains.weights import WEIGHT_LIMIT
from ...errors import InputError
from ...kernel import Doubles
from ...parts import section
from ...randomness import Random
from ...settings import About, Section
from ..breeder import Anatomy, AnyIndividual, Breeder
from ..strategy import ScoredGeneration, Strategy

if TYPE_CHECKING:
    from cmaes import CMA, SepCMA

LEAST_POPULATION = 4
LEAST_SPREAD = 1e-6  # Weights have 32 bits, so a narrower distribution gives only copies.
MOST_PRODUCTS = 25_000_000  # The library holds a covariance matrix for each individual while it updates.


class Sampling(Section, frozen=True):
    prefix = "cma"
    sigma: Annotated[
        float,
        About("First spread", "The standard deviation of a weight at the start.", 0.001, 10, live=False),
    ] = 0.5
    full: Annotated[int, About(
        "Full covariance up to",
        "A larger network learns only the spread of each weight, which is far quicker.",
        0, 300, "weights", live=False,
    )] = 100  # fmt: skip


class State(msgspec.Struct):
    """All that the library's optimiser carries on, each under the name that it has there, less a `_`."""

    mean: Doubles
    sigma: float
    C: Doubles
    """The covariance: (weights, weights), or only its diagonal."""
    p_sigma: Doubles
    pc: Doubles
    """These two are the evolution paths."""
    g: int = 0

    def is_usable(self) -> bool:
        """False once the distribution has shrunk to a point or blown up."""
        variances = self.C if self.C.ndim == 1 else self.C.diagonal()
        return bool(
            all(np.isfinite(array).all() for array in (self.C, self.p_sigma, self.pc))
            and np.abs(self.mean).max() <= 2 * WEIGHT_LIMIT
            and variances.min() > 0
            and LEAST_SPREAD < self.sigma * np.sqrt(variances.max()) < WEIGHT_LIMIT
        )


class Search(msgspec.Struct):
    state: State | None = None


def optimiser_at(state: State, population: int, seed: int = 0) -> CMA | SepCMA:
    from cmaes import CMA, SepCMA  # Here, since every page imports this module to list its settings.

    method = CMA if state.C.ndim == 2 else SepCMA
    optimiser = method(state.mean, state.sigma, seed=seed, population_size=population)
    for name, value in msgspec.structs.asdict(state).items():
        setattr(optimiser, f"_{name}", value.copy() if isinstance(value, np.ndarray) else value)
    # In a large population, SepCMA's learning rate would pass 1 and make variances negative.
    optimiser._cmu = min(optimiser._cmu, 1 - optimiser._c1)
    return optimiser


def updated(state: State, points: Doubles, fitness: Doubles) -> State:
    """After a generation with these weights, (individuals, weights), has been scored."""
    optimiser = optimiser_at(state, len(points))
    with np.errstate(all="ignore"):
        optimiser.tell(list(zip(points, (-fitness).tolist(), strict=True)))
    carried = {name: getattr(optimiser, f"_{name}") for name in State.__struct_fields__}
    carried["sigma"] = float(carried["sigma"])  # NumPy's own floats cannot be stored.
    return State(**carried)


class Cma(Strategy):
    name = "cma"
    sections = (Sampling,)
    ignores = ("mutation.", "masked.flip")
    memory_type = Search
    memory: Search
    portable = False
    sampling = section(Sampling)

    def check(self, anatomy: Anatomy, kind: Kind[Any]) -> None:
        rng = Random(0, "check")
        if anatomy.new_body(rng) is not None:
            reason = "the number of weights changes with them; strategy cloud can"
            raise InputError(f"strategy cma cannot evolve bodies, since {reason}", "strategy")
        if not isinstance(kind, FixedKind):
            fixed = ", ".join(name for name in KINDS if issubclass(KINDS[name], FixedKind))
            reason = f"set brain.kind to one of {fixed}, or use strategy cloud"
            raise InputError(f"strategy cma needs fixed wiring, unlike {kind.name}: {reason}", "strategy")
        if self.size < LEAST_POPULATION:
            raise InputError(f"population must be at least {LEAST_POPULATION} for strategy cma", "population")
        weights = len(kind.create(anatomy.ports(None), rng).values)
        if weights <= self.sampling.full and self.size > (most := MOST_PRODUCTS // (weights * weights)):
            reason = f"for a full covariance of {weights} weights; or set cma.full to 0"
            raise InputError(f"population must be at most {most} {reason}", "population")

    def ask(self, last: ScoredGeneration | None, breeder: Breeder, rng: Random) -> list[AnyIndividual]:
        """A child comes from the whole distribution. For the family tree, the fittest is its parent.

        The distribution is updated here and not in `tell`, so that novelty and culling count.
        """
        if last is None:
            model = breeder.founder(rng)
            state, parents = self._fresh(model), tuple[int, ...]()
        else:
            model = last.individuals[int(last.fitness.argmax())]
            state, parents = self._after(last) or self._fresh(model), (model.id,)
        self.memory.state = state
        optimiser = optimiser_at(state, self.size, rng.below(1 << 31))
        points = np.clip([optimiser.ask() for _ in range(self.size)], -WEIGHT_LIMIT, WEIGHT_LIMIT)
        genomes = (model.genome._replace(values=values) for values in points.astype(np.float32))
        return [breeder.adopt(genome, model.body, parents) for genome in genomes]

    def _fresh(self, centre: AnyIndividual) -> State:
        mean = _weights([centre])[0]
        covariance = np.eye(len(mean)) if len(mean) <= self.sampling.full else np.ones_like(mean)
        return State(mean, self.sampling.sigma, covariance, np.zeros_like(mean), np.zeros_like(mean))

    def _after(self, last: ScoredGeneration) -> State | None:
        """None if the search has to start again."""
        state = self.memory.state
        if (
            state is None
            or not state.is_usable()
            or len(state.mean) != len(last.individuals[0].genome.values)
        ):
            return None
        state = updated(state, _weights(last.individuals), last.fitness)
        return state if state.is_usable() else None


def _weights(individuals: list[AnyIndividual]) -> Doubles:
    """Held within the limit, which one that was put in by hand may not be."""
    rows = np.array([one.genome.values for one in individuals], np.float64)
    return np.clip(np.nan_to_num(rows), -WEIGHT_LIMIT, WEIGHT_LIMIT)
