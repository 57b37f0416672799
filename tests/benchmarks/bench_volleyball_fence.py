"""How one champion that is trained against slimevolleygym's baseline wins its points."""

from benchmarks.bench_volleyball import SEEDS, score_in_slimevolleygym, train
from benchmarks.harness import Row
from benchmarks.seeds import each_run
from evolarium.runs.export.champion import as_python
from evolarium.runs.run import Run
from support.slimes import baseline

SECONDS = 600
GENERATIONS = 1700


def against_baseline(seed):
    run = Run.start("volleyball", seed, "sparring")
    run.stage.world.face(baseline())
    return train(run, GENERATIONS) | score_in_slimevolleygym(as_python(run), seed)


def measure(bench):
    (found,) = each_run(against_baseline, [(SEEDS[0],)])
    yield Row(f"Seed {SEEDS[0]}: points won", found["won"])
    yield Row("Of those, through the fence", 100 * found["through_fence"] / found["won"], "%")
