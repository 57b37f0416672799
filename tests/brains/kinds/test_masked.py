"""The masked genome kind: fixed neurons, and a switch on every link."""

import numpy as np
import pytest

from evolarium.brains.kind import Ports
from evolarium.brains.kinds.masked import SWITCHES, WEIGHTS, Masked
from evolarium.brains.network import Activation, trace
from evolarium.brains.weights import CROSSOVERS
from evolarium.randomness import Random
from evolarium.settings import Settings

PORTS = Ports((0, 1, 2), (0, 1), Activation.TANH, 0.1, list)
INPUTS = [[0.5, -1.0, 0.25]]


def outputs(kind, genome, ports=PORTS, inputs=INPUTS):
    network = kind.express(genome, ports)
    return trace(network, inputs)[0, network.outputs]


def test_it_computes_each_weight_times_its_switch():
    kind = Masked(Settings({"masked.hidden": 2}))
    genome = kind.create(PORTS, Random(1, "test"))
    weights, slots = genome.values[WEIGHTS] * (genome.values[SWITCHES] > 0), [*INPUTS[0], 1.0]
    assert 0 < np.count_nonzero(weights) == len(kind.express(genome, PORTS).weights) < len(weights)
    for row in np.split(weights, [4, 9, 15]):
        slots.append(np.tanh(np.dot(row, slots[: len(row)])))
    assert outputs(kind, genome) == pytest.approx(slots[-2:], abs=1e-4)


@pytest.mark.parametrize("flip", [0.0, 0.2, 1.0])
def test_only_flips_change_switches_however_large_the_noise(flip):
    noise = {"mutation.weight_rate": 1.0, "mutation.weight_size": 5.0, "mutation.replace_rate": 0.5}
    kind, rng = Masked(Settings({"masked.hidden": 32, "masked.flip": flip} | noise)), Random(1, "test")
    parent = kind.create(PORTS, rng)
    child = kind.mutate(parent, 1.0, rng)
    assert (child.values[SWITCHES] != parent.values[SWITCHES]).mean() == pytest.approx(flip, rel=0.2)
    assert (child.values[WEIGHTS] != parent.values[WEIGHTS]).all()


@pytest.mark.parametrize("method", CROSSOVERS)
def test_a_switch_that_both_parents_agree_on_is_inherited(method):
    kind, rng = Masked(Settings({"crossover.method": method})), Random(1, "test")
    parents = [kind.create(PORTS, rng) for _ in range(2)]
    a, b, child = (genome.values[SWITCHES] > 0 for genome in (*parents, kind.cross(*parents, False, rng)))
    assert (child[a == b] == a[a == b]).all()


def test_new_ports_leave_the_old_outputs_as_they_were():
    kind, rng = Masked(Settings()), Random(1, "test")
    genome, more = kind.create(PORTS, rng), PORTS._replace(inputs=(0, 1, 2, 9), outputs=(7, 0, 1))
    after = outputs(kind, kind.adapt(genome, more, rng), more, [[*INPUTS[0], 3.0]])
    assert after[1:].tolist() == outputs(kind, genome).tolist()
