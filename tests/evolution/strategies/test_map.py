import math

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evolarium
from evolarium.errors import InputError
from evolarium.evolution.grid import Axis, fitted
from evolarium.runs import family
from evolarium.runs.evolver import Snapshot
from evolarium.runs.export import links
from evolarium.runs.file import from_bytes, to_bytes
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run
from evolarium.runs.storage.codec import encode, pack, unpack
from support import bits, small_run
from support.parts import unzipped, zipped

MAP = {"strategy": "map"}
UNIT_SQUARE = {"map.x_range": "fixed", "map.y_range": "fixed", "map.columns": 4, "map.rows": 4}


def told(run, score):
    """A generation in which `score(individual)` gives fitness and the two measures."""
    run.ask()
    return run.tell(np.array([score(one) for one in run._asked.individuals], np.float64))


def snake_map(**settings):
    return small_run("snake", 0, MAP | UNIT_SQUARE | settings)


def cells_of(run):
    return {(elite.column, elite.row): elite for elite in run.elites()}


def test_each_cell_holds_the_fittest_that_ever_fell_in_it_and_all_of_them_breed():
    run, best, parents = snake_map(), {}, set()

    def score(one):
        fitness, x, y = np.random.default_rng(one.id).uniform(-0.2, 1.2, 3)
        cell = tuple(min(3, max(0, math.floor(4 * value))) for value in (x, y))
        best[cell] = max(best.get(cell, (-1, 0)), (fitness, one.id))
        return fitness, x, y

    for _ in range(30):
        elites = {elite.individual.id: cell for cell, elite in cells_of(run).items()}
        assert told(run, score).flat()["cells"] == len(best)
        parents |= {elites[id] for one in run.individuals if one.born == run.generation for id in one.parents}
    assert {cell: (e.scores["fitness"], e.individual.id) for cell, e in cells_of(run).items()} == best
    assert len(parents) == 16
    assert sum(one.born < run.generation for one in run.individuals) == 1, "with no luck, one plays again"


@pytest.mark.parametrize(("retests", "holder"), [(0.2, "steady"), (0, "lucky")])
def test_a_lucky_score_loses_its_cell_to_the_one_that_it_displaced(retests, holder):
    run, ids = snake_map(**{"map.retests": retests}), {"steady": 100_001, "lucky": 400_005}

    def score(one):
        if one.id == ids["steady"]:
            return 5 + run.generation % 2 / 10, 0.1, 0.1
        return 9 if one.id == ids["lucky"] and run.generation == 3 else 0, 0.1, 0.1

    for _ in range(4):
        told(run, score)
    assert run.elites()[0].individual.id == ids["lucky"]
    told(run, score)
    assert [elite.individual.id for elite in run.elites()] == [ids[holder]]


def test_every_elite_plays_again_and_is_placed_by_its_mean():
    run, seen, rng = snake_map(), {}, np.random.default_rng(1)

    def score(one):
        place = np.random.default_rng(one.id).uniform(0, 1, 2) + rng.normal(0, 0.05, 2)
        seen.setdefault(one.id, []).append([rng.normal(0, 0.1) + (10 if one.born == 1 else 0), *place])
        return seen[one.id][-1]

    for _ in range(12):
        told(run, score)
    founders = [elite for elite in run.elites() if elite.individual.born == 1]
    assert len(founders) > 5
    for one, column, row, scores, tests in founders:
        means = np.mean(seen[one.id], axis=0)
        assert 1 < tests == len(seen[one.id])
        assert list(scores.values()) == pytest.approx(means)
        assert [column, row] == np.clip(means[1:] * 4, 0, 3).astype(int).tolist()


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_an_invalid_score_or_measure_gets_no_cell(bad):
    run = small_run("snake", 0, MAP)
    assert told(run, lambda one: np.roll([bad, 1, 1], one.id)).counts == {"cells": 0}
    assert from_bytes(to_bytes(run)).elites() == []
    assert told(run, lambda one: (1, 1e308 if one.id % 2 else -1e308, 1)).counts == {"cells": 2}
    assert not any(one.parents for one in run.individuals)
    assert told(run, lambda one: (bad, 1, 1)).counts == {"cells": 1}, "the one that played again is dropped"


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4), st.integers(1, 100)
)
def test_an_automatic_range_spans_any_values_and_wastes_little(values, cells):
    least, most = np.clip([min(values), max(values)], -1e300, 1e300)
    axis = fitted("m", cells, np.array(values), None)
    span, places = axis.high - axis.low, axis.places(np.array(values))
    assert axis.low - span * 1e-6 <= least <= most <= axis.high + span * 1e-6
    assert 0 <= places.min() <= places.max() < cells
    if cells >= 10 and most - least > max(1e-290, 1e-6 * abs(most)):
        assert most - least > 0.6 * span


def test_an_automatic_range_changes_only_when_it_must_or_is_mostly_empty():
    axis = fitted("m", 20, np.array([0.02, 0.97]), None)
    assert axis == Axis("m", 0, 1, 20)
    assert fitted("m", 20, np.array([0.2, 0.75]), axis) is axis
    assert fitted("m", 20, np.array([0, 1.1]), axis).high == pytest.approx(1.2)
    assert fitted("m", 20, np.array([0, 0.1]), axis).high == pytest.approx(0.1)


