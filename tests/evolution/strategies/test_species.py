from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evolarium.evolution.breeder import Breeder
from evolarium.evolution.speciation import (
    Species,
    allot,
    drop_stale,
    prune,
    shared_fitness,
    sort_into_species,
)
from evolarium.evolution.strategies.species import Speciated
from evolarium.evolution.strategy import ScoredGeneration
from evolarium.randomness import Random
from evolarium.runs.run import Run
from evolarium.settings import Settings
from support import small_run


def gaps(rows, columns):
    return np.abs(np.subtract.outer(rows, columns)).astype(np.float64)


class Line:
    """A world and a genome kind in one: a genome is a point on a line, and never mutates."""

    def __init__(self, points, fitness, settings=None):
        fixed = {"population": len(points), "species.threshold": 1.0, "species.target": 0}
        self.strategy = Speciated(Settings(fixed | (settings or {})))
        self.generation, self.last, self.rng = 0, None, Random(1, "test")
        breeder = Breeder(self, self, 0)
        self.tell([breeder.adopt(point, None) for point in points], fitness)

    distances = staticmethod(gaps)
    mutate = adapt = cross = mutate_body = cross_bodies = ports = staticmethod(lambda first, *_: first)

    def tell(self, individuals, fitness):
        fitness = np.array(fitness, np.float64)
        new = ScoredGeneration(individuals, fitness, np.zeros(len(fitness), np.int32), fitness[:, None])
        self.last = new._replace(species=self.strategy.tell(new, self.last, Breeder(self, self, 0), self.rng))

    def ask(self):
        self.generation += 1
        return self.strategy.ask(self.last, Breeder(self, self, self.generation), self.rng)

    def shares(self):
        return Counter(one.genome for one in self.ask())


points = st.lists(st.integers(0, 200), max_size=90)


@given(points, points, st.integers(0, 5))
def test_each_joins_the_first_species_in_reach_or_founds_one(population, representatives, threshold):
    heads, groups = list(representatives), [[] for _ in representatives]
    for place, point in enumerate(population):
        home = next((n for n, head in enumerate(heads) if abs(point - head) <= threshold), len(heads))
        if home == len(heads):
            heads.append(point)
            groups.append([])
        groups[home].append(place)
    assert sort_into_species(population, representatives, gaps, threshold).groups == groups


@given(st.lists(st.floats(0, 1e9, allow_subnormal=False), min_size=1, max_size=30), st.integers(2, 500))
def test_allotments_add_up_and_each_is_within_one_of_its_quota(claims, places):
    counts = allot(claims, places)
    assert sum(counts) == places
    if sum(claims):
        assert all(
            abs(n - places * (claim / sum(claims))) < 1 for n, claim in zip(counts, claims, strict=True)
        )


def test_pruning_keeps_the_fittest_share_and_at_least_one():
    fitness = np.array([1.0, 9.0, 5.0, 7.0, 3.0, 8.0])
    assert prune([0, 2, 3, 4, 5], fitness, 0.6) == [5, 3, 2]
    assert prune([0, 2], fitness, 0.0) == [2]


def test_size_is_divided_out_once():
    points, fitness = [0] * 10 + [5] * 40 + [9] * 10, [3.0] * 50 + [0.0] * 10
    assert shared_fitness([range(10), range(10, 50), range(50, 60)], np.array(fitness)) == [3.0, 3.0, 0.0]
    assert Line(points, fitness).shares() == {0: 30, 5: 30}
    assert Line(points[:50], fitness[:50]).shares() == {0: 25, 5: 25}
    assert Line(points, fitness, {"species.children": "size"}).shares() == {0: 10, 5: 40, 9: 10}


def test_the_less_negative_species_gets_more_children():
    shares = Line([0] * 10 + [5] * 10, [-10.0] * 10 + [-1000.0] * 10).shares()
    assert shares[0] > shares[5]


def test_the_fittest_survives_in_a_species_that_earns_no_place():
    line = Line([0] * 3 + [5] * 200, [-5.0] * 2 + [2.0] + [1.0] * 200, {"population": 2})
    assert line.last.individuals[2] in line.ask()


