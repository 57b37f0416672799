"""The walker's rules, and the measure of its gait."""

import numpy as np
import pytest

from evolarium.browser.chapters.walker import puppet
from evolarium.kernel import Lanes
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.run import Run
from evolarium.worlds.walker import Walker
from evolarium.worlds.walker.body import BODY, FEET, MUSCLE_LENGTH, MUSCLE_TRAVEL, STEPS_A_SECOND
from evolarium.worlds.walker.episode import TOP_SPEED, flex
from evolarium.worlds.walker.gait import gait_of
from evolarium.worlds.world import Player, Replay, Trial
from support import same_bits, small_run

STILL = puppet([0.5] * 4)


def walker(**task):
    return Walker(catalogue("walker").resolve({f"world.{name}": value for name, value in task.items()}))


def trial(network, seeds):
    return Trial([Player(network, None)], np.array(seeds, np.int32), (0,))


@pytest.fixture(scope="module")
def evolved():
    run = Run.start("walker", 1, "default")
    for _ in range(40):
        run.step()
    return run


def test_compiled_rules_match_plain_python():
    world = walker(steps=2, shove=3)
    biped, tally = world.start(STILL, 1)
    with same_bits("evolarium.worlds.walker"):
        small_run("walker", 1, {"population": 2, "world.steps": 2, "brain.hidden": [2]}).replay()
        world.resume(biped, tally._replace(step=58), 3, push=15.0)


def test_the_original_preset_is_the_source_recipe():
    run = Run.start("walker", 1, "original")
    run.step()
    best = [run.individuals[place] for place in np.argsort(-run.scores[:, 0], kind="stable")[:5]]
    elites = {one.id: one.genome.values for one in best}
    run.step()
    children = [one for one in run.individuals if one.id not in elites]
    assert (len(run.individuals), len(children)) == (20, 15)
    changes = np.array([child.genome.values - elites[child.parents[0]] for child in children])
    assert changes.shape[1] == 19 * 22 + 23 * 22 + 23 * 4
    assert np.median(abs(changes)) / 0.6745 == pytest.approx(0.09, rel=0.1)  # A normal's deviation.
    assert (run.settings["mutation.replace_rate"], run.settings["world.steps"]) == (0.04, 520)


def test_a_walker_that_does_nothing_stands_still_and_earns_only_the_bonus():
    replay = walker().replay(trial(STILL, [5]))
    assert replay.scores["steps"] == 520
    assert replay.scores["fitness"] == pytest.approx(replay.scores["distance"] + 2)
    assert abs(replay.scores["distance"]) < 0.1
    assert np.ptp(replay.frames["positions"][-100:], axis=0).max() < 1e-3
    body, *feet = replay.frames["positions"][-1, [BODY, *FEET]]
    assert np.linalg.norm(feet - body, axis=1) == pytest.approx([1, 1], abs=0.05)


def test_the_score_stops_when_the_body_touches_the_ground():
    world = walker()
    _, _, replay = world.resume(*world.start(STILL, 1), 200, push=20.0)
    fall = int(replay.scores["steps"]) + 1
    height = replay.frames["positions"][:, BODY, 1] - replay.scene["radii"][BODY]
    assert replay.scores["upright"] == 0
    assert height[fall] < 1e-3 <= height[:fall].min()
    assert replay.scores["distance"] == replay.frames["positions"][fall, BODY, 0] > 0.5


def test_no_ball_leaves_a_step_faster_than_the_top_speed():
    world = walker()
    biped, _, _ = world.resume(*world.start(STILL, 1), 1, push=100.0)
    assert np.linalg.norm(biped.motion.velocities, axis=1).max() == pytest.approx(TOP_SPEED)


def test_a_muscle_keeps_to_its_speed_and_its_range():
    targets = [Lanes(MUSCLE_LENGTH)]
    for _ in range(10):
        targets.append(flex(targets[-1], Lanes(-5.0, 0.0, 1.0, 5.0), 1.2))
    assert abs(np.diff([target.data for target in targets], axis=0)).max() == pytest.approx(
        1.2 / STEPS_A_SECOND
    )
    assert targets[-1].data == pytest.approx(MUSCLE_LENGTH + MUSCLE_TRAVEL * np.array([1, 1, -1, -1]))


