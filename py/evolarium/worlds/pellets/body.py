"""A body's genes, and the physical creature that they grow into."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...kernel import Floats, Ints, Lanes, Vec3, Vectors, clamp, maximum, minimum, zeros
from ..springs import Springs, mass_mean

CUBE_SIDE = 3.0
LEAST_MASS = 0.5
DENSITY = 10.0
# A node's genes are x, y, z, diameter and friction. A muscle's are tone, stiffness and damping.
NODE_GENES, MUSCLE_GENES = 5, 3


class Range(NamedTuple):
    low: float
    high: float

    def at(self, gene: float) -> float:
        return self.low + (self.high - self.low) * gene


DIAMETER = Range(0.2, 0.6)
FRICTION = Range(0.1, 1.0)
REST_LENGTH = Range(0.2, 4.0)
STIFFNESS = Range(50.0, 200.0)
DAMPING = Range(1.0, 6.0)
CLOCK_HZ = Range(0.2, 3.0)
# A rest length is the distance between the muscle's nodes times its tone. Were it free of the pose, a body
# could be born huddled, which brings its pellets nearer, and then spring out to any size.
TONE = Range(0.8, 1.2)


class Body(NamedTuple):
    """Every gene is a place in its range, from 0 to 1. Ids are inherited, and ports are named by them."""

    node_ids: Ints
    muscle_ids: Ints
    ends: Ints
    """(2 muscles,) The places of each muscle's two nodes."""
    genes: Floats
    """Each node's, then each muscle's, then the clock's frequency."""


class Build(NamedTuple):
    springs: Springs
    pose: Vectors
    """(nodes,) At rest on the ground, with the centre of mass above the origin."""
    rest_lengths: Floats
    edge: float
    clock_hz: float


def grow(body: Body) -> Build:
    nodes, muscles = len(body.node_ids), len(body.muscle_ids)
    masses, radii, frictions = zeros(Floats, nodes), zeros(Floats, nodes), zeros(Floats, nodes)
    springs = Springs(masses, radii, frictions, body.ends, zeros(Floats, muscles), zeros(Floats, muscles))
    pose = zeros(Vectors, nodes)
    lowest = Lanes(CUBE_SIDE)
    for node in range(nodes):
        genes = body.genes[NODE_GENES * node :]
        pose[node] = Vec3(Lanes(genes[0]), Lanes(genes[1]), Lanes(genes[2])) * CUBE_SIDE
        radius = 0.5 * DIAMETER.at(genes[3])
        radii[node] = radius
        masses[node] = maximum(LEAST_MASS, DENSITY * 4.0 / 3.0 * math.pi * radius * radius * radius)
        frictions[node] = FRICTION.at(genes[4])
        lowest = minimum(lowest, pose[node].y - radius)

    centre, farthest = mass_mean(springs, pose), Lanes(0.0)
    for node in range(nodes):
        farthest = maximum(farthest, (pose[node] - centre).flat().length() + radii[node])
        pose[node] -= Vec3(centre.x, lowest, centre.z)

    rest_lengths = zeros(Floats, muscles)
    for muscle in range(muscles):
        genes = body.genes[NODE_GENES * nodes + MUSCLE_GENES * muscle :]
        apart = (pose[body.ends[2 * muscle]] - pose[body.ends[2 * muscle + 1]]).length()[0]
        rest_lengths[muscle] = clamp(apart * TONE.at(genes[0]), REST_LENGTH.low, REST_LENGTH.high)
        springs.stiffnesses[muscle] = STIFFNESS.at(genes[1])
        springs.dampings[muscle] = DAMPING.at(genes[2])
    clock_hz = CLOCK_HZ.at(body.genes[len(body.genes) - 1])
    return Build(springs, pose, rest_lengths, maximum(1.0, 1.3 * farthest[0]), clock_hz)
