"""What holds for any body on any ground. Lengths are in body lengths."""

import numpy as np
import pytest

from evolarium.errors import InputError
from evolarium.evolution.breeder import Breeder
from evolarium.randomness import Random
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.stage import Stage
from evolarium.worlds.course.animals import ANIMALS
from evolarium.worlds.course.body import LINK_RADIUS, NODE_RADIUS
from evolarium.worlds.world import Player, Trial
from support import same_bits
from support.course_audit import audit

CASES = range(40)
LIVELY = {"brain.spread": 3}
TASKS = ("run", "jump", "climb", "swim")


def stage_of(values):
    """Unless it is told otherwise, its brains are born with every weight at 0."""
    return Stage("course", catalogue("course").resolve({"world.seconds": 3, "brain.spread": 0} | values))


def newborn(stage, seed=0):
    return stage.player(Breeder(stage.world, stage.kind, 1).founder(Random(seed, "test"))).network


def random_stage(seed, rough, values=None):
    """A tree of 2 to 24 nodes with more links, of any size. Rough ground has spikes, cracks and walls."""
    rng = np.random.default_rng(seed)
    while True:
        count, size = rng.integers(2, 25), np.exp(rng.uniform(np.log(0.4), np.log(14)))
        links = {(rng.integers(node), node) for node in range(1, count)}
        links |= {tuple(sorted(rng.choice(count, 2, replace=False))) for _ in range(rng.integers(count + 2))}
        links = rng.permutation(sorted(links))
        muscles, runs = rng.integers(1, len(links) + 1), rng.choice([0, 1e-3, 0.03, 0.3, 1], 40) * size
        ground = np.column_stack([np.cumsum(runs) - runs.sum() / 2, rng.normal(0, 0.3 * size, 40)])
        drawing = {
            "world.nodes": rng.uniform(0, size, (count, 2)) * [1, rng.choice([0.2, 1, 1])],
            "world.muscles": links[:muscles],
            "world.bones": links[muscles:],
            "world.ground": ground if rough else [],
        }
        try:
            return stage_of(drawing | (values or {}))
        except InputError as refusal:
            assert refusal.key == "world.nodes"


def audited(stage, seed=0, **options):
    return audit(stage.world, newborn(stage, seed), **options)


@pytest.mark.parametrize("rough", [False, True])
def test_with_outputs_at_zero_nothing_gains_energy_flies_or_sinks(rough):
    for seed in CASES:
        books = audited(random_stage(seed, rough))
        gap, height = np.minimum(books.node_gap, books.link_gap), books.positions.imag.mean(-1)
        assert np.abs(gap[0]).max() < 1e-4, seed
        assert books.energy.max() < 1e-4 and books.gain < 0.01, seed
        assert (height - height[0]).max() < 1e-4, seed
        assert gap.min() > -0.002, seed
        # On rough ground it may slip off a ledge, and is then falling.
        falling = np.diff(height, axis=0, prepend=height[:1]) < 0
        assert gap[~(falling & rough)].max() < 0.005, seed


def test_a_thrashing_body_stays_out_of_the_ground_and_has_no_energy_but_its_muscles_work():
    for seed in CASES:
        books = audited(random_stage(seed, True, LIVELY), seed)
        assert books.node_gap.min() > -0.05 * NODE_RADIUS and books.link_gap.min() > -LINK_RADIUS, seed
        assert books.energy.max() < 1e-3 and books.gain < 0.05 * books.work.max(), seed
        assert not books.bone_error.size or books.bone_error.mean() < 0.01, seed


@pytest.mark.parametrize("speed", [20, 100])
def test_a_body_that_is_hurled_at_the_ground_does_not_pass_through(speed):
    for seed in CASES:
        throw = speed * np.cos(seed), -speed * abs(np.sin(seed))
        books = audited(random_stage(seed, True, {"world.seconds": 1}), throw=throw)
        assert books.node_gap.min() > -0.05 * NODE_RADIUS and books.link_gap.min() > -LINK_RADIUS, seed
        assert books.energy.max() < 1e-3, seed


def test_a_link_lies_across_a_spike_of_no_width():
    plank = {"world.nodes": "-1,0 1,0 0,0.3", "world.bones": "0,1 0,2", "world.muscles": "1,2"}
    books = audited(stage_of(plank | {"world.ground": "0,0 0,0.2 0,0"}))
    assert books.positions[-1, :, :2].mean(-1) == pytest.approx(0.1j + LINK_RADIUS * 1j, abs=0.01)