def test_each_sense_is_what_its_name_says(evolved):
    world = evolved.stage.world
    biped, tally, _ = world.resume(*world.start(evolved.replay().network, 1), 100)
    (body, *joints), (pace, *speeds) = biped.motion.positions[..., 0], biped.motion.velocities[..., 0]
    expected = {"body speed": 0.55 * pace[0], "height": 1.8 * (body[1] - 1.05)}
    for name, joint, speed in zip(
        ("left knee", "left foot", "right knee", "right foot"), joints, speeds, strict=True
    ):
        expected[f"{name} ahead"] = 1.8 * (joint[0] - body[0])
        expected[f"{name} up"] = 1.8 * (joint[1] - body[1] + (1 if "foot" in name else 0.5))
        expected[f"{name} speed"] = 0.55 * (speed[0] - pace[0])
        if "foot" in name:
            expected[f"{name} rising"] = 0.55 * (speed[1] - pace[1])
            expected[f"{name} contact"] = 1.3 * (joint[1] < 0.061)
    replay = world.resume(biped, tally, 1)[2]
    sensed = dict(zip(replay.ports[:18], replay.frames["neurons"][-1, :18], strict=True))
    assert sensed == pytest.approx(expected, abs=1e-5)


def test_a_score_depends_on_neither_its_lane_nor_a_neighbour_that_falls(evolved):
    world, network, seeds = walker(shove=10), evolved.replay().network, range(7)
    alone = world.play([trial(network, [seed]) for seed in seeds])
    assert len(set(alone[:, 2])) > 2
    assert world.play([trial(network, seeds)])[0] == pytest.approx(alone.mean(axis=0), rel=1e-12)
    assert [list(world.replay(trial(network, [seed])).scores.values()) for seed in seeds] == alone.tolist()


def test_starts_differ_unless_there_is_no_wobble():
    trials = [trial(STILL, [seed]) for seed in range(4)]
    assert len(set(walker(steps=10).play(trials)[:, 0])) == 4
    assert len(set(walker(steps=10, wobble=0).play(trials)[:, 0])) == 1


def test_evolution_finds_steps_and_not_a_slide_or_a_shiver(evolved):
    replay = evolved.replay()
    gait = gait_of(replay)
    assert replay.scores["distance"] > 10
    assert gait.alternation > 0.8
    assert gait.lift > 0.04
    assert gait.slide < 0.1
    assert 2 < gait.footfalls_a_second < 6


def test_the_walk_does_not_rest_on_the_size_of_the_physics_step(evolved):
    trials = [trial(evolved.replay().network, range(16))]
    assert walker(substeps=16).play(trials)[0, 1] == pytest.approx(walker().play(trials)[0, 1], rel=0.2)


def acted(lag, lift):
    """A replay: each foot rests for 10 frames, then moves for 10; the right one `lag` frames later."""
    time = np.arange(200)[:, None] + [0, lag]
    moving = time % 20 >= 10
    positions = np.zeros((200, 5, 2), np.float32)
    positions[:, FEET, 0], positions[:, FEET, 1] = 0.1 * moving.cumsum(axis=0), 0.06 + lift * moving
    frames = {"positions": positions, "contacts": ~(moving & (lift > 0)), "upright": np.ones(200)}
    return Replay("walker", 0.05, {"radii": np.full(5, 0.06)}, frames, {}, STILL, [])


def test_the_measure_of_gait_tells_a_walk_from_a_hop_a_slide_and_a_shiver():
    walk, hop, slide, shiver = (gait_of(acted(*how)) for how in ((10, 0.1), (0, 0.1), (10, 0), (10, 0.005)))
    assert walk == pytest.approx((1.8, 1, 0.1, 0, 0), abs=1e-6)
    assert (hop.alternation, hop.flight) == (0.0, 0.5)
    assert (slide.slide, slide.footfalls_a_second) == pytest.approx((1, 0))
    assert (shiver.lift, shiver.alternation) == (0, 0)
