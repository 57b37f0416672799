"""Each figure of the creatures chapter: change a control, and check against a value worked out here."""

import json
import math
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from evolarium.browser.chapters.creatures import champions
from evolarium.runs.run import Run
from support import widgets
from support.pages import SITE
from support.widgets import finger_on

SHOWCASE = (SITE / "data" / "pellets.showcase").read_bytes()
SMALL_RUNS = {
    "brainless.settings": '{"population": 12, "world.travel_cap": 1000}',
    "luck.generations": 2,
    "luck.population": 10,
    "diversity.generations": 300,
    "diversity.settings": '{"population": 20}',
    "exploits.generations": 25,
    "exploits.population": 12,
}
# A hidden figure neither loads nor works, so each test pays for its own alone.
HIDE_FIGURES = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("figure:not([data-shown]) { display: none }");
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="module")
def chapter(open_module_page):
    return open_module_page(
        f"creatures/?{urlencode(SMALL_RUNS)}",
        before=lambda page: page.add_init_script(HIDE_FIGURES),
        viewport={"width": 1100, "height": 1100},
        reduced_motion="reduce",
        warm=True,
    )


@pytest.fixture
def show(chapter):
    def reveal(name):
        chapter.locator(f"#{name}").evaluate("widget => widget.parentElement.dataset.shown = ''")
        return widgets.ready(chapter, f"#{name}")

    yield reveal
    chapter.locator("[data-shown]").evaluate_all("all => all.forEach((one) => delete one.dataset.shown)")


def enter(widget, name, value):
    """Type a number, and wait until the address has it."""
    box = widget.locator(f'input[name="{name}"]')
    before = widget.page.url
    box.fill(str(value))
    box.press("Enter")
    expect(widget.page).not_to_have_url(before)


def press(widget, name):
    widgets.press(widget, name)
    expect(widget).not_to_have_attribute("aria-busy", "true")


def figure(scope, label):
    return scope.locator(f'.stats > div:has(> dt:text-is("{label}")) > dd')


def number(locator):
    return float(locator.inner_text().split()[0].replace("\N{MINUS SIGN}", "-").replace(",", "").rstrip("%"))


def rounded(value, digits):
    """A page rounds a half up."""
    return f"{value + 1e-9:.{digits}f}"


def finish(widget):
    expect(widget).to_have_attribute("data-progress", "done")


def evolved(generations, seed=1, preset="default", **settings):
    run = Run.start("pellets", seed, preset, settings)
    for _ in range(generations):
        run.step()
    return run


def winner_scores(run, judge=None):
    """The fitness and pellets of a run's fittest, on unseen episodes under the rules of `judge`."""
    return (judge or run).stage.examine([run.individuals[run.scores[:, 0].argmax()]], run.unseen_seeds)[0, :2]


def test_a_muscle_is_pulled_by_a_finger_or_a_key_and_obeys_hookes_law(show):
    muscle = show("muscle")
    enter(muscle, "stiffness", 150)
    tension, held = figure(muscle, "Tension when held"), muscle.locator('input[name="held"]')
    expect(tension).to_have_text("150.0")
    picture = muscle.get_by_role("application")
    with finger_on(picture, (300, 60), (200, 60), (20, 60)):
        expect(held).to_have_value("0.7")
    picture.press("ArrowRight")
    expect(tension).to_have_text(f"\N{MINUS SIGN}{150 * (2.5 - 0.75):.1f}")


def test_the_node_with_less_grip_slides_and_equal_nodes_slide_alike(show):
    nodes = show("nodes")
    left, right = (nodes.get_by_role("group", name=f"{side} node") for side in ("Left", "Right"))
    assert number(figure(right, "Slides in 6 s")) > 10 * number(figure(left, "Slides in 6 s"))
    enter(nodes, "rightFriction", 0.9)
    expect(figure(right, "Grip")).to_have_text(rounded(0.9 * 10 * math.pi * 0.5**3 / 6 * 9.8, 2))
    assert number(figure(right, "Slides in 6 s")) == number(figure(left, "Slides in 6 s")) > 1


def test_a_cheaper_pellet_lowers_the_sum_and_makes_eating_a_loss(show):
    fitness = show("fitness")
    scores = champions.Choice(SHOWCASE).exhibit().replay(0).scores
    total = fitness.locator("[data-term=fitness] dd")
    fitness.get_by_role("slider", name="Time in the replay").press("End")
    assert number(total) == pytest.approx(scores["fitness"], abs=0.06)
    expect(fitness.get_by_role("status")).to_contain_text("never lowers")
    enter(fitness, "pellet", 30)
    expect(fitness.get_by_role("status")).to_contain_text("Eating costs it")
    assert number(total) == pytest.approx(scores["fitness"] - 70 * scores["pellets"], abs=0.06)


