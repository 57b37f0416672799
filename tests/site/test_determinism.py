import pytest

from evolarium.runs.run import Run
from support import combinations, small, small_run
from support.hexagons import SMALL_WILD

IN_WORKER = """
from evolarium.runs import file
from evolarium.runs.run import Run

def digests(world, settings):
    run = Run.start(world, 1, overrides=settings)
    for generation in range(10):
        run.step()
        if generation == 4:
            run = file.from_bytes(file.to_bytes(run))
    return [[record.digest, record.unseen, record.mean] for record in run.history]
"""
BUSY = {
    "crossover.rate": 0.5,
    "crossover.method": "sbx",
    "mutation.decay": 0.1,
    "selection.sharing_radius": 1.0,
    "novelty.weight": 0.5,
}


@pytest.mark.parametrize(("world", "settings"), [*combinations(portable=True), ("pellets", BUSY)], ids=str)
def test_ten_generations_with_a_save_halfway_give_the_same_bits_as_on_cpython(python, world, settings):
    expected = [
        [record.digest, record.unseen, record.mean] for record in small_run(world, 10, settings).history
    ]
    assert python.run(IN_WORKER, "digests", world=world, settings=small(world) | settings) == expected


def test_the_wild_gives_the_same_bits_as_on_cpython_across_a_save(python):
    settings = SMALL_WILD | {"world.wild": True}
    run = Run.start("ecosystem", 1, overrides=settings)
    expected = [[record.digest, record.unseen, record.mean] for record in (run.step() for _ in range(10))]
    assert python.run(IN_WORKER, "digests", world="ecosystem", settings=settings) == expected


CMA_IN_WORKER = """
from evolarium.runs import file
from evolarium.runs.run import Run

def digests(full):
    settings = {"strategy": "cma", "brain.kind": "layered", "population": 12, "cma.full": full}
    whole, resumed = (Run.start("xor", 1, overrides=settings) for _ in range(2))
    for _ in range(4):
        whole.step()
        resumed.step()
        resumed = file.from_bytes(file.to_bytes(resumed))
    return [[record.digest for record in run.history] for run in (whole, resumed)]
"""


@pytest.mark.parametrize("full", [0, 100])
def test_cma_resumes_exactly_in_the_browser(python, full):
    whole, resumed = python.run(CMA_IN_WORKER, "digests", full=full)
    assert whole == resumed
    assert len(set(whole)) == 4
