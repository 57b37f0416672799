import pytest

from evolarium.runs.storage.showcase import Showcase
from shipped import showcases as maker


@pytest.mark.parametrize("path", maker.SPECS, ids=lambda path: path.stem)
def test_what_ships_earns_its_scores_and_matches_its_recording(path):
    spec = maker.read_spec(path)
    shipped = Showcase.from_bytes(path.with_suffix(".showcase").read_bytes())
    assert list(shipped.individuals) == spec.generations
    for generation, individuals in shipped.individuals.items():
        assert shipped.score(individuals) == shipped.scores[generation]
    assert maker.recording(shipped, spec) == path.with_suffix(".json").read_bytes()


@pytest.mark.parametrize("path", maker.SPECS, ids=lambda path: path.stem)
def test_the_first_generation_still_comes_from_its_seed(path):
    spec = maker.read_spec(path)
    spec.generations = spec.generations[:1]
    shipped = Showcase.from_bytes(path.with_suffix(".showcase").read_bytes())
    assert maker.evolve(spec).scores.items() <= shipped.scores.items()
