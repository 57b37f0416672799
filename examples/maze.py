"""A maze in which heading for the goal leads into a dead end."""

import math

MAZE = [
    "###############",
    "#      G      #",
    "#             #",
    "#  ############",
    "#  #       #  #",
    "#  #   S   #  #",
    "#  #       #  #",
    "#  #       #  #",
    "#  #######    #",
    "#             #",
    "###############",
]
CELLS = {(x, y): mark for y, row in enumerate(MAZE) for x, mark in enumerate(row)}
WALLS = {cell for cell, mark in CELLS.items() if mark == "#"}
MIDDLE_OF = {mark: (x + 0.5, y + 0.5) for (x, y), mark in CELLS.items()}
WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

INPUTS = ["x", "y", *(f"wall {way}" for way in WAYS)]
OUTPUTS = ["go east", "go south"]
MEASURES = ["distance", "x", "y"]
BEHAVIOUR = ["x", "y"]  # Where it ends up.
SETTINGS = {
    "novelty.weight": 1.0,  # With 0, fitness alone picks the parents.
    "population": 60,
    "brain.kind": "layered",
    "brain.hidden": [6],
    "mutation.weight_size": 0.6,
    "episodes.count": 1,  # This world has no luck in it.
    "episodes.unseen": 1,
}


def is_wall(x: float, y: float) -> bool:
    return (int(x), int(y)) in WALLS


def episode(brain, random, pen):
    (x, y), (goal_x, goal_y) = MIDDLE_OF["S"], MIDDLE_OF["G"]
    for wall in sorted(WALLS):
        pen.box(*wall, 1, 1)
    pen.circle(goal_x, goal_y, 0.4, "food")

    for _ in range(50):
        walls = [is_wall(x + dx, y + dy) for dx, dy in WAYS.values()]
        east, south = brain([x / 7.5 - 1, y / 5.5 - 1, *walls])
        if not is_wall(x + 0.9 * east, y):
            x += 0.9 * east
        if not is_wall(x, y + 0.9 * south):
            y += 0.9 * south
        pen.circle(x, y, 0.2)
        distance = math.sqrt((x - goal_x) * (x - goal_x) + (y - goal_y) * (y - goal_y))
        if distance < 0.5:
            break
    return {"fitness": -distance, "distance": distance, "x": x, "y": y}


def solved(scores):
    return scores["distance"] < 0.5
