"""Champions trained against slimevolleygym's baseline, and scored inside that package by their rallies."""

from benchmarks.bench_volleyball import SEEDS, rows, score_in_slimevolleygym, train
from benchmarks.harness import Row
from benchmarks.seeds import each_seed
from evolarium.runs.export.champion import as_python
from evolarium.runs.run import Run
from support.slimes import baseline

SECONDS = 300
GENERATIONS = 600
PUBLISHED_CMA = 1.148


def against_baseline(seed, preset, generations):
    run = Run.start("volleyball", seed, preset)
    run.stage.world.face(baseline())
    return train(run, generations) | score_in_slimevolleygym(as_python(run), seed)


def measure(bench):
    found = each_seed(against_baseline, SEEDS[:3], "sparring", GENERATIONS)
    yield Row.over_seeds("Score", found["score"], "points a match", at_least=PUBLISHED_CMA)
    yield from rows(found)
