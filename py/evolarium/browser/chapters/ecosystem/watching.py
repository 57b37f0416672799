"""What a page needs, beside `engine.inspection.film`, to show a run in the wild without a break."""

import numpy as np

from evolarium.browser.engine.open_run import find
from evolarium.browser.rpc import exposed
from evolarium.worlds.ecosystem.episode import COLUMNS, Recording
from evolarium.worlds.ecosystem.wild import GRAZER_BELOW, HUNTER_ABOVE, STEPS_A_GENERATION
from evolarium.worlds.ecosystem.world import Ecosystem
from evolarium.worlds.world import Replay


@exposed
def constants() -> dict[str, float]:
    return {"grazerBelow": GRAZER_BELOW, "hunterAbove": HUNTER_ABOVE, "steps": STEPS_A_GENERATION}


@exposed
def film_ahead(run: int, id: int = 0) -> Replay:
    """The generation after the next. The run takes neither, so that an event can still enter the next."""
    evolving = find(run)
    return evolving.film(evolving.recipe, id, skip=1)


@exposed
def still(run: int) -> Replay:
    """One frame of the world as the last generation left it. It takes no step, so it costs little."""
    evolving = find(run)
    evolving.check_generation(evolving.generation)
    world = evolving.stage.world
    assert isinstance(world, Ecosystem)
    wild = world.memory.wild
    things, facing, count = wild.arena.things, wild.arena.creatures.facing, wild.arena.headcount
    recording = Recording(
        things=np.column_stack([things.centre.x, things.centre.y, things.energy]).astype(np.float32).ravel(),
        facing=np.column_stack([facing.x, facing.y]).astype(np.float32).ravel(),
        calls=np.zeros(3 * count, np.float32),
        pain=np.zeros(count, np.float32),
        neurons=np.zeros(1, np.float32),
        scores=np.zeros(count * COLUMNS, np.float64),
    )
    replay = world.as_replay(recording, wild.arena, evolving.players[0].network, focus=-1)
    step = evolving.generation * STEPS_A_GENERATION
    is_dry = step < wild.dry_until
    events = {"wall": np.array([wild.arena.divide], np.float32), "drought": np.array([is_dry])}
    return replay._replace(scene=replay.scene | {"first_step": step}, frames=replay.frames | events)
