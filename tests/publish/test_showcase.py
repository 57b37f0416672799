from pathlib import Path

import pytest

from evolarium.publish import showcase as maker
from evolarium.runs.storage.showcase import Showcase

ORDERS = sorted((Path(__file__).parents[2] / "site/data").glob("*.toml"))


@pytest.mark.parametrize("path", ORDERS, ids=lambda path: path.stem)
def test_what_ships_earns_its_scores_and_matches_its_recording(path):
    order = maker.read_order(path)
    shipped = Showcase.from_bytes(path.with_suffix(".showcase").read_bytes())
    assert list(shipped.individuals) == order.generations
    for generation, individuals in shipped.individuals.items():
        assert shipped.score(individuals) == shipped.scores[generation]
    assert maker.recording(shipped, order) == path.with_suffix(".json").read_bytes()


@pytest.mark.parametrize("path", ORDERS, ids=lambda path: path.stem)
def test_the_first_exhibit_still_comes_from_its_seed(path):
    order = maker.read_order(path)
    order.generations = order.generations[:1]
    shipped = Showcase.from_bytes(path.with_suffix(".showcase").read_bytes())
    assert maker.evolve(order).scores.items() <= shipped.scores.items()
