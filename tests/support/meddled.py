"""Small runs that use all of the file format: every world, genome kind, strategy and intervention."""

from evolarium.brains.kind import KINDS
from evolarium.evolution.strategy import STRATEGIES
from evolarium.runs.specimen import Specimen
from evolarium.worlds.world import WORLDS
from support import small_run

VARIETIES = (
    {world: (world, {}) for world in WORLDS}
    | {f"pellets-{kind}": ("pellets", {"brain.kind": kind}) for kind in KINDS}
    | {f"poles-{name}": ("poles", {"brain.kind": "layered", "strategy": name}) for name in STRATEGIES}
)


def meddled_run(variety, generations, **settings):
    """Its third generation has a change of settings, a cull, a burst and an individual put in."""
    world, chosen = VARIETIES[variety]
    run = small_run(world, 2, chosen | settings)
    run.change({"population": run.settings["population"] + 2})
    run.cull(run.history[-1].fittest)
    run.burst()
    run.put(Specimen(run.stage, *run.champion.individual[2:], "Champion"))
    while run.generation < generations:
        run.step()
    return run
