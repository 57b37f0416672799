"""shapes.json: the answer of the wild_shapes benchmark. About 4 minutes, less the runs in its journal."""

import json

from benchmarks.bench_wild_shapes import answer
from shipped.showcases import DATA

PATH = DATA / "shapes.json"


def make():
    rounded = json.loads(json.dumps(answer()), parse_float=lambda number: round(float(number), 2))
    PATH.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")
