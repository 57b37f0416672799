"""The shipped findings must still be what this code gives."""

import json

import pytest

from benchmarks.bench_findings import QUESTIONS, SEEDS, WORLD
from evolarium.experiments.arms import read_recipe
from evolarium.experiments.inference import difference
from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.export.links import follow
from evolarium.runs.run import Run
from shipped.make_findings import PATH

FINDINGS = json.loads(PATH.read_text())["questions"]
OPENINGS = {recipe: opening for finding in FINDINGS for recipe, opening in finding["openings"].items()}


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.id)
def test_each_question_has_effects_that_follow_from_twenty_seeds_a_recipe(question):
    (finding,) = (one for one in FINDINGS if one["id"] == question.id)
    for report in finding["reports"].values():
        assert [one["name"] for one in report["recipes"]] == [question.baseline, *question.rivals.values()]
        baseline, *others = ([dot["value"] for dot in one["runs"]] for one in report["recipes"])
        for rival, values in zip(report["recipes"][1:], others, strict=True):
            effect = difference(baseline, values, len(others))
            assert len(baseline) == len(values) == 20
            assert rival["effect"]["low"] == pytest.approx(effect.low, abs=2e-3)
            assert rival["verdict"] == ("lower", "cannot tell", "higher")[effect.sign + 1]


@pytest.mark.parametrize("finding", FINDINGS, ids=lambda finding: finding["id"])
def test_a_runs_link_leads_to_its_recipe(finding):
    for recipe in (one for report in finding["reports"].values() for one in report["recipes"]):
        run = Run.start(WORLD, SEEDS[0], *read_recipe(WORLD, recipe["name"]))
        linked, in_use = follow(recipe["runs"][0]["link"]).recipe, catalogue(WORLD).in_use(run.settings)
        assert [linked.settings_at(0)[key] for key in in_use] == [run.settings[key] for key in in_use]


@pytest.mark.parametrize("recipe", OPENINGS)
def test_each_recipe_still_begins_as_it_did(recipe):
    generations, digest = OPENINGS[recipe]
    run = Run.start(WORLD, SEEDS[0], *read_recipe(WORLD, recipe))
    assert [run.step().digest for _ in range(generations)][-1] == digest
