"""Whether a drawn pellet body with a random brain, put into an evolved run, has children."""

from benchmarks.harness import Row
from evolarium.browser.lab.bodies.pellets import build, sketch
from evolarium.randomness import Random
from evolarium.runs import file
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen

SECONDS = 40
SEED, GENERATIONS, TRIES = 1001, 20, 32


def measure(bench):
    run, body = Run.start("pellets", SEED), build(sketch().drawing, {})
    for _ in range(GENERATIONS):
        run.step()
    stored, children = file.to_bytes(run), []
    for attempt in range(TRIES):
        host = file.from_bytes(stored)
        host.put(Specimen.make(host.stage, None, body, "Drawn", Random(attempt, "guest")))
        host.step()
        children.append(sum(host.individuals[-1].id in one.parents for one in host.offspring()[0]))
    yield Row("A body that is put in has a child", sum(map(bool, children)), f"of {TRIES} tries", TRIES)
    yield Row("The fewest children that it has in the next generation", min(children))
