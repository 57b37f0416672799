"""How bodies are born, mutate and cross. A body is always in one piece, with one muscle to a pair at most."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...brains.fixed import line_up
from ...brains.kind import MAX_PORT_ID, Labels
from ...kernel import Ints
from ...randomness import Random
from .body import MUSCLE_GENES, NODE_GENES, Body
from .settings import Bodies, BodyMutation

LEAST_NODES = 3
MUSCLES_TO_HOLD_A_NODE = 3
IDS_A_PART = 8  # Each id is a multiple of this, which leaves room for the ids of the part's senses.
FIRST_ID = 16  # Lower ids name the senses that every body has.
Genes = list[float]


def new_id(rng: Random) -> int:
    """A random id, so that only parts of common descent share one."""
    return rng.pick(range(FIRST_ID, MAX_PORT_ID, IDS_A_PART))


class Muscle(NamedTuple):
    a: int
    b: int
    genes: Genes


class Plan:
    """A body taken apart, to change its structure. Parts are held by id, and muscles name nodes by id."""

    def __init__(self, body: Body) -> None:
        genes, ids, ends = body.genes.tolist(), body.node_ids.tolist(), body.ends.tolist()
        self.nodes: dict[int, Genes] = {
            id: genes[NODE_GENES * n : NODE_GENES * (n + 1)] for n, id in enumerate(ids)
        }
        rest = genes[NODE_GENES * len(ids) :]
        self.muscles = {
            id: Muscle(
                ids[ends[2 * m]], ids[ends[2 * m + 1]], rest[MUSCLE_GENES * m : MUSCLE_GENES * (m + 1)]
            )
            for m, id in enumerate(body.muscle_ids.tolist())
        }
        self.clock: float = genes[-1]

    def body(self) -> Body:
        place = {id: n for n, id in enumerate(self.nodes)}
        parts = [*self.nodes.values(), *(muscle.genes for muscle in self.muscles.values()), [self.clock]]
        return Body(
            np.array(list(self.nodes), np.int32),
            np.array(list(self.muscles), np.int32),
            np.array([place[end] for muscle in self.muscles.values() for end in muscle[:2]], np.int32),
            np.array([gene for part in parts for gene in part], np.float32),
        )

    def _new_id(self, rng: Random) -> int:
        while True:
            id = new_id(rng)
            if id not in self.nodes and id not in self.muscles:
                return id

    def join(self, a: int, b: int, rng: Random) -> None:
        self.muscles[self._new_id(rng)] = Muscle(a, b, [rng.uniform() for _ in range(MUSCLE_GENES)])

    def add_node(self, muscles: int, rng: Random) -> None:
        """A node anywhere in the cube, joined to this many of the nearest."""
        genes = [rng.uniform() for _ in range(NODE_GENES)]

        def squared_distance(node: int) -> float:
            x, y, z = (theirs - ours for theirs, ours in zip(self.nodes[node][:3], genes, strict=False))
            return x * x + y * y + z * z

        nearest, id = sorted(self.nodes, key=squared_distance)[:muscles], self._new_id(rng)
        self.nodes[id] = genes
        for node in nearest:
            self.join(node, id, rng)

    def add_muscle(self, rng: Random) -> bool:
        taken = {muscle[:2] for muscle in self.muscles.values()}
        free = [(a, b) for a, b in combinations(self.nodes, 2) if (a, b) not in taken and (b, a) not in taken]
        if free:
            self.join(*rng.pick(free), rng)
        return bool(free)

    def remove(self, part: int) -> None:
        """Take away a muscle, or a node with its muscles, unless the body would fall apart."""
        nodes = {id: genes for id, genes in self.nodes.items() if id != part}
        muscles = {id: muscle for id, muscle in self.muscles.items() if part not in (id, muscle.a, muscle.b)}
        if in_one_piece(list(nodes), [muscle[:2] for muscle in muscles.values()]):
            self.nodes, self.muscles = nodes, muscles


def in_one_piece(nodes: list[int], pairs: list[tuple[int, int]]) -> bool:
    reached = nodes[:1]
    for node in reached:
        reached += [a + b - node for a, b in pairs if node in (a, b) and a + b - node not in reached]
    return len(reached) == len(nodes)


def new_body(limits: Bodies, rng: Random) -> Body:
    nothing = np.empty(0, np.int32)
    plan = Plan(Body(nothing, nothing, nothing, rng.uniforms(1)))
    nodes = rng.pick(range(min(limits.birth_nodes, limits.max_nodes), limits.max_nodes + 1))
    most = min(limits.max_muscles, nodes * (nodes - 1) // 2)
    muscles = most if limits.birth == "braced" else nodes - 1 + rng.below(most - nodes + 2)
    for to_come in reversed(range(nodes)):
        plan.add_node(min(MUSCLES_TO_HOLD_A_NODE, muscles - len(plan.muscles) - to_come), rng)
    while len(plan.muscles) < muscles:
        plan.add_muscle(rng)
    return plan.body()


def mutate_body(body: Body, limits: Bodies, rates: BodyMutation, mutation_scale: float, rng: Random) -> Body:
    genes, reach = body.genes.copy(), rates.body_size * mutation_scale
    for gene in rng.some(len(genes), rates.body_rate).tolist():
        moved = genes.item(gene) + rng.uniform(-reach, reach)
        genes[gene] = 0.0 if moved < 0.0 else 1.0 if moved > 1.0 else moved  # Far quicker than min and max.
    body = Body(body.node_ids, body.muscle_ids, body.ends, genes)

    lose_node = rng.chance(rates.remove_node) and len(body.node_ids) > LEAST_NODES
    lose_muscle = rng.chance(rates.remove_muscle)
    gain_node, gain_muscle = rng.chance(rates.add_node), rng.chance(rates.add_muscle)
    nodes, muscles = len(body.node_ids), len(body.muscle_ids)
    can_gain = gain_node or (gain_muscle and muscles < nodes * (nodes - 1) // 2)
    if not (lose_node or lose_muscle or (can_gain and muscles < limits.max_muscles)):
        return body
    plan = Plan(body)
    if lose_node:
        plan.remove(rng.pick(list(plan.nodes)))
    if lose_muscle:
        plan.remove(rng.pick(list(plan.muscles)))
    if gain_node and len(plan.nodes) < limits.max_nodes and len(plan.muscles) < limits.max_muscles:
        plan.add_node(min(MUSCLES_TO_HOLD_A_NODE, limits.max_muscles - len(plan.muscles)), rng)
    if gain_muscle and len(plan.muscles) < limits.max_muscles:
        plan.add_muscle(rng)
    return plan.body()


@lru_cache(maxsize=1024)
def _gene_owners(node_ids: bytes, muscle_ids: bytes) -> tuple[Ints, Labels]:
    """For each gene, the place of its part, and a label that lasts as long as the part does."""
    nodes, muscles = np.frombuffer(node_ids, np.int32).tolist(), np.frombuffer(muscle_ids, np.int32).tolist()
    parts = [*((id, NODE_GENES) for id in nodes), *((id, MUSCLE_GENES) for id in muscles), (0, 1)]
    owners = [place for place, (_, genes) in enumerate(parts) for _ in range(genes)]
    labels = [id + gene for id, genes in parts for gene in range(genes)]
    return np.array(owners, np.int32), np.array(labels, np.int64)


def cross_bodies(fitter: Body, other: Body, rng: Random) -> Body:
    """The fitter parent's structure. A part that both inherited takes its genes from either."""
    owners, ours = _gene_owners(fitter.node_ids.tobytes(), fitter.muscle_ids.tobytes())
    _, theirs = _gene_owners(other.node_ids.tobytes(), other.muscle_ids.tobytes())
    from_other = rng.uniforms(len(fitter.node_ids) + len(fitter.muscle_ids) + 1)[owners] < 0.5
    genes = np.where(from_other, line_up(theirs, other.genes, ours, fitter.genes), fitter.genes)
    return Body(fitter.node_ids, fitter.muscle_ids, fitter.ends, genes)
