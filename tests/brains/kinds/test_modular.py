"""The modular genome kind, and the plastic links that it brought to the network."""

import numpy as np
import pytest
from pytest import approx

from evolarium.brains.fixed import INNER
from evolarium.brains.kind import Ports
from evolarium.brains.kinds.modular import Modular
from evolarium.brains.kinds.modular.blueprint import (
    BY_SECTION,
    MUTATIONS,
    Blueprint,
    Cluster,
    Shares,
    Synapse,
    add_layer,
    add_section,
)
from evolarium.brains.kinds.modular.kind import Genome, regrow
from evolarium.brains.kinds.modular.wiring import grow
from evolarium.brains.network import Activation, trace
from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.runs.export.champion import as_python
from evolarium.runs.run import Run
from evolarium.settings import Settings
from support import same_bits, small_run

KIND = Modular(Settings())
ALL, NONE = Shares(1, 1, 1), Shares(0, 0, 0)
SIGNALS = np.random.default_rng(0).uniform(-1, 1, (12, 3))


def ports(inputs=(4, 7, 9), outputs=(4, 5)):
    return Ports(inputs, outputs, Activation.IDENTITY, 0.1, list)


def outputs_of(genome, signals=SIGNALS):
    network = KIND.express(genome, ports(genome.inputs, genome.outputs))
    return trace(network, signals)[:, network.outputs]


def links_of(genome):
    return dict(zip(genome.wiring.labels.tolist(), genome.weights.tolist(), strict=True))


def relay(synapse, signals, rate=0.0):
    """One input, one linear neuron and one output, with weights of 1 and no bias."""
    plan = Blueprint(0, ((Cluster(0, 1, Activation.IDENTITY, synapse, rate),),), ALL, NONE, BY_SECTION)
    weights = (grow(plan, (0,), (0,)).labels & 0xFFFFFFFF != INNER).astype(np.float32)
    return outputs_of(Genome(plan, (0,), (0,), weights), [[signal] for signal in signals])[:, 0].tolist()


def test_a_plain_synapse_passes_a_signal_at_once_and_a_delayed_one_a_step_later():
    assert relay(Synapse.PLAIN, [1, 2, 3]) == [1, 2, 3]
    assert relay(Synapse.DELAYED, [1, 2, 3]) == [0, 1, 2]


def test_a_hebbian_synapse_strengthens_with_use_and_fades_without():
    # The learned weight w becomes 0.75 w + 0.25 source * target: 0.0625, then 0.11328125.
    expected = [0.5, 0.5 * 1.0625, 0, 0.5 * (1 + 0.75 * 0.11328125)]
    assert relay(Synapse.HEBBIAN, [0.5, 0.5, 0, 0.5], 0.25) == approx(expected)
    assert relay(Synapse.HEBBIAN, [0.5, 0.5], -0.25) == approx([0.5, 0.5 * 0.9375])
    assert relay(Synapse.HEBBIAN, [100] * 50, 0.25)[-1] == 200, "a learned weight stops at 1"


def big(density, recurrence, activation=BY_SECTION):
    """Three layers of four sections of eight, each section with the neuron type of its place in the layer."""
    layers = tuple(tuple(Cluster(4 * d + s, 8, s, 0, 0.0) for s in range(4)) for d in range(3))
    return grow(Blueprint(7, layers, density, recurrence, activation), (), (0,))


def test_density_and_recurrence_are_the_shares_that_they_name():
    density, recurrence = Shares(0.8, 0.5, 0.2), Shares(0.1, 0.7, 0.4)
    wiring = big(density, recurrence)
    sources, targets = wiring.sources - 1, wiring.targets - 1
    hidden, same_layer = (sources >= 0) & (targets < 96), sources // 32 == targets // 32
    same_section = sources // 8 == targets // 8
    classes = [hidden & same_section, hidden & same_layer & ~same_section, hidden & ~same_layer]
    possible = [12 * 28, 3 * 6 * 64, 3 * 32 * 32]
    assert [links.sum() / most for links, most in zip(classes, possible, strict=True)] == approx(
        density, abs=0.05
    )
    assert [(sources > targets)[links].mean() for links in classes] == approx(recurrence, abs=0.05)


def test_a_higher_density_only_adds_links():
    assert set(big(Shares(0.3, 0.3, 0.3), NONE).labels) < set(big(Shares(0.4, 0.5, 0.6), NONE).labels)


def test_the_neuron_type_is_by_section_unless_the_whole_brain_has_one():
    assert big(ALL, NONE).network.activations[:32].tolist() == np.repeat([0, 1, 2, 3], 8).tolist()
    assert set(big(ALL, NONE, Activation.SINE).network.activations[:96]) == {Activation.SINE}


