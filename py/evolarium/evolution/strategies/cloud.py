"""CMA-ES for the weights that all survivors share, and plain mutation and selection for all else.

Each child takes its topology and its body from one survivor, and mutates as usual. But first its shared
weights are drawn from a cloud that follows the survivors. So a new link has to spread through the population
on its own, and once it has, the cloud gains a dimension and tunes it with the rest.
"""

from __future__ import annotations

from functools import reduce
from typing import Annotated, Any

import msgspec
import numpy as np

from ...brains.fixed import FixedKind, Labels
from ...brains.kind import Kind
from ...brains.kinds.modular import Modular
from ...brains.kinds.neat import Neat
from ...kernel import Doubles, Floats, Ints
from ...randomness import Random
from ...settings import About, Section, Settings
from ..breeder import Anyone, Breeder
from ..gaussian import Cloud, adapt, rank_weights, relabel, round_cloud, sample
from ..selection import rank, ranking, survivor_count
from ..strategy import Cohort, Strategy

MAX_GENES = 300  # The cloud's cost goes as the square. Any further weights change by mutation alone.


class Adaptation(Section, frozen=True):
    prefix = "cloud"
    size: Annotated[
        float, About("First spread", "The cloud's standard deviation at the start.", 0.001, 10, live=False)
    ] = 0.3
    steady: Annotated[
        bool,
        About(
            "Keep the spread",
            "The cloud changes its shape but not its size. Where scores are noisy, it then keeps exploring.",
        ),
    ] = False
    settle: Annotated[
        int,
        About(
            "Settle after",
            "From then on the cloud moves ever more slowly, so that luck averages out; 0 is never.",
            0,
            100_000,
            "generations",
        ),
    ] = 0
    survival: Annotated[
        float, About("Survivors", "The share of a generation that the cloud follows.", 0, 1)
    ] = 0.5
    haste: Annotated[
        float,
        About("Haste", "How fast the cloud learns its shape: 1 is the usual rate, 0 keeps it round.", 0, 10),
    ] = 1.0


class Search(msgspec.Struct):
    cloud: Cloud | None = None
    labels: Labels = msgspec.field(default_factory=lambda: np.empty(0, np.int64))
    """(genes,) Ascending."""
    drawn: dict[int, Floats] = {}
    """The z of each child, by its id."""
    moves: int = 0


def _weights(kind: Kind[Any], genome: Any) -> tuple[str, Labels]:
    """The field of a genome that holds its weights, and the lasting label of each."""
    if isinstance(kind, FixedKind):
        return "values", kind.labels(genome.inputs, genome.outputs)
    if isinstance(kind, Neat):
        return "weights", genome.innovations.astype(np.int64)
    if isinstance(kind, Modular):
        return "weights", genome.wiring.labels
    return "", np.empty(0, np.int64)


class Drifting(Strategy):
    name = "cloud"
    sections = (Adaptation,)
    memory_type = Search
    memory: Search
    nominee = 0
    """The first individual is the centre of the cloud, which is better than a typical sample."""

    def __init__(self, settings: Settings, memory: Any = None) -> None:
        super().__init__(settings, memory)
        self.adaptation = settings.section(Adaptation)

    def ask(self, last: Cohort | None, breeder: Breeder, rng: Random) -> list[Anyone]:
        if last is None:
            return [breeder.founder(rng) for _ in range(self.size)]
        count = survivor_count(len(last.fitness), self.adaptation.survival)
        survivors = [last.individuals[place] for place in ranking(last.fitness)[:count]]
        cloud, places = self._follow(survivors, breeder.kind)
        field, genes = _weights(breeder.kind, survivors[0].genome)[0], len(cloud.mean)
        normals = rng.normals(self.size * genes).reshape(self.size, genes)
        normals[0] = 0
        points = sample(cloud, normals.ravel(), self.size).reshape(self.size, genes)

        def redrawn(survivor: int, point: Floats) -> Anyone:
            parent = survivors[survivor]
            if not genes:
                return parent
            values = getattr(parent.genome, field).copy()
            values[places[survivor]] = point
            return parent._replace(genome=parent.genome._replace(**{field: values}))

        centre = redrawn(0, points[0])
        children = [breeder.child(redrawn(rank(count, rng), point), None, 1.0, rng) for point in points[1:]]
        individuals = [breeder.adopt(centre.genome, centre.body, (centre.id,)), *children]
        self.memory.drawn = {one.id: z for one, z in zip(individuals, normals, strict=True)}
        return individuals

    def _follow(self, survivors: list[Anyone], kind: Kind[Any]) -> tuple[Cloud, list[Any]]:
        """Move the cloud, and fit it to the genes now shared. Also gives where each survivor has those."""
        search = self.memory
        cloud = search.cloud or round_cloud(np.empty(0, np.float64), self.adaptation.size)
        if len(cloud.mean) and (
            best := [search.drawn[one.id] for one in survivors if one.id in search.drawn]
        ):
            search.moves += 1
            stride = min(1.0, self.adaptation.settle / search.moves) or 1.0
            cloud = adapt(cloud, np.concatenate(best), rank_weights(len(best)), self.adaptation.haste, stride)
            if self.adaptation.steady:
                cloud = cloud._replace(size=self.adaptation.size)

        fields, labels = zip(*(_weights(kind, one.genome) for one in survivors), strict=True)
        layouts = {own.tobytes(): own for own in labels}
        shared = np.sort(reduce(np.intersect1d, layouts.values()))[:MAX_GENES]
        where = {key: np.intersect1d(own, shared, return_indices=True)[1] for key, own in layouts.items()}
        places = [where[own.tobytes()] for own in labels]
        if not np.array_equal(shared, search.labels):
            values = getattr(survivors[0].genome, fields[0])[places[0]]
            cloud = relabel(cloud, search.labels, shared, values.astype(np.float64))
        search.cloud, search.labels = cloud, shared
        return cloud, places

    def tell(
        self, individuals: list[Anyone], fitness: Doubles, last: Cohort | None, breeder: Breeder, rng: Random
    ) -> Ints:
        return np.zeros(len(individuals), np.int32)
