"""Bodies in the units that a person draws in, and the check on any body that comes from outside."""

from __future__ import annotations

import math

import msgspec
import numpy as np

from ...brains.kind import MAX_PORT_ID
from ...errors import InputError
from ...kernel import Doubles, Floats
from ...randomness import Random
from .body import CLOCK_HZ, CUBE_SIDE, DAMPING, DIAMETER, FRICTION, REST_LENGTH, STIFFNESS, TONE, Body, Range
from .heredity import FIRST_ID, IDS_A_PART, LEAST_NODES, Plan, in_one_piece, new_id
from .settings import Bodies

PLACE = Range(0.0, CUBE_SIDE)
NODE_RANGES = {"x": PLACE, "y": PLACE, "z": PLACE, "diameter": DIAMETER, "friction": FRICTION}
MUSCLE_RANGES = {"tone": TONE, "stiffness": STIFFNESS, "damping": DAMPING}
SETTLING_ROUNDS, SWEEPS_A_ROUND = 4, 100


class DrawnNode(msgspec.Struct):
    x: float
    y: float
    z: float
    diameter: float = 0.4
    friction: float = 0.55
    id: int | None = None
    """None for a new part. One that keeps its id keeps its neurons."""


class DrawnMuscle(msgspec.Struct):
    a: int
    b: int
    """With `a`, the places of its nodes."""
    tone: float = 1.0
    stiffness: float = 125.0
    damping: float = 3.5
    id: int | None = None


class Drawing(msgspec.Struct):
    nodes: list[DrawnNode]
    muscles: list[DrawnMuscle]
    clock_hz: float = 1.0


def _values(ranges: dict[str, Range], genes: list[float]) -> list[float]:
    return [min(limits.at(gene), limits.high) for limits, gene in zip(ranges.values(), genes, strict=True)]


def _genes(ranges: dict[str, Range], part: object, name: str) -> list[float]:
    genes = []
    for field, (low, high) in ranges.items():
        value = getattr(part, field)
        if not low <= value <= high:
            raise InputError(f"the {field} of {name} must be from {low:g} to {high:g}, not {value:g}")
        genes.append((value - low) / (high - low))
    return genes


def to_drawing(body: Body) -> Drawing:
    plan = Plan(body)
    place = list(plan.nodes).index
    nodes, muscles = [], []
    for id, genes in plan.nodes.items():
        x, y, z, diameter, friction = _values(NODE_RANGES, genes)
        nodes.append(DrawnNode(x, y, z, diameter, friction, id))
    for id, (a, b, genes) in plan.muscles.items():
        tone, stiffness, damping = _values(MUSCLE_RANGES, genes)
        muscles.append(DrawnMuscle(place(a), place(b), tone, stiffness, damping, id))
    return Drawing(nodes, muscles, CLOCK_HZ.at(plan.clock))


def _all_genes(drawing: Drawing) -> Floats:
    genes: list[float] = []
    for number, node in enumerate(drawing.nodes, 1):
        genes += _genes(NODE_RANGES, node, f"node {number}")
    for number, muscle in enumerate(drawing.muscles, 1):
        genes += _genes(MUSCLE_RANGES, muscle, f"muscle {number}")
    return np.array(genes + _genes({"clock_hz": CLOCK_HZ}, drawing, "the body"), np.float32)


def from_drawing(drawing: Drawing, limits: Bodies, rng: Random) -> Body:
    """Raises InputError if the drawing breaks a rule."""
    _check_counts(len(drawing.nodes), len(drawing.muscles), limits)
    genes = _all_genes(drawing)
    parts: list[DrawnNode | DrawnMuscle] = [*drawing.nodes, *drawing.muscles]
    ids = [part.id or new_id(rng) for part in parts]
    ends = [end for muscle in drawing.muscles for end in (muscle.a, muscle.b)]
    _check_structure(ids, ends, len(drawing.nodes))
    node_ids, muscle_ids = np.split(np.array(ids, np.int32), [len(drawing.nodes)])
    return Body(node_ids, muscle_ids, np.array(ends, np.int32), genes)


