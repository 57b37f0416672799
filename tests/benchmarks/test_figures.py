"""Published learning figures follow the rule in docs/how-to/run-tests-and-benchmarks.md."""

import json
import re

import pytest

from evolarium.runs.config.catalogue import catalogue
from support.pages import SITE

README = (SITE.parent / "README.md").read_text("utf-8")


def shipped(name):
    return json.loads((SITE / "data" / f"{name}.json").read_text("utf-8"))


@pytest.mark.parametrize("topic", ["Pellets", "NEAT", "Walker", "Volleyball", "Ecosystem"])
def test_a_headline_has_enough_seeds_and_the_means_and_ranges_of_its_results_page(topic):
    page, headline = re.search(rf"^\| \[{topic}\]\((.*?)\) \|(.*)", README, re.M).groups()
    results = (SITE.parent / page).read_text("utf-8")
    figures = re.findall(r"(\S*\d)[a-z ]* \((\S+ to \S+)\)", headline)
    assert figures
    for mean, spread in figures:
        assert f"{mean} ({spread})" in results
    takes_over_a_minute = topic == "Volleyball"
    assert int(re.search(r"(\d+) seeds", headline)[1]) >= (10 if takes_over_a_minute else 20)


def test_every_finding_has_twenty_untuned_seeds_a_recipe():
    reports = [
        report for question in shipped("findings")["questions"] for report in question["reports"].values()
    ]
    seeds = {
        tuple(run["seed"] for run in recipe["runs"]) for report in reports for recipe in report["recipes"]
    }
    assert seeds == {tuple(range(1001, 1021))}


def test_the_levers_have_enough_seeds_and_end_at_the_headline():
    *steps, default = (step["pellets"] for step in shipped("levers")["steps"])
    assert min(map(len, steps)) >= 20
    assert len(default) >= 20
    assert f"{sum(default) / len(default):.2f} pellets ({min(default):.2f} to {max(default):.2f})" in README


def test_the_levers_lead_to_the_preset_reflex_and_then_to_the_default():
    known, given, recipes = catalogue("pellets"), {}, []
    for step in shipped("levers")["steps"]:
        given |= step["settings"]
        recipes.append(known.resolve(given, "original"))
    assert recipes[-2:] == [known.resolve({}, "reflex"), known.resolve({})]
