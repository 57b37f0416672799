"""The Experiments page says what the findings and the code do, and its forms read what people type."""

import json
import math

import pytest

from evolarium.browser.chapters.experiments.experiment import Compare, Search
from evolarium.experiments.inference import RISK, difference
from evolarium.experiments.search import RANDOM_TRIALS
from support.pages import SITE, markup

PROSE = " ".join(markup("experiments").split())
FINDINGS = json.loads((SITE / "data/findings.json").read_text())["questions"]
WORDS = {3: "three", 10: "ten", 20: "twenty"}
TERMS = {"world": "xor", "seeds": 3, "generations": 10, "objective": "champion", "measure": "fitness"}


def test_the_questions_are_counted_rightly_and_each_changes_one_thing_in_the_pellet_world():
    assert f"Here are {WORDS[len(FINDINGS)]} questions about the creatures that chase pellets" in PROSE
    assert (
        f'"{WORDS[len(FINDINGS)].title()} questions'
        in (SITE / "chapters/experiments/findings.js").read_text()
    )
    for report in (report for finding in FINDINGS for report in finding["reports"].values()):
        baseline, *rivals = (set(one["name"].split()) - {"reflex"} for one in report["recipes"])
        assert report["terms"]["world"] == "pellets"
        assert {len(baseline ^ rival) for rival in rivals} == {1}


def test_the_risk_and_the_rule_of_thumb_are_those_of_the_verdicts():
    assert f"one verdict in {WORDS[round(1 / RISK)]}" in PROSE
    assert r"3\,s / \sqrt{n}" in PROSE
    for seeds in (10, 20, 40):
        spread_of_one = [sign * math.sqrt((seeds - 1) / seeds) for sign in (-1, 1) * (seeds // 2)]
        assert difference(spread_of_one, spread_of_one).high == pytest.approx(3 / math.sqrt(seeds), rel=0.1)


def test_half_the_population_has_twice_the_generations():
    assert "half the population has twice the generations" in PROSE
    terms, arms, _ = Compare(**TERMS, recipes=["population=40", "population=20"]).plan()
    assert [terms.budget / arm.price for arm in arms] == [10, 20]


def test_a_search_begins_and_ends_as_described():
    plan = Search(**TERMS, start="paper", over=["neat.split"], trials=30).plan()
    assert f"A search tries {WORDS[RANDOM_TRIALS]} at random" in PROSE
    winners, seeds = WORDS[plan.winners], WORDS[len(plan.fresh_seeds)]
    assert f"its {winners} best trials meet the starting recipe on {seeds} seeds" in PROSE
    assert min(plan.fresh_seeds) > plan.seeds


def test_a_recipe_or_a_range_takes_a_comma_between_thousands_or_before_a_fraction():
    _, arms, _ = Compare(
        **TERMS, recipes=["population=1,000, crossover.rate=0,25", "population=5,000"]
    ).plan()
    assert [arm.settings["population"] for arm in arms] == [1000, 5000]
    assert arms[0].settings["crossover.rate"] == 0.25
    over = ["crossover.rate=0,1..0,5", "population=1,000..5,000"]
    space = Search(**TERMS, start="default", over=over, trials=2).plan().space
    assert [(one.low, one.high) for one in space] == [(0.1, 0.5), (1000, 5000)]
