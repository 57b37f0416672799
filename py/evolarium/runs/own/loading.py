"""Making a person's world known by name, so that runs can be started and opened in it."""

from __future__ import annotations

import os
import re
from pathlib import Path

import numpy as np

from ...errors import InputError
from ..catalogue import OWN_ENDING, OWN_WORLDS, Catalogue, find_world
from ..run import Run
from .formula import rescored
from .script import MAX_SOURCE_BYTES, Script
from .world import OwnWorld, world_of


def load_world(path: str | os.PathLike[str]) -> str:
    """Run a world's file. Gives its name, for `Run.start`; run files of that world open from now on."""
    try:
        with Path(path).open("rb") as file:
            source = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return load_script(Script(str(path), source))


def load_script(script: Script) -> str:
    # The name is written into file names and exported modules.
    world = world_of(script, re.sub(r"[^\w.-]", "_", Path(script.file).stem) + OWN_ENDING)
    try:
        Catalogue(world).resolve(world.presets["default"])
    except InputError as error:
        raise script.fault("SETTINGS", error.message) from None
    OWN_WORLDS[world.name] = world
    return world.name


def load_formula(world: str, formula: str) -> str:
    """The name of a world that is a built-in one with this fitness."""
    name = f"{world}-formula{OWN_ENDING}"
    OWN_WORLDS[name] = rescored(find_world(world), Script("the formula", formula), name)
    return name


def loaded_scripts() -> list[Script]:
    """What another process has to load to play the same worlds."""
    return [world.script for world in OWN_WORLDS.values() if issubclass(world, OwnWorld)]


def check_fit(run: Run) -> None:
    """Raises InputError if a world's file has been given other measures since this run was saved."""
    world = run.stage.world
    if isinstance(world, OwnWorld) and run.generation and tuple(run.history[-1].measures) != world.measures:
        had = ", ".join(run.history[-1].measures) or "none"
        raise world.script.fault("MEASURES", f"a run's measures cannot change, and this one has {had}")


def mark_if_changed(run: Run) -> None:
    """A world's file may have been edited since a run was saved. Playing the last generation again tells."""
    world = run.stage.world
    if not isinstance(world, OwnWorld) or not run.generation:
        return
    check_fit(run)
    trials = [trial for place in range(len(run.individuals)) for trial in run.trials_of(place)]
    if not np.array_equal(world.play(trials), run.scores, equal_nan=True):
        run.mark_seam(f"{world.name} no longer gives the scores that it gave")
