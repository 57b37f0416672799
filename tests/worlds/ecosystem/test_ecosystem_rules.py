"""Movement, feeding and the bookkeeping of energy, and how arenas become scores."""

import math
from functools import cache

import numpy as np
import pytest
from pytest import approx

from evolarium.randomness import Random
from evolarium.runs.run import Run
from evolarium.worlds.ecosystem.arena import ACCOUNTS, TO_MOTORS, Points, begin
from evolarium.worlds.ecosystem.episode import COLUMNS, Focus, initial_states, record
from evolarium.worlds.world import Player, Trial
from support import bits, same_bits, small_run
from support.hexagons import Scene, robot, world

CROWDED = {"size": 8, "creatures": 24, "rocks": 2, "plants": 12, "bite_rate": 7.3, "start_energy": 3.1}


@cache
def newborns():
    return Run.start("ecosystem", 3, overrides={"population": 24}).ask()[0].players[:24]


def networks():
    return [player.network for player in newborns()]


def test_motors_move_and_turn_at_their_rates_and_are_paid_for():
    scene = Scene((16, 16, 90, 1), (8, 8, 0, -0.5), (24, 24, 0, 0, 0.5), motor_cost=2)
    scene.step(10)
    assert [scene.place(0), scene.place(1)] == [approx([16, 19]), approx([6.5, 8])]
    assert scene.arena.creatures.facing.at(2) == approx((0, 1), abs=1e-7)
    assert [scores["fitness"] for scores in scene.scores] == approx([18, 19, 19])


def test_rocks_walls_and_other_creatures_stop_a_creature():
    scene = Scene((16, 16, 0, 1), (3, 3, 180, 1), (10, 25, 0, 1), (14, 25, 180, 1), rocks=[(20, 16, 1.5)])
    scene.step(40)
    assert [scene.place(creature)[0] for creature in range(4)] == approx([18, 0.5, 11.5, 12.5], abs=1e-5)


def test_energy_flows_for_as_long_as_the_mouth_touches_a_plant_and_the_plant_regrows():
    scene = Scene((16, 16, 0), plants=[(17, 16), (15.2, 16)])
    energies = []
    for _ in range(14):
        scene.step()
        energies.append(scene.arena.things.energy.tolist())
    assert [plant for _, plant, _ in energies] == [3, 2, 1, *[0] * 10, 4]
    assert energies[-1] == [24, 4, 4], "the plant at its back is not eaten"
    assert 0 < np.linalg.norm(scene.place(1) - (17, 16)) <= 5


def test_mouths_share_the_last_of_their_food_equally():
    scene = Scene((15, 16, 0), (17, 16, 180), plants=[(16, 16)], plant_energy=1.5)
    scene.step()
    assert [scores["plants"] for scores in scene.scores] == [0.75, 0.75]


def test_prey_is_drained_until_it_dies_and_is_then_gone():
    scene = Scene((16, 16, 0), (17.1, 16, 0), bite_rate=50)
    scene.step(4)
    assert [(scores["fitness"], scores["prey"], scores["lost"]) for scores in scene.scores] == [
        (40, 20, 0),
        (0, 0, 20),
    ]
    assert not any(value for name, value in scene.step(2).items() if "creature" in name)


def test_energy_balances_exactly_on_every_step():
    rules = world(**CROWDED, plant_energy=1.75, motor_cost=0.37).rules
    arena, states = begin(5, 24, rules), initial_states(networks())
    born = arena.things.energy[0]
    for _ in range(100):
        arena, states, recording = record([arena], networks(), states, rules, 1, Focus())
        spent = arena.creatures.ledger[TO_MOTORS::ACCOUNTS]
        assert math.fsum([*arena.things.energy, *spent]) == 24 * born + 1.75 * arena.sprouted[0]
        energy, eaten, plants, prey, lost, spent = recording.scores.reshape(-1, COLUMNS).T
        assert (energy == born + eaten - lost - spent).all()
        assert (eaten == plants + prey).all()
        assert prey.sum() == lost.sum()
        assert arena.things.energy.min() >= 0
    assert min(plants.sum(), prey.sum(), (energy == 0).sum(), arena.sprouted[0] - 12) > 0


def reordered(value, order):
    """Every array of a record with its first rows, one for each creature, in this order."""
    if isinstance(value, tuple):
        return type(value)(*(reordered(field, order) for field in value))
    return np.concatenate([value[order], value[len(order) :]])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_order_in_which_creatures_are_stored_changes_nothing(seed):
    rules, order = world(**CROWDED).rules, np.random.default_rng(seed).permutation(24)
    arena = begin(seed, 24, rules)
    facing, ages = Points(*reordered(arena.creatures.facing, order)), arena.creatures.call_age[order]
    shuffled = arena._replace(
        things=reordered(arena.things, order),
        creatures=arena.creatures._replace(facing=facing, call_age=ages),
    )

    def outcome(arena, brains):
        after, _, recording = record([arena], brains, initial_states(brains), rules, 200, Focus())
        return np.column_stack([recording.scores.reshape(24, -1), after.things.centre.x[:24]])

    expected = outcome(arena, networks())
    assert expected[:, 3].sum() > 0
    assert bits(outcome(shuffled, [networks()[place] for place in order])) == bits(expected[order])


def test_no_seat_is_better_than_another():
    rovers = [Player(robot(1, 0.2), None)] * 4
    arena = world(size=8, creatures=4, plants=10, rocks=1, seconds=3)
    eaten = arena.play(arena.examine(rovers, np.arange(400, dtype=np.int32)))[:, 1]
    assert eaten == approx(np.full(4, eaten.mean()), rel=0.15)


def test_with_the_defaults_moving_pays_better_than_standing_still():
    default, seeds = world(), np.arange(4, dtype=np.int32)
    still = [Player(robot(), None)] * 20
    for movers in (newborns()[:20], [Player(robot(1, 0.1), None)] * 20):
        fitness = default.play(default.examine(still + movers, seeds))[:, 0]
        assert fitness[20:].mean() > fitness[:20].mean() + 2


def test_a_score_is_the_mean_of_its_replays_whatever_lane_played_them():
    arena, seeds = world(**CROWDED, seconds=4), np.arange(5, dtype=np.int32)
    trial = Trial(newborns(), seeds, (0,))
    replayed = [list(arena.replay(trial, episode).scores.values()) for episode in range(5)]
    assert arena.play([trial])[0].tolist() == (np.sum(replayed, axis=0) / 5).tolist()


def test_every_arena_is_full_and_everybody_gets_a_seat():
    trials = world(creatures=10).plan(newborns(), Random(1, "plan"))
    assert [len(trial.players) for trial in trials] == [10, 10, 10]
    assert {place for trial in trials for place in trial.scored} == set(range(24))
    assert trials[0].scored != world(creatures=10).plan(newborns(), Random(2, "plan"))[0].scored


def test_compiled_arenas_give_the_same_bits_as_plain_python():
    tiny = {"population": 3, "world.creatures": 3, "world.seconds": 1, "episodes.unseen": 1}
    run = small_run("ecosystem", settings=tiny | {"brain.max_depth": 1, "brain.max_section_size": 1})
    trial = run.ask()[0]
    with same_bits("evolarium.worlds.ecosystem.arena", "evolarium.worlds.ecosystem.episode"):
        assert run.stage.world.play([trial])[:, 1].any()
        run.stage.world.replay(trial)
