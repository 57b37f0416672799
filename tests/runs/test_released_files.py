"""Run files that each release saved. They must always open, so none is changed once its release is out.

`python tests/runs/test_released_files.py` writes those of the present version, as the last step of a release.
"""

import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1]))

from evolarium import __version__
from evolarium.runs import family
from evolarium.runs.file import from_bytes, load, save, to_bytes
from evolarium.runs.own import load_world
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run
from evolarium.runs.storage.stored import no_code
from evolarium.worlds.world import WORLDS
from support.hexagons import SMALL_WILD
from support.meddled import VARIETIES, meddled_run

FOLDER = Path(__file__).with_name("released")
GENERATIONS = 11


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.evo")), ids=lambda path: path.stem)
def test_a_released_file_opens_shows_what_it_stores_and_goes_on(path):
    run = load(path)
    assert (run.generation, len(run.recipe.interventions)) == (GENERATIONS, 3)
    assert len(Recomputation(run, 10).individuals) == run.history[9].population
    assert family.line(run, run.champion.individual.id, 100)[-1].parents == ()
    assert run.replay().world == run.recipe.world
    record = run.step()
    assert from_bytes(to_bytes(run)).history[-1] == record


def test_a_run_whose_wiring_was_cut_short_opens_though_it_would_now_be_too_large(tmp_path):
    source = "INPUTS = [*map(str, range(600))]\nOUTPUTS = INPUTS[:200]\ndef episode(brain, *_): return 1"
    (tmp_path / "wide.py").write_text(source)
    run = load(FOLDER / "own/0.1.0-wide.evo", load_world(tmp_path / "wide.py"))
    assert (run.generation, run.history[0].links, run.step().links) == (1, 1000, pytest.approx(1000, abs=10))
    assert [run.settings[key] for key in ("neat.halvings", "neat.zero_share", "episodes.race")] == [
        0,
        0,
        False,
    ]
    save(run, tmp_path / "again.evo")
    assert len(load(tmp_path / "again.evo", no_code).brain()([0] * 600)) == 200


def test_this_release_has_a_file_of_every_world():
    assert {load(path).recipe.world for path in FOLDER.glob(f"{__version__}-*.evo")} == set(WORLDS)


def write_files():
    FOLDER.mkdir(exist_ok=True)
    for path in FOLDER.glob(f"{__version__}-*.evo"):
        path.unlink()
    for variety in VARIETIES:
        save(meddled_run(variety, GENERATIONS), FOLDER / f"{__version__}-{variety}.evo")
    wild = Run.start("ecosystem", 1, "wild", SMALL_WILD).evolve(2)
    wild.event("wall", step=120)
    wild.event("meteor", 5, 5, 3)
    wild.event("drought", 20, 0.5)
    wild.name_species(1, "First")
    save(wild.evolve(GENERATIONS - 2), FOLDER / f"{__version__}-ecosystem-wild.evo")


if __name__ == "__main__":
    write_files()
