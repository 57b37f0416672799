"""The padded matrix, the masked graph and the link list are one network."""

import itertools

import pytest

from evolarium.brains.kinds.neat.expression import express
from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.worlds.volleyball import forms
from support import same_bits, small_run

GROWING = {
    "strategy": "species",
    "population": 12,
    "crossover.rate": 0.8,
    "neat.spread": 1.0,
    "neat.split": 0.5,
    "neat.new_link": 0.8,
    "neat.disable": 0.3,
    "neat.max_hidden": 8,
}
SENSES = Random(1, "senses").normals(3 * 12 * 4).reshape(-1, 4)


@pytest.fixture(scope="module", params=["tanh", "relu"])
def run(request):
    return small_run("volleyball", 12, GROWING | {"neat.activation": request.param})


def assert_all_agree(genome, capacity):
    linked = forms.run_linked(express(genome), SENSES, 1)
    assert linked.std() > 0.1
    assert forms.run_padded(forms.padded_matrix(genome, capacity), SENSES, 1) == pytest.approx(
        linked, abs=1e-5
    )
    assert forms.run_masked(forms.masked_graph(genome, capacity), SENSES, 1) == pytest.approx(
        linked, abs=1e-5
    )


def test_the_forms_agree_on_evolved_genomes_at_any_capacity_that_fits(run):
    genomes = [one.genome for one in run.individuals]
    assert any(genome.hidden_count >= 3 and not genome.enabled.all() for genome in genomes)
    for genome in genomes:
        assert_all_agree(genome, genome.hidden_count)
        assert_all_agree(genome, 20)


def test_the_forms_agree_after_crossover(run):
    rng, novel = Random(1, "mating"), 0
    for (a, b), tie in itertools.product(itertools.permutations(run.individuals[::2], 2), (False, True)):
        child = run.stage.kind.cross(a.genome, b.genome, tie, rng)
        novel += child.size > max(a.genome.size, b.genome.size)
        assert_all_agree(child, 8)
    assert novel


def test_the_fixed_forms_have_one_shape_for_all_genomes(run):
    for form in forms.padded_matrix, forms.masked_graph:
        assert len({len(form(one.genome, 8).weights) for one in run.individuals}) == 1
    assert len({len(express(one.genome).weights) for one in run.individuals}) > 1


def test_a_genome_that_has_outgrown_the_capacity_is_refused(run):
    genome = max((one.genome for one in run.individuals), key=lambda genome: genome.hidden_count)
    with pytest.raises(InputError, match="do not fit"):
        forms.padded_matrix(genome, genome.hidden_count - 1)


def test_a_loop_is_refused():
    run = small_run("volleyball", 6, GROWING | {"neat.recurrent": True, "neat.split": 0.0})
    with pytest.raises(InputError, match="run forward"):
        forms.masked_graph(max((one.genome for one in run.individuals), key=lambda genome: genome.size), 8)


def test_compiled_forms_equal_plain_ones(run):
    with same_bits("evolarium.worlds.volleyball.forms"):
        assert_all_agree(run.individuals[0].genome, 8)
