"""wild.evo: a run in the wild that has hunters and grazers. It has no checkpoints, to be small."""

from evolarium.runs.run import Run
from shipped.showcases import DATA

PATH = DATA / "wild.evo"
SEED, GENERATIONS = 1, 80


def start():
    return Run.start("ecosystem", SEED, "wild")


def make():
    run = start().evolve(GENERATIONS)
    for generation in run.checkpoints.generations:
        run.store.put(run.checkpoints.name(generation), None)
    run.name = "The wild"
    run.save(PATH)
    print(run.history[-1].counts)
