"""Run files that each release saved. They must always open, so none is ever edited or made again.

At a release, add its files with `python tests/runs/test_released_files.py`.
"""

import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1]))

from evolarium import __version__
from evolarium.runs import family
from evolarium.runs.file import from_bytes, load, save, to_bytes
from evolarium.runs.past import Recall
from evolarium.runs.specimen import Specimen
from evolarium.worlds.world import WORLDS
from support import small_run

FOLDER = Path(__file__).with_name("released")
GENERATIONS = 11


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.evo")), ids=lambda path: path.stem)
def test_a_released_file_opens_shows_what_it_stores_and_goes_on(path):
    run = load(path)
    assert (run.generation, len(run.recipe.interventions)) == (GENERATIONS, 3)
    assert len(Recall(run, 10).individuals) == run.history[9].population
    assert family.line(run, run.champion.individual.id, 100)[-1].parents == ()
    assert run.replay().world == run.recipe.world
    record = run.step()
    assert from_bytes(to_bytes(run)).history[-1] == record


def add_files():
    FOLDER.mkdir(exist_ok=True)
    for world in WORLDS:
        if not (path := FOLDER / f"{__version__}-{world}.evo").exists():
            run = small_run(world, 2)
            run.change({"population": run.settings["population"] + 2})
            run.cull(run.history[-1].fittest)
            run.burst()
            run.put(Specimen(run.stage, *run.champion.individual[2:], "Champion"))
            while run.generation < GENERATIONS:
                run.step()
            save(run, path)


if __name__ == "__main__":
    add_files()
