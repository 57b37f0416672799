"""Who plays whom: peers, the hall of fame, the fixed opponents, and any network as a rival."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from evolarium.brains.network import Neuron, assemble, trace
from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.runs import file
from evolarium.runs.run import Run
from evolarium.worlds.volleyball.court import Pairing, play, record, start
from evolarium.worlds.volleyball.opponents import OPPONENTS, holding
from evolarium.worlds.volleyball.rules import DT, RUN_SPEED
from evolarium.worlds.volleyball.senses import BIAS, FEATURES, PORTS
from evolarium.worlds.volleyball.weather import Weather
from evolarium.worlds.world import CHAMPIONSHIP, SCORING, SELECTION, Player, Trial, episode_seeds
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
    run = small_run("volleyball", 1, {"world.hall_share": 0.0, "world.drill": 0})
    world = run.stage.world
    right, left = map(world.named, world.play(run.ask()[:1]))
    assert (right["won"], right["lost"], right["points"]) == (left["lost"], left["won"], -left["points"])
    assert right["won"] + right["lost"] >= 5


def test_a_second_in_the_air_costs_what_the_setting_says():
    hopper, seeds = Player(holding(False, False, True), None), np.arange(4, dtype=np.int32)
    worlds = [small_run("volleyball", 0, {"world.jump_cost": cost}).stage.world for cost in (0, 2)]
    free, charged = (world.named(world.play(world.examine([hopper], seeds))[0]) for world in worlds)
    assert free["fitness"] - charged["fitness"] == pytest.approx(2 * free["seconds"], rel=0.06)


def test_scores_are_against_the_fixed_opponents_and_the_championship_against_the_hall():
    run = small_run("volleyball", 9, {"world.hall_size": 4})
    world, champion = run.stage.world, [run.stage.player(run.champion.individual)]
    scored = world.examine(champion, episode_seeds(SCORING, 4, Random(1, "test")))
    assert opponents(scored) == [bits(network) for network in OPPONENTS.values()]
    assert opponents(world.examine(champion, run.unseen_seeds)) == [
        bits(world.memory.hall[n]) for n in (3, 1)
    ]


def test_with_no_judges_the_championship_is_against_the_fixed_opponents():
    run = small_run("volleyball", 5, {"world.judges": 0})
    trials = run.stage.world.examine([run.stage.player(run.champion.individual)], run.unseen_seeds)
    assert opponents(trials) == [bits(network) for network in OPPONENTS.values()]


def test_the_champion_is_a_centre_of_the_cloud_and_its_score_is_against_the_judges_of_the_day():
    run, centres = small_run("volleyball"), set()
    for _ in range(9):
        run.step()
        centres.add(run.individuals[0].id)
        again = run.stage.examine([run.champion.individual], run.unseen_seeds)
        assert run.champion.individual.id in centres and run.champion.scores["fitness"] == again[0, 0]


def test_a_strategy_with_no_centre_needs_a_contender():
    with pytest.raises(InputError, match="contenders must be at least 1"):
        Run.start("volleyball", overrides={"strategy": "genetic", "episodes.contenders": 0})


@pytest.mark.parametrize(
    ("use", "settings", "scored", "share"),
    [
        (SELECTION, {}, (0,), 0.7),
        (SELECTION, {}, (0, 1), 1),
        (SELECTION, {"world.opponent": "keeper"}, (0,), 1),
        (CHAMPIONSHIP, {}, (0,), 1),
    ],
)
def test_only_the_hall_is_slow_and_only_in_training(use, settings, scored, share):
    runner, world = (
        Player(holding(True, False, False), None),
        small_run("volleyball", 0, settings).stage.world,
    )
    frames = world.replay(Trial([runner, runner], episode_seeds(use, 1, Random(1, "test")), scored)).frames
    left, right = (abs(np.diff(frames[side][:2, 0])[0]) / DT for side in ("left", "right"))
    assert (left, right) == pytest.approx((share * RUN_SPEED, RUN_SPEED), rel=1e-4)


def test_a_drill_is_short_has_no_pauses_and_mirrors_the_one_before_it():
    statue, world = Player(holding(False, False, False), None), small_run("volleyball").stage.world
    trial = Trial([statue, statue], episode_seeds(SELECTION, 2, Random(1, "test")), (0, 1))
    first, second = (world.replay(trial, episode) for episode in (0, 1))
    assert first.scores["seconds"] == 6 and first.frames["score"][-1].sum() > 1
    assert not first.frames["delay"].any()
    assert (first.frames["left"][0] * [-1, 1] == second.frames["right"][0]).all()
    assert (first.frames["ball"][0] * [-1, 1, -1, 1] == second.frames["ball"][0]).all()


@pytest.mark.parametrize(
    ("given", "kind"),
    [({}, "layered"), ({"neat.split": 0.1}, "neat"), ({"strategy": "species"}, "neat")],
)
def test_a_setting_of_neats_chooses_that_kind(given, kind):
    assert Run.start("volleyball", overrides=given).settings["brain.kind"] == kind


@pytest.mark.parametrize("layers", [{}, {"brain.hidden": "none", "brain.feedback": True}])
def test_a_network_with_features_answers_the_senses_as_a_plain_one_does_the_features(layers):
    with same_bits("evolarium.brains.kinds.layered"):
        small_run("volleyball", 0, layers).ask()
    run = small_run("volleyball", 1, layers)
    plain = run.stage.kind.express(run.individuals[0].genome, PORTS)
    senses = Random(1, "senses").normals(5 * BIAS).reshape(5, BIAS)
    features, with_bias = np.zeros_like(senses), np.column_stack([senses, np.ones(5)])
    for column, terms in enumerate(FEATURES):
        features[:, column] = sum(weight * with_bias[:, slot] for slot, weight in terms)
    network = run.players[0].network
    assert trace(network, senses)[:, BIAS:] == pytest.approx(trace(plain, features)[:, BIAS:], abs=1e-4)
    assert len(network.sources) < len(plain.sources)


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
    still = {"world.gust": 0, "world.blur": 0, "world.features": False}
    calm, windy = (small_run("volleyball", 0, still | {key: value}).stage.world for value in (0, 10))
    run = small_run("volleyball", 1, still)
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
        play([pairing, pairing._replace(drill_steps=90, left_speed=10.0)])
        rally = pairing._replace(
            right=OPPONENTS["keeper"], left=OPPONENTS["chaser"], weather=Weather(3.0, 1.0)
        )
        record(rally, start(rally), 160)
