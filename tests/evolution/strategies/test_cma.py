import subprocess
import sys

import numpy as np
import pytest
from cmaes import CMA, SepCMA

from evolarium.errors import InputError
from evolarium.evolution.strategies.cma import LEAST_SPREAD, State, updated
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen
from support import small_run

CMA_ES = {"strategy": "cma", "brain.kind": "layered"}


def toward_ones(run):
    """A generation whose fitness is minus the squared distance of the weights from 1."""
    trials = run.ask()
    rows = np.zeros((len(trials), 3))
    rows[:, 0] = [-np.square(trial.players[0].network.weights - 1.0).sum() for trial in trials]
    return run.tell(rows)


@pytest.mark.parametrize(("method", "covariance"), [(CMA, np.eye(6)), (SepCMA, np.ones(6))])
def test_the_saved_state_is_all_that_the_librarys_optimiser_carries(method, covariance):
    theirs = method(np.zeros(6), 0.5, seed=1, population_size=10)
    ours = State(np.zeros(6), 0.5, covariance, np.zeros(6), np.zeros(6))
    for _ in range(30):
        points = np.array([theirs.ask() for _ in range(10)])
        costs = np.square(points - np.arange(6)) @ np.arange(1, 7)
        theirs.tell(list(zip(points, costs, strict=True)))
        ours = updated(ours, points, -costs)
    assert (ours.mean.tolist(), ours.sigma) == (theirs.mean.tolist(), theirs._sigma)
    assert (theirs._C == ours.C).all()


@pytest.mark.parametrize("full", [0, 100])
def test_it_homes_in_on_an_optimum_and_then_starts_again(full):
    run = small_run("xor", 0, CMA_ES | {"brain.hidden": (), "cma.full": full})
    records = [toward_ones(run) for _ in range(80)]
    assert run.strategy.memory.state.C.ndim == (2 if full else 1)
    peak = max(range(60), key=lambda place: records[place].mean)
    assert records[peak].mean > -100 * LEAST_SPREAD**2
    assert records[peak + 1].mean < -0.1


def test_a_large_population_keeps_every_variance_positive():
    run = small_run("xor", 0, CMA_ES | {"population": 400, "cma.full": 0})
    for _ in range(4):
        toward_ones(run)
    assert run.strategy.memory.state.g == 3


@pytest.mark.parametrize("kind", ["hybrid", "layered", "masked", "oscillator"])
def test_every_fixed_kind_resumes_exactly_across_a_change_of_population(kind):
    run = small_run("walker", 2, CMA_ES | {"brain.kind": kind})
    run.change({"population": 5})
    resumed = from_bytes(to_bytes(run))
    assert [resumed.step(), resumed.step()] == [run.step(), run.step()]


def test_a_far_outsider_does_not_wreck_the_search():
    run = small_run("xor", 2, CMA_ES | {"cma.sigma": 0.001})
    genome = run.champion.individual.genome
    run.put(Specimen(run.stage, genome._replace(values=genome.values * 1e35), None, "Giant"))
    assert [run.step().invalid for _ in range(3)][1:] == [0, 0]
    assert run.strategy.memory.state.is_usable()


@pytest.mark.parametrize(
    ("world", "settings", "cause"),
    [
        ("pellets", {}, "cannot evolve bodies"),
        ("xor", {"brain.kind": "neat"}, "unlike neat: set brain.kind to one of hybrid, layered, masked"),
        ("xor", {"brain.kind": "hyperneat"}, "needs fixed wiring"),
        ("xor", {"population": 3}, "population must be at least 4"),
        ("xor", {"population": 10_000, "brain.hidden": 20}, "population must be at most 3810"),
    ],
)
def test_what_it_cannot_take_is_refused_before_the_run_starts(world, settings, cause):
    with pytest.raises(InputError, match=cause):
        Run.start(world, overrides=CMA_ES | settings)


def test_other_runs_do_not_import_the_library():
    code = "import sys; from evolarium.runs.run import Run; Run.start('xor'); print('cmaes' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
