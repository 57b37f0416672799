"""What the walker chapter asks of Python: races, walkers to touch, and studies of champions."""

from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from evolarium.brains.network import Activation, Network, Neuron, assemble
from evolarium.browser.engine.open_run import find
from evolarium.browser.handles import Handles
from evolarium.browser.rpc import exposed
from evolarium.errors import InputError
from evolarium.evolution.selection import ranking
from evolarium.runs.run import Run
from evolarium.runs.stage import Stage
from evolarium.runs.storage.showcase import Showcase
from evolarium.settings import Settings
from evolarium.worlds.walker import Walker
from evolarium.worlds.walker.episode import Biped, Tally
from evolarium.worlds.walker.gait import Gait, gait_of
from evolarium.worlds.walker.senses import PORTS
from evolarium.worlds.world import Replay

RACERS = 20
Outputs = Annotated[list[Annotated[float, Meta(ge=0, le=1)]], Meta(min_length=4, max_length=4)]


class Race(NamedTuple):
    generation: int
    replay: Replay
    """The fittest's, with every racer's frames in `scene["field"]`, the fittest first."""


def _walker(stage: Stage) -> Walker:
    if not isinstance(stage.world, Walker):
        raise InputError(f"This figure shows walkers, and cannot show the world {stage.world.name}.")
    return stage.world


@exposed
def race(run: int) -> Race:
    """The latest generation's 20 fittest, in the first episode that scored them. Before any, generation 1."""
    evolving = find(run)
    if not evolving.generation:
        evolving = Run(evolving.recipe)
        evolving.step()
    world, fitness = _walker(evolving.stage), evolving.scores[:, 0]
    replays = [world.replay(evolving.trials_of(place)[0]) for place in ranking(fitness)[:RACERS]]
    field = [{name: array for name, array in one.frames.items() if name != "neurons"} for one in replays]
    longest = max(field, key=lambda frames: len(frames["distance"]))
    scene = replays[0].scene | {"field": field}
    return Race(evolving.generation, replays[0]._replace(scene=scene, frames=longest))


class LiveWalker(msgspec.Struct):
    """An episode with no end, which a page steps."""

    world: Walker
    biped: Biped
    tally: Tally


_walkers: Handles[LiveWalker] = Handles("This walker has been replaced.")


def puppet(outputs: list[float]) -> Network:
    """A brain that ignores its senses and gives these outputs: a reader's hands on the muscles."""
    bias = len(PORTS.inputs)
    neurons = [Neuron(Activation.IDENTITY, [(bias, output)]) for output in outputs]
    return assemble(bias, neurons, range(bias + 1, bias + 1 + len(outputs)))


@exposed
def release(showcase: bytes | None = None, replacing: int | None = None) -> int:
    """Stand a showcase's last champion on the start line or, with no showcase, a puppet."""
    if showcase is None:
        world, network = Walker(Settings()), puppet([0.5] * len(PORTS.outputs))
    else:
        shipped = Showcase.from_bytes(showcase)
        world, network = _walker(shipped.stage), shipped.stage.player(shipped.latest[0]).network
    return _walkers.add(LiveWalker(world, *world.start(network, seed=_walkers.next)), replacing)


@exposed
def go(
    walker: int,
    steps: Annotated[int, Meta(ge=1, le=600)],
    push: Annotated[float, Meta(ge=-20, le=20)] = 0.0,
    outputs: Outputs | None = None,
) -> Replay:
    """Shove the body by `push` m/s, and record some steps. `outputs` work a puppet's muscles."""
    live = _walkers[walker]
    if outputs is not None:
        live.biped = live.biped._replace(network=puppet(outputs))
    live.biped, live.tally, replay = live.world.resume(live.biped, live.tally, steps, push)
    return replay


class Study(NamedTuple):
    generations: list[int]
    """All whose champions were kept."""
    generation: int
    replay: Replay
    gait: Gait
    scores: dict[str, float]
    """Means over the showcase's unseen episodes."""


@exposed
def study(showcase: bytes, generation: int = 0) -> Study:
    """A showcase's champion of this generation, or its last, in an unseen episode."""
    shipped = Showcase.from_bytes(showcase)
    generation = shipped.choose(generation)
    replay = shipped.stage.replay(shipped.individuals[generation][0], shipped.seeds)
    return Study(list(shipped.individuals), generation, replay, gait_of(replay), shipped.scores[generation])


@exposed
def toughness(showcase: bytes, shoves: list[float]) -> list[dict[str, Any]]:
    """The last champion's scores on unseen episodes, under each of these values of `world.shove`."""
    shipped = Showcase.from_bytes(showcase)
    own = shipped.stage.settings
    stages = [Stage(Walker.name, Settings({**own, "world.shove": shove})) for shove in shoves]
    return [Showcase(stage, shipped.episodes).score(shipped.latest) for stage in stages]
