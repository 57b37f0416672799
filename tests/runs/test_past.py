import csv
import io
from itertools import pairwise

import numpy as np
import pytest

from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.runs import family
from evolarium.runs.export.links import link_to_run
from evolarium.runs.export.table import as_csv
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.past import Recomputation
from evolarium.runs.statistics import diversity
from support import bits, small_run
from support.parts import with_header

MATING = {"crossover.rate": 0.5, "selection.survival": 0.5, "selection.elites": 2}


@pytest.fixture(scope="module")
def lived():
    """A run with a change at generation 14, and each generation's individuals and scores as they were."""
    run, seen = small_run("pellets", 0, MATING), {}
    for generation in range(1, 31):
        if generation == 14:
            run.change({"population": 9})
        run.step()
        seen[generation] = run.individuals, run.scores
    return from_bytes(to_bytes(run)), seen


@pytest.mark.parametrize(("generation", "steps"), [(1, 1), (10, 0), (15, 5), (29, 9), (30, 0)])
def test_a_past_population_is_recomputed_from_the_checkpoint_before_it(lived, generation, steps):
    run, seen = lived
    recall = Recomputation(run, generation)
    assert generation - recall.generation == steps
    assert bits([recall.finish().individuals, recall.scores]) == bits(seen[generation])


def test_a_fork_is_the_run_that_stopped_there_and_leaves_its_parent_alone(lived):
    run, _ = lived
    before, fork, stopped = to_bytes(run), Recomputation(run, 12).fork(), small_run("pellets", 12, MATING)
    assert (fork.parent.generation, fork.records) == (12, stopped.records)
    for one in (fork, stopped):
        one.name, one.parent = "", None
        for _ in range(4):
            one.step()
    assert (to_bytes(fork), to_bytes(run)) == (to_bytes(stopped), before)


def test_a_run_of_another_release_shows_only_what_is_stored_and_recomputes_what_follows():
    run = from_bytes(with_header(to_bytes(small_run("pellets", 13)), release="0.0.1"))
    digests = [run.step().digest for _ in range(3)]
    run = from_bytes(to_bytes(run))
    with pytest.raises(InputError, match=r"made by Evolarium 0\.0\.1.*generations 10, 13$"):
        Recomputation(run, 12)
    assert Recomputation(run, 15).finish().digest == digests[1]
    assert Recomputation(run, 10).fork().cutoff.generation == 10
    assert "takes its file" in link_to_run(run).caveat


def test_a_past_that_comes_out_differently_is_never_shown():
    run = from_bytes(with_header(to_bytes(small_run("pellets", 5)), lambda recipe: recipe.update(seed=2)))
    with pytest.raises(InputError, match="generation 1 came out unlike the stored one"):
        Recomputation(run, 3).finish()
    assert from_bytes(to_bytes(run)).cutoff.generation == 5


def test_the_family_tree_is_that_of_the_individuals(lived):
    run, seen = lived
    everyone = {one.id: one for individuals, _ in seen.values() for one in individuals}
    youngest = run.individuals[-1]
    expected, waiting = set(), {youngest.id}
    while waiting:
        expected |= waiting
        waiting = {parent for id in waiting for parent in everyone[id].parents}
    found = family.ancestors(run, youngest.id, 10_000)
    assert [one.id for one in found] == sorted(expected, reverse=True)
    assert any(len(one.parents) == 2 for one in found)

    line = family.line(run, youngest.id, 1000)
    assert all(child.parents[0] == parent.id for child, parent in pairwise(line))
    assert (line[-1].born, family.line(run, youngest.id, 2)) == (1, [line[0], line[-1]])
    for relative in line:
        kin = family.family(run, relative.id)
        assert {one.id for one in kin.children} == {
            id for id in everyone if relative.id in everyone[id].parents
        }
        life = [s[n, 0] for some, s in seen.values() for n, one in enumerate(some) if one.id == relative.id]
        assert kin.life == pytest.approx(life, rel=1e-6)


def test_records_are_the_best_score_and_the_longest_life(lived):
    run, seen = lived
    ids = [one.id for individuals, _ in seen.values() for one in individuals]
    fitness = np.concatenate([scores[:, 0] for _, scores in seen.values()])
    best, survivor = run.records
    assert (best.id, best.value) == (ids[fitness.argmax()], fitness.max())
    assert survivor.value == ids.count(survivor.id) == max(map(ids.count, ids)) > 1


def test_statistics_describe_the_population():
    run = small_run("pellets", 1, {"population": 60})
    record, genomes = run.history[0], [one.genome for one in run.individuals]
    all_pairs = run.stage.kind.distances(genomes, genomes).sum() / (60 * 59)
    assert record.diversity == pytest.approx(all_pairs, rel=0.1)
    assert diversity(run.individuals[:1] * 60, run.stage.kind, Random(1, "test")) == 0
    assert record.outputs == pytest.approx(np.mean([len(one.body.muscle_ids) for one in run.individuals]))
    assert record.shares == {0: 60}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", '=HYPERLINK("a","b")\n=2'])
def test_csv_keeps_a_name_as_text_and_numbers_as_numbers(name):
    run = small_run("pellets", 2, {"world.effort_weight": 100})
    run.name = name
    rows = list(csv.DictReader(io.StringIO(as_csv(run).decode("utf-8-sig"), newline="")))
    assert [row["run"] for row in rows] == [f"'{name}"] * 2
    assert float(rows[0]["worst"]) == run.history[0].worst < 0
