import math

import numpy as np
import pytest

from evolarium.brains.network import Activation, Neuron, assemble, batch, trace
from support import same_bits

BIAS = 1
FORMULAS = {
    Activation.TANH: math.tanh,
    Activation.IDENTITY: lambda x: x,
    Activation.LOGISTIC: lambda x: 1 / (1 + math.exp(-x)),
    Activation.STEEP_LOGISTIC: lambda x: 1 / (1 + math.exp(-4.9 * x)),
    Activation.GATED_LOGISTIC: lambda x: (x > 0) / (1 + math.exp(-x)),
    Activation.RELU: lambda x: max(x, 0),
    Activation.SINE: math.sin,
    Activation.GAUSSIAN: lambda x: math.exp(-x * x),
}


def last_neuron(neurons, inputs):
    network = assemble(1, neurons, [1 + len(neurons)])
    return trace(network, [[x] for x in inputs])[:, network.outputs[0]].tolist()


@pytest.mark.parametrize("activation", FORMULAS)
def test_a_neuron_applies_its_activation_to_its_weighted_sum(activation):
    inputs = [-2, -0.25, 0, 1]
    with same_bits("evolarium.brains.network"):
        got = last_neuron([Neuron(activation, [(0, 2.0), (BIAS, 0.5)])], inputs)
        network = assemble(1, [Neuron(activation, [(0, 2.0), (BIAS, 0.5)])], [2])
        assert batch(network, np.array([*inputs, 1], np.float32)[:, None])[:4, 0].tolist() == got
    assert got == pytest.approx([FORMULAS[activation](2 * x + 0.5) for x in inputs], abs=1e-5)


def test_a_product_neuron_multiplies():
    assert last_neuron([Neuron(Activation.PRODUCT, [(0, 2.0), (0, 3.0)])], [1, -2]) == [6, 24]


def test_a_link_from_a_later_slot_carries_the_last_steps_value():
    neurons = [Neuron(Activation.IDENTITY, [(3, 1.0)]), Neuron(Activation.IDENTITY, [(0, 1.0)])]
    assert trace(assemble(1, neurons, [2]), [[5], [6], [7]])[:, 2].tolist() == [0, 5, 6]


def test_a_loop_neither_overflows_nor_lingers_on_denormal_numbers():
    assert last_neuron([Neuron(Activation.IDENTITY, [(0, 1.0), (2, 30.0)])], [1] * 100)[-1] == 1e6
    fading = last_neuron([Neuron(Activation.TANH, [(0, 1.0), (2, 0.5)])], [1] + [0] * 200)
    assert min(value for value in fading if value) >= 1e-15
    assert fading[-1] == 0
