"""The lasting world: its births, deaths and diets, its events, and how it fits into a run."""

import json
import math
from functools import cache
from unittest import mock

import numpy as np
import pytest
from pytest import approx

import evolarium
from evolarium import cli
from evolarium.browser.chapters.ecosystem.wild import lineages
from evolarium.browser.engine import inspection, session
from evolarium.browser.engine.open_run import find
from evolarium.errors import InputError, RunEnded
from evolarium.runs import family, file
from evolarium.runs.export import links
from evolarium.runs.past import Recomputation
from evolarium.runs.run import Run
from evolarium.runs.score import score
from evolarium.runs.specimen import Specimen
from evolarium.worlds.ecosystem import lineages as pruning
from evolarium.worlds.ecosystem import wild
from evolarium.worlds.ecosystem.arena import ACCOUNTS, TO_PREDATORS
from support import same_bits
from support.hexagons import SMALL_WILD, Scene, active


def small_wild(generations=0, seed=1, **settings):
    run = Run.start("ecosystem", seed, "wild", SMALL_WILD | settings)
    for _ in range(generations):
        run.step()
    return run


@cache
def evolved():
    return small_wild(6)


def copy_of(run):
    return file.from_bytes(file.to_bytes(run))


def scene(*creatures, diets, **more):
    return Scene(*creatures, diets=diets, wild=True, upkeep=0, motor_cost=0, start_energy=50, **more)


@pytest.mark.parametrize(("diet", "gain", "left"), [(0, 20, 0), (0.5, 5, 0), (0.9, 0, 20)])
def test_a_plant_gives_less_the_more_meat_is_in_the_diet(diet, gain, left):
    arena = scene((16, 16, 0), diets=[diet], plants=[(17, 16)], plant_energy=20, graze_rate=200)
    arena.step()
    assert arena.arena.things.energy.tolist() == [50 + gain, left]


@pytest.mark.parametrize(("diet", "trade_off", "taken"), [(0, 1, 0), (0.5, 1, 5), (0.5, 0, 10), (1, 1, 20)])
def test_a_bite_takes_by_the_biters_diet_and_yields_a_share(diet, trade_off, taken):
    rates = {"bite_rate": 200, "meat_yield": 0.25, "trade_off": trade_off}
    arena = scene((16, 16, 0), (17.1, 16, 0), diets=[diet, 0], **rates)
    arena.step()
    assert arena.arena.things.energy.tolist() == [50 + taken / 4, 50 - taken]


def test_wide_rays_leave_no_gap_and_show_diet_as_colour():
    for degrees in range(-110, 111, 7):
        x, y = 16 + 4 * math.cos(math.radians(degrees)), 16 + 4 * math.sin(math.radians(degrees))
        seen = active(scene((16, 16, 0), (x, y, 0), diets=[0, 0.75], field_of_view=260).step(), "sees")
        grazer, hunter = (max(active(seen, f"{food}-eater").values()) for food in ("plant", "meat"))
        assert hunter == approx(3 * grazer)
        assert degrees == approx(0, abs=20) or all(("left" in name) == (degrees > 0) for name in seen)


def test_energy_balances_exactly_on_every_step_with_births_deaths_and_events():
    run, advance, steps = small_wild(**{"world.lifespan": 30}), wild.Season.advance, []
    bitten = []
    founders = run.settings["population"] * run.settings["world.start_energy"]

    def checked(season, count):
        advance(season, count)
        arena = season.wild.arena
        held = math.fsum([*arena.things.energy, arena.dissipated[0]])
        assert held == founders + run.settings["world.plant_energy"] * arena.sprouted[0]
        assert arena.things.energy.min() >= 0
        assert arena.headcount == len(season.living) == len(season.scores)
        steps.append(count)
        bitten.append(arena.creatures.ledger[TO_PREDATORS::ACCOUNTS].max())

    run.event("meteor", 5, 5, 4, step=300)
    run.event("no_hunters", step=490)
    with mock.patch.object(wild, "LONGEST_STRETCH", 1), mock.patch.object(wild.Season, "advance", checked):
        record = run.step()
    assert steps == [1] * 500
    assert min(record.counts["births"], record.counts["deaths"], max(bitten)) > 0


