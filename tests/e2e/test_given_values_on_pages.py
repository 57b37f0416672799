"""In a form, a value takes effect or is refused, and what was entered earlier never blocks the way."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from evolarium.runs.file import from_bytes
from support.lab import LabPage, link
from support.widgets import press, ready

WIDE = {"viewport": {"width": 1280, "height": 900}}


@pytest.fixture(scope="module")
def lab(open_module_page):
    return LabPage(open_module_page(f"lab/{link('walker')}", **WIDE))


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
    lab.start("walker", 4)
    lab.go_to(2)
    expect(lab.page.get_by_text("These are the settings for generation 5")).to_be_visible()
    lab.set("population", "11")
    lab.press("Fork")
    expect(lab.toast).to_contain_text("apply to both")
    lab.advance(1)
    assert [record.population for record in from_bytes(lab.export()).history] == [8, 8, 11]


def test_the_strategy_can_change_after_one_of_its_fields_and_a_saved_file_holds_only_choices(lab):
    lab.start("walker")
    lab.set("selection.survival", "0.5")
    find(lab, "strategy")
    lab.page.get_by_role("combobox", name="Strategy").select_option("cloud")
    find(lab, "haste")
    expect(lab.page.get_by_role("textbox", name="Haste")).to_be_visible()
    lab.unfold("Presets and files")
    saved = json.loads(lab.download(lab.page.get_by_role("button", name="Save a file")).path().read_bytes())
    assert saved == {"population": 8, "strategy": "cloud", "world.steps": 70, "episodes.unseen": 4}
    lab.upload("Load a file", "mine.toml", "selection.survival = 0.5".encode("utf-16"))
    expect(lab.toast).to_contain_text("no effect while strategy is cloud")


def test_a_new_run_starts_from_an_old_link_with_values_that_had_no_effect(lab):
    lab.start("walker", 1, release="0.1.0", seed=1, **{"selection.elites": 25, "species.target": 5})
    lab.press("New run")
    lab.rests_at(0)
    find(lab, "elites")
    expect(lab.page.get_by_role("textbox", name="Elites")).to_have_value("2")


def test_a_figure_says_which_linked_value_it_did_not_apply_and_its_form_goes_on_working(open_page):
    settings = json.dumps({"population": 20, "world.steps": 10, "selection.elites": 25})
    inputs = {"widget": "evo-run", "world": "walker", "settings": settings, "show": "population selection."}
    figure = ready(open_page(f"embed/?{urlencode(inputs)}", **WIDE), "evo-run")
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
