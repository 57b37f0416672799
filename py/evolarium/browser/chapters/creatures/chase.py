"""An episode without end, in which the reader may move the pellet. The page plays it in pieces."""

from dataclasses import dataclass
from typing import cast

from evolarium.browser.chapters.creatures.champions import Choice
from evolarium.browser.handles import Handles
from evolarium.browser.rpc import exposed
from evolarium.kernel import Floats, Lanes, Vec3, minimum
from evolarium.worlds.pellets.body import Body
from evolarium.worlds.pellets.episode import Creature, Tally
from evolarium.worlds.pellets.fitness import goal_at
from evolarium.worlds.pellets.world import Pellets

RECORDING_FRAMES = 300
DROP_HEIGHT = 0.75
FARTHEST_DROP = 14.0  # A click near the horizon would mean a walk of minutes.


@dataclass
class Chase:
    """The state at the start of the recording that the page is playing."""

    world: Pellets
    body: Body
    creature: Creature
    tally: Tally


_chases: Handles[Chase] = Handles("This chase has been closed.")


@exposed
def start(choice: Choice, episode: int) -> int:
    """Put a shipped champion at the start of one of its unseen episodes. Gives a handle for `go_on`."""
    champion, stage, seeds = choice.exhibit()
    world = cast(Pellets, stage.world)
    creature, tally = world.start(stage.player(champion), int(seeds[episode]))
    return _chases.add(Chase(world, champion.body, creature, tally))


@exposed
def go_on(handle: int, frames: int, drop: tuple[float, float] | None = None) -> dict[str, Floats]:
    """A new recording, from this many frames into the last. `drop` moves the pellet to (x, z) first."""
    chase = _chases[handle]
    chase.creature, chase.tally, _ = chase.world.resume(chase.body, chase.creature, chase.tally, frames)
    if drop:
        centre = chase.tally.centre
        away = Vec3(Lanes(drop[0]), centre.y, Lanes(drop[1])) - centre
        spot = centre + away * minimum(FARTHEST_DROP / (away.length() + 1e-9), 1.0)
        goal = goal_at(Vec3(spot.x, Lanes(DROP_HEIGHT), spot.z), centre, chase.creature.build.edge)
        chase.tally = chase.tally._replace(goal=goal)
    recording = chase.world.resume(chase.body, chase.creature, chase.tally, RECORDING_FRAMES)[2].frames
    return {name: recording[name] for name in ("positions", "targets", "pellet", "pellets")}
