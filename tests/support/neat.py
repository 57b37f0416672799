"""Shorthand for tests of NEAT."""

import numpy as np

from evolarium.brains.kind import Ports
from evolarium.brains.kinds.neat import Neat
from evolarium.brains.kinds.neat.expression import express
from evolarium.brains.kinds.neat.genome import BIAS
from evolarium.brains.network import Activation, trace
from evolarium.settings import Settings

EAGER = {"neat.split": 0.5, "neat.new_link": 1.0, "neat.enable": 0.5, "neat.disable": 0.3}


def neat(settings=None):
    return Neat(Settings(settings))


def ports(inputs=(0, 1, 2), outputs=(0, 1)):
    return Ports(tuple(inputs), tuple(outputs), Activation.TANH, 1.0, list)


def grown(kind, rng, mutations=15, body=None):
    genome = kind.create(body or ports(), rng)
    for _ in range(mutations):
        genome = kind.mutate(genome, 1.0, rng)
    return genome


def answers(genome, inputs):
    """Shape (steps, outputs)."""
    network = express(genome)
    return trace(network, inputs)[:, network.outputs]


def assert_sound(genome, recurrent):
    """No gene or node twice, no loose end and, unless recurrent, no loop even among links that are off."""
    nodes, links = genome.nodes, genome.links()
    assert (np.diff(genome.innovations) > 0).all()
    assert len(set(links)) == len(links) and len(set(nodes)) == len(nodes)
    for source, target in links:
        assert source in nodes and nodes.index(target) > nodes.index(BIAS)
        assert recurrent or nodes.index(source) < nodes.index(target)