def settled(body: Body) -> Body:
    """The body in the shape that its muscles pull it into, with the tones that keep their rest lengths.

    Otherwise a muscle that is not drawn at its rest length is a loaded spring, which launches it at birth.
    """
    drawing = to_drawing(body)
    points, muscles = np.array([(node.x, node.y, node.z) for node in drawing.nodes]), drawing.muscles

    def lengths() -> list[float]:
        return [max(math.dist(points[muscle.a], points[muscle.b]), 1e-6) for muscle in muscles]

    for _ in range(SETTLING_ROUNDS):
        rests = np.clip(np.multiply(lengths(), [muscle.tone for muscle in muscles]), *REST_LENGTH)
        if np.allclose(rests, lengths(), atol=1e-3):
            break
        points = _relaxed(points, muscles, rests.tolist())
        scale = min(1.0, CUBE_SIDE / np.ptp(points, axis=0).max())
        points *= scale
        points -= np.minimum(points.min(axis=0), 0) + np.maximum(points.max(axis=0) - CUBE_SIDE, 0)
        for muscle, rest, length in zip(muscles, rests.tolist(), lengths(), strict=True):
            muscle.tone = min(max(scale * rest / length, TONE.low), TONE.high)
    for node, point in zip(drawing.nodes, np.clip(points, *PLACE).tolist(), strict=True):
        node.x, node.y, node.z = point
    return body._replace(genes=_all_genes(drawing))


def _relaxed(start: Doubles, muscles: list[DrawnMuscle], rests: list[float]) -> Doubles:
    """Each node in turn goes to the mean of where its muscles want it, weighted by their stiffness."""
    rng = Random(0, "settle")
    # A nudge parts nodes that are on one spot, and lets a flat body buckle.
    points = (start + 0.01 * rng.normals(start.size).reshape(start.shape)).tolist()
    pulls: list[list[tuple[int, float, float]]] = [[] for _ in points]
    for muscle, rest in zip(muscles, rests, strict=True):
        pulls[muscle.a].append((muscle.b, rest, muscle.stiffness))
        pulls[muscle.b].append((muscle.a, rest, muscle.stiffness))
    for _ in range(SWEEPS_A_ROUND):
        for node, point in enumerate(points):
            mean, total = [0.0, 0.0, 0.0], 0.0
            for other, rest, stiffness in pulls[node]:
                reach, total = rest / max(math.dist(point, points[other]), 1e-9), total + stiffness
                for axis, end in enumerate(points[other]):
                    mean[axis] += stiffness * (end + reach * (point[axis] - end))
            points[node] = [value / total for value in mean]
    return np.array(points)


def check_body(body: Body, limits: Bodies) -> None:
    nodes, muscles = body.node_ids.size, body.muscle_ids.size
    _check_counts(nodes, muscles, limits)
    genes = len(NODE_RANGES) * nodes + len(MUSCLE_RANGES) * muscles + 1
    if [array.shape for array in body] != [(nodes,), (muscles,), (2 * muscles,), (genes,)]:
        raise InputError("the body's genes do not match its nodes and muscles")
    if not ((body.genes >= 0) & (body.genes <= 1)).all():
        raise InputError("one of the body's genes is outside its range")
    _check_structure(body.node_ids.tolist() + body.muscle_ids.tolist(), body.ends.tolist(), nodes)


def _check_counts(nodes: int, muscles: int, limits: Bodies) -> None:
    if not LEAST_NODES <= nodes <= limits.max_nodes:
        raise InputError(f"a body has {LEAST_NODES} to {limits.max_nodes} nodes, not {nodes}")
    if muscles > limits.max_muscles:
        raise InputError(f"a body has at most {limits.max_muscles} muscles, not {muscles}")


def _check_structure(ids: list[int], ends: list[int], nodes: int) -> None:
    if len(set(ids)) < len(ids) or any(id not in range(FIRST_ID, MAX_PORT_ID, IDS_A_PART) for id in ids):
        raise InputError("each node and muscle needs a valid id of its own")
    pairs = list(zip(ends[::2], ends[1::2], strict=True))
    if any(a == b or a not in range(nodes) or b not in range(nodes) for a, b in pairs):
        raise InputError("a muscle must join two different nodes of the body")
    if len({frozenset(pair) for pair in pairs}) < len(pairs):
        raise InputError("two muscles join the same pair of nodes")
    if not in_one_piece(list(range(nodes)), pairs):
        raise InputError("the body must be in one piece")
