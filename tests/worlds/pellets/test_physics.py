import numpy as np
import pytest

from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.kernel import Doubles, Lanes, Vec3, kernel, sqrt, zeros
from evolarium.randomness import Random
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.run import Run
from evolarium.worlds.pellets import Pellets
from evolarium.worlds.pellets.episode import advance, begin
from evolarium.worlds.pellets.settings import Control, Task
from evolarium.worlds.pellets.world import Entry, least_substeps
from evolarium.worlds.springs import Springs, at_rest, step
from evolarium.worlds.world import Player, Trial

SEEDS = np.arange(4, dtype=np.int32)
LARGEST = {"body.max_nodes": 20, "body.max_muscles": 50, "world.substeps": 5}


def world_of(settings):
    return Pellets(catalogue("pellets").resolve(settings))


def idle(world, body):
    ports = world.ports(body)
    return assemble(
        len(ports.inputs), [Neuron(Activation.TANH, [])], [len(ports.inputs) + 1] * len(ports.outputs)
    )


@kernel
def energy_and_speed(entry: Entry, task: Task, control: Control) -> Doubles:
    """After each frame: kinetic + gravitational + elastic energy, and the fastest node's speed."""
    creature, tally = begin(entry.network, entry.body, entry.seeds, task)
    springs, motion = creature.build.springs, creature.motion
    out = zeros(Doubles, 2 * (30 * task.seconds + 1))
    for at in range(0, len(out), 2):
        for ball in range(len(springs.masses)):
            speed = motion.velocities[ball].length()[0]
            out[at] += springs.masses[ball] * (0.5 * speed * speed + 9.8 * motion.positions[ball].y[0])
            if speed > out[at + 1]:
                out[at + 1] = speed
        for spring in range(len(motion.targets)):
            a, b = motion.positions[springs.ends[2 * spring]], motion.positions[springs.ends[2 * spring + 1]]
            x, y, z = a.x[0] - b.x[0], a.y[0] - b.y[0], a.z[0] - b.z[0]
            stretch = sqrt(x * x + y * y + z * z) - motion.targets[spring, 0]
            out[at] += 0.5 * springs.stiffnesses[spring] * stretch * stretch
        tally = advance(creature, tally, task, control)
    return out


@pytest.mark.parametrize(
    "settings",
    [{}, {"body.birth": "sparse", "body.birth_nodes": 3}, {"world.substeps": 8}, LARGEST],
    ids=["default", "sparse", "fine", "largest"],
)
def test_with_muscles_idle_energy_never_rises_and_every_body_comes_to_rest(settings):
    world, rng = world_of(settings | {"world.seconds": 60}), Random(1, "test")
    for _ in range(300):
        body = world.new_body(rng)
        record = energy_and_speed(Entry(idle(world, body), body, SEEDS), world.task, world.control)
        energy, speed = record.reshape(-1, 2).T
        assert (np.diff(energy) <= 1e-6 * energy[:-1]).all()
        assert speed[-30:].max() < 1e-3


@pytest.mark.parametrize(
    "settings", [{}, {"body.max_muscles": 28}, LARGEST], ids=["default", "complete", "largest"]
)
def test_no_body_at_the_ends_of_its_gene_ranges_blows_up_under_the_wildest_brain(settings):
    world, rng = world_of(settings), Random(2, "test")
    assert world.task.substeps == least_substeps(world.limits)
    trials = []
    for n in range(120):
        body = world.new_body(rng)
        genes, nodes = (rng.uniforms(len(body.genes)) < 0.5).astype(np.float32), len(body.node_ids)
        if n % 2:  # The worst case: the lightest nodes in a line, on the stiffest and most damped muscles.
            genes[: 5 * nodes] = np.ravel([(rng.uniform(), 0, 0, 0, 0) for _ in range(nodes)])
            genes[5 * nodes :] = 1
        ports = world.ports(body)
        inputs = len(ports.inputs)
        neurons = [
            Neuron(Activation.TANH, [(i, rng.uniform(-30, 30)) for i in range(inputs)]) for _ in ports.outputs
        ]
        network = assemble(inputs, neurons, range(inputs + 1, inputs + 1 + len(neurons)))
        trials.append(Trial([Player(network, body._replace(genes=genes))], SEEDS, (n,)))
    scores = world.play(trials)
    assert np.isfinite(scores).all()
    assert not scores[:, 1 + world.measures.index("disqualified")].any()
    for trial in trials[:60]:
        positions = world.replay(trial).frames["positions"]
        assert abs(np.diff(positions, axis=0)).max() * 30 < 60


def test_larger_bodies_need_more_steps():
    assert least_substeps(world_of({}).limits) == 4
    with pytest.raises(ValueError, match="at least 5"):
        Run.start("pellets", overrides=LARGEST | {"world.substeps": 4})


@kernel
def throw(springs: Springs, height: float, speed: float, push: float, steps: int) -> Vec3:
    motion, zero = at_rest(springs), Lanes(0.0)
    motion.positions[0] = Vec3(zero, Lanes(height), zero)
    motion.velocities[0] = Vec3(Lanes(0.6 * speed), zero, Lanes(0.8 * speed))
    for _ in range(steps):
        motion.forces[0] = Vec3(Lanes(push), zero, zero)
        step(springs, motion, Lanes(0.001), Lanes(1.0))
    return motion.positions[0]


def ball(mass, friction):
    none = np.empty(0, np.float32)
    return Springs(*np.float32([[mass], [0.2], [friction]]), np.empty(0, np.int32), none, none)


def test_a_ball_falls_by_gravity_and_stops_on_the_ground():
    assert throw(ball(1, 1), 10, 0, 0, 1000).y[0] == pytest.approx(10 - 4.9, abs=0.01)
    assert throw(ball(1, 1), 10, 0, 0, 3000).y[0] == pytest.approx(0.2, abs=1e-6)


@pytest.mark.parametrize(("mass", "friction"), [(0.5, 0.2), (1.1, 0.2), (0.5, 0.9)])
def test_friction_is_the_coefficient_times_the_load(mass, friction):
    assert throw(ball(mass, friction), 0.2, 3, 0, 3000).flat().length()[0] == pytest.approx(
        3**2 / (2 * friction * 9.8), rel=0.01
    )
    grip = friction * mass * 9.8
    assert throw(ball(mass, friction), 0.2, 0, 0.95 * grip, 1000).x[0] == 0
    assert throw(ball(mass, friction), 0.2, 0, 1.05 * grip, 1000).x[0] > 0.01
