"""A value that a person gives takes effect or is refused, and one that nobody chose is never refused."""

import json
import shutil
from pathlib import Path

import pytest

from evolarium.errors import InputError
from evolarium.runs.export.links import follow, link_to_run
from evolarium.runs.file import load, save
from evolarium.runs.run import Run

RELEASED = Path(__file__).parent / "released"
ELITES = "selection.elites"
SHORT = {"world.steps": 10, "episodes.unseen": 4}
WALK = "run walker --generations 1 --out a.evo --set world.steps=10 --set episodes.unseen=4"
OLD_LINK = (
    "world=walker&release=0.1.0&digest=a532966218c361bd&generations=4&population=10&world.steps=10"
    "&episodes.count=1&episodes.unseen=4&episodes.contenders=12&brain.hidden=none&selection.elites=25"
    "&species.target=5&3:selection.survival=0.5&3:mutation.boost=3.0&seed=1"
)
OLD_SETTINGS = json.loads((RELEASED / "0.1.0-links.json").read_bytes())
WITHOUT_EFFECT = [
    (
        "walker",
        {"population": 20, ELITES: 25},
        "elites must be at most 4, not 25: .*raise selection.survival",
    ),
    ("walker", {"population": 10, ELITES: 4}, "elites must be at most 2"),
    ("walker", {"population": 5, "selection.survival": 1, ELITES: 5}, "at most 4.*for a child"),
    ("walker", {"population": 5, "episodes.contenders": 6}, "contenders must be at most 5"),
    ("pellets", {"body.max_nodes": 4, "body.birth_nodes": 5}, "birth_nodes must be at most 4"),
    ("pellets", {"body.max_nodes": 4, "body.max_muscles": 7}, "max_muscles must be at most 6"),
    ("ecosystem", {"world.plants": 5, "world.patches": 6}, "patches must be at most 5"),
    ("walker", {"mutation.boost": 3}, "boost has no effect while mutation.patience is 0"),
    ("walker", {"species.target": 5}, "no effect while strategy is genetic; set that to species"),
    ("walker", {"neat.split": 0.5}, "no effect while brain.kind is layered; set that to .*neat"),
    ("xor", {"strategy": "cloud", "crossover.stay_off": 0.1}, "no effect while strategy is cloud"),
    ("xor", {"brain.kind": "layered", "strategy": "cma", "mutation.weight_size": 1}, "while strategy is cma"),
    ("ecosystem", {"world.sight": False, "world.sight_range": 3}, "while world.sight is false"),
]


def settings_of(result):
    assert result.status == 0, result.err
    settings = load("a.evo").settings
    Path("a.evo").unlink()
    return settings


@pytest.mark.parametrize(("world", "values", "cause"), WITHOUT_EFFECT)
def test_a_value_that_cannot_take_effect_is_refused_with_the_cause(evolarium, world, values, cause):
    pairs = [f"{key}={value}" for key, value in values.items()]
    with pytest.raises(InputError, match=cause) as refusal:
        Run.start(world, overrides=values)
    with pytest.raises(InputError, match=cause):
        follow("&".join([f"world={world}", *pairs]))
    result = evolarium(f"run {world} --generations 1 --set {' --set '.join(pairs)}")
    assert (result.status, result.err) == (2, f"evolarium: {refusal.value}\n")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("world", "preset", "values", "in_effect"),
    [
        ("pellets", "default", {"population": 20}, {ELITES: 3}),
        ("walker", "original", {"population": 8}, {ELITES: 2}),
        ("pellets", "default", {"body.max_nodes": 4}, {"body.birth_nodes": 4, "body.max_muscles": 6}),
        ("pellets", "default", {"body.max_nodes": 20}, {"body.max_muscles": 19, "world.substeps": 5}),
        ("ecosystem", "default", {"world.plants": 3}, {"world.patches": 3}),
    ],
)
def test_a_default_moves_to_the_value_that_is_in_effect(world, preset, values, in_effect):
    settings = Run.start(world, 1, preset, values).settings
    assert {key: settings[key] for key in in_effect} == in_effect


def test_as_many_elites_go_on_as_the_settings_say_before_and_after_a_change(tmp_path):
    run = Run.start("walker", overrides=SHORT | {"population": 20})

    def kept():
        before = {one.id for one in run.individuals}
        run.step()
        return len(before & {one.id for one in run.individuals})

    assert (kept(), kept(), run.settings[ELITES]) == (0, 4, 4)
    for refused in ({ELITES: 5}, {"mutation.boost": 3}, {"population": 10, ELITES: 4}):
        with pytest.raises(InputError):
            run.change(refused)
    run.change({"population": 10})
    assert (kept(), run.settings[ELITES]) == (2, 2)
    save(run, tmp_path / "a.evo")
    assert load(tmp_path / "a.evo").recipe == follow(link_to_run(run).fragment).recipe == run.recipe


def test_a_genetic_distance_can_be_set_for_sharing():
    def digest(values):
        sharing = {"population": 20, "strategy": "genetic", "selection.sharing_radius": 2}
        run = Run.start("xor", overrides=sharing | {"selection.survival": 0.5, "neat.split": 0.5} | values)
        return [run.step().digest for _ in range(4)]

    assert digest({"distance.excess": 5}) != digest({})


