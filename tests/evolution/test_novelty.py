import numpy as np
import pytest

from evolarium.evolution.novelty import Novelty, judge, novelty_of
from evolarium.evolution.strategy import STRATEGIES
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.past import Recomputation
from evolarium.worlds.world import WORLDS
from support import hosts_of, same_bits, small_run

ON = {"novelty.weight": 1.0, "novelty.neighbours": 3}
CROWD_AND_LONER = np.array([[0.0], [0.1], [0.3], [9.0]])
FITNESS = np.array([4.0, 3.0, 2.0, 1.0])


@pytest.mark.parametrize("neighbours", [1, 4, 100])
def test_novelty_is_the_mean_distance_to_the_nearest_whatever_the_units(neighbours):
    points = np.random.default_rng(1).random((15, 3))
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0)
    distances = np.sort(np.linalg.norm(points[:9, None] - points, axis=2))[:, 1 : 1 + neighbours]
    rescaled = points * [1, 1000, 1e308] - 5
    with same_bits("evolarium.evolution.novelty"):
        assert novelty_of(rescaled[:9], rescaled[9:], neighbours) == pytest.approx(distances.mean(axis=1))


@pytest.mark.parametrize(("weight", "favourite"), [(0.1, 0), (1.0, 3)])
def test_the_weight_decides_between_the_fittest_and_the_most_novel(weight, favourite):
    merit, _ = judge(FITNESS, CROWD_AND_LONER, None, Novelty(weight=weight, neighbours=1))
    assert merit.argmax() == favourite


def test_what_is_archived_is_no_longer_novel_until_it_is_forgotten():
    novelty = Novelty(weight=1.0, neighbours=1, additions=1, archive=1)
    _, archive = judge(FITNESS, CROWD_AND_LONER, None, novelty)
    assert archive.tolist() == [[9.0]]
    merit, archive = judge(FITNESS, CROWD_AND_LONER, archive, novelty)
    assert (merit.argmin(), archive.tolist()) == (3, [[0.3]])


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_one_that_is_not_finite_ranks_last_and_is_not_archived(bad):
    behaviours = np.array([[bad], [0.0], [0.0], [9.0]])
    merit, archive = judge(np.array([1.0, 1.0, 1.0, bad]), behaviours, None, Novelty(weight=1.0))
    assert max(merit[[0, 3]]) < merit[1] == merit[2]
    assert archive.tolist() == [[0.0], [0.0]]
    assert judge(np.full(4, bad), behaviours, archive, Novelty(weight=1.0))[1] is archive


def test_while_it_is_off_nothing_is_archived():
    assert small_run("xor", 3).strategy.archive is None


@pytest.mark.parametrize(
    ("world", "settings"),
    [*((world, {}) for world in WORLDS), *(hosts_of(s)[0] for s in STRATEGIES if s != "map")],
    ids=str,
)
def test_it_picks_other_parents_and_the_archive_is_saved_with_the_run(world, settings):
    run = small_run(world, 3, settings | ON)
    resumed = from_bytes(to_bytes(run))
    assert len(resumed.strategy.archive) == 6
    assert (resumed.step(), resumed.strategy.archive.tolist()) == (run.step(), run.strategy.archive.tolist())
    assert run.digest != small_run(world, 4, settings).digest


def test_records_and_the_champion_still_go_by_fitness():
    run = small_run("xor", 5, ON)
    assert run.scored.fitness.tolist() == run.scores[:, 0].tolist()
    assert run.history[-1].fittest == run.individuals[run.scores[:, 0].argmax()].id


def test_switched_on_mid_run_it_repeats_and_a_look_ahead_leaves_no_trace():
    run = small_run("xor", 2)
    run.change(ON)
    for _ in range(11):
        run.offspring()
        run.step()
    assert [Recomputation(run, past).finish().digest for past in (9, 12)] == [
        run.history[n].digest for n in (8, 11)
    ]
