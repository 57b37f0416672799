"""Who plays whom: peers, the hall of fame, the fixed opponents, and any network as a rival."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from evolarium.brains.network import Neuron, assemble
from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.runs import file
from evolarium.runs.run import Run
from evolarium.worlds.volleyball.court import Pairing, play, record, start
from evolarium.worlds.volleyball.opponents import OPPONENTS, holding
from evolarium.worlds.volleyball.weather import Weather
from evolarium.worlds.world import CHAMPIONSHIP, SCORING, SELECTION, Player, episode_seeds
from support import bits, same_bits, small_run


def opponents(trials):
    return [bits(trial.players[1].network) for trial in trials]


def test_in_a_round_of_peers_everyone_is_scored_and_an_odd_one_out_finds_a_partner():
    trials = small_run("volleyball", 2, {"world.rounds": 1, "world.hall_share": 0.0}).ask()
    assert sorted(Counter(place for trial in trials for place in trial.scored).values()) == [1] * 6 + [2]


def test_in_a_round_against_the_hall_everyone_meets_the_same_past_winner():
    run = small_run("volleyball", 4, {"world.rounds": 1, "world.hall_share": 1.0})
    trials = run.ask()
    assert [trial.scored for trial in trials] == [(place,) for place in range(7)]
    assert opponents(trials) in [[bits(member)] * 7 for member in run.stage.world.memory.hall]


def test_the_hall_keeps_the_latest_winners_and_is_saved():
    run, winners = small_run("volleyball"), []
    for _ in range(10):
        run.step()
        winners.append(run.stage.player(run.individuals[run.scores[:, 0].argmax()]).network)
    assert bits(file.from_bytes(file.to_bytes(run)).stage.world.memory.hall) == bits(winners[4::2])


def test_one_players_points_are_the_others_losses():
    run = small_run("volleyball", 1, {"world.hall_share": 0.0})
    world = run.stage.world
    right, left = map(world.named, world.play(run.ask()[:1]))
    assert (right["won"], right["lost"], right["points"]) == (left["lost"], left["won"], -left["points"])
    assert right["won"] + right["lost"] >= 5


def test_a_second_in_the_air_costs_what_the_setting_says():
    hopper, seeds = Player(holding(False, False, True), None), np.arange(4, dtype=np.int32)
    worlds = [small_run("volleyball", 0, {"world.jump_cost": cost}).stage.world for cost in (0, 2)]
    free, charged = (world.named(world.play(world.examine([hopper], seeds))[0]) for world in worlds)
    assert free["fitness"] - charged["fitness"] == pytest.approx(2 * free["seconds"], rel=0.06)


def test_progress_is_measured_against_the_same_opponents_in_every_generation():
    run = small_run("volleyball", 5)
    trials = run.stage.world.examine([run.stage.player(run.champion.individual)], run.unseen_seeds)
    assert opponents(trials) == [bits(network) for network in OPPONENTS.values()]


def test_the_keeper_beats_the_chaser_and_the_chaser_beats_a_statue():
    ladder = [OPPONENTS["keeper"], OPPONENTS["chaser"], holding(False, False, False)]
    for better, worse in pairwise(ladder):
        won, lost, *_ = play([Pairing(better, worse, np.arange(40, dtype=np.int32))])
        assert won > lost + 1


def test_any_network_can_be_the_opponent_and_stays_so_after_a_save():
    run, rival = small_run("volleyball"), holding(True, False, True)
    run.stage.world.face(rival)
    run.step()
    run = file.from_bytes(file.to_bytes(run))
    examined = run.stage.world.examine([run.stage.player(run.champion.individual)], run.unseen_seeds)
    assert opponents(run.ask() + examined) == [bits(rival)] * 8


def test_a_network_with_other_ports_is_refused_as_an_opponent():
    with pytest.raises(InputError, match="12 inputs and 3 outputs, not 2 and 1"):
        small_run("volleyball").stage.world.face(assemble(2, [Neuron(0, [])], [3]))


@pytest.mark.parametrize("key", ["world.gust", "world.blur"])
def test_weather_comes_in_training_and_never_in_a_score(key):
    still = {"world.gust": 0, "world.blur": 0}
    calm, windy = (small_run("volleyball", 0, still | {key: value}).stage.world for value in (0, 10))
    run = small_run("volleyball", 1)
    for use in SELECTION, CHAMPIONSHIP, SCORING:
        trials = calm.examine(
            [run.stage.player(run.individuals[0])], episode_seeds(use, 4, Random(1, "test"))
        )
        assert (calm.play(trials) == windy.play(trials)).all() == (use != SELECTION)


@pytest.mark.parametrize("strategy", ["cloud", "genetic", "species"])
def test_weights_mutate_under_every_strategy_but_the_cloud(strategy):
    settings = Run.start("volleyball", overrides={"strategy": strategy}).settings
    assert (settings["mutation.weight_rate"] > 0) == (strategy != "cloud")


def test_compiled_matches_equal_plain_ones():
    pairing = Pairing(holding(True, False, True), holding(False, False, False), np.array([4], np.int32))
    with same_bits("evolarium.worlds.volleyball.court"):
        play([pairing])
        rally = pairing._replace(
            right=OPPONENTS["keeper"], left=OPPONENTS["chaser"], weather=Weather(3.0, 1.0)
        )
        record(rally, start(rally), 160)
