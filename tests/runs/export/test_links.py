import pytest

from evolarium.errors import InputError
from evolarium.runs.export.links import follow, link_to_run, link_to_specimen
from evolarium.runs.recipe import Recipe
from evolarium.runs.run import Run
from evolarium.runs.specimen import Specimen
from evolarium.worlds.world import WORLDS
from support import bits, small_run


def test_a_link_repeats_a_run_with_its_changes_and_interventions():
    run = small_run("pellets", 2, {"brain.hidden": "none", "mutation.weight_rate": 1e-5}, seed=77)
    run.change({"episodes.shared": False, "mutation.weight_size": 1.234})
    run.cull(run.history[-1].fittest)
    run.burst(2.5)
    run.put(Specimen(run.stage, *run.champion.individual[2:], "Guest & co"))
    run.step()
    run.step()
    link = link_to_run(run)
    followed = follow(f"#{link.fragment}")
    again = Run(followed.recipe)
    assert [again.step() for _ in range(followed.generations)] == list(run.history)
    assert (followed.digest, followed.caveat, link.caveat) == (run.digest, "", "")


@pytest.mark.parametrize(
    ("world", "preset"), [(name, preset) for name in WORLDS for preset in WORLDS[name].presets]
)
def test_every_preset_survives_a_link(world, preset):
    run = Run.start(world, 3, preset)
    assert follow(link_to_run(run).fragment).recipe == run.recipe
    assert follow(f"world={world}&preset={preset}&seed=3").recipe == run.recipe


def test_a_link_names_only_what_differs_from_the_defaults():
    fragment = link_to_run(Run.start("pellets", 5, overrides={"population": 50})).fragment
    assert [pair.partition("=")[0] for pair in fragment.split("&")] == [
        *("world", "release", "generations", "population", "seed")
    ]


def test_a_link_says_when_it_cannot_repeat():
    run = small_run("pellets", 1, {"brain.hidden": "200, 200"})
    run.put(Specimen(run.stage, *run.champion.individual[2:], ""))
    link = link_to_run(run)
    assert "takes its file" in link.caveat
    assert follow(link.fragment).caveat == link.caveat

    older = follow("world=pellets&release=0.0.1&world.wind=3&population=9&seed=1")
    assert older.recipe.settings | {"oscillator.amplitude": 1.0, "neat.remove_link": 0.002} == (
        Recipe.of("pellets", overrides={"population": 9}).settings
    )
    assert "from Evolarium 0.0.1" in older.caveat
    assert "left out: world.wind" in older.caveat


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("", "names no world"),
        ("world=pelets", "did you mean pellets"),
        ("world=pellets&population=1e9", "population must be from"),
        ("world=pellets&populaton=9", "did you mean population"),
        ("world=pellets&seed=1&seed=2", "sets seed twice"),
        ("world=pellets&5:brain.hidden=3", "cannot change once"),
        ("world=pellets&0:population=3", "from 1"),
        ("world=pellets&2:burst=99", "strength must be"),
        ("world=pellets&release=0.1.0&population=5", "cut off"),
        ("individual=eAGr", "cut off"),
        pytest.param("world=pellets" + "&2:cull=100001" * 1001, "at most 1000", id="many culls"),
        pytest.param("a" * 600_000, "at most 500,000 characters", id="long"),
    ],
)
def test_a_bad_link_is_refused_with_the_cause(fragment, cause):
    with pytest.raises(InputError, match=cause):
        follow(fragment)


def test_a_link_carries_one_individual():
    run = small_run("pellets", 1)
    sent = Specimen(run.stage, *run.champion.individual[2:], "<b>&=#")
    got = follow(link_to_specimen(sent)).specimen
    assert (got.name, bits(got.individual)) == (sent.name, bits(sent.individual))
    assert got.stage.examine([got.individual], run.unseen_seeds)[0, 0] == run.champion.scores["fitness"]
