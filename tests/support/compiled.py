"""Playing an episode both in a kernel and in plain Python."""

import itertools
import linecache
import random

import numpy as np

from evolarium.brains.brain import Brain, Description
from evolarium.brains.network import Activation, Neuron, assemble
from evolarium.runs.own.declarations import argument_count
from evolarium.runs.own.recording import Pen

GLOBAL_OFFSET = 1000
_files = (f"<game {number}>" for number in itertools.count())


def defined(source, name="episode"):
    """From a string, as a notebook defines it."""
    file, names = next(_files), {"__name__": "game"}
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names[name]


def network(inputs, outputs, seed):
    """With a hidden neuron of any activation, loops, and for every third seed a plastic link."""
    rng, first = random.Random(seed), inputs + 1
    kinds = [Activation(seed % len(Activation)), *[Activation.TANH] * outputs]
    neurons = [Neuron(kind, [(slot, rng.gauss(0, 1)) for slot in range(first + 2)]) for kind in kinds]
    made = assemble(inputs, neurons, range(first + 1, first + 1 + outputs))
    if seed % 3:
        return made
    return made._replace(plastic_ends=np.array([0, first + 1], np.int32), plastic_rates=np.float32([0.5]))


def plain(episode, network, seed):
    random.seed(GLOBAL_OFFSET + seed)
    brain = Brain(network, Description([], [], 0.05, "test", 1))
    result = episode(*(brain, random.Random(seed), Pen())[: argument_count(episode)])
    return {key: float(one) for key, one in result.items()} if isinstance(result, dict) else float(result)


def in_kernel(episode, networks, seeds, plainly=None):
    """Unless told otherwise, an episode that the kernel gives up is played plainly."""
    plainly = plainly or (lambda place, seed: plain(episode, networks[place], seed))
    return episode.play(networks, [seeds] * len(networks), plainly, GLOBAL_OFFSET)
