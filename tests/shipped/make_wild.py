"""wild.evo: a run in the wild that has hunters and grazers. It has no checkpoints, to be small.

Beside it goes wild.json, a recording of its next seconds, which plays while Python loads.
"""

from evolarium.runs.run import Run
from shipped.showcases import DATA, as_json

PATH = DATA / "wild.evo"
SEED, GENERATIONS = 1, 80
RECORDED_FRAMES = 80
PAINTED = ("size", "focus", "units", "first_step", "mouth", "rays", "start_energy", "plant_energy")


def start():
    return Run.start("ecosystem", SEED, "wild")


def recording(run):
    """The first frames of its next generation, without those that are born later."""
    film = run.film(run.recipe)
    frames = {name: array[:RECORDED_FRAMES] for name, array in film.frames.items()}
    things = frames["things"][:, :, 2].any(axis=0)
    creatures = things[: len(film.scene["diets"])]
    scene = {name: film.scene[name] for name in PAINTED}
    scene |= {name: film.scene[name][things] for name in ("materials", "radii")}
    frames["things"], scene["diets"] = frames["things"][:, things], film.scene["diets"][creatures]
    frames |= {name: frames[name][:, creatures] for name in ("facing", "pain")}
    return as_json(film._replace(scene=scene, frames=frames), decimals=2)


def make():
    run = start().evolve(GENERATIONS)
    for generation in run.checkpoints.generations:
        run.store.put(run.checkpoints.name(generation), None)
    run.name = "The wild"
    run.save(PATH)
    PATH.with_suffix(".json").write_bytes(recording(run))
    print(run.history[-1].counts)
