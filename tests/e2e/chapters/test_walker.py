"""The walker chapter, on the real Python."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from evolarium.runs.config.catalogue import catalogue
from evolarium.runs.run import Run
from support.widgets import finger_on, press, ready, until


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_module_page("walker/", viewport={"width": 1280, "height": 900})


def test_the_champion_walks_until_it_is_shoved_over_and_then_starts_again(page):
    shove = ready(page, "#shove")
    until(shove, "widget.dataset.distance > 0.5")
    shove.get_by_label("Shove (m/s)").fill("10")
    shove.get_by_label("Shove (m/s)").press("Enter")
    until(shove, "widget.values.strength === 10")
    assert float(shove.get_attribute("data-distance")) > 0.4
    expect(shove).to_have_attribute("data-upright", "true")
    for _ in range(20):
        shove.get_by_role("application").press("ArrowRight", delay=100)
        if shove.get_attribute("data-upright") == "false":
            break
    expect(shove).to_contain_text("Fell at")
    press(shove, "Start again")
    expect(shove).to_have_attribute("data-upright", "true")


@pytest.mark.parametrize("key", ["o", "Space", "Enter"])
def test_a_held_key_contracts_its_muscle_alone(page, key):
    puppet = ready(page, "#puppet")
    press(puppet, "Start again")
    puppet.get_by_role("button", name="Left shin" if key == "o" else "Right thigh").focus()
    page.keyboard.down(key)
    until(puppet, "widget.replay.frames.targets[2] < 0.35 && widget.replay.frames.targets[0] > 0.46")
    page.keyboard.up(key)
    until(puppet, "widget.replay.frames.targets[2] > 0.46")


def test_a_held_finger_contracts_its_muscle_alone(page):
    puppet = ready(page, "#puppet")
    press(puppet, "Start again")
    with finger_on(puppet.get_by_role("button", name="Left thigh")):
        until(puppet, "widget.replay.frames.targets[0] < 0.35 && widget.replay.frames.targets[2] > 0.46")
    until(puppet, "widget.replay.frames.targets[0] > 0.46")


def test_the_four_phases_keep_five_and_breed_fifteen(page):
    stages = ready(page, "#generation")
    for phase in ("Simulate", "Sort", "Select"):
        press(stages, phase)
    expect(stages.get_by_role("button", name="ends here")).to_have_count(15)
    press(stages, "Breed")
    expect(stages.get_by_role("button", name="kept")).to_have_count(5)
    expect(stages.get_by_role("button", name=re.compile("from #[1-5]$"))).to_have_count(15)


def test_the_race_shows_all_twenty_of_the_same_run_as_on_cpython(page):
    race, twin = ready(page, "#race"), Run.start("walker", 1, "original")
    for _ in range(2):
        press(race, "Step")
        expect(race).to_have_attribute("data-digest", twin.step().digest)
    until(race, "widget.race?.generation === 2")
    expect(race.locator(".stage")).to_contain_text("of 20")


def test_the_studies_of_the_champions_show_what_python_found(page):
    expect(ready(page, "#state").locator("ui-network")).to_be_visible()
    expect(ready(page, "#toughness").locator("ui-chart")).to_have_count(2)
    gait = ready(page, "#gait")
    last = gait.locator(".stats").inner_text()
    press(gait, "1")
    expect(gait.locator(".stats")).not_to_have_text(last, use_inner_text=True)


def test_each_exercise_links_to_settings_that_the_world_takes(page):
    links = page.locator(".exercises li > a").evaluate_all("links => links.map(link => link.href)")
    recipes = set()
    for link in links:
        query = {key: value for key, (value,) in parse_qs(urlsplit(link).query).items()}
        given = json.loads(query.get("race.settings", "{}"))
        recipes.add(str(dict(catalogue("walker").resolve(given, query.get("race.preset", "original")))))
    assert len(recipes) == len(links) == 5
