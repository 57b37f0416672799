"""Generated Python against the kernel, which is the definition."""

import numpy as np
import pytest

from evolarium.brains.codegen import MOST_TERMS, compiled_forward, state_and_weights
from evolarium.brains.network import Activation, Neuron, assemble, trace
from evolarium.randomness import Random


def states(network, inputs):
    forward, (state, weights), found = compiled_forward(network), state_and_weights(network), []
    for row in inputs.tolist():
        state[: len(row)] = row
        assert forward(state, weights) == [state[slot] for slot in network.outputs]
        found.append(state.copy())
    return np.array(found)


@pytest.mark.parametrize("inputs", [2, MOST_TERMS + 1], ids=["straight", "looped"])
@pytest.mark.parametrize("activation", Activation, ids=lambda activation: activation.name)
def test_every_slot_follows_the_kernel_with_loops_and_plastic_links(activation, inputs):
    rng, first = Random(1, "test"), inputs + 1
    senses = [(slot, rng.uniform(0.7, 1.3)) for slot in range(first)]
    neurons = [
        Neuron(activation, senses),
        Neuron(activation, [(0, 0.9), (first, -0.6), (first + 1, 0.3), (first + 2, 0.4)]),
        Neuron(Activation.TANH, [(first + 1, 0.5), (1, 1.0)]),
        Neuron(activation, []),
    ]
    network = assemble(inputs, neurons, [first + 2, first])._replace(
        plastic_ends=np.array([0, first + 1, first + 2, first + 1, 1, first + 2], np.int32),
        plastic_rates=np.array([0.5, -0.3, 1.0], np.float32),
    )
    rows = 1.5 * rng.normals(12 * inputs).reshape(12, inputs)
    assert states(network, rows) == pytest.approx(trace(network, rows), rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("activation", [Activation.IDENTITY, Activation.RELU, Activation.PRODUCT])
def test_huge_and_tiny_values_end_as_in_the_kernel(activation):
    network, rows = assemble(1, [Neuron(activation, [(0, 1.0)])], [2]), np.array([[1e9], [-1e9], [1e-20]])
    assert states(network, rows)[:, 2].tolist() == trace(network, rows)[:, 2].tolist()


def test_only_networks_of_one_topology_share_their_code():
    def code(source, weight):
        return compiled_forward(assemble(1, [Neuron(Activation.TANH, [(source, weight)])], [2]))

    assert code(0, 1.0) is code(0, 2.0) is not code(1, 1.0)
