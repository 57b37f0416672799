"""XOR's preset `paper` has the two rules of the authors' program that the paper leaves out."""

from evolarium.brains.kinds.neat.genome import BIAS
from evolarium.runs.run import Run

FROZEN_WEIGHTS = {"neat.weights": 0, "crossover.rate": 0}


def genomes_after(generations, settings):
    run = Run.start("xor", 1, "paper", FROZEN_WEIGHTS | settings)
    for _ in range(generations):
        run.step()
    return [one.genome for one in run.individuals]


def test_a_link_from_the_bias_is_never_split():
    genomes = genomes_after(2, {"neat.split": 1, "neat.new_link": 0})
    split = {gene.source for genome in genomes for gene in genome.genes() if not gene.enabled}
    assert BIAS not in split and split == {0, 1}


def test_a_new_link_has_a_weight_of_up_to_ten_and_a_founder_s_of_up_to_two_and_a_half():
    genomes = genomes_after(2, {"neat.split": 1, "neat.new_link": 1})
    assert 2 < max(abs(genome.weights[:3]).max() for genome in genomes) <= 2.5
    assert 9 < max(abs(genome.weights).max() for genome in genomes) <= 10


def test_half_of_the_default_s_children_have_two_parents():
    assert Run.start("xor").settings["crossover.rate"] == 0.5
