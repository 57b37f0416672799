"""The walker chapter, as a reader uses it."""

import re

import pytest
from playwright.sync_api import expect

from evolarium.runs.run import Run
from support.widgets import finger_on, press, ready


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_module_page(
        "walker/", viewport={"width": 1280, "height": 900}, reduced_motion="reduce", warm=True
    )


def test_the_champion_walks_until_it_is_shoved_over_and_then_starts_again(page):
    shove = ready(page, "#shove")
    status = shove.locator(".stats")
    press(shove, "Play")
    expect(status).to_have_text(re.compile(r"Distance\s*(0\.[5-9]|[1-9])"))
    shove.get_by_label("Shove (m/s)").fill("10")
    press(shove, "Shove on →")
    expect(status).not_to_contain_text(re.compile(r"0\.[0-4] m"))
    for _ in range(20):
        shove.get_by_role("application").press("ArrowRight", delay=100)
        if "Fell at" in status.inner_text():
            break
    expect(status).to_contain_text("Fell at")
    press(shove, "Pause")
    press(shove, "Start again")
    expect(status).to_have_text(re.compile(r"Distance\s*0\.0 m"))


def test_a_held_key_or_finger_contracts_its_muscle_alone(page):
    puppet = ready(page, "#puppet")

    def expect_contracted(muscle):
        expect(puppet.get_by_role("img")).to_have_accessible_name(re.compile(rf"Contracted: {muscle}\.$"))

    for key, focused in (("o", "Left shin"), ("Space", "Right thigh"), ("Enter", "Right thigh")):
        puppet.get_by_role("button", name=focused).focus()
        page.keyboard.down(key)
        expect_contracted("Right thigh")
        page.keyboard.up(key)
        expect_contracted("nothing")
    with finger_on(puppet.get_by_role("button", name="Left thigh")):
        expect_contracted("Left thigh")
    expect_contracted("nothing")
    press(puppet, "Pause")


def test_the_four_phases_keep_five_and_breed_fifteen(page):
    stages = ready(page, "#generation")
    for phase in ("Simulate", "Sort", "Select"):
        press(stages, phase)
    expect(stages.get_by_role("button", name="ends here")).to_have_count(15)
    press(stages, "Breed")
    expect(stages.get_by_role("button", name="kept")).to_have_count(5)
    expect(stages.get_by_role("button", name=re.compile("from #[1-5]$"))).to_have_count(15)


def test_the_race_shows_all_twenty_and_the_champions_distance_of_the_same_run_as_on_cpython(page):
    race, twin = ready(page, "#race"), Run.start("walker", 1, "original")
    for _ in range(3):
        press(race, "Step")
        expect(race).to_have_attribute("data-digest", twin.step().digest)
    expect(race.get_by_role("img", name="The walkers of generation 3, racing")).to_be_visible()
    expect(race.locator(".stage")).to_contain_text("of 20")
    expect(race).to_contain_text(
        re.compile(rf"Champion of gen. 3\s*{twin.champion.scores['distance']:.1f} m")
    )


@pytest.mark.parametrize(
    ("exercise", "changed"),
    [
        ("Use a smaller brain", r"Population: 40 .*: 8 .*Nudge a weight: 0\.2"),
        ("Give it muscles", r"Changed\. Muscle speed: 10$"),
    ],
)
def test_an_exercise_says_what_it_changed(page, exercise, changed):
    race = page.locator("#race")
    page.get_by_role("link", name=exercise).click()
    expect(race.get_by_role("status")).to_have_text(re.compile(changed))


def test_the_gait_of_another_generation_is_shown_and_kept_in_the_address(page):
    gait = ready(page, "#gait")
    expect(gait).to_contain_text(re.compile(r"In turn\s*100%"))
    press(gait, "1")
    expect(gait).to_contain_text(re.compile(r"In turn\s*0%"))
    page.wait_for_url(re.compile(r"gait\.generation=1\b"))
