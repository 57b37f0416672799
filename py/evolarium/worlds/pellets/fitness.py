"""The chase: where pellets appear, and what a creature has earned so far."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...kernel import (
    LANES,
    Ints,
    LaneArray,
    Lanes,
    Mask,
    Vec3,
    clamp,
    cos,
    maximum,
    minimum,
    sin,
    where,
    zeros,
)
from ...randomness import draw
from .settings import Task

PELLET_POINTS = 100.0
PROGRESS_POINTS = 80.0
RETREAT_POINTS = 20.0
POINTS_A_UNIT = 3.0
DISTANCE_SPREAD = 2.0
REACH = 0.35  # A pellet is eaten from this far beyond a node's surface.


class Goal(NamedTuple):
    """The current pellet. A gap is along the ground, from the creature's edge."""

    x: Lanes
    y: Lanes
    z: Lanes
    from_x: Lanes
    """With `from_z`, where the creature's centre was when the pellet appeared."""
    from_z: Lanes
    first_gap: Lanes
    least_gap: Lanes
    gap: Lanes

    @property
    def pellet(self) -> Vec3:
        return Vec3(self.x, self.y, self.z)


class FitnessTerms(NamedTuple):
    fitness: Lanes
    pellets: Lanes
    progress: Lanes
    travel: Lanes
    effort: Lanes
    retreat: Lanes


def gap_to(pellet: Vec3, centre: Vec3, edge: float) -> Lanes:
    return maximum((pellet - centre).flat().length() - edge, 0.0)


def goal_at(pellet: Vec3, centre: Vec3, edge: float) -> Goal:
    gap = gap_to(pellet, centre, edge)
    return Goal(pellet.x, pellet.y, pellet.z, centre.x, centre.z, maximum(gap, 1e-3), gap, gap)


def approach(goal: Goal, centre: Vec3, edge: float) -> Goal:
    gap = gap_to(goal.pellet, centre, edge)
    least_gap = minimum(goal.least_gap, gap)
    return Goal(goal.x, goal.y, goal.z, goal.from_x, goal.from_z, goal.first_gap, least_gap, gap)


def next_goal(seeds: Ints, eaten: Lanes, travelled: Vec3, centre: Vec3, edge: float, task: Task) -> Goal:
    """The first pellet lies in any direction, and each later one in the half circle behind `travelled`."""
    luck = zeros(LaneArray, 3)
    for lane in range(LANES):
        seed, count = seeds[lane], int(eaten[lane])
        # Four consecutive episodes have their first pellets a quarter turn apart.
        first = draw(seed // LANES, 0) + seed % LANES / LANES
        luck[0, lane] = first if count == 0 else 0.25 + 0.5 * draw(seed, 3 * count)
        luck[1, lane] = draw(seed, 3 * count + 1)
        luck[2, lane] = draw(seed, 3 * count + 2)
    east = Vec3(Lanes(1.0), Lanes(0.0), Lanes(0.0))
    ahead = where(travelled.length() > 1e-3, travelled.unit(), east)
    angle = 2.0 * math.pi * luck[0]
    direction = ahead * cos(angle) + Vec3(-ahead.z, Lanes(0.0), ahead.x) * sin(angle)
    spot = centre + direction * (edge + task.pellet_distance + DISTANCE_SPREAD * luck[1])
    return goal_at(Vec3(spot.x, 0.5 + 0.5 * luck[2], spot.z), centre, edge)


def within_reach(pellet: Vec3, node: Vec3, radius: float) -> Mask:
    between, reach = pellet - node, Lanes(radius) + REACH
    return between.dot(between) <= reach * reach


def terms(goal: Goal, eaten: Lanes, path: Lanes, mean_output: Lanes, task: Task) -> FitnessTerms:
    """Fitness = 100 pellets + progress + travel - effort - retreat."""
    progress = PROGRESS_POINTS * clamp(1.0 - goal.gap / goal.first_gap, 0.0, 1.0)
    travel = minimum(POINTS_A_UNIT * path, task.travel_cap)
    effort = task.effort_weight * mean_output
    lost = minimum((goal.gap - goal.least_gap) / (0.5 * goal.first_gap), 1.0)
    retreat = where(eaten > 0.0, RETREAT_POINTS * lost, 0.0)
    fitness = PELLET_POINTS * eaten + progress + travel - effort - retreat
    return FitnessTerms(fitness, eaten, progress, travel, effort, retreat)
