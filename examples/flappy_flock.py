"""Flappy Bird with a whole generation in one game, which owns its loop: python examples/flappy_flock.py

To watch, draw `birds` and the pipe in `fly` with pygame or turtle. Nothing else changes.
"""

import random
from dataclasses import dataclass

import evolarium

ENOUGH = 2000


@dataclass
class Bird:
    brain: evolarium.Brain
    y: float = 0.5
    speed: float = 0.0
    steps: int = 0


def fly(birds: list[Bird], luck: random.Random) -> None:
    pipe, gap = 1.0, luck.uniform(0.25, 0.75)
    while birds and birds[0].steps < ENOUGH:
        for bird in birds:
            (flap,) = bird.brain([bird.y, 20 * bird.speed, pipe, gap - bird.y])
            bird.speed = -0.025 if flap > 0 else bird.speed + 0.004
            bird.y += bird.speed
            bird.steps += 1
        pipe, gap = (pipe - 0.025, gap) if pipe > -0.1 else (1.0, luck.uniform(0.25, 0.75))
        birds = [bird for bird in birds if 0 < bird.y < 1 and (abs(pipe) > 0.08 or abs(bird.y - gap) < 0.1)]


population = evolarium.Population(inputs=["height", "speed", "pipe", "gap"], outputs=["flap"], seed=1)
luck = random.Random(1)
for _ in range(100):
    birds = [Bird(brain) for brain in population.ask()]
    fly(birds, luck)
    record = population.tell([bird.steps for bird in birds])
    print(f"generation {record.generation}: the best bird flew {record.best:.0f} steps")
    if record.best == ENOUGH:
        break
