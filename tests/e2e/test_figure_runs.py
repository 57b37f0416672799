"""A figure's run outlives the page, and goes to the Lab as it is."""

from playwright.sync_api import expect

from evolarium.runs.run import Run
from support.widgets import press, ready

RATE = "neat.split"


def test_the_lab_gets_the_run_at_its_generation_and_back_and_a_reload_find_it_in_the_figure(open_page):
    page = open_page("neat/?evolve.generations=4#evolve", reduced_motion="reduce", warm=True)
    figure = ready(page, "#evolve")
    press(figure, "Step")
    expect(figure).to_have_attribute("data-generation", "1")
    figure.locator(f'input[name="{RATE}"]').fill("50%")
    press(figure, "Resume")
    expect(figure).to_have_attribute("data-state", "done")
    expected = Run.start("snake")
    expected.step()
    expected.change({RATE: 0.5})
    digest = [expected.step().digest for _ in range(3)][-1]

    press(figure, "Open in the Lab")
    lab = page.locator("evo-lab-page")
    expect(lab).to_have_attribute("data-generation")
    # Not evolved again from a link, which would begin at generation 0.
    assert (lab.get_attribute("data-generation"), lab.get_attribute("data-digest")) == ("4", digest)
    press(lab, "+1 generation")
    expect(lab).to_have_attribute("data-generation", "5")

    for come_back in (page.go_back, page.reload):
        come_back()
        expect(figure).to_be_in_viewport()
        expect(figure).to_have_attribute("data-digest", digest)
        expect(figure.locator(f'input[name="{RATE}"]')).to_have_value("0.5")
    press(figure, "Reset")
    expect(figure).to_have_attribute("data-generation", "0")
