"""Games as people write them, with no thought of a compiler. GAMES gives each one's inputs and outputs."""

import math
import random as rnd
from collections import namedtuple
from dataclasses import dataclass, field
from math import atan2, cos, hypot, pi, radians, sin

WIDTH, HEIGHT = 640, 480
PADDLE = {"height": 80, "speed": 6}


def clamp(value, low=-1, high=1):
    return max(low, min(high, value))


def pong(brain):
    def serve():
        angle = rnd.uniform(-pi / 4, pi / 4)
        return {"x": WIDTH / 2, "y": HEIGHT // 2, "vx": rnd.choice([-5, 5]), "vy": 5 * math.tan(angle)}

    ball = serve()
    paddle_y = HEIGHT // 2
    hits = misses = frames = 0
    while misses < 3 and frames < 1500:
        frames += 1
        output = brain((paddle_y / HEIGHT, ball["y"] / HEIGHT, abs(ball["x"]) / WIDTH, ball["vy"] / 5))
        decision = output.index(max(output))
        if decision == 1:
            paddle_y -= PADDLE["speed"]
        elif decision == 2:
            paddle_y += PADDLE["speed"]
        paddle_y = clamp(paddle_y, low=0, high=HEIGHT)
        ball["x"] += ball["vx"]
        ball["y"] += ball["vy"]
        if not 0 <= ball["y"] <= HEIGHT:
            ball["vy"] *= -1
        if ball["x"] > WIDTH:
            ball["vx"] = -abs(ball["vx"])
        if ball["x"] < 10:
            if abs(ball["y"] - paddle_y) < PADDLE["height"] / 2:
                ball["vx"] = abs(ball["vx"]) * 1.05
                hits += 1
            else:
                misses += 1
                ball = serve()
    return {"fitness": hits + round(frames / 1000, 2), "hits": hits, "lost": misses == 3}


def cart_pole(brain, random):
    gravity, cart, pole, length, tau = 9.8, 1.0, 0.1, 0.5, 0.02
    state = [random.uniform(-0.05, 0.05) for _ in range(4)]
    for t in range(500):  # noqa: B007
        _, x_dot, theta, theta_dot = state
        force = 10 if brain(state)[0] > 0 else -10
        temp = (force + pole * length * theta_dot**2 * math.sin(theta)) / (cart + pole)
        theta_acc = (gravity * sin(theta) - cos(theta) * temp) / (
            length * (4 / 3 - pole * cos(theta) ** 2 / (cart + pole))
        )
        x_acc = temp - pole * length * theta_acc * cos(theta) / (cart + pole)
        state = [s + tau * d for s, d in zip(state, [x_dot, x_acc, theta_dot, theta_acc], strict=True)]
        if abs(state[0]) > 2.4 or abs(state[2]) > radians(12):
            break
    return t


GRID = ["#########", "#S..#..c#", "#.#...#.#", "#c#.#...#", "#...#.#G#", "#########"]
MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def find(mark):
    for y, row in enumerate(GRID):
        for x, cell in enumerate(row):
            if cell == mark:
                return x, y
    return None


def grid_world(brain, random, pen):
    position, goal = find("S"), find("G")
    coins = [(x, y) for y in range(len(GRID)) for x in range(len(GRID[0])) if GRID[y][x] == "c"]
    visited = {position}
    score = 0
    for _ in range(40):
        x, y = position
        inputs = []
        for dx, dy in MOVES.values():
            inputs.append(1 if GRID[y + dy][x + dx] in "#" else 0)
        inputs += [(goal[0] - x) / 9, (goal[1] - y) / 6]
        outputs = brain(inputs)
        move = list(MOVES)[max(range(4), key=lambda i: outputs[i])]
        if random.random() < 0.3:
            move = random.choice(["up", "down", "left", "right"])
        dx, dy = MOVES[move]
        if GRID[y + dy][x + dx] != "#":
            position = (x + dx, y + dy)
        if position in coins:
            coins.remove(position)
            score += 5
        visited.add(position)
        pen.circle(*position, 0.4)
        if position == goal:
            score += 20
            break
    else:
        score -= 0.5 * math.dist(position, goal)
    return score + len(visited) / 10


class Vector:
    def __init__(self, x=0, y=0):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __mul__(self, k):
        return Vector(self.x * k, self.y * k)

    @property
    def length(self):
        return (self.x**2 + self.y**2) ** 0.5


class Body:
    GRAVITY = Vector(0, -1.62)

    def __init__(self, x, y):
        self.position, self.velocity = Vector(x, y), Vector()

    def move(self, push, dt):
        self.velocity += (push + self.GRAVITY) * dt
        self.position += self.velocity * dt


class Lander(Body):
    fuel = 100

    def __init__(self, rng):
        super().__init__(rng.randint(-20, 20), 50)
        self.angle = rng.gauss(0, 0.2)
        self.state = "flying"

    def update(self, throttle, turn, wind, dt=0.1):
        self.angle = (self.angle + turn * dt + pi) % (2 * pi) - pi
        power = 4 * max(0, throttle) if self.fuel > 0 else 0
        self.fuel -= power * dt
        self.move(Vector(wind - sin(self.angle) * power, cos(self.angle) * power), dt)
        if self.position.y <= 0:
            self.state = "landed" if self.velocity.length < 3 and abs(self.angle) < 0.3 else "crashed"


def lander(brain, random):
    ship, steps = Lander(random), 0
    while ship.state == "flying" and (steps := steps + 1) < 300:
        p, v = ship.position, ship.velocity
        throttle, turn = brain([p.x / 50, p.y / 50, v.x / 10, v.y / 10, atan2(v.y, v.x), ship.angle])
        ship.update(throttle, turn, wind=random.gauss(0, 0.3))
    bonus = {"landed": 100, "crashed": -50}.get(ship.state, 0)
    return dict(fitness=bonus + math.exp(-hypot(ship.position.x, ship.position.y) / 10), fuel=ship.fuel)  # noqa: C408


Point = namedtuple("Point", "x y")
TURNS = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]


@dataclass
class Snake:
    size: int
    body: list = field(default_factory=list)
    food: Point | None = None
    heading: int = 0

    def place_food(self, random):
        while self.food is None or self.food in self.body:
            self.food = Point(random.randrange(self.size), random.randrange(0, self.size))

    def ahead(self, turn):
        step = TURNS[(self.heading + turn) % 4]
        return Point(self.body[0].x + step.x, self.body[0].y + step.y)

    def is_deadly(self, point):
        return any(c < 0 or c >= self.size for c in point) or point in self.body[:-1]


def snake(brain, random):
    game = Snake(6, [Point(2 - i, 3) for i in range(3)])
    game.place_food(random)
    hunger, steps = 0, 0
    while hunger < 30:
        head = game.body[0]
        dangers = [game.is_deadly(game.ahead(turn)) for turn in (-1, 0, 1)]
        out = brain([*dangers, game.food.x > head.x, game.food.y > head.y])
        turn = sorted(enumerate(out), key=lambda pair: -pair[1])[0][0] - 1
        if all(dangers):
            break
        while dangers[turn + 1]:
            turn = random.randint(-1, 1)
        game.body.insert(0, game.ahead(turn))
        game.heading += turn
        hunger, steps = hunger + 1, steps + 1
        if game.body[0] == game.food:
            game.place_food(random)
            hunger = 0
        else:
            game.body.pop()
    return steps + 2 ** len(game.body)


GAMES = {pong: (4, 3), cart_pole: (4, 1), grid_world: (6, 4), lander: (6, 2), snake: (5, 3)}
