from itertools import pairwise

import numpy as np
import pytest

from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.kernel import Lanes, Vec3
from evolarium.runs.storage.showcase import Showcase
from evolarium.worlds.pellets import episode, fitness
from evolarium.worlds.pellets.settings import Task
from evolarium.worlds.world import Player, Trial
from support import same_bits, small_run
from support.pages import SITE

TASK = Task()


def point(x, y=0.0, z=0.0):
    return Vec3(Lanes(x), Lanes(y), Lanes(z))


def terms_along(*xs, eaten=0.0, path=0.0, output=0.0):
    """A creature of edge 1 starts at 0 and moves through these, with the pellet at 7."""
    goal = fitness.goal_at(point(7, 0.8), point(0, 1), 1.0)
    for x in xs:
        goal = fitness.approach(goal, point(x, 3), 1.0)
    terms = fitness.terms(goal, Lanes(eaten), Lanes(path), Lanes(output), TASK)
    return {name: lanes[0] for name, lanes in terms._asdict().items()}


@pytest.mark.parametrize(("x", "progress"), [(0, 0), (-4, 0), (1.5, 20), (6, 80), (7.5, 80), (11, 40)])
def test_progress_is_the_share_of_the_gap_closed_along_the_ground_from_the_edge(x, progress):
    assert terms_along(x)["progress"] == pytest.approx(progress)


def test_travel_is_3_a_unit_up_to_20_and_effort_is_the_mean_output():
    assert terms_along(path=2, output=0.25)["fitness"] == 6 - 0.25
    assert terms_along(path=500)["fitness"] == 20


def test_retreat_counts_only_after_the_first_pellet_and_is_full_at_half_the_gap():
    assert terms_along(4.5, 3)["retreat"] == 0
    assert terms_along(4.5, 3, eaten=1)["fitness"] == pytest.approx(100 + 40 - 10)
    assert terms_along(4.5, 1.5, eaten=1)["retreat"] == terms_along(4.5, -9, eaten=1)["retreat"] == 20


@pytest.mark.parametrize(("height", "eats"), [(0.54, True), (0.56, False)])
def test_a_pellet_is_eaten_within_the_nodes_radius_plus_035_in_3d(height, eats):
    assert fitness.within_reach(point(0, height), point(0), 0.2).data[0] == eats


@pytest.fixture(scope="module")
def replays():
    shipped = Showcase.from_bytes((SITE / "data/pellets.showcase").read_bytes())
    champions = [one for (one,) in shipped.individuals.values()]
    return [shipped.stage.replay(one, shipped.seeds, n) for one in champions for n in range(16)]


def centres(replay):
    masses = np.maximum(0.5, 10 * np.pi / 6 * replay.scene["diameters"] ** 3)
    return np.average(replay.frames["positions"], axis=1, weights=masses)[:, [0, 2]]


def test_eating_never_lowers_fitness(replays):
    gains = [np.diff(r.frames["fitness"])[np.diff(r.frames["pellets"]) > 0] for r in replays]
    assert len(np.concatenate(gains)) > 5
    assert np.concatenate(gains).min() > 19


def test_pellets_appear_5_to_7_beyond_the_edge_and_later_ones_behind(replays):
    for replay in replays:
        centre, pellet = centres(replay), replay.frames["pellet"]
        appearances = [0, *np.nonzero(np.diff(replay.frames["pellets"]))[0] + 1]
        for frame in appearances:
            assert 5 <= np.linalg.norm(pellet[frame, [0, 2]] - centre[frame]) - replay.scene["edge"] <= 7
            assert 0.5 <= pellet[frame, 1] <= 1
        for before, frame in pairwise(appearances):
            assert (pellet[frame, [0, 2]] - centre[frame]) @ (centre[frame] - centre[before]) <= 0


def test_four_episodes_have_their_first_pellets_a_quarter_turn_apart(replays):
    angles = np.unwrap([np.arctan2(r.frames["pellet"][0, 2], r.frames["pellet"][0, 0]) for r in replays[:4]])
    assert np.diff(angles) == pytest.approx([np.pi / 2] * 3, abs=1e-4)


def test_a_body_starts_on_the_ground_with_its_edge_fixed_from_that_pose(replays):
    for replay in replays:
        pose, radii = replay.frames["positions"][0], replay.scene["diameters"] / 2
        assert (pose[:, 1] - radii).min() == pytest.approx(0, abs=1e-6)
        farthest = (np.linalg.norm(pose[:, [0, 2]] - centres(replay)[0], axis=1) + radii).max()
        assert replay.scene["edge"] == pytest.approx(max(1, 1.3 * farthest), rel=1e-5)


