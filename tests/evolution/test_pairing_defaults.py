"""A kind or a strategy works on its defaults outside the world that it was tuned in, and at any scale."""

import math
import tracemalloc

import numpy as np
import pytest

from evolarium.errors import InputError
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.own import load_world
from evolarium.runs.run import Run
from support import small_run

NEAT = {"brain.kind": "neat"}


@pytest.fixture
def own(tmp_path):
    def load(inputs=2, outputs=1, fitness="miss", settings=None):
        path = tmp_path / f"world{len(list(tmp_path.glob('*.py')))}.py"
        path.write_text(f"""
INPUTS, OUTPUTS = [f"i{{n}}" for n in range({inputs})], [f"o{{n}}" for n in range({outputs})]
SETTINGS = { ({"population": 20, "episodes.count": 1, "episodes.unseen": 1} | (settings or {}))!r}
def episode(brain, random, pen):
    miss = -abs(brain([0.5] * {inputs})[0] - 0.3) / 2
    return {fitness}
""")
        return load_world(path)

    return load


def evolved(world, generations, settings=None, seed=1):
    run = Run.start(world, seed, overrides=settings)
    for _ in range(generations):
        run.step()
    return run


def has_species_and_crossover(run):
    return max(run.table()["species"]) > 1 and any(len(one.parents) == 2 for one in run.individuals)


def test_choosing_neat_gives_species_and_crossover(own):
    assert has_species_and_crossover(evolved(own(), 4, NEAT))
    assert has_species_and_crossover(evolved(own(settings=NEAT), 4))
    for world in ("pellets", "ecosystem", "walker"):
        settings = Run.start(world, overrides=NEAT).settings
        assert settings["strategy"] == "species" and settings["crossover.rate"] > 0


def test_what_a_person_or_a_world_chose_wins_over_what_goes_with_neat(own):
    chosen = {"strategy": "genetic", "crossover.rate": 0.1}
    for run in (Run.start(own(), overrides=NEAT | chosen), Run.start(own(settings=chosen), overrides=NEAT)):
        assert {key: run.settings[key] for key in chosen} == chosen


def test_full_wiring_is_whole_and_can_still_grow(own):
    run = evolved(own(200, 6), 1, NEAT | {"neat.split": 1})
    assert {one.genome.size for one in run.individuals} == {201 * 6}
    run.step()
    assert max(one.genome.hidden_count for one in run.individuals) == 1


@pytest.mark.parametrize(
    ("world", "settings", "message"),
    [
        ("xor", {"neat.max_links": 2}, "neat.max_links must be at least 3"),
        ("pellets", NEAT | {"neat.max_links": 100}, "neat.max_links must be at least 150"),
        ("xor", {"neat.new_link_scale": 7}, "neat.new_link_scale must be at most 6"),
        ("xor", {"species.elites": 31}, "species.elites must be at most 30"),
        ("xor", {"species.target": 151}, "species.target must be at most 150"),
        ("xor", {"novelty.weight": 1, "population": 20, "novelty.additions": 21}, "must be at most 20"),
        ("xor", {"novelty.weight": 1, "population": 9, "novelty.archive": 4, "novelty.neighbours": 13}, "12"),
        ("walker", {"brain.kind": "oscillator", "oscillator.amplitude": 0.6}, "must be at most 0.5"),
    ],
)
def test_a_value_that_would_be_capped_is_refused(world, settings, message):
    with pytest.raises(InputError, match=message):
        Run.start(world, overrides=settings)


def test_the_cloud_changes_every_weight_of_a_large_network_and_resumes_exactly():
    run = small_run("volleyball", 1, {"brain.kind": "layered", "brain.hidden": 32})
    founders = np.array([one.genome.values for one in run.individuals])
    run.step()
    run.step()
    twin = from_bytes(to_bytes(run))
    assert twin.step() == run.step()
    centre = run.individuals[0].genome.values
    assert len(centre) == 515 and (centre != founders).all()


def test_the_cloud_tunes_the_weights_past_those_whose_shape_it_learns(own):
    """The last output's weights come after the first 300, and only the cloud moves them."""
    world = own(100, 4, "-abs(brain([0.05] * 100)[3] - 0.9)")
    run = evolved(world, 12, {"strategy": "cloud", "brain.hidden": "none", "mutation.weight_rate": 0})
    assert run.history[-1].mean > -0.1 and run.history[0].mean < -0.5


@pytest.mark.parametrize("kind", ["hybrid", "hyperneat", "layered", "masked", "modular"])
def test_species_stay_few_whatever_the_kind(kind):
    run = evolved("xor", 4, {"brain.kind": kind, "population": 60})
    assert 1 < max(record.species for record in run.history) <= run.settings["species.target"]


@pytest.mark.parametrize("world", ["xor", "poles"])
def test_hyperneat_solves_the_classic_tasks(world):
    run = Run.start(world, 11, overrides={"brain.kind": "hyperneat"})
    assert any(run.step().solved for _ in range(40))


def test_sharing_never_holds_a_table_of_every_pair():
    size = 2000
    run = evolved("xor", 1, {"population": size, "strategy": "genetic", "selection.sharing_radius": 1})
    tracemalloc.start()
    try:
        run.step()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 50e6, "such a table takes 32 MB, and is copied on its way"


@pytest.mark.parametrize(
    "settings",
    [
        {"strategy": "species"},
        {"strategy": "species", "species.stale": "below_average", "species.patience": 1},
        {"selection.sharing_radius": 1},
        {"novelty.weight": 0.5},
        {"strategy": "cloud"},
        {"strategy": "cma"},
    ],
    ids=str,
)
def test_the_scale_of_fitness_makes_no_difference_to_who_is_born(own, settings):
    """The scales are powers of two, so they change no digit. The largest spans nearly all floats."""

    def weights(scale):
        fitness = f"float('nan') if miss < -0.5 else (1 + 4 * miss) * 1.9 * {scale!r}"
        run = evolved(own(fitness=fitness), 5, {"brain.kind": "layered"} | settings)
        return [one.genome.values.tolist() for one in run.individuals]

    assert weights(2.0**-30) == weights(1.0) == weights(2.0**1021)
    assert math.isfinite(np.sum(weights(2.0**1023)))


@pytest.mark.parametrize("invalid", [math.nan, math.inf])
def test_an_invalid_score_neither_solves_nor_enters_the_hall_of_fame(invalid):
    for name, passing in (("xor", [4.0, 0.1]), ("poles", [100_000.0])):
        run = small_run(name, 1)
        scores = np.array([[invalid, *passing], [15.0, *passing]])
        assert run.stage.world.solver(run.players[:2], scores) == 1
        assert run.stage.world.solver(run.players[:1], scores[:1]) is None
    run = small_run("volleyball")
    rows = run.stage.world.play(run.ask())
    rows[:2, 0] = invalid
    run.tell(rows)
    fitness = np.where(np.isfinite(run.scores[:, 0]), run.scores[:, 0], -np.inf)
    best = run.players[fitness.argmax()].network
    run.step()
    assert [network.weights.tolist() for network in run.stage.world.memory.hall] == [best.weights.tolist()]
