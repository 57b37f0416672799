"""CMA-ES for the weights that all survivors share, and plain mutation and selection for all else.

Each child takes its topology and its body from one survivor, and mutates as usual. But first its shared
weights are drawn from a cloud that follows the survivors. So a new link has to spread through the population
on its own, and once it has, the cloud gains a dimension and tunes it with the rest.

Learning a shape costs the square of the number of weights, so the cloud learns one for the first MAX_GENES.
Along any others it stays round: it has the same size, and its centre follows the survivors.
"""

from __future__ import annotations

from functools import reduce
from typing import Annotated, Any

import msgspec
import numpy as np

from ...brains.kind import Kind, Labels
from ...brains.weights import WEIGHT_LIMIT
from ...kernel import Doubles, Floats
from ...parts import section
from ...randomness import Random
from ...settings import About, Section
from ..breeder import AnyIndividual, Breeder
from ..gaussian import Cloud, adapt, rank_weights, relabel, round_cloud, sample
from ..selection import rank, ranking, survivor_count
from ..strategy import ScoredGeneration, Strategy

MAX_GENES = 300


class Adaptation(Section, frozen=True):
    prefix = "cloud"
    size: Annotated[
        float, About("First spread", "The cloud's standard deviation at the start.", 0.001, 10, live=False)
    ] = 0.3
    steady: Annotated[bool, About(
        "Keep the spread",
        "The cloud changes its shape but not its size. Where scores are noisy, it then keeps exploring.",
    )] = False  # fmt: skip
    mirrored: Annotated[bool, About(
        "Mirrored children",
        "They come in pairs, on opposite sides of the centre, so that less of its movement is luck.",
    )] = False  # fmt: skip
    settle: Annotated[int, About(
        "Settle after",
        "From then on the cloud moves ever more slowly, so that luck averages out; 0 is never.",
        0, 100_000, "generations",
    )] = 0  # fmt: skip
    survival: Annotated[
        float, About("Survivors", "The share of a generation that the cloud follows.", 0, 1)
    ] = 0.5
    haste: Annotated[float, About(
        "Learning rate", "How fast the cloud learns its shape: 1 is the usual rate, 0 keeps it round.", 0, 10,
    )] = 1.0  # fmt: skip


class Search(msgspec.Struct):
    cloud: Cloud | None = None
    labels: Labels = msgspec.field(default_factory=lambda: np.empty(0, np.int64))
    """(shared weights,) Ascending. The first are the cloud's, and the others those of `round_mean`."""
    drawn: dict[int, Floats] = {}
    """The z of each child, by its id."""
    moves: int = 0
    round_mean: Doubles = msgspec.field(default_factory=lambda: np.empty(0, np.float64))
    """The centre along the shared weights past MAX_GENES."""


class CloudSearch(Strategy):
    name = "cloud"
    sections = (Adaptation,)
    memory_type = Search
    memory: Search
    nominee = 0
    """The first individual is the centre of the cloud, which is better than a typical sample."""
    adaptation = section(Adaptation)

    def ask(self, last: ScoredGeneration | None, breeder: Breeder, rng: Random) -> list[AnyIndividual]:
        if last is None:
            return [breeder.founder(rng) for _ in range(self.size)]
        count = survivor_count(len(last.fitness), self.adaptation.survival)
        survivors = [last.individuals[place] for place in ranking(last.fitness)[:count]]
        cloud, places = self._follow(survivors, breeder.kind)
        genes, weights = len(cloud.mean), [breeder.kind.weights(one.genome)[1] for one in survivors]
        normals = self._normals(genes, rng)
        points = sample(cloud, normals.ravel(), self.size).reshape(self.size, genes)
        if others := len(self.memory.round_mean):
            steps = self._normals(others, rng) * cloud.size
            round_points = np.clip(self.memory.round_mean + steps, -WEIGHT_LIMIT, WEIGHT_LIMIT)
            points = np.concatenate([points, round_points], axis=1, dtype=np.float32)

        def redrawn(survivor: int, point: Floats) -> AnyIndividual:
            parent = survivors[survivor]
            if not genes:
                return parent
            values = weights[survivor].copy()
            values[places[survivor]] = point
            return parent._replace(genome=breeder.kind.with_weights(parent.genome, values))

        centre = redrawn(0, points[0])
        children = [breeder.child(redrawn(rank(count, rng), point), None, 1.0, rng) for point in points[1:]]
        individuals = [breeder.adopt(centre.genome, centre.body, (centre.id,)), *children]
        self.memory.drawn = {one.id: z for one, z in zip(individuals, normals, strict=True)}
        return individuals

    def _normals(self, genes: int, rng: Random) -> Floats:
        """The z of each individual: shape (size, genes). That of the first is 0."""
        normals = rng.normals(self.size * genes).reshape(self.size, genes)
        normals[0] = 0
        if self.adaptation.mirrored:
            normals[2::2] = -normals[1:-1:2]
        return normals

    def _follow(self, survivors: list[AnyIndividual], kind: Kind[Any]) -> tuple[Cloud, list[Any]]:
        """Move the cloud, and fit it to the genes now shared. Also gives where each survivor has those."""
        search = self.memory
        cloud = search.cloud or round_cloud(np.empty(0, np.float64), self.adaptation.size)
        best = [search.drawn[one.id] for one in survivors if one.id in search.drawn]
        if len(cloud.mean) and best:
            search.moves += 1
            shares = rank_weights(len(best))
            cloud = adapt(cloud, np.concatenate(best), shares, self.adaptation.haste, self._stride)
            if self.adaptation.steady:
                cloud = cloud._replace(size=self.adaptation.size)

        labels, weights = zip(*(kind.weights(one.genome) for one in survivors), strict=True)
        layouts = {own.tobytes(): own for own in labels}
        shared = np.sort(reduce(np.intersect1d, layouts.values()))
        where = {key: np.intersect1d(own, shared, return_indices=True)[1] for key, own in layouts.items()}
        places = [where[own.tobytes()] for own in labels]
        rows = [values[own] for values, own in zip(weights, places, strict=True)]
        had, wanted = search.labels[:MAX_GENES], shared[:MAX_GENES]
        if not np.array_equal(had, wanted):
            cloud = relabel(cloud, had, wanted, rows[0][:MAX_GENES].astype(np.float64))
        search.round_mean = self._round_mean(shared[MAX_GENES:], [row[MAX_GENES:] for row in rows])
        search.cloud, search.labels = cloud, shared
        return cloud, places

    @property
    def _stride(self) -> float:
        """The share of a full step that the cloud takes."""
        return min(1.0, self.adaptation.settle / max(self.memory.moves, 1)) or 1.0

    def _round_mean(self, labels: Labels, rows: list[Floats]) -> Doubles:
        """Moved toward the survivors' values, the fittest first. A new weight starts at the fittest's."""
        search, mean = self.memory, rows[0].astype(np.float64)
        _, old, new = np.intersect1d(search.labels[MAX_GENES:], labels, return_indices=True)
        if len(new):
            terms = (share * row[new] for share, row in zip(rank_weights(len(rows)), rows, strict=True))
            target = reduce(np.add, terms, np.zeros(len(new)))
            mean[new] = search.round_mean[old] + self._stride * (target - search.round_mean[old])
        return mean
