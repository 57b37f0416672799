"""Small unlike games in plain Python, as people write them. Defaults are tuned on the first five only."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple


def flappy(brain, random):
    """Reflex: fly through the gaps in pipes."""
    y, speed, pipe, gap = 0.5, 0.0, 1.0, random.uniform(0.25, 0.75)
    for step in range(1000):
        speed = -0.025 if brain([y, speed * 20, pipe, gap - y])[0] > 0 else speed + 0.004
        y, pipe = y + speed, pipe - 0.025
        if pipe < -0.1:
            pipe, gap = 1.0, random.uniform(0.25, 0.75)
        if not 0 < y < 1 or (abs(pipe) < 0.08 and abs(y - gap) > 0.1):
            return step
    return 1000


def homing(brain, random):
    """Steering: a boat with a compass has to reach one buoy after another."""
    x = y = heading = reached = 0.0
    goal_x, goal_y = random.uniform(-1, 1), random.uniform(-1, 1)
    for _ in range(150):
        east, north, cos, sin = goal_x - x, goal_y - y, math.cos(heading), math.sin(heading)
        distance = math.hypot(east, north)
        if distance < 0.12:
            goal_x, goal_y, reached = random.uniform(-1, 1), random.uniform(-1, 1), reached + 1
        turn, throttle = brain([east * cos + north * sin, north * cos - east * sin, distance])
        heading += 0.4 * turn
        x, y = x + 0.04 * (throttle + 1) * cos, y + 0.04 * (throttle + 1) * sin
    return reached + 1 / (1 + distance)


def _truth_table(brain, bits, rule):
    """A point for each right answer, less a little for each miss, so that all right is over 2^bits - 1."""
    score = 0.0
    for case in itertools.product((0, 1), repeat=bits):
        answer, wanted = brain(case)[0], 1 if rule(*case) else -1
        score += (answer * wanted > 0) - (answer - wanted) ** 2 / 2**bits
    return score


def parity(brain):
    """Logic: whether an odd number of three bits are on."""
    return _truth_table(brain, 3, lambda a, b, c: a ^ b ^ c)


def hill(brain, random):
    """Sparse reward: a weak car scores only if it rocks its way out of a valley."""
    x, speed = random.uniform(-0.6, -0.4), 0.0
    for step in range(200):
        speed += 0.001 * brain([x, speed * 14])[0] - 0.0025 * math.cos(3 * x)
        x += speed
        if x < -1.2:
            x, speed = -1.2, 0.0
        if x > 0.5:
            return 200 - step
    return 0


def wave(brain):
    """Regression: one period of a sine."""
    return -sum((brain([n / 10])[0] - 0.8 * math.sin(math.pi * n / 10)) ** 2 for n in range(-10, 11)) / 21


def pong(brain, random):
    """Reflex: return a ball that bounces off three walls."""
    x, y, paddle, hits = 0.5, random.uniform(0.2, 0.8), 0.5, 0
    across, up = 0.04, random.uniform(-0.03, 0.03)
    while hits < 15:
        paddle = min(1.0, max(0.0, paddle + 0.03 * brain([x, y, across * 25, up * 25, paddle])[0]))
        x, y = x + across, y + up
        if not 0 < y < 1:
            y, up = min(1.0, max(0.0, y)), -up
        if x > 1:
            across = -0.04
        if x < 0:
            if abs(y - paddle) > 0.1:
                return hits + 1 - abs(y - paddle)
            across, up, hits = 0.04, random.uniform(-0.04, 0.04), hits + 1
    return 16


def road(brain, random):
    """Steering: drive far along a winding road, on which a fast car turns badly."""
    phases = [random.uniform(0, 6.28) for _ in range(2)]

    def middle(x):
        return 1.5 * math.sin(0.35 * x + phases[0]) + 0.6 * math.sin(0.8 * x + phases[1])

    x, y, speed = 0.0, middle(0.0), 0.0
    heading = math.atan2(middle(0.1) - y, 0.1)
    for _ in range(200):
        cos, sin = math.cos(heading), math.sin(heading)
        steer, pedal = brain([*(middle(x + far * cos) - y - far * sin for far in (0, 0.7, 1.5)), speed * 2])
        speed = min(0.5, max(0.0, speed + 0.02 * pedal))
        heading += steer * min(speed, 0.03 / (speed + 0.01))
        x, y = x + speed * cos, y + speed * sin
        if abs(y - middle(x)) > 0.5:
            break
    return x


def recall(brain, random):
    """Memory: repeat the last signal through the noise after it. One output comes back as an input."""
    note, signal, score = 0.0, 0, 0.0
    for step in range(60):
        is_shown = step == 0 or random.random() < 0.15
        signal = random.choice((-1, 1)) if is_shown else signal
        answer, note = brain([signal if is_shown else 0, random.uniform(-1, 1), note])
        score += 1 - abs(answer - signal) / 2
    return score / 60


def multiplexer(brain):
    """Logic: the first of three bits says which of the other two to give."""
    return _truth_table(brain, 3, lambda choice, a, b: b if choice else a)


def saddle(brain):
    """Regression: the product of two numbers."""
    grid = [n / 2 for n in range(-2, 3)]
    return -sum((brain([a, b])[0] - 0.8 * a * b) ** 2 for a in grid for b in grid) / 25


def docking(brain, random):
    """Sparse reward: a drifting craft scores only if it comes to rest at the dock."""
    x, y, x_speed, y_speed = random.uniform(-1, 1), random.uniform(-1, 1), 0.0, 0.0
    for step in range(100):
        x_thrust, y_thrust = brain([x, y, x_speed * 10, y_speed * 10])
        x_speed, y_speed = x_speed + 0.01 * x_thrust, y_speed + 0.01 * y_thrust
        x, y = x + x_speed, y + y_speed
        if math.hypot(x, y) < 0.25 and math.hypot(x_speed, y_speed) < 0.04:
            return 1 - step / 500
        if max(abs(x), abs(y)) > 2:
            break
    return 0


class Game(NamedTuple):
    episode: Callable
    inputs: int
    outputs: int
    solved_at: float
    """The mean that the referee asks for."""

    @property
    def has_luck(self):
        return self.episode.__code__.co_argcount > 1

    def play(self, brain, random):
        return self.episode(brain, random) if self.has_luck else self.episode(brain)


TUNED = [
    Game(flappy, 4, 1, 950),
    Game(homing, 3, 2, 7.5),
    Game(parity, 3, 1, 7),
    Game(hill, 2, 1, 88),
    Game(wave, 1, 1, -0.02),
]
UNTUNED = [
    Game(pong, 5, 1, 15),
    Game(road, 4, 2, 42),
    Game(recall, 3, 2, 0.97),
    Game(multiplexer, 3, 1, 7),
    Game(saddle, 2, 1, -0.05),
    Game(docking, 4, 2, 0.85),
]
GAMES = {game.episode.__name__: game for game in TUNED + UNTUNED}
