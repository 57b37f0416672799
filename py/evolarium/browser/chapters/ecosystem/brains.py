"""Modular brains for the ecosystem chapter to draw: one alone, one as it mutates, and a population's mean."""

from itertools import zip_longest
from typing import Any, TypedDict

import numpy as np

from evolarium.brains.kinds.modular import Modular
from evolarium.brains.kinds.modular.blueprint import BY_SECTION, MUTATIONS, Cluster, Shares, Synapse
from evolarium.brains.kinds.modular.kind import Genome, regrow
from evolarium.brains.network import Activation
from evolarium.browser.engine.open_run import find
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.kernel import Floats, Ints
from evolarium.randomness import Random
from evolarium.settings import Settings
from evolarium.worlds.ecosystem.body import PORTS

MAX_EDITS = 200
EDITS = {mutation.__name__: mutation for mutation in MUTATIONS}


class Portrait(TypedDict):
    layers: list[list[dict[str, Any]]]
    density: Shares
    recurrence: Shares
    inputs: int
    sources: Ints
    """The slot at the start of each link, as the state numbers them."""
    targets: Ints
    weights: Floats


def portrait(genome: object) -> Portrait | None:
    """None for a genome of another kind."""
    if not isinstance(genome, Genome):
        return None
    plan, wiring = genome.blueprint, genome.wiring

    def described(cluster: Cluster) -> dict[str, Any]:
        activation = Activation(cluster.activation if plan.activation == BY_SECTION else plan.activation)
        names = {"activation": activation.name.lower(), "synapse": Synapse(cluster.synapse).name.lower()}
        return cluster._asdict() | names

    return Portrait(
        layers=[[described(cluster) for cluster in layer] for layer in plan.layers],
        density=plan.density,
        recurrence=plan.recurrence,
        inputs=len(genome.inputs),
        sources=wiring.sources,
        targets=wiring.targets,
        weights=genome.weights,
    )


@exposed
def mutant(seed: int, edits: list[str]) -> dict[str, Any]:
    """A newborn after some structural mutations, and what the last of them did to its weights."""
    if len(edits) > MAX_EDITS:
        raise InputError(f"A brain here takes at most {MAX_EDITS} mutations. Start a new one.", "edits")
    kind, rng = Modular(Settings()), Random(seed, "mutant")
    before = after = kind.create(PORTS, rng)
    for name in edits:
        if name not in EDITS:
            raise InputError(f"There is no mutation {name[:40]!r}: there are {', '.join(EDITS)}.", "edits")
        before = after
        after = regrow(before, EDITS[name](before.blueprint, kind.limits, rng), *PORTS[:2], rng)
    _, old, new = np.intersect1d(before.wiring.labels, after.wiring.labels, return_indices=True)
    return {
        "portrait": portrait(after),
        "before": portrait(before),
        "changed": before.blueprint != after.blueprint,
        "kept": int((before.weights[old] == after.weights[new]).sum()),
        "lost": len(before.weights) - len(old),
        "gained": len(after.weights) - len(new),
    }


@exposed
def shape(run: int) -> dict[str, Any] | None:
    """The last generation's depth, and the mean width of each layer with 0 for a brain that lacks it."""
    evolving = find(run)
    brains = [one.genome.blueprint.widths for one in evolving.individuals if isinstance(one.genome, Genome)]
    if not brains:
        return None
    depths = [len(widths) for widths in brains]
    return {
        "generation": evolving.generation,
        "depth": sum(depths) / len(brains),
        "shallowest": min(depths),
        "deepest": max(depths),
        "widths": [sum(layer) / len(brains) for layer in zip_longest(*brains, fillvalue=0)],
    }
