"""The ecosystem chapter's figures of the wild, as a reader uses them."""

import json
import re
from urllib.parse import parse_qs, quote, urlencode, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from evolarium.runs import family
from evolarium.runs.file import load
from evolarium.runs.run import Run
from support.hexagons import SMALL_WILD
from support.pages import SITE
from support.widgets import press, ready

SMALL = SMALL_WILD | {
    "world.diet_redraw": 0.5,
    "world.upkeep": 0.5,
    "world.bite_rate": 10,
    "world.regrowth": 8,
}
NAME = "<b>Wolves</b>"


@pytest.fixture(scope="module")
def page(open_module_page):
    return open_module_page("ecosystem/", reduced_motion="reduce", warm=True)


def open_origin(page, **inputs):
    """By itself, so that the shipped world is not loaded again."""
    query = urlencode({key: json.dumps(value) for key, value in inputs.items()}, quote_via=quote)
    root = re.sub(r"(ecosystem|embed|lab)/.*", "", page.url)
    page.goto(f"{root}embed/?widget=evo-ecosystem-origin&speed=max&{query}")
    return ready(page, "evo-ecosystem-origin")


def in_address(page, name):
    page.wait_for_url(re.compile(rf"\.{name}="))
    return next(
        json.loads(text)
        for key, (text,) in parse_qs(urlsplit(page.url).query).items()
        if key.endswith(f".{name}")
    )


def test_a_click_or_a_key_follows_a_creature_of_the_shipped_world_until_it_dies(page):
    figure, run = ready(page, "#wild"), load(SITE / "data" / "wild.evo")
    film, counts = run.film(run.recipe), run.history[-1].counts
    shown = figure.locator(".wild-counts")
    expect(shown).to_contain_text(
        re.compile(rf"Grazers\s*{counts['grazers']}\D.*Hunters\s*{counts['hunters']}\b", re.S)
    )

    column = int(np.argmin(film.scene["diets"][: len(run.individuals)]))
    x, y = film.frames["things"][0, column, :2] * film.scene["units"]["things"] / film.scene["size"]
    picture = figure.get_by_role("img", name="The world from above")
    side = picture.bounding_box()["width"] - 8
    picture.click(position={"x": float(4 + x * side), "y": float(4 + (1 - y) * side)})
    births = len(family.line(run, int(film.scene["ids"][column]), 10_000)) - 1
    expect(figure).to_contain_text(f"It is {births} births from a founder")
    expect(figure).to_contain_text("This grazer")
    expect(figure.get_by_role("img", name="What it sees")).to_be_visible()

    pixels = "picture => picture.querySelector('canvas').toDataURL()"
    close_up = picture.evaluate(pixels)
    press(figure, "Close up")
    assert picture.evaluate(pixels) != close_up

    picture.focus()
    before = figure.locator(".wild-creature .stats").inner_text()
    page.keyboard.press("ArrowRight" if x < 0.5 else "ArrowLeft")
    expect(figure.locator(".wild-creature .stats")).not_to_have_text(before, use_inner_text=True)

    press(figure, "Follow a hunter")
    expect(figure).to_contain_text("This hunter")
    press(figure, "Remove hunters")
    expect(figure.get_by_role("status").first).to_contain_text("The hunter was taken away")
    expect(shown).to_contain_text(re.compile(r"Hunters\s*0"))
    assert [event["name"] for event in in_address(page, "events")] == ["no_hunters"]
    assert page.url.endswith("#wild")

    press(figure, "Follow a grazer")
    close_up = figure.get_by_role("button", name="Close up")
    if close_up.get_attribute("aria-pressed") == "false":
        close_up.click()
    press(figure, "Wall")
    expect(close_up).to_have_attribute("aria-pressed", "false")


