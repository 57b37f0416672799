"""The volleyball chapter: one evolved genome in three forms, each run, timed and weighed."""

import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, cast

import msgspec
import numpy as np

from evolarium.brains.kinds.neat.genome import Genome
from evolarium.browser.rpc import exposed
from evolarium.kernel import LANES, LaneArray
from evolarium.randomness import Random
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.volleyball import forms

STEPS = 64
LEAST_SECONDS = 0.02  # A browser's clock is coarse, so a timing takes at least this long.
TIMINGS = 3
ROUNDING = 1e-4  # A sum taken in another order rounds differently, and moves an output by less than this.


def _seconds_a_pass(run: Callable[[int], LaneArray]) -> float:
    """The quickest of a few timings, since other work can only slow one down."""

    def seconds(repeats: int) -> float:
        began = time.perf_counter()
        run(repeats)
        return time.perf_counter() - began

    repeats = 1
    while seconds(repeats) < LEAST_SECONDS:
        repeats *= 3
    return min(seconds(repeats) for _ in range(TIMINGS)) / (repeats * STEPS * LANES)


def _match_senses(shipped: Showcase, inputs: int) -> LaneArray:
    """What the last champion sensed at moments all through a match: shape (STEPS * inputs, 4)."""
    seen = shipped.stage.replay(shipped.latest[0], shipped.seeds).frames["neurons"][:, :inputs]
    moments = np.linspace(0, len(seen) - 1, STEPS * LANES).astype(np.int32)
    return cast(LaneArray, seen[moments].reshape(STEPS, LANES, inputs).transpose(0, 2, 1).reshape(-1, LANES))


@exposed
def compare(
    showcase: bytes,
    generation: int,
    capacity: Annotated[int, msgspec.Meta(ge=0, le=64)],
    crossed: bool = False,
) -> dict[str, Any]:
    """A champion or, if `crossed`, its child with another champion. The capacity is raised to fit it."""
    shipped = Showcase.from_bytes(showcase)
    generation = shipped.choose(generation)
    kind, generations = shipped.stage.kind, list(shipped.individuals)
    genome: Genome = shipped.individuals[generation][0].genome
    mate = generations[abs(generations.index(generation) - 1)]  # The one before, or for the first the next.
    if crossed:
        genome = kind.cross(genome, shipped.individuals[mate][0].genome, True, Random(0, "forms"))
    capacity = max(capacity, genome.hidden_count)
    network = kind.express(genome, shipped.stage.world.ports(None))
    matrix, graph = forms.padded_matrix(genome, capacity), forms.masked_graph(genome, capacity)
    senses = _match_senses(shipped, network.inputs)
    exact = forms.run_linked(network, senses, 1)

    def measured(form: Any, run: Any, **own: np.ndarray[Any, Any]) -> dict[str, Any]:
        """`own` holds the arrays that differ from genome to genome, beside the activations."""
        outputs = run(form, senses, 1)
        return own | {
            "neurons": len(form.activations),
            "bytes": form.activations.nbytes + sum(array.nbytes for array in own.values()),
            "seconds": _seconds_a_pass(partial(run, form, senses)),
            "gap": float(np.abs(outputs - exact).max()),
        }

    linked = {name: getattr(network, name) for name in ("first_link", "sources", "weights", "outputs")}
    results = {
        "padded": measured(matrix, forms.run_padded, weights=matrix.weights),
        "masked": measured(graph, forms.run_masked, weights=graph.weights, mask=graph.mask)
        | {"first_link": graph.first_link},
        "linked": measured(network, forms.run_linked, **linked),
    }
    gap = max(form["gap"] for form in results.values())
    return results | {
        "gap": gap,
        "agree": gap < ROUNDING,
        "generations": generations,
        "generation": generation,
        "mate": mate,
        "capacity": capacity,
        "hidden": genome.hidden_count,
        "inputs": network.inputs,
        "moments": STEPS * LANES,
        "network": network,
        "ports": shipped.stage.world.port_names(None),
    }
