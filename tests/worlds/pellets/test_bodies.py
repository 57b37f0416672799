import msgspec
import numpy as np
import pytest

from evolarium.brains.network import trace
from evolarium.errors import InputError
from evolarium.randomness import Random
from evolarium.worlds.pellets import heredity
from evolarium.worlds.pellets.drawing import (
    Drawing,
    DrawnMuscle,
    DrawnNode,
    check_body,
    from_drawing,
    to_drawing,
)
from evolarium.worlds.pellets.settings import Bodies, BodyMutation
from support import small_run

RESTLESS = {f"{verb}_{part}": 0.4 for verb in ("add", "remove") for part in ("node", "muscle")}


@pytest.mark.parametrize("birth", ["braced", "sparse"])
@pytest.mark.parametrize(("nodes", "muscles"), [(8, 15), (3, 2), (20, 19), (20, 50)])
def test_the_rules_of_a_body_hold_over_1000_generations_of_crossover_and_mutation(nodes, muscles, birth):
    limits, rng = Bodies(max_nodes=nodes, max_muscles=muscles, birth=birth, birth_nodes=3), Random(1, "test")
    rates = BodyMutation(body_rate=0.5, body_size=1.0, **RESTLESS)
    bodies, sizes = [heredity.new_body(limits, rng) for _ in range(3)], set()
    for _ in range(1000):
        child = heredity.cross_bodies(rng.pick(bodies), rng.pick(bodies), rng)
        bodies = [*bodies[1:], heredity.mutate_body(child, limits, rates, 1.0, rng)]
        check_body(bodies[0], limits)
        sizes.add(len(bodies[0].node_ids))
    assert len(sizes) >= min(3, nodes - 2)


def test_crossover_mixes_only_parts_of_common_descent():
    rng, limits = Random(1, "test"), Bodies()
    parent, stranger = heredity.new_body(limits, rng), heredity.new_body(limits, rng)
    assert (heredity.cross_bodies(parent, stranger, rng).genes[:-1] == parent.genes[:-1]).all()
    plan = heredity.Plan(parent._replace(genes=1 - parent.genes))
    plan.nodes, plan.muscles = dict(reversed(plan.nodes.items())), dict(reversed(plan.muscles.items()))
    children = np.array([heredity.cross_bodies(parent, plan.body(), rng).genes for _ in range(300)])
    assert ((children == parent.genes) | (children == 1 - parent.genes)).all()
    assert (children == parent.genes).mean(axis=0) == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize("kind", ["layered", "oscillator", "hybrid", "neat"])
def test_when_muscles_come_and_go_every_other_gets_exactly_the_output_it_got_before(kind):
    settings = {f"mutation.{name}": rate for name, rate in RESTLESS.items()} | {"brain.kind": kind}
    settings["world.strain"] = True
    run, rng, changes = small_run("pellets", 3, settings), Random(1, "test"), set()
    world, brains = run.stage.world, run.stage.kind

    def outputs(genome, body, silent=()):
        """Each input senses the same whatever its place. A muscle that is lost takes its strain along."""
        ports = world.ports(body)
        network = brains.express(genome, ports)
        senses = [Random(2, "senses", id).normals(5) * (id not in silent) for id in ports.inputs]
        slots = trace(network, np.transpose(senses))
        return dict(zip(ports.outputs, slots[:, network.outputs].T.tolist(), strict=True))

    for one in run.individuals * 5:
        body = world.mutate_body(one.body, 1.0, rng)
        lost = set(world.ports(one.body).inputs) - set(world.ports(body).inputs)
        before = outputs(one.genome, one.body, silent=lost)
        after = outputs(brains.adapt(one.genome, world.ports(body), rng), body)
        assert all(after[id] == values for id, values in before.items() if id in after)
        changes.add(np.sign(len(after) - len(before)))
    assert changes == {-1, 0, 1}


def triangle(**changes):
    nodes = [DrawnNode(0, 0, 0), DrawnNode(1, 0, 0), DrawnNode(0, 2, 3, diameter=0.6)]
    return msgspec.structs.replace(Drawing(nodes, [DrawnMuscle(0, 1), DrawnMuscle(1, 2)]), **changes)


def test_a_body_comes_back_from_its_drawing():
    rng = Random(1, "test")
    for body in (heredity.new_body(Bodies(), rng), from_drawing(triangle(), Bodies(), rng)):
        again = from_drawing(to_drawing(body), Bodies(), rng)
        assert all(np.allclose(a, b, rtol=0, atol=1e-7) for a, b in zip(again, body, strict=True))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"nodes": [DrawnNode(0, 0, 0)] * 2}, "3 to 8 nodes"),
        (
            {"nodes": [DrawnNode(0, 0, 0), DrawnNode(0, 4, 0), DrawnNode(1, 1, 1)]},
            "y of node 2 must be from 0 to 3",
        ),
        ({"muscles": [DrawnMuscle(0, 1)]}, "one piece"),
        ({"muscles": [DrawnMuscle(0, 1), DrawnMuscle(1, 0), DrawnMuscle(1, 2)]}, "same pair"),
        ({"muscles": [DrawnMuscle(0, 1), DrawnMuscle(1, 2**40)]}, "two different nodes"),
        ({"muscles": [DrawnMuscle(0, 1, id=16), DrawnMuscle(1, 2, id=16)]}, "id of its own"),
        ({"clock_hz": float("nan")}, "clock_hz"),
    ],
)
def test_a_drawing_that_breaks_a_rule_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        from_drawing(triangle(**changes), Bodies(), Random(1, "test"))
