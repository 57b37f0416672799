"""What holds for every world, genome kind and strategy, including those added later."""

import ast
import json

import numpy as np
import pytest

from evolarium.brains.kind import KINDS
from evolarium.brains.network import trace
from evolarium.evolution.strategy import STRATEGIES
from evolarium.randomness import Random
from evolarium.runs import file
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.export import champion as export
from evolarium.worlds.world import WORLDS
from support import combinations, hosts_of, small_run


@pytest.fixture(
    scope="module", params=combinations(), ids=lambda case: "-".join([case[0], *case[1].values()])
)
def run(request):
    world, settings = request.param
    return small_run(world, 3, settings)


def test_combinations_cover_every_part():
    named = {name for world, settings in combinations() for name in (world, *settings.values())}
    assert named == {*WORLDS, *KINDS, *STRATEGIES}


def test_saving_and_resuming_equals_going_on(run):
    settings = {key: run.settings[key] for key in ("brain.kind", "strategy")}
    resumed = file.from_bytes(file.to_bytes(small_run(run.recipe.world, 1, settings)))
    assert [resumed.step(), resumed.step()] == list(run.history[1:])


def test_a_trials_scores_do_not_depend_on_the_others_in_its_batch(run):
    world = run.stage.world
    trials = world.plan([run.stage.player(one) for one in run.individuals], Random(1, "test"))
    assert (world.play(trials) == np.concatenate([world.play([trial]) for trial in trials])).all()


def test_a_replay_ends_on_its_episodes_score(run):
    world, trial = run.stage.world, run.trials_of(0)[0]
    replay = world.replay(trial, len(trial.seeds) - 1)
    assert replay.scores == world.named(world.play([trial._replace(seeds=trial.seeds[-1:])])[0])
    assert len({len(frames) for frames in replay.frames.values()}) == 1
    assert len(replay.ports) == replay.network.inputs + len(replay.network.outputs)


def test_the_replays_of_its_episodes_average_to_an_individuals_recorded_score():
    run = small_run("pellets", 3)
    for place, recorded in enumerate(run.scores[:, 0]):
        (trial,) = run.trials_of(place)
        assert sum(run.stage.world.replay(trial, n).scores["fitness"] for n in range(4)) / 4 == recorded


def test_an_exported_brain_needs_only_math_and_gives_the_same_outputs(run):
    source, names = export.as_python(run), {}
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [ast.unparse(node) for node in imports] == ["import math"]
    exec(source, names)
    network, brain = run.stage.player(run.champion.individual).network, names["Brain"]()
    inputs = Random(1, "test").normals(4 * network.inputs).reshape(4, -1)
    for _ in range(2):
        outputs = [brain(row) for row in inputs.tolist()]
        assert outputs == pytest.approx(trace(network, inputs)[:, network.outputs], abs=2e-3)
        brain.reset()
    assert json.loads(export.as_json(run))["network"]["weights"] == network.weights.tolist()


@pytest.mark.parametrize("world", WORLDS)
def test_every_preset_is_valid_and_sets_only_what_it_uses(world):
    for name, values in WORLDS[world].presets.items():
        in_use = catalogue(world).in_use(catalogue(world).resolve({}, name))
        assert name == "default" or set(values) <= set(in_use)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_fitness_that_is_not_finite_is_ranked_last_and_reported(strategy):
    world, settings = hosts_of(strategy)[0]
    run = small_run(world, 0, settings)
    rows = run.stage.world.play(run.ask())
    rows[:3, 0] = np.nan, np.inf, -np.inf
    record = run.tell(rows)
    assert (record.invalid, record.best, record.worst) == (3, rows[3:, 0].max(), rows[3:, 0].min())
    assert run.scored.fitness[:3].max() < record.worst
    assert run.champion.individual.id not in [one.id for one in run.individuals[:3]]
    assert run.step().invalid == 0
