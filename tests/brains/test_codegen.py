"""Generated Python against the kernel, which is the definition."""

import numpy as np
import pytest

from evolarium import kernel
from evolarium.brains.brain import CALLS_BEFORE_COMPILING, Brain, Description
from evolarium.brains.codegen import TERMS_A_LINE
from evolarium.brains.network import Activation, Neuron, assemble, trace
from evolarium.randomness import Random

UNNAMED = Description([], [], 0.05, "test", 1)


def states(network, inputs):
    """Every slot after each call, which is the same to the bit before and after a topology is compiled."""
    both = []
    for calls_left in (0, CALLS_BEFORE_COMPILING * (not len(network.plastic_rates))):
        Brain(network, UNNAMED)._topology.calls_left = calls_left
        brain, found = Brain(network, UNNAMED), []
        for row in inputs.tolist():
            outputs = brain(row)
            found.append(brain.slots(row))
            assert outputs == [found[-1][slot] for slot in network.outputs]
        both.append(found)
    assert both[0] == both[1]
    return np.array(both[0])


@pytest.mark.parametrize("plastic", [False, True], ids=["fixed", "plastic"])
@pytest.mark.parametrize("inputs", [2, 2 * TERMS_A_LINE + 1])
@pytest.mark.parametrize("activation", Activation, ids=lambda activation: activation.name)
def test_every_slot_follows_the_kernel_with_loops_and_plastic_links(activation, inputs, plastic):
    rng, first = Random(1, "test"), inputs + 1
    senses = [(slot, rng.uniform(0.7, 1.3)) for slot in range(first)]
    neurons = [
        Neuron(activation, senses),
        Neuron(activation, [(0, 0.9), (first, -0.6), (first + 1, 0.3), (first + 2, 0.4)]),
        Neuron(Activation.TANH, [(first + 1, 0.5), (1, 1.0)]),
        Neuron(activation, []),
    ]
    network = assemble(inputs, neurons, [first + 2, first])
    if plastic:
        network = network._replace(
            plastic_ends=np.array([0, first + 1, first + 2, first + 1, 1, first + 2], np.int32),
            plastic_rates=np.array([0.5, -0.3, 1.0], np.float32),
        )
    rows = 1.5 * rng.normals(12 * inputs).reshape(12, inputs)
    assert states(network, rows) == pytest.approx(trace(network, rows), rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("activation", [Activation.IDENTITY, Activation.RELU, Activation.PRODUCT])
def test_huge_and_tiny_values_end_as_in_the_kernel(activation):
    network, rows = assemble(1, [Neuron(activation, [(0, 1.0)])], [2]), np.array([[1e9], [-1e9], [1e-20]])
    assert states(network, rows)[:, 2].tolist() == trace(network, rows)[:, 2].tolist()


def test_tanh_is_the_kernels_to_the_bit():
    rows = np.array([[-9.0], [-6.99], [-0.3], [0.0], [1e-9], [2.5], [6.5], [40.0]])
    found = states(assemble(1, [Neuron(Activation.TANH, [(0, 1.0)])], [2]), rows)[:, 2]
    assert found.tolist() == [kernel.tanh(x) for x in rows[:, 0].tolist()]


def test_only_networks_of_one_topology_share_their_code_and_memory_lasts_through_compiling():
    def counter(source, weight):
        return Brain(assemble(1, [Neuron(Activation.IDENTITY, [(source, weight), (2, 1.0)])], [2]), UNNAMED)

    assert counter(0, 1.0)._topology is counter(0, 2.0)._topology is not counter(1, 1.0)._topology
    brain, calls = counter(0, 1.0), 2 * CALLS_BEFORE_COMPILING
    assert [brain([1])[0] for _ in range(calls)] == list(range(1, calls + 1))
