"""A value takes effect or is refused, a button acts on what the fields show, and a double click is one."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from evolarium.runs.file import from_bytes
from support import small_run
from support.lab import WIDE, LabPage, link
from support.widgets import press, ready


@pytest.fixture(scope="module")
def lab(open_module_page):
    return LabPage(open_module_page(f"lab/{link()}", warm=True, **WIDE))


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def double_click(target):
    """With a pause between the clicks, in which the page answers the first."""
    target.hover()
    mouse = target.page.mouse
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        target.page.wait_for_timeout(400)


def test_fork_takes_the_generation_that_is_typed_and_none_if_that_is_refused(lab):
    lab.start(generations=8)
    box = lab.page.get_by_label("Generation", exact=True)
    box.fill("99")
    for _ in range(2):
        lab.press("Fork")
        expect(lab.page.get_by_role("alert")).to_contain_text("must be from 1 to 8")
        expect(box).to_be_focused()
    expect(lab.name).to_have_value("Pellets, seed 1")
    box.fill("5")
    lab.press("Fork")
    expect(lab.name).to_have_value("Pellets, seed 1 (from 5)")
    assert lab.digest == small_run("pellets", 5).history[-1].digest


def test_fire_takes_the_strength_that_is_typed_and_a_double_click_fires_once(lab):
    lab.start(generations=1)
    lab.tab("Play god")
    lab.page.get_by_label("Strength", exact=True).fill("7")
    double_click(button(lab.page, "Fire"))
    lab.press("Draw a new one")
    expect(lab.page.get_by_label("The body, tried out")).to_be_visible()  # It moves the button down.
    double_click(button(lab.page, "Put it in"))
    lab.advance(1)
    expect(lab.page.locator(".lab-journal span")).to_have_text(
        ["A burst of mutation, of strength 7", "“Hand-made” put in"]
    )


def test_a_name_a_seed_and_a_setting_that_are_typed_go_into_the_next_link_preset_and_run(lab):
    lab.start()
    lab.page.get_by_label("Seed", exact=True).fill("1,000")
    assert "seed=1000" in lab.share()[0]
    lab.unfold("Presets and files")
    lab.page.get_by_label("Name of the preset").fill("Seventeen")
    population, preset = lab.page.locator("[name=population]"), lab.page.get_by_label("Preset", exact=True)
    population.fill("17")
    lab.press("Keep", lab.page.get_by_role("region", name="Settings"))
    expect(preset.locator(":checked")).to_have_text("Mine: Seventeen")
    preset.select_option(label="Original")
    expect(population).to_have_value("100")
    preset.select_option(label="Mine: Seventeen")
    expect(population).to_have_value("17")
    lab.name.fill("Typed")
    lab.advance(1)
    assert lab.digest == small_run("pellets", 1, {"population": 17}, seed=1000).history[-1].digest
    expect(lab.stored("Typed")).to_be_visible()


def test_a_refused_setting_holds_back_run_but_not_pause(lab):
    lab.start(generations=1)
    lab.page.get_by_label("Find a setting").fill("mutation.weight_rate")
    box = lab.page.locator('input[name="mutation.weight_rate"]')
    box.fill("7")
    lab.press("+1 generation")
    expect(box).to_be_focused()
    box.fill("0.5")
    lab.press("+1 generation")
    lab.rests_at(2)
    run = small_run("pellets", 1)
    run.change({"mutation.weight_rate": 0.5})
    assert lab.digest == run.step().digest
    lab.press("Run")
    lab.enter(box, "7")
    expect(box).to_have_attribute("aria-invalid", "true")
    lab.press("Pause")
    expect(button(lab.page, "Run")).to_be_visible()
    box.press("Escape")


def test_a_double_click_forks_one_run_and_deletes_one_and_every_deletion_is_undone(lab):
    for seed in (11, 12, 13):
        lab.start(generations=1, seed=seed)
    double_click(button(lab.page, "Fork"))
    expect(lab.name).to_have_value("Pellets, seed 13 (from 1)")
    first, second, third = (lab.stored(f"Pellets, seed {seed}") for seed in (13, 12, 11))
    double_click(button(first, "Delete"))
    expect(first).to_have_count(0)
    expect(second).to_have_count(1)
    for row in (second, third):
        lab.press("Delete", row)
        expect(row).to_have_count(0)
    for row in (third, second):
        lab.press("Undo")
        expect(row).to_have_count(1)
    lab.press("Restore")
    expect(first).to_have_count(1)


def find(lab, words):
    lab.page.get_by_label("Find a setting").fill(words)


def test_the_lab_refuses_too_many_elites_and_their_slider_spans_what_can_be_kept(lab):
    lab.start("walker", population=20)
    field = lab.set("selection.elites", "25")
    expect(field.get_by_role("alert")).to_contain_text("at most 4, not 25: only 4 of 20 survive")
    expect(field.get_by_role("slider")).to_have_attribute("max", "4")
    expect(lab.set("selection.elites", "3").get_by_role("alert")).to_have_count(0)
    lab.set("population", "10")
    expect(lab.toast).to_contain_text("Elites is now 2")
    find(lab, "elites")
    expect(lab.page.get_by_role("textbox", name="Elites")).to_have_value("2")
    expect(lab.page.get_by_role("slider", name="Elites")).to_have_attribute("max", "2")


def test_a_refused_value_is_taken_once_another_setting_makes_room_for_it(lab):
    lab.start("walker", population=20, **{"selection.survival": 0.2})
    find(lab, "selection.")
    elites = lab.page.get_by_role("textbox", name="Elites")
    lab.enter(elites, "9")
    expect(lab.page.get_by_role("alert")).to_contain_text("at most 4")
    lab.enter(lab.page.get_by_role("textbox", name="Survivors"), "0.5")
    expect(lab.page.get_by_role("alert")).to_have_count(0)
    expect(lab.page.get_by_role("slider", name="Elites")).to_have_value("9")


def test_a_fork_takes_the_setting_that_was_changed_just_before(lab):
    lab.start(generations=4)
    lab.go_to(2)
    expect(lab.page.get_by_text("These are the settings for generation 5")).to_be_visible()
    lab.set("population", "11")
    lab.press("Fork")
    expect(lab.toast).to_contain_text("apply to both")
    lab.advance(1)
    assert [record.population for record in from_bytes(lab.export()).history] == [12, 12, 11]


def test_the_strategy_can_change_after_one_of_its_fields_and_a_saved_file_holds_only_choices(lab):
    lab.start("walker")
    lab.set("selection.survival", "0.5")
    find(lab, "strategy")
    lab.page.get_by_role("combobox", name="Strategy").select_option("cloud")
    find(lab, "haste")
    expect(lab.page.get_by_role("textbox", name="Learning rate")).to_be_visible()
    lab.unfold("Presets and files")
    saved = json.loads(lab.download(lab.page.get_by_role("button", name="Save a file")).path().read_bytes())
    assert saved == {"population": 8, "strategy": "cloud", "world.steps": 70, "episodes.unseen": 4}
    lab.upload("Load a file", "mine.toml", "selection.survival = 0.5".encode("utf-16"))
    expect(lab.toast).to_contain_text("no effect while strategy is cloud")


def test_a_strategy_brings_its_own_group_and_counts_as_no_change(lab):
    lab.start("poles", population=150, **{"brain.kind": "layered"})
    lab.unfold("Basics")
    changed = lab.page.locator("summary", has_text="changed")
    for strategy, group in {"cma": "CMA-ES", "species": "Species"}.items():
        lab.page.get_by_role("combobox", name="Strategy").select_option(strategy)
        expect(lab.page.locator("summary").get_by_text(group, exact=True)).to_be_visible()
        expect(changed).to_have_count(0)
    lab.set("population", "20")
    expect(changed).to_contain_text(["Basics"])
    expect(changed).to_have_count(1)


def test_a_new_run_starts_from_an_old_link_with_values_that_had_no_effect(lab):
    lab.start("walker", 1, release="0.1.0", seed=1, **{"selection.elites": 25, "species.target": 5})
    lab.press("New run")
    lab.rests_at(0)
    find(lab, "elites")
    expect(lab.page.get_by_role("textbox", name="Elites")).to_have_value("2")


def test_a_figure_says_which_linked_value_it_did_not_apply_and_its_form_goes_on_working(open_page):
    settings = json.dumps({"population": 20, "world.steps": 10, "selection.elites": 25})
    inputs = {"widget": "evo-run", "world": "walker", "settings": settings, "show": "population selection."}
    figure = ready(open_page(f"embed/?{urlencode(inputs)}", warm=True, **WIDE), "evo-run")
    expect(figure.get_by_role("alert")).to_contain_text("selection.elites must be at most 4, not 25")

    def enter(label, text):
        figure.get_by_role("textbox", name=label).fill(text)
        figure.get_by_role("textbox", name=label).press("Enter")

    enter("Sharing radius", "1")
    enter("Sharing shape", "2")
    enter("Sharing radius", "0")
    expect(figure.get_by_role("textbox", name="Sharing shape")).to_have_count(0)
    expect(figure.get_by_role("alert")).to_have_count(0)
    enter("Elites", "5")
    expect(figure.get_by_role("alert")).to_contain_text("at most 4, not 5")
    enter("Elites", "3")
    enter("Population", "10")
    expect(figure.get_by_role("textbox", name="Elites")).to_have_value("2")
    press(figure, "Step")
    expect(figure).to_have_attribute("data-generation", "1")
