"""Finds what is near a point without looking at everything, so that cost grows in step with the arena."""

from __future__ import annotations

from typing import NamedTuple

from ...kernel import Ints, clamp, maximum, zeros
from .arena import Arena, Rules
from .body import Point

CELL = 3.0


class Grid(NamedTuple):
    """Things sorted by the square that holds their centre."""

    side: int
    margin: float
    """The largest radius and the longest stride, so that one sorting serves a whole step."""
    first: Ints
    """(side * side + 1,) Cell c holds the members from first[c] up to first[c + 1]."""
    members: Ints
    found: Ints
    """Room for the answer of `near`."""

    def column(self, coordinate: float) -> int:
        return int(clamp(coordinate * (1.0 / CELL), 0.0, self.side - 1.0))

    def cell(self, point: Point) -> int:
        return self.column(point.y) * self.side + self.column(point.x)


def new_grid(arena: Arena, rules: Rules) -> Grid:
    side, things = maximum(1, int(arena.size / CELL + 0.5)), len(arena.things.material)
    largest = 0.0
    for radius in arena.things.radius:
        largest = maximum(largest, radius)
    margin = largest + maximum(rules.stride(0.0), rules.stride(1.0))
    return Grid(side, margin, zeros(Ints, side * side + 1), zeros(Ints, things), zeros(Ints, things))


def refill(grid: Grid, arena: Arena) -> None:
    """A counting sort. It leaves out eaten plants and dead creatures."""
    for cell in range(len(grid.first)):
        grid.first[cell] = 0
    for thing in range(len(grid.members)):
        if arena.exists(thing):
            grid.first[grid.cell(arena.things.centre.at(thing))] += 1
    for cell in range(1, len(grid.first)):
        grid.first[cell] += grid.first[cell - 1]
    for thing in range(len(grid.members)):
        if arena.exists(thing):
            cell = grid.cell(arena.things.centre.at(thing))
            grid.first[cell] -= 1
            grid.members[grid.first[cell]] = thing


def near(grid: Grid, arena: Arena, point: Point, reach: float) -> Ints:
    """The things whose edge is within reach of a point, with any that have died since `refill`.

    The answer lasts until the next question.
    """
    count, box = 0, reach + grid.margin
    left, right = grid.column(point.x - box), grid.column(point.x + box)
    for row in range(grid.column(point.y - box), grid.column(point.y + box) + 1):
        first, last = grid.first[row * grid.side + left], grid.first[row * grid.side + right + 1]
        for thing in grid.members[first:last]:
            offset, limit = arena.things.centre.at(thing) - point, reach + arena.things.radius[thing]
            grid.found[count] = thing
            count += int(offset.dot(offset) <= limit * limit)
    return grid.found[:count]
