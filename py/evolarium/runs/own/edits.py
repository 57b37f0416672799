"""A world's file may have been edited since a run of it was saved."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .. import championship
from ..stage import scores_by_player
from .world import WHY_NOT_REPEATABLE, OwnWorld

if TYPE_CHECKING:
    from ..run import Run


def check_measures(run: Run) -> None:
    world = run.stage.world
    if isinstance(world, OwnWorld) and run.generation and tuple(run.history[-1].measures) != world.measures:
        had = ", ".join(run.history[-1].measures) or "none"
        raise world.script.fault("MEASURES", f"a run's measures cannot change, and this one has {had}")


def difference(run: Run, stored_code: str) -> str:
    """How a stored run's world now plays differently, if it does. Playing the last generation again tells."""
    stage, world = run.stage, run.stage.world
    if not isinstance(world, OwnWorld):
        return "its fitness formula was edited" if stored_code != world.code else ""
    trials, edited = run.last_trials(), stored_code != world.code
    rows, _ = world.follow_up(trials, world.play(trials), world.play)
    scores = scores_by_player(trials, rows, len(run.individuals))
    same = np.array_equal(scores, run.scores, equal_nan=True)
    if not same and world.script.function_line:  # Its hash leaves out the classes and constants that it uses.
        return f"{world.name} gives other scores than it did, so it or something that it uses has changed"
    if not edited and not same:
        return f"{world.name} is unchanged, but its scores do not repeat. {WHY_NOT_REPEATABLE}"
    if not edited:
        return ""
    (entry,) = championship.examined(stage, [run.champion.individual], run.unseen_seeds)
    again = championship.entry_of(championship.as_champion(stage, entry, run.generation))
    stored = championship.entry_of(run.champion)
    if not (same and np.array_equal(again.scores, stored.scores, equal_nan=True)):
        return f"{world.name} no longer gives the scores that it gave"
    if run.solved and not championship.passes(stage, entry):
        return f"{world.name} was edited, and the champion does not pass its success test"
    return ""