def test_after_a_change_of_the_world_every_elite_is_scored_again_before_it_has_a_cell():
    run = small_run("pellets", 8, MAP)
    before = [elite.individual.id for elite in run.elites()]
    assert len(before) > 12
    run.change({"world.seconds": 1})
    played = set()
    while not played or run.strategy.waiting:
        run.step()
        played |= {one.id for one in run.individuals}
        assert {elite.individual.id for elite in run.elites()} <= played
        assert bits(from_bytes(to_bytes(run)).strategy.kept) == bits(run.strategy.kept)
    assert set(before) <= played


@pytest.mark.parametrize("kind", ["layered", "neat"])
def test_the_elites_outlive_a_new_muscle(kind):
    run = small_run("course", 4, MAP | {"brain.kind": kind})
    before, muscles = {elite.individual.id for elite in run.elites()}, run.settings["world.muscles"]
    taken = {frozenset(link) for link in (*muscles, *run.settings["world.bones"])}
    run.change({"world.muscles": (*muscles, next((0, n) for n in range(1, 9) if {0, n} not in taken))})
    run.step()
    assert run.strategy.waiting
    run = from_bytes(to_bytes(run))
    while run.strategy.waiting:
        run.step()
    assert len(before & {elite.individual.id for elite in run.elites()}) > len(before) / 3
    assert {len(run.stage.player(one).network.outputs) for one in run.strategy.kept} == {len(muscles) + 1}


def test_a_change_of_the_grid_sorts_the_same_elites_anew():
    run = small_run("pellets", 5, MAP | {"map.retests": 0})
    fittest = run.elites()[0]
    run.change({"map.x": "progress", "map.columns": 3, "map.rows": 2})
    assert 1 < run.step().counts["cells"] <= 6
    assert run.strategy.memory.axes[0].measure == "progress"
    assert run.elites()[0].scores["fitness"] == max(fittest.scores["fitness"], run.history[-1].best)


@pytest.mark.parametrize("kind", ["layered", "neat"])
def test_the_map_is_the_same_from_a_file_a_link_the_past_and_a_fork(kind):
    run, maps = small_run("pellets", 0, MAP | {"brain.kind": kind, "crossover.rate": 0.5}), {}
    for generation in range(1, 14):
        if generation == 6:
            run.change({"world.seconds": 1})
            run.cull(run.elites()[0].individual.id)
        run.offspring()
        run.step()
        maps[generation] = encode(run.elites())
    reopened, linked = from_bytes(to_bytes(run)), Run(links.follow(links.link_to_run(run).fragment).recipe)
    for past in (7, 12):
        assert encode(Recomputation(reopened, past).fork().elites()) == maps[past]
    for _ in range(13):
        linked.step()
    assert reopened.step() == linked.step() == run.step()
    assert encode(reopened.elites()) == encode(linked.elites()) == encode(run.elites())


def test_an_elite_that_is_not_in_the_last_generation_has_its_children_and_can_be_culled():
    run, born = small_run("pellets", 0, MAP | {"map.retests": 0}), []
    for _ in range(8):
        run.step()
        born += run.individuals
    late = next(one for one in reversed(born) if one.born > 3 and one.parents[0] < 200_000)
    assert late.id in [child.id for child in family.family(run, late.parents[0]).children]
    eldest = min(elite.individual.id for elite in run.elites())
    run.cull(eldest)
    for _ in range(3):
        run.step()
        assert all(eldest not in (one.id, *one.parents) for one in run.individuals)
    assert eldest not in [one.id for one in run.strategy.kept]


def test_a_file_whose_map_has_lost_its_elites_is_refused():
    parts = unzipped(to_bytes(small_run("snake", 2, MAP)))
    last = msgspec.structs.replace(unpack(parts["last"], Snapshot, ""), kept=msgspec.Raw(encode([])))
    with pytest.raises(InputError, match="map of generation 2 does not hold together"):
        from_bytes(zipped(parts | {"last": pack(last, "")}))


def test_a_function_with_measures_gets_a_map_whose_brains_can_be_played():
    def episode(brain):
        left, right = brain([1.0, 0.5])
        return {"fitness": -abs(left + right), "Left": left, "right": right}

    run = evolarium.evolve(episode, inputs=2, outputs=2, generations=3, settings=MAP | {"map.y": "Left"})
    assert [axis.measure for axis in run.strategy.memory.axes] == ["right", "Left"]
    assert run.table()["cells"][-1] == len(run.elites()) > 50
    for elite in run.elites():
        assert episode(run.brain(elite.individual)) == elite.scores


def test_a_world_with_one_measure_has_one_row():
    run = small_run("poles", 2, MAP)
    assert len(run.elites()) > 1
    assert {elite.row for elite in run.elites()} == {0}


@pytest.mark.parametrize(
    ("world", "settings", "cause"),
    [
        ("snake", {"map.x": "effort"}, "must be one of auto, length, moves"),
        ("snake", {"map.x": "moves", "map.y": "moves"}, "both moves"),
        ("snake", {"map.x_high": 5}, "while map.x_range is auto"),
        ("snake", {"map.x_range": "fixed", "map.x_low": 1}, "must be above map.x_low"),
        ("snake", {"novelty.weight": 1}, "while strategy is map"),
        ("poles", {"map.rows": 5}, "only one measure"),
        (
            "snake",
            {"brain.kind": "layered", "brain.hidden": 64, "map.rows": 100, "map.columns": 100},
            "full map",
        ),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(world, settings, cause):
    with pytest.raises(InputError, match=cause):
        Run.start(world, overrides=MAP | settings)