def test_the_counts_add_up_and_founders_all_graze():
    run, alive = evolved(), SMALL_WILD["population"]
    for record in run.history:
        alive += record.counts["births"] - record.counts["deaths"]
        assert record.population == alive == sum(record.histogram)
        assert sum(record.counts[role] for role in ("grazers", "omnivores", "hunters")) == alive
    diets = np.array([one.body for one in run.individuals])
    assert (record.counts["grazers"], record.counts["hunters"]) == (sum(diets < 1 / 3), sum(diets > 2 / 3))
    first = Run(run.recipe).film(run.recipe).scene
    assert not first["diets"][first["parents"] == 0].any()


def test_each_of_the_living_descends_from_a_founder_through_its_true_parents():
    run = small_wild(3, **{"world.lifespan": 25, "world.plant_energy": 60})
    for one in run.individuals:
        line = family.line(run, one.id, 1000)
        assert [relative.parents for relative in line] == [*((older.id,) for older in line[1:]), ()]
        assert (line[0].trait, line[-1].trait, line[-1].born) == (approx(one.body), 0, 1)
    assert any(
        len(row.ids) > record.population for row, record in zip(run.ancestry, run.history, strict=True)
    )


def meddle(run):
    run.event("wall", step=120)
    run.event("drought", 20)
    run.step()
    run.event("meteor", "10", 12.5, 5, step=333)
    run.event("no_hunters", step=333)
    run.event("no_wall", step=499)
    run.cull(run.individuals[0].id)
    run.burst()
    run.put(Specimen(run.stage, run.champion.individual.genome, 1.0, "Wolf"))
    run.change({"world.upkeep": 0.8})
    run.step()
    run.step()
    return run


@pytest.mark.parametrize("kind", ["layered", "modular", "neat"])
def test_a_run_with_events_repeats_from_a_save_a_link_and_a_fork(kind):
    run = meddle(small_wild(1, **{"brain.kind": kind}))
    linked = Run(links.follow(links.link_to_run(run).fragment).recipe)
    assert [linked.step() for _ in run.history] == list(run.history)
    assert meddle(copy_of(Recomputation(run, 1).fork())).history == run.history
    assert copy_of(run).step() == run.step()


def test_films_join_up_and_an_event_leaves_the_frames_before_it_alone():
    run = copy_of(evolved())
    before, film = (
        Recomputation(run, 5).finish().film(run.recipe),
        run.film(run.recipe, run.individuals[-1].id),
    )

    def living(replay, frame):
        rows = zip(replay.scene["ids"].tolist(), replay.frames["things"][frame].tolist(), strict=False)
        return {id: row for id, row in rows if row[2]}

    assert living(before, 500) == living(film, 0)
    assert film.frames["neurons"][1].any()
    run.event("meteor", 13, 13, 8, step=137)
    struck = run.film(run.recipe)
    assert living(struck, 137) == living(film, 137)
    assert len(living(struck, 138)) < len(living(film, 138))
    run.step()
    assert list(living(struck, 500)) == [one.id for one in run.individuals]


def test_nothing_crosses_the_wall_a_drought_starves_and_hunters_can_be_taken_away():
    def after(*event):
        run = copy_of(evolved())
        run.event(*event)
        return run.film(run.recipe), run.step()

    (film, _), middle = after("wall"), SMALL_WILD["world.size"] / 2
    x, _, energy = film.frames["things"][:, : len(film.scene["ids"])].T * film.scene["units"]["things"]
    sides = [set(np.sign(xs[alive > 0] - middle)) for xs, alive in zip(x, energy, strict=True)]
    assert {len(side) for side in sides} <= {0, 1}
    assert abs(x[energy > 0] - middle).min() > 1.2
    assert after("drought", 50, 0.3)[1].counts["births"] < after("drought", 0)[1].counts["births"] * 0.7
    film, _ = after("no_hunters")
    assert evolved().history[-1].counts["hunters"] > 0
    assert film.scene["diets"][film.scene["born"] <= film.scene["first_step"]].max() <= 2 / 3


