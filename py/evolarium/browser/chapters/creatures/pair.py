"""The least creature: two nodes and one muscle, under the pellet world's own physics."""

from typing import NamedTuple

import numpy as np

from evolarium.brains.kinds.oscillator import MAX_HZ, oscillators
from evolarium.browser.chapters.creatures.replays import with_frequencies
from evolarium.browser.rpc import exposed
from evolarium.kernel import Floats, Lanes
from evolarium.settings import Settings
from evolarium.worlds.pellets.body import CUBE_SIDE, DAMPING, DIAMETER, FRICTION, STIFFNESS, Body, Range
from evolarium.worlds.pellets.episode import FRAMES_A_SECOND, Creature, Tally
from evolarium.worlds.pellets.heredity import FIRST_ID, IDS_A_PART
from evolarium.worlds.pellets.world import Pellets
from evolarium.worlds.springs import GRAVITY, tension
from evolarium.worlds.world import Player, Replay

APART = 2.0  # The distance between the nodes, and so the muscle's rest length.
IMMOVABLE = 1e6  # The mass of a post.
MIDDLE = 0.5  # The gene for the middle of a range.

_world = Pellets(Settings({"world.dead_zone": 0.0, "world.smoothing": 1.0, "world.update_rate": 15}))


class Node(NamedTuple):
    diameter: float = DIAMETER.high
    friction: float = FRICTION.low


class Wave(NamedTuple):
    amplitude: float = 0.0
    hertz: float = 0.0
    turns: float = 0.0
    """The phase, as a share of a cycle."""


def _gene(limits: Range, value: float) -> float:
    return (value - limits.low) / (limits.high - limits.low)


def _pair(
    nodes: list[Node], wave: Wave, stiffness: float = 125.0, damping: float = 3.5
) -> tuple[Body, Creature, Tally]:
    """Both nodes lie on the ground, along the x axis."""
    genes = []
    for place, (diameter, friction) in enumerate(nodes):
        position = [place * APART / CUBE_SIDE, diameter / 2 / CUBE_SIDE, 0.0]
        genes += [*position, _gene(DIAMETER, diameter), _gene(FRICTION, friction)]
    genes += [MIDDLE, _gene(STIFFNESS, stiffness), _gene(DAMPING, damping), MIDDLE]
    ids = FIRST_ID + IDS_A_PART * np.arange(3, dtype=np.int32)
    body = Body(ids[:2], ids[2:], np.array([0, 1], np.int32), np.array(genes, np.float32))
    ports = _world.ports(body)
    wave_genes = np.array([wave.amplitude, wave.hertz / MAX_HZ, wave.turns], np.float32)
    return body, *_world.start(Player(oscillators(wave_genes, ports, len(ports.inputs) + 1, 1.0), body), 0)


def _record(body: Body, creature: Creature, tally: Tally, seconds: int) -> Replay:
    """With no pellet in the picture, and with the muscle's length."""
    replay = _world.resume(body, creature, tally, seconds * FRAMES_A_SECOND)[2]
    positions = replay.frames["positions"]
    lengths = np.linalg.norm(positions[:, 1] - positions[:, 0], axis=1)
    return replay._replace(
        frames={"positions": positions, "targets": replay.frames["targets"], "lengths": lengths}
    )


class Release(NamedTuple):
    replay: Replay
    tension: float
    """While it is held."""
    mass: float


@exposed
def release(rest: float, stiffness: float, damping: float, held: float) -> Release:
    """Tie the muscle to a post, hold its node `held` units away on ice, and let go."""
    body, creature, tally = _pair([Node(), Node()], Wave(), stiffness, damping)
    springs, motion = creature.build.springs, creature.motion
    springs.masses[0], springs.frictions[1] = IMMOVABLE, 0.0
    creature.build.rest_lengths[0] = motion.targets[0] = rest
    np.asarray(motion.positions)[:, 0] = [[0.0], [held]]  # Each node's x, in all lanes.
    pull = tension(stiffness, damping, Lanes(held - rest), Lanes(0.0))
    return Release(_record(body, creature, tally, 3), pull[0], float(springs.masses[1]))


class Tug(NamedTuple):
    replay: Replay
    masses: Floats
    grips: Floats
    """The sideways force that each node withstands under its own weight."""
    slides: Floats
    """The path of each along the ground."""


@exposed
def tug(left: Node, right: Node) -> Tug:
    """Two nodes on a muscle that slowly shortens and lengthens."""
    body, creature, tally = _pair([left, right], Wave(0.35, 0.5))
    replay, springs = _record(body, creature, tally, 6), creature.build.springs
    slides = np.abs(np.diff(replay.frames["positions"][:, :, 0], axis=0)).sum(axis=0)
    return Tug(replay, springs.masses, springs.frictions * springs.masses * GRAVITY, slides)


@exposed
def oscillate(amplitude: float, hertz: float, degrees: float) -> Replay:
    """A muscle driven by an oscillator, between two slippery nodes."""
    wave = Wave(amplitude, hertz, degrees / 360)
    return with_frequencies(_record(*_pair([Node(0.45), Node(0.45)], wave), 4), np.array([hertz], np.float32))
