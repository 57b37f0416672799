"""Whether deep modular brains with a narrow middle win in the wild, against mutation with no selection.

Founders have every shape, and mutation alone shifts the mix. So the control is the same founders, mutated
as many times as the living have ancestors. Each seed gives the mean over the second half of its run.
"""

import contextlib
from statistics import fmean

import msgspec

from benchmarks.chapters import Quote, section
from benchmarks.harness import Row
from benchmarks.seeds import SLOW_COUNT, each_seed, untuned_seeds
from evolarium.brains.kinds.modular.blueprint import MUTATIONS
from evolarium.errors import RunEnded
from evolarium.evolution.breeder import Breeder
from evolarium.experiments.inference import mean_of
from evolarium.randomness import Random
from evolarium.runs import family
from evolarium.runs.run import Run

SECONDS = 240
SEEDS = untuned_seeds("ecosystem", SLOW_COUNT)
GENERATIONS, EVERY = 150, 5
DEEP = 5


def has_waist(widths):
    """A layer at most half as wide as one before it, and as one after it."""
    return any(2 * widths[n] <= min(max(widths[:n]), max(widths[n + 1 :])) for n in range(1, len(widths) - 1))


MEASURES = {
    "hourglass": lambda widths: 100 * (len(widths) >= DEEP and has_waist(widths)),
    "depth": len,
    "first": lambda widths: widths[0],
}


def shapes(blueprints):
    return {name: fmean(of(one.widths) for one in blueprints) for name, of in MEASURES.items()}


def outcome(seed):
    run = Run.start("ecosystem", seed, "wild", {"brain.kind": "modular"})
    kind, rng = run.stage.kind, Random(seed, "live", 1)  # The stream that the run draws its founders from.
    breeder = Breeder(run.stage.world, kind, 1)
    control = [breeder.founder(rng).genome.blueprint for _ in range(run.settings["population"])]
    samples, mutated = [], 0
    with contextlib.suppress(RunEnded):
        while run.generation < GENERATIONS:
            if run.step().generation % EVERY:
                continue
            ancestors = round(
                fmean(len(family.line(run, one.id, 10**6)) - 1 for one in run.individuals[::20])
            )
            for _ in range(mutated, mutated := max(mutated, ancestors)):
                control = [
                    rng.pick(MUTATIONS)(one, kind.limits, rng) if rng.chance(kind.shape.shape_rate) else one
                    for one in control
                ]
            samples.append((shapes([one.genome.blueprint for one in run.individuals]), shapes(control)))
    half = samples[len(samples) // 2 :]
    means = {name: [fmean(sample[side][name] for sample in half) for side in (0, 1)] for name in MEASURES}
    return means | {"generations": run.generation, "ancestors": mutated}


def answer():
    """For site/data/shapes.json. The effect is the mean of each seed's difference from its own control."""
    found = each_seed(outcome, SEEDS)

    def compared(pairs):
        wild, control = zip(*pairs, strict=True)
        effect = mean_of([one - other for one, other in pairs])
        return {
            "wild": wild,
            "control": control,
            "means": [mean_of(wild), mean_of(control)],
            "effect": effect,
        }

    facts = {"seeds": list(SEEDS), "generations": found["generations"], "ancestors": found["ancestors"]}
    return msgspec.to_builtins(facts | {"measures": {name: compared(found[name]) for name in MEASURES}})


def measure(bench):
    found = answer()
    yield Row.over_seeds("Generations", found["generations"])
    yield Row.over_seeds("Ancestors of the living", found["ancestors"])
    for name, figures in found["measures"].items():
        yield Row.over_seeds(f"{name}: in the wild", figures["wild"])
        yield Row.over_seeds(f"{name}: by mutation alone", figures["control"])
        for part, value in figures["effect"].items():
            yield Row(f"{name}: difference, {part}", value)
    hourglass = found["measures"]["hourglass"]
    quoted = [
        *(side["mean"] for side in hourglass["means"]),
        *hourglass["effect"].values(),
        max(hourglass["wild"]),
    ]
    yield Quote("Hourglasses", quoted, section("experiments", "hourglass"))