@pytest.mark.parametrize(
    ("change", "words"),
    [("world.upkeep=20", "Every creature had died by step"), ("world.plant_energy=900", "its limit of 150")],
)
def test_extinction_and_a_boom_end_in_a_message_with_the_run_kept(change, words, tmp_path, capsys):
    path = tmp_path / "wild.evo"
    small_wild(1, **{"world.most_creatures": 150}).save(path)
    with pytest.raises(SystemExit) as stop:
        cli.main(["resume", str(path), "--generations", "20", "--set", change, "--workers", "2", "--json"])
    assert stop.value.code == 0
    assert words in capsys.readouterr().err
    run = evolarium.load(path)
    kept = run.generation
    run.change(dict([change.split("=")]))
    with pytest.raises(RunEnded, match=f"kept as it was after generation {kept}"):
        run.step()
    assert words in run.film(run.recipe).note
    assert run.evolve(5, progress=False).generation == kept
    run.change({"world.upkeep": 1, "world.plant_energy": 20, "world.most_creatures": 2000})
    assert json.dumps(run.step().flat()["hunters"]).isdigit()


@pytest.mark.parametrize(
    "given",
    [{"strategy": "species"}, {"selection.elites": 3}, {"crossover.rate": 0.5}, {"episodes.count": 2},
     {"novelty.weight": 0.5}, {"world.hearing": False}, {"world.sound_range": 3}],
    ids=str,
)  # fmt: skip
def test_a_setting_with_no_effect_in_the_wild_is_refused(given):
    with pytest.raises(InputError, match=r"has no effect while world\.wild is true"):
        small_wild(**given)


def test_what_cannot_be_done_is_refused_and_changes_nothing():
    run, rounds = copy_of(evolved()), Run.start("ecosystem")
    recipe = run.recipe
    for words, act in {
        "cannot change": lambda: run.change({"population": 10}),
        "no event 'flood'": lambda: run.event("flood"),
        "takes no numbers": lambda: run.event("wall", 1),
        "radius must be": lambda: run.event("meteor", 1, 1, math.nan),
        "step must be": lambda: run.event("wall", step=500),
        "only a lasting world": lambda: rounds.event("wall"),
        "a diet must be": lambda: Specimen(run.stage, run.champion.individual.genome, 2.0, "Odd"),
        "no effect while world.wild is false": lambda: rounds.change({"world.upkeep": 2}),
    }.items():
        with pytest.raises(InputError, match=words):
            act()
    assert run.recipe == recipe


def test_score_tries_the_living_and_can_blind_them():
    seeing, blind = (score(evolved(), 4, overrides={"world.sight": sight}) for sight in (True, False))
    assert seeing["population"]["plants"] > blind["population"]["plants"]
    assert seeing["champion"]["diet"] == evolved().champion.individual.body


def test_a_page_gets_a_bounded_tree_whose_names_are_saved():
    with mock.patch.object(pruning, "MOST_EXTINCT", 3):
        handle = session.read_file(file.to_bytes(small_wild(6)), "wild.evo")
    run = find(handle)
    assert len(run.memories.world.wild.lineages.kept) == run.history[-1].species + 3
    session.name_species(handle, int(run.scored.species[-1]), "<b>Wolves</b>")
    tree = lineages(session.read_file(session.export(handle, "evo"), "named.evo"), 1000)["lineages"]
    assert [one["name"] for one in tree if one["name"]] == ["<b>Wolves</b>"]
    assert sum(one["sizes"][-1] for one in tree) == run.history[-1].population
    assert {one["parent"] for one in tree} <= {0, *(one["species"] for one in tree)}
    assert inspection.has(handle, 6)
    member = inspection.population(handle, 6)["members"][0]
    assert member["id"] == inspection.champion(handle)["id"]
    replay = inspection.replay(handle, 6, member["id"])["replay"]
    assert replay.scene["ids"][replay.scene["focus"]] == member["id"]


def test_the_compiled_wild_gives_the_same_bits_as_plain_python():
    tiny = {
        "population": 2,
        "world.size": 6,
        "world.plants": 3,
        "world.start_energy": 200,
        "world.maturity": 5,
    }
    run = small_wild(**tiny, **{"brain.hidden": 1, "world.rays": 2})
    with mock.patch.object(wild, "STEPS_A_GENERATION", 53), same_bits("evolarium.worlds.ecosystem.life"):
        assert run.film(run.recipe, 100_001).scene["parents"].any()
