"""The adapting cloud, and the strategy that tunes shared weights with it."""

import numpy as np
import pytest

from evolarium.evolution.gaussian import adapt, rank_weights, relabel, round_cloud, sample
from evolarium.evolution.strategies.cloud import MAX_GENES
from evolarium.randomness import Random
from support import same_bits, small_run


def minimise(cost, genes, generations, learning_rate=1.0):
    cloud, rng = round_cloud(np.ones(genes), 0.5), Random(1, "test")
    for _ in range(generations):
        normals = rng.normals(16 * genes)
        best = np.argsort(cost(sample(cloud, normals, 16).reshape(16, genes)), kind="stable")[:8]
        cloud = adapt(cloud, normals.reshape(16, genes)[best].ravel(), rank_weights(8), learning_rate, 1.0)
    return cloud


def valley(points):
    """A thousand times steeper across than along, and at a slant to every axis."""
    rotation = np.linalg.qr(Random(2, "test").normals(36).reshape(6, 6))[0]
    return ((points @ rotation * np.geomspace(1, 1000, 6)) ** 2).sum(axis=-1)


def test_a_cloud_that_learns_its_shape_follows_a_slanted_valley_and_a_round_one_does_not():
    assert valley(minimise(valley, 6, 200).mean) < 1e-4
    assert valley(minimise(valley, 6, 200, learning_rate=0.0).mean) > 0.1


def test_an_endless_slope_leaves_the_cloud_finite_at_any_learning_rate():
    cloud = minimise(lambda points: points[:, 0], 2, 500, learning_rate=10.0)
    assert np.isfinite([*cloud.mean, cloud.size, *cloud.shape]).all()
    assert cloud.mean[0] < -20


def test_genes_that_stay_keep_what_was_learned_of_them():
    cloud = minimise(valley, 6, 10)
    moved = relabel(cloud, np.arange(6) * 10, np.array([10, 15, 30]), np.array([7.0, 8.0, 9.0]))
    assert moved.mean.tolist() == [cloud.mean[1], 8.0, cloud.mean[3]]
    assert (moved.shape.reshape(3, 3)[::2, ::2] == cloud.shape.reshape(6, 6)[1:4:2, 1:4:2]).all()


def test_the_cloud_gains_a_dimension_for_each_link_that_spreads():
    run = small_run("volleyball", 2, {"strategy": "cloud", "neat.split": 0.3, "neat.new_link": 0.5})
    assert len(run.strategy.memory.labels) == 39
    for _ in range(15):
        run.step()
    labels = run.strategy.memory.labels
    assert len(labels) > 39
    assert all(set(labels.tolist()) <= set(one.genome.innovations.tolist()) for one in run.individuals)


def test_the_first_individual_is_the_centre_of_the_cloud():
    run = small_run("volleyball", 3, {"strategy": "cloud", "neat.split": 0.0})
    assert run.individuals[0].genome.weights == pytest.approx(run.strategy.memory.cloud.mean, rel=1e-6)


@pytest.mark.parametrize("mirrored", [True, False])
def test_mirrored_children_lie_in_pairs_on_opposite_sides_of_the_centre(mirrored):
    run = small_run("volleyball", 3, {"cloud.mirrored": mirrored, "brain.hidden": 32})
    centre, *children = (one.genome.values for one in run.individuals)
    middles = (np.array(children[::2]) + children[1::2]) / 2
    assert np.allclose(middles, centre, atol=1e-6) == mirrored


def test_the_centre_contends_for_champion_beside_the_fittest():
    run, winners = small_run("volleyball", 0, {"world.judges": 0, "episodes.contenders": 1}), set()
    for _ in range(30):
        record = run.step()
        names = {run.individuals[0].id: "centre", record.fittest: "fittest"}
        if run.champion.generation == run.generation and len(names) == 2:
            winners.add(names[run.champion.individual.id])
    assert winners == {"centre", "fittest"}


def test_a_large_brain_does_not_make_a_large_cloud():
    run = small_run("volleyball", 3, {"strategy": "cloud", "brain.kind": "layered", "brain.hidden": (64,)})
    assert len(run.strategy.memory.cloud.mean) == MAX_GENES


def test_a_genome_with_no_links_can_start():
    run = small_run("volleyball", 12, {"strategy": "cloud", "neat.wiring": "none", "neat.new_link": 0.5})
    assert len(run.strategy.memory.labels) > 0


def test_compiled_clouds_equal_plain_ones():
    with same_bits("evolarium.evolution.gaussian"):
        minimise(valley, 6, 2)


@pytest.mark.parametrize("steady", [True, False])
def test_only_a_steady_cloud_keeps_its_size(steady):
    run = small_run("volleyball", 5, {"strategy": "cloud", "cloud.size": 0.25, "cloud.steady": steady})
    assert (run.strategy.memory.cloud.size == 0.25) == steady
