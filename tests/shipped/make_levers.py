"""levers.json: the steps of the levers benchmark. About 35 minutes."""

import json

from benchmarks.bench_levers import steps
from benchmarks.bench_pellets import GENERATIONS
from shipped.showcases import DATA

PATH = DATA / "levers.json"


def make():
    PATH.write_text(json.dumps({"generations": GENERATIONS, "steps": steps()}) + "\n")
