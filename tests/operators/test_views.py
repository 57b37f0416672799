"""The genome that a person's operators see."""

import copy
import random

import pytest

from evolarium.brains.kinds.neat.innovations import Innovations
from evolarium.brains.kinds.neat.mutation import split_link
from evolarium.brains.kinds.neat.settings import Structure
from evolarium.course.attempt import ENDS, example
from evolarium.errors import InputError
from evolarium.operators import load_operators
from evolarium.operators.breeding import views_of
from evolarium.operators.growing import GrowingViews
from evolarium.operators.links import PARENT
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.run import Run

GROWN = example({1: 0.5, 2: -0.75, 4: 1.0, 5: -0.75}, off=(2,))
NEAT = {"brain.kind": "neat", "neat.max_hidden": 4}
KINDS = [
    ("xor", NEAT),
    ("xor", NEAT | {"neat.bias": "node", "neat.recurrent": True}),
    ("snake", {"episodes.count": 1, "episodes.unseen": 1, "neat.max_links": 12}),
    ("xor", {"brain.kind": "layered", "brain.feedback": True}),
    ("xor", {"brain.kind": "masked"}),
    *(
        ("pellets", {"brain.kind": kind, "world.seconds": 1, "episodes.count": 1, "episodes.unseen": 1})
        for kind in ("neat", "hybrid", "oscillator")
    ),
]


def views(**structure):
    return GrowingViews(Structure(**structure), Innovations(list(ENDS), [2]))


def test_it_prints_as_a_student_would_say_it():
    genome = views().view(GROWN)
    assert str(genome).splitlines()[2] == "  <link 2: input 1 -> output 0, weight -0.75, off>"
    assert f"{genome.bias} {genome.hidden} {genome.open_pairs()[0]}" == "bias [hidden 1] (input 0, hidden 1)"


@pytest.mark.parametrize("bias", ["node", "neuron"])
def test_a_split_is_the_built_in_one(bias):
    maker = views(bias=bias, activation="relu")
    genome = maker.view(GROWN)
    genome.split(genome.links[2])
    assert genome._finished() == split_link(GROWN, 4, maker.structure, maker.table)


def test_a_loop_may_remove_links_and_a_neuron_goes_with_its_last():
    genome = views().view(GROWN)
    for link in genome.links:
        if genome.hidden and genome.hidden[0] in (link.source, link.target):
            genome.links.remove(link)
    assert genome._finished() == example({1: 0.5, 2: -0.75}, off=(2,))


def test_a_child_takes_copies_of_a_parents_links_and_their_neurons():
    maker = views()
    fitter, other = maker.view(example({1: 2.0}), PARENT), maker.view(GROWN, PARENT)
    child = copy.deepcopy(fitter)
    child.links += [link for link in other.links if link not in fitter.links]
    child.links[-1].weight = 1000
    fitter.links.sort(key=lambda link: link.innovation)
    assert child._finished() == example({1: 2.0, 2: -0.75, 4: 1.0, 5: 30.0}, off=(2,))
    assert other._finished() == GROWN
    assert fitter.links == fitter.copy().links != other.links[:1]


@pytest.mark.parametrize(
    ("structure", "edit", "reason"),
    [
        ({}, lambda g: g.add_link(g.outputs[0], g.hidden[0], 1), "would close a loop"),
        ({}, lambda g: g.add_link(g.hidden[0], g.inputs[0], 1), "runs the wrong way"),
        ({}, lambda g: g.add_link(g.inputs[1], g.outputs[0], 1), "already a link from input 1 to output 0"),
        ({}, lambda g: g.add_link(7, g.outputs[0], 1), "7 is not a node"),
        ({"bias": "none"}, lambda g: g.add_link(g.bias, g.outputs[0], 1), "neat.bias is none"),
        ({"max_links": 4}, lambda g: g.add_link(g.inputs[2], g.outputs[0], 1), "neat.max_links"),
        ({"max_links": 5}, lambda g: g.split(g.links[0]), "can_split"),
        ({"max_hidden": 1}, lambda g: g.split(g.links[0]), "neat.max_hidden"),
        ({}, lambda g: g.split(0), "one of the genome's links"),
        ({}, lambda g: g.links.append((0, 1)), "only links"),
        ({}, lambda g: setattr(g.links[0], "target", 1), "cannot change"),
        ({}, lambda g: setattr(g.links[0], "enabled", "no"), "True or False"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(structure, edit, reason):
    genome = views(**structure).view(GROWN)
    with pytest.raises(InputError, match=reason):
        edit(genome)
    assert genome._finished() == GROWN


def test_fixed_wiring_refuses_what_it_could_not_keep():
    run = Run.start("xor", overrides={"brain.kind": "layered", "population": 2})
    run.step()
    genome = views_of(run.stage.kind).view(run.individuals[0].genome)
    assert (genome.open_pairs(), genome.can_split()) == ([], False)
    with pytest.raises(InputError, match="cannot be switched off"):
        genome.links[0].enabled = False
    (loose := genome.links.pop().copy()).enabled = False
    with pytest.raises(InputError, match="cannot be switched off"):
        genome.links.append(loose)
    with pytest.raises(InputError, match="neither gain nor lose"):
        genome._finished()


def anything(genome, random: random.Random):
    for link in genome.links:
        link.weight += random.gauss(0, 1)
    if pairs := genome.open_pairs():
        genome.add_link(*random.choice(pairs), 1)
        if random.random() < 0.3:
            genome.links.remove(random.choice(genome.links))
    if genome.links and genome.can_split():
        genome.split(random.choice(genome.links))
    random.shuffle(genome.links)


def either(fitter, other, random):
    child, theirs = fitter.copy(), {link.innovation: link for link in other.links}
    child.links = [random.choice([link, theirs.get(link.innovation, link)]) for link in fitter.links]
    return child


@pytest.mark.parametrize(("world", "settings"), KINDS)
def test_any_edits_leave_genomes_that_the_built_in_operators_can_breed(world, settings):
    given = {"population": 8, "strategy": "genetic", "selection.survival": 1, "selection.elites": 1}
    given |= settings | {"crossover.rate": 1}
    run = Run.start(
        world, overrides=given, operators=load_operators({"mutate": anything, "crossover": either})
    )
    for _ in range(6):
        run.step()
    maker = views_of(run.stage.kind)
    for one in from_bytes(to_bytes(run)).individuals:
        run.stage.try_out(one.genome, one.body)
        again = maker.view(one.genome).copy()._finished()
        assert run.stage.kind.distances([again], [one.genome]).item() == 0
        assert run.brain(one._replace(genome=again)).to_python() == run.brain(one).to_python()
