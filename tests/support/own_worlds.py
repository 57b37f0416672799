"""Worlds of one's own for tests, as the text of their files."""

from pathlib import Path


def write_world(path, body, top="", **settings):
    """A world with the inputs `a` and `b` and one output. `body` has the lines of its episode."""
    settings = {"population": 8, "episodes.count": 2, "episodes.unseen": 4} | settings
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    ports = f'INPUTS = ["a", "b"]\nOUTPUTS = ["out"]\nSETTINGS = {settings}\n'
    Path(path).write_text(f"{ports}{top}\ndef episode(brain, random, pen):\n{lines}")
    return path


GUESS = "a = random.uniform(-1, 1)\nmiss = abs(brain([a, 1])[0] - a / 2)\n"
"""The start of an episode in which `miss` is from 0 to 1.5, and can be brought near 0."""

DISQUALIFYING = """\
INPUTS = ["target x", "target y"]
OUTPUTS = ["speed x", "speed y"]
SETTINGS = {"population": 40, "brain.kind": "layered", "episodes.count": 4, "episodes.unseen": 32}

def episode(brain, random, pen):
    x, y, target_x, target_y = 0.0, 0.0, random.uniform(-1, 1), random.uniform(-1, 1)
    for _ in range(20):
        speed_x, speed_y = brain([target_x - x, target_y - y])
        x, y = x + 0.1 * speed_x, y + 0.1 * speed_y
        if max(abs(x), abs(y)) > 1.2:
            return float("-inf")
    return -abs(target_x - x) - abs(target_y - y)
"""
"""The manual's dot, which may not leave the arena. Every valid score is below zero."""