def test_an_oscillators_target_swings_by_its_amplitude(show):
    oscillator = show("oscillator")
    enter(oscillator, "amplitude", 0.2)
    expect(figure(oscillator, "Target")).to_have_text("1.60 to 2.40")


def test_evolution_with_no_brain_is_a_run_of_the_oscillator_preset(show):
    brainless = show("brainless")
    press(brainless, "Step")
    run = evolved(1, preset="oscillator", **json.loads(SMALL_RUNS["brainless.settings"]))
    expect(brainless).to_have_attribute("data-digest", run.history[-1].digest)
    expect(brainless.get_by_text("Fast oscillator")).to_be_visible()


def test_the_loop_sorts_for_eye_and_tab_key_then_culls_and_refills(show):
    loop = show("loop")
    enter(loop, "survivors", 3)
    for phase in ("Simulate", "Sort", "Select"):
        press(loop, phase)
    expect(loop.get_by_role("button", name="ends here")).to_have_count(21)
    loop.get_by_role("button", name="Watch number 1:").focus()
    places = []
    for fitness in sorted(evolved(1, population=24).scores[:, 0], reverse=True)[:8]:
        card = loop.locator(":focus")
        expect(card).to_have_accessible_name(re.compile(rf"fitness {fitness:.0f}\b"))
        places.append([card.bounding_box()[axis] for axis in "yx"])
        loop.page.keyboard.press("Tab")
    assert places == sorted(places)
    press(loop, "Breed")
    expect(figure(loop, "Generation")).to_have_text("2")
    expect(loop.get_by_text("kept")).to_have_count(3)


def test_the_brain_takes_only_muscles_that_there_are_and_is_scored_as_it_is_filtered(show):
    brain = show("brain")
    box = brain.get_by_role("textbox", name="Muscle")
    for muscle in ("99", "40"):
        box.fill(muscle)
        box.press("Enter")
        expect(brain.get_by_role("alert")).to_contain_text(re.compile(f"from 1 to 15.*{muscle}"))
    enter(brain, "muscle", 15)
    expect(brain.get_by_role("img", name="The output for muscle 15")).to_be_visible()
    enter(brain, "world.smoothing", 0.25)
    pellets = champions.Choice(SHOWCASE, 0, {"world.smoothing": 0.25}).exhibit().scores()["pellets"]
    expect(figure(brain, "Pellets, mean of 32 episodes")).to_have_text(rounded(pellets, 2))


def test_the_frame_menu_uses_the_words_of_the_prose(show):
    rhythm = show("rhythm")
    menu = rhythm.get_by_role("combobox", name="Frame")
    expect(menu.locator(":checked")).to_have_text("body's own")
    menu.select_option(label="world")
    choice = champions.Choice(SHOWCASE, 0, {"world.frame": "world"})
    expect(figure(rhythm, "Mean pellets")).to_have_text(rounded(choice.exhibit().scores()["pellets"], 2))
    expect(figure(rhythm, "Main beat")).to_have_text(f"{champions.rhythm(choice, 0).dominant:.2f} Hz")


def test_a_single_point_child_has_one_cut(show):
    crossover = show("crossover")
    press(crossover, "Single point")
    origins = "".join(crossover.get_by_role("list", name="Child").inner_text().split())
    assert re.fullmatch("A+B+", origins)
    expect(figure(crossover, "From A")).to_have_text(str(origins.count("A")))


def test_noise_moves_a_genome_by_sigma_root_n_and_less_of_it_spares_the_children(show):
    noise = show("noise")
    children = figure(noise, "Children\N{RIGHT SINGLE QUOTATION MARK}s pellets")
    wrecked = number(children)
    enter(noise, "size", 0.05)
    expect(figure(noise, "Predicted jump")).to_have_text("0.71")
    assert number(figure(noise, "Measured jump")) == pytest.approx(0.05 * math.sqrt(200), abs=0.02)
    assert number(children) > wrecked


def test_each_selection_method_gives_the_fittest_its_due(show):
    selection = show("selection")
    enter(selection, "survival", 0.25)
    for method, due in {"truncation": 1 / 5, "rank": 5 / 15, "tournament": 1 - (4 / 5) ** 3}.items():
        shown = figure(selection.locator(f"[data-method={method}]"), "The fittest gets")
        assert number(shown) == pytest.approx(100 * due, abs=3)