def test_targets_keep_within_their_range_and_speed(replays):
    for replay in replays:
        targets = replay.frames["targets"]
        assert abs(np.diff(targets, axis=0)).max() <= 5 / 30 + 1e-6
        assert (targets / replay.scene["rest_lengths"]).min() >= 0.5 - 1e-6
        assert (targets / replay.scene["rest_lengths"]).max() <= 2 + 1e-6


@pytest.mark.parametrize(("output", "expected"), [(0.09, 0.3), (-0.2, 0.25), (5.0, 0.55)])
def test_an_output_passes_the_dead_zone_and_then_smoothing(output, expected):
    assert episode.command(Lanes(0.4), Lanes(output), Lanes(0.1), Lanes(0.25))[0] == pytest.approx(expected)


def constant_brain(run, body, output):
    ports = run.stage.world.ports(body)
    bias = len(ports.inputs)
    network = assemble(bias, [Neuron(Activation.IDENTITY, [(bias, output)])], [bias + 1] * len(ports.outputs))
    return Trial([Player(network, body)], run.unseen_seeds, (0,))


def test_standing_still_never_changes_progress():
    run = small_run("pellets", 1, {"world.seconds": 60, "world.pellet_distance": 5})
    for one in run.individuals:
        frames = run.stage.world.replay(constant_brain(run, one.body, 0.0)).frames
        assert np.ptp(frames["progress"][-150:]) < 0.01
        assert not frames["effort"].any()


def test_muscles_go_slack_when_the_energy_budget_is_spent():
    def last_targets(energy):
        run = small_run("pellets", 1, {"world.energy": energy})
        replay = run.stage.world.replay(constant_brain(run, run.individuals[0].body, 0.4))
        return replay.frames["targets"][-1] / replay.scene["rest_lengths"]

    assert last_targets(0) == pytest.approx(0.6) == last_targets(100_000)
    assert last_targets(1) == pytest.approx(1.0)


@pytest.mark.parametrize(("kick", "reason"), [(1e4, "flew off"), (np.nan, "stopped being finite")])
def test_a_creature_that_flies_off_or_blows_up_is_disqualified_with_its_pellets(kick, reason):
    run = small_run("pellets", 1)
    world, player = run.stage.world, run.stage.player(run.individuals[0])
    creature, tally = world.start(player, 0)
    creature.motion.velocities[:, 1] = kick
    *_, replay = world.resume(player.body, creature, tally._replace(eaten=Lanes(3)), 10)
    assert reason in replay.note
    assert replay.scores == dict.fromkeys(replay.scores, 0) | {"disqualified": 1}


def test_a_score_depends_on_neither_its_lane_nor_its_neighbours():
    run = small_run("pellets", 2)
    seeds = np.arange(10, 17, dtype=np.int32)
    alone = [run.stage.examine(run.individuals, seeds[n : n + 1]) for n in range(7)]
    assert np.ptp(alone, axis=0)[:, 1].any()
    assert (run.stage.examine(run.individuals, seeds) == sum(alone) / 7).all()


@pytest.mark.parametrize("frame", ["body", "tumbling"])
def test_the_bodys_frame_turns_with_it(frame):
    run = small_run("pellets", 1, {"world.frame": frame, "world.velocities": True})
    world, player = run.stage.world, run.stage.player(run.individuals[0])
    creature, tally, _ = world.resume(player.body, *world.start(player, 0), 6)
    straight = world.resume(player.body, creature, tally, 1)[2].frames["neurons"][1]
    for vectors in (creature.motion.positions, creature.motion.velocities):
        vectors[:, 0], vectors[:, 2] = -vectors[:, 2], vectors[:, 0].copy()
    goal = tally.goal._replace(x=-tally.goal.z, z=tally.goal.x)
    tally = tally._replace(goal=goal, centre=Vec3(-tally.centre.z, tally.centre.y, tally.centre.x))
    assert world.resume(player.body, creature, tally, 1)[2].frames["neurons"][1] == pytest.approx(
        straight, abs=1e-4
    )


@pytest.mark.parametrize(
    "settings",
    [{}, {"world.strain": True, "world.velocities": True, "world.contact": True, "world.energy": 40.0}],
)
def test_compiled_and_plain_agree(settings):
    tiny = {
        "population": 2,
        "world.seconds": 1,
        "body.max_nodes": 4,
        "episodes.count": 2,
        "episodes.unseen": 1,
    }
    with same_bits("evolarium.worlds.pellets"):
        replay = small_run("pellets", 1, tiny | settings).replay()
    assert replay.frames["neurons"].shape[1] > replay.network.inputs
    assert len(replay.ports) == replay.network.inputs + len(replay.network.outputs)