def test_when_all_species_stagnate_the_champion_goes_on():
    line = Line(
        [0] * 10 + [5] * 10 + [9] * 10, [0.0] + [1.0] * 9 + [2.0] + [1.0] * 19, {"species.patience": 3}
    )
    champion, counts = line.last.individuals[10], []
    for _ in range(6):
        individuals = line.ask()
        assert len(individuals) == 30 and champion in individuals
        line.tell(individuals, [2.0 if one == champion else n % 2 for n, one in enumerate(individuals)])
        counts.append(len(set(line.last.species)))
    assert counts == [3, 3, 3, 1, 1, 1]


def test_stale_species_are_dropped_by_either_rule():
    species = [Species(0, 9, 9.0, 9), Species(1, 9, 9.0, 5), Species(2, 6, 9.0, 4), Species(3, 5, 9.0, 0)]
    groups, fitness = [[0], [1], [2], [3]], np.array([9.0, 8.0, 1.0, 1.0])
    assert drop_stale(species, groups, fitness, 5) == [0, 2, 3]
    assert drop_stale(species, groups, fitness, 5, "below_average") == [0, 1, 3]
    assert drop_stale(species, groups, fitness, 0) == [0, 1, 2, 3]


def test_a_record_outlives_a_worse_score():
    assert Species(0).scored(22.0).scored(5.0) == Species(0, age=2, record=22.0, stale=1)


def test_only_species_of_over_five_keep_their_best():
    line = Line([0] * 6 + [5] * 6 + [9] * 5, [0.0] + [9.0] + [5.0] * 5 + [6.0] + [5.0] * 9)
    assert [one.id for one in line.ask() if one.born == 0] == [2, 8]


def test_the_culled_never_breed_and_rank_favours_the_fitter():
    settings = {"population": 3000, "species.selection": "rank", "species.survival": 0.5}
    counts = Counter(one.parents[0] for one in Line([0] * 8, range(8), settings).ask() if one.parents)
    assert [parent for parent, _ in counts.most_common()] == [8, 7, 6, 5]


@pytest.mark.parametrize(("chance", "share"), [(0.0, 0.0), (1.0, 0.5)])
def test_mates_come_from_another_species_only_by_that_chance(chance, share):
    settings = {"population": 1000, "crossover.rate": 1.0, "species.interbreeding": chance}
    children = [one for one in Line([0] * 20 + [5] * 20, [1.0] * 40, settings).ask() if one.parents]
    mixed = [len({parent > 20 for parent in one.parents}) == 2 for one in children]
    assert np.mean(mixed) == pytest.approx(share, rel=0.1)


def test_the_population_keeps_its_size_when_each_is_its_own_species():
    run = small_run("xor", 6, {"population": 50, "species.threshold": 0, "species.target": 0})
    assert run.history[0].species == 50
    assert {generation.population for generation in run.history} == {50}


@pytest.mark.parametrize("kind", ["neat", "layered"])
@pytest.mark.parametrize("threshold", [0.01, 1000])
def test_the_threshold_is_steered_to_the_target_and_the_best_never_falls(kind, threshold):
    settings = {"population": 60, "brain.kind": kind, "species.threshold": threshold, "species.target": 6}
    history = small_run("xor", 40, settings).history
    assert 4 <= np.mean([generation.species for generation in history[25:]]) <= 9
    assert all(a.best <= b.best for a, b in pairwise(history))


def test_a_threshold_typed_in_mid_run_takes_effect_at_once():
    run = small_run("xor", 8)
    assert run.history[-1].species > 1
    run.change({"species.threshold": 1000})
    assert run.step().species == 1


def test_a_score_that_is_not_a_number_leaves_no_children():
    run = Run.start("xor", overrides={"population": 20, "species.threshold": 1000})
    scores = run.stage.world.play(run.ask())
    scores[:5, 0], scores[5:10, 0] = np.nan, np.inf
    assert run.tell(scores).invalid == 10
    invalid = {one.id for one in run.individuals[:10]}
    run.step()
    assert not any(invalid & {one.id, *one.parents} for one in run.individuals)