def test_sharing_keeps_every_hill_alive(show):
    sharing = show("sharing")
    hills = [figure(sharing, f"{name} hill") for name in ("High", "Middle", "Low")]
    assert [number(hill) for hill in hills] == [40, 0, 0]
    enter(sharing, "radius", 0.2)
    assert min(map(number, hills)) > 0


def test_a_child_at_exactly_the_threshold_stays_in_its_parents_species(show):
    kinship = show("kinship")
    expect(kinship).to_contain_text("0.75 is beyond")
    enter(kinship, "coefficient", 0.1)
    expect(kinship).to_contain_text("0.6 is within the threshold of 0.6")


def test_luck_rescores_the_best_of_six_seeds_and_runs_them_again(show):
    luck = show("luck")
    enter(luck, "episodes", 2)
    settings = {"population": 10, "episodes.count": 2, "episodes.shared": False}
    runs = [evolved(2, seed, **settings) for seed in range(1, 7)]
    seen = np.mean([run.scores[:, 0].max() for run in runs])
    rescored = np.mean([winner_scores(run)[0] for run in runs])
    finish(luck)
    expect(figure(luck, "Best score seen, mean of the runs")).to_have_text(rounded(seen, 0))
    press(luck, "Run again")
    expect(luck).to_have_attribute("data-progress", "under way")
    finish(luck)
    expect(figure(luck, "The same creatures, rescored")).to_have_text(rounded(rescored, 0))


def test_a_short_run_rests_off_screen_and_when_paused_and_starts_over_for_a_new_setting(show):
    diversity = show("diversity")
    progress = diversity.get_by_role("progressbar", include_hidden=True)

    def generation():
        return int(progress.get_attribute("value"))

    def comes_to_rest():
        """At most the generations under way may still arrive."""
        before = -1
        while before != (before := generation()):
            diversity.page.wait_for_timeout(700)
        assert before < 300
        return before

    expect(progress).not_to_have_attribute("value", "0")
    diversity.page.get_by_role("heading", level=1).scroll_into_view_if_needed()
    rested = comes_to_rest()
    diversity.scroll_into_view_if_needed()
    expect(progress).not_to_have_attribute("value", str(rested))
    enter(diversity, "selection.survival", 0.4)
    expect(progress).not_to_have_attribute("value", "0")
    press(diversity, "Pause")
    settings = {"population": 20, "selection.survival": 0.4, "selection.elites": 8}
    run = evolved(comes_to_rest(), preset="reflex", **settings)
    expect(figure(diversity, "Diversity")).to_have_text(rounded(run.history[-1].diversity, 2))


def test_a_broken_rule_steers_one_run_alone_and_outlasts_a_reload(show):
    exploits = show("exploits")
    for name in ("Pellets close by", "The real rules"):
        press(exploits, name)
    expect(exploits.get_by_role("progressbar")).not_to_have_attribute("value", "0")
    expect(exploits.page).to_have_url(re.compile("under=real"))
    exploits.page.reload()
    finish(show("exploits"))
    broken, real = (evolved(25, population=12, **rule) for rule in ({"world.pellet_distance": 0.1}, {}))
    expected = {
        "Fitness there": rounded(winner_scores(broken)[0], 0),
        "Pellets under the real rules": rounded(winner_scores(broken, real)[1], 2),
        "Its fitness": rounded(winner_scores(real)[0], 0),
    }
    assert {label: figure(exploits, label).inner_text() for label in expected} == expected
    expect(exploits.get_by_role("button", name="The real rules")).to_have_attribute("aria-pressed", "true")


def test_a_lever_runs_with_all_those_before_it_reads_out_the_run_and_gives_it_to_the_lab(show):
    levers = show("levers")
    steps = json.loads((SITE / "data" / "levers.json").read_text())["steps"][:3]
    row = levers.get_by_role("button", name=steps[2]["name"])
    row.click()
    expect(row).to_have_attribute("aria-pressed", "true")
    expect(row).to_contain_text(rounded(np.mean(steps[2]["pellets"]), 2))
    press(levers, "Run this step")
    expect(levers.get_by_role("listitem").filter(has_text="Your run")).to_have_text(
        re.compile(r"seed 1\s*\d")
    )
    widgets.press(levers, "Open in the Lab")
    lab = levers.page.locator("evo-lab-page")
    expect(lab).to_have_attribute("data-generation", re.compile("^[1-9]"))
    settings = steps[0]["settings"] | steps[1]["settings"] | steps[2]["settings"]
    run = evolved(int(lab.get_attribute("data-generation")), preset="original", **settings)
    expect(lab).to_have_attribute("data-digest", run.history[-1].digest)
    levers.page.go_back()
