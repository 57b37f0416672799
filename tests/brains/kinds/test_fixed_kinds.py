import math

import numpy as np
import pytest

from evolarium.brains import weights
from evolarium.brains.fixed import Weights
from evolarium.brains.kind import KINDS, Ports
from evolarium.brains.network import Activation, trace
from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.settings import Settings
from support import same_bits

RECIPES = [
    ("layered", {"brain.hidden": ()}),
    ("layered", {"brain.hidden": (5, 3)}),
    ("layered", {"brain.hidden": (4,), "brain.feedback": True}),
    ("oscillator", {}),
    ("hybrid", {"brain.hidden": (4,), "brain.feedback": True}),
]


def ports(inputs=(0, 1, 2), outputs=(40, 16, 24), activation=Activation.TANH):
    return Ports(inputs, outputs, activation, 0.1, list)


def kind_of(name, settings=None):
    return KINDS[name](Settings(settings))


def outputs_of(kind, genome, of, steps=12):
    """By id, on inputs that depend only on their ids."""
    network = kind.express(genome, of)
    inputs = [[math.sin(step + id) for id in of.inputs] for step in range(steps)]
    return dict(zip(of.outputs, trace(network, inputs)[:, network.outputs].T.tolist(), strict=True))


@pytest.fixture
def rng():
    return Random(1, "test")


def test_a_layered_network_matches_matrix_arithmetic(rng):
    kind = kind_of("layered", {"brain.hidden": (5,)})
    of = ports(activation=Activation.LOGISTIC)
    genome = kind.create(of, rng)
    first, second = genome.values[:20].reshape(5, 4), genome.values[20:].reshape(3, 6)
    hidden = np.tanh(first @ [math.sin(0), math.sin(1), math.sin(2), 1])
    expected = 1 / (1 + np.exp(-second @ [*hidden, 1]))
    assert [values[0] for values in outputs_of(kind, genome, of).values()] == pytest.approx(
        expected, abs=1e-4
    )


@pytest.mark.parametrize("feedback", [False, True])
def test_only_feedback_gives_a_layered_network_a_memory(feedback, rng):
    kind = kind_of("layered", {"brain.feedback": feedback})
    network = kind.express(kind.create(ports(), rng), ports())
    first, second = trace(network, [[1, 0, 1]] * 2)[:, network.outputs]
    assert (first != second).any() == feedback


def test_an_oscillator_follows_its_formula_and_keeps_to_its_ranges():
    genes = np.array([0.5, 0.25, 0.1, -0.4, 1.5, 0.0], np.float32)
    of = ports(outputs=(16, 24))
    got = outputs_of(kind_of("oscillator"), Weights(of.inputs, of.outputs, genes), of, 200)
    t = 0.1 * np.arange(200)
    assert got[16] == pytest.approx(0.5 * np.sin(2 * np.pi * (0.75 * t + 0.1)), abs=1e-4)
    assert got[24] == pytest.approx(0.4 * np.sin(2 * np.pi * 1.5 * t), abs=1e-4)


def test_a_hybrid_is_its_network_times_its_oscillators(rng):
    genome = kind_of("hybrid").create(ports(), rng)
    scaling = ports(activation=Activation.LOGISTIC)
    scales = outputs_of(kind_of("layered"), genome._replace(values=genome.values[:-9]), scaling)
    waves = outputs_of(kind_of("oscillator"), genome._replace(values=genome.values[-9:]), ports())
    for id, values in outputs_of(kind_of("hybrid"), genome, ports()).items():
        assert values == pytest.approx(np.array(scales[id]) * waves[id], abs=1e-6)


@pytest.mark.parametrize(("name", "settings"), RECIPES)
def test_gaining_a_muscle_and_its_sense_changes_no_other_output(name, settings, rng):
    kind, grown = kind_of(name, settings), ports((0, 32, 1, 2), (40, 32, 16, 24))
    genome = kind.create(ports(), rng)
    after = outputs_of(kind, kind.adapt(genome, grown, rng), grown)
    assert any(after.pop(32))
    assert after == outputs_of(kind, genome, ports())


@pytest.mark.parametrize("name", ["layered", "oscillator", "hybrid"])
def test_losing_a_muscle_changes_no_other_output(name, rng):
    kind, shrunk = kind_of(name), ports(outputs=(40, 24))
    genome = kind.create(ports(), rng)
    before = outputs_of(kind, genome, ports())
    del before[16]
    assert outputs_of(kind, kind.adapt(genome, shrunk, rng), shrunk) == before


def test_crossover_mixes_only_muscles_of_the_same_id(rng):
    kind = kind_of("layered", {"brain.hidden": ()})
    fitter = Weights((0,), (16, 24, 32), np.repeat(np.float32([16, 24, 32]), 2))
    other = Weights((0,), (32, 48, 16), -np.repeat(np.float32([32, 48, 16]), 2))
    children = np.array([kind.cross(fitter, other, False, rng).values for _ in range(400)])
    assert (abs(children) == fitter.values).all()
    assert (children < 0).mean(axis=0) == pytest.approx([0.5, 0.5, 0, 0, 0.5, 0.5], abs=0.08)


def test_distance_is_the_root_mean_square_gap_with_2_for_what_is_not_shared():
    kind = kind_of("layered", {"brain.hidden": ()})
    a = Weights((0,), (16, 24), np.float32([1, 2, 3, 4]))
    b = Weights((0,), (32, 16), np.float32([9, 9, 2, 0]))
    expected = math.sqrt((1 + 4 + 4 * 2**2) / 6)
    with same_bits("evolarium.brains.fixed"):
        assert kind.distances([a, b], [a, b]).tolist() == [[0, expected], [expected, 0]]


def test_mutation_moves_the_set_share_of_weights_by_the_set_size(rng):
    kind = kind_of("layered", {"mutation.weight_rate": 0.25, "mutation.weight_size": 0.1})
    values = kind.mutate(Weights((), (), np.zeros(40_000, np.float32)), 2.0, rng).values
    assert (values != 0).mean() == pytest.approx(0.25, abs=0.01)
    assert values[values != 0].std() == pytest.approx(0.2, rel=0.03)


def test_replacement_redraws_the_set_share_of_weights(rng):
    kind = kind_of(
        "layered", {"brain.hidden": (200,), "mutation.weight_rate": 0.0, "mutation.replace_rate": 0.3}
    )
    genome = kind.create(ports(), rng)
    assert (kind.mutate(genome, 1.0, rng).values != genome.values).mean() == pytest.approx(0.3, abs=0.04)


def test_each_crossover_has_its_own_shape(rng):
    a, b = np.zeros(20_000, np.float32), np.ones(20_000, np.float32)
    assert set(weights.uniform(a, b, rng).tolist()) == {0, 1}
    (between,) = set(weights.interpolation(a, b, rng).tolist())
    assert 0 < between < 1
    assert np.diff(weights.point(a, b, rng)).tolist().count(1) == 1
    # With eta = 2, the spread factor is below s with probability s^3 / 2, and above it with 1 / (2 s^3).
    spread = abs(2 * weights.sbx(a, b, rng) - 1)
    assert [(spread < 0.8).mean(), (spread > 2).mean()] == pytest.approx([0.256, 0.0625], abs=0.01)


def test_a_network_past_the_limit_is_refused(rng):
    with pytest.raises(InputError, match="the limit is 100000"):
        kind_of("layered", {"brain.hidden": (256,) * 3}).create(ports(), rng)
