"""A bird has to fly through the gaps in pipes."""

INPUTS = ["height", "speed", "pipe ahead", "gap below"]
OUTPUTS = ["flap"]
MEASURES = ["pipes"]
PERIOD = 0.03  # Seconds a step, for the replay.

STEPS = 600
GRAVITY, FLAP, SCROLL = 0.004, -0.025, 0.025
HALF_GAP = 0.1  # Try a narrower gap.


def episode(brain, random, pen):
    """One life. It returns how well the brain did."""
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
        hits_pipe = abs(pipe) < 0.08 and abs(y - gap) > HALF_GAP
        if hits_pipe or not 0 < y < 1:
            break
        steps += 1
    return {"fitness": steps, "pipes": pipes}


def draw(pen, y, pipe, gap):
    top, bottom = gap - HALF_GAP, gap + HALF_GAP
    pen.box(pipe - 0.08, 0, 0.16, top, "food")
    pen.box(pipe - 0.08, bottom, 0.16, 1 - bottom, "food")
    pen.circle(0, y, 0.02)


def solved(scores):
    return scores["fitness"] == STEPS