def test_a_wall_does_not_hold_a_body_up_whatever_its_friction():
    wall = {"world.ground": "1.4,-50 1.4,50", "world.friction": 10, "world.seconds": 1}
    stage = stage_of(wall)
    body, ground = stage.world.built
    start = body.start.copy()
    start[:, 1] += 20
    stage.world.built = body._replace(start=start), ground
    books = audited(stage, throw=(1, 0))
    assert books.node_gap.min() < 1e-3
    falling = -np.diff(books.positions.imag.mean(-1), axis=0) * body.length * 30
    assert falling[-1] - falling[-11] == pytest.approx([9.8 / 3] * 4, rel=0.15)


def test_friction_holds_a_body_on_a_slope_only_if_it_is_enough():
    sled = {"world.nodes": "0,0 1,0.3 0.5,0.3", "world.bones": "0,2 1,2", "world.muscles": "0,1"}
    slope = sled | {"world.ground": "-100,-30 100,30"}
    held, slid = (stage_of(slope | {"world.friction": one}).world.drop() for one in (0.5, 0.15))
    assert abs(held.scores["distance"]) < 0.01 and slid.scores["distance"] < -2


def test_a_brainless_body_cannot_swim():
    for seed in CASES:
        positions = random_stage(seed, False, {"world.task": "swim"}).world.drop().frames["positions"]
        assert np.abs(positions - positions[0]).max() < 1e-4 * np.ptp(positions[0]), seed


def test_water_holds_a_bone_back_more_across_it_than_along_it():
    rod = {"world.nodes": "0,0 1,0 1.1,0", "world.bones": "0,1", "world.muscles": "1,2", "world.task": "swim"}
    along, across = (audited(stage_of(rod), throw=throw).positions for throw in ((1, 0), (0, 1)))
    assert abs((along[-1] - along[0]).mean()) > 3 * abs((across[-1] - across[0]).mean())


def test_on_ice_no_thrashing_moves_the_centre_sideways():
    for seed in CASES[:10]:
        centres = audited(random_stage(seed, False, LIVELY | {"world.friction": 0}), seed).positions.mean(-1)
        assert np.abs(centres.real - centres.real[0]).max() < 1e-3, seed


@pytest.mark.parametrize("task", TASKS)
def test_no_score_is_invalid_or_depends_on_the_other_lanes(task):
    extremes = {"world.strength": 10, "world.substeps": 4, "world.gravity": 30, "world.beat": 5}
    for seed in CASES:
        stage = random_stage(seed, True, LIVELY | {"world.task": task} | (extremes if seed % 2 else {}))
        trial = Trial([Player(newborn(stage, seed), None)], np.arange(4, dtype=np.int32), (0,))
        together = stage.world.play([trial])[0]
        alone = stage.world.play([trial._replace(seeds=trial.seeds[n : n + 1]) for n in range(4)])
        assert np.isfinite(together).all() and ((together[3:] >= 0) & (together[3:] <= 1)).all(), seed
        assert together == pytest.approx(alone.mean(0), abs=1e-12), seed


def test_senses_do_not_depend_on_where_the_body_is():
    def inputs(x, y):
        nodes = np.add(ANIMALS["dog"]["world.nodes"], (x, 5))
        stage = stage_of({"world.nodes": nodes, "world.ground": [(x + 1.2, y), (x + 3, y + 0.5)]})
        replay = stage.world.drop()
        return replay.frames["neurons"][:, : replay.network.inputs]

    assert inputs(30, -7) == pytest.approx(inputs(0, 0), abs=0.02)
    assert (inputs(0, 0)[1:, 7:9] > 0.1).all()


def test_the_kernels_give_the_same_bits_as_plain_python():
    small = {"world.nodes": "0,0 1,0 0.4,0.5", "world.bones": "0,2 1,2", "world.muscles": "0,1"}
    stage = stage_of(
        small | LIVELY | {"world.seconds": 1, "world.substeps": 4, "world.ground": "0,0 0.5,0.1 1,0"}
    )
    trial = Trial([Player(newborn(stage), None)], np.arange(4, dtype=np.int32), (0,))
    with same_bits("evolarium.worlds.course"):
        stage.world.play([trial])
        stage.world.replay(trial)
