"""Starting a run, and opening one."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial

from ..errors import keeping
from ..operators import AnyOperators
from ..runs import file
from ..runs.config.catalogue import find_world
from ..runs.evolving import target_settings
from ..runs.run import Run
from ..runs.storage.stored import with_formula
from .worlds import AnyWorld, PortsGiven, operators_of, settings_by_key, stored_world, world_for


def evolve(
    world: AnyWorld,
    *,
    inputs: PortsGiven = None,
    outputs: PortsGiven = None,
    generations: int = 100,
    target: float | None = None,
    seed: int = 1,
    preset: str = "default",
    settings: Mapping[str, object] | None = None,
    operators: AnyOperators | None = None,
    formula: str | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
    on_generation: Callable[[Run], object] | None = None,
) -> Run:
    """Evolve brains for a game, and return the run. `run.brain()` is its champion.

    world: a function `episode(brain, random)` that plays once and returns a score, where higher is better;
        or a built-in world's name, a world's file, "gym:ID", or a Gymnasium environment.
    inputs, outputs: for a function, how many numbers a brain takes and gives, or their names.
    target: stop once the champion's mean on unseen episodes reaches this.
    preset: for your own game, "neat" (the default), "recurrent", "layered" or "cma".
    settings: values by key, such as {"population": 100}.
    operators: your own mutate, crossover, distance or select, as a dict, a module or a file's path.
    formula: another fitness, from the world's measures and sizes, such as "fitness - 0.1 * links".
    workers: processes to share the episodes among, or how many `executor` has. The result is the same.
    out: a run file to keep up to date.
    progress: whether to show a bar. By default there is one in a terminal or a notebook.
    on_generation: called with the run after each generation. It can return True to stop.

    Ctrl-C ends it early, and the run is still returned.
    """
    with keeping():
        name = world_for(world, inputs, outputs, formula)
        given = settings_by_key(settings) | target_settings(find_world(name), target)
        run = Run.start(name, seed, preset, given, operators_of(operators))
        return run.evolve(
            generations, target=target, workers=workers, executor=executor, out=out, progress=progress,
            on_generation=on_generation,
        )  # fmt: skip


def load(
    path: str | os.PathLike[str],
    world: AnyWorld | None = None,
    operators: AnyOperators | None = None,
    formula: str | None = None,
) -> Run:
    """Open a run file. It gives its brain and table as it is; to go on, it needs your own code again.

    A stored fitness formula is `run.formula`. It is run only if you give it as `formula`.
    """
    with keeping():
        run = file.load(path, lambda header: with_formula(header, formula, partial(stored_world, world)))
        if operators is not None:
            run.use_operators(operators_of(operators))
        return run
