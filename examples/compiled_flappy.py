"""A bird has to fly through the gaps in pipes. The game is compiled, brain and all."""

import evolarium

INPUTS = ["height", "speed", "pipe ahead", "gap below"]
OUTPUTS = ["flap"]
MEASURES = ["pipes"]
PERIOD = 0.03

STEPS = 2000
GRAVITY, FLAP, SCROLL = 0.004, -0.025, 0.025
HALF_GAP, HALF_WIDTH = 0.1, 0.08


def draw(pen, y, pipe, gap):
    pen.box(pipe - HALF_WIDTH, 0, 2 * HALF_WIDTH, gap - HALF_GAP, "food")
    pen.box(pipe - HALF_WIDTH, gap + HALF_GAP, 2 * HALF_WIDTH, 1 - gap - HALF_GAP, "food")
    pen.circle(0, y, 0.02)


@evolarium.compiled
def episode(brain, random, pen):
    pen.line(-0.2, 0, 1.1, 0)
    pen.line(-0.2, 1, 1.1, 1)
    y, speed = 0.5, 0
    pipe, gap = 1, random.uniform(0.25, 0.75)
    steps = pipes = 0
    while steps < STEPS:
        (flap,) = brain([y, speed * 20, pipe, gap - y])
        speed = FLAP if flap > 0 else speed + GRAVITY
        y += speed
        pipe -= SCROLL
        if pipe < -0.1:
            pipe, gap = 1, random.uniform(0.25, 0.75)
            pipes += 1
        draw(pen, y, pipe, gap)
        if not 0 < y < 1 or (abs(pipe) < HALF_WIDTH and abs(y - gap) > HALF_GAP):
            break
        steps += 1
    return {"fitness": steps, "pipes": pipes}


def solved(scores):
    return scores["fitness"] == STEPS
