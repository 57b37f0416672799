"""findings.json: the answers of the findings benchmark. About 50 minutes, less the runs in its journal."""

import json

from benchmarks.bench_findings import GENERATIONS, answers
from shipped.showcases import DATA

PATH = DATA / "findings.json"


def make():
    text = json.dumps({"generations": GENERATIONS, "questions": answers()})
    rounded = json.loads(text, parse_float=lambda number: float(f"{float(number):.4g}"))
    PATH.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")
