"""How a champion wins against slimevolleygym's baseline, if points through the fence count."""

from benchmarks.bench_volleyball import MATCHES, SEEDS
from benchmarks.bench_volleyball_sparring import against_baseline
from benchmarks.chapters import Quote, section
from benchmarks.harness import Row
from benchmarks.seeds import each_run

SECONDS = 80
GENERATIONS = 300


def measure(bench):
    (found,) = each_run(against_baseline, [(SEEDS[0], "fence", GENERATIONS)])
    share = 100 * found["through_fence"] / found["won"]
    yield Row(f"Seed {SEEDS[0]}: points won", found["won"] / MATCHES, "a match")
    yield Row("Of those, through the fence", share, "%", at_least=50)
    yield Quote("Of those, through the fence", [share], section("volleyball", "fence"))
    yield Row("Score without them", found["score"], "points a match")