def test_it_pauses_at_the_hunters_and_what_the_reader_does_repeats_by_link_reload_and_in_the_lab(page):
    figure, run = open_origin(page, settings=SMALL), Run.start("ecosystem", 1, "wild", SMALL)
    while (hunters := run.step().counts["hunters"]) < 10:
        pass
    press(figure, "Start")
    expect(figure).to_contain_text(f"Hunters have appeared: there are {hunters} of them")
    expect(figure).to_have_attribute("data-digest", run.history[-1].digest)

    figure.get_by_role("list", name="Lineages").get_by_role("textbox").first.fill(NAME)
    press(figure, "8×")
    press(figure, "Resume")
    for name in ("Drought", "Wall", "Meteor"):
        press(figure, name)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("meteor"))
    events = in_address(page, "events")
    assert [event["name"] for event in events] == ["drought", "wall", "meteor"]
    expect(figure).to_have_attribute("data-generation", str(events[-1]["generation"]))
    press(figure, "Pause")
    while run.generation < events[-1]["generation"]:
        for event in [one for one in events if one["generation"] == run.generation + 1]:
            run.event(event["name"], *event["values"], step=event["step"])
        digest = run.step().digest
    expect(figure).to_have_attribute("data-digest", digest)

    page.reload()
    expect(figure).to_have_attribute("data-digest", digest)
    expect(figure.get_by_role("list", name="Lineages").get_by_role("textbox").first).to_have_value(NAME)
    names = in_address(page, "names")
    press(figure, "Open in the Lab")
    expect(page.locator("evo-lab-page")).to_have_attribute("data-digest", digest)
    counts = run.history[-1].counts
    expect(page.locator("ui-chart").first).to_contain_text(f"Omnivores {counts['omnivores']}")
    press(page, "Charts")
    expect(page.locator("figure", has_text="Species")).to_contain_text(NAME)

    page.evaluate("sessionStorage.clear()")
    linked = {"events": events, "names": names, "generations": run.generation, "pause-at-hunters": False}
    press(figure := open_origin(page, settings=SMALL, **linked), "Start")
    expect(figure).to_have_attribute("data-digest", digest)
    expect(figure.get_by_label(f"Name of lineage {next(iter(names))}", exact=True)).to_have_value(NAME)


def test_the_acts_of_a_link_are_announced_and_offered_back_when_the_reader_drops_them(page):
    events = [{"generation": 3, "name": "wall"}, {"generation": 4, "name": "drought"}]
    figure = open_origin(page, settings=SMALL_WILD, events=events, names={"1": NAME})
    status = figure.get_by_role("status").first
    for drop, said, back in [
        (["Reset", "Reset"], "leaves out 2 acts and 1 name", "Start again as it was"),
        (["Another world"], "leaves out 2 acts and 1 name", "Back to that world"),
        (["Drought"], "takes the place of 2 later acts", "Start again as it was"),
    ]:
        expect(status).to_contain_text("2 acts will follow, from generation 3")
        for name in drop:
            press(figure, name)
            expect(status).to_contain_text(said)
        press(figure, back)
    expect(status).to_contain_text("2 acts will follow")
    # The address holds only what differs from the frame's own inputs.
    expect(page).not_to_have_url(re.compile(r"\.(events|names|seed)="))

    page.goto(page.url.split("?")[0] + "?widget=evo-ecosystem-origin&names=" + quote('{"wolves": 1}'))
    expect(page.get_by_role("alert")).to_contain_text("names must be by lineage")


def test_the_population_limit_and_extinction_each_say_so_and_offer_a_way_on(page):
    changes = [{"generation": 2, "values": {"world.most_creatures": 30, "world.regrowth": 2}}]
    events = [{"generation": 15, "step": 9, "name": "meteor", "values": [13, 13, 99]}]
    figure = open_origin(page, settings=SMALL_WILD, changes=changes)
    press(figure, "Start")
    expect(figure.get_by_role("status").first).to_contain_text("The population had passed its limit of 30")
    expect(figure).to_have_attribute("data-generation", "1")
    press(figure, "Raise the limit")
    expect(figure).to_have_attribute("data-state", "paused")
    assert in_address(page, "changes")[0]["values"]["world.most_creatures"] == 60

    figure = open_origin(page, settings=SMALL_WILD, events=events, **{"pause-at-hunters": False})
    press(figure, "Start")
    expect(figure.get_by_role("status").first).to_contain_text("Every creature had died by step 7,009")
    expect(figure).to_have_attribute("data-generation", "14")
    press(figure, "Go back to generation 12")
    expect(figure).to_have_attribute("data-generation", "11")
    press(figure, "Resume")
    expect(figure).to_have_attribute("data-generation", re.compile(r"^(1[5-9]|[2-9]\d)$"))
    press(figure, "Pause")
