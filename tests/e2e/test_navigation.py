"""A chapter keeps the reader's edits and place."""

from playwright.sync_api import expect

from support.widgets import press, ready

TOP = "element => Math.round(element.getBoundingClientRect().top)"


def test_an_exercise_changes_its_own_figure_and_edits_and_place_survive_a_link_back_and_a_reload(open_page):
    page = open_page("walker/", reduced_motion="reduce", warm=True)
    stepper, race = ready(page, "#generation"), ready(page, "#race")
    stepper.locator('input[name="seed"]').fill("7")
    press(stepper, "Simulate")
    expect(stepper.get_by_role("button", name="Sort")).to_be_visible()

    page.get_by_role("link", name="Put it on ice.").click()
    expect(race).to_be_in_viewport()
    friction = race.locator('input[name="world.friction"]')
    expect(friction).to_have_value("0.1")
    expect(race.get_by_role("status")).to_contain_text("Friction: 0.1")
    expect(stepper.get_by_role("button", name="Sort")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Put it on ice.")).to_be_in_viewport()
    expect(friction).to_have_value("0.1")

    # The link is clicked straight from the field.
    stepper.locator('input[name="seed"]').fill("8")
    link = page.get_by_role("link", name="elites")
    link.scroll_into_view_if_needed()
    top = link.evaluate(TOP)
    link.click()
    page.wait_for_url("**/glossary/*")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(stepper.locator('input[name="seed"]')).to_have_value("8")
        assert abs(link.evaluate(TOP) - top) <= 2
    expect(ready(page, "#race").locator('input[name="world.friction"]')).to_have_value("0.1")


def test_an_input_that_is_named_style_is_not_mistaken_for_the_figures_own_styles(open_page):
    page = open_page(
        "neat/?mutation.weight=0.7&mutation.split=9#mutation", reduced_motion="reduce", warm=True
    )
    mutation = page.locator("#mutation")
    expect(mutation.get_by_role("alert")).to_contain_text("split must be from 0 to 1")
    press(mutation, "Embed")
    page.keyboard.press("Escape")
    press(mutation, "Use the defaults")
    expect(mutation.locator('input[name="weight"]')).to_have_value("0.7")
    page.reload()
    expect(mutation.locator('input[name="weight"]')).to_have_value("0.7")


def test_a_field_goes_back_to_what_the_figure_opened_with_and_reset_drops_a_refused_entry(open_page):
    race = ready(open_page("walker/#race", reduced_motion="reduce", warm=True), "#race")
    box = race.locator('input[name="mutation.weight_size"]')
    box.fill("0.5")
    press(race, "Step")
    expect(race).to_have_attribute("data-generation", "1")
    press(race, "Reset Size of a nudge")
    expect(box).to_have_value("0.09")
    box.fill("far too much")
    press(race, "Reset")
    expect(race).to_have_attribute("data-generation", "0")
    expect(box).to_have_value("0.09")