def test_a_link_names_no_value_that_never_had_an_effect():
    run = Run.start("walker", 1, "original", SHORT | {"strategy": "cloud"})
    fragment = link_to_run(run).fragment
    assert "selection." not in fragment
    assert Run(follow(fragment).recipe).step().digest == run.step().digest


def test_a_value_in_a_link_may_wait_for_a_change_that_switches_it_on():
    linked = follow("world=walker&mutation.boost=3&5:mutation.patience=2")
    assert follow(link_to_run(Run(linked.recipe)).fragment).recipe == linked.recipe
    with pytest.raises(InputError, match="boost has no effect"):
        follow("world=walker&mutation.patience=2&5:mutation.patience=0&6:mutation.boost=3")


def test_a_run_file_and_a_link_from_before_the_rule_open_with_the_values_in_effect(evolarium):
    shutil.copy(RELEASED / "0.1.0-too-many-elites.evo", "old.evo")
    old = load("old.evo")
    assert [old.recipe.settings_at(generation)[ELITES] for generation in (2, 3)] == [2, 5]
    assert evolarium("resume old.evo --generations 1").status == 0
    assert list(load("old.evo").history)[:4] == list(old.history)
    again = Run(follow(OLD_LINK).recipe)
    assert [again.step().digest for _ in range(4)] == [record.digest for record in old.history]


@pytest.mark.parametrize(("fragment", "settings"), OLD_SETTINGS.items(), ids=list(OLD_SETTINGS))
def test_an_old_link_and_an_old_listing_mean_what_they_did_though_defaults_have_changed(fragment, settings):
    recipe = follow(fragment).recipe
    assert json.loads(json.dumps({key: recipe.settings[key] for key in settings})) == settings
    assert Run.start(recipe.world, overrides=settings | {"strategy": "cloud"}).settings["strategy"] == "cloud"


@pytest.mark.parametrize(
    ("world", "values", "cause"),
    [
        ("walker", "mutation.weight_rate=0.5", "bears only on evolution"),
        ("walker", "episodes.count=9", "bears only on evolution"),
        ("volleyball", "world.gust=0", "bears only on evolution"),
    ],
)
def test_score_refuses_a_value_that_cannot_change_a_score(evolarium, world, values, cause):
    shutil.copy(RELEASED.parents[1] / "runs" / "released" / f"0.1.0-{world}.evo", "a.evo")
    result = evolarium(f"score a.evo --episodes 1 --set {values}")
    assert (result.status, cause in result.err) == (2, True)


def test_the_listing_undoes_neither_a_preset_nor_the_defaults_that_follow_from_a_choice(evolarium):
    listing = evolarium("settings walker").out
    Path("mine.toml").write_text(listing)
    for options in ("--preset original", "--set brain.kind=neat", "--set population=10"):
        alone = settings_of(evolarium(f"{WALK} {options}"))
        assert settings_of(evolarium(f"{WALK} {options} --settings mine.toml")) == alone
    Path("mine.toml").write_text(listing.replace("#population = 40", "population = 40"))
    settings = settings_of(evolarium(f"{WALK} --preset original --settings mine.toml"))
    assert (settings["population"], settings["brain.hidden"]) == (40, (22, 22))


def test_the_listing_of_a_preset_gives_that_preset(evolarium):
    assert evolarium("settings walker --preset original --out mine.toml") == (0, "", "")
    original = settings_of(evolarium(f"{WALK} --preset original"))
    assert settings_of(evolarium(f"{WALK} --settings mine.toml")) == original


def test_the_listing_never_replaces_an_edited_file(evolarium):
    assert [evolarium("settings xor --out mine.toml").status for _ in range(2)] == [0, 0]
    edited = Path("mine.toml").read_bytes().replace(b"#population = 150", b" population = 160")
    Path("mine.toml").write_bytes(edited)
    assert "already holds something else" in evolarium("settings xor --out mine.toml").err
    assert Path("mine.toml").read_bytes() == edited


def test_a_listing_of_every_value_still_runs_but_cannot_undo_a_preset(evolarium):
    shutil.copy(RELEASED / "0.1.0-walker.toml", "all.toml")
    assert settings_of(evolarium(f"{WALK} --settings all.toml --set population=10"))[ELITES] == 2
    assert "at most 8" in evolarium(f"{WALK} --settings all.toml --set {ELITES}=25").err
    assert "no effect" in evolarium(f"{WALK} --settings all.toml --set mutation.boost=3").err
    assert "would undo the preset" in evolarium(f"{WALK} --settings all.toml --preset original").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.toml", "# 30°\r\npopulation = 7\r\n"), ("a.json", '{"population": 7}')]
)
def test_a_settings_file_with_any_byte_order_mark_is_read(evolarium, name, text, encoding):
    Path(name).write_bytes(f"\N{BYTE ORDER MARK}{text}".encode(encoding))
    assert evolarium(f"run xor --generations 1 --json --settings {name}").records[0]["population"] == 7


def test_a_comma_in_a_whole_number_parts_thousands_and_an_ambiguous_number_is_refused(evolarium):
    assert Run.start("xor", "1,234,567", overrides={"population": "5,000"}).settings["population"] == 5000
    Path("a.toml").write_text("episodes.count = 1.000")
    Path("a.json").write_text(json.dumps({"world.shove": "1,500"}))
    assert "as 1000 or as 1," in evolarium(f"{WALK} --settings a.toml").err
    assert "as 1500 or as 1.5," in evolarium(f"{WALK} --settings a.json").err