@pytest.mark.parametrize("mutation", MUTATIONS, ids=lambda mutation: mutation.__name__)
def test_a_structural_mutation_keeps_the_weights_that_it_does_not_touch(mutation):
    rng, changed = Random(1, "test"), 0
    for _ in range(30):
        parent = KIND.create(ports(), rng)
        child = regrow(parent, mutation(parent.blueprint, KIND.limits, rng), *ports()[:2], rng)
        before, after = links_of(parent), links_of(child)
        assert all(after[label] == before[label] for label in before.keys() & after.keys())
        changed += child.blueprint != parent.blueprint
        if not mutation.__name__.startswith("shift"):
            neurons = {label >> 32 for label in after} | {INNER, *child.inputs}
            assert all(label in after for label in before if {label >> 32, label & 0xFFFFFFFF} <= neurons)
    assert changed >= 10


@pytest.mark.parametrize("mutation", [add_layer, add_section])
def test_growth_changes_no_output_until_a_weight_mutates(mutation):
    rng = Random(2, "test")
    for _ in range(30):
        parent = KIND.create(ports(), rng)
        child = regrow(parent, mutation(parent.blueprint, KIND.limits, rng), *ports()[:2], rng)
        assert outputs_of(child).tolist() == outputs_of(parent).tolist()


def test_a_gain_of_ports_changes_no_other_output():
    rng = Random(3, "test")
    for _ in range(30):
        parent = KIND.create(ports(), rng)
        child = KIND.adapt(parent, ports((4, 5, 7, 9), (2, 4, 5)), rng)
        outputs = outputs_of(child, np.insert(SIGNALS, 1, 0.9, axis=1))
        assert outputs[:, 1:].tolist() == outputs_of(parent).tolist()
        assert outputs[:, 0].any()


def test_limits_hold_and_outputs_stay_finite_over_many_generations():
    limits = {"brain.max_depth": 3, "brain.max_sections": 2, "brain.max_section_size": 3}
    kind, rng = Modular(Settings(limits | {"mutation.shape_rate": 1.0})), Random(4, "test")
    older = genome = kind.create(ports(), rng)
    depths = set()
    for _ in range(400):
        older, genome = genome, kind.mutate(kind.cross(genome, older, False, rng), 5.0, rng)
        layers = genome.blueprint.layers
        depths.add(len(layers))
        assert all(1 <= len(layer) <= 2 and all(1 <= one.size <= 3 for one in layer) for layer in layers)
        assert np.isfinite(outputs_of(genome)).all()
    assert depths == {1, 2, 3}


def test_a_child_has_the_fitter_shape_and_weights_of_both_parents():
    rng = Random(5, "test")
    fitter = KIND.create(ports(), rng)
    other = regrow(fitter, add_section(fitter.blueprint, KIND.limits, rng), *ports()[:2], rng)
    child = KIND.cross(fitter, other._replace(weights=other.weights + 10), False, rng)
    assert child.blueprint == fitter.blueprint
    assert set((child.weights - fitter.weights).round()) == {0, 10}


def test_distance_is_the_root_mean_square_gap():
    one = KIND.create(ports(), Random(6, "test"))
    both = [one, one._replace(weights=one.weights + 0.5)]
    assert KIND.distances(both, both) == approx(np.array([[0, 0.5], [0.5, 0]]))


def test_a_genome_that_no_run_could_breed_is_refused_with_the_cause():
    genome = KIND.create(ports(), Random(6, "test"))
    huge = genome.blueprint._replace(layers=((Cluster(0, 10**9, 0, 0, 0.0),),))
    with pytest.raises(InputError, match="1 to 8 neurons a section"):
        KIND.express(genome._replace(blueprint=huge), ports())
    with pytest.raises(InputError, match="one weight for each link"):
        KIND.express(genome._replace(weights=genome.weights[1:]), ports())


def test_exported_python_matches_for_every_synapse_type():
    run, synapses = small_run("ecosystem", 1), set()
    signals = np.random.default_rng(1).uniform(0, 0.2, (8, 289))
    for one in run.individuals:
        synapses |= {cluster.synapse for layer in one.genome.blueprint.layers for cluster in layer}
        module, network = {}, run.stage.player(one).network
        exec(as_python(run, one), module)
        brain = module["Brain"]()
        assert np.array([brain(row) for row in signals]) == approx(
            trace(network, signals)[:, network.outputs], abs=1e-3
        )
    assert synapses == set(Synapse)


def test_it_learns_in_another_world():
    run = Run.start("xor", 1, overrides={"brain.kind": "modular", "strategy": "genetic", "population": 60})
    while not run.solved and run.generation < 100:
        run.step()
    assert run.solved
    assert run.generation > 1


def test_compiled_growth_and_learning_give_the_same_bits_as_plain_python():
    grow.cache_clear()
    with same_bits("evolarium.brains.kinds.modular"):
        KIND.create(ports(), Random(7, "test"))
        relay(Synapse.HEBBIAN, [0.3, -0.7, 0.9], 0.21)
