"""In a comparison or a search, a value must take effect in at least one recipe."""

import shutil
from pathlib import Path

import pytest

from evolarium.experiments.plan import Plan

SMALL = "--set population=10 --generations 1 --workers 1 --json"
COMPARE = f"compare xor --seeds 3 {SMALL}"
SEARCH = f"search xor --trials 4 --seeds 1 --winners 1 --fresh-seeds 3 {SMALL}"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            f"{COMPARE} default paper --set cloud.haste=2",
            "no effect while strategy is species",
        ),
        (f"{COMPARE} default cloud.haste=2", "cloud.haste has no effect"),
        (f"{COMPARE} strategy=cloud own.toml", "cloud.haste has no effect"),
        (f"{COMPARE} population=8 population=9", "population has no effect where a recipe sets its own"),
        (f"{COMPARE} default strategy=genetic --set selection.elites=3", "elites must be at most 2"),
        (f"{SEARCH} --over neat.density", "neat.density has no effect while neat.wiring is full"),
        (f"{SEARCH} --over neat.split --set cloud.haste=2", "cloud.haste has no effect"),
        (f"{SEARCH} --over selection.elites=0..9 --set strategy=genetic", "elites must be at most 2, not 9"),
    ],
)
def test_a_value_that_no_recipe_can_use_is_refused_before_the_work(evolarium, line, cause):
    Path("own.toml").write_text("cloud.haste = 2")
    result = evolarium(line)
    assert (result.status, cause in result.err) == (2, True), result.err
    assert [path.name for path in Path().iterdir()] == ["own.toml"]


def test_a_shared_value_need_only_take_effect_in_one_recipe(evolarium):
    [printed] = evolarium(f"{COMPARE} default strategy=cloud --set cloud.haste=2").records
    assert {run["job"]["settings"].get("cloud.haste") for run in printed["runs"]} == {None, 2}


def test_every_recipe_that_a_search_prints_can_be_compared(evolarium):
    line = f"{SEARCH} --over strategy=species/cloud --over cloud.haste --set species.target=2"
    trials = evolarium(line).records[0]["report"]["trials"]
    recipes = {trial["values"]["strategy"]: trial["recipe"] for trial in trials}
    assert evolarium(f"{COMPARE} '{recipes['species']}' '{recipes['cloud']}'").status == 0


def test_a_search_with_no_range_spans_what_can_take_effect():
    given = {"strategy": "genetic", "population": 20}
    assert [one.high for one in Plan("xor", ["selection.elites"], given=given).space] == [4]
    over = ["population=10..50", "selection.elites", "selection.survival=0.1..0.5"]
    assert Plan("xor", over, given=given).space[1].high == 25


def test_a_journal_from_before_the_rule_still_opens(evolarium):
    shutil.copy(Path(__file__).parent / "released" / "0.1.0-too-many-elites.jsonl", "old.journal")
    result = evolarium("reproduce old.journal --recipe selection.elites=25 --seed 1001")
    assert result.status == 0, result.err
