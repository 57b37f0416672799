"""The ecosystem chapter's live arena: an episode with no end, which a reader can reach into."""

from typing import Any, Literal

import numpy as np

from evolarium.browser.chapters.ecosystem.brains import Portrait, portrait
from evolarium.browser.engine.open_run import find
from evolarium.browser.handles import Handles
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.breeder import AnyIndividual
from evolarium.kernel import LANES
from evolarium.runs.config.catalogue import SEED, catalogue
from evolarium.runs.stage import Stage
from evolarium.runs.statistics import column_means
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.ecosystem import Ecosystem
from evolarium.worlds.ecosystem.arena import with_thing
from evolarium.worlds.ecosystem.body import MATERIALS, Point
from evolarium.worlds.ecosystem.episode import Focus, initial_states, record

MAX_DROPS = 300


def _generation(showcase: Showcase, generation: int) -> list[AnyIndividual]:
    if generation not in showcase.individuals:
        kept = " and ".join(map(str, showcase.individuals))
        raise InputError(f"Generation {generation} was not kept: there are {kept}.", "generation")
    return showcase.individuals[generation]


class LiveArena:
    def __init__(self, stage: Stage, individuals: list[AnyIndividual], seed: int) -> None:
        self.settings = stage.settings
        self.world = Ecosystem(self.settings)
        trial = self.world.examine([stage.player(one) for one in individuals], np.empty(0, np.int32))[0]
        self.genomes = [individuals[place].genome for place in trial.scored]
        self.networks = [player.network for player in trial.players]
        self.arena = self.world.begin(seed, trial.players)
        self.states = initial_states(self.networks)
        self.drops = 0

    def check(self, creature: int) -> int:
        if not 0 <= creature < len(self.networks):
            raise InputError(f"There is no creature {creature + 1}: there are {len(self.networks)}.")
        return creature


_arenas: Handles[LiveArena] = Handles("This arena has been closed.")


@exposed
def open_arena(showcase: bytes, generation: int, seed: int, replacing: int | None = None) -> int:
    """An arena filled from one generation of a showcase. The page holds the number."""
    stored = Showcase.from_bytes(showcase)
    live = LiveArena(stored.stage, _generation(stored, generation), int(str(SEED.read(seed))))
    return _arenas.add(live, replacing)


@exposed
def advance(
    arena: int,
    steps: Literal[0, 1],
    creature: int,
    motors: tuple[float, float] | None,
    senses: dict[str, bool],
) -> dict[str, Any]:
    """A step, as much of a Replay as the painter needs. `motors` are the thrust and turn of a person."""
    live = _arenas[arena]
    focus = Focus(live.check(creature), motors is not None, *(motors or (0.0, 0.0)))
    if any(live.settings.get(key) != works for key, works in senses.items()):
        live.settings = catalogue(Ecosystem.name).amended(live.settings, senses)
        live.world = Ecosystem(live.settings)
    live.arena, live.states, recording = record(
        [live.arena], live.networks, live.states, live.world.rules, steps, focus
    )
    replay = live.world.as_replay(recording, live.arena, live.networks[creature], creature)
    return {
        "seconds_per_frame": replay.seconds_per_frame,
        "scene": replay.scene,
        "frames": replay.frames,
        "scores": replay.scores,
        "means": live.world.named(live.world.rows(recording.scores, live.arena).mean(axis=0)),
    }


@exposed
def drop(arena: int, material: Literal["plant", "rock"], x: float, y: float) -> None:
    live = _arenas[arena]
    if live.drops == MAX_DROPS:
        raise InputError(f"An arena has room for {MAX_DROPS} of your plants and rocks. Start a new one.")
    live.arena = with_thing(live.arena, MATERIALS.index(material), Point(x, y), live.world.rules)
    live.drops += 1


@exposed
def brain(arena: int, creature: int) -> Portrait | None:
    live = _arenas[arena]
    return portrait(live.genomes[live.check(creature)])


@exposed
def population(run: int) -> dict[str, Any]:
    """A run's last generation as a showcase, to carry it to the Python that plays the arena."""
    evolving = find(run)
    showcase = Showcase(evolving.stage, episodes=1)
    showcase.individuals[evolving.generation], showcase.scores[evolving.generation] = evolving.individuals, {}
    return {"showcase": showcase.to_bytes(), "generation": evolving.generation}


@exposed
def examine(showcase: bytes, generation: int, changes: dict[str, Any]) -> dict[str, float]:
    """A generation's mean scores in four unseen arenas, with some settings changed."""
    stored = Showcase.from_bytes(showcase)
    stage = Stage(Ecosystem.name, catalogue(Ecosystem.name).amended(stored.stage.settings, changes))
    return stage.world.named(
        column_means(stage.examine(_generation(stored, generation), stored.seeds[:LANES]))
    )
