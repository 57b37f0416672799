"""Whether memory stays flat over a million steps of a small wild. It needs Linux."""

import mmap
from pathlib import Path

from benchmarks.harness import Row
from benchmarks.seeds import each_run, untuned_seeds
from evolarium.runs.run import Run

SECONDS = 100
SMALL = {"population": 40, "world.size": 24, "world.plants": 60, "world.bite_rate": 10}
"""A ninth of the area. Bites are weak, since hunters would soon empty so small a world."""
EARLY, LATE = 200, 2000


def growth(seed):
    run, found = Run.start("ecosystem", seed, "wild", SMALL), {}
    for generation in (EARLY, LATE):
        while run.generation < generation:
            run.step()
        # The peak would hide any growth under that of compiling the kernel.
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE
        found[generation] = {"memory": resident / 1e6, "stored": run.store.total_bytes / 1e6}
    births = sum(record.counts["births"] for record in run.history)
    return [found[EARLY], found[LATE], births, run.history[-1].evaluations / LATE]


def measure(bench):
    ((early, late, births, creatures),) = each_run(growth, [(untuned_seeds("ecosystem")[0],)])
    yield Row("Creatures", creatures, "on average")
    yield Row("Births", births)
    yield Row("Resident memory after 100,000 steps", early["memory"], "MB")
    yield Row("Its growth by 1,000,000 steps", late["memory"] - early["memory"], "MB", at_most=3)
    yield Row("Stored on disk after 100,000 steps", early["stored"], "MB")
    yield Row("Stored on disk after 1,000,000 steps", late["stored"], "MB")
