from collections import Counter

import numpy as np
import pytest

from evolarium.brains.kind import KINDS, Ports
from evolarium.brains.network import Activation
from evolarium.evolution.breeder import Breeder
from evolarium.evolution.breeding import MutationScale, Schedule
from evolarium.evolution.selection import METHODS
from evolarium.evolution.sharing import share
from evolarium.evolution.strategy import STRATEGIES, ScoredGeneration
from evolarium.randomness import Random
from evolarium.settings import Settings
from support import same_bits


class Bodiless:
    def new_body(self, rng):
        return None

    def mutate_body(self, body, mutation_scale, rng):
        return body

    def cross_bodies(self, fitter, other, rng):
        return fitter

    def ports(self, body):
        return Ports((0, 1), (0,), Activation.TANH, 1.0, list)


def evolve(values, fitness_of, generations):
    settings = Settings(values)
    strategy, kind, scored = STRATEGIES["genetic"](settings), KINDS["layered"](settings), None
    for generation in range(1, generations + 1):
        rng, breeder = Random(1, "test", generation), Breeder(Bodiless(), kind, generation)
        individuals = strategy.ask(scored, breeder, rng)
        fitness = np.array([fitness_of(one) for one in individuals], np.float64)
        new = ScoredGeneration(individuals, fitness, np.zeros(len(fitness), np.int32), fitness[:, None])
        scored = new._replace(species=strategy.tell(new, scored, breeder, rng))
        yield scored


def nearness_to_zero(individual):
    return -float(abs(individual.genome.values).sum())


@pytest.mark.parametrize("sharing", [0.0, 1.0])
@pytest.mark.parametrize("method", METHODS)
def test_with_elites_and_no_noise_the_best_never_falls_and_does_rise(method, sharing):
    values = {"population": 30, "selection.method": method, "selection.elites": 1, "crossover.rate": 0.5}
    generations = evolve(values | {"selection.sharing_radius": sharing}, nearness_to_zero, 25)
    best = [scored.fitness.max() for scored in generations]
    assert best == sorted(best)
    assert best[-1] > 0.7 * best[0]


@pytest.mark.parametrize(
    ("method", "chances"),
    [
        ("truncation", [1 / 4] * 4),
        ("rank", [0.4, 0.3, 0.2, 0.1]),
        ("tournament", [37 / 64, 19 / 64, 7 / 64, 1 / 64]),
    ],
)
def test_the_chance_to_be_a_parent_goes_by_rank_and_the_culled_never_breed(method, chances):
    values = {
        "population": 4000,
        "selection.method": method,
        "selection.survival": 0.001,
        "selection.elites": 0,
    }
    first, second = evolve(values | {"brain.hidden": ()}, nearness_to_zero, 2)
    parents = Counter(child.parents[0] for child in second.individuals)
    survivors = [one.id for one in sorted(first.individuals, key=nearness_to_zero, reverse=True)[:4]]
    assert set(parents) == set(survivors)
    assert [parents[id] / 4000 for id in survivors] == pytest.approx(chances, abs=0.025)


def test_the_fitter_parent_is_named_first_and_ids_are_never_reused():
    first, second = evolve(
        {"population": 200, "crossover.rate": 1.0, "selection.elites": 0}, nearness_to_zero, 2
    )
    fitness = {one.id: score for one, score in zip(first.individuals, first.fitness, strict=True)}
    pairs = [child.parents for child in second.individuals if len(child.parents) == 2]
    assert len(pairs) > 180
    assert all(fitness[a] >= fitness[b] for a, b in pairs)
    assert len({one.id for one in first.individuals + second.individuals}) == 400
    assert {one.born for one in second.individuals} == {2}


def test_more_elites_than_places_still_leave_room_for_a_child():
    *_, last = evolve(
        {"population": 5, "selection.survival": 1.0, "selection.elites": 99}, nearness_to_zero, 3
    )
    assert (len(last.individuals), last.individuals[-1].born) == (5, 3)


def test_sharing_follows_its_formula_and_never_rewards_a_crowd():
    distances = np.array([[0, 1, 0, 5], [1, 0, 1, 5], [0, 1, 0, 5], [5, 5, 5, 0]], np.float64)
    with same_bits("evolarium.evolution.sharing"):
        shared = share(np.array([-10.0, -10.0, -20.0, -10.0]), lambda rows: distances[rows], 2.0, 2.0)
    assert shared == pytest.approx([10 / 2.75, 10 / 2.5, 0, 10], rel=1e-5)


def test_mutation_decays_to_a_tenth():
    mutation_scale, schedule, seen = MutationScale(), Schedule(decay=0.5), []
    for best in range(5):
        mutation_scale.update(best, schedule)
        seen.append(mutation_scale.now(schedule))
    assert seen == [0.5, 0.25, 0.125, 0.1, 0.1]


def test_a_boost_comes_after_each_stretch_with_no_new_best():
    mutation_scale, schedule, seen = MutationScale(), Schedule(patience=2, boost=3.0), []
    for best in [1, 1, 0, 1, 1, 2, 2]:
        mutation_scale.update(best, schedule)
        seen.append(mutation_scale.now(schedule))
    assert seen == [1, 1, 3, 1, 3, 1, 1]
